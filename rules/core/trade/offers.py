"""Offers. Each lies beside the game, blocks nobody, and is known to its two players alone until it is carried out."""

from collections.abc import Iterator

from rules.core.trade import exchange, replenishing, terms, timing
from rules.core.trade.terms import Deal
from rules.engine import frames, runner
from rules.engine.errors import Refused
from rules.engine.move import News
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Game, Picks, Seat, Track
from rules.engine.steps import Ask, Step, Steps

TOPIC = "offer"
MOST_OPEN = 8  # for each player: one to everyone else at a full table, and one more

ACCEPT, DECLINE, COUNTER, WITHDRAW = "accept", "decline", "counter", "withdraw"


class Offer(Step, tag="trade_offer"):
    """Once `accepted`, it waits for the next legal moment, and is checked again then."""

    doing = "answer a private offer, when you like"

    id: int
    deal: Deal
    accepted: bool = False

    def run(self, game: Game) -> Steps | None:
        deal = self.deal
        if game.move.rehearsal:
            # Only the player who accepts may learn from a button that a deal is about to be carried out.
            if self.accepted and game.track is game.move.origin and not exchange.waits_for(game, deal):
                game.expose(exchange.BARRIER)
            return None
        if not set(deal.pair) <= set(game.seating):
            return self._lapse(game, "one of you has been eliminated.")
        if deal.replenisher and not replenishing.can_grant(game, *deal.replenisher):
            return self._lapse(game, "it is too late for the replenish.")
        if not self.accepted or exchange.waits_for(game, deal):
            return None
        if why_not := terms.shortfall(game, deal, deal.pair):
            return self._lapse(game, why_not)
        exchange.carry_out(game, deal)
        return []

    def _lapse(self, game: Game, why: str) -> Steps:
        text = f"This deal is off: {why}{terms.describe(game, self.deal)}"
        game.move.news.append(News(text, self.deal.pair, unhinted=True))  # it comes of somebody's public move
        return []

    def asks(self, game: Game) -> dict[Seat, Ask]:
        return {self.deal.seat: Ask.OFFER, self.deal.other: Ask.OFFER if self.accepted else Ask.NOTICE}

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        deal, partner = self.deal, game.name(self.deal.partner(seat))
        said, wait = terms.describe(game, deal), exchange.waits_for(game, deal)
        later = f"\n-# It cannot be carried out yet: {wait} I will do it at the next legal moment." if wait else ""
        if self.accepted or seat == deal.seat:
            head = f"You and {partner} have agreed:" if self.accepted else f"Your offer is with {partner}:"
            return Prompt(f"{head}{said}{later}", [], TOPIC, exits=[Option(WITHDRAW, "Withdraw")])
        why_not = terms.shortfall(game, deal, (seat,))
        options = [
            Option(ACCEPT, "Accept", aliases=("yes",), why_not=why_not),
            Option(DECLINE, "Decline", aliases=("no",)),
            Option(COUNTER, "Counter"),
        ]
        note = f"\n-# You cannot accept it as things stand: {why_not}" if why_not else later
        return Prompt(f"🤝 {partner} offers you a deal:{said}{note}", options, TOPIC)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps | None:
        deal, name = self.deal, game.name(seat)
        if picks == [COUNTER]:
            from rules.core.trade import drafting  # a draft becomes an offer, so the two need each other

            drafting.begin(game, Deal(seat, deal.seat, deal.gets, deal.gives), counters=self.id)
            return None
        if picks == [ACCEPT]:
            wait = exchange.waits_for(game, deal)
            later = f"\n-# It waits, because {wait} Until then either of you may withdraw, with `/todo`." * bool(wait)
            game.tell(f"{name} accepts your offer.{terms.describe(game, deal)}{later}", deal.seat)
            return [Offer(self.id, deal, accepted=True)]
        verb = "declines your offer" if picks == [DECLINE] else "withdraws from this deal"
        game.tell(f"{name} {verb}.{terms.describe(game, deal)}", deal.partner(seat))
        game.reply(seat, "Declined." if picks == [DECLINE] else "Withdrawn.")
        return []


def _open(game: Game) -> Iterator[tuple[Track, Offer]]:
    return ((track, step) for track in game.room.asides for step in track.steps[-1:] if isinstance(step, Offer))


def involving(game: Game, seat: Seat) -> list[Offer]:
    """The open offers that this player may know of."""
    return [offer for _, offer in _open(game) if seat in offer.deal.pair]


def why_not_offer(game: Game, deal: Deal) -> str | None:
    """What stops this being offered. It never depends on the other player's hand."""
    if deal.empty:
        return "there is nothing in it yet."
    if card := timing.MAY_TRANSACT.forbidden_by(game, deal.pair):
        return f"{card} forbids transactions for now."
    mine = [offer.deal for _, offer in _open(game) if offer.deal.seat == deal.seat]
    if deal in mine:
        return "you have made that very offer, and it is still open."
    if len(mine) >= MOST_OPEN:
        return f"you have {MOST_OPEN} offers open. Withdraw one with `/todo` first."
    return terms.shortfall(game, deal, (deal.seat,))


def make(game: Game, deal: Deal, counters: int = 0) -> None:
    """Send an offer, in place of the one that it `counters` if that is still unanswered, or refuse."""
    if why_not := why_not_offer(game, deal):
        raise Refused(f"You cannot offer that: {why_not}{terms.describe(game, deal) * (not deal.empty)}")
    for track, offer in _open(game):
        if offer.id == counters and not offer.accepted:
            frames.drop(track)
            game.tell(f"{game.name(deal.seat)} answers your offer with one of their own.", deal.other)
    game.room.serials += 1  # an id from outside undo, as the offer is
    game.move.origin = runner.open_track(game, None, [Offer(game.room.serials, deal)], aside=True)
