"""What has been released keeps working. `interfaces.txt` lists it: add lines there, and never take one out."""

import argparse
import dataclasses
import inspect
import json
from pathlib import Path

import pytest
from discord import app_commands

import bot
import rules
from host import cards
from host.command_line import parser
from host.config import TOKEN_VARIABLE
from simulation.runs import Report

FROZEN = set(Path(__file__).with_name("interfaces.txt").read_text("utf-8").splitlines())
REQUIRED = " required"


def lines(owner, name, required=False, choices=()):
    yield f"{owner} | {name}"
    yield from [f"{owner} | {name}{REQUIRED}"] * required
    yield from (f"{owner} | {name} = {choice}" for choice in choices)


def slash_commands(tree):
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command):
            yield (owner := f"/{command.qualified_name}")
            for each in command.parameters:
                choices = (choice.value for choice in each.choices)
                yield from lines(owner, f"{each.display_name}: {each.type.name}", each.required, choices)


def command_line(parser, owner="ordinian"):
    yield owner
    positions = iter(range(1, 10))
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, command in action.choices.items():
                yield from command_line(command, f"{owner} {name}")
        elif not isinstance(action, argparse._HelpAction):
            for name in action.option_strings or [f"argument {next(positions)}"]:
                yield from lines(owner, name + " VALUE" * (action.nargs != 0), action.required, action.choices or ())


def python_names():
    for module, names in ((bot, ("create_bot", "load_config")), (rules, rules.__all__)):
        for name in names:
            yield (owner := f"{module.__name__}.{name}")
            if inspect.isfunction(public := getattr(module, name)):
                for place, each in enumerate(inspect.signature(public).parameters.values(), 1):
                    yield from lines(owner, f"{place}. {each.name}", each.default is each.empty)


def fields():
    odds = rules.battle_odds({"cruiser": 1}, {"cruiser": 1})
    for owner, names in {
        "config": [each.name for each in dataclasses.fields(bot.Config)],
        "environment": [TOKEN_VARIABLE],
        "output of cards --json": json.loads(cards.as_json())[0],
        "output of simulate --json": json.loads(Report(1).as_json()),
        "result of rules.battle_odds": [
            name for name in ("attacker_wins", "draw", "defender_wins") if hasattr(odds, name)
        ],
    }.items():
        yield from (f"{owner} | {name}" for name in names)


async def todays():
    client = bot.create_bot(bot.Config())
    await client.load_cogs()
    return {*slash_commands(client.tree), *command_line(parser()), *python_names(), *fields()}


def breaks(frozen, today):
    """A required option may become optional, and a new command may have one."""
    gone = {line for line in frozen - today if not line.endswith(REQUIRED)}
    demanded = {line for line in today - frozen if line.endswith(REQUIRED) and line.partition(" | ")[0] in frozen}
    return sorted(gone | demanded)


async def test_nothing_that_was_released_is_gone_or_has_become_required():
    today = await todays()
    assert breaks(FROZEN, today) == []
    assert not today - FROZEN, "Add to interfaces.txt:\n" + "\n".join(sorted(today - FROZEN))


@pytest.mark.parametrize(
    ("removed", "added", "broken"),
    [
        ({"/a | x"}, set(), True),
        (set(), {"/a | x required"}, True),
        (set(), {"/a | z", "/a | z required"}, True),
        ({"/a | y required"}, {"/a | z", "/b", "/b | z", "/b | z required"}, False),
    ],
)
def test_what_counts_as_a_break(removed, added, broken):
    frozen = {"/a", "/a | x", "/a | y", "/a | y required"}
    assert bool(breaks(frozen, frozen - removed | added)) == broken
