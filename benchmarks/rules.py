"""How long the rules take over an answer, late in six-player games. Run with `python -m benchmarks.rules`.

It is the CPU time of one move as the referee makes it, on a game that has just been loaded. Saving is not included.
With standing orders a move also plays the answers that they give, so that is measured apart.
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


def measure(*, orders: bool) -> list[float]:
    times: list[float] = []

    def note(game: Game, seconds: float) -> None:
        if game.round >= LATE:
            times.append(seconds * 1000)

    for seed in SEEDS:
        Match(setups.open_lobby(Request(players=6, sets="all"), seed), seed, note, orders=orders).play()
    return times


def report(times: list[float], title: str) -> dict[str, float]:
    measured = {"median": statistics.median(times), "p99": statistics.quantiles(times, n=100)[-1]}
    print(f"{len(times):,} answers from round {LATE} on, in {len(SEEDS)} six-player games with every set, {title}")
    print(*(f"{figure:9.2f} ms  {name}" for name, figure in (measured | {"slowest": max(times)}).items()), sep="\n")
    return measured


def main() -> None:
    targets = ", ".join(f"{name} under {target} ms" for name, target in TARGETS.items())
    both = (
        report(measure(orders=False), f"with no orders (targets: {targets})"),
        report(measure(orders=True), "with standing orders"),
    )
    sys.exit("A target is missed." if any(each[name] >= TARGETS[name] for each in both for name in TARGETS) else None)


if __name__ == "__main__":
    main()
