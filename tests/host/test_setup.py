import io
import os
from pathlib import Path

import pytest

import bot
from tests.host.fake_discord import APPLICATION, TOKEN

CONFIG = Path("config.toml")


@pytest.fixture
def pipe(monkeypatch):
    return lambda text: monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))


def test_a_piped_token_is_saved_privately_and_not_shown(pipe, capsys):
    pipe(f"\ufeffBot {TOKEN} \r\n")
    assert bot.main(["setup", "--config", "new/bot.toml"]) == 0
    assert bot.load_config("new/bot.toml").token == TOKEN
    assert os.listdir("new") == ["bot.toml"]
    assert os.name == "nt" or Path("new/bot.toml").stat().st_mode & 0o777 == 0o600
    said = capsys.readouterr().out
    assert "ordinian serve --config new" in said
    assert TOKEN not in said and "does not look like" not in said


def test_a_terminal_is_asked_without_echo(monkeypatch, pipe):
    pipe("")
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("getpass.getpass", lambda prompt: TOKEN)
    assert bot.main(["setup"]) == 0
    assert bot.load_config(CONFIG).token == TOKEN


@pytest.mark.parametrize("old", ['token = "old"', "token = not even quoted", 'token = "a"\ntoken = "b"'])
def test_other_settings_and_comments_are_kept(old, pipe):
    CONFIG.write_text(f'# Ours\n{old}\ndatabase = "né.db"  # backed up\n', "utf-16")
    CONFIG.chmod(0o644)
    pipe(TOKEN)
    assert bot.main(["setup"]) == 0
    assert CONFIG.read_text("utf-8") == f'# Ours\ntoken = "{TOKEN}"\ndatabase = "né.db"  # backed up\n'
    assert os.name == "nt" or CONFIG.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("pasted", "advice"),
    [("", "No token"), (APPLICATION, "Application ID"), ("ab" * 32, "Public Key"), ("\x16", "odd character")],
)
def test_what_is_not_a_token_leaves_the_old_one(pasted, advice, pipe, fails):
    CONFIG.write_text('token = "old"')
    pipe(pasted)
    assert advice in fails("setup")
    assert CONFIG.read_text() == 'token = "old"'


def test_a_token_pasted_twice_or_overridden_is_remarked_on(pipe, capsys, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "other")
    pipe(TOKEN * 2)
    assert bot.main(["setup"]) == 0
    said = capsys.readouterr().out
    assert "exactly once" in said and "DISCORD_TOKEN is set" in said


def test_a_fault_in_the_file_is_told_before_the_question(fails):
    CONFIG.write_text('databse = "a.db"')
    assert 'Did you mean "database"?' in fails("setup")


def test_a_full_disk_leaves_the_old_file_and_no_draft(pipe, fails, monkeypatch):
    def replace(*paths):
        raise OSError(28, "No space left on device")

    CONFIG.write_text('token = "old"')
    monkeypatch.setattr("os.replace", replace)
    pipe(TOKEN)
    assert "No space left" in fails("setup")
    assert os.listdir() == [CONFIG.name] and CONFIG.read_text() == 'token = "old"'
