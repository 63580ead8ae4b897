"""The Barony of Letnev."""

from unittest.mock import patch

import pytest

from rules.core import goods, limits
from rules.engine.state import Zone
from tests.support.fights import HIT, MISS, in_space, offer, on_the_ground, seated, wake
from tests.support.holding import give, lend
from tests.support.tactics import rolls  # noqa: F401

# ruff: noqa: F811

GRAVLEASH = "breakthroughs:gravleash-maneuvers"


@pytest.mark.parametrize(("pool", "left"), [(3, 5), (0, 2)])
def test_armada_allows_two_more_ships(pool, left):
    table = seated("letnev", "hacan")
    table.state(table.a).fleet = pool
    table.place(table.a, "6 destroyers", "201")
    table.activate("101")
    assert f"({left} ships, by Armada)" in table.a.asked.text
    table.a.chooses("6 destroyers")
    assert table.units(table.a, "101") == f"{left} destroyers"


def test_munitions_reserves_reroll_misses_once_and_for_one_round(rolls):
    table = in_space("letnev", "2 cruisers", "hacan", "2 cruisers")
    table.state(table.a).goods = 5
    table.activate("104")
    rolls(HIT, MISS, MISS, MISS, MISS)
    table.a.chooses("munitions")
    rolls(MISS, HIT, MISS)
    table.a.chooses("pass")
    assert table.is_done and table.state(table.a).goods == 3


def test_munitions_reserves_leave_a_barrage_alone(rolls):
    table = in_space("letnev", "destroyer", "hacan", "cruiser, fighter")
    table.state(table.a).goods = 2
    table.activate("104")
    rolls(MISS, MISS, MISS, MISS, HIT, HIT)
    table.a.chooses("munitions")
    assert table.units(table.a, "104") == "nothing"


@pytest.mark.parametrize(("had", "left"), [(3, 1), (1, 0)])
def test_war_funding_is_paid_for_by_the_letnev(rolls, had, left):
    table = in_space("hacan", "cruiser", "letnev", "cruiser")
    table.state(table.b).goods = had
    lend(table, table.a, "war-funding")
    table.activate("104")
    if had > 1:
        table.b.chooses("pass")
    rolls(MISS, HIT, MISS)
    table.a.chooses("war funding")
    assert table.is_done and table.state(table.b).goods == left
    assert table.game.cards["promissory-notes:war-funding"].holder == 1


@pytest.mark.parametrize(
    ("way", "dice", "left"), [("both", (MISS, HIT), "1 cruiser"), ("your misses", (HIT,), "nothing")]
)
def test_the_later_war_funding_rerolls_either_side(rolls, way, dice, left):
    table = in_space("hacan", "cruiser", "letnev", "cruiser", sets="codex1")
    lend(table, table.a, "war-funding-codex1")
    rolls(MISS, HIT, *dice)
    table.activate("104", way)
    assert (table.units(table.a, "104"), table.units(table.b, "104")) == (left, "nothing")


def test_l4_disruptors_stop_cannon_against_invaders_only():
    table = on_the_ground("hacan", "infantry", "letnev", "pds")
    table.teach(table.a, "l4-disruptors")
    table.activate("101")
    table.b.chooses("hold")
    table.a.chooses("infantry")
    assert table.planet("Wellon").controller == 0


@pytest.mark.parametrize(
    ("fleet", "hits", "answer", "left"),
    [
        ("dreadnought", 2, None, "1 dreadnought"),
        ("dreadnought", 3, None, "nothing"),
        ("dreadnought, carrier", 2, "sustain dreadnought", "1 dreadnought and 1 carrier"),
        ("dreadnought, carrier", 3, "sustain dreadnought, lose carrier", "1 dreadnought"),
        ("2 dreadnoughts", 3, "2 sustain dreadnought", "2 dreadnoughts"),
        ("2 dreadnoughts, 2 carriers", 3, "sustain dreadnought, 2 lose carrier", "2 dreadnoughts and 1 carrier"),
    ],
)
def test_non_euclidean_shielding_cancels_two_hits(rolls, fleet, hits, answer, left):
    table = seated("letnev", "hacan")
    table.teach(table.a, "non-euclidean-shielding")
    table.place(table.a, fleet, "101")
    table.place(table.b, f"{hits} pds", "Wellon")
    rolls(*[HIT] * hits)
    table.activate("101")
    table.b.chooses("fire")
    table.a.chooses(*filter(None, [answer]))
    assert table.is_done and table.units(table.a, "101") == left


def test_the_flagship_is_repaired_as_each_round_starts_and_not_afterwards(rolls):
    table = in_space("letnev", "flagship", "hacan", "cruiser")
    rolls(MISS, MISS, HIT, HIT, MISS, HIT)
    table.activate("104", "sustain flagship", "sustain flagship")
    assert table.is_done and [unit.damaged for unit in table.game.units.values()] == [True]


