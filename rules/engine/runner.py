"""Runs the tracks until every one of them is waiting, and numbers the questions that are left."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules.engine import orders
from rules.engine.frames import Frame, paused
from rules.engine.prompts import Prompt
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Planned, Seat, Stage, Track
from rules.engine.steps import Ask, Question, Step, Steps

MOST_STEPS = 20_000  # far beyond any real move; stops a faulty rule from hanging the bot
OWN_TURN = (Ask.OPEN, Ask.PRIVATE)

# Standing conditions, looked at between steps after `Game.recheck`. One may return steps to run next.
CHECKS: list[Callable[[Game], Steps | None]] = []


class Script(Step, tag="script"):
    """Lies under a player's steps, and answers their questions from a plan for as long as it fits."""

    seat: Seat
    answers: list[Planned]
    absent: bool = False  # the table has moved on without the player, so their questions are skipped
    ordered: bool = False  # the answers are a standing order's, which is no barrier to undo

    def run(self, game: Game) -> Steps:
        return []


@dataclass(frozen=True)
class Asked:
    id: int
    seat: Seat
    manner: Ask
    track: Track
    task: str


def open_track(game: Game, owner: Seat | None, steps: Steps, *, aside: bool = False) -> Track:
    track = Track([Frame("track", game.new_id() if not aside else 0), *reversed(steps)], owner)
    (game.room.asides if aside else game.tracks).append(track)
    return track


def replace_top(track: Track, steps: Steps) -> None:
    track.steps[-1:] = reversed(steps)
    track.serial = 0


def advance(game: Game, track: Track, floor: int = 0) -> bool:
    """Run one track until it waits or is down to `floor` steps. Says whether anything ran."""
    game.move.track = track
    for ran in range(MOST_STEPS):
        if game.move.recheck and track.steps and not game.move.rehearsal:
            _check(game, track)
        if len(track.steps) <= floor or game.stage is Stage.ENDED or _is_paused(game, track):
            return ran > 0
        top, game.move.posed = track.steps[-1], None
        if type(top) is Frame:
            game.move.ended.append(top)
        steps = top.run(game)
        if steps is not None:
            replace_top(track, steps)
        elif not (_follow_script(game, track) or _follow_orders(game, track)):
            return ran > 0
    raise RuntimeError(f"A rule loops at {track.steps[-1]!r}")


def _is_paused(game: Game, track: Track) -> bool:
    """Nobody can answer a paused track, so its deadline grows by the length of the pause."""
    if paused(game, track):
        track.paused_at = game.room.now if track.paused_at is None else track.paused_at
    elif track.paused_at is not None:
        track.steps[-1].delay(game.room.now - track.paused_at)
        track.paused_at = None
    return track.paused_at is not None


def _check(game: Game, track: Track) -> None:
    game.move.recheck = False
    for check in CHECKS:
        if game.stage is Stage.PLAYING and (steps := check(game)):
            replace_top(track, [*steps, track.steps[-1]])


def posed(game: Game, top: Step, seat: Seat) -> Prompt:
    """The prompt of a step that `advance` has just stopped at, which may have built it already."""
    known = game.move.posed if isinstance(top, Question) and top.seat == seat else None
    return known or top.prompt(game, seat)


def _follow_script(game: Game, track: Track) -> bool:
    top = track.steps[-1]
    script = next((step for step in reversed(track.steps) if isinstance(step, Script)), None)
    if not script or not (script.answers or script.absent) or top.asks(game).get(script.seat) not in OWN_TURN:
        return False
    if script.absent:
        replace_top(track, top.skip(game))
        return True
    prompt, planned = posed(game, top, script.seat), script.answers[0]
    if prompt.topic != planned.topic or prompt.objection(planned.picks):
        if not game.move.rehearsal:  # a rehearsal reads from what is left how far the plan held
            script.answers.clear()
        return False
    del script.answers[0]
    if not script.ordered:
        game.move.parties.add(script.seat)
    steps = top.answer(game, script.seat, planned.picks)
    if steps is not None:
        replace_top(track, steps)
    return True


def _follow_orders(game: Game, track: Track) -> bool:
    """Only as a question is first put: one that its player has been shown, or that an undo brings back, is theirs."""
    if track.serial or game.move.rehearsal or not game.room.orders:
        return False
    top = track.steps[-1]
    for seat, manner in top.asks(game).items():
        among = orders.about(game, seat, top) if manner in OWN_TURN else []
        if among and (planned := orders.consult(game, among, top, posed(game, top, seat), game)):
            if (steps := top.answer(game, seat, planned.picks)) is not None:
                replace_top(track, steps)
            return True
    return False


def number(game: Game, track: Track) -> None:
    """Give the question on top of a track its serial, if it has none yet."""
    if not track.serial:
        track.serial = game.room.serials = game.room.serials + 1


def settle(game: Game) -> None:
    """Run everything that can run. One track's progress may free or change another."""
    quiet: set[int] = set()
    while track := next((track for track in game.all_tracks if id(track) not in quiet), None):
        quiet = {id(track)} if advance(game, track) else {*quiet, id(track)}
    if game.stage is Stage.ENDED:
        game.tracks, game.room.asides = [], []
    game.move.track = None
    game.tracks = [track for track in game.tracks if track.steps]
    game.room.asides = [track for track in game.room.asides if track.steps]
    _number_prompts(game)


def is_at_rest(game: Game) -> bool:
    """Whether settling again after an answer would only put the same questions. It looks at the standing conditions."""
    move = game.move
    if move.rested_at != len(move.news) or move.rehearsal or not game.tracks:
        return False
    if move.recheck:
        move.track = game.tracks[0]
        _check(game, move.track)
        move.track = None
    return move.rested_at == len(move.news) and not move.recheck and all(each.serial for each in game.all_tracks)


def _number_prompts(game: Game) -> None:
    room = game.room
    earlier, room.asked = room.asked, {}
    for track, step in waiting(game):
        number(game, track)
        for seat in step.asks(game):
            id = earlier.get(seat, {}).get(track.serial)
            if id is None:
                id = room.prompts[seat] = room.prompts.get(seat, 0) + 1
            room.asked.setdefault(seat, {})[track.serial] = id
    serials = {track.serial for track in game.all_tracks}
    room.plans = {serial: plans for serial, plans in room.plans.items() if serial in serials}
    room.baskets = {
        seat: kept
        for seat, baskets in room.baskets.items()
        if (kept := {id: picks for id, picks in baskets.items() if id in room.asked.get(seat, {}).values()})
    }


def waiting(game: Game) -> Iterator[tuple[Track, Step]]:
    """Each track and its top step, with the game set to that track."""
    running = game.move.track
    try:
        for track in game.all_tracks:
            game.move.track = track
            if track.steps and not paused(game, track):
                yield track, track.steps[-1]
    finally:
        game.move.track = running


def questions(game: Game) -> list[Asked]:
    """Every open question of a settled game."""
    return [
        Asked(game.room.asked[seat][track.serial], seat, manner, track, step.task(game))
        for track, step in waiting(game)
        for seat, manner in step.asks(game).items()
    ]


def next_deadline(game: Game) -> int | None:
    return min(filter(None, (step.deadline(game) for _, step in waiting(game))), default=None)


class Fork(Step, tag="fork"):
    """Runs `steps` on a track of their own, so that this one need not wait for them."""

    seat: Seat
    steps: list[AnyStep]

    def run(self, game: Game) -> Steps:
        track = open_track(game, self.seat, self.steps)
        track.committed = True
        if self.seat == game.move.actor:
            game.move.origin = track
        return []
