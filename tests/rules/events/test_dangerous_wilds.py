"""Dangerous Wilds."""

import pytest

from rules import Refused
from rules.commands import editing, playing
from rules.core import decks, galaxy, notices, planets, technology, units
from rules.core.control import GainControl, set_controller
from rules.engine import runner
from rules.engine.state import NEUTRAL, Phase
from tests.support.board import Board
from tests.support.table import Table

# Abyz is 3/0 and Fria 2/0, at 302. Meer is 0/4, at 306.


def wilds(*factions, **choices):
    return Board(*factions, events="dangerous wilds", **choices)


def guards(board, planet):
    return len(units.on(board.game, board.planet(planet).id, NEUTRAL))


def kill(board, planet, number):
    for unit in units.on(board.game, board.planet(planet).id, NEUTRAL)[:number]:
        del board.game.units[unit.id]


def take(board, planet, seat=0):
    board.move(None, lambda game: runner.open_track(game, None, [GainControl(seat, board.planet(planet).id)]))


def next_round(board):
    board.end_action_phase()
    board.play_until("strategy")


@pytest.mark.clause("dangerous-wilds.1")
def test_each_hazardous_planet_is_guarded_by_its_resources():
    board = wilds("sol", "hacan", "xxcha", "yin", "muaat", "letnev", sets="all", map="thunder dreaming", picks=None)
    seen = {planet.id: planets.view(board.game, planet) for planet in board.game.planets.values()}

    assert any(len(each.traits) == 2 and "hazardous" in each.traits and each.resources for each in seen.values())
    for id, each in seen.items():
        assert len(units.on(board.game, id, NEUTRAL)) == each.resources * ("hazardous" in each.traits)
    assert "Dangerous Wilds" in "".join(notices.lines(board.game))


@pytest.mark.clause("dangerous-wilds.2")
def test_guards_return_as_the_round_ends_but_only_to_planets_that_nobody_controls():
    board = wilds(tiles={"302": "38", "308": "36"})
    kill(board, "Abyz", 2)
    kill(board, "Fria", 2)
    set_controller(board.game, board.planet("Fria"), 0)
    board.game.custodians = False

    board.end_action_phase()
    while board.game.phase is not Phase.AGENDA:
        board.awaited[0].accepts()
    assert guards(board, "Abyz") == 1
    board.play_until("strategy")

    assert (guards(board, "Abyz"), guards(board, "Fria")) == (3, 0)


@pytest.mark.clause("dangerous-wilds.2")
def test_guards_that_fell_in_an_earlier_round_do_not_return_to_a_planet_that_is_given_up():
    board = wilds()
    kill(board, "Fria", 2)
    set_controller(board.game, board.planet("Fria"), 0)
    next_round(board)
    set_controller(board.game, board.planet("Fria"), None)
    board.play_until("turn")

    next_round(board)

    assert guards(board, "Fria") == 0


@pytest.mark.clause("dangerous-wilds.3")
def test_an_invasion_earns_a_free_research_that_skips_the_planets_resources():
    board = wilds(tiles={"302": "38", "308": "36"})
    kill(board, "Fria", 2)
    board.clear()
    board.place(board.sol, "1 infantry", "302")
    board.place(board.sol, "1 carrier", "302")
    board.sol.chooses("tactical", "302", "choose myself", "nothing", "1 infantry")

    assert "Duranium Armor" in board.sol.options
    assert "Assault Cannon" not in board.sol.options
    assert "Light/Wave Deflector" in board.sol.options  # with the blue that Sol starts with
    board.sol.chooses("Duranium Armor")
    assert "Duranium Armor" in [each.name for each in technology.owned(board.game, 0)]
    assert not board.planet("Jord").exhausted


@pytest.mark.clause("dangerous-wilds.3")
def test_a_planet_with_no_resources_has_no_guards_and_still_teaches_but_only_once():
    board = wilds(tiles={"302": "37", "306": "36"})
    assert guards(board, "Meer") == 0
    take(board, "Meer", 1)
    assert "Magen Defense Grid" not in board.hacan.options
    board.hacan.chooses("Plasma Scoring")

    set_controller(board.game, board.planet("Meer"), None)
    take(board, "Meer", 2)

    assert board.xxcha.asked is None


