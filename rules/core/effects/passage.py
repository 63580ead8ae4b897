"""For cards that help another player's move, or answer one."""

from collections.abc import Callable, Collection, Iterable

from rules.core import facts, units
from rules.core.tactical import joint
from rules.core.tactical.action import ShipsMoved
from rules.core.tactical.joint import Activation
from rules.core.tactical.routes import LONGEST, RIFT, RIFT_BONUS, SHIP_LINKS, STRAIN, Route, Terrain
from rules.core.tactical.transit import Arrival, Move
from rules.engine import frames
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.state import Game, Lasting, Seat, SystemId
from rules.engine.windows import PASS

MOVES: tuple[type[Record], ...] = (ShipsMoved, Arrival)  # between them, each time that ships move into a system
Way = tuple[int, tuple[int, bool], int, frozenset[SystemId]]


def _ways(game: Game, seat: Seat, system: SystemId, only: Collection[int] | None = None) -> dict[Way, Route]:
    """All that the player's ships could do in moving there: at what risk, with what help, and past what cargo."""
    terrain, own = Terrain(game, seat), units.owned(game, seat)
    stops = {unit.system for unit in own if unit.model in units.CARGO} - terrain.locked
    ships = (ship for ship, *_ in units.grouped(unit for unit in own if units.sails(game, unit)).values())
    return {
        (ship.id, route.risk, route.boosts, route.stops): route
        for ship in ships
        if (only is None or ship.id in only) and ship.system != system and ship.system not in terrain.locks(ship)
        for route in terrain.choices(ship, system, stops if units.of(game, ship).capacity else ())
    }


def would_help(game: Game, activation: Activation, effect: Lasting, via: Collection[SystemId] | None = None) -> bool:
    """Whether that effect would open any new way into the active system. Nobody is asked about one that would not.

    With `via`, it can help only a route that passes through one of those systems.
    """
    if activation.system not in game.systems or (via is not None and not via):
        return False
    game.lasting.append(effect)
    try:
        found = _ways(game, activation.seat, activation.system)
    finally:
        game.lasting.pop()
    ways = {way for way, route in found.items() if via is None or any(id in via for id in route.path[1:-1])}
    return bool(ways) and not ways <= _ways(game, activation.seat, activation.system, {way[0] for way in ways}).keys()


def could_reach(game: Game, activation: Activation, more: int = 0) -> set[SystemId]:
    """The systems near enough for the player's ships to start in or cross, with `more` move and nothing in their way.

    It errs on the wide side, and is empty if no ship is that near. It is much cheaper than a search for routes.
    """
    seat, terrain = activation.seat, Terrain(game, activation.seat)
    mine = [unit for unit in units.owned(game, seat) if unit.system != activation.system and units.sails(game, unit)]
    ships = [ship for ship, *_ in units.grouped(mine).values() if ship.system not in terrain.locks(ship)]
    if not ships or activation.system not in terrain.links:
        return set()
    if any(SHIP_LINKS(game, ship) for ship in ships):
        return set(game.systems)
    reach = {ship.id: terrain.move_value(ship) + len(terrain.boosts) + more for ship in ships}
    distance, edge = {activation.system: 0}, [activation.system]
    for step in range(1, max(reach.values()) + 2):  # leaving a gravity rift is free, so look one further
        edge = list({there: None for here in edge for there in terrain.links[here] if there not in distance})
        distance |= dict.fromkeys(edge, step)
    if any(RIFT in kinds and (id in distance or _is_flung_far(game, seat)) for id, kinds in terrain.anomalies.items()):
        return set(game.systems)
    near = [ship for ship in ships if distance.get(ship.system, LONGEST + 1) <= reach[ship.id]]
    return {id for id, steps in distance.items() if steps <= max(reach[ship.id] for ship in near)} if near else set()


def _is_flung_far(game: Game, seat: Seat) -> bool:
    return bool(RIFT_BONUS(game, seat) or STRAIN(game, seat))


def offer(label: str) -> Callable[[Game, Use], Prompt]:
    """Help for the player who activates. A standing order never gives it to an opponent."""

    def prompt(game: Game, use: Use) -> Prompt:
        is_rival = facts.is_opponent(game, use.seat, Activation.of(game, use.trigger).seat)
        return Prompt("", [Option("", label)], suggested=[PASS.id] * is_rival)

    return prompt


def mover(game: Game, move: Move) -> Seat:
    return game.active if move.forced and game.active is not None else move.seat


def movers(game: Game, record: Record) -> list[tuple[Seat, SystemId]]:
    """Who has moved ships in one of `MOVES`, and where. A tactical action's movement counts once, when it is over."""

    def has_ships(arrived: Iterable[int]) -> bool:
        return any(id in game.units and units.is_ship(game, game.units[id]) for id in arrived)

    if isinstance(record, ShipsMoved):
        return [(seat, record.system) for seat in facts.side(game, record.seat) if has_ships(Move.arrivals(game, seat))]
    assert isinstance(record, Arrival)
    move, frame = Move.of(game, record.move), frames.innermost(game)
    under_way = frame.kind == joint.FRAME and not any(isinstance(each, ShipsMoved) for each in frame.records.values())
    is_step = under_way and move.system == game.active_system and game.active in facts.side(game, move.seat)
    return [(mover(game, move), move.system)] if not is_step and has_ships(move.arrived) else []
