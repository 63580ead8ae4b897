"""The end of a game: a line for each player's points by round, then where their points came from."""

import math
from functools import partial

from render import owners, palette, panel
from render.geometry import Box, Point
from render.owners import Livery
from render.panel import WIDTH, Panel
from render.pen import Pen
from rules.engine.pictures import Chart, Standing

_PLOT = Box(56, 0, WIDTH, 840)
_LARGEST_BADGE = 44
_MOST_LABELS = 16  # on an axis


def lay_out(page: Panel, chart: Chart) -> None:
    if chart.rounds[1:]:
        page.write("Points after each round", 26, palette.MUTED, lines=1)
        page.row(_PLOT.bottom + 64, partial(_plot, chart=chart))
    for player in chart.players:
        page.row(60, partial(_player, player=player))
        page.write(player.detail, 25, palette.MUTED, lines=6, left=58, gap=" · ")


def badges(chart: Chart) -> tuple[float, list[list[Point]]]:
    """How wide a badge is, and where each player's go. Players who are level sit side by side in a grid."""
    across, down = _cell(chart)
    level: dict[tuple[int, int], list[int]] = {}
    for number, player in enumerate(chart.players):
        for spot in enumerate(player.history):
            level.setdefault(spot, []).append(number)

    def grid(count: int) -> tuple[float, int]:
        shapes = ((min(0.9 * across / n, down / math.ceil(count / n)), n) for n in range(1, count + 1))
        return max((min(size, _LARGEST_BADGE), n) for size, n in shapes)

    size = min((grid(len(sharing))[0] for sharing in level.values()), default=_LARGEST_BADGE)
    lines: list[list[Point]] = [[] for _ in chart.players]
    for (column, points), sharing in sorted(level.items()):
        wide = grid(len(sharing))[1]
        for place, number in enumerate(sharing):
            row, file = divmod(place, wide)
            x = _PLOT.left + across * (column + 0.5) + size * (file - (wide - 1) / 2)
            y = _PLOT.bottom - down * (points + 0.5) + size * (row - (math.ceil(len(sharing) / wide) - 1) / 2)
            lines[number].append((x, y))
    return size, lines


def _highest(chart: Chart) -> int:
    return max([chart.target, *(points for player in chart.players for points in player.history)])


def _cell(chart: Chart) -> Point:
    return _PLOT.width / len(chart.rounds), _PLOT.height / (_highest(chart) + 1)


def _plot(pen: Pen, chart: Chart) -> None:
    across, down = _cell(chart)
    every = math.ceil(_highest(chart) / _MOST_LABELS)
    for points in range(chart.target % every, _highest(chart) + 1, every):
        here, is_target = pen.at(0, _PLOT.bottom - down * (points + 0.5)), points == chart.target
        here.line([(_PLOT.left, 0), (_PLOT.right, 0)], palette.LEGENDARY if is_target else palette.CHIP, 2)
        ink = palette.LEGENDARY if is_target else palette.MUTED
        here.at(_PLOT.left - 12, 0).write(str(points), 28, ink, align="r", within=_PLOT.left - 12)
    for column, number in list(enumerate(chart.rounds))[:: math.ceil(len(chart.rounds) / _MOST_LABELS)]:
        pen.at(_PLOT.left + across * (column + 0.5), _PLOT.bottom + 24).write(f"R{number}", 26, palette.MUTED)
    size, lines = badges(chart)
    drawn = list(zip(chart.players, lines, strict=True))[::-1]  # the winner's on top
    for player, line in drawn:
        livery, width = Livery.of(player.colour), 8 if player.won else 4
        if line[1:]:
            pen.line(line, livery.edge, width + 3)
            pen.line(line, livery.fill, width)
    for player, line in drawn:
        for point in line:
            owners.badge(pen.at(*point, size / 22), player.colour)


def _player(pen: Pen, player: Standing) -> None:
    panel.name(pen.at(0, 36), player, 32, WIDTH - 160)
    pen.at(WIDTH, 36).write(f"{player.points} VP", 34, align="r", within=150, bold=True)
