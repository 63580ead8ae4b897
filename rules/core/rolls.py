"""A single die that cards can react to."""

from rules.engine import dice
from rules.engine.records import Record
from rules.engine.state import Game, Seat
from rules.engine.steps import Steps


class Roll(Record, tag="roll"):
    """`result` is set when it applies; an `after` hook may still change it."""

    seat: Seat
    purpose: str
    result: int = 0
    quiet: bool = False  # the step that reads it announces it

    def apply(self, game: Game) -> Steps:
        self.result = dice.roll(game, "a die roll")
        if not self.quiet:
            game.tell(f"🎲 {self.describe(game)}")
        return []

    def describe(self, game: Game) -> str:
        return f"{game.name(self.seat)} rolls **{self.result}** for {self.purpose}."
