"""`/relic` and `/neuraloop`."""

from typing import Literal

import discord
from discord import app_commands

from cogs import replies, texts
from cogs.client import Cog, Interaction
from cogs.completion import in_game
from cogs.gate import Text
from rules.commands import completion, moves, playing
from rules.commands.completion import own_relics
from rules.core import decks


class Relics(Cog):
    group = app_commands.Group(name="relic", description="Gain and use relics")

    @group.command()
    @in_game(fragments=completion.payments, relic=completion.from_decks(decks.RELICS))
    async def gain(
        self,
        interaction: Interaction,
        fragments: Text | None = None,
        relic: Text | None = None,
        free: bool = False,
        game: Text | None = None,
    ) -> None:
        """Purge fragments to gain a relic.

        Args:
            fragments: Which to purge, such as "cultural" or "2 hazardous and 1 unknown"
            relic: The relic that you drew, if the deck is at your table
            free: No fragments are purged. In a full game, an edit that needs consent
        """
        await replies.play(interaction, game, lambda g, seat: playing.gain_relic(g, seat, fragments, relic, free=free))

    @group.command()
    @in_game(relic=own_relics, target=completion.frontiers)
    async def use(
        self, interaction: Interaction, relic: Text, target: Text | None = None, game: Text | None = None
    ) -> None:
        """Use one of your relics.

        Args:
            relic: Which relic
            target: The system or planet, for a relic that needs one
        """
        await replies.play(interaction, game, lambda g, seat: playing.use_relic(g, seat, relic, target))

    @group.command()
    @in_game(relic=own_relics)
    async def exhaust(self, interaction: Interaction, relic: Text, game: Text | None = None) -> None:
        """Exhaust one of your relics without using it. In a full game, an edit.

        Args:
            relic: Which relic
        """
        await replies.play(interaction, game, lambda g, seat: playing.turn_relic(g, seat, relic, exhausted=True))

    @group.command()
    @in_game(relic=own_relics)
    async def ready(self, interaction: Interaction, relic: Text, game: Text | None = None) -> None:
        """Ready one of your relics. In a full game, an edit.

        Args:
            relic: Which relic
        """
        await replies.play(interaction, game, lambda g, seat: playing.turn_relic(g, seat, relic, exhausted=False))

    @group.command()
    @in_game(relic=own_relics)
    async def purge(self, interaction: Interaction, relic: Text, game: Text | None = None) -> None:
        """Purge one of your relics without using it, or some fragments. In a full game, an edit.

        Args:
            relic: Which relic, or fragments such as "2 cultural"
        """
        await replies.play(interaction, game, lambda g, seat: playing.purge_relic(g, seat, relic))

    @group.command()
    @in_game(item=lambda game, seat: [*completion.own_fragments(game, seat), *own_relics(game, seat)])
    async def give(self, interaction: Interaction, item: Text, player: discord.User, game: Text | None = None) -> None:
        """Hand over a relic, or fragments traded at your table. In a full game, an edit.

        Args:
            item: Fragments, such as "2 cultural", or a relic
            player: Who gets it
        """
        await replies.play(
            interaction, game, lambda g, seat: playing.give(g, seat, item, moves.player(g, player.id, seat))
        )

    @group.command(name="list")
    @in_game()
    async def list_(self, interaction: Interaction, game: Text | None = None) -> None:
        """See who holds which relics and fragments."""
        await replies.show(interaction, texts.relics(await replies.view_of(interaction, game)))

    @app_commands.command()
    @in_game(purge=own_relics)
    async def neuraloop(
        self,
        interaction: Interaction,
        purge: Text | None = None,
        deck: Literal["stage I", "stage II", "secret"] | None = None,
        game: Text | None = None,
    ) -> None:
        """Replace the objective being revealed.

        Args:
            purge: The relic to purge, or "keep" to leave the objective
            deck: Where the replacement comes from
        """
        await replies.play(interaction, game, lambda g, seat: playing.swap_objective(g, seat, purge, deck))
