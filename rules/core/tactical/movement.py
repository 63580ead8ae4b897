"""Moving ships: which go, by what route, with what aboard, and what the rifts take."""

from dataclasses import replace

from rules.core import galaxy, limits, unit_options, units
from rules.core.tactical import loading
from rules.core.tactical.routes import MAY_MOVE, RIFT, Route, Terrain
from rules.core.units import CARGO, GROUND_FORCES, SHIPS, STRUCTURES, Fate, Loss
from rules.engine import dice, frames
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.state import Data, Game, Picks, Seat, SystemId, Unit
from rules.engine.steps import Question, Steps
from rules.engine.words import count, listed, sentence

STAY = Option("nothing", "Move nothing", aliases=("none", "nothing"))
EMPTY = Option("nothing", "Carry nothing", aliases=("none", "nothing"))
HIGHEST_LOST = 3  # on a gravity rift roll
NOT_SHIPS = [  # never offered, but a player who types one is told why
    Option(model, sentence(units.name(model)), aliases=unit_options.aliases(model), why_not=why_not)
    for models, why_not in (
        (GROUND_FORCES, "ground forces are carried. Name only the ships; you load them next."),
        (STRUCTURES, "structures never move."),
    )
    for model in models
]


class Leg(Data):
    """Ships that travel together. A ship that risks a rift with cargo aboard has a leg of its own."""

    ships: list[int]
    path: list[SystemId] = []  # empty until its route is chosen
    cargo: list[int] | None = None  # None until it is loaded


def _loadable(game: Game, terrain: Terrain, legs: list[Leg]) -> list[Unit]:
    taken = {id for leg in legs for id in (*leg.ships, *(leg.cargo or ()))}
    mine = (unit for unit in game.units.values() if unit.owner == terrain.seat and unit.model in CARGO)
    return [unit for unit in mine if unit.id not in taken and unit.system not in terrain.locked]


def _routes(game: Game, terrain: Terrain, ship: Unit, target: SystemId, legs: list[Leg]) -> list[Route]:
    stops = {unit.system for unit in _loadable(game, terrain, legs)} if units.of(game, ship).capacity else set()
    return terrain.choices(ship, target, stops)


class ChooseShips(Question, tag="choose_ships"):
    doing = "move"

    system: SystemId

    def run(self, game: Game) -> Steps | None:
        if reason := MAY_MOVE.forbidden_by(game, self.seat):
            game.tell(f"{game.name(self.seat)} cannot move ships there ({reason}).")
            return []
        return super().run(game)

    def _fleet(self, game: Game) -> dict[str, list[Unit]]:
        return dict(units.grouped(u for u in game.units.values() if u.owner == self.seat and u.model in SHIPS))

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        terrain, groups, options = Terrain(game, seat), self._fleet(game), []
        for option in unit_options.options(game, groups, placed=True):
            ship = groups[option.id][0]
            why_not, detail = terrain.why_not(ship, self.system), ""
            if ship.system == self.system:
                fetches = not why_not and self._fetches(game, terrain, ship)
                why_not, detail = None if fetches else "it is there already.", "Leaves to fetch cargo, and returns"
            elif not why_not and terrain.choices(ship, self.system, ())[0].rifts:
                detail = "Must roll for a gravity rift"
            options.append(replace(option, detail=detail, why_not=why_not))
        able = sum(option.most for option in options if not option.why_not)
        there = sum(ship.model != "fighter" for ship in units.ships(game, self.system, seat))
        text = (
            f"Which ships move to {galaxy.name(game, game.systems[self.system])}? "
            f"Your fleet pool is {game.players[seat].fleet}{f', with {there} there already' if there else ''}."
        )
        return Prompt(text, [*options, *NOT_SHIPS], "ships", 1, able, exits=[STAY] * bool(able))

    def _fetches(self, game: Game, terrain: Terrain, ship: Unit) -> bool:
        """Whether leaving and returning could bring cargo from elsewhere, or lift troops to take a planet here."""
        stops = {stop for route in _routes(game, terrain, ship, self.system, []) for stop in route.stops}
        grounded = any(unit.planet and unit.model in GROUND_FORCES for unit in units.at(game, self.system, self.seat))
        return bool(stops - {self.system} or (stops and grounded and loading.prizes(game, self.seat, self.system)))

    def lapse(self, game: Game, why: str) -> Steps:
        """One who has nothing in the system surely meant to move there, so they are told why they cannot."""
        if not units.at(game, self.system, self.seat):
            terrain, lines = Terrain(game, self.seat), dict[str | None, str]()
            for ship, *_ in self._fleet(game).values():
                if units.of(game, ship).move:
                    which = f"{sentence(units.name(ship.model))} {unit_options.where(game, ship)}"
                    lines.setdefault(terrain.why_not(ship, self.system), which)
            reasons = "".join(f"\n-# {which}: {reason}" for reason, which in lines.items())
            game.tell(f"No ship of {game.name(self.seat)} can move there.{reasons}")
        return []

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [STAY.id]:
            return []
        ships = units.picked(self._fleet(game), picks)
        return [ChooseRoute(seat, self.system, [Leg([ship.id]) for ship in ships])]


