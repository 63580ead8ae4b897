"""Sends the outbox: in order within each lane, with retries, and holding no lock while Discord is slow."""

import asyncio
import logging
import sqlite3

import discord

from cogs import dms, pinned
from cogs.dms import Private
from cogs.faults import ARCHIVED_THREAD, DISCORD_FAULTS, NEVER_TAKEN, NO_DMS, NOT_NOW, UNKNOWN_CHANNEL
from cogs.posts import Poster
from referee import letters
from referee.letters import Post, Reminder, Status, Whisper
from referee.referee import Referee
from rules.engine.errors import Refused
from storage.outbox import Outbox, Queued

FIRST_RETRY = 10  # seconds, after the tries that discord.py makes itself; it doubles each time
FIRST_RETRY_IF_REFUSED = 120  # Discord bans a bot that keeps knocking
LAST_RETRY = 3600
GRACE = 3  # seconds to finish sending at shutdown
LANES_A_SECOND = 20  # at the start; Discord allows 50 requests, and discord.py slows down only once it is refused

log = logging.getLogger(__name__)


class Courier:
    def __init__(self, client: discord.Client, referee: Referee, outbox: Outbox) -> None:
        self._client, self._referee, self._outbox = client, referee, outbox
        self._poster = Poster(client, outbox, self.wake)
        self._running: dict[str, asyncio.Task[None]] = {}
        self._fresh: set[str] = set()  # lanes that got a letter since their task last looked
        self._retries: dict[str, tuple[float, asyncio.TimerHandle]] = {}
        self._forbidden: set[str] = set()  # lanes whose last try Discord forbade
        self._sent: set[int] = set()  # letters that have gone, and that the database has yet to strike off
        self._stopped = False

    async def resume(self) -> None:
        lanes = [lane for lane in await self._outbox.lanes() if not letters.is_held(lane)]
        for number, lane in enumerate(lanes):
            if number < LANES_A_SECOND:
                self.wake(lane)
            else:
                asyncio.get_running_loop().call_later(number / LANES_A_SECOND, self.wake, lane)

    def wake(self, lane: str) -> None:
        self._fresh.add(lane)
        if lane not in self._running and not self._stopped:
            self._running[lane] = asyncio.create_task(self._empty(lane))

    def is_shut_out(self, channel: int) -> bool:
        return f"channel:{channel}" in self._forbidden

    async def replace_status(self, game: int, channel: int) -> None:
        await self._referee.games.set_status(game, None, "")
        await self.refresh_status(game, channel)

    async def refresh_status(self, game: int, channel: int) -> None:
        await self._outbox.add(game, letters.status_lane(channel), letters.encode(Status()))
        self.wake(letters.status_lane(channel))

    async def stop(self) -> None:
        """What is not sent in time stays in the outbox for the next start."""
        self._stopped = True
        for _, timer in self._retries.values():
            timer.cancel()
        if running := [task for task in self._running.values() if not task.done()]:
            for task in (await asyncio.wait(running, timeout=GRACE))[1]:
                task.cancel()

    async def _empty(self, lane: str) -> None:
        delay, timer = self._retries.pop(lane, (0, None))
        if timer:
            timer.cancel()
        broken: set[int] = set()  # a person's games share a lane, so one whose letter cannot be written is passed over
        try:
            while lane in self._fresh:
                self._fresh.discard(lane)
                while batch := await self._outbox.waiting_in(lane, 1, broken):
                    try:
                        await self._deliver(lane, batch[0])
                    except (*DISCORD_FAULTS, sqlite3.OperationalError):
                        raise
                    except Exception:
                        log.exception("A message of game %s could not be written, and is kept", batch[0].game)
                        broken.add(batch[0].game)
                    else:
                        delay = delay if broken else 0
            self._forbidden.discard(lane)
            if broken:
                self._retry(lane, max(2 * delay, FIRST_RETRY))
        except Exception as error:
            if isinstance(error, discord.Forbidden):
                self._forbidden.add(lane)
            refused = getattr(error, "status", 0) in (401, 403, 404, 429)
            delay = self._retry(lane, max(2 * delay, FIRST_RETRY_IF_REFUSED if refused else FIRST_RETRY))
            passing = isinstance(error, (*DISCORD_FAULTS, sqlite3.OperationalError))
            log.warning("Could not send to %s (%s); trying again in %d s", lane, error, delay, exc_info=not passing)
        finally:
            del self._running[lane]

    def _retry(self, lane: str, delay: float) -> float:
        delay = min(LAST_RETRY, delay)
        if not self._stopped:
            self._retries[lane] = (delay, asyncio.get_running_loop().call_later(delay, self.wake, lane))
        return delay

    async def _deliver(self, lane: str, queued: Queued) -> None:
        letter = letters.decode(queued.letter)
        if queued.id not in self._sent:
            if isinstance(letter, Reminder) and not lane.startswith("dm:"):
                letter = Post(f"<@{letter.person}> {letter.text}", [letter.person], my_move=True, nonce=letter.nonce)
            try:
                await self._send(queued, letter)
            except discord.HTTPException as error:
                if await self._divert(queued, letter, error):
                    return
            except Refused:
                if await self._referee.games.get(queued.game):
                    raise
                return  # it has just been deleted, with its letters
            self._sent.add(queued.id)
        await self._outbox.remove(queued.id)
        self._sent.discard(queued.id)

    async def _send(self, queued: Queued, letter: letters.AnyLetter) -> None:
        if isinstance(letter, Post):
            await self._poster.send(queued.game, queued.channel, letter)
        elif isinstance(letter, Status):
            channel = self._client.get_partial_messageable(queued.channel)
            await pinned.show(channel, self._referee, queued.game, letter.nonce)
        elif await dms.send(self._client, self._referee.preferences, await self._referee.look(queued.game), letter):
            self._sent.add(queued.id)
            await self._outbox.note_dms(letter.person, closed=False)

    async def _divert(self, queued: Queued, letter: letters.AnyLetter, error: discord.HTTPException) -> bool:
        """Whether a refused letter has gone to another lane. If not it is dropped, unless it is worth another try."""
        if isinstance(letter, Status) and error.code == ARCHIVED_THREAD:  # it is refreshed when the thread reopens
            return False
        closed = False
        if isinstance(letter, Private) and error.code not in (*NEVER_TAKEN, *NOT_NOW):
            closed = error.status in (403, 404) or error.code in NO_DMS
            if closed:
                await self._outbox.note_dms(letter.person, closed=True)
        if error.code in NEVER_TAKEN:  # it would fail for ever, and block its lane
            log.error("Discord will never take a message of game %s: %s", queued.game, error)
        elif not closed and error.code != UNKNOWN_CHANNEL:
            raise error
        if isinstance(letter, Reminder) and not letter.sealed:
            await self._outbox.move(queued.id, f"channel:{queued.channel}")
            self.wake(f"channel:{queued.channel}")
            return True
        if isinstance(letter, Whisper) and not letter.shown:
            await self._outbox.move(queued.id, letters.held_lane(queued.game, letter.person))
            return True
        return False
