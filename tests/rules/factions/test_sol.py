"""The Federation of Sol."""

import pytest

from rules import Refused
from rules.commands import cardplay, editing, playing
from rules.core import alliance_cards, notices, turns, units
from rules.engine.state import Zone
from tests.support.holding import ally, give, lend, settle
from tests.support.table import Table
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
clause = pytest.mark.clause
HIT, MISS = 10, 1

EVELYN, CLAIRE = "leaders:evelyn-delouis", "leaders:claire-gibson"


def sol(**choices):
    return Front("sol", "hacan", "yin", **choices)


def test_versatile_gives_a_third_token():
    table = sol()
    table.end_action_phase()
    table.play_until("strategy")
    assert [sum(table.sheet(player)) for player in table.players] == [11, 10, 10]


def test_orbital_drop_is_an_action_that_costs_a_strategy_token():
    table = sol()
    table.state(table.a).strategy = 0
    table.a.chooses("component")
    assert "strategy pool is empty" in refusal(table.a, "orbital drop")
    table.state(table.a).strategy = 1
    table.a.chooses("orbital drop")
    assert (table.units(table.a, "Jord"), table.state(table.a).strategy, table.is_done) == ("2 infantry", 0, True)


@clause("alliance.15")
def test_orbital_drop_reaches_an_allys_planet_and_a_mech_may_follow():
    table = sol(sets="pok")
    ally(table, table.a, table.b)
    table.a.chooses("component", "orbital drop", "Hercant", "deploy", "Jord")
    assert (table.units(table.a, "Hercant"), table.planet("Jord").exhausted) == ("1 mech and 2 infantry", True)


@pytest.mark.parametrize("lack", ["resources", "mechs"])
def test_the_mech_is_offered_only_if_it_can_be_deployed(lack):
    table = sol(sets="pok")
    table.planet("Jord").exhausted = lack == "resources"
    table.place(table.a, "4 mechs" if lack == "mechs" else "mech", "Jord")
    table.a.chooses("component", "orbital drop")
    assert table.is_done


@pytest.mark.parametrize(("aboard", "left"), [("fighter", 2), ("12 fighters", 12)])
def test_genesis_gains_an_infantry_within_its_capacity(aboard, left):
    table = sol()
    table.place(table.a, f"flagship, {aboard}", "201")
    table.end_action_phase()
    table.play_until("strategy")
    assert "(Genesis)" in table.heard()
    assert len(units.owned(table.game, 0, "fighter", "infantry")) == left


def test_spec_ops_ii_return_on_a_five(rolls):
    table = sol()
    table.teach(table.a, "spec-ops-ii")
    table.place(table.a, "2 infantry", "Wellon")
    rolls(5, 4)
    table.b.does(editing.units, 0, "Wellon", None, "2 infantry", destroy=True)
    assert "1 infantry waiting" in "".join(notices.lines(table.game))
    table.activate("201", "end")
    for player in (table.b, table.c):
        player.chooses("tactical", "201", "end")
    assert table.units(table.a, "Jord") == "1 infantry"


def test_advanced_carrier_ii_sustains_damage():
    table = sol()
    table.teach(table.a, "advanced-carrier-ii")
    card = units.stats(table.game, 0, "carrier")
    assert (card.capacity, card.move, card.sustains) == (8, 2, True)


@pytest.mark.parametrize("strategy", [0, 2])
def test_military_support_is_offered_as_sols_turn_starts(strategy):
    table = Front("hacan", "sol", "yin")
    lend(table, table.a, "military-support")
    table.state(table.b).strategy = strategy
    table.activate("201", "end", "Hercant")
    assert (table.units(table.a, "Hercant"), table.state(table.b).strategy) == ("2 infantry", max(0, strategy - 1))
    assert table.game.cards["promissory-notes:military-support"].holder == table.b.seat


def test_military_support_can_be_played_once_by_one_who_gets_it_as_the_turn_starts():
    table = sol()
    lend(table, table.b, "military-support")
    table.b.does(cardplay.play, "military support")
    table.b.chooses("Hercant")
    assert table.units(table.b, "Hercant") == "2 infantry"
    lend(table, table.b, "military-support")
    with pytest.raises(Refused, match="cannot be played now"):
        table.b.does(cardplay.play, "military support")


