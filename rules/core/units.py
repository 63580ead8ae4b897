"""Units: what each player's can do, where they are, and losing them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache

from rules import catalog
from rules.catalog.schema import Unit as Stats
from rules.core import galaxy
from rules.engine import cards
from rules.engine.records import Record
from rules.engine.state import NEUTRAL, Game, PlanetId, Seat, SystemId, Unit
from rules.engine.steps import Steps
from rules.engine.words import listed

SHIPS = ("war-sun", "flagship", "dreadnought", "carrier", "cruiser", "destroyer", "fighter")
GROUND_FORCES = ("mech", "infantry")
STRUCTURES = ("space-dock", "pds")
MODELS = (*SHIPS, *GROUND_FORCES, *STRUCTURES)
CARGO = ("fighter", *GROUND_FORCES)
UNLIMITED = ("fighter", "infantry")  # tokens stand in for their pieces

_NAMES = {"pds": ("PDS", "PDS"), "infantry": ("infantry", "infantry")}
_NEUTRAL: dict[str, Stats] = {unit.model: unit for unit in catalog.units.values() if unit.neutral}


@cache
def lineup(faction: str | None, sets: tuple[str, ...]) -> dict[str, tuple[Stats, Stats | None]]:
    """For each model that the faction has, its first card and its upgrade."""
    in_play = [unit for unit in catalog.units.in_sets(sets) if not unit.neutral]
    own = [catalog.units.printing(id, sets) for id in catalog.factions[faction].units] if faction else []
    first = {unit.model: unit for unit in in_play if not unit.faction and not unit.upgrades}
    first |= {unit.model: unit for unit in own if unit in in_play}
    return {
        model: (unit, next((each for each in in_play if each.upgrades == unit.id and each.technology), None))
        for model, unit in first.items()
    }


def stats(game: Game, owner: Seat, model: str) -> Stats:
    """The card that a player's units of this model use now."""
    if owner == NEUTRAL:
        return _NEUTRAL[model]
    first, upgrade = lineup(game.players[owner].faction, game.sets).get(model) or (_NEUTRAL[model], None)
    return upgrade if upgrade and has_technology_for(game, owner, upgrade) else first


def has_technology_for(game: Game, seat: Seat, unit: Stats) -> bool:
    return not unit.technology or cards.own_copy(f"technologies:{unit.technology}", seat) in game.cards


def of(game: Game, unit: Unit) -> Stats:
    return stats(game, unit.owner, unit.model)


def at(game: Game, system: SystemId, owner: Seat | None = None) -> list[Unit]:
    """Every unit in a system, on its planets too."""
    return [unit for unit in game.units.values() if unit.system == system and owner in (None, unit.owner)]


def on(game: Game, planet: PlanetId, owner: Seat | None = None) -> list[Unit]:
    return [unit for unit in game.units.values() if unit.planet == planet and owner in (None, unit.owner)]


def ships(game: Game, system: SystemId, owner: Seat | None = None) -> list[Unit]:
    return [unit for unit in at(game, system, owner) if unit.model in SHIPS]


def ground_forces(game: Game, planet: PlanetId, owner: Seat | None = None) -> list[Unit]:
    return [unit for unit in on(game, planet, owner) if "ground-force" in of(game, unit).domain]


def owners(units: Iterable[Unit]) -> list[Seat]:
    return list(dict.fromkeys(unit.owner for unit in units))


def abilities_work(game: Game, system: SystemId) -> bool:
    """Unit abilities work neither in an entropic scar nor against the units in one."""
    return "entropic-scar" not in galaxy.anomalies(game.systems[system])


def reinforcements(game: Game, seat: Seat, model: str) -> int:
    if model in UNLIMITED or seat == NEUTRAL:
        return 99
    placed = sum(unit.owner == seat and unit.model == model for unit in game.units.values())
    return max(0, stats(game, seat, model).pieces - placed)


def add(game: Game, owner: Seat, model: str, system: SystemId, planet: PlanetId | None = None, number: int = 1) -> None:
    for _ in range(number):
        unit = Unit(game.new_id(), owner, model, system, planet)
        game.units[unit.id] = unit
    galaxy.enter(game.systems[system])
    game.recheck()


def name(model: str, number: int = 1) -> str:
    one = model.replace("-", " ")
    return _NAMES.get(model, (one, f"{one}s"))[number != 1]


def describe(models: Iterable[str | Unit]) -> str:
    """Such as `1 carrier and 2 infantry`."""
    numbers = Counter(each if isinstance(each, str) else each.model for each in models)
    return listed(f"{numbers[model]} {name(model, numbers[model])}" for model in MODELS if numbers[model]) or "nothing"


def grouped(units: Iterable[Unit]) -> Mapping[str, list[Unit]]:
    """Units that are alike in every way, by a key that can be an option's id."""
    groups: dict[str, list[Unit]] = {}
    for unit in sorted(units, key=lambda unit: MODELS.index(unit.model)):
        groups.setdefault(f"{unit.model}/{unit.planet or unit.system}/{unit.damaged:d}", []).append(unit)
    return groups


def picked(groups: Mapping[str, list[Unit]], picks: Iterable[str]) -> list[Unit]:
    return [unit for key, number in Counter(picks).items() for unit in groups[key][:number]]


class Fate(StrEnum):
    DESTROYED = "destroyed"
    REMOVED = "removed"  # fires no "destroyed" ability and scores nothing
    PURGED = "purged"


class Loss(Record, tag="lose_units"):
    """Units of one owner leave the board. `by` is who is credited; `cause` is a kind of roll or a rule's name."""

    units: list[Unit]
    fate: Fate
    cause: str
    by: Seat | None = None

    def apply(self, game: Game) -> Steps:
        self.units = [unit for unit in self.units if game.units.pop(unit.id, None)]
        game.recheck()
        return []
