"""How long battle odds take. Run with `python -m benchmarks.odds`."""

import statistics
import timeit
from functools import partial

import rules

# Each fleet fights a copy of itself. With a name come the number of runs and the fleet.
BATTLES = {
    "9 mixed ships": (200, {"war-sun": 1, "dreadnought": 2, "carrier": 1, "destroyer-ii": 2, "fighter": 3}),
    "every ship in the box, 16 fighters, 6 PDS": (
        5,
        {
            "war-sun": 2, "flagship": 1, "dreadnought": 5, "carrier": 4, "cruiser": 8, "destroyer-ii": 8,
            "fighter": 16, "pds": 6,
        },
    ),
    "50 ships, 16 that sustain (the limit)": (1, {"advanced-carrier-ii": 16, "destroyer": 12, "fighter": 22}),
}  # fmt: skip


def main() -> None:
    for name, (runs, fleet) in BATTLES.items():
        seconds = timeit.repeat(partial(rules.battle_odds, fleet, fleet), number=1, repeat=runs)
        print(f"{statistics.median(seconds) * 1000:9.1f} ms  {name} (median of {runs})")


if __name__ == "__main__":
    main()
