"""The Vuil'raith Cabal, and the rules of capture."""

import pytest

from rules import Refused
from rules.cards.objectives import forces
from rules.commands import playing
from rules.commands.standing import reactions
from rules.commands.trading import trade
from rules.core import capture, notices, panels, planets, units
from rules.core.capture import Capture
from rules.core.effects import losing
from rules.core.elimination import Elimination
from rules.core.goods import Replenish
from rules.core.research import ChooseResearch
from rules.core.tactical.routes import Terrain
from rules.core.thunders_edge import fracture
from rules.core.thunders_edge.breakthroughs import GainBreakthrough
from rules.engine import cards, runner
from rules.engine.state import Zone
from tests.rules.test_trade import deal, tap
from tests.support.fronts import planet_in, run, without_agents
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

clause = pytest.mark.clause
AGENT, HERO = "leaders:the-stillness-of-stars", "leaders:it-feeds-on-carrion"


def cabal(*factions, **choices):
    return without_agents(*factions or ("cabal", "hacan", "yin"), **choices)


def holding(table, *reserves, seat=0):
    run(table, Capture(seat, "a test", reserves=list(reserves)))
    return table


def captives(table, seat=0):
    return capture.describe(table.game, capture.held(table.game, seat))


def tear(table, label, player=None):
    table.place(player or table.a, "1 space dock", planet_in(table, label))


def destroy(table, where):
    def strike(game):
        runner.open_track(game, None, losing.destroy(game, [u for u in game.units.values() if where(u)], "a test"))

    table.move(None, strike)


@clause("core-leaders.6", "core-leaders.8")
@pytest.mark.parametrize("events", ["", "age of fighters"])
def test_devour_keeps_pieces_out_of_their_owners_supply(rolls, events):  # noqa: F811
    table = cabal(**({"sets": "all", "events": events} if events else {}))
    table.place(table.a, "2 cruiser", "201")
    table.place(table.b, "1 carrier, 1 fighter", "101")
    rolls(10, 10, 1, 1)
    table.activate("101", "2 cruiser")
    table.play_until("end")
    assert captives(table) == "1 carrier (Hacan) and 1 fighter"
    assert units.reinforcements(table.game, 1, "carrier") == 3
    assert any("1 carrier (Hacan)" in line for line in notices.lines(table.game))
    sheet = panels.sheet(table.view(), table.view().players[0], {}).panel
    assert "Captured units" in [section.title for section in sheet.sections]
    table.a.does(playing.act, "return captured units")
    table.a.chooses("carrier")
    assert units.reinforcements(table.game, 1, "carrier") == (3 if events else 4)


def test_captured_units_can_be_added_by_hand():
    table = cabal()
    table.a.does(playing.act, "add captured units")
    table.a.chooses("2 hacan cruisers, 1 infantry")
    assert captives(table) == "2 cruisers (Hacan) and 1 infantry"


@clause("core-leaders.7", "core-leaders.8", "core-leaders.9")
def test_a_blockade_frees_pieces_and_stops_captures():
    table = holding(cabal("hacan", "cabal", "yin"), (0, "cruiser"), (0, "fighter"), (2, "mech"), seat=1)
    tear(table, "101", table.b)
    table.place(table.a, "1 destroyer", "201")
    table.activate("101", "destroyer")
    assert captives(table, 1) == "1 fighter and 1 mech (Yin)"
    holding(table, (0, "infantry"), (2, "infantry"), seat=1)
    assert captives(table, 1) == "1 fighter, 1 mech (Yin) and 1 infantry"


def test_a_dock_is_blockaded_only_once_the_combat_for_it_ends(rolls):  # noqa: F811
    table = holding(cabal("hacan", "cabal", "yin"), (0, "cruiser"), seat=1)
    tear(table, "101", table.b)
    table.place(table.b, "1 cruiser", "101")
    table.place(table.a, "1 carrier, 1 fighter", "201")
    rolls(10, 10, 10)
    table.activate("101", "carrier", "fighter")
    assert "returns captured" not in table.heard().partition("Space combat")[0]
    table.play_until("end")
    assert captives(table, 1) == "1 fighter"


@clause("core-leaders.7", "core-leaders.8", "core-trade.4")
def test_a_piece_goes_back_in_a_deal_to_its_owner_alone():
    table = holding(cabal(), (1, "cruiser"), (1, "cruiser"), (2, "mech"), (1, "fighter"))
    table.place(table.a, "1 destroyer", "101")
    table.place(table.b, "1 destroyer", "102")
    with pytest.raises(Refused, match="has not captured 1 mech"):
        table.a.does(trade, 1, "captured mech")
    table.a.does(trade, 1, "captured fighter")
    assert "belong to nobody" in "".join(table.replies)
    table.a.does(trade, 1)
    tap(table.a, "What I give", "Captured cruisers", "2", topic="trade")
    deal(table.a, table.b, "1 captured cruiser")
    assert captives(table) == "1 cruiser (Hacan), 1 fighter and 1 mech (Yin)"


