import pytest

from rules import Refused
from rules.commands import playing
from rules.core import planets, points, purging
from rules.core.control import GainControl
from rules.core.structures import Placement
from rules.engine import cards
from rules.engine.state import Phase, Zone
from rules.events.monuments_to_the_ages import Monument, Monuments
from tests.support.board import Board
from tests.support.fronts import run
from tests.support.table import Table


def builders(events="monuments"):
    """Sol is to move, with Construction. Sol holds Lodor and Hacan Saudor, and both have 10 trade goods."""
    board = Board(events=events, picks=("construction", "trade", "warfare", "technology", "imperial", "politics"))
    while board.game.active != board.sol.seat:
        board.move(None, lambda game: setattr(game, "acted", True))
        board.awaited[0].chooses("end")
    for player, planet in ((board.sol, "Lodor"), (board.hacan, "Saudor")):
        board.place(player, "infantry", planet)
        board.state(player).goods = 10
    return board


def erect(board, planet, *commodities):
    built = board.game.memory(Monuments).built
    for number in commodities:
        built.append(Monument(f"built-{len(built)}", board.planet(planet).id, number))


def monuments(board):
    seen = (planet for system in planets.board(board.game) for planet in system.planets)
    return {planet.name: [marker.count for marker in planet.markers] for planet in seen if planet.markers}


@pytest.mark.clause("monuments-to-the-ages.1")
def test_construction_offers_monuments_to_its_holder_and_to_followers():
    board = builders()
    board.sol.chooses("construction", "space dock on lodor", "monument", "pds on lodor", "place the pds")
    board.hacan.chooses("follow", "pds on saudor", "monument")
    board.play_until("end")

    assert monuments(board) == {"Lodor": [0], "Saudor": [0]}
    assert (board.units(board.sol, "Lodor"), board.units(board.hacan, "Saudor")) == (
        "1 infantry and 1 PDS",
        "1 infantry",
    )
    assert (board.state(board.sol).goods, board.state(board.hacan).goods) == (5, 5)
    assert board.game.systems[board.planet("Saudor").system].tokens == [board.hacan.seat]
    assert "Monuments (2 of 3): Lodor: 0 commodities" in " ".join(board.view().notes)


@pytest.mark.clause("monuments-to-the-ages.1")
def test_no_piece_is_taken_off_the_board_for_a_structure_that_is_never_placed():
    board = builders()
    board.place(board.sol, "2 space dock", "Wellon")
    board.sol.chooses("construction", "space dock on lodor", "monument")
    assert (board.units(board.sol, "Wellon"), monuments(board)) == ("2 space docks", {"Lodor": [0]})


@pytest.mark.clause("monuments-to-the-ages.1", "monuments-to-the-ages.2")
@pytest.mark.parametrize(
    ("model", "planet", "goods", "standing", "offered"),
    [
        ("pds", "lodor", 5, 2, True),
        ("pds", "lodor", 5, 3, False),
        ("pds", "lodor", 4, 0, False),
        ("pds", "jord", 5, 0, False),
        ("infantry", "lodor", 5, 0, False),
    ],
)
def test_when_a_monument_is_offered(model, planet, goods, standing, offered):
    board = builders()
    erect(board, "Lodor", *[0] * standing)
    board.state(board.sol).goods = goods
    run(board, Placement(board.sol.seat, model, planet))
    assert [(player.seat, player.asked.topic) for player in board.awaited] == [(0, "monument" if offered else "turn")]


@pytest.mark.clause("monuments-to-the-ages.3", "monuments-to-the-ages.4")
def test_monuments_grow_each_status_phase_and_pay_only_their_planets_controller():
    board = builders("monuments, age of commerce")
    erect(board, "Lodor", 1, 5)
    erect(board, "Wellon", 2)
    board.place(board.hacan, "infantry", "Lodor")
    board.planet("Lodor").coexisting = [board.hacan.seat]
    assert board.sol.points == 1
    board.end_action_phase()
    assert monuments(board) == {"Lodor": [2, 6], "Wellon": [3]}
    assert [player.points for player in board.players] == [2, 0, 0]
    assert board.state(board.sol).commodities == 0


