"""Strategy cards: picking them, and the shape of a strategic action. Each card registers its two abilities."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules import catalog
from rules.catalog.schema import StrategyCard
from rules.core import tokens
from rules.core.goods import GainGoods
from rules.engine import abilities, cards, frames
from rules.engine.cards import ExhaustQuietly
from rules.engine.hooks import Permission, Value
from rules.engine.plans import Together
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.rule import Rule
from rules.engine.state import Card, Game, Memory, Picks, Seat, SystemId, Zone
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import blockquote, count

KIND = StrategyCard.kind
TWO_CARDS_UP_TO = 4  # players at the start
FOLLOW = Option("follow", "Follow", aliases=("yes",))
PICKS = "strategy-picks"  # an effect that lasts until this covers the next choosing of strategy cards
FARES = "follow"  # the menu of abilities that pay for a secondary ability in place of the token
DECLINE = Option("decline", "Decline", aliases=("no",))


@dataclass(frozen=True)
class Strategy:
    """`can_follow` reads public facts, and `lacks` says why it fails. `warning` is shown to one who would gain little.

    `secondary` is given the steps that spend the token. It runs them once the player has settled on something, so that
    one who thinks better of it keeps the token.
    """

    primary: Callable[[Game, Seat], Steps]
    secondary: Callable[[Game, Seat, Steps], Steps]
    can_follow: Callable[[Game, Seat], bool] = lambda game, seat: True
    lacks: str = ""
    costs_token: bool = True
    warning: Callable[[Game, Seat], str] = lambda game, seat: ""


STRATEGIES: dict[str, Strategy] = {}  # by face
# The faces of strategy cards that are worth resolving even to no effect, since another card answers that.
REWARDING: Value[Seat, tuple[str, ...]] = Value(lambda game, seat: ())
# Each is asked about a player and the face of another player's strategy card.
FOLLOWS_FREE: Value[tuple[Seat, str], bool] = Value(lambda game, asked: False)  # with no token
TAKES_PRIMARY: Value[tuple[Seat, str], bool] = Value(lambda game, asked: False)  # in place of the secondary
MAY_PICK: Permission[Seat] = Permission()


def register(strategy: Strategy, *ids: str) -> None:
    for id in ids:
        STRATEGIES[Rule(KIND, id).face] = strategy


class Unpicked(Memory, tag="unpicked_strategy_cards"):
    goods: dict[str, int] = {}


def in_game(game: Game) -> list[StrategyCard]:
    return sorted(catalog.strategy_cards.in_sets(game.sets), key=lambda card: card.initiative)


def held(game: Game, seat: Seat) -> list[Card]:
    return cards.held(game, seat, KIND)


def title(face: str) -> str:
    card = catalog.strategy_cards[cards.id_of(face)]
    return f"{card.initiative} {card.name}"


def cards_each(game: Game) -> int:
    return 2 if len(game.players) <= TWO_CARDS_UP_TO else 1


def unpicked(game: Game) -> list[str]:
    return [card.face for card in in_game(game) if card.face not in game.cards or game.cards[card.face].holder is None]


class StrategyPhase(Step, tag="strategy_phase"):
    def run(self, game: Game) -> Steps:
        seats = []
        for seat in game.clockwise(game.speaker):
            if reason := MAY_PICK.forbidden_by(game, seat):
                game.tell(f"{game.name(seat)} picks no strategy card ({reason}).")
            else:
                seats.append(seat)
        frames.expire(game, PICKS)
        return [*(PickStrategy(seat) for seat in seats * cards_each(game)), RewardUnpicked()]


class PickStrategy(Question, tag="pick_strategy"):
    doing = "pick a strategy card"
    needed = True

    refused: list[str] = []  # picks of theirs that a card has undone

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = []
        for card in in_game(game):
            goods, taken = game.recall(Unpicked).goods.get(card.face, 0), game.cards.get(card.face)
            label = title(card.face) + f" +{count(goods, 'trade good')}" * bool(goods)
            why_not = None if taken is None or taken.holder is None else f"{game.name(taken.holder)} has it."
            why_not = "you must choose a different card." if card.face in self.refused else why_not
            options.append(Option(card.face, label, aliases=(card.name, str(card.initiative)), why_not=why_not))
        prompt = Prompt("Pick a strategy card. `/card` shows what each does.", options, "strategy")
        prompt.suggested = [option.id for option in prompt.options[:1]]
        return prompt

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        game.tell(f"{game.name(seat)} picks **{title(picks[0])}**.")
        return [Pick(seat, picks[0], seat, self.refused)]


class Pick(Record, tag="strategy_pick"):
    """A player chooses a card in the strategy phase. Its trade goods are theirs, even if it goes `to` another."""

    seat: Seat
    card: str
    to: Seat
    refused: list[str] = []

    def describe(self, game: Game) -> str:
        given = f" for {game.name(self.to)}" * (self.to != self.seat)
        return f"{game.name(self.seat)} picks **{title(self.card)}**{given}."

    def apply(self, game: Game) -> Steps:
        name = cards.put(game, self.card, Zone.PLAY, self.to).name
        return [GainGoods(self.seat, game.memory(Unpicked).goods.pop(self.card, 0), f"left on {name}", supply=False)]


class RewardUnpicked(Step, tag="reward_unpicked"):
    def run(self, game: Game) -> Steps:
        goods = game.memory(Unpicked).goods
        for face in unpicked(game):
            goods[face] = goods.get(face, 0) + 1
        return []


class ReturnStrategy(Record, tag="return_strategy"):
    """The status phase's last step."""

    keeping: list[Seat] = []

    def describe(self, game: Game) -> str:
        return "Strategy cards are about to be returned."

    def apply(self, game: Game) -> Steps:
        for card in list(cards.within(game, KIND, *Zone)):
            if card.holder not in self.keeping:
                cards.to_deck(game, card.id)
        return []


