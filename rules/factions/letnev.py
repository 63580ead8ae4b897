"""The Barony of Letnev."""

from collections import Counter

from rules.core import leaders, limits, units
from rules.core.goods import GainGoods
from rules.core.tactical.hits import Sustain
from rules.engine.hooks import Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat
from rules.engine.steps import Steps

commander = Rule(leaders.KIND, "rear-admiral-farran")


def has_five_ships_together(game: Game, seat: Seat) -> bool:
    """Ships over the fleet pool are removed before they can count."""
    fleets = Counter(u.system for u in units.owned(game, seat) if u.model != "fighter" and units.is_ship(game, u))
    overs = (limits.excess(game, seat, system) for system, ships in fleets.items() if ships >= 5)
    return any(over is None or over.rule != "fleet pool" for over in overs)


leaders.unlocks_when(commander, has_five_ships_together)


@commander.on(Timing.AFTER, Sustain)
def profit_from_damage(game: Game, source: Source, sustain: Sustain) -> Steps:
    return [GainGoods(sustain.unit.owner, 1, commander.name)] if sustain.unit.owner == source.owner else []
