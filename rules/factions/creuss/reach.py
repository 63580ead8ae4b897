"""Whether a new link would help a fleet, so that it is offered only then."""

from rules.core import adjacency, units
from rules.core.adjacency import Link
from rules.core.tactical.routes import Terrain
from rules.engine.state import Game, Seat, SystemId, Unit


def kinds_of_ship(game: Game, seat: Seat) -> list[Unit]:
    """One of each kind of ship in each place."""
    return [ship for ship, *_ in units.grouped(u for u in units.owned(game, seat) if units.sails(game, u)).values()]


def is_helped(game: Game, seat: Seat, ships: list[Unit], target: SystemId, links: tuple[Link, ...]) -> bool:
    then = Terrain(game, seat)
    then.links = adjacency.links(game, seat, supposing=links, moving=True)
    return is_better(then, Terrain(game, seat), ships, target)


def is_better(then: Terrain, now: Terrain, ships: list[Unit], target: SystemId) -> bool:
    """Whether the change would bring one of the ships to that system, or spare it a gravity rift."""

    def risk(terrain: Terrain, ship: Unit) -> float:
        return float("inf") if terrain.why_not(ship, target) else terrain.choices(ship, target, ())[0].rifts

    return any(risk(then, ship) < risk(now, ship) for ship in ships if ship.system != target)
