"""Minister of Peace."""

from rules.cards.agendas.outcomes import AgendaRule
from rules.core import bookkeeping, facts, units
from rules.core.agenda.enacting import repeal
from rules.core.tactical import joint
from rules.core.tactical.joint import Activation
from rules.core.turns import CutShort
from rules.engine.abilities import Use
from rules.engine.frames import Abandon
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.state import Game
from rules.engine.steps import Steps
from rules.engine.windows import PASS

minister = AgendaRule("minister-of-peace")


def _peace_is_at_stake(game: Game, use: Use) -> bool:
    activation = Activation.of(game, use.trigger)
    if activation.joins or not facts.is_opponent(game, use.seat, activation.seat):
        return False
    return any(facts.is_opponent(game, activation.seat, unit.owner) for unit in units.at(game, activation.system))


def _intervention(game: Game, use: Use) -> Prompt:
    """It is suggested only where the minister's own side has units."""
    there = units.owners(units.at(game, Activation.of(game, use.trigger).system))
    best = PASS.id if set(there).isdisjoint(facts.side(game, use.seat)) else ""
    return Prompt("", [Option("", f"End their turn: discard {minister.name}")], suggested=[best])


@minister.reaction(Timing.AFTER, Activation, minister.name, when=_peace_is_at_stake, targets=_intervention)
def keep_the_peace(game: Game, use: Use) -> Steps:
    repeal(game, minister.face)
    game.tell(f"The turn of {game.name(Activation.of(game, use.trigger).seat)} ends at once.")
    return [CutShort(), Abandon(joint.FRAME)]


@bookkeeping.action(minister, "Discard Minister of Peace to end a turn", "table-use", when=bookkeeping.at_a_table)
def keep_it_at_the_table(game: Game, use: Use) -> None:
    repeal(game, minister.face)
    game.tell("-# End the active player's turn at the table.")