class Voyage(Question):
    """A question on the way to a move. Units that an edit has taken away meanwhile are forgotten."""

    doing = "move"
    needed = True

    system: SystemId
    legs: list[Leg]
    retreat: bool = False

    def prune(self, game: Game) -> None:
        for leg in self.legs:
            leg.ships = [id for id in leg.ships if id in game.units]
        self.legs = [leg for leg in self.legs if leg.ships]


class ChooseRoute(Voyage, tag="choose_route"):
    def run(self, game: Game) -> Steps | None:
        self.prune(game)
        terrain = Terrain(game, self.seat)
        for leg in [leg for leg in self.legs if not leg.path]:
            routes = self._routes(game, terrain, leg)
            if routes[1:]:
                return None
            if routes:
                leg.path = list(routes[0].path)
            else:
                ship = game.units[leg.ships[0]]
                game.tell(f"The {units.name(ship.model)} {unit_options.where(game, ship)} no longer has a way there.")
                self.legs.remove(leg)
        return [ChooseCargo(self.seat, self.system, convoys(game, terrain, self.legs))]

    def _routes(self, game: Game, terrain: Terrain, leg: Leg) -> list[Route]:
        return _routes(game, terrain, game.units[leg.ships[0]], self.system, self.legs)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        leg, terrain = next(leg for leg in self.legs if not leg.path), Terrain(game, seat)
        ship, options = game.units[leg.ships[0]], []
        for route in self._routes(game, terrain, leg):
            through = listed(galaxy.name(game, game.systems[id]) for id in route.path[1:-1])
            cargo = [unit for unit in _loadable(game, terrain, self.legs) if unit.system in route.path[1:-1]]
            notes = [count(route.rifts, "gravity rift roll")] * bool(route.rifts)
            notes += [f"can pick up {units.describe(cargo)}"] * bool(cargo)
            options.append(
                Option(" ".join(route.path), f"Through {through}" if through else "Directly", "; ".join(notes))
            )
        text = f"Which way does your {units.name(ship.model)} {unit_options.where(game, ship)} go?"
        return Prompt(text, options, "route", suggested=[options[0].id])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        next(leg for leg in self.legs if not leg.path).path = picks[0].split()
        return [self]


def _risks(terrain: Terrain, path: list[SystemId]) -> list[int]:
    """The places in a path at which a ship rolls for leaving a rift."""
    return [place for place, system in enumerate(path[:-1]) if terrain.hinders(system, RIFT)]


def convoys(game: Game, terrain: Terrain, legs: list[Leg]) -> list[Leg]:
    """Ships on the same safe route pool their capacity, which saves a question."""
    merged: dict[object, Leg] = {}
    for leg in legs:
        alone = _risks(terrain, leg.path) and units.of(game, game.units[leg.ships[0]]).capacity
        merged.setdefault(leg.ships[0] if alone else tuple(leg.path), Leg([], leg.path)).ships += leg.ships
    return list(merged.values())


