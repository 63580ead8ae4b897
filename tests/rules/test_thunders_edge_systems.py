"""Space stations, entropic scars, the ion storm, planets of two kinds, and starting to coexist."""

import pytest

from rules.commands import playing
from rules.core import decks, facts, goods, research, technology
from rules.core.control import set_controller
from rules.core.thunders_edge import edits
from rules.engine import answers
from rules.engine.errors import Refused
from rules.engine.state import Zone
from tests.support.board import Board

ALL = "base,pok,te"
CONVERT = "convert your commodities"


def board(*factions, sets="base,te", **tiles):
    """Sol's home is beside 201."""
    return Board(*factions, sets=sets, tiles={label.strip("_"): tile for label, tile in tiles.items()})


def finishes(table):
    table.play_until("end")
    table.awaited[0].chooses("end")


@pytest.mark.clause("station.1", "station.3")
def test_a_station_goes_to_the_only_player_with_ships_and_stays_when_they_leave():
    table = board(_201="109")
    table.sol.chooses("tactical", "201", "destroyer")
    station = table.planet("Tsion Station")
    assert (station.controller, station.exhausted, goods.COMMODITY_VALUE(table.game, 0)) == (0, True, 5)
    assert table.said.count("Tsion Station**") == 1
    table.clear(table.sol)
    finishes(table)
    assert table.planet("Tsion Station").controller == 0
    table.place(table.hacan, "1 cruiser", "101")
    table.hacan.chooses("tactical", "201", "cruiser")
    assert table.planet("Tsion Station").controller == 1


@pytest.mark.clause("station.1")
@pytest.mark.parametrize(("rolls", "holder"), [((10, 1), 0), ((10, 10), None)])
def test_a_station_waits_for_the_end_of_a_combat(rolls, holder):
    table = board(_201="109")
    table.place("neutral", "1 cruiser", "201")
    table.clear(table.sol)
    table.place(table.sol, "1 cruiser", "301")
    table.next_roll(*rolls)
    table.sol.chooses("tactical", "201", "cruiser")
    table.play_until("end")
    assert table.units("neutral", "201") == "nothing"
    assert table.planet("Tsion Station").controller == holder


@pytest.mark.clause("station.2")
def test_a_station_is_spent_and_readied_but_nothing_lands_on_it():
    table = board(_201="109")
    before = goods.available(table.game, 0, "resources")
    table.sol.chooses("tactical", "201", "1 carrier", "2 infantry", "2 infantry")
    assert (table.units(table.sol, "Bellatrix"), table.units(table.sol, "Tsion Station")) == ("2 infantry", "nothing")
    table.end_action_phase()
    table.play_until("strategy")
    bellatrix = goods.worth(table.game, table.planet("Bellatrix"), "resources")
    assert goods.available(table.game, 0, "resources") == before + bellatrix + 1


@pytest.mark.clause("station.2")
def test_a_home_is_held_without_its_station():
    table = board("bastion", "hacan", "xxcha")
    table.planet("Revelation").controller = 1
    assert facts.holds_home(table.game, 0)


@pytest.mark.clause("station.5")
def test_a_station_converts_commodities_on_anyones_turn():
    table = board(_201="109")
    set_controller(table.game, table.planet("Tsion Station"), 1)
    with pytest.raises(Refused, match="no commodities"):
        table.hacan.does(playing.act, CONVERT)
    table.state(table.hacan).commodities = 4
    table.hacan.does(playing.act, CONVERT)
    assert (table.state(table.hacan).goods, table.state(table.hacan).commodities) == (4, 0)
    assert table.sol.asked.topic == "turn"
    table.state(table.hacan).commodities = 4
    with pytest.raises(Refused, match="no ready space station"):
        table.hacan.does(playing.act, CONVERT)


@pytest.mark.clause("scar.3")
def test_each_scar_gives_a_faction_technology_for_a_strategy_token():
    table = board(_201="114", _205="116")
    table.place(table.sol, "1 cruiser", "201")
    table.place(table.sol, "1 cruiser", "205")
    table.place(table.hacan, "1 infantry", "Lemox")
    table.end_action_phase()
    assert (table.awaited, table.sol.options) == ([table.sol], ["Advanced Carrier II", "Spec Ops II"])
    table.sol.chooses("spec ops", "advanced carrier")
    assert technology.owns(table.game, 0, "technologies:advanced-carrier-ii")
    assert technology.owns(table.game, 0, "technologies:spec-ops-ii")
    assert table.sheet(table.sol)[2] == 0


