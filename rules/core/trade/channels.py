"""A transaction that a card allows at once, on anyone's turn and at any distance."""

from rules.core import turns
from rules.core.agenda.sitting import Sitting, is_sitting
from rules.core.trade import timing
from rules.core.trade.timing import Pair, Transacted
from rules.engine import frames
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Picks, Seat
from rules.engine.steps import Question, Step, Steps

rule = Rule.always("channels", "An extra transaction")


class Channel(Memory, tag="temporal_channel"):
    """Two players may transact once more. `made` is how often they already had on this occasion."""

    pair: list[Seat] = []
    occasion: int = 0
    made: int = 0


def offer(game: Game, seat: Seat, other: Seat) -> Steps:
    if not timing.MAY_TRANSACT(game, (seat, other)):
        return []
    # The occasion under way is kept, since a new one would let everyone transact afresh.
    turn, channel = frames.find(game, turns.FRAME), game.memory(Channel)
    channel.pair = sorted((seat, other))
    channel.occasion = game.recall(Sitting).mark if is_sitting(game) else turn.id if turn else game.new_id()
    channel.made = _transactions(game, channel)
    return [Confer(seat, other), CloseChannel()]


def _transactions(game: Game, channel: Channel) -> int:
    done = game.recall(Transacted)
    return done.pairs.count(channel.pair) if done.occasion == channel.occasion else 0


def _channel(game: Game, pair: Pair) -> Channel | None:
    channel = game.recall(Channel)
    return channel if channel.pair == sorted(pair) else None


@rule.modifies(timing.OCCASION, Layer.OVERRIDE)
def on_any_turn(game: Game, source: Source, pair: Pair) -> int | None:
    return channel.occasion if (channel := _channel(game, pair)) else None


@rule.modifies(timing.IN_REACH, Layer.OVERRIDE)
def at_any_distance(game: Game, source: Source, pair: Pair) -> bool | None:
    return True if _channel(game, pair) else None


@rule.modifies(timing.TRANSACTIONS_AN_OCCASION, Layer.OVERRIDE)
def once_more(game: Game, source: Source, pair: Pair) -> int | None:
    return channel.made + 1 if (channel := _channel(game, pair)) else None


class Confer(Question, tag="temporal_transaction"):
    doing = "make a transaction or go on"

    other: Seat

    def run(self, game: Game) -> Steps | None:
        channel = game.recall(Channel)
        return [] if _transactions(game, channel) > channel.made else super().run(game)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        text = f"You may make one transaction with {game.name(self.other)} now, with `/trade`. Play goes on after it."
        return Prompt(text, [Option("done", "Go on without one")], "done", suggested=["done"], confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return []


class CloseChannel(Step, tag="close_temporal_channel"):
    """The transaction does not use up the pair's usual one."""

    cleans_up = True

    def run(self, game: Game) -> Steps:
        channel = game.recall(Channel)
        if _transactions(game, channel) > channel.made:
            game.memory(Transacted).pairs.remove(channel.pair)
        game.forget(Channel)
        return []
