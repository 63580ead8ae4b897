"""The Federation of Sol."""

from dataclasses import replace

from rules.core import (
    faction_notes,
    facts,
    galaxy,
    goods,
    leaders,
    limits,
    planets,
    production,
    revival,
    tokens,
    turns,
    units,
)
from rules.core.effects import fighting
from rules.core.goods import Spend
from rules.core.phases import EndPhase
from rules.core.production import Extra, Order
from rules.core.status import TOKENS_GAINED
from rules.core.structures import Placement
from rules.core.tactical import combat
from rules.core.tactical.combat import BeginRound, Combat
from rules.core.tactical.volleys import EXTRA_DICE, Kind, Roller
from rules.core.tokens import SpendStrategy
from rules.core.turns import BeginTurn
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Memory, Phase, Seat
from rules.engine.steps import Steps
from rules.engine.words import count

DROPPED = 2  # infantry
DEPLOY_COST = 3
NOWHERE = "nowhere"

Rule("abilities", "versatile").gives_owner(TOKENS_GAINED, Layer.ADD, 1)

Rule("technologies", "spec-ops-ii")
revival.SURVIVES_ON[Rule("units", "spec-ops-ii").face] = 5


def _landing_sites(game: Game, seat: Seat) -> list[Option]:
    return [planets.option(game, planet) for planet in facts.planets_for_units(game, seat)]


drop = Rule("abilities", "orbital-drop")


def _drop_zones(game: Game, use: Use) -> Prompt:
    if not tokens.has_strategy(game, use.seat):
        return Prompt("", [], nothing="Your strategy pool is empty.")
    text = f"Spend a strategy token to place {DROPPED} infantry on which planet?"
    return Prompt(text, _landing_sites(game, use.seat), "planet", nothing="You have no planet to place infantry on.")


@drop.action(
    drop.name,
    when=lambda game, use: not game.companion,
    targets=_drop_zones,
    says=lambda game, use: "spends a strategy token on **Orbital Drop**.",
)
def drop_infantry(game: Game, use: Use) -> Steps:
    return [SpendStrategy(use.seat), Placement(use.seat, "infantry", use.target, DROPPED)]


thunderbolt = Rule("units", "zs-thunderbolt-m2")


def _can_deploy(game: Game, use: Use) -> bool:
    dropped = Use.of(game, use.trigger)
    planet = game.planets.get(dropped.target)
    if dropped.seat != use.seat or not dropped.ability.startswith(f"{drop.face}/") or not planet or not planet.system:
        return False
    affordable = goods.available(game, use.seat, "resources") >= DEPLOY_COST
    return (
        affordable
        and units.abilities_work(game, planet.system, use.seat)
        and units.reinforcements(game, use.seat, "mech") > 0
    )


@thunderbolt.reaction(
    Timing.AFTER, Use, f"Deploy a mech there for {DEPLOY_COST} resources", when=_can_deploy, says=lambda game, use: ""
)
def deploy_a_mech(game: Game, use: Use) -> Steps:
    mech = Placement(use.seat, "mech", Use.of(game, use.trigger).target)
    return [Spend(use.seat, DEPLOY_COST, "resources", f"a {thunderbolt.name}", [mech], [])]


genesis = Rule("units", "genesis")


@genesis.on(Timing.AFTER, EndPhase)
def muster_aboard(game: Game, source: Source, end: EndPhase) -> Steps:
    if end.phase is not Phase.STATUS or source.owner is None:
        return []
    flagships = units.owned(game, source.owner, "flagship")
    for ship in flagships:
        units.add(game, ship.owner, "infantry", ship.system)
        where = galaxy.name(game, game.systems[ship.system])
        game.tell(f"{game.name(ship.owner)} places 1 infantry in {where} ({genesis.name}).")
    return [limits.Enforce(ship.owner, ship.system) for ship in flagships]


support = Rule("promissory-notes", "military-support")


class Supported(Memory, tag="military_support"):
    turn: int = 0  # the frame of the last turn in which it was played


def _is_start_of_sols_turn(game: Game, use: Use) -> bool:
    fresh = faction_notes.is_turn_starting(game) and turns.current_id(game) != game.recall(Supported).turn
    return fresh and game.active == faction_notes.lender(game, support)


