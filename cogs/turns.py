"""Playing by typing, phases, dice and undo."""

from typing import Literal

import discord
from discord import app_commands

from cogs import replies
from cogs.client import Cog, Interaction
from cogs.completion import in_game
from cogs.gate import Text
from rules.commands import cardplay, completion, moves, playing
from rules.engine.state import Game, Phase, Seat


class Turns(Cog):
    phase = app_commands.Group(name="phase", description="Keep the bot in step with your table")

    @phase.command()
    @in_game()
    async def next(
        self,
        interaction: Interaction,
        to: Literal["set-up", "strategy", "action", "status", "agenda"] | None = None,
        game: Text | None = None,
    ) -> None:
        """Begin the next phase, and have the bot do its share of it.

        Args:
            to: Go straight to this phase
        """
        await replies.play(interaction, game, lambda g, seat: playing.next_phase(g, seat, Phase(to) if to else None))

    @app_commands.command()
    @in_game(action=completion.from_prompt(playing.act, "action", "turn"))
    async def act(self, interaction: Interaction, action: Text, game: Text | None = None) -> None:
        """Take one of your actions by name.

        Args:
            action: Which action
        """
        await replies.play(interaction, game, lambda g, seat: playing.act(g, seat, action))

    @app_commands.command()
    @in_game(to=completion.destinations)
    async def move(
        self, interaction: Interaction, text: Text | None = None, to: Text | None = None, game: Text | None = None
    ) -> None:
        """Activate, move, load and land in one line. You confirm it first.

        Args:
            text: Such as: carrier 2 inf from home to Lodor
            to: The destination, if the text does not name it
        """
        await replies.play(interaction, game, lambda g, seat: playing.move(g, seat, text, to))

    @app_commands.command()
    @in_game(system=completion.yards)
    async def produce(
        self, interaction: Interaction, text: Text | None = None, system: Text | None = None, game: Text | None = None
    ) -> None:
        """Produce and pay in one line, when asked or as a tactical action. You confirm it first.

        Args:
            text: Such as: 2x dread, 4 ff
            system: Where, if you can produce in more than one system
        """
        await replies.play(interaction, game, lambda g, seat: playing.produce(g, seat, text, system))

    @app_commands.command()
    @in_game(card=cardplay.playable)
    async def play(self, interaction: Interaction, card: Text, game: Text | None = None) -> None:
        """Play a card, or use a leader, technology or faction ability.

        Args:
            card: Its name
        """
        await replies.play(interaction, game, lambda g, seat: cardplay.play(g, seat, card))

    @app_commands.command()
    @in_game(card=cardplay.showable)
    async def show(
        self, interaction: Interaction, card: Text, player: discord.User | None = None, game: Text | None = None
    ) -> None:
        """Prove that you hold a card, by showing it.

        Args:
            card: A card in your hand
            player: Who sees it; by default, everyone
        """

        def show(game: Game, seat: Seat) -> None:
            cardplay.show(game, seat, card, moves.player(game, player.id, seat) if player else None)

        await replies.play(interaction, game, show)

    @app_commands.command()
    @in_game(text=completion.from_prompt(lambda game, seat: None))
    async def answer(self, interaction: Interaction, text: Text, game: Text | None = None) -> None:
        """Answer your open question in words.

        Args:
            text: A name or a number; split several with commas
        """
        await replies.play(interaction, game, lambda g, seat: playing.answer(g, seat, text))

    @app_commands.command()
    @in_game()
    async def roll(
        self,
        interaction: Interaction,
        dice: int = 1,
        hits_on: app_commands.Range[int, 1, 10] | None = None,
        reason: app_commands.Range[str, 1, 100] | None = None,
        game: Text | None = None,
    ) -> None:
        """Roll ten-sided dice in the open.

        Args:
            dice: How many
            hits_on: Count the dice of this value or more
            reason: What the roll is for
        """
        await replies.play(interaction, game, lambda g, seat: playing.roll(g, seat, dice, hits_on, reason))

    @app_commands.command()
    @in_game()
    async def undo(self, interaction: Interaction, game: Text | None = None) -> None:
        """Take back your last move. If it showed something, or others have moved since, they are asked."""
        await replies.acknowledge(interaction)
        table = await self.bot.referee.undo(await replies.which_game(interaction, game), interaction.user.id)
        await replies.report(interaction, table)
