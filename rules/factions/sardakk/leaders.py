"""Sardakk N'orr: leaders."""

from rules import catalog
from rules.core import facts, galaxy, goods, leaders, planets, unit_options, units
from rules.core.effects import favours, habits, placing
from rules.core.goods import Spend
from rules.core.rolls import Roll
from rules.core.tactical import invasion, joint, salvos
from rules.core.tactical.action import EndTacticalAction, ShipsMoved, SpaceCombats
from rules.core.tactical.assault import Committed
from rules.core.tactical.bombardment import Bombard
from rules.core.tactical.cannon import SpaceCannon
from rules.core.tactical.invasion import CUSTODIANS_COST, BeginInvasion, Custodians, Landing, RemoveCustodians
from rules.core.tactical.routes import IMPASSABLE, MAY_MOVE, RIFT, UNTIL_MOVED, Terrain
from rules.core.tactical.transit import HIGHEST_LOST, Move
from rules.core.units import Fate
from rules.engine import frames
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Picks, PlanetId, Seat, Unit
from rules.engine.steps import Question, Step, Steps
from rules.engine.windows import PASS, Window

NOBODY = Option("nothing", "Commit none", aliases=("none", "nothing"))


tro = Rule(leaders.KIND, "tro")
favours.offered_ahead(tro)


def _barracks(game: Game, end: EndTacticalAction) -> list[PlanetId]:
    return [planet.id for planet in facts.planets_for_units(game, end.seat) if planet.system == end.system]


def _reinforcement(game: Game, use: Use) -> Prompt:
    end = EndTacticalAction.of(game, use.trigger)
    if not favours.extends_to(game, tro, use.seat, end.seat):
        return Prompt("", [])
    options = [Option("use", f"{tro.name} for {game.label(end.seat)}")] * bool(_barracks(game, end))
    text = f"Exhaust **{tro.name}** to let {game.name(end.seat)} place 2 infantry on a planet in that system?"
    return Prompt(text, options, suggested=[PASS.id if facts.is_opponent(game, use.seat, end.seat) else "use"])


@tro.reaction(Timing.AFTER, EndTacticalAction, tro.name, targets=_reinforcement, exhausts=tro.face)
def send_reinforcements(game: Game, use: Use) -> Steps:
    end = EndTacticalAction.of(game, use.trigger)
    return [placing.Deploy(end.seat, "infantry", 2, tro.name, planets=_barracks(game, end))]


shval = Rule(leaders.KIND, "shval-harbinger")
habits.costly(shval)
conditioned = Rule(CORE, "tekklar-conditioning", name=shval.name)
_SKIPPED = (SpaceCannon, SpaceCombats, BeginInvasion, Bombard, salvos.Pool)


def _has_cause_to_rush(game: Game, use: Use) -> bool:
    """There is somewhere to land, and a fleet or a gun to get past."""
    seat, system = use.seat, ShipsMoved.of(game, use.trigger).system
    if seat != game.active or not Move.arrivals(game, seat) or not galaxy.planets_in(game, game.systems[system]):
        return False
    fleets = units.owners(units.ships(game, system))
    if any(facts.is_opponent(game, seat, owner) for owner in fleets):
        return set(facts.side(game, seat)[1:]).isdisjoint(fleets)  # an ally's ships would be left beside the enemy's
    return any(facts.is_opponent(game, seat, each) for each in SpaceCannon(seat, system).order(game))


@shval.reaction(
    Timing.AFTER,
    ShipsMoved,
    f"Purge {shval.name}: land at once, and give up your ships there",
    when=_has_cause_to_rush,
    purges=True,
)
def rush_the_landing(game: Game, use: Use) -> Steps:
    game.lasting.append(Lasting(conditioned.face, use.seat, joint.FRAME))
    return [SkipToLanding(use.trigger)]


class SkipToLanding(Step, tag="skip_to_landing"):
    moved: int

    def run(self, game: Game) -> Steps:
        game.track.steps[:] = [
            step
            for step in game.track.steps
            if not isinstance(step, _SKIPPED) and not (isinstance(step, Window) and step.record == self.moved)
        ]
        frames.expire(game, UNTIL_MOVED)
        galaxy.enter(game.systems[ShipsMoved.of(game, self.moved).system])
        return []


def withdraw_the_ships(game: Game, source: Source, landing: Committed | Landing) -> Steps:
    ships = [ship for ship in units.ships(game, landing.system, landing.seat) if not ship.planet]
    if landing.seat != source.owner or not ships:
        return []
    game.tell(f"{game.name(landing.seat)} returns {units.describe(ships)} to their reinforcements ({shval.name}).")
    return units.losses(ships, Fate.REMOVED, shval.name)


conditioned.on(Timing.WHEN, Committed)(withdraw_the_ships)
conditioned.on(Timing.AFTER, Landing)(withdraw_the_ships)  # for a player who commits nothing

commander = Rule(leaders.KIND, "ghom-sekkus")


def has_five_planets_abroad(game: Game, seat: Seat) -> bool:
    held = (p for p in planets.controlled(game, seat) if p.system and not catalog.planets[p.card].station)
    return sum(not planets.is_home(game, planet) for planet in held) >= 5


leaders.unlocks_when(commander, has_five_planets_abroad)


@commander.on(Timing.WHEN, Landing)
def commit_from_planets(game: Game, source: Source, landing: Landing) -> Steps:
    """These join the landing before it happens, so that everything is still committed at once."""
    if landing.seat != source.owner or not _garrisons(game, landing):
        return []
    return [PayCustodians(landing.seat, landing.system, landing.id), RollForRifts(landing.id)]


