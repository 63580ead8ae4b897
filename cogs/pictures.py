"""Pictures as Discord files, drawn off the event loop."""

import asyncio
import logging
from collections.abc import Iterable
from io import BytesIO

import discord

import render
from rules.engine.pictures import Picture

log = logging.getLogger(__name__)


async def files(pictures: Iterable[Picture | None]) -> list[discord.File]:
    """A picture that cannot be drawn is left out, so that its message, and all that follow, still go."""
    found = []
    for number, picture in enumerate(filter(None, pictures), 1):
        try:
            drawn = await asyncio.to_thread(render.draw, picture)
            description = render.describe(picture)
        except Exception:
            log.exception("A picture could not be drawn")
        else:
            found.append(discord.File(BytesIO(drawn), f"picture-{number}.webp", description=description))
    return found
