"""One ability of a strategy card, resolved by another card's leave. It is not a strategic action."""

from rules.core import tokens
from rules.core.strategy import (
    FOLLOW,
    FOLLOWS_FREE,
    REWARDING,
    STRATEGIES,
    TAKES_PRIMARY,
    Follow,
    Resolved,
    StrategicAction,
)
from rules.engine.state import Game, Seat
from rules.engine.steps import Step, Steps


class BorrowPrimary(StrategicAction, tag="borrow_primary"):
    """Nobody follows, except those whom the primary ability itself lets."""

    def apply(self, game: Game) -> Steps:
        primary = STRATEGIES[self.card].primary(game, self.seat)
        return [*primary, FollowForFree(self.id), Resolved(self.seat, self.card)]


class FollowForFree(Step, tag="follow_for_free"):
    action: int

    def run(self, game: Game) -> Steps:
        action = StrategicAction.of(game, self.action)
        return [Follow(seat, self.action) for seat in game.clockwise(action.seat) if seat in action.free]


def why_not_secondary(game: Game, seat: Seat, face: str) -> str | None:
    strategy = STRATEGIES[face]
    if strategy.costs_token and not tokens.has_strategy(game, seat) and not FOLLOWS_FREE(game, (seat, face)):
        return "your strategy pool is empty."
    if strategy.can_follow(game, seat) or face in REWARDING(game, seat) or TAKES_PRIMARY(game, (seat, face)):
        return None
    return "its secondary ability could do nothing for you now."


class BorrowSecondary(StrategicAction, tag="borrow_secondary"):
    """It costs what following would."""

    def apply(self, game: Game) -> Steps:
        if why_not_secondary(game, self.seat, self.card):
            return []
        return Follow(self.seat, self.id).answer(game, self.seat, [FOLLOW.id])
