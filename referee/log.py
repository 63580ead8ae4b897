"""The move log: for audit, for `/game log`, and to decide what an undo would cost."""

import msgspec
from msgspec import Struct

from rules.core import undo
from rules.engine.move import Chance, News
from rules.engine.state import Game


class Entry(Struct, omit_defaults=True):
    seat: int | None = None
    news: list[News] = []
    chances: list[Chance] = []
    gist: str = ""
    seen: list[str] = []
    parties: list[int] = []
    serial: int = 0
    anonymous: bool = False
    rewind: int | None = None  # the move that this one took back, with all that lay between

    def mark(self, number: int) -> undo.Mark:
        return undo.Mark(number, None if self.anonymous else self.seat, self.gist, self.seen, self.parties, self.serial)


read = msgspec.json.Decoder(Entry).decode


def write(game: Game, serial: int) -> str:
    move = game.move
    news = [News(each.text, each.to) for each in move.news]
    entry = Entry(
        move.actor,
        news,
        move.chances,
        undo.gist(game),
        move.seen,
        sorted(move.parties),
        serial,
        move.anonymous,
        move.rewind,
    )
    return msgspec.json.encode(entry).decode()
