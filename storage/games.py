"""Games, their moves and their undo snapshots."""

import sqlite3
import zlib
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from storage import outbox
from storage.database import Database

KEPT_SNAPSHOTS = 200  # at least
PRUNING = 20  # moves between two clearings of older ones, each of which reads them all
_PAGE = 500
_COLUMNS = "id, guild, channel, moves, status_message, down, state"


class Overtaken(Exception):
    """A move was made from a row that has since changed."""


def pack(state: bytes) -> bytes:
    return zlib.compress(state, 1)


@dataclass(frozen=True)
class Row:
    id: int
    guild: int
    channel: int
    moves: int
    status_message: int | None
    down: int
    state: bytes


@dataclass(frozen=True)
class Listing:
    id: int
    name: str
    channel: int
    awaited: bool


@dataclass
class Commit:
    """All that one move writes."""

    at: int
    person: int | None
    entry: str
    state: bytes
    name: str
    ended: bool
    silent: bool
    wake_at: int | None
    seats: dict[int, bool]  # whether each person is awaited
    letters: list[tuple[str, bytes]] = field(default_factory=list)
    snapshot: bytes | None = None  # packed
    opens_round: bool = False
    undone_from: int | None = None  # this move and all after it no longer stand
    seals: bool = False  # nothing up to here can be undone


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, game: int) -> Row | None:
        rows = await self._database.rows(f"SELECT {_COLUMNS} FROM games WHERE id = ?", game)
        return Row(*rows[0]) if rows else None

    async def latest_in(self, channel: int) -> tuple[int, bool] | None:
        """The channel's newest game, and whether it has ended."""
        rows = await self._database.rows(
            "SELECT id, ended FROM games WHERE channel = ? ORDER BY id DESC LIMIT 1", channel
        )
        return (rows[0][0], bool(rows[0][1])) if rows else None

    async def open_in(self, guild: int) -> int:
        """How many of the server's games have not ended."""
        ((number,),) = await self._database.rows("SELECT count(*) FROM games WHERE guild = ? AND NOT ended", guild)
        return int(number)

    async def silent_in(self, channel: int) -> int | None:
        rows = await self._database.rows("SELECT id FROM games WHERE channel = ? AND NOT ended AND silent", channel)
        return rows[0][0] if rows else None

    async def with_status(self, channel: int, message: int) -> int | None:
        sql = "SELECT id FROM games WHERE channel = ? AND NOT ended AND status_message = ?"
        rows = await self._database.rows(sql, channel, message)
        return rows[0][0] if rows else None

    async def of_person(self, person: int) -> list[Listing]:
        rows = await self._database.rows(
            "SELECT id, name, channel, awaited FROM seats JOIN games ON id = game "
            "WHERE person = ? AND NOT ended ORDER BY awaited DESC, id",
            person,
        )
        return [Listing(id, name, channel, bool(awaited)) for id, name, channel, awaited in rows]

    async def names(self) -> dict[int, str]:
        """Every game's name by its id, ended ones too and the newest first, as in the next two."""
        return dict(await self._database.rows("SELECT id, name FROM games ORDER BY id DESC"))

    async def names_in(self, guild: int) -> dict[int, str]:
        return dict(await self._database.rows("SELECT id, name FROM games WHERE guild = ? ORDER BY id DESC", guild))

    async def names_for(self, person: int, channel: int) -> dict[int, str]:
        """The games that the person has a seat in, and those of the channel that they are in."""
        sql = "SELECT id, name FROM games WHERE channel = ? OR id IN (SELECT game FROM seats WHERE person = ?)"
        return dict(await self._database.rows(f"{sql} ORDER BY id DESC", channel, person))

    async def deadlines(self, most: int) -> list[tuple[int, int]]:
        """The soonest deadlines, each as a game and a time."""
        sql = "SELECT id, wake_at FROM games WHERE wake_at IS NOT NULL ORDER BY wake_at LIMIT ?"
        return list(await self._database.rows(sql, most))

    async def status(self, game: int) -> tuple[int | None, str] | None:
        """Its status message, and a digest of what that shows."""
        rows = await self._database.rows("SELECT status_message, status_digest FROM games WHERE id = ?", game)
        return rows[0] if rows else None

    async def set_status(self, game: int, message: int | None, digest: str) -> None:
        sql = "UPDATE games SET status_message = ?, status_digest = ? WHERE id = ?"
        await self._database.jot(sql, message, digest, game)

    async def undoable(self, game: int) -> list[tuple[int, str]]:
        """The moves that can still be taken back, oldest first, each as its number and entry."""
        return list(
            await self._database.rows(
                "SELECT number, entry FROM snapshots JOIN moves ON moves.game = snapshots.game AND number = move "
                "WHERE snapshots.game = ? AND undoable ORDER BY move",
                game,
            )
        )

    async def before(self, game: int, move: int) -> bytes | None:
        sql = "SELECT state FROM snapshots WHERE game = ? AND move = ? AND undoable"
        rows = await self._database.rows(sql, game, move)
        return zlib.decompress(rows[0][0]) if rows else None

    async def log(self, game: int) -> AsyncIterator[tuple[int, str]]:
        """Every move, newest first, as its time and entry."""
        sql = "SELECT number, at, entry FROM moves WHERE game = ? AND number < ? ORDER BY number DESC LIMIT 200"
        below = 2**62
        while rows := await self._database.rows(sql, game, below):
            below = rows[-1][0]
            for _, at, entry in rows:
                yield at, entry

    async def history(self, row: Row) -> list[tuple[int, int, str]]:
        """The moves that led to this row, oldest first, each as its number, time and entry."""
        sql = "SELECT number, at, entry FROM moves WHERE game = ? AND number > ? AND number <= ? ORDER BY number"
        found: list[tuple[int, int, str]] = []
        for after in range(0, row.moves, _PAGE):  # other games move between the pages
            found += await self._database.rows(sql, row.id, after, min(after + _PAGE, row.moves))
        return found

    async def delete(self, game: int) -> None:
        """With its seats, moves, snapshots and letters."""
        await self._database.erase("DELETE FROM games WHERE id = ?", game)

    async def create(self, guild: int, channel: int, commit: Commit) -> int:
        def write(sql: sqlite3.Connection) -> int:
            sql.execute("INSERT INTO games (guild, channel, name, state) VALUES (?, ?, '', x'')", (guild, channel))
            row = Row(*sql.execute(f"SELECT {_COLUMNS} FROM games WHERE id = last_insert_rowid()").fetchone())
            _write(sql, row, commit)
            return row.id

        return await self._database.transact(write)

    async def save(self, row: Row, commit: Commit) -> None:
        """Raises `Overtaken`, and writes nothing, if the game is no longer as the row has it."""
        await self._database.transact(lambda sql: _write(sql, row, commit))

    async def beat(self, now: int) -> None:
        await self._database.rows("UPDATE heartbeat SET at = ?", now)

    async def note_outage(self, now: int, shortest: int) -> None:
        """Every game is owed the time since the last heartbeat, and this is the next."""

        def write(sql: sqlite3.Connection) -> None:
            ((last,),) = sql.execute("SELECT at FROM heartbeat")
            if last is not None and now - last >= shortest:
                # Those with a timer are woken, so that the status shows the new deadline.
                sql.execute(
                    "UPDATE games SET down = down + ?, wake_at = min(wake_at, ?) WHERE NOT ended", (now - last, now)
                )
            sql.execute("UPDATE heartbeat SET at = ?", (now,))

        await self._database.transact(write)


