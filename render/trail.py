"""The last move on the map: a frame round the system, and an arrow at each step that its ships took.

They keep to the seams between tiles, and lie under the pieces.
"""

import math

from render import palette
from render.geometry import APOTHEM, Point, between, hexagon, polar, sides
from render.owners import Livery
from render.pen import Pen
from rules.engine.pictures import Trail

_NEIGHBOURS = 2.05 * APOTHEM  # between centres, at most
_CORNER = 86
_ARROW = [(0, -12), (9, 0), (3.4, 0), (3.4, 11), (-3.4, 11), (-3.4, 0), (-9, 0)]  # pointing north
# Where an arrow crosses each edge, clockwise from the top: off the middle, clear of footers and planets.
_CROSSINGS = ((-2, -76), (79, -36.6), (71, 50), (-2, 97.2), (-71, 50), (-79, -36.6))


def paint(pen: Pen, trail: Trail, centres: list[Point]) -> None:
    frame(pen.at(*centres[trail.system]), trail.colour)
    for start, end in ((centres[a], centres[b]) for a, b in trail.hops):
        bearing = math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))
        if math.dist(start, end) <= _NEIGHBOURS:
            arrow(pen.at(*start).at(*_CROSSINGS[round(bearing / 60) % 6]), trail.colour, bearing)
            continue
        # A jump, as by wormhole or hyperlane, is a ringed arrow in each of its tiles, in the corner nearer the other.
        corner = math.copysign(_CORNER, end[0] - start[0])
        for here in (pen.at(*start).at(corner, 0), pen.at(*end).at(-corner, 0)):
            here.disc(11, palette.INK)
            arrow(here.at(0, 0, 0.66), trail.colour, bearing)
            here.ring(11, palette.WHITE, 1.8)


def frame(pen: Pen, colour: str) -> None:
    """White dashes on the player's colour, which no other border has."""
    corners = hexagon(100)
    pen.loop(corners, Livery.of(colour).fill, 7)
    for side in sides(corners):
        for dash in ((0, 0.1), (0.27, 0.4), (0.6, 0.73), (0.9, 1)):
            pen.line([between(*side, part) for part in dash], palette.WHITE, 7)


def arrow(pen: Pen, colour: str, bearing: float) -> None:
    corners = [polar(math.hypot(x, y), bearing + math.degrees(math.atan2(x, -y))) for x, y in _ARROW]
    pen.loop(corners, palette.INK, 4.5)
    pen.polygon(corners, Livery.of(colour).fill, palette.WHITE, 2)
