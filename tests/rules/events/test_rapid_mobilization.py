"""Rapid Mobilization."""

import pytest

from rules.commands import editing
from rules.core import galaxy, planets, technology, units
from rules.core.thunders_edge import breakthroughs, fracture
from rules.engine.hexes import Hex
from rules.engine.state import NEUTRAL
from tests.support.board import THREE_PLAYER_MAP, Board
from tests.support.table import Table


class Mobilizing(Board):
    """Stops where the players place their docks. The first player's home is next to 201, 302 and 318."""

    def __init__(self, *factions, events="", tiles=None, map=THREE_PLAYER_MAP):
        spaces = map.split()
        for label, tile in (tiles or {}).items():
            spaces[Hex.labelled(label).index_in_string - 1] = tile
        factions = factions or ("sol", "hacan", "yin")
        Table.__init__(
            self, *factions, mode="full", sets="all", map=" ".join(spaces), events=f"rapid mobilization, {events}"
        )
        while not fracture.in_play(self.game):
            self.awaited[0].accepts()
        self.placers = set()
        while self.awaited[0].asked.topic == "ingresses":
            self.placers.add(self.awaited[0].seat)
            self.awaited[0].accepts()

    def held(self, player):
        return sorted(planets.name(self.game, each) for each in planets.controlled(self.game, player.seat))

    def finish(self):
        self.play_until("strategy")


@pytest.mark.clause("rapid-mobilization.1", "rapid-mobilization.4")
def test_the_fracture_enters_with_the_speakers_ingresses_and_everyone_gains_a_breakthrough_without_a_roll():
    board = Mobilizing("sol", "crimson", "hacan")
    assert board.placers == {board.game.speaker}
    assert sum(system.ingress for system in board.game.systems.values()) == 5
    assert len(board.awaited) == 3

    board.finish()

    assert all(breakthroughs.has(board.game, seat) for seat in board.game.seating)
    assert "🎲" not in board.heard()


@pytest.mark.clause("rapid-mobilization.2")
@pytest.mark.parametrize(("faction", "home"), [("sol", "Jord"), ("creuss", "Creuss"), ("crimson", "Ahk Creuxx")])
def test_adjacent_planets_are_taken_readied_and_unexplored(faction, home):
    board = Mobilizing(faction, "hacan", "yin")

    assert board.held(board.players[0]) == sorted([home, "Arnor", "Lor", "Lodor"])
    assert [board.units(board.players[0], name) for name in ("Arnor", "Lor", "Lodor")] == ["1 infantry"] * 3
    assert not any(planet.exhausted for planet in board.game.planets.values())
    assert "explores" not in board.heard()


@pytest.mark.clause("rapid-mobilization.2")
def test_homes_stations_mecatol_rex_and_planets_next_to_two_players_are_left():
    # Homes at 101, 102 and 104, with Lodor between the first two and Tsion Station behind the first.
    board = Mobilizing(map="0 0 19 0 46 47 109 26 48 49 50 39 40 41 42 43 44 45")

    assert board.held(board.sol) == ["Bellatrix", "Jord"]
    assert board.planet("Lodor").controller is board.planet("Mecatol Rex").controller is None
    assert board.planet("Wellon").controller is None


@pytest.mark.clause("rapid-mobilization.3")
def test_the_dock_needs_a_planet_with_none_and_the_ships_go_with_it():
    board = Mobilizing()
    assert sorted(board.sol.options) == ["Arnor", "Lodor", "Lor"]

    board.sol.chooses("Lodor")
    board.finish()

    assert board.units(board.sol, "Lodor") == "1 infantry and 1 space dock"
    assert board.units(board.sol, "318") == "1 flagship and 3 fighters"


@pytest.mark.clause("rapid-mobilization.3")
def test_with_no_room_for_a_dock_the_ships_still_come_and_the_fleet_pool_holds():
    board = Mobilizing(tiles={"302": "39", "318": "40"})
    assert "over your fleet pool" in board.sol.asked.text

    board.sol.chooses("destroyer")
    board.finish()

    assert len(units.owned(board.game, 0, "space-dock")) == 1
    assert board.units(board.sol, "301") == "1 flagship, 2 carriers and 6 fighters"


@pytest.mark.clause("rapid-mobilization.3")
def test_saars_dock_goes_in_the_space_area():
    board = Mobilizing("saar", "hacan", "yin")
    board.saar.chooses("Lodor")
    board.finish()

    assert board.units(board.saar, "318") == "1 flagship, 3 fighters and 1 space dock"


@pytest.mark.clause("rapid-mobilization.3", "rapid-mobilization.5")
@pytest.mark.parametrize(("answer", "where"), [("Move it", "318"), ("Leave it", "301")])
def test_the_nomad_may_move_their_flagship_and_researches_twice(answer, where):
    board = Mobilizing("nomad", "hacan", "yin")
    board.nomad.chooses("Lodor", answer, "Gravity Drive", "Fleet Logistics")
    board.finish()

    assert [ship.system for ship in units.owned(board.game, 0, "flagship")] == [board.system(where).id]
    assert len(technology.owned(board.game, 0)) == 3


@pytest.mark.clause("rapid-mobilization.5")
def test_the_research_is_free_and_uses_synergy_and_the_new_specialties():
    board = Mobilizing(tiles={"302": "19", "101": "36"})
    board.sol.chooses("Lodor")
    assert "Integrated Economy" not in board.sol.options

    board.sol.chooses("Transit Diodes")  # two yellow: Neural Motivator by synergy, and Wellon
    board.finish()

    assert len(technology.owned(board.game, 0)) == 3
    assert [each.id for each in planets.controlled(board.game, 0) if each.exhausted] == ["wellon"]


@pytest.mark.clause("rapid-mobilization.5", "events.5")
def test_nekro_gains_command_tokens_instead():
    board = Mobilizing("nekro", "hacan", "yin")
    board.nekro.chooses("Lodor", "Use Propagation instead")
    board.finish()

    assert sum(board.sheet(board.nekro)) == 11


def test_skipping_the_wait_still_places_everything():
    board = Mobilizing()
    board.sol.does(editing.skip)
    board.sol.chooses("stop waiting")

    assert board.game.phase == "strategy"
    assert all(units.owned(board.game, seat, "flagship") for seat in board.game.seating)


@pytest.mark.clause("rapid-mobilization.2")
def test_under_dangerous_wilds_the_guards_withdraw_and_nothing_is_researched():
    board = Mobilizing(events="dangerous wilds", tiles={"302": "38", "308": "36"})
    board.finish()

    assert (board.units("neutral", "Abyz"), board.units(board.sol, "Fria")) == ("nothing", "1 infantry")
    assert "may research" not in board.heard()


@pytest.mark.clause("rapid-mobilization.2")
def test_a_minor_factions_planets_are_left():
    board = Mobilizing(events="minor factions", tiles={"201": "5", "205": "6", "209": "7"})

    assert (board.planet("Nestphar").controller, board.planet("Lodor").controller) == (None, 0)
    assert len(units.at(board.game, board.system("201").id, NEUTRAL)) == 3
    assert galaxy.home_of(board.game, 0).hex.label == "301"


def test_a_companion_game_is_told_the_steps():
    table = Table("?a", "?b", "?c", events="rapid mobilization")

    assert "Your breakthrough comes next" in table.heard()
    assert not table.game.tracks