@pytest.mark.clause("dangerous-wilds.3")
def test_a_planet_that_is_not_hazardous_or_is_taken_from_a_player_teaches_nothing():
    board = wilds()
    set_controller(board.game, board.planet("Fria"), 2)
    take(board, "Fria", 1)
    take(board, "Wellon", 1)

    assert board.hacan.asked is None


@pytest.mark.clause("dangerous-wilds.3")
@pytest.mark.parametrize(("first", "skips"), [("Explore first", 4), ("Research first", 2)])
def test_the_research_comes_before_or_after_exploring(first, skips):
    board = wilds(sets="pok")
    board.leave_only(decks.EXPLORATION["hazardous"], "mining-world")
    take(board, "Fria", 1)

    board.hacan.chooses(first, "Duranium Armor")

    assert board.heard().count("may research") == 1
    assert f"up to {skips} prerequisites" in board.heard()
    assert planets.view(board.game, board.planet("Fria")).resources == 4


@pytest.mark.clause("dangerous-wilds.3", "events.5")
def test_a_planet_that_arrives_later_teaches_and_nekro_gains_tokens_instead():
    board = wilds("sol", "nekro", "yin")
    galaxy.add_planet(board.game, "vefut-ii", board.system("201"))
    take(board, "vefut-ii-2" if "vefut-ii-2" in board.game.planets else "Vefut II", 1)

    board.nekro.chooses("Use Propagation instead")
    board.nekro.accepts()

    assert sum(board.sheet(board.nekro)) == 11


@pytest.mark.clause("dangerous-wilds.3", "events.5")
def test_nekro_gains_three_tokens_for_an_invasion_and_is_not_asked_which_comes_first():
    board = wilds("nekro", "sol", "yin", sets="pok", tiles={"302": "38", "308": "36"})
    board.leave_only(decks.EXPLORATION["hazardous"], "mining-world")
    kill(board, "Fria", 2)
    board.clear()
    board.place(board.nekro, "1 carrier, 1 infantry", "302")
    known = technology.owned(board.game, 0)
    board.nekro.chooses("tactical", "302", "choose myself", "nothing", "1 infantry")
    tokens = sum(board.sheet(board.nekro))

    assert board.nekro.options == ["Use Propagation instead"]
    board.nekro.chooses("propagation")
    board.nekro.accepts()

    assert sum(board.sheet(board.nekro)) == tokens + 3
    assert technology.owned(board.game, 0) == known


@pytest.mark.clause("events.5")
def test_a_companion_nekro_is_not_told_to_research():
    table = Table("nekro", "sol", "yin", events="dangerous wilds")
    table.nekro.does(playing.act, "research")
    table.nekro.chooses("Fria")

    assert "may use Propagation instead of researching" in table.said


@pytest.mark.clause("dangerous-wilds.1", "dangerous-wilds.2", "dangerous-wilds.3")
def test_a_companion_game_posts_the_guards_recalls_them_and_counts_each_research_once():
    table = Table("sol", "?b", "?c", sets="base", map="rulebook", events="dangerous wilds")
    assert "3 on Abyz" in table.heard()
    assert not table.game.units

    table.b.does(playing.act, "research")
    table.b.chooses("Abyz")
    assert "up to 3 prerequisites" in table.said
    table.c.does(playing.act, "research")
    with pytest.raises(Refused, match="already"):
        table.c.chooses("Abyz")

    table.game.phase = Phase.AGENDA
    table.sol.does(playing.next_phase)
    assert "gets back the neutral infantry" in table.said


def test_a_companion_game_needs_no_map():
    table = Table(events="dangerous wilds")
    table.sol.does(editing.planet, "Fria", "Mining World")
    table.sol.does(playing.act, "research")
    table.sol.chooses("Fria")

    assert "up to 4 prerequisites" in table.said
