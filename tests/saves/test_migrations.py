import lzma

import msgspec
import pytest

from rules.engine import snapshots
from rules.engine.errors import Refused
from rules.engine.state import FORMAT
from tests.saves import databases
from tests.saves.databases import GAME
from tests.support.board import Board


def plain(game):
    return msgspec.msgpack.decode(snapshots.save(game))


def later(monkeypatch, *migrations):
    monkeypatch.setattr(snapshots, "MIGRATIONS", [*snapshots.MIGRATIONS, *migrations])
    monkeypatch.setattr(snapshots, "FORMAT", FORMAT + len(migrations))


def test_every_earlier_format_has_a_migration():
    assert len(snapshots.MIGRATIONS) == FORMAT - 1


def test_migrations_run_in_order_from_the_saved_format(monkeypatch):
    game = Board().game
    old = plain(game)
    old["tracks"][0]["steps"][-1]["is"], tag = "old_name", old["tracks"][0]["steps"][-1]["is"]

    def rename(data):
        data["tracks"][0]["steps"][-1]["is"] = tag
        data["round"] += 1

    later(monkeypatch, rename, lambda data: data.update(round=data["round"] * 10))
    loaded = snapshots.load(msgspec.msgpack.encode(old))

    assert loaded == msgspec.structs.replace(game, format=FORMAT + 2, round=20)
    assert snapshots.load(snapshots.save(loaded)) == loaded
    assert snapshots.load(msgspec.msgpack.encode(plain(game) | {"format": FORMAT + 1})).round == 10


@pytest.mark.parametrize("change", [{}, {"round": "first"}, {"memories": [{"is": "not_yet_thought_of"}]}])
def test_a_newer_game_is_refused_whatever_it_holds(change):
    with pytest.raises(Refused, match="newer Ordinian"):
        snapshots.load(msgspec.msgpack.encode(plain(Board().game) | change | {"format": FORMAT + 1}))


def test_a_damaged_game_is_not_taken_for_an_old_one():
    with pytest.raises(msgspec.ValidationError):
        snapshots.load(msgspec.msgpack.encode(plain(Board().game) | {"round": "first"}))


async def test_an_undo_snapshot_is_migrated_like_its_game(monkeypatch, tmp_path):
    path = tmp_path / "games.db"
    path.write_bytes(lzma.decompress(databases.CURRENT.read_bytes()))
    later(monkeypatch, lambda data: data["players"][0].update(goods=data["players"][0].get("goods", 0) + 7))
    async with databases.opened(path) as (database, referee):
        ((person,),) = await database.rows(f"SELECT person FROM moves WHERE game = {GAME} ORDER BY number DESC LIMIT 1")
        assert (await referee.look(GAME)).game.players[0].goods == 7
        await referee.undo(GAME, person)
        game = (await referee.look(GAME)).game
    assert (game.format, game.phase, game.players[0].goods) == (FORMAT + 1, "strategy", 7)


@pytest.mark.parametrize("change", [{"topic": "renamed"}, {"picks": ["renamed"]}])
def test_a_plan_in_words_that_have_changed_is_asked_for_again(change):
    board = Board(picks=("leadership", "imperial", "technology", "trade", "warfare", "politics"))
    board.sol.chooses("trade", "nobody")
    board.xxcha.chooses("follow")
    ((plan,),) = (plans.values() for plans in board.game.room.plans.values())
    plan.answers[0] = msgspec.structs.replace(plan.answers[0], **change)
    board.hacan.chooses("decline")
    assert board.state(board.xxcha).strategy == 2
    board.xxcha.chooses("follow")
    assert board.state(board.xxcha).strategy == 1
