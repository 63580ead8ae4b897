"""Orders to pick strategy cards, and to follow or decline them."""

from rules.cards.strategy_cards.leadership import BuyTokens
from rules.commands.standing import common
from rules.commands.standing.common import Page
from rules.core import strategy
from rules.core.strategy import DECLINE, FOLLOW, STRATEGIES, Follow, PickStrategy, Secondaries, StrategicAction
from rules.engine import cards, names, orders
from rules.engine.errors import Refused
from rules.engine.orders import Lapse, Order
from rules.engine.prompts import Option, Prompt
from rules.engine.state import CardId, Game, Phase, Picks, Seat
from rules.engine.steps import Step, Steps
from rules.engine.windows import Window
from rules.engine.words import listed

AGAIN = Option("again", "Start again")
ALL = "all"
ASKS, DECLINES, FOLLOWS, AS_SUGGESTED = WAYS = ("ask", "decline", "follow", "follow as suggested")


class Preference(Order, tag="order_strategy_cards", frozen=True):
    round: int = 0
    faces: list[str] = []

    def describe(self, game: Game) -> str:
        return f"In round {self.round}, pick {', or else '.join(cards.entry_of(face).name for face in self.faces)}"

    def is_spent(self, game: Game) -> bool:
        return common.is_past(game, self.round, Phase.STRATEGY)

    def concerns(self, game: Game, step: Step) -> bool:
        return isinstance(step, PickStrategy) and game.round == self.round

    def answer(self, game: Game, step: Step, prompt: Prompt) -> Picks:
        left = [face for face in self.faces if not prompt.objection([face])]
        if not left:
            raise Lapse("none of those is left for you")
        return left[:1]


class Following(Order, tag="order_follow", frozen=True):
    """A choice with no suggestion, such as which technology, is always the player's."""

    face: str
    round: int = 0
    way: str = DECLINES
    objectives: list[CardId] = []

    @property
    def key(self) -> str:
        return self.face

    def describe(self, game: Game) -> str:
        verb, _, how = self.way.partition(" ")
        return f"{verb.capitalize()} {cards.entry_of(self.face).name} in round {self.round}{f', {how}' * bool(how)}"

    def is_spent(self, game: Game) -> bool:
        return common.is_past(game, self.round, Phase.ACTION) or (game.round == self.round and _played(game, self.face))

    def surprise(self, game: Game) -> str | None:
        return common.new_objective(game, self.objectives)

    def concerns(self, game: Game, step: Step) -> bool:
        if isinstance(step, BuyTokens):  # a secondary that costs no token begins with its price
            return game.round == self.round and bool(step.first) and not STRATEGIES[self.face].costs_token
        if not isinstance(step, Secondaries | Follow) or game.round != self.round:
            return False
        return StrategicAction.of(game, step.action).card == self.face

    def answer(self, game: Game, step: Step, prompt: Prompt) -> Picks | None:
        follows = self.way != DECLINES
        if isinstance(step, BuyTokens):  # its suggestion is to buy none
            return {DECLINES: prompt.suggested, AS_SUGGESTED: [prompt.options[-1].id]}.get(self.way)
        if not isinstance(step, Follow):
            return prompt.suggested or None if self.way == AS_SUGGESTED and not isinstance(step, Window) else None
        if follows and (warning := STRATEGIES[self.face].warning(game, self.seat)):
            raise Lapse(warning[0].lower() + warning[1:])
        return [FOLLOW.id if follows else DECLINE.id]


def _played(game: Game, face: str) -> bool:
    return face in game.cards and game.cards[face].exhausted


def options(game: Game, seat: Seat | None = None) -> list[Option]:
    every = strategy.in_game(game)
    return [Option(card.face, card.name, aliases=(strategy.title(card.face), str(card.initiative))) for card in every]


def read(game: Game, typed: str) -> list[str]:
    return common.read(typed, options(game), "strategy card")


def prefer(game: Game, seat: Seat, faces: list[str]) -> None:
    steps = (step for track in game.tracks for step in track.steps)
    to_pick = any(isinstance(step, PickStrategy) and step.seat == seat for step in steps)
    begins = game.phase is Phase.STRATEGY and not strategy.held(game, seat)
    common.switch(game, Preference(seat, game.round + (not (to_pick or begins)), faces), bool(faces))


def why_not_follow(game: Game, seat: Seat, face: str) -> str | None:
    if common.next_round_with(game, Phase.ACTION) != game.round:
        return None
    if face in game.cards and game.cards[face].holder == seat:
        return "it is your own."
    return "it has been played this round." if _played(game, face) else None


def follow(game: Game, seat: Seat, face: str, way: str) -> None:
    if way != ASKS and (why_not := why_not_follow(game, seat, face)):
        raise Refused(f"{cards.entry_of(face).name}: {why_not}")
    order = Following(seat, face, common.next_round_with(game, Phase.ACTION), way, common.revealed(game))
    common.switch(game, order, way != ASKS)


def follow_typed(game: Game, seat: Seat, typed: str, way: str) -> None:
    every = [each.id for each in options(game) if not why_not_follow(game, seat, each.id)]
    for face in every if names.words(typed) == (ALL,) else read(game, typed):
        follow(game, seat, face, way)


class PreferencePage(Page, tag="orders_strategy_cards"):
    title = "Strategy picks"

    def _chosen(self, game: Game) -> list[str]:
        order = Preference.of(game, self.seat)
        return order.faces if order else []

    def ask(self, game: Game) -> Prompt:
        chosen = self._chosen(game)
        so_far = f" So far: {listed(f'**{cards.entry_of(face).name}**' for face in chosen)}." * bool(chosen)
        text = f"Press the cards that you want, best first. I pick the first that is left.{so_far}"
        return Prompt(
            text, [each for each in options(game) if each.id not in chosen], "order", exits=[AGAIN] * bool(chosen)
        )

    def choose(self, game: Game, picks: Picks) -> Steps:
        prefer(game, self.seat, [] if picks == [AGAIN.id] else [*self._chosen(game), *picks])
        return [self]


class FollowingPage(Page, tag="orders_follow"):
    title = "Following"

    def _way(self, game: Game, face: str) -> str:
        given = (each for each in orders.in_force(game, self.seat) if isinstance(each, Following))
        return next((each.way for each in given if each.face == face), ASKS)

    def ask(self, game: Game) -> Prompt:
        found = [
            Option(
                each.id, f"{each.label}: {self._way(game, each.id)}", why_not=why_not_follow(game, self.seat, each.id)
            )
            for each in options(game)
        ]
        text = (
            f"Your answer to each secondary in round {common.next_round_with(game, Phase.ACTION)}. Press a card to "
            f"change it: {', '.join(WAYS)}. With the last I also take my suggestions, and buy every command token "
            "that you can afford."
        )
        return Prompt(text, found, "order")

    def choose(self, game: Game, picks: Picks) -> Steps:
        follow(game, self.seat, picks[0], WAYS[(WAYS.index(self._way(game, picks[0])) + 1) % len(WAYS)])
        return [self]
