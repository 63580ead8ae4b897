"""The playground from start to finish."""

import asyncio
import os
import sys
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import simcord

from cogs.client import Ordinian
from playground.seeding import seed
from playground.switchboard import switchboard

BotMaker = Callable[[Path], Ordinian]  # given the database to use

SLOWEST_MOVE = 30  # seconds; a small computer draws the map slowly


async def play(create_bot: BotMaker, port: int, *, open_browser: bool) -> None:
    """Run until cancelled."""
    print("Setting up the playground...", flush=True)
    async with playground(create_bot, port) as url:
        print(f"The playground is at {url}\nPress Ctrl+C to stop. Nothing played here is kept.", flush=True)
        if open_browser and _has_desktop():
            # Opening some browsers lasts until they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        await asyncio.Event().wait()


@asynccontextmanager
async def playground(create_bot: BotMaker, port: int = 0) -> AsyncIterator[str]:
    """Give the address of the first page."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="ordinian-playground-"))
        bot = create_bot(Path(folder) / "playground.db")
        bot.pace.lift()
        stack.push_async_callback(bot.close)  # simcord leaves the database open
        env = simcord.Env(bot, settle_timeout=SLOWEST_MOVE)
        env.backend.bot_user.name = "Ordinian"
        await env.start()
        stack.push_async_callback(env.shutdown)
        yield await stack.enter_async_context(switchboard(env, await seed(env), port))


def _has_desktop() -> bool:
    """Without one, a text browser would take over the terminal, and it cannot show the preview."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
