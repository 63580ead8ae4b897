"""Offering a deal, in a full game."""

from rules.core.trade import drafting, offers, reading
from rules.core.trade.terms import Deal
from rules.engine import runner
from rules.engine.errors import Refused
from rules.engine.state import Game, Seat


def trade(game: Game, seat: Seat, other: Seat, give: str | None = None, get: str | None = None) -> None:
    """Send the terms as typed. With none, or with any that were not understood, open a draft instead."""
    if game.companion:
        raise Refused("In a companion game, you trade at your table. `/relic give` tells me of fragments that move.")
    if other == seat:
        raise Refused("Choose another player to trade with.")
    gives, unread = reading.read(game, give or "", seat, seat, other)
    gets, more = reading.read(game, get or "", other, seat, other)
    deal = Deal(seat, other, gives, gets)
    if unread or more:
        game.move.replies += ["I did not understand all of that, so nothing has been sent."]
        game.move.replies += [f"- {line}" for line in (*unread, *more)]
    if unread or more or deal.empty:
        drafting.begin(game, deal)
    else:
        drafting.discard(game, seat)
        offers.make(game, deal)
    runner.settle(game)
