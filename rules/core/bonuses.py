"""Bonuses granted with `/edit bonus`. Each is a lasting effect on one player."""

from dataclasses import dataclass
from typing import Any

from rules.core import galaxy, prerequisites, production
from rules.core.agenda import motion
from rules.core.tactical import combat, hits, routes, volleys
from rules.core.tactical.volleys import Roller
from rules.engine import frames
from rules.engine.errors import Refused
from rules.engine.hooks import CORE, Layer, Source, Value
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Seat
from rules.engine.words import sentence

TURN, PHASE = "turn", "phase"
LASTS = {
    TURN: "this turn",
    PHASE: "this phase",
    combat.ROUND: "for the next combat round",
    motion.FRAME: "on this agenda",
}
LARGEST = 20


@dataclass(frozen=True)
class Bonus:
    id: str
    face: str
    name: str
    label: str
    until: str
    counted: bool
    signed: bool  # it may be a penalty

    @property
    def aliases(self) -> tuple[str, ...]:
        return (self.id,)

    @property
    def on_board(self) -> bool:
        return self.until != motion.FRAME

    def grant(self, game: Game, seat: Seat, amount: int) -> Lasting:
        """Outside any turn, what would last a turn lasts the phase."""
        if self.counted and not (amount and (-LARGEST if self.signed else 1) <= amount <= LARGEST):
            raise Refused(f"That bonus runs from {-LARGEST if self.signed else 1} to {LARGEST}, and cannot be 0.")
        until = PHASE if self.until == TURN and not frames.find(game, TURN) else self.until
        return Lasting(self.face, seat, until, str(amount))

    def describe(self, effect: Lasting) -> str:
        amount = f"{int(effect.target):{'+' if self.signed else ''}}" * self.counted
        return " ".join(filter(None, [amount, self.name, LASTS.get(effect.until)]))


BONUSES: dict[str, Bonus] = {}  # by face


def held(game: Game, seat: Seat) -> list[tuple[Bonus, Lasting]]:
    return [
        (BONUSES[effect.face], effect) for effect in game.lasting if effect.owner == seat and effect.face in BONUSES
    ]


def _bonus(
    id: str,
    name: str,
    value: Value[Any, Any],
    until: str = TURN,
    *,
    label: str = "",
    signed: bool = False,
    fixed: object = None,
    combat: bool | None = None,
) -> None:
    """`fixed` is for a bonus with no amount. `combat` narrows one on dice to combat rolls, or to the others."""
    rule = Rule(CORE, f"bonus-{id}", name="by hand")
    BONUSES[rule.face] = Bonus(id, rule.face, name, label or sentence(name), until, fixed is None, signed)

    @rule.modifies(value, Layer.SET if fixed is True else Layer.ADD)
    def apply(game: Game, source: Source, subject: Seat | Roller) -> object:
        if isinstance(subject, Roller):
            applies = subject.seat == source.owner and subject.kind.is_combat == combat
        else:
            applies = subject == source.owner
        return (fixed or int(source.target)) if applies else None


_bonus("move", "move", routes.MOVE_BONUS, signed=True)
_bonus("anomalies", "movement that ignores anomalies", routes.IGNORED, fixed=tuple(galaxy.ANOMALY_NAMES))
_bonus("pass-ships", "movement through other players' ships", routes.PASSES_SHIPS, fixed=True)
_bonus("leave-tokens", "movement out of systems with their token", routes.LEAVES_TOKENS, fixed=True)
_bonus("combat", "on combat rolls", volleys.ROLL_BONUS, label="Combat rolls", signed=True, combat=True)
_bonus(
    "combat-round",
    "on combat rolls",
    volleys.ROLL_BONUS,
    combat.ROUND,
    label="Combat rolls for one round",
    signed=True,
    combat=True,
)
_bonus("combat-dice", "combat dice", volleys.EXTRA_DICE, signed=True, combat=True)
_bonus(
    "ability-rolls",
    "on barrage, bombardment and cannon rolls",
    volleys.ROLL_BONUS,
    label="Barrage/bombardment/cannon rolls",
    signed=True,
    combat=False,
)
_bonus(
    "ability-dice",
    "barrage, bombardment and cannon dice",
    volleys.EXTRA_DICE,
    label="Barrage/bombardment/cannon dice",
    signed=True,
    combat=False,
)
_bonus("cancel-hits", "of the next hits cancelled", hits.CANCELLED, hits.UNTIL_ASSIGNED, label="Cancel hits")
_bonus("production", "Production", production.EXTRA_PRODUCTION, signed=True)
_bonus("discount", "off the cost of production", production.DISCOUNT, label="Discount on units")
_bonus("prerequisites", "of a technology's prerequisites ignored", prerequisites.SKIPS, label="Ignore prerequisites")
_bonus("votes", "extra votes", motion.EXTRA_VOTES, motion.FRAME)
