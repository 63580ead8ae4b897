"""Action cards that answer another player's ships as they arrive."""

from dataclasses import replace

from rules.core import action_cards, adjacency, facts, unit_options, units
from rules.core.action_cards import KIND
from rules.core.effects import targets
from rules.core.tactical import cannon
from rules.core.tactical.action import ShipsMoved
from rules.core.tactical.movement import ChooseCargo
from rules.core.tactical.routes import IMPASSABLE, RIFT, UNTIL_MOVED, Terrain
from rules.core.tactical.transit import Leg
from rules.core.tactical.volleys import EXTRA_SHOTS, Kind, Roller, Shot
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Unit
from rules.engine.steps import Steps

station = Rule(KIND, "experimental-battlestation")


def _has_a_dock_in_range(game: Game, use: Use) -> bool:
    """Any dock would roll the same dice, so the player is not asked which."""
    moved = ShipsMoved.of(game, use.trigger)
    if not facts.is_opponent(game, use.seat, moved.seat) or not units.abilities_work(game, moved.system):
        return False
    near = {moved.system, *adjacency.adjacent(game, moved.system, use.seat)}
    docks = (dock for dock in units.owned(game, use.seat, "space-dock") if dock.system in near)
    in_range = any(units.is_able(game, dock) for dock in docks)
    return in_range and bool(cannon.targets(game, use.seat, moved.seat, moved.system, None))


@action_cards.played(
    station,
    Timing.AFTER,
    ShipsMoved,
    _has_a_dock_in_range,
    lambda game, use: "fire 3 dice at 5 from your space dock, with any other Space Cannon of yours",
)
def arm_the_dock(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(station.face, use.seat, UNTIL_MOVED))


station.gives_owner(cannon.MUST_FIRE, Layer.SET, True)


@station.modifies(EXTRA_SHOTS, Layer.ADD)
def open_fire(game: Game, source: Source, roller: Roller) -> tuple[Shot] | None:
    return (Shot("space-dock", 1, 5, 3),) if (roller.seat, roller.kind) == (source.owner, Kind.CANNON_OFFENSE) else None


rescue = Rule(KIND, "rescue")


def _is_under_attack(game: Game, use: Use) -> bool:
    moved = ShipsMoved.of(game, use.trigger)
    return facts.is_opponent(game, use.seat, moved.seat) and bool(units.ships(game, moved.system, use.seat))


def _reserves(game: Game, use: Use) -> dict[str, list[Unit]]:
    system = ShipsMoved.of(game, use.trigger).system
    ships = (unit for unit in units.owned(game, use.seat) if units.sails(game, unit) and unit.system != system)
    return dict(units.grouped(ships))


def _rescuers(game: Game, use: Use) -> Prompt:
    terrain, groups, options = Terrain(game, use.seat), _reserves(game, use), []
    if terrain.hinders(ShipsMoved.of(game, use.trigger).system, *IMPASSABLE):
        return Prompt("", [])
    for option in unit_options.options(game, groups, placed=True):
        start = game.systems[groups[option.id][0].system]
        why_not = "its system has your command token." if use.seat in start.tokens else None
        detail = "Must roll for a gravity rift" if terrain.hinders(start.id, RIFT) else ""
        options.append(replace(option, most=1, detail=detail, why_not=why_not))
    text = f"**{rescue.name}** would bring 1 of your ships there, from any distance."
    return targets.named(rescue.name, Prompt(text, options), "with")


def _rescuer(game: Game, use: Use) -> str:
    ship = _reserves(game, use)[use.target][0]
    return f", with their {units.name(ship.model)} {unit_options.where(game, ship)}"


@action_cards.played(rescue, Timing.AFTER, ShipsMoved, _is_under_attack, _rescuers, aim=_rescuer)
def come_to_the_rescue(game: Game, use: Use) -> Steps:
    system, ships = ShipsMoved.of(game, use.trigger).system, _reserves(game, use).get(use.target, [])
    return [ChooseCargo(use.seat, system, [Leg([ship.id], [ship.system, system])]) for ship in ships[:1]]
