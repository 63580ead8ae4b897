"""The Rebellion's destroyers, flagship and mech, and the technology that rebuilds its ships."""

from rules.core import adjacency, facts, galaxy, planets, production, technology, units
from rules.core.effects import storing, targets
from rules.core.production import Produce, Production
from rules.core.shipyards import MAY_PRODUCE
from rules.core.tactical import invasion, joint, routes
from rules.core.tactical.combat import Combat, EndCombat
from rules.core.tactical.hits import MAY_SUSTAIN
from rules.core.tactical.invasion import Landing
from rules.core.units import Fate, Loss
from rules.engine import frames, hooks
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat, SystemId, Unit
from rules.engine.steps import Step, Steps
from rules.factions.crimson import breaches
from rules.factions.crimson.breaches import Breach, PlaceBreach


def _leaves_breaches(exile: Rule, reach: int, sides: tuple[bool, ...]) -> None:
    def offer(game: Game, use: Use) -> Prompt:
        system = Combat.of(game, EndCombat.of(game, use.trigger).combat).system
        destroyers = units.owned(game, use.seat, "destroyer") if system in game.systems else []
        ways = routes.ways_from(adjacency.links(game, use.seat), system) if destroyers else {}
        near = any(ship.system in ways and len(ways[ship.system]) <= reach for ship in destroyers)
        new = (Breach(system, active) for active in sides if near)
        options = [Option(each.id, f"Place an {each.name(game)}") for each in new if breaches.can_place(game, each)]
        return Prompt("", options, suggested=[option.id for option in options[:1]])

    @exile.reaction(Timing.AFTER, EndCombat, "Place a breach", targets=offer)
    def tear_space(game: Game, use: Use) -> Steps:
        return [PlaceBreach(use.seat, Breach.named(use.target))]


_leaves_breaches(Rule("units", "exile-i"), 1, (False,))
_leaves_breaches(Rule("units", "exile-ii"), 2, (True, False))
Rule(technology.KIND, "exile-ii")

quietus = Rule("units", "quietus")


def _is_hushed(game: Game, seat: Seat, system: SystemId) -> bool:
    if not breaches.is_open(game, system):
        return False
    holders = (source.owner for source in hooks.sources(game, {quietus.face: None}))
    foes = (owner for owner in holders if owner is not None and facts.is_opponent(game, owner, seat))
    return any(breaches.is_open(game, ship.system) for foe in foes for ship in units.owned(game, foe, "flagship"))


def has_lost_its_abilities(game: Game, source: Source, unit: Unit) -> bool:
    return _is_hushed(game, unit.owner, unit.system)


units.SILENCERS.append(_is_hushed)
quietus.forbids(MAY_SUSTAIN, has_lost_its_abilities)
quietus.forbids(MAY_PRODUCE, has_lost_its_abilities)

revenant = Rule("units", "revenant")


def _can_deploy(game: Game, use: Use) -> bool:
    landing = Landing.of(game, use.trigger)
    acting = game.active is not None and use.seat in joint.actors(game, game.active)
    if not acting or (landing.seat, landing.system) != (use.seat, game.active_system):
        return False
    spare = breaches.is_open(game, landing.system) and units.reinforcements(game, use.seat, "mech")
    return bool(spare) and units.abilities_work(game, landing.system, use.seat)


def _landing_sites(game: Game, use: Use) -> Prompt:
    options = [planets.option(game, each) for each in invasion.landable_planets(game, game.active_system or "")]
    return targets.named(revenant.name, Prompt("You may commit 1 mech from your reinforcements.", options))


@revenant.reaction(Timing.WHEN, Landing, "Deploy a mech", when=_can_deploy, targets=_landing_sites)
def step_through(game: Game, use: Use) -> None:
    landing = Landing.of(game, use.trigger)
    landing.landings.setdefault(use.target, []).extend(units.add(game, use.seat, "mech", landing.system))


splicer = Rule(technology.KIND, "subatomic-splicer")


def _wrecks(game: Game, use: Use) -> list[str]:
    loss = Loss.of(game, use.trigger)
    own = (unit for unit in loss.units if unit.owner == use.seat and loss.fate is Fate.DESTROYED)
    return [unit.model for unit in own if unit.model in units.SHIPS]


def _rebuild(game: Game, seat: Seat, models: list[str]) -> Produce | None:
    home = galaxy.home_of(game, seat) if models else None
    if home is None or not any(
        not units.is_stowed(game, d) for d in units.owned(game, seat, "space-dock") if d.system == home.id
    ):
        return None
    choice = production.by_card(seat, home.id, splicer.name, models=dict.fromkeys(models))
    return choice if choice.is_possible(game) else None


@splicer.reaction(
    Timing.AFTER,
    Loss,
    f"{splicer.name}: produce at home",
    when=lambda game, use: _rebuild(game, use.seat, _wrecks(game, use)) is not None,
)
def splice(game: Game, use: Use) -> Steps:
    return [Splice(use.seat, _wrecks(game, use))]


class Splice(Step, tag="subatomic_splicer"):
    """Each ship is produced and paid for by itself, until the player produces nothing."""

    seat: Seat
    models: list[str]
    since: int = 0

    def run(self, game: Game) -> Steps:
        if self.since:
            later = frames.recorded_since(game, self.since, Production)
            made = next((each for each in later if each.seat == self.seat), None)
            if made is None:
                return []
            kept = game.recall(storing.Stored).models.values()  # a ship that went onto a card is in no order
            built = [*(model for model, _ in made.orders), *(models[-1] for models in kept if models), *self.models]
            self.models.remove(next(model for model in built if model in self.models))
        choice, self.since = _rebuild(game, self.seat, self.models), game.ids
        return [choice, self] if choice else []
