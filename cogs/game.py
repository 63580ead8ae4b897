"""`/game`: a game's life."""

from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs import archive, replies, texts
from cogs.client import Cog, Interaction
from cogs.completion import fixed, from_game, several
from cogs.controls import Click, button
from cogs.desk import Message
from cogs.gate import MapText, Text
from rules import catalog
from rules.commands import completion, lobby, moves, options, timekeeping
from rules.commands.lobby import Choices
from rules.core import absence, map_choices, views
from rules.core.scenarios import SCENARIOS
from rules.engine.errors import Refused
from rules.engine.prompts import Option
from rules.engine.state import Game, Mode, Stage
from rules.engine.words import listed

LOG_PAGE = 12
CANNOT_PIN = "-# I lack the Pin Messages permission here, so pin my status message yourself."
Keeper = Literal["bot", "table"]
DeckGroup = Literal["relics", "exploration", "agendas", "objectives", "secrets"]

complete_choices = app_commands.autocomplete(
    sets=several(Option("", name) for name in ("All", *catalog.SET_NAMES.values(), "Codices")),
    events=several(
        [*completion.entries(catalog.events.values()), *(Option("", word) for word in ("random", "all", "none"))]
    ),
    scenario=fixed(
        [*(Option(each.id, each.name, aliases=each.nicknames) for each in SCENARIOS.values()), Option("", "none")]
    ),
    map=fixed(Option("", name) for name in map_choices.NAMES),
    bans=several(
        [
            Option("", "none"),
            *(Option(f.id, f.short, aliases=(f.name,)) for f in options.playable_factions(options.ALL_SETS)),
        ]
    ),
)


async def join(interaction: Interaction, id: int, faction: str | None = None, colour: str | None = None) -> None:
    user = replies.person(interaction.user)
    table = await interaction.client.referee.move(id, user.id, lambda game: lobby.join(game, user, faction, colour))
    view = views.view(table.game, table.game.seat_of(user.id))
    me = view.me
    assert me
    hint = "" if me.faction else " Pick your faction too, or I will deal you one."
    if view.mode is Mode.COMPANION and not me.faction:
        hint = " Pick your faction too, so that I can apply its abilities."
    await replies.report(interaction, table, f"✅ You have a seat as {texts.who(me)}.{hint}")


async def leave(interaction: Interaction, id: int) -> None:
    user = replies.person(interaction.user)
    await interaction.client.referee.move(id, user.id, lambda game: lobby.leave(game, user))
    await replies.show(interaction, "You have left the lobby.")


async def _check_permissions(interaction: Interaction) -> None:
    have = interaction.app_permissions
    speak = have.send_messages_in_threads if isinstance(interaction.channel, discord.Thread) else have.send_messages
    needed = {
        "View Channel": have.view_channel,
        "Send Messages": speak,
        "Embed Links": have.embed_links,
        "Attach Files": have.attach_files,
    }
    if missing := [name for name, granted in needed.items() if not granted]:
        raise Refused(f"I cannot run a game here without these permissions: {listed(missing)}.")
    if isinstance(thread := interaction.channel, discord.Thread) and thread.is_private():
        try:  # commands reach the bot from a private thread that it is not in, and where it cannot post
            await interaction.client.fetch_channel(thread.id)
        except discord.Forbidden:
            raise Refused("I am not in this private thread. @mention me here to add me, then try again.") from None


