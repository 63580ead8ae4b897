"""Muaat's agent, commander and hero."""

from rules.core import adjacency, facts, galaxy, leaders, limits, production, purging, units
from rules.core.goods import GainGoods
from rules.core.production import Production
from rules.core.purging import PurgePlanet
from rules.core.tactical.transit import Arrival
from rules.core.tokens import SpendStrategy
from rules.core.units import Fate
from rules.engine import cards, hooks
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Seat, System, SystemId, Zone
from rules.engine.steps import Steps
from rules.engine.windows import PASS
from rules.factions.muaat.war_suns import WAR_SUN, destination, war_sun_legs

SUPERNOVA = "81"
NOVA_SEED = "Nova Seed"
UMBAT_UNITS, UMBAT_COST = 2, 4

umbat = Rule(leaders.KIND, "umbat")


def _commission(game: Game, seat: Seat, system: SystemId) -> production.Produce:
    models = (*units.SHIPS, *units.GROUND_FORCES)
    cheap = [model for model in models if (units.stats(game, seat, model).cost or 0) <= UMBAT_COST]
    return production.by_card(seat, system, umbat.name, number=UMBAT_UNITS, models=cheap)


def _shipyards(game: Game, use: Use) -> Prompt:
    options = []
    for seat in game.clockwise(use.seat):
        for id in dict.fromkeys(ship.system for ship in units.owned(game, seat, WAR_SUN, "flagship")):
            place = galaxy.option(game, game.systems[id])
            why_not = None if _commission(game, seat, id).is_possible(game) else "nothing could be produced there."
            options.append(Option(f"{seat} {id}", f"{game.label(seat)} in {place.label}", why_not=why_not))
    text = f"Who may produce up to {UMBAT_UNITS} units that cost {UMBAT_COST} or less each, and where?"
    nothing = "Nobody has a war sun or flagship where they could produce."
    return Prompt(text, options, "target", confirm=True, nothing=nothing)


@umbat.action(
    f"{umbat.name}: let a player produce",
    when=lambda game, use: not game.companion,
    targets=_shipyards,
    exhausts=umbat.face,
)
def commission_units(game: Game, use: Use) -> Steps:
    seat, system = use.target.split()
    return [_commission(game, int(seat), system)]


magmus = Rule(leaders.KIND, "magmus")
leaders.unlocks_after(
    magmus,
    Production,
    lambda game, seat, built: any(unit.id in built.made for unit in units.owned(game, seat, WAR_SUN)),
)


@magmus.on(Timing.AFTER, SpendStrategy)
def a_good_for_each_token(game: Game, source: Source, spent: SpendStrategy) -> Steps:
    return [GainGoods(spent.seat, 1, magmus.name)] if source.owner == spent.seat else []


baal = Rule(leaders.KIND, "adjudicator-baal")
ANY_TARGET = baal.declares("any-target", False)
remnant = Rule(hooks.CORE, "muaat-supernova", name="Muaat supernova")


def _may_seed(game: Game, use: Use) -> bool:
    if not war_sun_legs(game, use):
        return False
    system = destination(game, use)
    return ANY_TARGET(game, None) or not (system.home or system.id == galaxy.mecatol_system(game))


def _seed_offer(game: Game, use: Use) -> Prompt:
    system, side = destination(game, use), facts.side(game, use.seat)
    where, costly = galaxy.name(game, system), any(p.controller in side for p in galaxy.planets_in(game, system))
    text = f"**{NOVA_SEED}** can turn {where} into a supernova, destroying its planets and other players' units."
    option = Option("", f"Use {NOVA_SEED}", f"Purges {baal.name}", aliases=(NOVA_SEED,))
    return Prompt(text, [option], suggested=[PASS.id] * costly)


@baal.reaction(
    Timing.AFTER,
    Arrival,
    f"Use {NOVA_SEED}",
    when=_may_seed,
    targets=_seed_offer,
    purges=True,
    says=lambda game, use: f"purges **{baal.name}** to use **{NOVA_SEED}**.",
)
def nova_seed(game: Game, use: Use) -> Steps:
    system, side = destination(game, use), facts.side(game, use.seat)
    here = units.at(game, system.id)
    _replace_tile(game, system)
    for unit in here:
        if unit.owner in side and unit.model not in units.STRUCTURES:
            unit.planet = None
    stranded = [unit for unit in here if unit.owner in side and unit.planet]
    for unit in stranded:
        game.tell(f"{game.name(unit.owner)} takes back a {units.name(unit.model)}, which has no planet to stand on.")
    afloat = (unit for unit in here if unit.owner not in side and not unit.planet)
    return [
        *units.losses(stranded, Fate.REMOVED, NOVA_SEED),
        *purging.destroy(game, afloat, NOVA_SEED, use.seat),
        *(PurgePlanet(planet.id, NOVA_SEED, use.seat) for planet in galaxy.planets_in(game, system)),
        *(limits.Enforce(seat, system.id) for seat in side),
    ]


def _replace_tile(game: Game, system: System) -> None:
    """Command tokens and a frontier token stay, and so does being somebody's home."""
    game.tell(f"🌞 {galaxy.name(game, system)} becomes a supernova.")
    if system.hex is None:
        edges = (other for other, ways in adjacency.links(game)[system.id].items() if adjacency.EDGE in ways)
        game.lasting += [Lasting(remnant.face, None, "game", f"{system.id} {other}") for other in edges]
    system.tile, system.rotation, system.wormholes, system.ingress = SUPERNOVA, 0, [], False
    galaxy.mark_used(game, SUPERNOVA)
    for card in [card for card in game.cards.values() if card.zone is Zone.ATTACHED and card.at == system.id]:
        cards.put(game, card.id, Zone.PURGED)
    game.recheck()


@remnant.modifies(adjacency.EXTRA_LINKS, Layer.ADD)
def keeps_its_edges(game: Game, source: Source, _: Seat | None) -> tuple[adjacency.Link, ...] | None:
    """In the Fracture it is the tiles that say which systems touch, and the supernova's says nothing."""
    here, there = source.target.split()
    both = here in game.systems and there in game.systems
    return ((here, there, adjacency.EDGE), (there, here, adjacency.EDGE)) if both else None