class StrategicAction(Record, tag="strategic_action"):
    """`free` are those who resolve the secondary, like it or not, without a token."""

    seat: Seat
    card: str
    free: list[Seat] = []
    followers: list[Seat] = []
    paid_with: dict[Seat, Seat] = {}  # for a follower who spent another player's token, whose it was

    def describe(self, game: Game) -> str:
        return f"{game.name(self.seat)} is about to play **{cards.entry_of(self.card).name}**."

    def apply(self, game: Game) -> Steps:
        game.acted, entry = True, cards.entry_of(self.card)
        game.tell(f"📣 {game.name(self.seat)} plays **{entry.name}**.{blockquote(entry.summary)}")
        primary = [*STRATEGIES[self.card].primary(game, self.seat), Resolved(self.seat, self.card)]
        return [*primary, OfferSecondary(self.id), ExhaustQuietly(self.card)]


class Resolved(Record, tag="strategy_resolved"):
    """A player has resolved either ability of a strategy card."""

    seat: Seat
    card: str


def _costs_token(game: Game, seat: Seat, face: str) -> bool:
    return STRATEGIES[face].costs_token and not FOLLOWS_FREE(game, (seat, face))


def under_way(game: Game) -> StrategicAction | None:
    """The latest that this track has begun."""
    records = (record for frame in frames.on_track(game.track) for record in reversed(frame.records.values()))
    return next((record for record in records if isinstance(record, StrategicAction)), None)


def _why_not_follow(game: Game, seat: Seat, face: str) -> str | None:
    strategy = STRATEGIES[face]
    if (
        not tokens.has_strategy(game, seat)
        and _costs_token(game, seat, face)
        and not abilities.asides(game, seat, FARES)
    ):
        return "their strategy pool is empty"
    useful = strategy.can_follow(game, seat) or face in REWARDING(game, seat) or TAKES_PRIMARY(game, (seat, face))
    return None if useful else strategy.lacks


class OfferSecondary(Step, tag="offer_secondary"):
    action: int

    def run(self, game: Game) -> Steps:
        action = StrategicAction.of(game, self.action)
        others = (seat for seat in game.seating if seat != action.seat)
        return [Secondaries(self.action, [seat for seat in others if not _why_not_follow(game, seat, action.card)])]


