"""Invasion: the custodians, landing, ground combat and control."""

from itertools import chain, cycle, takewhile

from rules.core import control, facts, galaxy, goods, planets, points, unit_options, units
from rules.core.control import GainControl
from rules.core.goods import Spend
from rules.core.tactical import combat, course, joint, loading
from rules.core.tactical.cannon import SpaceCannon
from rules.core.thunders_edge.coexistence import Coexist
from rules.core.units import GROUND_FORCES, Fate
from rules.engine import frames
from rules.engine.hooks import Value
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.records import Record, Timing
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Picks, Planet, PlanetId, Seat, SystemId, Unit
from rules.engine.steps import Question, Step, Steps
from rules.engine.windows import Window
from rules.engine.words import listed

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


def _opponents(game: Game, seat: Seat, planet: Planet) -> list[Seat]:
    """Those with ground forces on a planet, its controller first."""
    present = (
        owner for owner in units.owners(units.ground_forces(game, planet.id)) if facts.is_opponent(game, seat, owner)
    )
    return sorted(present, key=lambda owner: owner in planet.coexisting)


def _invaders(game: Game, seat: Seat, planet: PlanetId) -> list[Seat]:
    """Of a player and their ally, those with ground forces on a planet."""
    return [each for each in facts.side(game, seat) if units.ground_forces(game, planet, each)]


def clashes(game: Game, seat: Seat, system: SystemId) -> list[Planet]:
    """Where the player's ground forces stand beside an opponent's, and neither of the two is coexisting."""
    here = (planet for planet in galaxy.planets_in(game, game.systems[system]) if seat not in planet.coexisting)
    held = (planet for planet in here if units.ground_forces(game, planet.id, seat))
    return [planet for planet in held if any(foe not in planet.coexisting for foe in _opponents(game, seat, planet))]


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


class Committed(Record, tag="committed"):
    """All that a player and their ally commit has landed. A card that sends some back takes them out of `landings`."""

    seat: Seat
    system: SystemId
    landings: dict[PlanetId, list[int]]

    def describe(self, game: Game) -> str:
        names = (planets.name(game, game.planets[id]) for id in self.landings if id in game.planets)
        return f"{game.name(self.seat)} has committed ground forces to {listed(names) or 'nothing'}."


class Assault(Step, tag="assault"):
    """Cannons fire on every planet before any combat, and control comes last."""

    seat: Seat
    system: SystemId
    committed: int = 0

    def run(self, game: Game) -> Steps:
        landed_on = Committed.of(game, self.committed).landings if self.committed else {}
        here = galaxy.planets_in(game, game.systems[self.system])
        shared = [planet for planet in here if planet.coexisting and units.ground_forces(game, planet.id, self.seat)]
        placed_on = clashes(game, self.seat, self.system)  # a card may have put them there, with no landing
        fronts = [planet for planet in here if planet.id in landed_on or planet in shared or planet in placed_on]
        contested = [
            p for p in fronts if any(facts.is_opponent(game, self.seat, u.owner) for u in units.on(game, p.id))
        ]
        at_peace = [planet.id for planet in shared if self.seat in (planet.controller, *planet.coexisting)]
        defended = [planet.id for planet in contested if planet.id not in at_peace]
        return [
            InOrder(
                self.seat,
                "defended by Space Cannon",
                {p: SpaceCannon(self.seat, self.system, p) for p in defended if p in landed_on},
            ),
            InOrder(self.seat, "fought over", {p.id: Battle(self.seat, p.id, p.id in defended) for p in contested}),
            Conquer(self.seat, [planet.id for planet in fronts]),
        ]


class InOrder(Question, tag="order_planets"):
    """The active player orders the planets, where more than one has something to resolve."""

    doing = "invade"
    needed = True

    what: str
    steps: dict[PlanetId, AnyStep]

    def run(self, game: Game) -> Steps | None:
        self.steps = {planet: step for planet, step in self.steps.items() if _matters(game, step)}
        return None if len(self.steps) > 1 else list(self.steps.values())

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [Option(planet, planets.name(game, game.planets[planet])) for planet in self.steps]
        return Prompt(f"Which planet is {self.what} next?", options, "planet", suggested=[options[0].id])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [self.steps.pop(picks[0]), self]


