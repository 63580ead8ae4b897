"""Placing units from the reinforcements, and replacing one unit with another."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core import adjacency, facts, galaxy, limits, planets, structures, unit_options, units
from rules.core.effects import losing
from rules.core.recalling import Recall, recallable
from rules.core.structures import Placement
from rules.core.units import STRUCTURES, Fate, Loss
from rules.engine.prompts import DECLINE, Option, Prompt
from rules.engine.records import Record
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Picks, Planet, PlanetId, Seat, System, SystemId
from rules.engine.steps import Question, Steps

FEWER = "fewer"


def has_piece(game: Game, seat: Seat, model: str) -> bool:
    """Whether the player has one in reinforcements, or one that they could take off the board."""
    return bool(units.reinforcements(game, seat, model) or recallable(game, seat, model))


def no_room(game: Game, seat: Seat, model: str, planet: Planet) -> str | None:
    """Why that unit cannot be placed on the planet, if it cannot."""
    if not planets.holds_units(game, planet):
        return "no unit can be placed there."
    if model not in STRUCTURES or units.floats(game, seat, model):
        return None
    side, most = facts.side(game, seat), structures.LIMIT(game, model)
    there = sum(unit.model == model and unit.owner in side for unit in units.on(game, planet.id))
    return f"a planet holds at most {most}." if there >= most else None


class Launch(Record, tag="launch"):
    """Units are placed in a space area from the reinforcements, as far as those go, without being produced."""

    seat: Seat
    model: str
    system: SystemId
    number: int = 1

    def apply(self, game: Game) -> Steps:
        number = min(self.number, units.reinforcements(game, self.seat, self.model))
        if self.system not in game.systems or not number:
            return []
        units.add(game, self.seat, self.model, self.system, None, number)
        where = galaxy.name(game, game.systems[self.system])
        game.tell(f"🏗️ {game.name(self.seat)} places {units.describe([self.model] * number)} in {where}.")
        return [limits.EnforceEverywhere(self.seat)] if self.seat in game.seating else []


class Deploy(Question, tag="deploy"):
    """A player chooses where units from their reinforcements go: on one of `planets`, or in one of `systems`.

    `first` is a cost, paid only if something is placed. With `up_to`, they may place fewer.
    """

    doing = "place units"
    needed = True

    model: str
    number: int
    reason: str
    planets: list[PlanetId] = []
    systems: list[SystemId] = []
    optional: bool = False
    first: list[AnyStep] = []
    up_to: bool = False

    def _number(self, game: Game) -> int:
        spare = units.reinforcements(game, self.seat, self.model)
        return min(self.number, spare if spare >= self.number else spare + len(recallable(game, self.seat, self.model)))

    def _places(self, game: Game) -> list[Option]:
        on = (game.planets[id] for id in self.planets if id in game.planets)
        within = (game.systems[id] for id in self.systems if id in game.systems)
        return [
            *(_prefixed("on", planets.option(game, each, no_room(game, self.seat, self.model, each))) for each in on),
            *(_prefixed("in", galaxy.option(game, each)) for each in within),
        ]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        number, spare = self._number(game), units.reinforcements(game, seat, self.model)
        options = self._places(game) if number else []
        best = [each.id for each in options if not each.why_not][:1]
        pulls = " You would take from the board what your reinforcements lack." * (spare < number)
        text = f"**{self.reason}**: where do you place {units.describe([self.model] * number)}?{pulls}"
        may_decline = bool(best) and (self.optional or not spare)  # nobody has to take a piece off the board
        fewer = Option(FEWER, f"Place only {number - 1}", aliases=(FEWER,))
        exits = [fewer] * bool(best and self.up_to and number > 1) + [DECLINE] * may_decline
        return Prompt(text, options, "place", 1, 1, best if spare else [DECLINE.id], exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [DECLINE.id]:
            return []
        if picks == [FEWER]:
            self.number = self._number(game) - 1
            return [self]
        (kind, _, place), number = picks[0].partition("/"), self._number(game)
        short = number - units.reinforcements(game, seat, self.model)
        placed = (Placement if kind == "on" else Launch)(seat, self.model, place, number)
        if short <= 0:
            return [*self.first, placed]
        return [*self.first, Recall(seat, self.model, short), placed, limits.EnforceEverywhere(seat)]

    def lapse(self, game: Game, why: str) -> Steps:
        game.tell(f"{game.name(self.seat)} can place no {units.name(self.model)} ({self.reason}).")
        return []


def _prefixed(prefix: str, option: Option) -> Option:
    return replace(option, id=f"{prefix}/{option.id}")


def on_own_planet(game: Game, seat: Seat, model: str, number: int, reason: str, *, up_to: bool = False) -> Deploy:
    own = [planet.id for planet in facts.planets_for_abilities(game, seat) if planet.system]
    return Deploy(seat, model, number, reason, planets=own, up_to=up_to)


def with_own_ships(game: Game, seat: Seat, model: str, number: int, reason: str, *, up_to: bool = False) -> Deploy:
    return Deploy(seat, model, number, reason, systems=[each.id for each in fleets_of(game, seat)], up_to=up_to)


def fleets_of(game: Game, seat: Seat) -> list[System]:
    """The systems that hold the player's ships."""
    there = {unit.system for unit in units.owned(game, seat) if units.is_ship(game, unit)}
    return [system for system in galaxy.systems(game) if system.id in there]


def near_fleets(game: Game, seat: Seat) -> set[SystemId]:
    """The systems that hold the player's ships, or are adjacent to one that does."""
    links = adjacency.links(game, seat)
    return {id for system in fleets_of(game, seat) for id in (system.id, *links[system.id])}


def on_each(game: Game, seat: Seat, model: str, among: Iterable[Planet]) -> Steps:
    """One unit on each of these planets that has room."""
    return [Placement(seat, model, each.id) for each in among if each.system and not no_room(game, seat, model, each)]


class Replace(Record, tag="replace_unit"):
    """A unit is removed, and one of `seat`'s takes its place. With no piece to be had, it stays."""

    unit: int
    seat: Seat
    model: str
    reason: str
    system: SystemId = ""  # set when it applies

    def apply(self, game: Game) -> Steps:
        old = game.units.get(self.unit)
        if old is None or not units.reinforcements(game, self.seat, self.model):
            self.cancelled = True
            return []
        self.system = old.system
        units.add(
            game, self.seat, self.model, old.system, None if units.floats(game, self.seat, self.model) else old.planet
        )
        whose = "their" if old.owner == self.seat else f"{game.name(old.owner)}'s"
        game.tell(
            f"{game.name(self.seat)} replaces {whose} {units.name(old.model)} {unit_options.where(game, old)} "
            f"with {units.describe([self.model])} ({self.reason})."
        )
        return [Loss([old], Fate.REMOVED, self.reason), *losing.keep_to_limits(game, [old.owner, self.seat])]
