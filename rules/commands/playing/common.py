"""What the commands of play share."""

from rules.core import decks
from rules.engine import names
from rules.engine.errors import Refused
from rules.engine.state import CardId, Game


def named_card(game: Game, typed: str, *among: decks.Deck, what: str) -> CardId:
    entries = [entry for deck in among for entry in deck.entries(game.sets)]
    if not entries:
        raise Refused(f"This game's sets have no {what}s.")
    return names.entry(typed, entries, f"{what} in this game's sets").face


def maybe_card(game: Game, typed: str | None, *among: decks.Deck, what: str) -> CardId | None:
    return None if typed is None else named_card(game, typed, *among, what=what)


def only_at_a_table(game: Game, instead: str) -> None:
    if not game.companion:
        raise Refused(f"That is for a companion game. In a full game {instead}")
