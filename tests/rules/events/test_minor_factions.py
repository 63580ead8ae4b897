"""Minor Factions."""

from collections import Counter

import pytest

from rules import Refused, catalog
from rules.commands import editing, lobby, playing
from rules.commands.lobby import Choices
from rules.core import alliance_cards, decks, galaxy, map_building, map_layouts, map_setup, notices, planets, units
from rules.core.control import GainControl
from rules.core.purging import PurgePlanet
from rules.engine import answers, dice, hooks, runner
from rules.engine.hexes import Hex
from rules.engine.state import NEUTRAL, Person, Zone
from rules.events.minor_factions.dealing import Minors
from tests.support.board import THREE_PLAYER_MAP, Board
from tests.support.fronts import run
from tests.support.table import Table

FACTIONS = ("sol", "hacan", "yin", "letnev", "muaat", "arborec", "winnu", "naalu")
SPACES = ("203", "207", "211")  # between the homes of the three-player map
TRAITS = {"cultural", "hazardous", "industrial"}


def string(*tiles):
    spaces = THREE_PLAYER_MAP.split()
    for label, tile in zip(SPACES, tiles, strict=False):
        spaces[Hex.labelled(label).index_in_string - 1] = tile
    return " ".join(spaces)


def board_with(*tiles, factions=FACTIONS[:3], sets="all", events=""):
    return Board(*factions, sets=sets, map=string(*tiles), events=f"minor factions, {events}")


def starting(map, factions=FACTIONS[:3], sets="all", seed=0):
    return Table(*factions, mode="full", sets=sets, map=map, events="minor factions", seed=seed)


def settle_galaxy(table):
    """Take every suggestion until the galaxy is done, in one move so as to be quick."""

    def answer_all(game):
        while not game.custodians:
            asked = next(each for each in runner.questions(game) if each.manner.awaited)
            answers.answer(game, asked.seat, asked.id, answers.prompt_of(game, asked).suggested)

    table.move(None, answer_all)
    return table


def minors(table):
    return {minor.faction: minor for minor in table.game.recall(Minors).dealt}


def garrison(table, faction):
    here = units.at(table.game, minors(table)[faction].system, NEUTRAL)
    assert {unit.model for unit in here} == {"infantry"}
    return dict(Counter(unit.planet for unit in here))


def take(board, seat, *ids):
    for id in ids:
        board.planet(id).controller = (
            (seat + 1) % 3 if board.planet(id).controller is None else board.planet(id).controller
        )
        run(board, GainControl(seat, board.planet(id).id))


@pytest.fixture
def deals(monkeypatch):
    """`deals("keleres")` puts these factions on top of the deal, as far as they may be dealt."""
    wanted, pick = [], dice.pick

    def rigged(game, items, purpose):
        named = {each.short.lower(): each for each in items} if purpose == "the deal of minor factions" else {}
        return next((named[name] for name in wanted if name in named), None) or pick(game, items, purpose)

    monkeypatch.setattr(dice, "pick", rigged)
    return lambda *names: wanted.extend(names)


@pytest.mark.clause("minor-factions.1", "minor-factions.2", "minor-factions.3", "minor-factions.4")
@pytest.mark.parametrize("layout", map_layouts.LAYOUTS.values(), ids=map_layouts.LAYOUTS)
def test_in_a_random_galaxy_each_minor_home_takes_the_place_of_a_blue_tile(layout):
    table = settle_galaxy(starting(f"random {layout.id}", FACTIONS[: layout.players], seed=len(layout.id)))
    game, board = table.game, galaxy.by_hex(table.game)

    backs = Counter(galaxy.tile_of(board[hex]).back for hex in map_layouts.spaces(layout))
    extra = layout.speaker_tiles
    assert backs["blue"] == (layout.deal["blue"] - 1) * layout.players + extra.get("blue", 0)
    assert backs["red"] == layout.deal["red"] * layout.players + extra.get("red", 0)
    assert [galaxy.tile_of(board[Hex.at(index)]).back for index in layout.minor_homes] == ["green"] * layout.players
    assert [minor.placer for minor in minors(table).values()] == game.clockwise(game.speaker)
    assert len({system.tile for system in game.systems.values()}) == len(game.systems)
    for faction, minor in minors(table).items():
        assert game.playing(faction) is None
        assert not game.systems[minor.system].home
        assert sum(garrison(table, faction).values()) == 3


@pytest.mark.clause("minor-factions.2")
def test_a_random_galaxy_keeps_anomalies_from_a_minor_home_that_is_one(deals):
    deals("empyrean", "last bastion")
    for seed in range(3):
        board = galaxy.by_hex(starting("random", seed=seed).game)
        homes = [hex for hex, system in board.items() if system.tile in ("56", "92")]
        assert len(homes) == 2
        for hex in homes:
            assert not any(galaxy.anomalies(board[near]) for near in hex.neighbours() if near in board)


