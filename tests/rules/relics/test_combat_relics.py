import pytest

from rules.commands import playing
from tests.support.battles import left
from tests.support.tactics import (
    Front,
    rolls,  # noqa: F401
)

# ruff: noqa: F811

HIT, MISS = 10, 1


def facing(attackers, defenders, *relics, defending=(), **choices):
    table = Front(sets="all", **choices)
    table.a.gets(*relics)
    table.b.gets(*defending)
    table.place(table.a, attackers, "104")
    if defenders:
        table.place(table.b, defenders, "104")
    return table


@pytest.mark.parametrize(("again", "mine"), [((6, 6), "2 cruisers"), ((6, 5), "1 cruiser")])
def test_thalnos_rerolls_at_plus_one_and_destroys_what_misses_again(rolls, again, mine):
    table = facing("2 cruisers", "cruiser", "thalnos")
    rolls(MISS, MISS)
    table.activate("104")
    rolls(*again, MISS)
    table.a.chooses("2 cruisers")
    assert left(table) == (mine, "nothing")


def test_thalnos_allows_no_sustain_and_spares_a_unit_that_does_not_reroll(rolls):
    table = facing("dreadnought, cruiser, carrier", "cruiser", "thalnos")
    rolls(MISS, HIT, MISS)
    table.activate("104")
    assert table.a.options == ["Dreadnought", "Carrier"]
    rolls(MISS, MISS)
    table.a.chooses("dreadnought")
    assert left(table) == ("1 carrier and 1 cruiser", "nothing")


def test_thalnos_rerolls_unasked_for_a_unit_that_has_hit_and_tells_units_apart(rolls):
    table = facing("2 war suns", "cruiser", "thalnos")
    rolls(HIT, MISS, MISS, MISS, MISS, MISS)
    table.activate("104")
    assert [option.most for option in table.a.prompt.options] == [1]
    rolls(MISS, MISS, MISS)  # the first war sun's two misses, and then the defender
    table.a.chooses("none")
    assert left(table) == ("2 war suns", "nothing")


def test_thalnos_works_on_the_ground_but_not_on_a_barrage(rolls):
    table = facing("destroyer, carrier, infantry", "fighter", "thalnos")
    table.place(table.b, "infantry", "Tar'mann")
    rolls(MISS, MISS, HIT, HIT, MISS, MISS)
    table.activate("104")
    table.play_until("reroll")
    rolls(7, MISS)
    table.a.chooses("infantry")
    assert table.planet("Tar'mann").controller == table.a.seat


def test_the_heart_can_save_a_unit_from_thalnos(rolls):
    table = facing("2 cruisers", "cruiser", "thalnos", "heart of ixth")
    rolls(6, MISS)
    table.activate("104")
    rolls(5, HIT)
    table.a.chooses("2 cruisers")
    rolls(MISS)
    table.a.chooses("raise")
    assert left(table) == ("2 cruisers", "nothing")


@pytest.mark.parametrize(("dice", "shift", "standing"), [((6, MISS), "raise", 0), ((7, HIT), "lower", 1)])
def test_a_bystanders_heart_turns_a_combat_die(rolls, dice, shift, standing):
    table = facing("cruiser", "cruiser")
    table.c.gets("heart of ixth")
    rolls(*dice)
    table.activate("104")
    table.c.chooses(shift)
    assert left(table)[standing] == "1 cruiser" and left(table)[1 - standing] == "nothing"
    assert table.c.view.relics[0].exhausted


def test_the_heart_is_not_offered_when_no_shift_changes_a_hit(rolls):
    table = facing("cruiser", "cruiser", "heart of ixth")
    rolls(8, 5)
    table.activate("104")
    assert table.is_done


def test_the_heart_turns_a_rift_roll(rolls):
    table = Front(sets="all", tiles={"201": "41"})
    table.a.gets("heart of ixth")
    table.place(table.a, "cruiser", "201")
    rolls(3)
    table.activate("101", "cruiser", "make it 4")
    assert table.units(table.a, "101") == "1 cruiser"


@pytest.mark.parametrize(("dock", "fires"), [("Tar'mann", True), ("Saudor", True), ("Wellon", False)])
def test_lightrail_docks_fire_into_their_own_and_adjacent_systems(rolls, dock, fires):
    table = facing("2 cruisers", None, defending=["lightrail"])
    table.place(table.b, "space dock", dock)
    table.activate("104")
    if fires:
        rolls(5, 4)
        table.b.chooses("fire")
    assert table.units(table.a, "104") == ("1 cruiser" if fires else "2 cruisers")


def test_lightrail_docks_defend_their_own_planet_only(rolls):
    table = facing("carrier, 3 infantry", None, defending=["lightrail"])
    for planet in ("Tar'mann", "Saudor"):
        table.place(table.b, "space dock", planet)
    table.activate("104")
    table.b.chooses("hold")
    table.a.chooses("3 infantry")
    rolls(5, 5)
    table.b.chooses("fire")
    assert table.units(table.a, "Tar'mann") == "1 infantry"


def test_metali_armaments_barrage_without_a_destroyer(rolls):
    table = facing("cruiser", "carrier, 2 fighters", "void armaments")
    rolls(6, 5, 6, HIT, MISS)
    table.activate("104")
    assert left(table) == ("1 cruiser", "nothing")


def test_metali_shielding_saves_one_undamaged_ship_each_time(rolls):
    table = facing("3 cruisers", "cruiser, carrier, dreadnought, fighter", defending=["void shielding"])
    rolls(HIT, MISS, MISS, *[MISS] * 4)
    table.activate("104")
    assert sorted(table.b.options) == ["Sustain on carrier", "Sustain on cruiser"]
    rolls(HIT, HIT, MISS, *[MISS] * 4)
    table.b.chooses("carrier")
    assert table.b.options == ["Sustain on cruiser"]
    table.b.chooses("cruiser")
    assert (table.b.asked.topic, table.b.asked.most) == ("hits", 1)
    assert sorted(unit.model for unit in table.game.units.values() if unit.damaged) == ["carrier", "cruiser"]


def test_metali_shielding_works_against_space_cannon(rolls):
    table = facing("cruiser", None, "void shielding")
    table.place(table.b, "pds", "Tar'mann")
    table.activate("104")
    rolls(HIT)
    table.b.chooses("fire")
    table.a.does(playing.use_relic, "void shielding")
    assert table.units(table.a, "104") == "1 cruiser" and table.is_done
