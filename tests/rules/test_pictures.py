"""What goes into the score board, the sheets, the closing chart and the mark of the last move."""

import msgspec

import render
from rules.core import galaxy, panels, planets, points, views
from rules.engine import cards
from rules.engine.pictures import Progress
from rules.engine.state import Zone
from tests.support.board import Board
from tests.support.table import Table


def sheet(table, of, viewer):
    view = views.view(table.game, viewer)
    return panels.sheet(view, view.players[of.seat], views.progress(table.game, viewer))


def end(table, *winners):
    table.move(None, lambda game: points.end_game(game, [each.seat for each in winners]))
    return next(news.picture for news in table.last.public if news.picture)


def trail(table):
    picture = views.board(table.game)
    labels = [system.hex.label for system in picture.systems]
    mark = picture.trail
    return mark and (labels[mark.system], sorted((labels[a], labels[b]) for a, b in mark.hops))


def test_the_score_board_has_who_scored_and_how_near_the_others_are():
    board, face = Board(), "objectives:expand-borders"
    cards.put(board.game, face, Zone.PLAY)
    points.add(board.game, board.xxcha.seat, 1, "Expand Borders", face)
    board.place(board.hacan, "1 infantry", "Lodor")

    picture = panels.score_board(board.view(), views.race(board.game))

    row = next(row for row in picture.panel.objectives if row.name == "Expand Borders")
    assert row.progress == (Progress(False, 0, 6), Progress(False, 1, 6), Progress(True))
    assert [player.points for player in picture.panel.players] == [0, 0, 1]
    assert "Expand Borders: scored by Xxcha" in render.describe(picture)


def test_a_sheet_names_a_hand_only_to_its_holder():
    def dealt(*faces):
        board = Board()
        board.deal(board.sol, *faces)
        return board

    one = dealt("action-cards:sabotage", "objectives:cut-supply-lines")
    other = dealt("action-cards:bunker", "objectives:mine-rare-metals")

    own = msgspec.json.encode(sheet(one, one.sol, one.sol.seat)).decode()
    assert "Sabotage" in own
    assert "Cut Supply Lines 0/1" in own
    for viewer in (None, one.hacan.seat):
        assert sheet(one, one.sol, viewer) == sheet(other, other.sol, viewer)
        assert "In hand: 1 secret objective, 1 action card" in render.describe(sheet(one, one.sol, viewer))


def test_the_chart_has_the_points_as_each_round_ended():
    board = Board()
    points.add(board.game, board.hacan.seat, 2, "Imperial")
    board.end_action_phase()
    board.play_until("strategy")
    points.add(board.game, board.hacan.seat, -1, "Mutiny")
    for _ in range(3):
        points.add(board.game, board.xxcha.seat, 1, "Imperial")

    chart = end(board, board.xxcha).panel

    assert chart.rounds == (1, 2)
    assert [(each.history, each.detail, each.won) for each in chart.players] == [
        ((0, 3), "Imperial +3", True),
        ((2, 1), "Imperial +2 · Mutiny -1", False),
        ((0, 0), "", False),
    ]


def test_a_game_that_never_knew_its_round_still_gets_a_summary():
    table = Table("sol", "hacan", "xxcha")
    table.game.round = 0
    points.add(table.game, table.hacan.seat, 4, "By hand")

    picture = end(table)

    assert picture.panel.rounds == ()
    assert [each.points for each in picture.panel.players] == [4, 0, 0]
    assert render.draw(picture)


def test_the_map_marks_the_last_activation_and_the_way_there():
    board = Board()
    board.clear()
    board.place(board.sol, "1 cruiser", "201")
    assert trail(board) is None

    board.sol.chooses("tactical", "000", "cruiser")
    assert trail(board) == ("000", [("101", "000"), ("201", "101")])

    board.play_until("turn")
    assert trail(board)[0] == "000"
    board.awaited[0].chooses("tactical", "104")
    assert trail(board) == ("104", [])


def test_a_tile_that_is_swapped_in_the_fracture_keeps_its_place():
    board = Board(sets="te")
    chain = [galaxy.place(board.game, f"fracture-{number}", None) for number in range(1, 8)]
    beside = galaxy.place(board.game, "43", None)
    chain[0].tile = chain[3].tile = "81"

    replaced = [planets.system_view(board.game, system).replaces for system in (*chain, beside)]

    assert replaced == ["fracture-1", "", "", "fracture-4", "", "", "", ""]
