"""Saving and loading a game. The saved state is the truth: moves are never replayed."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.engine.errors import Refused
from rules.engine.saved import revive
from rules.engine.state import FORMAT, Game

# The nth changes a game of format n, in place, into one of format n + 1. It is given plain dicts and lists, without
# the fields that were at their defaults, and must use none of the rules' classes. A released one never changes.
MIGRATIONS: list[Callable[[dict[str, Any]], None]] = []


class _Header(msgspec.Struct):
    format: int


_HEADER = msgspec.msgpack.Decoder(_Header)
_GAME = msgspec.msgpack.Decoder(Game, dec_hook=revive)


def save(game: Game) -> bytes:
    return msgspec.msgpack.encode(game)


def load(saved: bytes) -> Game:
    """A game or an undo snapshot, of this format or any earlier one."""
    try:
        game = _GAME.decode(saved)
    except (msgspec.ValidationError, KeyError):  # a field or a tag that does not fit
        if _HEADER.decode(saved).format == FORMAT:
            raise
    else:
        if game.format == FORMAT:
            return game
    return _GAME.decode(_migrated(saved))


def _migrated(saved: bytes) -> bytes:
    data = msgspec.msgpack.decode(saved)
    if data["format"] > FORMAT:
        raise Refused("This game was saved by a newer Ordinian. Ask the bot's host to update it.")
    while data["format"] < FORMAT:
        MIGRATIONS[data["format"] - 1](data)
        data["format"] += 1
    return msgspec.msgpack.encode(data)


def scratch(game: Game) -> Game:
    """A copy to try things on. It stops at the first roll, draw or reveal."""
    copy = _GAME.decode(save(replace(game, room=replace(game.room, orders={}))))
    copy.room.orders = {seat: list(theirs) for seat, theirs in game.room.orders.items()}  # each one is frozen
    copy.move.rehearsal = True
    if game.move.track:
        place = next(n for n, track in enumerate(game.all_tracks) if track is game.move.track)
        copy.move.track = copy.all_tracks[place]
    return copy
