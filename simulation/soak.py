"""The long run behind `make soak`: every game must finish, and they must be lively enough to prove something."""

import shlex
import sys
from collections import Counter
from itertools import combinations

from rules import catalog
from simulation import census, runs
from simulation.runs import Job, Report
from simulation.setups import Request

PLAIN, EVERYTHING, LIBERATIONS = 12, 6, 30  # games with no event, with all at once, and of the scenario
# A table that invites what others seldom see: a planet that is purged with a monument on it.
RARE = Request(
    players=3, sets="all", events="monuments, conventions, rapid mobilization", factions="hacan,arborec,jol-nar"
)
RARE_GAMES = 12
LEAST_AVERAGE = 10  # of combats, and of scored objectives


def programme() -> list[Job]:
    """Every event alone and every pair are played too. Each game has its own seed, which picks its players and sets."""
    ids = list(catalog.events)
    requests = [
        *[Request(events="none")] * PLAIN,
        *(Request(events=",".join(chosen)) for size in (1, 2) for chosen in combinations(ids, size)),
        *[Request(sets="all", events="all")] * EVERYTHING,
        *[Request(scenario="liberation")] * LIBERATIONS,
        *[RARE] * RARE_GAMES,
    ]
    # The games that are likeliest to fail come first.
    return [Job(request, seed, counted=True) for seed, request in enumerate(requests)][::-1]


def shortfalls(report: Report) -> list[str]:
    found = [f"{report.games - report.finished} of the games did not finish."] * (report.finished < report.games)
    for name, total in (("combats", report.combats), ("scored objectives", report.objectives_scored)):
        if total < LEAST_AVERAGE * report.games:
            found.append(f"The games average {total / report.games:.2f} {name}, and need {LEAST_AVERAGE}.")
    return found


def never_fired(fired: Counter[str]) -> list[str]:
    """A set-up step or a modifier may be for companion games alone, so only every event needs one that fired."""
    hooks = [name for name in census.watch() if name.split(" · ")[1] in ("action", "trigger") and not fired[name]]
    events = [each.name for each in catalog.events.values() if not any(name.startswith(each.name) for name in +fired)]
    return [f"This never fired: {name}." for name in dict.fromkeys((*hooks, *events))]


def main() -> None:
    report, fired = runs.run_all(programme(), lambda *words: shlex.join([".venv/bin/ordinian", *words]))
    print(*(f"{fired[name]:>12,}  {name}" for name in sorted(+fired)), report.as_text(), sep="\n")
    sys.exit("\n".join(shortfalls(report) + never_fired(fired)) or None)


if __name__ == "__main__":
    main()
