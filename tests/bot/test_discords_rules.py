"""What Discord's documentation says, and simcord does not do by itself."""

import discord
import pytest

from cogs import courier, game, replies
from referee import letters
from referee.letters import Place, Post
from rules.engine import answers
from rules.engine.pictures import Picture
from rules.engine.prompts import Option, Prompt
from rules.engine.steps import Ask, Question
from tests.support.server import FACTIONS, labels, text
from tests.support.table import SIX_PLAYER_MAP

REFUSED_UPLOADS = [(400, 20009), (400, 50045), (400, 50046), (403, 400001)]


@pytest.fixture(autouse=True)
def quick_pictures(monkeypatch):
    monkeypatch.setattr("render.draw", lambda picture: b"picture")
    monkeypatch.setattr("render.describe", lambda picture: "A picture.")


def sent(server, method, path):
    return [each for each in server.env.http_requests if each.method == method and path in each.path]


async def move_to_thread(server, kind=discord.ChannelType.public_thread):
    with server.as_bot():
        thread = await server.bot.get_channel(server.channel.id).create_thread(name="Thread", type=kind)
        await thread.add_user(server.ann)
    server.channel = server.channel.threads[0]
    return thread


async def change(server, thread, **state):
    with server.as_bot():
        await thread.edit(**state)
    await server.env.settle()


async def test_a_status_that_an_archived_thread_refuses_waits_for_it_to_reopen(server):
    thread = await move_to_thread(server)
    ann, *_ = await server.start_game()
    await change(server, thread, archived=True)
    server.env.inject_error("PATCH", f"/channels/{thread.id}/messages/*", status=400, code=50083)
    await ann.slash_in_dm("edit points", add=2)
    assert "2 points" not in text(server.status) and not await server.bot.outbox.lanes()

    await change(server, thread, archived=False)
    assert "2 points" in text(server.status)


async def test_posts_go_as_soon_as_a_thread_is_unlocked(server):
    thread = await move_to_thread(server)
    ann, *_ = await server.start_game()
    await change(server, thread, locked=True)
    server.env.inject_error("POST", f"/channels/{thread.id}/messages", status=403, code=160005)
    await ann.slash_in_dm("roll")
    assert "rolls" not in server.said

    await change(server, thread, locked=False)
    assert "rolls" in server.said


async def test_no_game_opens_in_a_private_thread_until_the_bot_is_in_it(server):
    thread = await move_to_thread(server, discord.ChannelType.private_thread)
    server.env.inject_error("GET", f"/channels/{thread.id}", status=403, code=50001)
    assert "@mention me" in await server.ann.slash("game create")
    assert "lobby is open" in await server.ann.slash("game create")


async def test_a_forum_post_holds_a_game(server):
    forum = server.guild.create_forum_channel("games")
    await server.env.settle()
    with server.as_bot():
        await server.bot.get_channel(forum.id).create_thread(name="Post", content="Who plays?")
    server.channel = forum.threads[0]
    await server.start_game()
    assert "Post begins" in server.said and "Sol (ann)" in text(server.status)


async def test_a_creator_is_told_that_the_bot_cannot_pin(server):
    assert game.CANNOT_PIN not in await server.ann.slash("game create")
    closed = discord.PermissionOverwrite(pin_messages=False)
    channel = server.guild.create_text_channel("plain", overwrites={server.guild.default_role: closed})
    assert game.CANNOT_PIN in await server.ann.slash("game create", channel=channel)


class Pictured(Question, tag="test_pictured"):
    manner = Ask.PRIVATE

    def prompt(self, game, seat):
        return Prompt("Where?", [Option("a", "Here"), Option("b", "There")], picture=Picture("A map"))

    def answer(self, game, seat, picks):
        return []


