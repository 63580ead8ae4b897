"""Pending work as data. A step runs on or asks; whatever it returns takes its place, in order."""

from enum import Enum, auto
from typing import ClassVar

from msgspec import Struct

from rules.engine.errors import Refused
from rules.engine.prompts import Prompt
from rules.engine.saved import TAG_FIELD, Saved
from rules.engine.state import Game, Picks, Seat


class Ask(Enum):
    """How a seat is asked."""

    OPEN = auto()  # play waits, and the channel says so
    PRIVATE = auto()  # play waits, and the question goes by DM
    SEALED = auto()  # play waits, the question goes by DM, and nobody else learns who is asked
    NOTICE = auto()  # it goes by DM, and nothing waits
    OFFER = auto()  # it may be answered, and nobody is told

    @property
    def awaited(self) -> bool:
        return self in (Ask.OPEN, Ask.PRIVATE, Ask.SEALED)


class Step(Struct, Saved, tag_field=TAG_FIELD, omit_defaults=True):
    doing: ClassVar[str] = "answer"  # public: "Waiting for Sol to ..."
    cleans_up: ClassVar[bool] = False  # it runs even when its frame is ended early

    def run(self, game: Game) -> "list[Step] | None":
        """The steps that follow, or None to wait. A waiting step is run again after every move."""
        return None

    def asks(self, game: Game) -> dict[Seat, Ask]:
        return {}

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        raise NotImplementedError

    def answer(self, game: Game, seat: Seat, picks: Picks) -> "list[Step] | None":
        """The steps that follow picks that fit the prompt, or None to stay for more answers."""
        raise NotImplementedError

    def skip(self, game: Game) -> "list[Step]":
        """What follows when the table moves on without an answer."""
        return []

    def task(self, game: Game) -> str:
        """What those who are asked have to do, in words that anyone may read."""
        return self.doing

    def unnamed(self, game: Game) -> str | None:
        """What play waits for, if that must name nobody."""
        return None

    def deadline(self, game: Game) -> int | None:
        """When to run this step again even if nobody has moved."""
        return None

    def delay(self, seconds: int) -> None:
        """Put the deadline back."""


Steps = list[Step]


class Question(Step):
    """One seat's choice. It answers itself when only one answer fits, and lapses when none does."""

    manner: ClassVar[Ask] = Ask.OPEN
    needed: ClassVar[bool] = False  # skipping it takes the suggested answer
    anyone: ClassVar[bool] = False  # it asks for a fact, which any player may give

    seat: Seat

    def run(self, game: Game) -> Steps | None:
        if self.seat not in game.seating:  # eliminated
            return []
        prompt = self.prompt(game, self.seat)
        if prompt.impossible:
            return self.lapse(game, prompt.nothing)
        if (forced := prompt.forced) is not None:
            return self.answer(game, self.seat, forced)
        game.move.posed = prompt
        return None

    def asks(self, game: Game) -> dict[Seat, Ask]:
        return dict.fromkeys(game.seating if self.anyone else (), Ask.OFFER) | {self.seat: self.manner}

    def lapse(self, game: Game, why: str) -> Steps:
        return []

    def skip(self, game: Game) -> Steps:
        """Where play needs an answer, the table's moving on takes the suggested one."""
        prompt = self.prompt(game, self.seat)
        return self.answer(game, self.seat, prompt.suggested) or [] if self.needed else []


def give_up(game: Game, seat: Seat, why: str) -> Steps:
    """Refuse the player's request if that is still possible, or else tell them why it went no further."""
    if game.move.can_refuse:
        raise Refused(why)
    game.tell(why, seat)
    return []
