"""`/game export`, `/game delete` and the daily backups."""

import asyncio
import json
import sqlite3
import threading
from contextlib import closing

import discord
import pytest

from referee import audit
from rules.engine import dice
from storage import backups

DAY = 86400


async def attached(person):
    (file,) = person.screen.attachments
    return await file.read()


async def exported(person, **options):
    await person.slash("game export", **options)
    return await attached(person)


def manager(server, guild=None):
    guild = guild or server.guild
    role = guild.create_role("admins", permissions=discord.Permissions(manage_guild=True))
    return type(server.ann)(server, guild.add_member(server.env.create_user("max"), roles=[role]))


def on_disk(server):
    return b"".join(file.read_bytes() for file in server.config.database.parent.glob("games.db*") if file.is_file())


async def test_a_running_games_export_has_only_what_everyone_was_told(server):
    ann, bob, _ = await server.start_game(decks="bot")
    await ann.slash("roll", dice=2, reason="for luck")
    before = await exported(ann)

    def in_private(game):
        game.move.anonymous = True
        game.tell(f"You draw card {dice.roll(game, 'a hidden draw')}.", 1)

    await server.bot.referee.move(1, bob.id, in_private)
    assert await exported(bob) == await exported(server.ida) == before
    await ann.slash("roll")
    record = json.loads(await exported(bob))
    assert record["dice"] is None and record["fingerprint"] in server.said and b"for luck" in before
    assert {tuple(each) for each in record["log"]} == {("at", "text")}
    assert (await server.game()).room.seed.hex() not in str(record)
    with pytest.raises(audit.Unverified, match="had not ended"):
        audit.verify(audit.read(before))


async def test_an_ended_game_has_every_use_of_the_dice_from_its_lobby_on(server):
    ann, bob, _ = await server.start_game([None] * 3, mode="full", events="random", map="random")
    await ann.slash("roll", dice=2)
    await ann.slash("undo")
    await bob.slash("answer", text="agree")
    await ann.slash("roll")
    await ann.slash("game end", confirm=True)
    record = audit.read(await exported(server.ida))
    uses = audit.verify(record).uses
    assert record.fingerprint in server.said and record.dice.seal in server.said
    assert uses[0].purpose == "a random Galactic Event"
    assert {"a random faction", "the first speaker", "the random galaxy"} <= {use.purpose for use in uses}
    assert [use.undone for use in uses if use.purpose == "a die roll"][-3:] == [True, True, False]
    assert sum(use.undone for use in uses) == 2


async def test_exporting_in_a_dm_and_an_earlier_game(server):
    ann, *_ = await server.start_game(name="Friday")
    await ann.slash("game end", confirm=True)
    assert "ordinian verify" in await ann.slash_in_dm("game export")
    await server.start_game(name="Friday")
    assert "Friday (game 2) or Friday (game 1)" in await ann.slash_in_dm("game export")
    assert "Give its number" in await ann.slash_in_dm("game export", game="friday")
    await ann.slash_in_dm("game export", game="game 1")
    assert await attached(ann) == await exported(server.ida, game="1")
    assert await ann.complete("game export", "game", "fri") == ["Friday (game 2)", "Friday (game 1)"]
    assert "not played in any game" in await server.ida.slash_in_dm("game export")
    assert "no game of yours" in await server.ida.slash_in_dm("game export", game="1")
    for command in ("game create", "game end", "game delete"):
        assert "only in a server" in await ann.slash_in_dm(command)


async def test_a_large_export_is_packed_to_fit(server, monkeypatch):
    ann, *_ = await server.start_game()
    await ann.slash("roll", dice=20)
    await ann.slash("game end", confirm=True)
    plain = await exported(ann)
    monkeypatch.setattr("cogs.archive.LARGEST_FILE", len(plain) - 1)
    packed = await exported(ann)
    assert len(packed) < len(plain) and audit.read(packed) == audit.read(plain)
    monkeypatch.setattr("cogs.archive.LARGEST_FILE", 100)
    assert "`ordinian export 1`" in await ann.slash("game export")


@pytest.mark.parametrize("ended", [False, True])
async def test_a_manager_deletes_a_game_and_it_leaves_the_file(server, ended):
    other = server.guild.create_text_channel("other")
    await server.bob.slash("game create", other, name="Bystander")
    ann, *_ = await server.start_game(name="Zanzibar")
    for _ in range(8):
        await ann.slash("roll", dice=10, reason="Zanzibar")
    seed, boss = (await server.game()).room.seed, manager(server)
    if ended:
        await ann.slash("game end", confirm=True)
    assert "Manage Server" in await ann.slash("game delete")
    assert "up to seven days" in await boss.slash("game delete")
    question = boss.screen
    assert await server.game()
    assert "is deleted" in await boss.press("Delete")
    assert "no longer kept" in await boss.press("Delete", question)
    assert "max deleted the game" in server.said and not server.channel.pinned_messages()
    assert "no game in this channel" in await ann.slash("game export")
    assert "lobby is open" in await ann.slash("game create", server.channel, name="Next") and await server.game()
    left = on_disk(server)
    assert b"Bystander" in left and b"Zanzibar" not in left and seed.hex().encode() not in left


async def test_deleting_reaches_every_game_of_the_server_and_no_other(server):
    await server.start_game(name="Friday")
    elsewhere = server.env.create_guild()
    channel, stranger, boss = elsewhere.create_text_channel("far"), manager(server, elsewhere), manager(server)
    await server.env.settle()
    assert "no game in this server" in await stranger.slash("game delete", channel, game="1")
    assert await server.ann.complete("game delete", "game") == []
    assert await boss.complete("game delete", "game") == ["Friday (game 1)"]
    await boss.slash("game delete", server.guild.create_text_channel("office"), game="friday")
    assert "is deleted" in await boss.press("Delete")


async def test_deleting_does_not_wait_for_a_backup_and_is_finished_after_it(server):
    await server.start_game(name="Zanzibar")
    with closing(sqlite3.connect(server.config.database)) as reader:
        reader.executescript("BEGIN; SELECT * FROM games")
        await asyncio.wait_for(server.bot.referee.delete(1), 3)
    log = server.config.database.with_name("games.db-wal")
    assert b"Zanzibar" in log.read_bytes()
    await server.env.advance_time(61)
    assert b"Zanzibar" not in on_disk(server)


async def test_each_day_is_backed_up_off_the_loop_and_a_failure_harms_nothing(server, caplog, monkeypatch):
    ann, *_ = await server.start_game()
    threads, daily, folder = set(), backups.daily, backups.folder(server.config.database)
    monkeypatch.setattr(backups, "daily", lambda *given: (threads.add(threading.current_thread()), daily(*given)))
    folder.write_text("in the way")
    await server.env.advance_time(61)
    assert "The daily backup failed" in caplog.text and "rolls" in await ann.slash("roll")
    folder.unlink()
    for seconds in (3600, DAY):
        await server.env.advance_time(seconds)
    assert sorted(file.name for file in folder.iterdir()) == ["2026-01-01-daily.db", "2026-01-02-daily.db"]
    assert threading.current_thread() not in threads
