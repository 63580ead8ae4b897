"""The Emirates of Hacan."""

import pytest

from rules import Refused
from rules.commands import cardplay, playing
from rules.core import action_cards, adjacency, alliance_cards, turns
from rules.engine.state import Zone
from tests.rules.test_trade import deal, trade
from tests.support.board import Board
from tests.support.holding import call_a_vote, give, lend, settle
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
clause = pytest.mark.clause
HIT, MISS = 10, 1


def market(**choices):
    """The second player has Gila's ability, 3 trade goods, and the first vote."""
    table = Front("yssaril", "yin", "mentak", sets="all", **choices)
    alliance_cards.give(table.game, "emirates-of-hacan", table.b.seat)
    table.state(table.b).goods = 3
    call_a_vote(table, "mutiny")
    return table


@pytest.mark.parametrize(("held", "zone"), [(9, Zone.LOCKED), (10, Zone.PLAY)])
def test_gila_unlocks_at_ten_trade_goods(held, zone):
    table = Front(sets="pok")
    table.state(table.a).goods = held
    settle(table)
    assert table.zone("leaders:gila-the-silvertongue") is zone


def test_gila_sells_two_votes_for_each_trade_good():
    table = market()
    table.b.chooses("for", "buy")
    assert "at most 3" in refusal(table.b, "4")
    table.b.chooses("2", "Darien")
    assert "votes **For**, 8 votes" in table.said and table.state(table.b).goods == 1
    with pytest.raises(Refused, match="None of your cards"):
        table.c.does(playing.vote, "for", 1, 2)


@clause("hidden-agenda.3")
def test_votes_bought_in_secret_are_paid_for_at_the_tally():
    table = market(events="hidden agenda")
    with pytest.raises(Refused, match="cannot add exactly 3"):
        table.b.does(playing.vote, "against", 4, 3)
    table.b.does(playing.vote, "against", 4, 6)
    assert table.state(table.b).goods == 3 and "trade good" not in table.said
    for player in (table.a, table.c):
        player.votes("abstain")
    assert "Against **10**" in table.said and table.state(table.b).goods == 0


TRADE_FOR_B = ("leadership", "trade", "politics", "construction", "diplomacy", "warfare")


def test_masters_of_trade_follow_trade_with_no_token():
    table = Front("yssaril", "yin", "hacan", picks=TRADE_FOR_B)
    table.a.chooses("leadership")
    while not table.b.asked or table.b.asked.topic != "turn":
        table.awaited[0].accepts()
    table.state(table.a).strategy = table.state(table.c).strategy = 0
    table.b.chooses("trade", "nobody")
    assert "no token (Masters of Trade)" in table.c.asked.text
    table.c.chooses("follow")
    assert (table.state(table.a).commodities, table.state(table.c).commodities) == (0, 6)


@clause("core-trade.4")
def test_hacan_trade_with_anyone_and_in_action_cards():
    table = Front()
    table.deal(table.b, "action-cards:sabotage")
    table.state(table.a).goods = 1
    deal(table.b, table.a, "sabotage", "1 tg")
    assert [card.name for card in action_cards.hand(table.game, 0)] == ["Sabotage"]
    assert adjacency.neighbours(table.game, 0) == []


def test_trade_convoys_reach_everyone_from_the_play_area_until_hacan_is_visited():
    table = Front("yssaril", "hacan", "yin")
    lend(table, table.a, "trade-convoys")
    table.state(table.a).goods = 1
    deal(table.a, table.c, "1 tg")
    assert table.state(table.c).goods == 0
    table.a.chooses("component", "trade convoys")
    assert table.state(table.c).goods == 1
    table.place(table.b, "pds", "Wellon")
    table.a.chooses("end")
    while table.game.active != 0:
        table.awaited[0].chooses("tactical", "205", "end")
    table.activate("101")
    assert table.game.cards["promissory-notes:trade-convoys"].holder == 1


def test_production_biomes_work_for_whoever_owns_them():
    table = Front("yssaril", "hacan", "yin")
    table.teach(table.a, "production-biomes")
    table.a.chooses("component", "production biomes", "yin")
    assert [table.state(each).goods for each in table.players] == [4, 0, 2] and table.state(table.a).strategy == 1


@pytest.mark.parametrize("held", [2, 3])
def test_quantum_datahub_node_buys_a_strategy_card(held):
    table = Board("hacan", "yssaril", "yin", picks=None)
    table.teach(table.hacan, "quantum-datahub-node")
    table.state(table.hacan).goods = held
    for pick in TRADE_FOR_B:
        table.awaited[0].chooses(pick)
    if held == 3:
        table.hacan.chooses("Construction for Trade")
    after = (
        table.game.cards["strategy-cards:trade"].holder,
        table.state(table.yssaril).goods,
        table.sheet(table.hacan)[2],
    )
    assert after == ((0, 3, 1) if held == 3 else (1, 0, 2))


