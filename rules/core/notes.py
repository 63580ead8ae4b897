"""Promissory notes: whose each is, and sending one home."""

from rules import catalog
from rules.catalog.schema import Note
from rules.engine import cards
from rules.engine.state import Card, Game, Seat, Zone

KIND = Note.kind


def deal(game: Game, seat: Seat) -> None:
    """A player's own notes. Each colour has its own copy of the generic ones."""
    faction = game.players[seat].faction
    for note in catalog.notes.in_sets(game.sets):
        if note.faction in (None, faction):
            cards.put(game, note.face if note.faction else cards.own_copy(note.face, seat), Zone.HAND, seat)


def owner(game: Game, card: Card) -> Seat | None:
    faction = card.entry.faction
    return game.playing(faction) if faction else int(card.id.partition("#")[2] or 0)


def send_home(game: Game, card: Card) -> None:
    home = owner(game, card)
    cards.put(
        game, card.id, Zone.PURGED if home not in game.seating else Zone.HAND, home if home in game.seating else None
    )
