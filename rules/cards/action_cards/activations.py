"""Action cards that profit from an activation, the player's own or an intruder's."""

from collections.abc import Callable

from rules.core import action_cards, facts, galaxy, planets, structures, tokens, unit_options, units
from rules.core.action_cards import KIND
from rules.core.effects import commands, placing, relocating, targets
from rules.core.goods import GainGoods, Replenish
from rules.core.recalling import Recall
from rules.core.tactical.joint import Activation
from rules.core.units import STRUCTURES
from rules.engine.abilities import Use
from rules.engine.prompts import DECLINE, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Planet, PlanetId, Seat, System, Unit
from rules.engine.steps import Question, Steps

Condition = Callable[[Game, Seat, System], object]


def _system(game: Game, use: Use) -> System:
    return game.systems[Activation.of(game, use.trigger).system]


def _own(holds: Condition) -> Callable[[Game, Use], bool]:
    def when(game: Game, use: Use) -> bool:
        return Activation.of(game, use.trigger).seat == use.seat and bool(holds(game, use.seat, _system(game, use)))

    return when


def _intruders(holds: Condition) -> Callable[[Game, Use], bool]:
    def when(game: Game, use: Use) -> bool:
        hostile = facts.is_opponent(game, use.seat, Activation.of(game, use.trigger).seat)
        return hostile and bool(holds(game, use.seat, _system(game, use)))

    return when


upgrade = Rule(KIND, "upgrade")


def _cruisers(game: Game, seat: Seat, system: System) -> list[Unit]:
    found = [ship for ship in units.at(game, system.id, seat) if ship.model == "cruiser"]
    return found if found and placing.has_piece(game, seat, "dreadnought") else []


def _refit(game: Game, use: Use) -> str:
    pulled = "" if units.reinforcements(game, use.seat, "dreadnought") else ", which you take from elsewhere"
    return f"replace 1 of your cruisers there with a dreadnought{pulled}"


@action_cards.played(upgrade, Timing.AFTER, Activation, _own(_cruisers), _refit)
def upgrade_a_cruiser(game: Game, use: Use) -> Steps:
    cruiser = min(_cruisers(game, use.seat, _system(game, use)), key=unit_options.expendable, default=None)
    if cruiser is None:
        return []
    recall: Steps = [] if units.reinforcements(game, use.seat, "dreadnought") else [Recall(use.seat, "dreadnought", 1)]
    return [*recall, placing.Replace(cruiser.id, use.seat, "dreadnought", upgrade.name)]


rally = Rule(KIND, "rally")


@action_cards.played(
    rally,
    Timing.AFTER,
    Activation,
    _own(lambda game, seat, system: facts.has_opposing_ships(game, seat, system) and tokens.reinforcements(game, seat)),
    lambda game, use: "add 2 tokens to your fleet pool",
)
def rally_the_fleet(game: Game, use: Use) -> None:
    commands.add_to_pool(game, use.seat, "fleet", 2, rally.name)


@action_cards.played(
    Rule(KIND, "harness-energy"),
    Timing.AFTER,
    Activation,
    _own(lambda game, seat, system: system.id in galaxy.all_anomalies(game)),
    lambda game, use: "replenish your commodities",
)
def harness_energy(game: Game, use: Use) -> Steps:
    return [Replenish(use.seat)]


counterstroke = Rule(KIND, "counterstroke")


@action_cards.played(
    counterstroke,
    Timing.AFTER,
    Activation,
    _intruders(lambda game, seat, system: seat in system.tokens),
    lambda game, use: "return your command token there to your tactic pool",
)
def take_the_token_back(game: Game, use: Use) -> None:
    if use.seat in (system := _system(game, use)).tokens:
        commands.lift(game, use.seat, system, counterstroke.name)
        commands.add_to_pool(game, use.seat, "tactic", 1, counterstroke.name)


base = Rule(KIND, "forward-supply-base")


def _customers(game: Game, use: Use) -> Prompt:
    text = f"**{base.name}** would gain you 3 trade goods, and another player 1."
    others = (seat for seat in game.clockwise(use.seat) if seat != use.seat)
    return targets.named(base.name, targets.player(game, text, others, ""), "with")


@action_cards.played(
    base,
    Timing.AFTER,
    Activation,
    _intruders(lambda game, seat, system: units.at(game, system.id, seat)),
    _customers,
    aim=lambda game, use: f", sharing with {game.name(int(use.target))}",
)
def sell_supplies(game: Game, use: Use) -> Steps:
    shares = ((use.seat, 3), (int(use.target), 1))
    return [GainGoods(seat, amount, base.name) for seat, amount in shares if seat in game.seating]


decoy = Rule(KIND, "decoy-operation")
DECOYS = 2


def _elsewhere(game: Game, seat: Seat, planet: PlanetId) -> list[Unit]:
    away = (unit for unit in units.owned(game, seat) if unit.planet != planet)
    forces = (unit for unit in away if units.is_ground_force(game, unit))
    return [unit for unit in forces if _room(game, seat, unit.model, planet) > 0]


def _room(game: Game, seat: Seat, model: str, planet: PlanetId) -> int:
    """A faction's PDS may be a ground force too."""
    if model not in STRUCTURES:
        return DECOYS
    side = facts.side(game, seat)
    return structures.LIMIT(game, model) - sum(u.model == model and u.owner in side for u in units.on(game, planet))


def _outposts(game: Game, use: Use) -> Prompt:
    def why_not(planet: Planet) -> str | None:
        if not planets.holds_units(game, planet):
            return "no unit can be placed there."
        return None if _elsewhere(game, use.seat, planet.id) else "all your ground forces are there already."

    own = (each for each in facts.planets_for_abilities(game, use.seat) if each.system == _system(game, use).id)
    text = f"**{decoy.name}** would bring up to {DECOYS} of your ground forces from anywhere to a planet there."
    return targets.named(decoy.name, targets.planet(game, text, own, "", why_not))


@action_cards.played(
    decoy,
    Timing.AFTER,
    Activation,
    _intruders(lambda game, seat, system: any(u.model in STRUCTURES for u in units.at(game, system.id, seat))),
    _outposts,
    aim=lambda game, use: f" on {planets.name(game, game.planets[use.target])}",
)
def call_for_decoys(game: Game, use: Use) -> Steps:
    return [] if _outposts(game, use).objection(use.picks) else [Redeploy(use.seat, use.target)]


class Redeploy(Question, tag="decoy_operation"):
    doing = "bring in ground forces"

    planet: PlanetId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        among = _elsewhere(game, seat, self.planet) if self.planet in game.planets else []
        if not among:
            return Prompt("", [])
        groups, where = units.grouped(among), planets.name(game, game.planets[self.planet])
        # The largest garrison misses them least.
        suggested = unit_options.keys(groups, max(groups.values(), key=len)[:DECOYS])
        text = f"**{decoy.name}**: which ground forces go to {where}? Take up to {DECOYS}."
        return Prompt(text, unit_options.options(game, groups, placed=True), "units", 1, DECOYS, suggested, [DECLINE])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks != [DECLINE.id]:
            going = units.picked(units.grouped(_elsewhere(game, seat, self.planet)), picks)
            if going[1:] and going[0].model == going[1].model and _room(game, seat, going[0].model, self.planet) == 1:
                game.tell(f"The planet has room for only 1 more {units.name(going.pop().model)}.")
            relocating.to_planet(game, going, game.planets[self.planet], decoy.name)
        return []
