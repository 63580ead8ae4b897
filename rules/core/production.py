"""Producing units, and placing structures."""

from collections import Counter

from rules.core import facts, galaxy, goods, limits, planets, unit_options, units
from rules.core.goods import Spend
from rules.core.units import GROUND_FORCES, SHIPS, STRUCTURES, Fate, Loss
from rules.engine.hooks import Value
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.records import Record
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Picks, PlanetId, Seat, SystemId, Unit
from rules.engine.steps import Question, Steps
from rules.engine.words import count, sentence

NOTHING = Option("nothing", "Produce nothing", aliases=("none", "nothing"))
DOCK = "produce/"
ALL_LOCKED = "all of yours are on the board, in systems with your tokens."
USUAL_BUILD = ("carrier", "infantry", "dreadnought", "fighter", "mech", "infantry", "cruiser", "fighter", "destroyer")

EXTRA_PRODUCTION: Value[Seat, int] = Value(lambda game, seat: 0)
DISCOUNT: Value[Seat, int] = Value(lambda game, seat: 0)  # off the total cost of one use of Production
STRUCTURE_LIMIT: Value[str, int] = Value(lambda game, model: 2 if model == "pds" else 1)  # on one planet


def production_value(game: Game, unit: Unit) -> int:
    stats = units.of(game, unit)
    if stats.production_over_resources is None or unit.planet is None:
        return stats.production
    return stats.production_over_resources + goods.worth(game, game.planets[unit.planet], "resources")


def producers(game: Game, seat: Seat, system: SystemId) -> list[Unit]:
    here = units.at(game, system, seat) if system in game.systems and units.abilities_work(game, system) else []
    return [unit for unit in here if production_value(game, unit)]


def docks(game: Game, seat: Seat, system: SystemId | None = None) -> list[Unit]:
    """The player's space docks that can produce, in one system or in all."""
    mine = (unit for unit in game.units.values() if unit.owner == seat and unit.model == "space-dock")
    return [dock for dock in mine if system in (None, dock.system) and units.abilities_work(game, dock.system)]


def dock_option(game: Game, dock: Unit) -> Option:
    return Option(f"{DOCK}{dock.id}", f"Produce {unit_options.where(game, dock)}")


def at_dock(game: Game, pick: str, first: Steps) -> Steps:
    """The steps for a `dock_option`."""
    dock = game.units[int(pick.removeprefix(DOCK))]
    return [Produce(dock.owner, dock.system, [dock.id], first)]


def _recallable(game: Game, seat: Seat, model: str) -> list[Unit]:
    """With none in reinforcements, a player may take one from a system that has none of their tokens."""
    mine = (unit for unit in game.units.values() if unit.owner == seat and unit.model == model)
    return [unit for unit in mine if seat not in game.systems[unit.system].tokens]


def _supply(game: Game, seat: Seat, model: str) -> int:
    spare = units.reinforcements(game, seat, model)
    return spare if model in units.UNLIMITED else spare + len(_recallable(game, seat, model))


