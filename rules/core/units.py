"""Units: what each player's can do, where they are, and losing them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from rules import catalog
from rules.catalog.schema import Unit as Stats
from rules.core import galaxy
from rules.engine import cards, hooks
from rules.engine.hooks import Source, Value
from rules.engine.records import Record
from rules.engine.state import NEUTRAL, CardId, Game, PlanetId, Seat, SystemId, Unit, Zone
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


class Amendment(NamedTuple):
    """While that card is in play, it rewrites every player's unit card of one model."""

    card: CardId
    rewrite: Callable[[Stats], Stats]
    blanks: bool = False  # the unit card's text stops working too


class Stock(NamedTuple):
    """One player's units of one model."""

    seat: Seat
    model: str


WITHHELD: Value[Stock, int] = Value(lambda game, stock: 0)  # pieces that are neither on the board nor in reinforcements
# By the face in `Unit.refit`, the numbers that such a unit has instead. It is no Value, as it is read so often.
REFITS: dict[str, Callable[[Game, Unit, Stats], Stats]] = {}
AMENDMENTS: dict[str, list[Amendment]] = {}  # by model; no Value either
# Each says whether a player's units in a system have lost their unit abilities. No Value either.
SILENCERS: list[Callable[[Game, Seat, SystemId], bool]] = []
COVERS: dict[str, tuple[CardId, Stats]] = {}  # by an upgrade's id: a card whose holder has that unit in its place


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
    card = _printed(game, owner, model)
    for each in _amendments(game, model) if model in AMENDMENTS else ():
        card = each.rewrite(card)
    return card


def _amendments(game: Game, model: str) -> list[Amendment]:
    among = (each for each in AMENDMENTS.get(model, ()) if not hooks.is_blank(game, each.card))
    return [each for each in among if each.card in game.cards and game.cards[each.card].zone is Zone.PLAY]


def _printed(game: Game, owner: Seat, model: str) -> Stats:
    if owner == NEUTRAL:
        return _NEUTRAL[model]
    player = game.players[owner]
    if model in player.unit_cards:
        return catalog.units[player.unit_cards[model]]
    first, upgrade = lineup(player.faction, game.sets).get(model) or (_NEUTRAL[model], None)
    if not upgrade or not has_technology_for(game, owner, upgrade):
        return first
    cover = COVERS.get(upgrade.id)
    return cover[1] if cover and cover[0] in game.cards and game.cards[cover[0]].holder == owner else upgrade


def has_technology_for(game: Game, seat: Seat, unit: Stats) -> bool:
    if not unit.technology or game.players[seat].unit_cards.get(unit.model) == unit.id:
        return True
    card = game.cards.get(cards.own_copy(f"technologies:{unit.technology}", seat))
    return card is not None and card.zone is not Zone.PURGED


def of(game: Game, unit: Unit) -> Stats:
    card = stats(game, unit.owner, unit.model)
    return REFITS[unit.refit](game, unit, card) if unit.refit else card


def is_ship(game: Game, unit: Unit) -> bool:
    """A refitted ground force may count as one."""
    return unit.model in SHIPS or (bool(unit.refit) and "ship" in of(game, unit).domain)


def sails(game: Game, unit: Unit) -> bool:
    """Whether it moves and retreats as a ship does. Unless it is a structure, it counts against the fleet pool too."""
    if unit.model in SHIPS:
        return True
    return (bool(unit.refit) or (unit.model in STRUCTURES and not unit.planet)) and of(game, unit).move > 0


def floats(game: Game, seat: Seat, model: str) -> bool:
    """Whether such a unit is placed in the space area, as a structure that can move is."""
    return model in SHIPS or (model in STRUCTURES and stats(game, seat, model).move > 0)


def _printed_abilities(game: Game, wanted: frozenset[str]) -> Iterator[Source]:
    """The text of a faction's unit card works for its player. The card looks for its own units."""
    sets = game.sets
    for seat in game.seating:
        player = game.players[seat]
        models = _own_models(player.faction, sets, wanted)
        for model in dict.fromkeys((*models, *player.unit_cards)) if models or player.unit_cards else ():
            if model not in AMENDMENTS or not any(each.blanks for each in _amendments(game, model)):
                yield Source(_printed(game, seat, model).face, seat)


