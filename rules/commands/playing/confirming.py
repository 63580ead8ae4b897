"""What `/move` and `/produce` share: the question that an order answers, and showing it before it is carried out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rules.core import galaxy, limits
from rules.core.tactical import course
from rules.core.tactical.action import ChooseSystem
from rules.core.tactical.course import Course
from rules.core.tactical.movement import ChooseShips
from rules.core.tactical.stowing import Embark
from rules.core.turns import TakeTurn
from rules.engine import answers, frames, runner, snapshots
from rules.engine.errors import Refused
from rules.engine.prompts import Option, Prompt
from rules.engine.runner import Asked
from rules.engine.state import Game, Picks, Seat, SystemId
from rules.engine.steps import Question, Steps

YES = "confirm"
CONFIRM = Option(YES, "Confirm", aliases=("yes", "go"))
MOST_PROBLEMS = 5


@dataclass
class Order:
    """A typed order as it was understood. `carry_out` is given the option that confirmed it."""

    asked: Asked
    lines: list[str]
    carry_out: Callable[[str], None]
    other_way: Option | None = None  # confirms it, but leaves its last part to be asked


class Confirm(Question):
    """It lapses once the question that the order would answer has been answered some other way."""

    doing = "confirm an order"

    typed: str
    where: str | None
    shown: str = ""
    other_way: tuple[str, str] | None = None
    serial: int = 0

    def read(self, game: Game) -> Order:
        raise NotImplementedError

    def put(self, game: Game) -> None:
        order = self.read(game)
        self.shown, self.serial = "\n".join(order.lines), order.asked.track.serial
        self.other_way = (order.other_way.id, order.other_way.label) if order.other_way else None
        answers.begin(game, self.seat, [self])

    def run(self, game: Game) -> Steps | None:
        return None if any(track.serial == self.serial for track in game.tracks) else []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [CONFIRM, *([Option(*self.other_way)] if self.other_way else [])]
        return Prompt(
            f"{self.shown}\n-# Nothing happens until you confirm.", options, YES, suggested=[YES], confirm=True
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> None:
        frames.drop(game.track)
        order = self.read(game)
        if "\n".join(order.lines) != self.shown:
            raise Refused("Things have changed since I read that order. Type it again.")
        order.carry_out(picks[0])


def refuse(understood: Sequence[str], problems: Iterable[str]) -> Refused:
    first, *more = list(dict.fromkeys(problems))[:MOST_PROBLEMS]
    so_far = [f"-# I understood: {'; '.join(understood)}."] if understood else []
    return Refused("\n".join([first, *more, *so_far, "-# Nothing has happened. Type the whole order again."]))


def tactical_question(game: Game, seat: Seat) -> Asked | None:
    """The player's open question, if it is one from which a tactical action's movement is still to come."""
    if game.companion:
        raise Refused("That is for a full game. In a companion game the units are on your table.")
    for asked in answers.open_to(game, seat):
        step = asked.track.steps[-1]
        if isinstance(step, (TakeTurn, ChooseSystem)) or (isinstance(step, ChooseShips) and not step.only):
            return asked
    return None


def activated(asked: Asked) -> SystemId | None:
    step = asked.track.steps[-1]
    return step.system if isinstance(step, ChooseShips) else None


def why_not_activate(game: Game, asked: Asked, system: SystemId) -> str | None:
    step = asked.track.steps[-1]
    if active := activated(asked):
        return None if active == system else f"You have activated {name(game, active)}. `/undo` takes that back."
    if isinstance(step, TakeTurn) and (objection := answers.prompt_of(game, asked).objection(["tactical"])):
        return objection
    choice = step if isinstance(step, ChooseSystem) else ChooseSystem(asked.seat)
    return choice.prompt(game, asked.seat).objection([system])


def supposing(game: Game, asked: Asked, system: SystemId) -> Game:
    """A scratch copy in which the system is active."""
    game.move.track = asked.track
    world, game.move.track = snapshots.scratch(game), None
    if not activated(asked):
        world.active_system, world.move.track = system, runner.open_track(world, asked.seat, [])
        step, tokens = asked.track.steps[-1], world.systems[system].tokens
        if asked.seat not in tokens and not (isinstance(step, ChooseSystem) and step.free):
            tokens.append(asked.seat)
    return world


def heading(game: Game, asked: Asked, system: SystemId) -> str:
    return f"📍 {'In' if activated(asked) else 'Activate'} **{name(game, system)}**"


def set_out(game: Game, asked: Asked, planned: Course) -> None:
    """Take the tactical action from where the player is in it."""
    seat = asked.seat
    game.move.origin = asked.track
    course.set_out(game, planned)
    if activated(asked):
        runner.replace_top(asked.track, [Embark(seat, planned.system)])
    else:
        answers.answer_typed(game, seat, {"turn": "tactical"})
        answers.answer(game, seat, answers.open_to(game, seat)[0].id, [planned.system])


def warnings(world: Game, seat: Seat, systems: Iterable[SystemId]) -> list[str]:
    """What the limits would cost the player in a copy where the order has been carried out."""
    return [
        f"⚠️ In {name(world, system)} you would be {over.number} over your {over.rule}, and must remove the excess."
        for system in dict.fromkeys(systems)
        if (over := limits.excess(world, seat, system))
    ]


def name(game: Game, system: SystemId) -> str:
    return galaxy.name(game, game.systems[system])
