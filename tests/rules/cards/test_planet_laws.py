"""Laws that attach to a planet, and the Crown that follows one."""

import pytest

from rules import Refused
from rules.commands import playing
from rules.core import planets, prerequisites, structures, technology
from rules.core.control import GainControl
from rules.core.purging import PurgePlanet
from tests.support.agendas import decide, enact
from tests.support.board import Board
from tests.support.fronts import run
from tests.support.table import Table

SOL_HAS_TECHNOLOGY = ("leadership", "diplomacy", "politics", "technology", "trade", "construction")


def holding(planet, typed="2 infantry", **choices):
    board = Board(**choices)
    board.place(board.sol, typed, planet)
    return board


def scores(board):
    return [player.points for player in board.players]


def worth(board, planet):
    seen = planets.view(board.game, board.planet(planet))
    return seen.resources, seen.influence


def revote(board, law, outcome):
    enact(board, "miscount-disclosed", law)
    board.play_until("outcome")
    decide(board, outcome)


@pytest.mark.parametrize(
    ("law", "planet", "values", "left"),
    [
        ("senate-sanctuary", "Lodor", (3, 3), "2 infantry"),
        ("terraforming-initiative", "Abyz", (4, 1), "2 infantry"),
        ("core-mining", "Abyz", (5, 0), "1 infantry"),
    ],
)
def test_a_law_changes_its_planet_until_it_is_repealed(law, planet, values, left):
    board = holding(planet)
    printed = worth(board, planet)
    enact(board, law, planet)
    assert (worth(board, planet), board.units(board.sol, planet)) == (values, left)
    assert f"{planet} is now {values[0]}/{values[1]}" in board.said

    enact(board, "judicial-abolishment", law)
    assert worth(board, planet) == printed


def test_core_mining_moves_with_a_new_vote_and_needs_no_infantry():
    board = holding("Abyz")
    board.place(board.hacan, "1 pds", "Fria")
    enact(board, "core-mining", "Abyz")
    revote(board, "core mining", "Fria")
    assert (worth(board, "Abyz"), worth(board, "Fria"), board.units(board.hacan, "Fria")) == ((3, 0), (4, 0), "1 PDS")


def test_a_demilitarized_zone_is_emptied_and_closed_but_stays_controlled():
    board = holding("Lodor", "2 infantry, 1 space dock")
    enact(board, "demilitarized-zone", "Lodor")
    assert (board.units(board.sol, "Lodor"), board.planet("Lodor").controller) == ("nothing", 0)
    assert all(each.why_not for each in structures.options(board.game, 0) if "Lodor" in each.label)

    board.place(board.sol, "1 carrier, 2 infantry", "318")
    board.sol.chooses("tactical", "318")
    while board.sol.asked.topic != "end":
        assert board.sol.asked.topic != "landing"
        board.sol.accepts()
    assert board.units(board.sol, "Lodor") == "nothing"


@pytest.mark.parametrize(
    ("colour", "planet", "known", "wanted"),
    [
        ("biotic", "Saudor", "neural-motivator", "Hyper Metabolism"),
        ("propulsion", "Saudor", "antimass-deflectors", "Fleet Logistics"),
        ("cybernetic", "Saudor", "sarween-tools", "Transit Diodes"),
        ("warfare", "Abyz", "plasma-scoring", "Duranium Armor"),
    ],
)
def test_a_research_team_is_exhausted_in_place_of_its_planet(colour, planet, known, wanted):
    board = holding(planet, picks=SOL_HAS_TECHNOLOGY)
    board.teach(board.sol, known)
    board.planet(planet).exhausted = colour == "biotic"
    enact(board, f"research-team-{colour}", planet)
    face = next(each.face for each in technology.deck(board.game, 0) if each.name == wanted)
    assert not prerequisites.AIDS(board.game, prerequisites.Study(board.hacan.seat, face))

    board.sol.chooses("Technology", wanted)
    assert wanted in [each.name for each in technology.owned(board.game, 0)]
    assert board.game.cards[f"agendas:research-team-{colour}"].exhausted
    assert board.planet(planet).exhausted == (colour == "biotic")
    assert not prerequisites.AIDS(board.game, prerequisites.Study(0, face))


def test_the_holy_planets_point_follows_control_and_outlasts_the_law():
    board = holding("Lodor")
    board.place(board.xxcha, "1 infantry", "Mellon")
    enact(board, "holy-planet-of-ixth", "Lodor")
    assert scores(board) == [1, 0, 0]
    run(board, GainControl(board.hacan.seat, "lodor"))
    assert scores(board) == [0, 1, 0]
    revote(board, "holy planet", "Mellon")
    assert scores(board) == [0, 1, 1]
    enact(board, "judicial-abolishment", "holy planet")
    run(board, GainControl(board.sol.seat, "mellon"))
    assert scores(board) == [0, 1, 1]


def test_nothing_is_produced_on_the_holy_planet_and_purging_it_costs_the_point():
    board = holding("Lodor", "1 space dock")
    enact(board, "holy-planet-of-ixth", "Lodor")
    board.sol.chooses("tactical", "318")
    while board.sol.asked.topic != "end":
        assert board.sol.asked.topic != "production"
        board.sol.accepts()
    run(board, PurgePlanet("lodor", "a test"))
    assert scores(board) == [0, 0, 0]


def test_a_companion_game_asks_who_controls_the_holy_planet():
    table = Table(sets="base")
    table.sol.does(playing.reveal_agenda, "holy planet of ixth", 0)
    for player in (table.hacan, table.xxcha, table.sol):
        player.votes("lodor", 1)
    with pytest.raises(Refused):
        table.sol.chooses("lodor")
    table.sol.chooses("xxcha")
    assert scores(table) == [0, 0, 1]


def test_the_crown_goes_to_whoever_takes_a_planet_in_its_owners_home():
    board = holding("Lodor")
    enact(board, "the-crown-of-emphidia", board.sol)
    run(board, GainControl(board.hacan.seat, "lodor"))
    assert scores(board) == [1, 0, 0]
    run(board, GainControl(board.hacan.seat, "jord"))
    assert (scores(board), board.game.cards["agendas:the-crown-of-emphidia"].holder) == ([0, 1, 0], 1)

    revote(board, "crown", board.sol)
    run(board, GainControl(board.xxcha.seat, "jord"))  # Sol has nothing at home to lose
    assert scores(board) == [1, 1, 0]
    enact(board, "judicial-abolishment", "crown")
    assert scores(board) == [1, 1, 0]


@pytest.mark.parametrize(
    ("law", "outcome"),
    [
        ("core mining", "abyz"),
        ("demilitarized zone", "lodor"),
        ("executive sanctions", "against"),
        ("fleet regulations", "for"),
        ("homeland defense act", "against"),
    ],
)
def test_a_companion_game_leaves_the_pieces_to_the_table(law, outcome):
    table = Table(sets="base")
    table.sol.does(playing.reveal_agenda, law, 0)
    for player in (table.hacan, table.xxcha, table.sol):
        player.votes(outcome, 1)
    assert "at the table" in table.said
