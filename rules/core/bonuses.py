"""Bonuses granted by hand, for cards that the bot does not resolve. Each is a lasting effect on one player."""

from dataclasses import dataclass
from typing import Any

from rules.core import galaxy, production, research
from rules.core.agenda import motion
from rules.core.tactical import combat, hits, routes, volleys
from rules.core.tactical.volleys import Roller
from rules.engine.hooks import CORE, Layer, Source, Value
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat

TURN = "turn"


@dataclass(frozen=True)
class Bonus:
    face: str
    name: str
    until: str
    counted: bool

    def describe(self, amount: int) -> str:
        lasts = {TURN: "this turn", combat.ROUND: "for the next combat round", motion.FRAME: "on this agenda"}
        return " ".join(filter(None, [f"{amount:+}" * self.counted, self.name, lasts.get(self.until)]))


BONUSES: dict[str, Bonus] = {}


def _bonus(
    id: str, name: str, value: Value[Any, Any], until: str = TURN, fixed: object = None, combat: bool | None = None
) -> None:
    """`fixed` is for a bonus with no amount. `combat` narrows one on dice to combat rolls, or to the others."""
    rule = Rule(CORE, f"bonus-{id}", name="by hand")
    BONUSES[id] = Bonus(rule.face, name, until, fixed is None)

    @rule.modifies(value, Layer.SET if fixed is True else Layer.ADD)
    def apply(game: Game, source: Source, subject: Seat | Roller) -> object:
        if isinstance(subject, Roller):
            applies = subject.seat == source.owner and subject.kind.is_combat == combat
        else:
            applies = subject == source.owner
        return (fixed or int(source.target)) if applies else None


_bonus("move", "move", routes.MOVE_BONUS)
_bonus("anomalies", "movement that ignores anomalies", routes.IGNORED, fixed=tuple(galaxy.ANOMALY_NAMES))
_bonus("pass-ships", "movement through other players' ships", routes.PASSES_SHIPS, fixed=True)
_bonus("leave-tokens", "movement out of systems with their token", routes.LEAVES_TOKENS, fixed=True)
_bonus("combat", "on combat rolls", volleys.ROLL_BONUS, combat=True)
_bonus("combat-round", "on combat rolls", volleys.ROLL_BONUS, combat.ROUND, combat=True)
_bonus("combat-dice", "combat dice", volleys.EXTRA_DICE, combat=True)
_bonus("ability-rolls", "on barrage, bombardment and cannon rolls", volleys.ROLL_BONUS, combat=False)
_bonus("ability-dice", "barrage, bombardment and cannon dice", volleys.EXTRA_DICE, combat=False)
_bonus("cancel-hits", "of the next hits cancelled", hits.CANCELLED, hits.UNTIL_ASSIGNED)
_bonus("production", "Production", production.EXTRA_PRODUCTION)
_bonus("discount", "off the cost of production", production.DISCOUNT)
_bonus("prerequisites", "prerequisites ignored", research.SKIPS)
_bonus("votes", "votes", motion.EXTRA_VOTES, motion.FRAME)
