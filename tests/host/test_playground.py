import asyncio
import os
import re
import signal
import socket
import threading
from contextlib import asynccontextmanager
from urllib.request import ProxyHandler, build_opener

import aiohttp
import pytest
import yarl

from playground import running
from playground.seeding import FACTIONS, TOUR, seed
from playground.switchboard import switchboard
from tests.host.process import ordinian, read_until
from tests.support.server import labels, text


@pytest.fixture
def dead_end():
    """simcord answers in memory, and knows its routes by Discord's own address."""


async def test_every_feature_can_be_tried_at_once(server):
    table = await seed(server.env)
    status = text(table.game.pinned_messages()[0])
    for words in ("Age of Exploration", "Hidden Agenda", "Neuraloop", "Circlet", "Latvinia", "fragments", "scored by"):
        assert words in status
    assert "to take their turn" in text(table.full.pinned_messages()[0])
    assert not table.empty.history()

    for feature, player, command, _ in TOUR:
        reply = (await table.players[player].slash(table.game, command.removeprefix("/"))).response
        assert "⚠️" not in reply.content and labels(reply), feature
    blue = table.players["Blue"]
    assert "Purge Neuraloop" in " ".join(labels((await blue.slash(table.game, "todo")).response))


async def test_each_link_opens_its_channel_as_its_player(server):
    table = await seed(server.env)
    async with switchboard(server.env, table, 0) as url, aiohttp.ClientSession() as http:

        async def follow(link):
            async with http.get(url + link, allow_redirects=False) as response:
                preview = yarl.URL(response.headers["Location"])
            key = {"X-Simcord-Capability": preview.fragment}
            async with http.post(preview.with_path("/api/pages"), json={}, headers=key) as response:
                page = await response.json()
            return int(page["channel"]["id"]), int(page["viewerId"])

        async with http.get(url) as response:
            links = set(re.findall(r'<a href="(.+?)"', await response.text()))
        assert links == {f"{place}/{player}" for place in ("game", "full", "empty", "dm") for player in FACTIONS}
        blue, black = table.players["Blue"], table.players["Black"]
        assert await follow("game/Blue") == (table.game.id, blue.id)
        assert await follow("dm/Black") == (black.user.dm_channel.id, black.id)
        assert await follow("empty/Black") == (table.empty.id, black.id)

        home = yarl.URL(url)
        assert home.host == "127.0.0.1"
        for path in ("/", "/game/Red", "/guess/", "/guess/game/Red", f"{home.path}dm/Pink", f"{home.path}attic/Red"):
            async with http.get(home.with_path(path)) as response:
                assert response.status == 404


def test_a_port_in_use_gets_one_line(fails):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert fails("playground", "--port", str(port)).startswith(f"Port {port} is in use")


async def test_it_opens_a_browser_at_its_address(monkeypatch):
    opened = threading.Event()

    @asynccontextmanager
    async def playground(*arguments):
        yield "its address"

    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(running, "playground", playground)
    monkeypatch.setattr("webbrowser.open", lambda url: url == "its address" and opened.set())
    playing = asyncio.create_task(running.play(None, 0, open_browser=True))
    assert await asyncio.to_thread(opened.wait, 5)
    playing.cancel()


@pytest.mark.skipif(os.name == "nt", reason="a test cannot signal one process there")
def test_with_no_token_it_runs_until_stopped_and_leaves_nothing_behind(tmp_path):
    with ordinian("--no-browser", TMPDIR=str(tmp_path)) as process:
        said = read_until(process, "Ctrl+C")
        assert "To get a token" in said and "ordinian setup" in said
        assert list(tmp_path.glob("*/playground.db"))
        url = re.search(r"http://127\S+", said)[0]
        with build_opener(ProxyHandler({})).open(f"{url}game/Red") as response:
            assert b"channel-composer" in response.read()
        process.send_signal(signal.SIGINT)
        assert process.communicate() == ("Stopped.\n", "")
        assert process.returncode == 0
    assert not list(tmp_path.iterdir())