@pytest.mark.parametrize(("status", "code"), REFUSED_UPLOADS)
async def test_a_refused_picture_holds_up_no_post_dm_or_reply(server, status, code):
    ann, bob, _ = await server.start_game()

    def ask(game):
        game.tell("Look.", picture=Picture("A map"))
        answers.begin(game, 1, [Pictured(1)])

    for channel in (server.channel, bob.actor.user.dm_channel):
        server.env.inject_error("POST", f"/channels/{channel.id}/messages", status=status, code=code)
    await server.bot.referee.move(1, ann.id, ask)
    await server.env.settle()
    assert "Look." in server.said and "There" in labels(bob.dms[-1])

    server.env.inject_error("PATCH", "/webhooks/*", status=status, code=code)
    assert replies.NO_PICTURE in await bob.slash("todo")
    assert "There" in labels(bob.screen)


async def test_sending_that_is_disabled_for_a_while_is_not_taken_for_closed_dms(server):
    ann, bob, _ = await server.start_game(events="hidden agenda")
    server.env.inject_error("POST", f"/channels/{bob.actor.user.dm_channel.id}/messages", status=403, code=40004)
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    await server.env.advance_time(courier.FIRST_RETRY_IF_REFUSED + 1)
    assert labels(bob.dms[-1])[0] == "For"


async def test_a_message_that_grows_keeps_its_mentions(server):
    _, bob, _ = await server.start_game()
    lane = f"channel:{server.channel.id}"
    for post in (Post(f"<@{bob.id}>", [bob.id]), Post("More."), Post("And more.")):
        post.turn, post.place = 1, Place.WITHIN
        await server.bot.outbox.add(1, lane, letters.encode(post))
    await server.restart()
    edits = [each.json for each in sent(server, "PATCH", f"/messages/{server.posts[-1].id}")]
    assert [edit["allowed_mentions"] for edit in edits] == [{"users": [bob.id], "parse": []}] * 2


async def test_a_backlog_does_not_go_all_at_once(server, monkeypatch):
    monkeypatch.setattr(courier, "LANES_A_SECOND", 1)
    players = await server.start_game()
    for seat, person in enumerate(players):
        await server.bot.outbox.add(1, f"dm:{person.id}", letters.encode(letters.Whisper(person.id, seat, "Late.")))
    monkeypatch.setattr(server.bot.courier, "wake", (woken := []).append)
    with server.as_bot():
        await server.bot.courier.resume()
    assert len(woken) == 1
    await server.env.advance_time(3)
    assert len(set(woken)) == 3


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027)])
async def test_a_token_that_has_expired_is_not_tried_again(server, status, code):
    ann, *_ = await server.start_game()
    before = len(sent(server, "PATCH", "/webhooks/"))
    server.env.inject_error("PATCH", "/webhooks/*", status=status, code=code, times=None)
    await ann.actor.slash(server.channel, "roll")
    assert len(sent(server, "PATCH", "/webhooks/")) == before + 1
    assert server.said.count("rolls") == 1
    server.env.errors.clear()


async def test_a_menu_that_may_be_left_empty_is_not_required(server):
    await server.ann.slash("game create")
    rows = sent(server, "POST", f"/channels/{server.channel.id}/messages")[-1].json["components"]
    menus = [item for row in rows for item in row["components"] if "options" in item]
    assert {(menu["min_values"], menu["required"]) for menu in menus} == {(0, False), (1, True)}


async def test_a_suggestion_is_understood_by_its_label_as_well_as_its_value(server):
    ann, *_ = await server.start_game(FACTIONS[:6], name="Twin", map=SIX_PLAYER_MAP)
    (card, *_), (system, *_) = (
        await ann.complete("card", "name", "neuraloop"),
        await ann.complete("edit tile", "position", "lodor"),
    )
    assert "relic · Codex IV" in await ann.slash("card", name=card)
    assert "⚠️" not in await ann.slash("edit tile", position=system, frontier=True)

    server.channel = server.guild.create_text_channel("other")
    await server.env.settle()
    await server.start_game(name="Twin")
    for label in await ann.complete("status", "game"):
        assert ("Yin" in await ann.slash_in_dm("status", game=label)) == (label == "Twin (game 1)")


async def test_every_member_has_the_commands_in_servers_and_in_dms_with_the_bot(server):
    for command in (each.to_dict(server.bot.tree) for each in server.bot.tree.get_commands()):
        assert (command["contexts"], command["default_member_permissions"]) == ([0, 1], None)
    intents = server.bot.intents
    assert not (intents.members or intents.presences or intents.message_content)
