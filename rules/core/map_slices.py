"""Whose part of a layout each space is, to compare what the players start near."""

from functools import cache

from rules import catalog
from rules.core import map_layouts
from rules.core.map_strings import Entry
from rules.engine.hexes import CENTRE, Hex

WHOLE = 1680  # splits evenly among up to eight homes, and again in half, so that shares are exact
NEAR = 2  # moves from home; a system farther off counts half


@cache
def shares(layout_id: str) -> dict[Hex, tuple[int, ...]]:
    """Each home's share of each space, out of `WHOLE`. A space is split among the homes nearest to it."""
    layout = catalog.layouts[layout_id]
    spaces, lanes = map_layouts.spaces(layout), map_layouts.hyperlanes(layout)
    homes = [Hex.at(index) for index in layout.homes]
    systems = {CENTRE, *spaces, *homes}
    adjacent = {hex: _adjacent(hex, lanes) & systems for hex in systems}
    from_homes = [_distances(home, adjacent) for home in homes]
    found = {}
    for hex in spaces:
        moves = [distances[hex] for distances in from_homes]
        least = min(moves)
        share = WHOLE // moves.count(least) // (1 if least <= NEAR else 2)
        found[hex] = tuple(share if each == least else 0 for each in moves)
    return found


def _adjacent(start: Hex, lanes: dict[Hex, Entry]) -> set[Hex]:
    """The spaces that touch this one, or that a hyperlane joins to it."""
    found, ways = set(), [(start, edge) for edge in range(6)]
    for hex, edge in ways:  # it grows as the lanes are followed
        beyond = hex.neighbours()[edge]
        if beyond not in lanes:
            found.add(beyond)
            continue
        for lane in catalog.tiles[lanes[beyond].tile].lanes:
            ends = [(end + lanes[beyond].rotation) % 6 for end in lane]
            for entrance, way_out in (ends, ends[::-1]):
                if entrance == (edge + 3) % 6 and (beyond, way_out) not in ways:
                    ways.append((beyond, way_out))
    return found


def _distances(start: Hex, adjacent: dict[Hex, set[Hex]]) -> dict[Hex, int]:
    distances, reached = {start: 0}, [start]
    for hex in reached:
        for near in adjacent[hex] - distances.keys():
            distances[near] = distances[hex] + 1
            reached.append(near)
    return distances
