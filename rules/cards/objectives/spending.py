"""Objectives that are paid for."""

from collections import Counter
from dataclasses import replace
from typing import ClassVar

from rules.core import action_cards, goods, planets, relics, tokens
from rules.core.action_cards import Discard
from rules.core.goods import GOOD_WORTH, GOODS, Currency, Payment, Spend
from rules.core.scoring import goal
from rules.engine import cards
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Picks, PlanetId, Seat, Zone
from rules.engine.steps import Question, Steps
from rules.engine.words import count, listed


def _spend(id: str, amount: int, currency: Currency) -> None:
    goal(
        id,
        amount,
        lambda game, seat: goods.seems_available(game, seat, currency),
        lambda bill: Spend(bill.seat, amount, currency, bill.purpose, [*bill.then], [*bill.back]),
    )


_spend("erect-a-monument", 8, "resources")
_spend("found-a-golden-age", 16, "resources")
_spend("sway-the-council", 8, "influence")
_spend("manipulate-galactic-law", 16, "influence")


class Price(Question):
    """Give up `amount` of something and go on to `then`, or else go `back`."""

    doing = "score objectives"  # it must not hint at which secret is being paid for
    asking: ClassVar[str]

    amount: int
    purpose: str
    then: list[AnyStep]
    back: list[AnyStep]

    @classmethod
    def of(cls, id: str, amount: int) -> None:
        goal(
            id,
            amount,
            lambda game, seat: sum(option.most for option in cls.stock(game, seat)),
            lambda bill: cls(bill.seat, amount, bill.purpose, [*bill.then], [*bill.back]),
        )

    @staticmethod
    def stock(game: Game, seat: Seat) -> list[Option]:
        """What the player could give up, with what they would miss least first."""
        raise NotImplementedError

    def take(self, game: Game, picks: Picks) -> Steps:
        raise NotImplementedError

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [replace(each, most=min(each.most, self.amount)) for each in self.stock(game, seat) if each.most]
        picks = [option.id for option in options for _ in range(option.most)][: self.amount]
        if len(picks) < self.amount:
            return self.short()
        text = f"{self.asking.format(self.amount)} for {self.purpose}."
        return Prompt(text, options, "payment", self.amount, self.amount, picks, [BACK])

    def short(self) -> Prompt:
        return Prompt(f"You can no longer pay for {self.purpose}.", [], "payment", exits=[BACK])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return self.back if picks == [BACK.id] else [*self.take(game, picks), *self.then]


class PayGoods(Price, tag="pay_objective_goods"):
    asking = "Pay {} trade goods"

    @staticmethod
    def stock(game: Game, seat: Seat) -> list[Option]:
        return [Option(GOODS, "Trade good", most=goods.purse(game, seat))]

    def run(self, game: Game) -> Steps:
        picks = self.prompt(game, self.seat).suggested  # there is only one way to pay
        return self.answer(game, self.seat, picks or [BACK.id])

    def take(self, game: Game, picks: Picks) -> Steps:
        return [Payment(self.seat, picks, self.purpose)]


PayGoods.of("negotiate-trade-routes", 5)
PayGoods.of("centralize-galactic-trade", 10)


class PayTokens(Price, tag="pay_objective_tokens"):
    asking = "Spend {} tokens from your tactic and strategy pools"

    @staticmethod
    def stock(game: Game, seat: Seat) -> list[Option]:
        player = game.players[seat]
        pools = {"tactic": player.tactic, "strategy": player.strategy + tokens.STANDS_IN(game, seat)}
        return [Option(pool, f"{pool.capitalize()} token", most=number) for pool, number in pools.items()]

    def take(self, game: Game, picks: Picks) -> Steps:
        player = game.players[self.seat]
        player.tactic -= picks.count("tactic")
        spent = listed(count(number, f"{pool} token") for pool, number in Counter(picks).items())
        left = tokens.describe((player.tactic, player.fleet, player.strategy - picks.count("strategy")))
        has = "" if tokens.STANDS_IN(game, self.seat) else f", and has {left}"  # a card may yet pay for one
        game.tell(f"{game.name(self.seat)} spends {spent} for {self.purpose}{has}.")
        return [tokens.SpendStrategy(self.seat) for _ in range(picks.count("strategy"))]


