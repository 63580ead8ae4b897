"""The Trade strategy card."""

from rules.core import goods
from rules.core.goods import GainGoods, Replenish
from rules.core.strategy import StrategicAction, Strategy, register
from rules.engine import frames
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Question, Steps

NOBODY = Option("none", "Nobody")


class ChooseReplenished(Question, tag="trade_replenish"):
    doing = "choose who replenishes"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = player_options(game, game.clockwise(seat)[1:])
        text = "Who else replenishes for free? `/trade` can ask a fee for it."
        return Prompt(text, options, "players", 1, len(options), exits=[NOBODY])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        action = next(
            each for each in reversed(frames.innermost(game).records.values()) if isinstance(each, StrategicAction)
        )
        action.free += [int(pick) for pick in picks if pick != NOBODY.id]
        return []


def _already_full(game: Game, seat: Seat) -> str:
    full = not goods.commodity_room(game, seat, 1)
    return "Your commodities are full, so you would gain none." * full


register(
    Strategy(
        lambda game, seat: [GainGoods(seat, 3, "Trade"), Replenish(seat), ChooseReplenished(seat)],
        lambda game, seat, token: [*token, Replenish(seat)],
        warning=_already_full,
    ),
    "trade",
)
