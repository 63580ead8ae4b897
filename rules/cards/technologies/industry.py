"""Technologies that produce units, or make producing them cheaper."""

from rules import catalog
from rules.core import assimilation, facts, galaxy, goods, planets, prerequisites, production, technology, units
from rules.core.control import GainControl
from rules.core.effects import placing, targets
from rules.core.effects.placing import Deploy
from rules.core.goods import GainGoods
from rules.core.prerequisites import Aid, Study
from rules.core.production import DISCOUNT, Produce, Production
from rules.core.units import Fate, Loss
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, PlanetId, Seat, System, SystemId
from rules.engine.steps import Steps

KIND = technology.KIND

Rule(KIND, "sarween-tools").gives_owner(DISCOUNT, Layer.ADD, 1)

economy = Rule(KIND, "integrated-economy")


@economy.on(Timing.AFTER, GainControl)
def produce_on_the_new_planet(game: Game, source: Source, taken: GainControl) -> Steps:
    planet = game.planets.get(taken.planet)
    if source.owner != taken.seat or not planet or not planet.system or catalog.planets[planet.card].station:
        return []
    budget = goods.worth(game, planet, "resources")
    return [production.by_card(taken.seat, planet.system, economy.name, budget=budget, planet=planet.id)]


algorithm = Rule(KIND, "ai-development-algorithm")
saving = Rule(CORE, "saving-of-ai-development-algorithm", name=algorithm.name)


@algorithm.modifies(prerequisites.AIDS, Layer.ADD)
def skip_for_an_upgrade(game: Game, source: Source, study: Study) -> tuple[Aid, ...] | None:
    if source.owner != study.seat or not source.card or source.card.exhausted:
        return None
    return (Aid(source.card.id),) if catalog.technologies[cards.id_of(study.face)].unit else None


def _upgrades(game: Game, seat: Seat) -> int:
    return sum(bool(assimilation.counts_as(game, card).unit) for card in cards.held(game, seat, KIND))


@algorithm.action(
    "AI Development Algorithm: cut the cost",
    menu=production.MENU,
    aside=True,
    when=lambda game, use: bool(_upgrades(game, use.seat)),
    exhausts=algorithm.face,
    says=lambda game, use: f"exhausts **{algorithm.name}**, for {_upgrades(game, use.seat)} off the cost.",
)
def optimise(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(saving.face, use.seat, production.MENU))


@saving.modifies(DISCOUNT, Layer.ADD)
def one_for_each_upgrade(game: Game, source: Source, seat: Seat) -> int | None:
    return _upgrades(game, seat) if source.owner == seat else None


routines = Rule(KIND, "self-assembly-routines")


def _sites(game: Game, use: Use) -> list[PlanetId]:
    system = Production.of(game, use.trigger).system
    own = facts.planets_for_abilities(game, use.seat)
    return [planet.id for planet in own if planet.system == system and planets.holds_units(game, planet)]


def _may_assemble(game: Game, use: Use) -> bool:
    made = Production.of(game, use.trigger)
    return made.seat == use.seat and not made.granted and placing.has_piece(game, use.seat, "mech")


def _assembly_offer(game: Game, use: Use) -> Prompt:
    text = f"You may exhaust **{routines.name}** to place a mech."
    return targets.named("Mech", targets.planet(game, text, (game.planets[id] for id in _sites(game, use)), ""))


@routines.reaction(
    Timing.AFTER, Production, "Place a mech", when=_may_assemble, targets=_assembly_offer, exhausts=routines.face
)
def assemble(game: Game, use: Use) -> Steps:
    return [Deploy(use.seat, "mech", 1, routines.name, planets=[use.target])]


@routines.on(Timing.AFTER, Loss)
def salvage_mechs(game: Game, source: Source, loss: Loss) -> Steps:
    lost = loss.units if loss.fate is Fate.DESTROYED else []
    return [GainGoods(u.owner, 1, routines.name) for u in lost if u.owner == source.owner and u.model == "mech"]


relay = Rule(KIND, "sling-relay")


def _one_ship(seat: Seat, system: SystemId) -> Produce:
    return production.by_card(seat, system, relay.name, models=units.SHIPS, optional=False)


def _docks(game: Game, use: Use) -> Prompt:
    def why_not(system: System) -> str | None:
        if facts.has_opposing_ships(game, use.seat, system):
            return "ships cannot be produced under a blockade."
        return None if _one_ship(use.seat, system.id).is_possible(game) else "you can produce no ship there."

    docked = {dock.system for dock in units.owned(game, use.seat, "space-dock")}
    among = (system for system in galaxy.systems(game) if system.id in docked)
    nothing = "You have no space dock where you could produce a ship and pay for it."
    return targets.system(game, "Where do you produce a ship?", among, nothing, why_not)


@relay.action("Sling Relay", when=lambda game, use: not game.companion, targets=_docks, exhausts=relay.face)
def sling_a_ship(game: Game, use: Use) -> Steps:
    return [_one_ship(use.seat, use.target)]
