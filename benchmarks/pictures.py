"""How long a map takes to draw, late in a six-player game. Run with `python -m benchmarks.pictures`.

It is the CPU time to build, draw and encode each new board from round 6 of one simulated game, as a bot
that is already running would. The first map after a start, with no tile art cached, is reported apart.
"""

import statistics
import sys
import time

import render
from rules.core import views
from rules.engine.state import Game, Stage
from simulation import setups
from simulation.match import Match
from simulation.setups import Request

SEED = 1
LATE = 6  # the first round that counts
MAPS = 60
ANSWERS_APART = 10  # about one turn
MOST_MILLISECONDS = 250
MOST_BYTES = 1_000_000


def measure(game: Game) -> tuple[float, int]:
    started = time.process_time()
    picture = views.board(game)
    assert picture
    size = len(render.draw(picture))
    return (time.process_time() - started) * 1000, size


def main() -> None:
    match = Match(setups.open_lobby(Request(players=6, sets="all"), SEED), SEED)
    match.start()
    while match.game.round < LATE:
        match.step()
    cold, _ = measure(match.game)
    seen, times, sizes = {views.board(match.game)}, list[float](), list[int]()
    while len(times) < MAPS and match.game.stage is Stage.PLAYING:
        for _ in range(ANSWERS_APART):
            if match.game.stage is Stage.PLAYING:
                match.step()
        if (picture := views.board(match.game)) not in seen:
            seen.add(picture)
            milliseconds, size = measure(match.game)
            times.append(milliseconds)
            sizes.append(size)
    unchanged, _ = measure(match.game)
    p90 = statistics.quantiles(times, n=10)[-1]
    print(f"{len(times)} different maps from round {LATE} on, in a six-player game with every set")
    print(f"{statistics.median(times):7.0f} ms  median")
    print(f"{p90:7.0f} ms  p90 (target: under {MOST_MILLISECONDS} ms)")
    print(f"{max(times):7.0f} ms  slowest")
    print(f"{cold:7.0f} ms  the first after a start")
    print(f"{unchanged:7.0f} ms  a board that has not changed")
    print(f"{max(sizes) / 1000:7.0f} kB  largest (target: under {MOST_BYTES // 1000} kB)")
    sys.exit("A target is missed." if p90 >= MOST_MILLISECONDS or max(sizes) >= MOST_BYTES else None)


if __name__ == "__main__":
    main()
