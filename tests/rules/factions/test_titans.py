"""The Titans of Ul."""

import pytest

from rules.commands import playing
from rules.core import decks, notices, planets, status, units
from rules.engine import cards
from rules.factions.titans.sleepers import Sleepers
from tests.support.holding import favour, give
from tests.support.orders import order
from tests.support.tactics import Front, rolls  # noqa: F401

# ruff: noqa: F811


def titans(*asleep, sets="pok", agent=False, mechs=False, others=("yssaril", "yin")):
    """New Albion and Starpoint are at 201. With no mech in reinforcements, nothing is asked as a PDS is placed."""
    table = Front("titans-of-ul", *others, sets=sets, tiles={"201": "27", "202": "46"})
    table.game.cards["leaders:tellurian"].exhausted = not agent
    table.game.memory(Sleepers).since = {table.planet(name).id: 1 for name in asleep}
    del table.game.cards[cards.own_copy("technologies:scanlink-drone-network", table.a.seat)]
    if not mechs:
        table.place(table.a, "4 mechs", "Elysium")
    return table


def asleep(table):
    return sorted(table.game.recall(Sleepers).since)


def settle_on_new_albion(table):
    table.leave_only(decks.EXPLORATION["industrial"], "industrial-relic-fragment")
    table.place(table.a, "1 carrier, 1 infantry", "201")
    table.activate("201", "myself", "infantry")


def test_exploring_places_a_sleeper_that_shows():
    table = titans()
    settle_on_new_albion(table)
    assert asleep(table) == ["new-albion"]
    assert [each.kind for each in planets.MARKERS(table.game, table.planet("New Albion"))] == ["sleeper"]
    assert "Sleepers (1 of 5): New Albion." in notices.lines(table.game)


def test_the_sixth_sleeper_is_one_that_moves():
    table = titans("Wellon", "Torkan", "Tequ'ran", "Elysium", "Darien")
    settle_on_new_albion(table)
    table.a.chooses("Wellon")
    assert ("new-albion" in asleep(table), "wellon" in asleep(table)) == (True, False)


def test_a_sleeper_that_scanlink_places_does_not_wake_in_that_action():
    table = titans()
    table.teach(table.a, "scanlink-drone-network")
    table.leave_only(decks.EXPLORATION["industrial"], "industrial-relic-fragment")
    table.place(table.a, "1 infantry", "New Albion")
    table.activate("201")
    table.a.chooses(table.a.options[0])
    assert (asleep(table), table.is_done) == (["new-albion"], True)


def test_a_sleeper_can_be_corrected():
    table = titans("Wellon")
    for planet in ("Wellon", "Torkan"):
        table.a.does(playing.act, "Correct a sleeper")
        table.a.chooses(planet)
    assert asleep(table) == ["torkan"]


def test_a_chosen_sleeper_wakes_and_produces_but_cannot_become_the_flagship_at_once():
    table = titans("New Albion", "Starpoint")
    table.place(table.a, "1 infantry", "Starpoint")
    table.activate("201", "choose", "Starpoint")
    assert (asleep(table), table.units(table.a, "Starpoint")) == (["new-albion"], "1 infantry and 1 PDS")
    assert (table.a.asked.topic, table.a.asked.most) == ("production", 1)


def test_waking_takes_an_undefended_planet_at_once():
    table = titans("Starpoint")
    table.place(table.b, "1 space dock", "Starpoint")
    table.activate("201", "awaken")
    assert (table.planet("Starpoint").controller, table.units(table.b, "Starpoint")) == (table.a.seat, "nothing")


def test_a_woken_hel_titan_must_fight_and_is_not_fired_at(rolls):
    table = titans("Starpoint")
    table.place(table.b, "1 infantry, 1 pds", "Starpoint")
    rolls(7, 1)
    table.activate("201", "awaken")
    assert (table.planet("Starpoint").controller, table.units(table.b, "Starpoint")) == (table.a.seat, "nothing")


def test_space_cannon_hits_only_what_was_committed(rolls):
    table = titans("Starpoint")
    table.teach(table.a, "hel-titan-ii")
    table.place(table.b, "1 infantry, 1 pds", "Starpoint")
    table.place(table.a, "1 carrier, 1 infantry", "201")
    table.activate("201", "awaken")
    table.b.chooses("hold")
    table.a.chooses("myself", "nothing", "infantry")
    rolls(10, 6, 1)
    table.b.chooses("fire")
    assert table.units(table.a, "Starpoint") == "1 PDS"


def test_ending_the_turn_does_not_stop_the_combat(rolls):
    table = titans("Starpoint", others=("xxcha", "yin"))
    table.teach(table.b, "nullification-field")
    table.place(table.b, "1 infantry", "Starpoint")
    table.place(table.b, "1 cruiser", "201")
    table.activate("201", "awaken")
    rolls(7, 1)
    table.b.chooses(table.b.options[0])
    assert table.planet("Starpoint").controller == table.a.seat


def test_a_mech_and_an_infantry_take_the_place_of_a_pds():
    table = titans("Starpoint", mechs=True)
    table.place(table.a, "1 infantry", "Starpoint")
    table.activate("201", "awaken", "Mech and infantry instead")
    assert (asleep(table), table.units(table.a, "Starpoint")) == ([], "1 mech and 2 infantry")


