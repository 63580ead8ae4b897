"""Units that appear among another player's must fight, unless the breakthrough lets them coexist."""

from rules.core import facts, planets, status
from rules.core.tactical import assault, joint
from rules.core.tactical.action import SpaceCombats
from rules.core.tactical.assault import Committed
from rules.core.tactical.hits import Hits
from rules.core.tactical.invasion import Landing
from rules.core.tactical.volleys import Kind
from rules.core.thunders_edge.coexistence import Coexist
from rules.engine import frames
from rules.engine.frames import Frame
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, PlanetId, Seat, SystemId
from rules.engine.steps import Question, Step, Steps

coalescence = Rule("abilities", "coalescence")
slumberstate = Rule("breakthroughs", "slumberstate-computing")


def insist(game: Game, seat: Seat, system: SystemId) -> None:
    """The tactical action fights these combats by itself. This sees to them if a card ends it early."""
    steps = game.track.steps
    if not any(isinstance(step, FightOn) for step in steps):
        frame = next(n for n, step in enumerate(steps) if isinstance(step, Frame) and step.kind == joint.FRAME)
        steps.insert(frame + 1, FightOn(seat, system))


class FightOn(Step, tag="coalescence"):
    cleans_up = True

    seat: Seat
    system: SystemId

    def run(self, game: Game) -> Steps:
        if self.system not in game.systems or list(frames.recorded(frames.innermost(game), Landing)):
            return []
        on_the_ground = [Landing(self.seat, self.system, {})] * bool(assault.clashes(game, self.seat, self.system))
        return [SpaceCombats(self.seat, self.system), *on_the_ground]


@coalescence.on(Timing.WHEN, Hits)
def spare_the_awakened(game: Game, source: Source, hits: Hits) -> None:
    """Space Cannon hits only what was committed."""
    if hits.kind is not Kind.CANNON_DEFENSE or source.owner not in facts.side(game, hits.seat):
        return
    landed = {
        id for each in frames.recorded_anywhere(game, Committed) for id in each.landings.get(hits.planet or "", ())
    }
    hits.only = [unit.id for unit in hits.targets(game) if unit.id in landed]
    hits.cancelled = not hits.only


@slumberstate.on(Timing.WHEN, Landing)
def offer_peace(game: Game, source: Source, landing: Landing) -> Steps:
    fronts = assault.clashes(game, landing.seat, landing.system) if landing.seat == source.owner else []
    return [KeepThePeace(landing.seat, planet.id) for planet in fronts if not landing.landings.get(planet.id)]


class KeepThePeace(Question, tag="slumberstate_computing"):
    doing = "fight or coexist"

    planet: PlanetId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if self.planet not in game.planets:
            return Prompt("", [])
        text = f"**{slumberstate.name}**: do you fight for {planets.name(game, game.planets[self.planet])}, or coexist?"
        return Prompt(text, [Option("coexist", "Coexist"), Option("fight", "Fight")], "battle", suggested=["coexist"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [Coexist(seat, self.planet)] if picks == ["coexist"] else []


def _housemates(game: Game, seat: Seat) -> set[Seat]:
    shared = ({planet.controller, *planet.coexisting} for planet in game.planets.values() if planet.coexisting)
    return {other for there in shared if seat in there for other in game.seating if other in there} - {seat}


@slumberstate.modifies(status.CARDS_DRAWN, Layer.ADD)
def dream_together(game: Game, source: Source, seat: Seat) -> int | None:
    others = set() if source.owner is None else _housemates(game, source.owner)
    return (len(others) if seat == source.owner else int(seat in others)) or None
