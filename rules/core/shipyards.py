"""What has Production, how much, and where it may be used."""

from typing import NamedTuple

from rules.core import goods, units
from rules.engine.hooks import Permission, Value, sources
from rules.engine.state import Game, PlanetId, Seat, SystemId, Unit


class Yard(NamedTuple):
    """One player's use of Production in one system."""

    seat: Seat
    system: SystemId


UNIT_BONUS: Value[Unit, int] = Value(lambda game, unit: 0)  # for a unit that has Production
SPACE_PRODUCTION: Value[Yard, int] = Value(lambda game, yard: 0)  # from something in the space area that is no unit
# The Production that planets have of their own, which is used as a unit's on them would be.
PLANET_PRODUCTION: Value[Yard, tuple[tuple[PlanetId, int], ...]] = Value(lambda game, yard: ())
MAY_PRODUCE: Permission[Unit] = Permission()  # whether a unit may use the Production that it has
MAY_PRODUCE_IN: Permission[Yard] = Permission()  # by any means


def production_value(game: Game, unit: Unit) -> int:
    stats = units.of(game, unit)
    if stats.production_over_resources is None or unit.planet is None:
        return stats.production and stats.production + UNIT_BONUS(game, unit)
    resources = goods.worth(game, game.planets[unit.planet], "resources")
    return stats.production_over_resources + resources + UNIT_BONUS(game, unit)


def producers(game: Game, seat: Seat, system: SystemId) -> list[Unit]:
    here = units.at(game, system, seat) if system in game.systems and units.abilities_work(game, system) else []
    return [unit for unit in here if production_value(game, unit) and MAY_PRODUCE(game, unit)]


def can_produce(game: Game, seat: Seat, system: SystemId) -> bool:
    yard = Yard(seat, system)
    return system in game.systems and bool(
        producers(game, seat, system) or SPACE_PRODUCTION(game, yard) or PLANET_PRODUCTION(game, yard)
    )


def yards(game: Game, seat: Seat) -> set[SystemId]:
    """The systems where the player could use Production now."""
    mine = units.owned(game, seat)
    sheet = {model: units.stats(game, seat, model) for model in {unit.model for unit in mine}}
    idle = {model for model, stats in sheet.items() if not stats.production and stats.production_over_resources is None}
    makers = (unit for unit in mine if unit.model not in idle and production_value(game, unit))
    found = {unit.system for unit in makers if MAY_PRODUCE(game, unit) and units.abilities_work(game, unit.system)}
    if any(
        each.owner == seat for value in (SPACE_PRODUCTION, PLANET_PRODUCTION) for each in sources(game, value.modifiers)
    ):
        held = {planet.system for planet in game.planets.values() if planet.controller == seat and planet.system}
        found |= {system for system in {unit.system for unit in mine} | held if can_produce(game, seat, system)}
    return {system for system in found if MAY_PRODUCE_IN(game, Yard(seat, system))}


def docks(game: Game, seat: Seat, system: SystemId | None = None) -> list[Unit]:
    """The player's space docks that can produce, in one system or in all."""
    mine = (unit for unit in game.units.values() if unit.owner == seat and unit.model == "space-dock")
    there = (dock for dock in mine if system in (None, dock.system))
    return [dock for dock in there if units.abilities_work(game, dock.system) and MAY_PRODUCE(game, dock)]
