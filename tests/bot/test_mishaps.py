"""Each mishap changes the game at most once, and loses nothing."""

import asyncio
import copy
import sqlite3
from contextlib import closing, contextmanager

import discord
import pytest

from cogs import alarm, posts, replies
from rules.commands import timekeeping
from rules.core import points
from tests.support.server import Person, controls, labels, text


async def click_again(person, message, item):
    """Press a button as a client would that has not yet seen the message change."""
    stored = person.server.env.backend.get_message(message.channel_id, message.id)
    stored.components = [{"type": 1, "components": [copy.deepcopy(item)]}]
    return await person.press(item["label"], message)


def button(message, label):
    return next(item for item in controls(message) if item.get("label", "").startswith(label))


async def test_a_double_click_counts_once(server):
    ann, *_ = await server.start_game()
    await ann.slash("edit relic", add="book")
    await ann.slash("relic use", relic="book")
    question, yes = ann.screen, button(ann.screen, "Yes")

    await ann.press("Yes")
    assert "no longer open" in await click_again(ann, question, yes)

    assert points.POINTS(await server.game(), 0) == 1


async def test_a_double_click_on_undo_takes_back_one_move(server):
    ann, *_ = await server.start_game()
    for _ in range(3):
        await ann.slash("edit points", add=1)
    message, undo = ann.screen, button(ann.screen, "Undo")
    await ann.press("Undo")
    await click_again(ann, message, undo)
    assert points.POINTS(await server.game(), 0) == 2


async def test_a_stale_button_shows_the_current_question(server):
    ann, bob, _ = await server.start_game(events="hidden agenda")
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    await bob.slash("todo")
    await bob.press("Against")

    reply = await bob.press("For", bob.dms[-1])

    assert "nothing changed" in reply
    assert "You vote **Against**. How many" in reply


async def test_another_players_button_does_nothing(server):
    ann, bob, _ = await server.start_game()
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    await bob.slash("todo")
    await ann.slash("todo")

    assert "another player's" in await click_again(ann, ann.screen, button(bob.screen, "Abstain"))
    assert "Only the game's creator" in await bob.slash("game end")

    assert "Hacan (bob) to vote" in text(server.status)


async def at_once(server, monkeypatch, *clicks):
    """Hold every click at a gate, then let them all go."""
    gate, acknowledge = asyncio.Event(), replies.acknowledge

    async def held(interaction, **options):
        await acknowledge(interaction, **options)
        await server.env.external_wait(gate.wait(), reason="race")

    with monkeypatch.context() as patch:
        patch.setattr(replies, "acknowledge", held)
        for actor, message, custom_id, *values in clicks:
            await (
                actor.select(message, values, custom_id=custom_id)
                if values
                else actor.click(message, custom_id=custom_id)
            )
        gate.set()
        await server.env.settle()


async def test_the_last_two_ballots_at_once_are_both_counted_once(server, monkeypatch):
    ann, bob, cat = await server.start_game(events="hidden agenda")
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    await ann.slash("agenda vote", outcome="for", votes=1)
    for voter in (bob, cat):
        await voter.press("For", voter.dms[-1])
        await voter.press("3 votes")

    casts = [(voter.actor.user, voter.screen, button(voter.screen, "Cast")["custom_id"]) for voter in (bob, cat, cat)]
    await at_once(server, monkeypatch, *casts)

    assert server.said.count("For **7**, Against **0**") == 1
    assert [points.POINTS(await server.game(), seat) for seat in range(3)] == [1, 1, 1]


async def test_two_people_who_pick_one_faction_at_once_do_not_both_get_it(server, monkeypatch):
    await server.ann.slash("game create")
    menu = next(item for item in controls(server.status) if "options" in item)["custom_id"]
    await at_once(server, monkeypatch, *((each.actor, server.status, menu, "arborec") for each in server.people[:2]))
    assert [player.faction for player in (await server.game()).players.values()] == ["arborec"]


async def test_a_deleted_status_message_comes_back_pinned(server):
    ann, *_ = await server.start_game()
    old = server.status
    await old.delete()
    await server.env.settle()
    assert server.status.id != old.id

    await ann.slash("edit points", add=2)
    assert len(server.channel.pinned_messages()) == 1
    assert "2 points" in text(server.status)


async def test_a_status_message_deleted_unseen_comes_back_with_the_next_change(server):
    ann, *_ = await server.start_game()
    old = server.status.id
    server.env.inject_error("PATCH", f"/channels/{server.channel.id}/messages/{old}", status=404, code=10008)
    await ann.slash("edit points", add=2)
    assert "2 points" in text(next(each for each in server.channel.pinned_messages() if each.id != old))


async def test_failed_sends_arrive_later_in_order_even_after_a_restart(server):
    ann, *_ = await server.start_game()
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=503, times=4)
    await ann.slash("roll", reason="first")
    await ann.slash("roll", reason="second")
    await server.restart()
    assert "first" not in server.said

    for _ in range(3):
        await server.env.advance_time(30)

    assert ["first" in server.posts[-2].content, "second" in server.posts[-1].content] == [True, True]
    assert server.said.count("rolls") == 2


