"""Scoring in a full game, where the bot is the judge. Each objective's card registers its goal."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.core import decks, objectives
from rules.core.objectives import Score
from rules.engine import cards, order
from rules.engine.plans import Together
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Card, CardId, Game, Picks, Seat, Zone
from rules.engine.steps import Question, Steps

NONE = Option("none", "Score none", aliases=("none", "nothing"))


@dataclass(frozen=True)
class Goal:
    """A status phase objective. It is met at `needs`; `cost` gives the steps that pay, ending in those given."""

    progress: Callable[[Game, Seat], int]
    needs: int
    cost: Callable[[Game, Seat, Steps], Steps] | None = None


GOALS: dict[str, Goal] = {}  # by face


def why_not(game: Game, seat: Seat, id: CardId) -> str | None:
    if reason := objectives.why_not_score(game, seat, id):
        return reason
    if id not in GOALS:
        return f"it is scored in the {objectives.entry(id).phase} phase, when I will offer it."
    progress = GOALS[id].progress(game, seat)
    return None if progress >= GOALS[id].needs else f"you have {progress} of the {GOALS[id].needs} that it needs."


def progress(game: Game, seat: Seat, id: CardId) -> str:
    """Such as `3/4`, or nothing for an objective that is met in a moment."""
    goal = GOALS.get(id)
    return f"{min(goal.progress(game, seat), goal.needs)}/{goal.needs}" if goal else ""


def secrets(game: Game, seat: Seat) -> list[Card]:
    return cards.held(game, seat, objectives.KIND, Zone.HAND)


class ScoreOne(Question, tag="score_one"):
    """One public objective, or one secret. Whoever holds a secret is asked, so that being asked shows nothing."""

    doing = "score objectives"

    secret: bool = False

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        among = secrets(game, seat) if self.secret else objectives.public(game)
        options = [decks.card_option(card.id, why_not(game, seat, card.id)) for card in among]
        legal = sorted((o.id for o in options if not o.why_not), key=lambda id: -objectives.entry(id).points)
        kind = "secret" if self.secret else "public"
        text = f"Which {kind} objective do you score?" if legal else f"You have no {kind} objective that you can score."
        exits = [NONE] if legal or (self.secret and among) else []
        return Prompt(text, options, "objective", suggested=legal[:1] or [NONE.id], exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [NONE.id]:
            return []
        cost, then = GOALS[picks[0]].cost, Steps([Score(seat, picks[0])])
        return cost(game, seat, then) if cost else then


class StatusScoring(Together, tag="status_scoring_step"):
    doing = "score objectives"

    def order(self, game: Game) -> list[Seat]:
        return order.initiative(game)

    def seats(self, game: Game) -> list[Seat]:
        public = [card.id for card in objectives.public(game)]
        return [s for s in self.order(game) if secrets(game, s) or any(not why_not(game, s, id) for id in public)]

    def part(self, game: Game, seat: Seat) -> Steps:
        return [ScoreOne(seat), ScoreOne(seat, secret=True)]
