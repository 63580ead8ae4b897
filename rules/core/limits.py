"""The fleet pool, capacity and plastic pieces. What is over any of them is removed by its owner, not destroyed."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.core import facts, galaxy, unit_options, units
from rules.core.units import GROUND_FORCES, SHIPS, Fate, Loss
from rules.engine import frames
from rules.engine.hooks import Value
from rules.engine.prompts import Option, Prompt
from rules.engine.state import NEUTRAL, Game, Picks, Seat, SystemId, Unit
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import listed

CAPACITY = "capacity"
ANY_NUMBER = 99  # a fleet size that no fleet reaches

FIGHTER_CAPACITY: Value[Seat, int] = Value(lambda game, seat: 0)  # of a fighter that moves itself; never for a fighter
FLEET_SIZE: Value[Seat, int] = Value(lambda game, seat: game.players[seat].fleet)  # ships allowed in one system
WEIGHTLESS: Value[Seat, tuple[str, ...]] = Value(lambda game, seat: ())  # models that need a hold, and take no room
PORTABLE: Value[Seat, tuple[str, ...]] = Value(lambda game, seat: ())  # structures that any ship can carry, in no hold
FIGHTERS_A_SHIP: Value[Seat, int] = Value(lambda game, seat: 1)  # against the fleet pool


class Excess(NamedTuple):
    rule: str
    number: int
    among: list[Unit]


def largest_fleet(game: Game, seat: Seat) -> int:
    fleets = Counter(u.system for u in game.units.values() if u.owner == seat and u.model in SHIPS[:-1])
    return max(fleets.values(), default=0)


def describe_pool(game: Game, seat: Seat) -> str:
    """Such as `3`, or where a card changes what it allows, `3 (5 ships, by that card)`."""
    pool, allowed = game.players[seat].fleet, FLEET_SIZE(game, seat)
    if allowed == pool:
        return str(pool)
    cards = listed(change.by for change in FLEET_SIZE.working(game, seat))
    return f"{pool} ({'any number of' if allowed >= ANY_NUMBER else allowed} ships, by {cards})"


def excess(game: Game, seat: Seat, system: SystemId, *, fleet_only: bool = False) -> Excess | None:
    """The first limit that a player is over in a system. With `fleet_only`, no fighter needs room of either kind."""
    if seat == NEUTRAL:
        return None
    here = units.at(game, system, seat)
    fleet, troops, fighters, room = _load(game, here)
    allowed = FLEET_SIZE(game, seat)
    if (troops or fighters) and (ally := game.players[seat].ally) is not None:
        _, their_troops, their_fighters, their_room = _load(game, units.at(game, system, ally))
        room += max(0, their_room - len(their_troops) - len(their_fighters))
    for unit in [unit for unit in fleet if unit.model in GROUND_FORCES]:  # one that sails may be carried instead
        if len(fleet) > allowed and room > len(troops) + len(fighters):
            fleet.remove(unit)
            troops.append(unit)
    over, loose = 0 if fleet_only else len(troops) + len(fighters) - room, list[Unit]()
    if over > 0 and units.stats(game, seat, "fighter").move:  # such fighters count against the fleet pool instead
        berthed = [unit for unit in here if unit.model == "fighter" and unit not in fighters]
        loose, over = _set_loose(game, seat, len(troops), fighters, berthed, room)
        fighters = []
    share = FIGHTERS_A_SHIP(game, seat) if loose else 1
    if (beyond := (len(fleet) - allowed) * share + len(loose)) > 0:
        # Where a fighter is less than a ship, what is removed changes the sum, so it is asked one at a time.
        return Excess("fleet pool", beyond if share == 1 else 1, fleet + loose)
    return Excess(CAPACITY, over, fighters + troops) if over > 0 else None


def weightless(game: Game, cargo: Sequence[Unit]) -> list[Unit]:
    """Those that take no room aboard a ship with capacity."""
    models = {owner: WEIGHTLESS(game, owner) + PORTABLE(game, owner) for owner in units.owners(cargo)}
    return [unit for unit in cargo if unit.model in models[unit.owner]]


def _load(game: Game, here: list[Unit]) -> tuple[list[Unit], list[Unit], list[Unit], int]:
    """One player's ships, the ground forces and the fighters that need room aboard, and that room."""
    fleet = [unit for unit in here if unit.model != "fighter" and not unit.planet and units.sails(game, unit)]
    troops = [unit for unit in here if unit.model in GROUND_FORCES and not unit.planet and unit not in fleet]
    if (light := weightless(game, troops)) and any(units.of(game, ship).capacity for ship in fleet):
        troops = [unit for unit in troops if unit not in light]
    berths = sum(units.of(game, unit).berths for unit in here if unit.model in units.STRUCTURES)
    fighters = [unit for unit in here if unit.model == "fighter"][berths:]
    room = sum(units.of(game, ship).capacity for ship in fleet)
    return [unit for unit in fleet if unit.model not in units.STRUCTURES], troops, fighters, room


