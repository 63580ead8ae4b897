"""Two players exchange strategy cards."""

from collections.abc import Iterable

from rules.core import strategy
from rules.engine.prompts import Option
from rules.engine.state import Game, Seat


def options(game: Game, seat: Seat, others: Iterable[Seat]) -> list[Option]:
    return [
        Option(f"{own.id} {theirs.id}", f"{own.name} for {theirs.name}", f"Held by {game.label(other)}")
        for other in others
        for own in strategy.held(game, seat)
        for theirs in strategy.held(game, other)
    ]


def swap(game: Game, seat: Seat, pick: str) -> Seat | None:
    """Carries out one of `options`. Gives the other player, unless a card has gone meanwhile."""
    own, theirs = (game.cards.get(id) for id in pick.split())
    if not own or not theirs or theirs.holder is None:
        return None
    game.tell(
        f"{game.name(seat)} takes **{strategy.title(theirs.face)}** from {game.name(theirs.holder)}, "
        f"who gets **{strategy.title(own.face)}**."
    )
    own.holder, theirs.holder = theirs.holder, own.holder
    return own.holder