@cache
def _own_models(faction: str | None, sets: tuple[str, ...], wanted: frozenset[str]) -> tuple[str, ...]:
    own = (card for pair in lineup(faction, sets).values() if pair[0].faction for card in pair if card)
    return tuple(card.model for card in own if card.face in wanted)


hooks.GRANTS[Stats.kind].append(hooks.Grant(_printed_abilities))


def owned(game: Game, seat: Seat, *models: str) -> list[Unit]:
    """The player's units on the board: of these models, if any are given."""
    return [unit for unit in game.units.values() if unit.owner == seat and (not models or unit.model in models)]


def at(game: Game, system: SystemId, owner: Seat | None = None) -> list[Unit]:
    """Every unit in a system, on its planets too."""
    return [unit for unit in game.units.values() if unit.system == system and owner in (None, unit.owner)]


def on(game: Game, planet: PlanetId, owner: Seat | None = None) -> list[Unit]:
    return [unit for unit in game.units.values() if unit.planet == planet and owner in (None, unit.owner)]


def ships(game: Game, system: SystemId, owner: Seat | None = None) -> list[Unit]:
    return [unit for unit in at(game, system, owner) if is_ship(game, unit)]


def is_ground_force(game: Game, unit: Unit) -> bool:
    """A structure may count as one."""
    return "ground-force" in of(game, unit).domain


def ground_forces(game: Game, planet: PlanetId, owner: Seat | None = None) -> list[Unit]:
    return [unit for unit in on(game, planet, owner) if is_ground_force(game, unit)]


def owners(units: Iterable[Unit]) -> list[Seat]:
    return list(dict.fromkeys(unit.owner for unit in units))


def abilities_work(game: Game, system: SystemId, seat: Seat | None = None) -> bool:
    """Unit abilities work neither in an entropic scar nor against the units in one. With `seat`, it is about theirs."""
    if seat is not None and is_silenced(game, seat, system):
        return False
    return "entropic-scar" not in galaxy.anomalies(game.systems[system])


def is_silenced(game: Game, seat: Seat, system: SystemId) -> bool:
    return any(silences(game, seat, system) for silences in SILENCERS)


def is_stowed(game: Game, unit: Unit) -> bool:
    """Whether it is a structure that has been carried into a space area, where its unit abilities do nothing."""
    return unit.model in STRUCTURES and not unit.planet and not of(game, unit).move


def is_able(game: Game, unit: Unit) -> bool:
    """Whether it can use its unit abilities."""
    return abilities_work(game, unit.system, unit.owner) and not is_stowed(game, unit)


def reinforcements(game: Game, seat: Seat, model: str) -> int:
    if model in UNLIMITED or seat == NEUTRAL:
        return 99
    placed = sum(unit.owner == seat and unit.model == model for unit in game.units.values())
    return max(0, stats(game, seat, model).pieces - placed - WITHHELD(game, Stock(seat, model)))


def add(
    game: Game, owner: Seat, model: str, system: SystemId, planet: PlanetId | None = None, number: int = 1
) -> list[int]:
    """Gives the new units' ids."""
    ids = [game.new_id() for _ in range(number)]
    game.units |= {id: Unit(id, owner, model, system, planet) for id in ids}
    galaxy.enter(game.systems[system])
    game.recheck()
    return ids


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
    ordered = sorted(units, key=lambda unit: (MODELS.index(unit.model), unit.owner))
    mixed = any(unit.owner != ordered[0].owner for unit in ordered)
    for unit in ordered:
        key = f"{unit.model}/{unit.planet or unit.system}/{unit.damaged:d}" + "g" * unit.galvanized
        groups.setdefault(f"{key}/{unit.owner}" if mixed else key, []).append(unit)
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

    def describe(self, game: Game) -> str:
        return f"{game.name(self.units[0].owner)} loses {describe(self.units)}." if self.units else ""

    def apply(self, game: Game) -> Steps:
        self.units = [unit for unit in self.units if game.units.pop(unit.id, None)]
        game.recheck()
        return []


def losses(lost: Sequence[Unit], fate: Fate, cause: str, by: Seat | None = None) -> Steps:
    """One `Loss` for each owner."""
    return [Loss([unit for unit in lost if unit.owner == owner], fate, cause, by) for owner in owners(lost)]
