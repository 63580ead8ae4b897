import socket
import sys

import discord
import pytest
import yarl

import bot
from tests.host.fake_discord import FakeDiscord


@pytest.fixture(autouse=True)
def empty_folder_and_no_token(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setattr(sys, "argv", ["pytest"])


@pytest.fixture(autouse=True)
def dead_end(monkeypatch):
    """Unless a test asks for the fake, Discord's address is a port of ours that takes no calls."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        aim_at(f"127.0.0.1:{closed.getsockname()[1]}", monkeypatch)
        yield


@pytest.fixture
def fake(dead_end, monkeypatch):
    with FakeDiscord() as fake:
        aim_at(fake.address, monkeypatch)
        yield fake


def aim_at(address, monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://{address}")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{address}/gateway"))


@pytest.fixture
def fails(capsys, caplog):
    """Run the command line, check that it fails with one line and logs nothing, and give that line."""

    def run(*arguments):
        assert bot.main(arguments) == 1
        (line,) = capsys.readouterr().err.splitlines()
        assert not caplog.records
        return line

    return run
