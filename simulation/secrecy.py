"""`python -m simulation.secrecy`: under `reactions: sealed`, what a viewer may not know changes nothing they get.

Before a sample of a simulated game's moves, a twin is made that differs in one viewer's blind spots. The viewer must
get the same from both, before the move and after it, unless the move reveals the difference or an order acts.
A full run plays each of `TABLES`, and also fails if some kind of secret was never changed.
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
from rules.core.agenda import motion
from rules.core.map_building import Building
from rules.core.tactical.course import Course
from rules.core.trade import exchange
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
from simulation import choices, setups, shown, twins
from simulation.choices import Choice
from simulation.match import MOST_MOVES, Match
from simulation.setups import Request
from simulation.shown import Shown
from simulation.twins import Blind

SHARE = 0.08  # of moves that are checked, besides the first of each kind
THOROUGH = 0.1  # of those, with pictures and autocomplete too
OWN_MOVE = 0.3  # how often the viewer is the one who moves
CLOSINGS = 0.15  # of the checks, if a sealed window is open, that also close it in two ways
DEALINGS = 0.1  # of the checks, that also try a private move
COMPANION_MOVES = 600  # such a game has no end of its own
COMPANION_SHARES = 5  # its moves are few and cheap
HISTORY = 30  # moves kept for an undo
CONTEXT = 200  # characters on each side of a difference

CLOSERS, PICTURES, AT_A_TABLE = "closers", "pictures and autocomplete", "companion games"
KINDS = (*twins.DISGUISES, choices.ANSWERS, choices.DEALINGS, CLOSERS, PICTURES, AT_A_TABLE)
# By seed, in turn, each with whether it is a companion game. They seat whoever looks at or hides cards.
TABLES = (
    (Request(4, "all", "hidden-agenda", "firmament, yssaril", map="build"), False),
    (Request(5, "all", "hidden-agenda", "firmament"), True),
    (Request(4, "all", "age-of-commerce", "hacan, naalu, ral-nel"), False),
    (Request(3, "base", "none", "xxcha, mentak", map="build"), False),
    (Request(5, "all", "hidden-agenda, total-war", "xxcha, nekro, empyrean"), False),
    (Request(4, "pok, codices", "none", "keleres, mahact, naalu"), False),
    (Request(6, "all", "hidden-agenda"), True),
    (Request(4, "all", "random 3", "deepwrought, crimson, last-bastion", map="build"), False),
    (Request(6, "all", "random 2"), False),
    (Request(4, "all", "all", "firmament"), False),
    (Request(4, "all", "random 4"), True),
    (Request(scenario="liberation"), False),
)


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
    """One move on one game."""

    game: Game
    play: Play | None = None  # None if it was refused
    refusal: str = ""
    ordered: list[Seat] = field(default_factory=list)  # whose orders answered a question

    def shown_to(self, viewer: Seat | None) -> Shown:
        if self.play is None:
            return {"refusal": self.refusal}
        return shown.of_move(self.play, viewer) | shown.at_a_glance(self.game, viewer)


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


def _play(saved: bytes, actor: Seat | None, now: int, command: Command) -> Outcome:
    game = snapshots.load(saved)
    try:
        with _orders_that_act() as acted:
            play = Play(game, actor, now, command)
            play.finish()
    except Refused as refusal:
        return Outcome(game, refusal=str(refusal))
    return Outcome(game, play, ordered=acted)


def _is_revealed(before: Game, one: Outcome, other: Outcome, viewer: Seat | None, kinds: list[str]) -> bool:
    """Whether the rules let the viewer tell the two games apart after this move. `other` is the twin's."""
    games = one.game, other.game
    seen = {what for game in games for what in game.move.seen}
    closed = any(_closes_plans(before, game) for game in games)
    drawn = any(f"a card from {deck.name}" in seen for deck in decks.DECKS.values())
    tiles, other_tiles = (game.used_tiles for game in games)
    shows = {
        "seed": any(game.move.chances for game in games),
        "stacked cards": drawn,
        "face-down cards": drawn,
        "plans": closed,
        "votes spent": closed,
        "ballots": any(motion.current(game) is None for game in games),
        "trades": exchange.BARRIER in seen or before.recall(exchange.Fees) != one.game.recall(exchange.Fees),
        "typed moves": other.game.recall(Course).landings is None,
        "tiles": tiles != other_tiles and len(tiles) == len(other_tiles),  # how soon one is placed may not differ
    }
    return (
        any(shows.get(kind) for kind in kinds)
        or twins.known(one.game, viewer) != twins.known(other.game, viewer)
        or any(game.stage is Stage.ENDED for game in games)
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
    findings.checks.update([*kinds, *[AT_A_TABLE] * before.companion, *[PICTURES] * thorough])
    other = _play(twin, blind.actor, now, command)
    # A refusal is private, so with one there is nothing for anybody else to see.
    one = _play(saved, blind.actor, now, command) if other.play or viewer == blind.actor else other
    is_made = bool(one.play and other.play)
    is_alike = not _is_revealed(before, one, other, viewer, kinds) if is_made else viewer == blind.actor
    if thorough or not (is_alike and is_made):
        first, second = (
            shown.at_a_glance(game, viewer) | (shown.on_request(game, viewer) if thorough else {})
            for game in (before, snapshots.load(twin))
        )
        findings.compare(first, second, f"Before {where}")
    if is_alike:
        findings.compare(one.shown_to(viewer), other.shown_to(viewer), f"After {where}")


def check_choice(findings: Findings, saved: bytes, choice: Choice, now: int, chance: Random, where: str) -> None:
    before = snapshots.load(saved)
    viewer = chance.choice([None, *(seat for seat in before.seating if seat not in choice.seats)])
    one, other = (_play(saved, choice.seats[0], now, command) for command in (choice.one, choice.other))
    if one.play and other.play and not _is_revealed(before, one, other, viewer, []):
        where = f"{where}, seen from seat {viewer} with other {choice.kind} of seat {choice.seats[0]}"
        findings.compare(one.shown_to(viewer), other.shown_to(viewer), where)
        findings.checks[choice.kind] += 1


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
    findings.checks[CLOSERS] += 1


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


def _is_rare(game: Game) -> bool:
    """Whether there is a secret that lasts for only a few moves of a game."""
    vote = motion.current(game)
    return bool(vote and vote.secret and vote.counted) or bool(game.recall(Building).hands)


class Watched(Match):
    """A match that checks each new kind of move, and a `share` of the rest. It is played as it would be unchecked."""

    checks_itself = False  # that is the soak's job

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
        if game.stage is Stage.PLAYING and (self._is_new() or _is_rare(game) or chance.random() < self._share):
            viewer = seat if chance.random() < OWN_MOVE else chance.choice([None, *game.seating])
            blind, thorough = Blind(viewer, seat, chance), chance.random() < THOROUGH
            doing = f"{where} ({self.doing[:CONTEXT]})"
            check_move(self._findings, self._saved, blind, self._now, command, doing, thorough=thorough)
            if chance.random() < CLOSINGS:
                check_closing(self._findings, self._saved, self._history, chance, f"Before {where}")
            private = list(choices.of_a_card(game, chance))
            if chance.random() < DEALINGS:
                private.append(choices.beside_the_game(game, chance))
            for choice in private:
                check_choice(self._findings, self._saved, choice, self._now, chance, f"In place of {where}")
        serial, table = game.room.serials, game.table()
        seconds = super()._move(seat, command)
        if game.move.seen or game.table() != table:
            self._history = [*self._history[-HISTORY:], log.read(log.write(game, serial)).mark(self._moves)]
        return seconds


def check_game(
    findings: Findings,
    request: Request,
    seed: int,
    moves: int = MOST_MOVES,
    share: float = SHARE,
    *,
    companion: bool = False,
) -> None:
    open_lobby = setups.open_companion if companion else setups.open_lobby
    share *= COMPANION_SHARES if companion else 1
    match = Watched(open_lobby(replace(request, reactions=SEALED), seed), seed, findings, share)
    match.start()
    for _ in range(min(moves, COMPANION_MOVES) if companion else moves):
        if match.game.stage is Stage.ENDED:
            return
        match.step()


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m simulation.secrecy", description="Look for leaks of secrets.")
    parser.add_argument("games", type=int, nargs="?", default=len(TABLES))
    parser.add_argument("--seed", type=int, default=0, help="the first game's")
    parser.add_argument("--moves", type=int, default=MOST_MOVES, help="stop each game after so many")
    parser.add_argument("--share", type=float, default=SHARE, help="of the moves that are checked")
    table = parser.add_argument_group("a table of your own, in place of the one that each seed has")
    table.add_argument("--players", type=int)
    for flag in ("--sets", "--events", "--factions", "--map"):
        table.add_argument(flag)
    table.add_argument("--companion", action="store_true")
    given, findings = parser.parse_args(arguments), Findings()
    own = Request(given.players, given.sets, given.events, given.factions, map=given.map)
    tables = [(replace(own, sets=own.sets or "all"), given.companion)] if own.flags or given.companion else TABLES
    for seed in range(given.seed, given.seed + given.games):
        earlier, (request, companion) = len(findings.leaks), tables[seed % len(tables)]
        try:
            check_game(findings, request, seed, given.moves, given.share, companion=companion)
        except Refused as refusal:
            parser.error(str(refusal))
        found = findings.leaks[earlier:]
        print(*found, f"Seed {seed}: {count(len(found), 'leak')}.", sep="\n", flush=True)
    print("Comparisons, by what was changed:", *(f"{findings.checks[kind]:>7} {kind}" for kind in KINDS), sep="\n")
    is_full = tables is TABLES and given.games >= len(TABLES)
    if untried := [kind for kind in KINDS if is_full and not findings.checks[kind]]:
        print(f"Never tried: {', '.join(untried)}.")
    return 1 if findings.leaks or untried else 0


if __name__ == "__main__":
    sys.exit(main())
