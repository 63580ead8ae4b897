"""A player with no planet, ground force or Production leaves the game."""

import pytest

from rules.core import control, notes, planets, points
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.board import Board


def rout(board, player):
    """Leave the player nothing but ships."""
    game = board.game
    game.units = {id: unit for id, unit in game.units.items() if unit.owner != player.seat or not unit.planet}
    for planet in planets.controlled(game, player.seat):
        control.set_controller(game, planet, None)


def end_a_turn(board):
    for card in cards.within(board.game, "strategy-cards", Zone.PLAY):
        card.exhausted = True
    player = board.awaited[0]
    player.chooses("pass")
    if player.asked and player.asked.topic == "end":
        player.chooses("end")


@pytest.mark.clause("core-elimination.1")
@pytest.mark.parametrize("left", ["ships", "a planet", "infantry in space", "a space dock"])
def test_ships_alone_do_not_save_a_player(left):
    board = Board()
    rout(board, board.hacan)
    if left == "infantry in space":
        board.place(board.hacan, "1 infantry", "307")
    if left == "a space dock":
        board.place(board.hacan, "1 space dock", "Arretze")
    board.planet("Arretze").controller = 1 if left == "a planet" else None
    end_a_turn(board)

    assert board.game.seating == ([0, 2] if left == "ships" else [0, 1, 2])
    assert board.awaited == [board.xxcha if left == "ships" else board.hacan]


@pytest.mark.clause("relics.8", "core-elimination.2", "core-elimination.3")
def test_everything_of_theirs_goes_where_it_belongs():
    board = Board(sets="pok")
    game, ceasefire = board.game, f"{notes.KIND}:ceasefire"
    theirs, borrowed = cards.own_copy(ceasefire, 1), cards.own_copy(ceasefire, 2)
    cards.put(game, theirs, Zone.HAND, 0)
    cards.put(game, borrowed, Zone.HAND, 1)
    cards.put(game, "action-cards:bunker", Zone.HAND, 1)
    cards.put(game, "agendas:minister-of-war", Zone.PLAY, 1)
    cards.put(game, "objectives:cut-supply-lines", Zone.SCORED, 1)
    points.add(game, 1, 1, "Cut Supply Lines", "objectives:cut-supply-lines")
    board.system("101").tokens.append(1)
    board.hacan.gets("Stellar Converter", fragments="cultural")
    fragment = cards.held(board.game, 1, "explorations")[0].id
    rout(board, board.hacan)
    end_a_turn(board)

    assert not any(unit.owner == 1 for unit in board.game.units.values())
    assert not any(card.holder == 1 for card in board.game.cards.values())
    assert not board.system("101").tokens
    assert board.game.cards[borrowed].holder == 2
    assert {board.zone(id) for id in (theirs, "relics:stellar-converter")} == {Zone.PURGED}
    assert {board.zone(id) for id in ("action-cards:bunker", "agendas:minister-of-war", fragment)} == {Zone.DISCARD}
    assert {board.zone(id) for id in ("objectives:cut-supply-lines", "strategy-cards:trade")} == {None}


@pytest.mark.clause("core-elimination.3")
def test_an_active_speaker_who_is_eliminated_passes_on_the_turn_and_the_token():
    board = Board()
    rout(board, board.sol)
    board.sol.chooses("Leadership")
    board.play_until("turn")

    assert (board.game.speaker, board.awaited) == (board.hacan.seat, [board.hacan])
    board.end_action_phase()
    board.play_until("turn")
    assert board.game.round == 2


@pytest.mark.clause("core-elimination.4")
def test_a_game_begun_with_five_stays_at_one_strategy_card_each():
    board = Board("sol", "hacan", "xxcha", "yin", "muaat")
    rout(board, board.yin)
    board.end_action_phase()
    board.play_until("turn")

    assert sorted(card.holder for card in cards.within(board.game, "strategy-cards", Zone.PLAY)) == [0, 1, 2, 4]


@pytest.mark.clause("core-elimination.5")
def test_their_attachments_and_their_home_system_stay():
    board = Board("sol", "titans", "xxcha", sets="pok")
    cards.put(board.game, "promissory-notes:terraform", Zone.ATTACHED, at="wellon")
    rout(board, board.titans)
    end_a_turn(board)

    assert board.game.seating == [0, 2]
    assert board.zone("promissory-notes:terraform") is Zone.ATTACHED
    assert board.system("307").home


def test_the_last_player_left_wins():
    board = Board()
    rout(board, board.sol)
    rout(board, board.xxcha)
    end_a_turn(board)

    assert board.game.winners == [board.hacan.seat]
