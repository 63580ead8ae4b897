"""The Imperial strategy card."""

from rules.core import objectives, points
from rules.core.objectives import DrawSecrets
from rules.core.scoring import ScoreOne
from rules.core.strategy import Strategy, register
from rules.engine import cards
from rules.engine.state import Game, Seat, Zone
from rules.engine.steps import Step, Steps


class RuleMecatol(Step, tag="imperial_reward"):
    seat: Seat

    def run(self, game: Game) -> Steps:
        mecatol = game.planets.get(game.mecatol or "")
        if mecatol is None or mecatol.controller != self.seat:
            return [DrawSecrets(self.seat)]
        return [points.ImperialPoint(self.seat)]


def _at_secret_limit(game: Game, seat: Seat) -> str:
    held = cards.held(game, seat, objectives.KIND, Zone.HAND, Zone.SCORED)
    full = len(held) >= objectives.SECRET_LIMIT(game, seat)
    return "You are at your limit of secret objectives, so an unscored one would go back." * full


register(
    Strategy(
        lambda game, seat: [ScoreOne(seat), RuleMecatol(seat)],
        lambda game, seat, token: [*token, DrawSecrets(seat)],
        warning=_at_secret_limit,
    ),
    "imperial",
)
