"""The Clan of Saar."""

import pytest

from rules import Refused
from rules.commands import playing
from rules.core import assimilation, units
from rules.core.structures import Placement
from rules.engine import cards, runner
from rules.engine.frames import Enter
from rules.engine.state import Zone
from tests.support.fronts import planet_id_in
from tests.support.holding import favour, give, lend
from tests.support.orders import order
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811


def saar(sets="base", **choices):
    return Front("clan-of-saar", "yssaril", "yin", sets=sets, **choices)


def raided(**choices):
    """Another player is to move, and the Saar are `b`."""
    return Front("hacan", "clan-of-saar", "yin", **choices)


@pytest.mark.clause("core-control.5")
def test_a_factory_moves_with_cargo_outside_the_fleet_pool_and_produces_where_it_has_landed_troops():
    table = saar()
    table.place(table.a, "1 space dock, 3 cruisers, 2 infantry", "201")
    table.activate("101", "1 space dock, 3 cruisers", "2 infantry")
    table.a.accepts()
    assert table.state(table.a).goods == 1  # Scavenge
    table.a.chooses(f"2 infantry on {planet_id_in(table, '101')}", "1 trade good")
    assert table.units(table.a, "101") == "3 cruisers and 1 space dock"
    assert table.units(table.a, planet_id_in(table, "101")) == "4 infantry"


def test_a_typed_move_takes_an_upgraded_factory_two_systems():
    table = saar()
    table.teach(table.a, "floating-factory-ii")
    table.place(table.a, "1 space dock, 5 fighters", "301")
    table.a.does(playing.move, "dock, 5 fighters", "101")
    table.a.accepts()
    assert table.units(table.a, "101") == "5 fighters and 1 space dock"


@pytest.mark.parametrize("upgraded", [False, True])
def test_a_lone_factory_is_destroyed_as_other_ships_arrive(upgraded):
    table = raided()
    table.teach(table.b, *["floating-factory-ii"] * upgraded)
    table.place(table.b, "1 space dock, 1 infantry", "101")
    table.place(table.a, "1 cruiser", "201")
    table.activate("101", "cruiser")
    assert table.units(table.b, "101") == "nothing"
    assert table.is_done


@pytest.mark.parametrize(("dice", "left"), [((10, 1), "nothing"), ((10, 10), "1 space dock")])
def test_a_factory_falls_with_its_last_ship_unless_nobody_is_left(rolls, dice, left):
    table = raided()
    table.place(table.b, "1 space dock, 1 cruiser", "101")
    table.place(table.a, "1 cruiser", "201")
    rolls(*dice)
    table.activate("101", "cruiser")
    assert table.units(table.b, "101") == left


def test_a_factory_retreats_with_the_fleet(rolls):
    table = raided()
    table.place(table.b, "1 space dock, 1 cruiser, 1 infantry", "101")
    table.place(table.b, "1 destroyer", "102")
    table.place(table.a, "1 cruiser", "201")
    table.activate("101", "cruiser")
    rolls(1, 1)
    table.b.chooses("retreat")
    while table.b.asked or not table.is_done:
        table.awaited[0].accepts()
    assert table.units(table.b, "102") == "1 cruiser, 1 destroyer, 1 infantry and 1 space dock"


def test_construction_puts_factories_in_space_however_many_are_there():
    table = saar(picks=("construction", "warfare", "trade", "technology", "imperial", "politics"))
    while table.awaited[0] is not table.a:
        table.awaited[0].does(
            lambda game, seat: [
                setattr(c, "exhausted", True) for c in cards.held(game, seat, "strategy-cards", Zone.PLAY)
            ]
        )
        table.awaited[0].chooses("pass")
    table.place(table.a, "1 space dock", "301")
    table.a.chooses("construction", "dock Ragh")
    assert table.units(table.a, "301") == "2 space docks"


@pytest.mark.parametrize(("faction", "scores"), [("clan-of-saar", True), ("hacan", False)])
def test_nomads_score_without_their_home(faction, scores):
    table = Front(faction, "yssaril", "yin")
    table.game.planets[planet_id_in(table, "301")].controller = None
    cards.put(table.game, "objectives:negotiate-trade-routes", Zone.PLAY)
    table.state(table.a).goods = 5
    table.end_action_phase()
    assert (table.a.asked is not None and "Negotiate Trade Routes" in table.a.options) == scores


def test_the_scavenged_trade_good_pays_for_a_mech():
    table = saar("pok")
    table.place(table.a, "1 carrier, 1 infantry", "201")
    table.game.planets[planet := planet_id_in(table, "101")].controller = table.c.seat
    table.activate("101", "carrier", "infantry", "infantry", "deploy")
    assert (table.units(table.a, planet), table.state(table.a).goods) == ("1 mech and 1 infantry", 0)


@pytest.mark.parametrize("faction", ["clan-of-saar", "hacan"])
def test_chaos_mapping_produces_once_as_each_turn_starts(faction):
    table = Front(faction, "yssaril", "yin")
    table.teach(table.a, "chaos-mapping")
    table.place(table.a, "1 space dock", "301" if faction == "clan-of-saar" else "Arretze")
    table.a.chooses("chaos mapping", "nothing", "chaos mapping", "destroyer")
    table.a.accepts()
    assert table.units(table.a, "301").startswith("1 destroyer")
    assert (table.a.asked.topic, table.a.asked.exits) == ("turn", [])


