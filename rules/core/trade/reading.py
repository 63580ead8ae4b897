"""Reading one side of a deal as it is typed, such as `2 tg, 1 cultural fragment, ceasefire`."""

import re

from rules import catalog
from rules.core import capture, decks, notes, planets, relics, technology, unit_options
from rules.core.trade.terms import (
    ALSO_TRADED,
    CAPTIVE,
    OPENERS,
    PLANET,
    SHARES_TECHNOLOGY,
    TRADABLE_PLANETS,
    Deal,
    Terms,
    openers_in,
)
from rules.core.units import UNLIMITED
from rules.engine import cards, names
from rules.engine.errors import Refused
from rules.engine.state import CardId, Game, Seat, Zone
from rules.engine.words import quoted

MOST_PARTS = 12
NOTHING, REPLENISH = "nothing", "replenish"

_WORDS = {
    "goods": ("trade goods", "trade good", "tg", "tgs", "goods"),
    "commodities": ("commodities", "commodity", "comms", "comm", "coms", "com", "c"),
    "debt": ("debt", "debts", "iou", "owe", "debt tg", "tg debt"),
    "forgiven": ("forgive", "forgive debt", "write off"),
    REPLENISH: ("replenish", "free replenish", "refresh"),
    NOTHING: ("nothing", "none"),
    **{kind: (f"{kind} fragment", kind, f"{kind[0]}rf", card.deck) for kind, card in relics.FRAGMENTS.items()},
}
_SEPARATOR = re.compile(r"[,;+&\n]|\b(?:and|plus)\b", re.IGNORECASE)
_FILLER = re.compile(r"\b(?:an?|of(?=\s*[0-9])|relic|promissory|notes?|pn)\b", re.IGNORECASE)
_FRAGMENT = re.compile(r"\bfrag(?:ment)?s?\b", re.IGNORECASE)
_TECHNOLOGY = re.compile(r"\b(?:share|tech|technology|(?:an? )?copy of)\b", re.IGNORECASE)
# Digits inside a word, as in L1Z1X, are no amount.
_AMOUNT = re.compile(r"(?:(?<!\w)[x×]|(?<!\w))([0-9]+)(?:\s*[x×](?![a-z]))?", re.IGNORECASE)
_ALL = re.compile(r"\ball\b(?:\s+(?:of\s+)?(?:my|your|their)\b)?", re.IGNORECASE)


def read(game: Game, typed: str, giver: Seat, author: Seat, other: Seat) -> tuple[Terms, list[str]]:
    """The terms that were understood, and a sentence for each part that was not. No hand is looked at."""
    terms, unread = Terms(), list[str]()
    parts = [piece for part in _SEPARATOR.split(typed) for piece in _pieces(part.strip())]
    if len(parts) > MOST_PARTS:
        raise Refused(f"That is too much for one deal. List at most {MOST_PARTS} things on each side.")
    held = {card.id: (card.name,) for card in relics.held(game, giver)}
    held |= {PLANET + id: (planets.name(game, game.planets[id]),) for id in TRADABLE_PLANETS(game, giver)}
    captives = {
        CAPTIVE + each.model: tuple(
            word + name for word in ("", "captured ") for name in unit_options.aliases(each.model)
        )
        for each in capture.held(game, giver)
    }
    named = {**_WORDS, **held, **captives, **_note_names(game, author, other)}
    for part in parts:
        try:
            _add(game, terms, part, giver, named)
        except Refused as refusal:
            # Tried last, so that `ps` stays Political Secret.
            if face := _technology(game, part, giver) if SHARES_TECHNOLOGY(game, (author, other)) else None:
                terms.technologies = sorted({*terms.technologies, face})
            elif not _add_card(game, terms, part, Deal(author, other)):
                unread.append(str(refusal))
    return terms, unread


def _technology(game: Game, part: str, giver: Seat) -> str | None:
    """One of the giver's if that fits. Any other is read too, so that the offer can say what is wrong with it."""
    typed = _TECHNOLOGY.sub(" ", part)
    for among in (technology.owned(game, giver), catalog.technologies.in_sets(game.sets)):
        named = {each.face: (each.name, each.id, each.name.replace(" II", " 2")) for each in among}
        if found := names.matches(typed, named):
            return None if found[1:] else found[0]
    return None


