"""Survival Instinct, the flagship and the mech."""

from collections.abc import Mapping
from dataclasses import replace

from rules.core import adjacency, facts, galaxy, limits, unit_options, units
from rules.core.effects import losing, relocating, targets
from rules.core.tactical import combat, movement
from rules.core.tactical.combat import AnnounceRetreat, Combat, HitsTaken
from rules.core.tactical.joint import Activation
from rules.core.tactical.movement import ChooseCargo
from rules.core.tactical.routes import IMPASSABLE, Terrain
from rules.core.tactical.transit import Leg, Move
from rules.engine import frames
from rules.engine.abilities import Use
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, PlanetId, Seat, SystemId, Unit
from rules.engine.steps import Question, Steps

MOST = 2  # ships that answer an activation, and ground forces that answer each mech

instinct = Rule("abilities", "survival-instinct")


def _in_earshot(game: Game, seat: Seat, system: SystemId) -> list[Unit]:
    terrain = Terrain(game, seat)
    if terrain.hinders(system, *IMPASSABLE):
        return []
    near = {id for id, ways in terrain.links.items() if system in ways and seat not in game.systems[id].tokens}
    ships = (unit for unit in units.owned(game, seat) if unit.system in near and units.is_ship(game, unit))
    return [ship for ship in ships if units.of(game, ship).move]


def _is_threatened(game: Game, use: Use) -> bool:
    activation = Activation.of(game, use.trigger)
    if not facts.is_opponent(game, use.seat, activation.seat) or not units.ships(game, activation.system, use.seat):
        return False
    return bool(_in_earshot(game, use.seat, activation.system))


@instinct.reaction(Timing.AFTER, Activation, f"{instinct.name}: bring in ships", when=_is_threatened)
def close_ranks(game: Game, use: Use) -> Steps:
    return [Rally(use.seat, Activation.of(game, use.trigger).system)]


class Rally(Question, tag="survival_instinct"):
    doing = "bring in ships"

    system: SystemId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        ships = _in_earshot(game, seat, self.system)
        groups, best = units.grouped(ships), sorted(ships, key=unit_options.expendable)[-MOST:]
        text = f"Which ships, up to {MOST}, move to {galaxy.name(game, game.systems[self.system])}?"
        options, exits = unit_options.options(game, groups, placed=True), [movement.STAY] * bool(ships[1:])
        return Prompt(text, options, "ships", 1, MOST, unit_options.keys(groups, best), exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [movement.STAY.id]:
            return []
        terrain, going = Terrain(game, seat), units.picked(units.grouped(_in_earshot(game, seat, self.system)), picks)
        ways = {ship.id: min(sorted(way) for way in terrain.ways(ship.system, self.system)) for ship in going}
        legs = [Leg([ship.id], [ship.system, self.system], wormholes=ways[ship.id]) for ship in going]
        convoys = movement.convoys(game, terrain, legs)
        return [ChooseCargo(seat, self.system, convoys, direct=True), limits.EnforceEverywhere(seat)]


dispatch = Rule("units", "last-dispatch")


def _is_retreating(game: Game, use: Use) -> bool:
    """Leaving by a card that announces no retreat does not count."""
    move, fight = Move.of(game, use.trigger), combat.current(game)
    if not move.retreat or move.seat != use.seat or fight is None:
        return False
    records = frames.recorded_anywhere(game, AnnounceRetreat)
    announced = any(each.id > (fight.began or fight.id) for each in records)
    going = {id for leg in move.legs for id in leg.ships}
    return announced and any(ship.id in going for ship in units.owned(game, use.seat, "flagship"))


def _frail(game: Game, use: Use) -> Mapping[str, list[Unit]]:
    system = Move.of(game, use.trigger).legs[0].path[0]
    foes = (ship for ship in units.ships(game, system) if facts.is_opponent(game, use.seat, ship.owner))
    return units.grouped(s for s in foes if not units.of(game, s).sustains or units.is_silenced(game, s.owner, system))


def _parting_shots(game: Game, use: Use) -> Prompt:
    options = [replace(each, most=1) for each in unit_options.options(game, _frail(game, use), own=use.seat)]
    prompt = Prompt("You may destroy 1 ship as you go.", options, suggested=[option.id for option in options[:1]])
    return targets.named(dispatch.name, prompt)


@dispatch.reaction(Timing.WHEN, Move, "Destroy a ship", when=_is_retreating, targets=_parting_shots)
def fire_a_parting_shot(game: Game, use: Use) -> Steps:
    return losing.destroy(game, _frail(game, use).get(use.target, [])[:1], dispatch.name, use.seat)


alarum = Rule("units", "alarum")


class Muster(Question, tag="alarum"):
    doing = "bring in ground forces"

    planet: PlanetId

    def most(self, game: Game) -> int:
        return MOST * sum(unit.model == "mech" for unit in units.on(game, self.planet, self.seat))

    def reserves(self, game: Game) -> list[Unit]:
        if not self.most(game):
            return []
        near = adjacency.links(game, self.seat, moving=True)[game.planets[self.planet].system or ""]
        return [u for u in units.owned(game, self.seat, *units.GROUND_FORCES) if u.planet and u.system in near]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        reserves, most = self.reserves(game), self.most(game)
        groups, best = units.grouped(reserves), sorted(reserves, key=unit_options.expendable)[-most:]
        options, exits = unit_options.options(game, groups, placed=True), [movement.STAY] * bool(reserves[1:])
        text = f"Which ground forces, up to {most}, join the fight?"
        return Prompt(text, options, "units", 1, most, unit_options.keys(groups, best), exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks != [movement.STAY.id]:
            going = units.picked(units.grouped(self.reserves(game)), picks)
            relocating.to_planet(game, going, game.planets[self.planet], alarum.name)
        return []


def _call(game: Game, use: Use) -> Muster | None:
    fight = Combat.of(game, HitsTaken.of(game, use.trigger).combat)
    return call if fight.planet and (call := Muster(use.seat, fight.planet)).reserves(game) else None


@alarum.reaction(
    Timing.AFTER, HitsTaken, f"{alarum.name}: bring in ground forces", when=lambda *asked: _call(*asked) is not None
)
def sound_the_alarm(game: Game, use: Use) -> Steps:
    return [call] if (call := _call(game, use)) else []