@pytest.mark.clause("minor-factions.1", "minor-factions.2", "minor-factions.3")
def test_in_a_built_galaxy_the_minor_homes_are_placed_first_in_speaker_order(deals):
    deals("xxcha")
    table = starting("build", FACTIONS[:6])
    first, second, *_ = (table.players[seat] for seat in table.game.clockwise(table.game.speaker))
    assert [hex.index_in_string for hex in first.asked.picture.spaces] == [8, 10, 12, 14, 16, 18]

    first.chooses("206", "Archon Tau")
    assert len(second.options) == 5
    while "minor faction" in (asked := next(player for player in table.players if player.asked)).asked.text:
        asked.accepts()
    assert Counter(catalog.tiles[tile].back for tile in map_building.hand(table.game, 0)) == {"blue": 2, "red": 2}
    settle_galaxy(table)

    assert table.system("206").tile == "14"
    assert garrison(table, "xxcha-kingdom") == {"archon-ren": 1, "archon-tau": 2}
    assert len(galaxy.by_hex(table.game)) == 37


@pytest.mark.clause("minor-factions.2", "minor-factions.3", "minor-factions.6")
def test_a_string_may_name_some_minor_homes_and_leave_room_for_the_rest(deals):
    deals("argent")
    table = settle_galaxy(starting(string("92", "0", "6")))

    assert [table.system(label).tile for label in SPACES] == ["92", "58", "6"]
    assert [galaxy.home_of(table.game, seat).hex.label for seat in range(3)] == ["301", "307", "313"]
    assert garrison(table, "argent-flight") == {"valk": 1, "ylir": 1, "avar": 1}
    assert garrison(table, "last-bastion") == {"ordinian": 3}
    assert set(planets.view(table.game, table.game.planets["ordinian"]).traits) == TRAITS
    assert not planets.view(table.game, table.game.planets["revelation"]).traits
    assert planets.system_view(table.game, table.system("203")).name == "Minor Last Bastion"
    assert "Last Bastion (203)" in "".join(notices.lines(table.game))


@pytest.mark.clause("minor-factions.2")
@pytest.mark.parametrize(
    "map",
    [
        string("0", "0", "0").replace("-1", "0"),  # as tools write it that have no other mark for a gap
        string("0", "0", "0").replace(" 0 36", " 1 36"),  # with a player's home named
        string("5", "6", "7").replace(" 0 36", " 8 36"),  # with a home named for a faction that nobody picked
        THREE_PLAYER_MAP.replace(" 46 ", " 0 ").replace(" 47 ", " 0 ").replace(" 48 ", " 5 "),  # no printed shape
    ],
)
def test_the_players_homes_are_told_from_the_minor_ones(map):
    table = settle_galaxy(starting(map))

    assert [galaxy.home_of(table.game, seat).hex.label for seat in range(3)] == ["301", "307", "313"]
    assert len(minors(table)) == 3
    assert len(galaxy.by_hex(table.game)) == 28


@pytest.mark.parametrize(
    ("map", "refusal"),
    [
        ("rulebook", "needs 3 spaces.*marks none.*`random` and `build`"),
        (THREE_PLAYER_MAP.replace("-1", "0"), "marks none"),
        (string("5", "0"), "marks 2"),
        (string("5", "1", "6"), "Sol a minor faction at 207"),
        (string("5", "5", "6"), "Arborec a minor faction at 207"),
    ],
)
def test_a_map_with_no_room_is_refused_before_any_faction_is_dealt(map, refusal):
    game = lobby.new_game(Person(1, "host"), bytes(32), "Test")
    lobby.configure(game, Choices(events="minor factions", map=map))
    for number, faction in enumerate(("sol", None, None)):
        lobby.join(game, Person(number, "p"), faction)

    with pytest.raises(Refused, match=refusal):
        map_setup.check(game)


def test_no_player_is_given_a_home_that_the_map_names_for_a_minor_faction(monkeypatch):
    offered, pick = set(), dice.pick
    monkeypatch.setattr(
        dice, "pick", lambda game, items, why: offered.update(map(str, items)) or pick(game, items, why)
    )
    table = starting(string("2", "58", "17"), ("keleres", "?b", "?c"))

    assert table.game.players[0].variant == "keleres-xxcha"
    assert "federation-of-sol" in offered
    assert "ghosts-of-creuss" not in offered


