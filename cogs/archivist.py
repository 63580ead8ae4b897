"""Sees to it that each day has its backup."""

import asyncio
import logging

import discord

from storage import backups
from storage.database import Database, StorageError

FIRST_LOOK = 60  # seconds after the start, which has enough to do
LOOK_AGAIN = 3600

log = logging.getLogger(__name__)


class Archivist:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(FIRST_LOOK, self._look)

    async def stop(self) -> None:
        """A backup that is under way is finished."""
        if self._timer:
            self._timer.cancel()
        if self._task and not self._task.done():
            await asyncio.wait([self._task])

    def _look(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(LOOK_AGAIN, self._look)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._back_up())

    async def _back_up(self) -> None:
        try:
            try:
                await asyncio.to_thread(backups.daily, self._database.path, discord.utils.utcnow().date())
            finally:
                await self._database.wipe_traces()
        except Exception as error:
            unforeseen = not isinstance(error, StorageError)
            log.warning("The daily backup failed, and is tried again in an hour. %s", error, exc_info=unforeseen)
