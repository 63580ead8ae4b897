"""`/edit`: setting things by hand."""

from collections.abc import Callable

import discord
from discord import app_commands

from cogs import replies
from cogs.client import Cog, Interaction
from cogs.completion import in_game
from rules import catalog
from rules.commands import completion, editing, moves
from rules.commands.completion import entries, from_decks
from rules.core import decks
from rules.engine.prompts import Option
from rules.engine.state import Game, Seat

Text = str | None
Member = discord.User | None

whose = app_commands.describe(player="Whose; by default, yours")


async def edit(
    interaction: Interaction, game: Text, player: Member, change: Callable[[Game, Seat, Seat], None]
) -> None:
    await replies.play(
        interaction, game, lambda g, seat: change(g, seat, moves.player(g, replies.person_id(player), seat))
    )


RELICS = from_decks(decks.RELICS)
OBJECTIVES = from_decks(decks.STAGE_1, decks.STAGE_2, decks.SECRETS)


def technologies(game: Game, seat: Seat | None) -> list[Option]:
    return entries(catalog.technologies.in_sets(game.sets))


def holdable(game: Game, seat: Seat | None) -> list[Option]:
    return entries(editing.holdable(game.sets))


def attachable(game: Game, seat: Seat | None) -> list[Option]:
    return entries(editing.attachable(game.sets))


class Editing(Cog):
    group = app_commands.Group(name="edit", description="Set things by hand, in the open")

    @group.command()
    @whose
    @in_game(add=RELICS, remove=RELICS)
    async def relic(
        self, interaction: Interaction, player: Member = None, add: Text = None, remove: Text = None, game: Text = None
    ) -> None:
        """Record a relic, or take one away. None of its abilities fire.

        Args:
            add: A relic that they have
            remove: A relic to return to the deck
        """
        await edit(interaction, game, player, lambda g, seat, who: editing.relic(g, seat, who, add, remove))

    @group.command()
    @whose
    @in_game(add=completion.own_fragments, remove=completion.own_fragments)
    async def fragments(
        self, interaction: Interaction, player: Member = None, add: Text = None, remove: Text = None, game: Text = None
    ) -> None:
        """Record relic fragments, or take some away.

        Args:
            add: Such as "2 cultural, 1 unknown"
            remove: Fragments to return to their decks
        """
        await edit(interaction, game, player, lambda g, seat, who: editing.fragments(g, seat, who, add, remove))

    @group.command()
    @whose
    @in_game(add=technologies, remove=technologies)
    async def tech(
        self, interaction: Interaction, player: Member = None, add: Text = None, remove: Text = None, game: Text = None
    ) -> None:
        """Record a technology, or take one away.

        Args:
            add: A technology that they own
            remove: A technology that they do not
        """
        await edit(interaction, game, player, lambda g, seat, who: editing.tech(g, seat, who, add, remove))

    @group.command()
    @whose
    @in_game()
    async def points(
        self,
        interaction: Interaction,
        player: Member = None,
        add: app_commands.Range[int, -30, 30] | None = None,
        remove: app_commands.Range[int, 0, 30] | None = None,
        reason: app_commands.Range[str, 1, 40] | None = None,
        game: Text = None,
    ) -> None:
        """Add or take away victory points.

        Args:
            add: Points gained
            remove: Points lost
            reason: Such as "Custodians" or "Support for the Throne"
        """
        await edit(interaction, game, player, lambda g, seat, who: editing.score(g, seat, who, add, remove, reason))

    @group.command()
    @whose
    @in_game(add=holdable, remove=holdable, exhaust=holdable, ready=holdable)
    async def card(
        self,
        interaction: Interaction,
        player: Member = None,
        add: Text = None,
        remove: Text = None,
        exhaust: Text = None,
        ready: Text = None,
        game: Text = None,
    ) -> None:
        """Give, take, exhaust or ready a card. A secret objective is named only to its holder.

        Args:
            add: A card to give
            remove: A card to take away
            exhaust: A card to exhaust
            ready: A card to ready
        """
        await edit(
            interaction, game, player, lambda g, seat, who: editing.card(g, seat, who, add, remove, exhaust, ready)
        )

    @group.command()
    @in_game(add=completion.laws, remove=completion.laws_in_play, planet=completion.all_planets)
    async def law(
        self,
        interaction: Interaction,
        player: Member = None,
        add: Text = None,
        remove: Text = None,
        planet: Text = None,
        game: Text = None,
    ) -> None:
        """Put a law in play, or discard one.

        Args:
            player: Who was elected; by default, you
            add: A law that is in play
            remove: A law to discard
            planet: The planet that was elected
        """
        await edit(interaction, game, player, lambda g, seat, who: editing.law(g, seat, who, add, remove, planet))

    @group.command()
    @in_game(add=OBJECTIVES, remove=OBJECTIVES)
    async def objective(
        self, interaction: Interaction, player: Member = None, add: Text = None, remove: Text = None, game: Text = None
    ) -> None:
        """Change which objectives are public, or with a player, which they have scored.

        Args:
            player: Whose scoring to change
            add: An objective to make public, or mark as scored
            remove: An objective to return, or unmark
        """
        await edit(
            interaction,
            game,
            player,
            lambda g, seat, who: editing.objective(g, seat, who if player else None, add, remove),
        )

    @group.command()
    @in_game(planet=completion.all_planets, add=attachable, remove=attachable)
    async def planet(
        self, interaction: Interaction, planet: str, add: Text = None, remove: Text = None, game: Text = None
    ) -> None:
        """Attach a card to a planet, or take one off.

        Args:
            planet: Which planet
            add: A card to attach
            remove: A card to take off
        """
        await replies.play(interaction, game, lambda g, seat: editing.planet(g, seat, planet, add, remove))

    @group.command()
    @in_game()
    async def tile(
        self,
        interaction: Interaction,
        position: str,
        add: Text = None,
        remove: bool = False,
        frontier: bool | None = None,
        game: Text = None,
    ) -> None:
        """Change one space of the map.

        Args:
            position: As labelled on /map, such as 301
            add: The tile to put there, as in a map string
            remove: Leave the space empty
            frontier: Whether it has a frontier token
        """
        await replies.play(interaction, game, lambda g, seat: editing.tile(g, seat, position, add, remove, frontier))

    @group.command()
    @in_game()
    async def speaker(self, interaction: Interaction, player: Member = None, game: Text = None) -> None:
        """Move the speaker token.

        Args:
            player: The new speaker; by default, you
        """
        await edit(interaction, game, player, editing.speaker)

    @group.command()
    @whose
    @in_game()
    async def seat(self, interaction: Interaction, place: int, player: Member = None, game: Text = None) -> None:
        """Move a player to another place at the table.

        Args:
            place: Counting clockwise from 1, the top of the map
        """
        await edit(interaction, game, player, lambda g, seat, who: editing.seating(g, seat, who, place))

    @group.command()
    @in_game()
    async def skip(self, interaction: Interaction, game: Text = None) -> None:
        """Move on from a question without its answer."""
        await replies.play(interaction, game, editing.skip)