@pytest.mark.clause("minor-factions.2", "minor-factions.3")
def test_a_gate_takes_the_space_and_the_home_beside_the_board_is_the_minor_system(deals):
    deals("crimson")
    table = settle_galaxy(starting(string("51", "0", "5")))

    assert [table.system(label).tile for label in SPACES[:2]] == ["17", "94"]
    assert (garrison(table, "ghosts-of-creuss"), garrison(table, "crimson-rebellion")) == (
        {"creuss": 3},
        {"ahk-creuxx": 3},
    )
    system = table.game.systems[table.game.planets["creuss"].system]
    assert (system.hex, system.home, table.system("203").frontier) == (None, False, True)
    assert "Creuss (203)" in "".join(notices.lines(table.game))


@pytest.mark.clause("minor-factions.2")
@pytest.mark.parametrize(
    ("factions", "dealt", "tiles"),
    [
        (("argent", "sol", "yin"), ("keleres", "mentak", "xxcha", "winnu"), ["14", "2", "7"]),
        (("argent", "mentak", "xxcha"), ("keleres", "muaat", "winnu", "nekro"), ["4", "7", "8"]),
        (("keleres-mentak", "sol", "yin"), ("mentak", "argent", "xxcha", "winnu"), ["58", "14", "7"]),
    ],
)
def test_keleres_borrow_a_free_home_and_never_meet_all_three_lenders(deals, factions, dealt, tiles):
    deals(*dealt)
    assert [minor.tile for minor in minors(starting("random", factions)).values()] == tiles


@pytest.mark.clause("minor-factions.5")
def test_the_side_of_the_firmaments_tile_decides_the_card(deals):
    deals("firmament")
    dealt = (next(iter(minors(starting(string("0", "0", "0"), seed=seed)).values())) for seed in range(6))

    assert {(minor.tile, minor.faction) for minor in dealt} == {("96A", "firmament"), ("96B", "obsidian")}


@pytest.mark.clause("minor-factions.4", "minor-factions.6")
def test_a_minor_planet_is_no_home_and_is_explored_from_any_deck():
    board = board_with("5", "6", "7")
    assert not planets.is_home(board.game, board.planet("Nestphar"))
    board.leave_only(decks.EXPLORATION["industrial"], "industrial-relic-fragment")
    board.game.units = {}
    board.place(board.sol, "1 carrier, 1 infantry", "203")

    board.sol.chooses("tactical", "203", "1 infantry")
    assert {label.lower() for label in board.sol.options} == TRAITS
    board.sol.chooses("industrial")

    assert "Industrial Relic Fragment" in board.said
    assert alliance_cards.of(board.game, 0) == ["arborec"]


@pytest.mark.clause("minor-factions.5")
def test_the_card_moves_only_when_one_other_player_holds_every_planet():
    board = board_with("14", "6", "7")
    commander = alliance_cards.COMMANDER(board.game, "xxcha-kingdom")
    assert {"xxcha-kingdom", "l1z1x-mindnet", "winnu"}.isdisjoint(alliance_cards.in_box(board.game))

    take(board, 0, "Archon Ren")
    assert not hooks.has(board.game, 0, commander)
    take(board, 0, "Archon Tau")
    assert hooks.has(board.game, 0, commander)
    take(board, 1, "Archon Ren")
    take(board, 2, "Archon Tau")
    assert alliance_cards.holders(board.game, "xxcha-kingdom") == [0]
    take(board, 2, "Archon Ren")
    assert alliance_cards.holders(board.game, "xxcha-kingdom") == [2]


@pytest.mark.clause("minor-factions.5")
def test_a_purge_may_complete_a_players_hold_and_the_card_outlasts_the_last_planet():
    board = board_with("14", "6", "7")
    take(board, 0, "Archon Ren")

    run(board, PurgePlanet("archon-tau", "a test"))
    assert alliance_cards.of(board.game, 0) == ["xxcha-kingdom"]
    run(board, PurgePlanet("archon-ren", "a test"))
    assert alliance_cards.of(board.game, 0) == ["xxcha-kingdom"]


@pytest.mark.clause("minor-factions.5")
def test_the_card_follows_an_edit_as_the_turn_ends_and_a_station_is_not_needed():
    board = board_with("92", "6", "7")
    board.hacan.does(editing.planet, "Ordinian", player=1)
    board.end_action_phase()

    assert alliance_cards.of(board.game, 1) == ["last-bastion"]


@pytest.mark.clause("minor-factions.5")
def test_without_prophecy_of_kings_there_is_no_card():
    board = board_with("5", "6", "7", sets="base")
    take(board, 0, "Nestphar")

    assert board.planet("Nestphar").controller == 0
    assert alliance_cards.of(board.game, 0) == []


