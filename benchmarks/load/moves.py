"""Times moves through the referee, and the bare transactions that they are held against."""

import math
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from time import perf_counter, sleep

from benchmarks.load import stopwatch
from benchmarks.load.recording import Recorded
from benchmarks.load.stopwatch import Timed
from referee.referee import Referee
from rules.engine import snapshots
from storage.database import PRAGMAS, Database
from storage.games import pack

COLD = "cold"  # a game that is not in memory when its move comes


class Baseline:
    """A move's payload written by plain `sqlite3`, with nothing read, encoded or pruned."""

    def __init__(self, path: Path) -> None:
        self._sql, self._number = sqlite3.connect(path, isolation_level=None), 10**6  # past any move that is stored
        self._sql.executescript(PRAGMAS)

    def close(self) -> None:
        self._sql.close()

    def bare(self, game: int, move: Recorded) -> float:
        sql, packed = self._sql, pack(move.before)
        self._number += 1
        started = perf_counter()
        sql.execute("BEGIN IMMEDIATE")
        sql.execute("UPDATE games SET state = ? WHERE id = ?", (move.after, game))
        sql.execute("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", (game, self._number, move.at, move.person, move.entry))
        if move.stands:
            sql.execute("INSERT INTO snapshots VALUES (?, ?, 0, 1, ?)", (game, self._number, packed))
        letters = [(game, *letter) for letter in move.letters]
        sql.executemany("INSERT INTO outbox (game, lane, letter) VALUES (?, ?, ?)", letters)
        sql.execute("COMMIT")
        seconds = perf_counter() - started
        sql.execute("DELETE FROM outbox")
        return seconds

    def paced(self, moves: list[tuple[int, Recorded]], rate: int) -> list[float]:
        """At random moments, as clicks come. A disk that has been idle is slower than one in a tight loop."""
        times, chance = [], Random(0)
        for game, move in moves:
            sleep(chance.expovariate(rate))
            times.append(self.bare(game, move))
        return times


async def replay(
    moves: list[Recorded], games: dict[str, tuple[Path, int]], baseline: Callable[[Recorded], float]
) -> tuple[dict[str, list[Timed]], list[float]]:
    """Each game's moves, and the bare transactions. They take turns in a changing order, to meet the same noise."""
    times, bare, now = defaultdict(list), [], 0
    async with AsyncExitStack() as stack:
        timed = stack.enter_context(stopwatch.running())
        databases = {path: Database(path) for path, _ in games.values()}
        referees = {path: Referee(database, lambda: now) for path, database in databases.items()}
        for path, database in databases.items():
            await database.open()
            stack.push_async_callback(database.close)
            referees[path]._last_beat = math.inf  # the recorded clock leaps, and that is no outage
        order, chance = [*games, None], Random(0)
        for move in moves:
            now = move.at
            chance.shuffle(order)
            for name in order:
                if name is None:
                    if move.person is not None:
                        bare.append(baseline(move))
                    continue
                path, id = games[name]
                table = await referees[path].move(id, move.person, move.command)
                times[name] += timed
                timed.clear()
                assert table.game.table() == snapshots.load(move.after).table(), "the replay has left the recording"
                await databases[path].rows("DELETE FROM outbox")  # as the courier would
                if name != COLD:
                    await referees[path].glance(id, lambda table: None)  # and as it would for the status
    return times, bare
