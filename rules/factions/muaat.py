"""The Embers of Muaat."""

from rules import catalog
from rules.core import adjacency, facts, galaxy, leaders, limits, planets, purging, tokens, units
from rules.core.control import GainControl
from rules.core.effects import placing
from rules.core.effects.placing import Deploy
from rules.core.goods import GainGoods
from rules.core.production import ALL_LOCKED, Production
from rules.core.purging import PurgePlanet
from rules.core.tactical.transit import Arrival, Leg, Move
from rules.core.tokens import SpendStrategy
from rules.core.units import Fate
from rules.engine import cards, hooks
from rules.engine.abilities import Use
from rules.engine.cards import Gain
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Picks, PlanetId, Seat, System, Zone
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import sentence

WAR_SUN = "war-sun"
SUPERNOVA = "81"
NOVA_SEED = "Nova Seed"
AVERNUS = "avernus"

# The core reads their one ability, against Planetary Shield, from the unit's card.
Rule("units", "prototype-war-sun-i")
Rule("units", "prototype-war-sun-ii")
Rule("technologies", "prototype-war-sun-ii")


magmus = Rule(leaders.KIND, "magmus")
leaders.unlocks_after(
    magmus,
    Production,
    lambda game, seat, built: any(unit.id in built.made for unit in units.owned(game, seat, WAR_SUN)),
)


@magmus.on(Timing.AFTER, SpendStrategy)
def a_good_for_each_token(game: Game, source: Source, spent: SpendStrategy) -> Steps:
    return [GainGoods(spent.seat, 1, magmus.name)] if source.owner == spent.seat else []


forge = Rule("abilities", "star-forge")
nucleus = Rule("planets", AVERNUS, name=catalog.planets[AVERNUS].legend or "")
FORGED = {"fighter": 2, "destroyer": 1}


def _forgings(game: Game, use: Use) -> Prompt:
    suns = {unit.system for unit in units.owned(game, use.seat, WAR_SUN)}
    options = [
        Option(
            f"{model} {system.id}",
            f"{sentence(units.name(model, number))} in {galaxy.name(game, system)}",
            f"Places {number}",
            why_not=None if placing.has_piece(game, use.seat, model) else ALL_LOCKED,
        )
        for system in galaxy.systems(game)
        if system.id in suns
        for model, number in FORGED.items()
    ]
    return Prompt("What do you forge?", options, "target", nothing="You have no war sun on the board.")


def _no_token(game: Game, use: Use) -> str | None:
    return None if tokens.has_strategy(game, use.seat) else "Your strategy pool is empty."


@nucleus.action(f"{nucleus.name}: Star Forge", targets=_forgings, exhausts=nucleus.face)
def forge_ships(game: Game, use: Use) -> Steps:
    model, system = use.target.split()
    return [Deploy(use.seat, model, FORGED[model], forge.name, systems=[system])]


@forge.action(
    forge.name,
    when=lambda game, use: not game.companion,
    barred=_no_token,
    targets=_forgings,
    says=lambda game, use: f"spends a strategy token on **{forge.name}**.",
)
def forge_for_a_token(game: Game, use: Use) -> Steps:
    return [SpendStrategy(use.seat), *(forge_ships(game, use) or ())]


def _move(game: Game, use: Use) -> Move:
    return Move.of(game, Arrival.of(game, use.trigger).move)


def _destination(game: Game, use: Use) -> System:
    return game.systems[_move(game, use).system]


def _war_sun_legs(game: Game, use: Use) -> list[Leg]:
    """The legs by which the player has just brought a war sun of their own to its destination."""
    move = _move(game, use)
    arrived = {unit.id for unit in units.owned(game, use.seat, WAR_SUN) if unit.id in move.arrived}
    return [leg for leg in move.legs if move.seat == use.seat and not arrived.isdisjoint(leg.ships)]


baal = Rule(leaders.KIND, "adjudicator-baal")
ANY_TARGET = baal.declares("any-target", False)
remnant = Rule(hooks.CORE, "muaat-supernova", name="Muaat supernova")


def _may_seed(game: Game, use: Use) -> bool:
    if not _war_sun_legs(game, use):
        return False
    system = _destination(game, use)
    return ANY_TARGET(game, None) or not (system.home or system.id == galaxy.mecatol_system(game))


def _seed_offer(game: Game, use: Use) -> Prompt:
    where = galaxy.name(game, _destination(game, use))
    text = f"**{NOVA_SEED}** can turn {where} into a supernova, destroying its planets and other players' units."
    return Prompt(text, [Option("", f"Use {NOVA_SEED}", f"Purges {baal.name}", aliases=(NOVA_SEED,))])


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
    system, side = _destination(game, use), facts.side(game, use.seat)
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


genesis = Rule("breakthroughs", "stellar-genesis")


@genesis.itself(Timing.AFTER, Gain)
def create_avernus(game: Game, gain: Gain) -> Steps:
    return [] if game.companion or AVERNUS in (*game.planets, *game.purged) else [PlaceAvernus(gain.seat)]


class PlaceAvernus(Question, tag="place_avernus"):
    doing = "place Avernus"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        links = adjacency.links(game, seat)
        held = {planet.system for planet in facts.planets_for_abilities(game, seat) if planet.system}
        near = held.union(*(links[system] for system in held))  # a planet is adjacent to its own system
        options = [
            galaxy.option(game, system, "it is a home system." if system.home else None)
            for system in galaxy.systems(game)
            if system.id in near
        ]
        legal = [option.id for option in options if not option.why_not]
        marks = tuple(hex for id in legal if (hex := game.systems[id].hex))
        text = f"Where does Avernus go ({planets.describe(planets.printed(AVERNUS))})?"
        return Prompt(text, options, "system", suggested=legal[:1], marks=marks)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        system = game.systems[picks[0]]
        game.tell(f"{game.name(seat)} places **Avernus** in {galaxy.name(game, system)}.")
        planet = galaxy.add_planet(game, AVERNUS, system)
        return [GainControl(seat, planet.id), ReadyAvernus(planet.id)]

    def lapse(self, game: Game, why: str) -> Steps:
        game.tell(f"No non-home system is adjacent to a planet of {game.name(self.seat)}, so Avernus is not placed.")
        return []


class ReadyAvernus(Step, tag="ready_avernus"):
    planet: PlanetId

    def run(self, game: Game) -> Steps:
        if self.planet in game.planets:
            game.planets[self.planet].exhausted = False
        return []


def _may_tow(game: Game, use: Use) -> bool:
    avernus, legs = game.planets.get(AVERNUS), _war_sun_legs(game, use)
    if avernus is None or not any(avernus.system in leg.path[:-1] for leg in legs):
        return False
    return not _destination(game, use).home and avernus.system != _destination(game, use).id


@genesis.reaction(
    Timing.AFTER,
    Arrival,
    "Bring Avernus along",
    when=_may_tow,
    says=lambda game, use: f"brings **Avernus** to {galaxy.name(game, _destination(game, use))}.",
)
def tow_avernus(game: Game, use: Use) -> Steps:
    system, aboard = _destination(game, use), units.on(game, AVERNUS)
    game.planets[AVERNUS].system = system.id
    for unit in aboard:
        unit.system = system.id
    game.recheck()
    # A space dock may have left its fighters behind.
    return [limits.EnforceEverywhere(owner) for owner in units.owners(aboard) if owner in game.seating]
