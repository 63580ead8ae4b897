from collections import Counter

import pytest

from rules import Refused, catalog, parse_map
from rules.commands import editing, options
from rules.core import galaxy, map_building, map_choices, map_layouts, map_presets, map_setup, map_slices, views
from rules.engine import answers, runner
from rules.engine.hexes import Hex
from rules.engine.state import Mode
from tests.support.table import Table

FACTIONS = ("sol", "hacan", "xxcha", "creuss", "letnev", "yin", "muaat", "arborec")
LAYOUTS = map_layouts.LAYOUTS


def seated(map, players=6, sets="pok", seed=0, speaker=0):
    """A full game that is ready for its galaxy."""
    table = Table(*FACTIONS[:players], sets=sets, seed=seed)
    settings = table.game.settings
    settings.mode, settings.map, table.game.speaker = Mode.FULL, options.read_map(map, companion=False), speaker
    return table


def lay_out(table):
    table.move(None, lambda game: runner.open_track(game, None, map_setup.lay_out(game, 0)))
    return table


def made(*args, **choices):
    return lay_out(seated(*args, **choices))


def sets_for(layout):
    return ",".join((layout.set, *layout.needs))


def dealt(table):
    """The blue and red tiles on the board, by space."""
    tiles = {hex: galaxy.tile_of(system) for hex, system in galaxy.by_hex(table.game).items()}
    return {hex: tile for hex, tile in tiles.items() if tile.back in ("blue", "red")}


def touching(table):
    tiles = dealt(table)
    return [
        (tile.id, other.id)
        for hex, tile in tiles.items()
        for other in (tiles[near] for near in hex.neighbours() if near in tiles)
        if (tile.anomalies and other.anomalies) or set(tile.wormholes) & set(other.wormholes)
    ]


def homes(table):
    """Each player's space on the map, in seating order."""
    owned = {system.owner: hex for hex, system in galaxy.by_hex(table.game).items()}
    return [owned[seat].index_in_string for seat in table.game.seating]


def goods(table):
    return [table.game.players[seat].goods for seat in table.game.seating]


def assert_complete(table, layout):
    tiles = [system.tile for system in table.game.systems.values()]
    assert len(tiles) == len(set(tiles))
    assert {catalog.tiles[tile].set for tile in tiles} <= set(table.game.sets)
    assert set(dealt(table)) == set(map_layouts.spaces(layout))
    assert Counter(tile.back for tile in dealt(table).values()) == {
        back: layout.deal[back] * layout.players + layout.speaker_tiles.get(back, 0) for back in ("blue", "red")
    }
    assert homes(table) == list(layout.homes)
    assert ("82A" in tiles) == ("pok" in table.game.sets)
    assert not table.game.tracks
    pictures = [news.picture for news in table.last.public if news.picture]
    assert len(pictures[-1].systems) == len(tiles)


def placer(table):
    return next((player for player in table.players if player.asked), None)


def place_as_suggested(table):
    """Answer every prompt that is left, in one move so as to be quick."""

    def answer_all(game):
        while questions := runner.questions(game):
            (asked,) = questions
            answers.answer(game, asked.seat, asked.id, answers.prompt_of(game, asked).suggested)

    table.move(None, answer_all)


def placings(table):
    """Who placed a tile where, in order, as the table heard it."""
    names = {table.game.name(seat): seat for seat in table.game.seating}
    told = (line.partition(" places tile ") for line in table.heard().splitlines())
    return [(names[who], Hex.labelled(rest.split()[2])) for who, _, rest in told if rest]


