"""Reading a fleet as people type it: "2x dread, 4 ff", "carrier 2 inf", "3 destroyers and a flagship"."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct, structs

from rules import catalog
from rules.catalog.schema import Model, Unit
from rules.engine import names
from rules.engine.errors import Refused
from rules.engine.state import Unit as Piece
from rules.engine.words import quoted

# The first of each is the name to show.
NICKNAMES: dict[Model, tuple[str, ...]] = {
    "war-sun": ("war sun", "war suns", "ws", "sun", "suns"),
    "flagship": ("flagship", "flagships", "fs", "flag", "flags"),
    "dreadnought": (
        "dreadnought", "dreadnoughts", "dreadnaught", "dreadnaughts", "dread", "dreads", "dred", "dreds", "dn", "dns",
    ),
    "carrier": ("carrier", "carriers", "cv", "cvs"),
    "cruiser": ("cruiser", "cruisers", "cr", "crs", "ca", "cas"),
    "destroyer": ("destroyer", "destroyers", "dd", "dds", "dest", "dests"),
    "fighter": ("fighter", "fighters", "ff", "ffs", "f", "ftr", "ftrs"),
    "mech": ("mech", "mechs", "mf"),
    "infantry": ("infantry", "infantries", "inf", "infs", "gf", "gfs", "troop", "troops"),
    "pds": ("PDS", "PDSs"),
    "space-dock": ("space dock", "space docks", "dock", "docks", "sd", "sds"),
}  # fmt: skip

_SPELT = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBERS = {word: number for number, word in enumerate(_SPELT)} | {"a": 1, "an": 1}
_LONGEST_NAME = 6  # in words
_GALVANIZED = ("galvanized", "galvanised", "galv")
_STATES = ("damaged", "upgraded", *_GALVANIZED)


class Squad(Struct, frozen=True):
    """So many units of one kind."""

    unit: Unit
    count: int
    damaged: bool = False
    galvanized: bool = False

    @property
    def state(self) -> str:
        """The words before its name."""
        return "damaged " * self.damaged + "galvanized " * self.galvanized

    def fits(self, piece: Piece) -> bool:
        return piece.model == self.unit.model and piece.damaged >= self.damaged and piece.galvanized >= self.galvanized

    def __str__(self) -> str:
        return f"{self.count} × {self.state}{self.unit.name.removesuffix(' I')}"


class Reading(Struct, frozen=True):
    """`problems` has a sentence for each part that was not understood."""

    squads: tuple[Squad, ...]
    problems: tuple[str, ...]


def _standard(model: Model) -> Unit:
    if unit := catalog.units.get(model) or catalog.units.get(f"{model}-i"):
        return unit
    # Each faction has its own flagship and mech. The neutral ones have common values.
    return structs.replace(catalog.units[f"neutral-{model}"], id=model, name=model.title())


def _names_of(unit: Unit) -> tuple[str, ...]:
    name, faction = unit.name.removesuffix(" I"), catalog.factions[unit.faction or ""].short
    return (name, f"{name}s", *(f"{whose} {nick}" for whose in (faction, name) for nick in NICKNAMES[unit.model]))


STANDARD = {model: _standard(model) for model in NICKNAMES}
_IN_PRINT = catalog.units.in_sets(tuple(catalog.SET_NAMES))
_UPGRADES = {unit.upgrades: unit for unit in _IN_PRINT if unit.upgrades}
_FACTION_UNITS = {unit: _names_of(unit) for unit in _IN_PRINT if unit.faction and not unit.upgrades}
_STANDARD_UNITS = {unit: NICKNAMES[model] for model, unit in STANDARD.items()}
_SUGGESTIONS = {unit: known[:2] for unit, known in _STANDARD_UNITS.items()}  # any word is close to "ca" or "f"
_ALL_UNITS = _STANDARD_UNITS | _FACTION_UNITS
_WORDS_WITH_DIGITS = {
    word for each in _ALL_UNITS.values() for name in each for word in names.words(name) if not word.isalpha()
}


# Each name with its letters and its initials. Whatever is typed for it is made of parts of those.
_SPELLINGS = [
    (name, f"{''.join(words)} {''.join(word[0] for word in words)}")
    for known in _ALL_UNITS.values()
    for name in known
    for words in [names.words(name)]
]


@lru_cache(maxsize=1024)
def _spelt_with(word: str) -> frozenset[int]:
    return frozenset(place for place, (_, letters) in enumerate(_SPELLINGS) if word in letters)


@lru_cache(maxsize=1024)
def _is_name(typed: str) -> bool:
    """A long text asks this of a thousand runs of words, so only the names that could fit are tried."""
    words = names.words(typed)
    possible = frozenset.intersection(*map(_spelt_with, words)) if words else frozenset()
    return bool(names.matches(typed, {place: (_SPELLINGS[place][0],) for place in possible}))


def find_unit(text: str) -> Unit:
    """The unit that `text` names, such as "cruiser-ii", "dreads" or "Sol flagship"."""
    words = names.words(text)
    level = words[-1] if words[1:] and words[-1] in ("i", "ii") else None
    name = " ".join(words[:-1] if level else words)
    # "carrier" is the standard one, though it is part of "Advanced Carrier" too.
    named = _SUGGESTIONS
    if _is_name(name):
        named = _STANDARD_UNITS if names.matches(name, _STANDARD_UNITS) else _FACTION_UNITS
    unit = names.find(name, named, "unit")
    return _upgrade(unit) if level == "ii" else unit


def _upgrade(unit: Unit) -> Unit:
    if unit.upgrades:
        return unit
    if unit.id not in _UPGRADES:
        raise Refused(f"{unit.name} has no upgrade.")
    return _UPGRADES[unit.id]


def read(text: str, *, on_board: bool = False) -> Reading:
    """Every word ends up in a squad or in a problem. Only units `on_board` can be galvanized."""
    counts: Counter[tuple[Unit, bool, bool]] = Counter()
    problems = []
    for part in re.split(r"[,;+&/\n]|\b(?:and|with|plus)\b", text.casefold()):
        if re.search(r"(?<!\S)[-−]\d|\d\.\d", part):
            problems.append(f"{quoted(part.strip())} needs a whole number of units.")
            continue
        counted = list(_counted(_tokens(part)))
        if part.strip() and not counted:
            problems.append(f"I know no unit called {quoted(part.strip())}.")
        for count, words in counted:
            try:
                squad = _squad(count, words)
                if squad.galvanized and not on_board:
                    raise Refused("A galvanized unit cannot be named here.")
                counts[squad.unit, squad.damaged, squad.galvanized] += squad.count
            except Refused as refusal:
                problems.append(str(refusal))
    squads = (Squad(unit, count, *state) for (unit, *state), count in counts.items() if count)
    return Reading(tuple(squads), tuple(dict.fromkeys(problems)))


def _tokens(part: str) -> list[str | int]:
    """Words and numbers, even those that were typed with no space between."""
    tokens: list[str | int] = []
    for word in names.words(re.sub(r"[×*]", " x ", part)):
        if word in _WORDS_WITH_DIGITS:
            tokens.append(word)
            continue
        word = re.sub(r"(?<=\d)x|x(?=\d)", " x ", word)
        word = re.sub(r"(?<=[a-z])(2|ii)$", " ii", word)  # "pds2" is how the upgrade is written
        for piece in re.findall(r"\d{1,9}|[^\d\s]+", word):
            tokens.append(int(piece) if piece.isdecimal() else _NUMBERS.get(piece, piece))
    return tokens


def _counted(tokens: Sequence[str | int]) -> Iterator[tuple[int, Sequence[str]]]:
    """The words of each squad, and how many there are."""
    items = _items(tokens)
    # "dread 2 ff 4" has its counts behind, but "carrier 2 inf" does not.
    behind = bool(items) and not isinstance(items[0], int) and isinstance(items[-1], int)
    counts: list[int | None] = []
    squads: list[list[str]] = []
    for before, item, after in zip([None, *items], items, [*items[1:], None], strict=False):
        if isinstance(item, list):
            if squads and not squads[-1]:
                squads[-1] = item
            else:
                counts.append(None)
                squads.append(item)
        elif isinstance(item, int):
            uncounted = bool(counts) and counts[-1] is None
            leads = isinstance(after, list) or after == "x"
            if uncounted and (behind or before == "x" or not leads):
                counts[-1] = item
            elif item == 2 and isinstance(before, list) and not leads:  # "3 cruiser 2"
                squads[-1].append("ii")
            else:
                counts.append(item)
                squads.append([])
    return zip((1 if count is None else count for count in counts), squads, strict=True)


def _items(tokens: Sequence[str | int]) -> list[int | str | list[str]]:
    """Numbers, the sign "x", and a list of words for each unit."""
    items: list[int | str | list[str]] = []
    run: list[str] = []
    for token in [*tokens, "x"]:
        if isinstance(token, int) or token == "x":
            items += [*_split(run), token]
            run = []
        else:
            run.append(token)
    return items[:-1]


def _split(words: list[str]) -> Iterator[list[str]]:
    """Cut "carrier damaged war sun" into its units. Unknown words stay together."""
    unknown: list[str] = []
    while words:
        size = next((size for size in range(_LONGEST_NAME, 0, -1) if _is_one_unit(words[:size])), 0)
        if not size:
            unknown.append(words[0])
        else:
            yield from filter(None, [unknown, words[:size]])
            unknown = []
        words = words[size or 1 :]
    yield from filter(None, [unknown])


def _is_one_unit(words: Sequence[str]) -> bool:
    name = list(words)
    while name and name[0] in _STATES:
        del name[0]
    if name[1:] and name[-1] in ("i", "ii"):
        del name[-1]
    return len(set(name)) == len(name) and _is_name(" ".join(name))


def _squad(count: int, words: Sequence[str]) -> Squad:
    name = " ".join(word for word in words if word not in _STATES)
    if not words:
        raise Refused(f"{count} of what? Name a unit after the number.")
    if not name:
        raise Refused(f"Put {quoted(' '.join(words))} before the name of a unit.")
    unit = _upgrade(find_unit(name)) if "upgraded" in words else find_unit(name)
    if "damaged" in words and not unit.sustains:
        raise Refused(f"{unit.name} has no Sustain Damage, so it cannot be damaged.")
    return Squad(unit, count, "damaged" in words, any(word in _GALVANIZED for word in words))
