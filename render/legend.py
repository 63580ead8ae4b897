"""The key to the players, units and signs, in page units: the page is 1000 wide."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial

from PIL import Image

from render import owners, palette, planets, symbols, text, tiles
from render.geometry import Box
from render.pen import OVERSAMPLE, Pen
from render.units import SILHOUETTES
from rules.engine.pictures import Picture, Pieces, SystemView

_WIDTH = 960


def _trait(pen: Pen, name: str) -> None:
    pen.disc(11, palette.TRAITS[name])
    symbols.trait(pen.at(0, -0.5, 0.7), name)


def _held(pen: Pen, exhausted: bool) -> None:
    pen.disc(10, palette.PLAIN_PLANET)
    planets.rim(pen.at(0, 0, 0.44), owners.NEUTRAL, exhausted)
    owners.badge(pen.at(0, 7, 0.55), owners.NEUTRAL)


def _damaged(pen: Pen) -> None:
    pen.plate(Box(-7, -10, 7, 10), 2, palette.WHITE)
    symbols.bolt(pen)


def _galvanized(pen: Pen) -> None:
    pen.plate(Box(-7, -10, 7, 10), 2, palette.GALVANIZED)
    symbols.galvanize(pen)


_TILE_SIGNS: dict[str, Callable[[Pen], None]] = {
    "resources": partial(symbols.resources, value="R"),
    "influence": partial(symbols.influence, value="I"),
    **{name: partial(_trait, name=name) for name in palette.TRAITS},
    **{name: partial(symbols.specialty, name=name) for name in palette.SPECIALTIES},
    "legendary": symbols.legendary,
    "station": symbols.station,
    "attachment": symbols.attachment,
    "frontier": symbols.frontier,
    **{name: partial(symbols.wormhole, name=name) for name in palette.WORMHOLES},
}
_PLAY_SIGNS: dict[str, Callable[[Pen], None]] = {
    "command token": partial(owners.command_token, colour=owners.NEUTRAL),
    "controlled": partial(_held, exhausted=False),
    "exhausted": partial(_held, exhausted=True),
    "custodians": symbols.custodians,
    "ingress": symbols.ingress,
    "egress": symbols.egress,
}
_UNIT_SIGNS: dict[str, Callable[[Pen], None]] = {
    **{
        model: partial(shape.paint, colour=palette.WHITE, ground=palette.BACKGROUND)
        for model, shape in SILHOUETTES.items()
    },
    "damaged": _damaged,
}
_RARE_SIGNS: dict[str, Callable[[Pen], None]] = {
    "galvanized": _galvanized,
    **symbols.MARKERS,
    **symbols.SIGNS,
    "purged planet": symbols.purged,
}
_SIGNS = _UNIT_SIGNS | _PLAY_SIGNS | _RARE_SIGNS | _TILE_SIGNS


@dataclass(frozen=True)
class Legend:
    entries: tuple[tuple[str, str], ...]  # a sign or an owner's colour, and its words
    size: float  # of the lettering

    @property
    def height(self) -> float:
        return 1.9 * self.size * len(self.rows())

    def rows(self) -> list[list[tuple[str, str]]]:
        rows: list[list[tuple[str, str]]] = []
        for sign, words in self.entries:
            entry = sign, text.shorten(text.printable(words), self.size, _WIDTH - 3 * self.size)
            if rows and self.width([*rows[-1], entry]) <= _WIDTH:
                rows[-1].append(entry)
            else:
                rows.append([entry])
        return rows

    def width(self, entries: list[tuple[str, str]]) -> float:
        return sum(2.6 * self.size + text.measure(words, self.size) for _, words in entries)


def for_map(picture: Picture) -> list[Legend]:
    """Whole sets of signs, so that the map keeps its shape from one move to the next."""
    views = [*picture.systems, *([picture.close_up] if picture.close_up else [])]
    pieces = [stack for view in views for stack in _pieces(view)]
    in_play = any(view != tiles.bare(view) for view in views)
    rare = [sign for sign in _RARE_SIGNS if any(sign in _signs_on(view) for view in views)]
    parts = [
        Legend(_players(picture.key, pieces), 21),
        Legend(((picture.trail.colour, picture.trail.words),) if picture.trail else (), 21),
        Legend(picture.notes, 17),
        Legend(_named(_UNIT_SIGNS if pieces else ()), 18),
        Legend(_named([*(_PLAY_SIGNS if in_play else ()), *rare, *_TILE_SIGNS]), 15),
    ]
    return [part for part in parts if part.entries]


def for_close_up(picture: Picture) -> list[Legend]:
    """Only what is on the tile, which leaves room to name its attachments."""
    view = picture.close_up
    if view is None:
        return []
    pieces = _pieces(view)
    colours = {view.colour, *view.tokens, *(stack.colour for stack in pieces), *(p.controller for p in view.planets)}
    shown = _signs_on(view)
    attachments = [("attachment", f"{planet.name}: {name}") for planet in view.planets for name in planet.attachments]
    parts = [
        Legend(_players((entry for entry in picture.key if entry[0] in colours), pieces), 30),
        Legend((*_named(sign for sign in _SIGNS if sign in shown), *attachments), 27),
    ]
    return [part for part in parts if part.entries]


def _pieces(view: SystemView) -> list[Pieces]:
    everywhere = (*view.pieces, *(stack for planet in view.planets for stack in planet.pieces))
    return [stack for stack in everywhere if stack.count]


def _players(key: Iterable[tuple[str, str]], pieces: list[Pieces]) -> tuple[tuple[str, str], ...]:
    names = dict(key)
    if any(stack.colour == owners.NEUTRAL for stack in pieces):
        names.setdefault(owners.NEUTRAL, "Neutral")
    return tuple(names.items())


def _named(signs: Iterable[str]) -> tuple[tuple[str, str], ...]:
    return tuple((sign, SILHOUETTES[sign].name if sign in SILHOUETTES else sign.capitalize()) for sign in signs)


def _signs_on(view: SystemView) -> set[str]:
    pieces = _pieces(view)
    shown = {*view.wormholes, *view.signs, *(stack.model for stack in pieces)}
    flags = [
        ("frontier", view.frontier),
        ("ingress", view.ingress),
        ("egress", view.egress),
        ("purged planet", bool(view.purged)),
        ("command token", bool(view.tokens)),
        ("damaged", any(stack.damaged for stack in pieces)),
        ("galvanized", any(stack.galvanized for stack in pieces)),
    ]
    for planet in view.planets:
        shown |= {
            "resources",
            "influence",
            *planet.traits,
            *planet.specialties,
            *(each.kind for each in planet.markers),
        }
        flags += [
            ("legendary", planet.legendary),
            ("station", planet.station),
            ("controlled", bool(planet.controller)),
            ("exhausted", planet.exhausted),
            ("custodians", planet.custodians),
        ]
    return shown | {sign for sign, has in flags if has}


@lru_cache(maxsize=32)
def art(legend: Legend, scale: float) -> Image.Image:
    """The legend at `scale` pixels to a unit. The image is shared between threads: never draw on it."""
    size = legend.size
    width, height = (OVERSAMPLE * max(1, math.ceil(side * scale)) for side in (_WIDTH, legend.height))
    image = Image.new("RGB", (width, height), palette.BACKGROUND)
    pen = Pen.on(image, OVERSAMPLE * scale)
    for number, row in enumerate(legend.rows()):
        left = (_WIDTH - legend.width(row)) / 2
        for column, (sign, words) in enumerate(row):
            here = pen.at(left + legend.width(row[:column]), 1.9 * size * (number + 0.5))
            paint = _SIGNS.get(sign, partial(owners.badge, colour=sign))
            paint(here.at(1.1 * size, 0, size / 15))
            here.at(2.1 * size, 0).write(words, size, palette.MUTED if sign in _SIGNS else palette.WHITE, align="l")
    return image.reduce(OVERSAMPLE)
