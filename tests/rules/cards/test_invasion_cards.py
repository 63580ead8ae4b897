"""Action cards that are played in an invasion, or as a planet changes hands."""

# ruff: noqa: F811
import pytest

from rules import catalog
from rules.core import galaxy, planets
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

HIT, MISS = 10, 1


def invading(ships, abyz, fria="", a=(), b=()):
    table = Front(sets="all")
    table.place(table.a, ships, "308")
    table.place(table.b, abyz, "Abyz")
    if fria:
        table.place(table.b, fria, "Fria")
    for player, ids in ((table.a, a), (table.b, b)):
        table.deal(player, *(f"action-cards:{id}" for id in ids))
    return table


def test_bunker_shelters_every_planet_of_its_player(rolls):
    table = invading("2 dreadnoughts", "infantry", "infantry", b=["bunker"])
    table.activate("308")
    table.b.chooses("Play Bunker")
    rolls(8, 9)
    table.a.chooses("split", "Abyz", "Fria")
    assert table.said.count("on 9 (5, Bunker -4)") == 2
    assert [table.units(table.b, each) for each in ("Abyz", "Fria")] == ["1 infantry", "nothing"]


def test_disable_opens_the_way_for_blitz_and_blitz_for_bunker(rolls):
    table = invading("carrier, cruiser, fighter, infantry", "infantry, pds", a=["disable", "blitz"], b=["bunker"])
    table.activate("308")
    table.b.chooses("hold")  # the cannon fires at ships before the card can be played
    assert table.a.options == ["Play Disable"] and not table.b.asked
    table.a.chooses("Play Disable", "Play Blitz")
    table.b.chooses("pass")
    rolls(6, 5)
    table.a.chooses("Abyz", "Choose myself", "infantry")
    assert table.planet("Abyz").controller == 0 and table.is_done


def test_blitz_leaves_a_dreadnought_its_own_dice(rolls):
    table = invading("dreadnought, destroyer", "3 infantry", a=["blitz"])
    rolls(5, 5)
    table.activate("308", "Play Blitz", "Abyz")
    assert "dreadnought on 5: **5** · destroyer on 6: 5" in table.said


def land_on_both(table):
    table.activate("308", "Choose myself", "1 infantry", "1 infantry")


def test_parley_clears_one_planet_for_the_whole_action():
    table = invading("carrier, 2 infantry", "infantry", "space dock", b=["parley"])
    land_on_both(table)
    table.b.chooses("Parley on Abyz")
    assert table.units(table.a, "308") == "1 carrier and 1 infantry" and table.is_done
    assert [table.planet(each).controller for each in ("Abyz", "Fria")] == [1, 0]


def test_ghost_squad_moves_defenders_once_the_landing_is_settled(rolls):
    table = invading("carrier, infantry", "space dock", "2 infantry", b=["ghost-squad"])
    table.activate("308", "Choose myself", "1 infantry")
    rolls(MISS, HIT, MISS)
    table.b.chooses("Play Ghost Squad", "2 infantry")
    assert table.units(table.b, "Abyz") == "2 infantry and 1 space dock" and table.is_done


def test_ghost_squad_may_move_nothing():
    table = invading("carrier, infantry", "space dock", "2 infantry", b=["ghost-squad"])
    table.activate("308", "Choose myself", "1 infantry")
    table.b.chooses("Play Ghost Squad", "no")
    assert table.planet("Abyz").controller == 0


@pytest.mark.parametrize(
    ("answer", "left"), [("Play Infiltrate", "1 infantry, 1 space dock and 2 PDS"), ("pass", "1 infantry")]
)
def test_infiltrate_replaces_the_structures_that_would_be_destroyed(answer, left):
    table = invading("carrier, infantry", "space dock, 2 pds", a=["infiltrate"])
    table.activate("308")
    table.b.chooses("hold")
    table.a.chooses("Choose myself", "1 infantry")
    table.b.chooses("hold")
    table.a.chooses(answer)
    assert (table.units(table.a, "Abyz"), table.units(table.b, "Abyz")) == (left, "nothing")


@pytest.mark.parametrize(
    ("answers", "left"), [(("Abyz", "dock on Wellon"), "1 infantry and 1 space dock"), (("no",), "1 infantry")]
)
def test_infiltrate_may_take_a_piece_off_the_board(answers, left):
    table = invading("carrier, infantry", "space dock", a=["infiltrate"])
    for planet in ("Wellon", "Saudor", "Thibah"):
        table.place(table.a, "space dock", planet)
    table.activate("308", "Choose myself", "1 infantry", "Play Infiltrate", *answers)
    assert (table.units(table.a, "Abyz"), table.units(table.b, "Abyz")) == (left, "nothing")


@pytest.mark.parametrize("theirs", [False, True])
@pytest.mark.parametrize("mine", [False, True])
def test_reparations_needs_a_planet_to_exhaust_or_one_to_ready(theirs, mine):
    table = invading("carrier, infantry", "space dock", b=["reparations"])
    for planet in planets.controlled(table.game, 0):
        planet.exhausted = not theirs
    table.planet("Shalloq").exhausted = mine
    table.activate("308", "Choose myself", "1 infantry")
    assert bool(table.b.asked) == (theirs or mine)
    if table.b.asked:
        table.b.chooses("Reparations on Arretze" if theirs else "Play Reparations")
    assert table.planet("Arretze").exhausted and not table.planet("Shalloq").exhausted


def test_reparations_names_both_planets_before_a_sabotage_and_spares_a_space_station():
    table = invading("carrier, infantry", "space dock", a=["sabotage"], b=["reparations"])
    station = next(each for each in catalog.planets.values() if each.station and not each.home_of)
    galaxy.add_planet(table.game, station.id, None).controller = table.a.seat
    table.planet(station.name).exhausted = False
    table.planet("Shalloq").exhausted = table.planet("Retillion").exhausted = True
    table.activate("308", "Choose myself", "1 infantry")
    assert table.b.options and not any(station.name in label for label in table.b.options)

    table.b.chooses("Reparations on Arretze, readying Shalloq")
    assert "**Reparations** on Arretze, readying Shalloq" in table.said and table.planet("Shalloq").exhausted
    table.a.chooses("pass")

    assert [table.planet(name).exhausted for name in ("Arretze", "Shalloq", "Retillion")] == [True, False, True]
