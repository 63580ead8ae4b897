"""Technologies that change Space Cannon and Bombardment."""

# ruff: noqa: F811
import pytest

from tests.support.tactics import Front, rolls  # noqa: F401

HIT, MISS = 10, 1


def under_the_guns(ships, guns="pds"):
    table = Front()
    table.place(table.a, ships, "104")
    table.place(table.b, guns, "Tar'Mann")
    return table


def test_antimass_deflectors_blunt_both_kinds_of_space_cannon(rolls):
    table = under_the_guns("carrier, infantry")
    table.teach(table.a, "antimass-deflectors")
    table.activate("104")
    rolls(6, 6)
    table.b.chooses("fire")
    table.a.accepts()
    table.b.chooses("fire")
    assert table.heard().count("on 7 (6, Antimass Deflectors -1): 6") == 2


@pytest.mark.parametrize(("victim", "left"), [("Yssaril", "1 cruiser"), ("Yin", "nothing")])
def test_antimass_deflectors_shelter_only_their_owner(rolls, victim, left):
    table = Front()
    table.teach(table.b, "antimass-deflectors")
    table.teach(table.a, "antimass-deflectors")
    table.place(table.a, "pds", "Tar'Mann")
    for each in (table.b, table.c):
        table.place(each, "cruiser", "104")
    rolls(6)
    table.activate("104", f"Fire at {victim}")
    assert table.units(getattr(table, victim.lower()), "104") == left


@pytest.mark.clause("core-rolls.4")
def test_plasma_scoring_adds_one_die_to_each_cannon_roll(rolls):
    table = under_the_guns("carrier, infantry", "2 pds")
    table.teach(table.b, "plasma-scoring")
    table.activate("104")
    rolls(*[MISS] * 6)
    table.b.chooses("fire")
    table.a.accepts()
    table.b.chooses("fire")
    assert table.heard().count("Plasma Scoring gives") == 2


@pytest.mark.clause("core-rolls.4")
def test_plasma_scoring_adds_one_die_to_a_split_bombardment(rolls):
    table = Front()
    table.teach(table.a, "plasma-scoring")
    table.place(table.a, "2 dreadnoughts", "308")
    for planet in ("Abyz", "Fria"):
        table.place(table.b, "2 infantry", planet)
    table.activate("308", "split", "Abyz", "Fria")
    rolls(HIT, HIT, HIT)
    table.a.chooses("Fria")
    assert [table.units(table.b, planet) for planet in ("Abyz", "Fria")] == ["1 infantry", "nothing"]


@pytest.mark.parametrize(
    ("ships", "dice", "left"),
    [
        ("cruiser, carrier, 2 fighters", (HIT, MISS), None),
        ("dreadnought, fighter", (HIT, MISS), None),
        ("dreadnought, fighter", (HIT, HIT), "nothing"),
        ("carrier, 3 fighters", (HIT, HIT), "nothing"),
    ],
)
def test_graviton_laser_system_passes_over_fighters(rolls, ships, dice, left):
    table = under_the_guns(ships, "2 pds")
    table.teach(table.b, "graviton-laser-system")
    table.activate("104")
    rolls(*dice)
    table.b.chooses("Fire with Graviton Laser System")
    assert "exhausts **Graviton Laser System**" in table.said
    if left:
        assert table.units(table.a, "104") == left
    else:
        assert len(table.a.options) == 2 and "Lose fighter" not in table.a.options


def test_graviton_laser_system_is_not_offered_against_a_fleet_with_no_fighters():
    table = under_the_guns("cruiser")
    table.teach(table.b, "graviton-laser-system")
    table.activate("104")
    assert [way.label for way in table.b.asked.exits] == ["Hold fire"]


def test_graviton_laser_system_can_be_planned_while_another_player_decides(rolls):
    table = under_the_guns("carrier, 2 fighters")
    table.place(table.c, "pds", "Tar'Mann")
    table.teach(table.b, "graviton-laser-system")
    table.activate("104")
    table.b.chooses("Fire with Graviton Laser System")
    rolls(HIT)
    table.c.chooses("fire")
    assert table.units(table.a, "104") == "nothing"
