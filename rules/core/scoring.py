"""Scoring in a full game, where the bot is the judge. Each objective's card registers its goal."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules import catalog
from rules.core import decks, facts, objectives
from rules.core.objectives import Score
from rules.engine import cards, order
from rules.engine.hooks import Value
from rules.engine.plans import Together
from rules.engine.prompts import Option, Prompt
from rules.engine.rule import Rule
from rules.engine.state import Card, CardId, Game, Picks, Planet, PlanetId, Seat, System, SystemId, Zone
from rules.engine.steps import Question, Step, Steps

NONE = Option("none", "Score none", aliases=("none", "nothing"))


class Bill(NamedTuple):
    """An objective to be paid for. `then` follows the payment, and `back` is for a player who thinks again."""

    seat: Seat
    purpose: str
    then: Steps
    back: Steps


Progress = Callable[[Game, Seat], int]
Cost = Callable[[Bill], Step]


@dataclass(frozen=True)
class Goal:
    """A status phase objective. It is met at `needs`, and one with a `cost` can then be paid for."""

    progress: Progress
    needs: int
    cost: Cost | None = None


GOALS: dict[str, Goal] = {}  # by face
CLAIMED_FOR_SECRETS: Value[Seat, tuple[PlanetId, ...]] = Value(lambda game, seat: ())  # they count as controlled


def goal(id: str, needs: int, progress: Progress, cost: Cost | None = None) -> None:
    GOALS[Rule(objectives.KIND, id).face] = Goal(progress, needs, cost)


def is_planet(planet: Planet) -> bool:
    """To an objective, a space station is no planet."""
    return not catalog.planets[planet.card].station


def planets_of(game: Game, seat: Seat, secret: str = "") -> list[Planet]:
    """What a player controls as objectives see it, which includes where they coexist.

    `secret` is the id of the secret objective that asks. Once made public, it is a secret no longer.
    """
    card = game.cards.get(f"{objectives.KIND}:{secret}")
    claimed = CLAIMED_FOR_SECRETS(game, seat) if secret and not (card and card.zone is Zone.PLAY) else ()
    held = (p for p in game.planets.values() if p.controller == seat or seat in p.coexisting or p.id in claimed)
    return [planet for planet in held if is_planet(planet)]


def is_rival_home(game: Game, seat: Seat, system: System) -> bool:
    """Another player's home system stays one after they are eliminated."""
    return system.home and system.owner is not None and facts.is_opponent(game, seat, system.owner)


def rival_homes(game: Game, seat: Seat) -> set[SystemId]:
    return {system.id for system in game.systems.values() if is_rival_home(game, seat, system)}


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


def _best_first(id: CardId) -> tuple[int, bool]:
    return -objectives.entry(id).points, GOALS[id].cost is not None


class ScoreOne(Question, tag="score_one"):
    """One public objective, or one secret. Whoever holds a secret is asked, so that being asked shows nothing."""

    doing = "score objectives"

    secret: bool = False
    more: int = 0  # that may be scored after this one

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        among = secrets(game, seat) if self.secret else objectives.public(game)
        options = [decks.card_option(card.id, why_not(game, seat, card.id)) for card in among]
        legal = sorted((option.id for option in options if not option.why_not), key=_best_first)
        kind = "secret" if self.secret else "public"
        text = f"Which {kind} objective do you score?" if legal else f"You have no {kind} objective that you can score."
        text += " You can score another after it." * bool(self.more and legal[1:])
        text += " I ask anyway, so that nobody else can tell." * (self.secret and not legal)
        exits = [NONE] if legal or (self.secret and among) else []
        return Prompt(text, options, "objective", suggested=legal[:1] or [NONE.id], exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [NONE.id]:
            return []
        cost, then = GOALS[picks[0]].cost, Steps([Score(seat, picks[0])])
        then += [ScoreOne(seat, self.secret, self.more - 1)] if self.more else []
        return [cost(Bill(seat, objectives.entry(picks[0]).name, then, [self]))] if cost else then


class ScoreAgain(Question, tag="score_again"):
    """Any number of the secrets that other players have scored, for a player who may."""

    doing = "score objectives"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [
            decks.card_option(card.id, why_not(game, seat, card.id)) for card in objectives.open_again(game, seat)
        ]
        legal = sorted((option.id for option in options if not option.why_not), key=_best_first)
        text = "Which secret objective of another player do you score?"
        return Prompt(text, options, "objective", suggested=legal[:1], exits=[NONE] * bool(legal))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [NONE.id]:
            return []
        cost, then = GOALS[picks[0]].cost, Steps([Score(seat, picks[0]), ScoreAgain(seat)])
        return [cost(Bill(seat, objectives.entry(picks[0]).name, then, [self]))] if cost else then


class StatusScoring(Together, tag="status_scoring_step"):
    doing = "score objectives"

    def order(self, game: Game) -> list[Seat]:
        return order.initiative(game)

    def seats(self, game: Game) -> list[Seat]:
        public = objectives.public(game)
        return [
            seat
            for seat in self.order(game)
            if secrets(game, seat)
            or any(not why_not(game, seat, card.id) for card in (*public, *objectives.open_again(game, seat)))
        ]

    def part(self, game: Game, seat: Seat) -> Steps:
        public = ScoreOne(seat, more=objectives.PUBLIC_LIMIT(game, seat) - 1)
        return [public, *[ScoreAgain(seat)] * objectives.SCORES_AGAIN(game, seat), ScoreOne(seat, secret=True)]
