"""Asking several players at once. Each answers ahead on a scratch copy, and the plans are played in rules order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rules.engine import orders, runner, snapshots
from rules.engine.move import Undecided, Unforeseeable
from rules.engine.orders import Order
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.runner import Script
from rules.engine.state import Game, Picks, Plan, Planned, Seat
from rules.engine.steps import Ask, Step, Steps

CAST = "cast"
CHANGE = Option("change", "Change it")
WAIT = Option("wait", "Wait and see", aliases=("wait",))


@dataclass
class Rehearsal:
    """A player's part, played on a scratch copy as far as their plan goes."""

    game: Game
    floor: int
    script: Script
    held: list[Planned]  # the answers that still fit
    prompt: Prompt | None = None  # the player's next question, if they can answer it ahead
    exposes: bool = False  # it ends in a roll, draw or reveal

    def play(self, answers: list[Planned]) -> None:
        track, seat = self.game.track, self.script.seat
        self.script.answers, self.prompt = list(answers), None
        try:
            runner.advance(self.game, track, self.floor)
            if len(track.steps) > self.floor and seat in track.steps[-1].asks(self.game):
                self.prompt = runner.posed(self.game, track.steps[-1], seat)
        except Unforeseeable as stop:
            self.exposes = not isinstance(stop, Undecided)
        self.held += answers[: len(answers) - len(self.script.answers)]

    def obey(self, real: Game, wanted: Callable[[Order, Step], bool]) -> None:
        """Go on for as long as the player's orders answer for them."""
        while self.prompt:
            step = self.game.track.steps[-1]
            among = orders.standing(real, self.script.seat, lambda order: wanted(order, step))  # noqa: B023
            if not (planned := orders.consult(real, among, step, self.prompt, self.game)):
                return
            self.play([planned])
            if self.script.answers:  # it was not taken, so the player is asked
                return


class Together(Step):
    """Nothing on the table changes, and nobody else sees anything, until the last plan is cast."""

    manner: ClassVar[Ask] = Ask.OPEN
    cast_label: ClassVar[str] = ""  # if set, a finished plan is cast from its summary rather than at once
    may_wait: ClassVar[bool] = True  # a player may prefer to answer in their turn, having seen those before
    alone: ClassVar[bool] = False  # plans are used even when only one player is asked

    def seats(self, game: Game) -> list[Seat]:
        """Who is asked. It must depend on public facts only."""
        raise NotImplementedError

    def order(self, game: Game) -> list[Seat]:
        """Everyone whose part is played, asked or not, in rules order."""
        return self.seats(game)

    def part(self, game: Game, seat: Seat) -> Steps:
        """One player's share, written as if it were their turn."""
        raise NotImplementedError

    def summary(self, planned: Game, seat: Seat, cast: bool) -> str:
        """What the plan comes to, read from the game as it would then be."""
        told = "".join(f"\n> {news.text.splitlines()[0]}" for news in planned.move.news if news.reaches(seat))
        if not cast:
            return f"There is nothing more to choose.{told}"
        return f"✅ Your answer is in. It is played once the others have answered, and can be changed until then.{told}"

    def run(self, game: Game) -> Steps | None:
        seats = self.seats(game)
        if game.room.orders and not game.track.serial and not game.move.rehearsal:
            self._take_orders(game, seats)
        if all(plan_of(game, seat).cast for seat in seats) or (len(seats) == 1 and not self.alone):
            return self.play(game, self.order(game))
        return None

    def _take_orders(self, game: Game, seats: list[Seat]) -> None:
        """An order makes its owner's plan, or the start of it, which they may change like any other."""
        runner.number(game, game.track)
        for seat in seats:
            if own := orders.about(game, seat, self):
                rehearsal = self._rehearse(game, seat)
                rehearsal.obey(game, lambda order, step: order in own or order.concerns(rehearsal.game, step))  # noqa: B023
                if rehearsal.held:
                    plan = Plan(rehearsal.held, cast=not rehearsal.prompt, ordered=True)
                    game.room.plans.setdefault(game.track.serial, {})[seat] = plan

    def skip(self, game: Game) -> Steps:
        """Those who have not answered have their own questions skipped."""
        silent = [seat for seat in self.seats(game) if not plan_of(game, seat).cast]
        return self.play(game, self.order(game), silent)

    def play(self, game: Game, seats: list[Seat], silent: Sequence[Seat] = ()) -> Steps:
        if game.move.rehearsal and game.track.serial in game.room.plans:
            raise Undecided  # what comes next would show what others have planned
        steps: Steps = []
        for seat in seats:
            plan = plan_of(game, seat)
            answers = list(plan.answers) if plan.cast else []
            steps += [*self.part(game, seat), Script(seat, answers, seat in silent, plan.ordered)]
        return steps

    def asks(self, game: Game) -> dict[Seat, Ask]:
        return {seat: Ask.OFFER if plan_of(game, seat).cast else self.manner for seat in self.seats(game)}

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        plan = plan_of(game, seat)
        rehearsal = game.move.rehearsed = self._rehearse(game, seat)
        if plan.cast:
            waits = rehearsal.prompt and not plan.answers
            text = "✅ You will be asked in your turn." if waits else self.summary(rehearsal.game, seat, True)
            return Prompt(text, [], CHANGE.id, exits=[CHANGE])
        if prompt := rehearsal.prompt:
            own = [way for way in prompt.exits if way.id != BACK.id]
            extra = [BACK] if rehearsal.held else [WAIT] * self.may_wait
            return prompt.with_exits([*own, *extra])
        cast = Option(CAST, self.cast_label or "Done")
        text = self.summary(rehearsal.game, seat, False)
        return Prompt(text, [cast], CAST, suggested=[CAST], exits=[BACK] * bool(rehearsal.held), confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> None:
        rehearsal, game.move.rehearsed = game.move.rehearsed or self._rehearse(game, seat), None
        earlier = plan_of(game, seat)
        for order in orders.about(game, seat, self) if earlier.ordered and (earlier.cast or picks == [BACK.id]) else ():
            orders.lapse(game, order, "you are answering for yourself")
        if earlier.cast:
            plan = Plan()
        elif picks == [BACK.id]:
            plan = Plan(rehearsal.held[:-1])
        elif rehearsal.prompt and picks != [WAIT.id]:
            rehearsal.play([Planned(rehearsal.prompt.topic, picks)])
            # An order about this whole step has had its chance. Others answer what comes up on the way.
            rehearsal.obey(
                game, lambda order, step: order.concerns(rehearsal.game, step) and not order.concerns(game, self)
            )
            if rehearsal.exposes and game.move.rehearsal:
                raise Unforeseeable
            plan = Plan(rehearsal.held, cast=not rehearsal.prompt and not self.cast_label)
        else:
            plan = Plan(rehearsal.held, cast=True)
        game.room.plans.setdefault(game.track.serial, {})[seat] = plan

    def _rehearse(self, game: Game, seat: Seat) -> Rehearsal:
        copy = snapshots.scratch(game)
        rehearsal = Rehearsal(copy, len(copy.track.steps), Script(seat, []), [])
        runner.replace_top(copy.track, [*self.part(copy, seat), rehearsal.script])
        rehearsal.play(plan_of(game, seat).answers)
        return rehearsal


def plan_of(game: Game, seat: Seat) -> Plan:
    return game.room.plans.get(game.track.serial, {}).get(seat) or Plan()
