"""The bot's own limits on lengths, rates and games."""

import discord

from cogs.gate import Pace
from rules.engine import bounds


async def test_every_typed_option_tells_discord_its_longest(server):
    commands = (each for each in server.bot.tree.walk_commands() if isinstance(each, discord.app_commands.Command))
    for command in commands:
        for option in command.to_dict(server.bot.tree)["options"]:
            if option["type"] == discord.AppCommandOptionType.string.value and "choices" not in option:
                assert option["max_length"] <= (bounds.LONGEST_MAP if option["name"] == "map" else bounds.LONGEST_TEXT)
    assert "lobby is open" in await server.ann.slash("game create", mode="companion", map='"83A120", ' * 330)


async def test_a_flood_is_refused_for_that_person_alone_until_they_wait(server):
    ann, bob, _ = await server.start_game()
    await server.env.advance_time(60)
    server.bot.pace.burst = 2
    await ann.slash("todo")
    await ann.slash("todo")
    desk, before = ann.screen, await server.bot.referee.games.get(1)

    assert "too many commands" in await ann.slash("roll")
    assert "too many commands" in await ann.press("Hand", desk)
    assert await server.bot.referee.games.get(1) == before
    assert await ann.complete("card", "name", "sabot")
    assert "too many" not in await bob.slash("roll")
    await server.env.advance_time(1)
    assert "too many" not in await ann.slash("roll")


def test_the_pace_allows_a_burst_and_then_a_steady_rate():
    pace = Pace()
    assert sum(pace.take(1, 5000) for _ in range(2 * bounds.BURST)) == bounds.BURST
    assert sum(pace.take(1, 5000 + n / 10) for n in range(1001)) == 100 * bounds.REGAINED_A_SECOND
    assert pace.take(1, 0), "a clock that is set back locks nobody out"


async def test_a_server_has_only_so_many_open_games(server, monkeypatch):
    monkeypatch.setattr(bounds, "MOST_OPEN_GAMES", 1)
    other = server.guild.create_text_channel("other")
    await server.ann.slash("game create")
    assert "which is the most" in await server.bob.slash("game create", other)
    await server.ann.slash("game end")
    assert "lobby is open" in await server.bob.slash("game create", other)


async def test_text_that_is_refused_changes_nothing(server):
    ann, *_ = await server.start_game()
    before = await server.bot.referee.games.get(1), await server.bot.referee.preferences.of(ann.id)
    for command, options in (
        ("edit fragments", {"add": "1 cultural", "remove": "٣ ²"}),
        ("game settings", {"points": 12, "map": "19 20 " + "9" * 3000}),
        ("me", {"timezone": "Berlin", "remind": "9" * 400}),
        ("answer", {"text": "\u200b"}),
    ):
        assert (await ann.slash(command, **options)).startswith("⚠️")
    assert (await server.bot.referee.games.get(1), await server.bot.referee.preferences.of(ann.id)) == before
