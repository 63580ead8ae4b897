"""Wakes each game at its deadline. The deadlines are rows in the database, so they outlive a restart."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Coroutine

from referee.referee import BEAT, Referee

BATCH = 50
RETRY = 600  # seconds before a game that failed to wake is tried again
RETRY_STORAGE = 60  # the same, when the fault is the database's

log = logging.getLogger(__name__)


class Alarm:
    def __init__(self, referee: Referee, clock: Callable[[], int]) -> None:
        self._referee, self._clock = referee, clock
        self._timer: asyncio.TimerHandle | None = None
        self._pulse: asyncio.TimerHandle | None = None  # None while the bot is off line
        self._at = 0
        self._broken: dict[int, int] = {}  # when each game that failed to wake is next tried
        self._tasks: set[asyncio.Task[None]] = set()

    async def start(self) -> None:
        """The bot is on line. The time since it last was is added to every deadline before any can pass."""
        if self._pulse is None:
            self._pulse = asyncio.get_running_loop().call_later(BEAT, self._beat)
            await self._note_beat(starting=True)
            self.set(self._clock())

    async def suspend(self) -> None:
        """Players cannot reach the bot, so no deadline passes."""
        if self._pulse:
            for timer in filter(None, (self._timer, self._pulse)):
                timer.cancel()
            self._timer = self._pulse = None
            await self._note_beat()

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
        self._run(self._note_beat())

    async def _note_beat(self, *, starting: bool = False) -> None:
        try:
            await self._referee.beat(starting=starting)
        except sqlite3.Error as error:
            log.warning("Cannot write to the database (%s). Deadlines stand still until it can be written", error)

    def _ring(self) -> None:
        self._timer = None
        self._run(self._wake_games())

    def _run(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _wake_games(self) -> None:
        self._broken = {game: at for game, at in self._broken.items() if at > self._clock()}
        try:
            await self._wake_batch()
        except sqlite3.OperationalError as error:  # no other game would fare better
            log.warning("Cannot write to the database (%s); trying again in %d s", error, RETRY_STORAGE)
            self.set(self._clock() + RETRY_STORAGE)
        if self._broken:
            self.set(min(self._broken.values()))

    async def _wake_batch(self) -> None:
        most = BATCH + len(self._broken)  # broken games stay at the head of the queue
        deadlines = await self._referee.games.deadlines(most)
        for game, at in deadlines:
            if at > self._clock():
                self.set(at)
                return
            if game in self._broken:
                continue
            try:
                await self._referee.wake(game)
            except sqlite3.OperationalError:
                raise
            except Exception:
                log.exception("Game %s could not be woken", game)
                self._broken[game] = self._clock() + RETRY
        if len(deadlines) == most:
            self.set(self._clock() + 1)
