"""`ordinian export`, `verify`, `backup` and `restore`, and what the bot does for its database as it starts."""

import asyncio
import gzip
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

import bot
from referee import audit
from referee.referee import Referee
from rules.commands import lobby
from rules.engine import dice
from rules.engine.state import Person
from storage import backups
from storage.database import Database, StorageError
from storage.migrations import MIGRATIONS
from tests.host.fake_discord import TOKEN
from tests.host.process import ROOT

LIVE, COPY, FILE = Path("ordinian.db"), Path("copy.db"), Path("game.json")


async def play(database, name, channel, *, ends=False):
    def begin(game):
        lobby.configure(game, lobby.Choices(mode="companion"))
        for id in range(3):
            lobby.join(game, Person(id, f"Zoë 🎲 {id}"))
        lobby.start(game)

    referee = Referee(database, lambda: 1000)
    id = (await referee.create(1, channel, Person(0, "Zoë"), name, begin)).id
    await referee.move(id, 0, lambda game: dice.sample(game, range(50), 6, "a card"))
    if ends:
        await referee.move(id, 0, lambda game: lobby.end(game, 0), manages=True)


@pytest.fixture
def running(empty_folder_and_no_token):
    """The database as a running bot holds it. Game 1 has ended."""
    with asyncio.Runner() as runner:
        database = Database(LIVE.absolute())
        runner.run(database.open())
        database.add = lambda name, channel, **how: runner.run(play(database, name, channel, **how))
        database.stop = lambda: runner.run(database.close())
        try:
            database.add("Friday Throne", 1, ends=True)
            yield database
        finally:
            database.stop()


@pytest.fixture
def says(capsys):
    def run(*arguments):
        assert bot.main([str(each) for each in arguments]) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture
def record(running, says):
    return json.loads(says("export", 1))


def sql(file, statement="SELECT name FROM games"):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return [value for value, *_ in connection.execute(statement)]


def test_a_game_is_exported_by_number_or_name_while_the_bot_runs(running, says, fails):
    assert says("export", 1) == says("export", "friday") and says("export", 1).isascii()
    running.add("Friday Throne", 2)
    assert json.loads(says("export", 2))["dice"] is None
    assert "Friday Throne (game 2) or Friday Throne (game 1). Give its number." in fails("export", "Friday Throne")
    assert "Did you mean Friday Throne" in fails("export", "Fryday Throne")
    for unknown in ("3", "9" * 50, "", "zzz"):
        assert "There is no game" in fails("export", unknown)


@pytest.mark.parametrize("arguments", ["export 1", "backup copy.db", "restore copy.db"])
def test_a_missing_database_is_not_made(arguments, fails):
    assert "There is no database" in fails(*arguments.split())
    assert not os.listdir()


