"""Trade goods and commodities, and paying with planets."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from rules import catalog
from rules.core import planets
from rules.engine import cards
from rules.engine.hooks import Value
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.records import Record
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Memory, Picks, Planet, PlanetId, Seat
from rules.engine.steps import Question, Steps
from rules.engine.words import count, listed

Currency = Literal["resources", "influence", "resources or influence"]
EITHER: Currency = "resources or influence"  # each planet pays the larger of its two values
GOODS = "goods"


def _printed_value(game: Game, seat: Seat) -> int:
    faction = game.players[seat].faction
    stations = sum(catalog.planets[planet.card].station for planet in planets.controlled(game, seat))
    return (catalog.factions[faction].commodities if faction else 0) + stations


class Funds(NamedTuple):
    """A planet, or a card that is spent like one, and what it pays."""

    id: str
    name: str
    resources: int
    influence: int
    exhausted: bool = False
    detail: str = ""

    def pays(self, currency: Currency) -> int:
        if currency == EITHER:
            return max(self.resources, self.influence)
        return self.resources if currency == "resources" else self.influence


COMMODITY_VALUE: Value[Seat, int] = Value(_printed_value)
COMMODITIES_CAPPED: Value[Seat, bool] = Value(lambda game, seat: True)  # with no cap, replenishing adds the value
GOOD_WORTH: Value[Seat, int] = Value(lambda game, seat: 1)  # a trade good, spent as resources or influence
SPENDS_COMMODITIES: Value[Seat, bool] = Value(lambda game, seat: False)  # as trade goods, and before those
SPENDABLE_CARDS: Value[Seat, tuple[Funds, ...]] = Value(lambda game, seat: ())  # each with its card's id
# How a planet's resources and influence turn into what it pays. The last argument is whether it is a vote.
EXCHANGE: Value[Seat, Callable[[Funds, bool], Funds]] = Value(lambda game, seat: lambda funds, voting: funds)


class Unseen(Memory, tag="spent_unseen"):
    spent: list[str] = []  # funds spent in secret, whose cards look ready


class GainGoods(Record, tag="gain_goods"):
    seat: Seat
    amount: int
    reason: str
    supply: bool = True  # rather than off a card

    def apply(self, game: Game) -> Steps:
        player = game.players[self.seat]
        player.goods += self.amount
        game.recheck()
        if self.amount:
            gained = count(self.amount, "trade good")
            game.tell(f"{game.name(self.seat)} gains {gained} ({self.reason}), and has {player.goods}.")
        return []


def commodity_room(game: Game, seat: Seat, wanted: int) -> int:
    """How many of these commodities the player has room for."""
    room = COMMODITY_VALUE(game, seat) - game.players[seat].commodities
    return max(0, min(wanted, room)) if COMMODITIES_CAPPED(game, seat) else wanted


class CommoditiesGained(Record, tag="commodities_gained"):
    """Commodities have come to a player's sheet, by replenishing or in any other way."""

    seat: Seat
    amount: int


def gained_commodities(seat: Seat, amount: int) -> Steps:
    return [CommoditiesGained(seat, amount)] if amount > 0 else []


