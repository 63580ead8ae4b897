import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Refused, parse_map
from rules.commands import editing, lobby
from rules.core import galaxy, map_choices, planets
from rules.engine.hexes import Hex
from tests.support.table import SIX_PLAYER_MAP, Table

PUBLISHED = tomllib.loads((Path(__file__).parents[1] / "support/published_maps.toml").read_text("utf-8"))["map"]
OFFICIAL = [each for each in PUBLISHED if "900B" not in each["string"]]


def homes(table):
    return sorted(
        s.hex.index_in_string for s in table.game.systems.values() if s.hex and (s.home or s.owner is not None)
    )


def strangers(count):
    return [f"?p{n}" for n in range(count)]


@pytest.mark.parametrize("published", OFFICIAL, ids=lambda each: f"{each['name']}, {each['players']}")
def test_a_published_map_loads_and_survives_a_round_trip(published):
    parsed = parse_map(published["string"])
    assert len(parsed.entries) == published["spaces"]
    assert parse_map(str(parsed)) == parsed
    assert str(parsed) == " ".join(published["string"].replace(",", " ").replace("c41", "ordinian").split())

    table = Table(*strangers(published["players"]), map=published["string"])
    assert table.p0.asked is None
    placed = galaxy.map_string(table.game).entries
    assert [each for each in placed if each.tile not in ("0", "-1")] == [
        each for each in parsed.entries if each.tile not in ("0", "-1")
    ]


def test_unofficial_tiles_are_refused_by_name_and_position():
    (unofficial,) = (each for each in PUBLISHED if each not in OFFICIAL)
    with pytest.raises(Refused) as refusal:
        parse_map(unofficial["string"])
    assert "“901B0” at position 401 (entry 37)" in str(refusal.value)
    assert all(f"{tile}B0" in str(refusal.value) for tile in range(900, 907))


@pytest.mark.parametrize(
    "typed",
    [
        "{112},19,83a2,0,-1,84A,19",
        "  {112}  019\n083A2\r\n00\t-1 84 19 ",
        '"{112} 19 83A2 0 -1 84a0 19"',
        "```\n{ 112 } 19, 83A2, 0, −1, 84A, 19,\n```",
        "```text\n{112} 19 83A120 0 -1 84A0 19```",
        "\ufeff“{112}\u00a019;83A-2;0;–1;84A;19”",
        "```text {112} 19 83A2 0 ‐1 84A 19 ```",
        "**Map string:** ||{112} 19 83A2 0 -1 84A 19||",
        "> \u202a{112}\u200e 19\u2060 83A2，0、-1|84A １９\u202c",
        "['{112}', '19', '83A2', '0', '-1', '84A', '19']",
    ],
)
def test_one_map_however_it_is_pasted(typed):
    assert str(parse_map(typed)) == map_choices.read(typed, companion=False) == "{112} 19 83A2 0 -1 84A0 19"


def test_braces_round_the_whole_string_name_no_centre():
    assert str(parse_map("{19, 20, 0,}")) == "19 20 0"


def test_a_link_to_a_map_is_called_one():
    with pytest.raises(Refused, match="is a link"):
        map_choices.read("https://maps.example/?tiles=18,19", companion=False)


@pytest.mark.parametrize("typed", ["", "``", "19 83A7", "19 19B", "19 {18}", "{999} 19", "19 " * 400, "-2"])
def test_a_bad_map_string_is_refused(typed):
    with pytest.raises(Refused):
        parse_map(typed)


@settings(derandomize=True, max_examples=300, database=None)
@given(st.text("0123456789ABab-{}, \n`'c²") | st.text())
def test_any_text_is_either_read_or_refused(typed):
    try:
        parsed = parse_map(typed)
    except Refused:
        return
    assert parse_map(str(parsed)) == parsed


def test_positions_are_labelled_without_limit():
    for index in range(1300):
        hex = Hex.at(index)
        assert (hex.index_in_string, Hex.labelled(hex.label)) == (index, hex)
    assert [Hex.at(index).label for index in (0, 1, 7, 19, 36)] == ["000", "101", "201", "301", "318"]


def test_a_rotated_hyperlane_keeps_its_turn():
    table = Table(map="83A2 0 0 0")
    assert planets.system_view(table.game, table.system("101")).lanes == ((3, 0),)


def test_spare_zeros_are_gaps_where_a_layout_says_so():
    rulebook = next(each for each in OFFICIAL if each["name"] == "PoK rulebook map" and each["players"] == 3)
    assert homes(Table(map=rulebook["string"])) == [19, 25, 31]


def test_spare_zeros_that_match_no_layout_are_put_to_the_creator():
    table = Table(map=SIX_PLAYER_MAP)
    assert len(table.sol.asked.picture.spaces) == 6

    table.sol.chooses("301, 307, 313")

    assert homes(table) == [19, 25, 31]
    assert [table.system(label).tile for label in ("301", "307", "313")] == ["1", "16", "14"]


def test_too_few_homes_stop_the_start():
    with pytest.raises(Refused, match="room for 2 home systems, and 3 are playing"):
        Table(map="19 0 20 0 21 22")


def test_a_named_home_is_its_factions_and_otherwise_an_ordinary_system():
    table = Table("hacan", "creuss", "xxcha", map="1 16 19 17 20 0")
    assert not table.system("101").home
    assert (table.system("102").home, table.system("102").owner) == (True, table.hacan.seat)
    gate = table.system("104")
    assert (gate.home, gate.frontier) == (False, True)
    assert [s.tile for s in table.game.systems.values() if s.hex is None and s.home] == ["51"]


def test_a_repeated_tile_gives_planets_of_their_own():
    table = Table(map="26 26 19 0 0 0")
    names = [planets.name(table.game, planet) for planet in table.game.planets.values() if planet.card == "lodor"]
    assert names == ["Lodor (101)", "Lodor (102)"]


@pytest.mark.clause("core-exploration.5", "station.6")
def test_frontier_tokens_go_where_there_is_no_planet():
    table = Table(map="46 41 83A 19 117 0 0 0")
    assert [table.system(f"10{n}").frontier for n in range(1, 6)] == [True, True, False, False, True]


@pytest.mark.clause("te.3")
def test_the_centre_follows_the_sets():
    assert [Table(sets=sets, map="0 0 0").system("000").tile for sets in ("pok", "te")] == ["18", "112"]


def test_homes_move_with_the_seating():
    table = Table(map="0 19 0 20 0 21")
    table.sol.does(editing.seating, table.xxcha.seat, 1)
    assert [table.system(label).tile for label in ("101", "103", "105")] == ["14", "1", "16"]


def test_a_faction_given_after_the_start_gets_its_home_and_technologies():
    table = Table("?ann", "hacan", "xxcha", map="0 19 0 20 0 21")
    for faction, tile, technology in (("creuss", "17", "Gravity Drive"), ("yin", "3", "Sarween Tools")):
        table.move(0, lambda game, faction=faction: lobby.join(game, game.room.people[0], faction))
        assert table.system("101").tile == tile
        assert [card.name for card in table.ann.view.technologies] == [technology]
