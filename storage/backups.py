"""Copies of the database: making, keeping and restoring them. All of it blocks, so the bot does it in a thread."""

import errno
import os
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, date, datetime
from itertools import count
from pathlib import Path

from storage import files
from storage.errors import StorageError, explained
from storage.migrations import MIGRATIONS

KEPT_DAYS = 7
SPARE_ROOM = 16 * 2**20  # bytes that a backup leaves free, so that moves can still be saved
_OURS = re.compile(r"(\d{4}-\d\d-\d\d)-(daily|before-(?:update|restore)-\d+)\.db(-wal|-shm|-journal|\.\w+\.partial)?")


def folder(database: Path) -> Path:
    return files.beside(database, "-backups")


def back_up(database: Path, target: Path) -> None:
    """Safe while the bot runs. The only file that it will replace is an earlier backup."""
    with explained(f"Cannot back up {database} to {target}"):
        if files.is_part_of(database, target):
            raise StorageError(f"{target} is the live database, or a part of it. Name another file.")
        if target.is_dir():
            raise StorageError(f"{target} is a folder. Name a file, such as {target / 'backup.db'}")
        if target.exists() and not _is_replaceable(target):
            raise StorageError(f"{target} exists and is not a backup, so it is left alone. Name another file.")
        with _copy(database, target) as partial:
            partial.replace(target)


def before_update(database: Path) -> None:
    with explained(f"Cannot back up {database}, so it was not updated"):
        target = _unused(database, "before-update")
        with _copy(database, target) as partial:
            partial.replace(target)


def daily(database: Path, today: date) -> None:
    """Make today's backup if there is none. Only once there is one do older ones go."""
    target = folder(database) / f"{today}-daily.db"
    with explained(f"Cannot keep backups in {target.parent}"):
        target.parent.mkdir(mode=0o700, exist_ok=True)
        for left_by_a_crash in _kept(database):
            if left_by_a_crash.string.endswith(".partial"):
                (target.parent / left_by_a_crash.string).unlink()
        if not target.exists():
            back_up(database, target)
        kept = _kept(database)
        # A day still to come is a wrong clock's work, and must not push out a real one.
        days = sorted(each[1] for each in kept if each[2] == "daily" and not each[3] and each[1] <= str(today))
        for each in kept if len(days) >= KEPT_DAYS else ():
            if each[1] < days[-KEPT_DAYS]:
                (target.parent / each.string).unlink()


def restore(database: Path, backup: Path) -> Path | None:
    """Put the backup in the database's place, and give the file that now holds what was there."""
    with explained(f"Cannot restore {backup}"):
        if files.is_part_of(database, backup):
            raise StorageError(f"{backup} is the live database, or a part of it. Name a backup.")
        _check(backup)
        live = files.beside(database, "")
        live.parent.mkdir(parents=True, exist_ok=True)
        with closing(files.lock(database)), _copy(backup, live) as partial:
            kept = _set_aside(live) if live.exists() else None
            _keep_numbering(live, partial)
            for suffix in files.JOURNALS:  # or SQLite would apply them to the new file
                files.beside(live, suffix).unlink(missing_ok=True)
            partial.replace(live)
        return kept


def _connect(database: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(files.existing(database), uri=True, isolation_level=None))


@contextmanager
def _copy(source: Path, target: Path) -> Iterator[Path]:
    """A whole copy, on the disk beside `target` and for its owner alone, to be moved into place."""
    with _connect(source) as connection:
        ((size,),) = connection.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        if shutil.disk_usage(target.parent).free < size + SPARE_ROOM:
            raise OSError(errno.ENOSPC, "the disk has too little room")
        handle, name = tempfile.mkstemp(".partial", f"{target.name}.", target.parent)
        os.close(handle)
        try:
            connection.execute("VACUUM INTO ?", (name,))  # one read transaction, which holds up no writer
            connection.close()
            _flush(Path(name))
            yield Path(name)
        finally:
            Path(name).unlink(missing_ok=True)


def _flush(file: Path) -> None:
    with file.open("rb+") as opened:
        os.fsync(opened.fileno())


def _is_replaceable(file: Path) -> bool:
    if not file.is_file() or files.beside(file, files.LOCK).exists():  # the second is another bot's database
        return False
    with suppress(sqlite3.Error), _connect(file) as connection:
        return not file.stat().st_size or {"games", "moves"} <= _tables(connection)
    return False


def _tables(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _check(backup: Path) -> None:
    with _connect(backup) as connection, closing(sqlite3.connect(":memory:")) as model:
        ((version,),) = connection.execute("PRAGMA user_version")
        files.must_not_be_newer(backup, version)
        for script in MIGRATIONS[:version]:
            model.executescript(script)
        if version < 1 or not _tables(model) <= _tables(connection):
            raise StorageError(f"{backup} is not a backup of Ordinian. Nothing was changed.")
        if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise StorageError(f"{backup} is damaged. Nothing was changed: try an earlier backup.")


def _kept(database: Path) -> list[re.Match[str]]:
    return [found for name in os.listdir(folder(database)) if (found := _OURS.fullmatch(name))]


def _unused(database: Path, reason: str) -> Path:
    folder(database).mkdir(mode=0o700, exist_ok=True)
    names = (folder(database) / f"{datetime.now(UTC).date()}-{reason}-{number}.db" for number in count(1))
    return next(name for name in names if not name.exists())


def _set_aside(database: Path) -> Path:
    """Byte for byte, since a database that is being replaced may well be too damaged to read."""
    kept = _unused(database, "before-restore")
    for suffix in ("", "-wal", "-journal"):
        if (part := files.beside(database, suffix)).exists():
            _flush(shutil.copyfile(part, files.beside(kept, suffix)))
    return kept


def _keep_numbering(replaced: Path, restored: Path) -> None:
    """A lost game's buttons are still in Discord, so no new game may take its number."""
    with suppress(sqlite3.Error, StorageError), _connect(replaced) as old, _connect(restored) as new:
        sql = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'games'"
        last = max(each.execute(sql).fetchall()[0][0] for each in (old, new))
        new.execute("BEGIN")
        new.execute("DELETE FROM sqlite_sequence WHERE name = 'games'")
        new.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (last,))
        new.execute("COMMIT")
