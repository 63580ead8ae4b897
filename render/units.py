"""A silhouette for each model of unit, 20 units high. They differ in outline, since detail is lost on a phone."""

from typing import NamedTuple

from render.geometry import Point, polar, star
from render.palette import Colour
from render.pen import Pen

Outline = list[Point]


class Silhouette(NamedTuple):
    name: str
    solids: list[Outline]
    holes: tuple[Outline, ...] = ()

    @property
    def width(self) -> float:
        return 2 * max(abs(x) for outline in self.solids for x, _ in outline)

    def paint(self, pen: Pen, colour: Colour, ground: Colour) -> None:
        for outline in self.solids:
            pen.polygon(outline, colour)
        for outline in self.holes:
            pen.polygon(outline, ground)


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> Outline:
    return [(x + dx, y + dy) for dx, dy in (polar(radius, bearing) for bearing in range(start, end + 1, 15))]


def _block(left: float, top: float, right: float, bottom: float) -> Outline:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _ship(*upper_half: Point) -> Outline:
    return [*upper_half, *((x, -y) for x, y in reversed(upper_half))]


def _upright(*right_half: Point) -> Outline:
    return [*right_half, *((-x, y) for x, y in reversed(right_half))]


# In the order in which they are listed on a tile.
SILHOUETTES = {
    "war-sun": Silhouette("War sun", [star(10, 10.6, 7), _arc(0, 0, 7.6)], (_arc(0, 0, 3),)),
    "flagship": Silhouette(
        "Flagship",
        [_ship((13, 0), (8, -3), (1, -3.6), (4, -10), (-3, -10), (-7, -4), (-13, -6), (-11, 0))],
        (_arc(-2, 0, 1.8),),
    ),
    "dreadnought": Silhouette(
        "Dreadnought",
        [
            [(-12, 0), (12, 0), (7, 8), (-10, 8)],
            [(-9, 1), (-8, -4), (-6, -4), (-6, -9), (-2, -9), (-1, -5), (3, -5), (4, 1)],
            _block(2, -4.4, 10, -2.2),
        ],
    ),
    "carrier": Silhouette(
        "Carrier",
        [_ship((11, -2.5), (7.5, -6.5), (-11, -6.5))],
        tuple(_block(left, -2.8, left + 3.4, 2.8) for left in (-8.4, -3, 2.4)),
    ),
    "cruiser": Silhouette(
        "Cruiser",
        [_ship((11, 0), (3, -3.2), (-4, -2), (-4, -4.6), (0, -4.6), (-2, -7.6), (-11, -7.6), (-8, -4), (-8, 0))],
    ),
    "destroyer": Silhouette("Destroyer", [_ship((7.5, 0), (-7.5, -8), (-3.5, 0))]),
    # Upright, unlike the larger ships, and never a cross, which beside a count would read as "times".
    "fighter": Silhouette(
        "Fighter", [_upright((0, -8), (2, -1.5), (4.6, 1), (4.6, -3), (6.8, -1), (6.8, 7), (2.2, 4.6), (0, 6.6))]
    ),
    "mech": Silhouette(
        "Mech",
        [
            _upright((3.5, -9), (5, -6), (5, 0), (6.4, 4), (5.4, 7), (8, 9.5), (2, 9.5), (2.8, 4.4), (1, 1.4)),
            _upright((8.5, -7), (8.5, 0), (6.2, 0), (6.2, -3.6)),
        ],
        (_block(-2.4, -5.8, 2.4, -3.6),),
    ),
    "infantry": Silhouette(
        "Infantry", [_arc(0, -5.8, 3.5), _upright((3.4, -1.4), (5.2, 0.6), (5.2, 4), (3, 4), (2.6, 9.5))]
    ),
    "pds": Silhouette("PDS", [_arc(0, 8.5, 8.2, -90, 90), [(-2.4, 2), (4.4, -9), (7.6, -7), (1, 4)]]),
    "space-dock": Silhouette(
        "Space dock",
        [
            _arc(0, -6.4, 3.3),
            _block(-1.4, -5, 1.4, 8),
            _block(-4.6, -2.4, 4.6, 0),
            _arc(0, 1.2, 8.4, 90, 270) + _arc(0, 1.2, 5.4, 90, 270)[::-1],
        ],
        (_arc(0, -6.4, 1.3),),
    ),
}
