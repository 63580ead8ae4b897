"""`ordinian serve`: the bot on the real Discord."""

import asyncio
import gc
import logging
from contextlib import suppress

import aiohttp
import discord

from host.config import TOKEN_VARIABLE, Config, environment_token
from host.errors import HostError
from storage.database import Database

PATIENCE = 45  # seconds to get online; after that, discord.py reconnects for as long as it takes
AUTHENTICATION_FAILED = 4004
# The other closings after which discord.py gives up. Starting again would end in the same way.
SHARDING_REQUIRED = 4011
TOO_MANY_SERVERS = "The bot is in too many servers for one process: remove it from some, and add another bot."
OUTDATED = "Discord may have changed since this version was made: update Ordinian."


async def serve(client: discord.Client, config: Config, permissions: discord.Permissions, setup_command: str) -> None:
    """Run until cancelled. Raises StorageError or HostError if the bot cannot start or go on."""
    database = Database(config.database)
    await database.open()
    await database.close()
    calm_the_collector()
    try:
        async with client:
            await _stay_online(client, config.token, permissions)
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != AUTHENTICATION_FAILED:
            advice = TOO_MANY_SERVERS if error.code == SHARDING_REQUIRED else OUTDATED
            raise HostError(f"Discord closed the connection (code {error.code}). {advice}") from None
        fix = f"put it in {TOKEN_VARIABLE}" if environment_token() else f"run: {setup_command}"
        raise HostError(f"Discord refused the token. Get a new one (Bot page, Reset Token), then {fix}") from None
    except discord.app_commands.CommandSyncFailure as error:
        raise HostError(f"Discord refused the commands ({' '.join(error.text.split())}). {OUTDATED}") from None
    except discord.HTTPException as error:
        answer = f"HTTP {error.status}" + (f", code {error.code}" if error.code else "")
        raise HostError(f"Discord turned the bot away ({answer}). Start again later.") from None
    except (OSError, aiohttp.ClientError) as error:
        cause = "no answer" if isinstance(error, TimeoutError) else error
        raise HostError(f"Cannot reach Discord ({cause}). Check the internet connection.") from None


def calm_the_collector() -> None:
    """A load makes thousands of short-lived objects, and each full collection would read the whole catalogue."""
    gc.freeze()
    gc.set_threshold(20_000)


async def _stay_online(client: discord.Client, token: str, permissions: discord.Permissions) -> None:
    deadline = asyncio.get_running_loop().time() + PATIENCE
    print("Connecting to Discord...")
    async with asyncio.timeout_at(deadline):
        await client.login(token)  # which also syncs the commands
    assert client.application_id
    link = discord.utils.oauth_url(
        client.application_id, permissions=permissions, scopes=("bot", "applications.commands")
    )
    print(f"The commands are synced. To invite the bot to a server, open:\n{link}")
    async with asyncio.timeout_at(deadline) as limit:
        greeting = asyncio.create_task(_greet(client, limit))
        try:
            await _connect(client)
        finally:
            greeting.cancel()


async def _greet(client: discord.Client, limit: asyncio.Timeout) -> None:
    await client.wait_for("connect")
    with suppress(RuntimeError):  # it ran out at this very moment
        limit.reschedule(None)
    print(f"Online as {client.user}. Press Ctrl+C to stop.")


async def _connect(client: discord.Client) -> None:
    def shorten(record: logging.LogRecord) -> bool:
        """An outage is one line an attempt, not a traceback. Before the first connection, `serve` tells it."""
        if not str(record.msg).startswith("Attempting a reconnect"):
            return True
        record.exc_info = None
        return client.ws is not None

    log = logging.getLogger("discord.client")
    log.addFilter(shorten)
    try:
        await client.connect()
    except AttributeError:
        if client.ws is not None:
            raise
        # When its first connection fails, discord.py tries to resume it, and finds that there is none.
        raise ConnectionError("its gateway does not answer") from None
    finally:
        log.removeFilter(shorten)
