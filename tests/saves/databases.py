"""Frozen databases. Each has one game, with undo snapshots and letters that were never sent."""

import asyncio
import lzma
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.referee import Referee
from rules.commands import lobby
from rules.commands.lobby import Choices
from rules.engine import answers, runner
from rules.engine.state import FORMAT, Person
from storage.database import Database
from storage.migrations import MIGRATIONS
from tests.support import frozen

CURRENT = frozen.FOLDER / f"database-{len(MIGRATIONS)}-format-{FORMAT}.xz"
GAME, NOW = 1, 1_800_000_000
PEOPLE = {"sol": Person(100, "ann"), "hacan": Person(101, "bob"), "xxcha": Person(102, "cat")}


def every():
    return sorted(frozen.FOLDER.glob("database-*.xz"))


@asynccontextmanager
async def opened(path):
    database = Database(path)
    await database.open()
    try:
        yield database, Referee(database, lambda: NOW)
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
        asyncio.run(_play(path))
        CURRENT.write_bytes(lzma.compress(path.read_bytes()))


async def _play(path):
    """The last move is the last pick of a strategy card, which its player can undo alone."""
    async with opened(path) as (_, referee):
        choices = Choices(mode="full", sets="base", map="rulebook")
        await referee.create(1, 2, PEOPLE["sol"], "Frozen", lambda game: lobby.configure(game, choices))
        for faction, person in PEOPLE.items():
            await referee.move(GAME, person.id, lambda game: lobby.join(game, person, faction))  # noqa: B023
        game = (await referee.move(GAME, PEOPLE["sol"].id, lobby.start)).game
        while game.phase != "action":
            _, game = await answer(referee)
