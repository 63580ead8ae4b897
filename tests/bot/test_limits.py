"""Discord's limits, and above all those that simcord does not check."""

import discord
import pytest

from cogs.client import PERMISSIONS
from referee import letters
from rules import catalog
from rules.engine import answers
from rules.engine.prompts import Option, Prompt
from rules.engine.steps import Question
from tests.support.server import FACTIONS, labels
from tests.support.table import SIX_PLAYER_MAP


class Sixty(Question, tag="test_sixty"):
    most: int

    def prompt(self, game, seat):
        options = [Option(f"{'long-' * 30}{n}", f"Choice {n:02}", "detail " * 30) for n in range(60)]
        return Prompt("Pick.", options, most=self.most)

    def answer(self, game, seat, picks):
        game.tell("Picked " + " ".join(sorted((pick.rpartition("-")[2] for pick in picks), key=int)) + ".")
        return []


async def ask_sixty(server, most):
    id, _ = await server.bot.referee.games.latest_in(server.channel.id)
    await server.bot.referee.move(id, server.ann.id, lambda game: answers.begin(game, 0, [Sixty(0, most)]))
    await server.ann.slash("todo")


async def test_each_of_sixty_options_can_be_chosen(server):
    await server.start_game()
    for number in range(60):
        await ask_sixty(server, most=1)
        await server.ann.press(f"Choice {number:02}")
        assert server.posts[-1].content == f"Picked {number}."


async def test_all_sixty_can_be_chosen_at_once_across_a_restart(server):
    await server.start_game()
    await ask_sixty(server, most=60)
    for first, last in ((0, 25), (25, 50), (50, 60)):
        await server.ann.pick([f"Choice {number:02}" for number in range(first, last)])
        await server.restart()
    await server.ann.press("Done")
    assert server.posts[-1].content == f"Picked {' '.join(map(str, range(60)))}."


async def test_every_planet_in_the_box_can_be_reached_by_paging_or_typing(server):
    ann, bob, _ = await server.start_game()
    await ann.slash("agenda reveal", agenda="Compensated Disarmament", speaker=ann)
    await bob.slash("todo")
    offered = set(labels(bob.screen))
    await bob.press("More")
    offered |= set(labels(bob.screen))
    sets = (await server.game()).sets
    assert {planet.name for planet in catalog.planets.in_sets(sets) if not planet.station} <= offered
    assert "You vote **Zohbat**" in await bob.type("zohbat")


def characters(node):
    """As Discord counts a command: every name, description and choice."""
    own = sum(len(str(node.get(field, ""))) for field in ("name", "description", "value"))
    return own + sum(characters(child) for field in ("options", "choices") for child in node.get(field, []))


def nodes(node, depth=0):
    yield node, depth
    for child in node.get("options", []):
        yield from nodes(child, depth + 1)


async def test_the_command_tree_fits_discords_limits(server):
    tree = [command.to_dict(server.bot.tree) for command in server.bot.tree.get_commands()]
    assert len(tree) <= 100
    for command in tree:
        assert characters(command) <= 8000
        for node, depth in nodes(command):
            options = node.get("options", [])
            assert depth <= 3
            assert len(node["name"]) <= 32
            assert len(node["description"]) <= 100
            assert not node["description"].endswith("…"), node["name"]  # missing, or cut short by discord.py
            assert len(options) <= 25
            assert len(node.get("choices", [])) <= 25
            required = [option.get("required", False) for option in options]
            assert required == sorted(required, reverse=True)


async def test_every_autocomplete_fits_and_finds_something(server):
    ann, *_ = await server.start_game(FACTIONS[:6], events="age of exploration", map=SIX_PLAYER_MAP)
    await ann.slash("edit law", add="fleet regulations")
    await ann.slash("edit card", add="cut supply lines")
    await ann.slash("agenda reveal", agenda="Compensated Disarmament", speaker=server.fay)
    for command in server.bot.tree.walk_commands():
        for option in getattr(command, "parameters", []):
            for typed in ("", "a", "é" * 100) if option.autocomplete else ():
                choices = await ann.actor.autocomplete(server.channel, command.qualified_name, option.name, typed)
                assert len(choices) <= 25
                assert all(0 < len(choice["name"]) <= 100 and len(choice["value"]) <= 100 for choice in choices)
                assert choices or typed or command.qualified_name == "game delete", (
                    command.qualified_name,
                    option.name,
                )


async def test_a_crowded_game_still_fits_its_messages(server):
    players = await server.start_game(FACTIONS, name="W" * 60, events="random 20", points=30)
    for number, relic in enumerate(catalog.relics.values()):
        await players[number % 8].slash("edit relic", add=relic.face)
    for objective in list(catalog.objectives.in_sets((await server.game()).sets))[:70]:
        await server.ann.slash("edit objective", add=objective.face)

    assert len(server.status.embeds[0]) <= 6000
    listing = await server.ann.slash("objective list")
    assert listing.count(" phase)") == 70


async def test_nonces_and_files_are_within_limits(server):
    await server.start_game(FACTIONS[:6], map=SIX_PLAYER_MAP)
    assert 0 < len(letters.Post("").nonce) + 2 <= 25
    assert server.posts[-1].attachments[0].size < 10 * 2**20


def test_long_text_is_split_without_loss():
    lines = [f"line {number} " + "word " * (number * 37 % 600) + "end" for number in range(14)]
    pages = letters.pages("\n".join(lines))
    assert max(map(len, pages)) <= 2000
    assert " ".join(pages).split() == " ".join(lines).split()


def test_the_invite_asks_for_no_more_than_is_used():
    assert PERMISSIONS.value == 2251799813803008 | discord.Permissions(send_messages_in_threads=True).value


class ManyWaysOut(Question, tag="test_many_ways_out"):
    exits: int

    def prompt(self, game, seat):
        options = [Option(str(n), f"Choice {n:02}") for n in range(80)]
        exits = [Option(f"exit{n}", f"Exit {n:02}") for n in range(self.exits)]
        return Prompt("A long question. " * 300, options, most=3, suggested=["0"], exits=exits)

    def answer(self, game, seat, picks):
        game.tell(f"Picked\n\n{picks[0]}.")
        return [Sixty(0, 1)]


@pytest.mark.parametrize("exits", [4, 20])
async def test_a_long_question_with_many_exits_fits_and_keeps_its_page(server, exits):
    ann, *_ = await server.start_game()
    await server.bot.referee.move(1, ann.id, lambda game: answers.begin(game, 0, [ManyWaysOut(0, exits)]))
    await ann.slash("todo")
    await ann.press("More")
    await ann.press("Choice 50")
    assert "Choice 50" in labels(ann.screen)
    await ann.press(f"Exit {exits - 1:02}")
    assert f"exit{exits - 1}." in server.said


async def test_the_commands_are_only_for_servers_that_have_the_bot(server):
    assert all(each.to_dict(server.bot.tree)["integration_types"] == [0] for each in server.bot.tree.get_commands())
