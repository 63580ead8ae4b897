"""What a game does when nobody moves: deadlines pass, caretakers play, and long silences are announced."""

from collections.abc import Collection

from rules.commands import defaults
from rules.core import absence, strategy
from rules.core.turns import TakeTurn
from rules.engine import clock, frames, runner
from rules.engine.clock import HOUR
from rules.engine.errors import Refused
from rules.engine.plans import Together
from rules.engine.state import Game, Plan, Seat, Stage, Track
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import listed, plain

MOST_ANSWERS = 500  # far beyond any real move; stops a faulty rule from hanging the bot


def must_be_running(game: Game) -> None:
    if game.stage is not Stage.PLAYING:
        raise Refused("This game is over." if game.stage is Stage.ENDED else "The game has not started yet.")
    if game.room.paused:
        raise Refused(absence.PAUSED)


def pause(game: Game, by: str) -> None:
    must_be_running(game)
    game.room.paused = True
    game.tell(f"⏸️ {plain(by)} pauses the game. Play, reminders and deadlines stand still until `/game resume`.")


def resume(game: Game, by: str) -> None:
    if not game.room.paused:
        raise Refused("This game is not paused.")
    game.room.paused = False
    game.move.calls_again = True
    game.tell(f"▶️ {plain(by)} resumes the game. Every deadline has grown by the length of the pause.")


def next_due(game: Game) -> int | None:
    """When, on the game's clock, there is next something for `catch_up` or a step to do."""
    if game.room.paused or game.stage is not Stage.PLAYING:
        return None
    times = [runner.next_deadline(game), *_silences(game).values()]
    for track, _ in clock.held_up(game):
        times.append(game.room.now if _in_care(game, track) else _deadline(game, track))
    return min((at for at in times if at is not None), default=None)


def catch_up(game: Game) -> None:
    """Do all that is due."""
    if game.room.paused or game.stage is not Stage.PLAYING:
        return
    _settle(game)
    late: set[Seat] = set()
    while track := next((track for track, _ in clock.held_up(game) if _has_run_out(game, track)), None):
        late |= _time_out(game, track)
        _settle(game)
    for _ in range(MOST_ANSWERS):
        if not any(_stand_in(game, track, late) for track, _ in clock.held_up(game)):
            break
        _settle(game)
    else:
        raise RuntimeError("A caretaker loops")
    for seat, at in _silences(game).items():
        if at <= game.room.now:
            game.room.absences[seat].announced = True
            game.tell(
                f"💤 Play has waited {absence.SILENT_HOURS} hours for {game.name(seat)}. With `/game vacate`, "
                "a majority can give the seat to a caretaker or open it to a replacement."
            )


def _settle(game: Game) -> None:
    game.recheck()
    runner.settle(game)
    clock.note_waits(game)


def _silences(game: Game) -> dict[Seat, int]:
    """When each silence that is still growing will be long enough to announce."""
    growing = {seat: absence.of(game, seat) for seat in clock.openly_awaited(game)}
    limit = game.room.now + absence.SILENT_HOURS * HOUR
    return {seat: limit - each.seconds for seat, each in growing.items() if not each.announced}


def _deadline(game: Game, track: Track) -> int | None:
    """A reaction window keeps its own."""
    return None if any(wait.sealed for wait in clock.waits_on(game, track).values()) else clock.deadline(game, track)


def _has_run_out(game: Game, track: Track) -> bool:
    at = _deadline(game, track)
    return at is not None and at <= game.room.now


def _time_out(game: Game, track: Track) -> set[Seat]:
    """Gives the seats whose parts are now to be judged one by one."""
    step, waits = track.steps[-1], clock.waits_on(game, track)
    game.tell(f"⏰ Time is up for {frames.waiting_for(game, track)}.")
    if isinstance(step, defaults.ONE_BY_ONE):
        _wait_and_see(game, track, waits)
        return set(waits)
    if not _take_default(game, track):
        game.tell(f"No answer is harmless, so I take none and remind {listed(map(game.name, waits))}.")
        for wait in waits.values():
            wait.overdue = wait.nudged = True
    return set()


def _wait_and_see(game: Game, track: Track, seats: Collection[Seat]) -> None:
    game.room.plans.setdefault(track.serial, {}).update({seat: Plan(cast=True) for seat in seats})


def _take_default(game: Game, track: Track) -> bool:
    game.move.track = track
    steps = defaults.harmless(game, track.steps[-1])
    if steps is not None:
        runner.replace_top(track, steps)
    return steps is not None


def _in_care(game: Game, track: Track) -> list[Seat]:
    """A caretaker cannot know a fact, so it leaves those questions to the table."""
    step = track.steps[-1]
    if isinstance(step, Question) and step.anyone:
        return []
    return [seat for seat in clock.waits_on(game, track) if game.has_caretaker(seat)]


def _stand_in(game: Game, track: Track, late: set[Seat]) -> bool:
    """Give one answer for a seat that has a caretaker, or that has just missed its deadline."""
    step, in_care = track.steps[-1], _in_care(game, track)
    if isinstance(step, Together):
        if in_care:
            _wait_and_see(game, track, in_care)
        return bool(in_care)
    if not in_care:
        # Only what the missed question was made of: a new matter, such as a vote, gets its own time.
        script = next((each for each in reversed(track.steps) if isinstance(each, runner.Script)), None)
        theirs = script and script.seat in late and script.seat in clock.waits_on(game, track)
        return bool(theirs) and _take_default(game, track)
    if not track.committed and track.owner is not None:
        frames.drop(track)
    elif not _take_default(game, track):
        runner.replace_top(track, _take_care(game, step))
    return True


def _take_care(game: Game, step: Step) -> Steps:
    """A caretaker plays its strategy card before it passes, as anyone must, so that the others can follow it."""
    if isinstance(step, TakeTurn):
        for card in strategy.held(game, step.seat):
            if not card.exhausted:
                return step.answer(game, step.seat, [card.face])
    return step.skip(game)
