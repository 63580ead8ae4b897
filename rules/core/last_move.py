"""The latest activation and the ways that ships took to it, kept so that the map can show them."""

from itertools import pairwise

from rules.core import galaxy, planets
from rules.core.tactical.joint import Activation
from rules.core.tactical.transit import Arrival, Move
from rules.engine.hooks import Layer, Source
from rules.engine.pictures import Trail
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Seat, SystemId

rule = Rule.always("last-move", "The last move")


class LastMove(Memory, tag="last_move"):
    seat: Seat = 0
    system: SystemId = ""
    paths: list[list[SystemId]] = []


@rule.on(Timing.AFTER, Activation)
def note_activation(game: Game, source: Source, activation: Activation) -> None:
    if not activation.joins:
        last = game.memory(LastMove)
        last.seat, last.system, last.paths = activation.seat, activation.system, []


@rule.on(Timing.AFTER, Arrival)
def note_paths(game: Game, source: Source, arrival: Arrival) -> None:
    move = Move.of(game, arrival.move)
    if not move.retreat and move.system == game.recall(LastMove).system:
        game.memory(LastMove).paths += [list(leg.path) for leg in move.legs]


@rule.modifies(planets.TRAIL, Layer.SET)
def trail(game: Game, source: Source, _: None) -> Trail | None:
    """A system may have left the board since."""
    last, places = game.recall(LastMove), {id: place for place, id in enumerate(game.systems)}
    if last.system not in places:
        return None
    hops = {(places[a], places[b]) for path in last.paths for a, b in pairwise(path) if a in places and b in places}
    verb = "moved to" if hops else "activated"
    words = f"Last move: {planets.short_name(game, last.seat)} {verb} {galaxy.name(game, game.systems[last.system])}"
    return Trail(planets.colour_of(game, last.seat), words, places[last.system], tuple(sorted(hops)))
