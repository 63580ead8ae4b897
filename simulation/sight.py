"""What a seat knows of the board, and what it makes of it. Nothing here reads a hidden card or the dice."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from rules import catalog
from rules.core import facts, galaxy, goods, planets, production, shipyards, units
from rules.core.tactical.invasion import CUSTODIANS_COST
from rules.core.tactical.routes import Terrain
from rules.engine import abilities, cards, hooks
from rules.engine.abilities import Ability
from rules.engine.state import Game, Seat, SystemId, Unit

RICH = 5  # trade goods
DARING = 0.6  # the least share of an opponent's strength that a fleet attacks with


class Sight:
    def __init__(self, game: Game, seat: Seat) -> None:
        self._game, self._seat = game, seat
        self.sheet = game.players[seat]

    @cached_property
    def mine(self) -> list[Unit]:
        return [unit for unit in self._game.units.values() if unit.owner == self._seat]

    @cached_property
    def resources(self) -> int:
        return goods.available(self._game, self._seat, "resources")

    @cached_property
    def _event_actions(self) -> list[Ability]:
        every = (ability for face in hooks.table_rules(self._game) for ability in abilities.ACTIONS.get(face, ()))
        return [ability for ability in every if not ability.anytime]

    @property
    def has_event_action(self) -> bool:
        uses = (
            use for each in self._event_actions for _, use in abilities.actions(self._game, self._seat, face=each.face)
        )
        return any(use.is_action and not abilities.option(self._game, use).why_not for use in uses)

    def use_of_technology(self, face: str) -> float:
        """Most for one that an event's action exhausts, and then for those on the way to it."""
        wanted = (ability.exhausts for ability in self._event_actions if ability.exhausts)
        goals = [catalog.technologies.printing(cards.id_of(each), self._game.sets) for each in wanted]
        if any(goal.face == face for goal in goals):
            return 200
        colour = getattr(catalog.faces.get(face), "colour", None)
        return 20 if any(colour in goal.prerequisites for goal in goals) else 1

    @property
    def is_rich(self) -> bool:
        return self.sheet.goods >= RICH

    def ring(self, planet: str) -> int:
        system = self._game.planets[planet].system if planet in self._game.planets else None
        hex = self._game.systems[system].hex if system else None
        return hex.ring if hex else 2

    def prize(self, id: str) -> float:
        """How much a planet tempts an attacker: most if it is a home, or has something on it besides units."""
        planet = self._game.planets.get(id)
        if planet is None:
            return 1
        return 1 + 10 * planets.is_home(self._game, planet) + 20 * len(planets.MARKERS(self._game, planet))

    def price(self, model: str) -> tuple[int, int]:
        """A cost, and how many units it buys."""
        stats = units.stats(self._game, self._seat, model)
        return stats.cost or 0, production.PER_COST(self._game, units.Stock(self._seat, model))

    @property
    def fleet_room(self) -> int:
        """How many more ships the fleet pool allows in the active system."""
        there = self._game.active_system
        return self.sheet.fleet - sum(u.system == there and u.model in units.SHIPS[:-1] for u in self.mine)

    @cached_property
    def _within_reach(self) -> dict[SystemId, list[Unit]]:
        terrain, found = Terrain(self._game, self._seat), defaultdict[SystemId, list[Unit]](list)
        for ship in self.mine:
            if ship.model in units.SHIPS and ship.system not in terrain.locked:
                for system in terrain.routes(ship):
                    found[system] += [ship] * (system != ship.system)
        return found

    def _strength(self, force: Iterable[Unit]) -> float:
        cards = (units.of(self._game, unit) for unit in force)
        return sum(
            (11 - each.combat.hit) * each.combat.dice / 10 + 0.4 + each.sustains / 2 for each in cards if each.combat
        )

    def appeal(self, id: SystemId) -> float:
        """What activating a system would be worth: planets to take, a fight that can be won, or a place to build."""
        game, seat = self._game, self._seat
        if id not in game.systems:
            return 0
        here, fleet = units.at(game, id), self._within_reach.get(id, [])
        builds = any(unit.owner == seat and shipyards.production_value(game, unit) for unit in here)
        worth = min(self.resources, 8) * 0.6 * builds
        if not fleet:
            return worth
        foes = [unit for unit in here if unit.model in units.SHIPS and facts.is_opponent(game, seat, unit.owner)]
        if foes:
            worth += 5 if self._strength(fleet) >= DARING * self._strength(foes) else 0.5
        ports = {ship.system for ship in fleet if units.of(game, ship).capacity}
        troops = sum(unit.model in units.GROUND_FORCES and unit.system in ports for unit in self.mine)
        for planet in galaxy.planets_in(game, game.systems[id]):
            guards = sum(unit.planet == planet.id and unit.model in units.GROUND_FORCES for unit in here)
            if planet.controller == seat or troops < max(1, guards):
                continue
            troops -= guards + 1
            if planet.id != game.mecatol:
                worth += 4.5 if planet.controller is None else 3.5 + 6 * bool(planets.MARKERS(game, planet))
            elif not game.custodians or goods.available(game, seat, "influence") >= CUSTODIANS_COST:
                worth += 9
        # With nothing better to do, ships make for the centre, where the fighting is.
        hex = game.systems[id].hex
        return worth + 1.5 - 0.3 * (hex.ring if hex else 2)
