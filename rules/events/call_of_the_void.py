"""Call of the Void: ships hasten into the Fracture, and earn a command token for going."""

from rules.core import preparation
from rules.core.preparation import Moment
from rules.core.tactical import joint
from rules.core.tactical.action import BECKONING
from rules.core.tactical.routes import MOVE_BONUS
from rules.core.tactical.transit import Arrival, Move
from rules.core.thunders_edge import fracture
from rules.core.tokens import GainTokens
from rules.engine import frames
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat, SystemId
from rules.engine.steps import Steps

event = Rule("galactic-events", "call-of-the-void")


def _fracture_is_active(game: Game) -> bool:
    system = game.systems.get(game.active_system or "")
    return system is not None and fracture.is_part(system)


@event.modifies(MOVE_BONUS, Layer.ADD)
def hasten_into_the_fracture(game: Game, source: Source, seat: Seat) -> int | None:
    return (
        1 if _fracture_is_active(game) and game.active is not None and seat in joint.actors(game, game.active) else None
    )


@event.modifies(BECKONING, Layer.ADD)
def call_from_afar(game: Game, source: Source, seat: Seat) -> tuple[SystemId, ...]:
    return tuple(system.id for system in game.systems.values() if fracture.is_part(system))


@event.on(Timing.AFTER, Arrival)
def reward_the_voyage(game: Game, source: Source, arrival: Arrival) -> Steps:
    move = Move.of(game, arrival.move)
    if not (move.arrived and move.system == game.active_system and _fracture_is_active(game)):
        return []
    action = frames.find(game, joint.FRAME)
    earlier = (each for each in frames.recorded(action, Move) if each is not move)
    if any(each.arrived and (each.seat, each.system) == (move.seat, move.system) for each in earlier):
        return []
    game.tell(f"🌀 {game.name(move.seat)} answers the Call of the Void.")
    return [GainTokens(move.seat, 1)]


@preparation.at(event, Moment.START)
def explain_the_call(game: Game) -> None:
    game.tell(
        "🌀 **Call of the Void**: while the Fracture is in play, activating a system in it gives your ships +1 move, "
        "and moving any unit into that system gains you 1 command token."
    )
