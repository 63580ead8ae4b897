"""Autocomplete, and the `game` option that commands take in DMs."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any, TypeVar

from discord import app_commands

from cogs import replies
from cogs.client import Interaction
from cogs.controls import MOST_CHOICES
from referee import finding
from rules.commands.completion import Suggester
from rules.engine import names
from rules.engine.errors import Refused
from rules.engine.prompts import Option
from rules.engine.words import shorten

WHICH_GAME = "In a DM: which of your games"

F = TypeVar("F")
Choices = list[app_commands.Choice[str]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, Choices]]


def best(typed: str, options: Iterable[Option], *, by_id: bool = False) -> Choices:
    """A choice's value is its label, which reads well in the command and means what it would if typed."""
    by_label = {option.label: option for option in options}
    found = names.suggest(typed[:100], {label: (label, *option.aliases) for label, option in by_label.items()})
    return [
        app_commands.Choice(name=shorten(label, 100), value=by_label[label].id if by_id else label[:100])
        for label in found[:MOST_CHOICES]
    ]


def fixed(options: Iterable[Option], *, by_id: bool = False) -> Completer:
    every = list(options)

    async def complete(interaction: Interaction, typed: str) -> Choices:
        return best(typed, every, by_id=by_id)

    return complete


def several(options: Iterable[Option]) -> Completer:
    """For names split by commas: completes the last one."""
    every = list(options)

    async def complete(interaction: Interaction, typed: str) -> Choices:
        return _last_of_several(typed, every)

    return complete


def _last_of_several(typed: str, options: Iterable[Option]) -> Choices:
    before, comma, last = typed.rpartition(",")
    whole = (f"{before}{comma}{' ' * bool(comma)}{choice.value}" for choice in best(last, options))
    return [app_commands.Choice(name=text, value=text) for text in whole if len(text) <= 100]


async def _suggested(interaction: Interaction, *suggesters: Suggester) -> list[Option]:
    try:
        table = await interaction.client.referee.look(await replies.which_game(interaction, interaction.namespace.game))
    except Refused:
        return []
    seat = table.game.seat_of(interaction.user.id)
    return [option for suggest in suggesters for option in suggest(table.game, seat)]


def from_game(*suggesters: Suggester) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> Choices:
        return best(typed, await _suggested(interaction, *suggesters))

    return complete


def several_from_game(suggest: Suggester) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> Choices:
        return _last_of_several(typed, await _suggested(interaction, suggest))

    return complete


async def _my_games(interaction: Interaction, typed: str) -> Choices:
    mine = await interaction.client.referee.games.of_person(interaction.user.id)
    repeated = [each.name for each in mine]
    options = (
        Option(f"game {each.id}", each.name if repeated.count(each.name) == 1 else finding.label(each.id, each.name))
        for each in mine
    )
    return best(typed, options, by_id=True)


def in_game(**suggesters: Suggester) -> Callable[[F], F]:
    """For a command with a `game` option. Each keyword gives the suggestions for the option of that name."""

    def decorate(command: F) -> F:
        command = app_commands.describe(game=WHICH_GAME)(command)
        completers = {option: from_game(suggest) for option, suggest in suggesters.items()}
        return app_commands.autocomplete(game=_my_games, **completers)(command)

    return decorate
