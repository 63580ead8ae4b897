"""Fills a database with games, straight through SQL."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.load.recording import Recorded
from storage.database import Database
from storage.games import KEPT_SNAPSHOTS, pack

SEATS = 6


async def _create(path: Path) -> None:
    database = Database(path)
    await database.open()
    await database.close()


@contextmanager
def filling(path: Path) -> Iterator[sqlite3.Connection]:
    """A new database. It is flushed at the end, so that no timed commit pays for it."""
    asyncio.run(_create(path))
    with closing(sqlite3.connect(path)) as sql:
        sql.execute("PRAGMA journal_mode=OFF")
        with sql:
            yield sql
        sql.execute("PRAGMA journal_mode=WAL")


def _add(sql: sqlite3.Connection, state: bytes, log: list[Recorded], *, ended: bool) -> int:
    ((id,),) = sql.execute("SELECT coalesce(max(id), 0) + 1 FROM games")
    sql.execute(
        "INSERT INTO games (id, guild, channel, name, ended, moves, state) VALUES (?, ?, ?, ?, ?, ?, ?)",
        (id, id // 10, id, f"Game {id}", ended, len(log), state),
    )
    sql.executemany("INSERT INTO seats VALUES (?, ?, 0)", [(id, id + seat) for seat in range(SEATS)])
    rows = [(id, number, move.at, move.person, move.entry) for number, move in enumerate(log, 1)]
    sql.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", rows)
    return id


def store(sql: sqlite3.Connection, moves: list[Recorded], games: int, log_rows: int) -> None:
    """Finished games, each with the last rows of its log."""
    for _ in range(games):
        _add(sql, moves[-1].after, moves[-log_rows:], ended=True)


def resume(sql: sqlite3.Connection, moves: list[Recorded], at: int, times: int = 1) -> int:
    """The game as it was before that move, with its log `times` over, and as many undo snapshots as it would have."""
    log, packed = moves[:at] * times, pack(moves[at].before)
    id = _add(sql, moves[at].before, log, ended=False)
    rows = [(id, number, packed) for number in range(1, len(log) + 1)[-KEPT_SNAPSHOTS:]]
    sql.executemany("INSERT INTO snapshots (game, move, opens_round, state) VALUES (?, ?, 0, ?)", rows)
    return id


def bytes_in_use(path: Path) -> int:
    with closing(sqlite3.connect(path)) as sql:
        sql_text = "SELECT (page_count - freelist_count) * page_size FROM "
        ((size,),) = sql.execute(sql_text + "pragma_page_count, pragma_freelist_count, pragma_page_size")
    return size
