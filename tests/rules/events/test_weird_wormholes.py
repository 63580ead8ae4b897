import pytest

from rules.commands import editing, playing
from rules.core import galaxy, units
from tests.support.table import Table
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
clause = pytest.mark.clause
EVENT = "weird-wormholes"
DOWN, UP = 5, 6


def at_the_mouth(fleet, *factions, events=EVENT, **choices):
    """Alpha wormholes join 201 to 207, across the map."""
    table = Front(*factions, events=events, tiles={"201": "39", "207": "26", "318": "40"}, **choices)
    table.place(table.a, fleet, "201")
    return table


@clause("weird-wormholes.1", "weird-wormholes.2", "weird-wormholes.3")
@pytest.mark.parametrize(
    ("ship", "die", "becomes"),
    [
        ("cruiser", DOWN, "destroyer"),
        ("cruiser", UP, "dreadnought"),
        ("dreadnought", UP, "carrier"),
        ("carrier", UP, "flagship"),
        ("flagship", UP, "flagship"),  # War Sun is not researched, and the ladder does not wrap
    ],
)
def test_a_ship_comes_out_one_rung_down_or_up(rolls, ship, die, becomes):
    table = at_the_mouth(ship)
    rolls(die)
    table.activate("207", ship)
    assert table.units(table.a, "207") == f"1 {becomes}"


@clause("weird-wormholes.1")
@pytest.mark.parametrize(("faction", "technology"), [("hacan", ["war-sun"]), ("muaat", [])])
def test_the_war_sun_rung_is_open_to_those_who_can_build_one(rolls, faction, technology):
    table = at_the_mouth("flagship", faction, "yssaril", "yin")
    table.teach(table.a, *technology)
    units.owned(table.game, 0)[0].damaged = True
    rolls(UP)
    table.activate("207", "flagship")
    assert [(unit.model, unit.damaged) for unit in units.owned(table.game, 0)] == [("war-sun", False)]


@clause("weird-wormholes.4")
def test_a_type_with_none_in_reinforcements_is_skipped(rolls):
    table = at_the_mouth("dreadnought")
    for system in ("102", "103"):
        table.place(table.a, "2 carriers", system)
    rolls(UP)
    table.activate("207", "dreadnought")
    assert table.units(table.a, "207") == "1 flagship"


@clause("weird-wormholes.4")
def test_the_top_ship_rolls_first_and_its_piece_is_free_at_once(rolls):
    table = at_the_mouth("carrier, flagship")
    rolls(DOWN, UP)
    table.activate("207", "carrier, flagship")
    assert table.said.count("It becomes") == 2
    assert table.units(table.a, "207") == "1 flagship and 1 carrier"


@clause("weird-wormholes.1")
def test_carried_fighters_do_not_roll_and_capacity_is_checked_afterwards(rolls):
    table = at_the_mouth("carrier, 3 fighters")
    rolls(DOWN)
    table.activate("207", "carrier", "3 fighters")
    assert table.units(table.a, "207") == "1 dreadnought and 1 fighter"


@clause("weird-wormholes.1")
@pytest.mark.parametrize(
    ("route", "dice", "becomes"), [("Directly, by alpha wormhole", [UP], "carrier"), ("Directly", [], "dreadnought")]
)
def test_the_player_says_whether_the_wormhole_is_used(rolls, route, dice, becomes):
    table = Front(events=EVENT, tiles={"201": "39"})
    table.place(table.a, "dreadnought", "201")
    rolls(*dice)
    table.activate("318", "dreadnought", route)
    assert table.units(table.a, "318") == f"1 {becomes}"


@clause("weird-wormholes.1")
def test_a_retreat_through_a_wormhole_rolls(rolls):
    table = at_the_mouth("cruiser")
    table.place(table.b, "cruiser", "201")
    table.place(table.b, "infantry", "Lodor")
    rolls(1, 1, UP)
    table.activate("201")
    table.a.chooses("fight")
    table.b.chooses("retreat")
    assert (table.units(table.b, "207"), table.system("207").tokens) == ("1 dreadnought", [1])


@clause("weird-wormholes.1")
def test_a_delta_wormhole_is_safe(rolls):
    table = Front("creuss", "yssaril", "yin", events=EVENT)
    units.add(table.game, 0, "cruiser", galaxy.home_of(table.game, 0).id)
    table.activate("301", "cruiser")
    assert table.units(table.a, "301") == "1 cruiser"


@clause("weird-wormholes.1")
def test_the_creuss_roll_when_they_cross_from_alpha_to_beta(rolls):
    table = Front("creuss", "yssaril", "yin", events=EVENT, tiles={"201": "39", "207": "40"})
    table.place(table.a, "dreadnought", "201")
    rolls(UP)
    table.activate("207", "dreadnought")
    assert table.units(table.a, "207") == "1 carrier"


@clause("weird-wormholes.3", "age-of-fighters.2")
def test_a_fighter_that_becomes_a_destroyer_strands_its_cargo(rolls):
    table = at_the_mouth("fighter, infantry", events=f"{EVENT}, age-of-fighters")
    rolls(UP)
    table.activate("207", "fighter", "infantry")
    assert [unit.model for unit in units.owned(table.game, 0)] == ["destroyer"]


@clause("weird-wormholes.4", "age-of-fighters.3")
def test_a_purged_piece_is_not_in_reinforcements_and_a_swapped_one_is_not_purged(rolls):
    table = at_the_mouth("flagship, carrier", events=f"{EVENT}, age-of-fighters")
    table.teach(table.a, "war-sun")
    table.a.does(editing.units, 0, "201", remove="flagship", destroy=True)
    rolls(UP)
    table.activate("207", "carrier")
    assert (table.units(table.a, "207"), units.reinforcements(table.game, 0, "carrier")) == ("1 war sun", 4)


@clause("weird-wormholes.2", "weird-wormholes.3", "weird-wormholes.4")
def test_a_companion_game_rolls_and_says_what_to_swap(rolls):
    table = Table("?sol", "hacan", "xxcha", events=EVENT)
    rolls(UP, DOWN, DOWN)
    table.sol.does(playing.act, "wormhole")
    table.sol.chooses("fighter, cruiser, flagship")
    assert [line.partition("wormhole. ")[2] for line in table.said.splitlines()] == [
        "Swap it for a **war sun (if researched)**.",
        "Swap it for a **destroyer**. With none in reinforcements, try in order: fighter.",
        "It stays as it is.",
    ]
