"""Times each move through the referee, and the rules' own share of that very move."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter, thread_time
from typing import NamedTuple
from unittest.mock import patch

from referee import referee
from rules.commands.moves import Play

_spent: ContextVar[list[float]] = ContextVar("spent")


class Timed(NamedTuple):
    """In seconds. `rules` is CPU time, and as in `benchmarks.rules` it leaves out loading and saving the game."""

    move: float
    rules: float


def _counted(work):
    def counted(*arguments):
        started = thread_time()
        done = work(*arguments)
        _spent.get([]).append(thread_time() - started)
        return done

    return counted


class _Play(Play):
    __init__, finish = _counted(Play.__init__), _counted(Play.finish)
    stands, newly_asked = property(_counted(Play.stands.fget)), property(_counted(Play.newly_asked.fget))


@contextmanager
def running() -> Iterator[list[Timed]]:
    """Gives players' moves in the order in which they end."""
    times, move = [], referee.Referee.move

    async def timed(self, id, person, command, **options):
        _spent.set([])
        started = perf_counter()
        table = await move(self, id, person, command, **options)
        if person is not None:
            times.append(Timed(perf_counter() - started, sum(_spent.get())))
        return table

    with patch.object(referee, "Play", _Play), patch.object(referee.Referee, "move", timed):
        yield times
