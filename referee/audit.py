"""Rechecks an export's dice. The file comes from anywhere, so nothing in it is trusted, or repeated as it is."""

import gzip
import io
import json
import re
import zlib

import msgspec

from referee.export import FORMAT, VERSION, Dice, Export
from rules.engine import dice
from rules.engine.move import Chance

LARGEST = 64 * 2**20  # bytes, packed or unpacked
GZIP = b"\x1f\x8b"
POSTED_FINGERPRINT = re.compile(r"(?m)^-# Dice fingerprint: `(\w+)`")
POSTED_SEAL = re.compile(r"(?m)^-# Dice seal: `(\w+)`")


class Unverified(Exception):
    """The message is one line: why the file proves nothing."""


class _Header(msgspec.Struct):
    format: str
    version: int


def read(saved: bytes) -> Export:
    """As the bot sent it, or as a Windows editor or shell saved it again."""
    try:
        if saved.startswith(GZIP) and len(saved) <= LARGEST:
            saved = gzip.GzipFile(fileobj=io.BytesIO(saved)).read(LARGEST + 1)
        if len(saved) > LARGEST:
            raise Unverified(f"It is over {LARGEST // 2**20} MiB, which is too large to be an export.")
        text = saved.decode(json.detect_encoding(saved), "replace")
        header = msgspec.json.decode(text, type=_Header)
    except (msgspec.DecodeError, RecursionError, OSError, EOFError, zlib.error):
        raise Unverified("It is not an Ordinian export, or it is damaged or cut short.") from None
    if header.format != FORMAT or header.version < 1:
        raise Unverified("It is not an Ordinian export.")
    if header.version > VERSION:
        raise Unverified("It was written by a newer Ordinian. Update, then try again.")
    try:
        return msgspec.json.decode(text, type=Export)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unverified(f"It is damaged: {ascii(str(error))[1:-1][:200]}.") from None


def verify(export: Export, fingerprint: str | None = None, seal: str | None = None) -> Dice:
    """`fingerprint` and `seal` are those that were posted in the channel, if the caller has them."""
    record, told = export.dice, "\n".join(each.text for each in export.log)
    if record is None:
        raise Unverified("The game had not ended, so the file has no seed. Export it again once it has.")
    seed = bytes.fromhex(record.seed)
    if {export.fingerprint, fingerprint, *POSTED_FINGERPRINT.findall(told)} - {None} != {dice.fingerprint(seed)}:
        raise Unverified("The seed does not match the fingerprint that was posted at the start.")
    running = ""
    for place, use in enumerate(record.uses, 1):
        if use.counter != place:
            raise Unverified(
                f"Use {use.counter} of the dice stands where use {place} should: one was dropped, added or moved."
            )
        if use.result != (due := dice.outcome(seed, place, use.among)):
            raise Unverified(f"Use {place} of the dice was changed: it has {use.result}, but the seed gives {due}.")
        running = dice.sealed(running, Chance(place, use.purpose, use.among, use.result))
    if len(record.uses) != record.count:
        raise Unverified(f"The game used the dice {record.count} times, but the file lists {len(record.uses)}.")
    if {record.seal, seal, *POSTED_SEAL.findall(told)} - {None} != {running}:
        raise Unverified("The uses of the dice do not match the seal that was posted at the end.")
    return record
