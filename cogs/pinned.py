"""Keeps a game's pinned status message current."""

import hashlib
import logging
from contextlib import suppress
from typing import NamedTuple

import discord
import msgspec

from cogs import status
from cogs.faults import UNKNOWN_MESSAGE
from referee.referee import Referee, Table
from rules.core import views
from rules.engine.state import Stage

# As long as a real digest, so that SQLite changes one page and does not write the game's whole row again.
UNSURE = "?" * 64

log = logging.getLogger(__name__)


class Pin(NamedTuple):
    """What the pinned message should show."""

    embed: discord.Embed
    controls: discord.ui.View
    digest: str
    is_last: bool


def status_of(table: Table) -> Pin:
    view = views.view(table.game, None)
    embed, controls = status.embed(view), status.controls(table.id, view).view()
    digest = hashlib.sha256(msgspec.json.encode([embed.to_dict(), controls.to_components()])).hexdigest()
    return Pin(embed, controls, digest, view.stage is Stage.ENDED)


async def show(channel: discord.PartialMessageable, referee: Referee, game: int, nonce: str) -> None:
    """Edit the pinned message if it would change; post and pin it if there is none."""
    games = referee.games
    embed, controls, digest, is_last = await referee.glance(game, status_of)
    stored = await games.status(game)
    if stored is None or digest == stored[1]:
        return
    id, pinned = stored[0], bool(stored[1])
    if id is not None:
        if pinned:  # an edit can land and still fail, and then the old digest would pass for what is shown
            await games.set_status(game, id, UNSURE)
        try:
            await channel.get_partial_message(id).edit(embed=embed, view=controls)
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            id = None
    if id is None:
        id, pinned = (await channel.send(embed=embed, view=controls, nonce=nonce)).id, False
        await games.set_status(game, id, "")
    if not pinned:
        try:
            await channel.get_partial_message(id).pin()
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            log.warning("Could not pin the status of game %s: %s", game, error)
    elif is_last:
        with suppress(discord.HTTPException):
            await channel.get_partial_message(id).unpin()
    await games.set_status(game, id, digest)
