"""The files that make up a database, and the lock that gives them to one bot."""

import os
import sqlite3
from pathlib import Path
from urllib.parse import quote

from storage.errors import StorageError
from storage.migrations import MIGRATIONS

JOURNALS = ("-wal", "-shm", "-journal")
LOCK = "-lock"


def beside(database: Path, suffix: str) -> Path:
    """Links are followed, as SQLite follows them, so that every path to a database leads to the same files."""
    return Path(os.path.realpath(database) + suffix)


def is_part_of(database: Path, file: Path) -> bool:
    parts = [beside(database, suffix) for suffix in ("", LOCK, *JOURNALS)]
    return beside(file, "") in parts or any(part.exists() and file.exists() and part.samefile(file) for part in parts)


def existing(database: Path) -> str:
    """An address for SQLite that never creates the file. A read-only one would leave journals behind."""
    if not database.is_file():
        raise StorageError(f"There is no database {database}.")
    return f"file:{quote(os.fsencode(database.absolute()), safe='')}?mode=rw"


def must_not_be_newer(database: Path, version: int) -> None:
    if version > len(MIGRATIONS):
        raise StorageError(f"The database {database} was written by a newer Ordinian. Update, then start again.")


def lock(database: Path) -> sqlite3.Connection:
    """Held until the connection is closed or the process dies.

    It is an open transaction on an empty file, for which SQLite takes the system's own lock, on Windows too.
    """
    connection = sqlite3.connect(beside(database, LOCK), timeout=0, isolation_level=None, check_same_thread=False)
    try:
        connection.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        connection.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise StorageError(f"Another Ordinian is running on the database {database}. Stop it first.") from None
        raise
    return connection
