"""Many games, on as many cores as help, and what they came to."""

import gc
import multiprocessing
import os
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from rules.commands import lobby
from rules.engine.state import Stage
from simulation import census, setups
from simulation.census import Census
from simulation.invariants import Broken
from simulation.match import Match
from simulation.setups import Request

GAMES_PER_CORE = 4  # fewer would not repay starting a process
QUIET_SECONDS = 3  # between lines of progress


class Report(msgspec.Struct):
    """Its fields are the command's JSON."""

    games: int
    finished: int = 0
    errors: int = 0
    answers: int = 0
    turns: int = 0
    waits: int = 0
    combats: int = 0
    objectives_scored: int = 0
    seconds: float = 0

    def __add__(self, other: "Report") -> "Report":
        return Report(*map(sum, zip(msgspec.structs.astuple(self), msgspec.structs.astuple(other), strict=True)))

    def as_json(self) -> str:
        return msgspec.json.format(msgspec.json.encode(self).decode())

    def as_text(self) -> str:
        totals = {
            "answers": self.answers,
            "turns": self.turns,
            "waits": self.waits,
            "combats": self.combats,
            "objectives scored": self.objectives_scored,
        }
        lines = [f"{name:<18}{total:>10,}{total / self.games:>10,.1f} a game" for name, total in totals.items()]
        heading = f"{self.finished} of {self.games} finished and {self.errors} failed, in {self.seconds:.1f} s."
        return "\n".join([heading, *lines])


@dataclass(frozen=True)
class Outcome:
    counts: Counter[str]
    census: Census  # empty unless one is being taken
    failure: str | None = None


class Job(NamedTuple):
    request: Request
    seed: int
    counted: bool = False  # take a census


def play(job: Job) -> Outcome:
    if job.counted:
        census.watch()
    match, failure = Match(setups.open_lobby(job.request, job.seed), job.seed, orders=job.request.orders), None
    try:
        match.play()
    except Exception as error:
        what = f"Broken invariant: {error}" if isinstance(error, Broken) else traceback.format_exc().rstrip()
        failure = f"({setups.describe(match.game)}) in round {match.game.round}, at {match.doing}\n{what}"
    result = Counter(errors=1) if failure else Counter(finished=int(match.game.stage is Stage.ENDED))
    return Outcome(match.tally.counts + result, census.take(match.game), failure)


def run(request: Request, games: int, seed: int, command: Callable[..., str]) -> Report:
    """Play the games with seeds from `seed` up. `command` words a command line, given what follows the program.

    Raises `Refused` if no game can be set up as requested. Failures and progress go to stderr.
    """
    lobby.start(setups.open_lobby(request, seed))
    return run_all([Job(request, each) for each in range(seed, seed + games)], command)[0]


def run_all(jobs: Sequence[Job], command: Callable[..., str]) -> tuple[Report, Census]:
    """Gives the totals, and the census."""
    started = shown = time.monotonic()
    totals, seen, games = Counter[str](), Census(), len(jobs)
    for done, (job, outcome) in enumerate(zip(jobs, _outcomes(jobs), strict=True), 1):
        totals, seen = totals + outcome.counts, seen + outcome.census
        if outcome.failure:
            again = command("simulate", "--games", "1", "--seed", str(job.seed), *job.request.flags)
            print(f"Seed {job.seed} failed {outcome.failure}\nTo repeat it: {again}\n", file=sys.stderr)
        if (now := time.monotonic()) - shown >= QUIET_SECONDS and done < games:
            shown, left = now, (now - started) / done * (games - done)
            print(f"{done}/{games} games, {totals['errors']} failed, about {left:.0f} s to go", file=sys.stderr)
    return Report(games, **totals, seconds=round(time.monotonic() - started, 2)), seen


def _outcomes(jobs: Sequence[Job]) -> Iterator[Outcome]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, len(jobs) // GAMES_PER_CORE)
    if workers < 2:
        yield from map(play, jobs)
        return
    # Ctrl-C reaches every process. Only this one heeds it, and leaving the pool ends the others.
    with multiprocessing.get_context("spawn").Pool(workers, _start_worker) as pool:
        yield from pool.imap(play, jobs)


def _start_worker() -> None:
    gc.freeze()  # the catalogue and the rules last for good, and need not be searched for garbage
    signal.signal(signal.SIGINT, signal.SIG_IGN)
