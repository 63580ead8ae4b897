"""A player's two ways into the engine: beginning something, and answering a prompt."""

from rules.engine import frames, runner, snapshots
from rules.engine.errors import Refused, Stale
from rules.engine.move import Undecided, Unforeseeable
from rules.engine.prompts import Option, Prompt
from rules.engine.runner import Asked
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Steps

CANCEL = Option("cancel", "Cancel")


def begin(game: Game, seat: Seat, steps: Steps, **given: str | None) -> None:
    """Start a track, in place of any that the player began and left. `given` answers its prompts by topic."""
    for track in game.tracks:
        if track.owner == seat and not track.committed:
            frames.drop(track)
    runner.settle(game)
    track = game.move.origin = runner.open_track(game, seat, steps)
    track.committed = bool(game.move.public)
    track.given = {topic: typed for topic, typed in given.items() if typed is not None}
    runner.settle(game)
    answer_typed(game, seat, track.given)


def open_to(game: Game, seat: Seat) -> list[Asked]:
    """The player's open questions: the one that they are in the middle of, then the awaited, newest first."""
    theirs = [asked for asked in runner.questions(game) if asked.seat == seat]
    return sorted(theirs, key=lambda a: (a.track is not game.move.origin, not a.manner.awaited, -a.id))


def find(game: Game, seat: Seat, id: int) -> Asked:
    asked = next((asked for asked in open_to(game, seat) if asked.id == id), None)
    if asked is None:
        raise Stale
    return asked


def prompt_of(game: Game, asked: Asked) -> Prompt:
    track = game.move.track = asked.track
    prompt = track.steps[-1].prompt(game, asked.seat)
    game.move.track = None
    if track.owner == asked.seat and not track.committed:
        return prompt.with_exits([*prompt.exits, CANCEL])
    return prompt


def answer(game: Game, seat: Seat, id: int, picks: Picks, prompt: Prompt | None = None) -> None:
    """Check the picks against the prompt as it stands now, then play on. Pass `prompt` if it has just been built."""
    asked = find(game, seat, id)
    if objection := (prompt or prompt_of(game, asked)).objection(picks):
        raise Refused(objection)
    track = game.move.origin = game.move.track = asked.track
    game.move.anonymous = game.move.anonymous or bool(track.steps[-1].unnamed(game))
    del game.room.asked[seat][track.serial]
    if picks == [CANCEL.id]:
        frames.drop(track)
        game.reply(seat, "Cancelled.")
    elif (steps := track.steps[-1].answer(game, seat, picks)) is not None:
        runner.replace_top(track, steps)
    runner.settle(game)
    game.move.rested_at = len(game.move.news)
    if track.owner == seat:
        answer_typed(game, seat, track.given)


def answer_typed(game: Game, seat: Seat, given: dict[str, str]) -> None:
    """Answer the prompts of the player's current track for as long as `given` has text for their topics."""
    while given and (theirs := open_to(game, seat)) and theirs[0].track is game.move.origin:
        prompt = prompt_of(game, theirs[0])
        if prompt.topic not in given:
            return
        answer(game, seat, theirs[0].id, prompt.read(given.pop(prompt.topic)))


def on_topic(game: Game, seat: Seat, *topics: str) -> Asked | None:
    """The player's open question on one of these topics. It becomes their current one."""
    asked = next((asked for asked in open_to(game, seat) if prompt_of(game, asked).topic in topics), None)
    if asked:
        game.move.origin = asked.track
    return asked


def focus(game: Game, seat: Seat, id: int) -> None:
    """Make this the player's current question, if it is still open."""
    game.move.origin = next((asked.track for asked in open_to(game, seat) if asked.id == id), None)


def basket(game: Game, seat: Seat, id: int) -> Picks:
    """A player's picks so far from a long list, to change. They last as long as the prompt."""
    return game.room.baskets.setdefault(seat, {}).setdefault(id, [])


def is_final(game: Game, asked: Asked, prompt: Prompt, picks: Picks) -> bool:
    """Whether this answer would lead straight to a roll, draw or reveal, and so could not be undone freely."""
    copy = snapshots.scratch(game)
    copy.room.asides = [track for track in copy.room.asides if track.serial == asked.track.serial]  # others' deals
    try:
        answer(copy, asked.seat, asked.id, picks, prompt)
    except (Refused, Undecided):
        pass
    except Unforeseeable:
        return True
    return False
