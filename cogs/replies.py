"""Answering an interaction: acknowledge, find the game, make one call, and show what came of it."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress

import discord

from cogs import desk, pictures
from cogs.client import Interaction
from cogs.desk import Message
from cogs.faults import DISCORD_FAULTS, TOO_LATE, blames_pictures
from referee import finding, letters, recap
from referee.referee import Table, Unreadable
from rules.commands import lobby, moves
from rules.commands.moves import Command
from rules.core import absence, undo, views
from rules.engine import names
from rules.engine.errors import Refused
from rules.engine.runner import Asked
from rules.engine.state import Game, Person, Seat, Stage
from rules.engine.words import listed, plain

MOST_HELD = 50
RECAP = 5  # lines of what has just happened, above the next question
FAILED = "Something went wrong on my side. A move is made whole or not at all: `/todo` shows where things stand."
NO_REPLY = "Discord did not take my reply. A move is made whole or not at all: `/todo` shows where things stand."
NO_PICTURE = "-# Discord refused the picture that goes with this."
UNSAVED = {
    sqlite3.SQLITE_FULL: "My disk is full, so I could not save that. The game is safe. Ask my host to make room.",
    sqlite3.SQLITE_BUSY: "Another program has locked my database, so I could not save that. The game is safe. "
    "Try again, and tell the bot's host if it lasts.",
}
SHUT_OUT = "⚠️ Discord will not let me post in <#{}>. My messages are kept until I have access and permission there."

log = logging.getLogger(__name__)


def person(user: discord.abc.User) -> Person:
    return Person(user.id, user.display_name)


def person_id(user: discord.abc.User | None) -> int | None:
    return user.id if user else None


async def acknowledge(interaction: Interaction, *, in_place: bool = False) -> None:
    """`in_place` edits the message that was clicked, if only this player can see it."""
    if interaction.response.is_done():
        return
    message = interaction.message
    if in_place and message and (message.flags.ephemeral or interaction.guild_id is None):
        await interaction.response.defer()
    else:
        await interaction.response.defer(ephemeral=True, thinking=True)


async def which_game(interaction: Interaction, typed: str | None = None) -> int:
    """The game of this channel, or the one that the `game` option names among the person's own."""
    games = interaction.client.referee.games
    if interaction.guild_id is not None and not typed:
        latest = await games.latest_in(interaction.channel_id or 0)
        if latest is None:
            raise Refused("There is no game in this channel. `/game create` opens one, and `/games` lists yours.")
        return latest[0]
    mine = await games.of_person(interaction.user.id)
    if not mine:
        raise Refused("You are not in any game. Join one in a server first.")
    if typed:
        named = {each.id: (each.name, f"game {each.id}", finding.label(each.id, each.name)) for each in mine}
        return names.find(typed, named, "game of yours")
    if mine[1:]:
        raise Refused(f"Which game? Add the `game` option: {listed((plain(each.name) for each in mine[:10]), 'or')}.")
    return mine[0].id


async def must_belong(interaction: Interaction, game: int) -> None:
    """Outside a game's channel, its controls are for those who still have a seat."""
    referee = interaction.client.referee
    if game not in await referee.games.names_for(interaction.user.id, interaction.channel_id or 0):
        await referee.look(game)  # which says so if it has been deleted
        raise Refused("You are not playing in this game.")


async def look(interaction: Interaction, game: str | None) -> Table:
    await acknowledge(interaction)
    return await interaction.client.referee.look(await which_game(interaction, game))


async def view_of(interaction: Interaction, game: str | None) -> views.View:
    table = await look(interaction, game)
    return views.view(table.game, table.game.seat_of(interaction.user.id))


async def play(interaction: Interaction, game: str | int | None, command: Callable[[Game, Seat], None]) -> None:
    """Make a move from the person's seat."""
    await acknowledge(interaction)
    id, user = game if isinstance(game, int) else await which_game(interaction, game), interaction.user.id
    table = await interaction.client.referee.move(id, user, lambda game: command(game, moves.seated(game, user)))
    await report(interaction, table)


async def manage(interaction: Interaction, game: int, command: Command) -> Table:
    """Make a move that only the game's creator, or a manager of its server, may make."""
    user, is_manager = interaction.user.id, interaction.permissions.manage_guild
    if is_manager:  # `/status game:` brings a lobby's controls to any server, such as the player's own
        row = await interaction.client.referee.games.get(game)
        is_manager = row is not None and row.guild == interaction.guild_id

    def checked(game: Game) -> None:
        lobby.must_manage(game, user, is_manager)
        command(game)

    return await interaction.client.referee.move(game, user, checked, manages=True)


