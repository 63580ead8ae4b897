"""Call of the Void."""

import pytest

from rules.commands import editing
from rules.core import units
from rules.core.tactical.movement import ChooseShips
from rules.engine import runner
from tests.support.board import Board
from tests.support.table import Table
from tests.support.tactics import Front, rolls  # noqa: F401

EGRESS, BEYOND = "Fracture 2", "Fracture 3"


def opened(events="call of the void", **choices):
    """The Fracture is in play, empty, and Mecatol Rex has its only ingress."""
    front = Front(sets="te", events=events, **choices)
    front.a.does(editing.fracture, 0, "bring it in")
    front.play_until("turn")
    front.game.units = {}
    for system in front.game.systems.values():
        system.ingress = system is front.system("000")
    return front


def fracture(front, number):
    return next(system.id for system in front.game.systems.values() if system.tile.endswith(f"-{number}"))


def move(front, system, ships):
    front.activate(system)
    front.a.chooses(ships)


@pytest.mark.clause("call-of-the-void.1", "call-of-the-void.2")
def test_a_ship_goes_farther_into_the_fracture_and_earns_a_token_for_any_pool():
    front = opened()
    front.place(front.a, "1 carrier", "101")

    move(front, EGRESS, "carrier")
    front.a.chooses("2/3/3")

    assert units.describe(units.at(front.game, fracture(front, 2))) == "1 carrier"
    assert front.sheet(front.a) == (2, 3, 3)


@pytest.mark.clause("call-of-the-void.1", "call-of-the-void.2")
def test_a_system_outside_the_fracture_gives_nothing_even_to_ships_that_leave_it():
    front = opened()
    units.add(front.game, 0, "carrier", fracture(front, 2))
    units.add(front.game, 0, "cruiser", fracture(front, 2))
    front.activate("101")
    assert len(front.a.options) == 1

    front.a.chooses("cruiser")

    assert front.is_done
    assert front.sheet(front.a) == (2, 3, 2)


@pytest.mark.clause("call-of-the-void.1")
def test_a_move_inside_the_fracture_counts_once_an_action():
    front = opened()
    units.add(front.game, 0, "destroyer", fracture(front, 2), number=2)
    front.activate(BEYOND)
    again = ChooseShips(0, fracture(front, 3))  # as a card may grant
    front.move(None, lambda game: runner.replace_top(game.tracks[0], [game.tracks[0].steps[-1], again]))

    front.a.chooses("1 destroyer", "3/3/2", "1 destroyer")

    assert front.is_done
    assert front.sheet(front.a) == (3, 3, 2)


@pytest.mark.clause("call-of-the-void.1")
def test_a_unit_must_arrive(rolls):  # noqa: F811
    front = opened(tiles={"101": "41"})
    front.place(front.a, "1 carrier", "101")
    rolls(1)

    move(front, EGRESS, "carrier")

    assert front.is_done
    assert front.sheet(front.a) == (2, 3, 2)


def test_the_event_does_not_bring_the_fracture_in_but_rapid_mobilization_makes_it_live_at_once():
    assert (
        "Fracture"
        not in "".join(each.tile for each in Board(sets="te", events="call of the void").game.systems.values()).title()
    )
    front = Front(sets="te", events="call of the void, rapid mobilization")
    front.place(front.a, "1 carrier", "101")

    move(front, EGRESS, "carrier")

    assert front.game.round == 1
    assert front.a.asked.topic == "tokens"


def test_a_companion_game_is_told_the_rule():
    assert "+1 move" in Table(events="call of the void").heard()


def test_the_systems_within_reach_count_the_bonus_only_for_the_fracture():
    front = opened()
    front.place(front.a, "1 carrier", "101")
    front.a.chooses("tactical")
    within = {option.id for option in front.a.asked.shortcuts}
    assert fracture(front, 2) in within
    assert within.isdisjoint([fracture(front, 3), front.system("104").id])
