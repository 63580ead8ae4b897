"""Which systems are adjacent, and by what: an edge, a hyperlane, a wormhole, or a way into the Fracture."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from rules import catalog
from rules.core import facts, wormholes
from rules.engine.hexes import Hex
from rules.engine.hooks import Value
from rules.engine.state import Game, Seat, SystemId

EDGE, HYPERLANE, INGRESS, JOINED = "edge", "hyperlane", "ingress", "joined"

Links = Mapping[SystemId, Mapping[SystemId, tuple[str, ...]]]  # for each system, its neighbours and every way there

Link = tuple[SystemId, SystemId, str]  # one way, with its kind

# Pairs that are adjacent for one player only, each with its kind. Cards add to the tuple.
EXTRA_LINKS: Value[Seat | None, tuple[Link, ...]] = Value(lambda game, seat: ())
# Pairs that are not adjacent for this player, by any way.
SEVERED: Value[Seat | None, tuple[tuple[SystemId, SystemId], ...]] = Value(lambda game, seat: ())
# Players whom a card makes this one's neighbours. That always holds both ways.
ALSO_NEIGHBOURS: Value[Seat, tuple[Seat, ...]] = Value(lambda game, seat: ())


class _Tile(NamedTuple):
    id: SystemId
    hex: Hex | None
    tile: str | None
    rotation: int
    wormholes: tuple[str, ...]
    ingress: bool


def links(game: Game, seat: Seat | None = None, *, supposing: tuple[Link, ...] = (), moving: bool = False) -> Links:
    """With `moving`, the ways that units can take."""
    board = tuple((s.id, s.hex, s.tile, s.rotation, tuple(s.wormholes), s.ingress) for s in game.systems.values())
    closed = wormholes.UNUSABLE(game, seat) + (wormholes.CLOSED(game, seat) if moving else ())
    return _links(
        board, wormholes.CARRIED(game, None), EXTRA_LINKS(game, seat) + supposing, closed, SEVERED(game, seat)
    )


def joining(game: Game, *kinds: str) -> tuple[Link, ...]:
    """Links between all the systems that have any of these wormholes. They are no wormholes themselves."""
    among = [id for id, held in wormholes.by_system(game).items() if not set(held).isdisjoint(kinds)]
    return tuple((here, there, JOINED) for here, there in permutations(among, 2))


def adjacent(game: Game, system: SystemId, seat: Seat | None = None) -> list[SystemId]:
    return list(links(game, seat)[system])


def presence(game: Game, seat: Seat) -> set[SystemId]:
    """The systems where a player has a unit or a planet."""
    controlled = {planet.system for planet in game.planets.values() if planet.controller == seat and planet.system}
    return controlled | {unit.system for unit in game.units.values() if unit.owner == seat}


def neighbours(game: Game, seat: Seat, among: Iterable[Seat] | None = None) -> list[Seat]:
    """Adjacency that only one of two players has still makes them neighbours."""
    asked = game.seating if among is None else among
    others = [other for other in asked if other in game.seating and facts.is_opponent(game, seat, other)]
    places, linked_for = {each: presence(game, each) for each in (seat, *others)}, dict[Seat, Links]()

    def reaches(one: Seat, other: Seat) -> bool:
        linked = linked_for[one] = linked_for.get(one) or links(game, one)
        near = any(here in places[other] or not places[other].isdisjoint(linked[here]) for here in places[one])
        return near or other in ALSO_NEIGHBOURS(game, one)

    return [other for other in others if reaches(seat, other) or reaches(other, seat)]


@lru_cache(maxsize=256)
def _links(
    board: tuple[tuple[object, ...], ...],
    carried: tuple[tuple[SystemId, str], ...],
    extra: tuple[Link, ...],
    closed: tuple[tuple[SystemId, str], ...],
    severed: tuple[tuple[SystemId, SystemId], ...],
) -> Links:
    tiles = [
        tile._replace(wormholes=(*tile.wormholes, *(kind for where, kind in carried if where == tile.id)))
        for tile in map(_Tile._make, board)
    ]
    systems = [tile for tile in tiles if not _lanes(tile)]
    by_hex = {tile.hex: tile for tile in tiles if tile.hex is not None}
    found: dict[SystemId, dict[SystemId, tuple[str, ...]]] = {system.id: {} for system in systems}
    physical = ((system.id, *link) for system in systems for link in _beside(system, by_hex))
    remote = ((one.id, other.id, kind) for one, other in permutations(systems, 2) for kind in _remote(one, other))
    passable = (link for link in remote if (link[0], link[2]) not in closed and link[1:] not in closed)
    for here, there, kind in (*physical, *passable, *extra):
        if here != there and (here, there) not in severed and (there, here) not in severed:
            found[here][there] = (*found[here].get(there, ()), kind)
    return found


def _lanes(tile: _Tile) -> list[tuple[int, int]]:
    printed = catalog.tiles[tile.tile].lanes if tile.tile else ()
    return [((a + tile.rotation) % 6, (b + tile.rotation) % 6) for a, b in printed]


def _beside(system: _Tile, by_hex: Mapping[Hex, _Tile]) -> Iterator[tuple[SystemId, str]]:
    """Follows each edge outward, along any hyperlanes that it meets."""
    leaving = [(system.hex, edge, EDGE) for edge in range(6)] if system.hex is not None else []
    seen = set(leaving)
    for hex, edge, kind in leaving:
        tile = by_hex.get(hex.neighbours()[edge])
        if tile is None or tile.hex is None:
            continue
        if not _lanes(tile):
            yield tile.id, kind
        for lane in _lanes(tile):
            for entry, way_out in (lane, lane[::-1]):
                if entry == (edge + 3) % 6 and (onward := (tile.hex, way_out, HYPERLANE)) not in seen:
                    seen.add(onward)
                    leaving.append(onward)


def _remote(one: _Tile, other: _Tile) -> Iterator[str]:
    if not one.tile or not other.tile:
        return
    mine, theirs = catalog.tiles[one.tile], catalog.tiles[other.tile]
    yield from sorted({*mine.wormholes, *one.wormholes} & {*theirs.wormholes, *other.wormholes})
    if other.tile in mine.links:
        yield EDGE
    if (one.ingress and theirs.egress) or (other.ingress and mine.egress):
        yield INGRESS
