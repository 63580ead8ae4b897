"""Where cards are, and the records of gaining and losing one."""

from collections.abc import Iterator

from rules import catalog
from rules.catalog.schema import Entry
from rules.engine import frames, index
from rules.engine.hooks import face_of as face_of
from rules.engine.records import Record
from rules.engine.state import Card, CardId, Game, Seat, Zone
from rules.engine.steps import Step, Steps


def entry_of(card: CardId) -> Entry:
    return catalog.faces[face_of(card)]


def id_of(card: CardId) -> str:
    """The card's id on its own shelf of the catalogue."""
    return entry_of(card).id


def copy_id(face: str, copy: int) -> CardId:
    return f"{face}#{copy}" if copy else face


def own_copy(face: str, seat: Seat) -> CardId:
    """The id of a card of which each player has their own, such as a technology."""
    return copy_id(face, seat)


def within(game: Game, kind: str, *zones: Zone) -> Iterator[Card]:
    return (card for card in index.of_kind(game, kind) if card.zone in zones)


def held(game: Game, seat: Seat, kind: str, *zones: Zone) -> list[Card]:
    """The player's cards of one kind: face up, unless zones are given."""
    zones = zones or (Zone.PLAY, Zone.ATTACHED)
    return [card for card in index.of_kind(game, kind) if card.holder == seat and card.zone in zones]


def held_copy(game: Game, seat: Seat, face: str) -> Card | None:
    return next((card for card in held(game, seat, catalog.faces[face].kind) if card.face == face), None)


def put(game: Game, id: CardId, zone: Zone, holder: Seat | None = None, at: str = "") -> Card:
    """Move a card, wherever it was. It is public unless it goes to a hand or face down."""
    seen_by = None
    if zone in (Zone.HAND, Zone.LAID, Zone.TOP, Zone.BOTTOM):
        earlier = game.cards[id].seen_by or [] if id in game.cards else []
        seen_by = sorted({*earlier, *([] if holder is None else [holder])})
    game.cards.pop(id, None)  # so that cards stand in the order in which they arrived
    card = game.cards[id] = Card(id, zone, holder, at, seen_by=seen_by)
    game.recheck()
    return card


def to_deck(game: Game, id: CardId) -> None:
    game.cards.pop(id, None)


def hold(game: Game, id: CardId, hidden_from_all_but: Seat | None = None) -> Card:
    """Take a card up to resolve it. If nothing puts it elsewhere, the open frame returns it to its deck."""
    card = put(game, id, Zone.DRAWN)
    card.frame = frames.innermost(game).id
    card.seen_by = None if hidden_from_all_but is None else [hidden_from_all_but]
    return card


class Gain(Record, tag="gain_card"):
    """A player puts a card face up in their play area."""

    seat: Seat
    card: CardId

    def about(self, game: Game) -> str:
        return face_of(self.card)

    def apply(self, game: Game) -> Steps:
        put(game, self.card, Zone.PLAY, self.seat)
        return []


class Lose(Record, tag="lose_card"):
    """A card leaves a player's play area, for `zone` or else for its deck."""

    seat: Seat
    card: CardId
    zone: Zone | None = None

    def about(self, game: Game) -> str:
        return face_of(self.card)

    def apply(self, game: Game) -> Steps:
        if self.zone:
            put(game, self.card, self.zone)
        else:
            to_deck(game, self.card)
        return []


class ExhaustQuietly(Step, tag="exhaust_quietly"):
    """Exhausts a card that is still in the game. It pays for nothing, so no card reacts to it."""

    card: CardId

    def run(self, game: Game) -> Steps:
        if self.card in game.cards:
            game.cards[self.card].exhausted = True
        return []
