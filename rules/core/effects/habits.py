"""Face-up abilities that an order to always use them must not spend."""

from collections.abc import Callable

from rules.engine.abilities import Use
from rules.engine.rule import Rule
from rules.engine.state import Game

COSTLY: set[str] = set()  # the faces of those whose price only their holder can weigh
RISKY: dict[str, Callable[[Game, Use], bool]] = {}  # by face, the cases in which the holder is asked all the same


def costly(rule: Rule) -> None:
    COSTLY.add(rule.face)


def risky(rule: Rule, when: Callable[[Game, Use], bool]) -> None:
    RISKY[rule.face] = when


def needs_asking(game: Game, face: str, use: Use) -> bool:
    return face in COSTLY or (face in RISKY and RISKY[face](game, use))
