"""Action cards about choosing and keeping strategy cards."""

from collections import Counter

from rules import catalog
from rules.core import action_cards, facts, strategy, tokens
from rules.core.action_cards import KIND
from rules.core.phases import BeginPhase
from rules.core.strategy import MAY_PICK, Pick, PickStrategy, ReturnStrategy, Unpicked
from rules.core.tokens import GainTokens
from rules.engine.abilities import Use
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule, yours
from rules.engine.state import Game, Lasting, Phase, Picks, Seat
from rules.engine.steps import Question, Steps
from rules.engine.words import listed

INVESTED, SPREAD = 5, 3  # trade goods, and the fewest cards that share them


def _is_strategy_phase(game: Game, use: Use) -> bool:
    return BeginPhase.of(game, use.trigger).phase is Phase.STRATEGY


@action_cards.played(
    Rule(KIND, "summit"),
    Timing.AFTER,
    BeginPhase,
    lambda game, use: _is_strategy_phase(game, use) and tokens.reinforcements(game, use.seat) > 0,
    lambda game, use: "give you 2 command tokens",
)
def summit(game: Game, use: Use) -> Steps:
    return [GainTokens(use.seat, 2)]


investments = Rule(KIND, "manipulate-investments")


@action_cards.played(
    investments,
    Timing.AFTER,
    BeginPhase,
    _is_strategy_phase,
    lambda game, use: f"let you spread {INVESTED} trade goods over {SPREAD} or more strategy cards",
)
def invest(game: Game, use: Use) -> Steps:
    return [Invest(use.seat)]


class Invest(Question, tag="manipulate_investments"):
    """First one on each of three cards, and then the rest anywhere."""

    doing = "put trade goods on strategy cards"
    needed = True

    first: Picks = []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        number, most = (INVESTED - SPREAD, INVESTED - SPREAD) if self.first else (SPREAD, 1)
        options = [
            Option(card.face, strategy.title(card.face), most=most, aliases=(card.name,))
            for card in strategy.in_game(game)
        ]
        ask = f"the other {number}, on those or any others" if self.first else f"1 each on {number} different cards"
        suggested = [option.id for option in options[:number]]
        text = f"**{investments.name}**: of the {INVESTED} trade goods, put {ask}."
        return Prompt(text, options, "cards", number, number, suggested, [BACK] * bool(self.first))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [BACK.id] or not self.first:
            return [Invest(seat, [] if self.first else picks)]
        placed, goods = Counter([*self.first, *picks]), game.memory(Unpicked).goods
        for face, number in placed.items():
            goods[face] = goods.get(face, 0) + number
        where = listed(f"{number} on **{catalog.faces[face].name}**" for face, number in placed.items())
        game.tell(f"{game.name(seat)} puts trade goods on strategy cards: {where}.")
        return []

    def skip(self, game: Game) -> Steps:
        self.first = self.first or self.prompt(game, self.seat).suggested
        return super().skip(game)


def _could_pick_another(game: Game, use: Use) -> bool:
    pick = Pick.of(game, use.trigger)
    others = set(strategy.unpicked(game)) - {pick.card, *pick.refused}
    return facts.is_opponent(game, use.seat, pick.seat) and bool(others)


@action_cards.played(
    Rule(KIND, "public-disgrace"), Timing.WHEN, Pick, _could_pick_another, lambda *_: "make them pick a different card"
)
def disgrace(game: Game, use: Use) -> Steps:
    pick = Pick.of(game, use.trigger)
    pick.cancelled = True
    game.tell(f"{game.name(pick.seat)} must pick a card other than **{strategy.title(pick.card)}**.")
    return [PickStrategy(pick.seat, [*pick.refused, pick.card])]


stability = Rule(KIND, "political-stability")
stability.forbids(MAY_PICK, yours)


def _titles(game: Game, use: Use) -> str:
    return listed(f"**{strategy.title(card.face)}**" for card in strategy.held(game, use.seat))


@action_cards.played(
    stability,
    Timing.WHEN,
    ReturnStrategy,
    lambda game, use: bool(strategy.held(game, use.seat)),
    lambda game, use: f"keep {_titles(game, use)} for the next round, in place of your pick",
)
def stay_in_office(game: Game, use: Use) -> None:
    ReturnStrategy.of(game, use.trigger).keeping.append(use.seat)
    game.lasting.append(Lasting(stability.face, use.seat, strategy.PICKS))
    game.tell(f"{game.name(use.seat)} keeps {_titles(game, use)} for the next round.")
