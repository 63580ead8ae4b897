import pytest

from rules.commands import editing, playing
from rules.core import limits, units
from tests.support.holding import give
from tests.support.table import Table
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
clause = pytest.mark.clause
HIT, MISS = 10, 1
EVENT = "age-of-fighters"


@clause("age-of-fighters.1")
@pytest.mark.parametrize("kind", [Front, Table])
def test_everyone_starts_with_their_fighter_upgrade(kind):
    table = kind("hacan", "naalu", "nekro", events=EVENT)
    cards = [units.stats(table.game, seat, "fighter").id for seat in range(3)]
    assert cards == ["fighter-ii", "hybrid-crystal-fighter-ii", "fighter-ii"]


@clause("age-of-fighters.2")
def test_a_fighter_flies_by_itself_with_one_ground_force():
    table = Front(events=EVENT)
    table.place(table.a, "3 fighters", "101")
    table.place(table.a, "3 infantry", "Wellon")
    table.activate("104", "2 fighters")
    assert (table.a.asked.most, table.a.options) == (2, ["Infantry on Wellon"])
    table.a.chooses("2 infantry", "2 infantry")
    assert table.units(table.a, "Tar'mann") == "2 infantry"
    assert units.stats(table.game, 0, "fighter").capacity == 0  # it is no "ship with capacity" for other cards


@clause("age-of-fighters.2")
@pytest.mark.parametrize(
    ("fleet", "dock", "over"),
    [
        ("3 fighters, 3 infantry", False, None),
        ("4 fighters", False, "fleet pool"),  # none rides on another
        ("2 fighters, 3 infantry", False, "capacity"),
        ("carrier, 2 fighters, 6 infantry", False, None),
        ("2 fighters, 2 infantry", True, None),  # a dock does not make them drop their cargo
    ],
)
def test_a_stack_is_legal_if_any_split_of_its_fighters_is(fleet, dock, over):
    table = Front(events=EVENT)
    table.place(table.a, fleet, "104")
    if dock:
        table.place(table.a, "space dock", "Tar'mann")
    found = limits.excess(table.game, 0, table.system("104").id)
    assert (found and found.rule) == over


@clause("age-of-fighters.2")
def test_each_of_the_naalus_half_ship_fighters_carries_one():
    table = Front("naalu", "yssaril", "yin", events=EVENT)
    table.place(table.a, "6 fighters, 6 infantry", "104")
    assert limits.excess(table.game, 0, table.system("104").id) is None


@clause("core-capacity.6")
def test_fighters_that_a_direct_hit_unseats_fight_on_until_the_combat_ends(rolls):
    table = Front(events=EVENT)
    table.teach(table.b, "war-sun")
    table.place(table.a, "cruiser", "104")
    table.place(table.b, "war sun, 6 fighters", "104")
    table.deal(table.a, "action-cards:direct-hit")
    rolls(HIT, *[MISS] * 9)
    table.activate("104")
    table.b.chooses("sustain war sun")
    rolls(MISS, *[HIT] * 6)
    table.a.chooses("direct hit")
    assert "wins the space combat, with 6 fighters left" in table.said
    assert table.units(table.b, "104") == "3 fighters"


@clause("age-of-fighters.3")
def test_destroyed_ships_are_purged_but_fighters_are_not(rolls):
    table = Front(events=EVENT)
    table.place(table.a, "cruiser, fighter", "104")
    table.place(table.b, "2 carriers", "104")
    rolls(HIT, HIT, HIT, HIT)
    table.activate("104")
    assert [units.reinforcements(table.game, *each) for each in ((0, "cruiser"), (1, "carrier"), (0, "carrier"))] == [
        7,
        2,
        4,
    ]
    assert "Purged ships: Hacan (p0) 1 cruiser; Yssaril (p1) 2 carriers" in table.view().notes


@clause("age-of-fighters.3")
def test_a_purged_flagship_cannot_be_produced_again():
    table = Front(events=EVENT)
    table.place(table.a, "flagship", "104")
    table.place(table.a, "space dock", "Arretze")
    table.a.does(editing.units, 0, "104", remove="flagship", destroy=True)
    table.state(table.a).goods = 20
    table.activate("301")
    assert "Flagship" not in table.a.options


@clause("age-of-fighters.3")
def test_a_ship_that_a_rift_removes_is_not_purged(rolls):
    table = Front(events=EVENT, tiles={"101": "41"})
    table.place(table.a, "cruiser", "101")
    rolls(1)
    table.activate("000", "cruiser")
    assert units.reinforcements(table.game, 0, "cruiser") == 8


@clause("age-of-fighters.3")
def test_a_companion_game_counts_purged_ships_on_the_players_word():
    table = Table("?sol", "hacan", "xxcha", events=EVENT)
    table.sol.does(playing.act, "destroyed ships")
    table.sol.chooses("2 cruisers, flagship")
    table.sol.does(playing.act, "destroyed ships")
    assert "Flagship" not in table.sol.options
    assert [way.label for way in table.sol.prompt.exits] == ["Cancel"]
    table.sol.does(playing.act, "take back")
    table.sol.chooses("cruiser")
    assert table.view().notes == ["Purged ships: p0 1 flagship and 1 cruiser"]


@clause("age-of-fighters.2")
def test_six_hybrid_crystal_fighters_fly_six_infantry_on_a_fleet_pool_of_three():
    table = Front("naalu", "yssaril", "yin", events=EVENT)
    table.place(table.a, "6 fighters", "101")
    table.place(table.a, "6 infantry", "Wellon")
    table.activate("104", "6 fighters", "6 infantry", "6 infantry")
    assert (table.units(table.a, "104"), table.units(table.a, "Tar'mann")) == ("6 fighters", "6 infantry")


def test_sai_seravus_counts_the_carrier_and_not_the_fighter_that_flies_beside_it():
    table = Front("creuss", "yssaril", "yin", events=EVENT, sets="pok", tiles={"201": "39", "207": "26", "318": "40"})
    give(table, table.a, "leaders:sai-seravus")
    table.game.cards["leaders:emissary-taivra"].exhausted = True
    table.place(table.a, "carrier", "201")
    table.place(table.a, "fighter", "318")
    table.activate("207", "carrier, fighter")
    while not table.is_done:
        table.a.accepts()
    assert table.units(table.a, "207") == "1 carrier and 2 fighters"


@clause("age-of-fighters.3")
def test_a_flagship_that_is_purged_still_goes_off_as_it_is_destroyed(rolls):
    table = Front("hacan", "yin", "yssaril", events=EVENT)
    table.place(table.a, "3 cruisers", "104")
    table.place(table.b, "flagship", "104")
    rolls(HIT, HIT, MISS, MISS, MISS)
    table.activate("104")
    while not table.is_done:
        table.awaited[0].accepts()
    assert "Purged ships: Hacan (p0) 3 cruisers; Yin (p1) 1 flagship" in table.view().notes
