"""Relic fragments, as players type them."""

import re

from rules.core import decks, relics
from rules.engine import names
from rules.engine.errors import Refused
from rules.engine.state import CardId, Game, Seat
from rules.engine.words import count, quoted


def means_fragments(typed: str) -> bool:
    return any(kind.startswith(word) for word in names.words(typed) if word[3:] for kind in relics.TYPES)


def read_fragments(typed: str) -> dict[str, int]:
    """Such as `2 cultural, unknown`."""
    known = {kind: (kind, card.name, card.deck) for kind, card in relics.FRAGMENTS.items()}
    numbers: dict[str, int] = {}
    bare = re.sub(r"(?i)\b(relic|fragments?|frags?|and|an?)\b", " ", typed)
    if re.fullmatch(r"\s*[^\W\d].*[0-9]\s*", bare):  # "cultural 2"
        bare = re.sub(r"([^\W\d]{2,})\s*[x×]?\s*([0-9]+)", r" \2 \1 ", bare)
    for number, word in re.findall(r"(?:([0-9]{1,2})\s*(?:[x×]\b)?\s*)?([^\W\d]+)", bare):
        kind = names.find(word, known, "type of fragment")
        numbers[kind] = numbers.get(kind, 0) + int(number or 1)
    if not numbers or not all(numbers.values()):
        raise Refused(f"{quoted(typed)} names no fragments. Write it like `2 cultural, 1 unknown`.")
    return numbers


def fragment_ids(game: Game, seat: Seat | None, wanted: dict[str, int], *, on_word: bool = False) -> list[CardId]:
    """That many fragments from a player, or with no seat, from their decks."""
    if not decks.EXPLORATION["frontier"].cards(game):
        raise Refused("Fragments need Prophecy of Kings, which is not among this game's sets.")
    ids = []
    for kind, number in wanted.items():
        found = [] if seat is None else [card.id for card in relics.fragment_cards(game, seat, kind)]
        if seat is None or (on_word and not decks.EXPLORATION["frontier"].is_bots(game)):
            found += relics.loose_fragments(game, kind)
        if len(found) < number:
            who = "The deck has" if seat is None else f"{game.name(seat)} has"
            raise Refused(f"{who} {count(len(found), f'{kind} fragment')}, not {number}.")
        ids += found[:number]
    return ids
