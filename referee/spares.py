"""Games that are loaded ahead of their next move. A spare is only a guess: the commit checks it against the save."""

from dataclasses import dataclass

from rules.engine import snapshots
from rules.engine.move import Move
from rules.engine.state import Game, Stage
from storage import games
from storage.games import Row

MOST = 256  # games; it bounds the memory that they take


@dataclass(frozen=True)
class Loaded:
    row: Row
    game: Game
    snapshot: bytes | None = None  # the row's state, packed for undo


class Spares:
    def __init__(self) -> None:
        self._kept: dict[int, Loaded] = {}  # the oldest first

    def take(self, id: int) -> Loaded | None:
        return self._kept.pop(id, None)

    def keep(self, row: Row, game: Game) -> None:
        """`game` was loaded from the row, and nobody will use it again."""
        self.take(row.id)
        if game.stage is Stage.PLAYING and snapshots.save(game) == row.state:
            game.move = Move()
            self._kept[row.id] = Loaded(row, game, games.pack(row.state))
        if len(self._kept) > MOST:
            self.take(next(iter(self._kept)))
