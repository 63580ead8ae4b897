"""How often play waits for another person, with standing orders and without. Run with `python -m benchmarks.waits`.

Six players, every set and `reactions: usual`, on the same seeds. A number after the command is how many seeds.
"""

import argparse
import sys
from collections import Counter

from simulation import setups
from simulation.match import Match
from simulation.setups import Request

SEEDS = 6
MOST_WAITS = 2.5  # a turn, with orders
LEAST_SAVING = 0.25
# A game, in both runs. Players who did less would wait less, and prove nothing.
LEAST = {
    "combats": 10,
    "action cards played": 1,
    "secondaries followed": 1,
    "agendas": 1,
    "ballots with votes": 1,
    "objectives_scored": 1,
}


def measure(seeds: int, *, orders: bool) -> tuple[Counter[str], Counter[str]]:
    """The totals, and the waits by cause."""
    totals, causes = Counter[str](), Counter[str]()
    for seed in range(seeds):
        match = Match(setups.open_lobby(Request(players=6, sets="all", reactions="usual"), seed), seed, orders=orders)
        try:
            match.play()
        except Exception as error:
            error.add_note(f"Seed {seed}, {'with' if orders else 'without'} orders, at {match.doing}")
            raise
        totals, causes = totals + match.tally.counts + match.tally.deeds, causes + match.tally.causes
    return totals, causes


def _row(name: str, figures: list[float], digits: int) -> None:
    print(f"{name:<52}" + "".join(f"{figure:>12.{digits}f}" for figure in figures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="?", type=int, default=SEEDS)
    seeds = parser.parse_args().seeds
    if seeds < 1:
        parser.error("it takes at least one seed")
    runs = [measure(seeds, orders=orders) for orders in (False, True)]
    without, with_orders = (totals["waits"] / totals["turns"] for totals, _ in runs)
    saving = 1 - with_orders / without

    print(f"{f'Six players, reactions: usual, seeds 0 to {seeds - 1}':<52}{'no orders':>12}{'orders':>12}")
    for name in ("turns", *LEAST):
        _row(f"{name.replace('_', ' ')} a game", [totals[name] / seeds for totals, _ in runs], 1)
    _row(f"waits a turn (target: at most {MOST_WAITS} with orders)", [without, with_orders], 2)
    print(
        f"Orders save {saving:.0%} of the waits (target: at least {LEAST_SAVING:.0%}).\n\nWaits in 100 turns, by cause"
    )
    for cause, _ in (runs[0][1] + runs[1][1]).most_common():
        _row(cause, [100 * causes[cause] / totals["turns"] for totals, causes in runs], 1)

    idle = any(totals[name] < least * seeds for totals, _ in runs for name, least in LEAST.items())
    sys.exit("A target is missed." if with_orders > MOST_WAITS or saving < LEAST_SAVING or idle else None)


if __name__ == "__main__":
    main()
