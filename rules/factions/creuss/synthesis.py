"""Particle Synthesis."""

from rules.core import units, wormholes
from rules.core.production import LOCAL_DISCOUNT
from rules.core.shipyards import SPACE_PRODUCTION, Yard
from rules.engine.hooks import Layer, Source
from rules.engine.rule import Rule
from rules.engine.state import Game

synthesis = Rule("breakthroughs", "particle-synthesis")


@synthesis.modifies(LOCAL_DISCOUNT, Layer.ADD)
def one_for_each_wormhole(game: Game, source: Source, yard: Yard) -> int | None:
    mine = yard.seat == source.owner and yard.system in game.systems
    return len(wormholes.of(game, game.systems[yard.system])) or None if mine else None


@synthesis.modifies(SPACE_PRODUCTION, Layer.ADD)
def wormholes_produce(game: Game, source: Source, yard: Yard) -> int | None:
    manned = units.ships(game, yard.system, yard.seat) and units.abilities_work(game, yard.system, yard.seat)
    return one_for_each_wormhole(game, source, yard) if manned else None
