"""An extra action, granted by hand."""

from rules.core import turns
from rules.core.elimination import Eliminations
from rules.core.turns import BeginTurn, EndTurn, NextTurn, TakeTurn, TurnOver
from rules.engine import bounds
from rules.engine.errors import Refused
from rules.engine.frames import Enter
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Question, Step, Steps


def grant(game: Game, seat: Seat) -> bool:
    """Says whether the action is part of the player's current turn. If not, it comes before the next turn."""
    track = next(track for track in game.tracks if track.main)
    if sum(isinstance(step, ExtraAction) for step in track.steps) >= bounds.MOST_EXTRA_ACTIONS:
        raise Refused(f"At most {bounds.MOST_EXTRA_ACTIONS} extra actions can wait to be taken.")
    for place, step in reversed(list(enumerate(track.steps, 1))):
        if (isinstance(step, EndTurn) and step.seat == seat) or isinstance(step, NextTurn):
            if place == len(track.steps):
                track.serial = 0
            track.steps.insert(place, ExtraAction(seat, isinstance(step, EndTurn)))
            return isinstance(step, EndTurn)
    raise Refused("Actions are taken in the action phase.")


class ExtraAction(Question, tag="extra_action"):
    """A turn cannot be declined without passing, so the player is asked first."""

    doing = "take or decline an extra action"

    this_turn: bool

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [Option("take", "Take it", aliases=("yes",)), Option("decline", "Decline", aliases=("no",))]
        return Prompt("You have an extra action.", options, "extra", suggested=["take"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["decline"]:
            game.tell(f"{game.name(seat)} declines their extra action.")
            return []
        game.active, game.acted = seat, False
        turn: list[Step] = [BeginTurn(seat), TakeTurn(seat), Eliminations(), EndTurn(seat), TurnOver(seat)]
        return [TakeTurn(seat), Eliminations()] if self.this_turn else [Enter(turns.FRAME, turn)]
