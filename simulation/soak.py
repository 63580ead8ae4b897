"""The long run behind `make soak`: every game must finish, and they must be lively enough to prove something."""

import sys

from simulation import runs
from simulation.runs import Report
from simulation.setups import Request

GAMES = 200
LEAST_AVERAGE = 10  # of combats, and of scored objectives


def shortfalls(report: Report) -> list[str]:
    found = [f"{report.games - report.finished} of the games did not finish."] * (report.finished < report.games)
    for name, total in (("combats", report.combats), ("scored objectives", report.objectives_scored)):
        if total < LEAST_AVERAGE * report.games:
            found.append(f"The games average {total / report.games:.2f} {name}, and need {LEAST_AVERAGE}.")
    return found


def main() -> None:
    report = runs.run(Request(), GAMES, 0, lambda *words: " ".join([".venv/bin/ordinian", *words]))
    print(report.as_text())
    sys.exit("\n".join(shortfalls(report)) or None)


if __name__ == "__main__":
    main()