@pytest.mark.parametrize(("there", "closed"), [("1 cruiser", True), ("1 space dock", False)])
def test_chaos_mapping_closes_an_asteroid_field_with_ships(there, closed):
    table = raided(tiles={"101": "44"})
    table.teach(table.b, "chaos-mapping")
    table.place(table.b, there, "101")
    table.a.chooses("tactical")
    assert any("Chaos Mapping" in each.why_not for each in table.a.asked.left_out) == closed


def test_raghs_call_sends_the_garrison_away_with_its_damage():
    table = raided(sets="pok")
    planet = planet_id_in(table, "101")
    table.place(table.b, "1 mech, 2 infantry", planet)
    units.owned(table.game, table.b.seat, "mech")[0].damaged = True
    table.place(table.a, "1 carrier, 1 infantry", "201")
    lend(table, table.a, "raghs-call")
    table.activate("101", "carrier", "infantry", "infantry", planet, "Ragh")
    assert table.units(table.b, "Ragh") == "1 mech and 2 infantry"
    assert units.owned(table.game, table.b.seat, "mech")[0].damaged
    assert table.planet(planet).controller == table.a.seat
    assert table.game.cards["promissory-notes:raghs-call"].holder == table.b.seat


@pytest.mark.parametrize("typed", [False, True])
def test_mendosa_hastens_one_ship_of_another_player_even_out_of_a_nebula(typed):
    table = raided(sets="pok", tiles={"201": "42"})
    table.place(table.a, "2 carriers", "201")
    table.place(table.c, "1 cruiser", "313")
    favour(table.b, "mendosa", table.a)
    table.activate("000")
    table.b.chooses(table.b.options[0])
    if typed:
        with pytest.raises(Refused, match="too far"):
            table.a.does(playing.move, "2 carriers", "000")
        table.a.does(playing.move, "carrier", "000")
        table.a.accepts()
    else:
        assert table.a.asked.most == 1
        assert "at most 1" in refusal(table.a, "2 carriers")
        table.a.chooses("carrier")
    assert table.units(table.a, "000") == "1 carrier"
    assert table.game.cards["leaders:captain-mendosa"].exhausted


def test_mendosa_is_not_offered_to_a_ship_that_gains_nothing():
    table = saar("pok")
    table.place(table.a, "1 carrier, 1 cruiser", "201")
    table.activate("101")
    assert table.a.asked.topic == "ships"


def test_the_hero_destroys_infantry_and_fighters_beside_a_dock():
    table = saar("pok")
    give(table, table.a, "leaders:gurno-aggero")
    table.place(table.a, "1 space dock", "201")
    table.place(table.b, "1 carrier, 2 fighters", "101")
    table.place(table.b, "1 mech, 3 infantry", planet := planet_id_in(table, "101"))
    table.place(table.b, "1 fighter, 1 carrier", "103")
    table.a.chooses("component", "Armageddon Relay")
    assert len(table.a.options) == 1
    table.a.chooses("101")
    assert (table.units(table.b, "101"), table.units(table.b, planet)) == ("1 carrier", "1 mech")
    assert table.zone("leaders:gurno-aggero") is Zone.PURGED


def test_deorbit_barrage_buys_dice_whose_hits_its_owner_assigns(rolls):
    table = saar("all", tiles={"201": "44"})
    give(table, table.a, "breakthroughs:deorbit-barrage")
    table.place(table.a, "1 cruiser", "201")
    table.place(table.b, "1 mech, 1 infantry, 1 pds", planet := planet_id_in(table, "102"))
    table.place(table.b, "1 infantry", planet_id_in(table, "104"))
    table.state(table.a).goods = 3
    table.a.chooses("component", "Deorbit Barrage")
    assert len(table.a.options) == 1
    rolls(4, 3, 10)
    table.a.chooses(planet, "3", "3 trade goods", "mech")
    table.b.chooses("sustain mech")
    table.a.chooses("damaged mech")
    assert table.units(table.b, planet) == "1 infantry and 1 PDS"
    assert table.is_done


def test_the_minister_of_industry_produces_at_a_factory_that_was_placed_by_way_of_a_planet():
    table = saar()
    give(table, table.a, "agendas:minister-of-industry")
    table.a.does(
        lambda game, seat: runner.open_track(game, seat, [Enter("action", [Placement(seat, "space-dock", "ragh")])])
    )
    assert (table.a.prompt.topic, table.a.prompt.most) == ("production", 5)


@pytest.mark.parametrize(("plays", "always", "asked"), [(0, False, False), (1, False, True), (1, True, False)])
def test_mendosa_holds_up_another_player_only_at_his_holders_wish(plays, always, asked):
    table = raided(sets="pok")
    table.place(table.a, "1 carrier", "201")
    table.place(table.c, "1 cruiser", "313")
    for _ in range(plays):
        favour(table.b, "mendosa", table.a)
    if always:
        order(table.b, always="mendosa")
    table.activate("000")
    assert (table.b.asked is not None, table.game.cards["leaders:captain-mendosa"].exhausted) == (asked, False)


def test_a_copied_factory_lifts_off_its_planet_and_flies():
    table = Front("nekro-virus", "clan-of-saar", "yin")
    table.place(table.a, "1 space dock", planet_id_in(table, "301"))
    table.place(table.a, "1 infantry", planet_id_in(table, "301"))
    card = table.game.cards["technologies:valefar-assimilator-x"]
    assimilation.copy(table.game, card, assimilation.Token("technologies:floating-factory-ii", table.b.seat))
    table.a.does(
        lambda game, seat: runner.open_track(
            game, seat, [Enter("action", [Placement(seat, "infantry", planet_id_in(table, "301"))])]
        )
    )
    assert "lifts into space" in table.heard()
    table.activate("101", "space dock", "nothing")
    assert table.units(table.a, "101") == "1 space dock"
