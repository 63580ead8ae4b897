"""One agenda phase: how far it has got, what each player has spent, and who may talk."""

from rules.core import goods
from rules.core.phases import BeginPhase
from rules.engine import frames
from rules.engine.hooks import Permission, Source
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Phase, Seat
from rules.engine.steps import Steps

AGENDAS_A_PHASE = 2
UNTIL_ADJOURNED = "sitting"  # an effect that lasts to the end of this agenda phase, or of the next one

MAY_TALK: Permission[Seat | None] = Permission()  # None is someone without a seat

rule = Rule.always("agenda-phase", "The agenda phase")


class Sitting(Memory, tag="sitting"):
    mark: int = 0  # new for each agenda
    open: bool = False
    resolved: int = 0
    spent: dict[Seat, int] = {}  # known only to each player after a secret vote


def is_sitting(game: Game) -> bool:
    return game.recall(Sitting).open


@rule.on(Timing.BEFORE, BeginPhase)
def close_the_last(game: Game, source: Source, begin: BeginPhase) -> Steps:
    return [Adjourn()] if is_sitting(game) else []


@rule.on(Timing.AFTER, BeginPhase)
def open_the_next(game: Game, source: Source, begin: BeginPhase) -> Steps:
    return [Convene()] if begin.phase is Phase.AGENDA else []


class Convene(Record, tag="convene"):
    def apply(self, game: Game) -> Steps:
        sitting = game.memory(Sitting)
        sitting.mark, sitting.open, sitting.resolved = game.new_id(), True, 0
        return []


class Adjourn(Record, tag="adjourn"):
    unreadied: list[str] = []  # planets that a card keeps exhausted

    def apply(self, game: Game) -> Steps:
        sitting = game.memory(Sitting)
        sitting.open, sitting.spent, game.memory(goods.Unseen).spent = False, {}, []
        for planet in game.planets.values():
            planet.exhausted = planet.id in self.unreadied
        for card in (card for seat in game.seating for card in goods.SPENDABLE_CARDS(game, seat)):
            goods.turn(game, card.id, exhausted=card.id in self.unreadied)
        frames.expire(game, "phase")
        frames.expire(game, UNTIL_ADJOURNED)
        readied = "Only the chosen planets are" if self.unreadied else "Every planet is"
        game.tell(f"The agenda phase is over. {readied} readied.")
        return []
