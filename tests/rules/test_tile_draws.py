import pytest

from rules import Refused, catalog
from rules.commands import editing, playing
from rules.core import galaxy
from tests.support.table import SIX_PLAYER_MAP, Table

SIX = ("sol", "hacan", "xxcha", "creuss", "yin", "saar")


def exploring(*factions, **choices):
    return Table(*factions or SIX, **{"events": "age of exploration", "map": SIX_PLAYER_MAP, **choices})


def draw(table, system, roll):
    table.next_roll(roll)
    table.sol.does(playing.explore_edge, system)
    if table.sol.asked and table.sol.options == ["Ready it and use it"]:
        table.sol.chooses("ready")
    return catalog.tiles[table.game.used_tiles[-1]]


def leave_only(table, *tiles):
    table.game.used_tiles += [
        tile for back in ("red", "blue") for tile in galaxy.unused_tiles(table.game, back) if tile not in tiles
    ]


@pytest.mark.clause("age-of-exploration.3", "core-adjacency.9")
def test_only_non_home_edge_systems_with_a_legal_space_are_offered():
    table = exploring()
    table.sol.does(playing.explore_edge)
    offered = [label[:3] for label in table.sol.options]
    assert offered == ["302", "303", "305", "306", "308", "309", "310", "311", "312", "314", "315", "317", "318"]
    for typed, why in (("jord", "it is a home system"), ("201", "not on the edge"), ("mallice", "beside the board")):
        with pytest.raises(Refused, match=why):
            table.sol.chooses(typed)


@pytest.mark.clause("age-of-exploration.3")
@pytest.mark.parametrize(("roll", "back"), [(1, "red"), (4, "red"), (5, "blue"), (10, "blue")])
def test_the_roll_picks_the_colour_and_dark_energy_tap_is_exhausted(roll, back):
    table = exploring()
    tile = draw(table, "302", roll)
    assert tile.back == back
    assert tile.id not in SIX_PLAYER_MAP.split()
    assert [card.name for card in table.sol.view.technologies if card.exhausted] == ["Dark Energy Tap"]


@pytest.mark.clause("age-of-exploration.4")
def test_a_space_must_touch_two_non_home_systems_and_the_gate_is_not_one():
    table = exploring()
    draw(table, "302", 5)
    assert table.sol.options == ["1 · position 403"]  # 402 touches only 302 and Jord
    table.sol.chooses("1")

    draw(table, "309", 5)
    assert table.sol.options == ["1 · position 411", "2 · position 412"]  # 412 touches the Creuss Gate
    assert [hex.label for hex in table.sol.asked.picture.spaces] == ["411", "412"]


@pytest.mark.clause("age-of-exploration.4")
def test_a_hyperlane_is_no_system_to_touch():
    table = exploring("sol", "hacan", "xxcha", map="19 83A 0 0 0 84A")
    with pytest.raises(Refused, match="no edge system with a legal space"):
        table.sol.does(playing.explore_edge)


@pytest.mark.clause("age-of-exploration.5")
@pytest.mark.parametrize(("tile", "roll", "frontier"), [("50", 1, True), ("35", 9, False), ("117", 1, True)])
def test_a_tile_without_planets_gets_a_frontier_token(tile, roll, frontier):
    table = exploring()
    leave_only(table, tile)
    draw(table, "302", roll)
    table.sol.chooses("403")
    assert (table.system("403").tile, table.system("403").frontier) == (tile, frontier)


def test_with_its_colour_used_up_nothing_is_placed_and_the_action_is_spent():
    table = exploring()
    leave_only(table, "35")
    draw(table, "302", 2)
    assert "No unused red tile is left" in table.said
    assert table.sol.asked is None
    assert table.sol.view.technologies[-1].exhausted


def test_the_map_grows_until_every_tile_of_the_sets_is_used_once():
    table = exploring(sets="pok")
    while unused := [back for back in ("red", "blue") if galaxy.unused_tiles(table.game, back)]:
        table.sol.does(playing.explore_edge)
        draw(table, table.sol.options[-1], 1 if unused[0] == "red" else 10)
        table.sol.chooses(table.sol.options[-1])
    dealt = [s.tile for s in table.game.systems.values() if catalog.tiles[s.tile].back in ("red", "blue")]
    assert len(dealt) == len(set(dealt)) == 54
    assert max(system.hex.ring for system in table.game.systems.values() if system.hex) > 5


def test_a_second_explorer_waits_for_the_first_to_place():
    table = exploring()
    tile = draw(table, "302", 5)
    with pytest.raises(Refused, match=r"Waiting for Sol \(p0\) to place the new tile"):
        table.hacan.does(playing.explore_edge, "305")
    assert all(card.name != "Dark Energy Tap" for card in table.hacan.view.technologies)

    table.hacan.does(editing.skip)
    table.hacan.chooses("stop waiting")
    assert tile.id in galaxy.unused_tiles(table.game, "blue")


def test_with_no_map_it_states_the_rule_and_can_draw_again():
    table = exploring(map=None)
    table.next_roll(3)
    table.sol.does(playing.explore_edge)
    table.sol.chooses("roll")
    assert "touching at least 2 non-home systems" in table.said

    table.sol.chooses("Already on our table: draw again")

    first, second = table.game.used_tiles
    assert first != second
    assert catalog.tiles[second].back == "red"
    assert "rolls" not in table.said
    assert table.view().waiting == []


def test_without_the_event_there_is_no_draw():
    with pytest.raises(Refused, match="needs the Age of Exploration event"):
        Table().sol.does(playing.explore_edge)


@pytest.mark.clause("events.1")
def test_an_event_is_refused_without_the_set_that_it_needs():
    with pytest.raises(Refused, match="Age of Exploration needs Prophecy of Kings"):
        Table(sets="base", events="age of exploration")
    events = Table(sets="base", events="Wild, Wild Galaxy, random 13").game.events
    assert len(set(events)) == 14
    assert all(not catalog.events[id].needs for id in events)
