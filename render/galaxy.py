"""The tiles put together: the board, what lies beside it, and the spaces and marks on top."""

import math
from dataclasses import dataclass

from PIL import Image

from render import fracture, overlay, palette, tiles, trail
from render.geometry import APOTHEM, HEADER_Y, RADIUS, Box, Point, bounds, centre
from render.owners import Livery
from render.pen import Pen
from render.sprites import paste
from rules.engine.hexes import Hex
from rules.engine.pictures import Barrier, Picture, SystemView, Trail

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
    last_move: Trail | None
    centres: list[Point]  # of the systems, in the picture's order
    barriers: tuple[Barrier, ...]

    @classmethod
    def arrange(cls, picture: Picture) -> "Galaxy | None":
        """None if there is nothing to show but a close-up."""
        if not picture.systems and (picture.close_up or not picture.spaces):
            return None
        systems = [(view, centre(view.hex)) for view in picture.systems if view.hex is not None]
        board = [point for _, point in systems] + [centre(space) for space in (*picture.spaces, *picture.marked)]
        beside = _beside(board, [view for view in picture.systems if view.hex is None])
        box, places = bounds(board + [point for _, point in beside]), {id(view): at for view, at in systems + beside}
        centres = [places[id(view)] for view in picture.systems]
        return cls(systems + beside, picture.spaces, picture.marked, box, picture.trail, centres, picture.barriers)

    def paint(self, image: Image.Image, pen: Pen) -> None:
        """Draw on the image, given a pen on it in tile units."""
        radius = max(_SMALLEST_RADIUS, round(pen.scale * RADIUS))
        labelled = radius >= _SMALLEST_LABELLED
        fracture.paint_links(pen, self.systems)
        for view, point in self.systems:
            paste(image, tiles.system(view, radius), pen.at(*point))
        for space in self.spaces:
            paste(image, tiles.space(radius), pen.at(*centre(space)))
        for space in self.marked:
            paste(image, tiles.highlight(radius), pen.at(*centre(space)))
        if self.last_move:
            trail.paint(pen, self.last_move, self.centres)
        for barrier in self.barriers:
            _paint_barrier(pen, barrier)

        for view, point in self.systems if labelled else ():
            here = pen.at(*point)
            if view.hex is not None:
                tiles.label(here, view.hex.label)
            elif not fracture.number(view):  # those carry their own name
                here.at(-45, HEADER_Y).write("off board", 12, palette.MUTED, align="l", within=42)
            for sprite in overlay.sprites(view):
                sprite.lay(image, here)
        # On a large map the numbers fill their hexes, to stay readable on a phone without zooming.
        size = min(150, max(105, image.width / 30 / pen.scale))
        for number, space in enumerate(self.spaces, 1):
            here = pen.at(*centre(space))
            if labelled:
                tiles.label(here, space.label)
            here.at(0, 10).write(str(number), size, palette.SPACE, within=140, bold=True)


def _paint_barrier(pen: Pen, barrier: Barrier) -> None:
    """A bar along the seam between its two tiles."""
    (x1, y1), (x2, y2) = map(centre, barrier.between)
    seam = pen.at((x1 + x2) / 2, (y1 + y2) / 2)
    for half, colour, width in (
        (46, palette.INK, 19),
        (44, palette.WHITE, 15),
        (41, Livery.of(barrier.colour).fill, 9),
    ):
        across, down = ((y1 - y2) * half / (2 * APOTHEM), (x2 - x1) * half / (2 * APOTHEM))
        seam.line([(-across, -down), (across, down)], colour, width)


def _beside(board: list[Point], views: list[SystemView]) -> list[tuple[SystemView, Point]]:
    """Places for off-board systems: the board's empty corners first, then rows beneath it, then the Fracture."""
    if not views:
        return []
    box = bounds(board or [(0, 0)])
    corners = [
        (x, y) for y in (box.top + APOTHEM, box.bottom - APOTHEM) for x in (box.left + RADIUS, box.right - RADIUS)
    ]
    chain = [view for view in views if fracture.number(view)]
    placed: list[tuple[SystemView, Point]] = []
    rest = []
    for view in (view for view in views if view not in chain):
        taken = board + [point for _, point in placed]
        free = [corner for corner in corners if all(math.dist(corner, point) >= _APART for point in taken)]
        if board and free:
            placed.append((view, free[0]))
        else:
            rest.append(view)

    across = max(1 + int((box.width - 2 * RADIUS) / _APART), math.ceil(math.sqrt(len(rest))))
    left = (box.left + box.right - _APART * (min(across, len(rest)) - 1)) / 2
    for number, view in enumerate(rest):
        row, column = divmod(number, across)
        placed.append((view, (left + _APART * column, box.bottom - APOTHEM + _APART * (row + 1))))
    above = board + [point for _, point in placed]
    return placed + fracture.arrange(chain, box.centre[0], above, _APART + 1)
