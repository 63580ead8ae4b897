"""A game is kept loaded for its next move, and the save still has the last word."""

import asyncio

import pytest

from cogs.client import now
from referee import spares
from rules.core import points
from rules.engine import snapshots
from rules.engine.errors import Refused
from rules.engine.state import Points


@pytest.fixture
async def ann(server):
    return (await server.start_game())[0]


def score(game):
    game.ledger.append(Points(0, 1, "a test"))


async def loads_in_a_move(server, monkeypatch):
    loaded, load = [], snapshots.load
    with monkeypatch.context() as patch:
        patch.setattr(snapshots, "load", lambda saved: loaded.append(saved) or load(saved))
        await server.bot.referee.move(1, None, score)
    await server.env.settle()
    return len(loaded)


async def test_a_game_in_play_is_not_loaded_during_its_move(server, ann, monkeypatch):
    assert await loads_in_a_move(server, monkeypatch) == 0


async def test_only_so_many_games_are_kept(server, ann, monkeypatch):
    monkeypatch.setattr(spares, "MOST", 0)
    await ann.slash("edit points", add=1)
    assert await loads_in_a_move(server, monkeypatch) == 1


async def test_a_save_that_has_changed_is_played_from_instead(server, ann):
    game = await server.game()
    score(game)
    await server.bot.database.rows("UPDATE games SET state = ?", snapshots.save(game))
    await ann.slash("edit points", add=1)
    assert points.POINTS(await server.game(), 0) == 2


async def test_an_outage_since_the_game_was_loaded_stops_its_clock(server, ann):
    await server.env.advance_time(120)
    stopped = (await server.game()).room.stopped
    await server.bot.database.rows("UPDATE heartbeat SET at = ?", now() - 90)
    await server.bot.referee.beat(starting=True)
    await ann.slash("edit points", add=1)
    assert (await server.game()).room.stopped == stopped + 90


async def test_a_refused_move_leaves_nothing_behind(server, ann):
    def refused(game):
        score(game)
        raise Refused("No.")

    with pytest.raises(Refused):
        await server.bot.referee.move(1, None, refused)
    await ann.slash("edit points", add=1)
    assert points.POINTS(await server.game(), 0) == 1


async def test_a_copy_that_its_reader_changed_is_not_kept(server, ann):
    await server.bot.referee.glance(1, lambda table: score(table.game))
    await ann.slash("edit points", add=1)
    assert points.POINTS(await server.game(), 0) == 1


async def test_a_move_comes_back_before_readers_that_asked_first(server, ann):
    referee, done = server.bot.referee, []

    async def note(name, work):
        await work
        done.append(name)

    await asyncio.gather(
        note("look", referee.look(1)), note("look", referee.look(1)), note("move", referee.move(1, None, score))
    )
    assert done == ["move", "look", "look"]


async def test_waking_many_games_in_a_row_holds_up_no_reply(server, ann):
    referee, woken = server.bot.referee, []

    async def wake_many():
        for number in range(10):
            await referee.wake(1)
            woken.append(number)

    alarm = asyncio.create_task(wake_many())
    await asyncio.gather(*(referee.games.latest_in(1) for _ in range(20)))
    waited_for = len(woken)
    await alarm
    assert waited_for < 5
