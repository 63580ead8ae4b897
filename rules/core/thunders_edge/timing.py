"""When the expansion's rules apply, and the end of a turn, at which several of them are used."""

from rules.core.elimination import Eliminations
from rules.core.turns import EndTurn, TakeTurn
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Game, Picks, Seat, Track
from rules.engine.steps import Step, Steps

NO_MORE = Option("nothing", "Take no further action", aliases=("none", "nothing"))


def in_force(game: Game) -> bool:
    return "te" in game.sets and not game.companion


def _round(game: Game) -> Track:
    return next(track for track in game.tracks if track.main)


def is_ending_turn(game: Game, seat: Seat) -> bool:
    """Whether the player's action is over, and nothing else is half done. `/act` can ask at any moment."""
    if game.companion or game.active != seat or not game.acted:
        return False
    track = _round(game)
    if track is not game.move.track:
        return isinstance(track.steps[-1], EndTurn)
    return not any(isinstance(step, TakeTurn) for step in track.steps)


def grant_action(game: Game, seat: Seat) -> None:
    """Put one more action before the end of this turn. It is part of the round, even if granted from beside it."""
    track = _round(game)
    end = next(place for place, step in enumerate(track.steps) if isinstance(step, EndTurn))
    track.steps.insert(end + 1, AnotherAction(seat))
    track.serial = 0


class AnotherAction(Step, tag="another_action"):
    seat: Seat

    def run(self, game: Game) -> Steps:
        game.acted = False
        return [TakeAnotherAction(self.seat), Eliminations()]


class TakeAnotherAction(TakeTurn, tag="take_another_action"):
    """Passing is not an action, so it is not on offer."""

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        usual = super().prompt(game, seat)
        options = [option for option in (*usual.options, *usual.left_out) if option.id != "pass"]
        return Prompt("**You may take another action.**", options, usual.topic, exits=[NO_MORE])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return self.skip(game) if picks == [NO_MORE.id] else super().answer(game, seat, picks)

    def skip(self, game: Game) -> Steps:
        game.acted = True
        game.tell(f"{game.name(self.seat)} takes no further action.")
        return []