async def test_a_ballot_whose_dm_fails_is_sent_again(server):
    ann, bob, _ = await server.start_game(events="hidden agenda")
    server.env.inject_error("POST", f"/channels/{bob.actor.user.dm_channel.id}/messages", status=500)
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    assert not bob.dms
    await server.env.advance_time(15)
    assert [labels(message)[0] for message in bob.dms] == ["For"]


async def test_a_move_whose_reply_fails_is_made_once_and_can_be_picked_up(server):
    ann, *_ = await server.start_game()
    server.env.inject_error("PATCH", "/webhooks/*", status=500)
    await ann.slash("relic gain", relic="book", free=True)
    assert server.said.count("gains the relic") == 1
    assert "Research up to 2" in await ann.slash("todo")


async def test_an_error_in_a_rule_changes_nothing_and_shows_no_traceback(server, monkeypatch):
    ann, *_ = await server.start_game(decks="bot")
    await ann.slash("edit fragments", add="3 cultural")
    before, posts = await server.game(), len(server.posts)
    server.expects_errors = True
    monkeypatch.setattr("rules.core.relics.TakeRelic.run", lambda *_: 1 / 0)

    assert await ann.slash("relic gain") == f"⚠️ {replies.FAILED}"

    assert (await server.game(), len(server.posts)) == (before, posts)
    server.env.errors.clear()


async def test_a_picture_that_cannot_be_drawn_holds_up_no_message(server, monkeypatch):
    server.expects_errors = True
    monkeypatch.setattr("render.draw", lambda picture: 1 / 0)
    ann, *_ = await server.start_game(map="0 19 0 20 0 21")
    await ann.slash("roll")
    assert "begins" in server.said
    assert "rolls" in server.posts[-1].content


async def fill_disk(server):
    """SQLite's own answer to a full disk: the file may not grow, and each move or sent letter needs it to."""
    database = server.bot.database
    await database.rows("CREATE TABLE ballast (weight)")
    for number, change in enumerate(("INSERT ON moves", "DELETE ON outbox", "UPDATE ON heartbeat")):
        grow = "INSERT INTO ballast VALUES (zeroblob(1000000))"
        await database.rows(f"CREATE TRIGGER full{number} AFTER {change} BEGIN {grow}; END")
    await database.rows("PRAGMA max_page_count=1")


async def make_room(server):
    await server.bot.database.rows("PRAGMA max_page_count=1000000")
    for number in range(3):
        await server.bot.database.rows(f"DROP TRIGGER full{number}")


@contextmanager
def locked(server):
    with closing(sqlite3.connect(server.config.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def fail_posts(server, status, code=0, times=1):
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=status, code=code, times=times)


async def wait(server, minutes, step=1):
    for _ in range(0, minutes, step):
        await server.env.advance_time(60 * step)


async def open_another(server, name, **options):
    """The same three people, in a channel of its own, which becomes the server's current one."""
    server.channel = server.guild.create_text_channel(name)
    await server.env.settle()
    return await server.start_game(**options)


async def test_a_full_disk_refuses_the_move_says_why_and_passes(server):
    ann, *_ = await server.start_game()
    before, server.expects_errors = await server.game(), True
    await fill_disk(server)

    assert "disk is full" in await ann.slash("edit points", add=1)
    assert await server.game() == before
    assert "Sol (ann)" in await ann.slash("status")

    await make_room(server)
    await ann.slash("edit points", add=1)
    assert points.POINTS(await server.game(), 0) == 1
    server.env.errors.clear()


async def test_a_message_that_a_full_disk_cannot_strike_off_is_sent_once(server):
    ann, *_ = await server.start_game()
    fail_posts(server, 503)
    await ann.slash("roll")
    await fill_disk(server)
    await wait(server, 5)
    await make_room(server)
    await wait(server, 10)
    assert server.said.count("rolls") == 1
    assert not await server.bot.outbox.lanes()


async def test_no_deadline_passes_for_the_time_that_the_disk_was_full(server):
    ann, *_ = await server.start_game()
    await ann.slash("game settings", deadline_hours=1)
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    await fill_disk(server)
    await wait(server, 90, step=5)
    await make_room(server)
    await wait(server, 30, step=5)
    assert "Time is up" not in server.said
    await wait(server, 40, step=5)
    assert "Time is up" in server.said


async def test_a_locked_database_refuses_the_move_says_why_and_passes(server):
    ann, *_ = await server.start_game()
    server.expects_errors = True
    await server.bot.database.rows("PRAGMA busy_timeout=1")
    with locked(server):
        assert "locked my database" in await ann.slash("edit points", add=1)
        assert "Sol (ann)" in await ann.slash("status")
    await ann.slash("edit points", add=1)
    assert points.POINTS(await server.game(), 0) == 1
    server.env.errors.clear()


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (403, 50013), (404, 0), (429, 0), (500, 0), (503, 0)])
async def test_a_channel_that_fails_loses_nothing_and_holds_up_no_other(server, status, code):
    ann, *_ = await server.start_game()
    first = server.channel
    fail_posts(server, status, code, times=2)
    await ann.slash("roll", reason="first")
    await ann.slash("roll", reason="second")
    assert ("will not let me post" in await ann.slash("todo")) == (status == 403)
    await open_another(server, "other")
    assert "begins" in server.said

    server.channel = first
    await wait(server, 5)
    assert ["first" in server.posts[-2].content, "second" in server.posts[-1].content] == [True, True]
    assert "will not let me post" not in await ann.slash("todo")