@clause("alliance.5")
def test_military_support_cannot_be_played_before_a_second_action():
    table = sol()
    table.sol.chooses("component", "orbital drop")
    lend(table, table.hacan, "military-support")
    table.move(None, lambda game: turns.grant_action(game, 0))
    assert not table.game.acted
    with pytest.raises(Refused):
        table.hacan.does(cardplay.play, "military support")


def test_an_ally_cannot_play_military_support():
    table = Front("hacan", "sol", "yin")
    ally(table, table.a, table.b)
    lend(table, table.a, "military-support")
    table.activate("201", "end")
    assert table.topics == {1: "turn"}


def invasion(*factions):
    """The first player is about to land 1 infantry against 1 of the second's."""
    table = Front(*factions, sets="pok")
    table.place(table.a, "carrier, infantry", "101")
    table.place(table.b, "infantry", "Wellon")
    return table


def test_evelyn_gives_anyone_a_die_for_one_round(rolls):
    table = invasion("hacan", "xxcha", "sol")
    table.activate("101", "infantry")
    rolls(MISS, MISS, MISS, HIT, MISS)
    table.c.chooses("Hacan")
    assert (table.planet("Wellon").controller, table.game.cards[EVELYN].exhausted) == (0, True)


def test_evelyn_is_not_offered_in_space(rolls):
    table = sol(sets="pok")
    table.place(table.a, "cruiser", "104")
    table.place(table.b, "cruiser", "104")
    rolls(HIT, MISS)
    table.activate("104")
    assert table.is_done


def test_claire_unlocks_at_twelve_resources():
    table = sol(sets="pok")
    for planet, zone in (
        ("Tequ'ran", Zone.LOCKED),
        ("Starpoint", Zone.LOCKED),
        ("Vefut II", Zone.LOCKED),
        ("Wellon", Zone.PLAY),
    ):
        table.place(table.a, "infantry", planet)
        settle(table)
        assert table.zone(CLAIRE) is zone


def test_claire_reinforces_a_defence_for_whoever_has_her(rolls):
    table = invasion()
    alliance_cards.give(table.game, "federation-of-sol", 0, 1)
    rolls(MISS, HIT, MISS)
    table.activate("101", "infantry")
    assert table.units(table.b, "Wellon") == "2 infantry"


@clause("alliance.2", "alliance.15")
def test_claire_joins_the_defence_of_an_allys_planet(rolls):
    table = invasion("hacan", "yssaril", "xxcha")
    ally(table, table.b, table.c)
    alliance_cards.give(table.game, "federation-of-sol", 1, 2)
    rolls(MISS, MISS, MISS, HIT)
    table.activate("101", "infantry")
    assert [table.units(player, "Wellon") for player in table.players] == ["nothing", "2 infantry", "1 infantry"]


def test_jace_clears_his_holders_tokens_from_the_board():
    table = Front(sets="pok")
    give(table, table.a, "leaders:jace-x-4th-air-legion")
    for player in (table.a, table.b):
        table.mark(player, "101")
    table.a.chooses("component", "jace")
    assert (table.system("101").tokens, table.zone("leaders:jace-x-4th-air-legion")) == ([1], Zone.PURGED)
    assert table.is_done


def test_bellum_gloriosum_fills_new_ships_outside_the_limit_at_one_price():
    table = sol(sets="te")
    give(table, table.a, "breakthroughs:bellum-gloriosum")
    table.place(table.a, "dock", "Wellon")
    table.state(table.a).goods = 9
    table.activate("101", "dreadnought, carrier, infantry")
    assert table.a.asked.most == 7
    table.a.chooses("7 infantry")
    assert table.a.asked.least == 4 + 3 + 4


def test_a_companion_game_offers_no_orbital_drop():
    with pytest.raises(Refused, match="no action"):
        Table("sol", "hacan", "yin", sets="base").sol.does(playing.act)
