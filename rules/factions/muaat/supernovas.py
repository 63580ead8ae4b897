"""Gashlai Physiology, and Magmus Reactor in both printings."""

from rules.core import adjacency, galaxy, units
from rules.core.goods import GainGoods
from rules.core.production import Production
from rules.core.shipyards import SPACE_PRODUCTION, Yard
from rules.core.tactical.routes import CROSSED, SPARED
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat, SystemId
from rules.engine.steps import Steps
from rules.factions.muaat.war_suns import WAR_SUN

SUPERNOVA = "supernova"
PRODUCTION = 5

Rule("abilities", "gashlai-physiology").gives_owner(CROSSED, Layer.ADD, (SUPERNOVA,))

reactor = Rule("technologies", "magmus-reactor")
omega = Rule("technologies", "magmus-reactor-codex1")


def _is_supernova(game: Game, system: SystemId) -> bool:
    return SUPERNOVA in galaxy.anomalies(game.systems[system])


@reactor.modifies(SPARED, Layer.ADD)
@omega.modifies(SPARED, Layer.ADD)
def enter_supernovas(game: Game, source: Source, seat: Seat) -> tuple[tuple[SystemId, str], ...] | None:
    return tuple((id, SUPERNOVA) for id in game.systems if _is_supernova(game, id)) if seat == source.owner else None


@reactor.on(Timing.AFTER, Production)
def profit_from_the_heat(game: Game, source: Source, built: Production) -> Steps:
    if built.seat != source.owner or built.granted or not built.made or built.system not in game.systems:
        return []
    lit = any(unit.model == WAR_SUN and unit.id not in built.made for unit in units.at(game, built.system))
    near = any(_is_supernova(game, id) for id in adjacency.links(game, built.seat)[built.system])
    return [GainGoods(built.seat, 1, reactor.name)] if lit or near else []


@omega.modifies(SPACE_PRODUCTION, Layer.ADD)
def produce_in_supernovas(game: Game, source: Source, yard: Yard) -> int | None:
    there = yard.seat == source.owner and _is_supernova(game, yard.system)
    manned = there and units.at(game, yard.system, yard.seat)
    return PRODUCTION if manned and units.abilities_work(game, yard.system, yard.seat) else None
