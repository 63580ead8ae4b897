"""The art of one hex, as a cached image to be pasted. These images are shared between threads: never draw on one."""

import math
from functools import lru_cache

from msgspec.structs import replace
from PIL import Image

from render import anomalies, fracture, palette, planets, text
from render.geometry import APOTHEM, FOOTER_Y, HEADER_Y, RADIUS, Box, between, hexagon, lane, sides
from render.palette import Colour
from render.pen import OVERSAMPLE, Pen
from rules.engine.pictures import SystemView

MAP_RADIUS = 144  # pixels; the most that a tile gets in the galaxy
_EDGE = 98.5  # short of the full radius, to leave a seam between tiles
_REACH = 1.07  # a highlight spills over that seam


def system(view: SystemView, radius: int) -> Image.Image:
    """A tile without its position label or pieces, so that the art serves wherever the tile lies, in any game."""
    cache = _map_tile if radius <= MAP_RADIUS else _large_tile
    return cache(replace(bare(view), hex=None), radius)


def bare(view: SystemView) -> SystemView:
    """The system without the things that `overlay` draws."""
    unheld = (
        replace(planet, controller="", exhausted=False, custodians=False, pieces=(), markers=())
        for planet in view.planets
    )
    return replace(view, planets=tuple(unheld), pieces=(), tokens=(), signs=(), ingress=False, egress=False)


@lru_cache(maxsize=8)
def space(radius: int) -> Image.Image:
    """An empty, dashed hex."""
    image, pen = _blank("RGBA", radius, (*palette.SPACE, 0))
    pen.polygon(hexagon(95), (44, 40, 22, 215))
    for start, end in sides(hexagon(95)):
        for dash in ((0, 0.12), (0.38, 0.62), (0.88, 1)):
            pen.line([between(start, end, part) for part in dash], palette.SPACE, 5)
    return image.reduce(OVERSAMPLE)


@lru_cache(maxsize=8)
def highlight(radius: int) -> Image.Image:
    """Laid over a marked system. It keeps to the outside, so that a home's ring still shows."""
    image, pen = _blank("RGBA", radius, (*palette.MARK, 0))
    pen.polygon(hexagon(100), (*palette.MARK, 30), palette.MARK, 8)
    for corner in hexagon(99):
        pen.at(*corner).disc(7.5, palette.WHITE)
    return image.reduce(OVERSAMPLE)


def label(pen: Pen, words: str) -> None:
    """Write a position label, given a pen at the hex's centre. It is off-centre to miss hyperlanes."""
    pen.at(-45, HEADER_Y + 1).write(words, 19.5, align="l", within=42, bold=True)


def footer_words(view: SystemView) -> str:
    """Whose home it is, its name and its anomalies."""
    named = [name.replace("-", " ").capitalize() for name in view.anomalies]
    # "Creuss Gate" and "Muaat Supernova" need nothing added.
    owner, *named = ("" if part in view.name else part for part in (view.home_of, *named))
    return text.printable(" · ".join(part for part in (owner, view.name, *named) if part))


def _paint(view: SystemView, radius: int) -> Image.Image:
    is_home = bool(view.home_of or view.colour or not view.tile)
    colour = palette.PLAYERS.get(view.colour, palette.NO_PLAYER) if is_home else None
    ground = palette.LANE_TILE if view.lanes else palette.HOME_TILE if is_home else palette.TILE
    image, pen = _blank("RGB", radius, palette.FRACTURE_TILE if fracture.number(view) else ground)

    anomalies.paint(pen, view.anomalies)
    _border(pen, view, colour)
    for shade, width in (((34, 66, 110), 10), (palette.LANE, 4)):
        for start, end in view.lanes:
            pen.line(lane(start, end), shade, width)
    planets.paint_row(pen, view)
    if not view.tile:
        pen.at(0, 12).write("Home", 34, palette.MUTED)
    if view.tile[:1].isdecimal():  # the others have no printed number
        corner = pen.at(-44, HEADER_Y - 11.5)
        corner.write(view.tile, 8.5, palette.MUTED, align="l", within=40, halo=bool(view.anomalies))
    if place := fracture.number(view):
        pen.at(-45, HEADER_Y).write(f"Fracture {place}", 12, palette.FRACTURE, align="l", within=46, bold=True)
    _footer(pen, view, colour)

    image = image.reduce(OVERSAMPLE)
    image.putalpha(_outline(radius))
    return image


# A map tile takes at most 330 kB and a close-up 11 MB, which bounds the two caches at about 100 MB together.
_map_tile = lru_cache(maxsize=192)(_paint)
_large_tile = lru_cache(maxsize=3)(_paint)


def _border(pen: Pen, view: SystemView, home: Colour | None) -> None:
    if home:
        pen.loop(hexagon(_EDGE - 2), home, 6.5)
        if home == palette.PLAYERS["black"]:  # it would vanish against space
            pen.loop(hexagon(_EDGE - 5), palette.WHITE, 1.2)
            pen.loop(hexagon(_EDGE), palette.WHITE, 2.6)
        return
    pen.loop(hexagon(_EDGE), palette.FRACTURE if fracture.number(view) else palette.TILE_EDGE, 3)
    if view.anomalies:
        for start, end in sides(hexagon(_EDGE - 1)):
            for dash in ((0, 0.2), (0.8, 1)):
                pen.line([between(start, end, part) for part in dash], palette.ANOMALY_EDGE, 4.5)


def _footer(pen: Pen, view: SystemView, home: Colour | None) -> None:
    words = footer_words(view)
    if not words:
        return
    size, most = 15 if home else 12, 90
    half = min(most, text.measure(words, size)) / 2 + 4
    fill = home or palette.INK
    footer = pen.at(0, FOOTER_Y)
    footer.plate(Box(-half, -8.5, half, 8.5), 5, fill)
    footer.write(words, size, palette.ink_on(fill), within=most, bold=True)


@lru_cache(maxsize=8)
def _outline(radius: int) -> Image.Image:
    image, pen = _blank("RGB", radius, (0, 0, 0))
    pen.polygon(hexagon(_EDGE), (255, 255, 255))
    return image.convert("L").reduce(OVERSAMPLE)


def _blank(mode: str, radius: int, colour: Colour) -> tuple[Image.Image, Pen]:
    """An oversampled image to hold one hex, and a pen in tile units at its centre."""
    x, y = (OVERSAMPLE * math.ceil(_REACH * radius * half / RADIUS) for half in (RADIUS, APOTHEM))
    image = Image.new(mode, (2 * x, 2 * y), colour)
    return image, Pen.on(image, OVERSAMPLE * radius / RADIUS, (x, y))
