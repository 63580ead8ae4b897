"""The flagship and the mech, which charge others influence."""

from rules.core import facts, goods, planets, units
from rules.core.goods import Spend
from rules.core.tactical import joint
from rules.core.tactical.action import OFF_LIMITS
from rules.core.tactical.invasion import Landing
from rules.core.tactical.joint import Activation
from rules.engine.frames import Abandon
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, PlanetId, Seat, SystemId
from rules.engine.steps import Step, Steps
from rules.engine.words import count

TOLL = 2  # influence

artemiris, artemiris_te = Rule("units", "artemiris"), Rule("units", "artemiris-te")


def _tolled(game: Game, source: Source, seat: Seat) -> tuple[SystemId, ...]:
    if source.owner is None or not facts.is_opponent(game, source.owner, seat):
        return ()
    return tuple(ship.system for ship in units.owned(game, source.owner, "flagship"))


@artemiris.modifies(OFF_LIMITS, Layer.ADD)
@artemiris_te.modifies(OFF_LIMITS, Layer.ADD)
def closed_to_the_poor(game: Game, source: Source, seat: Seat) -> tuple[SystemId, ...] | None:
    tolled = _tolled(game, source, seat)
    return tolled if tolled and goods.available(game, seat, "influence") < TOLL else None


@artemiris.on(Timing.WHEN, Activation)
@artemiris_te.on(Timing.WHEN, Activation)
def charge_for_the_activation(game: Game, source: Source, activation: Activation) -> Steps:
    if activation.system not in _tolled(game, source, activation.seat):
        return []
    purpose = f"activating the system of the {artemiris.name}"
    return [Spend(activation.seat, TOLL, "influence", purpose, back=[TurnAway(activation.id)])]


class TurnAway(Step, tag="artemiris_unpaid"):
    """The action has not begun, so the player may choose another."""

    activation: int

    def run(self, game: Game) -> Steps:
        activation = Activation.of(game, self.activation)
        is_ally, activation.cancelled, activation.joins = activation.joins, True, False
        return [] if is_ally else [Abandon(joint.FRAME)]


omniopiares = Rule("units", "omniopiares")


@omniopiares.on(Timing.WHEN, Landing)
def charge_for_the_landing(game: Game, source: Source, landing: Landing) -> Steps:
    if source.owner is None or not facts.is_opponent(game, source.owner, landing.seat):
        return []
    mechs = [mech.planet for mech in units.owned(game, source.owner, "mech")]
    return [PayToLand(landing.id, planet, mechs.count(planet)) for planet in landing.landings if planet in mechs]


class PayToLand(Step, tag="omniopiares_toll"):
    """Each mech is paid apart, so one planet never pays for two."""

    landing: int
    planet: PlanetId
    mechs: int

    def run(self, game: Game) -> Steps:
        seat, stay = Landing.of(game, self.landing).seat, StayAboard(self.landing, self.planet)
        means = goods.purse(game, seat) + sum(each.influence > 0 for each in goods.ready_funds(game, seat))
        if means < self.mechs:
            due = count(self.mechs, "payment")
            game.tell(f"{game.name(seat)} cannot make {due} of 1 influence ({omniopiares.name}).")
            return [stay]
        rest: Steps = [PayToLand(self.landing, self.planet, self.mechs - 1)] if self.mechs > 1 else []
        where = planets.name(game, game.planets[self.planet]) if self.planet in game.planets else "the planet"
        return [Spend(seat, 1, "influence", f"landing on {where} ({omniopiares.name})", rest, [stay])]


class StayAboard(Step, tag="omniopiares_unpaid"):
    landing: int
    planet: PlanetId

    def run(self, game: Game) -> Steps:
        landing = Landing.of(game, self.landing)
        landing.landings.pop(self.planet, None)
        if planet := game.planets.get(self.planet):
            game.tell(f"{game.name(landing.seat)} lands nothing on {planets.name(game, planet)}.")
        return []
