"""The one connection, and its transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from storage.migrations import MIGRATIONS


class StorageError(Exception):
    """The database cannot be used. The message is one line, for the host."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: aiosqlite.Connection | None = None
        # Reads take it too: on one connection they would otherwise see a transaction that may yet roll back.
        self._lock = asyncio.Lock()

    async def open(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            sqlite3.connect(self.path).close()  # fails here, before aiosqlite has a thread to leave behind
            self._connection = await aiosqlite.connect(self.path, isolation_level=None)
            await self._migrate(self._connection)
        except BaseException as error:
            await self.close()
            if isinstance(error, (sqlite3.Error, OSError)):
                cause = getattr(error, "strerror", None) or error
                raise StorageError(f"Cannot write to the database {self.path}: {cause}.") from error
            raise

    async def _migrate(self, connection: aiosqlite.Connection) -> None:
        ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise StorageError(f"The database {self.path} was written by a newer Ordinian. Update, then start again.")
        await connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            await connection.executescript(f"BEGIN; {script}; PRAGMA user_version={number}; COMMIT")
        # A read-only file opens without complaint, so prove now that it can be written.
        await connection.execute(f"PRAGMA user_version={len(MIGRATIONS)}")

    async def close(self) -> None:
        async with self._lock:
            connection, self._connection = self._connection, None
            if connection:
                await connection.close()

    async def rows(self, sql: str, *parameters: Any) -> Sequence[Any]:
        """One statement, in a transaction of its own."""
        async with self._lock:
            return list(await self._connected().execute_fetchall(sql, parameters))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._lock:
            connection = self._connected()
            try:
                await connection.execute("BEGIN IMMEDIATE")
                yield connection
                await connection.commit()
            except BaseException:
                await connection.rollback()
                raise

    def _connected(self) -> aiosqlite.Connection:
        if self._connection is None:
            raise StorageError("The database is closed.")
        return self._connection
