"""What a player does unasked, through the same commands as anyone at a table. The rules may refuse any of it."""

from random import Random

from rules.commands import cardplay, playing
from rules.commands.moves import Command
from rules.engine.state import Game, Seat

PLAYS_A_CARD = 0.04
OPENS_ACTIONS = 0.005


def think_of(chance: Random, game: Game, seat: Seat) -> Command | None:
    """Usually nothing."""
    if not game.round:
        return None
    if chance.random() < PLAYS_A_CARD and (held := cardplay.playable(game, seat)):
        action_cards = [option for option in held if option.id.startswith("action-cards:")]
        name = chance.choice(action_cards * 3 + held).label
        return lambda game: cardplay.play(game, seat, name)
    if chance.random() < OPENS_ACTIONS:
        return lambda game: playing.act(game, seat)
    return None
