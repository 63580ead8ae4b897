"""Sends the outbox: in order within each lane, with retries, and holding no lock while Discord is slow."""

import asyncio
import hashlib
import logging
import sqlite3
from collections.abc import Iterable
from contextlib import suppress

import aiohttp
import discord
import msgspec

from cogs import desk, pictures, status
from cogs.controls import Controls, my_move
from referee import hours, letters
from referee.letters import Place, Post, Reminder, Status, Summons, Whisper
from referee.referee import Referee, Table
from rules.core import views
from rules.engine import answers
from rules.engine.errors import Refused
from rules.engine.state import Stage
from storage.outbox import Outbox, Queued

FIRST_RETRY = 10  # seconds, after the tries that discord.py makes itself; it doubles each time
FIRST_RETRY_IF_REFUSED = 120  # Discord bans a bot that keeps knocking
LAST_RETRY = 3600
GRACE = 3  # seconds to finish sending at shutdown
LANES_A_SECOND = 20  # at the start; Discord allows 50 requests, and discord.py slows down only once it is refused
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ARCHIVED_THREAD = 10003, 10008, 50083
NOT_NOW = {40003, 40004}  # DMs opened too fast, and sending disabled for a while
NO_DMS = {50007, 50033, 50278}  # closed, no such recipient, no shared server
# The message itself is refused: explicit, too large, empty, malformed, or stopped by AutoMod or the link filter.
NEVER_TAKEN = {20009, 40005, 50006, 50035, 200000, 240000}
DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
STAND_IN = "Discord refused my message about the last move. `/game log` has it."
# As long as a real digest, so that SQLite changes one page and does not write the game's whole row again.
UNSURE = "?" * 64

Private = Whisper | Summons | Reminder

log = logging.getLogger(__name__)


def status_of(table: Table) -> tuple[discord.Embed, discord.ui.View, str]:
    """What the pinned message should show, and a digest of it."""
    view = views.view(table.game, None)
    embed, controls = status.embed(view), status.controls(table.id, view).view()
    return embed, controls, hashlib.sha256(msgspec.json.encode([embed.to_dict(), controls.to_components()])).hexdigest()


def _only(people: Iterable[int]) -> discord.AllowedMentions:
    return discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(person) for person in people])


