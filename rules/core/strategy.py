"""Strategy cards: picking them, and the shape of a strategic action. Each card registers its two abilities."""

from collections.abc import Callable
from dataclasses import dataclass

from rules import catalog
from rules.catalog.schema import StrategyCard
from rules.core.goods import GainGoods
from rules.engine import cards
from rules.engine.plans import Together
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.state import Card, Game, Memory, Picks, Seat, Zone
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import blockquote, count

KIND = StrategyCard.kind
TWO_CARDS_UP_TO = 4  # players at the start


@dataclass(frozen=True)
class Strategy:
    """`can_follow` reads public facts. The secondary's steps begin once the player has chosen to follow."""

    primary: Callable[[Game, Seat], Steps]
    secondary: Callable[[Game, Seat], Steps]
    can_follow: Callable[[Game, Seat], bool] = lambda game, seat: True
    costs_token: bool = True


STRATEGIES: dict[str, Strategy] = {}  # by face


class Unpicked(Memory, tag="unpicked_strategy_cards"):
    goods: dict[str, int] = {}


def in_game(game: Game) -> list[StrategyCard]:
    return sorted(catalog.strategy_cards.in_sets(game.sets), key=lambda card: card.initiative)


def held(game: Game, seat: Seat) -> list[Card]:
    return cards.held(game, seat, KIND)


def title(face: str) -> str:
    card = catalog.strategy_cards[cards.id_of(face)]
    return f"{card.initiative} {card.name}"


class StrategyPhase(Step, tag="strategy_phase"):
    def run(self, game: Game) -> Steps:
        laps = 2 if len(game.players) <= TWO_CARDS_UP_TO else 1
        return [*(PickStrategy(seat) for seat in game.clockwise(game.speaker) * laps), RewardUnpicked()]


class PickStrategy(Question, tag="pick_strategy"):
    doing = "pick a strategy card"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = []
        for card in in_game(game):
            goods, taken = game.recall(Unpicked).goods.get(card.face, 0), game.cards.get(card.face)
            label = title(card.face) + f" +{count(goods, 'trade good')}" * bool(goods)
            why_not = f"{game.name(taken.holder or 0)} has it." if taken else None
            options.append(Option(card.face, label, aliases=(card.name, str(card.initiative)), why_not=why_not))
        prompt = Prompt("Pick a strategy card. `/card` shows what each does.", options, "strategy")
        prompt.suggested = [option.id for option in prompt.options[:1]]
        return prompt

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        card = cards.put(game, picks[0], Zone.PLAY, seat)
        game.tell(f"{game.name(seat)} picks **{title(card.face)}**.")
        return [GainGoods(seat, game.memory(Unpicked).goods.pop(card.face, 0), f"left on {card.name}")]


class RewardUnpicked(Step, tag="reward_unpicked"):
    def run(self, game: Game) -> Steps:
        goods = game.memory(Unpicked).goods
        for card in in_game(game):
            if card.face not in game.cards:
                goods[card.face] = goods.get(card.face, 0) + 1
        return []


class StrategicAction(Record, tag="strategic_action"):
    """`free` are those who resolve the secondary, like it or not, without a token."""

    seat: Seat
    card: str
    free: list[Seat] = []

    def apply(self, game: Game) -> Steps:
        game.acted, entry = True, cards.entry_of(self.card)
        game.tell(f"📣 {game.name(self.seat)} plays **{entry.name}**.{blockquote(entry.summary)}")
        return [*STRATEGIES[self.card].primary(game, self.seat), Secondaries(self.id), ExhaustStrategy(self.card)]


class Secondaries(Together, tag="secondaries"):
    doing = "follow the strategy card or not"

    action: int

    def order(self, game: Game) -> list[Seat]:
        owner = StrategicAction.of(game, self.action).seat
        return [seat for seat in game.clockwise(owner) if seat != owner]

    def seats(self, game: Game) -> list[Seat]:
        action = StrategicAction.of(game, self.action)
        return [seat for seat in self.order(game) if seat not in action.free and _may_follow(game, seat, action.card)]

    def part(self, game: Game, seat: Seat) -> Steps:
        action = StrategicAction.of(game, self.action)
        return STRATEGIES[action.card].secondary(game, seat) if seat in action.free else [Follow(seat, action.card)]


def _may_follow(game: Game, seat: Seat, face: str) -> bool:
    strategy = STRATEGIES[face]
    return bool(game.players[seat].strategy or not strategy.costs_token) and strategy.can_follow(game, seat)


class Follow(Question, tag="follow"):
    doing = "follow the strategy card or not"

    card: str

    def run(self, game: Game) -> Steps | None:
        if not _may_follow(game, self.seat, self.card):
            return []
        return None if STRATEGIES[self.card].costs_token else STRATEGIES[self.card].secondary(game, self.seat)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        card, have = catalog.strategy_cards[cards.id_of(self.card)], game.players[seat].strategy
        text = f"Do you follow **{card.name}**? You have {count(have, 'strategy token')}.{blockquote(card.secondary)}"
        return Prompt(
            text,
            [Option("follow", "Follow", aliases=("yes",)), Option("decline", "Decline", aliases=("no",))],
            "follow",
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        name = cards.entry_of(self.card).name
        if picks == ["decline"]:
            game.tell(f"{game.name(seat)} does not follow {name}.")
            return []
        game.players[seat].strategy -= 1
        game.tell(f"{game.name(seat)} follows {name}, for a strategy token.")
        return STRATEGIES[self.card].secondary(game, seat)


class ExhaustStrategy(Step, tag="exhaust_strategy"):
    card: str

    def run(self, game: Game) -> Steps:
        if self.card in game.cards:
            game.cards[self.card].exhausted = True
        return []
