"""The small signs shared by tiles and the legend. Each is about 10 units from its centre to its edge."""

from render import palette
from render.geometry import Box, Point, curve, hexagon, polar, star
from render.palette import INK, MUTED, WHITE
from render.pen import Pen

# The font has no Greek, so each letter is a few strokes.
_BARRED = (235, 45, 45)
_GREEK: dict[str, list[list[Point]]] = {
    "alpha": [
        curve((4.4, -3.6), (2.5, 1), (1, 3.7), (-1.6, 3.7), steps=8),
        curve((-1.6, 3.7), (-5.8, 3.7), (-5.8, -3.7), (-1.4, -3.7), steps=12),
        curve((-1.4, -3.7), (2.6, -3.7), (1.6, 3.9), (4.8, 3.5), steps=10),
    ],
    "beta": [
        [(-2.7, 6), (-2.7, -3)],
        curve((-2.7, -3), (-2.7, -7.6), (6.4, -5.6), (-0.2, -1.7), steps=14),
        curve((-0.2, -1.7), (5.6, -1.4), (3.6, 5.6), (-2.7, 2.4), steps=14),
    ],
    "gamma": [
        curve((-4.2, -4), (-1.6, -5), (-0.6, -1), (0, 1.4), steps=8),
        [(3.8, -4.2), (0, 1.4), (-0.2, 5.6)],
    ],
    "delta": [
        curve((2.6, -5), (-3, -6.6), (-4, -3.6), (0.9, -1.1), steps=10),
        [(x, y + 2) for x, y in (polar(3.2, bearing) for bearing in range(0, 361, 20))],
    ],
    "epsilon": [
        curve((3, -3.6), (-2.6, -6.4), (-5.6, -0.4), (0.8, -0.2), steps=12),
        curve((0.8, -0.2), (-6.4, -0.2), (-3, 6.6), (3.2, 3.4), steps=12),
    ],
}
_TRAIT_SHAPES: dict[str, list[Point]] = {
    "cultural": [polar(8.5, bearing) for bearing in range(0, 360, 15)],
    "hazardous": [(0, -9), (10, 8), (-10, 8)],
    "industrial": [(-9, 8), (-9, -3), (-3, 1), (-3, -3), (3, 1), (3, -9), (9, -9), (9, 8)],
}
_ARROW: list[Point] = [(-2.6, -7), (2.6, -7), (2.6, -0.6), (7, -0.6), (0, 7.4), (-7, -0.6), (-2.6, -0.6)]


def resources(pen: Pen, value: str) -> None:
    pen.plate(Box(-9.5, -10.5, 9.5, 10.5), 3.5, INK)
    pen.plate(Box(-8.5, -9.5, 8.5, 9.5), 3, palette.RESOURCES)
    pen.write(value, 18, INK, within=15, bold=True)


def influence(pen: Pen, value: str) -> None:
    pen.polygon([(-9, -10), (9, -10), (9, 6.5), (0, 12), (-9, 6.5)], palette.INFLUENCE, INK)
    pen.write(value, 18, INK, within=15, bold=True)


def trait(pen: Pen, name: str) -> None:
    pen.polygon(_TRAIT_SHAPES[name], WHITE)
    if name == "cultural":
        pen.disc(4.2, palette.TRAITS[name])


def specialty(pen: Pen, name: str) -> None:
    pen.polygon(hexagon(11), palette.SPECIALTIES[name], INK, 1.5)
    pen.write(name[0].upper(), 15, INK, bold=True)


def legendary(pen: Pen) -> None:
    pen.polygon(star(5, 12, 5.6), palette.LEGENDARY, INK, 1.5)


def attachment(pen: Pen, count: int = 1) -> None:
    pen.disc(10.5, INK)
    pen.disc(9, WHITE)
    if count > 1:
        pen.write(f"+{count}", 13, INK, within=16, bold=True)
    else:
        pen.line([(-5, 0), (5, 0)], INK, 2.6)
        pen.line([(0, -5), (0, 5)], INK, 2.6)


def station(pen: Pen) -> None:
    """Angular, with docking arms, so that nobody takes it for a planet."""
    for bearing in (45, 135, 225, 315):
        pen.line([(0, 0), polar(11.2, bearing)], MUTED, 2)
    pen.polygon([polar(9.8, 22.5 + 45 * corner) for corner in range(8)], palette.STATION, WHITE, 0.6)


def wormhole(pen: Pen, name: str, *, blocked: bool = False) -> None:
    colour = palette.WORMHOLES[name]
    pen.disc(10, colour)
    pen.disc(8.6, INK)
    pen.disc(8.6, (*colour, 48))
    if blocked:  # beneath the letter, which must stay legible
        pen.ring(10, _BARRED, 2.2)
        pen.line([polar(9, 45), polar(9, 225)], _BARRED, 2.6)
    for stroke in _GREEK[name]:
        pen.line(stroke, WHITE, 1.3)


