"""Trade goods and commodities, and paying with planets."""

from typing import Literal

from rules import catalog
from rules.core import planets
from rules.engine.hooks import Value
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.records import Record
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Picks, Planet, PlanetId, Seat
from rules.engine.steps import Question, Steps
from rules.engine.words import count, listed

Currency = Literal["resources", "influence"]
GOODS = "goods"


def _printed_value(game: Game, seat: Seat) -> int:
    faction = game.players[seat].faction
    stations = sum(catalog.planets[planet.card].station for planet in planets.controlled(game, seat))
    return (catalog.factions[faction].commodities if faction else 0) + stations


COMMODITY_VALUE: Value[Seat, int] = Value(_printed_value)


class GainGoods(Record, tag="gain_goods"):
    seat: Seat
    amount: int
    reason: str

    def apply(self, game: Game) -> Steps:
        player = game.players[self.seat]
        player.goods += self.amount
        if self.amount:
            gained = count(self.amount, "trade good")
            game.tell(f"{game.name(self.seat)} gains {gained} ({self.reason}), and has {player.goods}.")
        return []


class Replenish(Record, tag="replenish"):
    seat: Seat

    def describe(self, game: Game) -> str:
        return f"{game.name(self.seat)} replenishes their commodities."

    def apply(self, game: Game) -> Steps:
        player = game.players[self.seat]
        player.commodities = max(player.commodities, COMMODITY_VALUE(game, self.seat))
        game.tell(f"{game.name(self.seat)} replenishes to {count(player.commodities, 'commodity', 'commodities')}.")
        return []


def ready_planets(game: Game, seat: Seat) -> list[Planet]:
    return [planet for planet in planets.controlled(game, seat) if not planet.exhausted]


def worth(game: Game, planet: Planet, currency: Currency) -> int:
    seen = planets.view(game, planet)
    return seen.resources if currency == "resources" else seen.influence


def available(game: Game, seat: Seat, currency: Currency) -> int:
    return game.players[seat].goods + sum(worth(game, planet, currency) for planet in ready_planets(game, seat))


class Payment(Record, tag="payment"):
    """`picks` are planets to exhaust, and `GOODS` once for each trade good."""

    seat: Seat
    picks: Picks
    purpose: str

    def apply(self, game: Game) -> Steps:
        spent = [game.planets[pick] for pick in self.picks if pick != GOODS]
        for planet in spent:
            planet.exhausted = True
        goods = self.picks.count(GOODS)
        game.players[self.seat].goods -= goods
        parts = [*(planets.name(game, planet) for planet in spent), *([count(goods, "trade good")] if goods else [])]
        game.tell(f"💰 {game.name(self.seat)} pays for {self.purpose} with {listed(parts)}.")
        return []


class Spend(Question, tag="spend"):
    """Pay, and go on to `then`, which nothing else leads to.

    With `back`, the player may return there instead, as they must if they cannot pay. `reserved` planets are kept for
    their specialties.
    """

    doing = "pay"

    amount: int
    currency: Currency
    purpose: str
    then: list[AnyStep] = []
    back: list[AnyStep] | None = None
    reserved: list[PlanetId] = []

    def run(self, game: Game) -> Steps | None:
        return self.then if self.amount <= 0 else super().run(game)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        other: Currency = "influence" if self.currency == "resources" else "resources"
        options, forgone = [], {}
        for planet in ready_planets(game, seat):
            if planet.id not in self.reserved and (value := worth(game, planet, self.currency)):
                forgone[planet.id] = worth(game, planet, other)
                name = planets.name(game, planet)
                detail = planets.describe(planets.view(game, planet))
                options.append(Option(planet.id, f"{name} ({value})", detail, weight=value, aliases=(name,)))
        if goods := min(game.players[seat].goods, self.amount):
            options.append(Option(GOODS, "Trade good", most=goods, aliases=("tg", "tgs", "goods", "trade goods")))
        total = sum(option.most * option.weight for option in options)
        exits = [] if self.back is None else [BACK]
        cost = f"{self.amount} {self.currency.removesuffix('s' if self.amount == 1 else '')}"
        if total < self.amount:
            return Prompt(f"That costs {cost}, and you have only {total}.", [], "payment", exits=exits)
        suggested = _cheapest(options, forgone, self.amount)
        return Prompt(f"Pay {cost} for {self.purpose}.", options, "payment", self.amount, total, suggested, exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return self.skip(game) if picks == [BACK.id] else [Payment(seat, picks, self.purpose), *self.then]

    def skip(self, game: Game) -> Steps:
        return self.back or []

    def lapse(self, game: Game, why: str) -> Steps:
        game.tell(f"{game.name(self.seat)} cannot pay for {self.purpose}.")
        return []


def _cheapest(options: list[Option], forgone: dict[str, int], amount: int) -> Picks:
    """The payment that gives up least: trade goods keep, and a planet's other value is lost with it."""
    best: dict[int, tuple[float, Picks]] = {0: (0, [])}  # by how much of the amount is covered
    for option in options:
        loss = 2.5 if option.id == GOODS else option.weight + 0.6 * forgone[option.id]
        for _ in range(option.most):
            for covered, (lost, picks) in list(best.items()):
                reached = min(amount, covered + option.weight)
                if reached not in best or lost + loss < best[reached][0]:
                    best[reached] = (lost + loss, [*picks, option.id])
    return best[amount][1]
