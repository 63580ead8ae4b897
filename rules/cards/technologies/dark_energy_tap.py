"""Dark Energy Tap: exploring frontier tokens, and retreating into empty space."""

from rules.core import exploration, facts, units
from rules.core.tactical.action import EndTacticalAction
from rules.core.tactical.retreat import REFUGE
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat, SystemId
from rules.engine.steps import Steps

tap = Rule("technologies", "dark-energy-tap")


@tap.on(Timing.AFTER, EndTacticalAction)
def explore_the_frontier(game: Game, source: Source, action: EndTacticalAction) -> Steps:
    system = game.systems.get(action.system)
    if (
        action.seat != source.owner
        or not system
        or not system.frontier
        or not units.ships(game, system.id, action.seat)
    ):
        return []
    return exploration.explore_frontier(game, action.seat, system.id)


@tap.modifies(REFUGE, Layer.SET)
def retreat_into_the_dark(game: Game, source: Source, asked: tuple[Seat, SystemId]) -> bool | None:
    """Allies retreat together, so an ally who is in the combat opens the way for both."""
    seat, system = asked
    in_the_combat = units.owners(units.ships(game, game.active_system or ""))
    if source.owner != seat and not (source.owner in facts.side(game, seat) and source.owner in in_the_combat):
        return None
    return None if any(facts.is_opponent(game, seat, unit.owner) for unit in units.at(game, system)) else True
