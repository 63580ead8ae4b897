"""Sardakk N'orr."""

from rules import catalog
from rules.core import facts, galaxy, goods, leaders, planets, unit_options, units
from rules.core.goods import Spend
from rules.core.rolls import Roll
from rules.core.tactical import invasion
from rules.core.tactical.invasion import CUSTODIANS_COST, Custodians, Landing, RemoveCustodians
from rules.core.tactical.routes import IMPASSABLE, MAY_MOVE, RIFT, Terrain
from rules.core.tactical.transit import HIGHEST_LOST
from rules.core.units import Fate
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, PlanetId, Seat, Unit
from rules.engine.steps import Question, Step, Steps

NOBODY = Option("nothing", "Commit none", aliases=("none", "nothing"))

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
        if within_reach and unit.planet and unit.planet not in spent and "ground-force" in units.of(game, unit).domain:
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
