"""Published maps, and which of them a game can use."""

import tomllib
from importlib.resources import files

import msgspec

from rules import catalog
from rules.catalog.schema import Facts, SetId
from rules.core.map_strings import HOME, MapString, parse_map
from rules.engine.errors import Refused
from rules.engine.state import Game
from rules.engine.words import listed

RULEBOOK = "rulebook"


class Preset(Facts, frozen=True):
    name: str
    string: str
    rulebook: SetId | None = None

    @property
    def map(self) -> MapString:
        return parse_map(self.string)

    @property
    def players(self) -> int:
        return self.string.split().count(HOME)

    def missing(self, sets: tuple[str, ...]) -> list[str]:
        """The names of the sets that it needs besides these."""
        needed = {catalog.tiles[entry.tile].set for entry in self.map.entries if entry.tile in catalog.tiles}
        return [name for id, name in catalog.SET_NAMES.items() if id in needed and id not in sets]


PRESETS = msgspec.convert(
    tomllib.loads((files(catalog) / "data" / "presets.toml").read_text("utf-8")), dict[str, Preset]
)
NAMED = {id: preset for id, preset in PRESETS.items() if not preset.rulebook}


def chosen(game: Game) -> Preset | None:
    """The preset that the game's map names, if it names one. Refuses one that does not fit the game."""
    players = len(game.seating)
    if game.settings.map == RULEBOOK:
        printed = [preset for preset in PRESETS.values() if preset.rulebook in game.sets and preset.players == players]
        if not printed:
            raise Refused(
                f"The rulebooks of these sets have no map for {players} players. "
                "Add Prophecy of Kings with `/game settings sets:`, or give a map string."
            )
        return printed[-1]  # the newest rulebook's
    preset = NAMED.get(game.settings.map)
    if preset and preset.players != players:
        raise Refused(
            f"{preset.name} is a map for {preset.players} players, and {players} are playing. "
            "`/game settings map:` chooses another."
        )
    if preset and (missing := preset.missing(game.sets)):
        raise Refused(
            f"{preset.name} needs {listed(missing)}. Change that with `/game settings sets:` or `/game settings map:`."
        )
    return preset
