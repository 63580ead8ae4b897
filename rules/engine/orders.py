"""Standing orders: private answers given before the question. They are kept in the room, so undo leaves them alone.

An order reads the prompt that its owner would have been shown, at the moment when it is put. No rehearsal sees
another player's orders, so nothing shows that one exists until it acts.
"""

from collections.abc import Callable, Iterable
from typing import Self

from msgspec import Struct

from rules.engine.move import News
from rules.engine.prompts import Prompt
from rules.engine.saved import TAG_FIELD, Saved
from rules.engine.state import Game, Picks, Planned, Seat
from rules.engine.steps import Step


class Lapse(Exception):
    """An order no longer fits the question. The message tells its owner why."""


class Order(Struct, Saved, tag_field=TAG_FIELD, omit_defaults=True, frozen=True):
    """Its methods only read the game, which may be a scratch copy."""

    seat: Seat

    @classmethod
    def of(cls, game: Game, seat: Seat) -> Self | None:
        return next((order for order in in_force(game, seat) if isinstance(order, cls)), None)

    @property
    def key(self) -> str:
        """A new order takes the place of one with the same key."""
        return type(self).__name__

    def describe(self, game: Game) -> str:
        """As its owner would say it, with no full stop."""
        raise NotImplementedError

    def is_spent(self, game: Game) -> bool:
        """Whether its time is over. It is kept until the next action phase, since an undo may bring that time back."""
        return False

    def surprise(self, game: Game) -> str | None:
        """What has changed since it was given, if that should end it."""
        return None

    def startled(self, game: Game, record: Step) -> str | None:
        """The same, for something that is happening now."""
        return None

    def concerns(self, game: Game, step: Step) -> bool:
        """Whether it may answer this step. If several are asked at once, it is shown every question of its part."""
        return False

    def answer(self, game: Game, step: Step, prompt: Prompt) -> Picks | None:
        """None leaves the question to the player, and the order stands. Raising `Lapse` ends it."""
        return None

    def keeps_back(self, face: str) -> bool:
        """Whether a reaction in the hand is to be left unplayed. It must be possible to say so without holding it."""
        return False


def in_force(game: Game, seat: Seat) -> list[Order]:
    return [each for each in game.room.orders.get(seat, ()) if isinstance(each, Order) and not each.is_spent(game)]


def give(game: Game, order: Order) -> None:
    withdraw(game, order)
    game.room.orders[order.seat].append(order)


def withdraw(game: Game, order: Order) -> None:
    theirs = game.room.orders.get(order.seat, ())
    game.room.orders[order.seat] = [each for each in theirs if isinstance(each, Order) and each.key != order.key]


def lapse(game: Game, order: Order, why: str) -> None:
    withdraw(game, order)
    text = f"📋 Your order “{order.describe(game)}” has lapsed: {why.removesuffix('.')}. `/orders` gives a new one."
    game.move.news.append(News(text, (order.seat,), unhinted=True))


def forget_spent(game: Game) -> None:
    game.room.orders = {seat: list(in_force(game, seat)) for seat in game.room.orders}


def review(game: Game, record: Step | None = None) -> None:
    """End every order that the game as it stands, or this record, has overtaken."""
    for seat in () if game.move.rehearsal else list(game.room.orders):
        for order in in_force(game, seat):
            if why := order.startled(game, record) if record else order.surprise(game):
                lapse(game, order, why)


def standing(game: Game, seat: Seat, wanted: Callable[[Order], bool]) -> list[Order]:
    """Those of a player's orders that may act now. A surprise earlier in this very move has ended the others."""
    found = []
    for order in game.room.orders.get(seat, ()):
        if isinstance(order, Order) and wanted(order) and not order.is_spent(game):
            if why := order.surprise(game):
                lapse(game, order, why)
            else:
                found.append(order)
    return found


def about(game: Game, seat: Seat, step: Step) -> list[Order]:
    return standing(game, seat, lambda order: order.concerns(game, step))


def consult(game: Game, among: Iterable[Order], step: Step, prompt: Prompt, asked_in: Game) -> Planned | None:
    """The first answer that these orders give. `asked_in` is the game itself, or the copy on which it is rehearsed."""
    for order in among:
        try:
            picks = order.answer(asked_in, step, prompt)
            if picks is not None and prompt.objection(picks):
                barred = (option.why_not for option in prompt.left_out if option.id in picks)
                raise Lapse(next(barred, None) or "that is not a legal answer now")
        except Lapse as why:
            lapse(game, order, str(why))
            return None
        if picks is not None:
            return Planned(prompt.topic, picks)
    return None
