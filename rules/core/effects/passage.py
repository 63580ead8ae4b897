"""For cards that help another player's move, or answer one."""

from collections.abc import Iterable

from rules.core import facts, units
from rules.core.tactical import joint
from rules.core.tactical.action import ShipsMoved
from rules.core.tactical.joint import Activation
from rules.core.tactical.routes import Terrain
from rules.core.tactical.transit import Arrival, Move
from rules.engine import frames
from rules.engine.records import Record
from rules.engine.state import Game, Lasting, Seat, SystemId

MOVES: tuple[type[Record], ...] = (ShipsMoved, Arrival)  # between them, each time that ships move into a system


def _ways(game: Game, seat: Seat, system: SystemId) -> set[tuple[object, ...]]:
    """All that the player's ships could do in moving there: at what risk, with what help, and past what cargo."""
    terrain, own = Terrain(game, seat), units.owned(game, seat)
    stops = {unit.system for unit in own if unit.model in units.CARGO} - terrain.locked
    ships = (ship for ship, *_ in units.grouped(unit for unit in own if units.sails(game, unit)).values())
    return {
        (ship.id, route.risk, route.boosts, route.stops)
        for ship in ships
        if ship.system != system and ship.system not in terrain.locks(ship)
        for route in terrain.choices(ship, system, stops if units.of(game, ship).capacity else ())
    }


def would_help(game: Game, activation: Activation, effect: Lasting) -> bool:
    """Whether that effect would open any new way into the active system. Nobody is asked about one that would not."""
    if activation.system not in game.systems:
        return False
    without = _ways(game, activation.seat, activation.system)
    game.lasting.append(effect)
    try:
        return not _ways(game, activation.seat, activation.system) <= without
    finally:
        game.lasting.pop()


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
    return [(move.seat, move.system)] if not is_step and has_ships(move.arrived) else []
