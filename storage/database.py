"""The one connection, and its transactions."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractContextManager, asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from storage import backups, files
from storage.errors import StorageError, explained
from storage.migrations import MIGRATIONS
from storage.turns import Turns

__all__ = ["Database", "StorageError"]

PATIENCE = 5  # seconds to wait for another program that is writing to the file
# `secure_delete` always, and not only to delete a game: every move frees the pages that held its last state.
PRAGMAS = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON"

T = TypeVar("T")

# At DEBUG it logs each statement with its values, and a saved game holds its seed and every hand.
logging.getLogger("aiosqlite").setLevel(logging.INFO)


class Database:
    """Each call is one job for the connection's thread, which takes them in order: no read sees half a transaction."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: aiosqlite.Connection | None = None
        self._claim: sqlite3.Connection | None = None
        self._has_traces = False  # of erased rows, in the write-ahead log
        self._closing, self._turns = asyncio.Lock(), Turns()

    async def open(self) -> None:
        """For the one bot that may run on it."""
        async with self._opening(f"Cannot write to the database {self.path}"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            sqlite3.connect(self.path).close()  # fails here, before aiosqlite has a thread to leave behind
            self._claim = files.lock(self.path)
            self._connection = await aiosqlite.connect(self.path, isolation_level=None, timeout=PATIENCE)
            await self._migrate(self._connection)

    async def open_to_read(self) -> None:
        """Beside a bot that may be running."""
        async with self._opening(f"Cannot read the database {self.path}"):
            address = files.existing(self.path)
            sqlite3.connect(address, uri=True).close()
            self._connection = await aiosqlite.connect(address, uri=True, isolation_level=None)
            await self._connection.execute("PRAGMA query_only=ON")
            if await self._version(self._connection) < len(MIGRATIONS):
                raise StorageError(f"The database {self.path} is not up to date. Start the bot once, to update it.")

    @asynccontextmanager
    async def _opening(self, failure: str) -> AsyncIterator[None]:
        try:
            with explained(failure):
                yield
        except BaseException:
            await self.close()
            raise

    async def _version(self, connection: aiosqlite.Connection) -> int:
        ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
        files.must_not_be_newer(self.path, version)
        return int(version)

    async def _migrate(self, connection: aiosqlite.Connection) -> None:
        version = await self._version(connection)
        if 0 < version < len(MIGRATIONS):
            await asyncio.to_thread(backups.before_update, self.path)
        await connection.executescript(PRAGMAS)
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            await connection.executescript(f"BEGIN; {script}; PRAGMA user_version={number}; COMMIT")
        # A read-only file opens without complaint, so prove now that it can be written.
        await connection.execute(f"PRAGMA user_version={len(MIGRATIONS)}")

    async def close(self) -> None:
        """Calls that have been made are finished first."""
        async with self._closing:
            connection, self._connection = self._connection, None
            claim, self._claim = self._claim, None
            try:
                if connection:
                    await connection.close()
            finally:
                if claim:
                    claim.close()

    def ahead(self) -> AbstractContextManager[None]:
        """Within it, this task's calls come back before any others."""
        return self._turns.ahead()

    async def erase(self, sql: str, *parameters: Any) -> None:
        """Delete rows, and leave no copy of them in the write-ahead log."""
        await self.rows(sql, *parameters)
        self._has_traces = True
        await self.wipe_traces()

    async def wipe_traces(self) -> None:
        """While a backup is reading the log this does nothing, rather than hold up moves. Call it again afterwards."""
        if self._has_traces:
            self._has_traces = not await self._run(_empty_log)

    async def rows(self, sql: str, *parameters: Any) -> Sequence[Any]:
        """One statement, in a transaction of its own."""
        return await self._run(lambda connection: connection.execute(sql, parameters).fetchall())

    async def jot(self, sql: str, *parameters: Any) -> None:
        """A write that does not wait for the disk. A power cut before the next move is committed may lose it."""
        await self._run(lambda connection: _jot(connection, sql, parameters))

    async def transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """All of `work` or none. It runs on the connection's thread, and to its end even if the caller is cancelled."""
        return await self._run(lambda sql: _transact(sql, work))

    async def _run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        if self._connection is None:
            raise StorageError("The database is closed.")
        # aiosqlite has no public way to run a function on its thread.
        done: T = await self._connection._execute(job, self._connection._conn)  # type: ignore[no-untyped-call]
        await self._turns.wait()
        return done


def _empty_log(sql: sqlite3.Connection) -> bool:
    sql.execute("PRAGMA busy_timeout=0")
    try:
        ((busy, _, _),) = sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return not busy
    finally:
        sql.execute(f"PRAGMA busy_timeout={PATIENCE * 1000}")


def _jot(sql: sqlite3.Connection, statement: str, parameters: Sequence[Any]) -> None:
    sql.execute("PRAGMA synchronous=NORMAL")
    try:
        sql.execute(statement, parameters)
    finally:
        sql.execute("PRAGMA synchronous=FULL")


def _transact(sql: sqlite3.Connection, work: Callable[[sqlite3.Connection], T]) -> T:
    try:
        sql.execute("BEGIN IMMEDIATE")
        done = work(sql)
        sql.commit()
    except BaseException:
        sql.rollback()
        raise
    return done
