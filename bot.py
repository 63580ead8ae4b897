"""Ordinian's entry point: config, wiring and the command line."""

from pathlib import Path

import msgspec

from cogs import agendas, clicks, editing, exploring, game, looking, objectives, relics, turns
from cogs.client import Ordinian


class Config(msgspec.Struct):
    token: str = ""
    database: Path = Path("ordinian.db")


def create_bot(config: Config) -> Ordinian:
    """A Discord client that is not yet logged in. `close()` releases the database."""
    cogs = [
        game.Games, looking.Looking, relics.Relics, exploring.Exploring, agendas.Agendas, objectives.Objectives,
        turns.Turns, editing.Editing, clicks.Clicks,
    ]  # fmt: skip
    return Ordinian(config.database, cogs)
