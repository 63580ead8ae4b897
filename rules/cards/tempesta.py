"""The ability card of Tempesta. It is exhausted when a move turns out to need it."""

from rules import catalog
from rules.core.tactical.routes import BOOSTS, Boost
from rules.core.tactical.transit import Arrival, Move
from rules.engine.abilities import Exhaust
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat
from rules.engine.steps import Steps

refinery = Rule("planets", "tempesta", name=catalog.planets["tempesta"].legend or "")


@refinery.modifies(BOOSTS, Layer.ADD)
def refuel_one_ship(game: Game, source: Source, seat: Seat) -> tuple[Boost] | None:
    ready = source.card is not None and not source.card.exhausted
    return (Boost(refinery.name, costly=True),) if ready and seat == source.owner else None


@refinery.on(Timing.BEFORE, Arrival)
def burn_the_fuel(game: Game, source: Source, arrival: Arrival) -> Steps:
    move = Move.of(game, arrival.move)
    if source.card is None or move.seat != source.owner or refinery.name not in move.boosts:
        return []
    source.card.exhausted = True
    game.tell(f"{game.name(move.seat)} exhausts **{refinery.name}**.")
    return [Exhaust(move.seat, source.card.id)]
