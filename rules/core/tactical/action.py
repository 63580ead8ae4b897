"""Activating a system, and the five steps that follow."""

from collections import Counter
from dataclasses import replace

from rules.core import facts, galaxy, limits, production, units
from rules.core.tactical import combat
from rules.core.tactical.bombardment import Bombard
from rules.core.tactical.cannon import SpaceCannon
from rules.core.tactical.invasion import Custodians
from rules.core.tactical.movement import ChooseShips, Move
from rules.core.tactical.routes import Terrain
from rules.engine.frames import Enter
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.records import Record
from rules.engine.state import Game, Picks, Seat, SystemId
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count

FRAME = "tactical"


def reach(game: Game, seat: Seat) -> Counter[SystemId]:
    """How many of the player's ships could move into each system."""
    terrain, reached = Terrain(game, seat), Counter[SystemId]()
    afloat = (unit for unit in game.units.values() if unit.owner == seat and unit.model in units.SHIPS)
    for ship, *alike in units.grouped(afloat).values():
        for system in () if ship.system in terrain.locked else terrain.routes(ship):
            reached[system] += 0 if system == ship.system else 1 + len(alike)
    return reached


class ChooseSystem(Question, tag="choose_system"):
    """With `free`, no token is placed, and one that is there already does not matter."""

    doing = "take their turn"

    free: bool = False

    def run(self, game: Game) -> Steps | None:
        return None if self.free or (not game.acted and game.players[self.seat].tactic) else []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        reached = reach(game, seat)
        makers = (unit for unit in game.units.values() if unit.owner == seat and unit.model not in units.SHIPS)
        yards = {unit.system for unit in makers if unit.model != "infantry" and production.production_value(game, unit)}
        useful, rest, marks = list[Option](), list[Option](), []
        for system in galaxy.systems(game):
            why_not = "it already has your command token." if seat in system.tokens and not self.free else None
            notes = [f"{count(reached[system.id], 'ship')} can reach it"] * bool(reached[system.id])
            notes += ["you can produce there"] * (system.id in yards)
            option = galaxy.option(game, system, why_not, "; ".join(notes))
            (useful if notes else rest).append(replace(option, group="Within reach" if notes else "Elsewhere"))
            marks += [system.hex] if notes and system.hex and not why_not else []
        text = "Which system do you activate? The map marks those that you can reach or produce in."
        exits = [Option("back", "Take no tactical action") if self.free else BACK]
        return Prompt(text, [*useful, *rest], "system", exits=exits, marks=tuple(marks))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [BACK.id]:
            return []
        system = picks[0]
        steps = [
            Activation(seat, system, self.free),
            ChooseShips(seat, system),
            SpaceCannon(seat, system),
            SpaceCombats(seat, system),
            Bombard(seat, system),
            Custodians(seat, system),
            limits.Enforce(seat, system),
            production.Produce(seat, system),
            EndTacticalAction(seat, system),
        ]
        return [Enter(FRAME, steps), Deactivate()]


class Activation(Record, tag="activation"):
    seat: Seat
    system: SystemId
    free: bool = False

    def describe(self, game: Game) -> str:
        return f"{game.name(self.seat)} activates **{galaxy.name(game, game.systems[self.system])}**."

    def apply(self, game: Game) -> Steps:
        if not self.free:
            game.players[self.seat].tactic -= 1
            game.systems[self.system].tokens.append(self.seat)
        game.acted, game.active_system = True, self.system
        game.tell(f"📍 {self.describe(game)}")
        return []


class SpaceCombats(Step, tag="space_combats"):
    seat: Seat
    system: SystemId

    def run(self, game: Game) -> Steps:
        if Move.has_arrived(game):  # the movement step is over, so the nexus opens
            galaxy.enter(game.systems[self.system])
        present = units.owners(units.ships(game, self.system))
        foe = next((owner for owner in present if facts.is_opponent(game, self.seat, owner)), None)
        return (
            [] if foe is None or self.seat not in present else [combat.fight(game, self.seat, foe, self.system), self]
        )


class EndTacticalAction(Record, tag="end_tactical_action"):
    seat: Seat
    system: SystemId


class Deactivate(Step, tag="deactivate"):
    def run(self, game: Game) -> Steps:
        game.active_system = None
        return []
