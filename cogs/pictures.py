"""Pictures as Discord files, drawn off the event loop."""

import asyncio
import logging
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import discord

import render
from rules.engine.pictures import Picture

log = logging.getLogger(__name__)

# More would draw no faster. Each would hold a large image, and take turns with the event loop at the interpreter.
_painters = ThreadPoolExecutor(2, "painter")


async def files(pictures: Iterable[Picture | None]) -> list[discord.File]:
    """A picture that cannot be drawn is left out, so that its message, and all that follow, still go."""
    found = []
    for number, picture in enumerate(filter(None, pictures), 1):
        try:
            drawn = await asyncio.get_running_loop().run_in_executor(_painters, render.draw, picture)
            description = render.describe(picture)
        except Exception:
            log.exception("A picture could not be drawn")
        else:
            found.append(discord.File(BytesIO(drawn), f"picture-{number}.webp", description=description))
    return found
