"""`/agenda`, and the reminder for those who talk during a silence."""

import logging

import discord
from discord import app_commands
from discord.ext import commands

from cogs import replies, texts
from cogs.client import Cog, Interaction
from cogs.completion import in_game
from cogs.gate import Text
from rules.commands import completion, moves, playing
from rules.core import decks
from rules.engine.errors import Refused
from rules.engine.state import Game, Seat

log = logging.getLogger(__name__)


class Agendas(Cog):
    group = app_commands.Group(name="agenda", description="Reveal agendas and vote")

    @group.command()
    @in_game(agenda=completion.from_decks(decks.AGENDAS))
    async def reveal(
        self,
        interaction: Interaction,
        agenda: Text | None = None,
        speaker: discord.User | None = None,
        outside: bool = False,
        game: Text | None = None,
    ) -> None:
        """Reveal an agenda and start the vote.

        Args:
            agenda: The card that you drew, if the deck is at your table
            speaker: Who is speaker now
            outside: The vote is outside the agenda phase. In a full game, an edit that needs consent
        """

        def reveal(game: Game, seat: Seat) -> None:
            who = moves.player(game, speaker.id, seat) if speaker else None
            playing.reveal_agenda(game, seat, agenda, who, outside=outside)

        await replies.play(interaction, game, reveal)

    @group.command()
    @in_game(outcome=completion.outcomes)
    async def vote(
        self,
        interaction: Interaction,
        outcome: Text,
        votes: app_commands.Range[int, 0, 200] | None = None,
        extra: app_commands.Range[int, 0, 200] | None = None,
        game: Text | None = None,
    ) -> None:
        """Vote, or change your secret ballot. Only you see this command.

        Args:
            outcome: What you vote for, or "abstain"
            votes: How many votes, from planets
            extra: Votes from cards at your table, which spend no planet
        """
        await replies.play(interaction, game, lambda g, seat: playing.vote(g, seat, outcome, votes, extra))

    @group.command()
    @in_game()
    async def bar(self, interaction: Interaction, player: discord.User, game: Text | None = None) -> None:
        """Stop a player voting on this agenda, for a card at your table. In a full game, an edit.

        Args:
            player: Who cannot vote
        """
        await replies.play(
            interaction, game, lambda g, seat: playing.bar_voter(g, seat, moves.player(g, player.id, seat))
        )

    @group.command()
    @in_game()
    async def discard(self, interaction: Interaction, game: Text | None = None) -> None:
        """Discard the agenda under vote and reveal another. In a full game, an edit that needs consent."""
        await replies.play(interaction, game, playing.discard_agenda)

    @group.command()
    @in_game()
    async def laws(self, interaction: Interaction, game: Text | None = None) -> None:
        """See the laws in play."""
        await replies.show(interaction, texts.laws(await replies.view_of(interaction, game)))

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Only who wrote is looked at, never what."""
        if message.author.bot or message.is_system():
            return
        if (game := await self.bot.referee.games.silent_in(message.channel.id)) is None:
            return
        author = message.author.id
        try:
            table = await self.bot.referee.move(game, None, lambda game: playing.hush(game, author))
            await message.reply(table.game.move.replies[0], mention_author=True)
        except Refused:
            pass  # they may talk, or have been reminded already
        except discord.HTTPException as error:
            log.warning("Could not remind a player of the silence: %s", error)
