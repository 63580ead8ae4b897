"""The L1Z1X in battle: both abilities, the flagship, the mech and the breakthrough."""

from rules.core import control, facts, goods, planets, units
from rules.core.control import GainControl
from rules.core.effects.seizing import TakeOver
from rules.core.structures import Placement
from rules.core.tactical import combat, salvos
from rules.core.tactical.bombardment import GROUNDED, Bombard
from rules.core.tactical.combat import Combat, HitsTaken
from rules.core.tactical.combat_rounds import SettleRound
from rules.core.tactical.hits import Hits
from rules.core.tactical.volleys import Volley
from rules.core.units import STRUCTURES
from rules.engine import frames
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, PlanetId, Seat, Unit
from rules.engine.steps import Question, Steps

assimilate = Rule("abilities", "assimilate")


@assimilate.on(Timing.WHEN, GainControl)
def assimilate_structures(game: Game, source: Source, gain: GainControl) -> Steps:
    planet = game.planets.get(gain.planet)
    if gain.seat != source.owner or planet is None or planet.controller == gain.seat:
        return []
    theirs = (unit for unit in units.on(game, planet.id) if facts.is_opponent(game, gain.seat, unit.owner))
    return [TakeOver(gain.seat, unit.id, assimilate.name) for unit in theirs if unit.model in STRUCTURES]


harrow = Rule("abilities", "harrow")


@harrow.on(Timing.AFTER, HitsTaken)
def harrow_the_defenders(game: Game, source: Source, taken: HitsTaken) -> Steps:
    """It is optional, but costs nothing and cannot hurt."""
    seat, fight = source.owner, Combat.of(game, taken.combat)
    if seat is None or not fight.planet or fight.drawn or seat not in fight.seats:
        return []
    if game.active not in facts.side(game, seat) or fight.system != game.active_system:
        return []
    return [Harrow(seat, fight.system, combat=fight.id), salvos.Pool()]


class Harrow(Bombard, tag="harrow"):
    combat: int = 0

    def _bombers(self, game: Game) -> list[Unit]:
        planet = Combat.of(game, self.combat).planet
        return [unit for unit in super()._bombers(game) if unit.planet != planet]

    def run(self, game: Game) -> Steps:
        fight = Combat.of(game, self.combat)
        foes = fight.opponents(self.seat)
        aims = [f"{fight.planet} {foe}" for foe in foes] if fight.forces(game, foes[0]) else []
        aim = next((each.id for each in self.prompt(game, self.seat).options if each.id in aims), None)
        if aim is None:
            return []
        game.tell(f"{game.name(self.seat)} uses **{harrow.name}**.")
        return self.answer(game, self.seat, [aim])


Rule("units", "annihilator").gives_owner(GROUNDED, Layer.ADD, ("mech",))

flagship = Rule("units", "0-0-1")


@flagship.on(Timing.WHEN, Hits)
def aim_past_the_fighters(game: Game, source: Source, hits: Hits) -> None:
    seat, fight = source.owner, combat.current(game)
    if seat is None or fight is None or fight.planet or hits.seat not in fight.opponents(seat):
        return
    rolled = any(isinstance(step, SettleRound) and hits.id in step.hits.values() for step in game.track.steps)
    if rolled and any(ship.model == "flagship" for ship in fight.own(game, seat)):
        own = (each for id in fight.volleys if (each := Volley.of(game, id)).seat == seat)
        shots = ((shot, each.factor) for each in own for shot in each.shots)
        heavy = sum(shot.hits * factor for shot, factor in shots if shot.model in ("flagship", "dreadnought"))
        hits.on_fighters = max(0, (hits.number if hits.on_fighters is None else hits.on_fighters) - heavy)


uplink = Rule("breakthroughs", "fealty-uplink")


def _influence(game: Game, id: PlanetId) -> int:
    planet = game.planets.get(id)
    return (
        goods.worth(game, planet, "influence") if planet and planet.system and planets.holds_units(game, planet) else 0
    )


class Uplink(Record, tag="fealty_uplink"):
    """The infantry for one gain of control are placed."""

    gain: int

    def apply(self, game: Game) -> Steps:
        gain = GainControl.of(game, self.gain)
        if not (number := _influence(game, gain.planet)):
            return []
        game.tell(f"{game.name(gain.seat)} uses **{uplink.name}**.")
        return [Placement(gain.seat, "infantry", gain.planet, number)]


@uplink.on(Timing.WHEN, GainControl)
def offer_an_early_uplink(game: Game, source: Source, gain: GainControl) -> Steps:
    planet = game.planets.get(gain.planet)
    if gain.seat != source.owner or planet is None or planet.controller is not None:
        return []
    return (
        [TimeUplink(gain.seat, gain.id)] if control.is_explorable(game, planet) and _influence(game, planet.id) else []
    )


class TimeUplink(Question, tag="time_fealty_uplink"):
    doing = "place infantry"

    gain: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [
            Option("after", "After exploring", "An attachment may add to the planet's influence", aliases=("after",)),
            Option("before", "Before exploring", "A card may ask for an infantry there", aliases=("before",)),
        ]
        return Prompt(f"**{uplink.name}**: when do you place its infantry?", options, "order", suggested=["after"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [Uplink(self.gain)] if picks == ["before"] else []


@uplink.on(Timing.AFTER, GainControl)
def uplink_the_planet(game: Game, source: Source, gain: GainControl) -> Steps:
    if gain.seat != source.owner:
        return []
    placed = any(each.gain == gain.id for each in frames.recorded(frames.innermost(game), Uplink))
    return [] if placed else [Uplink(gain.id)]
