"""Commands that only look."""

import discord
from discord import app_commands

from cogs import replies, status, texts
from cogs.client import Cog, Interaction
from cogs.completion import fixed, in_game
from cogs.desk import Message
from cogs.gate import Text
from referee.referee import Table
from rules import catalog
from rules.commands import completion, moves, options
from rules.core import panels, reference, views
from rules.engine.errors import Refused
from rules.engine.prompts import Option
from rules.engine.state import Mode, Stage
from rules.engine.words import plain

_CARDS = [
    Option(card.face, f"{card.name} ({card.noun}, {catalog.SET_NAMES[card.set]})", aliases=(card.name,))
    for card in catalog.cards
]
_BY_LABEL = {card.label: card.id for card in _CARDS}  # what Discord sends for a suggestion that is pasted or retyped


def galaxy(table: Table, system: str | None) -> Message:
    if system is not None:
        text, picture = views.close_up(table.game, system)
        return Message(text, picture=picture)
    view, board = views.view(table.game, None), views.board(table.game)
    if not board:
        return Message(views.NO_MAP if view.mode is Mode.COMPANION and not view.map else "The map is not laid out yet.")
    return Message(f"-# `{view.map}`", picture=board)


def hand(table: Table, person: int) -> Message:
    seat = table.game.seat_of(person)
    view, progress = views.view(table.game, seat), views.progress(table.game, seat)
    sheet = panels.sheet(view, view.me, progress) if view.me and view.stage is not Stage.LOBBY else None
    return Message(texts.hand(view, progress), picture=sheet)


def public_sheet(table: Table, person: int) -> Message:
    """What a spectator may know of this player, whoever asks."""
    view, seat = views.view(table.game, None), moves.player(table.game, person, 0)
    if view.stage is Stage.LOBBY:
        raise Refused("The game has not started yet, so nobody has a sheet.")
    player = next(each for each in view.players if each.seat == seat)
    return Message(texts.standing(player), picture=panels.sheet(view, player, {}))


class Looking(Cog):
    @app_commands.command(name="status")
    @in_game()
    async def status_(
        self, interaction: Interaction, player: discord.User | None = None, game: Text | None = None
    ) -> None:
        """See the state of the game, or one player's public sheet.

        Args:
            player: Whose sheet to show
        """
        table = await replies.look(interaction, game)
        if player:
            await replies.show(interaction, public_sheet(table, player.id))
            return
        view = views.view(table.game, None)
        await interaction.edit_original_response(embed=status.embed(view), view=status.controls(table.id, view).view())

    @app_commands.command()
    @in_game(system=completion.systems)
    async def map(self, interaction: Interaction, system: Text | None = None, game: Text | None = None) -> None:
        """See the galaxy, or one system close up.

        Args:
            system: A position or a planet
        """
        await replies.show(interaction, galaxy(await replies.look(interaction, game), system))

    @app_commands.command()
    @in_game()
    async def hand(self, interaction: Interaction, game: Text | None = None) -> None:
        """See your sheet, cards and points. Only you see the answer."""
        await replies.show(interaction, hand(await replies.look(interaction, game), interaction.user.id))

    @app_commands.command()
    @in_game()
    async def todo(self, interaction: Interaction, game: Text | None = None) -> None:
        """Open the question that is waiting for you."""
        await replies.show_todo(interaction, await replies.look(interaction, game))

    @app_commands.command()
    async def games(self, interaction: Interaction) -> None:
        """List your games, and where you are awaited."""
        await replies.acknowledge(interaction)
        lines = [
            f"- **{plain(each.name)}** in <#{each.channel}>{': waiting for you' * each.awaited}"
            for each in await self.bot.referee.games.of_person(interaction.user.id)
        ]
        await replies.show(interaction, "\n".join(lines) or "You are not in any game. `/game create` opens one.")

    @app_commands.command()
    @app_commands.autocomplete(name=fixed(_CARDS, by_id=True))
    async def card(self, interaction: Interaction, name: Text) -> None:
        """Look up any card, unit, planet or faction.

        Args:
            name: Its name
        """
        try:
            sets = (await replies.look(interaction, None)).game.sets
        except Refused:  # cards can be looked up with no game at all
            sets = options.ALL_SETS
        found = reference.look_up(_BY_LABEL.get(name, name), sets)
        await replies.show(interaction, "\n\n".join(map(reference.describe, found)))

    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """Learn what the bot does."""
        await interaction.response.send_message(texts.HELP, ephemeral=True)
