"""How long the rules take over an answer, late in six-player games. Run with `python -m benchmarks.rules`.

It is the CPU time of one move as the referee makes it, on a game that has just been loaded. Saving is not included.
"""

import statistics
import sys

from rules.engine.state import Game
from simulation import setups
from simulation.match import Match
from simulation.setups import Request

SEEDS = range(6)
LATE = 5  # the first round that counts
TARGETS = {"median": 2, "p99": 20}  # milliseconds


def main() -> None:
    times: list[float] = []

    def note(game: Game, seconds: float) -> None:
        if game.round >= LATE:
            times.append(seconds * 1000)

    for seed in SEEDS:
        Match(setups.open_lobby(Request(players=6, sets="all"), seed), seed, note).play()
    measured = {"median": statistics.median(times), "p99": statistics.quantiles(times, n=100)[-1]}
    print(f"{len(times):,} answers from round {LATE} on, in {len(SEEDS)} six-player games with every set")
    for name, target in TARGETS.items():
        print(f"{measured[name]:9.2f} ms  {name} (target: under {target} ms)")
    print(f"{max(times):9.2f} ms  slowest")
    sys.exit("A target is missed." if any(measured[name] >= TARGETS[name] for name in TARGETS) else None)


if __name__ == "__main__":
    main()
