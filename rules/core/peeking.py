"""Looking at hidden cards, which stay hidden from everyone else."""

from collections.abc import Sequence

from rules.core import notes
from rules.engine.state import Card, Game, Seat
from rules.engine.words import blockquote


def look(game: Game, seat: Seat, where: str, seen: Sequence[Card]) -> None:
    """`where` opens a sentence, such as "In the hand of Sol"."""
    game.expose("hidden cards that a player looked at")
    if not seen:
        game.tell(f"{where} you see nothing.", seat)
    for card in seen:
        if card.seen_by is not None:
            card.seen_by = sorted({*card.seen_by, seat})
        name = notes.title(game, card.id) if card.entry.kind == notes.KIND else card.name
        game.tell(f"{where} you see **{name}**.{blockquote(card.entry.summary)}", seat)
