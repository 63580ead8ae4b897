"""Frozen databases. Each has a finished game, and a young one with undo snapshots and letters that were never sent."""

import asyncio
import gzip
import lzma
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from referee import export
from referee.referee import BEAT, Referee
from rules.commands import lobby
from rules.commands.lobby import Choices
from rules.engine import answers, runner
from rules.engine.state import FORMAT, Person, Stage
from simulation import setups
from simulation.match import START, Match
from storage.database import Database
from storage.migrations import MIGRATIONS
from tests.support import frozen

CURRENT = frozen.FOLDER / f"database-{len(MIGRATIONS)}-format-{FORMAT}.xz"
EXPORT = frozen.FOLDER / f"export-{export.VERSION}.json.gz"
FINISHED, GAME, NOW = 1, 2, START + 10**8
PEOPLE = {"sol": Person(100, "ann"), "hacan": Person(101, "bob"), "xxcha": Person(102, "cat")}


def every():
    return sorted(frozen.FOLDER.glob("database-*.xz"))


def exports():
    return sorted(frozen.FOLDER.glob("export-*.json.gz"))


@asynccontextmanager
async def opened(path, clock=lambda: NOW):
    database = Database(path)
    await database.open()
    try:
        yield database, Referee(database, clock)
    finally:
        await database.close()


async def answer(referee):
    """Whoever is awaited answers. Gives their id, and the game afterwards."""
    game = (await referee.look(GAME)).game
    asked = next(each for each in runner.questions(game) if each.manner.awaited)
    person, picks = game.room.people[asked.seat].id, frozen.picks_for(answers.prompt_of(game, asked))
    table = await referee.move(GAME, person, lambda game: answers.answer(game, asked.seat, asked.id, picks))
    return person, table.game


def freeze():
    with TemporaryDirectory() as folder:
        path = Path(folder, "games.db")
        exported = asyncio.run(_finish(path))
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.executescript("DELETE FROM outbox; VACUUM")  # as if the courier had been running
        asyncio.run(_play(path))
        for target, packed in ((CURRENT, lzma.compress(path.read_bytes())), (EXPORT, gzip.compress(exported))):
            if not target.exists():
                target.write_bytes(packed)


class _Noted(Match):
    moves: list

    def _move(self, seat, command):
        seconds = super()._move(seat, command)
        self.moves.append((self._now, None if seat is None else self.game.room.people[seat].id, command))
        return seconds


async def _finish(path):
    """Simulates a game, and makes the same moves through the referee. Gives its export."""
    request, now = setups.Request(players=3, sets="all"), START
    match = _Noted(setups.open_lobby(request, 0), 0)
    match.moves = []
    match.play()

    def take_over(game):
        opening = setups.open_lobby(request, 0)
        for field in opening.__struct_fields__:
            setattr(game, field, getattr(opening, field))

    async with opened(path, lambda: now) as (_, referee):
        await referee.beat(starting=True)
        await referee.create(1, 1, match.game.room.creator, "Finished", take_over)
        for at, person, command in match.moves:
            while now < at:  # a long silence would count as an outage
                now = min(at, now + BEAT)
                await referee.beat()
            table = await referee.move(FINISHED, person, command)
        assert table.game.stage is Stage.ENDED
        return (await referee.export(FINISHED)).encode()


async def _play(path):
    """The last move is the last pick of a strategy card, which its player can undo alone."""
    async with opened(path) as (_, referee):
        await referee.beat(starting=True)
        choices = Choices(mode="full", sets="base", map="rulebook")
        await referee.create(1, 2, PEOPLE["sol"], "Frozen", lambda game: lobby.configure(game, choices))
        for faction, person in PEOPLE.items():
            await referee.move(GAME, person.id, lambda game: lobby.join(game, person, faction))  # noqa: B023
        game = (await referee.move(GAME, PEOPLE["sol"].id, lobby.start)).game
        while game.phase != "action":
            _, game = await answer(referee)
