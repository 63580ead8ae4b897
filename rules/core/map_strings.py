"""Map strings, as map builders write them and as people paste them."""

import re
import unicodedata
from dataclasses import dataclass

from rules import catalog
from rules.engine.errors import Refused
from rules.engine.hexes import Hex
from rules.engine.words import listed, quoted

HOME = "0"
GAP = "-1"
MOST_ENTRIES = 331  # ten rings
OTHER_NAMES = {"C41": "ordinian", "ORDINIAN": "ordinian"}

_LOOKALIKES = str.maketrans("−–—‐‒、", "-----,")
# Quotes, brackets, Discord's formatting, and a code fence with its language, whose line break may be a space by now.
_WRAPPING = re.compile(r"```[a-z]+\s|[\"'`“”‘’„«»\[\]()<>*|]")
_HEADING = re.compile(r"^(?:tts )?map(?: ?string)? ?:", re.IGNORECASE)
_TILE = re.compile(r"0*([0-9]{1,4})(?:([AB])[-_]?([0-9]{1,3})?)?")


@dataclass(frozen=True)
class Entry:
    """One space: a tile, `HOME` or `GAP`."""

    tile: str
    rotation: int = 0

    def __str__(self) -> str:
        is_hyperlane = self.tile in catalog.tiles and catalog.tiles[self.tile].lanes
        return f"{self.tile}{self.rotation}" if is_hyperlane else self.tile


@dataclass(frozen=True)
class MapString:
    """`entries` run outward from index 1. With no `centre`, the centre is Mecatol Rex."""

    entries: tuple[Entry, ...]
    centre: Entry | None = None

    def __str__(self) -> str:
        return " ".join([*([f"{{{self.centre}}}"] if self.centre else []), *map(str, self.entries)])


def unwrapped(text: str) -> str:
    """Without what tends to be copied along with a map string, seen or unseen."""
    text = "".join(" " if unicodedata.category(c) == "Cf" else c for c in unicodedata.normalize("NFKC", text))
    text = _HEADING.sub("", _WRAPPING.sub(" ", text.translate(_LOOKALIKES)).strip()).strip().rstrip(".")
    braced = re.fullmatch(r"\{([^{}]*)\}", text)
    return braced[1] if braced and braced[1].replace(",", " ").split()[1:] else text


def parse_map(text: str) -> MapString:
    """Read a map string. Raises `Refused`, naming each unknown tile and its position."""
    text = unwrapped(text)
    if "://" in text:
        raise Refused("That is a link. Paste the map string itself, such as `60 65 20 78 67 46 28 …`.")
    prefix = re.match(r"\{\s*([^{}\s]+)\s*\}", text)
    typed = re.findall(r"[^\s,;]+", text[prefix.end() if prefix else 0 :])
    if not typed:
        raise Refused("That map string names no tiles. It should look like `60 65 20 78 67 46 28 …`.")
    if len(typed) >= MOST_ENTRIES:
        raise Refused(f"That map string has {len(typed)} entries; ten rings, {MOST_ENTRIES - 1} entries, is the most.")
    spaces = dict(enumerate(typed, 1)) | ({0: prefix[1]} if prefix else {})
    read = {index: read_entry(word) for index, word in sorted(spaces.items())}
    if unknown := [index for index, entry in read.items() if entry is None]:
        named = [f"{quoted(spaces[index])} at {_position(index)}" for index in unknown[:10]]
        more = [f"{len(unknown) - 10} more"] if unknown[10:] else []
        raise Refused(
            f"That map has tiles that I do not know: {listed(named + more)}. Only official tiles can be used."
        )
    return MapString(tuple(entry for index, entry in read.items() if index and entry), read.get(0))


def read_entry(word: str) -> Entry | None:
    word = word.strip().upper()
    if word in OTHER_NAMES:
        return Entry(OTHER_NAMES[word])
    if re.fullmatch(r"-0*1", word):
        return Entry(GAP)
    match = _TILE.fullmatch(word)
    if not match:
        return None
    number, side, turn = match[1], match[2], int(match[3] or 0)
    tile = number if not side and number in (HOME, *catalog.tiles) else f"{number}{side or 'A'}"
    if tile != HOME and tile not in catalog.tiles:
        return None
    if turn % 60 == 0:  # some tools give degrees
        turn //= 60
    if turn > 5:
        return None
    return Entry(tile, turn if tile != HOME and catalog.tiles[tile].lanes else 0)


def _position(index: int) -> str:
    return f"position {Hex.at(index).label} (entry {index})" if index else "the centre"
