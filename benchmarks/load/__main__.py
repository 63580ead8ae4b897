"""Measures one bot under load, and exits with 1 if a target is missed. It needs Linux or macOS, and 3 GB of disk."""

import argparse
import asyncio
import json
import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.load import recording, seeding
from benchmarks.load.moves import COLD, Baseline, replay
from benchmarks.load.recording import Recorded
from benchmarks.load.stopwatch import Timed
from host import serving

MB = 1_000_000


class Report:
    def __init__(self) -> None:
        self.missed = False

    def note(self, figure: float, unit: str, what: str) -> None:
        print(f"{figure:9.2f} {unit:2}  {what}", flush=True)

    def check(self, figure: float, unit: str, what: str, limit: float) -> None:
        self.missed |= figure >= limit
        self.note(figure, unit, f"{what} (target: under {limit:.3g}){' MISSED' * (figure >= limit)}")

    def move(self, moves: Sequence[Timed], bare: Sequence[float]) -> None:
        self.note(median(bare) * 1000, "ms", "a bare transaction of the same payload, at the median")
        self.note(median(each.rules for each in moves) * 1000, "ms", "the rules' own time")
        self.note(median(each.cost for each in moves) * 1000, "ms", "a move's cost")
        rest = median(each.cost - each.rules for each in moves) * 1000
        self.check(rest, "ms", "its cost less its own rules' time, against two transactions", 2 * median(bare) * 1000)
        self.note(median(each.elapsed for each in moves) * 1000, "ms", "a move from call to commit, waits included")

    def slowing(self, large: Sequence[Timed], small: Sequence[Timed], what: str) -> None:
        """Move by move, since moves differ from each other by far more than the limit."""
        ratio = median(one.elapsed / other.elapsed for one, other in zip(large, small, strict=True))
        self.check(100 * (ratio - 1), "%", what, 20)

    def clicks(self, acknowledgements: list[float], replies: list[float], backlog: float, cpu: float) -> None:
        self.note(median(acknowledgements) * 1000, "ms", "to acknowledge a click, at the median")
        self.check(max(acknowledgements), "s", "the slowest acknowledgement", 1)
        self.note(median(replies) * 1000, "ms", "from a click to its reply, at the median")
        self.note(max(replies), "s", "the slowest reply")
        self.note(cpu * 1000, "ms", "CPU for a click, with its reply, its messages and simcord")
        self.note(backlog, "s", "from the last click until all had been sent")


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    for name, default, meaning in (
        ("stored", 20_000, "finished games in the database"),
        ("log-rows", 50, "log rows kept for each of those; whole logs would take over 10 GB"),
        ("playing", 200, "games being played"),
        ("rate", 20, "clicks a second, in all"),
        ("seconds", 50, "how long the clicking lasts"),
        ("moves", 400, "moves replayed one at a time, from the end of the game"),
    ):
        parser.add_argument(f"--{name}", type=_positive, default=default, help=f"{meaning} (default: {default})")
    parser.add_argument("--seed", type=int, default=0, help="of the simulated game (default: 0)")
    parser.add_argument("--folder", type=Path, help="on the disk to measure (default: the temporary folder)")
    return parser.parse_args()


def _positive(typed: str) -> int:
    if not typed.isdecimal() or not int(typed):
        raise argparse.ArgumentTypeError("give a whole number from 1 up")
    return int(typed)


def measure(sizes: argparse.Namespace, moves: list[Recorded], folder: Path, report: Report) -> None:
    full, tenth, alone = folder / "full.db", folder / "tenth.db", folder / "alone.db"
    first, clicks = max(1, len(moves) - sizes.moves), sizes.rate * sizes.seconds
    starts = recording.stretches(moves, sizes.playing, -(-clicks // sizes.playing))
    with seeding.filling(full) as sql:
        seeding.store(sql, moves, sizes.stored, sizes.log_rows)
        playing = [(seeding.resume(sql, moves, at), at) for at in starts]
        twins = {id: seeding.resume(sql, moves, at) for id, at in playing}  # for the bare transactions
        games = {"full": (full, seeding.resume(sql, moves, first))}
        games["long"] = full, seeding.resume(sql, moves, first, times=10)
        games[COLD] = full, seeding.resume(sql, moves, first)
    with seeding.filling(tenth) as sql:
        seeding.store(sql, moves, sizes.stored // 10, sizes.log_rows)
        games["tenth"] = tenth, seeding.resume(sql, moves, first)
    with seeding.filling(alone) as sql:
        empty = seeding.bytes_in_use(alone)
        games["alone"] = alone, seeding.resume(sql, moves, first)
    with seeding.filling(folder / "bare.db") as sql:
        twin = seeding.resume(sql, moves, first)

    with closing(Baseline(folder / "bare.db")) as baseline:
        print(f"\nThe last {len(moves) - first:,} moves, one at a time, with {sizes.stored:,} games stored")
        times, bare = asyncio.run(replay(moves[first:], games, partial(baseline.bare, twin)))
        report.move(times["full"], bare)
        report.note(
            median(each.elapsed for each in times[COLD]) * 1000, "ms", "the same, if the game must be loaded first"
        )
        report.slowing(times["full"], times["tenth"], "slower than with a tenth of the games")
        report.slowing(times["long"], times["full"], "slower with ten times the moves")
        report.check((seeding.bytes_in_use(alone) - empty) / MB, "MB", "the finished game, in database pages", 1)

    with closing(Baseline(full)) as baseline:
        print(f"\n{clicks:,} clicks at random moments, {sizes.rate} a second over {sizes.playing} games")
        turns = [divmod(number, sizes.playing) for number in range(clicks)]
        clicked = [(playing[place][0], moves[playing[place][1] + lap]) for lap, place in turns]
        bare = baseline.paced([(twins[game], move) for game, move in clicked[: clicks // 2]], sizes.rate)
    orders = folder / "orders"
    orders.write_bytes(pickle.dumps((full, sizes.rate, [(game, *move.click) for game, move in clicked])))
    # An installed bot has its bytecode.
    caching = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    subprocess.run([sys.executable, "-c", "import bot"], env=caching, check=True)
    command = [sys.executable, "-m", "benchmarks.load.clicking", str(time.time()), str(orders)]
    seen = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    report.check(seen["start_up"], "s", "start-up of a fresh process, with its imports and simcord's", 3)
    report.check(seen["faults"], "", "clicks that made no move, warnings, and messages left unsent", 1)
    report.check(seen["memory"] / MB, "MB", "peak memory, the simulated Discord included", 400)
    report.note(seen["requests"] / clicks, "", "requests a click that count towards Discord's 50 a second")
    print("\nThe first half of them, with no picture drawn")
    report.move([Timed(**each) for each in seen["moves"]], bare)
    report.clicks(**seen["plain"])
    print("\nThe second half, with every picture")
    report.clicks(**seen["drawn"])


def main() -> None:
    sizes, report = _arguments(), Report()
    moves = recording.record(sizes.seed)
    serving.calm_the_collector()  # which also keeps the recording out of a move's cost
    print(
        f"A six-player game with every set: {len(moves):,} moves, ending as a state of {len(moves[-1].after):,} bytes"
    )
    with tempfile.TemporaryDirectory(prefix="ordinian-load-", dir=sizes.folder) as folder:
        measure(sizes, moves, Path(folder), report)
    sys.exit("A target is missed." if report.missed else None)


if __name__ == "__main__":
    main()
