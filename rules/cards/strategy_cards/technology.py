"""The Technology strategy card."""

from rules.core import research
from rules.core.research import ChooseResearch
from rules.core.strategy import Strategy, register
from rules.engine.state import Game, Seat
from rules.engine.steps import Step, Steps


def _price(game: Game, seat: Seat, printed: int) -> int:
    return 0 if research.STRATEGY_IS_FREE(game, seat) else printed


def _research(game: Game, seat: Seat, printed: int, token: Steps) -> Step:
    for change in research.STRATEGY_IS_FREE.working(game, seat)[-1:]:
        token = [*token, Waive(seat, printed, change.by)]
    return ChooseResearch(seat, _price(game, seat, printed), token, strategic=True)


class Waive(Step, tag="waive_research_cost"):
    seat: Seat
    cost: int
    by: str

    def run(self, game: Game) -> Steps:
        game.tell(f"{game.name(self.seat)} need not pay the {self.cost} resources ({self.by}).")
        return []


register(
    Strategy(
        lambda game, seat: [ChooseResearch(seat), _research(game, seat, 6, [])],
        lambda game, seat, token: [_research(game, seat, 4, token)],
        lambda game, seat: (
            research.is_possible(game, seat, _price(game, seat, 4)) or bool(research.in_kind(game, seat))
        ),
        "they have nothing that they can both research and pay for",
    ),
    "technology",
)
