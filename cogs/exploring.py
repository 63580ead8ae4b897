"""`/explore`."""

from typing import Literal

from discord import app_commands

from cogs import replies
from cogs.client import Cog, Interaction
from cogs.completion import in_game
from cogs.gate import Text
from rules.commands import completion, playing
from rules.core.decks import EXPLORATION


class Exploring(Cog):
    group = app_commands.Group(name="explore", description="Explore planets, frontiers and the edge of the galaxy")

    @group.command()
    @in_game(system=completion.from_prompt(playing.explore_edge, "system"))
    async def edge(self, interaction: Interaction, system: Text | None = None, game: Text | None = None) -> None:
        """Age of Exploration: exhaust Dark Energy Tap to draw and place a new tile.

        Args:
            system: The edge system that holds your ships
        """
        await replies.play(interaction, game, lambda g, seat: playing.explore_edge(g, seat, system))

    @group.command()
    @in_game(
        planet=completion.all_planets,
        card=completion.from_decks(EXPLORATION["cultural"], EXPLORATION["hazardous"], EXPLORATION["industrial"]),
    )
    async def planet(
        self,
        interaction: Interaction,
        planet: Text,
        deck: Literal["cultural", "hazardous", "industrial"] | None = None,
        card: Text | None = None,
        game: Text | None = None,
    ) -> None:
        """Explore a planet. In a full game, unless you are being asked to, an edit that needs consent.

        Args:
            planet: Which planet
            deck: The deck, for a planet with several traits or one that a card gave it
            card: The card that you drew, if the deck is at your table
        """
        await replies.play(interaction, game, lambda g, seat: playing.explore_planet(g, seat, planet, deck, card))

    @group.command()
    @in_game(system=completion.frontiers, card=completion.from_decks(EXPLORATION["frontier"]))
    async def frontier(
        self, interaction: Interaction, system: Text, card: Text | None = None, game: Text | None = None
    ) -> None:
        """Explore a frontier token. In a full game, unless you are being asked to, an edit that needs consent.

        Args:
            system: Where the token is; with no map, anything will do
            card: The card that you drew, if the deck is at your table
        """
        await replies.play(interaction, game, lambda g, seat: playing.explore_frontier(g, seat, system, card))
