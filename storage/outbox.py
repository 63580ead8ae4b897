"""Messages that have been committed with their move, and not yet sent."""

import sqlite3
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from storage.database import Database

LATEST_ONLY = "status:"  # in a lane that starts so, a new letter replaces those before it


@dataclass(frozen=True)
class Queued:
    id: int
    game: int
    channel: int  # the game's
    letter: bytes


def queue(sql: sqlite3.Connection, game: int, letters: Iterable[tuple[str, bytes]]) -> None:
    for lane, letter in letters:
        if lane.startswith(LATEST_ONLY):
            sql.execute("DELETE FROM outbox WHERE lane = ? AND game = ?", (lane, game))
        sql.execute("INSERT INTO outbox (game, lane, letter) VALUES (?, ?, ?)", (game, lane, letter))


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, game: int, lane: str, letter: bytes) -> None:
        await self._database.transact(lambda sql: queue(sql, game, [(lane, letter)]))

    async def lanes(self) -> list[str]:
        return [lane for (lane,) in await self._database.rows("SELECT DISTINCT lane FROM outbox")]

    async def waiting_in(self, lane: str, most: int, but_for: Collection[int] = ()) -> list[Queued]:
        """`but_for` are games whose letters are passed over."""
        games = ", ".join("?" * len(but_for))
        sql = (
            "SELECT outbox.id, game, channel, letter FROM outbox JOIN games ON games.id = game "
            f"WHERE lane = ? AND game NOT IN ({games}) ORDER BY outbox.id LIMIT ?"
        )
        return [Queued(*row) for row in await self._database.rows(sql, lane, *but_for, most)]

    async def move(self, id: int, lane: str) -> None:
        await self._database.rows("UPDATE outbox SET lane = ? WHERE id = ?", lane, id)

    async def remove(self, id: int) -> None:
        await self._database.jot("DELETE FROM outbox WHERE id = ?", id)

    async def note_dms(self, person: int, *, closed: bool) -> None:
        sql = "INSERT OR IGNORE INTO closed_dms VALUES (?)" if closed else "DELETE FROM closed_dms WHERE person = ?"
        await self._database.rows(sql, person)

    async def has_closed_dms(self, person: int) -> bool:
        return bool(await self._database.rows("SELECT 1 FROM closed_dms WHERE person = ?", person))
