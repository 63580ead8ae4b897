"""The Empyrean."""

from rules.core import adjacency, facts, galaxy, leaders, units
from rules.core.tactical.transit import Arrival, Move
from rules.engine.hooks import Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat

commander = Rule(leaders.KIND, "xuange")


def neighbours_everyone(game: Game, seat: Seat) -> bool:
    others = [other for other in game.seating if facts.is_opponent(game, seat, other)]
    return bool(game.systems) and adjacency.neighbours(game, seat) == others


leaders.unlocks_when(commander, neighbours_everyone)


@commander.on(Timing.WHEN, Arrival)
def take_the_token_back(game: Game, source: Source, arrival: Arrival) -> None:
    """The rifts are rolled by now, but the ships have yet to arrive, so a move that unlocks Xuange is missed."""
    move, seat = Move.of(game, arrival.move), source.owner
    system = game.systems[move.system]
    if seat is None or seat not in system.tokens or not facts.is_opponent(game, seat, move.seat):
        return
    coming = (game.units[id] for leg in move.legs for id in leg.ships if id in game.units and id not in move.lost_at)
    if any(units.is_ship(game, unit) for unit in coming):
        system.tokens.remove(seat)
        game.tell(
            f"{game.name(seat)} takes their command token back from {galaxy.name(game, system)} ({commander.name})."
        )
