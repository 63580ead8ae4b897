"""Floating Factories. The core moves any structure that has a move value, so only the blockade is left to do."""

from rules.core import facts, technology, unit_options, units
from rules.core.effects import losing
from rules.core.production import Production
from rules.core.structures import Placement
from rules.core.tactical.transit import Arrival
from rules.core.turns import BeginTurn
from rules.core.units import Loss
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, Seat, Unit
from rules.engine.steps import Steps


def _blockader(game: Game, dock: Unit) -> Seat | None:
    present = units.owners(units.ships(game, dock.system))
    return present[0] if present and all(facts.is_opponent(game, dock.owner, each) for each in present) else None


def fall_to_a_blockade(game: Game, source: Source, record: Record) -> Steps:
    for dock in [] if source.owner is None else units.owned(game, source.owner, "space-dock"):
        if dock.planet:  # it was built before its owner copied the card
            game.tell(f"The space dock of {game.name(dock.owner)} {unit_options.where(game, dock)} lifts into space.")
            dock.planet = None
        if (by := _blockader(game, dock)) is not None:  # this loss brings the check round again for the next
            return losing.destroy(game, [dock], "blockade", None if by == NEUTRAL else by)
    return []


Rule(technology.KIND, "floating-factory-ii")
for _card in (Rule("units", "floating-factory-i"), Rule("units", "floating-factory-ii")):
    # The start of a turn catches whatever an edit has done.
    for _kind in (Arrival, Loss, Placement, Production, Use, BeginTurn):
        _card.on(Timing.AFTER, _kind)(fall_to_a_blockade)
