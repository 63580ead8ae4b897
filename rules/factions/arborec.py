"""The Arborec."""

from rules.core import facts, leaders, planets, production, units
from rules.core.production import Produce
from rules.core.tactical.joint import Activation
from rules.engine.abilities import Use
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat
from rules.engine.steps import Steps

commander = Rule(leaders.KIND, "dirzuga-rophal")


def has_twelve_garrisoned(game: Game, seat: Seat) -> bool:
    return sum(len(units.ground_forces(game, planet.id, seat)) for planet in planets.controlled(game, seat)) >= 12


leaders.unlocks_when(commander, has_twelve_garrisoned)


def _one_unit(game: Game, use: Use) -> Produce:
    return Produce(use.seat, Activation.of(game, use.trigger).system, allowance=1)


def _can_produce(game: Game, use: Use) -> bool:
    activation = Activation.of(game, use.trigger)
    return (
        facts.is_opponent(game, use.seat, activation.seat)
        and bool(production.producers(game, use.seat, activation.system))
        and bool(_one_unit(game, use).prompt(game, use.seat).options)
    )


@commander.reaction(Timing.AFTER, Activation, "Produce 1 unit there (Dirzuga Rophal)", when=_can_produce)
def produce_a_defender(game: Game, use: Use) -> Steps:
    return [_one_unit(game, use)]
