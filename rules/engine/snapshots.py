"""Saving and loading a game. The saved state is the truth: moves are never replayed."""

import msgspec

from rules.engine.errors import Refused
from rules.engine.saved import revive
from rules.engine.state import FORMAT, Game


class _Header(msgspec.Struct):
    format: int


_HEADER = msgspec.msgpack.Decoder(_Header)
_GAME = msgspec.msgpack.Decoder(Game, dec_hook=revive)


def save(game: Game) -> bytes:
    return msgspec.msgpack.encode(game)


def load(saved: bytes) -> Game:
    if _HEADER.decode(saved).format > FORMAT:
        raise Refused("This game was saved by a newer Ordinian. Ask the bot's host to update it.")
    return _GAME.decode(saved)


def scratch(game: Game) -> Game:
    """A copy to try things on. It stops at the first roll, draw or reveal."""
    copy = _GAME.decode(save(game))
    copy.move.rehearsal = True
    if game.move.track:
        place = next(n for n, track in enumerate(game.all_tracks) if track is game.move.track)
        copy.move.track = copy.all_tracks[place]
    return copy