def _write(sql: sqlite3.Connection, row: Row, commit: Commit) -> None:
    game, number = row.id, row.moves + 1
    values = commit.state, commit.name, commit.ended, commit.silent, commit.wake_at, number
    changed = sql.execute(
        "UPDATE games SET state = ?, name = ?, ended = ?, silent = ?, wake_at = ?, moves = ?, down = 0 "
        "WHERE id = ? AND moves = ? AND down = ? AND state = ?",
        (*values, game, row.moves, row.down, row.state),
    )
    if not changed.rowcount:
        raise Overtaken
    sql.execute("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", (game, number, commit.at, commit.person, commit.entry))
    _keep_seats(sql, game, commit.seats)
    _keep_snapshots(sql, game, number, commit)
    outbox.queue(sql, game, commit.letters)


def _keep_seats(sql: sqlite3.Connection, game: int, seats: dict[int, bool]) -> None:
    """Only what has changed is written, since the index by person has each seat on a page of its own."""
    stored = dict(sql.execute("SELECT person, awaited FROM seats WHERE game = ?", (game,)))
    for person in stored.keys() - seats.keys():
        sql.execute("DELETE FROM seats WHERE game = ? AND person = ?", (game, person))
    for person, awaited in seats.items():
        if person not in stored:
            sql.execute("INSERT INTO seats VALUES (?, ?, ?)", (game, person, awaited))
        elif stored[person] != awaited:
            sql.execute("UPDATE seats SET awaited = ? WHERE game = ? AND person = ?", (awaited, game, person))


def _keep_snapshots(sql: sqlite3.Connection, game: int, number: int, commit: Commit) -> None:
    if commit.ended or commit.undone_from is not None:
        first = 0 if commit.ended else commit.undone_from
        sql.execute("DELETE FROM snapshots WHERE game = ? AND move >= ?", (game, first))
        return
    if commit.snapshot is not None:
        sql.execute(
            "INSERT INTO snapshots (game, move, opens_round, state) VALUES (?, ?, ?, ?)",
            (game, number, commit.opens_round, commit.snapshot),
        )
    if number % PRUNING and not commit.seals:
        return
    too_old = sql.execute(
        "SELECT move FROM snapshots WHERE game = ? AND undoable ORDER BY move DESC LIMIT 1 OFFSET ?",
        (game, 0 if commit.seals else KEPT_SNAPSHOTS),
    ).fetchall()
    for (last,) in too_old:
        sql.execute("DELETE FROM snapshots WHERE game = ? AND move <= ? AND NOT opens_round", (game, last))
        sql.execute("UPDATE snapshots SET undoable = 0 WHERE game = ? AND move <= ? AND undoable", (game, last))
