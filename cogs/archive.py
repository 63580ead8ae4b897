"""A game's stored data: `/game export` and `/game delete`."""

import asyncio
import gzip
import io
from collections.abc import Mapping
from contextlib import suppress

import discord

from cogs import replies
from cogs.client import Interaction
from cogs.completion import Choices, best
from cogs.controls import Click, button
from cogs.desk import Message
from referee import finding
from rules.engine.errors import Refused
from rules.engine.prompts import Option
from rules.engine.words import plain

LARGEST_FILE = 10 * 2**20  # bytes; what Discord takes anywhere
IN_BACKUPS = "The bot's daily backups keep it for up to seven days."


async def _exportable(interaction: Interaction) -> dict[int, str]:
    return await interaction.client.referee.games.names_for(interaction.user.id, interaction.channel_id or 0)


async def _deletable(interaction: Interaction) -> dict[int, str]:
    if interaction.guild_id is None or not interaction.permissions.manage_guild:
        raise Refused("Only a member with Manage Server can delete a game. Its creator can `/game end` it.")
    return await interaction.client.referee.games.names_in(interaction.guild_id)


def _suggest(typed: str, games: Mapping[int, str]) -> Choices:
    return best(typed, (Option(f"game {id}", finding.label(id, name)) for id, name in games.items()), by_id=True)


async def suggest_exportable(interaction: Interaction, typed: str) -> Choices:
    return _suggest(typed, await _exportable(interaction))


async def suggest_deletable(interaction: Interaction, typed: str) -> Choices:
    try:
        return _suggest(typed, await _deletable(interaction))
    except Refused:
        return []


async def _to_export(interaction: Interaction, typed: str | None) -> int:
    if interaction.guild_id is not None and not typed:
        return await replies.which_game(interaction)
    games = await _exportable(interaction)
    if typed:
        return finding.find(typed, games, "game of yours")
    if not games:
        raise Refused("You have not played in any game. Use `/game export` in the game's channel.")
    if len(games) > 1:
        raise Refused(f"Which game? Add the `game` option: {finding.choices(games)}.")
    return next(iter(games))


async def export(interaction: Interaction, typed: str | None) -> None:
    record = await interaction.client.referee.export(await _to_export(interaction, typed))
    name, data = f"ordinian-game-{record.game}.json", await asyncio.to_thread(record.encode)
    limit = min(LARGEST_FILE, interaction.filesize_limit)
    if len(data) > limit:
        name, data = f"{name}.gz", await asyncio.to_thread(gzip.compress, data)
    if len(data) > limit:
        raise Refused(f"The file is too large for Discord. The bot's host can run `ordinian export {record.game}`.")
    holds = (
        f"the public log, the seed and every roll and draw. `ordinian verify {name}` rechecks them."
        if record.dice
        else "all that is public so far. Once the game ends, it also has the seed and every roll and draw."
    )
    await interaction.edit_original_response(
        content=f"**{plain(record.name)}**: {holds}", attachments=[discord.File(io.BytesIO(data), name)]
    )


async def ask_to_delete(interaction: Interaction, typed: str | None) -> None:
    games = await _deletable(interaction)
    id = finding.find(typed, games, "game in this server") if typed else await replies.which_game(interaction)
    row = await interaction.client.referee.games.get(id)  # not the game itself, which may be too damaged to load
    if row is None or id not in games:
        raise Refused("That game is no longer kept.")
    is_open = await interaction.client.referee.games.latest_in(row.channel) == (id, False)
    state = "**It has not ended**" if is_open else "It has ended"
    message = Message(
        f"Delete **{plain(games[id])}** (game {id}, in <#{row.channel}>) for good? {state}. "
        f"Its board, hands, log and dice are erased, and it can no longer be exported. {IN_BACKUPS} "
        "What I have posted in Discord stays, but for the status message."
    )
    message.controls.buttons(button("Delete the game", Click("delete", id), discord.ButtonStyle.danger))
    await replies.show(interaction, message)


async def delete(interaction: Interaction, id: int) -> None:
    name = (await _deletable(interaction)).get(id)
    if name is None:
        raise Refused("That game is no longer kept.")
    row = await interaction.client.referee.delete(id)
    await replies.show(interaction, f"🗑️ **{plain(name)}** is deleted. {IN_BACKUPS}")
    channel = interaction.client.get_partial_messageable(row.channel)
    with suppress(discord.HTTPException):  # the channel may be long gone
        await channel.send(f"🗑️ {plain(interaction.user.display_name)} deleted the game **{plain(name)}**.")
    if row.status_message:
        with suppress(discord.HTTPException):
            await channel.get_partial_message(row.status_message).delete()
