"""Where a player's ships can go, and by which routes."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from rules.core import adjacency, facts, galaxy, units
from rules.engine.hooks import Permission, Value
from rules.engine.state import NEUTRAL, Game, Seat, SystemId, Unit

IMPASSABLE = ("asteroid-field", "supernova")
RIFT, NEBULA = "gravity-rift", "nebula"
LONGEST = 12  # two rifts side by side would otherwise allow a route without end
NO_WAY_ROUND = ", and no other route is open and short enough."

MOVE_BONUS: Value[Seat, int] = Value(lambda game, seat: 0)
IGNORED: Value[Seat, tuple[str, ...]] = Value(lambda game, seat: ())  # anomalies that do not hinder the player
PASSES_SHIPS: Value[Seat, bool] = Value(lambda game, seat: False)
LEAVES_TOKENS: Value[Seat, bool] = Value(lambda game, seat: False)  # may move out of systems with their own token
MAY_MOVE: Permission[Seat] = Permission()  # into the active system


class Route(NamedTuple):
    path: tuple[SystemId, ...]  # from the ship's system to where it ends
    left: int  # of its move value
    rifts: int  # times that it leaves a gravity rift
    stops: frozenset[SystemId]  # systems on the way where it could load

    def beats(self, other: "Route") -> bool:
        return self.left >= other.left and self.rifts <= other.rifts and self.stops >= other.stops


class Terrain:
    """The board as it bears on one player's ships."""

    def __init__(self, game: Game, seat: Seat) -> None:
        self.game, self.seat = game, seat
        self.links = adjacency.links(game, seat)
        self.ignored = IGNORED(game, seat)
        self.bonus = MOVE_BONUS(game, seat)
        self.anomalies = {id: found for id, system in game.systems.items() if (found := galaxy.anomalies(system))}
        self._routes: dict[tuple[SystemId, int, frozenset[SystemId]], dict[SystemId, list[Route]]] = {}

    @cached_property
    def blocked(self) -> set[SystemId]:
        if PASSES_SHIPS(self.game, self.seat):
            return set()
        opponents = {owner for owner in (*self.game.players, NEUTRAL) if facts.is_opponent(self.game, self.seat, owner)}
        return {
            unit.system for unit in self.game.units.values() if unit.owner in opponents and unit.model in units.SHIPS
        }

    @cached_property
    def locked(self) -> set[SystemId]:
        """Where the player's units can neither leave nor be picked up."""
        marked = {id for id, system in self.game.systems.items() if self.seat in system.tokens}
        return set() if LEAVES_TOKENS(self.game, self.seat) else marked - {self.game.active_system}

    def hinders(self, system: SystemId, *kinds: str) -> str | None:
        return next(
            (kind for kind in self.anomalies.get(system, ()) if kind in kinds and kind not in self.ignored), None
        )

    def move_value(self, ship: Unit) -> int:
        printed = units.of(self.game, ship).move
        return printed and (1 if self.hinders(ship.system, NEBULA) else printed) + self.bonus

    def routes(self, ship: Unit, stops: Collection[SystemId] = ()) -> dict[SystemId, list[Route]]:
        """For each system that the ship can end in, its routes there that no other beats."""
        key = (ship.system, self.move_value(ship), frozenset(stops))
        if key not in self._routes:
            self._routes[key] = self._search(*key)
        return self._routes[key]

    def _search(self, origin: SystemId, move: int, stops: frozenset[SystemId]) -> dict[SystemId, list[Route]]:
        found: dict[SystemId, list[Route]] = {}
        once = "te" in self.game.sets  # Thunder's Edge gives a ship the rift's bonus once a move
        queue = [Route((origin,), move, 0, stops & {origin})] if move else []
        for route in queue:
            here = route.path[-1]
            if route.path[1:] and (here in self.blocked or self.hinders(here, NEBULA) or len(route.path) > LONGEST):
                continue
            is_rift = RIFT in self.anomalies.get(here, ())
            left = route.left - 1 + (is_rift and not (once and route.rifts))
            for there in self.links[here] if left >= 0 else ():
                if there in self.anomalies and self.hinders(there, *IMPASSABLE):
                    continue
                onward = Route((*route.path, there), left, route.rifts + is_rift, route.stops | (stops & {there}))
                rivals = found.setdefault(there, [])
                if not any(rival.beats(onward) for rival in rivals):
                    rivals.append(onward)
                    queue.append(onward)
        return found

    def choices(self, ship: Unit, target: SystemId, stops: Collection[SystemId]) -> list[Route]:
        """The routes that differ in risk or in what can be picked up, safest first."""
        risky = RIFT not in self.ignored
        routes = [
            route._replace(left=0, rifts=route.rifts * risky) for route in self.routes(ship, stops).get(target, [])
        ]
        kept: list[Route] = []
        for route in sorted(routes, key=lambda route: (route.rifts, -len(route.stops), len(route.path))):
            if not any(better.beats(route) for better in kept):
                kept.append(route)
        return kept

    def why_not(self, ship: Unit, target: SystemId) -> str | None:
        """The rule that keeps this ship from that system."""
        if not units.of(self.game, ship).move:
            return "it has no move value, so it must be carried."
        if ship.system in self.locked:
            return "ships cannot leave a system that has your command token."
        if barrier := self.hinders(target, *IMPASSABLE):
            return f"ships cannot enter {'an' if barrier[0] == 'a' else 'a'} {galaxy.ANOMALY_NAMES[barrier]}."
        if target in self.routes(ship):
            return None
        move, path = self.move_value(ship), self._shortest(ship.system, target)
        if not path or len(path) > move + sum(RIFT in self.anomalies.get(id, ()) for id in (ship.system, *path[:-1])):
            slowed = ", as it starts in a nebula" if self.hinders(ship.system, NEBULA) else ""
            return f"it is too far away for a move value of {move}{slowed}."
        for system in path[:-1]:
            where = galaxy.name(self.game, self.game.systems[system])
            if anomaly := self.hinders(system, *IMPASSABLE, NEBULA):
                return f"ships cannot pass through the {galaxy.ANOMALY_NAMES[anomaly]} at {where}{NO_WAY_ROUND}"
            if system in self.blocked:
                return f"another player's ships block the way at {where}{NO_WAY_ROUND}"
        return f"it is too far away for a move value of {move}, since a gravity rift adds 1 only once."

    def _shortest(self, origin: SystemId, target: SystemId) -> tuple[SystemId, ...]:
        """The systems entered on a shortest way, if nothing hindered it."""
        paths: dict[SystemId, tuple[SystemId, ...]] = {origin: ()}
        queue = [origin]
        for here in queue:
            if here == target:
                break
            for there in self.links[here]:
                if there not in paths:
                    paths[there] = (*paths[here], there)
                    queue.append(there)
        return paths.get(target, ())
