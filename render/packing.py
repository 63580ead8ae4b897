"""Fitting strips of units into part of a hex, like words into lines, as large as they will go."""

from functools import lru_cache

from render import strips
from render.geometry import Box, half_width
from render.sprites import Sprite
from render.strips import Strip

_SHRINK = 0.97
_LOWEST = 1  # height; an area with no room at all must not be searched for ever
_LEADING = 1.04
_GAP = 4  # between strips, in their own units
_TIDY_ENOUGH = 0.85  # the share of the size worth keeping to give each owner lines of their own

_Line = tuple[Box, list[Strip]]


@lru_cache(maxsize=2048)
def pack(owners: tuple[Strip, ...], area: Box, x: float, tallest: float) -> tuple[Sprite, ...]:
    """Lines from the top of the area, each centred as near to `x` as it can be."""
    tight, tidy = (_largest(owners, area, tallest, tidy) for tidy in (False, True))
    zoom, lines = tidy if tidy[0] >= _TIDY_ENOUGH * tight[0] else tight
    sprites = []
    for box, line in lines:
        width = _width(line) * zoom
        left = max(box.left, min(x - width / 2, box.right - width))
        for strip in line:
            place = Box(left, box.top, left + strip.width * zoom, box.bottom)
            sprites.append(Sprite(place, zoom, strips.paint, (strip,)))
            left = place.right + _GAP * zoom
    return tuple(sprites)


def _largest(owners: tuple[Strip, ...], area: Box, height: float, tidy: bool) -> tuple[float, list[_Line]]:
    while (lines := _flow(owners, area, height, tidy)) is None:
        height *= _SHRINK
        if height < _LOWEST:
            return 0, []
    return height / strips.HEIGHT, lines


def _flow(owners: tuple[Strip, ...], area: Box, height: float, tidy: bool) -> list[_Line] | None:
    """None if they do not fit at this height. A strip that runs on to another line repeats its letter."""
    zoom = height / strips.HEIGHT
    waiting, lines = list(owners), []
    top = area.top
    while waiting:
        if top + height > area.bottom:
            return None
        reach = min(half_width(top), half_width(top + height))
        box = Box(max(area.left, -reach), top, min(area.right, reach), top + height)
        line: list[Strip] = []
        while waiting and _width([*line, waiting[0]]) * zoom <= box.width:
            line.append(waiting.pop(0))
        if waiting and not (tidy and line):
            colour, stacks = waiting[0]
            fits = sum(_width([*line, Strip(colour, stacks[:n])]) * zoom <= box.width for n in range(1, len(stacks)))
            if fits:
                line.append(Strip(colour, stacks[:fits]))
                waiting[0] = Strip(colour, stacks[fits:])
        if not line:
            return None
        lines.append((box, line))
        top += height * _LEADING
    return lines


def _width(line: list[Strip]) -> float:
    return sum(strip.width for strip in line) + _GAP * (len(line) - 1)
