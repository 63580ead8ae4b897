"""`python -m simulation.secrecy GAMES`: under `reactions: sealed`, what a viewer may not know changes nothing they get.

Before a sample of a simulated game's moves, a twin is made that differs in one viewer's blind spots. The viewer must
get the same from both, before the move and after it, unless the move reveals the difference or an order acts.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from unittest import mock

from referee import log
from rules.commands.moves import Command, Play
from rules.core import decks, undo, views
from rules.engine import answers, orders, runner, snapshots
from rules.engine.errors import Refused
from rules.engine.move import Move
from rules.engine.plans import Together
from rules.engine.prompts import Prompt
from rules.engine.runner import Asked
from rules.engine.state import Game, Planned, Seat, Stage
from rules.engine.steps import Ask, Step
from rules.engine.windows import PASS, SEALED
from rules.engine.words import count
from simulation import setups, shown, twins
from simulation.match import MOST_MOVES, Match
from simulation.setups import Request
from simulation.shown import Shown
from simulation.twins import Blind

SHARE = 0.25  # of moves that are checked, besides the first of each kind
THOROUGH = 0.1  # of those, with pictures and autocomplete too
OWN_MOVE = 0.3  # how often the viewer is the one who moves
CLOSINGS = 0.15  # of the checks, if a sealed window is open, that also close it in two ways
HISTORY = 30  # moves kept for an undo
CONTEXT = 200  # characters on each side of a difference


@dataclass
class Findings:
    checks: Counter[str] = field(default_factory=Counter)  # comparisons made, by the kind of secret that differed
    leaks: list[str] = field(default_factory=list)

    def compare(self, one: Shown, other: Shown, where: str) -> None:
        for what in dict.fromkeys([*one, *other]):
            if one.get(what) != other.get(what):
                first, second = repr(one.get(what)), repr(other.get(what))
                at = next((n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), len(first))
                part = slice(max(0, at - CONTEXT), at + CONTEXT)
                self.leaks.append(f"{where}: a difference in {what}\n  {first[part]}\n  {second[part]}")
                return


@dataclass
class Outcome:
    """One move on one game. `shown` is what the viewer gets of it."""

    game: Game
    shown: Shown
    refused: bool = False
    ordered: list[Seat] = field(default_factory=list)  # whose orders answered a question


@contextmanager
def _orders_that_act() -> Iterator[list[Seat]]:
    """A move keeps no trace of that, by design."""
    acted: list[Seat] = []
    consult = orders.consult

    def watched(game: Game, among: list[orders.Order], step: Step, prompt: Prompt, asked_in: Game) -> Planned | None:
        planned = consult(game, among, step, prompt, asked_in)
        acted.extend(order.seat for order in among if planned)
        return planned

    with mock.patch.object(orders, "consult", watched):
        yield acted


def _play(saved: bytes, actor: Seat | None, now: int, command: Command, viewer: Seat | None) -> Outcome:
    game = snapshots.load(saved)
    try:
        with _orders_that_act() as acted:
            play = Play(game, actor, now, command)
            play.finish()
    except Refused as refusal:
        return Outcome(game, {"refusal": str(refusal)}, refused=True)
    return Outcome(game, shown.of_move(play, viewer) | shown.at_a_glance(game, viewer), ordered=acted)


def _is_revealed(before: Game, one: Outcome, other: Outcome, viewer: Seat | None, kinds: list[str]) -> bool:
    """Whether the rules let the viewer tell the two games apart after this move."""
    games = one.game, other.game
    seen = {what for game in games for what in game.move.seen}
    closed = any(_closes_plans(before, game) for game in games)
    return (
        twins.known(one.game, viewer) != twins.known(other.game, viewer)
        or any(game.stage is Stage.ENDED for game in games)
        or ("seed" in kinds and any(game.move.chances for game in games))
        or ("decks" in kinds and any(f"a card from {deck.name}" in seen for deck in decks.DECKS.values()))
        or (closed and not {"plans", "ballots"}.isdisjoint(kinds))
        or _orders_differ(one, other, viewer, kinds)
    )


def _closes_plans(before: Game, after: Game) -> bool:
    together = {track.serial for track, step in runner.waiting(before) if isinstance(step, Together)}
    return not together <= {track.serial for track in after.all_tracks}


def _orders_differ(one: Outcome, other: Outcome, viewer: Seat | None, kinds: list[str]) -> bool:
    """An order can act in one game alone, as a new card ends some. Orders that are not the same can answer apart."""
    first, second = ([seat for seat in each.ordered if seat != viewer] for each in (one, other))
    return first != second or bool(first and "orders" in kinds)


def check_move(
    findings: Findings, saved: bytes, blind: Blind, now: int, command: Command, where: str, *, thorough: bool = False
) -> None:
    twin, kinds = twins.make(saved, blind)
    if not kinds:
        return
    viewer, where = blind.viewer, f"{where}, seen from seat {blind.viewer} with other {', '.join(kinds)}"
    before = snapshots.load(saved)
    if thorough:
        looks = (shown.at_a_glance(g, viewer) | shown.on_request(g, viewer) for g in (before, snapshots.load(twin)))
        findings.compare(next(looks), next(looks), f"Before {where}")
        findings.checks["pictures and autocomplete"] += 1
    one, other = (_play(each, blind.actor, now, command, viewer) for each in (saved, twin))
    if one.refused or other.refused:
        if viewer == blind.actor:  # anybody else's refusal is private
            findings.compare(one.shown, other.shown, where)
    elif _is_revealed(before, one, other, viewer, kinds):
        findings.checks["revealed"] += 1
    else:
        findings.compare(one.shown, other.shown, f"After {where}")
        findings.checks.update(kinds)


def check_closing(findings: Findings, saved: bytes, history: list[undo.Mark], chance: Random, where: str) -> None:
    """Everyone passes in a sealed window, in two orders. Neither the messages nor an undo may show who was last."""
    deciding = [asked for asked in runner.questions(snapshots.load(saved)) if asked.manner is Ask.SEALED]
    chance.shuffle(deciding)
    if len(deciding) < 2 or len({asked.track.serial for asked in deciding}) > 1:
        return
    *early, one, other = deciding
    undoer = chance.choice([None, *(mark.seat for mark in history[-5:] if mark.seat not in (one.seat, other.seat))])
    first, second = (_close(saved, [*early, *last], history, undoer) for last in ((one, other), (other, one)))
    findings.compare(first, second, f"{where}, with seat {one.seat} or {other.seat} the last to pass")
    findings.checks["closers"] += 1


def _close(saved: bytes, deciding: list[Asked], history: list[undo.Mark], viewer: Seat | None) -> Shown:
    game, marks = snapshots.load(saved), list(history)
    seen: Shown = {}

    def move(name: str, seat: Seat, command: Command) -> None:
        game.move = Move()
        play = Play(game, seat, game.room.now + game.room.stopped, command)
        play.finish()
        if play.stands:
            marks.append(log.read(log.write(game, play.serial)).mark(marks[-1].number + 1 if marks else 0))
        seen.update({f"{what} {name}": value for what, value in shown.of_move(play, viewer).items()})
        seen[f"status {name}"] = views.view(game, None)

    for place, asked in enumerate(deciding, 1):
        move(f"after pass {place}", asked.seat, partial(answers.answer, seat=asked.seat, id=asked.id, picks=[PASS.id]))
    if viewer in game.seating:
        with suppress(Refused):
            move("after an undo", viewer, lambda game: undo.request(game, viewer, marks))
    return seen


class Watched(Match):
    """A match that checks each new kind of move, and a `share` of the rest. It is played as it would be unchecked."""

    def __init__(self, game: Game, seed: int, findings: Findings, share: float = SHARE) -> None:
        super().__init__(game, seed)
        self._findings, self._seed, self._share = findings, seed, share
        self._history: list[undo.Mark] = []
        self._moves = 0
        self._met: set[Hashable] = set()

    def _is_new(self) -> bool:
        """Whether no earlier move answered this kind of step with these cards. Chance alone would miss rare ones."""
        steps = frozenset(type(track.steps[-1]) for track in self.game.all_tracks)
        matter = steps, *re.findall(r"[a-z-]+:[a-z-]+", self.doing)
        is_new = matter not in self._met
        self._met.add(matter)
        return is_new

    def _move(self, seat: Seat | None, command: Command) -> float:
        game, self._moves = self.game, self._moves + 1
        chance, where = Random(f"twin {self._seed} {self._moves}"), f"move {self._moves} of seed {self._seed}"
        if game.stage is Stage.PLAYING and (self._is_new() or chance.random() < self._share):
            viewer = seat if chance.random() < OWN_MOVE else chance.choice([None, *game.seating])
            blind, thorough = Blind(viewer, seat, chance), chance.random() < THOROUGH
            doing = f"{where} ({self.doing[:CONTEXT]})"
            check_move(self._findings, self._saved, blind, self._now, command, doing, thorough=thorough)
            if chance.random() < CLOSINGS:
                check_closing(self._findings, self._saved, self._history, chance, f"Before {where}")
        serial, table = game.room.serials, game.table()
        seconds = super()._move(seat, command)
        if game.move.seen or game.table() != table:
            self._history = [*self._history[-HISTORY:], log.read(log.write(game, serial)).mark(self._moves)]
        return seconds


def check_game(findings: Findings, request: Request, seed: int, moves: int = MOST_MOVES, share: float = SHARE) -> None:
    match = Watched(setups.open_lobby(replace(request, reactions=SEALED), seed), seed, findings, share)
    match.start()
    for _ in range(moves):
        if match.game.stage is Stage.ENDED:
            return
        match.step()


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m simulation.secrecy", description="Look for leaks of secrets.")
    parser.add_argument("games", type=int, nargs="?", default=20)
    parser.add_argument("--seed", type=int, default=0, help="the first game's")
    parser.add_argument("--moves", type=int, default=MOST_MOVES, help="stop each game after so many")
    parser.add_argument("--share", type=float, default=SHARE, help="of the moves that are checked")
    parser.add_argument("--players", type=int)
    parser.add_argument("--sets", default="all")
    parser.add_argument("--events")
    parser.add_argument("--factions")
    given = parser.parse_args(arguments)
    request, findings = Request(given.players, given.sets, given.events, given.factions), Findings()
    for seed in range(given.seed, given.seed + given.games):
        earlier = len(findings.leaks)
        try:
            check_game(findings, request, seed, given.moves, given.share)
        except Refused as refusal:
            parser.error(str(refusal))
        print(*findings.leaks[earlier:], f"Seed {seed}: {count(len(findings.leaks) - earlier, 'leak')}.", sep="\n")
    print("Comparisons:", ", ".join(f"{kind} {number}" for kind, number in sorted(findings.checks.items())))
    return 1 if findings.leaks else 0


if __name__ == "__main__":
    sys.exit(main())
