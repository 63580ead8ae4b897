"""The Vuil'raith Cabal."""

from rules.core import galaxy, leaders, units
from rules.core.production import EXTRAS, Extra, Order
from rules.core.tactical.routes import RIFT
from rules.engine.hooks import Layer, Source
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat

TEARS = ("dimensional-tear-i", "dimensional-tear-ii")  # each makes its system a gravity rift

commander = Rule(leaders.KIND, "that-which-molds-flesh")


def holds_three_rifts(game: Game, seat: Seat) -> bool:
    torn = {u.system for u in game.units.values() if u.model == "space-dock" and units.of(game, u).id in TEARS}
    held = {unit.system for unit in units.owned(game, seat)}
    return sum(id in torn or RIFT in galaxy.anomalies(game.systems[id]) for id in held) >= 3


leaders.unlocks_when(commander, holds_three_rifts)


@commander.modifies(EXTRAS, Layer.ADD)
def two_outside_the_limit(game: Game, source: Source, order: Order) -> tuple[Extra, ...] | None:
    applies = order.seat == source.owner and not order.granted
    return (Extra(commander.name, ("fighter", "infantry"), 2),) if applies else None
