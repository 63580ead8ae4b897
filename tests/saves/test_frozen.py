"""Games and databases that earlier code wrote must load and play on. Mend a failure with a migration."""

import lzma

import pytest

from referee import audit, letters, log
from rules.commands import timekeeping
from rules.core import views
from rules.engine import snapshots
from rules.engine.state import FORMAT, Stage
from simulation import invariants
from simulation.match import Match
from storage.outbox import Outbox
from tests.saves import databases, whole
from tests.saves.databases import FINISHED, GAME
from tests.support import frozen

GAMES = frozen.read()
WHOLE_MOVES = 100


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.step)
def test_a_frozen_game_plays_on(game):
    frozen.play_on(game.saved, game.step)


def test_every_step_that_can_wait_has_a_frozen_game():
    assert not (missing := sorted(frozen.missing(GAMES))), (
        f"No frozen game waits at {', '.join(missing)}. Have a rules test stop there, and run "
        "`make freeze ARGS=<its file>`. If the step never waits, declare that its `run` returns `Steps`."
    )


def test_the_current_versions_are_frozen():
    assert all(path.exists() for path in (databases.CURRENT, databases.EXPORT, whole.CURRENT)), "Run `make freeze`."


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(saved, id=f"{path.stem}: {name}")
        for path in whole.every()
        for name, saved in whole.read(path).items()
    ],
)
def test_a_whole_game_is_shown_and_plays_on(saved):
    game = snapshots.load(saved)
    for seat in (None, *game.seating):
        views.view(game, seat)
    if game.room.paused:
        game = frozen.moved(game, None, lambda game: timekeeping.resume(game, "P1"))
    if game.companion:
        frozen.play_on(saved, None, WHOLE_MOVES)
        return
    match = Match(snapshots.load(snapshots.save(game)), 0)
    for _ in range(WHOLE_MOVES):
        if match.game.stage is Stage.PLAYING:
            match.step()
    assert match.game.winners or match.tally.counts["answers"] > WHOLE_MOVES // 2


@pytest.mark.parametrize("path", databases.exports(), ids=lambda path: path.name)
def test_a_frozen_export_verifies(path):
    assert audit.verify(audit.read(path.read_bytes())).uses


@pytest.mark.parametrize("packed", databases.every(), ids=lambda path: path.stem)
async def test_a_frozen_database_opens_and_plays_on(packed, tmp_path):
    path = tmp_path / "games.db"
    path.write_bytes(lzma.decompress(packed.read_bytes()))
    async with databases.opened(path) as (database, referee):
        outbox = Outbox(database)
        queued = [each for lane in await outbox.lanes() for each in await outbox.waiting_in(lane, 1000)]
        assert {type(letters.decode(each.letter)) for each in queued} >= {letters.Post, letters.Whisper, letters.Status}
        entries = [log.read(entry) async for _, entry in referee.games.log(GAME)]
        assert any(entry.chances for entry in entries)
        earlier = [await referee.games.before(GAME, move) for move, _ in await referee.games.undoable(GAME)]
        assert len(earlier) > 5 and {snapshots.load(each).format for each in earlier} == {FORMAT}

        game = (await referee.look(GAME)).game
        assert game.phase == "action"
        assert (await referee.undo(GAME, game.room.people[entries[0].seat].id)).game.phase == "strategy"
        for _ in range(3):
            _, game = await databases.answer(referee)
            invariants.check(game)
        assert game.phase == "action"
        assert (await referee.export(GAME)).format

        finished = await referee.export(FINISHED)
        assert finished.winners and audit.verify(audit.read(finished.encode())).uses
