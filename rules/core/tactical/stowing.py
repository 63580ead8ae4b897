"""A move that is declared whole: finding routes and room aboard for the units named, and setting off."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from msgspec import structs

from rules.core import galaxy, limits, unit_options, units
from rules.core.tactical import course, movement
from rules.core.tactical.course import Course
from rules.core.tactical.movement import ChooseCargo, ChooseShips, room_aboard
from rules.core.tactical.routes import HASTENED, MAY_MOVE, Route, Terrain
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
    found = {ship.id: f"{card} forbids it." if card else reasons.get(key) for key in fleet for ship in fleet[key]}
    if HASTENED(game, seat):  # ships that are alike may then differ in reach
        terrain = Terrain(game, seat)
        found = {id: reason or terrain.why_not(game.units[id], system) for id, reason in found.items()}
    return found


def stow(
    game: Game, seat: Seat, system: SystemId, ships: Sequence[Unit], cargo: Sequence[Unit], via: Collection[SystemId]
) -> list[Leg]:
    """The safest legs that bring all this cargo. Each of the ships must have a way to the system."""
    terrain, room = Terrain(game, seat), sum(room_aboard(game, ship) for ship in ships)
    held = [unit for unit in cargo if unit.model not in units.STRUCTURES or not ships]
    if len(held) - len(limits.weightless(game, held)) * bool(room) > room:
        raise Refused(f"There is room aboard for {room or 'nothing'}, and {units.describe(held)} must be carried.")
    stops, ways = {unit.system for unit in cargo}, list[list[Route]]()
    for ship in ships:
        carries = room_aboard(game, ship) or len(held) < len(cargo)
        every = terrain.choices(ship, system, {*via, *(stops if carries else ())})
        needs, routes = terrain.needed(ship, system), [route for route in every if route.stops.issuperset(via)]
        if all(route.boosts > needs for route in routes):  # another ship may be the one to go that way
            routes += [route for route in every if route not in routes]
        if not carries:
            routes = list({route.boosts: route for route in reversed(routes)}.values())
        ways.append(sorted(routes, key=lambda route: route.boosts))
    if sum(routes[0].boosts for routes in ways) > (most := len(terrain.boosts)):
        far = units.describe(ship for ship, routes in zip(ships, ways, strict=True) if routes[0].boosts)
        raise Refused(f"With {terrain.boosted_by(most)} you have only +{most} move to share out: too little for {far}.")
    tries = [each for each in islice(_affordable(ways, most), MOST_TRIES) if any(r.stops.issuperset(via) for r in each)]
    if not tries:
        raise Refused(f"None of those ships has a way through {listed(_name(game, id) for id in via)}.")
    tries.sort(key=lambda routes: (sum(r.rifts + r.strained for r in routes), sum(r.boosts for r in routes)))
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


def _affordable(ways: list[list[Route]], boosts: int) -> Iterator[tuple[Route, ...]]:
    """Each choice of one route for every ship that needs no more than this many boosts in all."""
    if not ways:
        yield ()
        return
    spare = boosts - sum(routes[0].boosts for routes in ways[1:])
    for route in (route for route in ways[0] if route.boosts <= spare):
        yield from ((route, *rest) for rest in _affordable(ways[1:], boosts - route.boosts))


def _name(game: Game, system: SystemId) -> str:
    return galaxy.name(game, game.systems[system])


def _load(game: Game, terrain: Terrain, legs: list[Leg], cargo: Sequence[Unit]) -> list[Unit]:
    """Put the cargo aboard, shifting what is already loaded where that makes room. Gives what finds none."""
    room = [sum(room_aboard(game, game.units[id]) for id in leg.ships) for leg in legs]
    takes = [{unit.id for unit in movement.loadable(game, terrain, game.units[leg.ships[0]], [])} for leg in legs]
    takes = [set() if leg.cargo == [] else ids for leg, ids in zip(legs, takes, strict=True)]  # an unladen route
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

    light = limits.weightless(game, cargo)
    left = [unit for unit in sorted(cargo, key=lambda unit: unit.id) if unit not in light and not place(unit, set())]
    room = [each and each + len(light) for each in room]
    left += [unit for unit in light if unit.model not in units.STRUCTURES and not place(unit, set())]
    room = [each + len(light) for each in room]
    left += [unit for unit in light if unit.model in units.STRUCTURES and not place(unit, set())]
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
        if legs is not None and (renewed := self._renewed(game, legs, set_out.via)) is not None:
            return [ChooseCargo(self.seat, self.system, renewed)]
        if legs is not None:
            game.forget(Course)
            game.tell("Things have changed since you typed your move, so it is not made.", self.seat)
        return [ChooseShips(self.seat, self.system)]

    def _renewed(self, game: Game, legs: list[Leg], via: list[SystemId]) -> list[Leg] | None:
        """The same move, if it can still be made. A card that has been played since may have spared it a boost."""
        if not legs:
            return legs
        ships, cargo = sorted(id for leg in legs for id in leg.ships), [id for leg in legs for id in leg.cargo or ()]
        reasons = barred(game, self.seat, self.system)
        if any(id not in reasons or reasons[id] for id in ships) or any(id not in game.units for id in cargo):
            return None
        try:
            going = [game.units[id] for id in ships], [game.units[id] for id in cargo]
            fresh = stow(game, self.seat, self.system, *going, via)
        except Refused:
            return None
        now, then = ([structs.replace(leg, boosts=0) for leg in each] for each in (fresh, legs))
        return fresh if now == then else None
