"""What play has put on a tile, and where on the tile each thing goes."""

import math
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise

from msgspec.structs import replace

from render import owners, planets, strips, symbols, tiles
from render.geometry import GROUND_BAND, INNER_APOTHEM, ROW_Y, SHIP_BAND, TOKEN_BAND, Box, half_width
from render.packing import pack
from render.sprites import Sprite
from rules.engine.pictures import PlanetView, SystemView

_TALLEST_SHIPS = 26
_TALLEST_GROUND = 19
_RIM_MARKERS = 18, ((-27, 2), (27, 2))  # their size, and where they go from the planet's centre
_CROWN_MARKERS = 15, ((-7.5, -16), (7.5, -16))
_ROOM_FOR_RIM = 70
_GUTTER = 3  # between two planets' units
_NARROWEST = 30
_OWN_GROUND = 15  # each side of a planet's centre, where no other planet's units may go

_Sign = tuple[Callable[..., None], tuple[str | int, ...]]  # what paints it, and with what


def sprites(view: SystemView) -> list[Sprite]:
    return [*_tokens(view), *_ships(view), *_planets(view)]


def _tokens(view: SystemView) -> Iterator[Sprite]:
    """A grid of whichever shape makes them largest, filled from the right to keep clear of the position label."""
    signs: list[_Sign] = [
        *[(symbols.ingress, ())] * view.ingress,
        *[(symbols.egress, ())] * view.egress,
        *((symbols.SIGNS[sign], ()) for sign in view.signs),
        *((owners.command_token, (colour,)) for colour in view.tokens),
    ]
    if not signs:
        return
    band, count = TOKEN_BAND, len(signs)
    size, across = max((min(band.width / n, band.height / math.ceil(count / n)), n) for n in range(1, count + 1))
    top = band.centre[1] - size * math.ceil(count / across) / 2
    for number, (paint, arguments) in enumerate(signs):
        row, column = divmod(number, across)
        yield Sprite.sign((band.right - size * (column + 0.5), top + size * (row + 0.5)), size, paint, *arguments)


def _ships(view: SystemView) -> tuple[Sprite, ...]:
    """With no planets in the way, a fleet spreads down the tile."""
    bottom = SHIP_BAND.bottom
    if view.tile and not view.planets:
        bottom = ROW_Y - planets.TOKEN_RADIUS - 1 if planets.slots(view) else GROUND_BAND.bottom
    return pack(strips.by_owner(view.pieces), Box(-100, SHIP_BAND.top, 100, bottom), 0, _TALLEST_SHIPS)


def _planets(view: SystemView) -> Iterator[Sprite]:
    slots = planets.slots(view)[: len(view.planets)]
    for planet, slot, area in zip(view.planets, slots, _grounds(view, slots), strict=False):
        if planet.controller or planet.exhausted:
            without_units = replace(planet, pieces=(), markers=())
            yield Sprite(slot.box, slot.zoom, planets.paint_control, (without_units, slot.room))
        signs: list[_Sign] = [(symbols.MARKERS[marker.kind], (marker.count,)) for marker in planet.markers]
        # Where planets are close, a marker goes in the place of the traits, or failing that, above the units.
        size, spots = _RIM_MARKERS if slot.room >= _ROOM_FOR_RIM else (0, ()) if planet.traits else _CROWN_MARKERS
        for (paint, arguments), (across, down) in zip(signs, spots, strict=False):
            centre = slot.x + across * slot.zoom, ROW_Y + down * slot.zoom
            yield Sprite.sign(centre, size * slot.zoom, paint, *arguments)
        if beneath := [*signs[len(spots) :], *[(symbols.custodians, ())] * planet.custodians]:
            row = _row(beneath, area, slot.x, _TALLEST_GROUND / 2 if planet.pieces else _TALLEST_GROUND)
            yield from row
            area = area._replace(top=row[0].box.bottom)
        yield from pack(strips.by_owner(planet.pieces, first=planet.controller), area, slot.x, _TALLEST_GROUND)


def _row(signs: list[_Sign], area: Box, x: float, largest: float) -> list[Sprite]:
    """Side by side along the top of the area, as near to `x` as they fit."""
    left, right = max(area.left, GROUND_BAND.left), min(area.right, GROUND_BAND.right)
    size = min(largest, (right - left) / len(signs))
    left = max(left, min(x - size * len(signs) / 2, right - size * len(signs)))
    return [
        Sprite.sign((left + size * (number + 0.5), area.top + size / 2), size, paint, *arguments)
        for number, (paint, arguments) in enumerate(signs)
    ]


def _grounds(view: SystemView, slots: list[planets.Slot]) -> list[Box]:
    """A column under each planet, wider for those with more to show."""
    bottom = GROUND_BAND.bottom if tiles.footer_words(view) else INNER_APOTHEM
    needs = [_need(planet) for planet in view.planets]
    reach = half_width(GROUND_BAND.centre[1])
    shares = (reach * (2 * so_far / sum(needs) - 1) for so_far in accumulate(needs))
    fences = []
    for (one, other), share in zip(pairwise(slots), shares, strict=False):
        own = _OWN_GROUND * one.zoom
        # The hex's edge cuts into the outer columns, so they are kept from being squeezed from the other side too.
        wanted = max(_NARROWEST - reach, min(share, reach - _NARROWEST))
        fences.append(max(one.x + own, min(wanted, other.x - own)))
    return [
        Box(left + _GUTTER / 2, GROUND_BAND.top, right - _GUTTER / 2, bottom)
        for left, right in pairwise([-100, *fences, 100])
    ]


def _need(planet: PlanetView) -> float:
    return strips.HEIGHT + sum(strip.width for strip in strips.by_owner(planet.pieces))
