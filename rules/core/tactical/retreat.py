"""Retreating from a space combat."""

from dataclasses import replace

from rules.core import facts, galaxy, limits, tokens, units
from rules.core.tactical import movement
from rules.core.tactical.movement import ChooseCargo
from rules.core.tactical.routes import IMPASSABLE, NEBULA, Terrain
from rules.core.tactical.transit import Leg, Move
from rules.core.units import Fate, Loss
from rules.engine.hooks import Permission, Value
from rules.engine.prompts import Option, Prompt
from rules.engine.state import NEUTRAL, Game, Picks, Seat, System, SystemId, Unit
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import listed

# Whether a system is one that the player may retreat to for a card's sake, with no unit or planet there.
REFUGE: Value[tuple[Seat, SystemId], bool] = Value(lambda game, asked: False)
MAY_RETREAT: Permission[Seat] = Permission()  # even by a card


def _mobile(game: Game, seat: Seat, system: SystemId) -> list[Unit]:
    """Allies retreat together."""
    here = (unit for each in facts.side(game, seat) for unit in units.at(game, system, each))
    return [u for u in here if (units.is_ship(game, u) or units.sails(game, u)) and units.of(game, u).move]


def destinations(game: Game, seat: Seat, system: SystemId, *, anywhere: bool = False) -> list[Option]:
    """Each way to an adjacent system, with the reason if it is barred. `anywhere` needs no unit or planet there."""
    if seat == NEUTRAL or not MAY_RETREAT(game, seat):
        return []
    terrain, options = Terrain(game, seat), []
    for there in (game.systems[id] for id in terrain.links[system]):
        why_not = _barred(terrain, there, anywhere=anywhere)
        option, ways = galaxy.option(game, there, why_not), terrain.ways(system, there.id)
        for way in ways:
            by = f", by {listed(way)} wormhole" if way and ways[1:] else ""
            options.append(
                replace(
                    option, id=" ".join([there.id, *way]), label=option.label + by, aliases=() if by else option.aliases
                )
            )
    return options


def _barred(terrain: Terrain, there: System, *, anywhere: bool = False) -> str | None:
    game, seat = terrain.game, terrain.seat
    if anomaly := terrain.hinders(there.id, *IMPASSABLE, NEBULA):
        return f"ships cannot retreat into its {galaxy.ANOMALY_NAMES[anomaly]}."
    if facts.has_opposing_ships(game, seat, there):
        return "another player has ships there."
    if not (anywhere or _has_foothold(game, facts.side(game, seat), there) or REFUGE(game, (seat, there.id))):
        return "you have no unit or planet there."
    return None


def _has_foothold(game: Game, side: list[Seat], system: System) -> bool:
    held = any(planet.controller in side for planet in galaxy.planets_in(game, system))
    return held or any(unit.owner in side for unit in units.at(game, system.id))


def is_possible(game: Game, seat: Seat, system: SystemId) -> bool:
    return why_not(game, seat, system) is None


def why_not(game: Game, seat: Seat, system: SystemId) -> str | None:
    """The rule that keeps the player from announcing a retreat."""
    if barred := MAY_RETREAT.forbidden_by(game, seat):
        return f"{barred} forbids it."
    if not _mobile(game, seat, system):
        return "none of your ships there has a move value."
    terrain = Terrain(game, seat)
    if seat == NEUTRAL or all(_barred(terrain, game.systems[id]) for id in terrain.links[system]):
        return "no adjacent system that you can enter is free of others' ships and holds a unit or planet of yours."
    return None


class Retreat(Question, tag="retreat"):
    """With `only`, just those ships leave, with their cargo, and the rest fight on."""

    doing = "retreat"
    needed = True
    system: SystemId
    anywhere: bool = False
    marks: bool = True  # a command token goes where they arrive
    only: list[int] = []

    def run(self, game: Game) -> Steps | None:
        ways = [] if _mobile(game, self.seat, self.system) else self.prompt(game, self.seat).suggested
        # The retreat is compulsory even if all that could move has been lost since it was announced.
        return self.answer(game, self.seat, ways) if ways else super().run(game)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = destinations(game, seat, self.system, anywhere=self.anywhere)
        prompt = Prompt("Where do you retreat to?", options, "system")
        prompt.suggested = [option.id for option in prompt.options[:1]]
        return prompt

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        (there, *wormholes), side, moves = picks[0].split(), facts.side(game, seat), Steps()
        for owner in side:
            ships = (s for s in _mobile(game, seat, self.system) if s.owner == owner and s.id in (self.only or [s.id]))
            legs = [Leg([ship.id], [self.system, there], wormholes=wormholes) for ship in ships]
            convoys = movement.convoys(game, Terrain(game, owner), legs)
            moves.append(ChooseCargo(owner, there, convoys, retreat=True, partial=bool(self.only)))
        return [*moves, *(Regroup(owner, self.system, there, self.marks, not self.only) for owner in side)]

    def lapse(self, game: Game, why: str) -> Steps:
        game.tell(f"{game.name(self.seat)} has nowhere left to retreat to.")
        return []


class Regroup(Step, tag="regroup"):
    """What could neither move nor be carried is removed, and a token marks where the rest arrived."""

    seat: Seat
    system: SystemId
    destination: SystemId
    marks: bool
    whole: bool

    def run(self, game: Game) -> Steps:
        arrived = any(unit.id in Move.arrivals(game) for unit in units.at(game, self.destination, self.seat))
        steps: Steps = [tokens.PlaceToken(self.seat, self.destination)] if arrived and self.marks else []
        if self.whole and (left := [unit for unit in units.at(game, self.system, self.seat) if not unit.planet]):
            game.tell(f"{game.name(self.seat)} leaves {units.describe(left)} behind.")
            steps.append(Loss(left, Fate.REMOVED, "retreat"))
        return [*steps, limits.Enforce(self.seat, self.destination)]
