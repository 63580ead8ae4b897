"""Captured pieces go home when their owner blockades the captor, and when the captor is eliminated."""

from rules.core import capture
from rules.core.capture import Release, rule
from rules.core.effects.placing import Launch
from rules.core.elimination import Elimination
from rules.core.production import Production
from rules.core.structures import Placement
from rules.core.tactical import combat
from rules.core.tactical.combat import EndCombat
from rules.core.tactical.transit import Arrival
from rules.core.turns import BeginTurn
from rules.core.units import Loss
from rules.engine.hooks import Source
from rules.engine.records import Record, Timing
from rules.engine.state import Game, Seat, SystemId
from rules.engine.steps import Steps


def contested(game: Game, seat: Seat) -> SystemId | None:
    """Where the player is in a space combat. They are not blockaded there until it ends."""
    fight = combat.current(game)
    return fight.system if fight and not fight.planet and seat in fight.seats else None


def free_the_blockaders(game: Game, source: Source, record: Record) -> Steps:
    steps = Steps()
    for seat in game.seating:
        if pieces := [each for each in capture.held(game, seat) if each.owner is not None]:
            owners = capture.blockaders(game, seat, None if isinstance(record, EndCombat) else contested(game, seat))
            keys = [each.key for each in pieces if each.owner in owners]
            steps += [Release(seat, keys, "a blockade")] * bool(keys)
    return steps


# The end of a combat comes before fighters with no room are removed. The start of a turn catches up with edits.
rule.on(Timing.WHEN, EndCombat)(free_the_blockaders)
for _kind in (Arrival, Loss, Launch, Placement, Production, BeginTurn):
    rule.on(Timing.AFTER, _kind)(free_the_blockaders)


@rule.on(Timing.AFTER, Elimination)
def free_everyone(game: Game, source: Source, out: Elimination) -> Steps:
    return [Release(out.seat, [each.key for each in capture.held(game, out.seat)], "elimination")]
