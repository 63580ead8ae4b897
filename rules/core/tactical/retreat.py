"""Retreating from a space combat."""

from rules.core import facts, galaxy, tokens, units
from rules.core.tactical import movement
from rules.core.tactical.movement import ChooseCargo, Leg, Move
from rules.core.tactical.routes import IMPASSABLE, NEBULA, Terrain
from rules.core.units import Fate, Loss
from rules.engine.prompts import Option, Prompt
from rules.engine.state import NEUTRAL, Game, Picks, Seat, SystemId, Unit
from rules.engine.steps import Question, Step, Steps


def _mobile(game: Game, seat: Seat, system: SystemId) -> list[Unit]:
    return [ship for ship in units.ships(game, system, seat) if units.of(game, ship).move]


def destinations(game: Game, seat: Seat, system: SystemId) -> list[Option]:
    """Each adjacent system, with the reason if the player cannot retreat there."""
    if seat == NEUTRAL:
        return []
    terrain, options = Terrain(game, seat), []
    for there in (game.systems[id] for id in terrain.links[system]):
        why_not = None
        if anomaly := terrain.hinders(there.id, *IMPASSABLE, NEBULA):
            why_not = f"ships cannot retreat into its {galaxy.ANOMALY_NAMES[anomaly]}."
        elif facts.has_opposing_ships(game, seat, there):
            why_not = "another player has ships there."
        elif not units.at(game, there.id, seat) and all(p.controller != seat for p in galaxy.planets_in(game, there)):
            why_not = "you have no unit or planet there."
        options.append(galaxy.option(game, there, why_not))
    return options


def is_possible(game: Game, seat: Seat, system: SystemId) -> bool:
    return why_not(game, seat, system) is None


def why_not(game: Game, seat: Seat, system: SystemId) -> str | None:
    """The rule that keeps the player from announcing a retreat."""
    if not _mobile(game, seat, system):
        return "none of your ships there has a move value."
    if all(option.why_not for option in destinations(game, seat, system)):
        return "no adjacent system that you can enter is free of others' ships and holds a unit or planet of yours."
    return None


class Retreat(Question, tag="retreat"):
    doing = "retreat"
    needed = True

    system: SystemId

    def run(self, game: Game) -> Steps | None:
        ways = [] if _mobile(game, self.seat, self.system) else self.prompt(game, self.seat).suggested
        # The retreat is compulsory even if all that could move has been lost since it was announced.
        return [Regroup(self.seat, self.system, ways[0])] if ways else super().run(game)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        prompt = Prompt("Where do you retreat to?", destinations(game, seat, self.system), "system")
        prompt.suggested = [option.id for option in prompt.options[:1]]
        return prompt

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        legs = [Leg([ship.id], [self.system, picks[0]]) for ship in _mobile(game, seat, self.system)]
        convoys = movement.convoys(game, Terrain(game, seat), legs)
        return [ChooseCargo(seat, picks[0], convoys, retreat=True), Regroup(seat, self.system, picks[0])]

    def lapse(self, game: Game, why: str) -> Steps:
        game.tell(f"{game.name(self.seat)} has nowhere left to retreat to.")
        return []


class Regroup(Step, tag="regroup"):
    """What could neither move nor be carried is removed, and a token marks where the rest arrived."""

    seat: Seat
    system: SystemId
    destination: SystemId

    def run(self, game: Game) -> Steps:
        steps: Steps = [tokens.PlaceToken(self.seat, self.destination)] if Move.has_arrived(game) else []
        if left := [unit for unit in units.at(game, self.system, self.seat) if not unit.planet]:
            game.tell(f"{game.name(self.seat)} leaves {units.describe(left)} behind.")
            steps.append(Loss(left, Fate.REMOVED, "retreat"))
        return steps
