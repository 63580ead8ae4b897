"""Moving on from a question without its answer."""

from rules.core import consent
from rules.core.edits.applying import headline
from rules.engine import frames, runner
from rules.engine.plans import Together
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Game, Picks, Seat, Track
from rules.engine.steps import Ask, Question, Step, Steps, give_up

# By how a step asks, and not by whom it is still asking, which may be a secret.
AT_STAKE = {
    Ask.PRIVATE: "The secret answers that are in would be played, and their results shown, without the rest.",
    Ask.SEALED: "Anyone who is still deciding would lose their chance to react.",
}


def _skippable(game: Game) -> dict[int, Track]:
    others = (track for track in game.tracks if track is not game.track and frames.holds_up(track))
    return {track.serial: track for track in others if frames.waiting_for(game, track)}


class Skip(Question, tag="edit_skip"):
    doing = "skip a step"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [
            Option(str(serial), f"Stop waiting for {frames.waiting_for(game, track, game.label)}")
            for serial, track in _skippable(game).items()
        ]
        nothing = "The game is not waiting for anything."
        return Prompt("Which step do you skip?", options, "step", confirm=True, nothing=nothing)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        track = _skippable(game)[int(picks[0])]
        step, skip = track.steps[-1], MoveOn(seat, track.serial)
        if isinstance(step, Together) and step.manner in AT_STAKE:
            consent.ask(
                game, seat, f"stop waiting for {frames.waiting_for(game, track)}. {AT_STAKE[step.manner]}", [skip]
            )
            return []
        return [skip]

    def lapse(self, game: Game, why: str) -> Steps:
        return give_up(game, self.seat, why)


class MoveOn(Step, tag="move_on"):
    """`serial` names one step of one track, so a skip that waited for consent cannot fall on a later step."""

    seat: Seat
    serial: int

    def run(self, game: Game) -> Steps:
        mine, track = game.track, _skippable(game).get(self.serial)
        if track is None:
            game.tell("The game is no longer waiting for that step, so nothing is skipped.")
            return []
        game.tell(headline(game, self.seat, self.seat, f"stops the wait for {frames.waiting_for(game, track)}"))
        game.move.track = track
        if track.committed or track.owner is None:
            runner.replace_top(track, track.steps[-1].skip(game))
        else:
            frames.drop(track)
        game.move.track = mine
        return []
