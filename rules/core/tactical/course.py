"""What a player has settled in advance for their tactical action. Each step takes its share, or asks if that fails."""

from rules.core.tactical.transit import Leg
from rules.engine.state import Game, Memory, PlanetId, Planned, Seat, SystemId


class Course(Memory, tag="course"):
    """It lasts until the system is no longer active. A part that is None is asked as usual."""

    seat: Seat | None = None
    system: SystemId = ""
    legs: list[Leg] | None = None
    via: list[SystemId] = []
    landings: dict[PlanetId, list[int]] | None = None
    build: list[Planned] | None = None
    roams: bool = False  # ships that need no boost are offered the longer ways that one would open


def of(game: Game, seat: Seat, system: SystemId) -> Course:
    course = game.recall(Course)
    return course if (course.seat, course.system) == (seat, system) else Course()


def set_out(game: Game, course: Course) -> None:
    game.forget(Course)
    game.memories.append(course)
