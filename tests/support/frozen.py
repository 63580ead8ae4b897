"""Saved games that are kept as they were written, and a plugin that adds the missing ones under `--freeze`."""

import lzma
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest

from rules.commands import timekeeping
from rules.commands.moves import Play
from rules.engine import answers, runner, snapshots
from rules.engine.plans import Rehearsal
from rules.engine.saved import TAG_FIELD, index_tags
from rules.engine.steps import Step
from simulation import invariants

FOLDER = Path(__file__).parents[1] / "saves"
GAMES = FOLDER / "games.xz"
MOST_CANDIDATES = 12  # for one kind of step, each from another test
ANSWERS = 3

# By tag, then by whether it is from a rehearsal and by test.
CANDIDATES = defaultdict(dict)


class Frozen(msgspec.Struct):
    step: str  # its tag at the time
    source: str  # the test that reached it
    saved: bytes
    exempt: list[str]  # the invariants that the test had broken in setting its scene


def read():
    return msgspec.msgpack.decode(lzma.decompress(GAMES.read_bytes()), type=list[Frozen]) if GAMES.exists() else []


def kinds():
    """By tag, without those that tests make up."""
    return {tag: kind for tag, kind in index_tags().items() if kind.__module__.startswith("rules.")}


def can_wait():
    """Base classes apart, which have no tag of their own."""
    return {
        tag
        for tag, kind in kinds().items()
        if issubclass(kind, Step)
        and not (tag == kind.__name__ and kind.__subclasses__())
        and (kind.asks is not Step.asks or kind.deadline is not Step.deadline)
    }


def tag_of(step):
    return step.__struct_config__.tag


def waiting_at(game):
    return {tag_of(step) for _, step in runner.waiting(game)}


def missing(games):
    return can_wait().difference(*(waiting_at(snapshots.load(each.saved)) for each in games))


def play_on(saved, first):
    """Each state in turn, from the saved one. `first` is the tag of the step to answer first."""
    game = snapshots.load(saved)
    for _ in range(ANSWERS):
        yield game
        questions = runner.questions(game)
        questions.sort(key=lambda asked: (tag_of(asked.track.steps[-1]) != first, not asked.manner.awaited))
        if questions:
            prompt = answers.prompt_of(game, questions[0])
            invariants.check_prompt(prompt)
            game = _answered(game, questions[0], picks_for(prompt))
        elif deadline := runner.next_deadline(game):
            game = _moved(game, None, deadline, timekeeping.catch_up)
        else:
            return
        first = None
    yield game


def picks_for(prompt):
    """The suggestion, or else the first options that fit, or else a way out."""
    picks, total = [], 0
    for option in prompt.options:
        for _ in range(option.most):
            if total < max(prompt.least, 1) and total + option.weight <= prompt.most:
                picks.append(option.id)
                total += option.weight
    tries = [prompt.suggested or picks, *([way.id] for way in prompt.exits), []]
    return next(each for each in tries if not prompt.objection(each))


def _answered(game, asked, picks):
    return _moved(game, asked.seat, game.room.now, lambda game: answers.answer(game, asked.seat, asked.id, picks))


def _moved(game, seat, at, command):
    play = Play(game, seat, at + game.room.stopped, command)
    play.finish()
    return snapshots.load(snapshots.save(play.game))


def broken(saved, first):
    """Plays on, and gives each invariant that fails on the way, with its fault."""
    return {
        check.__name__: fault for game in play_on(saved, first) for check in invariants.CHECKS for fault in check(game)
    }


def pytest_addoption(parser):
    parser.addoption("--freeze", action="store_true", help="keep a saved game for each waiting step that has none")


def pytest_configure(config):
    if config.getoption("freeze"):
        if config.getoption("numprocesses", None):
            raise pytest.UsageError("--freeze needs a single process: leave out -n")
        config.pluginmanager.register(Recorder())


class Recorder:
    def __init__(self):
        self.games = read()
        self.wanted = missing(self.games)

    @pytest.fixture(autouse=True)
    def _record(self, request, monkeypatch):
        finish, rehearse = Play.finish, Rehearsal.play

        def note(game, steps, rehearsed):
            for tag in self.wanted.intersection(map(tag_of, steps)):
                seen, key = CANDIDATES[tag], (rehearsed, request.node.nodeid)
                if key not in seen and sum(each == rehearsed for each, _ in seen) < MOST_CANDIDATES:
                    seen[key] = snapshots.save(game)

        def finished(play, earlier=None):
            finish(play, earlier)
            note(play.game, [step for _, step in runner.waiting(play.game)], False)

        def rehearsed(rehearsal, planned):
            """A question that is answered ahead waits in the real game too, for a player who would wait and see."""
            rehearse(rehearsal, planned)
            if rehearsal.prompt:
                note(rehearsal.game, rehearsal.game.track.steps[-1:], True)

        if "at_random" not in request.node.nodeid:
            monkeypatch.setattr(Play, "finish", finished)
            monkeypatch.setattr(Rehearsal, "play", rehearsed)

    def pytest_terminal_summary(self, terminalreporter):
        added = [best for tag in sorted(CANDIDATES) if (best := _best(tag))]
        if added:
            packed = msgspec.msgpack.encode([*self.games, *added])
            GAMES.write_bytes(lzma.compress(packed))
        terminalreporter.line(f"Saved games: {len(self.games)} were frozen already, and {len(added)} are new.")


def _best(tag):
    """The first that breaks the fewest invariants. One that needs its test's made-up rules is no use."""
    best, known = None, kinds()
    for (rehearsed, source), saved in sorted(CANDIDATES[tag].items()):
        with suppress(Exception):
            if rehearsed:
                game = snapshots.load(saved)
                runner.settle(game)  # a rehearsal does not number its questions
                saved = snapshots.save(_moved(game, None, game.room.now, runner.settle))
            if tag in waiting_at(snapshots.load(saved)) and set(_tags(msgspec.msgpack.decode(saved))) <= known.keys():
                exempt = sorted(broken(saved, tag))
                if not best or len(exempt) < len(best.exempt):
                    best = Frozen(tag, source, saved, exempt)
        if best and not best.exempt:
            break
    return best


def _tags(data):
    if isinstance(data, dict) and TAG_FIELD in data:
        yield data[TAG_FIELD]
    for each in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from _tags(each)
