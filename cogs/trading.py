"""`/trade`."""

import discord
from discord import app_commands

from cogs import replies
from cogs.client import Cog, Interaction
from cogs.completion import in_game
from cogs.gate import Text
from rules.commands import moves, trading


class Trading(Cog):
    @app_commands.command()
    @in_game()
    async def trade(
        self,
        interaction: Interaction,
        player: discord.User,
        give: Text | None = None,
        get: Text | None = None,
        game: Text | None = None,
    ) -> None:
        """Offer a player a deal. With no terms, choose a usual one, build one, or settle a debt.

        Args:
            player: Who to trade with
            give: What you give, such as "2 tg, 1 cultural fragment, ceasefire"
            get: What you get, such as "3 commodities" or "debt 2"
        """
        await replies.play(
            interaction, game, lambda g, seat: trading.trade(g, seat, moves.player(g, player.id, seat), give, get)
        )
