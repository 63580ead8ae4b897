"""The row across a tile: its planets, then its wormholes and frontier token."""

from collections.abc import Callable
from functools import partial

from render import palette, symbols
from render.geometry import ROW_Y
from render.pen import Pen
from rules.engine.pictures import PlanetView, SystemView

_ROW_WIDTH = 159
_PLANET_RADIUS = 24
_PLANET_WIDTH = 53  # with its badges
_STACK_WIDTH = 24
_WIDEST_GAP = 24
_NAME_Y = -31.5
_TRAIT_PITCH = 10.5
_SPECIALTY_SPOTS = ((21, -14), (17, 21), (4, 23.5), (-8, 23.5))


def paint_row(pen: Pen, system: SystemView) -> None:
    tokens: list[Callable[[Pen], None]] = [partial(symbols.wormhole, name=name) for name in system.wormholes]
    if system.frontier:
        tokens.append(symbols.frontier)
    # Three things fit at full size. Beyond that the tokens share a column, and then the whole row shrinks.
    stacked = bool(tokens and system.planets) and len(system.planets) + len(tokens) > 3
    widths = [_PLANET_WIDTH] * len(system.planets) + ([_STACK_WIDTH] if stacked else [_PLANET_WIDTH] * len(tokens))
    if not widths:
        return
    zoom = min(1, _ROW_WIDTH / sum(widths))
    gap = min(_WIDEST_GAP, (_ROW_WIDTH / zoom - sum(widths)) / len(widths))
    left = -(sum(widths) + gap * len(widths)) / 2
    row = pen.at(0, ROW_Y, zoom)
    slots = [row.at(left + sum(widths[:n]) + gap * (n + 0.5) + width / 2, 0) for n, width in enumerate(widths)]

    for planet, slot in zip(system.planets, slots, strict=False):
        _planet(slot, planet, room=_ROW_WIDTH if len(slots) == 1 else _PLANET_WIDTH + gap - 5)
    for number, token in enumerate(tokens):
        if stacked:
            pitch = min(24, 60 / len(tokens))
            token(slots[-1].at(0, pitch * (number - (len(tokens) - 1) / 2) - 6, pitch / 21))
        else:
            token(slots[len(system.planets) + number].at(0, 0, 2.1))


def _planet(pen: Pen, planet: PlanetView, room: float) -> None:
    if planet.station:
        symbols.station(pen.at(0, 0, _PLANET_RADIUS / 10))
    else:
        _globe(pen, planet)
    pen.at(0, _NAME_Y).write(planet.name, 12.5, within=room, bold=True, halo=True)

    count = len(planet.traits)
    for number, name in enumerate(planet.traits):
        symbols.trait(pen.at(_TRAIT_PITCH * (number - (count - 1) / 2), -12.5, 0.68 - 0.09 * count), name)
    values = pen.at(0, 5 if count else 0, 0.9)
    symbols.resources(values.at(-10, 0), str(planet.resources))
    symbols.influence(values.at(10, 0), str(planet.influence))

    # Badges sit on the rim, clear of the name above, the values within and the next planet.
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
