"""An invasion up to the landing: the custodians, and committing ground forces. `assault` has the rest."""

from itertools import chain, cycle

from rules.core import facts, galaxy, goods, planets, points, unit_options, units
from rules.core.goods import Spend
from rules.core.tactical import course, joint, loading
from rules.core.tactical.assault import Assault, Committed
from rules.core.units import GROUND_FORCES
from rules.engine import frames
from rules.engine.hooks import Value
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.state import Game, Picks, Planet, PlanetId, Seat, SystemId, Unit
from rules.engine.steps import Question, Steps

CUSTODIANS_COST = 6
TOLL: Value[Seat, int] = Value(lambda game, seat: CUSTODIANS_COST)  # the influence that the custodians cost a player
NOTHING = Option("nothing", "Land nothing", aliases=("none", "nothing"))
MYSELF = Option("myself", "Choose myself")
# Units in that system's space area that the player may commit, though they are not ground forces.
AUXILIARIES: Value[tuple[Seat, SystemId], tuple[Unit, ...]] = Value(lambda game, asked: ())


def _committable(game: Game, seat: Seat, system: SystemId) -> list[Unit]:
    return [*_troops(game, seat, system), *AUXILIARIES(game, (seat, system))]


def _troops(game: Game, seat: Seat, system: SystemId) -> list[Unit]:
    """The active player may also land those of an ally who has not joined the action."""
    lenders = [] if seat != game.active or joint.actors(game, seat)[1:] else facts.side(game, seat)
    afloat = (unit for unit in units.at(game, system) if unit.model in GROUND_FORCES and not unit.planet)
    return [unit for unit in afloat if unit.owner in (seat, *lenders)]


def landable_planets(game: Game, system: SystemId) -> list[Planet]:
    here = (planet for planet in galaxy.planets_in(game, game.systems[system]) if planets.holds_units(game, planet))
    return [planet for planet in here if not (game.custodians and planet.id == game.mecatol)]


def suggested_landing(game: Game, seat: Seat, system: SystemId) -> dict[PlanetId, list[Unit]]:
    """One on each undefended planet, the richest first. The rest attack the weakest garrison, or spread out."""
    landable = sorted(landable_planets(game, system), key=lambda planet: -goods.worth(game, planet, "resources"))
    side = facts.side(game, seat)
    wanted = [planet for planet in landable if planet.controller not in side] or landable
    held = {p.id: sum(unit.owner not in side for unit in units.on(game, p.id)) for p in wanted}
    free = [planet for planet in wanted if not held[planet.id]]
    weakest = sorted((planet for planet in wanted if held[planet.id]), key=lambda planet: held[planet.id])[:1]
    troops = loading.best_first(_troops(game, seat, system))[::-1]
    spread: dict[PlanetId, list[Unit]] = {}
    for unit, planet in zip(troops, chain(free, cycle(weakest or free)), strict=False):
        spread.setdefault(planet.id, []).append(unit)
    for unit in AUXILIARIES(game, (seat, system)):  # they take no planet, so they go where there is a fight
        spread.setdefault((weakest or landable)[0].id, []).append(unit)
    return spread


def _land(game: Game, seat: Seat, system: SystemId, landings: dict[PlanetId, list[int]]) -> Steps:
    going = [game.units[id] for ids in landings.values() for id in ids if id in game.units]
    own = {unit.id for unit in going if unit.owner == seat}
    alone = {planet: kept for planet, ids in landings.items() if (kept := [id for id in ids if id in own])}
    return joint.with_leave(
        game, seat, going, "land", [Landing(seat, system, landings)], [Landing(seat, system, alone)]
    )


class BeginInvasion(Record, tag="begin_invasion"):
    """It does not happen unless the system has a planet, and the player or their ally has a unit there."""

    seat: Seat
    system: SystemId

    def describe(self, game: Game) -> str:
        return f"An invasion by {game.name(self.seat)} starts in {galaxy.name(game, game.systems[self.system])}."

    def run(self, game: Game) -> Steps:
        present = any(units.at(game, self.system, each) for each in facts.side(game, self.seat))
        return super().run(game) if present and galaxy.planets_in(game, game.systems[self.system]) else []


