"""The long run behind `make soak`: every game must finish, and they must be lively enough to prove something."""

import shlex
import sys
from collections import Counter
from itertools import combinations, cycle

from rules import catalog
from rules.catalog.schema import Entry
from simulation import census, runs
from simulation.runs import Job, Report
from simulation.setups import Request

PLAIN, EVERYTHING, LIBERATIONS = 12, 6, 30  # games with no event, with all at once, and of the scenario
VARIANT_GAMES = 4
PAIR_TABLES = (3, 4, 5, 3, 4)  # players; pairs are most of the soak, and larger tables take far longer
# Tables that invite what others seldom see. Any other hook that has not fired gets games of its event alone.
INVITING = {
    "Monuments to the Ages · trigger · fall with the planet": Request(
        players=3, sets="all", events="monuments, conventions, rapid mobilization", factions="hacan,arborec,jol-nar"
    ),
    "Cosmic Phenomenae · modifier · ground slow fighters": Request(
        players=3,
        sets="all",
        events="cosmic phenomenae",
        factions="sol,saar,jol-nar",
        map="44 45 44 45 44 45 27 44 28 45 29 44 30 45 31 44 32 45 0 36 -1 -1 -1 37 0 38 -1 -1 -1 33 0 34 -1 -1 -1 35",
    ),
}
ENCORES, ENCORE_GAMES = 6, 8  # rounds of such games at most, and games in each
LEAST_AVERAGE = 10  # of combats, and of scored objectives
LEAST_GAMES = 10  # for each faction, with events
MOST_IDLE = 0.05  # of the shared cards may never come into effect
SHARED = (
    "action-cards",
    "agendas",
    "attachments",
    "explorations",
    "objectives",
    "planets",
    "promissory-notes",
    "relics",
    "strategy-cards",
    "technologies",
)


def programme() -> list[Job]:
    """Every event alone and every pair are played too. Each game has its own seed, which picks what is left open."""
    ids, factions = list(catalog.events), catalog.factions.values()
    requests = [
        *[Request(events="none")] * PLAIN,
        *(Request(events=id) for id in ids),
        *(Request(size, events=",".join(pair)) for pair, size in zip(combinations(ids, 2), cycle(PAIR_TABLES))),
        *[Request(sets="all", events="all")] * EVERYTHING,
        *[Request(scenario="liberation")] * LIBERATIONS,
        # A faction that borrows its home is never dealt at random.
        *(Request(4, "all", "random 2", home.id) for each in factions for home in each.variants * VARIANT_GAMES),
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
    needed = (name for name in census.watch() if name.split(" · ")[1] in ("action", "trigger"))
    hooks = [name for name in (*needed, *INVITING) if not fired[name]]
    events = [each.name for each in catalog.events.values() if not any(name.startswith(each.name) for name in +fired)]
    return list(dict.fromkeys((*hooks, *events)))


def encore(fired: Counter[str], seed: int) -> list[Job]:
    """More games for whatever has not fired yet. Any change to the rules changes what each seed comes to."""
    alone = {name: Request(players=4, sets="all", events=name.partition(" · ")[0]) for name in never_fired(fired)}
    tables = dict.fromkeys(INVITING.get(name, request) for name, request in alone.items())
    return [Job(table, seed + game, counted=True) for table in tables for game in range(ENCORE_GAMES)]


def is_shared(entry: Entry) -> bool:
    """Whether any faction can meet the card."""
    return entry.kind in SHARED and not getattr(entry, "faction", None)


def idle_cards(played: set[str]) -> tuple[list[str], list[str]]:
    """A report of the cards that never came into effect, and a complaint if too many shared ones did not."""
    lines, complaints = [], []
    for name, shared in (("shared", True), ("other", False)):
        among = [entry for entry in catalog.cards if is_shared(entry) == shared and census.has_effect(entry)]
        idle = census.unplayed(played, among)
        share = f"{len(idle)} of {len(among)} {name} cards never came into effect ({len(idle) / len(among):.1%})"
        lines.append(f"{share}: {', '.join(entry.face for entry in idle)}")
        complaints += [f"{share}, which must be under {MOST_IDLE:.0%}."] * (
            shared and len(idle) >= MOST_IDLE * len(among)
        )
    return lines, complaints


def seldom_played(games: Counter[str]) -> list[str]:
    """A game counts for the faction that began it."""
    first = (each for each in catalog.factions.values() if not each.becomes_from)
    played = {each.name: games[each.id] + games[each.becomes or ""] for each in first}
    return [
        f"{name} finished only {number} games with events." for name, number in played.items() if number < LEAST_GAMES
    ]


def _command(*words: str) -> str:
    return shlex.join([".venv/bin/ordinian", *words])


def main() -> None:
    report, seen = runs.run_all(programme(), _command)
    for _ in range(ENCORES):
        if jobs := encore(seen.fired, report.games):
            print(f"{len(jobs)} more games for: {', '.join(never_fired(seen.fired))}", flush=True)
            more, also = runs.run_all(jobs, _command)
            report, seen = report + more, seen + also
    idle, too_idle = idle_cards(seen.played)
    print(*(f"{seen.fired[name]:>12,}  {name}" for name in sorted(census.watch())), *idle, sep="\n")
    print("Games with events:", ", ".join(f"{faction} {games}" for faction, games in seen.factions.most_common()))
    print(report.as_text())
    silent = (f"This never fired: {name}." for name in never_fired(seen.fired))
    faults = [*shortfalls(report), *silent, *too_idle, *seldom_played(seen.factions)]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
