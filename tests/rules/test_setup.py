"""Setting up a full game."""

from collections import Counter

import pytest

from rules import catalog
from rules.commands import options
from rules.core import galaxy, planets, technology
from rules.engine import cards
from rules.engine.errors import Refused
from rules.engine.state import Zone
from tests.support.board import THREE_PLAYER_MAP, Board
from tests.support.table import Table

FACTIONS = [each.id for each in options.playable_factions(options.read_sets("all"))]
# Every faction once, at tables of three to eight.
TABLES = [FACTIONS[0:8], FACTIONS[8:15], FACTIONS[15:21], FACTIONS[21:26], FACTIONS[26:30], FACTIONS[0:3]]


def starting(*factions):
    return Table(*factions, mode="full", sets="all", map=THREE_PLAYER_MAP, reactions="quick")


def technologies(table, player):
    return sorted(each.name for each in technology.owned(table.game, player.seat))


@pytest.mark.clause("core-setup.1", "core-setup.9")
@pytest.mark.parametrize("factions", TABLES, ids=lambda factions: f"{len(factions)} players")
def test_every_faction_starts_as_its_sheet_says(factions):
    board = Board(*factions, sets="all", picks=None, secrets=True, map="rulebook")
    game = board.game

    assert len(FACTIONS) == 30
    assert len({player.colour for player in game.players.values()}) == len(factions)
    for player, id in zip(board.players, factions, strict=True):
        faction, seat, home = catalog.factions[id], player.seat, galaxy.home_of(game, player.seat)
        mine = [unit for unit in game.units.values() if unit.owner == seat]
        assert Counter(unit.model for unit in mine) == faction.start_units
        assert {unit.system for unit in mine} == {home.id}
        assert all(planets.holds_units(game, game.planets[unit.planet]) for unit in mine if unit.planet)
        assert planets.controlled(game, seat) == galaxy.planets_in(game, home)
        assert not any(planet.exhausted for planet in planets.controlled(game, seat))
        assert board.sheet(player) == (3, 3, 2)
        assert board.state(player).commodities == (2 if id == "council-keleres" else 0)  # Council Patronage
        assert not cards.held(game, seat, "action-cards", Zone.HAND)
        assert len(cards.held(game, seat, "objectives", Zone.HAND)) == 1
        generic = 4 if id == "mahact-gene-sorcerers" else 5  # Hubris purges their Alliance
        assert len(cards.held(game, seat, "promissory-notes", Zone.HAND)) == generic + len(faction.notes)
        assert len(cards.held(game, seat, "leaders", Zone.PLAY)) == (3 if id == "nomad" else 1)
        assert len(cards.held(game, seat, "leaders", Zone.LOCKED)) == 2
        picked = 0 if faction.start_researches else faction.start_picks
        assert len(technologies(board, player)) >= len(faction.start_technologies) + picked


@pytest.mark.clause("core-setup.1")
def test_the_speaker_and_unpicked_factions_are_random():
    games = [Table("?a", "?b", "?c", mode="full", map=THREE_PLAYER_MAP, seed=seed).game for seed in range(8)]

    assert len({game.speaker for game in games}) > 1
    assert len({game.players[0].faction for game in games}) > 1
    assert all(len({player.faction for player in game.players.values()}) == 3 for game in games)


@pytest.mark.clause("core-setup.8")
def test_the_nexus_custodians_and_frontier_tokens_are_placed():
    board = Board(sets="pok")
    nexus = next(system for system in board.game.systems.values() if system.hex is None)

    assert galaxy.wormholes(nexus) == ("gamma",)
    assert board.game.custodians
    assert board.system("201").frontier
    assert not board.system("101").frontier


@pytest.mark.parametrize(("faction", "gate", "home"), [("creuss", "17", "51"), ("crimson", "94", "118")])
def test_a_gate_takes_the_place_of_a_home_beside_the_board(faction, gate, home):
    board = Board(faction, "sol", "hacan", sets="all")
    system = galaxy.home_of(board.game, 0)

    assert (board.system("301").tile, board.system("301").home, board.system("301").frontier) == (gate, False, True)
    assert (system.tile, system.hex) == (home, None)


def test_keleres_borrow_the_home_and_hero_of_a_faction_that_is_not_playing():
    board = Board("keleres", "argent", "xxcha", sets="all")

    assert board.planet("Moll Primus").controller == 0
    assert [card.name for card in cards.held(board.game, 0, "leaders", Zone.LOCKED)][-1] == "Harka Leeds"
    with pytest.raises(Refused, match="nobody is playing"):
        Board("keleres", "argent", "xxcha", "mentak", sets="all")


@pytest.mark.clause("core-setup.9")
def test_starting_technologies_are_chosen_at_once_and_keleres_choose_last():
    table = starting("keleres", "winnu", "deepwrought")
    for player in table.players:
        player.accepts()
    if table.keleres.asked:
        table.keleres.chooses("keep")
    table.winnu.chooses("Sarween Tools")
    table.deepwrought.chooses("Antimass", "Gravity Drive")

    assert sorted(table.keleres.options) == ["Antimass Deflectors", "Gravity Drive", "Sarween Tools"]
    table.keleres.chooses("Gravity Drive, Sarween Tools")
    assert technologies(table, table.keleres) == ["Gravity Drive", "Sarween Tools"]


def test_keleres_are_offered_each_technology_once():
    table = starting("keleres-mentak", "sol", "jol-nar")
    while not (table.keleres_mentak.asked and table.keleres_mentak.asked.topic == "technologies"):
        next(player for player in table.players if player.asked).accepts()

    assert len(table.keleres_mentak.options) == 4


def test_units_may_be_spread_over_the_home_planets_in_the_same_sitting():
    table = starting("hacan", "sol", "yin")
    table.hacan.accepts()
    table.hacan.chooses("spread", "2 Arretze, Hercant, Kamdorn", "Hercant")
    table.sol.accepts()
    table.yin.accepts()

    placed = Counter((unit.model, unit.planet) for unit in table.game.units.values() if unit.owner == 0 and unit.planet)
    assert placed == {
        ("infantry", "arretze"): 2,
        ("infantry", "hercant"): 1,
        ("infantry", "kamdorn"): 1,
        ("space-dock", "hercant"): 1,
    }
    assert table.game.phase == "strategy"


def test_nobody_learns_which_secret_another_player_returned():
    table = starting("sol", "yin", "muaat")
    returned = table.sol.options[0]
    for player in table.players:
        player.accepts()

    assert returned not in "".join([*table.replies, table.muaat.heard])


def test_a_space_dock_that_can_move_starts_in_the_space_area_and_produces_there():
    board = Board("saar", "sol", "yin")
    assert "1 space dock" in board.units(board.saar, "301")

    board.saar.chooses("tactical", "301")

    assert "infantry" in "".join(board.saar.options).lower()
