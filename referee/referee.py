"""Makes moves. Under the game's lock a move is applied to a fresh copy, then committed whole or not at all."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakValueDictionary

from referee import export, letters, log, mail, reminders
from referee.spares import Loaded, Spares
from rules.commands import lobby, moves, playing, timekeeping
from rules.commands.moves import Command, Play
from rules.core import undo
from rules.engine import bounds, snapshots
from rules.engine.errors import Refused, Stale
from rules.engine.state import Game, Person, Stage
from storage.database import Database
from storage.games import Commit, Games, Overtaken, Row, pack
from storage.preferences import Preferences

BEAT = 10 * 60  # seconds between the notes that the bot is running
OUTAGE = 60  # seconds; a shorter one is not worth moving every deadline for

T = TypeVar("T")


def new_seed() -> bytes:
    return secrets.token_bytes(32)


class Unreadable(Refused):
    """A game's stored state does not load."""


def _load(row: Row) -> Game:
    try:
        return snapshots.load(row.state)
    except Refused:
        raise
    except Exception as error:
        raise Unreadable(
            f"I cannot read the save of game {row.id}, and have left it as it is. The bot's host can restore a backup, "
            "or a member with Manage Server can `/game delete` it."
        ) from error


@dataclass(frozen=True)
class Table:
    """A game and where it is played. After a move, `game.move` holds what that move did."""

    id: int
    channel: int
    game: Game


