"""The row across a tile: its planets, then its wormholes and frontier token."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from render import owners, palette, symbols, text
from render.geometry import ROW_Y, Box, between, polar, sides
from render.owners import Livery
from render.pen import Pen
from rules.engine.pictures import PlanetView, SystemView

TOKEN_RADIUS = 21

_ROW_WIDTH = 159
_PLANET_RADIUS = 24
_PLANET_WIDTH = 53  # with its badges
_STACK_WIDTH = 24
_WIDEST_GAP = 24
_NAME_Y = -31.5
_NAME_SIZE = 12.5
_TRAIT_PITCH = 10.5
_SPECIALTY_SPOTS = ((21, -14), (20, 17), (11.5, 23), (22.5, 1.5))


class Slot(NamedTuple):
    """The place in the row of a planet, a token or a column of tokens."""

    x: float
    zoom: float
    room: float  # for a name, in the slot's own units

    @property
    def box(self) -> Box:
        """Holds a planet with its name and badges."""
        return Box.around((self.x, ROW_Y), max(62, self.room + 6) * self.zoom, 80 * self.zoom)


def slots(system: SystemView) -> list[Slot]:
    """From the left, planets first."""
    token_widths = [_STACK_WIDTH] if _is_stacked(system) else [_PLANET_WIDTH] * len(_tokens(system))
    widths = [_PLANET_WIDTH] * len(system.planets) + token_widths
    if not widths:
        return []
    zoom = min(1, _ROW_WIDTH / sum(widths))
    gap = min(_WIDEST_GAP, (_ROW_WIDTH / zoom - sum(widths)) / len(widths))
    left = -(sum(widths) + gap * len(widths)) / 2
    room = _ROW_WIDTH if len(widths) == 1 else _PLANET_WIDTH + gap - 5
    return [Slot(zoom * (left + sum(widths[:n]) + gap * (n + 0.5) + w / 2), zoom, room) for n, w in enumerate(widths)]


def paint_row(pen: Pen, system: SystemView) -> None:
    row, tokens = slots(system), _tokens(system)
    pens = [pen.at(slot.x, ROW_Y, slot.zoom) for slot in row]
    for planet, slot, here in zip(system.planets, row, pens, strict=False):
        _planet(here, planet, slot.room)
    for number, token in enumerate(tokens):
        if _is_stacked(system):
            pitch = min(24, 60 / len(tokens))
            token(pens[-1].at(0, pitch * (number - (len(tokens) - 1) / 2) - 6, pitch / 21))
        else:
            token(pens[len(system.planets) + number].at(0, 0, TOKEN_RADIUS / 10))


def paint_control(pen: Pen, planet: PlanetView, room: float) -> None:
    """Laid over a planet that is already drawn: its controller's ring, name plate and letter, and exhaustion."""
    rim(pen, planet.controller, planet.exhausted, planet.station)
    if planet.controller:
        livery = Livery.of(planet.controller)
        half = min(room, text.measure(text.printable(planet.name), _NAME_SIZE)) / 2 + 2.4
        name = pen.at(0, _NAME_Y)
        livery.plate(name, Box(-half, -7.2, half, 8.6), 3.5)
        name.write(planet.name, _NAME_SIZE, livery.ink, within=room, bold=True)
        owners.badge(pen.at(-1.5, 22.4, 0.66), planet.controller)
    _badges(pen, planet)  # again, since the ring has just crossed them


def rim(pen: Pen, controller: str, exhausted: bool, station: bool = False) -> None:
    """An exhausted planet is dimmed and its ring is broken. Its values still show, for planning the next round."""
    livery, radius = Livery.of(controller), _PLANET_RADIUS + 1.6
    if exhausted:
        pen.disc(radius, (*palette.INK, 125))
    if station:  # it keeps its corners
        corners = [polar(radius - 1, 22.5 + 45 * corner) for corner in range(8)]
        pen.loop(corners, palette.INK, 5.2)
        for colour, width in ((livery.edge, 5.2), (livery.fill, 3.6)):
            for side in sides(corners):
                pen.line([between(*side, part) for part in ((0.3, 0.7) if exhausted else (0, 1))], colour, width)
        return
    pen.ring(radius, palette.INK, 5.2)
    for start, end in [(bearing - 14, bearing + 14) for bearing in range(0, 360, 45)] if exhausted else [(0, 360)]:
        pen.arc(radius, start, end, livery.edge, 5.2)
        pen.arc(radius - 0.8, start, end, livery.fill, 3.6)


def _tokens(system: SystemView) -> list[Callable[[Pen], None]]:
    wormholes = [partial(symbols.wormhole, name=name, blocked=name in system.blocked) for name in system.wormholes]
    debris = [partial(symbols.purged, name=name) for name in system.purged]
    return [*debris, *wormholes, *[symbols.frontier] * system.frontier]


def _is_stacked(system: SystemView) -> bool:
    """Three things fit at full size. Beyond that the tokens share a column, and then the whole row shrinks."""
    tokens = len(_tokens(system))
    return bool(tokens and system.planets) and len(system.planets) + tokens > 3


def _planet(pen: Pen, planet: PlanetView, room: float) -> None:
    if planet.station:
        symbols.station(pen.at(0, 0, _PLANET_RADIUS / 10))
    else:
        _globe(pen, planet)
    pen.at(0, _NAME_Y).write(planet.name, _NAME_SIZE, within=room, bold=True, halo=True)

    count = len(planet.traits)
    for number, name in enumerate(planet.traits):
        symbols.trait(pen.at(_TRAIT_PITCH * (number - (count - 1) / 2), -12.5, 0.68 - 0.09 * count), name)
    values = pen.at(0, 5 if count else 0, 0.9)
    symbols.resources(values.at(-10, 0), str(planet.resources))
    symbols.influence(values.at(10, 0), str(planet.influence))
    _badges(pen, planet)


def _badges(pen: Pen, planet: PlanetView) -> None:
    """They sit on the rim, clear of the name above, the values within and the next planet."""
    for name, spot in zip(planet.specialties, _SPECIALTY_SPOTS, strict=False):
        symbols.specialty(pen.at(*spot, 0.6), name)
    if planet.legendary:
        symbols.legendary(pen.at(-21, -14, 0.66))
    if planet.attachments:
        symbols.attachment(pen.at(-17, 20.5, 0.58), len(planet.attachments))


def _globe(pen: Pen, planet: PlanetView) -> None:
    pen.disc(_PLANET_RADIUS + 1.2, palette.INK)
    colours = [palette.TRAITS[name] for name in planet.traits] or [palette.PLAIN_PLANET]
    # A stripe for each trait, behind its sign.
    pen.disc(_PLANET_RADIUS, colours[0])
    for number, colour in enumerate(colours[1:], 1):
        pen.segment(_PLANET_RADIUS, _TRAIT_PITCH * (number - len(colours) / 2), colour)
    pen.ring(_PLANET_RADIUS, palette.LEGENDARY if planet.legendary else (255, 255, 255, 90), 1.6)