async def test_a_deleted_channel_is_not_tried_for_ever(server):
    ann, *_ = await server.start_game()
    fail_posts(server, 404, 10003, times=None)
    await ann.slash("roll")
    assert not await server.bot.outbox.lanes()
    assert "rolls" in await ann.slash_in_dm("roll")


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (413, 40005)])
async def test_words_go_without_a_picture_that_discord_refuses(server, monkeypatch, status, code):
    monkeypatch.setattr("render.draw", lambda picture: b"picture")
    await server.ann.slash("game create", mode="companion", map="0 19 0 20 0 21")
    for person in server.people[:3]:
        await person.slash("game join")
    fail_posts(server, status, code)
    await server.ann.slash("game start")
    assert "begins" in server.said
    assert not server.posts[-1].attachments


@pytest.mark.parametrize("code", [50035, 200000])
async def test_a_post_that_discord_will_never_take_still_calls_the_next_player(server, code):
    ann, bob, _ = await server.start_game()
    fail_posts(server, 400, code)
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    assert server.posts[-1].content == f"<@{bob.id}> {posts.STAND_IN}"
    assert "Mutiny" in await bob.slash("game log")


async def test_opening_dms_too_fast_is_not_taken_for_closed_dms(server):
    ann, bob, _ = await server.start_game(events="hidden agenda")
    server.env.inject_error("POST", f"/channels/{bob.actor.user.dm_channel.id}/messages", status=403, code=40003)
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    await wait(server, 3)
    assert labels(bob.dms[-1])[0] == "For"


@pytest.mark.parametrize("status", [403, 404, 429, 502])
async def test_a_reply_that_discord_refuses_is_explained(server, status):
    ann, *_ = await server.start_game()
    server.env.inject_error("PATCH", "/webhooks/*", status=status)
    assert await ann.slash("roll") == f"⚠️ {replies.NO_REPLY}"
    assert server.said.count("rolls") == 1
    server.env.errors.clear()


async def test_a_status_message_purged_in_bulk_comes_back(server):
    await server.start_game()
    old = server.status.id
    with server.as_bot():
        await server.bot.get_channel(server.channel.id).delete_messages(map(discord.Object, (old, server.posts[-1].id)))
    await server.env.settle()
    assert server.status.id != old


async def test_a_game_that_does_not_load_says_so_holds_up_no_dm_and_can_be_deleted(server):
    ann, bob, _ = await server.start_game(events="hidden agenda")
    first, server.expects_errors = server.channel, True
    server.env.inject_error("POST", f"/channels/{bob.actor.user.dm_channel.id}/messages", status=500)
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    await server.bot.database.rows("UPDATE games SET state = x'c1'")
    assert "cannot read the save" in await ann.slash("todo")
    assert "Mutiny" in await ann.slash("card", name="Mutiny")

    await open_another(server, "other", events="hidden agenda")
    await ann.slash("agenda reveal", agenda="Fleet Regulations", speaker=ann)
    assert "Fleet Regulations" in bob.dms[-1].content
    assert [each.game for each in await server.bot.outbox.waiting_in(f"dm:{bob.id}", 9)] == [1]

    role = server.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
    manager = Person(server, server.guild.add_member(server.env.create_user("max"), roles=[role]))
    await manager.slash("game delete", first)
    assert "is deleted" in await manager.press("Delete")
    server.env.errors.clear()


async def test_games_that_fail_at_every_wake_up_hold_up_no_other_and_are_tried_seldom(server, monkeypatch):
    monkeypatch.setattr(alarm, "BATCH", 2)
    server.expects_errors, tries, catch_up = True, [], timekeeping.catch_up

    def faulty(game):
        if game.settings.name.startswith("broken"):
            tries.append(game.settings.name)
            raise ZeroDivisionError
        catch_up(game)

    for name in ("broken-1", "broken-2", "sound"):
        ann, *_ = await open_another(server, name)
        await ann.slash("game settings", deadline_hours=1)
        await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    with monkeypatch.context() as patch:
        patch.setattr(timekeeping, "catch_up", faulty)
        await wait(server, 65, step=5)
    assert "Time is up" in server.said
    assert 0 < tries.count("broken-1") <= 5

    await wait(server, 15, step=5)
    assert "Time is up" in "".join(each.content for each in server.guild.channels["broken-1"].history())


async def test_moves_still_wait_for_the_disk_after_a_write_that_does_not(server):
    database, full = server.bot.database, [(2,)]
    await server.start_game()
    assert await database.rows("PRAGMA synchronous") == full
    with pytest.raises(sqlite3.Error):
        await database.jot("DELETE FROM nowhere")
    assert await database.rows("PRAGMA synchronous") == full
