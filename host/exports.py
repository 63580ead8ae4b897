"""`ordinian export` and `ordinian verify`."""

import asyncio
import json
import time
from pathlib import Path

import msgspec

from host.errors import HostError
from referee import audit, finding
from referee.export import Export
from referee.referee import Referee
from rules.engine.errors import Refused
from rules.engine.words import count, unescaped
from storage.database import Database
from storage.errors import explained


def export(database: Path, game: str) -> str:
    """In ASCII, which no console or redirection can spoil."""
    try:
        record = asyncio.run(_export(Database(database), game))
    except Refused as refusal:
        raise HostError(unescaped(str(refusal).replace("**", ""))) from None
    return json.dumps(msgspec.to_builtins(record), indent=2)


async def _export(database: Database, game: str) -> Export:
    await database.open_to_read()
    try:
        with explained(f"Cannot read the database {database.path}"):
            referee = Referee(database, lambda: int(time.time()))
            return await referee.export(finding.find(game, await referee.games.names()))
    finally:
        await database.close()


def verify(file: Path, fingerprint: str | None, seal: str | None) -> str:
    """What to tell the reader of a file that passes."""
    try:
        with file.open("rb") as opened:
            record = audit.read(opened.read(audit.LARGEST + 1))
        dice = audit.verify(record, fingerprint, seal)
    except OSError as error:
        raise HostError(f"Cannot read {file}: {error.strerror}.") from None
    except audit.Unverified as error:
        raise HostError(f"{file} does not verify. {error}") from None
    undone = sum(use.undone for use in dice.uses)
    lines = [f"Verified: the seed gives every roll and draw ({count(dice.count, 'use')} of the dice, {undone} undone)."]
    if not fingerprint:
        lines.append(f"Check that the channel has this fingerprint at the game's start: {record.fingerprint}")
    if dice.seal and not seal:
        lines.append(f"Check that the channel has this seal at the game's end: {dice.seal}")
    return "\n".join(lines)
