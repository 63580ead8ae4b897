"""A card moves ships to an adjacent system, whatever their move values and whatever tokens lie there."""

from rules.core import galaxy, unit_options, units
from rules.core.tactical import loading
from rules.core.tactical.movement import EMPTY, room_aboard
from rules.core.tactical.routes import IMPASSABLE, NEBULA, Terrain
from rules.core.tactical.transit import Leg, Move, risks
from rules.core.units import GROUND_FORCES
from rules.engine.prompts import Prompt
from rules.engine.state import Game, Picks, Seat, SystemId, Unit
from rules.engine.steps import Question, Steps


def barrier(terrain: Terrain, system: SystemId) -> str | None:
    """Why the player's ships cannot be shifted there, if an anomaly is in the way."""
    anomaly = terrain.hinders(system, *IMPASSABLE, *[NEBULA] * (system in terrain.nebulae))
    return f"the ships cannot enter its {galaxy.ANOMALY_NAMES[anomaly]}." if anomaly else None


class Shift(Question, tag="shift_fleet"):
    """The ground forces that are aboard go too. The caller checks the limits afterwards."""

    doing = "load ground forces"
    needed = True

    origin: SystemId
    system: SystemId
    whole: bool = False  # everything in the space area goes, and not only ships and what they have room for
    forced: bool = False  # another player moves them, and nothing comes aboard from the planets

    def _movers(self, game: Game) -> list[Unit]:
        afloat = (unit for unit in units.at(game, self.origin, self.seat) if not unit.planet)
        return [u for u in afloat if units.is_ship(game, u) or (self.whole and u.model not in GROUND_FORCES)]

    def _troops(self, game: Game, *, landed: bool) -> list[Unit]:
        here = (unit for unit in units.at(game, self.origin, self.seat) if not units.is_ship(game, unit))
        return loading.best_first([u for u in here if u.model in GROUND_FORCES and bool(u.planet) == landed])

    def _room(self, game: Game) -> int:
        return sum(room_aboard(game, ship) for ship in self._movers(game)) - len(self._troops(game, landed=False))

    def run(self, game: Game) -> Steps | None:
        if self.system not in game.systems or not self._movers(game):
            return []
        may_load = not self.forced and self._room(game) > 0 and self._troops(game, landed=True)
        return None if may_load else self._set_off(game, [])

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = unit_options.options(game, units.grouped(self._troops(game, landed=True)), placed=True)
        room, fighters = self._room(game), sum(ship.model == "fighter" for ship in self._movers(game))
        shared = f", which your {units.describe(['fighter'] * fighters)} may need" * bool(fighters)
        text = f"Which ground forces come along from the planets? There is room for {room}{shared}."
        return Prompt(text, options, "cargo", 1, room, [EMPTY.id], [EMPTY])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        groups = units.grouped(self._troops(game, landed=True))
        return self._set_off(game, [] if picks == [EMPTY.id] else units.picked(groups, picks))

    def _set_off(self, game: Game, loaded: list[Unit]) -> Steps:
        terrain, path = Terrain(game, self.seat), [self.origin, self.system]
        movers, cargo = self._movers(game), [unit.id for unit in (*self._troops(game, landed=False), *loaded)]
        plainest = min(terrain.ways(*path), key=len)
        way, legs = sorted(plainest), []
        # A ship that a rift takes is lost with its own cargo.
        for convoy in [[ship] for ship in movers] if risks(terrain, path) else [movers]:
            room = sum(room_aboard(game, ship) for ship in convoy)
            legs.append(Leg([ship.id for ship in convoy], path, cargo[:room], way))
            cargo = cargo[room:]
        legs[0].cargo = [*(legs[0].cargo or ()), *cargo * self.whole]
        return [Move(self.seat, self.system, legs, direct=True, forced=self.forced)]
