import pytest

from rules.core import decks
from rules.engine import cards
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
clause = pytest.mark.clause
HIT, MISS = 10, 1


def over_tarmann(fleet, garrison, technology, sets="all"):
    table = Front(sets=sets)
    table.place(table.a, fleet, "104")
    table.place(table.b, garrison, "Tar'mann")
    table.teach(table.a, technology)
    return table


def test_the_first_x_89_is_an_action_that_destroys_only_infantry():
    table = over_tarmann("dreadnought", "3 infantry, pds", "x-89-bacterial-weapon", "base")
    table.place(table.b, "infantry", "Wellon")
    table.a.chooses("component", "x-89")
    assert table.a.options == ["Tar'mann"]
    table.a.chooses("Tar'mann")
    assert table.units(table.b, "Tar'mann") == "1 PDS"
    assert table.a.view.technologies[-1].exhausted
    assert table.is_done


@clause("scar.1")
def test_the_first_x_89_works_in_an_entropic_scar():
    table = Front(sets="all", tiles={"104": "116"})
    table.place(table.a, "dreadnought", "104")
    table.place(table.b, "infantry", "Lemox")
    table.teach(table.a, "x-89-bacterial-weapon")
    table.a.chooses("component", "x-89", "Lemox")
    assert table.units(table.b, "Lemox") == "nothing"


@pytest.mark.parametrize(
    ("die", "loss", "left"), [(HIT, "lose infantry", "1 mech"), (HIT, "sustain mech", "1 mech and 3 infantry")]
)
def test_the_second_x_89_spreads_once_bombardment_destroys_an_infantry(rolls, die, loss, left):
    table = over_tarmann("dreadnought", "3 infantry, mech", "x-89-bacterial-weapon-codex1")
    rolls(die)
    table.activate("104", "Tar'mann")
    table.b.chooses(loss)
    assert table.units(table.b, "Tar'mann") == left


def test_the_third_x_89_doubles_bombardment_and_ground_hits_but_not_space_hits(rolls):
    table = over_tarmann("dreadnought, infantry", "4 infantry", "x-89-bacterial-weapon-codex4")
    table.place(table.b, "2 carriers", "104")
    rolls(*[HIT, MISS, MISS], *[HIT, MISS], HIT, *[HIT, MISS, MISS])
    table.activate("104", "Tar'mann", "infantry")
    assert table.planet("Tar'mann").controller == table.a.seat


@pytest.mark.parametrize(("garrison", "die"), [("infantry", MISS), ("space dock", HIT)])
def test_the_third_x_89_exhausts_the_planet_even_with_no_hit_or_no_ground_force(rolls, garrison, die):
    table = over_tarmann("dreadnought", garrison, "x-89-bacterial-weapon-codex4")
    rolls(die)
    table.activate("104", "Tar'mann")
    assert table.planet("Tar'mann").exhausted


@clause("core-exploration.6", "age-of-exploration.3")
@pytest.mark.parametrize(("owner", "ship", "explored"), [(0, True, True), (0, False, False), (1, True, False)])
def test_dark_energy_tap_explores_a_frontier_where_its_owner_has_a_ship_even_when_exhausted(owner, ship, explored):
    table = Front(sets="pok")
    table.teach(table.players[owner], "dark-energy-tap")
    table.game.cards[cards.own_copy("technologies:dark-energy-tap", owner)].exhausted = True
    table.leave_only(decks.EXPLORATION["frontier"], "unknown-relic-fragment")
    if ship:
        table.place(table.a, "cruiser", "201")
    table.activate("201")
    assert table.system("201").frontier != explored
    assert ("explores a frontier token" in table.said) == explored


def test_dark_energy_tap_retreats_to_a_system_with_no_other_players_units(rolls):
    table = Front(sets="pok")
    table.place(table.a, "cruiser", "104")
    table.place(table.b, "cruiser", "104")
    table.place(table.c, "infantry", "Saudor")
    table.teach(table.b, "dark-energy-tap")
    rolls(MISS, MISS)
    table.activate("104")
    assert table.topics == {1: "stance"}
    table.b.chooses("retreat")
    assert "no unit or planet" in refusal(table.b, "105")
    table.b.chooses("103")
    assert table.units(table.b, "103") == "1 cruiser"