class Courier:
    def __init__(self, client: discord.Client, referee: Referee, outbox: Outbox) -> None:
        self._client, self._referee, self._outbox = client, referee, outbox
        self._running: dict[str, asyncio.Task[None]] = {}
        self._fresh: set[str] = set()  # lanes that got a letter since their task last looked
        self._retries: dict[str, tuple[float, asyncio.TimerHandle]] = {}
        self._forbidden: set[str] = set()  # lanes whose last try Discord forbade
        self._sent: set[int] = set()  # letters that have gone, and that the database has yet to strike off
        self._stopped = False
        self._growing: dict[int, tuple[int, Post]] = {}  # by game, a turn's message that is the last one posted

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
            try:
                table = await self._referee.look(queued.game)
            except Refused:
                if await self._referee.games.get(queued.game):
                    raise
                return  # it has just been deleted, with its letters
            if isinstance(letter, Reminder) and not lane.startswith("dm:"):
                letter = Post(f"<@{letter.person}> {letter.text}", [letter.person], my_move=True, nonce=letter.nonce)
            try:
                await self._send(table, letter, queued.id)
            except discord.HTTPException as error:
                if await self._divert(table, letter, queued.id, error):
                    return
            self._sent.add(queued.id)
        await self._outbox.remove(queued.id)
        self._sent.discard(queued.id)

    async def _send(self, table: Table, letter: letters.AnyLetter, id: int) -> None:
        if isinstance(letter, Post):
            await self._post_somehow(table, letter)
        elif isinstance(letter, Status):
            await self._show_status(table, letter.nonce)
        elif await self._send_privately(table, letter):
            self._sent.add(id)
            await self._outbox.note_dms(letter.person, closed=False)

    async def _divert(self, table: Table, letter: letters.AnyLetter, id: int, error: discord.HTTPException) -> bool:
        """Whether a refused letter has gone to another lane. If not it is dropped, unless it is worth another try."""
        if isinstance(letter, Status) and error.code == ARCHIVED_THREAD:  # it is refreshed when the thread reopens
            return False
        closed = False
        if isinstance(letter, Private) and error.code not in (*NEVER_TAKEN, *NOT_NOW):
            closed = error.status in (403, 404) or error.code in NO_DMS
            if closed:
                await self._outbox.note_dms(letter.person, closed=True)
        if error.code in NEVER_TAKEN:  # it would fail for ever, and block its lane
            log.error("Discord will never take a message of game %s: %s", table.id, error)
        elif not closed and error.code != UNKNOWN_CHANNEL:
            raise error
        if isinstance(letter, Reminder) and not letter.sealed:
            await self._outbox.move(id, f"channel:{table.channel}")
            self.wake(f"channel:{table.channel}")
            return True
        if isinstance(letter, Whisper) and not letter.shown:
            await self._outbox.move(id, letters.held_lane(table.id, letter.person))
            return True
        return False

    async def _post_somehow(self, table: Table, post: Post) -> None:
        """If Discord refuses the pictures the words still go, and if it refuses those, the call to the next player."""
        try:
            await self._post(table, post)
        except discord.HTTPException as error:
            never = error.code in NEVER_TAKEN or error.status == 413
            if post.pictures and (never or pictures.is_to_blame(error)):
                await self._post_somehow(table, msgspec.structs.replace(post, pictures=[]))
            elif never:
                log.warning("Discord refused a message of game %s: %s", table.id, error)
                text = " ".join([*(f"<@{person}>" for person in post.pings), STAND_IN])
                await self._post(table, Post(text, post.pings, post.knock, my_move=True, nonce=post.nonce))
            else:
                raise

    async def _extend(self, table: Table, post: Post) -> bool:
        """Add the post to its turn's message, if there is one that can take it."""
        id, earlier = self._growing.get(table.id, (0, Post("")))
        text, *overflow = letters.pages(f"{earlier.text}\n{post.text}")
        joins = post.place is Place.EARLY or (post.place is Place.WITHIN and earlier.place is not Place.OPENS)
        if not joins or post.turn != earlier.turn or overflow:
            return False
        for person in {*post.pings, *post.knock}:
            if await self._outbox.has_closed_dms(person):  # only a new message can reach them
                return False
        whole = Post(text, earlier.pings, my_move=earlier.my_move or post.my_move, turn=post.turn, place=earlier.place)
        rows = Controls()
        rows.buttons(*[my_move(table.id)] * whole.my_move)
        message = self._client.get_partial_messageable(table.channel).get_partial_message(id)
        try:
            # An edit notifies nobody, but it takes back each mention that it does not allow again.
            await message.edit(content=text, view=rows.view(), allowed_mentions=_only(earlier.pings))
        except discord.HTTPException:  # deleted, or too old to edit again
            return False
        for call in post.calls:
            await self._outbox.add(table.id, f"dm:{call.person}", letters.encode(call))
            self.wake(f"dm:{call.person}")
        self._growing[table.id] = id, whole  # last, so that another try makes the same edit
        return True

    async def _post(self, table: Table, post: Post) -> None:
        if await self._extend(table, post):
            return
        self._growing.pop(table.id, None)
        rows = Controls()
        rows.buttons(
            *[my_move(table.id)] * post.my_move, *([status.menu_button(table.id, post.menu)] if post.menu else [])
        )
        knocked = [person for person in post.knock if await self._outbox.has_closed_dms(person)]
        mentions = " ".join(f"<@{person}>" for person in knocked)
        sent = await self._client.get_partial_messageable(table.channel).send(
            post.text + f"\n{mentions}: I cannot DM you, so check **My move**." * bool(knocked),
            files=await pictures.files(post.pictures),
            view=rows.view(),
            allowed_mentions=_only({*post.pings, *knocked}),
            nonce=post.nonce,
        )
        if post.turn:
            self._growing[table.id] = sent.id, post

    async def _send_privately(self, table: Table, letter: Private) -> bool:
        """Whether there was still anything to send."""
        if table.game.seat_of(letter.person) != letter.seat:  # they have been replaced since
            return False
        if isinstance(letter, Whisper):
            message = desk.Message(f"{desk.heading(table)}\n{letter.text}")
        else:
            theirs = answers.open_to(table.game, letter.seat)
            asked = next((each for each in theirs if each.track.serial == letter.serial), None)
            if asked is None:
                return False
            if isinstance(letter, Reminder):
                message = desk.Message(f"{desk.heading(table)}\n{letter.text}")
                message.controls.buttons(my_move(table.id))
            else:
                message = desk.lay(table, letter.seat, [desk.heading(table)], asked)
        now = int(discord.utils.utcnow().timestamp())
        quiet = hours.first_waking(await self._referee.preferences.of(letter.person), now) > now
        channel = await self._client.create_dm(discord.Object(letter.person))
        *earlier, last = letters.pages(message.text, 2000)
        for number, page in enumerate(earlier):
            await channel.send(page, nonce=f"{letter.nonce}{number}", silent=quiet)
        files = await pictures.files([message.picture])
        try:
            await channel.send(last, files=files, view=message.controls.view(), nonce=letter.nonce, silent=quiet)
        except discord.HTTPException as error:
            if not (files and pictures.is_to_blame(error)):
                raise
            await channel.send(last, view=message.controls.view(), nonce=letter.nonce, silent=quiet)
        return True

    async def _show_status(self, table: Table, nonce: str) -> None:
        """Edit the pinned message if it would change; post and pin it if there is none."""
        games, channel = self._referee.games, self._client.get_partial_messageable(table.channel)
        row, (embed, controls, digest) = await games.get(table.id), status_of(table)
        if row is None or digest == row.status_digest:
            return
        id, pinned = row.status_message, bool(row.status_digest)
        if id is not None:
            if pinned:  # an edit can land and still fail, and then the old digest would pass for what is shown
                await games.set_status(table.id, id, UNSURE)
            try:
                await channel.get_partial_message(id).edit(embed=embed, view=controls)
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
                id = None
        if id is None:
            id, pinned = (await channel.send(embed=embed, view=controls, nonce=nonce)).id, False
            await games.set_status(table.id, id, "")
        if not pinned:
            try:
                await channel.get_partial_message(id).pin()
            except discord.HTTPException as error:
                if error.status >= 500 or error.status == 429:
                    raise
                log.warning("Could not pin the status of game %s: %s", table.id, error)
        elif table.game.stage is Stage.ENDED:
            with suppress(discord.HTTPException):
                await channel.get_partial_message(id).unpin()
        await games.set_status(table.id, id, digest)
