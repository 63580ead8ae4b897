"""Objectives that ask for units: how many, or where."""

from collections import Counter
from collections.abc import Callable, Sequence

from rules import catalog
from rules.core import adjacency, facts, galaxy, planets, scoring, shipyards, units
from rules.core.scoring import Progress, goal
from rules.core.units import MODELS, SHIPS, STRUCTURES
from rules.engine.state import Game, Seat, SystemId, Unit

GREAT_SHIPS = ("flagship", "war-sun")
NEXUS = (galaxy.NEXUS, catalog.tiles[galaxy.NEXUS].reverse)

Region = Callable[[Game, Seat], set[SystemId]]


def on_board(*models: str) -> Progress:
    return lambda game, seat: len(units.owned(game, seat, *models))


goal("build-defenses", 4, on_board(*STRUCTURES))
goal("construct-massive-cities", 7, on_board(*STRUCTURES))
goal("establish-a-perimeter", 4, on_board("pds"))
goal("fuel-the-war-machine", 3, on_board("space-dock"))
goal("gather-a-mighty-fleet", 5, on_board("dreadnought"))
goal("engineer-a-marvel", 1, on_board(*GREAT_SHIPS))


def _owned(game: Game, seat: Seat, models: Sequence[str]) -> list[Unit]:
    """`SHIPS` takes in any other unit that counts as a ship."""
    if models is SHIPS:
        return [unit for unit in units.owned(game, seat) if units.is_ship(game, unit)]
    return units.owned(game, seat, *models)


def largest_fleet(game: Game, seat: Seat) -> int:
    return max(Counter(u.system for u in _owned(game, seat, SHIPS) if u.model != "fighter").values(), default=0)


goal("raise-a-fleet", 5, largest_fleet)
goal("command-an-armada", 8, largest_fleet)


def planets_built_on(game: Game, seat: Seat) -> int:
    home = galaxy.home_of(game, seat)
    return len(
        {u.planet for u in units.owned(game, seat, *STRUCTURES) if u.planet and not (home and u.system == home.id)}
    )


goal("improve-infrastructure", 3, planets_built_on)
goal("protect-the-border", 5, planets_built_on)
goal(
    "mechanize-the-military", 4, lambda game, seat: len({u.planet for u in units.owned(game, seat, "mech") if u.planet})
)


def largest_army_without_a_dock(game: Game, seat: Seat) -> int:
    docks = {unit.planet for unit in units.owned(game, seat, "space-dock")}
    landed = (unit for unit in units.owned(game, seat, *MODELS) if unit.planet and unit.planet not in docks)
    return max(Counter(u.planet for u in landed if units.is_ground_force(game, u)).values(), default=0)


goal("occupy-the-fringe", 9, largest_army_without_a_dock)


def most_production(game: Game, seat: Seat) -> int:
    values = Counter[SystemId]()
    for unit in units.owned(game, seat, *MODELS):
        values[unit.system] += shipyards.production_value(game, unit)
    for system in shipyards.yards(game, seat):  # planets, wormholes and supernovas that produce as units do
        yard = shipyards.Yard(seat, system)
        values[system] += shipyards.SPACE_PRODUCTION(game, yard)
        values[system] += sum(value for _, value in shipyards.PLANET_PRODUCTION(game, yard))
    return max((value for system, value in values.items() if units.abilities_work(game, system, seat)), default=0)


goal("produce-en-masse", 8, most_production)


def occupied(game: Game, seat: Seat, models: Sequence[str]) -> set[SystemId]:
    return {unit.system for unit in _owned(game, seat, models)}


def systems_with(models: Sequence[str], region: Region) -> Progress:
    return lambda game, seat: len(occupied(game, seat, models) & region(game, seat))


def beside(region: Region) -> Region:
    def adjacent(game: Game, seat: Seat) -> set[SystemId]:
        links = adjacency.links(game, seat)
        return {there for here in region(game, seat) for there in links[here]}

    return adjacent


def mecatol(game: Game, seat: Seat) -> set[SystemId]:
    return set(filter(None, [galaxy.mecatol_system(game)]))


def anomalies(game: Game, seat: Seat) -> set[SystemId]:
    return set(galaxy.all_anomalies(game))


def landmarks(game: Game, seat: Seat) -> set[SystemId]:
    near = occupied(game, seat, MODELS)  # a planet's attachments are slow to look up
    legends = {p.system for p in game.planets.values() if p.system in near and planets.view(game, p).legendary}
    return (near & legends) | mecatol(game, seat) | anomalies(game, seat)


def deep_space(game: Game, seat: Seat) -> set[SystemId]:
    return game.systems.keys() - {planet.system for planet in game.planets.values() if scoring.is_planet(planet)}


def outer_rim(game: Game, seat: Seat) -> set[SystemId]:
    """A side against a hyperlane is not open, and every system beside the board is on its edge."""
    tiles, home = galaxy.by_hex(game), galaxy.home_of(game, seat)
    return {
        system.id
        for system in game.systems.values()
        if system is not home and (system.hex is None or any(hex not in tiles for hex in system.hex.neighbours()))
    }


def nexus(game: Game, seat: Seat) -> set[SystemId]:
    return {system.id for system in game.systems.values() if system.tile in NEXUS}


def rival_docks(game: Game, seat: Seat) -> set[SystemId]:
    docks = (unit for unit in game.units.values() if unit.model == "space-dock")
    return {dock.system for dock in docks if facts.is_opponent(game, seat, dock.owner)}


def seats_of_power(game: Game, seat: Seat) -> set[SystemId]:
    return scoring.rival_homes(game, seat) | mecatol(game, seat)


goal("control-the-region", 6, lambda game, seat: len(occupied(game, seat, SHIPS)))
goal("intimidate-council", 2, systems_with(SHIPS, beside(mecatol)))
goal("learn-the-secrets-of-the-cosmos", 3, systems_with(SHIPS, beside(anomalies)))
goal("threaten-enemies", 1, systems_with(SHIPS, beside(scoring.rival_homes)))
goal("cut-supply-lines", 1, systems_with(SHIPS, rival_docks))
goal("achieve-supremacy", 1, systems_with(GREAT_SHIPS, seats_of_power))
goal("make-history", 2, systems_with(MODELS, landmarks))
goal("become-a-legend", 4, systems_with(MODELS, landmarks))
goal("explore-deep-space", 3, systems_with(MODELS, deep_space))
goal("patrol-vast-territories", 5, systems_with(MODELS, deep_space))
goal("populate-the-outer-rim", 3, systems_with(MODELS, outer_rim))
goal("control-the-borderlands", 5, systems_with(MODELS, outer_rim))
goal("defy-space-and-time", 1, systems_with(MODELS, nexus))


def gates_kept(game: Game, seat: Seat) -> int:
    held = {kind for system in occupied(game, seat, SHIPS) for kind in galaxy.wormholes(game.systems[system])}
    return len(held & {"alpha", "beta"})


goal("become-the-gatekeeper", 2, gates_kept)


def borders_everyone(game: Game, seat: Seat) -> bool:
    return len(adjacency.neighbours(game, seat)) == sum(facts.is_opponent(game, seat, each) for each in game.seating)


goal("foster-cohesion", 1, lambda game, seat: int(borders_everyone(game, seat)))
