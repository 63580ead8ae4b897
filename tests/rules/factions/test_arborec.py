"""The Arborec."""

import pytest

from rules.engine.state import Zone
from tests.support.fronts import planet_id_in
from tests.support.holding import give, lend
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811


def arborec(sets="base", **choices):
    table = Front("arborec", "yssaril", "yin", sets=sets, **choices)
    table.state(table.a).goods = 10
    return table


def test_a_dock_produces_mechs_and_no_infantry():
    table = arborec("pok")
    table.place(table.a, "1 space dock", "Nestphar")
    table.activate("301")
    assert "space docks cannot produce infantry" in refusal(table.a, "infantry")
    assert "Mech on Nestphar" in table.a.options


def test_letani_pool_their_production_and_only_their_share_is_infantry():
    table = arborec(tiles={"201": "27", "202": "46"})
    table.place(table.a, "1 space dock", "New Albion")
    table.place(table.a, "2 infantry", "Starpoint")
    table.activate("201")
    assert table.a.asked.most == 5
    table.a.chooses("2 infantry on New Albion, 1 infantry on Starpoint")
    assert "the rest can produce 2" in table.a.asked.text
    table.a.chooses("back", "2 infantry on New Albion, 1 destroyer", "2 trade goods")
    assert table.units(table.a, "New Albion") == "2 infantry and 1 space dock"


def test_letani_produce_on_the_planet_that_they_have_just_taken():
    table = arborec()
    table.teach(table.a, "letani-warrior-ii")
    table.place(table.a, "1 carrier, 1 infantry", "201")
    table.activate("101", "carrier", "infantry", "infantry", "2 infantry", "1 trade good")
    assert table.units(table.a, planet_id_in(table, "101")) == "3 infantry"


def test_an_upgraded_letani_may_come_home(rolls):
    table = arborec()
    table.teach(table.a, "letani-warrior-ii")
    table.place(table.a, "1 carrier, 1 infantry", "201")
    table.place(table.b, "1 infantry", planet_id_in(table, "101"))
    rolls(1, 10, 6)
    table.activate("101", "carrier", "infantry", "infantry")
    assert "1 will return home" in table.heard()


@pytest.mark.parametrize(("answer", "grown"), [("Nestphar", "2 infantry"), ("Mech on Nestphar", "1 mech")])
def test_mitosis_places_an_infantry_or_grows_a_mech(answer, grown):
    table = arborec("pok")
    table.place(table.a, "1 infantry", "Nestphar")
    table.end_action_phase()
    table.a.chooses(answer)
    assert table.units(table.a, "Nestphar") == grown


@pytest.mark.parametrize("start", ["201", "101"])
def test_the_flagship_produces_five_units_only_if_it_was_there_already(start):
    table = arborec()
    table.place(table.a, "1 flagship", start)
    table.activate("101")
    assert (table.a.asked.topic, table.a.asked.most) == (("production", 5) if start == "101" else ("ships", 1))
    if start == "101":
        table.a.chooses("4 fighters, 1 cruiser", "4 trade goods")
        assert table.units(table.a, "101") == "1 flagship, 1 cruiser and 4 fighters"


def test_bioplasmosis_moves_each_infantry_once_and_no_mech():
    table = Front(sets="pok", tiles={"201": "27", "202": "46"})
    table.teach(table.a, "bioplasmosis")
    near, far = planet_id_in(table, "201"), planet_id_in(table, "101")
    table.place(table.a, "2 infantry, 1 mech", "Arretze")
    table.place(table.a, "1 mech", near)
    table.place(table.a, "1 mech", far)
    table.end_action_phase()
    while not (table.a.asked and "Bioplasmosis" in table.a.options[0]):
        table.awaited[0].accepts()
    table.a.chooses("Bioplasmosis", near, "1 infantry")
    assert far not in [option.id for option in table.a.asked.options]
    table.a.chooses("done")
    assert table.units(table.a, near) == table.units(table.a, "Arretze") == "1 mech and 1 infantry"


def test_psychospore_lifts_a_token_and_places_an_infantry():
    table = arborec("all")
    give(table, table.a, "breakthroughs:psychospore")
    table.place(table.a, "1 infantry", "Nestphar")
    table.mark(table.a, "301")
    table.a.chooses("component", "Psychospore", "301")
    table.a.accepts()
    assert (table.system("301").tokens, table.units(table.a, "Nestphar")) == ([], "2 infantry")


def test_the_agent_lets_another_player_trade_up_by_two():
    table = arborec("pok")
    table.place(table.b, "1 destroyer", "101")
    table.a.chooses("component", "Letani Ospha")
    table.a.accepts() if not table.a.options else table.a.chooses(table.a.options[0])
    assert table.b.options == ["Carrier", "Cruiser", "Fighter"]
    table.b.chooses("carrier")
    assert table.units(table.b, "101") == "1 carrier"


def test_the_hero_produces_in_each_garrisoned_system_on_one_bill():
    table = arborec("pok")
    table.state(table.a).goods = 0
    give(table, table.a, "leaders:letani-miasmiala")
    table.place(table.a, "1 infantry", "Nestphar")
    table.place(table.a, "1 carrier, 1 infantry", "101")
    table.a.chooses("component", "Ultrasonic Emitter", "301", "1 cruiser", "Nestphar", "101", "2 fighters")
    assert table.units(table.a, "101") == "1 carrier, 2 fighters and 1 infantry"
    assert table.is_done
    assert (table.zone("leaders:letani-miasmiala"), table.game.lasting) == (Zone.PURGED, [])


@pytest.mark.parametrize(("where", "barred"), [("201", True), ("101", False)])
def test_stymie_stops_production_beside_its_holders_units(where, barred):
    table = Front("hacan", "arborec", "yin")
    lend(table, table.a, "stymie")
    table.place(table.a, "1 cruiser", where)
    table.place(table.b, "1 infantry", "Arretze")
    table.a.chooses("component", "Play Stymie", "end")
    table.b.chooses("tactical", "301")
    assert ("cannot produce there (Stymie)" in table.heard()) == barred


def test_stymie_returns_when_its_holder_activates_the_arborecs_system():
    table = Front("hacan", "arborec", "yin")
    give(table, table.a, "promissory-notes:stymie")
    table.place(table.b, "1 space dock", "Nestphar")
    table.activate("307")
    assert table.game.cards["promissory-notes:stymie"].holder == table.b.seat


def test_the_later_stymie_places_an_intruders_token_outside_the_homes():
    table = Front("hacan", "arborec", "yin", sets="all")
    lend(table, table.c, "stymie-codex1")
    table.place(table.c, "1 infantry", planet_id_in(table, "101"))
    table.place(table.a, "1 cruiser", "201")
    table.activate("101", "cruiser")
    table.c.chooses("Play Stymie")
    assert "home system" in refusal(table.c, "301")
    table.c.chooses("201")
    assert table.system("201").tokens == [table.a.seat]


def test_a_letani_behemoth_produces_two_units_with_no_dock():
    table = arborec("pok")
    table.place(table.a, "1 mech", "Wellon")
    table.activate("101")
    assert table.a.asked.most == 2
    table.a.chooses("2 infantry")
    table.play_until("end")
    assert table.units(table.a, "Wellon") == "1 mech and 2 infantry"
