"""Whose a thing is: a colour, and a letter for those who cannot go by colour. Sized like the signs in `symbols`."""

from typing import NamedTuple

from render import palette
from render.geometry import Box
from render.palette import INK, WHITE, Colour
from render.pen import Pen

NEUTRAL = "neutral"

# Initials, but for the two that clash: K for black, as in printing, and V for violet.
_LETTERS = {"black": "K", "purple": "V"}


class Livery(NamedTuple):
    letter: str
    fill: Colour
    ink: Colour
    edge: Colour

    @classmethod
    def of(cls, colour: str) -> "Livery":
        fill = palette.PLAYERS.get(colour, palette.NEUTRAL)
        edge = WHITE if colour == "black" else INK  # black would vanish against space
        return cls(_LETTERS.get(colour, colour[:1].upper()), fill, palette.ink_on(fill), edge)

    def plate(self, pen: Pen, box: Box, rounding: float) -> None:
        pen.plate(box, rounding, self.edge)
        pen.plate(Box.around(box.centre, box.width - 2, box.height - 2), rounding - 1, self.fill)


def badge(pen: Pen, colour: str) -> None:
    livery = Livery.of(colour)
    pen.disc(10.8, livery.edge)
    pen.disc(9.6, livery.fill)
    pen.write(livery.letter, 17, livery.ink, bold=True)


def command_token(pen: Pen, colour: str) -> None:
    """A triangle, blunted to make room for its letter."""
    livery = Livery.of(colour)
    corners = [(-3.6, -9.6), (3.6, -9.6), (10.2, 5), (8, 9.6), (-8, 9.6), (-10.2, 5)]
    pen.polygon(corners, livery.fill, livery.edge, 1.2)
    pen.at(0, 1.4).write(livery.letter, 16, livery.ink, bold=True)
