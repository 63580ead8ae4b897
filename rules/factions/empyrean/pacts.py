"""The two promissory notes."""

from rules.core import faction_notes, goods, notes
from rules.core.agenda.motion import JOINT_VOTES, MAY_ADD_VOTES, MAY_VOTE, Motion
from rules.core.trade.exchange import Transaction
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat

VOTES = 4
TRADE_AGREEMENT = "promissory-notes:trade-agreement"

blood, dark = Rule(notes.KIND, "blood-pact"), Rule(notes.KIND, "dark-pact")
for _note in (blood, dark):
    faction_notes.laid_as_an_action(_note)


@blood.modifies(JOINT_VOTES, Layer.ADD)
def vote_together(game: Game, source: Source, motion: Motion) -> tuple[tuple[str, int], ...] | None:
    holder, lender = source.owner, notes.owner_of(game, blood.face)
    if holder is None or lender is None or not (outcome := motion.vote_of(holder)) or motion.vote_of(lender) != outcome:
        return None
    return (
        ((outcome, VOTES),)
        if MAY_VOTE(game, holder) and MAY_VOTE(game, lender) and MAY_ADD_VOTES(game, holder)
        else None
    )


def _honour(game: Game, source: Source, giver: Seat | None, receiver: Seat, given: int) -> None:
    """The trade goods come at the same moment as the commodities, so no card answers them separately."""
    if giver is None or (giver, receiver) != (source.owner, notes.owner_of(game, dark.face)):
        return
    if 0 < goods.COMMODITY_VALUE(game, giver) <= given:
        game.players[giver].goods += 1
        game.players[receiver].goods += 1
        game.recheck()
        game.tell(f"{game.name(giver)} and {game.name(receiver)} each gain 1 trade good ({dark.name}).")


@dark.on(Timing.AFTER, Transaction)
def honour_a_deal(game: Game, source: Source, transaction: Transaction) -> None:
    for giver, receiver, side in transaction.deal.sides:
        _honour(game, source, giver, receiver, side.commodities)


@dark.on(Timing.WHEN, Use)
def honour_a_trade_agreement(game: Game, source: Source, use: Use) -> None:
    if (
        use.card
        and cards.face_of(use.card) == TRADE_AGREEMENT
        and (giver := notes.owner_of(game, use.card)) is not None
    ):
        _honour(game, source, giver, use.seat, game.players[giver].commodities)
