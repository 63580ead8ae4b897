"""Technologies that take ships further."""

from rules.core import facts
from rules.core.tactical import joint, routes, salvos, volleys
from rules.core.tactical.routes import Boost
from rules.core.tactical.transit import Move
from rules.core.tactical.volleys import Kind, Roller
from rules.engine import frames
from rules.engine.hooks import Layer, Source
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat

antimass = Rule("technologies", "antimass-deflectors")
antimass.gives_owner(routes.IGNORED, Layer.ADD, ("asteroid-field",))


@antimass.modifies(volleys.ROLL_BONUS, Layer.ADD)
def deflect(game: Game, source: Source, roller: Roller) -> int | None:
    """Allies are one target, so it counts whenever its owner has a unit among those fired at."""
    if source.owner is None or roller.kind not in (Kind.CANNON_OFFENSE, Kind.CANNON_DEFENSE):
        return None
    aimed_at = salvos.target(game, roller) in facts.side(game, source.owner)
    exposed = aimed_at and volleys.taking_part(game, [source.owner], roller.kind, roller.system, roller.planet)
    return -1 if exposed else None


drive = Rule("technologies", "gravity-drive")


@drive.modifies(routes.BOOSTS, Layer.ADD)
def speed_one_ship(game: Game, source: Source, seat: Seat) -> tuple[Boost] | None:
    if seat != source.owner:
        return None
    action = frames.find(game, joint.FRAME)
    moves = frames.recorded(action, Move)
    return None if any(move.seat == seat and drive.name in move.boosts for move in moves) else (Boost(drive.name),)


Rule("technologies", "light-wave-deflector").gives_owner(routes.PASSES_SHIPS, Layer.SET, True)
