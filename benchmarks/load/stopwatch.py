"""Times each move through the referee, and the shares of that very move. All times are in seconds."""

import types
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from time import perf_counter, thread_time
from unittest.mock import patch

from referee.referee import Referee
from rules.commands.moves import Play
from storage.database import Database


@dataclass
class Timed:
    elapsed: float = 0  # from the call until it is committed, with any wait behind other clicks
    cost: float = 0  # its CPU time on the event loop, and the whole time of its jobs on SQLite's thread
    rules: float = 0  # CPU time; as in `benchmarks.rules`, without loading and saving the game


_current: ContextVar[Timed | None] = ContextVar("move", default=None)


def _as_rules(work):
    def counted(*arguments):
        started = thread_time()
        done = work(*arguments)
        if timed := _current.get():
            timed.rules += thread_time() - started
        return done

    return counted


class _Play(Play):
    __init__, finish = _as_rules(Play.__init__), _as_rules(Play.finish)
    stands, newly_asked = property(_as_rules(Play.stands.fget)), property(_as_rules(Play.newly_asked.fget))


@types.coroutine
def _on_the_loop(coroutine, timed: Timed):
    """Awaits the coroutine, and counts the CPU time between its pauses."""
    while True:
        started = thread_time()
        try:
            awaited = coroutine.send(None)
        except StopIteration as end:
            return end.value
        finally:
            timed.cost += thread_time() - started
        yield awaited


@contextmanager
def running() -> Iterator[list[Timed]]:
    """Gives players' moves in the order in which they end."""
    times, move, run = [], Referee.move, Database._run

    async def timed_move(self, id, person, command, **options):
        token, started = _current.set(timed := Timed()), perf_counter()
        try:
            table = await _on_the_loop(move(self, id, person, command, **options), timed)
        finally:
            _current.reset(token)
        timed.elapsed = perf_counter() - started
        times.extend([timed] * (person is not None))
        return table

    def timed_run(self, job):
        timed = _current.get()

        def timed_job(connection):
            started = perf_counter()
            done = job(connection)
            timed.cost += perf_counter() - started
            return done

        return run(self, timed_job if timed and not timed.elapsed else job)  # the courier's tasks inherit the context

    with (
        patch("referee.referee.Play", _Play),
        patch.object(Referee, "move", timed_move),
        patch.object(Database, "_run", timed_run),
    ):
        yield times
