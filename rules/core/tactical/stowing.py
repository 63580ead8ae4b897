"""A move that is declared whole: finding routes and room aboard for the units named, and setting off."""

from collections.abc import Collection, Sequence
from itertools import islice, product

from rules.core import galaxy, unit_options, units
from rules.core.tactical import course, movement
from rules.core.tactical.course import Course
from rules.core.tactical.movement import ChooseCargo, ChooseShips, room_aboard
from rules.core.tactical.routes import MAY_MOVE, Route, Terrain
from rules.core.tactical.transit import Leg
from rules.engine.errors import Refused
from rules.engine.state import Game, Seat, SystemId, Unit
from rules.engine.steps import Step, Steps
from rules.engine.words import listed

MOST_TRIES = 200  # combinations of routes; few ships have more than one worth trying


def barred(game: Game, seat: Seat, system: SystemId) -> dict[int, str | None]:
    """For each ship that the player has yet to move, the rule that keeps it from the active system, if one does."""
    question = ChooseShips(seat, system)
    prompt, card = question.prompt(game, seat), MAY_MOVE.forbidden_by(game, seat)
    reasons = {option.id: option.why_not for option in prompt.left_out}
    fleet = question.fleet(game)
    return {ship.id: f"{card} forbids it." if card else reasons.get(key) for key in fleet for ship in fleet[key]}


def stow(
    game: Game, seat: Seat, system: SystemId, ships: Sequence[Unit], cargo: Sequence[Unit], via: Collection[SystemId]
) -> list[Leg]:
    """The safest legs that bring all this cargo. Each of the ships must have a way to the system."""
    terrain, room = Terrain(game, seat), sum(room_aboard(game, ship) for ship in ships)
    if len(cargo) > room:
        raise Refused(f"There is room aboard for {room or 'nothing'}, and {units.describe(cargo)} must be carried.")
    stops, ways = {unit.system for unit in cargo}, list[list[Route]]()
    for ship in ships:
        routes = terrain.choices(ship, system, {*via, *(stops if room_aboard(game, ship) else ())})
        routes = [route for route in routes if route.stops.issuperset(via)] or routes
        ways.append(routes if room_aboard(game, ship) else routes[:1])
    if not any(routes[0].stops.issuperset(via) for routes in ways):
        raise Refused(f"None of those ships has a way through {listed(_name(game, id) for id in via)}.")
    tries = sorted(islice(product(*ways), MOST_TRIES), key=lambda routes: sum(r.rifts + r.strained for r in routes))
    left_over = []
    for chosen in tries:
        legs = [Leg([ship.id]) for ship in ships]
        for leg, route in zip(legs, chosen, strict=True):
            leg.follow(route)
        legs = movement.convoys(game, terrain, legs)
        left_over.append(_load(game, terrain, legs, cargo))
        if not left_over[-1]:
            return legs
    unit = min(left_over, key=len)[0]
    locked = unit.system in terrain.locked
    why = "its system has your command token" if locked else "no ship with room for it can pass that way"
    raise Refused(f"The {units.name(unit.model)} {unit_options.where(game, unit)} cannot be picked up: {why}.")


def _name(game: Game, system: SystemId) -> str:
    return galaxy.name(game, game.systems[system])


def _load(game: Game, terrain: Terrain, legs: list[Leg], cargo: Sequence[Unit]) -> list[Unit]:
    """Put the cargo aboard, shifting what is already loaded where that makes room. Gives what finds none."""
    room = [sum(room_aboard(game, game.units[id]) for id in leg.ships) for leg in legs]
    takes = [{unit.id for unit in movement.loadable(game, terrain, game.units[leg.ships[0]], [])} for leg in legs]
    holds: list[list[Unit]] = [[] for _ in legs]

    def place(unit: Unit, tried: set[int]) -> bool:
        able = [n for n, leg in enumerate(legs) if unit.id in takes[n] and unit.system in leg.path]
        for n in sorted(able, key=lambda n: (len(holds[n]) >= room[n], legs[n].path[0] != unit.system)):
            if n in tried:
                continue
            tried.add(n)
            if len(holds[n]) < room[n]:
                holds[n].append(unit)
                return True
            for spot, other in enumerate(holds[n]):
                if place(other, tried):
                    holds[n][spot] = unit
                    return True
        return False

    left = [unit for unit in sorted(cargo, key=lambda unit: unit.id) if not place(unit, set())]
    for leg, hold in zip(legs, holds, strict=True):
        leg.cargo = sorted(unit.id for unit in hold)
    return left


class Embark(Step, tag="embark"):
    """The movement step. It follows the player's course, unless a card or an edit has changed what that comes to."""

    seat: Seat
    system: SystemId

    def run(self, game: Game) -> Steps:
        set_out = course.of(game, self.seat, self.system)
        legs, set_out.legs = set_out.legs, None
        if legs is not None and self._holds(game, legs, set_out.via):
            return [ChooseCargo(self.seat, self.system, legs)]
        if legs is not None:
            game.forget(Course)
            game.tell("Things have changed since you typed your move, so it is not made.", self.seat)
        return [ChooseShips(self.seat, self.system)]

    def _holds(self, game: Game, legs: list[Leg], via: list[SystemId]) -> bool:
        if not legs:
            return True
        ships, cargo = sorted(id for leg in legs for id in leg.ships), [id for leg in legs for id in leg.cargo or ()]
        reasons = barred(game, self.seat, self.system)
        if any(id not in reasons or reasons[id] for id in ships) or any(id not in game.units for id in cargo):
            return False
        try:
            going = [game.units[id] for id in ships], [game.units[id] for id in cargo]
            return stow(game, self.seat, self.system, *going, via) == legs
        except Refused:
            return False