class Referee:
    def __init__(self, database: Database, clock: Callable[[], int]) -> None:
        self.games, self.preferences = Games(database), Preferences(database)
        self._ahead, self._last_beat = database.ahead, 0
        self.on_commit: Callable[[list[str], int | None], None] = lambda lanes, deadline: None
        self._clock, self._spares = clock, Spares()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def _lock(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    async def beat(self, *, starting: bool = False) -> None:
        """Note that the bot is running. A beat that is late, or the first after a start, shows that it was not."""
        last, now = self._last_beat, self._clock()
        self._last_beat = now
        try:
            if starting or now - last >= BEAT + OUTAGE:
                await self.games.note_outage(now, OUTAGE)
            else:
                await self.games.beat(now)
        except Exception:
            self._last_beat = 0  # nobody can move while nothing can be saved, so that is an outage too
            raise

    async def look(self, id: int) -> Table:
        row = await self._row(id)
        return Table(row.id, row.channel, _load(row))

    async def glance(self, id: int, read: Callable[[Table], T]) -> T:
        """What `read` makes of the game. It must keep no part of it, since that copy serves the next move."""
        row = await self._row(id)
        game = _load(row)
        found = read(Table(row.id, row.channel, game))
        self._spares.keep(row, game)
        return found

    async def create(self, guild: int, channel: int, creator: Person, name: str, command: Command) -> Table:
        async with self._lock(-channel):
            latest = await self.games.latest_in(channel)
            if latest and not latest[1]:
                raise Refused("There is already a game here. Use another channel or a thread, or `/game end` this one.")
            if await self.games.open_in(guild) >= bounds.MOST_OPEN_GAMES:
                raise Refused(
                    f"This server has {bounds.MOST_OPEN_GAMES} open games, which is the most. "
                    "`/game end` or `/game delete` makes room."
                )
            play = Play(lobby.new_game(creator, new_seed(), name), None, self._clock(), command)
            play.finish()
            commit = await self._commit(play, channel, creator.id)
            id = await self.games.create(guild, channel, commit)
        return self._announce(id, channel, play, commit)

    async def move(self, id: int, person: int | None, command: Command, *, manages: bool = False) -> Table:
        """A move that `manages` the game is made from no seat, and nothing before it can be undone."""
        async with self._lock(id):
            with self._ahead():
                return await self._apply(id, person, command, manages)

    async def undo(self, id: int, person: int, after: int | None = None) -> Table:
        """`after` is how many moves the player had made when they were given the button."""
        async with self._lock(id):
            history = [log.read(entry).mark(number) for number, entry in await self.games.undoable(id)]

            def request(game: Game) -> None:
                seat = moves.seated(game, person)
                if after is not None and game.room.moves[seat] != after + 1:
                    raise Stale
                undo.request(game, seat, history)

            return await self._apply(id, person, request, manages=False)

    async def wake(self, id: int) -> None:
        """Let the game see the time. It takes its turn, or a row of games that are due would hold up every reply."""
        async with self._lock(id):
            await self._apply(id, None, timekeeping.catch_up, manages=False)

    async def read_log(self, table: Table, person: int, skip: int, most: int) -> list[tuple[int, str]]:
        """The latest moves that this person could see, oldest first, each with its time."""
        seat, found = table.game.seat_of(person), []
        async for at, entry in self.games.log(table.id):
            if text := "\n".join(news.text for news in log.read(entry).news if news.reaches(seat)):
                found.append((at, text))
            if len(found) == skip + most:
                break
        return found[skip:][::-1]

    async def export(self, id: int) -> export.Export:
        row = await self._row(id)
        history = await self.games.history(row)
        if len(history) < row.moves:
            await self._row(id)  # it may have been deleted meanwhile
        return await asyncio.to_thread(export.build, id, _load(row), history)

    async def delete(self, id: int) -> Row:
        """Gives the game's row as it last was."""
        async with self._lock(id):
            row = await self._row(id)
            await self.games.delete(id)
            self._spares.take(id)
        return row

    async def _row(self, id: int) -> Row:
        row = await self.games.get(id)
        if row is None:
            raise Refused("That game is no longer kept.")
        return row

    async def _apply(self, id: int, person: int | None, command: Command, manages: bool) -> Table:
        if self._clock() - self._last_beat >= BEAT + OUTAGE:  # the computer slept, and this came before the alarm
            await self.beat()
        if spare := self._spares.take(id):
            with suppress(Overtaken, Refused):  # only the save itself is ground for a refusal
                return await self._play(spare, person, command, manages)
        while True:
            row = await self._row(id)
            with suppress(Overtaken):
                return await self._play(Loaded(row, _load(row)), person, command, manages)

    async def _play(self, loaded: Loaded, person: int | None, command: Command, manages: bool) -> Table:
        row, game = loaded.row, loaded.game
        round, under_way = game.round, game.stage is Stage.PLAYING
        actor = game.seat_of(person) if person is not None and under_way and not manages else None
        play = Play(game, actor, self._clock(), command, row.down)
        play.finish(await self._earlier(row.id, game.move.rewind))
        commit = await self._commit(play, row.channel, person)
        commit.undone_from = game.move.rewind
        if play.stands and under_way:
            commit.snapshot = loaded.snapshot or pack(row.state)
            commit.opens_round, commit.seals = play.game.round != round, manages
        await self.games.save(row, commit)
        return self._announce(row.id, row.channel, play, commit)

    async def _earlier(self, id: int, move: int | None) -> Game | None:
        if move is None:
            return None
        state = await self.games.before(id, move)
        if state is None:
            raise Refused("That move is too far back to undo. `/edit` can still put things right.")
        return snapshots.load(state)

    async def _commit(self, play: Play, channel: int, person: int | None) -> Commit:
        game = play.game
        room, awaited = game.room, reminders.awaited(game)
        people = await self.preferences.of_each(room.people[seat].id for seat in awaited)
        queue = mail.write(play, channel) + [(f"dm:{each.person}", each) for each in reminders.take_due(game, people)]
        due = timekeeping.next_due(game)
        times = (None if due is None else due + room.stopped, reminders.next_due(game, people))
        return Commit(
            at=room.now + room.stopped,
            person=person,
            entry=log.write(game, play.serial),
            state=snapshots.save(game),
            name=game.settings.name,
            ended=game.stage is Stage.ENDED,
            silent=playing.is_silent(game),
            wake_at=min((at for at in times if at is not None), default=None),
            seats={each.id: seat in awaited for seat, each in game.room.people.items()},
            letters=[(lane, letters.encode(letter)) for lane, letter in queue],
        )

    def _announce(self, id: int, channel: int, play: Play, commit: Commit) -> Table:
        self.on_commit(list(dict.fromkeys(lane for lane, _ in commit.letters)), commit.wake_at)
        return Table(id, channel, play.game)
