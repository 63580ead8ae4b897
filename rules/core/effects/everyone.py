"""An effect that each of several players resolves, asked at once and played in order."""

from collections.abc import Callable, Iterable

from rules.engine import runner, snapshots
from rules.engine.move import Unforeseeable
from rules.engine.plans import Together
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Seat
from rules.engine.steps import Step, Steps


class Each(Step, tag="each_player"):
    """Only those whose part has a choice in it are asked. The parts must depend on public facts only."""

    parts: list[tuple[Seat, list[AnyStep]]]
    what: str

    def run(self, game: Game) -> Steps:
        return [Choices(self.parts, self.what, [seat for seat, _ in self.parts if _has_choice(game, seat)])]


def _part(game: Game, seat: Seat) -> Steps:
    """Steps change as they run, so a scratch copy must be given its own."""
    top = game.track.steps[-1]
    assert isinstance(top, Each | Choices)
    return list(dict(top.parts)[seat])


def _has_choice(game: Game, seat: Seat) -> bool:
    copy = snapshots.scratch(game)
    floor = len(copy.track.steps) - 1
    runner.replace_top(copy.track, _part(copy, seat))
    try:
        runner.advance(copy, copy.track, floor)
    except Unforeseeable:  # whatever follows a roll or a draw is asked in its turn
        return False
    return len(copy.track.steps) > floor and seat in copy.track.steps[-1].asks(copy)


class Choices(Together, tag="each_player_chooses"):
    parts: list[tuple[Seat, list[AnyStep]]]
    what: str
    asked: list[Seat]

    def task(self, game: Game) -> str:
        return self.what

    def seats(self, game: Game) -> list[Seat]:
        return [seat for seat in self.asked if seat in game.seating]

    def order(self, game: Game) -> list[Seat]:
        return [seat for seat, _ in self.parts if seat in game.seating]

    def part(self, game: Game, seat: Seat) -> Steps:
        return _part(game, seat)


def each(seats: Iterable[Seat], part: Callable[[Seat], Steps], what: str) -> Steps:
    """`what` follows "Waiting for Sol to". Build a part from steps that read the board when they run."""
    return [Each([(seat, part(seat)) for seat in seats], what)]