class Produce(Question, tag="choose_production"):
    """One use of Production by `using`, or by all the player's units in the system.

    `first` is any other cost, paid only if something is produced.
    """

    doing = "produce"

    system: SystemId
    using: list[int] | None = None
    first: list[AnyStep] = []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        makers = [unit for unit in producers(game, seat, self.system) if self.using is None or unit.id in self.using]
        if not makers:
            return Prompt("", [])
        limit = sum(production_value(game, unit) for unit in makers) + EXTRA_PRODUCTION(game, seat)
        purse = goods.available(game, seat, "resources")
        options = [
            self._option(game, model, planet, makers, limit, purse + DISCOUNT(game, seat))
            for model in (*SHIPS, *GROUND_FORCES)
            if model in units.lineup(game.players[seat].faction, game.sets)
            for planet in (self._landing_places(game, makers) if model in GROUND_FORCES else [None])
        ]
        where = galaxy.name(game, game.systems[self.system])
        room = max(
            0, game.players[seat].fleet - sum(s.model != "fighter" for s in units.ships(game, self.system, seat))
        )
        text = (
            f"Produce up to {count(limit, 'unit')} in {where}. You can spend {count(purse, 'resource')}, "
            f"and your fleet pool has room for {count(room, 'more ship')} there."
        )
        legal = [option for option in options if not option.why_not]
        suggested = self._usual(game, legal, limit, purse + DISCOUNT(game, seat) - game.players[seat].goods, room)
        return Prompt(text, options, "production", 1, limit, suggested, [NOTHING] * bool(legal))

    def _usual(self, game: Game, legal: list[Option], limit: int, purse: int, room: int) -> Picks:
        """A mixed build that needs no trade goods, takes nothing off the board and loses nothing to a limit."""
        here = units.at(game, self.system, self.seat)
        holds = sum(units.of(game, unit).capacity for unit in here)
        berths = holds + sum(units.of(game, unit).berths for unit in here)
        berths -= sum(unit.model in units.CARGO and not unit.planet for unit in here)
        offered, picks = {option.id.partition("/")[0]: option.id for option in legal}, Picks()
        for model in USUAL_BUILD:
            if model not in offered or not units.reinforcements(game, self.seat, model):
                continue
            stats, afloat = units.stats(game, self.seat, model), offered[model].endswith("/")
            cost, number, carried = stats.cost or 0, stats.per_cost, afloat and model in units.CARGO
            fits = berths >= number if carried else room > 0 or not afloat
            if fits and cost <= purse and len(picks) + number <= limit and not (model == "carrier" and holds >= 4):
                picks += [offered[model]] * number
                purse, room = purse - cost, room - (afloat and not carried)
                berths += stats.capacity - number * carried
        return picks

    def _landing_places(self, game: Game, makers: list[Unit]) -> list[PlanetId | None]:
        places = list(dict.fromkeys(unit.planet for unit in makers))
        if None in places:
            places += [p.id for p in galaxy.planets_in(game, game.systems[self.system]) if p.controller == self.seat]
        usable = (p for p in dict.fromkeys(places) if p is None or planets.holds_units(game, game.planets[p]))
        return list(usable)

    def _option(
        self, game: Game, model: str, planet: PlanetId | None, makers: list[Unit], limit: int, purse: int
    ) -> Option:
        stats, seat = units.stats(game, self.seat, model), self.seat
        cost, spare = stats.cost or 0, units.reinforcements(game, seat, model)
        supply = spare if spare >= limit else _supply(game, seat, model)
        coexisting = all(unit.planet and seat in game.planets[unit.planet].coexisting for unit in makers)
        why_not = None
        if not units.has_technology_for(game, seat, stats):
            why_not = "you do not own its technology."
        elif model in SHIPS and (coexisting or facts.has_opposing_ships(game, seat, game.systems[self.system])):
            why_not = "ships cannot be produced under a blockade."
        elif not supply:
            why_not = ALL_LOCKED
        elif cost > purse:
            why_not = f"it costs {cost}, and you can spend {purse}."
        place = f" on {planets.name(game, game.planets[planet])}" if planet else ""
        most = min(limit, supply, purse // cost * stats.per_cost if cost else limit)
        price = f"{cost} for {stats.per_cost}" if stats.per_cost > 1 else str(cost)
        return Option(
            f"{model}/{planet or ''}",
            f"{sentence(units.name(model))}{place}",  # no figures, or a typed `2 infantry` would name one
            f"Costs {price}" + f". {spare} in reinforcements: any more come off the board" * (spare < most),
            most=most,
            aliases=(*unit_options.aliases(model), *(name + place for name in unit_options.aliases(model))),
            why_not=why_not,
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [NOTHING.id]:
            return []
        orders = [(model, planet or None) for model, _, planet in (pick.partition("/") for pick in picks)]
        numbers = Counter(model for model, _ in orders)
        cost, recalls = 0, Steps()
        for model, number in numbers.items():
            stats = units.stats(game, seat, model)
            cost += -(-number // stats.per_cost) * (stats.cost or 0)
            if (short := number - units.reinforcements(game, seat, model)) > 0:
                if number > (supply := _supply(game, seat, model)):  # each planet's option allowed them all
                    return [Reconsider(seat, f"You have only {units.describe([model] * supply)} to place.", self)]
                recalls.append(Recall(seat, model, short))
        then = [*self.first, *recalls, Production(seat, self.system, orders), limits.EnforceEverywhere(seat)]
        return [Spend(seat, cost - DISCOUNT(game, seat), "resources", units.describe(numbers.elements()), then, [self])]


class Reconsider(Question, tag="reconsider_production"):
    doing = "produce"

    why: str
    choice: Produce

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        return Prompt(self.why, [], "reconsider", exits=[BACK])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [self.choice]


class Recall(Question, tag="recall_units"):
    doing = "take a unit off the board"
    needed = True

    model: str
    number: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        among = _recallable(game, seat, self.model)
        groups, number = units.grouped(among), min(self.number, len(among))
        text = f"You have no {units.name(self.model)} left in reinforcements. Which do you take off the board?"
        suggested = unit_options.keys(groups, sorted(among, key=unit_options.expendable)[:number])
        return Prompt(text, unit_options.options(game, groups, placed=True), "units", number, number, suggested)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        taken = units.picked(units.grouped(_recallable(game, seat, self.model)), picks)
        for unit in taken:
            game.tell(f"{game.name(seat)} takes back their {units.name(unit.model)} {unit_options.where(game, unit)}.")
        return [Loss(taken, Fate.REMOVED, "reinforcements")]


class Production(Record, tag="production"):
    seat: Seat
    system: SystemId
    orders: list[tuple[str, PlanetId | None]]

    def apply(self, game: Game) -> Steps:
        if self.system not in game.systems:  # its tile was edited away
            return []
        made = []
        for model, planet in self.orders:
            if units.reinforcements(game, self.seat, model):
                units.add(game, self.seat, model, self.system, planet)
                made.append(model)
        where = galaxy.name(game, game.systems[self.system])
        game.tell(f"🏭 {game.name(self.seat)} produces {units.describe(made)} in {where}.")
        return []


def structure_options(
    game: Game, seat: Seat, models: tuple[str, ...] = STRUCTURES, *, marks: bool = False
) -> list[Option]:
    """With `marks`, a token goes into the system first, so no piece can be taken back from there."""
    options, spare = [], {model: units.reinforcements(game, seat, model) for model in models}
    placed = {model: _recallable(game, seat, model) for model in models if not spare[model]}
    for planet in planets.controlled(game, seat):
        for model in models if planet.system else ():
            name, most = planets.name(game, planet), STRUCTURE_LIMIT(game, model)
            why_not = None
            if not planets.holds_units(game, planet):
                why_not = "no unit can be placed there."
            elif sum(unit.model == model for unit in units.on(game, planet.id, seat)) >= most:
                why_not = f"a planet holds at most {most}."
            elif not spare[model] and not any(not marks or each.system != planet.system for each in placed[model]):
                why_not = ALL_LOCKED
            names = tuple(f"{alias} {name}" for alias in unit_options.aliases(model))
            label = f"{sentence(units.name(model))} on {name}"
            detail = "" if spare[model] else "You would take one off the board"
            options.append(Option(f"{model}/{planet.id}", label, detail, aliases=names, why_not=why_not))
    return options


def build(game: Game, seat: Seat, pick: str) -> Steps:
    """The steps for one of `structure_options`."""
    model, _, planet = pick.partition("/")
    if units.reinforcements(game, seat, model):
        return [Placement(seat, model, planet)]
    return [Recall(seat, model, 1), Placement(seat, model, planet), limits.EnforceEverywhere(seat)]


class Placement(Record, tag="placement"):
    """A unit is placed on a planet from the reinforcements, without being produced."""

    seat: Seat
    model: str
    planet: PlanetId
    number: int = 1

    def apply(self, game: Game) -> Steps:
        planet, number = (
            game.planets.get(self.planet),
            min(self.number, units.reinforcements(game, self.seat, self.model)),
        )
        if planet and planet.system and number:
            units.add(game, self.seat, self.model, planet.system, planet.id, number)
            placed = units.describe([self.model] * number)
            game.tell(f"🏗️ {game.name(self.seat)} places {placed} on {planets.name(game, planet)}.")
        return []
