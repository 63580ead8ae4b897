"""Activating a system, and the five steps that follow."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate

from rules.core import facts, galaxy, limits, planets, production, shipyards, units
from rules.core.tactical import bombardment, combat_rounds, joint
from rules.core.tactical.cannon import SpaceCannon
from rules.core.tactical.course import Course
from rules.core.tactical.invasion import BeginInvasion, Custodians
from rules.core.tactical.joint import FRAME, Activation
from rules.core.tactical.routes import UNTIL_MOVED, Terrain
from rules.core.tactical.stowing import Embark
from rules.core.tactical.transit import Move
from rules.engine import frames
from rules.engine.frames import Enter
from rules.engine.hooks import Value
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.records import Record
from rules.engine.state import Game, Picks, Seat, SystemId
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count

MAY_REACTIVATE: Value[Seat, bool] = Value(lambda game, seat: False)  # a system that has their token
OFF_LIMITS: Value[Seat, tuple[SystemId, ...]] = Value(lambda game, seat: ())  # the player cannot activate them
# Systems whose activation would itself change how the player's ships move, so that their reach is worked out apart.
BECKONING: Value[Seat, tuple[SystemId, ...]] = Value(lambda game, seat: ())
# The same, where activating any one of a card's systems would show the reach of them all.
BECKONING_ALIKE: Value[Seat, tuple[SystemId, ...]] = Value(lambda game, seat: ())


def reach(game: Game, seat: Seat) -> Counter[SystemId]:
    """How many of the player's ships could move into each system, if it were activated."""
    active, game.memory(joint.Planning).seat = game.active_system, seat
    try:
        reached = _reach(game, seat)
        for alike in _beckoning(game, seat):
            game.active_system = alike[0]
            supposed = _reach(game, seat)
            for system in alike:
                reached[system] = supposed[system]
    finally:
        game.active_system = active
        game.forget(joint.Planning)
    return reached


def _beckoning(game: Game, seat: Seat) -> list[list[SystemId]]:
    """Those that the same cards affect are worked out together."""
    apart, by_card = BECKONING(game, seat), [change.amount for change in BECKONING_ALIKE.working(game, seat)]
    together: dict[tuple[bool, ...], list[SystemId]] = {}
    for system in dict.fromkeys(id for ids in by_card for id in ids if id not in apart):
        together.setdefault(tuple(system in ids for ids in by_card), []).append(system)
    return [*([system] for system in apart), *together.values()]


def _reach(game: Game, seat: Seat) -> Counter[SystemId]:
    terrain, reached = Terrain(game, seat), Counter[SystemId]()
    afloat = (unit for unit in units.owned(game, seat) if units.sails(game, unit))
    stretched: dict[SystemId, list[int]] = {}  # the boosts that each ship needs, if it needs any
    for ship, *alike in units.grouped(afloat).values():
        for system, routes in () if ship.system in terrain.locks(ship) else terrain.routes(ship).items():
            number = 0 if system == ship.system else 1 + len(alike)
            if needs := terrain.needs(routes):
                stretched.setdefault(system, []).extend([needs] * number)
            else:
                reached[system] += number
    for system, each in stretched.items():
        reached[system] += sum(total <= len(terrain.boosts) for total in accumulate(sorted(each)))
    return reached


def _shortcuts(game: Game, among: list[Option], yards: set[SystemId], reached: Counter[SystemId]) -> list[Option]:
    """Systems by their planets: those with one to take, then the player's yards, other planets and empty space."""
    ranked = []
    for option in (each for each in among if not each.why_not):
        here = galaxy.planets_in(game, game.systems[option.id])
        label = " / ".join(planets.name(game, planet) for planet in here) or option.label
        free = any(planet.controller is None for planet in here)
        ranked.append(((not free, option.id not in yards, not here, -reached[option.id]), Option(option.id, label)))
    return [option for _, option in sorted(ranked, key=lambda each: each[0])]


