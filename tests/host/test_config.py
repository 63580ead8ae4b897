import codecs
import os
import tomllib
from dataclasses import fields
from pathlib import Path

import pytest

from bot import Config, load_config
from host import config_file
from host.errors import HostError
from tests.host.fake_discord import TOKEN
from tests.host.process import ROOT

USUAL = f'# Grüße\ntoken = "{TOKEN}"\ndatabase = "data/né.db"  # here\n'


def load(content):
    Path("config.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_config("config.toml")


def refusal(content):
    with pytest.raises(HostError) as caught:
        load(content)
    (line,) = str(caught.value).splitlines()
    assert not any(part in line for part in TOKEN.split("."))
    assert "config.toml" in line
    return line


SAVED_AS = {
    "plain": USUAL,
    "bom": codecs.BOM_UTF8 + USUAL.encode(),
    "utf-16": USUAL.encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + USUAL.encode("utf-16-be"),
    "utf-16 without a bom": USUAL.encode("utf-16-le"),
    "crlf": USUAL.replace("\n", "\r\n"),
    "code fence": f"```toml\n{USUAL}```\n",
    "cr": USUAL.replace("\n", "\r"),
    "curly quotes": f"token = “{TOKEN}”\ndatabase = ‘data/né.db’ # here",
    "one curly quote": f'token = "{TOKEN}”\ndatabase = "data/né.db"',
    "no-break spaces": USUAL.replace(" ", "\xa0"),
    "backslash": USUAL.replace("/", "\\"),
    "doubled backslash": USUAL.replace("/", "\\\\"),
    "unicode escape": USUAL.replace("é", "\\u00e9"),
    "bot prefix": USUAL.replace(TOKEN, f"Bot {TOKEN}"),
    "padded token": USUAL.replace(TOKEN, f" <{TOKEN}>\u200b "),
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_means_the_same_however_it_was_saved(content, tmp_path):
    assert load(content) == Config(TOKEN, tmp_path / "data" / "né.db")


@pytest.mark.parametrize("path", [r"C:\Users\me\games.db", r"D:\new\table.db", r"\\nas\backup\ti.db"])
def test_a_windows_path_keeps_its_backslashes(path):
    file = Path("config.toml")
    file.write_text(f'database = "{path}"')
    assert config_file.parse(config_file.read_lines(file), file) == {"database": path}
    if os.name != "nt":
        assert "is a Windows path" in refusal(file.read_bytes())


def test_a_relative_database_is_beside_the_config_not_the_working_folder(tmp_path):
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc" / "bot.toml").write_text('database = "games.db"')
    assert load_config(Path("etc/bot.toml")).database == tmp_path / "etc" / "games.db"


def test_a_database_may_be_absolute_or_in_the_home_folder(tmp_path):
    assert load(f"database = '{tmp_path.parent / 'a.db'}'").database == tmp_path.parent / "a.db"
    assert load('database = "~/a.db"').database == Path.home() / "a.db"


def test_the_environment_overrides_the_token_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", ' "Bot other"\n')
    assert load(USUAL).token == "other"
    monkeypatch.setenv("DISCORD_TOKEN", "")
    assert load(USUAL).token == TOKEN


def test_the_example_gives_every_setting_its_default(tmp_path):
    example = (ROOT / "config.example.toml").read_text()
    assert list(tomllib.loads(example)) == [field.name for field in fields(Config)]
    assert load(example) == load_config("missing.toml") == Config("", tmp_path / "ordinian.db")


def test_printing_a_config_does_not_show_the_token():
    assert TOKEN not in f"{load(USUAL)} {load(USUAL)!r}"


FAULTS = [
    (f'tokn = "{TOKEN}"', 'Did you mean "token"?'),
    (f'DISCORD_TOKEN = "{TOKEN}"', 'Did you mean "token"?'),
    ('databse = "a.db"', 'Unknown setting "databse"'),
    (f'[discord]\ntoken = "{TOKEN}"', "The settings are token and database"),
    (f'{TOKEN} = ""', "in place of a setting's name"),
    (f"\ntoken = {TOKEN}", "Line 2 of"),
    (f'token = "{TOKEN}', "Line 1 of"),
    (TOKEN, "Line 1 of"),
    (f'token = ""\ntoken = "{TOKEN}"', "repeats a setting"),
    (f'token = ["{TOKEN}"]', "The token in"),
    ("database = 5", "The database in"),
    ('database = " "', "must name a file"),
    ('database = "a\\u0000.db"', "must name a file"),
    (f'token = "{TOKEN} {TOKEN}"', "has a space"),
    (USUAL.encode("cp1252"), "UTF-8"),
]


@pytest.mark.parametrize(("content", "advice"), FAULTS, ids=range(len(FAULTS)))
def test_a_fault_gets_one_line_without_the_token(content, advice):
    assert advice in refusal(content)


def test_a_file_that_notepad_named_txt_is_pointed_out():
    Path("config.toml.txt").write_text("")
    with pytest.raises(HostError, match=r"Rename it to config\.toml"):
        load_config("config.toml")
