"""Age of Commerce: anyone trades with anyone, commodities pile up, and technology can be shared."""

from rules.core import preparation
from rules.core.goods import COMMODITIES_CAPPED
from rules.core.preparation import Moment
from rules.core.trade.terms import SHARES_TECHNOLOGY
from rules.core.trade.timing import IN_REACH, Pair
from rules.engine.hooks import Layer, Source
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat

event = Rule("galactic-events", "age-of-commerce")


@event.modifies(IN_REACH, Layer.SET)
def trade_with_anyone(game: Game, source: Source, pair: Pair) -> bool:
    return True


@event.modifies(COMMODITIES_CAPPED, Layer.SET)
def lift_the_cap(game: Game, source: Source, seat: Seat) -> bool:
    return False


@event.modifies(SHARES_TECHNOLOGY, Layer.SET)
def share_technology(game: Game, source: Source, pair: Pair) -> bool:
    return True


@preparation.at(event, Moment.START)
def explain(game: Game) -> None:
    how = "tell me of a copy with `/edit tech`" if game.companion else "name them in `/trade`"
    game.tell(
        "🤝 **Age of Commerce**: you need not be neighbours to trade, and replenishing adds to your commodities, "
        f"which have no limit. A deal can share non-faction technologies: {how}."
    )
