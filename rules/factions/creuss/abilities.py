"""Quantum Entanglement and Slipstream."""

from itertools import permutations

from rules.core import galaxy, wormholes
from rules.core.adjacency import EXTRA_LINKS, Link
from rules.core.tactical.routes import SHIP_BONUS
from rules.engine.hooks import Layer, Source
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat, System, Unit

ENTANGLED = frozenset(("alpha", "beta"))
DELTA = "delta"


def is_entangled(system: System) -> bool:
    return not ENTANGLED.isdisjoint(galaxy.wormholes(system))


Rule("abilities", "creuss-gate")  # the core lays out any faction's gate

entanglement = Rule("abilities", "quantum-entanglement")


@entanglement.modifies(wormholes.CLOSED, Layer.OVERRIDE)
def nothing_bars_the_way(game: Game, source: Source, seat: Seat | None) -> tuple[()] | None:
    return () if seat == source.owner else None


@entanglement.modifies(EXTRA_LINKS, Layer.ADD)
def alpha_meets_beta(game: Game, source: Source, seat: Seat | None) -> tuple[Link, ...] | None:
    """Such a step uses the wormhole that it leaves by."""
    if seat != source.owner:
        return None
    held = {s.id: kinds for s in game.systems.values() if (kinds := ENTANGLED.intersection(galaxy.wormholes(s)))}
    return tuple((a, b, min(held[a])) for a, b in permutations(held, 2) if held[a].isdisjoint(held[b]))


slipstream = Rule("abilities", "slipstream")


@slipstream.modifies(SHIP_BONUS, Layer.ADD)
def ride_the_slipstream(game: Game, source: Source, ship: Unit) -> int | None:
    start = game.systems[ship.system]
    fast = ship.owner == source.owner and (is_entangled(start) or (start.home and start.owner == ship.owner))
    return 1 if fast else None
