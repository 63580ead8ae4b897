"""The key to the signs, in page units: the page is 1000 wide."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from PIL import Image

from render import palette, symbols, text
from render.pen import OVERSAMPLE, Pen
from rules.engine.pictures import SystemView

_WIDTH = 960


def _trait(pen: Pen, name: str) -> None:
    pen.disc(11, palette.TRAITS[name])
    symbols.trait(pen.at(0, -0.5, 0.7), name)


_SIGNS: dict[str, Callable[[Pen], None]] = {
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


@dataclass(frozen=True)
class Legend:
    entries: tuple[tuple[str, str], ...]  # a sign and its words
    size: float  # of the lettering

    @classmethod
    def complete(cls) -> "Legend":
        """Every sign, so that the map keeps its shape from one move to the next."""
        return cls(tuple((sign, sign.capitalize()) for sign in _SIGNS), 15)

    @classmethod
    def of(cls, view: SystemView) -> "Legend":
        """Only the signs on this tile, which leaves room to name its attachments."""
        shown = {*view.wormholes, *(["frontier"] if view.frontier else [])}
        for planet in view.planets:
            shown |= {"resources", "influence", *planet.traits, *planet.specialties}
            shown |= {sign for sign, has in (("legendary", planet.legendary), ("station", planet.station)) if has}
        entries = [(sign, sign.capitalize()) for sign in _SIGNS if sign in shown]
        entries += [("attachment", f"{planet.name}: {name}") for planet in view.planets for name in planet.attachments]
        return cls(tuple(entries), 27)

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


@lru_cache(maxsize=8)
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
            _SIGNS[sign](here.at(1.1 * size, 0, size / 15))
            here.at(2.1 * size, 0).write(words, size, palette.MUTED, align="l")
    return image.reduce(OVERSAMPLE)
