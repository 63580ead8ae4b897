"""The Embers of Muaat: supernovas, the flagship, the mech, the agent and the note."""

import pytest

from rules.core import elimination, planets, technology, units
from rules.core.tactical.routes import Terrain
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.fronts import planet_in, without_agents
from tests.support.tactics import refusal

NOTE = "promissory-notes:fires-of-the-gashlai"


def muaat(faction="muaat", **choices):
    """A supernova lies between home and 101."""
    return without_agents(faction, "yssaril", "yin", tiles={"201": "43"}, **choices)


@pytest.mark.parametrize(
    ("faction", "reactor", "ends", "passes"),
    [
        ("muaat", (), False, True),
        ("muaat", ("magmus-reactor",), True, True),
        ("hacan", ("magmus-reactor-codex1",), True, False),
    ],
)
def test_moving_through_a_supernova_and_moving_into_one_are_apart(faction, reactor, ends, passes):
    table = muaat(faction)
    table.teach(table.a, *reactor)
    table.place(table.a, "1 cruiser", "301")
    reached = Terrain(table.game, 0).routes(units.owned(table.game, 0)[0])
    assert (table.system("201").id in reached, table.system("101").id in reached) == (ends, passes)
    table.activate(there := "101" if passes else "201", "cruiser")
    assert table.units(table.a, there) == "1 cruiser"


@pytest.mark.parametrize(("where", "sun", "gained"), [("101", False, 1), ("104", True, 1), ("104", False, 0)])
def test_magmus_reactor_pays_for_production_by_a_sun(where, sun, gained):
    table = muaat()
    table.teach(table.a, "magmus-reactor")
    table.place(table.a, "1 space dock", planet_in(table, where))
    if sun:
        table.place(table.a, "1 war sun", where)
    table.activate(where)
    table.play_until("production")
    table.a.chooses("destroyer")
    table.play_until("end")
    assert table.state(table.a).goods == gained


def test_the_reprinted_reactor_produces_in_a_supernova_and_keeps_its_owner_in_the_game():
    table = muaat(sets="all")
    table.teach(table.a, "magmus-reactor-codex1")
    table.place(table.a, "1 cruiser", "301")
    table.activate("201", "cruiser")
    assert (table.a.asked.topic, table.a.asked.most) == ("production", 5)
    for planet in planets.controlled(table.game, 0):
        planet.controller = None
    assert not elimination.is_out(table.game, 0)


def test_the_inferno_places_a_cruiser_for_a_token():
    table = muaat()
    table.place(table.a, "1 flagship", "101")
    table.a.chooses("component", "inferno")
    assert (table.units(table.a, "101"), table.state(table.a).strategy) == ("1 flagship and 1 cruiser", 1)


def test_each_colossus_near_the_forge_gets_an_infantry_if_there_is_room():
    table = muaat()
    table.place(table.a, "1 war sun, 1 mech", "101")
    table.place(table.a, "1 dreadnought, 1 mech", "102")
    for where in ("106", "104"):
        table.place(table.a, "1 mech", planet_in(table, where))
    table.a.chooses("component", "star forge", "destroyer")
    joined = [unit.system for unit in units.owned(table.game, 0, "infantry")]
    assert joined == [table.system(where).id for where in ("101", "106")]


def test_umbat_lets_any_player_produce_two_cheap_units():
    table = muaat("hacan")
    cards.put(table.game, "leaders:umbat", Zone.PLAY, 0)
    table.place(table.b, "1 flagship", "101")
    table.state(table.b).goods = 9
    table.a.chooses("component", "umbat", "yssaril")
    assert table.b.asked.most == 2 and "Flagship" not in table.b.options
    table.b.chooses("2 dreadnoughts", "8 tg")
    assert table.units(table.b, "101") == "1 flagship and 2 dreadnoughts"


@pytest.mark.parametrize("known", [False, True])
def test_fires_of_the_gashlai_trades_a_fleet_token_for_war_suns(known):
    table = without_agents("hacan", "muaat", "yin")
    cards.put(table.game, NOTE, Zone.HAND, 0)
    cards.put(table.game, "leaders:umbat", Zone.PLAY, 0)
    table.place(table.a, "1 flagship", "101")
    table.teach(table.a, *["war-sun"] * known)
    table.a.chooses("component")
    if known:
        assert "already own" in refusal(table.a, "fires")
        return
    table.a.chooses("fires")
    assert technology.owns(table.game, 0, "technologies:war-sun")
    assert (table.state(table.b).fleet, table.game.cards[NOTE].holder) == (2, 1)
