"""A page that is filled from the top and grows as needed. It is 1000 units wide: 25 are 10 pixels on a phone."""

from collections.abc import Callable

from PIL import Image

from render import owners, palette, symbols, text
from render.palette import Colour
from render.pen import OVERSAMPLE, Pen
from rules.engine.pictures import Standing

LONGEST_SIDE = 3000  # pixels, of any picture
WIDTH = 940  # between the margins
_MARGIN = 30
_LEADING = 1.3


class Panel:
    def __init__(self, caption: str) -> None:
        self._rows: list[tuple[float, Callable[[Pen], None]]] = []
        self._height: float = _MARGIN
        self.write(caption, 32, lines=2)
        self.skip(16)

    def row(self, height: float, paint: Callable[[Pen], None]) -> None:
        """`paint` will be given a pen at the row's top left."""
        self._rows.append((self._height, paint))
        self._height += height

    def skip(self, height: float) -> None:
        self._height += height

    def write(
        self, words: str, size: float, colour: Colour = palette.WHITE, *, lines: int, left: float = 0, gap: str = " "
    ) -> None:
        wrapped, pitch = text.wrap(words, size, WIDTH - left, lines, gap), _LEADING * size

        def paint(pen: Pen) -> None:
            for number, line in enumerate(wrapped):
                pen.at(left, pitch * (number + 0.5)).write(line, size, colour, align="l")

        self.row(pitch * len(wrapped), paint)

    def image(self) -> Image.Image:
        height = self._height + _MARGIN
        scale = OVERSAMPLE * min(1, LONGEST_SIDE / height)
        image = Image.new("RGB", (int((WIDTH + 2 * _MARGIN) * scale), int(height * scale)), palette.BACKGROUND)
        pen = Pen.on(image, scale)
        for top, paint in self._rows:
            paint(pen.at(_MARGIN, top))
        return image.reduce(OVERSAMPLE)


def name(pen: Pen, player: Standing, size: float, width: float) -> None:
    """A player's badge and name, rightwards from the origin, with a star if they have won."""
    owners.badge(pen.at(0.7 * size, 0, size / 15.5), player.colour)
    left, room = 1.8 * size, width - (1.8 + 1.4 * player.won) * size
    words = text.shorten(text.printable(player.name), size, room)
    pen.at(left, 0).write(words, size, align="l", bold=True)
    if player.won:
        symbols.legendary(pen.at(left + text.measure(words, size) + 0.9 * size, 0, size / 22))
