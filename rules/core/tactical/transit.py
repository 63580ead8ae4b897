"""A declared move is carried out: the rifts take their toll, and the rest arrives."""

from rules.core import galaxy, limits, units
from rules.core.rolls import Roll
from rules.core.tactical.routes import RIFT, STRAIN, Route, Terrain
from rules.core.units import Fate
from rules.engine import frames
from rules.engine.records import Record
from rules.engine.state import Data, Game, Seat, SystemId, Unit
from rules.engine.steps import Step, Steps
from rules.engine.words import listed

HIGHEST_LOST = 3  # on a gravity rift roll


class Leg(Data):
    """Ships that travel together. A ship that risks a rift with cargo aboard has a leg of its own."""

    ships: list[int]
    path: list[SystemId] = []  # empty until its route is chosen
    cargo: list[int] | None = None  # None until it is loaded
    wormholes: list[str] = []  # of the watched kinds, those that it uses
    strained: bool = False
    boosts: int = 0  # that its ships need between them

    def follow(self, route: Route) -> None:
        self.path, self.wormholes, self.strained = list(route.path), sorted(route.wormholes), route.strained
        self.boosts, self.cargo = route.boosts, [] if route.unladen else None


def risks(terrain: Terrain, path: list[SystemId]) -> list[int]:
    """The places in a path at which a ship rolls for leaving a rift."""
    return [place for place, system in enumerate(path[:-1]) if terrain.hinders(system, RIFT)]


class Move(Record, tag="move_ships"):
    """Every move is declared, then the rifts are rolled, then all that survives arrives at once."""

    seat: Seat
    system: SystemId
    legs: list[Leg]
    retreat: bool = False
    direct: bool = False  # one of several that a card makes at once, which then checks the limits
    forced: bool = False  # another player moves them, so their owner has not moved anything
    lost_at: dict[int, int] = {}  # for each ship that a rift took, the place in its path
    arrived: list[int] = []
    boosts: list[str] = []  # the names of those that it has used

    def describe(self, game: Game) -> str:
        return f"{game.name(self.seat)} has moved ships into {galaxy.name(game, game.systems[self.system])}."

    def apply(self, game: Game) -> Steps:
        terrain, crossings = Terrain(game, self.seat), Steps()
        origins: dict[SystemId, tuple[list[Unit], list[Unit]]] = {}  # ships and cargo, whichever way each goes
        for number, leg in enumerate(self.legs):
            ships, cargo = (_present(game, ids) for ids in (leg.ships, leg.cargo or []))
            fleet, aboard = origins.setdefault(leg.path[0], ([], []))
            fleet += ships
            aboard += cargo
            crossings += [
                CrossRift(self.id, number, ship.id, place) for ship in ships for place in risks(terrain, leg.path)
            ]
        parts = []
        for origin, (fleet, aboard) in origins.items():
            carrying = f", carrying {units.describe(aboard)}," if aboard else ""
            parts.append(f"{units.describe(fleet)}{carrying} from {galaxy.name(game, game.systems[origin])}")
        to = f" to {galaxy.name(game, game.systems[self.system])}" if self.retreat else ""
        if needed := sum(leg.boosts for leg in self.legs):
            self.boosts = [boost.name for boost in terrain.boosts[:needed]]
        using = f", using {listed(self.boosts)}" * bool(self.boosts)
        game.tell(f"🚀 {game.name(self.seat)} {'retreats' if self.retreat else 'moves'} {'; '.join(parts)}{to}{using}.")
        # What a retreat leaves behind is all removed, so only its destination has limits to check.
        enforce = limits.Enforce(self.seat, self.system) if self.retreat else limits.EnforceEverywhere(self.seat)
        return [*crossings, Arrival(self.id), *[enforce] * (not self.direct)]

    @classmethod
    def arrivals(cls, game: Game, seat: Seat | None = None) -> set[int]:
        """What the moves of the innermost frame, anyone's or one player's, have brought to their destinations."""
        moves = frames.recorded(frames.innermost(game), cls)
        return {id for move in moves if seat in (None, move.seat) for id in move.arrived}


def _present(game: Game, ids: list[int]) -> list[Unit]:
    return [game.units[id] for id in ids if id in game.units]


class CrossRift(Step, tag="cross_rift"):
    move: int
    leg: int
    ship: int
    place: int
    roll: int = 0

    def run(self, game: Game) -> Steps:
        move, ship = Move.of(game, self.move), game.units.get(self.ship)
        leg = move.legs[self.leg]
        if ship is None or ship.id in move.lost_at:
            return []
        rift, origin = (galaxy.name(game, game.systems[leg.path[place]]) for place in (self.place, 0))
        highest = STRAIN(game, move.seat) if leg.strained and not self.place else HIGHEST_LOST
        if not self.roll:
            purpose = f"their {units.name(ship.model)} to leave the rift at {rift} (1–{highest} loses it)"
            roll = Roll(move.seat, purpose, quiet=True).numbered(game)
            self.roll = roll.id
            return [roll, self]
        result = Roll.of(game, self.roll).result
        fate = "it is lost" if result <= highest else "it survives"
        which = units.name(ship.model) + f" from {origin}" * (origin != rift)
        game.tell(f"🎲 The {which} rolls **{result}** leaving the rift at {rift}: {fate}.")
        if result <= highest:
            move.lost_at[ship.id] = self.place
        return []


class Arrival(Record, tag="arrival"):
    """The units of a move arrive. Its `after` comes before the fleet pool and capacity are checked."""

    move: int

    def apply(self, game: Game) -> Steps:
        move, losses = Move.of(game, self.move), Steps()
        for leg in move.legs:
            cargo = _present(game, leg.cargo or [])
            for ship in _present(game, leg.ships):
                if ship.id not in move.lost_at:
                    move.arrived.append(ship.id)
                    continue
                # Cargo that had yet to be picked up stays where it is.
                aboard = [unit for unit in cargo if unit.system in leg.path[: move.lost_at[ship.id] + 1]]
                if aboard:
                    game.tell(f"Lost with the {units.name(ship.model)}: {units.describe(aboard)}.")
                losses += units.losses([ship, *aboard], Fate.REMOVED, RIFT)
                cargo = []
            move.arrived += [unit.id for unit in cargo]
        for unit in _present(game, move.arrived):
            unit.system, unit.planet = move.system, None
        if move.arrived and move.retreat:  # after a tactical move, the nexus waits for the end of the movement step
            galaxy.enter(game.systems[move.system])
        game.recheck()
        return losses
