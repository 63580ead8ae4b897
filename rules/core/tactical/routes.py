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
SHIP_BONUS: Value[Unit, int] = Value(lambda game, ship: 0)  # on the move value; alike for ships alike in one system
SHIP_LINKS: Value[Unit, tuple[SystemId, ...]] = Value(lambda game, ship: ())  # adjacent to it wherever it is
TAKES_ALONG: Value[Unit, str] = Value(lambda game, ship: "")  # a wormhole that leaves its system when it does
UNBOUND: Value[Unit, bool] = Value(lambda game, ship: False)  # it and its cargo may leave their owner's tokens
# If a ship that starts in a gravity rift may strain for 1 more move, the highest roll that then removes it.
STRAIN: Value[Seat, int] = Value(lambda game, seat: 0)
# The kinds of wormhole whose use matters to some card, so that a route must say whether it uses them.
WATCHED: Value[Seat, tuple[str, ...]] = Value(lambda game, seat: ())


class Route(NamedTuple):
    path: tuple[SystemId, ...]  # from the ship's system to where it ends
    left: int  # of its move value
    rifts: int  # times that it leaves a gravity rift
    stops: frozenset[SystemId]  # systems on the way where it could load
    strained: bool = False
    wormholes: frozenset[str] = frozenset()  # of the watched kinds, those that it uses

    @property
    def id(self) -> str:
        return " ".join([*self.path, *sorted(self.wormholes), *["strained"] * self.strained])

    def beats(self, other: "Route") -> bool:
        safer = self.rifts <= other.rifts and self.strained <= other.strained
        return safer and self.left >= other.left and self.stops >= other.stops and self.wormholes == other.wormholes


class Terrain:
    """The board as it bears on one player's ships."""

    def __init__(self, game: Game, seat: Seat) -> None:
        self.game, self.seat = game, seat
        self.links = adjacency.links(game, seat)
        self.ignored = IGNORED(game, seat)
        self.bonus = MOVE_BONUS(game, seat)
        self.anomalies = {id: found for id, system in game.systems.items() if (found := galaxy.anomalies(system))}
        self.watched = frozenset(WATCHED(game, seat))
        self._routes: dict[object, dict[SystemId, list[Route]]] = {}

    @cached_property
    def blocked(self) -> set[SystemId]:
        if PASSES_SHIPS(self.game, self.seat):
            return set()
        opponents = {owner for owner in (*self.game.players, NEUTRAL) if facts.is_opponent(self.game, self.seat, owner)}
        return {
            unit.system
            for unit in self.game.units.values()
            if unit.owner in opponents and units.is_ship(self.game, unit)
        }

    @cached_property
    def locked(self) -> set[SystemId]:
        """Where the player's units can neither leave nor be picked up."""
        marked = {id for id, system in self.game.systems.items() if self.seat in system.tokens}
        return set() if LEAVES_TOKENS(self.game, self.seat) else marked - {self.game.active_system}

    def locks(self, ship: Unit) -> set[SystemId]:
        """Where this ship can neither start nor pick anything up."""
        return set() if self.locked and UNBOUND(self.game, ship) else self.locked

    def ways(self, here: SystemId, there: SystemId) -> list[frozenset[str]]:
        """For each way between adjacent systems that a card would tell apart, the watched wormhole that it uses."""
        kinds = self.links[here].get(there) if self.watched else None
        return list(dict.fromkeys(self.watched & {kind} for kind in kinds)) if kinds else [frozenset()]

    def hinders(self, system: SystemId, *kinds: str) -> str | None:
        return next(
            (kind for kind in self.anomalies.get(system, ()) if kind in kinds and kind not in self.ignored), None
        )

    def move_value(self, ship: Unit) -> int:
        printed = units.of(self.game, ship).move
        return printed and (1 if self.hinders(ship.system, NEBULA) else printed) + self.bonus + SHIP_BONUS(
            self.game, ship
        )

    def routes(self, ship: Unit, stops: Collection[SystemId] = ()) -> dict[SystemId, list[Route]]:
        """For each system that the ship can end in, its routes there that no other beats."""
        taken = TAKES_ALONG(self.game, ship) if ship.model == "flagship" else ""
        key = (ship.system, self.move_value(ship), frozenset(stops), SHIP_LINKS(self.game, ship), taken)
        if key not in self._routes:
            self._routes[key] = self._search(*key)
        return self._routes[key]

    def _search(
        self, origin: SystemId, move: int, stops: frozenset[SystemId], near: tuple[SystemId, ...], taken: str
    ) -> dict[SystemId, list[Route]]:
        found: dict[SystemId, list[Route]] = {}
        once = "te" in self.game.sets  # Thunder's Edge gives a ship the rift's bonus once a move
        queue = [Route((origin,), move, 0, stops & {origin})] if move else []
        if move and RIFT in self.anomalies.get(origin, ()) and STRAIN(self.game, self.seat):
            queue.append(queue[0]._replace(left=move + 1, strained=True))
        for route in queue:
            here = route.path[-1]
            if route.path[1:] and (here in self.blocked or self.hinders(here, NEBULA) or len(route.path) > LONGEST):
                continue
            is_rift = RIFT in self.anomalies.get(here, ())
            left = route.left - 1 + (is_rift and not (once and route.rifts))
            for there in (*self.links[here], *near) if left >= 0 else ():
                if there == here or (there in self.anomalies and self.hinders(there, *IMPASSABLE)):
                    continue
                if there == origin and there not in near and self.links[here][there] == (taken,):
                    continue
                path, passed, rivals = (
                    (*route.path, there),
                    route.stops | (stops & {there}),
                    found.setdefault(there, []),
                )
                for way in self.ways(here, there) + [frozenset()] * (there in near):
                    onward = Route(path, left, route.rifts + is_rift, passed, route.strained, route.wormholes | way)
                    if not any(rival.beats(onward) for rival in rivals):
                        rivals.append(onward)
                        queue.append(onward)
        return found

    def choices(self, ship: Unit, target: SystemId, stops: Collection[SystemId]) -> list[Route]:
        """The routes that differ in risk or in what can be picked up, safest first."""
        risky = RIFT not in self.ignored
        routes = [
            route._replace(left=0, rifts=route.rifts * risky, strained=route.strained and risky)
            for route in self.routes(ship, stops).get(target, [])
        ]
        kept: list[Route] = []
        for route in sorted(
            routes,
            key=lambda route: (route.rifts, route.strained, -len(route.stops), len(route.wormholes), len(route.path)),
        ):
            if not any(better.beats(route) for better in kept):
                kept.append(route)
        return kept

    def why_not(self, ship: Unit, target: SystemId) -> str | None:
        """The rule that keeps this ship from that system."""
        if not units.of(self.game, ship).move:
            return "it has no move value, so it must be carried."
        if ship.system in self.locks(ship):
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