def rig(table, hands, **placed):
    """Give the players these hands, and put tiles on the board: `at101="41"`."""
    table.game.memory(map_building.Building).hands.update(hands)
    for space, tile in placed.items():
        galaxy.place(table.game, tile, Hex.labelled(space.removeprefix("at")))
    table.move(None, lambda game: None)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Random", "random"),
        ("rand", "random"),
        (" BUILD ", "build"),
        ("random 5p hyperlanes", "random 5p-hyperlanes"),
        ("build: six players, large", "build 6p-large"),
        ("random 8 alt", "random 8p-alternate"),
        ("build 5", "build 5p"),
        ("7p", "random 7p"),
        ("Rule book", "rulebook"),
        ("three’s company", "threes-company"),
        ("thunder", "thunder-dreaming"),
        ("{ordinian} 19, 20, 0", "{ordinian} 19 20 0"),
        ("none", ""),
    ],
)
def test_the_map_option_is_forgiving(typed, kept):
    assert options.read_map(typed, companion=False) == kept
    assert options.read_map(kept, companion=False) == kept


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("randon", "Did you mean random"),
        ("milty", "a map string, a preset's name, `rulebook`, `random` or `build`"),
        ("random spiral", "no layout called “spiral”"),
        ("build hyperlanes", "could be 4p-hyperlanes, 5p-hyperlanes"),
        ("19 20 oops 21", "“oops” at position 103"),
    ],
)
def test_a_map_that_cannot_be_read_is_refused_with_help(typed, refusal):
    with pytest.raises(Refused, match=refusal):
        options.read_map(typed, companion=False)


def test_every_suggested_name_is_a_different_map_and_a_companion_game_takes_only_presets():
    assert len({options.read_map(name, companion=False) for name in map_choices.NAMES}) == len(map_choices.NAMES)
    for name in map_choices.NAMES:
        if name in map_choices.PRESET_NAMES:
            assert options.read_map(name) == options.read_map(name, companion=False)
        else:
            with pytest.raises(Refused, match="the one on your table"):
                options.read_map(name)


@pytest.mark.parametrize(
    ("map", "players", "sets", "refusal"),
    [
        ("rulebook", 7, "base", "no map for 7 players"),
        ("random", 8, "te", "no galaxy for 8 players"),
        ("build", 7, "base", "no galaxy for 7 players"),
        ("random 6p", 5, "pok", "is for 6 players.*`5p` or `5p-hyperlanes`"),
        ("build 6p-large", 6, "te", "needs Prophecy of Kings"),
        ("Thunder Dreaming", 5, "te", "for 6 players, and 5 are playing"),
        ("Thunder Dreaming", 6, "pok", "needs Thunder's Edge"),
        ("19 0 20 0", 3, "base", "room for 2 home systems"),
    ],
)
def test_a_map_that_does_not_fit_is_refused_before_anything_is_placed(map, players, sets, refusal):
    game = seated(map, players, sets).game
    for attempt in (map_setup.check, lambda game: map_setup.lay_out(game, 0)):
        with pytest.raises(Refused, match=refusal):
            attempt(game)
    assert not game.systems


def test_too_few_tiles_are_refused():
    table = seated("random", 6, "base")
    galaxy.mark_used(table.game, "41")
    with pytest.raises(Refused, match="takes 12 red tiles, and these sets leave 11"):
        lay_out(table)


@pytest.mark.parametrize("id", map_presets.PRESETS)
def test_a_preset_is_laid_out_as_printed(id):
    preset = map_presets.PRESETS[id]
    table = made("rulebook" if preset.rulebook else preset.name, preset.players, preset.rulebook or "all")

    assert not table.game.tracks
    assert preset.name in table.said
    assert sorted(homes(table)) == [n for n, entry in enumerate(preset.map.entries, 1) if entry.tile == "0"]
    placed = [entry for entry in galaxy.map_string(table.game).entries if entry.tile != "-1"]
    printed = [entry for entry in preset.map.entries if entry.tile != "-1"]
    assert all(want.tile == "0" or got == want for got, want in zip(placed, printed, strict=True))
    assert len({entry.tile for entry in placed}) == len(placed)


def test_a_companion_game_takes_a_preset_and_no_trade_goods():
    table = Table(*FACTIONS[:5], sets="base", map="rulebook")
    assert table.system("101").tile == "22"
    assert goods(table) == [0] * 5


