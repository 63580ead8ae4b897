"""The usual deals, ready to offer with one tap."""

from typing import NamedTuple

from rules.core.trade import debts, replenishing, terms
from rules.core.trade.terms import Deal, Terms
from rules.core.trade.timing import IN_REACH
from rules.engine.state import Game, Seat


class Preset(NamedTuple):
    label: str
    deal: Deal


def between(game: Game, seat: Seat, other: Seat) -> dict[str, Preset]:
    """Those that make sense between these two now, by public facts."""
    found = {}
    if number := min(game.players[seat].commodities, game.players[other].commodities):
        swap = Deal(seat, other, Terms(commodities=number), Terms(commodities=number))
        found["swap"] = Preset(f"Swap {terms.commodities(number)} each", swap)
    if replenishing.can_grant(game, seat, other):
        words, fee = _fee(game, seat, other)
        found["sell-replenish"] = Preset(f"Replenish them for {words}", Deal(seat, other, Terms(replenish=True), fee))
    if replenishing.can_grant(game, other, seat):
        words, fee = _fee(game, seat, other)
        found["buy-replenish"] = Preset(f"Be replenished for {words}", Deal(seat, other, fee, Terms(replenish=True)))
    paid, written_off = _repayment(game, seat, other)
    if written_off.forgiven:
        found["repay"] = Preset(f"Repay {written_off.forgiven} of my debt", Deal(seat, other, paid, written_off))
    paid, written_off = _repayment(game, other, seat)
    if written_off.forgiven:
        found["collect"] = Preset(f"Collect {written_off.forgiven} of their debt", Deal(seat, other, written_off, paid))
    return found


def _fee(game: Game, seat: Seat, other: Seat) -> tuple[str, Terms]:
    """Players who cannot transact can still promise."""
    return ("1 commodity", Terms(commodities=1)) if IN_REACH(game, (seat, other)) else ("a debt of 1", Terms(debt=1))


def _repayment(game: Game, debtor: Seat, creditor: Seat) -> tuple[Terms, Terms]:
    """As much as can be paid, commodities first, since their owner cannot spend them."""
    player, owed = game.players[debtor], debts.owed(game, debtor, creditor)
    commodities = min(owed, player.commodities)
    goods = min(owed - commodities, player.goods)
    return Terms(goods, commodities), Terms(forgiven=goods + commodities)
