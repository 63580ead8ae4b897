"""Predictive Intelligence: redistribution at the end of a turn, or three votes at a risk."""

from rules.core import technology, turns
from rules.core.agenda import voting
from rules.core.agenda.enacting import Settled
from rules.core.agenda.sitting import is_sitting
from rules.core.effects import ending
from rules.core.tokens import GainTokens
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.steps import Steps

card = Rule(technology.KIND, "predictive-intelligence")


@card.action(
    f"Exhaust {card.name} to redistribute your tokens",
    menu=turns.END_OF_TURN,
    anytime=True,
    when=lambda game, use: turns.is_ending_turn(game, use.seat) and ending.is_unused(game, use),
    exhausts=card.face,
)
def redistribute(game: Game, use: Use) -> Steps:
    ending.mark_used(game, use)
    return [GainTokens(use.seat, 0, redistribute=True)]


def _is_ready(game: Game, use: Use) -> bool:
    return is_sitting(game) and use.card is not None and not game.cards[use.card].exhausted


VOTES = voting.boost(card, 3, when=_is_ready)


@card.on(Timing.AFTER, Settled)
def exhaust_if_wrong(game: Game, source: Source, settled: Settled) -> None:
    motion = settled.motion(game)
    if source.owner is None or source.card is None or (ballot := motion.ballots.get(source.owner)) is None:
        return
    if VOTES in ballot.boosts and ballot.outcome != motion.outcome:
        source.card.exhausted = True
        game.tell(f"{game.name(source.owner)} exhausts **{card.name}**, as their outcome was not resolved.")
