import pytest

from rules.commands import playing
from tests.support.table import Table
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
clause = pytest.mark.clause
HIT, MISS = 10, 1
EVENT = "cosmic-phenomenae"


def facing(tile, attackers, defenders, events=EVENT):
    table = Front(events=events, tiles={"104": tile})
    table.place(table.a, attackers, "104")
    table.place(table.b, defenders, "104")
    return table


@clause("cosmic-phenomenae.1")
def test_a_nebula_gives_the_defender_three(rolls):
    table = facing("42", "cruiser", "cruiser")
    rolls(6, 4)
    table.activate("104")
    assert (table.units(table.a, "104"), table.units(table.b, "104")) == ("nothing", "1 cruiser")


@clause("cosmic-phenomenae.2")
def test_slow_fighters_sit_out_in_an_asteroid_field_and_are_removed_in_defeat(rolls):
    table = facing("44", "destroyer", "carrier, 3 fighters")
    rolls(HIT, HIT, HIT, MISS)  # the barrage finds nothing, and only the carrier fires back
    table.activate("104")
    assert table.units(table.b, "104") == "nothing"
    assert "Yssaril (p1) has 3 fighters sitting this out" in table.said
    assert "3 fighters must be removed" in table.said


@clause("cosmic-phenomenae.2")
def test_fighters_that_sit_out_leave_with_a_retreat(rolls):
    table = facing("44", "cruiser", "carrier, 3 fighters")
    table.place(table.b, "infantry", "Saudor")
    rolls(MISS, MISS)
    table.activate("104")
    table.b.chooses("retreat")
    assert table.units(table.b, "105") == "1 carrier and 3 fighters"


@clause("cosmic-phenomenae.2", "age-of-fighters.1")
@pytest.mark.parametrize(("tile", "events"), [("44", f"{EVENT}, age-of-fighters"), ("49", EVENT)])
def test_fighters_fight_on_with_a_move_value_or_outside_asteroid_fields(rolls, tile, events):
    table = facing(tile, "cruiser", "carrier, fighter", events)
    rolls(MISS, HIT, HIT)
    table.activate("104")
    assert "fighter on" in table.said
    assert "sitting this out" not in table.said


@clause("cosmic-phenomenae.3")
@pytest.mark.parametrize(("tiles", "limit"), [({"201": "43"}, 5), ({"201": "43", "302": "80"}, 5), ({"101": "43"}, 4)])
def test_production_beside_any_supernovas_is_one_higher(tiles, limit):
    table = Front(events=EVENT, tiles=tiles, sets="pok")
    table.place(table.a, "space dock, infantry", "Arretze")
    table.activate("301")
    assert table.a.asked.most == limit


@clause("cosmic-phenomenae.4")
@pytest.mark.parametrize(("die", "arrived"), [(5, "1 cruiser"), (6, "1 carrier and 1 cruiser")])
def test_only_the_ship_that_needs_the_further_move_takes_the_greater_risk(rolls, die, arrived):
    table = Front(events=EVENT, tiles={"201": "41"})
    table.place(table.a, "carrier, cruiser", "201")
    rolls(die, 4)
    table.activate("104")
    assert table.a.asked.options[0].detail.endswith("lost on 1–5")
    table.a.chooses("carrier, cruiser")
    assert table.units(table.a, "104") == arrived


@clause("cosmic-phenomenae.4")
def test_a_ship_passing_through_a_rift_cannot_strain():
    table = Front(events=EVENT, tiles={"101": "41"})
    table.place(table.a, "carrier", "201")
    table.activate("104")
    assert "too far away" in table.said


@clause("cosmic-phenomenae.4")
def test_a_retreat_out_of_a_rift_takes_the_lesser_risk(rolls):
    table = facing("41", "cruiser", "cruiser")
    table.place(table.b, "infantry", "Saudor")
    rolls(MISS, MISS, 4)
    table.activate("104")
    table.b.chooses("retreat")
    assert table.units(table.b, "105") == "1 cruiser"


@clause("cosmic-phenomenae.5")
def test_scars_are_adjacent_and_are_no_weird_wormholes(rolls):
    table = Front(events=f"{EVENT}, weird-wormholes", sets="all", tiles={"201": "114", "207": "116"})
    table.place(table.a, "carrier", "201")
    table.activate("207", "carrier")
    assert table.units(table.a, "207") == "1 carrier"


@clause("cosmic-phenomenae.4")
def test_a_companion_game_rolls_for_rifts(rolls):
    table = Table(events=EVENT)
    assert "+3 on combat rolls" in table.heard()
    rolls(4, 5)
    table.sol.does(playing.act, "rift")
    table.sol.chooses("usual, straining")
    assert [line.rpartition(". ")[2] for line in table.said.splitlines()] == ["It survives.", "It is removed."]
