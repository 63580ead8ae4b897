"""Action cards for the start of an invasion, and for its landing."""

from rules.catalog.schema import Dice
from rules.core import action_cards, facts, planets, unit_options, units
from rules.core.action_cards import KIND
from rules.core.effects import relocating, targets
from rules.core.tactical import bombardment, cannon, joint
from rules.core.tactical.assault import Committed
from rules.core.tactical.bombardment import Bombard
from rules.core.tactical.invasion import BeginInvasion
from rules.core.tactical.volleys import ROLL_BONUS, Kind, Roller
from rules.core.units import GROUND_FORCES
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import DECLINE, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Effect, Rule
from rules.engine.state import Game, Lasting, Picks, Planet, PlanetId, Seat, SystemId, Unit
from rules.engine.steps import Question, Steps


def _held(game: Game, seat: Seat, system: SystemId) -> list[Planet]:
    return [planet for planet in facts.planets_for_abilities(game, seat) if planet.system == system]


def _is_invading(game: Game, use: Use) -> bool:
    return use.seat in facts.side(game, BeginInvasion.of(game, use.trigger).seat)


def _for_this_invasion(rule: Rule) -> Effect:
    return lambda game, use: game.lasting.append(Lasting(rule.face, use.seat, joint.FRAME))


bunker = Rule(KIND, "bunker")
SHELTER = -4


def _may_be_bombarded(game: Game, use: Use) -> bool:
    """It is offered again after any card that makes this true."""
    invasion = BeginInvasion.of(game, use.trigger)
    own = {planet.id for planet in _held(game, use.seat, invasion.system)}
    bombers = facts.side(game, invasion.seat) if own and not _is_invading(game, use) else []
    aims = (each for seat in bombers for each in Bombard(seat, invasion.system).prompt(game, seat).options)
    return any(aim.id.split()[0] in own for aim in aims)


action_cards.played(
    bunker, Timing.AFTER, BeginInvasion, _may_be_bombarded, lambda game, use: "give −4 to Bombardment of your planets"
)(_for_this_invasion(bunker))


@bunker.modifies(ROLL_BONUS, Layer.ADD)
def dig_in(game: Game, source: Source, roller: Roller) -> int | None:
    if roller.kind is not Kind.BOMBARDMENT or source.owner is None:
        return None
    return SHELTER if any(planet.id == roller.planet for planet in _held(game, source.owner, roller.system)) else None


disable = Rule(KIND, "disable")


def _faces_a_pds(game: Game, use: Use) -> bool:
    there = units.at(game, BeginInvasion.of(game, use.trigger).system) if _is_invading(game, use) else []
    return any(unit.model == "pds" and facts.is_opponent(game, use.seat, unit.owner) for unit in there)


action_cards.played(
    disable,
    Timing.AFTER,
    BeginInvasion,
    _faces_a_pds,
    lambda game, use: "take Planetary Shield and Space Cannon from your opponents' PDS",
)(_for_this_invasion(disable))


@disable.modifies(cannon.DISABLED, Layer.ADD)
def cut_the_power(game: Game, source: Source, seat: Seat) -> tuple[str] | None:
    return ("pds",) if source.owner is not None and facts.is_opponent(game, source.owner, seat) else None


blitz = Rule(KIND, "blitz")


def _has_ships_to_arm(game: Game, use: Use) -> bool:
    invasion = BeginInvasion.of(game, use.trigger)
    if not _is_invading(game, use) or joint.stands_by(game, use.seat, invasion.seat, invasion.system):
        return False
    aims = (
        Bombard(use.seat, invasion.system).targets(game) if bombardment.unarmed(game, use.seat, invasion.system) else []
    )
    return any(not aim.why_not for aim in aims)


def _arming(game: Game, use: Use) -> str:
    ships = bombardment.unarmed(game, use.seat, BeginInvasion.of(game, use.trigger).system)
    return f"give Bombardment 6 to your {units.describe(ships)}"


