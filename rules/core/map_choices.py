"""The `map` option: a map string, a preset, or a way to make a galaxy and perhaps its layout."""

import re

from rules.core.map_layouts import LAYOUTS
from rules.core.map_presets import NAMED, RULEBOOK
from rules.core.map_strings import parse_map, unwrapped
from rules.engine import names
from rules.engine.errors import Refused
from rules.engine.state import Game

RANDOM, BUILD = "random", "build"
NOT_DEALT = (
    "A companion game's map is the one on your table. "
    "Paste its map string, name a preset such as `rulebook`, or leave `map` out."
)

# For autocomplete. `read` takes each of them.
PRESET_NAMES = [RULEBOOK, *(preset.name for preset in NAMED.values())]
NAMES = [RANDOM, BUILD, *PRESET_NAMES, *(f"{way} {id}" for way in (RANDOM, BUILD) for id in LAYOUTS)]

_WAYS = {RANDOM: (RANDOM, "balanced"), BUILD: (BUILD,)}
_PRESETS = {RULEBOOK: (RULEBOOK, "preset", "learn to play")} | {id: (each.name, id) for id, each in NAMED.items()}
_LAYOUTS = {id: (id, each.name, id.replace("p", " players", 1), id.replace("p", "", 1)) for id, each in LAYOUTS.items()}


def read(typed: str, companion: bool) -> str:
    """What to keep as the game's map. Whether it fits the players and sets is known only at the start."""
    words = names.words(unwrapped(typed))
    if words == ("none",) or not typed.strip():
        return ""
    tiles = [word for word in words if re.fullmatch(r"[0-9]+([ab][0-9]*)?", word)]
    way = next(iter(names.matches(words[0], _WAYS)), None) if words else None
    if not way and (2 * len(tiles) > len(words) or not words or "{" in typed or "://" in typed):
        return str(parse_map(typed))
    if not way and (names.matches(typed, _PRESETS) or not names.matches(typed, _LAYOUTS)):
        try:
            return names.find(typed, _PRESETS | _WAYS, "map")
        except Refused as refusal:
            others = "or `rulebook`" if companion else "`rulebook`, `random` or `build`"
            raise Refused(f"{refusal} A map is a map string, a preset's name, {others}.") from None
    if companion:
        raise Refused(NOT_DEALT)
    layout = " ".join(words[1:] if way else words)
    return f"{way or RANDOM} {names.find(layout, _LAYOUTS, 'layout') if layout else ''}".strip()


def describe(kept: str) -> str:
    """What `read` gave, in the players' words."""
    way, _, layout = (kept or RANDOM).partition(" ")
    if way in _WAYS:
        return f"{way} ({LAYOUTS[layout].name})" if layout else way
    return _PRESETS[kept][0] if kept in _PRESETS else "given"


def dealt(game: Game) -> tuple[str, str] | None:
    """For a galaxy that is dealt: `RANDOM` or `BUILD`, and the id of its layout if one is named."""
    way, _, layout = (game.settings.map or RANDOM).partition(" ")
    if way not in _WAYS:
        return None
    if game.companion:
        raise Refused(NOT_DEALT)
    return way, layout