@pytest.mark.clause("minor-factions.6", "dangerous-wilds.1", "dangerous-wilds.2", "dangerous-wilds.3")
def test_under_dangerous_wilds_a_minor_planet_has_both_garrisons_and_teaches():
    board = board_with("5", "6", "7", sets="base", events="dangerous wilds")
    assert garrison(board, "arborec") == {"nestphar": 6}
    board.game.units = {id: unit for id, unit in board.game.units.items() if unit.owner != NEUTRAL}

    run(board, GainControl(1, "winnu"))
    board.hacan.chooses("Assault Cannon")
    board.end_action_phase()
    board.play_until("strategy")

    assert garrison(board, "arborec") == {"nestphar": 6}


@pytest.mark.clause("minor-factions.2", "minor-factions.5", "minor-factions.6")
def test_a_companion_game_deals_leaving_out_factions_that_it_did_not_know(deals):
    deals("yin", "hacan", "sol", "winnu", "nekro", "muaat")
    table = Table("sol", "?b", "?c", events="minor factions")
    assert "1 blue tile fewer" in table.heard()
    assert not table.game.tracks

    table.b.does(playing.act, "deal")
    table.b.chooses("Yin, Hacan")
    assert list(minors(table)) == ["winnu", "nekro-virus", "embers-of-muaat"]
    assert "winnu" not in alliance_cards.in_box(table.game)
    assert not planets.is_home(table.game, table.game.planets["winnu"])
    table.c.does(playing.explore_planet, "Mordai II")
    assert {label.lower() for label in table.c.options} == TRAITS

    for player in (table.sol, table.b):
        player.does(playing.act, "take")
        player.chooses("Winnu")
        assert alliance_cards.holders(table.game, "winnu") == [player.seat]


def test_a_companion_table_may_name_the_factions_that_it_has_dealt():
    table = Table(events="minor factions")
    table.sol.does(playing.act, "name")
    table.sol.chooses("Keleres, Firmament, Argent", "Cronos Hollow")

    assert {id: minor.tile for id, minor in minors(table).items()} == {
        "obsidian": "96B",
        "argent-flight": "58",
        "council-keleres": "2",
    }
    assert notices.lines(table.game) == ["**Minor factions**: Obsidian, Argent and Keleres."]


def test_a_companion_map_names_the_minor_factions_or_keeps_room_for_them(deals):
    deals("nekro")
    table = Table("?a", "?b", "?c", events="minor factions", map=string("5", "0", "7"))
    assert list(minors(table)) == ["arborec", "winnu"]

    table.a.does(playing.act, "deal")
    table.a.chooses("Sol, Yin, Hacan")

    assert table.system("207").tile == "8"
    assert not table.game.units
    assert not table.game.tracks


def test_a_map_that_comes_after_the_deal_says_what_is_on_the_table(deals):
    deals("winnu", "nekro", "muaat")
    table = Table(events="minor factions")
    table.sol.does(playing.act, "deal")

    table.move(0, lambda game: lobby.change_settings(game, Person(100, "p0"), Choices(map=string("5", "0", "7"))))

    assert [table.system(label).tile for label in SPACES] == ["5", "8", "7"]
    assert table.game.planets["winnu"].system
    assert "embers-of-muaat" in alliance_cards.in_box(table.game)


def test_the_event_may_be_added_to_a_companion_game_whose_map_has_the_tiles():
    table = Table(map=string("5", "6", "7"))
    table.move(0, lambda game: lobby.change_settings(game, Person(100, "p0"), Choices(events="minor factions")))
    table.sol.does(playing.act, "name")
    table.sol.chooses("Winnu")

    assert set(table.game.planets["winnu"].traits) == TRAITS


@pytest.mark.clause("minor-factions.5")
def test_a_purge_never_costs_the_holder_their_card_but_a_later_conquest_does():
    board = board_with("14", "6", "7")
    take(board, 0, "Archon Ren", "Archon Tau")
    take(board, 1, "Archon Ren")

    run(board, PurgePlanet("archon-tau", "a test"))
    board.end_action_phase()
    assert alliance_cards.holders(board.game, "xxcha-kingdom") == [0]
    take(board, 2, "Archon Ren")
    assert alliance_cards.holders(board.game, "xxcha-kingdom") == [2]


@pytest.mark.clause("minor-factions.5")
def test_nova_seed_gives_the_card_to_nobody_as_the_planets_go_one_by_one():
    board = board_with("14", "6", "7", factions=("muaat", "hacan", "yin"))
    board.game.units, board.game.cards["leaders:adjudicator-baal"].zone = {}, Zone.PLAY
    board.place(board.hacan, "infantry", "Archon Ren")
    board.place(board.yin, "infantry", "Archon Tau")
    board.place(board.muaat, "war sun", "202")

    board.muaat.chooses("tactical", "203", "war sun", "nova seed")

    assert {"archon-ren", "archon-tau"} <= set(board.game.purged)
    assert alliance_cards.holders(board.game, "xxcha-kingdom") == []
    assert "Minor" not in planets.system_view(board.game, board.system("203")).name
