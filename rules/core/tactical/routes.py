"""Where a player's ships can go, and by which routes."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import NamedTuple

from rules.core import adjacency, facts, galaxy, units, wormholes
from rules.engine.hooks import Change, Permission, Value
from rules.engine.state import NEUTRAL, Game, Seat, SystemId, Unit
from rules.engine.words import listed

IMPASSABLE = ("asteroid-field", "supernova")
RIFT, NEBULA = "gravity-rift", "nebula"
LONGEST = 12  # two rifts side by side would otherwise allow a route without end
NO_WAY_ROUND = ", and no other route is open and short enough."
UNTIL_MOVED = "movement"  # an effect that lasts until the movement step, with its Space Cannon, is over


class Boost(NamedTuple):
    """+1 move for one ship. It goes to whichever needs it, and is used only then."""

    name: str
    costly: bool = False  # the others are used first


BOOSTS: Value[Seat, tuple[Boost, ...]] = Value(lambda game, seat: ())  # those not yet used in this action
MOVE_BONUS: Value[Seat, int] = Value(lambda game, seat: 0)
IGNORED: Value[Seat, tuple[str, ...]] = Value(lambda game, seat: ())  # anomalies that do not hinder the player
# Anomalies that the player's ships may move into, or for a gravity rift, leave without a roll: each system and kind.
SPARED: Value[Seat, tuple[tuple[SystemId, str], ...]] = Value(lambda game, seat: ())
CROSSED: Value[Seat, tuple[str, ...]] = Value(lambda game, seat: ())  # impassable kinds that ships may pass through
RIFT_BONUS: Value[Seat, int] = Value(lambda game, seat: 0)  # more move, once, for a ship that leaves any gravity rift
NO_ANOMALIES: Value[Seat, bool] = Value(lambda game, seat: False)  # none hinders the player, and none helps
CROSSES_NEBULAE: Value[Seat, bool] = Value(lambda game, seat: False)
PASSES_FROM: Value[Seat, tuple[SystemId, ...]] = Value(lambda game, seat: ())  # ships that start there pass others'
PASSES_SHIPS: Value[Seat, bool] = Value(lambda game, seat: False)
PASSES_UNLADEN: Value[Seat, bool] = Value(lambda game, seat: False)  # ships that carry nothing pass others'
GIVING_WAY: Value[Seat, tuple[Seat, ...]] = Value(lambda game, seat: ())  # those whose ships let the player's pass
GUARDED: Value[Seat, tuple[SystemId, ...]] = Value(lambda game, seat: ())  # no ship of the player's passes through them
LEAVES_TOKENS: Value[Seat, bool] = Value(lambda game, seat: False)  # may move out of systems with their own token
MAY_MOVE: Permission[Seat] = Permission()  # into the active system
SHIP_BONUS: Value[Unit, int] = Value(lambda game, ship: 0)  # on the move value; alike for ships alike in one system
# Ships, each the first of those alike in its system, with a move value that replaces their own, even in a nebula.
HASTENED: Value[Seat, tuple[tuple[int, int], ...]] = Value(lambda game, seat: ())
SHIP_LINKS: Value[Unit, tuple[SystemId, ...]] = Value(lambda game, ship: ())  # adjacent to it wherever it is
PASSES_TO: Value[Unit, tuple[SystemId, ...]] = Value(lambda game, ship: ())  # bound there, it passes others' ships
TAKES_ALONG: Value[Unit, str] = Value(lambda game, ship: "")  # a wormhole that leaves its system when it does
# Systems that a flagship passes through whoever's ships are there, with +1 move for each.
WAYPOINTS: Value[Unit, tuple[SystemId, ...]] = Value(lambda game, ship: ())
UNBOUND: Value[Unit, bool] = Value(lambda game, ship: False)  # it and its cargo may leave their owner's tokens
# If a ship that starts in a gravity rift may strain for 1 more move, the highest roll that then removes it.
STRAIN: Value[Seat, int] = Value(lambda game, seat: 0)
# The kinds of wormhole whose use matters to some card, so that a route must say whether it uses them.
WATCHED: Value[Seat, tuple[str, ...]] = Value(lambda game, seat: ())
# A card that sets move values by the whole fleet. It counts the player's `BOOSTS` in, and allots them itself.
PACE: Value[Seat, Callable[["Terrain", Unit], int] | None] = Value(lambda game, seat: None)


class Route(NamedTuple):
    path: tuple[SystemId, ...]  # from the ship's system to where it ends
    left: int  # of its move value
    rifts: int  # times that it rolls for leaving a gravity rift
    stops: frozenset[SystemId]  # systems on the way where it could load
    strained: bool = False
    wormholes: frozenset[str] = frozenset()  # of the watched kinds, those that it uses
    boosts: int = 0  # that it needs
    unladen: bool = False  # it is open only to a ship that carries nothing
    flung: bool = False  # it has left a gravity rift, with or without a roll

    @property
    def risk(self) -> tuple[int, bool]:
        return self.rifts, self.strained

    @property
    def id(self) -> str:
        return " ".join([*self.path, *sorted(self.wormholes), *["strained"] * self.strained])

    def beats(self, other: "Route") -> bool:
        safer = self.rifts <= other.rifts and self.strained <= other.strained and self.boosts <= other.boosts
        safer = safer and self.unladen <= other.unladen and self.flung <= other.flung
        return safer and self.left >= other.left and self.stops >= other.stops and self.wormholes == other.wormholes


class Terrain:
    """The board as it bears on one player's ships."""

    def __init__(self, game: Game, seat: Seat) -> None:
        self.game, self.seat = game, seat
        self.links = adjacency.links(game, seat, moving=True)
        self.ignored = IGNORED(game, seat)
        self.hastened = dict(HASTENED(game, seat))
        self.bonus, self.pace = MOVE_BONUS(game, seat), PACE(game, seat)
        self.anomalies = {} if NO_ANOMALIES(game, seat) else galaxy.all_anomalies(game)
        self.watched = frozenset(WATCHED(game, seat))
        self._routes: dict[object, dict[SystemId, list[Route]]] = {}

    @cached_property
    def boosts(self) -> list[Boost]:
        """In the order that they are used."""
        return [] if self.pace else sorted(BOOSTS(self.game, self.seat), key=lambda boost: boost.costly)

    def boosted_by(self, number: int) -> str:
        return listed(boost.name for boost in self.boosts[:number])

    @cached_property
    def nebulae(self) -> set[SystemId]:
        """Those that end a move."""
        found = {id for id in self.anomalies if self.hinders(id, NEBULA)}
        return set() if found and CROSSES_NEBULAE(self.game, self.seat) else found

    @cached_property
    def guarded(self) -> dict[SystemId, str]:
        """Systems that a card lets no ship pass through, each with that card's name."""
        return {id: change.by for change in GUARDED.working(self.game, self.seat) for id in change.amount}

    def blocks(self, origin: SystemId) -> set[SystemId]:
        """Where other players' ships stop one that starts there."""
        return set() if origin in self._passes_from else self.blocked

    @cached_property
    def _passes_from(self) -> tuple[SystemId, ...]:
        return PASSES_FROM(self.game, self.seat)

    @cached_property
    def _passes_unladen(self) -> bool:
        return PASSES_UNLADEN(self.game, self.seat)

    @cached_property
    def blocked(self) -> set[SystemId]:
        if PASSES_SHIPS(self.game, self.seat):
            return set()
        opponents = {owner for owner in (*self.game.players, NEUTRAL) if facts.is_opponent(self.game, self.seat, owner)}
        opponents.difference_update(GIVING_WAY(self.game, self.seat))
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
        for kind in self.anomalies.get(system, ()):
            if kind in kinds and kind not in self.ignored and (system, kind) not in self._spared:
                return kind
        return None

    @cached_property
    def _spared(self) -> tuple[tuple[SystemId, str], ...]:
        return SPARED(self.game, self.seat)

    @cached_property
    def _walls(self) -> dict[SystemId, str]:
        """The anomalies that ships cannot pass through, even if they may end there."""
        walls = set(IMPASSABLE).difference(self.ignored, CROSSED(self.game, self.seat))
        return {id: kind for id, kinds in self.anomalies.items() for kind in kinds if kind in walls}

    @cached_property
    def _barriers(self) -> set[SystemId]:
        """Where ships cannot end a move, even if they may pass through."""
        return {id for id in self.anomalies if self.hinders(id, *IMPASSABLE)}

    @cached_property
    def _rift_bonus(self) -> int:
        return RIFT_BONUS(self.game, self.seat)

    def move_value(self, ship: Unit) -> int:
        return self.pace(self, ship) if self.pace else self.own_move(ship)

    def own_move(self, ship: Unit) -> int:
        printed = units.of(self.game, ship).move
        own = self.hastened.get(ship.id) or (printed and (1 if self.hinders(ship.system, NEBULA) else printed))
        return own and own + self.bonus + SHIP_BONUS(self.game, ship)

    def routes(self, ship: Unit, stops: Collection[SystemId] = ()) -> dict[SystemId, list[Route]]:
        """For each system that the ship can end in, its routes there that no other beats, given every boost."""
        move = self.move_value(ship)
        taken = TAKES_ALONG(self.game, ship) if ship.model == "flagship" else ""
        waypoints = WAYPOINTS(self.game, ship) if ship.model == "flagship" else ()
        near = SHIP_LINKS(self.game, ship)
        key = (ship.system, move and move + len(self.boosts), frozenset(stops), near, taken, waypoints)
        if key not in self._routes:
            self._routes[key] = self._search(*key)
        if not (targets := PASSES_TO(self.game, ship)):
            return self._routes[key]
        if (key, targets) not in self._routes:
            unhindered = self._search(*key, passing=True)
            self._routes[key, targets] = self._routes[key] | {id: unhindered[id] for id in targets if id in unhindered}
        return self._routes[key, targets]

    def _search(
        self,
        origin: SystemId,
        move: int,
        stops: frozenset[SystemId],
        near: tuple[SystemId, ...],
        taken: str,
        waypoints: tuple[SystemId, ...],
        *,
        passing: bool = False,
    ) -> dict[SystemId, list[Route]]:
        found: dict[SystemId, list[Route]] = {}
        once = "te" in self.game.sets  # Thunder's Edge gives a ship the rift's bonus once a move
        loan = self._rift_bonus  # every route starts with it, and one that meets no rift gives it back
        queue = [Route((origin,), move + loan, 0, stops & {origin})] if move else []
        if move and RIFT in self.anomalies.get(origin, ()) and STRAIN(self.game, self.seat):
            queue.append(queue[0]._replace(left=move + loan + 1, strained=True))
        stoppers, shut = self.nebulae.union(self._walls, self.guarded), self._barriers.intersection(self._walls)
        dead_ends = stoppers if passing else self.blocks(origin).difference(waypoints) | stoppers
        for route in queue:
            here = route.path[-1]
            unladen = route.unladen
            if route.path[1:] and (here in dead_ends or len(route.path) > LONGEST):
                if not self._passes_unladen or here in stoppers or len(route.path) > LONGEST:
                    continue
                unladen = True
            is_rift = RIFT in self.anomalies.get(here, ())
            left = route.left - 1 + (is_rift and not (once and route.flung))
            left += here in waypoints and route.path[1:].count(here) == 1
            rifts, flung = route.rifts + bool(is_rift and self.hinders(here, RIFT)), route.flung or is_rift
            plain = not self.watched and not loan
            for there in (*self.links[here], *near) if left >= 0 else ():
                # Most steps lead where a better route has been, and this spares building them.
                if plain and there in found:
                    first = found[there][0]
                    if (
                        first.left >= left
                        and first.rifts <= rifts
                        and first.flung <= flung
                        and not (first.strained or first.unladen)
                        and first.stops >= route.stops
                    ):
                        continue
                if there == here or there in shut:
                    continue
                if there == origin and there not in near and self.links[here][there] == (taken,):
                    continue
                path, passed, rivals = (
                    (*route.path, there),
                    route.stops | (stops & {there}),
                    found.setdefault(there, []),
                )
                for way in self.ways(here, there) + [frozenset()] * (there in near):
                    onward = Route(path, left, rifts, passed, route.strained, route.wormholes | way, flung=flung)
                    if unladen:
                        onward = onward._replace(stops=frozenset(), unladen=True)
                    if not any(rival.beats(onward) and (not loan or rival.flung == flung) for rival in rivals):
                        rivals.append(onward)
                        queue.append(onward)
        for id, routes in found.items() if loan else ():
            repaid = (each if each.flung else each._replace(left=each.left - loan) for each in routes)
            found[id] = [each for each in repaid if each.left >= 0]
        return {id: routes for id, routes in found.items() if routes and id not in self._barriers}

    def needs(self, routes: Collection[Route]) -> int:
        """The fewest boosts with which a ship can take one of its `routes` to a system."""
        return max(0, len(self.boosts) - max(route.left for route in routes)) if routes and self.boosts else 0

    def needed(self, ship: Unit, target: SystemId) -> int:
        return self.needs(self.routes(ship).get(target, [])) if self.boosts else 0

    def choices(self, ship: Unit, target: SystemId, stops: Collection[SystemId]) -> list[Route]:
        """The routes that differ in risk, in boosts or in what can be picked up, safest first."""
        risky = bool(self.hinders(ship.system, RIFT))
        routes = [
            route._replace(left=0, flung=False, strained=route.strained and risky, boosts=self.needs([route]))
            for route in self.routes(ship, stops).get(target, [])
        ]
        kept: list[Route] = []
        for route in sorted(
            routes,
            key=lambda r: (r.risk, r.boosts, r.unladen, -len(r.stops), len(r.wormholes), len(r.path)),
        ):
            if not any(better.beats(route) for better in kept):
                kept.append(route)
        return kept

    def why_not(self, ship: Unit, target: SystemId) -> str | None:
        """The rule that keeps this ship from that system."""
        if not units.of(self.game, ship).move and ship.id not in self.hastened:
            return "it has no move value, so it must be carried."
        if ship.system in self.locks(ship):
            return "ships cannot leave a system that has your command token."
        if barrier := self.hinders(target, *IMPASSABLE):
            return f"ships cannot enter {'an' if barrier[0] == 'a' else 'a'} {galaxy.ANOMALY_NAMES[barrier]}."
        if target in self.routes(ship):
            return None
        move, path = self.move_value(ship), _shortest(self.links, ship.system, target)
        even = f", even with {self.boosted_by(len(self.boosts))}" * bool(self.boosts)
        if not self._within(ship, path):
            laws = listed(change.by for change in self._closures)
            if laws and self._within(ship, _shortest(adjacency.links(self.game, self.seat), ship.system, target)):
                return f"the wormhole on its way is blocked ({laws}){NO_WAY_ROUND}"
            sundering = listed(change.by for change in wormholes.UNUSABLE.working(self.game, self.seat))
            if sundering and self._within(ship, _shortest(adjacency.links(self.game), ship.system, target)):
                return f"you cannot use the wormhole on its way ({sundering}){NO_WAY_ROUND}"
            slowed = ", as it starts in a nebula" if self.hinders(ship.system, NEBULA) else ""
            return f"it is too far away for a move value of {move}{slowed}{even}."
        for system in path[:-1]:
            where = galaxy.name(self.game, self.game.systems[system])
            if anomaly := self._walls.get(system) or NEBULA * (system in self.nebulae):
                return f"ships cannot pass through the {galaxy.ANOMALY_NAMES[anomaly]} at {where}{NO_WAY_ROUND}"
            if system in self.guarded:
                return f"{self.guarded[system]} closes the way through {where}{NO_WAY_ROUND}"
            if system in self.blocks(ship.system) and not self._passes_unladen:
                return f"another player's ships block the way at {where}{NO_WAY_ROUND}"
        return f"it is too far away for a move value of {move}{even}, since a gravity rift adds 1 only once."

    @cached_property
    def _closures(self) -> list[Change]:
        return wormholes.CLOSED.working(self.game, self.seat)

    def _within(self, ship: Unit, path: tuple[SystemId, ...]) -> bool:
        rifts = sum(RIFT in self.anomalies.get(id, ()) for id in (ship.system, *path[:-1]))
        return 0 < len(path) <= self.move_value(ship) + len(self.boosts) + rifts


def ways_from(links: adjacency.Links, origin: SystemId, target: SystemId = "") -> dict[SystemId, tuple[SystemId, ...]]:
    """The systems entered on a shortest way to each, if nothing hindered it. It looks no further than `target`."""
    paths: dict[SystemId, tuple[SystemId, ...]] = {origin: ()}
    queue = [origin]
    for here in queue:
        if here == target:
            break
        for there in links[here]:
            if there not in paths:
                paths[there] = (*paths[here], there)
                queue.append(there)
    return paths


def _shortest(links: adjacency.Links, origin: SystemId, target: SystemId) -> tuple[SystemId, ...]:
    return ways_from(links, origin, target).get(target, ())