class ChooseSystem(Question, tag="choose_system"):
    """With `free`, no token is placed, and one that is there already does not matter."""

    doing = "take their turn"

    free: bool = False

    def run(self, game: Game) -> Steps | None:
        return None if self.free or (not game.acted and game.players[self.seat].tactic) else []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        reached = reach(game, seat)
        yards = shipyards.yards(game, seat)
        closed = {
            id: f"{change.by} forbids activating it."
            for change in OFF_LIMITS.working(game, seat)
            for id in change.amount
        }
        useful, rest, marks = list[Option](), list[Option](), []
        anywhere = self.free or MAY_REACTIVATE(game, seat)
        for system in galaxy.systems(game):
            why_not = (
                "it already has your command token."
                if seat in system.tokens and not anywhere
                else closed.get(system.id)
            )
            notes = [f"{count(reached[system.id], 'ship')} can reach it"] * bool(reached[system.id])
            notes += ["you can produce there"] * (system.id in yards)
            option = galaxy.option(game, system, why_not, "; ".join(notes))
            (useful if notes else rest).append(replace(option, group="Within reach" if notes else "Elsewhere"))
            marks += [system.hex] if notes and system.hex and not why_not else []
        text = "Which system do you activate? The map marks those that you can reach or produce in."
        exits = [Option("back", "Take no tactical action") if self.free else BACK]
        shortcuts = _shortcuts(game, useful, yards, reached)
        return Prompt(text, [*useful, *rest], "system", exits=exits, marks=tuple(marks), shortcuts=shortcuts)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [BACK.id]:
            return []
        system, allies = picks[0], facts.side(game, seat)[1:]
        steps = [Activation(seat, system, self.free), *(joint.Join(ally, system) for ally in allies), Act(seat, system)]
        return [Enter(FRAME, steps), Deactivate()]


class Act(Step, tag="tactical_steps"):
    """An ally who has joined in takes each step beside the active player."""

    seat: Seat
    system: SystemId

    def run(self, game: Game) -> Steps:
        seat, system, both = self.seat, self.system, joint.actors(game, self.seat)
        return [
            *(Embark(each, system) for each in both),
            ShipsMoved(seat, system),
            SpaceCannon(seat, system),
            SpaceCombats(seat, system),
            BeginInvasion(seat, system),
            *bombardment.by_side(facts.side(game, seat), system),
            *(Custodians(each, system) for each in reversed(both)),
            *(limits.Enforce(each, system) for each in facts.side(game, seat)),
            *(production.Produce(each, system) for each in both),
            *(EndTacticalAction(each, system) for each in both),
        ]


class ShipsMoved(Record, tag="ships_moved"):
    """All the moves of a tactical action are made. It does not happen unless something has arrived."""

    seat: Seat
    system: SystemId

    def describe(self, game: Game) -> str:
        return f"{game.name(self.seat)} has moved ships into {galaxy.name(game, game.systems[self.system])}."

    def run(self, game: Game) -> Steps:
        return super().run(game) if any(Move.arrivals(game, each) for each in facts.side(game, self.seat)) else []


class SpaceCombats(Step, tag="space_combats"):
    seat: Seat
    system: SystemId

    def run(self, game: Game) -> Steps:
        frames.expire(game, UNTIL_MOVED)
        if Move.arrivals(game):  # the movement step is over, so the nexus opens
            galaxy.enter(game.systems[self.system])
        present = units.owners(units.ships(game, self.system))
        foe = next((owner for owner in present if facts.is_opponent(game, self.seat, owner)), None)
        if foe is None or set(facts.side(game, self.seat)).isdisjoint(present):
            return []
        return [combat_rounds.fight(game, self.seat, foe, self.system), self]


class EndTacticalAction(Record, tag="end_tactical_action"):
    seat: Seat
    system: SystemId

    def describe(self, game: Game) -> str:
        return f"The tactical action of {game.name(self.seat)} is over."


class Deactivate(Step, tag="deactivate"):
    cleans_up = True

    def run(self, game: Game) -> Steps:
        game.active_system = None
        game.forget(Course)
        frames.expire(game, UNTIL_MOVED)
        return []
