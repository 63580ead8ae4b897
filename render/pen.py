"""Drawing in units of one's choice, so that the same art serves every size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from PIL import Image, ImageDraw

from render import text
from render.geometry import Box, Point
from render.palette import INK, WHITE, Colour

# Pillow's shapes have jagged edges, so art is drawn this many times too large and then reduced.
OVERSAMPLE = 2
_SMALLEST_TEXT = 4  # pixels; anything less is only a smudge


@dataclass(frozen=True)
class Pen:
    """Draws round an origin. Translucent colours blend on an RGB image, and are stored as they are on RGBA."""

    canvas: ImageDraw.ImageDraw
    scale: float  # pixels to a unit
    origin: Point = (0, 0)  # in pixels

    @classmethod
    def on(cls, image: Image.Image, scale: float, origin: Point = (0, 0)) -> "Pen":
        return cls(ImageDraw.Draw(image, "RGBA"), scale, origin)

    def at(self, x: float, y: float, zoom: float = 1) -> "Pen":
        """A pen with its origin at this point, whose units are `zoom` times as large."""
        return replace(self, origin=self.pixel((x, y)), scale=self.scale * zoom)

    def pixel(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.scale, self.origin[1] + point[1] * self.scale

    def disc(self, radius: float, fill: Colour) -> None:
        self.canvas.ellipse(self._square(radius), fill)

    def ring(self, radius: float, colour: Colour, width: float) -> None:
        self.canvas.ellipse(self._square(radius), outline=colour, width=self._stroke(width))

    def arc(self, radius: float, start: float, end: float, colour: Colour, width: float) -> None:
        """Part of a ring, between two bearings."""
        self.canvas.arc(self._square(radius), start - 90, end - 90, colour, self._stroke(width))

    def segment(self, radius: float, left: float, fill: Colour) -> None:
        """The part of a disc to the right of x = `left`."""
        angle = math.degrees(math.acos(left / radius))
        self.canvas.chord(self._square(radius), -angle, angle, fill)

    def plate(self, box: Box, rounding: float, fill: Colour) -> None:
        corners = (*self.pixel(box[:2]), *self.pixel(box[2:]))
        self.canvas.rounded_rectangle([round(edge) for edge in corners], int(rounding * self.scale), fill)

    def polygon(self, points: Sequence[Point], fill: Colour, edge: Colour | None = None, width: float = 1) -> None:
        self.canvas.polygon([self.pixel(point) for point in points], fill)
        if edge:
            self.loop(points, edge, width)

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        """A line with round ends and joints. They overlap, so the colour should be opaque."""
        self.canvas.line([self.pixel(point) for point in points], colour, self._stroke(width))
        for point in points:
            self.at(*point).disc(max(0, width / 2 - 0.6 / self.scale), colour)

    def loop(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        self.line([*points, points[0]], colour, width)

    def write(
        self,
        words: str,
        size: float,
        colour: Colour = WHITE,
        *,
        align: str = "m",
        within: float | None = None,
        bold: bool = False,
        halo: bool = False,
    ) -> None:
        """One line, its capitals centred on the origin's height; `align` is `l`, `m` or `r`.

        Text wider than `within` is shrunk, and cut short if that is not enough. A halo sets it off from a backdrop.
        """
        words = text.printable(words)
        if within is not None and (width := text.measure(words, size)) > within:
            size *= max(0.55, 0.99 * within / width)
            words = text.shorten(words, size, within)
        pixels = int(size * self.scale)
        if pixels < _SMALLEST_TEXT:
            return
        baseline = round(self.origin[0]), round(self.origin[1] + 0.35 * pixels)
        # The font has one weight, so bold is a thin outline in the same colour.
        strokes = [(INK, pixels / 8)] if halo else []
        for fill, stroke in [*strokes, (colour, pixels / 45 if bold else 0)]:
            self.canvas.text(baseline, words, fill, text.font(pixels), f"{align}s", stroke_width=stroke)

    def _square(self, radius: float) -> tuple[float, float, float, float]:
        return *self.pixel((-radius, -radius)), *self.pixel((radius, radius))

    def _stroke(self, width: float) -> int:
        return max(1, round(width * self.scale))
