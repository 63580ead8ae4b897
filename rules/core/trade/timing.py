"""When two players may transact, and the values through which cards change that."""

from rules import catalog
from rules.core import adjacency, planets, turns
from rules.core.agenda.sitting import Sitting, is_sitting
from rules.engine import frames
from rules.engine.hooks import Permission, Value
from rules.engine.state import Game, Memory, Phase, Seat

Pair = tuple[Seat, Seat]


def _occasion(game: Game, pair: Pair) -> int | None:
    if is_sitting(game):
        return game.recall(Sitting).mark
    turn = frames.find(game, turns.FRAME) if game.phase is Phase.ACTION and game.active in pair else None
    return turn.id if turn else None


def _holds_station(game: Game, seat: Seat) -> bool:
    return any(catalog.planets[planet.card].station for planet in planets.controlled(game, seat))


def _in_reach(game: Game, pair: Pair) -> bool:
    return is_sitting(game) or all(_holds_station(game, seat) for seat in pair) or ARE_NEIGHBOURS(game, pair)


MAY_TRANSACT: Permission[Pair] = Permission()
ARE_NEIGHBOURS: Value[Pair, bool] = Value(lambda game, pair: bool(adjacency.neighbours(game, pair[0], pair[1:])))
IN_REACH: Value[Pair, bool] = Value(_in_reach)  # neighbours, or with no need to be
OCCASION: Value[Pair, int | None] = Value(_occasion)  # the id of the turn or agenda in which they may transact now
TRANSACTIONS_AN_OCCASION: Value[Pair, int] = Value(lambda game, pair: 1)


class Transacted(Memory, tag="transacted"):
    """Who has transacted on the latest occasion on which anyone did."""

    occasion: int = 0
    pairs: list[list[Seat]] = []


def why_not_now(game: Game, pair: Pair) -> str | None:
    """What a transaction between these players has to wait for. It reads public facts only."""
    if card := MAY_TRANSACT.forbidden_by(game, pair):
        return f"{card} forbids transactions for now."
    occasion, done = OCCASION(game, pair), game.recall(Transacted)
    if occasion is None:
        return "it must be the turn of one of you, or the agenda phase."
    if done.occasion == occasion and done.pairs.count(sorted(pair)) >= TRANSACTIONS_AN_OCCASION(game, pair):
        return f"you two have already transacted {'on this agenda' if is_sitting(game) else 'this turn'}."
    if not IN_REACH(game, pair):
        return "you are not neighbours, which you must be outside the agenda phase."
    return None


def use_occasion(game: Game, pair: Pair) -> None:
    occasion, done = OCCASION(game, pair) or 0, game.memory(Transacted)
    done.pairs = [*(done.pairs if done.occasion == occasion else ()), sorted(pair)]
    done.occasion = occasion
