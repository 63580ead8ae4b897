"""The tiles put together: the board, what lies beside it, and the spaces and marks on top."""

import math
from collections import Counter
from dataclasses import dataclass

from PIL import Image

from render import palette, tiles
from render.geometry import APOTHEM, HEADER_Y, RADIUS, Box, Point, bounds, centre
from render.pen import Pen
from rules.engine.hexes import Hex
from rules.engine.pictures import Picture, SystemView

_APART = 2.15 * RADIUS  # between centres, so that a tile beside the board never looks adjacent to another
_SMALLEST_RADIUS = 3  # pixels; on a vast map a tile is still a dot
_SMALLEST_LABELLED = 18


@dataclass(frozen=True)
class Galaxy:
    """A picture's systems, each with its place in tile units."""

    systems: list[tuple[SystemView, Point]]
    spaces: tuple[Hex, ...]
    marked: tuple[Hex, ...]
    box: Box

    @classmethod
    def arrange(cls, picture: Picture) -> "Galaxy | None":
        """None if there is nothing to show but a close-up."""
        if not picture.systems and (picture.close_up or not picture.spaces):
            return None
        systems = [(view, centre(view.hex)) for view in picture.systems if view.hex is not None]
        board = [point for _, point in systems] + [centre(space) for space in (*picture.spaces, *picture.marked)]
        beside = _beside(board, [view for view in picture.systems if view.hex is None])
        return cls(systems + beside, picture.spaces, picture.marked, bounds(board + [point for _, point in beside]))

    def paint(self, image: Image.Image, pen: Pen) -> None:
        """Draw on the image, given a pen on it in tile units."""
        radius = max(_SMALLEST_RADIUS, round(pen.scale * RADIUS))
        labelled = radius >= _SMALLEST_LABELLED
        for view, point in self.systems:
            paste(image, tiles.system(view, radius), pen.at(*point))
        for space in self.spaces:
            paste(image, tiles.space(radius), pen.at(*centre(space)))
        for space in self.marked:
            paste(image, tiles.highlight(radius), pen.at(*centre(space)))

        for view, point in self.systems if labelled else ():
            if view.hex is None:
                pen.at(*point).at(-44, HEADER_Y - 3).write("off board", 12, palette.MUTED, align="l")
            else:
                tiles.label(pen.at(*point), view.hex.label)
        # On a large map the numbers fill their hexes, to stay readable on a phone without zooming.
        size = min(150, max(105, image.width / 30 / pen.scale))
        for number, space in enumerate(self.spaces, 1):
            here = pen.at(*centre(space))
            if labelled:
                tiles.label(here, space.label)
            here.at(0, 10).write(str(number), size, palette.SPACE, within=140, bold=True)


def paste(image: Image.Image, art: Image.Image, pen: Pen) -> None:
    """Lay the art on the image, centred on the pen's origin."""
    x, y = pen.origin
    image.paste(art, (round(x) - art.width // 2, round(y) - art.height // 2), art)


def _beside(board: list[Point], views: list[SystemView]) -> list[tuple[SystemView, Point]]:
    """Places for off-board systems: the board's empty corners first, then rows beneath it."""
    if not views:
        return []
    box = bounds(board or [(0, 0)])
    corners = [
        (x, y) for y in (box.top + APOTHEM, box.bottom - APOTHEM) for x in (box.left + RADIUS, box.right - RADIUS)
    ]
    # Tiles numbered as a series (`name-1`, `name-2`) belong together, so they are not scattered to the corners.
    series = Counter(view.tile.partition("-")[0] for view in views)
    placed: list[tuple[SystemView, Point]] = []
    rest = []
    for view in views:
        taken = board + [point for _, point in placed]
        free = [corner for corner in corners if all(math.dist(corner, point) >= _APART for point in taken)]
        if board and free and series[view.tile.partition("-")[0]] == 1:
            placed.append((view, free[0]))
        else:
            rest.append(view)

    across = max(1 + int((box.width - 2 * RADIUS) / _APART), math.ceil(math.sqrt(len(rest))))
    left = (box.left + box.right - _APART * (min(across, len(rest)) - 1)) / 2
    for number, view in enumerate(rest):
        row, column = divmod(number, across)
        placed.append((view, (left + _APART * column, box.bottom - APOTHEM + _APART * (row + 1))))
    return placed
