"""A game's life, as members of a server see it."""

import discord
import pytest

from tests.support.server import labels, text


async def test_the_lobby_is_played_with_buttons_and_pickers(server):
    ann, bob, cat, dan = server.people[:4]
    await ann.slash("game create", mode="companion", name="Friday")
    await ann.press("Join", server.status)
    await bob.press("Xxcha", server.status)
    await bob.press("🟢", server.status)
    assert "2 have joined" in await ann.press("Start", server.status)
    await cat.press("Join", server.status)
    await dan.press("Join", server.status)
    await dan.press("Leave", server.status)
    assert "Xxcha" not in labels(server.status)
    assert "Only the game's creator" in await bob.pick(["Total War"], server.status)
    await ann.pick(["Hidden Agenda", "Total War"], server.status)

    await ann.press("Start", server.status)

    assert "🟢 **Xxcha (bob)**" in text(server.status)
    assert "Hidden Agenda · Total War" in text(server.status)
    assert labels(server.status) == ["My move", "Map", "Hand"]
    assert "has started" in await dan.slash("game join")
    assert "/game replace" in await cat.slash("game leave")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 2}, "from 3 to 8"),
        ({"events": "hiden agnda"}, "Did you mean Hidden Agenda"),
        ({"sets": "pok", "events": "call of the void"}, "needs Thunder's Edge"),
        ({"sets": "discordant stars"}, "no set called"),
        ({"map": "19 20 999"}, "“999” at position 103"),
        ({"points": 0}, "points to win"),
    ],
)
async def test_a_bad_option_is_refused_by_cause_and_opens_nothing(server, options, cause):
    assert cause in await server.ann.slash("game create", **options)
    assert "no game in this channel" in await server.ann.slash("status")


async def test_eight_can_join_and_a_ninth_cannot(server):
    await server.ann.slash("game create")
    replies = [await person.slash("game join") for person in server.people]
    assert ["have a seat" in reply for reply in replies] == [True] * 8 + [False]


async def test_one_game_a_channel_or_thread_and_many_for_a_person(server):
    ann, *_ = await server.start_game(name="First")
    assert "already a game here" in await ann.slash("game create")
    await server.bot.get_channel(server.channel.id).create_thread(name="Second", type=discord.ChannelType.public_thread)
    thread = server.channel.threads[0]
    await ann.slash("game create", channel=thread, mode="companion")
    for person in server.people[:3]:
        await person.slash("game join", channel=thread)
    await ann.slash("game start", channel=thread)
    await ann.slash("agenda reveal", channel=thread, agenda="mutiny", speaker=server.cat)

    assert await ann.slash_in_dm("games") == (
        f"- **Second** in <#{thread.id}>: waiting for you\n- **First** in <#{server.channel.id}>"
    )
    assert "Which game?" in await ann.slash_in_dm("todo")
    await ann.slash_in_dm("agenda vote", outcome="for", votes=2, game="second")
    assert "votes **For**" in thread.last_message.content
    assert "votes" not in server.said


async def test_a_server_manager_can_end_a_game_after_confirming(server):
    await server.start_game()
    admins = server.guild.create_role("admins", permissions=discord.Permissions(manage_guild=True))
    boss = type(server.ann)(server, server.guild.add_member(server.env.create_user("boss"), roles=[admins]))
    await boss.slash("game end", winner=server.bob)
    assert "wins" not in server.said

    await boss.press("End the game")

    assert "Hacan (bob) wins the game" in server.said
    assert not server.channel.pinned_messages()
    assert "This game is over" in await server.ann.slash("roll")
    assert "wins the game" in await server.ann.slash("game log")


async def test_what_people_type_stays_text(server):
    ann, *_ = await server.start_game(name="@everyone'); DROP TABLE games;-- **")
    await ann.slash("roll", reason=f"<@{server.bob.id}> [x](https://example.com)\n# big")
    assert not any(message.mentions or message.mention_everyone for message in server.posts)
    assert "\n" not in server.posts[-1].content
    assert "](" not in server.posts[-1].content.replace("\\](", "")
    assert "DROP TABLE" in await ann.slash("games")


async def test_settings_are_shown_to_all_and_changed_by_the_creator(server):
    ann, bob, _ = await server.start_game()
    assert "to 10 points" in await bob.slash("game settings")
    assert "Only the game's creator" in await bob.slash("game settings", points=14)
    assert "fixed once a game has started" in await ann.slash("game settings", sets="base")
    assert "no map" in await bob.slash("map")

    await ann.slash("game settings", points=14, round=4, map="0 19 0 20 0 21", decks="bot", deck="agendas")

    assert "Round 4 · first to 14 points" in text(server.status)
    await bob.slash("map", system="wellon")
    assert bob.screen.attachments


async def test_cards_and_help_need_no_game(server):
    assert "relic · Codex IV" in await server.ann.slash_in_dm("card", name="neuraloop")
    assert "/game create" in await server.ann.slash("help")


async def test_a_channel_that_the_bot_cannot_use_is_refused_with_the_permission(server):
    closed = discord.PermissionOverwrite(attach_files=False)
    channel = server.guild.create_text_channel("plain", overwrites={server.guild.default_role: closed})
    assert "Attach Files" in await server.ann.slash("game create", channel=channel)


async def test_a_pasted_map_can_be_seen_in_the_lobby(server):
    await server.ann.slash("game create")
    assert "not laid out yet" in await server.ann.slash("map")
    await server.ann.slash("game settings", map="19 83A2 0 0 0")
    await server.ann.slash("map")
    assert server.ann.screen.attachments


async def test_the_lobby_gives_its_map_by_name(server):
    await server.ann.slash("game create")
    names = {"red-vs-blue": "Red vs Blue", "build 6p-large": "build (Six players, large galaxy)", "none": "random"}
    for typed, name in {**names, "19 0 0 0": "given"}.items():
        assert f"**Map:** {name}\n" in await server.ann.slash("game settings", map=typed)
