"""Frames: named stretches of play, such as an agenda, that an effect can end early and that always clean up."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from rules.engine.errors import Refused
from rules.engine.saved import AnyRecord, AnyStep
from rules.engine.state import Game, Seat, Track, Zone
from rules.engine.steps import Step, Steps
from rules.engine.words import listed

R = TypeVar("R")

FORGETFUL = ("turn", "phase")  # other frames hand what happened in them to the frame around them
PLAY = "another card"  # a side track that holds this pauses the round


class Frame(Step, tag="frame"):
    """Lies under its steps on the track. Reaching it ends it."""

    cleans_up = True
    kind: str
    id: int
    holds: str = ""  # a deck or pile that no other track may use meanwhile
    records: dict[int, AnyRecord] = {}

    def run(self, game: Game) -> Steps:
        for card in [card for card in game.cards.values() if card.zone is Zone.DRAWN and card.frame == self.id]:
            del game.cards[card.id]
        expire(game, self.kind)
        outer = [frame for frame in on_track(game.track) if frame is not self]
        if outer and self.kind not in FORGETFUL:
            outer[0].records.update(self.records)
        return []


class Enter(Step, tag="enter"):
    """Opens a frame around `steps`, once no other track holds what it needs."""

    kind: str
    steps: list[AnyStep]
    holds: str = ""
    shared: bool = False  # it holds the thing without waiting for others to let go

    def run(self, game: Game) -> Steps | None:
        for track in game.tracks if self.holds and not self.shared else ():
            if track is not game.track and any(frame.holds == self.holds for frame in on_track(track)):
                if game.move.can_refuse:
                    raise Refused(f"Not yet: {self.holds} is in use. {_hold_up(game, track)}")
                return None
        return [*self.steps, Frame(self.kind, game.new_id(), self.holds)]


class Abandon(Step, tag="abandon_frame"):
    """Ends the innermost frame of this kind on its own track. Only the steps that clean up still run."""

    kind: str

    def run(self, game: Game) -> Steps:
        steps = game.track.steps
        depths = [n + 1 for n, step in enumerate(steps) if isinstance(step, Frame) and step.kind == self.kind]
        if depths:
            steps[depths[-1] : -1] = [step for step in steps[depths[-1] : -1] if step.cleans_up]
        return []


def on_track(track: Track) -> Iterator[Frame]:
    """The open frames, innermost first."""
    return (step for step in reversed(track.steps) if isinstance(step, Frame))


def innermost(game: Game) -> Frame:
    return next(on_track(game.track))


def every(game: Game) -> Iterator[Frame]:
    return (frame for track in game.all_tracks for frame in on_track(track))


def find(game: Game, kind: str) -> Frame | None:
    return next((frame for frame in every(game) if frame.kind == kind), None)


def recorded(frame: Frame | None, kind: type[R]) -> Iterator[R]:
    """What has happened of that kind in a frame, or nothing if there is no frame."""
    return (record for record in (frame.records.values() if frame else ()) if isinstance(record, kind))


def recorded_anywhere(game: Game, kind: type[R]) -> Iterator[R]:
    """What has happened of that kind in the open frames of every track."""
    return (record for frame in every(game) for record in frame.records.values() if isinstance(record, kind))


def recorded_since(game: Game, since: int, kind: type[R]) -> Iterator[R]:
    """What has happened of that kind in the innermost frame, after that id was given out."""
    return (record for id, record in innermost(game).records.items() if id > since and isinstance(record, kind))


def cut_short(game: Game, frame: Frame, then: Steps) -> None:
    """Drop what is left of a frame on another track, and run `then` in its place. Inner frames still clean up."""
    track = next(track for track in game.all_tracks if any(step is frame for step in track.steps))
    depth = next(n for n, step in enumerate(track.steps) if step is frame) + 1
    track.steps[depth:] = [*reversed(then), *(step for step in track.steps[depth:] if isinstance(step, Frame))]
    track.serial = 0


def drop(track: Track) -> None:
    """Abandon all of a track's work. Its frames still clean up."""
    track.steps = [step for step in track.steps if isinstance(step, Frame)]
    track.serial = 0


def expire(game: Game, kind: str, owner: Seat | None = None) -> None:
    game.lasting = [effect for effect in game.lasting if effect.until != kind or owner not in (None, effect.owner)]


def holds_up(track: Track) -> bool:
    """Whether anyone but its owner has cause to care about this track."""
    return track.committed or track.owner is None or any(frame.holds for frame in on_track(track))


def beside(game: Game, track: Track | None = None) -> Iterator[Frame]:
    """The open frames of every track but this one, by default the one being run."""
    others = (other for other in game.tracks if other is not (track or game.move.track))
    return (frame for other in others for frame in on_track(other))


def paused(game: Game, track: Track) -> bool:
    """Whether the round must wait for a card that is being played beside it."""
    return track.main and any(frame.holds == PLAY for frame in beside(game, track))


def waiting_for(game: Game, track: Track, name: Callable[[Seat], str] | None = None) -> str | None:
    """What a track waits for, in words that anyone may read: `Sol and Hacan to vote`."""
    if not track.steps or paused(game, track):
        return None
    step, running, game.move.track = track.steps[-1], game.move.track, track
    unnamed, asked, task = step.unnamed(game), step.asks(game), step.task(game)
    game.move.track = running
    seats = [seat for seat in game.seating if seat in asked and asked[seat].awaited]
    return unnamed or (f"{listed(map(name or game.name, seats))} to {task}" if seats else None)


def _hold_up(game: Game, track: Track) -> str:
    waiting = waiting_for(game, track) or "the table"
    return f"Waiting for {waiting}. `/todo` opens your own question; `/edit skip` moves on."