class ChooseCargo(Voyage, tag="choose_cargo"):
    def run(self, game: Game) -> Steps | None:
        self.prune(game)
        terrain = Terrain(game, self.seat)
        for leg in self.legs:
            room = self._room(game, leg)
            if leg.cargo is None and room and (among := self._among(game, terrain, leg)):
                # In a retreat, what is afloat would only be removed if it were left.
                if not self.retreat or self.legs[1:] or among[room:] or any(unit.planet for unit in among):
                    return None
                leg.cargo = [unit.id for unit in among]
            leg.cargo = leg.cargo or []
        return [Move(self.seat, self.system, self.legs, self.retreat)] if self.legs else []

    def _room(self, game: Game, leg: Leg) -> int:
        return sum(units.of(game, game.units[id]).capacity for id in leg.ships)

    def _among(self, game: Game, terrain: Terrain, leg: Leg) -> list[Unit]:
        """What is in the space area at the end of the route is there already."""
        stops = leg.path[:1] if self.retreat else leg.path
        on_the_way = (unit for unit in _loadable(game, terrain, self.legs) if unit.system in stops)
        return [unit for unit in on_the_way if unit.planet or unit.system != self.system]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        leg = next(leg for leg in self.legs if leg.cargo is None)
        among, room = self._among(game, Terrain(game, seat), leg), self._room(game, leg)
        groups, ships = units.grouped(among), [game.units[id] for id in leg.ships]
        text = f"What goes aboard your {units.describe(ships)} {unit_options.where(game, ships[0])}? Room for {room}."
        suggested = unit_options.keys(groups, self._sensible(game, among, room)) or [EMPTY.id]
        return Prompt(text, unit_options.options(game, groups, placed=True), "cargo", 1, room, suggested, [EMPTY])

    def _sensible(self, game: Game, among: list[Unit], room: int) -> list[Unit]:
        if self.retreat:
            return loading.best_first([unit for unit in among if not unit.planet])[:room]
        going = {id for leg in self.legs for id in (*leg.ships, *(leg.cargo or ()))}
        return loading.suggest(game, self.seat, self.system, among, room, going)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        leg = next(leg for leg in self.legs if leg.cargo is None)
        groups = units.grouped(self._among(game, Terrain(game, seat), leg))
        leg.cargo = [] if picks == [EMPTY.id] else [unit.id for unit in units.picked(groups, picks)]
        return [self]


class Move(Record, tag="move_ships"):
    """Every move is declared, then the rifts are rolled, then all that survives arrives at once."""

    seat: Seat
    system: SystemId
    legs: list[Leg]
    retreat: bool = False
    arrived: list[int] = []

    def apply(self, game: Game) -> Steps:
        terrain, losses = Terrain(game, self.seat), Steps()
        destination = game.systems[self.system]
        parts = []
        for leg in self.legs:
            ships, cargo = ([game.units[id] for id in ids if id in game.units] for ids in (leg.ships, leg.cargo or []))
            carrying = f", carrying {units.describe(cargo)}," if cargo else ""
            parts.append(f"{units.describe(ships)}{carrying} from {galaxy.name(game, game.systems[leg.path[0]])}")
        verb = f"retreats to {galaxy.name(game, destination)} with" if self.retreat else "moves"
        game.tell(f"🚀 {game.name(self.seat)} {verb} {'; '.join(parts)}.")
        for leg in self.legs:
            cargo = [game.units[id] for id in leg.cargo or () if id in game.units]
            for ship in (game.units[id] for id in leg.ships if id in game.units):
                lost_at = self._cross_rifts(game, ship, leg.path, _risks(terrain, leg.path))
                if lost_at is None:
                    self.arrived.append(ship.id)
                    continue
                # Cargo that had yet to be picked up stays where it is.
                aboard = [unit for unit in cargo if unit.system in leg.path[: lost_at + 1]]
                if aboard:
                    game.tell(f"With it go {units.describe(aboard)}.")
                losses.append(Loss([ship, *aboard], Fate.REMOVED, RIFT))
                cargo = []
            self.arrived += [unit.id for unit in cargo]
        for unit in (game.units[id] for id in self.arrived):
            unit.system, unit.planet = self.system, None
        if self.arrived and self.retreat:  # after a tactical move, the nexus waits for the end of the movement step
            galaxy.enter(destination)
        game.recheck()
        # What a retreat leaves behind is all removed, so only its destination has limits to check.
        enforce = limits.Enforce(self.seat, self.system) if self.retreat else limits.EnforceEverywhere(self.seat)
        return [*losses, enforce]

    @classmethod
    def has_arrived(cls, game: Game) -> bool:
        """Whether a move in the innermost frame brought anything to its destination."""
        return any(isinstance(move, cls) and move.arrived for move in frames.innermost(game).records.values())

    def _cross_rifts(self, game: Game, ship: Unit, path: list[SystemId], risks: list[int]) -> int | None:
        for place in risks:
            result, rift = dice.roll(game, "a die roll"), galaxy.name(game, game.systems[path[place]])
            fate = "it is lost" if result <= HIGHEST_LOST else "it survives"
            who = f"The {units.name(ship.model)} from {galaxy.name(game, game.systems[path[0]])}"
            game.tell(f"🎲 {who} rolls **{result}** leaving the rift at {rift}: {fate}.")
            if result <= HIGHEST_LOST:
                return place
        return None
