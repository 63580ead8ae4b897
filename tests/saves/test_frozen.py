"""Games and databases that earlier code wrote must load and play on. Mend a failure with a migration."""

import lzma

import pytest

from referee import letters, log
from rules.engine import snapshots
from rules.engine.state import FORMAT
from simulation import invariants
from storage.outbox import Outbox
from tests.saves import databases
from tests.saves.databases import GAME
from tests.saves.unfrozen import UNFROZEN
from tests.support import frozen

GAMES = frozen.read()


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.step)
def test_a_frozen_game_plays_on(game):
    faults = frozen.broken(game.saved, game.step)
    assert faults.keys() <= set(game.exempt), f"{faults}, in a game from {game.source}"


def test_every_step_that_can_wait_has_a_frozen_game():
    missing = frozen.missing(GAMES)
    assert not (unfrozen := sorted(missing - UNFROZEN)), (
        f"No frozen game waits at {', '.join(unfrozen)}. Have a rules test stop there, and run "
        "`make freeze ARGS=<its file>`. If no game can, give the reason in tests/saves/unfrozen.py."
    )
    assert not UNFROZEN - missing, "Take these out of tests/saves/unfrozen.py."


def test_the_current_versions_have_a_frozen_database():
    assert databases.CURRENT.exists(), "Run `make freeze`."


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
