"""Wakes each game at its deadline. The deadlines are rows in the database, so they outlive a restart."""

import asyncio
import logging
from collections.abc import Callable, Coroutine

from referee.referee import BEAT, Referee

BATCH = 50
RETRY = 600  # seconds before a game that failed to wake is tried again

log = logging.getLogger(__name__)


class Alarm:
    def __init__(self, referee: Referee, clock: Callable[[], int]) -> None:
        self._referee, self._clock = referee, clock
        self._timer: asyncio.TimerHandle | None = None
        self._pulse: asyncio.TimerHandle | None = None  # None while the bot is off line
        self._at = 0
        self._tasks: set[asyncio.Task[None]] = set()

    async def start(self) -> None:
        """The bot is on line. The time since it last was is added to every deadline before any can pass."""
        if self._pulse is None:
            self._pulse = asyncio.get_running_loop().call_later(BEAT, self._beat)
            await self._referee.beat(starting=True)
            self.set(self._clock())

    async def suspend(self) -> None:
        """Players cannot reach the bot, so no deadline passes."""
        if self._pulse:
            for timer in filter(None, (self._timer, self._pulse)):
                timer.cancel()
            self._timer = self._pulse = None
            await self._referee.beat()

    def set(self, at: int) -> None:
        """Ring at this time, unless it will ring sooner."""
        if self._pulse is None or (self._timer and self._at <= at):
            return
        if self._timer:
            self._timer.cancel()
        self._at, self._timer = at, asyncio.get_running_loop().call_later(max(0, at - self._clock()), self._ring)

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self.suspend()

    def _beat(self) -> None:
        self._pulse = asyncio.get_running_loop().call_later(BEAT, self._beat)
        self._run(self._referee.beat())

    def _ring(self) -> None:
        self._timer = None
        self._run(self._wake_games())

    def _run(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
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