@clause("core-elimination.3")
@pytest.mark.parametrize(("out", "left"), [(1, ""), (2, "1 cruiser (Yin)")])
def test_elimination_frees_what_the_player_held_but_not_their_own_pieces(out, left):
    table = holding(cabal("hacan", "cabal", "yin"), (2, "cruiser"), seat=1)
    run(table, Elimination(out))
    assert captives(table, 1) == left


def test_the_terror_between_captures_what_is_destroyed_with_it():
    table = cabal()
    table.place(table.a, "1 flagship, 1 cruiser", "101")
    table.place(table.b, "1 carrier", "101")
    table.place(table.b, "1 infantry, 1 pds", planet_in(table, "101"))
    table.place(table.b, "1 destroyer", "102")
    destroy(table, lambda unit: True)
    assert captives(table) == "1 carrier (Hacan), 1 cruiser (Cabal) and 1 infantry"


def test_a_unit_is_captured_only_once(rolls):  # noqa: F811
    table = cabal()
    table.place(table.a, "1 flagship", "201")
    table.place(table.b, "1 carrier", "101")
    rolls(10, 1, 1)
    table.activate("101", "flagship")
    table.play_until("end")
    assert captives(table) == "1 carrier (Hacan)"


def test_a_reanimator_captures_infantry_on_its_planet():
    table = cabal()
    table.place(table.a, "1 mech, 2 infantry", planet_in(table, "101"))
    table.place(table.a, "1 infantry", planet_in(table, "102"))
    destroy(table, lambda unit: True)
    assert captives(table) == "2 infantry"


def test_amalgamation_pays_for_one_unit_with_each_captive():
    table = holding(cabal(), (1, "dreadnought"), (1, "infantry"), (0, "flagship"))
    tear(table, "301")
    table.planet("Acheron").exhausted, table.state(table.a).goods = True, 1
    table.activate("301", "1 dreadnought, 1 flagship, 3 infantry", "ok", "ok", "ok")
    table.play_until("end")
    assert (table.units(table.a, "301"), table.units(table.a, "Acheron")) == (
        "1 flagship and 1 dreadnought",
        "3 infantry and 1 space dock",
    )
    assert (captives(table), table.state(table.a).goods) == ("", 0)


def test_amalgamation_is_optional():
    table = holding(cabal(), (1, "cruiser"))
    tear(table, "301")
    table.activate("301", "cruiser", "keep", "Acheron")
    assert (captives(table), table.units(table.a, "301")) == ("1 cruiser (Hacan)", "1 cruiser")


def test_riftmeld_ignores_the_prerequisites_of_that_upgrade():
    table = holding(cabal(), (1, "cruiser"))
    run(table, ChooseResearch(0))
    assert "needs" in refusal(table.a, "carrier ii")
    table.a.chooses("cruiser ii", "riftmeld")
    assert (captives(table), units.stats(table.game, 0, "cruiser").id) == ("", "cruiser-ii")


def test_vortex_works_for_whoever_holds_it():
    table = cabal("hacan", "yssaril", "yin")
    table.teach(table.a, "vortex")
    tear(table, "101")
    table.place(table.b, "1 cruiser, 1 flagship", "201")
    table.place(table.b, "1 carrier", "104")
    table.a.chooses("component", "vortex")
    assert table.a.options == ["Yssaril cruiser"]
    table.a.chooses("cruiser")
    assert (captives(table), table.units(table.b, "201")) == ("1 cruiser (Yssaril)", "1 flagship and 1 cruiser")


@pytest.mark.parametrize("upgrade", [(), ("dimensional-tear-ii",)])
def test_a_tear_is_a_gravity_rift_that_its_owner_does_not_roll_for(upgrade):
    table = cabal()
    table.teach(table.a, *upgrade)
    tear(table, "301")
    table.place(table.a, "1 carrier", "301")
    assert planets.system_view(table.game, table.system("301")).anomalies == ("gravity-rift",)
    table.activate("101", "carrier")
    assert table.units(table.a, "101") == "1 carrier"


def test_others_roll_for_a_tear(rolls):  # noqa: F811
    table = cabal("hacan", "cabal", "yin")
    tear(table, "101", table.b)
    table.place(table.a, "1 carrier", "101")
    rolls(3)
    table.activate("104", "carrier")
    assert not units.owned(table.game, 0)


