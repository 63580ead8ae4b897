import json
import shlex
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest

import bot
from host import installation
from rules import catalog
from tests.host.fake_discord import TOKEN
from tests.host.process import ROOT


def test_serve_without_a_token_says_how_to_save_one(fails, tmp_path):
    line = fails("serve")
    assert f"no token in {tmp_path / 'config.toml'}" in line and line.endswith("ordinian setup")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("line", ["--config b.toml serve", "serve --config b.toml", "--config b.toml"])
def test_the_config_goes_before_or_after_the_command(line, fails):
    Path("b.toml").write_text('tokn = "x"')
    assert 'b.toml. Did you mean "token"?' in fails(*line.split())


def test_a_mistyped_config_path_does_not_start_an_empty_database(fails, monkeypatch, tmp_path):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert "There is no config file" in fails("serve", "--config", "cnofig.toml")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("arguments", [[TOKEN], ["setup", TOKEN], ["playground", "--port", "70000"]], ids=range(3))
def test_a_wrong_argument_gets_one_line_without_the_token(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        bot.main(arguments)
    (line,) = capsys.readouterr().err.splitlines()
    assert "--help" in line and TOKEN not in line


def test_cards_as_json(capsys):
    assert bot.main(["cards", "--json"]) == 0
    rows = {(row["kind"], row["id"]): row for row in json.loads(capsys.readouterr().out)}
    assert len(rows) == len(catalog.cards)
    assert rows["relics", "neuraloop"] == {"id": "neuraloop", "kind": "relics", "name": "Neuraloop", "automated": True}
    assert {kind for kind, _ in rows} == set(catalog.shelves) - {"tiles", "layouts"}


def test_cards_as_a_table(capsys):
    assert bot.main(["cards"]) == 0
    assert ["relics", "automated", "Neuraloop", "(neuraloop)"] in map(str.split, capsys.readouterr().out.splitlines())


def test_without_its_extra_the_playground_names_what_to_install(fails, monkeypatch):
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    requirements = ["tzdata", *(f'{each}; extra == "{name}"' for name, extra in extras.items() for each in extra)]
    monkeypatch.setattr(metadata, "requires", lambda name: requirements)
    monkeypatch.setitem(sys.modules, "simcord", None)
    command = fails("playground").partition("To add it: ")[2]
    assert shlex.split(command, posix=sys.platform != "win32")[-3:] == ["pip", "install", *extras["playground"]]


def test_run_from_its_folder_the_extra_comes_from_that_folder(monkeypatch):
    monkeypatch.setattr(installation, "NAME", "not-installed")
    assert f"{ROOT}[playground]" in installation.command_to_add("playground")


def test_advice_spells_out_a_command_that_is_not_on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(sys, "argv", [".venv/bin/ordinian"])
    assert installation.own_command("setup") == ".venv/bin/ordinian setup"


def test_every_card_is_automated(capsys):
    assert bot.main(["cards", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert rows and [row["id"] for row in rows if not row["automated"]] == []
