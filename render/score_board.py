"""The score board: each player's points, then each objective with how near everyone is to it."""

from functools import partial

from render import owners, palette, panel, symbols
from render.geometry import Box
from render.owners import Livery
from render.panel import WIDTH, Panel
from render.pen import Pen
from rules.engine.pictures import ObjectiveRow, Progress, ScoreBoard, Standing

_TRACK = Box(450, 16, 830, 52)
_CELL_HEIGHT = 58
_GAP = 6


def lay_out(page: Panel, board: ScoreBoard) -> None:
    for player in board.players:
        page.row(76, partial(_player, player=player, target=board.target))
    page.skip(14)
    if not board.objectives:
        page.write("No objective has been revealed.", 28, palette.MUTED, lines=1)
    for objective in board.objectives:
        page.row(62, partial(_title, objective=objective))
        page.write(objective.summary, 26, palette.MUTED, lines=3)
        page.skip(8)
        page.row(_CELL_HEIGHT + 8, partial(_cells, players=board.players, objective=objective))


def _player(pen: Pen, player: Standing, target: int) -> None:
    panel.name(pen.at(0, 22 if player.detail else 34), player, 30, _TRACK.left - 14)
    pen.at(54, 55).write(player.detail, 23, palette.MUTED, align="l", within=_TRACK.left - 68)
    livery, step = Livery.of(player.colour), _TRACK.width / target
    for point in range(target):
        left = _TRACK.left + step * point
        box = _TRACK._replace(left=left, right=left + step - min(5, step / 4))
        if point < player.points:
            pen.plate(box, 3, palette.WHITE)  # so that a dark colour still looks filled
            pen.plate(Box.around(box.centre, box.width - 4, box.height - 4), 2, livery.fill)
        else:
            pen.plate(box, 3, palette.TILE)
    pen.at(WIDTH, 34).write(f"{player.points}/{target}", 36, align="r", within=WIDTH - _TRACK.right - 8, bold=True)


def _title(pen: Pen, objective: ObjectiveRow) -> None:
    pen = pen.at(0, 38)
    pen.plate(Box(0, -19, 84, 19), 7, palette.RESOURCES if objective.points < 2 else palette.INFLUENCE)
    pen.at(42, 0).write(f"{objective.points} VP", 26, palette.INK, within=76, bold=True)
    pen.at(98, 0).write(objective.name, 32, align="l", within=WIDTH - 98, bold=True)


def _cells(pen: Pen, players: tuple[Standing, ...], objective: ObjectiveRow) -> None:
    pitch = (WIDTH + _GAP) / len(players)
    for number, (player, progress) in enumerate(zip(players, objective.progress, strict=True)):
        _cell(pen.at(pitch * number, 0), pitch - _GAP, player.colour, progress)


def _cell(pen: Pen, width: float, colour: str, progress: Progress) -> None:
    """Scored is light with a tick, and met but not scored has a frame."""
    box, is_met = Box(0, 0, width, _CELL_HEIGHT), 0 < progress.needs <= progress.has
    pen.plate(box, 8, palette.WHITE if progress.scored or is_met else palette.TILE)
    if is_met:
        pen.plate(Box.around(box.centre, width - 6, _CELL_HEIGHT - 6), 6, palette.TILE)
    middle = 25 if progress.needs else _CELL_HEIGHT / 2
    owners.badge(pen.at(23, middle, 1.55), colour)
    here = pen.at((width + 38) / 2, middle)
    if progress.scored:
        symbols.tick(here.at(0, 0, 1.7))
    elif progress.needs:
        here.write(f"{progress.has}/{progress.needs}", 28, within=width - 50, bold=is_met)
        bar = Box(8, 46, width - 8, 51)
        pen.plate(bar, 2, palette.BACKGROUND)
        if progress.has > 0:
            pen.plate(bar._replace(right=bar.left + bar.width * progress.has / progress.needs), 2, palette.MUTED)
    else:
        here.write("-", 28, palette.MUTED)