async def report(interaction: Interaction, table: Table, *said: str) -> None:
    """Show a player what their move did, and their next question."""
    move, seat = table.game.move, table.game.seat_of(interaction.user.id)
    lines = [*said, *move.replies, *(news.text for news in move.news if news.to and seat in news.to)]
    asked = desk.current(table, seat, any_open=False)
    if move.public and (interaction.guild_id is None or interaction.channel_id != table.channel):
        lines = [*(news.text for news in move.public), *lines]
    elif asked and not table.game.companion:  # the channel's post lands below, which on a phone is out of sight
        told = (line for news in move.public for line in recap.headlines(news.text) if line[0] not in "#-")
        lines = [*(f"-# {line}" for line in list(told)[-RECAP:]), *lines]
    elif not lines and not asked:
        lines = [undo.gist(table.game) or "Done.", *_waiting(table)]
    await show_desk(interaction, table, lines, asked)


def _waiting(table: Table) -> list[str]:
    return [f"-# Waiting for {each}." for each in views.waiting(table.game)]


async def show_todo(interaction: Interaction, table: Table, *lines: str) -> None:
    """With no `lines` to say, the player has just arrived."""
    user, room = interaction.user.id, table.game.room
    seat = table.game.seat_of(user)
    news = [] if lines or seat is None else await _news_for(interaction, table, seat)
    if room.paused and table.game.stage is Stage.PLAYING:
        await show_desk(interaction, table, [*news, *(lines or [f"⏸️ {absence.PAUSED}"])], None)
        return
    away = seat is not None and (table.game.has_caretaker(seat) or seat in absence.vacant(table.game))
    if away and table.game.stage is Stage.PLAYING:
        table = await interaction.client.referee.move(table.id, user, lambda game: None)  # any move takes the seat back
        news.append("👋 Welcome back. The seat is yours again.")
    asked = desk.current(table, seat, any_open=True)
    waiting = _waiting(table)
    idle = ["Nothing is waiting for you." if seat is not None else "You are not playing in this game.", *waiting]
    await show_desk(interaction, table, [*news, *lines, *([] if asked else idle)], asked)


async def _news_for(interaction: Interaction, table: Table, seat: Seat) -> list[str]:
    shown = recap.headlines("\n".join((await _held(interaction, table)).values()))
    return await recap.since_last_move(interaction.client.referee.games, table.id, seat, shown)


async def _held(interaction: Interaction, table: Table) -> dict[int, str]:
    """The private news that closed DMs kept from the player, by its place in the outbox."""
    held = await interaction.client.outbox.waiting_in(letters.held_lane(table.id, interaction.user.id), MOST_HELD)
    return {each.id: letter.text for each in held if isinstance(letter := letters.decode(each.letter), letters.Whisper)}


async def show_desk(
    interaction: Interaction, table: Table, lines: list[str], asked: Asked | None, page: int = 0
) -> None:
    """Private news that closed DMs kept from the player comes first."""
    seat, missed = table.game.seat_of(interaction.user.id), await _held(interaction, table)
    heading = [desk.heading(table)] if interaction.channel_id != table.channel else []
    warning = [SHUT_OUT.format(table.channel)] * interaction.client.courier.is_shut_out(table.channel)
    await show(interaction, desk.lay(table, seat, [*heading, *warning, *missed.values(), *lines], asked, page))
    with suppress(
        sqlite3.OperationalError
    ):  # they are shown again, which is better than an error in this reply's place
        for id in missed:
            await interaction.client.outbox.remove(id)


async def show(interaction: Interaction, message: Message | str) -> None:
    """Fill in the acknowledged reply. A long one runs on in more messages, with the controls on the last."""
    message = Message(message) if isinstance(message, str) else message
    first, *rest = letters.pages(message.text, 2000) or ["Done."]
    files, view = await pictures.files([message.picture]), message.controls.view()
    try:
        await interaction.edit_original_response(content=first, attachments=files, view=None if rest else view)
    except discord.HTTPException as error:
        if not (files and blames_pictures(error)):
            raise
        await show(interaction, Message(f"{message.text}\n{NO_PICTURE}", message.controls))
        return
    for number, page in enumerate(rest, 1):
        await interaction.followup.send(
            page, ephemeral=True, view=view if number == len(rest) else discord.utils.MISSING
        )


async def explain(interaction: Interaction, error: BaseException) -> None:
    """The one place where an error becomes a reply."""
    reason = _diagnose(error)
    if isinstance(error, discord.HTTPException) and error.code in TOO_LATE:  # Discord restricts a bot that tries on
        return
    with suppress(*DISCORD_FAULTS):  # an earlier try may have landed though it seemed to fail
        await acknowledge(interaction)
    try:
        await show(interaction, f"⚠️ {reason}")
    except DISCORD_FAULTS as second:
        log.warning("Could not tell the player: %s", second)


def _diagnose(error: BaseException) -> str:
    """Logs what the host should know, and gives what the player should."""
    if isinstance(error, Refused):
        if isinstance(error, Unreadable):
            log.error("A game does not load", exc_info=error)
        return str(error)
    if isinstance(error, DISCORD_FAULTS):
        log.warning("Discord refused a reply: %s", error)
        return NO_REPLY
    if unsaved := UNSAVED.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
        log.error("Cannot write to the database: %s", error)
        return unsaved
    log.error("A command failed", exc_info=error)
    return FAILED