def test_the_flagship_rises_from_a_pds_into_a_combat(rolls):
    table = titans()
    table.place(table.a, "1 pds", "Starpoint")
    table.place(table.b, "1 cruiser", "201")
    table.activate("201", "pds")
    rolls(7, 1, 1)
    table.a.chooses("fight")
    assert [table.units(*at) for at in ((table.a, "201"), (table.a, "Starpoint"), (table.b, "201"))] == [
        "1 flagship",
        "nothing",
        "nothing",
    ]


def test_a_hel_titan_is_never_cargo():
    table = titans()
    table.place(table.a, "1 pds, 1 infantry", "Starpoint")
    table.place(table.a, "1 cruiser", "201")
    table.activate("101", "cruiser")
    assert table.a.options == ["Infantry on Starpoint"]


@pytest.mark.parametrize("holder", ["a", "c"])
def test_tellurian_cancels_one_hit_on_anyone(rolls, holder):
    table = titans(agent=True)
    give(table, owner := getattr(table, holder), "leaders:tellurian")
    if owner is not table.a:
        favour(owner, "tellurian", table.a)
    table.place(table.a, "1 destroyer", "301")
    table.place(table.b, "1 pds", "Starpoint")
    table.activate("201", "destroyer")
    rolls(10)
    table.b.chooses("fire")
    owner.chooses("Tellurian")
    assert table.units(table.a, "201") == "1 destroyer"


def test_slumberstate_computing_coexists_and_both_draw_for_it():
    table = titans("Starpoint", sets="all")
    give(table, table.a, "breakthroughs:slumberstate-computing")
    table.place(table.b, "1 infantry", "Starpoint")
    before = [status.CARDS_DRAWN(table.game, seat) for seat in range(3)]
    table.activate("201", "awaken", "coexist")
    assert (table.planet("Starpoint").coexisting, table.a.asked.topic) == ([table.a.seat], "production")
    assert [status.CARDS_DRAWN(table.game, seat) - before[seat] for seat in range(3)] == [1, 1, 0]


@pytest.mark.parametrize(("answer", "placed"), [("yes", ["starpoint"]), ("no", [])])
def test_another_player_may_allow_a_sleeper(answer, placed):
    table = titans(sets="all")
    give(table, table.a, "breakthroughs:slumberstate-computing")
    table.place(table.b, "1 infantry", "Starpoint")
    table.a.does(playing.act, "Ask to place a sleeper")
    table.a.chooses("Starpoint")
    table.b.chooses(answer)
    assert asleep(table) == placed


@pytest.mark.parametrize(("answer", "gone"), [("Wellon", "wellon"), ("decline", "starpoint")])
def test_a_sixth_sleeper_that_is_allowed_is_one_that_moves(answer, gone):
    table = titans("Wellon", "Torkan", "Tequ'ran", "Elysium", "Darien", sets="all")
    every = {*asleep(table), "starpoint"}
    give(table, table.a, "breakthroughs:slumberstate-computing")
    table.place(table.b, "1 infantry", "Starpoint")
    table.a.does(playing.act, "Ask to place a sleeper")
    table.a.chooses("Starpoint")
    table.b.chooses("yes")
    table.a.chooses(answer)
    assert set(asleep(table)) == every - {gone}


def test_decoy_operation_brings_hel_titans_as_far_as_the_planet_has_room():
    table = Front("hacan", "titans-of-ul", "yin", sets="pok", tiles={"201": "27", "202": "46"})
    table.place(table.b, "1 pds", "Starpoint")
    table.place(table.b, "2 pds", "Elysium")
    table.deal(table.b, "action-cards:decoy-operation")
    table.activate("201")
    table.b.chooses("Starpoint", "2 pds")
    assert table.units(table.b, "Starpoint") == "2 PDS"


@pytest.mark.parametrize(("garrison", "scores"), [("1 pds", True), ("1 pds, 1 infantry", False)])
def test_a_hel_titan_is_a_ground_force_to_make_an_example_of(rolls, garrison, scores):
    table = Front("hacan", "titans-of-ul", "yin", sets="pok", tiles={"201": "27", "202": "46"})
    table.game.cards["leaders:tellurian"].exhausted = True
    table.teach(table.a, "war-sun")
    table.deal(table.a, "objectives:make-an-example-of-their-world")
    table.place(table.a, "1 war sun", "201")
    table.place(table.b, garrison, "Starpoint")
    units.owned(table.game, table.b.seat, "pds")[0].damaged = True
    table.activate("201")
    table.b.chooses("hold")
    rolls(10, 1, 1)
    while not table.is_done and not any("Example" in label for each in table.awaited for label in each.options):
        table.awaited[0].accepts()
    assert table.is_done != scores


@pytest.mark.parametrize(
    ("holder", "ship", "spent"),
    [("a", "1 destroyer", True), ("a", "1 dreadnought", False), ("c", "1 destroyer", False)],
)
def test_always_spends_tellurian_only_to_save_a_unit_of_his_own_side(rolls, holder, ship, spent):
    table = titans(agent=True, mechs=True)
    give(table, owner := getattr(table, holder), "leaders:tellurian")
    order(owner, always="tellurian")
    table.place(table.a, ship, "301")
    table.place(table.b, "1 pds", "Starpoint")
    table.activate("201", ship)
    rolls(10)
    table.b.chooses("fire")
    assert table.game.cards["leaders:tellurian"].exhausted == spent