def frontier(pen: Pen) -> None:
    pen.polygon([polar(10, bearing) for bearing in (0, 90, 180, 270)], (22, 74, 92), (120, 216, 226), 1)
    pen.polygon(star(4, 6.6, 1.9), WHITE)


def ingress(pen: Pen) -> None:
    """An arrow down, towards the Fracture beneath the board."""
    pen.plate(Box(-10, -10, 10, 10), 4, palette.FRACTURE)
    pen.polygon(_ARROW, INK)


def egress(pen: Pen) -> None:
    pen.plate(Box(-10, -10, 10, 10), 4, palette.FRACTURE)
    pen.plate(Box(-8.6, -8.6, 8.6, 8.6), 3, INK)
    pen.polygon([(x, -y) for x, y in _ARROW], WHITE)


def active_breach(pen: Pen) -> None:
    pen.disc(10, WHITE)
    pen.disc(8.8, _BARRED)
    pen.polygon(star(6, 7.8, 3), WHITE)


def inactive_breach(pen: Pen) -> None:
    """Dark and shut, so that it differs from an active one by more than colour."""
    pen.disc(10, _BARRED)
    pen.disc(8.4, INK)
    pen.line([(1.5, -6), (-2, -1.5), (2, 1.5), (-1.5, 6)], MUTED, 1.8)


def sever_token(pen: Pen) -> None:
    pen.disc(10, WHITE)
    pen.ring(6.2, INK, 2)
    pen.line([polar(9.5, 45), polar(9.5, 225)], _BARRED, 3)


SIGNS = {"active breach": active_breach, "inactive breach": inactive_breach, "sever token": sever_token}


def custodians(pen: Pen) -> None:
    """A padlock, since nobody may land until it is paid for."""
    pen.disc(10.8, INK)
    pen.disc(10, palette.LEGENDARY)
    pen.at(0, -2.8).ring(4.2, INK, 1.7)
    pen.plate(Box(-5.4, -1.8, 5.4, 6.2), 1.2, INK)


def tick(pen: Pen) -> None:
    pen.line([(-8, 0.5), (-2.5, 6), (8, -6)], INK, 3.4)


def bolt(pen: Pen) -> None:
    pen.polygon([(0, -8.5), (3.6, -8.5), (1, -2), (4.2, -2), (-2.6, 9), (-0.8, 1.4), (-4, 1.4)], palette.DAMAGE)


def galvanize(pen: Pen) -> None:
    """Two chevrons, as on a veteran's sleeve."""
    for top in (-7.5, -0.5):
        pen.polygon([(0, top), (4.2, top + 4), (4.2, top + 8), (0, top + 4), (-4.2, top + 8), (-4.2, top + 4)], INK)


def commodities(pen: Pen, count: int | None = None) -> None:
    pen.disc(10.8, INK)
    pen.disc(9.8, palette.COMMODITY)
    pen.write("C" if count is None else str(count), 14, INK, within=16, bold=True)


def monument(pen: Pen, count: int | None = None) -> None:
    """An obelisk, with the commodities that lie beneath it on its plinth."""
    pen.polygon([(0, -10.5), (3.4, -7), (4.4, 0), (-4.4, 0), (-3.4, -7)], palette.LEGENDARY, INK)
    pen.plate(Box(-9.5, -1.5, 9.5, 10.5), 2, INK)
    pen.plate(Box(-8.6, -0.7, 8.6, 9.7), 1.6, palette.COMMODITY)
    if count is not None:
        pen.at(0, 4.6).write(str(count), 11.5, INK, within=15, bold=True)


def purged(pen: Pen, name: str = "") -> None:
    """The debris of a planet."""
    for bearing, size in ((20, 3.4), (95, 2.4), (150, 3.8), (215, 2.2), (290, 3.2)):
        pen.at(*polar(6, bearing)).polygon(
            [polar(size, bearing + 72 * n + 9 * (n % 2)) for n in range(5)], MUTED, INK, 0.5
        )
    pen.polygon(star(6, 3.4, 1.4), palette.DAMAGE)
    pen.at(0, -15).write(name, 5.6, MUTED, within=25, halo=True)


def sleeper(pen: Pen, count: int | None = None) -> None:
    """A token with a Z on it. A planet has at most one."""
    pen.polygon([polar(10.5, 60 * n) for n in range(6)], palette.WHITE, INK, 1.2)
    pen.line([(-4, -4.2), (4, -4.2), (-4, 4.2), (4, 4.2)], INK, 2.2)


MARKERS = {"commodities": commodities, "monument": monument, "sleeper": sleeper}
