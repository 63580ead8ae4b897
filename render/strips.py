"""One owner's units side by side: their letter, then each model with its count and damage."""

from collections.abc import Iterable
from typing import NamedTuple

from render import symbols
from render.geometry import Box
from render.owners import Livery
from render.palette import GALVANIZED, INK, WHITE
from render.pen import Pen
from render.units import SILHOUETTES
from rules.engine.pictures import Pieces

HEIGHT = 25

_HEAD = 16
_GAP = 3.6
_DIGIT = 11.4
_BOLT = 10
_FIGURES = 20


class Strip(NamedTuple):
    colour: str
    stacks: tuple[Pieces, ...]

    @property
    def width(self) -> float:
        return _HEAD + sum(_GAP + _stack_width(stack) for stack in self.stacks) + _GAP


def by_owner(pieces: Iterable[Pieces], first: str = "") -> tuple[Strip, ...]:
    """A strip for each owner, in a fixed order so that a fleet looks the same however it was gathered."""
    stacks = sorted((stack for stack in pieces if stack.count), key=lambda stack: list(SILHOUETTES).index(stack.model))
    colours = sorted({stack.colour for stack in stacks}, key=lambda colour: (colour != first, colour))
    return tuple(Strip(colour, tuple(stack for stack in stacks if stack.colour == colour)) for colour in colours)


def paint(pen: Pen, strip: Strip) -> None:
    livery, half = Livery.of(strip.colour), HEIGHT / 2
    pen = pen.at(-strip.width / 2, 0)
    livery.plate(pen, Box(0, -half, strip.width, half), 5)
    # The letter is reversed out, so that O and B are never read as counts.
    pen.plate(Box(2, 2 - half, _HEAD, half - 2), 3, livery.ink)
    pen.at(1 + _HEAD / 2, 0).write(livery.letter, 17, INK if livery.ink == WHITE else WHITE, bold=True)
    left: float = _HEAD + _GAP
    for stack in strip.stacks:
        _stack(pen.at(left, 0), stack, livery)
        left += _stack_width(stack) + _GAP


def _stack(pen: Pen, stack: Pieces, livery: Livery) -> None:
    shape, count = SILHOUETTES[stack.model], _figures(stack, stack.count)
    shape.paint(pen.at(shape.width / 2, 0), livery.ink, livery.fill)
    pen.at(shape.width + 0.5, 0).write(count, _FIGURES, livery.ink, align="l", bold=True)
    left = shape.width + _DIGIT * len(count)
    for number, ground, sign in (
        (stack.damaged, WHITE, symbols.bolt),
        (stack.galvanized, GALVANIZED, symbols.galvanize),
    ):
        if width := _tag_width(stack, number):
            tag = pen.at(left, 0)
            tag.plate(Box(1, -10.5, width + 1, 10.5), 3, INK)
            tag.plate(Box(2, -9.5, width, 9.5), 2, ground)
            sign(tag.at(1.5 + _BOLT / 2, 0))
            tag.at(_BOLT + 0.5, 0).write(_figures(stack, number), 18, INK, align="l", bold=True)
            left += width


def _figures(stack: Pieces, number: int) -> str:
    """A lone unit needs no numbers, which leaves the others more room."""
    return str(number) if stack.count > 1 else ""


def _tag_width(stack: Pieces, number: int) -> float:
    return _BOLT + 1 + _DIGIT * len(_figures(stack, number)) if number else 0


def _stack_width(stack: Pieces) -> float:
    tags = _tag_width(stack, stack.damaged) + _tag_width(stack, stack.galvanized)
    return SILHOUETTES[stack.model].width + _DIGIT * len(_figures(stack, stack.count)) + tags
