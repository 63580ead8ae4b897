"""Wakes each game at its deadline. The deadlines are rows in the database, so they outlive a restart."""

import asyncio
import logging
from collections.abc import Callable

from referee.referee import Referee

BATCH = 50
RETRY = 600  # seconds before a game that failed to wake is tried again

log = logging.getLogger(__name__)


class Alarm:
    def __init__(self, referee: Referee, clock: Callable[[], int]) -> None:
        self._referee, self._clock = referee, clock
        self._timer: asyncio.TimerHandle | None = None
        self._at = 0
        self._tasks: set[asyncio.Task[None]] = set()

    def set(self, at: int) -> None:
        """Ring at this time, unless it will ring sooner."""
        if self._timer and self._at <= at:
            return
        if self._timer:
            self._timer.cancel()
        self._at, self._timer = at, asyncio.get_running_loop().call_later(max(0, at - self._clock()), self._ring)

    def stop(self) -> None:
        for pending in filter(None, (self._timer, *self._tasks)):
            pending.cancel()

    def _ring(self) -> None:
        self._timer = None
        task = asyncio.create_task(self._wake_games())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _wake_games(self) -> None:
        deadlines = await self._referee.games.deadlines(BATCH)
        for game, at in deadlines:
            if at > self._clock():
                self.set(at)
                return
            try:
                await self._referee.wake(game)
            except Exception:
                log.exception("Game %s could not be woken", game)
                self.set(self._clock() + RETRY)
        if len(deadlines) == BATCH:
            self.set(self._clock() + 1)
