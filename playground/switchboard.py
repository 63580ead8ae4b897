"""Switches simcord's preview, which shows one channel at a time, to the one whose link is followed."""

import asyncio
import errno
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import simcord
from aiohttp import web

from playground import PlaygroundError
from playground.page import PLACES, first_page
from playground.seeding import Server

LOOPBACK = "127.0.0.1"
HEADERS = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Frame-Options": "DENY"}


@asynccontextmanager
async def switchboard(env: simcord.Env, server: Server, port: int) -> AsyncIterator[str]:
    """Serve the first page, and give its address. Whoever has that can play every seat."""
    secret, switching = secrets.token_urlsafe(16), asyncio.Lock()

    async def show_first_page(request: web.Request) -> web.Response:
        return web.Response(text=first_page(), content_type="text/html", headers=HEADERS)

    async def switch(request: web.Request) -> web.Response:
        place, player = request.match_info["place"], server.players.get(request.match_info["player"])
        if place not in PLACES or player is None:
            raise web.HTTPNotFound
        async with switching:
            await showing.aclose()
            preview = await showing.enter_async_context(_preview(env, server, place, player))
            raise web.HTTPSeeOther(preview.url, headers=HEADERS)

    app = web.Application(middlewares=[web.normalize_path_middleware()])
    app.router.add_get(f"/{secret}/", show_first_page)
    app.router.add_get(f"/{secret}/{{place}}/{{player}}", switch, allow_head=False)
    runner = web.AppRunner(app, access_log=None)
    async with AsyncExitStack() as showing:
        await runner.setup()
        try:
            await _listen(runner, port)
            yield f"http://{LOOPBACK}:{runner.addresses[0][1]}/{secret}/"
        finally:
            await runner.cleanup()


async def _listen(runner: web.AppRunner, port: int) -> None:
    try:
        await web.TCPSite(runner, LOOPBACK, port).start()
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else "cannot be used"
        raise PlaygroundError(f"Port {port} {why}. Choose another with --port, or leave that out.") from None


def _preview(env: simcord.Env, server: Server, place: str, player: simcord.MemberActor) -> simcord.Preview:
    if place == "dm":
        return env.preview(player.user.dm_channel, viewers=[player.user], layout="channel")
    seats = list(server.players.values())
    first = seats.index(player)  # the page opens as its first viewer
    channel = {"game": server.game, "full": server.full, "empty": server.empty}[place]
    return env.preview(channel, viewers=seats[first:] + seats[:first], layout="channel")