def _matters(game: Game, step: Step) -> bool:
    if isinstance(step, SpaceCannon):
        return bool(step.order(game))
    return bool(step.foes(game)) if isinstance(step, Battle) else True


class Battle(Question, tag="battle_for_planet"):
    """A newcomer must fight the planet's holder. Anyone who coexists there may be fought or left in peace."""

    doing = "invade"

    planet: PlanetId
    newcomer: bool

    def foes(self, game: Game) -> list[Seat]:
        standing = _invaders(game, self.seat, self.planet)
        return _opponents(game, self.seat, game.planets[self.planet]) if standing else []

    def run(self, game: Game) -> Steps | None:
        agreed = (each for each in frames.innermost(game).records.values() if isinstance(each, Coexist))
        if any((each.seat, each.planet) == (self.seat, self.planet) for each in agreed):  # they have just chosen peace
            return []
        foes = self.foes(game)
        if self.newcomer and foes and foes[0] not in game.planets[self.planet].coexisting:
            return self.answer(game, self.seat, [str(foes[0])])
        return None if foes else []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [Option(str(foe), f"Fight {game.label(foe)}") for foe in self.foes(game)]
        text = f"You share {planets.name(game, game.planets[self.planet])}. Start a ground combat there?"
        return Prompt(text, options, "battle", suggested=["peace"], exits=[Option("peace", "Leave them be")])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        system = game.planets[self.planet].system or ""
        return [] if picks == ["peace"] else [combat.fight(game, seat, int(picks[0]), system, self.planet), self]


class Conquer(Record, tag="conquer"):
    """Every ground combat is over, and control is established."""

    seat: Seat
    planets: list[PlanetId]

    def apply(self, game: Game) -> Steps:
        losses, gains, explored = Steps(), Steps(), {}
        for planet in (game.planets[id] for id in self.planets):
            holders = [owner for owner in _opponents(game, self.seat, planet) if owner not in planet.coexisting]
            fought = _fought(game, planet)
            peaceful = self.seat in planet.coexisting and planet.controller not in fought
            if holders or peaceful or not _invaders(game, self.seat, planet.id):
                continue
            left_be = set(planet.coexisting) - set(fought)
            foreign = (unit for unit in units.on(game, planet.id) if facts.is_opponent(game, self.seat, unit.owner))
            razed = [unit.id for unit in foreign if unit.owner not in left_be]
            if planet.controller is None and control.is_explorable(game, planet):
                explored[planet.id] = Claim(self.seat, planet.id, razed)
            elif planet.controller not in facts.side(game, self.seat):
                gains.append(Claim(self.seat, planet.id, razed))
            else:
                losses.append(Raze(self.seat, razed))
        return [*losses, *gains, InOrder(self.seat, "explored", dict(explored))]


class Raze(Step, tag="raze"):
    """What the losers have left on a planet is destroyed."""

    seat: Seat
    among: list[int]

    def run(self, game: Game) -> Steps:
        razed = [game.units[id] for id in self.among if id in game.units]
        for owner in units.owners(razed):
            theirs = [unit for unit in razed if unit.owner == owner]
            game.tell(f"{game.name(owner)} loses {units.describe(theirs)} {unit_options.where(game, theirs[0])}.")
        return units.losses(razed, Fate.DESTROYED, "invasion", self.seat)


class Claim(Question, tag="claim_planet"):
    """A conquest is the active player's. In a joint action it goes to either ally who has a ground force there."""

    doing = "say who takes a planet"
    needed = True
    planet: PlanetId
    razed: list[int] = []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        takers = _invaders(game, seat, self.planet) if joint.actors(game, seat)[1:] else []
        options = player_options(game, takers or [seat]) if self.planet in game.planets else []
        text = f"Which of you takes {planets.name(game, game.planets[self.planet])}?" if options else ""
        return Prompt(text, options, "player", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        # A card that is played when control is gained still finds the structures there.
        steps = GainControl(int(picks[0]), self.planet).run(game)
        early = list(takewhile(lambda step: isinstance(step, Window) and step.timing is not Timing.AFTER, steps))
        return [*early, Raze(seat, self.razed), *steps[len(early) :]]


def _fought(game: Game, planet: Planet) -> list[Seat]:
    """Those who have defended the planet in this action."""
    combats = (record for record in frames.innermost(game).records.values() if isinstance(record, combat.Combat))
    return [seat for each in combats if each.planet == planet.id for seat in each.defenders]