def test_an_export_verifies_however_it_was_saved(record, says, fails):
    text = json.dumps(record, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    encodings = ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")
    for saved in (gzip.compress(text.encode()), *(text.encode(each, "replace") for each in encodings)):
        FILE.write_bytes(saved)
        said = says("verify", FILE)
        assert "6 uses" in said and record["fingerprint"] in said and record["dice"]["seal"] in said
    posted = ["--fingerprint", record["fingerprint"].upper(), "--seal", record["dice"]["seal"]]
    assert "Check" not in says("verify", FILE, *posted)
    assert "the fingerprint" in fails("verify", str(FILE), "--fingerprint", "0" * 64)
    assert "the seal" in fails("verify", str(FILE), "--seal", "0" * 64)


def test_the_manuals_own_check_agrees(record):
    FILE.write_text(json.dumps(record))
    page = (ROOT / "docs" / "exports.md").read_text("utf-8")
    subprocess.run([sys.executable, "-c", page.split("```python")[1].split("```")[0]], check=True)
    assert [field for field in (*record, *record["dice"], *record["dice"]["uses"][0]) if f"`{field}`" not in page] == []


def test_any_tampering_with_the_dice_is_caught(record, fails):
    original, seed = record["dice"], bytes.fromhex(record["dice"]["seed"])
    first, second, *rest = uses = original["uses"]
    invented = first | {"counter": 7, "result": dice.outcome(seed, 7, 50)}
    for change, complaint in [
        ({"uses": [first | {"result": (first["result"] + 1) % 50}, second, *rest]}, "Use 1 of the dice was changed"),
        ({"uses": [first, *rest]}, "where use 2 should"),
        ({"uses": [second, first, *rest]}, "where use 1 should"),
        ({"uses": [first, *uses]}, "where use 2 should"),
        ({"uses": uses[:-1]}, "6 times, but the file lists 5"),
        ({"uses": [*uses, invented]}, "6 times, but the file lists 7"),
        ({"uses": uses[:-1], "count": 5}, "the seal"),
        ({"uses": [*uses, invented], "count": 7}, "the seal"),
        ({"uses": [], "count": 0, "seal": ""}, "the seal"),
        ({"uses": [first | {"among": 10, "result": first["result"] % 10}, second, *rest]}, "the seal"),
        ({"uses": [first | {"purpose": "a die roll"}, second, *rest]}, "the seal"),
        ({"seed": "00" * 32}, "the fingerprint"),
        ({"seed": "abc"}, "damaged"),
        ({"uses": [first | {"among": 0}]}, "damaged"),
        ({"uses": [first | {"result": 10**400}]}, "damaged"),
    ]:
        FILE.write_text(json.dumps(record | {"dice": original | change}))
        assert complaint in fails("verify", str(FILE))


def test_a_broken_or_hostile_file_gets_one_line(record, fails, monkeypatch):
    monkeypatch.setattr(audit, "LARGEST", 2**20)
    whole = json.dumps(record).encode()
    for saved, complaint in [
        *((each, "not an Ordinian export") for each in (b"", b"[]", b"{}", b"\xff\xfe\0", bytes(range(256)))),
        (whole[:-9], "cut short"),
        (gzip.compress(whole)[:-20], "cut short"),
        (b'{"a":' + b"[" * 200_000, "not an Ordinian export"),
        (gzip.compress(bytes(2**21)), "too large"),
        (bytes(2**21), "too large"),
        (whole.replace(b'"version": 1', b'"version": 2'), "newer Ordinian"),
        (whole.replace(b"a card", rb"\ud800"), "damaged"),
        (json.dumps(record | {"fingerprint": "\x1b[2J\nVerified"}).encode(), "damaged"),
    ]:
        FILE.write_bytes(saved)
        assert complaint in (line := fails("verify", str(FILE))) and line.isprintable()
    assert "Cannot read" in fails("verify", "absent.json") and "Cannot read" in fails("verify", ".")


def test_a_backup_is_made_in_the_middle_of_a_move(running, says):
    says("backup", COPY)
    running.add("Later", 2)
    with closing(sqlite3.connect(LIVE)) as writer:
        writer.execute("UPDATE games SET name = 'half made'")
        says("backup", COPY)
    assert sql(COPY) == ["Friday Throne", "Later"]
    assert os.name == "nt" or COPY.stat().st_mode & 0o777 == 0o600
    assert [file.name for file in Path().glob("copy*")] == ["copy.db"]


def test_a_backup_replaces_nothing_but_a_backup(running, fails, monkeypatch):
    os.link(LIVE, "link.db")
    for name in ("ordinian.db", "ordinian.db-wal", "ordinian.db-lock", "ordinian.db-journal", "link.db"):
        assert "live database" in fails("backup", name)
    Path("notes.txt").write_text("Mine.")
    assert "left alone" in fails("backup", "notes.txt") and Path("notes.txt").read_text() == "Mine."
    assert "is a folder" in fails("backup", ".")
    assert "Cannot back up" in fails("backup", "nowhere/copy.db")
    monkeypatch.setattr(backups, "SPARE_ROOM", 2**62)
    assert "too little room" in fails("backup", "copy.db") and not list(Path().glob("copy*"))


def test_restoring_waits_for_the_bot_to_stop_and_keeps_what_it_replaces(running, says, fails):
    says("backup", COPY)
    running.add("Later", 2)
    assert "Another Ordinian is running" in fails("restore", str(COPY))
    running.stop()
    said = says("restore", COPY)
    (kept,) = backups.folder(LIVE).iterdir()
    assert str(kept) in said and sql(kept) == ["Friday Throne", "Later"] and sql(LIVE) == ["Friday Throne"]
    assert sql(LIVE, "SELECT seq FROM sqlite_sequence WHERE name = 'games'") == [2]  # old buttons reach no new game
    says("restore", kept)
    assert json.loads(says("export", "later"))["game"] == 2


def test_restoring_after_a_crash_over_a_ruin_or_on_a_new_machine(running, says):
    says("backup", COPY)
    running.add("Later", 2)
    Path("crashed").mkdir()
    for name in ("ordinian.db", "ordinian.db-wal"):
        shutil.copy(name, "crashed")
    Path("ruin.db").write_text("Not a database. " * 99)
    for database in ("crashed/ordinian.db", "ruin.db", "new #1/games.db"):
        Path("config.toml").write_text(f'database = "{database}"')
        says("restore", COPY)
        assert json.loads(says("export", 1)) and sql(database) == ["Friday Throne"]
    assert sql(next(Path("crashed").glob("*/*.db"))) == ["Friday Throne", "Later"]


def test_a_bad_backup_changes_nothing(running, says, fails):
    says("backup", COPY)
    running.stop()
    before, good = LIVE.read_bytes(), COPY.read_bytes()
    for saved in (b"", b"Not a database. " * 99, good[: len(good) // 2], good[:8192] + bytes(len(good) - 8192)):
        COPY.write_bytes(saved)
        assert "copy.db" in fails("restore", str(COPY))
    for change, complaint in [("PRAGMA user_version=99", "newer Ordinian"), ("DROP TABLE seats", "not a backup")]:
        COPY.write_bytes(good)
        sql(COPY, change)
        assert complaint in fails("restore", str(COPY))
    assert "live database" in fails("restore", str(LIVE))
    assert LIVE.read_bytes() == before and not backups.folder(LIVE).exists()


def test_seven_days_are_kept(running):
    folder = backups.folder(LIVE)
    folder.mkdir()
    for name in ("mine.db", "2026-01-02-before-restore-1.db", "2026-01-08-daily.db.x1.partial", "2099-01-01-daily.db"):
        (folder / name).touch()
    for day in (*range(1, 10), 9):
        backups.daily(LIVE, date(2026, 1, day))
    days = [f"2026-01-0{day}-daily.db" for day in range(3, 10)]
    assert sorted(os.listdir(folder)) == [*days, "2099-01-01-daily.db", "mine.db"]


def test_it_backs_up_before_it_migrates_or_does_not_migrate(running, monkeypatch):
    async def start():
        await (database := Database(LIVE)).open()
        await database.close()

    running.stop()
    monkeypatch.setattr("storage.database.MIGRATIONS", [*MIGRATIONS, "UPDATE games SET name = 'Migrated'"])
    backups.folder(LIVE).write_text("in the way")
    with pytest.raises(StorageError, match="so it was not updated"):
        asyncio.run(start())
    backups.folder(LIVE).unlink()
    asyncio.run(start())
    (kept,) = backups.folder(LIVE).iterdir()
    assert sql(kept) == ["Friday Throne"] and sql(LIVE) == ["Migrated"]


def test_a_second_bot_is_refused_until_the_first_dies(fake, fails):
    Path("config.toml").write_text(f'token = "{TOKEN}"')
    script = "from storage import files; held = files.lock('ordinian.db'); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], env=os.environ | {"PYTHONPATH": str(ROOT)}, **pipes) as first:
        try:
            first.stdout.readline()
            assert "Another Ordinian is running" in fails("serve") and not fake.requests
        finally:
            first.kill()
    fake.status = 429
    assert "Discord turned the bot away" in fails("serve")
