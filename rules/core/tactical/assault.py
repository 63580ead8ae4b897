"""What follows a landing: Space Cannon, ground combats and control."""

from itertools import takewhile

from rules.core import control, facts, galaxy, planets, unit_options, units
from rules.core.control import GainControl
from rules.core.effects import losing
from rules.core.tactical import combat, combat_rounds, joint
from rules.core.tactical.cannon import SpaceCannon
from rules.core.thunders_edge.coexistence import Coexist
from rules.core.units import Fate
from rules.engine import frames
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.records import Record, Timing
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Picks, Planet, PlanetId, Seat, SystemId
from rules.engine.steps import Question, Step, Steps
from rules.engine.windows import Window
from rules.engine.words import listed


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


class InOrder(Question, tag="planets_in_order"):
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
        agreed = frames.recorded(frames.innermost(game), Coexist)
        if any((each.seat, each.planet) == (self.seat, self.planet) for each in agreed):  # they have just chosen peace
            return []
        standing = _invaders(game, self.seat, self.planet)
        return _opponents(game, self.seat, game.planets[self.planet]) if standing else []

    def run(self, game: Game) -> Steps | None:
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
        return [] if picks == ["peace"] else [combat_rounds.fight(game, seat, int(picks[0]), system, self.planet), self]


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
        docks = (unit.owner for unit in razed if unit.model == "space-dock")  # a card can land past their fighters
        return [*units.losses(razed, Fate.DESTROYED, "invasion", self.seat), *losing.keep_to_limits(game, docks)]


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
    combats = frames.recorded(frames.innermost(game), combat.Combat)
    return [seat for each in combats if each.planet == planet.id for seat in each.defenders]
