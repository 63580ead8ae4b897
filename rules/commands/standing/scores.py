"""Orders for scoring in the status phase."""

from dataclasses import replace

from rules.commands.standing import common
from rules.commands.standing.common import Page
from rules.core import decks, objectives, scoring
from rules.core.scoring import GOALS, NONE, ScoreOne, StatusScoring
from rules.engine import cards, orders
from rules.engine.errors import Refused
from rules.engine.orders import Lapse, Order
from rules.engine.prompts import Option, Prompt
from rules.engine.state import CardId, Game, Phase, Picks, Seat
from rules.engine.steps import Step, Steps
from rules.engine.windows import Window
from rules.engine.words import listed

BEST = Option("best", "The best I can", aliases=("best", "anything"))
NOTHING = replace(NONE, label="Nothing")


class Scoring(Order, tag="order_score", frozen=True):
    """`passed_over` could be scored when the order was given, so leaving them unscored is no surprise."""

    round: int = 0
    best: bool = False
    wanted: list[CardId] = []
    passed_over: list[CardId] = []

    def describe(self, game: Game) -> str:
        named = listed(cards.entry_of(id).name for id in self.wanted) or "nothing"
        return f"In the status phase of round {self.round}, score {'the best that I can' if self.best else named}"

    def is_spent(self, game: Game) -> bool:
        return common.is_past(game, self.round, Phase.STATUS)

    def surprise(self, game: Game) -> str | None:
        if game.round != self.round or not any(isinstance(s, StatusScoring) for t in game.tracks for s in t.steps[-1:]):
            return None
        public = common.revealed(game)
        for is_public in (True, False):
            named = [id for id in self.wanted if (id in public) == is_public and id in _unscored(game, self.seat)]
            if named and all(reasons := [scoring.why_not(game, self.seat, id) for id in named]):
                return f"for {cards.entry_of(named[0]).name}, {reasons[0]}"
        return None

    def concerns(self, game: Game, step: Step) -> bool:
        return isinstance(step, StatusScoring | ScoreOne) and (game.round, game.phase) == (self.round, Phase.STATUS)

    def answer(self, game: Game, step: Step, prompt: Prompt) -> Picks | None:
        if isinstance(step, Window):
            return None
        if self.best or not isinstance(step, ScoreOne):  # any other question here is the objective's price
            return prompt.suggested or None
        listed_here = {option.id for option in (*prompt.options, *prompt.left_out)}
        wanted = [id for id in self.wanted if id in listed_here and self.seat not in objectives.scorers(game, id)]
        if wanted:
            return [next((id for id in wanted if not prompt.objection([id])), wanted[0])]
        if fresh := [option.label for option in prompt.options if option.id not in self.passed_over]:
            raise Lapse(f"you can now score {listed(fresh)}")
        return [NONE.id]


def _unscored(game: Game, seat: Seat) -> list[CardId]:
    among = (*objectives.public(game), *scoring.secrets(game, seat))
    return [card.id for card in among if card.id in GOALS and seat not in objectives.scorers(game, card.id)]


def options(game: Game, seat: Seat | None) -> list[Option]:
    return [] if seat is None else [BEST, NOTHING, *map(decks.card_option, _unscored(game, seat))]


def score(game: Game, seat: Seat, picks: Picks) -> None:
    wanted = [pick for pick in picks if pick not in (BEST.id, NONE.id)]
    if picks[1:] and wanted != picks:
        raise Refused("Name objectives, or say `best` or `nothing` alone.")
    able = [id for id in _unscored(game, seat) if not scoring.why_not(game, seat, id)]
    orders.give(game, Scoring(seat, common.next_round_with(game, Phase.STATUS), picks == [BEST.id], wanted, able))


def score_typed(game: Game, seat: Seat, typed: str) -> None:
    score(game, seat, common.read(typed, options(game, seat), "status phase objective open to you"))


class ScorePage(Page, tag="orders_score"):
    title = "Scoring"

    def ask(self, game: Game) -> Prompt:
        found = [decks.card_option(id) for id in _unscored(game, self.seat)]
        text = "What do you score in the status phase? I pay for it as I would suggest."
        return Prompt(text, found, "order", 1, min(2, len(found)) or 1, exits=[BEST, NOTHING])

    def choose(self, game: Game, picks: Picks) -> Steps:
        score(game, self.seat, picks)
        return []
