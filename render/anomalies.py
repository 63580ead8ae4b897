"""Backdrops for the anomalies. Each spreads beyond the planets and lets the others show through."""

from collections.abc import Callable, Collection
from random import Random

from render.geometry import ROW_Y, polar, star
from render.pen import Pen


def paint(pen: Pen, anomalies: Collection[str]) -> None:
    for name, backdrop in _BACKDROPS.items():
        if name in anomalies:
            backdrop(pen)


def _nebula(pen: Pen) -> None:
    chance = Random(4)  # seeded, so that a tile always looks the same
    pen.disc(100, (84, 44, 140, 110))
    for puff in range(16):
        cloud, size = pen.at(*polar(chance.uniform(20, 72), puff * 137.5)), chance.uniform(20, 36)
        colour = chance.choice([(170, 84, 210), (108, 92, 224), (206, 96, 180)])
        for layer in (1, 0.7):
            cloud.disc(size * layer, (*colour, 30))


def _supernova(pen: Pen) -> None:
    pen.disc(100, (130, 36, 12, 150))
    sun = pen.at(0, ROW_Y)
    sun.polygon(star(14, 78, 44), (236, 96, 24, 150))
    for radius, colour in ((46, (246, 128, 30)), (37, (255, 176, 56)), (27, (255, 222, 130)), (16, (255, 248, 214))):
        sun.disc(radius, colour)


def _gravity_rift(pen: Pen) -> None:
    well = pen.at(0, ROW_Y)
    for radius in (68, 56, 44, 32):
        well.disc(radius, (0, 0, 6, 70))
    for arm in range(6):
        spiral = [polar(19 * 1.045**step, 60 * arm + 7 * step) for step in range(30)]
        well.line(spiral, (82, 106, 176), 2)
    well.disc(21, (196, 214, 255))
    well.disc(18.5, (0, 0, 0))


def _entropic_scar(pen: Pen) -> None:
    pen.disc(100, (10, 96, 88, 90))
    tear = [(-72, 34), (-50, 8), (-38, 26), (-16, -4), (2, 22), (22, -12), (38, 6), (52, -26), (70, -32)]
    branches = [[(-16, -4), (-28, -26), (-18, -42)], [(2, 22), (20, 38), (14, 56)], [(38, 6), (58, 22), (56, 40)]]
    for colour, width in (((20, 104, 96), 9), ((70, 214, 184), 3)):
        pen.line(tear, colour, width)
        for branch in branches:
            pen.line(branch, colour, width / 2)


def _asteroid_field(pen: Pen) -> None:
    chance = Random(2)
    for number in range(30):
        x, y = polar(14 * (number + 0.5) ** 0.5, number * 137.5)  # a sunflower's spiral: even, with no rows
        size, grey = chance.uniform(4, 10), chance.randrange(78, 122)
        rock = pen.at(x, y * 0.74 + 4)
        outline = [polar(size * chance.uniform(0.7, 1.1), bearing) for bearing in range(0, 360, 52)]
        rock.polygon(outline, (grey + 14, grey + 2, grey - 10))
        rock.at(size / 5, size / 6).disc(size / 4, (0, 0, 0, 70))


# From back to front.
_BACKDROPS: dict[str, Callable[[Pen], None]] = {
    "nebula": _nebula,
    "supernova": _supernova,
    "gravity-rift": _gravity_rift,
    "entropic-scar": _entropic_scar,
    "asteroid-field": _asteroid_field,
}
