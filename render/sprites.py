"""Small cached images, laid over a tile's art so that a move never means drawing the tile again."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from render.geometry import Box, Point
from render.pen import Pen

_OVERSAMPLE = 3  # more than a tile's, because a silhouette may be only a dozen pixels high
_MOST_SMALL_PIXELS = 12_000


class Sprite(NamedTuple):
    """Something to draw in `box`. `paint` is called with a pen at the box's centre, then the arguments."""

    box: Box
    zoom: float  # of the pen's units
    paint: Callable[..., None]
    arguments: tuple[Hashable, ...] = ()

    @classmethod
    def sign(cls, centre: Point, size: float, paint: Callable[..., None], *arguments: Hashable) -> "Sprite":
        """One of the signs that reach 10 units from their centre, fitted into a square of this size."""
        return cls(Box.around(centre, size, size), size / 22, paint, arguments)

    def lay(self, image: Image.Image, pen: Pen) -> None:
        # Whole pixels each side of the centre, so that the same image serves anywhere.
        across, down = (math.ceil(round(side * pen.scale / 2, 3)) for side in (self.box.width, self.box.height))
        cache = _small if 4 * across * down <= _MOST_SMALL_PIXELS else _large
        art = cache(self.paint, self.arguments, across, down, round(self.zoom * pen.scale, 4))
        paste(image, art, pen.at(*self.box.centre))


def paste(image: Image.Image, art: Image.Image, pen: Pen) -> None:
    """Lay the art on the image, centred on the pen's origin."""
    x, y = pen.origin
    image.paste(art, (round(x) - art.width // 2, round(y) - art.height // 2), art)


def _paint(
    paint: Callable[..., None], arguments: tuple[Hashable, ...], across: int, down: int, scale: float
) -> Image.Image:
    x, y = _OVERSAMPLE * across, _OVERSAMPLE * down
    image = Image.new("RGBA", (2 * x, 2 * y))
    paint(Pen.on(image, _OVERSAMPLE * scale, (x, y)), *arguments)
    return image.reduce(_OVERSAMPLE)


# A small sprite takes at most 48 kB and a close-up's about 1 MB, so that neither cache can pass about 100 MB.
_small = lru_cache(maxsize=2048)(_paint)
_large = lru_cache(maxsize=96)(_paint)
