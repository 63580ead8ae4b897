"""What can go wrong with the database's files."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager


class StorageError(Exception):
    """The database cannot be used. The message is one line, for the host."""


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turns a fault of SQLite or the system into `failure` and its cause."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        cause = "".join(c if c.isprintable() else " " for c in str(getattr(error, "strerror", None) or error)[:200])
        raise StorageError(f"{failure}: {cause}.") from error
