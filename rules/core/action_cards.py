"""Drawing and discarding action cards."""

from rules.catalog.schema import ActionCard
from rules.core import decks
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Value
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.state import Card, CardId, Game, Picks, Seat, Zone
from rules.engine.steps import Ask, Question, Steps
from rules.engine.words import blockquote, count, listed

KIND = ActionCard.kind
HAND_LIMIT: Value[Seat, int] = Value(lambda game, seat: 7)


def hand(game: Game, seat: Seat) -> list[Card]:
    return cards.held(game, seat, KIND, Zone.HAND)


def discard_played(game: Game, use: Use) -> None:
    """The cost of playing any action card."""
    cards.put(game, use.card or "", Zone.DISCARD)


def options(held: list[Card]) -> list[Option]:
    return [Option(card.id, card.name, card.entry.summary or "") for card in held]


class DrawActionCards(Record, tag="draw_action_cards"):
    seat: Seat
    number: int

    def apply(self, game: Game) -> Steps:
        drawn: list[Card] = []
        while len(drawn) < self.number and (id := decks.ACTION_CARDS.draw(game)):
            drawn.append(cards.put(game, id, Zone.HAND, self.seat))
        game.tell(f"{game.name(self.seat)} draws {count(len(drawn), 'action card')}.")
        for card in drawn:
            game.tell(f"You drew **{card.name}**.{blockquote(card.entry.summary)}", self.seat)
        return []


class KeepToHandLimit(Question, tag="keep_to_hand_limit"):
    doing = "discard action cards"
    manner = Ask.PRIVATE
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        held, limit = hand(game, seat), HAND_LIMIT(game, seat)
        over = max(0, len(held) - limit)
        text = f"You may hold {count(limit, 'action card')}. Discard {over}."
        return Prompt(text, options(held) if over else [], "cards", over, over, [card.id for card in held[:over]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [Discard(seat, picks)]


class Discard(Record, tag="discard_action_cards"):
    seat: Seat
    cards: list[CardId]

    def apply(self, game: Game) -> Steps:
        game.expose("a discarded action card")
        names = [cards.put(game, id, Zone.DISCARD).name for id in self.cards]
        game.tell(f"{game.name(self.seat)} discards {listed(names)}.")
        return []


def draw(seat: Seat, number: int) -> Steps:
    return [DrawActionCards(seat, number), KeepToHandLimit(seat)]