PayTokens.of("lead-from-the-front", 3)
PayTokens.of("galvanize-the-people", 6)


class PayActionCards(Price, tag="pay_objective_action_cards"):
    asking = "Discard {} action cards"

    @staticmethod
    def stock(game: Game, seat: Seat) -> list[Option]:
        return action_cards.options(action_cards.hand(game, seat))

    def take(self, game: Game, picks: Picks) -> Steps:
        return [Discard(self.seat, picks)]


PayActionCards.of("form-a-spy-network", 5)


class PayFragments(Price, tag="pay_objective_fragments"):
    asking = "Purge {} relic fragments"

    @staticmethod
    def stock(game: Game, seat: Seat) -> list[Option]:
        held = sorted(relics.fragments(game, seat).items(), key=lambda each: (each[0] == relics.WILD, each[1]))
        return [Option(kind, f"{kind.capitalize()} fragment", most=number) for kind, number in held]

    def take(self, game: Game, picks: Picks) -> Steps:
        for kind in picks:
            cards.put(game, relics.fragment_cards(game, self.seat, kind)[0].id, Zone.PURGED)
        game.tell(f"{game.name(self.seat)} purges {relics.describe_fragments(Counter(picks))}.")
        return []


PayFragments.of("destroy-heretical-works", 2)


Purse = dict[PlanetId, tuple[int, int]]  # the influence and resources of each ready planet
SUGGESTED = Option("suggested", "Pay as suggested", aliases=("pay", "yes"))
MYSELF = Option("myself", "Choose myself")


def _purse(game: Game, seat: Seat) -> Purse:
    return {each.id: (each.influence, each.resources) for each in goods.funds(game, seat) if not each.exhausted}


def _name(game: Game, id: str) -> str:
    return planets.name(game, game.planets[id]) if id in game.planets else cards.entry_of(id).name


def _shortfall(purse: Purse, influence: int, resources: int, rate: int) -> int:
    """The fewest trade goods that must make up for planets, each of which pays in one way only."""
    best = {influence: resources}  # for the influence still owed, the least resources still owed
    for gives_influence, gives_resources in purse.values():
        earlier, best = best, {owed: max(0, other - gives_resources) for owed, other in best.items()}
        for owed, other in earlier.items():
            left = max(0, owed - gives_influence)
            best[left] = min(other, best.get(left, other))
    return min(sum(_in_goods(owed, rate)) for owed in best.items())


