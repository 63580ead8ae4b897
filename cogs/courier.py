"""Sends the outbox: in order within each lane, with retries, and holding no lock while Discord is slow."""

import asyncio
import hashlib
import logging
from contextlib import suppress

import discord
import msgspec

from cogs import desk, pictures, status
from cogs.controls import Controls, my_move
from referee import hours, letters
from referee.letters import Place, Post, Reminder, Status, Summons, Whisper
from referee.referee import Referee, Table
from rules.core import views
from rules.engine import answers
from rules.engine.state import Stage
from storage.outbox import Outbox, Queued

FIRST_RETRY = 10  # seconds, after the tries that discord.py makes itself; it doubles each time
FIRST_RETRY_IF_REFUSED = 120  # Discord bans a bot that keeps knocking
LAST_RETRY = 3600
GRACE = 3  # seconds to finish sending at shutdown
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, BAD_FORM = 10003, 10008, 50035

Private = Whisper | Summons | Reminder

log = logging.getLogger(__name__)


class Courier:
    def __init__(self, client: discord.Client, referee: Referee, outbox: Outbox) -> None:
        self._client, self._referee, self._outbox = client, referee, outbox
        self._running: dict[str, asyncio.Task[None]] = {}
        self._fresh: set[str] = set()  # lanes that got a letter since their task last looked
        self._retries: dict[str, tuple[float, asyncio.TimerHandle]] = {}
        self._stopped = False
        self._growing: dict[int, tuple[int, Post]] = {}  # by game, a turn's message that is the last one posted

    async def resume(self) -> None:
        for lane in await self._outbox.lanes():
            if not letters.is_held(lane):
                self.wake(lane)

    def wake(self, lane: str) -> None:
        self._fresh.add(lane)
        if lane not in self._running and not self._stopped:
            self._running[lane] = asyncio.create_task(self._empty(lane))

    async def replace_status(self, game: int, channel: int) -> None:
        await self._referee.games.set_status(game, None, "")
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
        try:
            while lane in self._fresh:
                self._fresh.discard(lane)
                while batch := await self._outbox.waiting_in(lane, 1):
                    await self._deliver(lane, batch[0])
                    delay = 0
        except Exception as error:
            refused = isinstance(error, (discord.Forbidden, discord.NotFound))
            delay = min(LAST_RETRY, max(2 * delay, FIRST_RETRY_IF_REFUSED if refused else FIRST_RETRY))
            passing = isinstance(error, (discord.HTTPException, OSError))
            log.warning("Could not send to %s (%s); trying again in %d s", lane, error, delay, exc_info=not passing)
            if not self._stopped:
                self._retries[lane] = (delay, asyncio.get_running_loop().call_later(delay, self.wake, lane))
        finally:
            del self._running[lane]

    async def _deliver(self, lane: str, queued: Queued) -> None:
        letter, table = letters.decode(queued.letter), await self._referee.look(queued.game)
        try:
            match letter:
                case Post():
                    await self._post(table, letter)
                case Reminder() if not lane.startswith("dm:"):
                    letter = Post(
                        f"<@{letter.person}> {letter.text}", [letter.person], my_move=True, nonce=letter.nonce
                    )
                    await self._post(table, letter)
                case Status():
                    await self._show_status(table)
                case Whisper() | Summons() | Reminder():
                    await self._send_privately(table, letter)
        except discord.HTTPException as error:
            closed = isinstance(letter, Private) and error.status in (403, 404)
            if closed and isinstance(letter, Private):
                await self._outbox.note_dms(letter.person, closed=True)
            if closed and isinstance(letter, Reminder) and not letter.sealed:
                await self._outbox.move(queued.id, f"channel:{table.channel}")
                self.wake(f"channel:{table.channel}")
                return
            if closed and isinstance(letter, Whisper) and not letter.shown:
                await self._outbox.move(queued.id, letters.held_lane(table.id, letter.person))
                return
            if error.code == BAD_FORM:  # it would fail for ever, and block its lane
                log.error("Discord will never take a message of game %s: %s", table.id, error)
            elif not closed and error.code != UNKNOWN_CHANNEL:
                raise
        await self._outbox.remove(queued.id)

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
        whole = Post(text, my_move=earlier.my_move or post.my_move, turn=post.turn, place=earlier.place)
        rows = Controls()
        rows.buttons(*[my_move(table.id)] * whole.my_move)
        message = self._client.get_partial_messageable(table.channel).get_partial_message(id)
        try:
            await message.edit(content=text, view=rows.view(), allowed_mentions=discord.AllowedMentions.none())
        except discord.HTTPException:  # deleted, or too old to edit again
            return False
        self._growing[table.id] = id, whole
        for call in post.calls:
            await self._outbox.add(table.id, f"dm:{call.person}", letters.encode(call))
            self.wake(f"dm:{call.person}")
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
            allowed_mentions=discord.AllowedMentions(
                everyone=False, roles=False, users=[discord.Object(person) for person in {*post.pings, *knocked}]
            ),
            nonce=post.nonce,
        )
        if post.turn:
            self._growing[table.id] = sent.id, post

    async def _send_privately(self, table: Table, letter: Private) -> None:
        if table.game.seat_of(letter.person) != letter.seat:  # they have been replaced since
            return
        if isinstance(letter, Whisper):
            message = desk.Message(f"{desk.heading(table)}\n{letter.text}")
        else:
            theirs = answers.open_to(table.game, letter.seat)
            asked = next((each for each in theirs if each.track.serial == letter.serial), None)
            if asked is None:
                return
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
        await channel.send(last, files=files, view=message.controls.view(), nonce=letter.nonce, silent=quiet)
        await self._outbox.note_dms(letter.person, closed=False)

    async def _show_status(self, table: Table) -> None:
        """Edit the pinned message if it would change; post and pin it if there is none."""
        games, channel = self._referee.games, self._client.get_partial_messageable(table.channel)
        row, view = await games.get(table.id), views.view(table.game, None)
        assert row
        embed, controls = status.embed(view), status.controls(table.id, view).view()
        digest = hashlib.sha256(msgspec.json.encode([embed.to_dict(), controls.to_components()])).hexdigest()
        if digest == row.status_digest:
            return
        id, pinned = row.status_message, bool(row.status_digest)
        if id is not None:
            if pinned:  # an edit can land and still fail, and then the old digest would pass for what is shown
                await games.set_status(table.id, id, "unknown")
            try:
                await channel.get_partial_message(id).edit(embed=embed, view=controls)
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
                id = None
        if id is None:
            id, pinned = (await channel.send(embed=embed, view=controls)).id, False
            await games.set_status(table.id, id, "")
        if not pinned:
            try:
                await channel.get_partial_message(id).pin()
            except discord.HTTPException as error:
                if error.status >= 500:
                    raise
                log.warning("Could not pin the status of game %s: %s", table.id, error)
        elif view.stage is Stage.ENDED:
            with suppress(discord.HTTPException):
                await channel.get_partial_message(id).unpin()
        await games.set_status(table.id, id, digest)
