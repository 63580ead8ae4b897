"""The Discord client, and what it owns."""

import sqlite3
from contextlib import suppress
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from cogs import gate
from cogs.alarm import Alarm
from cogs.archivist import Archivist
from cogs.courier import Courier
from referee.referee import Referee
from storage.database import Database, StorageError
from storage.outbox import Outbox

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Ordinian(commands.Bot):
    def __init__(self, database: Path, cogs: "list[type[Cog]]") -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            # Messages are for Hidden Agenda's silence and a deleted status; their content is never received.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            # A person's own installation would offer the commands in servers where the bot cannot post.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            tree_cls=gate.Tree,
        )
        self.pace = gate.Pace()
        self.database = Database(database)
        self.referee = Referee(self.database, now)
        self.outbox = Outbox(self.database)
        self.courier = Courier(self, self.referee, self.outbox)
        self.alarm = Alarm(self.referee, now)
        self.archivist = Archivist(self.database)
        self.referee.on_commit = self._after_commit
        self._cog_classes = cogs

    async def load_cogs(self) -> None:
        for cog in self._cog_classes:
            await self.add_cog(cog(self))

    async def setup_hook(self) -> None:
        await self.database.open()
        await self.load_cogs()
        await self.tree.sync()
        await self.courier.resume()
        self.archivist.start()
        await self.alarm.start()

    async def on_disconnect(self) -> None:
        await self.alarm.suspend()

    async def on_connect(self) -> None:
        if not self.is_closed():
            await self.alarm.start()

    on_resumed = on_connect

    async def on_message(self, message: discord.Message) -> None:
        """There are no text commands to process."""

    def _after_commit(self, lanes: list[str], deadline: int | None) -> None:
        for lane in lanes:
            self.courier.wake(lane)
        if deadline is not None:
            self.alarm.set(deadline)

    async def close(self) -> None:
        try:
            with suppress(StorageError, sqlite3.Error):  # without a last heartbeat, the one before it serves
                await self.alarm.stop()
            await self.courier.stop()
            await super().close()
            await self.archivist.stop()
        finally:
            await self.database.close()


Interaction = discord.Interaction[Ordinian]


class Cog(commands.Cog):
    def __init__(self, bot: Ordinian) -> None:
        self.bot = bot