@pytest.mark.clause("monuments-to-the-ages.3", "monuments-to-the-ages.4")
def test_all_grow_at_once_and_the_lowest_initiative_wins_before_any_scoring():
    board = builders()
    erect(board, "Lodor", 2)
    erect(board, "Saudor", 2, 2)
    points.add(board.game, board.sol.seat, 9, "a head start")
    points.add(board.game, board.hacan.seat, 9, "a head start")
    board.end_action_phase()
    assert (board.game.winners, board.hacan.points) == ([board.sol.seat], 11)


@pytest.mark.clause("monuments-to-the-ages.4", "monuments-to-the-ages.5")
@pytest.mark.parametrize(("answer", "left", "winners"), [("keep", [3, 1], [1]), ("1", [1], [])])
def test_a_conqueror_may_destroy_monuments_before_they_win_the_game(answer, left, winners):
    board = builders()
    erect(board, "Lodor", 3, 1)
    points.add(board.game, board.hacan.seat, 9, "a head start")
    run(board, GainControl(board.hacan.seat, "lodor"))
    board.hacan.chooses(answer)
    assert (monuments(board), board.game.winners, board.sol.points) == ({"Lodor": left}, winners, 0)


def test_a_monument_survives_stellar_atomics_but_not_a_purge():
    board = builders("monuments, stellar atomics")
    erect(board, "Saudor", 3)
    board.sol.does(playing.act, "strike")
    board.sol.chooses("saudor")
    assert board.hacan.points == 1
    points.add(board.game, board.hacan.seat, -1, "an agenda")
    run(board, purging.PurgePlanet("saudor", "a card"))
    assert (board.hacan.points, board.game.recall(Monuments).built) == (0, [])


def test_one_can_be_built_by_hand_and_a_mistake_can_be_removed():
    board = builders()
    board.hacan.does(playing.act, "build")
    assert board.hacan.options == ["Saudor"]
    board.hacan.chooses("saudor")
    assert (monuments(board), board.state(board.hacan).goods) == ({"Saudor": [0]}, 5)
    board.hacan.does(playing.act, "correct")
    board.hacan.chooses("remove")
    assert not monuments(board)


@pytest.mark.clause(*(f"monuments-to-the-ages.{n}" for n in range(1, 6)))
def test_a_companion_game_keeps_the_monuments_and_their_points():
    table = Table("?sol", "?hacan", "xxcha", events="monuments")
    for planet in ("lodor", "quann", "quann"):
        table.sol.does(playing.act, "build")
        table.sol.chooses(planet)
    with pytest.raises(Refused, match="the limit"):
        table.hacan.does(playing.act, "build")
    table.sol.does(playing.act, "correct")
    table.sol.chooses("lodor", 5)
    table.sol.does(playing.next_phase, Phase.STATUS)
    assert table.sol.points == 2

    table.hacan.does(playing.act, "took")
    table.hacan.chooses("lodor", "keep")
    table.hacan.does(playing.act, "took")
    table.hacan.chooses("1, 2")
    assert (table.sol.points, table.hacan.points) == (0, 2)
    assert table.view().notes == ["Monuments (1 of 3): Lodor: 6 commodities, worth 2 points to p1."]


@pytest.mark.parametrize(("answer", "scored"), [("monument", 0), ("place the pds", 1)])
def test_a_monument_is_no_structure_for_an_objective(answer, scored):
    board = builders()
    for card in list(cards.within(board.game, "objectives", Zone.PLAY)):
        cards.to_deck(board.game, card.id)
    cards.put(board.game, "objectives:build-defenses", Zone.PLAY)
    board.place(board.sol, "pds", "Jord")
    board.sol.chooses("construction", "pds on jord", "pds on lodor", answer)
    board.end_action_phase()
    board.play_until("tokens")
    assert board.sol.points == scored
