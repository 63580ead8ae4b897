"""Reminders and nudges. Each is marked in the game and queued in the same commit, so it is sent once."""

from collections.abc import Iterator, Mapping

from referee import hours
from referee.letters import Reminder
from rules.engine import clock
from rules.engine.state import Game, Seat, Track, Wait
from storage.preferences import Preference

People = Mapping[int, Preference]


def awaited(game: Game) -> dict[Seat, dict[int, Wait]]:
    """The waits that a person could be told of."""
    waits = {} if game.room.paused else game.room.waits
    return {seat: theirs for seat, theirs in waits.items() if not game.has_caretaker(seat)}


def next_due(game: Game, people: People) -> int | None:
    """The time in the world."""
    return min((at for at, *_ in _pending(game, people)), default=None)


def take_due(game: Game, people: People) -> list[Reminder]:
    letters: dict[Seat, Reminder] = {}
    for at, seat, track, wait in _pending(game, people):
        if at <= game.room.now + game.room.stopped:
            if seat not in letters or letters[seat].sealed:  # one for a person, however many their questions
                person = game.room.people[seat].id
                letters[seat] = Reminder(person, seat, track.serial, _text(game, track, wait), wait.sealed)
            reminder = _reminder(game, track, wait, people[game.room.people[seat].id])
            wait.reminded = wait.reminded or (reminder is not None and reminder <= game.room.now)
            wait.nudged = False
    return list(letters.values())


def _deadline(game: Game, track: Track) -> int | None:
    return clock.deadline(game, track) if any(track is each for each in game.tracks) else None


def _reminder(game: Game, track: Track, wait: Wait, preference: Preference) -> int | None:
    """On the game's clock. It comes by half way to a deadline, since one that came after would be no use."""
    if wait.reminded or not preference.remind_after:
        return None
    at, deadline = wait.since + preference.remind_after, _deadline(game, track)
    return at if deadline is None else min(at, (wait.since + deadline) // 2)


def _pending(game: Game, people: People) -> Iterator[tuple[int, Seat, Track, Wait]]:
    room, tracks = game.room, {track.serial: track for track in game.all_tracks}
    for seat, waits in awaited(game).items():
        preference = people[room.people[seat].id]
        for serial, wait in waits.items():
            at = room.now if wait.nudged else _reminder(game, tracks[serial], wait, preference)
            if at is not None:
                yield hours.first_waking(preference, max(at, room.now) + room.stopped), seat, tracks[serial], wait


def _text(game: Game, track: Track, wait: Wait) -> str:
    game.move.track = track
    task = track.steps[-1].task(game).replace("their", "your")
    game.move.track = None
    lead = "⏰ Time is up" if wait.overdue else "🔔 A nudge" if wait.nudged else "🔔 A reminder"
    deadline = _deadline(game, track)
    until = "" if deadline is None else f" You have until {game.when(deadline)}."
    return f"{lead}: the game is waiting for you to {task}.{until}"
