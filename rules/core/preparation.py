"""The moments of set-up at which an event or a scenario has its say, in either mode."""

from collections.abc import Callable, Iterable
from enum import StrEnum

from rules.catalog.schema import Event
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.steps import Step, Steps


class Moment(StrEnum):
    """In the order that they come."""

    GALAXY = "galaxy"  # the speaker and the factions are known, and no tile is placed
    BOARD = "board"  # the galaxy is built, and the starting units, notes and leaders are out
    TECHNOLOGY = "technology"  # the starting choices are made
    OBJECTIVES = "objectives"  # the first two are face up
    LEADERS = "leaders"
    END = "end"  # as set-up ends
    AFTER = "after"
    START = "start"  # as the game starts


Preparation = Callable[[Game], Steps | None]
PREPARATIONS: dict[tuple[Moment, str], Preparation] = {}


def at(rule: Rule, moment: Moment) -> Callable[[Preparation], Preparation]:
    def register(prepare: Preparation) -> Preparation:
        if PREPARATIONS.setdefault((moment, rule.face), prepare) is not prepare:
            raise LookupError(f"{rule.face} has two parts in one moment of set-up")
        return prepare

    return register


def steps(faces: Iterable[str], *moments: Moment) -> Steps:
    """What these rules do at these moments, in an order that does not depend on how they were chosen."""
    ordered = sorted(faces, key=lambda face: (face.startswith(Event.kind), face))
    return [SetUp(moment, face) for moment in moments for face in ordered if (moment, face) in PREPARATIONS]


class SetUp(Step, tag="set_up_rule"):
    moment: Moment
    face: str

    def run(self, game: Game) -> Steps:
        return PREPARATIONS[self.moment, self.face](game) or []
