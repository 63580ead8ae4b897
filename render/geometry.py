"""Where things go, in tile units: a hex is 100 from its centre to a corner, and y grows downwards.

From the top, a tile has its header, the ship band, a row of planets and tokens, the ground band and its footer.
Command tokens go on the right of the header. A tile's own art puts only backdrops (anomalies and hyperlanes) in
these three bands, which are kept for pieces.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.engine.hexes import Hex

Point = tuple[float, float]

RADIUS = 100
APOTHEM = RADIUS * math.sqrt(3) / 2
INNER_APOTHEM = 80  # to the inside of the thickest border


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


HEADER_Y = -65
TOKEN_BAND = Box(-2, -79, 46, -57)
SHIP_BAND = Box(-58, -55.5, 58, -23)
ROW_Y = 16
GROUND_BAND = Box(-54, 46, 54, 67)
FOOTER_Y = 76


def half_width(y: float) -> float:
    """How far a tile reaches to each side at this height, within its border."""
    return (2 * INNER_APOTHEM - abs(y)) / math.sqrt(3)


def centre(space: Hex) -> Point:
    return 1.5 * RADIUS * space.q, APOTHEM * (2 * space.r + space.q)


def bounds(centres: Iterable[Point]) -> Box:
    """The box round the hexes with these centres, of which there must be at least one."""
    xs, ys = zip(*centres, strict=True)
    return Box(min(xs) - RADIUS, min(ys) - APOTHEM, max(xs) + RADIUS, max(ys) + APOTHEM)


def polar(distance: float, degrees: float) -> Point:
    """The point at this bearing, clockwise from north."""
    angle = math.radians(degrees)
    return distance * math.sin(angle), -distance * math.cos(angle)


def hexagon(radius: float) -> list[Point]:
    return [polar(radius, 60 * corner - 30) for corner in range(6)]


def sides(corners: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(zip(corners, [*corners[1:], corners[0]], strict=True))


def star(points: int, outer: float, inner: float) -> list[Point]:
    return [polar(inner if step % 2 else outer, step * 180 / points) for step in range(2 * points)]


def between(start: Point, end: Point, part: float) -> Point:
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def curve(*controls: Point, steps: int = 24) -> list[Point]:
    """Points along the Bézier curve with these control points."""
    path = []
    for step in range(steps + 1):
        points = list(controls)
        while len(points) > 1:
            points = [between(a, b, step / steps) for a, b in sides(points)[:-1]]
        path.append(points[0])
    return path


def lane(start: int, end: int) -> list[Point]:
    """A curve between two edges that meets both squarely, so that it runs on smoothly into the next tile."""
    return curve(polar(APOTHEM, 60 * start), polar(34, 60 * start), polar(34, 60 * end), polar(APOTHEM, 60 * end))