def _add_card(game: Game, terms: Terms, part: str, deal: Deal) -> bool:
    """An action card or secret objective, in a game where a deal could take one. An opener is played, not given."""
    if not (openers_in(game) or ALSO_TRADED(game, deal)):
        return False
    entries = (*decks.ACTION_CARDS.entries(game.sets), *decks.SECRETS.entries(game.sets))
    number, typed = (int(part[0]), part[2:]) if re.match(r"[1-4] ", part) else (1, part)
    found = names.matches(
        typed, {each.face: (each.name, *[f"play {each.name}"] * (each.face in OPENERS)) for each in entries}
    )
    if len(found) == 1 and found[0] in OPENERS:
        terms.plays = found[0]
    elif len(found) == 1:
        terms.hand = sorted([*terms.hand, *found * number])
    return len(found) == 1


def _pieces(part: str) -> list[str]:
    """`2 tg 3 commodities` needs no comma."""
    pieces = re.split(r"\s+(?=[0-9])", part) if part[:1].isdigit() else [part]
    return [piece for piece in pieces if piece]


def _note_names(game: Game, author: Seat, other: Seat) -> dict[str, tuple[str, ...]]:
    named = {}
    for card in sorted(cards.within(game, notes.KIND, Zone.HAND, Zone.PLAY), key=lambda card: card.id):
        owner = notes.owner(game, card)
        if owner is None:
            continue
        player, words = game.players[owner], names.words(card.name)
        initials = ["".join(word[0] for word in words)] * (len(words) > 1 and not card.entry.faction)
        own = (card.name, *initials, *notes.NICKNAMES.get(card.face, ()))
        faction = catalog.factions[player.faction].short if player.faction else None
        whose = [faction, player.colour, *["my"] * (owner == author), *["your", "their"] * (owner == other)]
        whose.append(game.room.people[owner].name)
        owned = (f"{word}{mark} {name}" for word in whose if word for mark in ("", "'s") for name in own)
        named[card.id] = (notes.title(game, card.id), *own, *owned)
    return named


def _add(game: Game, terms: Terms, part: str, giver: Seat, named: dict[str, tuple[str, ...]]) -> None:
    amounts = _AMOUNT.findall(part)
    if amounts[1:] or any(len(amount) > 3 for amount in amounts) or re.search(r"[-−.]\s*[0-9]", part):
        raise Refused(f"I cannot read the amount in {quoted(part)}.")
    number = int(amounts[0]) if amounts else 1
    bare = _FRAGMENT.sub("fragment", _ALL.sub(" ", _AMOUNT.sub(" ", _FILLER.sub(" ", part)))).strip()
    if not names.words(bare):
        if number == 0 or part == "-":
            return
        raise Refused(f"{quoted(part)} does not say what is given.")
    item = _note(game, bare, giver, named) or names.find(bare, named, "thing to trade")
    if _ALL.search(part):
        player = game.players[giver]
        number = {"goods": player.goods, "commodities": player.commodities, **relics.fragments(game, giver)}.get(
            item, 0
        )
        if not number:
            raise Refused(f"{quoted(part)} comes to nothing. Give a number.")
    if item == NOTHING or not number:
        return
    if item == REPLENISH:
        terms.replenish = True
    elif item in relics.TYPES:
        terms.fragments[item] = terms.fragments.get(item, 0) + number
    elif item in _WORDS:
        setattr(terms, item, getattr(terms, item) + number)
    elif item.startswith(CAPTIVE):
        if (model := item.removeprefix(CAPTIVE)) in UNLIMITED:
            raise Refused("Captured fighters and infantry belong to nobody, so they cannot be returned in a deal.")
        terms.captives[model] = terms.captives.get(model, 0) + number
    elif item.startswith(PLANET):
        terms.planets = sorted({*terms.planets, item.removeprefix(PLANET)})
    elif cards.entry_of(item).kind == relics.KIND:
        terms.relics = sorted({*terms.relics, item})
    elif number > 1:
        raise Refused(f"There is only one of {notes.title(game, item)}.")
    elif item not in terms.notes:
        terms.notes.append(item)


def _note(game: Game, typed: str, giver: Seat, named: dict[str, tuple[str, ...]]) -> CardId | None:
    """A note that every player has, named with no owner, is the giver's own."""
    found = names.matches(typed, named)
    if len({cards.face_of(id) for id in found}) != 1 or found[0] in _WORDS:
        return None
    return next((id for id in found if len(found) == 1 or notes.owner_of(game, id) == giver), None)