def test_the_wrath_of_kenara_buys_one_pip_a_die(rolls):
    table = Front()
    table.place(table.a, "flagship, cruiser", "104")
    table.place(table.b, "2 carriers", "104")
    table.state(table.a).goods = 5
    rolls(6, 6, 5)
    table.activate("104")
    assert table.a.options == ["Spend 1 trade good", "Spend 2 trade goods"]
    rolls(MISS, MISS)
    table.a.chooses("spend 2")
    assert (table.units(table.b, "104"), table.state(table.a).goods) == ("nothing", 3)


def test_the_pride_of_kenara_sells_its_planet_and_moves_out():
    table = Front(sets="pok")
    table.place(table.a, "mech, infantry, pds, space dock", "Wellon")
    table.place(table.a, "space dock", "Arretze")
    table.a.does(trade, 1, "Arretze", None)
    assert "nothing has been sent" in table.replies[0]
    deal(table.a, table.b, "Wellon")
    table.a.chooses("Arretze")
    assert table.planet("Wellon").controller == 1 and table.units(table.a, "Wellon") == "nothing"
    assert table.units(table.a, "Arretze") == "1 mech, 1 infantry, 1 space dock and 1 PDS"


def test_units_that_leave_a_sold_planet_roll_for_a_rift(rolls):
    table = Front(sets="pok", tiles={"101": "67"})
    table.place(table.a, "mech, infantry", "Cormund")
    deal(table.a, table.b, "Cormund")
    rolls(4, 3)
    table.a.chooses("Arretze")
    assert table.units(table.a, "Arretze") == "1 mech"


def test_the_heart_of_ixth_saves_a_unit_that_leaves_a_sold_planet(rolls):
    table = Front(sets="all", tiles={"101": "67"})
    table.a.gets("heart of ixth")
    table.place(table.a, "mech", "Cormund")
    deal(table.a, table.b, "Cormund")
    rolls(3)
    table.a.chooses("Arretze")
    table.a.chooses("make it 4")
    assert table.units(table.a, "Arretze") == "1 mech"


@pytest.mark.parametrize(("who", "held"), [("me", [0, 2, 0]), ("yin", [0, 0, 2]), ("yssaril", [3, 0, 0])])
def test_carth_gives_commodities_in_anyones_turn(who, held):
    table = Front("yssaril", "hacan", "yin", sets="pok")
    table.b.does(cardplay.play, "carth")
    table.b.chooses(who)
    assert [table.state(each).commodities for each in table.players] == held
    assert table.game.cards["leaders:carth-of-golden-sands"].exhausted


def test_harrugh_makes_one_production_free_within_its_limit():
    table = Front(sets="pok")
    give(table, table.a, "leaders:harrugh-gefhara")
    table.place(table.a, "space dock", "Arretze")
    table.activate("301", "harrugh")
    assert "1 to 4" in refusal(table.a, "3 dreadnoughts, 2 fighters")
    table.a.chooses("3 dreadnoughts")
    assert table.units(table.a, "301") == "3 dreadnoughts" and not table.planet("Arretze").exhausted
    assert table.zone("leaders:harrugh-gefhara") is Zone.PURGED and not table.game.lasting


@pytest.mark.parametrize(("built", "fleet"), [("4 destroyers", 4), ("2 destroyers, 1 fighter", 3)])
def test_auto_factories_enlarge_the_fleet_pool_before_it_is_checked(built, fleet):
    table = Front(sets="all")
    give(table, table.a, "breakthroughs:auto-factories")
    table.place(table.a, "space dock", "Arretze")
    table.activate("301", built)
    table.play_until("end")
    assert table.state(table.a).fleet == fleet and "removes" not in table.heard()


def test_carth_waits_for_another_ability_to_be_resolved():
    table = Front("sol", "hacan", "yin", sets="pok")
    table.place(table.a, "infantry", "Wellon")
    table.a.chooses("component", "orbital drop", "Wellon")
    assert "mech" in table.a.options[0]
    with pytest.raises(Refused, match="must wait"):
        table.b.does(cardplay.play, "carth")


@pytest.mark.parametrize("card", ["carth", "nekro malleon", "psychoarchaeology"])
def test_nothing_cuts_into_a_primary_ability_but_followers_may_be_kept_waiting(card):
    table = Front(
        "sol",
        "hacan",
        "yin",
        sets="pok",
        picks=("politics", "construction", "trade", "warfare", "technology", "imperial"),
    )
    give(table, table.b, "leaders:nekro-malleon")
    table.teach(table.b, "psychoarchaeology")
    table.place(table.b, "infantry", "Wellon")
    table.planet("Wellon").exhausted = False
    table.a.chooses("politics")
    with pytest.raises(Refused, match="must wait"):
        table.b.does(cardplay.play, card)
    table.play_until("follow")
    table.b.does(cardplay.play, card)
    assert table.b.asked.topic in ("player", "planet")


def test_carth_may_come_before_a_reaction_but_not_in_the_middle_of_one():
    table = Front("sol", "hacan", "yin", sets="pok")
    table.place(table.b, "pds", "Wellon")
    table.place(table.b, "2 infantry", "Arretze")
    table.deal(table.b, "action-cards:decoy-operation")
    table.activate("101")
    assert turns.mid_ability(table.game, None) is None
    table.b.chooses("Wellon")
    with pytest.raises(Refused, match="must wait"):
        table.b.does(cardplay.play, "carth")
