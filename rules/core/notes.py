"""Promissory notes: whose each is, how one changes hands, and who could be holding it for all the table knows."""

from rules import catalog
from rules.catalog.schema import Note
from rules.core import facts
from rules.engine import cards
from rules.engine.hooks import Permission, Value
from rules.engine.state import Card, CardId, Game, Memory, Seat, Zone

KIND = Note.kind

FACE_UP_ON_RECEIPT: set[str] = set()  # faces; each such card adds its own
NICKNAMES: dict[str, tuple[str, ...]] = {}  # what players type for a note besides its name and initials, by face

# The faces of unlocked commanders that a note lends, each with the player who may use it.
LENT_COMMANDERS: Value[None, tuple[tuple[str, Seat], ...]] = Value(lambda game, _: ())
MAY_RECEIVE: Permission[tuple[CardId, Seat]] = Permission()  # whether that note may be given to that player


class Travels(Memory, tag="note_travels"):
    """For each note, who besides its owner could have it in hand, going by the face-down notes that were passed."""

    reached: dict[CardId, list[Seat]] = {}


def deal(game: Game, seat: Seat) -> None:
    """A player's own notes. Each colour has its own copy of the generic ones."""
    faction = game.players[seat].faction
    for note in catalog.notes.in_sets(game.sets):
        if note.faction in (None, faction):
            cards.put(game, note.face if note.faction else cards.own_copy(note.face, seat), Zone.HAND, seat)


def owner(game: Game, card: Card) -> Seat | None:
    return owner_of(game, card.id)


def owner_of(game: Game, id: CardId) -> Seat | None:
    faction = cards.entry_of(id).faction
    return game.playing(faction) if faction else int(id.partition("#")[2] or 0)


def title(game: Game, id: CardId) -> str:
    """Such as `Sol's Ceasefire`. A faction's own note needs no more than its name."""
    entry, seat = cards.entry_of(id), owner_of(game, id)
    faction = None if entry.faction or seat is None else game.players[seat].faction
    if not faction:
        return entry.name
    short = catalog.factions[faction].short
    return f"{short}' {entry.name}" if short.endswith("s") else f"{short}'s {entry.name}"


def hand(game: Game, seat: Seat) -> list[Card]:
    return cards.held(game, seat, KIND, Zone.HAND)


def givable(game: Game, seat: Seat, to: Seat) -> list[Card]:
    return [card for card in hand(game, seat) if MAY_RECEIVE(game, (card.id, to))]


def in_hand(game: Game, seat: Seat, id: CardId) -> bool:
    card = game.cards.get(id)
    return card is not None and card.zone is Zone.HAND and card.holder == seat


def is_hidden(game: Game, id: CardId) -> bool:
    """Whether the note is in some hand, which everyone can tell."""
    return id in game.cards and game.cards[id].zone is Zone.HAND


def could_hold(game: Game, seat: Seat, id: CardId) -> bool:
    """Whether the note could be in this player's hand, for all that the table knows."""
    if not is_hidden(game, id):
        return False
    # A note that was moved by an edit has left no trail, and its holder must still be offered it.
    return seat in (owner_of(game, id), game.cards[id].holder, *game.recall(Travels).reached.get(id, ()))


def goes_face_up(game: Game, id: CardId, receiver: Seat) -> bool:
    return cards.face_of(id) in FACE_UP_ON_RECEIPT and owner_of(game, id) not in facts.side(game, receiver)


def hand_over(game: Game, passed: list[tuple[CardId, Seat, Seat]]) -> None:
    """Move notes, each from one player to another, all at once."""
    trails = [
        (card.id, receiver)
        for id, giver, receiver in passed
        if not goes_face_up(game, id, receiver)
        for card in cards.within(game, KIND, Zone.HAND)
        if card.face not in FACE_UP_ON_RECEIPT and could_hold(game, giver, card.id)
    ]
    for id, receiver in trails:
        reached = game.memory(Travels).reached
        reached[id] = sorted({*reached.get(id, ()), receiver})
    for id, _, receiver in passed:
        cards.put(game, id, Zone.PLAY if goes_face_up(game, id, receiver) else Zone.HAND, receiver)


def send_home(game: Game, card: Card) -> None:
    """Return a note in the open, so that everyone knows again where it is."""
    home = owner(game, card)
    game.memory(Travels).reached.pop(card.id, None)
    cards.put(
        game, card.id, Zone.PURGED if home not in game.seating else Zone.HAND, home if home in game.seating else None
    )
