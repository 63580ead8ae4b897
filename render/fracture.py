"""The Fracture: tiles beside the board, each adjacent to the next by number."""

import math
from collections.abc import Iterable
from itertools import pairwise

from render import palette
from render.geometry import RADIUS, Point, between
from render.pen import Pen
from rules.engine.pictures import SystemView

# A zigzag at the board's own pitch, so that seven tiles are no wider than three rings. The drop opens gaps for links.
_PITCH = 1.5 * RADIUS
_DROP = 1.32 * RADIUS


def number(view: SystemView) -> int:
    """The tile's place in the chain, or 0 if it is no part of the Fracture."""
    name, _, place = (view.replaces or view.tile).partition("-")
    return int(place) if name == "fracture" and place.isdecimal() else 0


def arrange(views: list[SystemView], x: float, above: list[Point], apart: float) -> list[tuple[SystemView, Point]]:
    """The chain centred on `x`, as high as it can lie while staying `apart` from every centre `above` it."""
    if not views:
        return []
    middle = (min(map(number, views)) + max(map(number, views))) / 2
    shape = [(x + _PITCH * (number(view) - middle), 0 if number(view) % 2 else _DROP) for view in views]
    clearances = [
        other_y + math.sqrt(apart**2 - (across - other_x) ** 2) - down
        for across, down in shape
        for other_x, other_y in above
        if abs(across - other_x) < apart
    ]
    top = max([*clearances, *(y for _, y in above)], default=0)
    return [(view, (across, top + down)) for view, (across, down) in zip(views, shape, strict=True)]


def paint_links(pen: Pen, systems: Iterable[tuple[SystemView, Point]]) -> None:
    """Drawn before the tiles, which hide the ends."""
    chain = sorted((number(view), point) for view, point in systems if number(view) and view.hex is None)
    for (one, start), (other, end) in pairwise(chain):
        if other == one + 1:
            link = [between(start, end, 0.35), between(start, end, 0.65)]
            for colour, width in ((palette.FRACTURE, 44), (palette.FRACTURE_TILE, 30), (palette.WHITE, 12)):
                pen.line(link, colour, width)
