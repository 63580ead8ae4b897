"""Saved games that are kept as they were written, and a plugin that adds the missing ones under `--freeze`."""

import lzma
from collections import defaultdict
from pathlib import Path

import msgspec
import pytest

from rules.commands import playing, timekeeping
from rules.commands.moves import Play
from rules.engine import answers, runner, snapshots
from rules.engine.plans import Rehearsal
from rules.engine.saved import TAG_FIELD, index_tags
from rules.engine.state import Stage
from rules.engine.steps import Step, Steps
from simulation import invariants

FOLDER = Path(__file__).parents[1] / "saves"
GAMES = FOLDER / "games.xz"
MOST_CANDIDATES = 50  # for one kind of step, each from another test
MOVES = 20

# By tag, then by whether it is from a rehearsal and by test.
CANDIDATES = defaultdict(dict)


class Frozen(msgspec.Struct):
    step: str  # its tag at the time
    source: str  # the test that reached it
    saved: bytes


def read():
    return msgspec.msgpack.decode(lzma.decompress(GAMES.read_bytes()), type=list[Frozen]) if GAMES.exists() else []


def kinds():
    """By tag, without those that tests make up, or the base classes, which have no tag of their own."""
    return {
        tag: kind
        for tag, kind in index_tags().items()
        if kind.__module__.startswith("rules.") and not (tag == kind.__name__ and kind.__subclasses__())
    }


def can_wait():
    """A step waits by returning None from `run`, and mypy holds each to its signature."""
    steps = {tag: kind for tag, kind in kinds().items() if issubclass(kind, Step)}
    return {tag for tag, kind in steps.items() if kind.run.__annotations__["return"] != Steps}


def tag_of(step):
    return step.__struct_config__.tag


def waiting_at(game):
    return {tag_of(step) for _, step in runner.waiting(game)}


def missing(games):
    return can_wait().difference(*(waiting_at(snapshots.load(each.saved)) for each in games))


def play_on(saved, first, moves=MOVES):
    """Raises unless the game is sound for that many moves, or to its end. `first` is the tag of a step to get past."""
    game = snapshots.load(saved)
    invariants.check(game)
    frozen_at = {track.serial for track, step in runner.waiting(game) if tag_of(step) == first}
    for _ in range(moves):
        if game.stage is Stage.ENDED:
            break
        game = snapshots.load(snapshots.save(_next(game, frozen_at)))
        invariants.check(game)
    assert frozen_at.isdisjoint(track.serial for track in game.all_tracks), f"it is still waiting at {first}"


def _next(game, frozen_at):
    """An answer, or else a deadline, or else a companion game's next phase."""
    questions, deadline = runner.questions(game), runner.next_deadline(game)
    awaited = [asked for asked in questions if asked.manner.awaited]
    theirs = [asked for asked in (*awaited, *(() if deadline else questions)) if asked.track.serial in frozen_at]
    if asked := next(iter(theirs or awaited or (() if deadline else questions)), None):
        prompt = answers.prompt_of(game, asked)
        invariants.check_prompt(prompt)
        return moved(game, asked.seat, lambda game: answers.answer(game, asked.seat, asked.id, picks_for(prompt)))
    if deadline:
        return moved(game, None, timekeeping.catch_up, deadline)
    return moved(game, game.seating[0], lambda game: playing.next_phase(game, game.seating[0]))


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


def moved(game, seat, command, at=None):
    play = Play(game, seat, (at or game.room.now) + game.room.stopped, command)
    play.finish()
    return play.game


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
            if not game.companion and not any(track.main for track in game.tracks):
                return  # a test's fragment of a game, with no round to follow it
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
        added = [best for tag in sorted(CANDIDATES) if (best := _best(tag, terminalreporter.line))]
        if added:
            packed = msgspec.msgpack.encode([*self.games, *added])
            GAMES.write_bytes(lzma.compress(packed))
        terminalreporter.line(f"Saved games: {len(self.games)} were frozen already, and {len(added)} are new.")


def _best(tag, report):
    """The first that plays on. A test may have broken an invariant in setting its scene, or made up a rule."""
    faults = []
    for (rehearsed, source), saved in sorted(CANDIDATES[tag].items()):
        try:
            if rehearsed:
                game = snapshots.load(saved)
                runner.settle(game)  # a rehearsal does not number its questions
                saved = snapshots.save(moved(game, None, runner.settle))
            assert tag in waiting_at(snapshots.load(saved)), "it does not wait there"
            assert set(_tags(msgspec.msgpack.decode(saved))) <= kinds().keys(), "it has a made-up step"
            play_on(saved, tag)
        except Exception as fault:
            faults.append(f"  {source}: {fault!r:.200}")
        else:
            return Frozen(tag, source, saved)
    report("\n".join([f"No game that waits at {tag} plays on:", *faults]))
    return None


def _tags(data):
    if isinstance(data, dict) and TAG_FIELD in data:
        yield data[TAG_FIELD]
    for each in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from _tags(each)