@pytest.mark.parametrize(("sets", "reaches"), [("pok", True), ("all", False)])
def test_each_tear_adds_to_the_move_until_thunders_edge(sets, reaches):
    table = cabal(sets=sets)
    tear(table, "301")
    tear(table, "101")
    table.place(table.a, "1 carrier", "301")
    (ship,) = units.owned(table.game, 0, "carrier")
    assert (table.system("000").id in Terrain(table.game, 0).routes(ship)) == reaches


def test_crucible_reaches_a_rift_that_was_out_of_reach_and_spares_the_roll():
    table = cabal("hacan", "cabal", "yin")
    tear(table, "101", table.b)
    cards.put(table.game, "promissory-notes:crucible", Zone.HAND, 0)
    table.place(table.a, "1 carrier", "301")
    table.place(table.a, "1 dreadnought", "207")
    table.activate("000", "play crucible")
    assert [label.split()[0] for label in table.a.options] == ["Carrier"]
    table.a.chooses("carrier")
    assert (table.units(table.a, "000"), table.game.cards["promissory-notes:crucible"].holder) == ("1 carrier", 1)


def test_the_agent_converts_commodities_and_captures_up_to_their_value():
    table = cabal("hacan", "yssaril", "yin")
    cards.put(table.game, AGENT, Zone.PLAY, 1)
    run(table, Replenish(0))
    assert "costs 8" in refusal(table.b, "flagship")
    table.b.chooses("dreadnought")
    assert (table.state(table.a).goods, table.state(table.a).commodities) == (6, 0)
    assert captives(table, 1) == "1 dreadnought (Hacan)" and table.game.cards[AGENT].exhausted


def test_the_hero_captures_ships_near_tears_and_what_they_carried(rolls):  # noqa: F811
    table = cabal()
    cards.put(table.game, HERO, Zone.PLAY, 0)
    tear(table, "101")
    tear(table, "301")
    table.place(table.b, "1 carrier, 1 dreadnought, 1 fighter, 1 mech", "201")
    table.place(table.b, "1 cruiser", "104")
    table.place(table.c, "1 cruiser", "101")  # a blockade
    rolls(
        *(
            3 if ship.model == "carrier" else 4
            for ship in units.ships(table.game, table.system("201").id)
            if ship.model != "fighter"
        )
    )
    table.a.chooses("component", "anchor")
    table.b.chooses("mech")
    assert (captives(table), table.zone(HERO)) == ("1 carrier (Hacan) and 1 mech (Hacan)", Zone.PURGED)


def test_the_breakthrough_opens_the_fracture_and_speeds_ships_from_it():
    table = cabal(sets="all")
    tear(table, "301")
    run(table, GainBreakthrough(0))
    table.play_until("rifts")
    before = sum(system.ingress for system in table.game.systems.values())
    table.a.chooses("301", "ok")
    assert table.system("301").ingress and sum(system.ingress for system in table.game.systems.values()) == before
    inside = next(system for system in table.game.systems.values() if fracture.is_part(system))
    (id,) = units.add(table.game, 0, "carrier", inside.id)
    assert Terrain(table.game, 0).move_value(table.game.units[id]) == 2


def test_a_copied_tear_is_a_rift_too_and_counts_for_objectives():
    table = cabal("nekro", "cabal", "yin")
    table.state(table.a).unit_cards["space-dock"] = "dimensional-tear-ii"
    tear(table, "101")
    assert table.system("101").id in forces.anomalies(table.game, 0)
    assert not Terrain(table.game, 0).hinders(table.system("101").id, "gravity-rift")
    assert Terrain(table.game, 1).hinders(table.system("101").id, "gravity-rift")


def test_an_order_to_use_the_agent_always_converts_nothing_without_a_capture():
    table = cabal("hacan", "yssaril", "yin")
    cards.put(table.game, AGENT, Zone.PLAY, 1)
    table.place(table.b, "space dock", "Wellon")
    table.place(table.a, "cruiser", "101")
    table.b.does(reactions.set_use, AGENT, reactions.ALWAYS)
    run(table, Replenish(0))
    assert (table.state(table.a).goods, table.game.cards[AGENT].exhausted, table.b.asked) == (0, False, None)


def test_the_circlet_of_the_void_is_no_shelter_from_the_hero(rolls):  # noqa: F811
    table = cabal(sets="all")
    cards.put(table.game, HERO, Zone.PLAY, 0)
    cards.put(table.game, "relics:circlet-of-the-void", Zone.PLAY, 1)
    tear(table, "101")
    table.place(table.b, "1 cruiser", "201")
    rolls(3)
    table.a.chooses("component", "carrion")
    assert captives(table) == "1 cruiser (Hacan)"