@pytest.mark.clause("core-setup.2", "core-setup.4", "core-setup.6", "core-setup.8")
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("all_sets", [False, True])
def test_a_random_galaxy_is_complete_legal_and_even(layout, all_sets):
    for seed in range(2):
        table = made(f"random {layout.id}", layout.players, "all" if all_sets else sets_for(layout), seed)

        assert_complete(table, layout)
        assert touching(table) == []
        assert len(table.last.chances) == 1
        lanes = [str(entry) for entry in galaxy.map_string(table.game).entries if entry.tile[-1] in "AB"]
        assert lanes == [word for word in layout.template.split() if word not in ("_", "0", "-1")]
        shares = map_slices.shares(layout.id)
        planets = [(shares[hex], catalog.planets[id]) for hex, tile in dealt(table).items() for id in tile.planets]
        for worth in (lambda p: p.resources, lambda p: p.influence, lambda p: len(p.specialties)):
            slices = [sum(share[n] * worth(planet) for share, planet in planets) for n in range(layout.players)]
            assert max(slices) - min(slices) <= 3 * map_slices.WHOLE


def test_a_slice_is_what_lies_nearest_with_hyperlanes_followed():
    def first_slice(layout, home):
        shares = map_slices.shares(layout)
        return {hex.label: share[home] / map_slices.WHOLE for hex, share in shares.items() if share[home]}

    assert first_slice("6p", 0) == {"101": 1, "201": 1, "302": 1, "318": 1, "202": 0.5, "212": 0.5}
    assert [first_slice("5p-hyperlanes", home)["207"] for home in (2, 3)] == [0.5, 0.5]


def test_no_map_means_a_random_one_that_only_the_seed_decides():
    first, again, other = (
        str(galaxy.map_string(made(map, seed=seed).game)) for map, seed in (("", 1), ("random", 1), ("", 2))
    )
    assert first == again != other
    assert len(parse_map(first).entries) == 36


@pytest.mark.parametrize(
    ("players", "sets", "layout"),
    [(4, "all", "4p"), (5, "base", "5p"), (5, "all", "5p-hyperlanes"), (5, "te", "5p-hyperlanes-te"), (7, "pok", "7p")],
)
def test_the_usual_layout_follows_the_players_and_sets(players, sets, layout):
    assert LAYOUTS[layout].name + "**" in made("random", players, sets).said


@pytest.mark.clause("core-setup.7")
@pytest.mark.parametrize(
    ("map", "sets", "bonus"),
    [
        ("random", "base", [0, 2, 4, 2, 0]),
        ("rulebook", "base", [2, 4, 2, 0, 0]),  # the same shape, turned
        (map_presets.PRESETS["base-5p"].string, "pok", [2, 4, 2, 0, 0]),
        ("random", "pok", [0] * 5),
        ("rulebook", "pok", [0] * 5),
    ],
)
def test_the_cramped_seats_of_five_gain_trade_goods(map, sets, bonus):
    table = made(map, 5, sets)
    assert goods(table) == bonus
    assert ("gains 4 trade goods" in table.said) == any(bonus)


@pytest.mark.clause("core-setup.2", "core-setup.3", "core-setup.5", "core-setup.7")
@pytest.mark.parametrize(("id", "extras"), [("3p", 0), ("5p", 1), ("7p", 5), ("8p", 4)])
def test_a_galaxy_is_built_in_snake_order_ring_by_ring(id, extras):
    layout = LAYOUTS[id]
    table = made(f"build {id}", layout.players, sets_for(layout), speaker=2)
    hands = [map_building.hand(table.game, seat) for seat in table.game.seating]
    assert all(Counter(catalog.tiles[tile].back for tile in hand) == layout.deal for hand in hands)

    place_as_suggested(table)

    assert_complete(table, layout)
    lap = [*range(2, layout.players), 0, 1]
    seats, spaces = zip(*placings(table), strict=True)
    assert list(seats) == [2] * extras + ((lap + lap[::-1]) * 4)[: len(hands[0]) * layout.players]
    assert [hex.ring for hex in spaces] == sorted(hex.ring for hex in spaces)
    tiles = dealt(table)
    for seat, hand in enumerate(hands):
        assert {tiles[hex].id for who, hex in placings(table)[extras:] if who == seat} == set(hand)
    assert goods(table) == ([0, 2, 4, 2, 0] if id == "5p" else [0] * layout.players)
    assert map_building.hand(table.game, 0) == []


