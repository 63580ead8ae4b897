import os
import re
import signal
from pathlib import Path

import discord
import pytest
import yarl

import bot
from cogs.client import PERMISSIONS
from tests.host.fake_discord import APPLICATION, TOKEN
from tests.host.process import ordinian, read_until

# Windows has no add_signal_handler.
AS_ON_WINDOWS = """
import asyncio
asyncio.SelectorEventLoop.add_signal_handler = asyncio.AbstractEventLoop.add_signal_handler
"""
posix = pytest.mark.skipif(os.name == "nt", reason="a test cannot signal one process there")


@pytest.fixture(autouse=True)
def config(empty_folder_and_no_token):
    Path("config.toml").write_text(f'token = "{TOKEN}"')


@posix
@pytest.mark.parametrize(
    ("stop", "before"),
    [(signal.SIGINT, ""), (signal.SIGTERM, ""), (signal.SIGINT, AS_ON_WINDOWS)],
    ids=["ctrl-c", "sigterm", "as on windows"],
)
def test_with_a_token_it_syncs_invites_and_stops_cleanly(stop, before, fake, tmp_path):
    with ordinian(before=before) as process:
        said = read_until(process, "Online as Ordinian")
        process.send_signal(stop)
        assert process.communicate() == ("Stopped.\n", "")
        assert process.returncode == 0
    assert f"Config:   {tmp_path / 'config.toml'}\nDatabase: {tmp_path / 'ordinian.db'}\n" in said
    assert dict(yarl.URL(re.search(r"https://\S+", said)[0]).query) == {
        "client_id": APPLICATION,
        "scope": "bot applications.commands",
        "permissions": str(PERMISSIONS.value),
    }
    assert {"game", "relic", "agenda"} <= set(fake.commands)
    assert fake.goodbye.wait(5)
    assert sorted(os.listdir()) == ["config.toml", "ordinian.db", "ordinian.db-lock"]  # and no -wal file


@posix
def test_it_can_be_stopped_while_it_waits_for_discord(fake):
    fake.stalls = "/gateway"
    with ordinian("serve") as process:
        read_until(process, "https://")
        process.terminate()
        assert process.communicate() == ("Stopped.\n", "")
        assert process.returncode == 0


def test_a_wrong_token_says_where_to_put_a_new_one(fake, fails, monkeypatch):
    Path("config.toml").write_text('token = "wrong"')
    assert re.fullmatch("Discord refused the token.* run: ordinian setup", fails("serve"))
    monkeypatch.setenv("DISCORD_TOKEN", "also-wrong")
    assert fails("serve").endswith("put it in DISCORD_TOKEN")


@pytest.mark.parametrize(
    ("code", "advice"), [(4004, "refused the token"), (4011, "too many servers"), (4012, "update Ordinian")]
)
def test_discord_may_throw_the_bot_out_later(code, advice, fake, fails):
    fake.hangs_up = code
    assert advice in fails("serve")


def test_commands_that_discord_refuses_say_what_is_wrong(fake, fails):
    fake.refuses_commands = True
    assert "refused the commands (Invalid Form Body In 0.name: Too long)" in fails("serve")


def test_once_online_there_is_no_time_limit(fake, fails, monkeypatch):
    monkeypatch.setattr("host.serving.PATIENCE", 1)
    fake.hangs_up, fake.hangs_up_after = 4011, 1.1
    assert "code 4011" in fails("serve")


def test_no_network(fails):
    assert fails("serve").startswith("Cannot reach Discord")


def test_a_gateway_that_is_down(fake, fails):
    fake.has_gateway = False
    assert "Cannot reach Discord (its gateway does not answer)" in fails("serve")


@pytest.mark.parametrize("path", ["/users/@me", "/gateway"])
def test_a_network_that_swallows_requests_does_not_hang_it(path, fake, fails, monkeypatch):
    monkeypatch.setattr("host.serving.PATIENCE", 0.3)
    fake.stalls = path
    assert "Cannot reach Discord (no answer)" in fails("serve")


def test_a_block_page_is_not_printed(fake, fails):
    fake.status = 429
    assert fails("serve") == "Discord turned the bot away (HTTP 429). Start again later."


@pytest.mark.parametrize("database", ["folder", "notes.txt/games.db", "notes.txt"])
def test_the_database_is_checked_before_connecting(database, fake, fails):
    Path("folder").mkdir()
    Path("notes.txt").write_text("Not a database. " * 20)
    Path("config.toml").write_text(f'token = "{TOKEN}"\ndatabase = "{database}"')
    assert "Cannot write to the database" in fails("serve")
    assert not fake.requests


def test_the_log_hides_a_token_even_in_a_traceback():
    fault = f"""
import logging
async def serve(*arguments):
    logging.getLogger("any").error("Sent %s", {TOKEN!r}, exc_info=ValueError({TOKEN!r}))
bot.serving.serve = serve
"""
    with ordinian("serve", before=fault) as process:
        assert process.communicate()[1].endswith("ERROR any: Sent [token]\nValueError: [token]\n")


async def test_a_bot_needs_no_token_and_can_be_closed_unused(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(discord.VoiceClient, "warn_nacl", True)
    await bot.create_bot(bot.Config(database=tmp_path / "a.db")).close()
    assert not caplog.records