def test_the_flagship_bombards_through_a_shield(rolls):
    table = seated("letnev", "hacan")
    table.place(table.a, "flagship", "101")
    table.place(table.b, "pds, infantry", "Wellon")
    table.activate("101")
    table.b.chooses("hold")
    rolls(HIT, MISS, MISS)
    table.a.chooses("Wellon")
    assert table.units(table.b, "Wellon") == "1 PDS"


def test_one_reaper_is_deployed_in_each_round(rolls):
    table = on_the_ground("letnev", "2 infantry", "hacan", "infantry", sets="pok")
    rolls(MISS, MISS, MISS, HIT, MISS, MISS)
    table.activate("101", "2 infantry", "deploy", "Arc Prime", "deploy")
    table.a.accepts()
    assert table.units(table.a, "Wellon") == "2 mechs"


def test_the_viscount_gives_a_combat_die_for_one_round_in_any_hands(rolls):
    table = in_space("hacan", "destroyer", "yssaril", "cruiser", sets="pok")
    agent = wake(table, table.c, "viscount-unlenn")
    offer(table.c, "viscount", "hacan")
    table.activate("104")
    rolls(MISS, MISS, MISS, MISS, MISS, HIT, MISS)
    table.c.chooses("Hacan")
    assert table.is_done and table.game.cards[agent].exhausted


def test_darktalon_lifts_the_fleet_limit_until_the_round_ends():
    table = seated("letnev", "hacan", sets="pok")
    hero = wake(table, table.a, "darktalon-treilla")
    table.a.chooses("component", "darktalon")
    table.place(table.a, "8 destroyers", "101")
    assert limits.excess(table.game, 0, table.system("101").id) is None
    table.end_action_phase()
    table.play_until("strategy")
    assert table.zone(hero) is Zone.PURGED
    assert table.units(table.a, "101") == f"{table.state(table.a).fleet + 2} destroyers"


def test_gravleash_adds_the_number_of_ship_types_to_one_ship(rolls):
    table = in_space("letnev", "2 cruisers, carrier", "hacan", "cruiser", sets="te")
    give(table, table.a, GRAVLEASH)
    rolls(5, 5, 8, MISS)
    table.activate("104")
    assert (
        table.is_done and "cruiser on 5 (7, Gravleash Maneuvers +2)" in table.heard() and "**1 hit**" in table.heard()
    )


def leashed(fleet, *technologies):
    table = seated("letnev", "hacan", sets="te")
    give(table, table.a, GRAVLEASH)
    table.teach(table.a, *technologies)
    table.place(table.a, fleet, "301")
    return table


@pytest.mark.parametrize(
    "answers", [["dreadnought, cruiser"], ["dreadnought", "cruiser"], ["dreadnought", "back", "dreadnought, cruiser"]]
)
def test_gravleash_needs_the_faster_ship_to_move_too(answers):
    table = leashed("dreadnought, cruiser")
    table.activate("101", *answers)
    assert table.units(table.a, "101") == "1 dreadnought and 1 cruiser"


def test_one_gravity_drive_speeds_a_whole_leashed_fleet():
    table = leashed("2 dreadnoughts, cruiser", "gravity-drive")
    table.activate("000", "2 dreadnoughts, cruiser")
    assert table.units(table.a, "000") == "2 dreadnoughts and 1 cruiser" and "using Gravity Drive" in table.heard()


def test_one_gravity_drive_does_not_serve_two_systems():
    table = leashed("dreadnought", "gravity-drive")
    table.place(table.a, "carrier", "104")
    table.activate("101", "dreadnought, carrier")
    assert "only at the pace of a faster one" in table.a.asked.text
    assert table.units(table.a, "101") == "nothing"


def test_a_fighter_with_a_move_value_sets_the_pace():
    table = leashed("dreadnought, fighter", "fighter-ii")
    table.activate("101", "dreadnought, fighter")
    assert table.units(table.a, "101") == "1 dreadnought and 1 fighter"


@pytest.mark.parametrize("note", ["", "war-funding", "war-funding-codex1"])
def test_a_player_may_choose_to_reroll_a_hit(rolls, note):
    one, other = ("hacan", "letnev") if note else ("letnev", "hacan")
    table = in_space(one, "cruiser", other, "cruiser", **{"sets": "codex1"} if "codex" in note else {})
    table.state(table.a).goods = 2
    if note:
        lend(table, table.a, note)
    rolls(*([HIT, HIT, MISS] if "codex" in note else [HIT, MISS, HIT]))
    table.activate("104", "choose", "cruiser hit")
    assert (table.units(table.a, "104"), table.units(table.b, "104")) == ("nothing", "1 cruiser")


def test_munitions_reserves_can_be_paid_for_with_commodities_that_count_as_trade_goods(rolls):
    table = in_space("letnev", "cruiser", "hacan", "cruiser", sets="all")
    table.state(table.a).commodities = 2
    with patch.object(goods.SPENDS_COMMODITIES, "base", lambda game, seat: True):
        rolls(MISS, HIT, MISS)
        table.activate("104", "munitions")
    assert table.is_done and table.state(table.a).commodities == 0
