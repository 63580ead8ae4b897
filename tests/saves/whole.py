"""Frozen games that were played from their first move, and so hold what a test's table lacks."""

import lzma

import msgspec

from rules.commands import playing, timekeeping
from rules.core.agenda import motion
from rules.core.tactical import combat
from rules.engine import frames, orders, snapshots
from rules.engine.state import FORMAT, Phase, Stage
from simulation import setups
from simulation.match import Match
from simulation.setups import Request
from tests.support import frozen
from tests.support.table import SIX_PLAYER_MAP, Table

CURRENT = frozen.FOLDER / f"whole-format-{FORMAT}.xz"
SEEDS = range(10)


def every():
    return sorted(frozen.FOLDER.glob("whole-*.xz"))


def read(path):
    return msgspec.msgpack.decode(lzma.decompress(path.read_bytes()), type=dict[str, bytes])


def freeze():
    paused = _simulated(Request(players=4, sets="all", events="total war, minor factions"), _is_in_combat)
    games = {
        "orders, plans and a trade": _simulated(Request(players=6, sets="all"), _has_private_business),
        "paused in a combat": frozen.moved(paused, None, lambda game: timekeeping.pause(game, "P1")),
        "a vote": _simulated(Request(players=5, sets="pok"), lambda game: frames.find(game, motion.FRAME)),
        "the scenario": _simulated(Request(scenario="liberation"), lambda game: game.round == 3),
        "a companion game": _companion(),
    }
    saved = {name: snapshots.save(game) for name, game in games.items()}
    CURRENT.write_bytes(lzma.compress(msgspec.msgpack.encode(saved)))


def _simulated(request, is_wanted):
    for seed in SEEDS:
        match = Match(setups.open_lobby(request, seed), seed)
        match.start()
        while match.game.stage is Stage.PLAYING:
            if match.game.round > 1 and is_wanted(match.game):
                return snapshots.load(snapshots.save(match.game))
            match.step()
    raise LookupError(f"No game of {request} came to {is_wanted.__name__}")


def _is_in_combat(game):
    fight = combat.current(game)
    return fight and fight.volleys


def _has_private_business(game):
    return (
        any(orders.in_force(game, seat) for seat in game.seating)
        and any(plan.answers for plans in game.room.plans.values() for plan in plans.values())
        and "trade_offer" in frozen.waiting_at(game)
    )


def _companion():
    """The simulator plays only full games."""
    table = Table("sol", "hacan", "xxcha", "?d", events="stellar atomics", decks="bot", map=SIX_PLAYER_MAP)
    table.sol.gets("shard", fragments="2 cultural")
    table.hacan.does(playing.explore_planet, "lodor")
    table.sol.does(playing.reveal_objective, "corner the market")
    table.xxcha.does(playing.score_objective, "corner the market")
    table.sol.does(playing.next_phase, Phase.AGENDA)
    table.sol.does(playing.reveal_agenda, "mutiny", table.sol.seat)
    table.hacan.votes("for", 5)
    return table.game
