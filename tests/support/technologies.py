"""For tests about something other than the technologies that a faction starts with."""

from rules.engine import cards


def at_full_price(board):
    """Nobody has Sarween Tools."""
    for seat in board.game.seating:
        cards.to_deck(board.game, cards.own_copy("technologies:sarween-tools", seat))
    return board