class Games(Cog):
    group = app_commands.Group(name="game", description="Create, join and manage this channel's game")

    def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        """Discord shows a group in DMs whole or not at all, and only `export` works there."""
        if interaction.guild_id is None and interaction.command is not self.export:
            raise app_commands.NoPrivateMessage
        return True

    @group.command()
    @complete_choices
    async def create(
        self,
        interaction: Interaction,
        name: Text | None = None,
        mode: Literal["full", "companion"] | None = None,
        players: int | None = None,
        sets: Text | None = None,
        events: Text | None = None,
        scenario: Text | None = None,
        map: MapText | None = None,
        points: int | None = None,
        decks: Keeper | None = None,
        bans: Text | None = None,
    ) -> None:
        """Open a lobby in this channel or thread.

        Args:
            name: What to call the game; by default, the channel's name
            mode: Full, the default: I am the table. Companion: the board is on your own table
            players: How many will play, from 3 to 8
            sets: Names split by commas, such as "PoK, Codex IV"; by default, all
            events: Galactic Events split by commas, or "random", "random 3" or "all"
            scenario: "liberation": The Liberation of Ordinian, for six players
            map: A map string, "rulebook", a preset, "random" or "build"
            points: Victory points to win; by default, 10
            decks: In a companion game, who draws the cards; by default, I ask
            bans: Factions that nobody may play or be dealt, split by commas
        """
        await replies.acknowledge(interaction)
        await _check_permissions(interaction)
        choices = Choices(name, mode, players, sets, events, map, points, decks, scenario=scenario, bans=bans)
        await self.bot.referee.create(
            interaction.guild_id or 0,
            interaction.channel_id or 0,
            replies.person(interaction.user),
            getattr(interaction.channel, "name", None) or "Twilight Imperium",
            lambda game: lobby.change_settings(game, game.room.creator, choices),
        )
        unpinned = "" if interaction.app_permissions.pin_messages else f"\n{CANNOT_PIN}"
        await replies.show(interaction, f"✅ The lobby is open. If you are playing, join it too.{unpinned}")

    @group.command(name="join")
    @app_commands.autocomplete(
        faction=from_game(completion.factions),
        color=fixed(Option(colour, colour) for colour in options.COLOURS),
    )
    async def join_(self, interaction: Interaction, faction: Text | None = None, color: Text | None = None) -> None:
        """Take a seat, or change your faction or colour.

        Args:
            faction: Your faction
            color: Your colour
        """
        await replies.acknowledge(interaction)
        await join(interaction, await replies.which_game(interaction), faction, color)

    @group.command(name="leave")
    async def leave_(self, interaction: Interaction) -> None:
        """Give up your seat before the game starts."""
        await replies.acknowledge(interaction)
        await leave(interaction, await replies.which_game(interaction))

    @group.command()
    async def start(self, interaction: Interaction) -> None:
        """Start the game with those who have joined."""
        await replies.acknowledge(interaction)
        table = await replies.manage(interaction, await replies.which_game(interaction), lobby.start)
        await replies.report(interaction, table)

    @group.command()
    async def replace(self, interaction: Interaction, player: discord.User, replacement: discord.User) -> None:
        """Hand a player's seat, cards and all, to someone else.

        Args:
            player: Who leaves
            replacement: Who takes the seat
        """
        await replies.acknowledge(interaction)
        if replacement.bot:
            raise Refused("A bot cannot take a seat.")
        id, arriving = await replies.which_game(interaction), replies.person(replacement)
        table = await replies.manage(interaction, id, lambda game: lobby.replace(game, player.id, arriving))
        await replies.report(interaction, table)

    @group.command()
    @complete_choices
    async def settings(
        self,
        interaction: Interaction,
        name: Text | None = None,
        players: int | None = None,
        sets: Text | None = None,
        events: Text | None = None,
        map: MapText | None = None,
        points: int | None = None,
        decks: Keeper | None = None,
        deck: DeckGroup | None = None,
        round: int | None = None,
        mode: Literal["full", "companion"] | None = None,
        reactions: Literal["usual", "quick", "sealed"] | None = None,
        reaction_hours: int | None = None,
        scenario: Text | None = None,
        total_war: Literal["codex", "second"] | None = None,
        deadline_hours: int | None = None,
        bans: Text | None = None,
    ) -> None:
        """Show the game's settings, or change them.

        Args:
            name: What to call the game
            players: How many will play (before the start)
            sets: Names split by commas (before the start)
            events: Galactic Events split by commas, or "none" (in a full game, before the start)
            map: A map string, if the game has no map yet
            points: Victory points to win
            decks: Who draws the cards
            deck: Apply "decks" to this deck only
            round: The round that your own table is in
            mode: Whether I am the table (before the start)
            reactions: Quick asks only who can react; sealed asks everyone, so a pause shows nothing
            reaction_hours: How long a reaction window stays open
            scenario: "liberation", or "none" (before the start)
            total_war: Total War's wording. In the second, any planet can be looted, and looting is a choice
            deadline_hours: How long a question waits before I take its harmless default; 0 for no deadline
            bans: Factions that nobody may play or be dealt, split by commas, or "none" (before the start)
        """
        table = await replies.look(interaction, None)
        choices = Choices(
            name,
            mode,
            players,
            sets,
            events,
            map,
            points,
            decks,
            deck,
            round,
            reactions,
            reaction_hours,
            scenario,
            total_war,
            deadline_hours,
            bans,
        )
        if deck and not decks:
            raise Refused("Say who keeps that deck, with the `decks` option.")
        if choices != Choices():
            user = replies.person(interaction.user)
            table = await replies.manage(interaction, table.id, lambda game: lobby.change_settings(game, user, choices))
        await replies.report(interaction, table, texts.settings(views.view(table.game, None)))

    @group.command()
    async def nudge(self, interaction: Interaction) -> None:
        """Remind whoever the game is waiting for."""
        await replies.acknowledge(interaction)

        def nudge(game: Game) -> None:
            timekeeping.must_be_running(game)
            game.move.replies.append(absence.nudge(game, game.seat_of(interaction.user.id)))

        # It is nobody's move, so it neither spends an Undo button nor ends a silence.
        table = await self.bot.referee.move(await replies.which_game(interaction), None, nudge)
        await replies.show(interaction, table.game.move.replies[0])

    @group.command()
    async def pause(self, interaction: Interaction) -> None:
        """Stop play, reminders and deadlines until the game is resumed."""
        await replies.acknowledge(interaction)
        id, name = await replies.which_game(interaction), interaction.user.display_name
        await replies.manage(interaction, id, lambda game: timekeeping.pause(game, name))
        await replies.show(interaction, "⏸️ The game is paused.")

    @group.command()
    async def resume(self, interaction: Interaction) -> None:
        """Go on with a paused game."""
        await replies.acknowledge(interaction)
        id, name = await replies.which_game(interaction), interaction.user.display_name
        await replies.manage(interaction, id, lambda game: timekeeping.resume(game, name))
        await replies.show(interaction, "▶️ The game goes on.")

    @group.command()
    async def vacate(
        self, interaction: Interaction, player: discord.User, to: Literal["caretaker", "replacement"] = "caretaker"
    ) -> None:
        """Call a vote on the seat of a player who has been silent for 72 hours.

        Args:
            player: Who is silent
            to: A caretaker, the default, plays until they return. A replacement is whoever joins first
        """
        await replies.play(
            interaction, None, lambda game, seat: absence.propose(game, seat, moves.player(game, player.id, seat), to)
        )

    @group.command()
    async def log(self, interaction: Interaction, page: app_commands.Range[int, 1, 1000] = 1) -> None:
        """Read what has happened, with what only you were told.

        Args:
            page: 1 is the latest
        """
        table = await replies.look(interaction, None)
        moves = await self.bot.referee.read_log(table, interaction.user.id, (page - 1) * LOG_PAGE, LOG_PAGE)
        earlier = [f"-# Earlier moves: `/game log page:{page + 1}`"] if len(moves) == LOG_PAGE else []
        lines = [*earlier, *(f"-# <t:{at}:f>\n{text}" for at, text in moves)]
        await replies.show(interaction, "\n".join(lines) or "The log has nothing there.")

    @group.command()
    async def end(self, interaction: Interaction, winner: discord.User | None = None, confirm: bool = False) -> None:
        """End the game for good, and free the channel.

        Args:
            winner: Who won, if anyone did
            confirm: End it without asking again
        """
        await replies.acknowledge(interaction)
        id, who = await replies.which_game(interaction), replies.person_id(winner)
        await (end(interaction, id, who) if confirm else _ask_to_end(interaction, id, who))

    @group.command()
    @app_commands.autocomplete(game=archive.suggest_exportable)
    async def export(self, interaction: Interaction, game: Text | None = None) -> None:
        """Get the game's public record as a file, with every roll and draw once it has ended.

        Args:
            game: An earlier game of this channel, or any game of yours
        """
        await replies.acknowledge(interaction)
        await archive.export(interaction, game)

    @group.command()
    @app_commands.autocomplete(game=archive.suggest_deletable)
    async def delete(self, interaction: Interaction, game: Text | None = None) -> None:
        """Erase all that I keep of a game, ended or not. It needs Manage Server, and asks first.

        Args:
            game: Any game of this server; by default, this channel's latest
        """
        await replies.acknowledge(interaction)
        await archive.ask_to_delete(interaction, game)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, deleted: discord.RawMessageDeleteEvent) -> None:
        await self._restore_status(deleted.channel_id, deleted.message_id)

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, deleted: discord.RawBulkMessageDeleteEvent) -> None:
        for message in deleted.message_ids:
            await self._restore_status(deleted.channel_id, message)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        """Nothing can be edited in an archived thread, or posted in a locked one."""
        state = update.data["thread_metadata"]
        if state["archived"] or state.get("locked"):
            return
        if latest := await self.bot.referee.games.latest_in(update.thread_id):
            self.bot.courier.wake(f"channel:{update.thread_id}")
            await self.bot.courier.refresh_status(latest[0], update.thread_id)

    async def _restore_status(self, channel: int, deleted: int) -> None:
        if (game := await self.bot.referee.games.with_status(channel, deleted)) is not None:
            await self.bot.courier.replace_status(game, channel)


async def end(interaction: Interaction, id: int, winner: int | None) -> None:
    await replies.manage(interaction, id, lambda game: lobby.end(game, winner))
    await replies.show(interaction, "The game is over, and this channel is free for another.")


async def _ask_to_end(interaction: Interaction, id: int, winner: int | None) -> None:
    game = (await interaction.client.referee.look(id)).game
    lobby.must_manage(game, interaction.user.id, interaction.permissions.manage_guild)
    if game.stage is Stage.LOBBY:
        await end(interaction, id, winner)
        return
    message = Message("End this game for everyone? It cannot be undone.")
    message.controls.buttons(button("End the game", Click("end", id, number=winner or 0), discord.ButtonStyle.danger))
    await replies.show(interaction, message)
