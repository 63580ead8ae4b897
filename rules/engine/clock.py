"""The game's own clock, and how long play has waited for each seat. The caller says what time it is."""

from collections.abc import Iterator

from rules.engine import frames, runner
from rules.engine.state import Absence, Game, Seat, Track, Wait
from rules.engine.steps import Step
from rules.engine.windows import Reactions

HOUR = 3600


def tick(game: Game, now: int, down: int = 0) -> None:
    """Bring the clock up to `now`, less the seconds for which the bot has been `down` since the last move."""
    room = game.room
    elapsed = max(0, now - room.stopped - room.now)
    running = 0 if room.paused else max(0, elapsed - down)
    room.now += running
    room.stopped = now - room.now
    for seat in openly_awaited(game):
        room.absences.setdefault(seat, Absence()).seconds += running


def note_waits(game: Game) -> None:
    """Start a wait for each new question that holds up play, and forget those that are over."""
    room = game.room
    earlier, room.waits = room.waits, {}
    for track, step in runner.waiting(game):
        for seat, manner in step.asks(game).items() if frames.holds_up(track) else ():
            if manner.awaited:
                wait = earlier.get(seat, {}).get(track.serial) or Wait(room.now, bool(step.unnamed(game)))
                room.waits.setdefault(seat, {})[track.serial] = wait


def openly_awaited(game: Game) -> list[Seat]:
    return [seat for seat, waits in game.room.waits.items() if any(not wait.sealed for wait in waits.values())]


def waits_on(game: Game, track: Track) -> dict[Seat, Wait]:
    return {seat: waits[track.serial] for seat, waits in game.room.waits.items() if track.serial in waits}


def held_up(game: Game) -> Iterator[tuple[Track, Step]]:
    """The tracks of play that wait for someone, each with its top step. Business beside the game is left out."""
    return ((track, track.steps[-1]) for track in game.tracks if track.steps and waits_on(game, track))


def deadline(game: Game, track: Track) -> int | None:
    """When the time for a track's question runs out. Anyone may know it."""
    step, waits, hours = track.steps[-1], waits_on(game, track).values(), game.settings.deadline_hours
    if isinstance(step, Reactions):
        return step.closes
    if not hours or all(wait.overdue for wait in waits):
        return None
    return max(wait.since for wait in waits) + hours * HOUR
