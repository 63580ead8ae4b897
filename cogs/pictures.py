"""Pictures as Discord files, drawn off the event loop."""

import asyncio
from collections.abc import Iterable
from io import BytesIO

import discord

import render
from rules.engine.pictures import Picture


async def files(pictures: Iterable[Picture | None]) -> list[discord.File]:
    return [
        discord.File(BytesIO(await asyncio.to_thread(render.draw, each)), f"galaxy-{n}.webp", description=each.caption)
        for n, each in enumerate(filter(None, pictures), 1)
    ]
