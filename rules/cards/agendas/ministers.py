"""The ministers whose office is a standing benefit."""

from rules import catalog
from rules.cards.agendas.outcomes import AgendaRule, left_to_table
from rules.core import action_cards, adjacency, research, units
from rules.core.control import GainControl
from rules.core.effects.placing import Launch, Replace
from rules.core.goods import GainGoods, Replenish
from rules.core.phases import EndPhase
from rules.core.production import Produce
from rules.core.structures import Placement
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.state import Game, Phase
from rules.engine.steps import Steps

DOCK = "space-dock"

commerce = AgendaRule("minister-of-commerce")


@commerce.on(Timing.AFTER, Replenish)
def tax_the_neighbours(game: Game, source: Source, replenish: Replenish) -> Steps:
    seat = replenish.seat
    number = len(adjacency.neighbours(game, seat)) if seat == source.owner else 0
    return [GainGoods(seat, number, commerce.name)] if number else []


exploration = AgendaRule("minister-of-exploration")


@exploration.on(Timing.WHEN, GainControl)
def reward_the_claim(game: Game, source: Source, gain: GainControl) -> Steps:
    """In time to be spent on what exploring the planet turns up."""
    planet = game.planets.get(gain.planet)
    if gain.seat != source.owner or planet is None or planet.controller == gain.seat:
        return []
    return [] if catalog.planets[planet.card].station else [GainGoods(gain.seat, 1, exploration.name)]


industry = AgendaRule("minister-of-industry")


def open_the_yard(game: Game, source: Source, placed: Placement | Launch | Replace) -> Steps:
    if placed.seat != source.owner or placed.model != DOCK:
        return []
    docks = units.owned(game, placed.seat, DOCK)
    if isinstance(placed, Placement):
        site = game.planets[placed.planet].system if placed.planet in game.planets else None
    else:
        site = placed.system
    system = next((dock.system for dock in docks if dock.system == site), None)
    return [Produce(placed.seat, system, reason=industry.name)] if system else []


industry.on(Timing.AFTER, Placement)(open_the_yard)
industry.on(Timing.AFTER, Launch)(open_the_yard)
industry.on(Timing.AFTER, Replace)(open_the_yard)

policy = AgendaRule("minister-of-policy")


@policy.on(Timing.AFTER, EndPhase)
def draw_once_more(game: Game, source: Source, end: EndPhase) -> Steps:
    if end.phase is not Phase.STATUS or source.owner is None:
        return []
    if left_to_table(game, f"{game.name(source.owner)}, as {policy.name}, draws an action card"):
        return []
    game.tell(f"{game.name(source.owner)} is the **{policy.name}**.")
    return action_cards.draw(source.owner, 1)


AgendaRule("minister-of-sciences").gives_owner(research.STRATEGY_IS_FREE, Layer.SET, True)
