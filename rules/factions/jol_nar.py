"""The Universities of Jol-Nar."""

from rules.core import leaders, research
from rules.core.tactical import rerolls
from rules.core.tactical.volleys import Volley
from rules.engine.hooks import NAMES, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat
from rules.engine.steps import Steps

TECHNOLOGIES_TO_UNLOCK = 8


def owns_enough_technologies(game: Game, seat: Seat) -> bool:
    return len(research.owned(game, seat)) >= TECHNOLOGIES_TO_UNLOCK


def reroll_ability_misses(game: Game, source: Source, volley: Volley) -> Steps:
    if source.owner != volley.seat or volley.kind.is_combat:
        return []
    return rerolls.reroll(volley, rerolls.misses(volley), NAMES[source.face])


for _commander in (Rule("leaders", "ta-zern"), Rule("leaders", "agnlan-oln")):
    leaders.unlocks_when(_commander, owns_enough_technologies)
    _commander.on(Timing.AFTER, Volley)(reroll_ability_misses)