def test_dealt_tiles_are_secret_until_placed():
    table = made("build")
    labels = table.sol.options
    assert len(labels) == 5
    assert all(label in table.sol.heard and label not in table.hacan.heard for label in labels)
    assert table.hacan.asked is None
    before = table.view(table.hacan.seat)

    table.sol.chooses(labels[0])

    assert table.last.news == []
    assert table.view(table.hacan.seat) == before


def test_a_space_is_chosen_by_its_number_in_the_picture_and_back_returns_to_the_tiles():
    table = made("build")
    rig(table, {0: ["26", "19"]})
    table.sol.chooses("Wellon", "Back", "Lodor")
    assert table.sol.asked.picture.spaces[2] == Hex.labelled("103")

    table.sol.chooses(3)

    assert table.system("103").tile == "26"
    assert table.last.seen == []  # so it can be undone freely
    assert map_building.hand(table.game, 0) == ["19"]


@pytest.mark.clause("core-setup.6")
@pytest.mark.parametrize(
    ("there", "tile", "apart"), [("41", "42", True), ("39", "26", True), ("39", "25", False), ("41", "46", False)]
)
def test_anomalies_and_matching_wormholes_are_kept_apart(there, tile, apart):
    table = made("build")
    rig(table, {0: [tile, "19"]}, at101=there)
    table.sol.chooses(tile)
    spaces = [hex.label for hex in table.sol.asked.picture.spaces]
    assert spaces == (["103", "104", "105"] if apart else ["102", "103", "104", "105", "106"])


@pytest.mark.clause("core-setup.6")
def test_a_tile_with_no_legal_space_waits_while_another_has_one():
    table = made("build")
    rig(table, {0: ["43", "19", "20"]}, at101="41", at104="42")
    with pytest.raises(Refused, match="Anomalies may not touch"):
        table.sol.chooses("supernova")


@pytest.mark.clause("core-setup.6")
def test_anomalies_touch_when_nothing_else_is_possible():
    table = made("build")
    rig(table, {0: ["43", "44"]}, at101="41", at104="42")
    table.sol.chooses("supernova", "102")
    assert table.system("102").tile == "43"
    assert "No tile of theirs could" in table.said


def test_a_forced_placement_is_made_unasked_and_cannot_be_peeked_at_by_undoing():
    table = made("build")
    rig(table, {0: ["19", "20"], 1: ["21"]}, at101="22", at102="23", at103="24", at104="27")
    table.sol.chooses("19")
    assert not views.question(table.game, *answers.open_to(table.game, 0)).final  # a warning would be a hint

    table.sol.chooses("105")

    assert table.system("106").tile == "21"
    assert table.last.seen == ["another player's system tile"]


def test_a_real_set_up_asks_for_a_tile_and_then_for_its_space():
    table = Table(*FACTIONS[:6], mode="full", sets="pok", map="build")
    player = placer(table)
    tile = player.asked.options[0].id
    player.chooses(tile, "104")
    assert table.system("104").tile == tile and placer(table) is not player


@pytest.mark.clause("core-setup.6")
def test_skipping_every_question_builds_a_whole_galaxy():
    table = made("build", 3, "base")
    table.sol.chooses(table.sol.options[0])  # so that one skip falls on the choice of a space
    while placer(table):
        table.hacan.does(editing.skip)
        table.hacan.chooses("stop waiting")
    assert_complete(table, LAYOUTS["3p"])
    assert touching(table) == []


def test_a_tile_placed_by_hand_meanwhile_stops_nothing():
    table = made("build", 3, "base")
    tile = table.sol.asked.options[0].id
    table.sol.chooses(tile)
    table.hacan.does(editing.tile, "101", tile, False)
    assert table.sol.asked.topic == "tile"

    place_as_suggested(table)

    assert_complete(table, LAYOUTS["3p"])