def _garrisons(game: Game, landing: Landing) -> dict[PlanetId, list[Unit]]:
    """The ground forces of each planet that has yet to send one."""
    terrain, there = Terrain(game, landing.seat), landing.system
    may_enter = MAY_MOVE(game, landing.seat) and not terrain.hinders(there, *IMPASSABLE)
    near = {id for id, links in terrain.links.items() if may_enter and there in links} - terrain.locked
    spent = {game.units[id].planet for ids in landing.landings.values() for id in ids if id in game.units}
    found: dict[PlanetId, list[Unit]] = {}
    for unit in units.owned(game, landing.seat):
        within_reach = unit.system == there or unit.system in near
        if within_reach and unit.planet and unit.planet not in spent and unit.model in units.GROUND_FORCES:
            found.setdefault(unit.planet, []).append(unit)
    return found


class PayCustodians(Custodians, tag="ghom_sekkus_custodians"):
    """For a player who brought no ground force by ship, and so has not been asked yet."""

    landing: int

    def run(self, game: Game) -> Steps | None:
        guarded = game.custodians and game.mecatol in game.planets and galaxy.mecatol_system(game) == self.system
        asked = any(u.model in units.GROUND_FORCES and not u.planet for u in units.at(game, self.system, self.seat))
        if guarded and not asked and goods.available(game, self.seat, "influence") >= CUSTODIANS_COST:
            return None
        return self.skip(game)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["no"]:
            return self.skip(game)
        rex = game.mecatol or ""
        then: Steps = [RemoveCustodians(seat), March(seat, self.landing, rex, must=True), *self.skip(game)]
        return [Spend(seat, CUSTODIANS_COST, "influence", "the custodians", then, [self])]

    def skip(self, game: Game) -> Steps:
        return [March(self.seat, self.landing, planet.id) for planet in invasion.landable_planets(game, self.system)]


class March(Question, tag="ghom_sekkus_march"):
    """Which planets each send one ground force to `planet`."""

    doing = "invade"

    landing: int
    planet: PlanetId
    must: bool = False

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if self.planet not in game.planets:
            return Prompt("", [])
        landing, target, terrain = Landing.of(game, self.landing), game.planets[self.planet], Terrain(game, seat)
        options, spare = [], []
        for id, troops in _garrisons(game, landing).items():
            if id != self.planet:
                risky = _leaves_a_rift(terrain, troops[0], landing)
                detail = f"Has {units.describe(troops)}" + "; it must roll for a gravity rift" * risky
                options.append(Option(id, planets.name(game, game.planets[id]), detail))
                spare += [id] * (len(troops) > 1 and not risky and target.controller not in facts.side(game, seat))
        text = f"**{commander.name}**: which planets each commit 1 ground force to {planets.name(game, target)}?"
        suggested = spare or ([option.id for option in options[:1]] if self.must else [NOBODY.id])
        return Prompt(text, options, "march", 1, len(options), suggested, [NOBODY] * (bool(options) and not self.must))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [] if picks == [NOBODY.id] else [Detach(seat, self.landing, id, self.planet) for id in picks]

    def skip(self, game: Game) -> Steps:
        return self.answer(game, self.seat, self.prompt(game, self.seat).suggested[:1]) if self.must else []


class Detach(Question, tag="ghom_sekkus_detach"):
    doing = "invade"
    needed = True

    landing: int
    origin: PlanetId
    planet: PlanetId

    def _troops(self, game: Game) -> list[Unit]:
        return units.ground_forces(game, self.origin, self.seat)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        troops = sorted(self._troops(game), key=unit_options.expendable)
        groups = units.grouped(troops)
        text = f"Which ground force {unit_options.where(game, troops[0])} goes?" if troops else ""
        return Prompt(
            text, unit_options.options(game, groups), "units", suggested=unit_options.keys(groups, troops[:1])
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        (unit,) = units.picked(units.grouped(self._troops(game)), picks)
        Landing.of(game, self.landing).landings.setdefault(self.planet, []).append(unit.id)
        game.tell(f"{game.name(seat)} commits {units.describe([unit])} {_origin(game, unit)} ({commander.name}).")
        return []


def _origin(game: Game, unit: Unit) -> str:
    return f"from {planets.name(game, game.planets[unit.planet or ''])}"


def _leaves_a_rift(terrain: Terrain, unit: Unit, landing: Landing) -> bool:
    return unit.system != landing.system and bool(terrain.hinders(unit.system, RIFT))


class RollForRifts(Step, tag="ghom_sekkus_rifts"):
    landing: int

    def run(self, game: Game) -> Steps:
        landing, steps = Landing.of(game, self.landing), Steps()
        terrain = Terrain(game, landing.seat)
        for unit in (game.units[id] for ids in landing.landings.values() for id in ids if id in game.units):
            if _leaves_a_rift(terrain, unit, landing):
                what = f"their {units.name(unit.model)} {_origin(game, unit)}"
                roll = Roll(landing.seat, f"{what} to leave the rift (1–{HIGHEST_LOST} loses it)").numbered(game)
                steps += [roll, LeaveRift(self.landing, unit.id, roll.id)]
        return steps


class LeaveRift(Step, tag="ghom_sekkus_leave_rift"):
    landing: int
    unit: int
    roll: int

    def run(self, game: Game) -> Steps:
        landing, unit = Landing.of(game, self.landing), game.units.get(self.unit)
        if unit is None or Roll.of(game, self.roll).result > HIGHEST_LOST:
            return []
        landing.landings = {
            planet: left for planet, ids in landing.landings.items() if (left := [id for id in ids if id != unit.id])
        }
        game.tell(f"The {units.name(unit.model)} is lost.")
        return units.losses([unit], Fate.REMOVED, RIFT)
