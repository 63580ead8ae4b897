"""Objectives and the list of systems to activate, where a card changes what a unit is or what produces."""

import pytest

from rules.cards.objectives import forces
from rules.commands import cardplay
from rules.core import decks, galaxy
from rules.core.control import GainControl, set_controller
from rules.core.purging import PurgePlanet
from rules.engine import answers, cards
from rules.engine.state import Zone
from tests.support.battles import HIT, MISS, deal, facing
from tests.support.tactics import Front, rolls  # noqa: F401


def yards(table):
    table.a.chooses("tactical")
    listed = (option for option in table.a.asked.options if "you can produce there" in option.detail)
    return [table.game.systems[option.id].hex.label for option in listed]


def test_mecatol_rex_is_listed_as_a_yard_under_custodia_vigilia():
    table = Front("keleres", "sol", "hacan", sets="pok te")
    set_controller(table.game, galaxy.add_planet(table.game, "custodia-vigilia", None), 0)
    set_controller(table.game, table.planet("Mecatol Rex"), 0)
    assert yards(table) == ["000"]


def test_a_flagship_with_production_is_listed_as_a_yard():
    table = Front("last-bastion", "sol", "hacan", sets="pok te")
    table.place(table.a, "flagship", "104")
    assert yards(table) == ["104"]


def test_a_dock_that_cannot_produce_is_not_listed_as_a_yard():
    table = Front()
    table.place(table.a, "space dock", "Wellon")
    table.place(table.a, "space dock", "Tar'mann")
    cards.put(table.game, "agendas:holy-planet-of-ixth", Zone.ATTACHED, 0, at="wellon")
    assert yards(table) == ["104"]


def test_a_supernova_that_produces_is_a_yard_and_counts_for_produce_en_masse():
    table = Front("muaat", "sol", "hacan", sets="pok codex1", tiles={"104": "43"})
    table.teach(table.a, "magmus-reactor-codex1")
    table.place(table.a, "cruiser", "104")
    assert forces.most_production(table.game, 0) == 5
    assert yards(table) == ["104"]


def test_wormholes_that_produce_count_for_produce_en_masse():
    table = Front("creuss", "sol", "hacan", sets="pok te", tiles={"104": "26", "318": "39"})
    cards.put(table.game, "breakthroughs:particle-synthesis", Zone.PLAY, 0)
    table.place(table.a, "cruiser", "104")
    table.place(table.a, "space dock", "Lodor")
    assert forces.most_production(table.game, 0) == 3 + 2 + 1


def test_an_eidolon_maximum_is_a_ship_to_objectives():
    table = Front("naaz-rokha", "yssaril", "yin", sets="pok te")
    table.place(table.a, "4 mechs", "Tar'mann")
    cards.put(table.game, "breakthroughs:absolute-synergy", Zone.PLAY, 0)
    table.activate("000", "combine")
    table.place(table.a, "4 cruisers", "104")
    assert forces.largest_fleet(table.game, 0) == 5


def test_ground_forces_that_fight_as_ships_demonstrate_your_power(rolls):  # noqa: F811
    table = facing("flagship, 2 mechs", "cruiser", "naaz-rokha", "yssaril", "yin", sets="pok")
    table.deal(table.a, "objectives:demonstrate-your-power")
    rolls(*[HIT] * 8, MISS)
    table.activate("104")
    table.a.chooses("Demonstrate Your Power")
    assert table.a.points == 1


@pytest.mark.parametrize(("sets", "printing", "scores"), [("pok", "", False), ("pok codex3", "-codex3", True)])
def test_direct_hit_turns_a_fleet_to_dust_only_as_reprinted(rolls, sets, printing, scores):  # noqa: F811
    table = Front(sets=sets)
    table.place(table.a, "dreadnought", "104")
    table.place(table.b, "pds", "Tar'mann")
    deal(table, table.b, "direct-hit")
    table.deal(table.b, f"objectives:turn-their-fleets-to-dust{printing}")
    rolls(HIT)
    table.activate("104")
    table.b.chooses("fire")
    table.a.chooses("sustain dreadnought")
    table.b.does(cardplay.play, "direct hit")
    assert table.units(table.a, "104") == "nothing"
    if scores:
        table.b.chooses("Turn Their Fleets to Dust")
    assert table.is_done and table.b.points == scores


def test_a_planet_that_is_purged_while_it_is_explored_stops_nothing():
    table = Front(sets="pok te", tiles={"104": "26"})
    set_controller(table.game, galaxy.add_planet(table.game, "styx", table.system("201")), 1)
    table.leave_only(decks.EXPLORATION["cultural"], "freelancers")
    table.state(table.a).goods = 3
    table.a.does(answers.begin, [GainControl(0, "lodor")])
    assert table.a.asked.topic == "production"
    table.b.does(answers.begin, [PurgePlanet("lodor", "a test")])
    table.play_until("turn")
    assert "lodor" in table.game.purged