def _set_loose(
    game: Game, seat: Seat, troops: int, fighters: list[Unit], berthed: list[Unit], room: int
) -> tuple[list[Unit], int]:
    """The fewest fighters that must count against the fleet pool, and the ground forces that still have no room."""
    holds = FIGHTER_CAPACITY(game, seat)
    able = fighters + berthed * bool(holds)  # one may leave its dock to carry something
    for number in range(max(0, len(fighters) - room), len(able) + 1):
        over = troops + max(0, len(fighters) - number) - room - number * holds
        if over <= 0:
            return able[:number], 0
    return able, over


class Enforce(Question, tag="enforce_limits"):
    doing = "remove units that are over a limit"
    needed = True

    system: SystemId
    fleet_only: bool = False  # capacity is not checked while a space combat lasts

    def run(self, game: Game) -> Steps | None:
        return super().run(game) if excess(game, self.seat, self.system, fleet_only=self.fleet_only) else []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        over = excess(game, seat, self.system, fleet_only=self.fleet_only)
        assert over
        groups, where = units.grouped(over.among), galaxy.name(game, game.systems[self.system])
        suggested = unit_options.keys(groups, sorted(over.among, key=unit_options.expendable)[: over.number])
        text = f"In {where} you are {over.number} over your {over.rule}. What do you remove?"
        return Prompt(text, unit_options.options(game, groups), "units", over.number, over.number, suggested)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        over = excess(game, seat, self.system, fleet_only=self.fleet_only)
        assert over
        lost, where = units.picked(units.grouped(over.among), picks), galaxy.name(game, game.systems[self.system])
        game.tell(f"{game.name(seat)} removes {units.describe(lost)} from {where}, being over their {over.rule}.")
        # An ally's units may have been aboard a ship that is removed.
        allies = facts.side(game, seat)[1:] if over.rule != CAPACITY else []
        recheck = (Enforce(ally, self.system, self.fleet_only) for ally in allies)
        return [Loss(lost, Fate.REMOVED, over.rule), self, *recheck]


class EnforceEverywhere(Step, tag="enforce_limits_everywhere"):
    seat: Seat

    def run(self, game: Game) -> Steps:
        side = facts.side(game, self.seat)  # an ally's units may have been aboard what has gone
        afloat = dict.fromkeys((u.owner, u.system) for u in game.units.values() if u.owner in side and not u.planet)
        fought_over = game.active_system if frames.find(game, "combat") else None
        return [Enforce(owner, at, at == fought_over) for owner, at in afloat if excess(game, owner, at)]


class KeepToPieces(Question, tag="keep_to_pieces"):
    """Fighters and infantry are unlimited, but each stack of them needs one plastic piece."""

    doing = "give up a stack that has no piece"
    needed = True

    model: str

    def _stacks(self, game: Game) -> list[list[Unit]]:
        mine = (unit for unit in game.units.values() if unit.owner == self.seat and unit.model == self.model)
        stacks: dict[str, list[Unit]] = {}
        for unit in mine:  # by place, as a galvanized one shares the piece of those beside it
            stacks.setdefault(unit.planet or unit.system, []).append(unit)
        return sorted(stacks.values(), key=len)

    def run(self, game: Game) -> Steps | None:
        over = len(self._stacks(game)) > units.stats(game, self.seat, self.model).pieces
        return None if over and self.seat in game.seating else []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        stacks, pieces = self._stacks(game), units.stats(game, seat, self.model).pieces
        options = [
            Option(str(each[0].id), f"{units.describe(each)} {unit_options.where(game, each[0])}") for each in stacks
        ]
        name = units.name(self.model, 2)
        text = f"You have {name} in {len(stacks)} places, and only {pieces} pieces to mark them. Which do you remove?"
        return Prompt(text, options, "stack", suggested=[options[0].id])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        stack = next(each for each in self._stacks(game) if str(each[0].id) == picks[0])
        where = unit_options.where(game, stack[0])
        game.tell(f"{game.name(seat)} removes {units.describe(stack)} {where}, having no piece left for them.")
        return [Loss(stack, Fate.REMOVED, "pieces"), self]


class CountPieces(Step, tag="count_pieces"):
    def run(self, game: Game) -> Steps:
        owned = Counter((unit.owner, unit.model) for unit in game.units.values() if unit.model in units.UNLIMITED)
        many = (each for each, number in owned.items() if number > units.stats(game, *each).pieces)
        return [KeepToPieces(seat, model) for seat, model in many]
