"""Asking several players at once. Each answers ahead on a scratch copy, and the plans are played in rules order."""

from dataclasses import dataclass, replace
from typing import ClassVar

from rules.engine import runner, snapshots
from rules.engine.move import Unforeseeable
from rules.engine.prompts import Option, Prompt
from rules.engine.runner import Script
from rules.engine.state import Game, Picks, Plan, Planned, Seat
from rules.engine.steps import Ask, Step, Steps

BACK = Option("back", "Back")
CAST = "cast"
CHANGE = Option("change", "Change it")


@dataclass
class Rehearsal:
    game: Game  # as it would be
    held: int  # how many of the plan's answers still fit
    prompt: Prompt | None  # the player's next question, if they can answer it ahead


class Together(Step):
    """Nothing on the table changes, and nobody else sees anything, until the last plan is cast."""

    manner: ClassVar[Ask] = Ask.PRIVATE
    cast_label: ClassVar[str] = "Confirm"

    def seats(self, game: Game) -> list[Seat]:
        """Who takes part, in rules order."""
        raise NotImplementedError

    def part(self, game: Game, seat: Seat) -> Steps:
        """One player's share, written as if it were their turn."""
        raise NotImplementedError

    def summary(self, planned: Game, seat: Seat, cast: bool) -> str:
        """What the plan comes to, read from the game as it would then be."""
        raise NotImplementedError

    def run(self, game: Game) -> Steps | None:
        return self.skip(game) if all(plan_of(game, seat).cast for seat in self.seats(game)) else None

    def skip(self, game: Game) -> Steps:
        plans = {seat: plan_of(game, seat) for seat in self.seats(game)}
        return [
            step
            for seat, plan in plans.items()
            if plan.cast
            for step in (*self.part(game, seat), Script(seat, list(plan.answers)))
        ]

    def asks(self, game: Game) -> dict[Seat, Ask]:
        return {seat: Ask.OFFER if plan_of(game, seat).cast else self.manner for seat in self.seats(game)}

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        plan, rehearsal = plan_of(game, seat), self._rehearse(game, seat)
        back = [BACK] if rehearsal.held else []
        if prompt := rehearsal.prompt:
            return replace(prompt, options=[*prompt.options, *prompt.left_out], exits=[*prompt.exits, *back])
        text = self.summary(rehearsal.game, seat, plan.cast)
        if plan.cast:
            return Prompt(text, [], "change", exits=[CHANGE])
        return Prompt(text, [Option(CAST, self.cast_label)], CAST, suggested=[CAST], exits=back, confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> None:
        rehearsal = self._rehearse(game, seat)
        answers = plan_of(game, seat).answers[: rehearsal.held]
        if picks == [BACK.id]:
            plan = Plan(answers[:-1])
        elif rehearsal.prompt:
            plan = Plan([*answers, Planned(rehearsal.prompt.topic, picks)])
        else:
            plan = Plan(answers, cast=True) if picks == [CAST] else Plan()
        game.room.plans.setdefault(game.track.serial, {})[seat] = plan

    def _rehearse(self, game: Game, seat: Seat) -> Rehearsal:
        answers = plan_of(game, seat).answers
        copy, script = snapshots.scratch(game), Script(seat, list(answers))
        track = copy.track
        floor = len(track.steps)
        runner.replace_top(track, [*self.part(copy, seat), script])
        prompt = None
        try:
            runner.advance(copy, track, floor)
            if len(track.steps) > floor and seat in track.steps[-1].asks(copy):
                prompt = track.steps[-1].prompt(copy, seat)
        except Unforeseeable:
            pass
        return Rehearsal(copy, len(answers) - len(script.answers), prompt)


def plan_of(game: Game, seat: Seat) -> Plan:
    return game.room.plans.get(game.track.serial, {}).get(seat) or Plan()