action_cards.played(blitz, Timing.AFTER, BeginInvasion, _has_ships_to_arm, _arming)(_for_this_invasion(blitz))
blitz.gives_owner(bombardment.LENT, Layer.SET, Dice(hit=6, dice=1))

parley = Rule(KIND, "parley")


def _landed_on(game: Game, use: Use) -> list[Planet]:
    committed = Committed.of(game, use.trigger)
    return [planet for planet in _held(game, use.seat, committed.system) if planet.id in committed.landings]


def _is_invaded(game: Game, use: Use) -> bool:
    return facts.is_opponent(game, use.seat, Committed.of(game, use.trigger).seat) and bool(_landed_on(game, use))


def _beachheads(game: Game, use: Use) -> Prompt:
    text = f"**{parley.name}** would send the invaders of one of your planets back to space."
    return targets.named(parley.name, targets.planet(game, text, _landed_on(game, use), ""))


@action_cards.played(
    parley,
    Timing.AFTER,
    Committed,
    _is_invaded,
    _beachheads,
    aim=lambda game, use: f" on {planets.name(game, game.planets[use.target])}",
)
def send_them_back(game: Game, use: Use) -> None:
    landed = Committed.of(game, use.trigger).landings.pop(use.target, [])
    going = [game.units[id] for id in landed if id in game.units]
    for unit in going:
        unit.planet = None
    for owner in units.owners(going):
        game.tell(f"{game.name(owner)} takes {units.describe(u for u in going if u.owner == owner)} back to space.")
    game.recheck()


squad = Rule(KIND, "ghost-squad")


def _bases(game: Game, seat: Seat, system: SystemId) -> list[Planet]:
    return [planet for planet in _held(game, seat, system) if planets.holds_units(game, planet)]


def _garrisons(game: Game, seat: Seat, bases: list[Planet]) -> list[Unit]:
    return [unit for base in bases for unit in units.on(game, base.id, seat) if unit.model in GROUND_FORCES]


def _can_regroup(game: Game, use: Use) -> bool:
    bases = _bases(game, use.seat, Committed.of(game, use.trigger).system)
    return bool(bases[1:] and _landed_on(game, use) and _garrisons(game, use.seat, bases))


@action_cards.played(
    squad, Timing.AFTER, Committed, _can_regroup, lambda game, use: "move ground forces between your planets there"
)
def regroup(game: Game, use: Use) -> Steps:
    committed = Committed.of(game, use.trigger)
    bases = _bases(game, use.seat, committed.system)
    order = sorted((base.id for base in bases), key=lambda id: id not in committed.landings)
    movable = [unit.id for unit in _garrisons(game, use.seat, bases)]
    return [Reinforce(use.seat, order, movable)]


class Reinforce(Question, tag="ghost_squad"):
    """Asks for each planet in `left` what goes there. A unit moves once."""

    doing = "move ground forces"

    left: list[PlanetId]
    movable: list[int]

    def _groups(self, game: Game) -> dict[str, list[Unit]]:
        there = (game.units[id] for id in self.movable if id in game.units and self.left[0] in game.planets)
        return dict(units.grouped(unit for unit in there if unit.planet != self.left[0]))

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = unit_options.options(game, self._groups(game), placed=True)
        if not options:
            return Prompt("", [])
        text = f"**{squad.name}**: what moves to {planets.name(game, game.planets[self.left[0]])}?"
        return Prompt(text, options, "units", 1, sum(each.most for each in options), [DECLINE.id], [DECLINE])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks != [DECLINE.id]:
            going = units.picked(self._groups(game), picks)
            relocating.to_planet(game, going, game.planets[self.left[0]], squad.name)
            self.movable = [id for id in self.movable if all(unit.id != id for unit in going)]
        return self.lapse(game, "")

    def lapse(self, game: Game, why: str) -> Steps:
        return [Reinforce(self.seat, self.left[1:], self.movable)] if self.left[1:] else []
