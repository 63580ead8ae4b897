"""All chance: HMAC-SHA256 of the game's secret seed and a counter, so that it can be rechecked afterwards."""

import hashlib
import hmac
from collections.abc import Sequence
from typing import TypeVar

from rules.engine.move import Chance
from rules.engine.state import Game

T = TypeVar("T")


def fingerprint(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def outcome(seed: bytes, counter: int, among: int) -> int:
    digest = hmac.digest(seed, str(counter).encode(), "sha256")
    return int.from_bytes(digest) % among


def sealed(seal: str, chance: Chance) -> str:
    """The seal after one more use. Once the seed is out anyone can make up a use that fits it, but not the seal."""
    line = f"{seal} {chance.counter} {chance.among} {chance.result} {chance.purpose}"
    return hashlib.sha256(line.encode()).hexdigest()


def pick(game: Game, items: Sequence[T], purpose: str) -> T:
    """One of `items` at random. `purpose` is public: it is shown to players who are asked to undo it."""
    game.expose(purpose)
    room = game.room
    room.chances += 1
    result = outcome(room.seed, room.chances, len(items))
    chance = Chance(room.chances, purpose, len(items), result)
    room.seal = sealed(room.seal, chance)
    game.move.chances.append(chance)
    return items[result]


def sample(game: Game, items: Sequence[T], count: int, purpose: str) -> list[T]:
    left = list(items)
    return [left.pop(pick(game, range(len(left)), purpose)) for _ in range(min(count, len(left)))]


def roll(game: Game, purpose: str, sides: int = 10) -> int:
    return pick(game, range(1, sides + 1), purpose)


def unseen(game: Game, items: Sequence[T], purpose: str) -> T:
    """Chance that decides nothing in the game, such as a delay. It is not logged, since that would give it away."""
    digest = hmac.digest(game.room.seed, f"unseen/{purpose}".encode(), "sha256")
    return items[int.from_bytes(digest) % len(items)]