class GainOrConvert(Question, tag="gain_or_convert_commodity"):
    """Gain 1 commodity, or turn 1 into a trade good."""

    doing = "gain or convert a commodity"
    needed = True
    reason: str

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [Option("convert", "Turn 1 into a trade good")] * bool(game.players[seat].commodities)
        options += [Option("gain", "Gain 1 commodity")] * commodity_room(game, seat, 1)
        text = f"**{self.reason}**: gain a commodity, or convert one? You have {game.players[seat].commodities}."
        return Prompt(text, options, "commodity", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        player, converts = game.players[seat], picks == ["convert"]
        player.commodities, player.goods = player.commodities + (-1 if converts else 1), player.goods + converts
        game.recheck()
        did = "turns 1 commodity into a trade good" if converts else "gains 1 commodity"
        game.tell(f"{game.name(seat)} {did} ({self.reason}).")
        return gained_commodities(seat, 0 if converts else 1)


class Replenish(Record, tag="replenish"):
    """`gained` is set when it applies."""

    seat: Seat
    gained: int = 0

    def describe(self, game: Game) -> str:
        return f"{game.name(self.seat)} replenishes their commodities."

    def apply(self, game: Game) -> Steps:
        player = game.players[self.seat]
        self.gained = commodity_room(game, self.seat, COMMODITY_VALUE(game, self.seat))
        player.commodities += self.gained
        game.tell(f"{game.name(self.seat)} replenishes to {count(player.commodities, 'commodity', 'commodities')}.")
        return gained_commodities(self.seat, self.gained)


def _spendable_commodities(game: Game, seat: Seat) -> int:
    held = game.players[seat].commodities
    return held if held and SPENDS_COMMODITIES(game, seat) else 0


def purse(game: Game, seat: Seat) -> int:
    """How many trade goods the player could spend."""
    return game.players[seat].goods + _spendable_commodities(game, seat)


def deduct(game: Game, seat: Seat, number: int) -> list[str]:
    """Take that many from `purse`. Gives what was taken, in words."""
    player, instead = game.players[seat], min(number, _spendable_commodities(game, seat))
    player.commodities, player.goods = player.commodities - instead, player.goods - (number - instead)
    taken = [count(instead, "commodity", "commodities")] * bool(instead)
    return taken + [count(number - instead, "trade good")] * (number > instead)


def ready_planets(game: Game, seat: Seat) -> list[Planet]:
    spent = game.recall(Unseen).spent
    return [planet for planet in planets.controlled(game, seat) if not planet.exhausted and planet.id not in spent]


def worth(game: Game, planet: Planet, currency: Currency) -> int:
    seen = planets.view(game, planet)
    return seen.resources if currency == "resources" else seen.influence


def funds(game: Game, seat: Seat, *, voting: bool = False) -> list[Funds]:
    """All that the player can exhaust to pay or to vote, ready or not."""
    exchange, seen = EXCHANGE(game, seat), ((each, planets.view(game, each)) for each in planets.controlled(game, seat))
    own = (
        Funds(each.id, planets.name(game, each), card.resources, card.influence, each.exhausted, planets.describe(card))
        for each, card in seen
    )
    return [exchange(each, voting) for each in (*own, *SPENDABLE_CARDS(game, seat))]


def ready_funds(game: Game, seat: Seat, *, voting: bool = False) -> list[Funds]:
    spent = game.recall(Unseen).spent
    return [each for each in funds(game, seat, voting=voting) if not each.exhausted and each.id not in spent]


def turn(game: Game, id: str, *, exhausted: bool) -> str:
    """Exhaust or ready one of `funds`. Gives its name."""
    if id in game.recall(Unseen).spent:
        game.memory(Unseen).spent.remove(id)
    if id in game.planets:
        game.planets[id].exhausted = exhausted
        return planets.name(game, game.planets[id])
    if id in game.cards:
        game.cards[id].exhausted = exhausted
    return cards.entry_of(id).name if ":" in id else ""


def goods_worth(game: Game, seat: Seat) -> int:
    """What all the player's trade goods would pay."""
    held = purse(game, seat)
    return held and held * GOOD_WORTH(game, seat)


def seems_available(game: Game, seat: Seat, currency: Currency) -> int:
    """As the table sees it, which knows nothing of planets spent in secret."""
    return goods_worth(game, seat) + sum(each.pays(currency) for each in funds(game, seat) if not each.exhausted)


def available(game: Game, seat: Seat, currency: Currency) -> int:
    return goods_worth(game, seat) + sum(each.pays(currency) for each in ready_funds(game, seat))


class Payment(Record, tag="payment"):
    """`picks` are planets to exhaust, and `GOODS` once for each trade good."""

    seat: Seat
    picks: Picks
    purpose: str

    def apply(self, game: Game) -> Steps:
        spent = [turn(game, pick, exhausted=True) for pick in self.picks if pick != GOODS]
        parts = [*spent, *deduct(game, self.seat, self.picks.count(GOODS))]
        game.tell(f"💰 {game.name(self.seat)} pays for {self.purpose} with {listed(parts)}.")
        return []


class Spend(Question, tag="spend"):
    """Pay, and go on to `then`, which nothing else leads to.

    With `back`, the player may return there instead, as they must if they cannot pay. `reserved` planets and trade
    goods are kept for something else.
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
        options, forgone = [], {}
        for each in ready_funds(game, seat):
            if each.id not in self.reserved and (value := each.pays(self.currency)):
                forgone[each.id] = each.resources + each.influence - value
                options.append(
                    Option(each.id, f"{each.name} ({value})", each.detail, weight=value, aliases=(each.name,))
                )
        rate = GOOD_WORTH(game, seat)
        if goods := min(max(0, purse(game, seat) - self.reserved.count(GOODS)), -(-self.amount // rate)):
            label, names = "Trade good" + f" ({rate})" * (rate > 1), ("tg", "tgs", "goods", "trade good", "trade goods")
            options.append(Option(GOODS, label, most=goods, weight=rate, aliases=names))
        total = sum(option.most * option.weight for option in options)
        exits = [] if self.back is None else [BACK]
        cost = f"{self.amount} {self.currency.replace('resources', 'resource') if self.amount == 1 else self.currency}"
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