class Custodians(Question, tag="custodians"):
    doing = "invade"

    system: SystemId

    def run(self, game: Game) -> Steps | None:
        here = (
            game.custodians and game.mecatol in game.planets and game.planets[game.mecatol or ""].system == self.system
        )
        if not here or not _troops(game, self.seat, self.system):
            return self.skip(game)
        if goods.available(game, self.seat, "influence") < TOLL(game, self.seat):
            game.tell(
                f"Nothing can land on Mecatol Rex until someone pays {CUSTODIANS_COST} influence to the custodians."
            )
            return self.skip(game)
        return None

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        toll = TOLL(game, seat)
        asked = f"Pay {toll} influence to remove the custodians?" if toll else "Remove the custodians, at no cost?"
        text = f"{asked} You gain 1 point, and must then land."
        options = [Option("yes", "Remove the custodians"), Option("no", "Leave them")]
        return Prompt(text, options, "custodians", suggested=["yes"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["no"]:
            return self.skip(game)
        then: Steps = [RemoveCustodians(seat), Commit(seat, self.system, must=game.mecatol)]
        return [Spend(seat, TOLL(game, seat), "influence", "the custodians", then, [self])]

    def skip(self, game: Game) -> Steps:
        return [Commit(self.seat, self.system)]


class RemoveCustodians(Record, tag="remove_custodians"):
    seat: Seat

    def apply(self, game: Game) -> Steps:
        game.custodians = False
        points.award(game, self.seat, 1, "Custodians")
        return []


class Commit(Question, tag="commit"):
    """Offers a whole landing in one tap, or else asks planet by planet. Something `must` land on that planet."""

    doing = "invade"

    system: SystemId
    must: PlanetId | None = None

    def run(self, game: Game) -> Steps | None:
        landable = landable_planets(game, self.system)
        if not landable or not _committable(game, self.seat, self.system):
            return self.skip(game)
        set_out = course.of(game, self.seat, self.system)
        planned, set_out.landings = set_out.landings, None
        if planned is not None and not self.must:
            afloat = {unit.id for unit in _committable(game, self.seat, self.system)}
            if set(planned) <= {planet.id for planet in landable} and afloat.issuperset(chain(*planned.values())):
                return _land(game, self.seat, self.system, planned)
        return None if landable[1:] and not self.must else self.answer(game, self.seat, [MYSELF.id])

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        spread = (
            f"{units.describe(us)} on {planets.name(game, game.planets[p])}"
            for p, us in suggested_landing(game, seat, self.system).items()
        )
        options = [Option("spread", "Land as suggested", aliases=("land", "yes")), MYSELF, NOTHING]
        return Prompt(
            f"Land your ground forces? Suggested: {'; '.join(spread)}.", options, "landing", suggested=["spread"]
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [MYSELF.id]:
            order = sorted(landable_planets(game, self.system), key=lambda planet: planet.id != self.must)
            return [Land(seat, self.system, [planet.id for planet in order], {}, self.must)]
        spread = suggested_landing(game, seat, self.system) if picks == ["spread"] else {}
        return _land(game, seat, self.system, {planet: [unit.id for unit in us] for planet, us in spread.items()})

    def skip(self, game: Game) -> Steps:
        return [Landing(self.seat, self.system, {})]


class Land(Question, tag="land"):
    doing = "invade"

    system: SystemId
    left: list[PlanetId]
    landings: dict[PlanetId, list[int]]
    must: PlanetId | None = None

    def _afloat(self, game: Game) -> list[Unit]:
        sent = {id for ids in self.landings.values() for id in ids}
        return [unit for unit in _committable(game, self.seat, self.system) if unit.id not in sent]

    def run(self, game: Game) -> Steps | None:
        return super().run(game) if self.left and self._afloat(game) else self.skip(game)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        afloat, planet = self._afloat(game), game.planets[self.left[0]]
        groups, held = (
            units.grouped(afloat),
            [unit for unit in units.on(game, planet.id) if facts.is_opponent(game, seat, unit.owner)],
        )
        text = f"What lands on {planets.name(game, planet)}?" + (
            f" It is held by {units.describe(held)}." if held else ""
        )
        suggested = unit_options.keys(groups, afloat[: -(-len(afloat) // len(self.left))])
        exits = [] if planet.id == self.must else [NOTHING]
        return Prompt(text, unit_options.options(game, groups, own=seat), "landing", 1, len(afloat), suggested, exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        planet = self.left.pop(0)
        if picks != [NOTHING.id]:
            self.landings[planet] = [unit.id for unit in units.picked(units.grouped(self._afloat(game)), picks)]
        return [self]

    def skip(self, game: Game) -> Steps:
        if self.must in self.left and (afloat := self._afloat(game)):
            self.landings[self.left[0]] = [afloat[0].id]
        return _land(game, self.seat, self.system, self.landings)


class Landing(Record, tag="landing"):
    """Ground forces land all at once."""

    seat: Seat
    system: SystemId
    landings: dict[PlanetId, list[int]]

    def apply(self, game: Game) -> Steps:
        said = []
        for planet, ids in self.landings.items():
            landed = [game.units[id] for id in ids if id in game.units]
            for unit in landed:
                unit.system, unit.planet = self.system, planet
            said.append(f"{units.describe(landed)} on {planets.name(game, game.planets[planet])}")
        if said:
            game.tell(f"{game.name(self.seat)} lands {'; '.join(said)}.")
            game.recheck()
        if self.seat != game.active:  # an ally's forces wait for the active player's
            return []
        landings: dict[PlanetId, list[int]] = {}
        for each in frames.innermost(game).records.values():
            for planet, ids in each.landings.items() if isinstance(each, Landing) else ():
                landings.setdefault(planet, []).extend(ids)
        if not landings:
            return [Assault(self.seat, self.system)]
        committed = Committed(self.seat, self.system, landings).numbered(game)
        return [committed, Assault(self.seat, self.system, committed.id)]
