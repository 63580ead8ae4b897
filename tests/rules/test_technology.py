"""Research: prerequisites, specialties, synergy and unit upgrades."""

import pytest

from rules.commands import cardplay, editing
from rules.core import control, technology, units
from rules.engine import cards
from rules.engine.errors import Refused
from rules.engine.state import Zone
from tests.support.board import Board


def researching(*factions, planets=(), **choices):
    """The first player resolves Technology. Sol starts with one blue and one green technology."""
    board = Board(*factions, **choices)
    player = board.players[0]
    cards.put(board.game, "strategy-cards:technology", Zone.PLAY, 0)
    for name in planets:
        board.place(player, "1 infantry", name)
    player.chooses("Technology")
    return board


def owns(board, name):
    return name in [each.name for each in technology.owned(board.game, 0)]


@pytest.mark.clause("core-technology.1")
def test_each_prerequisite_needs_a_technology_of_its_colour_exhausted_or_not():
    board = researching()
    board.teach(board.sol, "carrier-ii", "dreadnought-ii")
    with pytest.raises(Refused, match="needs 1 more blue"):
        board.sol.chooses("Fleet Logistics")
    with pytest.raises(Refused, match="already own"):
        board.sol.chooses("Antimass Deflectors")
    board.game.cards["technologies:antimass-deflectors"].exhausted = True
    board.sol.chooses("Gravity Drive")

    assert owns(board, "Gravity Drive")


@pytest.mark.clause("core-technology.2")
def test_gaining_needs_no_prerequisite_and_is_not_research():
    board = researching("nekro", "sol", "hacan")
    board.nekro.does(editing.tech, 0, "War Sun", None)
    assert owns(board, "War Sun")
    assert sum(board.sheet(board.nekro)) == 8

    board.nekro.chooses("instead")
    board.nekro.accepts()
    assert sum(board.sheet(board.nekro)) == 11


@pytest.mark.clause("core-technology.3", "core-control.7")
def test_a_ready_specialty_waives_one_prerequisite():
    board = researching(planets=["Thibah", "Wellon"])
    board.planet("Wellon").exhausted = True
    for name, why in [("Light/Wave Deflector", "more blue"), ("Graviton Laser System", "1 more yellow")]:
        with pytest.raises(Refused, match=why):
            board.sol.chooses(name)
    board.sol.chooses("Fleet Logistics")

    assert owns(board, "Fleet Logistics")
    assert board.planet("Thibah").exhausted


@pytest.mark.clause("core-technology.3", "core-control.7")
def test_a_planet_used_for_its_specialty_pays_nothing():
    board = researching(planets=["Thibah"])
    board.state(board.sol).goods = 1
    board.sol.chooses("Sarween Tools")
    with pytest.raises(Refused, match="pays no resources"):
        board.sol.chooses("Fleet Logistics")
    board.state(board.sol).goods = 2
    board.sol.chooses("Fleet Logistics")
    assert board.sol.options == ["Jord (4)", "Trade good"]

    board.sol.chooses("back")
    assert not board.planet("Thibah").exhausted
    board.sol.chooses("Fleet Logistics", "Jord, 2 tg")
    assert board.planet("Thibah").exhausted


def test_losing_the_specialties_under_the_question_returns_to_the_choice():
    board = researching(planets=["Thibah", "Centauri", "Gral"])
    board.planet("Centauri").exhausted = True
    board.sol.chooses("Fleet Logistics")
    assert sorted(board.sol.options) == ["Gral", "Thibah"]
    board.move(None, lambda game: [control.set_controller(game, game.planets[id], 1) for id in ("gral", "thibah")])

    assert board.sol.asked.text == "Research a technology."
    assert not owns(board, "Fleet Logistics")


@pytest.mark.clause("core-technology.4")
def test_faction_technologies_are_their_own_and_replace_the_generic_upgrade():
    board = researching()
    board.teach(board.sol, "gravity-drive")
    for name, why in [("Production Biomes", "another faction"), ("Carrier II", "has its own")]:
        with pytest.raises(Refused, match=why):
            board.sol.chooses(name)

    board.sol.chooses("Advanced Carrier II")
    assert owns(board, "Advanced Carrier II")


@pytest.mark.clause("core-technology.5")
def test_an_upgrade_changes_units_that_are_on_the_board():
    board = researching()
    fighter = next(unit.id for unit in board.game.units.values() if unit.model == "fighter")
    assert units.of(board.game, board.game.units[fighter]).combat.hit == 9
    board.sol.chooses("Fighter II")

    stats = units.of(board.game, board.game.units[fighter])
    assert (stats.combat.hit, stats.move) == (8, 2)
    assert units.stats(board.game, board.hacan.seat, "fighter").combat.hit == 9


def test_a_technology_that_exhausts_is_used_once_a_round():
    board = Board(sets="pok")
    board.teach(board.sol, "sling-relay", "fleet-logistics")
    board.sol.does(cardplay.play, "Sling Relay")
    board.sol.chooses("301", "1 destroyer")
    board.play_until("end")
    board.sol.chooses("Take a second action", "component")

    with pytest.raises(Refused, match="exhausted"):
        board.sol.chooses("Sling Relay")


@pytest.mark.clause("breakthrough.2", "breakthrough.3")
def test_synergy_lets_each_card_count_as_either_colour_but_not_both():
    board = researching(sets="all")
    board.state(board.sol).goods = 6
    with pytest.raises(Refused, match="1 more yellow"):
        board.sol.chooses("Graviton Laser System")
    cards.put(board.game, "breakthroughs:bellum-gloriosum", Zone.PLAY, 0).exhausted = True
    with pytest.raises(Refused, match=r"1 more \w+ or \w+"):
        board.sol.chooses("Space Dock II")
    board.sol.chooses("Graviton Laser System", "Hyper Metabolism", "6 tg")

    assert owns(board, "Graviton Laser System")
    assert owns(board, "Hyper Metabolism")


@pytest.mark.clause("breakthrough.2")
def test_synergy_applies_to_specialties():
    board = researching(sets="all", planets=["Wellon"])
    cards.put(board.game, "breakthroughs:bellum-gloriosum", Zone.PLAY, 0)
    board.sol.chooses("Hyper Metabolism")

    assert board.planet("Wellon").exhausted
