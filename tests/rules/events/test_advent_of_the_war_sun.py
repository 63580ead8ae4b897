"""Advent of the War Sun."""

import pytest

from rules.core import technology, units
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.board import Board
from tests.support.table import Table

EVENT, WAR_SUN = "advent of the war sun", "technologies:war-sun"


def owners(table):
    return [seat for seat in table.game.seating if technology.owns(table.game, seat, WAR_SUN)]


@pytest.mark.clause("advent-of-the-war-sun.1", "events.5")
def test_everyone_gains_the_technology_and_no_unit_and_so_does_nekro():
    board = Board("sol", "nekro", "xxcha", events=EVENT)

    assert owners(board) == [0, 1, 2]
    assert all(unit.model != "war-sun" for unit in board.game.units.values())
    assert sum(board.sheet(board.nekro)) == 8
    assert any(each.unit for each in technology.owned(board.game, 0))


@pytest.mark.clause("advent-of-the-war-sun.1")
def test_a_war_sun_can_be_produced_in_the_first_turn():
    board = Board(events=EVENT)
    board.state(board.sol).goods = 8
    board.sol.chooses("tactical", "301", "1 war sun")
    board.sol.accepts()

    assert len(units.owned(board.game, 0, "war-sun")) == 1


@pytest.mark.clause("advent-of-the-war-sun.2")
@pytest.mark.parametrize(("sets", "commander"), [("base", None), ("pok", Zone.PLAY)])
def test_muaat_trades_their_note_for_a_commander_and_a_second_war_sun(sets, commander):
    board = Board("sol", "muaat", "xxcha", events=EVENT, sets=sets)

    assert owners(board) == [0, 2]
    assert board.units(board.muaat, "307") == "2 war suns and 2 fighters"
    assert board.zone("promissory-notes:fires-of-the-gashlai") is Zone.PURGED
    assert board.zone("leaders:magmus") is commander


@pytest.mark.parametrize(
    ("factions", "known", "told"),
    [
        (("sol", "muaat", "?c"), [0, 2], "Muaat (p1) instead purges"),
        (("sol", "?b", "?c"), [0], "A Muaat player instead purges"),
        (("sol", "hacan", "yin"), [0, 1, 2], "each player takes their War Sun technology"),
    ],
)
def test_a_companion_game_is_told_what_to_do(factions, known, told):
    table = Table(*factions, events=EVENT)

    assert owners(table) == known
    assert told in table.heard()


@pytest.mark.parametrize(("events", "points"), [(EVENT, 1), ("none", 0)])
def test_war_sun_is_a_unit_upgrade_for_develop_weaponry(events, points):
    board = Board(events=events)
    for card in list(cards.within(board.game, "objectives", Zone.PLAY)):
        cards.to_deck(board.game, card.id)
    cards.put(board.game, "objectives:develop-weaponry", Zone.PLAY)
    board.teach(board.sol, "cruiser-ii")
    board.end_action_phase()
    board.play_until("tokens")
    assert board.sol.points == points


@pytest.mark.parametrize(
    ("events", "zone"), [(f"{EVENT}, age of fighters", Zone.PLAY), ("age of fighters", Zone.LOCKED)]
)
def test_war_sun_is_one_of_the_three_technologies_that_unlock_nekro_acidos(events, zone):
    assert Board("sol", "nekro", "xxcha", events=events, sets="pok").zone("leaders:nekro-acidos") is zone