def _in_goods(owed: tuple[int, int], rate: int) -> tuple[int, int]:
    """`rate` is what each trade good is worth."""
    return -(-owed[0] // rate), -(-owed[1] // rate)


def _split(purse: Purse, amount: int, rate: int) -> tuple[Picks, Picks]:
    """The picks for influence and for resources that use the fewest trade goods, and then the poorest planets."""
    best: dict[tuple[int, int], tuple[int, Picks, Picks]] = {(amount, amount): (0, [], [])}  # by what is still owed
    for id, (influence, resources) in purse.items():
        for (a, b), (lost, first, second) in list(best.items()):
            loss = lost + influence + resources
            if (owed := (max(0, a - influence), b)) not in best or loss < best[owed][0]:
                best[owed] = loss, [*first, id], second
            if (owed := (a, max(0, b - resources))) not in best or loss < best[owed][0]:
                best[owed] = loss, first, [*second, id]
    owed = min(best, key=lambda owed: (sum(_in_goods(owed, rate)), best[owed][0]))
    more = _in_goods(owed, rate)
    return best[owed][1] + [GOODS] * more[0], best[owed][2] + [GOODS] * more[1]


class PayAllThree(Price, tag="pay_objective_wealth"):
    """`amount` each of influence, resources and trade goods.

    A player who would rather choose does so one pick at a time, among those that leave the rest payable.
    Nothing is spent until the last.
    """

    influence: Picks | None = None
    resources: Picks = []

    @classmethod
    def of(cls, id: str, amount: int) -> None:
        def covered(game: Game, seat: Seat) -> int:
            return (
                2 * amount
                - _shortfall(_purse(game, seat), amount, amount, GOOD_WORTH(game, seat))
                + goods.purse(game, seat)
            )

        goal(id, 3 * amount, covered, lambda bill: cls(bill.seat, amount, bill.purpose, [*bill.then], [*bill.back]))

    def _owed(self, game: Game, purse: Purse, influence: Picks, resources: Picks) -> tuple[int, int]:
        rate = GOOD_WORTH(game, self.seat)
        worth = purse | {GOODS: (rate, rate)}
        paid = sum(worth[pick][0] for pick in influence), sum(worth[pick][1] for pick in resources)
        return max(0, self.amount - paid[0]), max(0, self.amount - paid[1])

    def _can_finish(self, game: Game, purse: Purse, influence: Picks, resources: Picks) -> bool:
        picks = [*influence, *resources]
        if any(pick != GOODS and pick not in purse for pick in picks):
            return False
        rest = {id: values for id, values in purse.items() if id not in picks}
        spare = goods.purse(game, self.seat) - self.amount - picks.count(GOODS)
        return _shortfall(rest, *self._owed(game, purse, influence, resources), GOOD_WORTH(game, self.seat)) <= spare

    def _with(self, game: Game, purse: Purse, pick: str) -> tuple[Picks, Picks]:
        influence = self.influence or []
        if self._owed(game, purse, influence, self.resources)[0]:
            return [*influence, pick], self.resources
        return influence, [*self.resources, pick]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        purse = _purse(game, seat)
        if not self._can_finish(game, purse, self.influence or [], self.resources):
            return self.short()
        if self.influence is not None:
            return self._next_pick(game, purse, self._owed(game, purse, self.influence, self.resources))
        influence, resources = (_describe(game, picks) for picks in _split(purse, self.amount, GOOD_WORTH(game, seat)))
        text = (
            f"Pay {self.amount} influence, {self.amount} resources and {self.amount} trade goods for {self.purpose}. "
            f"Suggested: {influence} for the influence; {resources} for the resources."
        )
        return Prompt(text, [SUGGESTED, MYSELF], "payment", suggested=[SUGGESTED.id], exits=[BACK])

    def _next_pick(self, game: Game, purse: Purse, owed: tuple[int, int]) -> Prompt:
        side, taken = 0 if owed[0] else 1, [*(self.influence or ()), *self.resources]
        options = [
            Option(id, f"{name} ({values[side]})", aliases=(name,))
            for id, values in purse.items()
            for name in [_name(game, id)]
            if values[side] and id not in taken
        ]
        options = [
            option
            if self._can_finish(game, purse, *self._with(game, purse, option.id))
            else replace(option, why_not="you could not then pay the rest.")
            for option in (*options, Option(GOODS, "Trade good", aliases=("tg", "goods")))
        ]
        text = f"{self.purpose}: {owed[side]} more to pay in {('influence', 'resources')[side]}. What do you spend?"
        legal = [option.id for option in options if not option.why_not]
        return Prompt(text, options, "payment", suggested=legal[:1], exits=[BACK])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        purse = _purse(game, seat)
        if picks == [BACK.id]:
            return self.back
        if picks == [MYSELF.id]:
            self.influence = []
            return [self]
        self.influence, self.resources = (
            _split(purse, self.amount, GOOD_WORTH(game, seat))
            if picks == [SUGGESTED.id]
            else self._with(game, purse, picks[0])
        )
        if any(self._owed(game, purse, self.influence, self.resources)):
            return [self]
        return [Payment(seat, [*self.influence, *self.resources, *[GOODS] * self.amount], self.purpose), *self.then]


def _describe(game: Game, picks: Picks) -> str:
    names = [_name(game, pick) for pick in picks if pick != GOODS]
    return listed(names + [count(picks.count(GOODS), "more trade good")] * (GOODS in picks))


PayAllThree.of("amass-wealth", 3)
PayAllThree.of("hold-vast-reserves", 6)
