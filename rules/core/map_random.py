"""A random galaxy: one legal deal, then swaps that even out the players' slices."""

import hashlib
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from operator import mul, sub

from rules import catalog
from rules.catalog.schema import Layout
from rules.core import galaxy, map_layouts, map_slices
from rules.core.map_layouts import clashes
from rules.engine import dice
from rules.engine.hexes import Hex
from rules.engine.state import Game

SHUFFLES = 2**48  # one use of the dice orders every tile and space
SPECIALTY = 2  # as unfair to lack as this many resources


def fill(game: Game, layout: Layout) -> None:
    """Put a tile in each of the layout's empty spaces."""
    shuffle = dice.pick(game, range(SHUFFLES), "the random galaxy")
    spaces = map_layouts.spaces(layout)
    fixed = {hex: tile for hex, tile in map_layouts.dealt_board(game).items() if hex in spaces}
    board = _deal(game, layout, shuffle, fixed)
    empty = [hex for hex in board if hex not in fixed]
    _balance(board, empty, map_slices.shares(layout.id))
    for hex in filter(empty.__contains__, spaces):
        galaxy.place(game, board[hex], hex)


def _deal(game: Game, layout: Layout, shuffle: int, fixed: dict[Hex, str]) -> dict[Hex, str]:
    def order(name: str) -> bytes:
        return hashlib.sha256(f"{shuffle} {name}".encode()).digest()

    dealt, spare = [], {}
    for back, needed in map_layouts.tiles_needed(game, layout).items():
        pile = sorted(galaxy.unused_tiles(game, back), key=order)
        dealt += pile[:needed]
        spare[back] = pile[needed:]
    free = sorted(set(map_layouts.spaces(layout)) - set(fixed), key=lambda hex: order(f"space {hex.label}"))
    board = dict(fixed)
    # Anomalies and wormholes go first, while there is room. One that fits nowhere gives way to a spare tile.
    for tile in sorted(dealt, key=lambda id: (not catalog.tiles[id].anomalies, not catalog.tiles[id].wormholes)):
        if not free:  # a space was filled by hand
            break
        spares = spare[catalog.tiles[tile].back]
        legal = ((each, hex) for each in (tile, *spares) for hex in free if not clashes(each, hex, board))
        placed, hex = next(legal, (tile, free[0]))
        board[hex] = placed
        free.remove(hex)
        if placed != tile:
            spares.remove(placed)
    return board


@cache
def _worth(id: str) -> tuple[int, ...]:
    """What is evened out. Anomalies count too, so that nobody is walled in."""
    tile = catalog.tiles[id]
    planets = [catalog.planets[planet] for planet in tile.planets]
    return (
        sum(planet.resources for planet in planets),
        sum(planet.influence for planet in planets),
        sum(len(planet.specialties) for planet in planets) * SPECIALTY,
        int(bool(tile.anomalies)),
    )


def _balance(board: dict[Hex, str], movable: list[Hex], shares: dict[Hex, tuple[int, ...]]) -> None:
    """Make legal swaps for as long as one lowers the slices' summed squared distance from their average.

    The sums are whole numbers, so each swap is a true gain, the search ends, and it ends alike on every computer.
    """
    # How much more of a space each home has than the average home, scaled by the number of homes.
    lean = {hex: [each * len(share) - sum(share) for each in share] for hex, share in shares.items()}
    # For each kind of worth, how far each home is above the average.
    surplus = [
        [_dot(kind, home) for home in zip(*(lean[hex] for hex in board), strict=True)]
        for kind in zip(*map(_worth, board.values()), strict=True)
    ]
    pairs = [(a, b, list(map(sub, lean[a], lean[b]))) for a, b in combinations(movable, 2) if lean[a] != lean[b]]
    improved = True
    while improved:
        improved = False
        for a, b, shift in pairs:
            gains = list(map(sub, _worth(board[b]), _worth(board[a])))
            change = _dot(gains, gains) * _dot(shift, shift) + 2 * _dot(gains, [_dot(s, shift) for s in surplus])
            if change < 0 and _swap(board, a, b):
                improved = True
                surplus = [
                    [was + gain * part for was, part in zip(homes, shift, strict=True)]
                    for homes, gain in zip(surplus, gains, strict=True)
                ]


def _swap(board: dict[Hex, str], a: Hex, b: Hex) -> bool:
    """Exchange two tiles if the rules allow it, and say whether they did."""
    swapped = board | {a: board[b], b: board[a]}
    if clashes(swapped[a], a, swapped) or clashes(swapped[b], b, swapped):
        return False
    board.update(swapped)
    return True


def _dot(a: Sequence[int], b: Sequence[int]) -> int:
    return sum(map(mul, a, b))