def _reinforceable(game: Game, use: Use) -> Prompt:
    sites = _landing_sites(game, use.seat)
    options = [replace(each, label=f"{DROPPED} infantry on {each.label}", aliases=(each.label,)) for each in sites]
    return faction_notes.offer(support, [*options, Option(NOWHERE, "Play it and place nothing")])


# A note that is traded for as the turn starts has missed the window, and can be played until Sol acts.
@support.action(
    "Play Military Support",
    anytime=True,
    when=lambda game, use: faction_notes.could_play(game, support, use.seat) and _is_start_of_sols_turn(game, use),
    targets=_reinforceable,
    says=lambda game, use: f"plays **{support.name}**.",
)
@faction_notes.reaction(support, Timing.AFTER, BeginTurn, _is_start_of_sols_turn, _reinforceable)
def call_for_support(game: Game, use: Use) -> Steps:
    game.memory(Supported).turn = turns.current_id(game)
    faction_notes.take_strategy_token(game, support)
    faction_notes.give_back(game, support)
    return [] if use.target == NOWHERE else [Placement(use.seat, "infantry", use.target, DROPPED)]


evelyn = Rule("leaders", "evelyn-delouis")
rallied = Rule(CORE, "evelyns-die", name=evelyn.name)


def _ground_forces(game: Game, use: Use) -> Prompt:
    fight = fighting.of(game, use)
    owners = [seat for seat in fight.seats if fight.planet and fight.own(game, seat)]
    options = [Option(str(seat), f"Extra die for {game.label(seat)}", aliases=(game.label(seat),)) for seat in owners]
    return Prompt(f"Exhaust **{evelyn.name}** to give a player's best ground force 1 more die this round?", options)


@evelyn.reaction(Timing.AFTER, BeginRound, evelyn.name, targets=_ground_forces, exhausts=evelyn.face)
def rally(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(rallied.face, int(use.target), combat.ROUND))
    game.tell(f"A ground force of {game.name(int(use.target))} rolls 1 more die this round.")


@rallied.modifies(EXTRA_DICE, Layer.ADD)
def one_more_die(game: Game, source: Source, roller: Roller) -> int | None:
    return 1 if roller.seat == source.owner and roller.kind is Kind.GROUND_COMBAT else None


claire = Rule("leaders", "claire-gibson")
leaders.unlocks_when(claire, lambda game, seat: _resources(game, seat) >= 12)


def _resources(game: Game, seat: Seat) -> int:
    seen = (planets.view(game, planet) for planet in planets.controlled(game, seat))
    return sum(planet.resources for planet in seen if not planet.station)


@claire.on(Timing.WHEN, Combat)
def reinforce_the_defence(game: Game, source: Source, fight: Combat) -> Steps:
    seat = source.owner
    if seat is None or not fight.planet or game.planets[fight.planet].controller not in facts.side(game, seat):
        return []
    for side in (fight.attackers, fight.defenders):
        if seat not in side and side[0] in facts.side(game, seat):  # it is an ally's fight, which the infantry joins
            side.append(seat)
    game.tell(f"{game.name(seat)} uses **{claire.name}**.")
    return [Placement(seat, "infantry", fight.planet)]


jace = Rule("leaders", "jace-x-4th-air-legion")


@jace.action(f"{jace.name}: take back your tokens", when=lambda game, use: not game.companion, purges=True)
def recall_tokens(game: Game, use: Use) -> None:
    marked = tokens.on_board(game, use.seat)
    for system in marked:
        system.tokens.remove(use.seat)
    game.tell(f"{game.name(use.seat)} returns {count(len(marked), 'command token')} from the board to reinforcements.")


bellum = Rule("breakthroughs", "bellum-gloriosum")


@bellum.modifies(production.EXTRAS, Layer.ADD)
def fill_the_holds(game: Game, source: Source, order: Order) -> tuple[Extra, ...] | None:
    if order.seat != source.owner:
        return None
    room = sum(units.stats(game, order.seat, model).capacity for model in order.models if model in units.SHIPS)
    room += order.models.count("fighter") * limits.FIGHTER_CAPACITY(game, order.seat)
    return (Extra(bellum.name, units.CARGO, room),) if room else None
