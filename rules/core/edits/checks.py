"""What no edit may do, and which edits need consent. Neither depends on anything that the editor may not know."""

from collections import Counter
from collections.abc import Iterable, Iterator

import msgspec

from rules.core import decks, galaxy, notes, planets, tokens, units
from rules.core.agenda import motion, sitting
from rules.core.edits.patch import Patch
from rules.engine import bounds, cards, frames, snapshots
from rules.engine.state import NEUTRAL, Card, CardId, Game, Phase, Seat, Track, Zone
from rules.engine.words import count


def knows(card: Card, seat: Seat) -> bool:
    """Having once seen a card is not enough, since it may have changed hands unseen."""
    return card.seen_by is None or (card.zone is Zone.HAND and card.holder == seat)


def is_hidden(game: Game, seat: Seat, id: CardId) -> bool:
    """Whether the player cannot tell where this card is."""
    entry, card = cards.entry_of(id), game.cards.get(id)
    if card and knows(card, seat):
        return False
    deck = decks.deck_of(entry)
    if deck is None:
        return entry.kind == notes.KIND and card is not None
    if deck in (decks.SECRETS, decks.ACTION_CARDS) and deck.is_bots(game):
        return True
    return any(not knows(game.cards[other], seat) for other in deck.cards(game) if other in game.cards)


def secret_shown(game: Game, seat: Seat, patch: Patch) -> str | None:
    vote = motion.current(game)
    if patch.speaker not in (None, game.speaker) and vote and vote.secret:
        return "The new speaker would see the secret ballots."
    return "That could show where a hidden card is." if any(is_hidden(game, seat, id) for id in patch.cards) else None


def objection(game: Game, patch: Patch, pending: Iterable[Track]) -> str | None:
    """Why play could not go on from this change. `pending` is the work that may rely on the board as it is."""
    if gone := patch.seats() - set(game.seating):
        return f"{game.name(min(gone))} has been eliminated."
    if too_much := next(_out_of_bounds(game, patch), None):
        return too_much
    if not (patch.units or patch.planets or patch.systems or patch.sheets):
        return None
    after = snapshots.scratch(game)
    patch.apply(after)
    faults = (*_over_supply(game, after, patch), *_adrift(after), *_in_use(game, after, pending))
    return faults[0] if faults else None


def _out_of_bounds(game: Game, patch: Patch) -> Iterator[str]:
    """An edit that adds nothing is allowed even where play has gone beyond a bound."""
    placed = sum((unit is not None) - (id in game.units) for id, unit in patch.units.items())
    for has, more, most, what in (
        (len(game.units), placed, bounds.MOST_UNITS, "units"),
        (len(game.ledger), len(patch.credit) - len(patch.debit), bounds.MOST_POINT_ENTRIES, "changes to the score"),
        (len(game.lasting), len(patch.begun) - len(patch.ended), bounds.MOST_LASTING_EFFECTS, "bonuses at once"),
    ):
        if more > 0 and has + more > most:
            yield f"A game can hold at most {most} {what}."
    for seat, sheet in patch.sheets.items():
        for field, what in (("goods", "trade goods"), ("commodities", "commodities")):
            if sheet.get(field, 0) > max(bounds.MOST_GOODS, getattr(game.players[seat], field)):
                yield f"A player can hold at most {bounds.MOST_GOODS} {what}."


def _over_supply(game: Game, after: Game, patch: Patch) -> Iterator[str]:
    had, has = (Counter((unit.owner, unit.model) for unit in each.units.values()) for each in (game, after))
    for (owner, model), number in has.items():
        pieces = units.stats(game, owner, model).pieces
        if owner != NEUTRAL and model not in units.UNLIMITED and number > max(pieces, had[owner, model]):
            left = units.reinforcements(game, owner, model) or "none"
            yield f"{game.name(owner)} has only {pieces} {units.name(model, pieces)}, with {left} in reinforcements."
    for seat in patch.seats():
        if tokens.in_use(after, seat) > tokens.SUPPLY:
            supply, left = count(tokens.SUPPLY, "command token"), tokens.reinforcements(game, seat)
            yield f"{game.name(seat)} has only {supply}, with {left or 'none'} in reinforcements."
        if after.players[seat].fleet < len(tokens.foreign(after, seat)):
            yield f"{game.name(seat)} has no more fleet tokens of their own. They return another player's with `/act`."


def _adrift(after: Game) -> Iterator[str]:
    """An edit takes along whatever depends on it, but things may have been added by the time that it is reverted."""
    systems = {system.id for system in galaxy.systems(after)}
    for unit in after.units.values():
        planet = after.planets.get(unit.planet or "")
        if unit.system not in systems or (unit.planet and (planet is None or planet.system != unit.system)):
            yield "That would leave units with nowhere to be."
    if any(planet.system and planet.system not in systems for planet in after.planets.values()):
        yield "That would leave a planet with no system."
    hexes = [system.hex for system in after.systems.values() if system.hex is not None]
    if len(hexes) > len(set(hexes)):
        yield "Another tile is in that space now."


def _in_use(game: Game, after: Game, pending: Iterable[Track]) -> Iterator[str]:
    left = {system.id for system in galaxy.systems(after)}
    systems = [system for system in galaxy.systems(game) if system.id not in left]
    moved = [
        planet
        for planet in game.planets.values()
        if planet.id not in after.planets or after.planets[planet.id].system != planet.system
    ]
    if game.companion or not (systems or moved):
        return
    if any(system.home for system in systems):
        yield "A home system stays in the game. It can be swapped with another tile, or replaced."
    if game.phase is Phase.SETUP and any(planets.is_home(game, planet) for planet in moved):
        yield "A home planet can be changed once set-up is over."
    # Secret ballots name planets, so here the refusal cannot depend on which are named.
    if moved and (sitting.is_sitting(game) or frames.find(game, motion.FRAME)):
        yield "Planets stay where they are while agendas are resolved, since votes depend on them."
    saved = msgspec.json.encode(list(pending)).decode()
    names = {system.id: galaxy.name(game, system) for system in systems}
    for id, name in (names | {planet.id: planets.name(game, planet) for planet in moved}).items():
        if f'"{id}"' in saved:
            yield f"{name} has a part in what is being resolved. Change it once this turn or step is over."
