"""Whatever a card can react to is a saved record, which runs: before, when, apply, after."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import StrEnum
from typing import Any, Protocol, Self

from rules.engine import frames
from rules.engine.hooks import Source, sources
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Ask, Step, Steps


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
        record = next(frame.records[id] for frame in frames.every(game) if id in frame.records)
        assert isinstance(record, cls)
        return record

    def numbered(self, game: Game) -> Self:
        self.id = self.id or game.new_id()
        return self

    def about(self, game: Game) -> str | None:
        """The face of the card that this happens to, whose own hooks fire wherever the card is."""
        return None

    def describe(self, game: Game) -> str:
        """What is happening, for a player who is asked to react."""
        return ""

    def apply(self, game: Game) -> Steps:
        return []

    def run(self, game: Game) -> Steps:
        frames.innermost(game).records[self.numbered(game).id] = self
        before, when, after = ([Window(self.id, timing)] if self._hooked(timing) else [] for timing in Timing)
        return [*before, *when, Apply(self.id), *after]

    def _hooked(self, timing: Timing) -> bool:
        return any((type(self), timing) in hooks for hooks in (TRIGGERS, OWN_TRIGGERS, REACTIONS))


class Reaction(Protocol):
    """An optional ability, as a window sees it."""

    @property
    def id(self) -> str: ...

    def offer(self, game: Game, source: Source, seat: Seat, record: int) -> Prompt | None: ...

    def begin(self, source: Source, seat: Seat, record: int, target: str) -> Steps: ...


Moment = tuple[type[Record], Timing]
TRIGGERS: dict[Moment, dict[str, Callable[[Game, Source, Any], Steps | None]]] = defaultdict(dict)
OWN_TRIGGERS: dict[Moment, dict[str, Callable[[Game, Any], Steps | None]]] = defaultdict(dict)
REACTIONS: dict[Moment, dict[str, Reaction]] = defaultdict(dict)

PASS = Option("pass", "Pass", aliases=("no", "none", "keep", "decline"))


class Apply(Step, tag="apply"):
    record: int

    def run(self, game: Game) -> Steps:
        record = Record.of(game, self.record)
        return [] if record.cancelled else record.apply(game)


class Window(Step, tag="window"):
    """Fires each compulsory ability once, then offers the optional ones a player at a time until all pass."""

    doing = "react"

    record: int
    timing: Timing
    fired: list[str] = []
    passed: list[Seat] = []
    last: Seat | None = None

    def run(self, game: Game) -> Steps | None:
        record = Record.of(game, self.record)
        if record.cancelled:
            return []
        moment = (type(record), self.timing)
        own = OWN_TRIGGERS.get(moment, {}).get(record.about(game) or "")
        if own and "own" not in self.fired:
            self.fired.append("own")
            return [*(own(game, record) or ()), self]
        triggers = TRIGGERS.get(moment, {})
        for source in sources(game, triggers):
            if source.key not in self.fired:
                self.fired.append(source.key)
                return [*(triggers[source.face](game, source, record) or ()), self]
        return None if self.asks(game) else []

    def asks(self, game: Game) -> dict[Seat, Ask]:
        order = game.clockwise(game.speaker) if self.last is None else [*game.clockwise(self.last)[1:], self.last]
        seat = next((seat for seat in order if seat not in self.passed and any(self._offers(game, seat))), None)
        return {} if seat is None else {seat: Ask.OPEN}

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        offers = list(self._offers(game, seat))
        options = [
            replace(option, id=f"{reaction.id} {option.id}")
            for reaction, _, offer in offers
            for option in (*offer.options, *offer.left_out)
        ]
        text = "\n".join(filter(None, [Record.of(game, self.record).describe(game), *(o.text for *_, o in offers)]))
        first = offers[0][2]
        label = first.exits[0].label if first.exits and len(offers) == 1 else PASS.label
        return Prompt(text, options, first.topic, exits=[replace(PASS, label=label, aliases=("pass", *PASS.aliases))])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [PASS.id]:
            self.passed.append(seat)
            return [self]
        id, _, target = picks[0].partition(" ")
        reaction, source, _ = next(offer for offer in self._offers(game, seat) if offer[0].id == id)
        self.fired.append(f"{id}/{source.key}")
        self.passed, self.last = [], seat
        return [*reaction.begin(source, seat, self.record, target), self]

    def skip(self, game: Game) -> Steps:
        self.passed += self.asks(game)
        return [self]

    def _offers(self, game: Game, seat: Seat) -> Iterator[tuple[Reaction, Source, Prompt]]:
        reactions = REACTIONS.get((type(Record.of(game, self.record)), self.timing), {})
        for source in sources(game, reactions):
            reaction = reactions[source.face]
            if source.owner in (seat, None) and f"{reaction.id}/{source.key}" not in self.fired:
                offer = reaction.offer(game, source, seat, self.record)
                if offer and offer.options:
                    yield reaction, source, offer
