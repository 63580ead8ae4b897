"""Shard of the Throne: a point that goes to whoever takes a home or legendary planet from its owner."""

from rules.core import planets, points
from rules.core.control import GainControl
from rules.engine.cards import Gain, Lose
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.steps import Steps

relic = Rule("relics", "shard-of-the-throne")
relic.gives_owner(points.POINTS, Layer.ADD, 1)


@relic.on(Timing.AFTER, GainControl)
def pass_to_the_conqueror(game: Game, source: Source, taken: GainControl) -> Steps:
    planet = game.planets.get(taken.planet)
    if planet is None or source.owner is None or taken.previous != source.owner:
        return []
    system = game.systems.get(planet.system or "")
    if not (planets.view(game, planet).legendary or (system and system.home and system.owner == source.owner)):
        return []
    game.tell(f"**{relic.name}** passes to {game.name(taken.seat)}.")
    return [Lose(source.owner, relic.face), Gain(taken.seat, relic.face)]


@relic.itself(Timing.AFTER, Lose)
def lose_the_point(game: Game, loss: Lose) -> None:
    game.tell(f"{game.name(loss.seat)} loses the Shard's point, and has {points.POINTS(game, loss.seat)}.")
