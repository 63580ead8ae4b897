"""Spectators, replaced players and other servers can neither see nor do what is not theirs, and logs keep secrets."""

import logging

import discord
import pytest
from discord import AppCommandOptionType

from cogs import clicks
from cogs.controls import Click, Controls, button, key
from rules.engine import answers, snapshots
from tests.support.server import Person, text

SECRET = "Cut Supply Lines"
SHARED = ("join", "faction", "colour", "leave", "end", "delete", "events", "start", "act", "todo", "map", "hand")
VALUES = {"faction": "yin", "colour": "red", "events": "total-war", "menu": key("for"), "basket": key("for")}


def elsewhere(server, user):
    """The person as a manager of another server, and a channel there."""
    guild = server.env.create_guild()
    role = guild.create_role("admins", permissions=discord.Permissions(manage_guild=True))
    return Person(server, guild.add_member(user, roles=[role])), guild.create_text_channel("other")


async def saved(server):
    return snapshots.save(await server.game())


@pytest.fixture(params=["spectator", "replaced", "other server"])
async def outsider(server, request):
    """A person and their channel, during a secret vote. Seat 1 holds a secret objective."""
    ann, bob, cat = await server.start_game(name="Ours", events="hidden agenda", decks="bot")
    await ann.slash("edit card", player=bob, add=SECRET)
    await cat.press("My move", server.posts[-1])
    await cat.press("Agree")
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    await ann.slash("game replace", player=bob, replacement=server.dan)
    assert SECRET in await server.dan.slash("hand")
    if request.param == "other server":
        return elsewhere(server, server.env.create_user("max"))
    return server.ida if request.param == "spectator" else bob, server.channel


def with_a_game_option(server):
    """Each such command's name, with something for each option that it requires."""
    for command in server.bot.tree.walk_commands():
        if any(each.name == "game" for each in getattr(command, "parameters", ())):
            yield (
                command.qualified_name,
                {each.display_name: _any(server, each) for each in command.parameters if each.required},
            )


def _any(server, option):
    if option.choices:
        return option.choices[0].value
    return {AppCommandOptionType.user: server.ann.actor.user, AppCommandOptionType.integer: 1}.get(option.type, "1")


async def test_no_command_opens_a_game_to_someone_with_no_seat_in_it(server, outsider):
    (person, channel), before = outsider, await saved(server)
    commands = dict(with_a_game_option(server))
    assert {"hand", "edit card", "game export", "game delete", "undo"} <= commands.keys()
    for name, options in commands.items():
        said = await person.slash(name, channel, game="game 1", **options)
        is_public = name == "game export" and channel is server.channel
        assert is_public or (said.startswith("⚠️") and "Ours" not in said), name
    for name in ("hand", "game export", "game delete"):
        offered = await person.actor.autocomplete(channel, name, "game", "")
        assert not offered or (name == "game export" and channel is server.channel)
    assert await person.actor.autocomplete(channel, "objective score", "objective", "", game="game 1") == []
    assert await saved(server) == before


@pytest.mark.parametrize("outsider", ["replaced"], indirect=True)
async def test_in_the_games_own_channel_they_see_what_is_public_and_change_nothing(server, outsider):
    (person, _), before = outsider, await saved(server)
    for name, options in [*with_a_game_option(server), ("game log", {})]:
        assert SECRET not in await person.slash(name, **options), name
        assert await saved(server) == before, name


async def test_no_control_works_for_them(server, outsider):
    (person, channel), before = outsider, await saved(server)
    game = await server.game()
    asked = answers.open_to(game, 1)[0]
    for verb in (*SHARED, *sorted(clicks.IN_PLACE - {clicks.TYPED}), "type"):
        click, rows = (
            Click(verb, 1, 1, 0 if verb == "end" else asked.id, "0" if verb in ("page", "basket") else key("for")),
            Controls(),
        )
        if verb in VALUES:
            rows.menu(click, "It", [discord.SelectOption(label="It", value=VALUES[verb])])
        else:
            rows.buttons(button("It", click))
        with server.as_bot():
            await server.bot.get_partial_messageable(channel.id).send("A stray control", view=rows.view())
        person.screen = channel.history()[-1]
        if verb == "type":
            shown = await person.actor.click(person.screen, label="It")
            said = text((await person.actor.submit_modal(shown, {"text": "for"})).response)
        else:
            said = await person.press("It")
        assert SECRET not in said and "Your vote?" not in said, verb
        assert channel is server.channel or said.startswith("⚠️"), verb
        assert await saved(server) == before, verb


async def test_managing_another_server_gives_a_player_no_say_in_this_one(server):
    await server.ann.slash("game create", mode="companion")
    for person in server.people[:3]:
        await person.slash("game join")
    bob, channel = elsewhere(server, server.bob.actor.user)
    before = await saved(server)
    for label in ("Start", "Total War"):
        await bob.slash("status", channel, game="game 1")
        assert "Only the game's creator" in await bob.press(label)
    assert await saved(server) == before


async def test_the_seed_reaches_no_log_even_when_a_move_fails_and_all_is_logged(server, caplog, monkeypatch):
    server.expects_errors = True
    caplog.set_level(logging.DEBUG)
    ann, *_ = await server.start_game(decks="bot")
    await ann.slash("objective draw")
    monkeypatch.setattr("referee.mail.write", lambda play, channel: 1 / 0)
    assert "Something went wrong" in await ann.slash("objective draw")

    seed = (await server.game()).room.seed
    assert "ZeroDivisionError" in caplog.text
    assert seed.hex() not in caplog.text
    assert seed.decode() not in caplog.text
    assert seed.decode() not in repr(await server.game())
