"""Whatever a card can react to is a saved record, which runs: before, when, apply, after."""

from collections import defaultdict
from collections.abc import Callable
from enum import StrEnum
from typing import Any, Protocol, Self

from rules.engine import frames
from rules.engine.frames import Frame
from rules.engine.hooks import Source
from rules.engine.prompts import Prompt
from rules.engine.state import Game, Seat
from rules.engine.steps import Step, Steps


class Timing(StrEnum):
    BEFORE = "before"
    WHEN = "when"  # may amend, replace or cancel the record
    AFTER = "after"


class Record(Step, kw_only=True):
    """Run as a step, it happens. Until its frames end, later steps can read it back by its id."""

    id: int = 0
    cancelled: bool = False

    @classmethod
    def of(cls, game: Game, id: int) -> Self:
        for track in game.all_tracks:
            for step in reversed(track.steps):
                if type(step) is Frame and isinstance(record := step.records.get(id), cls):
                    return record
        raise LookupError(f"No open frame has a {cls.__name__} numbered {id}")

    def numbered(self, game: Game) -> Self:
        self.id = self.id or game.new_id()
        return self

    def about(self, game: Game) -> str | None:
        """The face of the card that this happens to, whose own hooks fire wherever the card is."""
        return None

    def describe(self, game: Game) -> str:
        """What is happening, for a player who is asked to react."""
        return ""

    def stands(self, game: Game) -> bool:
        """Whether it goes on, and cards may answer it. One whose subject can leave the game checks for that here."""
        return not self.cancelled

    def apply(self, game: Game) -> Steps:
        return []

    def run(self, game: Game) -> Steps:
        from rules.engine.windows import Window  # a window reads its record, so the two need each other

        frames.innermost(game).records[self.numbered(game).id] = self
        before, when, after = ([Window(self.id, timing)] if self._hooked(timing) else [] for timing in Timing)
        return [*before, *when, Apply(self.id), *after]

    def _hooked(self, timing: Timing) -> bool:
        return any((type(self), timing) in hooks for hooks in (TRIGGERS, OWN_TRIGGERS, REACTIONS, HIDDEN_REACTIONS))


class Reaction(Protocol):
    """An optional ability, as a window sees it."""

    @property
    def id(self) -> str: ...

    @property
    def sealed(self) -> bool: ...

    def possible(self, game: Game, seat: Seat, record: int) -> bool: ...

    def offer(self, game: Game, source: Source, seat: Seat, record: int) -> Prompt | None: ...

    def begin(self, source: Source, seat: Seat, record: int, target: str) -> Steps: ...


Moment = tuple[type[Record], Timing]
TRIGGERS: dict[Moment, dict[str, Callable[[Game, Source, Any], Steps | None]]] = defaultdict(dict)
OWN_TRIGGERS: dict[Moment, dict[str, Callable[[Game, Any], Steps | None]]] = defaultdict(dict)
REACTIONS: dict[Moment, dict[str, Reaction]] = defaultdict(dict)
HIDDEN_REACTIONS: dict[Moment, dict[str, Reaction]] = defaultdict(dict)  # played from a hand


class Apply(Step, tag="apply"):
    record: int

    def run(self, game: Game) -> Steps:
        record = Record.of(game, self.record)
        return record.apply(game) if record.stands(game) else []
