"""Cutting a typed order into its units and its places: "carrier 2 inf from home to Lodor"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.core import galaxy, planets
from rules.core.fleets import NICKNAMES
from rules.engine import names
from rules.engine.errors import Refused
from rules.engine.state import Game, PlanetId, Seat, SystemId

UNITS, BREAK, WITH, LAND, SPACE, PROBLEM = "units", "break", "with", "land", "space", "problem"
FROM, TO, ON, IN, VIA = "from", "to", "on", "in", "via"  # each comes with a place

_LEADS = {
    **dict.fromkeys(("from", "off"), FROM),
    **dict.fromkeys(("to", "into", "activate"), TO),
    **dict.fromkeys(("on", "onto"), ON),
    **dict.fromkeys(("in", "at"), IN),
    **dict.fromkeys(("via", "through"), VIA),
}
_MARKS = {
    **dict.fromkeys((",", ";", ":", "+", "&", "/", "and", "plus", "then"), BREAK),
    **dict.fromkeys(("with", "carrying"), WITH),
    **dict.fromkeys(("land", "landing", "drop"), LAND),
}
_FILLERS = {"move", "send", "produce", "build", "my", "the", "please", "pick", "picking", "up"}
_UNIT_WORDS = {name.casefold() for known in NICKNAMES.values() for name in known}
_LONGEST_PLACE = 5  # in words


class Place(NamedTuple):
    system: SystemId
    planet: PlanetId | None = None


class Phrase(NamedTuple):
    """A place that could not be read is a `PROBLEM`, and then its own kind with no place."""

    kind: str
    text: str = ""
    place: Place | None = None


def _places(game: Game, seat: Seat) -> dict[Place, tuple[str, ...]]:
    found: dict[Place, tuple[str, ...]] = {}
    for system in galaxy.systems(game):
        here, option, tile = galaxy.planets_in(game, system), galaxy.option(game, system), galaxy.tile_of(system)
        own = {planets.name(game, planet).partition(" (")[0] for planet in here}
        known = [option.label.partition(" (")[0]] if not system.hex and (tile and (tile.name or tile.fracture)) else []
        known += [name for name in option.aliases if name not in own]
        if system.home and system.owner is not None:
            known += [f"{planets.short_name(game, system.owner)} home"]
            known += ["home", "home system", "hs"] * (system.owner == seat)
        found[Place(system.id)] = tuple(known)
        found |= {Place(system.id, planet.id): (planets.name(game, planet),) for planet in here}
    return found


def _find(typed: str, places: dict[Place, tuple[str, ...]]) -> Place:
    found = names.matches(typed, places)
    if found[1:] and len({place.system for place in found}) == 1:  # "Rigel"
        return Place(found[0].system)
    return names.find(typed, places, "system or planet")


def place(game: Game, seat: Seat, typed: str) -> Place:
    """The place in a command's own option, which may be a whole label from its suggestions."""
    labelled = [system for system in galaxy.systems(game) if galaxy.name(game, system) == typed]
    return Place(labelled[0].id) if labelled else _find(typed, _places(game, seat))


def read(game: Game, seat: Seat, typed: str) -> Iterator[Phrase]:
    """Every word but a filler ends up in a phrase."""
    # A system as the bot writes it: "205 (Lodor, alpha wormhole)", or beside the board, "Creuss, delta wormhole".
    typed = re.sub(r"(?<=\d)\s*\([^()]*\)|\((in)?active\)|,\s*[a-z]+ wormhole\b", " ", typed)
    typed = re.sub(r"[-=]*>|[→➡]", " to ", typed).replace("\n", ";")
    words = [word.rstrip(".!") for word in re.findall(r"[,;:+&/]|[^\s,;:+&/()]+", typed)]
    words = [word for word in words if word and word.casefold() not in _FILLERS]
    places = _places(game, seat)
    while words:
        if size := _run(words):
            yield Phrase(UNITS, " ".join(words[:size]))
            del words[:size]
            continue
        word = words.pop(0).casefold()
        if word in _MARKS:
            yield Phrase(_MARKS[word])
        elif words and words[0].casefold() == SPACE:
            del words[0]
            yield Phrase(SPACE)
        else:
            try:
                yield Phrase(_LEADS[word], place=_take_place(word, words, places))
            except Refused as refusal:
                yield from (Phrase(PROBLEM, str(refusal)), Phrase(_LEADS[word]))


def _run(words: list[str]) -> int:
    """How many words come before the next that has a meaning of its own."""
    return next((n for n, word in enumerate(words) if word.casefold() in _LEADS | _MARKS), len(words))


def _measure(words: list[str], places: dict[Place, tuple[str, ...]]) -> int:
    """How many of the first words name a place. Units may follow it with nothing between."""
    sizes = range(min(_run(words), _LONGEST_PLACE), 0, -1)
    fitting = (n for n in sizes if words[n - 1].casefold() not in _UNIT_WORDS)
    return next((n for n in fitting if names.matches(" ".join(words[:n]), places)), 0)


def _take_place(lead: str, words: list[str], places: dict[Place, tuple[str, ...]]) -> Place:
    run = words[: _run(words)]
    if not run:
        raise Refused(f"Name a system or planet after “{lead}”.")
    units_start = (n for n, word in enumerate(run) if n and (word[0].isdigit() or word.casefold() in _UNIT_WORDS))
    size = _measure(words, places) or next(units_start, len(run))
    del words[:size]
    found = _find(" ".join(run[:size]), places)
    # "Abyz/Fria" and "Abyz and Fria" are the system.
    others = {each: known for each, known in places.items() if each.system == found.system and each.planet}
    while words:
        joined = _MARKS.get(words[0].casefold()) == BREAK
        size = _measure(words[joined:], others)
        if not size or len(words[joined]) < 3:
            break
        del words[: joined + size]
        found = Place(found.system)
    return found
