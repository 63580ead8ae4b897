"""Public facts that cards keep, for the status message."""

from collections.abc import Callable, Iterable

from rules.engine.hooks import Layer, Value
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat

LINES: Value[None, tuple[str, ...]] = Value(lambda game, _: ())
# What a player keeps face down in their play area: each card's face, which only they may learn, and a public note.
FACE_DOWN: Value[Seat, tuple[tuple[str, str], ...]] = Value(lambda game, seat: ())
ON_SHEET: Value[Seat, tuple[str, ...]] = Value(lambda game, seat: ())  # tokens in a play area, which anyone may see


def shows(rule: Rule) -> Callable[[Callable[[Game], Iterable[str]]], None]:
    """The function gives the card's lines while it is in play. Anyone may read them."""

    def register(lines: Callable[[Game], Iterable[str]]) -> None:
        rule.modifies(LINES, Layer.ADD)(lambda game, source, _: tuple(lines(game)))

    return register


def lines(game: Game) -> list[str]:
    return list(dict.fromkeys(LINES(game, None)))
