"""Lightrail Ordnance: space docks with Space Cannon that reaches adjacent systems."""

from rules.catalog.schema import Dice
from rules.core import adjacency, relics, units
from rules.core.tactical.cannon import ARMAMENT
from rules.core.tactical.volleys import EXTRA_SHOTS, Kind, Roller, Shot
from rules.engine.hooks import Layer, Source
from rules.engine.rule import Rule
from rules.engine.state import Game, Unit

relic = Rule("relics", "lightrail-ordnance")
relics.left_to_the_table(relic)

DOCK, HIT, DICE = "space-dock", 5, 2


@relic.modifies(EXTRA_SHOTS, Layer.ADD)
def arm_the_docks(game: Game, source: Source, roller: Roller) -> tuple[Shot, ...] | None:
    if source.owner != roller.seat or roller.kind not in (Kind.CANNON_OFFENSE, Kind.CANNON_DEFENSE):
        return None
    reach = (roller.system, *adjacency.adjacent(game, roller.system, roller.seat))
    docks = [
        dock
        for dock in units.owned(game, roller.seat, DOCK)
        if (dock.planet == roller.planet if roller.planet else dock.system in reach)
        if units.is_able(game, dock)
    ]
    return (Shot(DOCK, len(docks), HIT, sum(DICE + dock.galvanized for dock in docks)),) if docks else None


@relic.modifies(ARMAMENT, Layer.SET)
def count_as_armed(game: Game, source: Source, unit: Unit) -> Dice | None:
    return Dice(HIT, DICE) if (unit.owner, unit.model) == (source.owner, DOCK) else None
