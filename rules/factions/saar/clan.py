"""The Saar's abilities, mech, technology and note."""

from rules import catalog
from rules.core import (
    faction_notes,
    facts,
    galaxy,
    goods,
    objectives,
    planets,
    production,
    shipyards,
    technology,
    turns,
    units,
)
from rules.core.control import GainControl
from rules.core.effects import placing, relocating, targets
from rules.core.goods import GOODS, GainGoods, Payment
from rules.core.production import Produce, Production
from rules.core.structures import Placement
from rules.core.tactical.action import OFF_LIMITS
from rules.core.tactical.assault import Committed
from rules.engine import frames
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Planet, PlanetId, Seat, System, SystemId
from rules.engine.steps import Question, Steps

Rule("abilities", "nomadic").gives_owner(objectives.NEEDS_HOME, Layer.SET, False)

scavenge = Rule("abilities", "scavenge")


def _gained(game: Game, seat: Seat | None, gain: GainControl) -> Planet | None:
    planet = game.planets.get(gain.planet)
    return planet if planet and gain.seat == seat and not catalog.planets[planet.card].station else None


@scavenge.on(Timing.AFTER, GainControl)
def strip_the_planet(game: Game, source: Source, gain: GainControl) -> Steps:
    return [GainGoods(gain.seat, 1, scavenge.name)] if _gained(game, source.owner, gain) else []


zeta = Rule("units", "scavenger-zeta")


def _can_deploy(game: Game, use: Use) -> bool:
    planet = _gained(game, use.seat, GainControl.of(game, use.trigger))
    if not planet or not planet.system or not planets.holds_units(game, planet):
        return False
    spare = goods.purse(game, use.seat) and units.reinforcements(game, use.seat, "mech")
    return bool(spare) and units.abilities_work(game, planet.system, use.seat)


def _landing_site(game: Game, use: Use) -> Prompt:
    name = planets.name(game, game.planets[GainControl.of(game, use.trigger).planet])
    return Prompt("", [Option("", f"Deploy a mech on {name} for 1 trade good", aliases=("deploy",))])


@zeta.reaction(
    Timing.AFTER, GainControl, "Deploy a mech", when=_can_deploy, targets=_landing_site, says=lambda game, use: ""
)
def deploy_a_mech(game: Game, use: Use) -> Steps:
    planet = GainControl.of(game, use.trigger).planet
    return [Payment(use.seat, [GOODS], f"a {zeta.name}"), Placement(use.seat, "mech", planet)]


mapping = Rule(technology.KIND, "chaos-mapping")


def asteroid_lairs(game: Game, seat: Seat) -> list[SystemId]:
    """The asteroid fields that hold the player's ships."""
    return [each.id for each in placing.fleets_of(game, seat) if "asteroid-field" in galaxy.anomalies(each)]


@mapping.modifies(OFF_LIMITS, Layer.ADD)
def hide_among_asteroids(game: Game, source: Source, seat: Seat) -> tuple[SystemId, ...] | None:
    if source.owner is None or not facts.is_opponent(game, source.owner, seat):
        return None
    return tuple(asteroid_lairs(game, source.owner)) or None


def _one_unit(seat: Seat, system: SystemId) -> Produce:
    return production.by_card(seat, system, mapping.name)


def _is_unused(game: Game, use: Use) -> bool:
    """A player who looked and produced nothing may look again."""
    turn = frames.find(game, turns.FRAME)
    if game.companion or turn is None or not faction_notes.is_turn_starting(game):
        return False
    mine = False
    for record in sorted(turn.records.values(), key=lambda record: record.id):
        if isinstance(record, Use) and not record.trigger:
            mine = record.ability == use.ability
        elif mine and isinstance(record, Production):
            return False
    return True


def _yards(game: Game, use: Use) -> Prompt:
    def why_not(system: System) -> str | None:
        return None if _one_unit(use.seat, system.id).is_possible(game) else "you can produce nothing there."

    alike = (unit for unit, *_ in units.grouped(units.owned(game, use.seat)).values())
    yards = {unit.system for unit in alike if shipyards.production_value(game, unit)}
    among = (
        system
        for system in galaxy.systems(game)
        if system.id in yards and units.abilities_work(game, system.id, use.seat)
    )
    prompt = targets.system(game, "Where do you produce 1 unit?", among, "You can produce nothing.", why_not)
    prompt.confirm = False
    return prompt


@mapping.action(
    f"{mapping.name}: produce 1 unit", menu=turns.START_OF_TURN, aside=True, when=_is_unused, targets=_yards
)
def produce_on_the_move(game: Game, use: Use) -> Steps:
    return [_one_unit(use.seat, use.target)]


call = Rule("promissory-notes", "raghs-call")


def _havens(game: Game, saar: Seat, left: PlanetId) -> list[Planet]:
    own = (planet for planet in planets.controlled(game, saar) if planet.id != left)
    return [planet for planet in own if planet.system and planets.holds_units(game, planet)]


def _garrisoned(game: Game, use: Use) -> list[Planet]:
    saar, landings = faction_notes.lender(game, call), Committed.of(game, use.trigger).landings
    mine = (id for id, ids in landings.items() if any(u.id in ids for u in units.on(game, id, use.seat)))
    return [game.planets[id] for id in mine if units.ground_forces(game, id, saar) and _havens(game, saar, id)]


def _planets_to_clear(game: Game, use: Use) -> Prompt:
    return targets.named(
        call.name, faction_notes.offer(call, [planets.option(game, p) for p in _garrisoned(game, use)])
    )


@faction_notes.reaction(
    call, Timing.AFTER, Committed, lambda game, use: bool(_garrisoned(game, use)), _planets_to_clear
)
def send_them_away(game: Game, use: Use) -> Steps:
    faction_notes.give_back(game, call)
    return [Evacuate(use.seat, faction_notes.lender(game, call), use.target)]


class Evacuate(Question, tag="raghs_call"):
    doing = "send ground forces away"
    needed = True

    saar: Seat
    planet: PlanetId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        going = units.ground_forces(game, self.planet, self.saar)
        options = [planets.option(game, planet) for planet in _havens(game, self.saar, self.planet)] if going else []
        text = f"**{call.name}**: to which planet of {game.name(self.saar)} do you send their {units.describe(going)}?"
        return Prompt(text, options, "planet", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        relocating.to_planet(game, units.ground_forces(game, self.planet, self.saar), game.planets[picks[0]], call.name)
        return []
