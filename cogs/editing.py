"""`/edit`: setting things by hand."""

from collections.abc import Callable
from typing import Literal

import discord
from discord import app_commands

from cogs import replies
from cogs.client import Cog, Interaction
from cogs.completion import in_game
from cogs.gate import Text
from rules.commands import completion, editing, moves
from rules.commands.completion import from_decks
from rules.commands.editing import suggestions as suggest
from rules.core import decks
from rules.engine.state import NEUTRAL, Game, Seat

MaybeText = Text | None
Member = discord.User | None
Flag = bool | None

whose = app_commands.describe(player="Whose; by default, yours")


async def edit(
    interaction: Interaction, game: str | None, player: Member, change: Callable[[Game, Seat, Seat], None]
) -> None:
    await replies.play(
        interaction, game, lambda g, seat: change(g, seat, moves.player(g, replies.person_id(player), seat))
    )


RELICS = from_decks(decks.RELICS)
OBJECTIVES = from_decks(decks.STAGE_1, decks.STAGE_2, decks.SECRETS)


class Editing(Cog):
    group = app_commands.Group(name="edit", description="Set things by hand, in the open")

    @group.command()
    @whose
    @in_game(add=RELICS, remove=RELICS)
    async def relic(
        self,
        interaction: Interaction,
        player: Member = None,
        add: MaybeText = None,
        remove: MaybeText = None,
        game: MaybeText = None,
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
        self,
        interaction: Interaction,
        player: Member = None,
        add: MaybeText = None,
        remove: MaybeText = None,
        game: MaybeText = None,
    ) -> None:
        """Record relic fragments, or take some away.

        Args:
            add: Such as "2 cultural, 1 unknown"
            remove: Fragments to return to their decks
        """
        await edit(interaction, game, player, lambda g, seat, who: editing.fragments(g, seat, who, add, remove))

    @group.command()
    @whose
    @in_game(add=suggest.technologies, remove=suggest.technologies)
    async def tech(
        self,
        interaction: Interaction,
        player: Member = None,
        add: MaybeText = None,
        remove: MaybeText = None,
        game: MaybeText = None,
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
        game: MaybeText = None,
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
    @in_game(
        add=suggest.any_card,
        remove=suggest.held,
        source=suggest.card_sources,
        draw=suggest.draws,
        exhaust=suggest.face_up,
        ready=suggest.face_up,
        unlock=suggest.locked,
        purge=suggest.held,
    )
    async def card(
        self,
        interaction: Interaction,
        player: Member = None,
        add: MaybeText = None,
        remove: MaybeText = None,
        source: MaybeText = None,
        draw: MaybeText = None,
        exhaust: MaybeText = None,
        ready: MaybeText = None,
        unlock: MaybeText = None,
        purge: MaybeText = None,
        game: MaybeText = None,
    ) -> None:
        """Give, take, draw or turn a card. One in a hand is named only to its holder.

        Args:
            add: A card to gain, or a random one from the source
            remove: A card to discard or return, or a random one
            source: Where the added card comes from: a player, the discard pile or the deck
            draw: Such as "2 action cards" or "1 secret"
            exhaust: A card to exhaust
            ready: A card to ready
            unlock: A leader to unlock
            purge: A card to purge
        """

        def change(g: Game, seat: Seat, who: Seat) -> None:
            editing.card(
                g, seat, who, add, remove, exhaust, ready, source=source, draw=draw, unlock=unlock, purge=purge
            )

        await edit(interaction, game, player, change)

    @group.command()
    @whose
    @in_game(
        where=suggest.where,
        source=suggest.where,
        add=suggest.fleet,
        remove=suggest.fleet,
        damage=suggest.fleet,
        repair=suggest.fleet,
    )
    async def units(
        self,
        interaction: Interaction,
        where: Text,
        player: Member = None,
        add: MaybeText = None,
        remove: MaybeText = None,
        source: MaybeText = None,
        damage: MaybeText = None,
        repair: MaybeText = None,
        destroy: bool = False,
        neutral: bool = False,
        game: MaybeText = None,
    ) -> None:
        """Place, remove, move, damage or repair units.

        Args:
            where: A system, or a planet
            add: Such as "2 dread, 3 inf"
            remove: Units to take off, or "all"
            source: Move the added units from this system or planet
            damage: Units to damage
            repair: Units to repair, or "all"
            destroy: The removed units are destroyed, so abilities fire
            neutral: The units are neutral
        """

        def change(g: Game, seat: Seat, who: Seat) -> None:
            owner = NEUTRAL if neutral else who
            editing.units(
                g, seat, owner, where, add, remove, source=source, damage=damage, repair=repair, destroy=destroy
            )

        await edit(interaction, game, player, change)

    @group.command()
    @whose
    @in_game(add=suggest.goods, remove=suggest.goods)
    async def goods(
        self,
        interaction: Interaction,
        player: Member = None,
        add: MaybeText = None,
        remove: MaybeText = None,
        game: MaybeText = None,
    ) -> None:
        """Add or take away trade goods and commodities.

        Args:
            add: Such as "2 tg, 1 commodity"; a number alone is trade goods
            remove: What they lose
        """
        await edit(interaction, game, player, lambda g, seat, who: editing.goods(g, seat, who, add, remove))

    @group.command()
    @whose
    @in_game(add=suggest.tokens, remove=suggest.tokens)
    async def tokens(
        self,
        interaction: Interaction,
        player: Member = None,
        add: MaybeText = None,
        remove: MaybeText = None,
        game: MaybeText = None,
    ) -> None:
        """Add or take away command tokens, in pools or on the board.

        Args:
            add: Such as "2 tactic, 1 fleet", or a system
            remove: Tokens to return to the reinforcements
        """
        await edit(interaction, game, player, lambda g, seat, who: editing.tokens(g, seat, who, add, remove))

    @group.command()
    @whose
    @in_game(add=suggest.bonuses, remove=suggest.bonuses)
    async def bonus(
        self,
        interaction: Interaction,
        player: Member = None,
        add: MaybeText = None,
        amount: int | None = None,
        remove: MaybeText = None,
        game: MaybeText = None,
    ) -> None:
        """Grant a bonus for this turn, combat round or agenda.

        Args:
            add: Such as "+1 move" or "-1 combat"
            amount: How much; by default, 1
            remove: A bonus to end now, or "all"
        """
        await edit(interaction, game, player, lambda g, seat, who: editing.bonus(g, seat, who, add, remove, amount))

    @group.command()
    @whose
    @in_game()
    async def turn(
        self,
        interaction: Interaction,
        change: Literal["extra action", "un-pass", "pass"],
        player: Member = None,
        game: MaybeText = None,
    ) -> None:
        """Give a player an extra action, or change whether they have passed.

        Args:
            change: What happens
        """
        await edit(interaction, game, player, lambda g, seat, who: editing.turn(g, seat, who, change))

    @group.command()
    @in_game(add=completion.laws, remove=completion.laws_in_play, planet=completion.all_planets)
    async def law(
        self,
        interaction: Interaction,
        player: Member = None,
        add: MaybeText = None,
        remove: MaybeText = None,
        planet: MaybeText = None,
        game: MaybeText = None,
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
        self,
        interaction: Interaction,
        player: Member = None,
        add: MaybeText = None,
        remove: MaybeText = None,
        game: MaybeText = None,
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
    @in_game(planet=suggest.planets, add=suggest.attachments, remove=suggest.attachments, system=completion.systems)
    async def planet(
        self,
        interaction: Interaction,
        planet: Text,
        player: Member = None,
        control: Flag = None,
        exhausted: Flag = None,
        add: MaybeText = None,
        remove: MaybeText = None,
        coexisting: Flag = None,
        system: MaybeText = None,
        purge: bool = False,
        game: MaybeText = None,
    ) -> None:
        """Change a planet: its controller, its card, its attachments or where it is.

        Args:
            planet: Which planet
            player: Who takes it, or coexists; by default, you
            control: True: the player takes it. False: nobody controls it
            exhausted: True exhausts it, and False readies it
            add: A card to attach
            remove: A card to take off
            coexisting: Whether the player coexists there
            system: Put it in this system, as with Mirage
            purge: Purge it, with all that is on it
        """

        def change(g: Game, seat: Seat, who: Seat) -> None:
            editing.planet(
                g,
                seat,
                planet,
                add,
                remove,
                player=who if player else None,
                control=control,
                exhausted=exhausted,
                coexisting=coexisting,
                system=system,
                purge=purge,
            )

        await edit(interaction, game, player, change)

    @group.command()
    @in_game(
        position=completion.systems, swap=completion.systems, put=suggest.system_tokens, take=suggest.system_tokens
    )
    async def tile(
        self,
        interaction: Interaction,
        position: Text,
        add: MaybeText = None,
        remove: bool = False,
        frontier: Flag = None,
        put: MaybeText = None,
        take: MaybeText = None,
        swap: MaybeText = None,
        game: MaybeText = None,
    ) -> None:
        """Change one space of the map. A replaced tile loses its planets and the units on them.

        Args:
            position: As labelled on /map, such as 301, or a system's name
            add: The tile to put there, as in a map string
            remove: Leave the space empty, removing all its units
            frontier: Whether it has a frontier token
            put: A wormhole, ingress or custodians token to put there
            take: A token to take away
            swap: Another position, to change places with
        """
        await replies.play(
            interaction,
            game,
            lambda g, seat: editing.tile(g, seat, position, add, remove, frontier, put=put, take=take, swap=swap),
        )

    @group.command()
    @whose
    @in_game()
    async def fracture(
        self,
        interaction: Interaction,
        change: Literal["bring it in", "bring it in by synergy", "gain a breakthrough and roll"],
        player: Member = None,
        game: MaybeText = None,
    ) -> None:
        """Bring in the Fracture, or gain a breakthrough with its roll.

        Args:
            change: What happens; the player places any ingresses
        """
        await edit(interaction, game, player, lambda g, seat, who: editing.fracture(g, seat, who, change))

    @group.command()
    @in_game()
    async def speaker(self, interaction: Interaction, player: Member = None, game: MaybeText = None) -> None:
        """Move the speaker token.

        Args:
            player: The new speaker; by default, you
        """
        await edit(interaction, game, player, editing.speaker)

    @group.command()
    @whose
    @in_game()
    async def seat(self, interaction: Interaction, place: int, player: Member = None, game: MaybeText = None) -> None:
        """Move a player to another place at the table.

        Args:
            place: Counting clockwise from 1, the top of the map
        """
        await edit(interaction, game, player, lambda g, seat, who: editing.seating(g, seat, who, place))

    @group.command()
    @in_game()
    async def skip(self, interaction: Interaction, game: MaybeText = None) -> None:
        """Move on from a question without its answer."""
        await replies.play(interaction, game, editing.skip)
