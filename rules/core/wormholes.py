"""Every wormhole in a system: printed, from a token, or carried by a unit."""

from rules.core import galaxy
from rules.engine.hooks import Value
from rules.engine.state import Game, Seat, System, SystemId

# Each wormhole that a unit carries, after the system that it is in now.
CARRIED: Value[None, tuple[tuple[SystemId, str], ...]] = Value(lambda game, _: ())
# Those that lead nowhere for this player's movement, or with None, for a player who has no way round that.
CLOSED: Value[Seat | None, tuple[tuple[SystemId, str], ...]] = Value(lambda game, seat: ())
# Those that make nothing adjacent for this player, for movement or anything else.
UNUSABLE: Value[Seat | None, tuple[tuple[SystemId, str], ...]] = Value(lambda game, seat: ())


def of(game: Game, system: System) -> tuple[str, ...]:
    return (*galaxy.wormholes(system), *(kind for where, kind in CARRIED(game, None) if where == system.id))


def by_system(game: Game) -> dict[SystemId, tuple[str, ...]]:
    """For the systems that have any."""
    found = {system.id: kinds for system in game.systems.values() if (kinds := galaxy.wormholes(system))}
    for where, kind in CARRIED(game, None):
        found[where] = (*found.get(where, ()), kind)
    return found


def closed(game: Game, system: System) -> tuple[str, ...]:
    return tuple(sorted({kind for where, kind in CLOSED(game, None) if where == system.id}))
