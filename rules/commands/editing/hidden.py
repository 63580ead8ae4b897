"""Edits to hands: action cards, secret objectives and promissory notes. In public, only the kind of card is named.

A card is known here by a key: its face; for one player's copy of a generic note, `face@seat`; or `random:kind`.
"""

from rules import catalog
from rules.catalog.schema import Entry
from rules.commands.editing.draft import counted, needs_full_game, pick
from rules.core import action_cards, decks, notes, objectives
from rules.core.edits import checks
from rules.core.edits.applying import DRAWS, ask_first
from rules.core.edits.hands import Deal, Transfer
from rules.engine import cards, names
from rules.engine.answers import begin
from rules.engine.errors import Refused
from rules.engine.prompts import Option, player_options
from rules.engine.state import CardId, Game, Seat, Zone
from rules.engine.words import count

NOUNS = {action_cards.KIND: "action card", objectives.KIND: "secret objective", notes.KIND: "promissory note"}
DRAWN = {
    action_cards.KIND: ("action card", "action cards", "ac", "acs"),
    objectives.KIND: ("secret objective", "secret objectives", "secrets", "so"),
}
RANDOM = "random:"
DECK, DISCARDS = Option("deck", "The deck"), Option("discards", "The discard pile")
MOST_DRAWN = 10


def is_kept(game: Game, entry: Entry) -> bool:
    """Whether the bot keeps such a card in a hand."""
    return entry.kind == objectives.KIND or (entry.kind in NOUNS and not game.companion)


def is_key(game: Game, key: str) -> bool:
    return key.startswith(RANDOM) or is_kept(game, catalog.faces[key.partition("@")[0]])


def named(game: Game) -> dict[str, tuple[str, ...]]:
    """Every card that could be in a hand, wherever it is."""
    kinds = [objectives.KIND] if game.companion else list(NOUNS)
    found: dict[str, tuple[str, ...]] = {f"{RANDOM}{kind}": (f"Random {NOUNS[kind]}",) for kind in kinds}
    found |= {entry.face: (entry.name,) for entry in decks.SECRETS.entries(game.sets)}
    if game.companion:
        return found
    found |= {entry.face: (entry.name,) for entry in decks.ACTION_CARDS.entries(game.sets)}
    for note in catalog.notes.in_sets(game.sets):
        if not note.faction or game.playing(note.faction) in game.seating:
            found[note.face] = (note.name, *notes.NICKNAMES.get(note.face, ()))
        for seat in () if note.faction else game.seating:
            faction = game.players[seat].faction  # a lobby may not know it yet
            short = catalog.factions[faction].short if faction else game.label(seat)
            found[f"{note.face}@{seat}"] = (f"{note.name} ({short})", f"{short} {note.name}", f"{short}'s {note.name}")
    return found


def sources(game: Game) -> list[Option]:
    return [*player_options(game, game.seating), DISCARDS, DECK]


def _copies(game: Game, key: str, giver: Seat, returning: bool) -> list[CardId]:
    """Best first. A player gives their own copy of a note, and returns someone else's."""
    face, _, owner = key.partition("@")
    entry = catalog.faces[face]
    if entry.kind != notes.KIND or entry.faction:
        return [cards.copy_id(face, n) for n in range(entry.copies)]
    owners = [int(owner)] if owner else sorted(game.seating, key=lambda seat: (seat == giver) == returning)
    return [cards.own_copy(face, seat) for seat in owners]


def transfer(game: Game, seat: Seat, player: Seat, verb: str, key: str, source: str | None) -> None:
    at_random = key.startswith(RANDOM)
    kind = key.removeprefix(RANDOM) if at_random else key.partition(":")[0]
    origin = str(player) if verb != "add" else source and pick(source, sources(game), "player or pile")
    holder = int(origin) if origin and origin.isdecimal() else None
    if verb == "add" and holder == player:
        raise Refused("`source` is who gives the card, and `player` is who gets it.")
    if at_random and holder is None:
        raise Refused("Name whose hand it comes from with `source`. To draw from a deck, use `draw`.")
    among = [] if at_random else _copies(game, key, seat if holder is None else holder, verb == "remove")
    if kind == notes.KIND and holder is None:
        among = among[:1]
    noun = f"random {NOUNS[kind]}" if at_random else NOUNS[kind]
    what = f"{'an' if noun[0] == 'a' else 'a'} {noun}"
    discarded = any(id in game.cards and game.cards[id].zone is Zone.DISCARD for id in among)
    pile = Zone.DISCARD if origin == DISCARDS.id or (origin is None and discarded) else None
    if verb == "add":
        where = "" if kind == notes.KIND else " from the deck"
        where = f" from {game.name(holder)}" if holder is not None else " from the discard pile" if pile else where
        does = f"takes {what}{where}" + (f": **{cards.entry_of(among[0]).name}**" if pile else "")
    else:
        back = {action_cards.KIND: f"discards {what}", notes.KIND: f"returns {what} to its owner"}
        does = f"purges {what}" if verb == "purge" else back.get(kind, f"returns {what} to the deck")
    to = {"add": Zone.HAND, "purge": Zone.PURGED}.get(verb)
    step = Transfer(seat, player, does, kind, among, to, holder, pile)
    known = [id for id in step.found(game) if not checks.is_hidden(game, seat, id)] if among else []
    if known:
        step.among = known
    elif at_random and not step.found(game):  # the size of a hand is public
        raise Refused(f"{game.name(holder or 0)} has no {NOUNS[kind]} in hand.")
    elif holder != seat and not pile and (at_random or any(checks.is_hidden(game, seat, id) for id in among)):
        needed = [] if holder is None else [holder]
        ask_first(game, seat, player, does, "That could show a hidden card, or where it is.", [step], *needed)
        if needed and among:
            game.tell(f"The card that {game.name(seat)} has named is **{cards.entry_of(among[0]).name}**.", *needed)
        return
    begin(game, seat, [step])


def draw(game: Game, seat: Seat, player: Seat, typed: str) -> None:
    number, name = counted(typed)
    kind = names.find(name, DRAWN, "deck to draw from") if name else action_cards.KIND
    number = 1 if number is None else number
    if kind == action_cards.KIND or not decks.SECRETS.is_bots(game):
        needs_full_game(game, f"{NOUNS[kind]} deck")
    if not 1 <= number <= MOST_DRAWN:
        raise Refused(f"Draw from 1 to {MOST_DRAWN} cards.")
    does = f"draws {count(number, NOUNS[kind])}"
    step = Deal(seat, player, f"draws from the {NOUNS[kind]} deck", kind, number)
    ask_first(game, seat, player, does, DRAWS, [step], player)