@pytest.mark.clause("scar.3")
@pytest.mark.parametrize("tokens", [2, 0])
def test_a_scar_may_be_declined_gives_one_technology_and_needs_a_token(tokens):
    table = board(_201="114", _205="116")
    table.place(table.sol, "1 cruiser", "201")
    table.place(table.hacan, "1 cruiser", "205")
    table.state(table.hacan).strategy = tokens
    table.end_action_phase()
    assert table.awaited == [table.sol, table.hacan][: 1 + bool(tokens)]
    if tokens:
        table.hacan.chooses("nothing")
    table.sol.chooses("spec ops")
    assert (table.sheet(table.sol)[2], table.sheet(table.hacan)[2]) == (1, tokens)
    assert table.sol.asked.topic != "technology"


def explores(table, card, where):
    table.leave_only(decks.EXPLORATION["frontier"], card)
    table.sol.does(playing.explore_frontier, where)
    table.players[1].chooses("agree")


@pytest.mark.clause("scar.2")
@pytest.mark.parametrize("card", ["gamma-relay", "ion-storm"])
def test_a_scar_discards_a_wormhole_token(card):
    table = board(sets=ALL, _201="114")
    explores(table, card, "201")
    assert table.system("201").wormholes == []
    assert "token is discarded" in table.said


def test_the_ion_storm_stays_in_play_and_flips_when_ships_use_it():
    table = board(sets="base,pok")
    explores(table, "ion-storm", "205")
    table.sol.chooses("alpha")
    assert (table.system("205").wormholes, table.zone("explorations:ion-storm")) == (["alpha"], Zone.PLAY)
    table.clear(table.sol)
    table.place(table.sol, "1 destroyer", "103")
    table.sol.chooses("tactical", "205", "destroyer")
    assert table.system("205").wormholes == ["alpha"]
    table.clear(table.sol)
    finishes(table)
    table.clear(table.hacan)
    table.place(table.hacan, "1 destroyer", "205")
    table.hacan.chooses("tactical", "lodor")
    table.hacan.chooses("destroyer")
    assert table.system("205").wormholes == ["beta"]


@pytest.mark.clause("te.5")
def test_a_planet_with_two_traits_explores_from_either_deck():
    table = board(sets=ALL, _201="101")
    table.leave_only(decks.EXPLORATION["hazardous"], "mining-world")
    table.sol.chooses("tactical", "201", "1 carrier", "2 infantry", "2 infantry")
    assert table.sol.options == ["Cultural", "Hazardous"]
    table.sol.chooses("hazardous")
    assert table.zone("explorations:mining-world") is Zone.ATTACHED


@pytest.mark.clause("te.5")
def test_a_planet_with_two_specialties_meets_either_prerequisite_or_both():
    table = board(_201="101")  # yellow and red; Sol has a green technology
    set_controller(table.game, table.planet("Olergodt"), 0)
    offered = {option.label for option in research.ChooseResearch(0).prompt(table.game, 0).options}
    assert {"Graviton Laser System", "Cruiser II", "PDS II"} <= offered
    assert "Destroyer II" not in offered


def coexists(table, player, planet):
    id = table.planet(planet).id
    player.does(lambda game, seat: answers.begin(game, seat, edits.coexist(game, seat, seat, game.planets[id])))


@pytest.mark.clause("coexist.1")
def test_any_number_of_players_coexist_under_one_controller():
    table = board()
    table.place(table.hacan, "1 infantry", "Wellon")
    for player, refusal in ((table.sol, "has no unit"), (table.hacan, "nobody to coexist with")):
        with pytest.raises(Refused, match=refusal):
            coexists(table, player, "Wellon")
    for player in (table.sol, table.xxcha):
        table.place(player, "1 infantry", "Wellon")
        coexists(table, player, "Wellon")
    planet = table.planet("Wellon")
    assert (planet.controller, planet.coexisting, planet.exhausted) == (1, [0, 2], False)
    with pytest.raises(Refused, match="already"):
        coexists(table, table.sol, "Wellon")


@pytest.mark.clause("coexist.1")
def test_a_controller_who_starts_coexisting_hands_the_planet_over_exhausted():
    table = board()
    table.place(table.hacan, "1 infantry", "Wellon")
    table.place(table.sol, "1 infantry", "Wellon")
    coexists(table, table.hacan, "Wellon")
    planet = table.planet("Wellon")
    assert (planet.controller, planet.coexisting, planet.exhausted) == (0, [1], True)
