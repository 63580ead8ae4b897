"""Producing units: choosing them, paying and placing them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from rules.core import capture, facts, galaxy, goods, limits, planets, recalling, shipyards, unit_options, units
from rules.core.goods import Currency, Spend
from rules.core.recalling import ALL_LOCKED, Recall
from rules.core.shipyards import MAY_PRODUCE_IN, PLANET_PRODUCTION, SPACE_PRODUCTION, Yard
from rules.core.tactical import course
from rules.core.units import GROUND_FORCES, SHIPS, Stock
from rules.engine import abilities, frames
from rules.engine.hooks import Value
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.records import Record
from rules.engine.runner import Script
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Picks, PlanetId, Seat, SystemId, Unit
from rules.engine.steps import Question, Steps
from rules.engine.words import count, listed, sentence

NOTHING = Option("nothing", "Produce nothing", aliases=("none", "nothing"))
KEEP = Option("keep", "Keep them, and pay", aliases=("none", "no", "keep", "pay"))
DOCK = "produce/"
MOST_FOR_ONE = 2  # units that a cost of 1 can buy
ANY_NUMBER = 99  # as an allowance
USUAL_BUILD = ("carrier", "infantry", "dreadnought", "fighter", "mech", "infantry", "cruiser", "fighter", "destroyer")

MENU = "production"  # of abilities that are used as a player produces; what they grant lasts until this too


class Order(NamedTuple):
    """The models that a player has chosen to produce, within their limit."""

    seat: Seat
    system: SystemId
    models: tuple[str, ...]
    granted: bool = False  # by a card, with no use of Production


class Extra(NamedTuple):
    """Units that a card lets a player produce outside their limit."""

    name: str
    models: tuple[str, ...]
    number: int
    free: bool = False


EXTRA_PRODUCTION: Value[Seat, int] = Value(lambda game, seat: 0)
DISCOUNT: Value[Seat, int] = Value(lambda game, seat: 0)  # off the total cost of one use of Production
LOCAL_DISCOUNT: Value[Yard, int] = Value(lambda game, yard: 0)
COST: Value[Stock, int] = Value(lambda game, stock: units.stats(game, *stock).cost or 0)
PER_COST: Value[Stock, int] = Value(lambda game, stock: units.stats(game, *stock).per_cost)  # units that one cost buys
NOT_FROM_DOCKS: Value[Seat, tuple[str, ...]] = Value(lambda game, seat: ())  # models that their docks cannot produce
REDEEMS: Value[Seat, bool] = Value(lambda game, seat: False)  # a captured unit pays for one of its model
EXTRAS: Value[Order, tuple[Extra, ...]] = Value(lambda game, order: ())


def dock_option(game: Game, dock: Unit) -> Option:
    return Option(f"{DOCK}{dock.id}", f"Produce {unit_options.where(game, dock)}")


def at_dock(game: Game, pick: str, first: Steps) -> Steps:
    """The steps for a `dock_option`."""
    dock = game.units[int(pick.removeprefix(DOCK))]
    return [Produce(dock.owner, dock.system, [dock.id], first)]


def _redeemable(game: Game, seat: Seat, model: str) -> list[capture.Captive]:
    held = capture.held(game, seat, model)
    return held if held and REDEEMS(game, seat) else []


def _own(seat: Seat, captives: list[capture.Captive]) -> int:
    """Returning one of their own gives the player its piece too."""
    return sum(each.owner == seat and not each.written_off for each in captives)


class Produce(Question, tag="choose_production"):
    """One use of Production by `using`, or by all the player's units in the system.

    `first` is any other cost, paid only if something is produced. With `allowance`, a card lets the player produce
    that many units, which is no use of Production and needs none: see `by_card`.
    """

    doing = "produce"
    system: SystemId
    using: list[int] | None = None
    first: list[AnyStep] = []
    allowance: int = 0
    models: list[str] = []
    reason: str = ""
    budget: int | None = None
    planet: PlanetId | None = None
    currency: Currency = "resources"
    optional: bool = True
    using_planets: list[PlanetId] = []  # with `using`, those whose own Production is used

    def run(self, game: Game) -> Steps | None:
        set_out = course.of(game, self.seat, self.system)
        if set_out.build and self.using is None and not self.allowance:
            planned, set_out.build = set_out.build, None
            return [self, Script(self.seat, planned)]
        return super().run(game)

    def _makers(self, game: Game) -> list[Unit]:
        able = shipyards.producers(game, self.seat, self.system)
        return [unit for unit in able if self.using is None or unit.id in self.using]

    def _from_space(self, game: Game) -> int:
        whole = self.using is None and self.system in game.systems
        return SPACE_PRODUCTION(game, Yard(self.seat, self.system)) if whole else 0

    def _from_planets(self, game: Game) -> dict[PlanetId, int]:
        found = Counter[PlanetId]()
        for planet, value in (
            PLANET_PRODUCTION(game, Yard(self.seat, self.system)) if self.system in game.systems else ()
        ):
            if self.using is None or planet in self.using_planets:
                found[planet] += value
        return found

    def _limit(self, game: Game) -> int:
        if self.allowance:
            return self.allowance if self.system in game.systems else 0
        limit = sum(shipyards.production_value(game, unit) for unit in self._makers(game)) + self._from_space(game)
        limit += sum(self._from_planets(game).values())
        return limit and limit + EXTRA_PRODUCTION(game, self.seat)

    def _without_docks(self, game: Game) -> dict[str, int]:
        """For each model that the player's docks cannot produce, how many the rest of their Production can."""
        if self.allowance or not (models := NOT_FROM_DOCKS(game, self.seat)):
            return {}
        limit = self._limit(game)
        from_docks = sum(
            shipyards.production_value(game, unit) for unit in self._makers(game) if unit.model == "space-dock"
        )
        only_docks = limit - from_docks <= EXTRA_PRODUCTION(game, self.seat)
        return dict.fromkeys(models, 0 if only_docks else limit - from_docks)

    def _savings(self, game: Game) -> str:
        changes = [] if self.allowance else DISCOUNT.working(game, self.seat)
        changes += LOCAL_DISCOUNT.working(game, Yard(self.seat, self.system))
        return f" Off the cost: {listed(f'{each.amount} ({each.by})' for each in changes)}." if changes else ""

    def is_possible(self, game: Game) -> bool:
        return bool(self.prompt(game, self.seat).options)

    def discount(self, game: Game) -> int:
        return (0 if self.allowance else DISCOUNT(game, self.seat)) + LOCAL_DISCOUNT(game, Yard(self.seat, self.system))

    def choices(self, game: Game, models: Iterable[str], limit: int, purse: int) -> list[Option]:
        makers, lineup = self._makers(game), units.lineup(game.players[self.seat].faction, game.sets)
        caps, card = self._without_docks(game), MAY_PRODUCE_IN.forbidden_by(game, Yard(self.seat, self.system))
        found = []
        for model in (model for model in models if model in lineup):
            for planet in self._landing_places(game, makers) if model in GROUND_FORCES else [None]:
                option = self._option(game, model, planet, makers, min(limit, caps.get(model) or limit), purse)
                if card:
                    option = replace(option, why_not=f"{card} forbids producing there.")
                elif caps.get(model) == 0:
                    option = replace(option, why_not=f"your space docks cannot produce {units.name(model, 2)}.")
                found.append(option)
        return found

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if (limit := self._limit(game)) <= 0:
            return Prompt("", [])
        purse, discount = goods.available(game, seat, self.currency), self.discount(game)
        options = self.choices(game, self.models or (*SHIPS, *GROUND_FORCES), limit, purse + discount)
        where = galaxy.name(game, game.systems[self.system])
        room = max(
            0, limits.FLEET_SIZE(game, seat) - sum(s.model != "fighter" for s in units.ships(game, self.system, seat))
        )
        what = f"up to {count(limit, 'unit')}" if self.budget is None else f"units that cost up to {self.budget} in all"
        what = "any number of units" if self.allowance == ANY_NUMBER else what
        means = count(purse, "resource") if self.currency == "resources" else f"{purse} in {self.currency}"
        text = f"**{self.reason}**: produce" if self.reason else "Produce"
        ships = (
            "any number of ships" if limits.FLEET_SIZE(game, seat) >= limits.ANY_NUMBER else count(room, "more ship")
        )
        text += (
            f" {what} in {where}. You can spend {means}, "
            f"and your fleet pool has room for {ships} there.{self._savings(game)}"
        )
        legal = [option for option in options if not option.why_not]
        spare = purse + discount - goods.goods_worth(game, seat)
        suggested = self._usual(game, legal, limit, min(spare, self.budget or spare), room)
        if not self.optional:
            return Prompt(text, options, "production", 1, limit, suggested or [each.id for each in legal[-1:]])
        asides = [] if self.allowance else abilities.asides(game, seat, MENU)
        return Prompt(text, options, "production", 1, limit, suggested, [*asides, *[NOTHING] * bool(legal or asides)])

    def _usual(self, game: Game, legal: list[Option], limit: int, purse: int, room: int) -> Picks:
        """A mixed build that needs no trade goods, takes nothing off the board and loses nothing to a limit."""
        here = units.at(game, self.system, self.seat)
        holds = sum(units.of(game, unit).capacity for unit in here)
        berths = holds + sum(units.of(game, unit).berths for unit in here)
        berths -= sum(unit.model in units.CARGO and not unit.planet for unit in here)
        offered, picks = {option.id.partition("/")[0]: option.id for option in legal}, Picks()
        caps = self._without_docks(game)
        for model in USUAL_BUILD:
            if model not in offered or not units.reinforcements(game, self.seat, model):
                continue
            stock, afloat = Stock(self.seat, model), offered[model].endswith("/")
            cost, number, carried = COST(game, stock), PER_COST(game, stock), afloat and model in units.CARGO
            fits = berths >= number if carried else room > 0 or not afloat
            fits = fits and picks.count(offered[model]) + number <= caps.get(model, limit)
            if fits and cost <= purse and len(picks) + number <= limit and not (model == "carrier" and holds >= 4):
                picks += [offered[model]] * number
                purse, room = purse - cost, room - (afloat and not carried)
                berths += units.stats(game, *stock).capacity - number * carried
        return picks

    def _landing_places(self, game: Game, makers: list[Unit]) -> list[PlanetId | None]:
        places = [*(unit.planet for unit in makers), *self._from_planets(game)]
        places += [None] * bool(self.allowance or self._from_space(game))
        if self.planet:
            places = [self.planet] if self.planet in game.planets else []
        elif None in places:
            places += [p.id for p in galaxy.planets_in(game, game.systems[self.system]) if p.controller == self.seat]
        usable = (p for p in dict.fromkeys(places) if p is None or planets.holds_units(game, game.planets[p]))
        return list(usable)

    def _option(
        self, game: Game, model: str, planet: PlanetId | None, makers: list[Unit], limit: int, purse: int
    ) -> Option:
        stats, seat = units.stats(game, self.seat, model), self.seat
        cost, spare = COST(game, Stock(seat, model)), units.reinforcements(game, seat, model)
        supply = spare if spare >= limit else recalling.obtainable(game, seat, model)
        captives = _redeemable(game, seat, model)
        supply += _own(seat, captives)
        coexisting = bool(makers) and all(
            unit.planet and seat in game.planets[unit.planet].coexisting for unit in makers
        )
        batch = PER_COST(game, Stock(seat, model)) if stats.per_cost > 1 else 1
        most = limit if self.budget is None or not stats.cost else self.budget // stats.cost * batch
        why_not = None
        if not units.has_technology_for(game, seat, stats):
            why_not = "you do not own its technology."
        elif stats.cost is None:
            why_not = f"{stats.name} cannot be produced."
        elif model in SHIPS and (coexisting or facts.has_opposing_ships(game, seat, game.systems[self.system])):
            why_not = "ships cannot be produced under a blockade."
        elif not supply:
            why_not = ALL_LOCKED
        elif not most:
            why_not = f"it costs {stats.cost}, and {self.reason} allows {self.budget}."
        elif cost > purse and not captives:
            why_not = f"it costs {cost}, and you can spend {purse}."
        place = f" on {planets.name(game, game.planets[planet])}" if planet else ""
        most = min(limit, most, supply, purse // cost * batch + len(captives) if cost else limit)
        price = f"{cost} for {batch}" if stats.per_cost > 1 else str(cost)
        if batch != stats.per_cost:
            price += f" ({listed(change.by for change in PER_COST.working(game, Stock(seat, model)))})"
        price += f", or a captured one (you hold {len(captives)})" * bool(captives)
        return Option(
            f"{model}/{planet or ''}",
            f"{sentence(units.name(model))}{place}",  # no figures, or a typed `2 infantry` would name one
            f"Costs {price}" + f". {spare} in reinforcements: any more come off the board" * (spare < most),
            most=most,
            aliases=(*unit_options.aliases(model), *(name + place for name in unit_options.aliases(model))),
            why_not=why_not,
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if aside := abilities.step_aside(game, seat, MENU, picks):
            return [*aside, self]
        if picks == [NOTHING.id]:
            return self.skip(game)
        if self.budget is not None and (cost := _printed_cost(game, seat, picks)) > self.budget:
            return [Reconsider(seat, f"Those units cost {cost}, and {self.reason} allows {self.budget}.", self)]
        for model, most in self._without_docks(game).items():
            if sum(_model(pick) == model for pick in picks) > most:
                why = f"Your space docks cannot produce {units.name(model, 2)}, and the rest can produce {most}."
                return [Reconsider(seat, why, self)]
        return [AddExtras(seat, self, picks)]

    def skip(self, game: Game) -> Steps:
        frames.expire(game, MENU, self.seat)
        return []

    def lapse(self, game: Game, why: str) -> Steps:
        if self._limit(game) > 0 and (card := MAY_PRODUCE_IN.forbidden_by(game, Yard(self.seat, self.system))):
            game.tell(f"{game.name(self.seat)} cannot produce there ({card}).")
        return self.skip(game)


def by_card(
    seat: Seat,
    system: SystemId,
    reason: str,
    *,
    number: int = 1,
    budget: int | None = None,
    models: Iterable[str] = (),
    planet: PlanetId | None = None,
    currency: Currency = "resources",
    optional: bool = True,
) -> Produce:
    """A card, named `reason`, lets the player produce `number` units, or any whose combined cost is within `budget`.

    They are paid for, but it is no use of Production. With `planet`, ground forces can go nowhere else.
    """
    allowance = number if budget is None else max(1, MOST_FOR_ONE * budget)
    return Produce(seat, system, None, [], allowance, list(models), reason, budget, planet, currency, optional)


def _model(pick: str) -> str:
    return pick.partition("/")[0]


def _printed_cost(game: Game, seat: Seat, picks: Picks) -> int:
    ordered = ((Stock(seat, model), n) for model, n in Counter(map(_model, picks)).items())
    return sum(times_paid(game, stock, n) * (units.stats(game, *stock).cost or 0) for stock, n in ordered)


def times_paid(game: Game, stock: Stock, number: int) -> int:
    """How often the unit's cost is due for that many of it."""
    return -(-number // PER_COST(game, stock))


class AddExtras(Question, tag="produce_extras"):
    """Offers what cards allow outside the limit, one card at a time, and then asks for the payment."""

    doing = "produce"
    choice: Produce
    picks: Picks
    paid: Picks = []
    free: Picks = []
    asked: int = 0
    redeemed: Picks | None = None  # the captured units that pay for some of them, once that has been asked

    def _extras(self, game: Game) -> tuple[Extra, ...]:
        models, granted = tuple(map(_model, self.picks)), bool(self.choice.allowance)
        every = EXTRAS(game, Order(self.seat, self.choice.system, models, granted))
        return every[self.asked :]

    def _cost(self, game: Game) -> int:
        numbers = Counter(map(_model, (*self.picks, *self.paid))) - Counter(map(_model, self.redeemed or ()))
        ordered = ((Stock(self.seat, model), n) for model, n in numbers.items())
        return sum(times_paid(game, stock, n) * COST(game, stock) for stock, n in ordered) - self.choice.discount(game)

    def run(self, game: Game) -> Steps | None:
        if self._extras(game):
            return super().run(game)
        if self.redeemed is None and (redeem := Redeem(self.seat, self)).left(game):
            return [redeem]
        return self._pay(game)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        extra = self._extras(game)[0]
        purse = 99 if extra.free else goods.available(game, seat, self.choice.currency) + self.choice.discount(game)
        options = self.choice.choices(game, extra.models, extra.number, purse) if extra.number else []
        legal = [option for option in options if not option.why_not]
        price = "at no cost" if extra.free else "at the usual cost"
        text = f"**{extra.name}** lets you produce up to {extra.number} more, outside your limit and {price}."
        suggested = [each.id for each in legal[:1] for _ in range(each.most)] if extra.free else []
        exits = [Option(NOTHING.id, "Add none", aliases=NOTHING.aliases)] * bool(legal)
        return Prompt(text, options, "extras", 1, extra.number, suggested, exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks != [NOTHING.id]:
            (self.free if self._extras(game)[0].free else self.paid).extend(picks)
        return self.skip(game)

    def skip(self, game: Game) -> Steps:
        self.asked += 1
        return [self]

    def lapse(self, game: Game, why: str) -> Steps:
        return self.skip(game)

    def _pay(self, game: Game) -> Steps:
        seat, choice, picks = self.seat, self.choice, [*self.picks, *self.paid, *self.free]
        numbers, recalls, redeemed = Counter(map(_model, picks)), Steps(), self.redeemed or []
        for model, number in numbers.items():
            freed = min(_own(seat, capture.held(game, seat, model)), redeemed.count(capture.piece(seat, model).key))
            if (short := number - freed - units.reinforcements(game, seat, model)) > 0:
                if number > (
                    supply := freed + recalling.obtainable(game, seat, model)
                ):  # each planet's option allowed them all
                    return [Reconsider(seat, f"You have only {units.describe([model] * supply)} to place.", choice)]
                recalls.append(Recall(seat, model, short))
        orders = [(model, planet or None) for model, _, planet in (pick.partition("/") for pick in picks)]
        production = Production(seat, choice.system, orders, using=choice.using, granted=bool(choice.allowance))
        releases = [capture.Release(seat, redeemed, _redeemer(game, seat))] if redeemed else []
        then = [*choice.first, *releases, *recalls, production, limits.EnforceEverywhere(seat)]
        return [Spend(seat, self._cost(game), choice.currency, units.describe(numbers.elements()), then, [choice])]


def _redeemer(game: Game, seat: Seat) -> str:
    return listed(each.by for each in REDEEMS.working(game, seat))


class Redeem(Question, tag="redeem_captives"):
    """Asks, one model at a time, which captured units are returned in place of paying."""

    doing = "produce"
    needed = True

    order: AddExtras
    returned: Picks = []
    asked: list[str] = []

    def left(self, game: Game) -> dict[str, int]:
        numbers = Counter(map(_model, (*self.order.picks, *self.order.paid)))
        able = {model: min(n, len(_redeemable(game, self.seat, model))) for model, n in numbers.items()}
        return {model: number for model, number in able.items() if number and model not in self.asked}

    def run(self, game: Game) -> Steps | None:
        if self.left(game):
            return super().run(game)
        self.order.redeemed = self.returned
        return [self.order]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        model, most = next(iter(self.left(game).items()))
        held = sorted(_redeemable(game, seat, model), key=lambda each: each.owner != seat)
        what = f"up to {most} captured {units.name(model, most)}"
        text = f"**{_redeemer(game, seat)}**: return {what}? Each pays for one that you produce."
        suggested = [each.key for each in held[:most]]
        return Prompt(text, capture.options(game, held), "captives", 1, most, suggested, [KEEP])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        self.asked.append(next(iter(self.left(game))))
        self.returned += [] if picks == [KEEP.id] else picks
        return [self]


class Reconsider(Question, tag="reconsider_production"):
    doing = "produce"

    why: str
    choice: Produce

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        return Prompt(self.why, [], "reconsider", exits=[BACK])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [self.choice]


class Production(Record, tag="production"):
    """A `when` hook may take orders out. `made` is set when it applies."""

    seat: Seat
    system: SystemId
    orders: list[tuple[str, PlanetId | None]]
    granted: bool = False  # by a card, with no use of Production
    using: list[int] | None = None  # the units whose Production it is, if not all in the system
    made: list[int] = []

    def describe(self, game: Game) -> str:
        return f"{game.name(self.seat)} produces {units.describe(model for model, _ in self.orders)}."

    def apply(self, game: Game) -> Steps:
        frames.expire(game, MENU, self.seat)
        for model, planet in self.orders if self.system in game.systems else ():  # its tile may be edited away
            if units.reinforcements(game, self.seat, model):
                self.made += units.add(game, self.seat, model, self.system, planet)
        if self.made:
            made, where = (
                units.describe(game.units[id] for id in self.made),
                galaxy.name(game, game.systems[self.system]),
            )
            game.tell(f"🏭 {game.name(self.seat)} produces {made} in {where}.")
        return []
