"""The Leadership strategy card."""

from rules.core import goods
from rules.core.goods import Spend
from rules.core.strategy import Strategy, register
from rules.core.tokens import SUPPLY, GainTokens, reinforcements
from rules.engine.prompts import Option, Prompt
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Question, Steps
from rules.engine.words import count

TOKEN_PRICE = 3  # influence


def _affordable_tokens(game: Game, seat: Seat, free: int = 0) -> int:
    return min(goods.available(game, seat, "influence") // TOKEN_PRICE, reinforcements(game, seat) - free)


class BuyTokens(Question, tag="buy_tokens"):
    doing = "buy command tokens"
    needed = True

    free: int = 0
    first: list[AnyStep] = []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        most, have = max(0, _affordable_tokens(game, seat, self.free)), goods.available(game, seat, "influence")
        short = (
            f"you have {have} influence." if have < (most + 1) * TOKEN_PRICE else f"nobody has over {SUPPLY} tokens."
        )
        options = [
            Option(str(n), f"Buy {n} for {n * TOKEN_PRICE}" if n else "Buy none", why_not=short if n > most else None)
            for n in range(most + 2)
        ]
        free = f"you gain {self.free} command tokens. More" if self.free else "command tokens"
        text = f"**Leadership**: {free} cost {TOKEN_PRICE} influence each, and you have {have} influence to spend."
        return Prompt(text, options, "buy", suggested=["0"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        bought = int(picks[0])
        gain: Steps = [*self.first, GainTokens(seat, self.free + bought)] if self.free + bought else []
        return [Spend(seat, bought * TOKEN_PRICE, "influence", count(bought, "command token"), gain, [self])]


register(
    Strategy(
        lambda game, seat: [BuyTokens(seat, free=3)],
        lambda game, seat, token: [BuyTokens(seat, first=token)],
        lambda game, seat: _affordable_tokens(game, seat) > 0,
        f"it takes {TOKEN_PRICE} influence and a token in reinforcements",
        costs_token=False,
    ),
    "leadership",
)
