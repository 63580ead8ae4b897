import pytest

from tests.support.battles import HIT, MISS, damage, damaged, facing, invading, left
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811


def test_the_attackers_assault_cannon_fires_first_and_cannot_be_sustained(rolls):
    table = facing("3 cruisers", "dreadnought, 2 carriers, fighter")
    table.teach(table.b, "assault-cannon")
    table.teach(table.a, "assault-cannon")
    table.activate("104")
    assert table.b.options == ["Dreadnought", "Carrier"]
    rolls(*[HIT] * 3, *[MISS] * 3)
    table.b.chooses("dreadnought")
    assert left(table) == ("3 cruisers", "nothing")


def test_a_defenders_assault_cannon_can_end_the_combat():
    table = facing("dreadnought", "3 cruisers")
    table.teach(table.b, "assault-cannon")
    table.activate("104")
    assert left(table) == ("nothing", "3 cruisers")


@pytest.mark.parametrize(("theirs", "stays"), [(MISS, "2 infantry"), (HIT, "nothing")])
def test_dacxive_animators_rewards_a_win(rolls, theirs, stays):
    table = invading("infantry", "infantry")
    table.teach(table.a, "dacxive-animators")
    rolls(HIT, theirs)
    table.activate("104", "infantry")
    assert left(table, "Tar'mann")[0] == stays


def test_duranium_armor_repairs_the_older_damage_when_the_fresher_ship_is_lost(rolls):
    table = facing("2 dreadnoughts", "2 cruisers")
    table.teach(table.a, "duranium-armor")
    older = next(iter(table.game.units))
    rolls(MISS, MISS, HIT, MISS)
    table.activate("104")
    rolls(HIT, HIT, HIT, HIT)
    table.a.accepts()
    assert damaged(table) == ["dreadnought"]
    table.a.accepts()
    assert (list(table.game.units), damaged(table)) == ([older], [])


def test_duranium_armor_repairs_one_unit_in_the_combat_even_with_no_hits(rolls):
    table = facing("flagship, dreadnought, mech", "cruiser", sets="pok")
    table.teach(table.a, "duranium-armor")
    damage(table, "flagship", "dreadnought", "mech")
    rolls(HIT, MISS, MISS, MISS)
    table.activate("104")
    assert table.a.options == ["Damaged flagship", "Damaged dreadnought"]
    table.a.chooses("dreadnought")
    assert damaged(table) == ["flagship", "mech"]


def land(table, troops):
    table.activate("104")
    table.b.chooses("hold")
    table.play_until("landing")
    table.a.chooses(troops)
    table.b.chooses("hold")


def test_magen_defense_grid_silences_the_invader_for_one_round(rolls):
    table = invading("infantry", "infantry, pds")
    table.teach(table.b, "magen-defense-grid")
    land(table, "infantry")
    rolls(MISS, HIT, MISS)
    table.b.chooses("magen")
    assert "rolls no dice this round (Magen Defense Grid)" in table.said
    assert left(table, "Tar'mann") == ("1 infantry", "nothing")


def test_magen_defense_grid_needs_a_shield_that_no_war_sun_has_broken(rolls):
    table = invading("infantry", "infantry, pds", fleet="war sun")
    table.teach(table.b, "magen-defense-grid")
    table.activate("104")
    table.b.chooses("hold")
    table.a.chooses("hold", "infantry")
    rolls(HIT, HIT)
    table.b.chooses("hold")
    assert table.is_done


def test_with_the_omega_grid_only_the_chosen_unit_may_sustain(rolls):
    table = invading("infantry, mech", "infantry, dock", sets="pok codex1")
    table.teach(table.b, "magen-defense-grid-codex1")
    table.activate("104", "infantry, mech")
    rolls(HIT, MISS)
    table.b.chooses("infantry")
    assert (left(table, "Tar'mann")[0], damaged(table)) == ("1 mech", [])


def test_the_last_grid_mans_each_structure_and_can_win_before_any_roll():
    table = invading("infantry", "pds, dock", sets="pok codex1 codex4")
    table.teach(table.b, "magen-defense-grid-codex4")
    land(table, "infantry")
    assert left(table, "Tar'mann") == ("nothing", "2 infantry, 1 space dock and 1 PDS")
