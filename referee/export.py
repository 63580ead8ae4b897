"""A game's record as a file. These fields are a public format, described in docs/exports.md."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from referee import log
from rules.core import views
from rules.engine.state import Game, Stage

FORMAT = "ordinian-export"
VERSION = 1

Whole = Annotated[int, Meta(ge=0, le=2**53)]


class Player(Struct):
    seat: int
    name: str
    faction: str | None
    colour: str | None
    points: int


class Told(Struct):
    """What one move told everyone. It has no number and no author: they would give away the moves made in private."""

    at: datetime
    text: str


class Use(Struct):
    counter: Whole
    purpose: str
    among: Annotated[int, Meta(ge=1, le=2**53)]
    result: Whole
    at: datetime
    undone: bool


class Dice(Struct):
    seed: Annotated[str, Meta(pattern=r"\A([0-9a-f]{2}){1,64}\Z")]
    seal: str
    count: Whole
    uses: list[Use]


class Export(Struct):
    format: str
    version: int
    game: int
    name: str
    mode: str
    sets: list[str]
    events: list[str]
    stage: str
    round: int
    players: list[Player]
    winners: list[int]
    fingerprint: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
    log: list[Told]
    dice: Dice | None  # None until the game ends

    def encode(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self)) + b"\n"


def build(id: int, game: Game, history: Sequence[tuple[int, int, str]]) -> Export:
    """It is the same whoever asks. `history` is every move, oldest first, as its number, time and entry."""
    view = views.view(game, None)
    moves = [(number, datetime.fromtimestamp(at, UTC), log.read(entry)) for number, at, entry in history]
    told = (Told(at, "\n".join(news.text for news in entry.news if news.to is None)) for _, at, entry in moves)
    points = {each.seat: each.points for each in view.players}
    return Export(
        format=FORMAT,
        version=VERSION,
        game=id,
        name=game.settings.name,
        mode=game.settings.mode.value,
        sets=list(game.sets),
        events=list(game.events),
        stage=game.stage.value,
        round=game.round,
        players=[
            Player(seat, game.room.people[seat].name, player.faction, player.colour, points.get(seat, 0))
            for seat, player in game.players.items()
        ],
        winners=list(game.winners),
        fingerprint=view.fingerprint,
        log=[each for each in told if each.text],
        dice=_dice(game, moves) if game.stage is Stage.ENDED else None,
    )


def _dice(game: Game, moves: Sequence[tuple[int, datetime, log.Entry]]) -> Dice:
    undone = {lost for number, _, entry in moves if entry.rewind for lost in range(entry.rewind, number)}
    uses = [
        Use(chance.counter, chance.purpose, chance.among, chance.result, at, number in undone)
        for number, at, entry in moves
        for chance in entry.chances
    ]
    # The count and the seal come from the game and not from its log, so a use that was never logged shows.
    return Dice(game.room.seed.hex(), game.room.seal, game.room.chances, uses)
