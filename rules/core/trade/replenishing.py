"""The free replenish that a strategy card's holder can put into a deal."""

from rules.core import strategy
from rules.core.goods import Replenish
from rules.core.strategy import STRATEGIES, Follow, OfferSecondary, Secondaries, StrategicAction
from rules.engine import frames
from rules.engine.state import Game, Seat


def _card(game: Game, seat: Seat) -> str | None:
    """The player's unused strategy card whose secondary is a replenish."""
    unused = (card.face for card in strategy.held(game, seat) if not card.exhausted and card.face in STRATEGIES)
    return next(
        (face for face in unused if any(isinstance(s, Replenish) for s in STRATEGIES[face].secondary(game, seat, []))),
        None,
    )


def under_way(game: Game, seat: Seat) -> StrategicAction | None:
    """The playing of that card, if it has begun."""
    face = _card(game, seat)
    records = (record for frame in frames.every(game) for record in frame.records.values()) if face else ()
    return next((each for each in records if type(each) is StrategicAction and each.card == face), None)


def _undecided(step: object, action: StrategicAction, seat: Seat) -> bool:
    if isinstance(step, Follow):
        return step.seat == seat and step.action == action.id
    return isinstance(step, OfferSecondary | Secondaries) and step.action == action.id


def can_grant(game: Game, seat: Seat, to: Seat) -> bool:
    """Whether the card is still to be played, or `to` has yet to follow it or not."""
    if action := under_way(game, seat):
        return any(_undecided(step, action, to) for track in game.tracks for step in track.steps)
    return _card(game, seat) is not None