class Secondaries(Together, tag="secondaries"):
    """Those `able` to follow are asked at once. Anyone who becomes able meanwhile is asked in their turn."""

    doing = "follow the strategy card or not"

    action: int
    able: list[Seat]

    def order(self, game: Game) -> list[Seat]:
        owner = StrategicAction.of(game, self.action).seat
        return [seat for seat in game.clockwise(owner) if seat != owner]

    def seats(self, game: Game) -> list[Seat]:
        free = StrategicAction.of(game, self.action).free
        return [seat for seat in self.order(game) if seat in self.able and seat not in free]

    def part(self, game: Game, seat: Seat) -> Steps:
        return [Follow(seat, self.action)]


class Follow(Question, tag="follow"):
    doing = "follow the strategy card or not"

    action: int

    def run(self, game: Game) -> Steps | None:
        action = StrategicAction.of(game, self.action)
        if self.seat in action.free:
            return STRATEGIES[action.card].secondary(game, self.seat, [])
        if why_not := _why_not_follow(game, self.seat, action.card):
            game.tell(f"{game.name(self.seat)} cannot follow {cards.entry_of(action.card).name}: {why_not}.")
            return []
        return None if STRATEGIES[action.card].costs_token else self.answer(game, self.seat, [FOLLOW.id])

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        face = StrategicAction.of(game, self.action).card
        card, have = catalog.strategy_cards[cards.id_of(face)], game.players[seat].strategy
        text = f"Do you follow **{card.name}**? You have {count(have, 'strategy token')}."
        if waived := FOLLOWS_FREE.working(game, (seat, face)):
            text = f"Do you follow **{card.name}**? It costs you no token ({waived[-1].by})."
        if warning := STRATEGIES[face].warning(game, seat):
            text += f" ⚠️ {warning}"
        ways = [FOLLOW]
        if _costs_token(game, seat, face):
            why_not = None if tokens.has_strategy(game, seat) else "your strategy pool is empty."
            ways = [replace(FOLLOW, why_not=why_not), *abilities.asides(game, seat, FARES)]
        return Prompt(text + blockquote(card.secondary), [*ways, DECLINE], "follow")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        face = StrategicAction.of(game, self.action).card
        if picks == [DECLINE.id]:
            return self.skip(game)
        strategy, token = STRATEGIES[face], SpendToken(seat, self.action, "" if picks == [FOLLOW.id] else picks[0])
        if TAKES_PRIMARY(game, (seat, face)):
            return [token, *strategy.primary(game, seat), *self.skip(game)]
        return [*strategy.secondary(game, seat, [token]), *self.skip(game)]

    def skip(self, game: Game) -> Steps:
        return [NoteDeclined(self.seat, self.action)]


class SpendToken(Step, tag="spend_strategy_token"):
    seat: Seat
    action: int
    fare: str = ""  # an ability that pays instead

    def run(self, game: Game) -> Steps:
        action = StrategicAction.of(game, self.action)
        instead = abilities.step_aside(game, self.seat, FARES, [self.fare]) if self.fare else []
        costs = _costs_token(game, self.seat, action.card) and not instead
        action.followers.append(self.seat)
        game.tell(
            f"{game.name(self.seat)} follows {cards.entry_of(action.card).name}{', for a strategy token' * costs}."
        )
        return [*instead, *[tokens.SpendStrategy(self.seat)] * costs]


class PlaceSpentToken(Step, tag="place_spent_token"):
    """The token that paid for a secondary ability goes into a system."""

    seat: Seat
    system: SystemId

    def run(self, game: Game) -> Steps:
        action = under_way(game)
        return [tokens.PlaceToken(action.paid_with.get(self.seat, self.seat) if action else self.seat, self.system)]


class NoteDeclined(Step, tag="note_declined"):
    seat: Seat
    action: int

    def run(self, game: Game) -> Steps:
        action = StrategicAction.of(game, self.action)
        if self.seat not in action.followers:
            game.tell(f"{game.name(self.seat)} does not follow {cards.entry_of(action.card).name}.")
            return []
        return [Resolved(self.seat, action.card)]
