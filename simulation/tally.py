"""Counting what happens in a game, from its records and its open questions."""

from collections import Counter
from collections.abc import Iterable

from rules.catalog.schema import ActionCard
from rules.core.agenda.motion import Motion
from rules.core.objectives import Score
from rules.core.strategy import StrategicAction
from rules.core.tactical.combat import Combat
from rules.core.tactical.joint import Activation
from rules.core.turns import Pass
from rules.engine import frames, runner
from rules.engine.abilities import Use
from rules.engine.frames import Frame
from rules.engine.records import Record
from rules.engine.runner import Asked
from rules.engine.state import Game, Seat
from rules.engine.steps import Step
from rules.engine.windows import Reactions, Window


def _counts_as(record: Record) -> str | None:
    match record:
        case _ if record.cancelled:
            return None
        case Pass() | StrategicAction() | Activation(free=False) | Use(is_action=True):
            return "turns"
        case Combat():
            return "combats"
        case Score():
            return "objectives_scored"
    return None


def _deeds(record: Record) -> dict[str, int]:
    match record:
        case Use() if record.kind == ActionCard.kind:
            return {"action cards played": 1}
        case StrategicAction():
            return {"secondaries followed": len(record.followers)}
        case Motion():
            return {"agendas": 1, "ballots with votes": sum(bool(each.outcome) for each in record.ballots.values())}
    return {}


def holds_up_play(asked: Asked) -> bool:
    """An offer to trade, or a menu that a player has merely opened, does not."""
    return asked.manner.awaited and frames.holds_up(asked.track)


def _cause(game: Game, step: Step) -> str:
    window = next((each for each in reversed(game.track.steps) if isinstance(each, Window)), None)
    if window and (step is window or isinstance(step, Reactions)):
        kind, timing = window.moment(game)
        return f"{'face-up abilities' if step is window else 'cards from hands'} {timing} {kind.__name__}"
    return type(step).__name__


class Tally:
    def __init__(self) -> None:
        self.answers = 0
        self.causes = Counter[str]()  # of the waits
        self.last: Seat | None = None  # the last to answer something that play was waiting for
        self._records: dict[int, str | None] = {}
        self._deeds: dict[int, dict[str, int]] = {}
        self._waited_at: set[int] = set()  # track serials; several who are asked at once share one

    @property
    def waits(self) -> int:
        return self.causes.total()

    @property
    def counts(self) -> Counter[str]:
        return Counter(filter(None, self._records.values())) + Counter(answers=self.answers, waits=self.waits)

    @property
    def deeds(self) -> Counter[str]:
        """What shows that the players really play."""
        return sum(map(Counter, self._deeds.values()), Counter[str]())

    def read(self, open_frames: Iterable[Frame]) -> None:
        """A record is read again for as long as it is kept, since it may yet be cancelled."""
        for frame in open_frames:
            self._records.update((id, _counts_as(record)) for id, record in frame.records.items())
            self._deeds.update((id, deeds) for id, record in frame.records.items() if (deeds := _deeds(record)))

    def answered(self, seat: Seat, *, awaited: bool) -> None:
        self.answers += 1
        self.last = seat if awaited else self.last

    def look(self, game: Game) -> None:
        """Count a wait if play has come to rest on others. A sealed window is one even if all in it will be passed."""
        awaited = [asked for asked in runner.questions(game) if holds_up_play(asked)]
        if any(asked.seat == self.last for asked in awaited):
            return
        resting = {asked.track.serial for asked in awaited}
        resting = resting or {track.serial for track, step in runner.waiting(game) if step.deadline(game)}
        if fresh := resting - self._waited_at:
            self.causes[next(_cause(game, step) for track, step in runner.waiting(game) if track.serial in fresh)] += 1
        self._waited_at |= resting
