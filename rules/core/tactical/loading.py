"""The cargo that a player would most likely want aboard."""

from collections.abc import Collection

from rules.core import facts, galaxy, planets, unit_options, units
from rules.core.units import CARGO, GROUND_FORCES, STRUCTURES
from rules.engine.state import Game, Planet, Seat, SystemId, Unit


def prizes(game: Game, seat: Seat, system: SystemId) -> list[Planet]:
    """The planets there that the player could take."""
    here = galaxy.planets_in(game, game.systems[system])
    return [
        planet
        for planet in here
        if planet.controller not in facts.side(game, seat) and planets.holds_units(game, planet)
    ]


def best_first(among: Collection[Unit]) -> list[Unit]:
    return sorted(among, key=unit_options.expendable, reverse=True)


def suggest(game: Game, seat: Seat, system: SystemId, among: list[Unit], room: int, going: set[int]) -> list[Unit]:
    """Enough troops to take the planets, then what would be lost if left, then fighters for a fight, then more troops.

    `going` are the units that are already part of the move.
    """
    afloat = best_first([unit for unit in among if not unit.planet])
    fighters = [unit for unit in afloat if unit.model == "fighter"]
    wanted = prizes(game, seat, system)
    troops = [unit for unit in afloat if unit.model in GROUND_FORCES] + _spare(among, system)
    coming = sum(
        unit.model in GROUND_FORCES and (unit.id in going or (unit.system == system and not unit.planet))
        for unit in game.units.values()
        if unit.owner == seat
    )
    enough = max(0, sum(1 + len(units.on(game, planet.id)) for planet in wanted) - coming)
    plenty = enough + len(wanted)
    escort = fighters if facts.has_opposing_ships(game, seat, game.systems[system]) else []
    if escort:
        enough = min(enough, room - room // 2)
    ranked = [*troops[:enough], *_stranded(game, seat, afloat, going), *escort, *troops[:plenty], *afloat]
    return list({unit.id: unit for unit in ranked}.values())[:room]


def _spare(among: list[Unit], system: SystemId) -> list[Unit]:
    """Each planet keeps its cheapest ground force, unless there is nobody else to send."""
    garrisons = best_first([unit for unit in among if unit.planet])
    guards = {unit.planet: unit for unit in garrisons}
    spare = [unit for unit in garrisons if unit is not guards[unit.planet]]
    return spare or [unit for unit in garrisons if unit.system != system][:1]


def _stranded(game: Game, seat: Seat, afloat: list[Unit], going: set[int]) -> list[Unit]:
    """Those that the ships which stay behind have no room for."""
    found = []
    for system in dict.fromkeys(unit.system for unit in afloat):
        staying = [unit for unit in units.at(game, system, seat) if unit.id not in going]
        berths = sum(units.of(game, unit).berths for unit in staying if unit.model in STRUCTURES)
        here = [unit for unit in afloat if unit.system == system]
        docked = [unit for unit in here if unit.model == "fighter"][:berths]
        loose = [unit for unit in here if unit not in docked]
        capacity = sum(units.of(game, unit).capacity for unit in staying if unit.model not in CARGO)
        found += loose[: max(0, len(loose) - capacity)]
    return found
