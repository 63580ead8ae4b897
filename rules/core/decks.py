"""The decks. Each is the bot's, which draws, or the table's, where the bot says what to draw and takes the name.

A deck is whatever of its cards is nowhere else. It has no order: a draw picks from it with the game's dice.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial

from rules import catalog
from rules.catalog.schema import Entry
from rules.engine import cards, dice
from rules.engine.errors import Refused
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.state import Card, CardId, Game, Picks, Seat, Zone
from rules.engine.steps import Ask, Question, Steps

BOT, TABLE = "bot", "table"

# One question settles who keeps all the decks of a group.
GROUPS = {
    "relics": "the relic deck",
    "exploration": "the exploration decks",
    "agendas": "the agenda deck",
    "objectives": "the public objective decks",
    "secrets": "the secret objective deck",
}


@dataclass(frozen=True)
class Deck:
    id: str
    name: str
    group: str
    entries: Callable[[tuple[str, ...]], Iterable[Entry]]

    def cards(self, game: Game) -> list[CardId]:
        return _card_ids(self, game.sets)

    def undealt(self, game: Game) -> list[CardId]:
        return [id for id in self.cards(game) if id not in game.cards]

    def within(self, game: Game, zone: Zone) -> list[Card]:
        mine = set(self.cards(game))
        return [card for card in game.cards.values() if card.zone is zone and card.id in mine]

    def keeper(self, game: Game) -> str | None:
        return game.settings.decks.get(self.group) if game.companion else BOT

    def is_bots(self, game: Game) -> bool:
        return self.keeper(game) == BOT

    def available(self, game: Game) -> list[CardId]:
        """The cards that could be drawn at the table, where the discards may have been reshuffled."""
        return [*self.undealt(game), *(card.id for card in self.within(game, Zone.DISCARD))]

    def draw(self, game: Game) -> CardId | None:
        """A card that was put on top, else a random one, else one from the bottom, else a reshuffled discard."""
        if not any((self.undealt(game), self.within(game, Zone.TOP), self.within(game, Zone.BOTTOM))):
            for card in self.within(game, Zone.DISCARD):
                cards.to_deck(game, card.id)
        top, undealt, purpose = self.within(game, Zone.TOP), self.undealt(game), f"a card from {self.name}"
        if undealt and not top:
            return dice.pick(game, undealt, purpose)
        known = top[-1:] or self.within(game, Zone.BOTTOM)[:1]
        if known:
            game.expose(purpose)
        return known[0].id if known else None

    def deal(self, game: Game, seat: Seat, number: int) -> list[Card]:
        """Draw into a hand, for as long as the deck lasts."""
        drawn: list[Card] = []
        while len(drawn) < number and (id := self.draw(game)):
            drawn.append(cards.put(game, id, Zone.HAND, seat))
        return drawn

    def lay(self, game: Game, count: int) -> None:
        for id in dice.sample(game, self.undealt(game), count, f"a card from {self.name}"):
            cards.put(game, id, Zone.LAID)


@cache
def _card_ids(deck: Deck, sets: tuple[str, ...]) -> list[CardId]:
    return [cards.copy_id(entry.face, n) for entry in deck.entries(sets) for n in range(entry.copies)]


def _relics(sets: tuple[str, ...]) -> Iterable[Entry]:
    return catalog.relics.in_sets(sets) if {"pok", "te"} & set(sets) else ()


def _explorations(deck: str, sets: tuple[str, ...]) -> Iterable[Entry]:
    return (card for card in catalog.explorations.in_sets(sets) if card.deck == deck)


def _objectives(deck: str, sets: tuple[str, ...]) -> Iterable[Entry]:
    # A revised card needs the set of the card that it revises.
    return (
        card
        for card in catalog.objectives.in_sets(sets)
        if card.deck == deck and (not card.replaces or catalog.objectives[card.replaces].set in sets)
    )


RELICS = Deck("relics", "the relic deck", "relics", _relics)
AGENDAS = Deck("agendas", "the agenda deck", "agendas", catalog.agendas.in_sets)
ACTION_CARDS = Deck("action-cards", "the action card deck", "action-cards", catalog.action_cards.in_sets)
STAGE_1 = Deck("stage-1", "the stage I deck", "objectives", partial(_objectives, "stage-1"))
STAGE_2 = Deck("stage-2", "the stage II deck", "objectives", partial(_objectives, "stage-2"))
SECRETS = Deck("secret", "the secret objective deck", "secrets", partial(_objectives, "secret"))
EXPLORATION = {
    id: Deck(id, f"the {id} deck", "exploration", partial(_explorations, id))
    for id in ("cultural", "hazardous", "industrial", "frontier")
}
DECKS = {deck.id: deck for deck in (RELICS, AGENDAS, ACTION_CARDS, STAGE_1, STAGE_2, SECRETS, *EXPLORATION.values())}


def deck_of(entry: Entry) -> Deck | None:
    return DECKS.get(getattr(entry, "deck", entry.kind))


def card_option(id: CardId, why_not: str | None = None) -> Option:
    entry = cards.entry_of(id)
    return Option(id, entry.name, entry.summary or "", aliases=(entry.id,), why_not=why_not)


def card_options(ids: Iterable[CardId]) -> list[Option]:
    """One option for each face, by name."""
    first = {cards.face_of(id): id for id in reversed(list(ids))}
    return sorted(map(card_option, first.values()), key=lambda option: option.label.removeprefix("The "))


def settle_keeper(game: Game, seat: Seat, deck: Deck) -> Steps:
    return [] if deck.keeper(game) else [WhoseDeck(seat, deck.group)]


class WhoseDeck(Question, tag="whose_deck"):
    doing = "say who keeps a deck"
    anyone = True

    group: str

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [
            Option(TABLE, "We draw at the table", "I say what to draw, and you give me its name"),
            Option(BOT, "The bot draws", "I shuffle and draw"),
        ]
        return Prompt(f"Who keeps {GROUPS[self.group]} in this game? I will ask only once.", options, "decks")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        game.settings.decks[self.group] = picks[0]
        return []

    def skip(self, game: Game) -> Steps:
        return self.answer(game, self.seat, [TABLE])


class Draw(Record, tag="draw"):
    """Takes a card from a deck and holds it until a later step puts it somewhere. `card` stays None if there is none.

    `named` is the face of a card that the player says was drawn. A `hidden` card is seen by `seat` alone.
    """

    seat: Seat
    deck: str
    named: str | None = None
    hidden: bool = False
    card: CardId | None = None

    def apply(self, game: Game) -> Steps:
        deck = DECKS[self.deck]
        if self.named and not game.companion:
            raise Refused("I keep every deck in a full game, so I draw the card. `/edit` can hand out a named one.")
        if self.named:
            game.settings.decks.setdefault(deck.group, TABLE)
            id = next((id for id in deck.available(game) if cards.face_of(id) == self.named), None)
            if id is None:
                name = catalog.faces[self.named].name
                raise Refused(f"{name} is not in {deck.name}: it is in play or purged. `/edit` can correct that.")
            self.take(game, id)
        elif deck.keeper(game) is None:
            return [WhoseDeck(self.seat, deck.group), TakeCard(self.seat, self.id)]
        else:
            return [TakeCard(self.seat, self.id)]
        return []

    def take(self, game: Game, id: CardId) -> None:
        self.card = id
        cards.hold(game, id, self.seat if self.hidden else None)


NOTHING_DRAWN = Option("nothing", "Nothing was drawn")


class TakeCard(Question, tag="take_card"):
    doing = "name the card drawn"

    draw: int

    def run(self, game: Game) -> Steps | None:
        draw = Draw.of(game, self.draw)
        deck = DECKS[draw.deck]
        if not deck.is_bots(game) and deck.available(game):
            return None
        if id := deck.draw(game):
            draw.take(game, id)
        else:
            game.tell(f"Nothing is drawn: {deck.name} is empty.")
        return []

    def asks(self, game: Game) -> dict[Seat, Ask]:
        if Draw.of(game, self.draw).hidden:
            return {self.seat: Ask.PRIVATE}
        return dict.fromkeys(game.seating, Ask.OFFER) | {self.seat: Ask.OPEN}

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        draw = Draw.of(game, self.draw)
        deck = DECKS[draw.deck]
        text = f"Draw the top card of {deck.name}{', and show it to nobody' if draw.hidden else ''}. Which is it?"
        exits = [NOTHING_DRAWN] if game.track.committed else []
        return Prompt(text, card_options(deck.available(game)), "card", exits=exits, confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks != [NOTHING_DRAWN.id]:
            Draw.of(game, self.draw).take(game, picks[0])
        return []
