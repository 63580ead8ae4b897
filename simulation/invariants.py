"""What must be true after every move. Each check yields a sentence for whatever is wrong."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from rules import catalog
from rules.core import (
    action_cards,
    decks,
    facts,
    galaxy,
    limits,
    objectives,
    points,
    structures,
    tokens,
    units,
)
from rules.core.turns import TakeTurn
from rules.engine import cards, frames, hooks, runner
from rules.engine.prompts import Prompt
from rules.engine.state import NEUTRAL, CardId, Game, Stage, Zone

Faults = Iterator[str]

HELD = (Zone.HAND, Zone.LOCKED, Zone.SCORED)
UNHELD = (Zone.TOP, Zone.BOTTOM, Zone.DISCARD, Zone.PURGED)
HIDDEN = (Zone.HAND, Zone.TOP, Zone.BOTTOM)

LITERAL = re.compile(r"`[^`]*`|<t:\d+:\w>|\\.")  # a command, a time, or an escaped character
# A catalogue id, a Python name, a `None` within a sentence, or what a container or an object prints as.
INTERNAL = re.compile(r"[a-z]:[a-z]|[a-z]_[a-z]|[\w,*] \**None\b|[{}]|[\[(]['\"]|\w\(\w+=|<[a-z]")
SHOWN = 78  # of a label, on a button with a lock


class Broken(Exception):
    """The game is in a state that the rules should never reach."""


@cache
def _has_deck(id: CardId) -> bool | None:
    """None for a card that is not in the catalogue at all."""
    entry = catalog.faces.get(cards.face_of(id))
    return None if entry is None else decks.deck_of(entry) is not None and not entry.scenario


def cards_are_in_one_place(game: Game) -> Faults:
    in_the_box = {id for deck in decks.DECKS.values() for id in deck.cards(game)}
    open_frames = {frame.id for frame in frames.every(game)}
    for id, card in game.cards.items():
        if card.id != id:
            yield f"{card.id} is in two places: it is also kept as {id}"
        if id not in in_the_box and _has_deck(id) is not False:
            yield f"{id} is not one of this game's cards"
        if card.holder not in game.seating and (card.zone in HELD or card.holder is not None):
            yield f"{id} ({card.zone}) is held by nobody at the table"
        if card.zone in UNHELD and card.holder is not None:
            yield f"{id} is in two places: held, and {card.zone}"
        if card.zone in HIDDEN and card.seen_by is None:
            yield f"{id} ({card.zone}) is face up"
        if card.zone is Zone.DRAWN and card.frame not in open_frames and game.stage is Stage.PLAYING:
            yield f"{id} was drawn, and nothing will put it away"


def no_note_is_lost(game: Game) -> Faults:
    """Notes have no deck to go back to, so every player has each of theirs somewhere. A companion game deals none."""
    dealt = catalog.notes.in_sets(game.sets) if game.round and not game.companion else ()
    for seat in game.seating:
        for note in (note for note in dealt if note.faction in (None, game.players[seat].faction)):
            if (note.face if note.faction else cards.own_copy(note.face, seat)) not in game.cards:
                yield f"{game.label(seat)}'s note {note.name} is nowhere"


def pieces_are_within_limits(game: Game) -> Faults:
    for (owner, model), number in Counter((unit.owner, unit.model) for unit in game.units.values()).items():
        if owner not in (*game.seating, NEUTRAL):
            yield f"a {model} belongs to nobody at the table"
        elif owner != NEUTRAL and model not in units.UNLIMITED and number > units.stats(game, owner, model).pieces:
            yield f"{game.label(owner)} has {units.describe([model] * number)}, more than are in the box"


def tokens_are_within_limits(game: Game) -> Faults:
    for seat in game.seating:
        if tokens.in_use(game, seat) > tokens.SUPPLY:
            yield f"{game.label(seat)} has more than {tokens.SUPPLY} command tokens"
    for system in game.systems.values():
        if len(set(system.tokens)) < len(system.tokens):
            yield f"{galaxy.name(game, system)} has two command tokens of one player"


def nothing_is_negative(game: Game) -> Faults:
    for seat in game.seating:
        amounts = {name: getattr(game.players[seat], name) for name in ("goods", "commodities", *tokens.POOLS)}
        for name, amount in (amounts | {"points": points.POINTS(game, seat)}).items():
            if amount < 0:
                yield f"{game.label(seat)} has {amount} {name}"


def units_are_on_the_board(game: Game) -> Faults:
    for unit in game.units.values():
        if unit.system not in game.systems:
            yield f"a {unit.model} is in {unit.system}, which is not on the board"
        elif unit.planet and (unit.planet not in game.planets or game.planets[unit.planet].system != unit.system):
            yield f"a {unit.model} is on {unit.planet}, but not in that planet's system"
        elif unit.planet and unit.model in units.SHIPS and "ground-force" not in units.of(game, unit).domain:
            yield f"a {unit.model} has landed on {unit.planet}"


def limits_hold_between_turns(game: Game) -> Faults:
    """Within a turn, a player can be over a limit while they are asked what to give up."""
    busy = [track.steps[-1] for track in game.tracks if track.main or track.committed]
    if len(busy) != 1 or not isinstance(busy[0], TakeTurn):
        return
    afloat = dict.fromkeys((unit.owner, unit.system) for unit in game.units.values() if not unit.planet)
    for owner, system in afloat:
        if over := limits.excess(game, owner, system):
            yield f"{game.label(owner)} is {over.number} over their {over.rule} in {system}"
    fleets: dict[str, int] = {}
    for ship in (unit for unit in game.units.values() if unit.model in units.SHIPS):
        if facts.is_opponent(game, fleets.setdefault(ship.system, ship.owner), ship.owner):
            yield f"opposing ships share {ship.system}"
    lawless = hooks.is_blank(game, "agendas:homeland-defense-act")  # what it allowed stays
    built = Counter((u.owner, u.planet, u.model) for u in game.units.values() if u.model in units.STRUCTURES)
    for (owner, planet, model), number in built.items():
        if planet and owner != NEUTRAL and number > structures.LIMIT(game, model) and not lawless:
            yield f"{planet} has {units.describe([model] * number)}"
    for seat in game.seating:
        if len(action_cards.hand(game, seat)) > action_cards.HAND_LIMIT(game, seat):
            yield f"{game.label(seat)} is over the hand limit"
        if len(cards.held(game, seat, objectives.KIND, Zone.HAND, Zone.SCORED)) > objectives.SECRET_LIMIT(game, seat):
            yield f"{game.label(seat)} has too many secret objectives"


def play_can_go_on(game: Game) -> Faults:
    if game.stage is not Stage.PLAYING:
        return
    questions, deadline = runner.questions(game), runner.next_deadline(game)
    awaited = [asked for asked in questions if asked.manner.awaited]
    if game.companion:  # it has no turns, so it rests between commands
        can_move = not game.tracks or any(asked.track in game.tracks for asked in questions)
    else:
        can_move = any(frames.holds_up(asked.track) for asked in awaited)
    if not can_move and deadline is None:
        yield f"nobody is asked and no deadline is due, at {[type(t.steps[-1]).__name__ for t in game.tracks]}"
    if deadline is not None and deadline <= game.room.now:
        yield "a deadline has passed, and its step is still waiting"
    if any(asked.seat not in game.seating for asked in awaited):
        yield "play waits for an eliminated player"


CHECKS: tuple[Callable[[Game], Faults], ...] = (
    cards_are_in_one_place,
    no_note_is_lost,
    pieces_are_within_limits,
    tokens_are_within_limits,
    nothing_is_negative,
    units_are_on_the_board,
    limits_hold_between_turns,
    play_can_go_on,
)


def check(game: Game) -> None:
    for each in CHECKS:
        if fault := next(each(game), None):
            raise Broken(fault)


def check_prompt(prompt: Prompt) -> None:
    ids = [option.id for option in (*prompt.options, *prompt.exits)]
    if prompt.impossible:
        raise Broken(f"no answer fits {prompt.text!r}")
    if len(set(ids)) < len(ids):
        raise Broken(f"two options have the id {Counter(ids).most_common(1)[0][0]!r} in {prompt.text!r}")
    if prompt.suggested and (objection := prompt.objection(prompt.suggested)):
        raise Broken(f"the suggestion {prompt.suggested} does not fit {prompt.text!r}: {objection}")
    options = (*prompt.options, *prompt.exits)
    check_text(prompt.text, *(each.label for each in options), *(each.why_not or "" for each in prompt.left_out))
    check_text(*(each.detail for each in options))
    distinct = {(each.label, each.detail) for each in options}  # two copies of a card may well look alike
    for (label, _), number in Counter((label[:SHOWN], detail) for label, detail in distinct).items():
        if number > 1:
            raise Broken(f"two options look alike, as {label!r}, in {prompt.text!r}")


@lru_cache(maxsize=8192)
def _is_internal(text: str) -> bool:
    return bool(INTERNAL.search(LITERAL.sub("", text)))


def check_text(*texts: str) -> None:
    """Players are sent the game's words, and none of the program's."""
    for text in filter(_is_internal, texts):
        raise Broken(f"players would read something internal in {text!r}")
