"""Action cards that are played as a planet changes hands."""

from rules.core import action_cards, facts, goods, planets, units
from rules.core.action_cards import KIND
from rules.core.control import GainControl
from rules.core.effects import placing, targets, wealth
from rules.core.effects.seizing import TakeOver
from rules.core.units import STRUCTURES
from rules.engine.abilities import Use
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, PlanetId, Seat, Unit
from rules.engine.steps import Steps

infiltrate = Rule(KIND, "infiltrate")


def _spoils(game: Game, use: Use) -> list[Unit]:
    gain = GainControl.of(game, use.trigger)
    there = units.on(game, gain.planet) if gain.seat == use.seat else []
    theirs = (unit for unit in there if unit.model in STRUCTURES and facts.is_opponent(game, use.seat, unit.owner))
    return [unit for unit in theirs if placing.has_piece(game, use.seat, unit.model)]


@action_cards.played(
    infiltrate,
    Timing.WHEN,
    GainControl,
    lambda game, use: bool(_spoils(game, use)),
    lambda game, use: f"replace the {units.describe(_spoils(game, use))} on the planet you are taking with your own",
)
def take_over(game: Game, use: Use) -> Steps:
    return [TakeOver(use.seat, unit.id, infiltrate.name) for unit in _spoils(game, use)]


reparations = Rule(KIND, "reparations")


def _spent(game: Game, seat: Seat) -> list[PlanetId]:
    return [planet.id for planet in planets.controlled(game, seat) if planet.exhausted]


def _is_owed(game: Game, use: Use) -> bool:
    gain = GainControl.of(game, use.trigger)
    wronged = gain.previous == use.seat and facts.is_opponent(game, use.seat, gain.seat)
    return wronged and bool(_spent(game, use.seat) or goods.ready_planets(game, gain.seat))


def _levies(game: Game, use: Use) -> str | Prompt:
    taker = GainControl.of(game, use.trigger).seat
    if not (ready := goods.ready_planets(game, taker)):
        return "ready 1 of your planets"
    yours = ", and ready 1 of yours" * bool(_spent(game, use.seat))
    text = f"**{reparations.name}** would exhaust a planet of {game.name(taker)}{yours}."
    return targets.named(reparations.name, targets.planet(game, text, ready, ""))


@action_cards.played(
    reparations,
    Timing.AFTER,
    GainControl,
    _is_owed,
    _levies,
    aim=lambda game, use: f" on {planets.name(game, game.planets[use.target])}" if use.target else "",
)
def exact_reparations(game: Game, use: Use) -> Steps:
    theirs = goods.ready_planets(game, GainControl.of(game, use.trigger).seat)
    wealth.turn(game, (planet for planet in theirs if planet.id == use.target), reparations.name, exhausted=True)
    return [wealth.TurnPlanets(use.seat, _spent(game, use.seat), 1, reparations.name, exhausted=False)]
