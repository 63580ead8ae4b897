"""The agent and the commander."""

from collections import Counter

from rules.core import adjacency, facts, leaders, planets, units
from rules.core.effects import favours, relocating
from rules.core.production import Production
from rules.core.tactical import extra_die
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Planet, Seat, SystemId, Unit
from rules.engine.steps import Question, Steps

trilossa = Rule(leaders.KIND, "trilossa-aun-mirik")
favours.offered_ahead(trilossa)
STAY = Option("stay", "Leave them where they were produced", aliases=("none", "leave"))


def _garrisons(game: Game, seat: Seat, system: SystemId) -> list[Planet]:
    near = {system, *adjacency.links(game, seat).get(system, ())}
    own = facts.planets_for_abilities(game, seat)
    return [planet for planet in own if planet.system in near and planets.holds_units(game, planet)]


def _troops(game: Game, ids: list[int]) -> list[Unit]:
    return [unit for id in ids if (unit := game.units.get(id)) and unit.model in units.GROUND_FORCES]


def _offer(game: Game, use: Use) -> Prompt:
    made = Production.of(game, use.trigger)
    troops = _troops(game, made.made) if favours.extends_to(game, trilossa, use.seat, made.seat) else []
    sites = _garrisons(game, made.seat, made.system) if troops else []
    if all(unit.planet == planet.id for unit in troops for planet in sites):
        return Prompt("", [])
    whom = "you" if made.seat == use.seat else game.name(made.seat)
    text = f"**{trilossa.name}** would let {whom} spread the ground forces over planets there and next door."
    return Prompt(
        text, [Option("", f"Exhaust {trilossa.name}")], suggested=favours.suggestion(game, use, made.seat, [""])
    )


@trilossa.reaction(Timing.AFTER, Production, trilossa.name, targets=_offer, exhausts=trilossa.face)
def disperse(game: Game, use: Use) -> Steps:
    made = Production.of(game, use.trigger)
    by_model = ([unit.id for unit in _troops(game, made.made) if unit.model == each] for each in units.GROUND_FORCES)
    return [Disperse(made.seat, made.system, ids) for ids in by_model if ids]


class Disperse(Question, tag="trilossa_disperse"):
    doing = "place ground forces"

    system: SystemId
    troops: list[int]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        troops = _troops(game, self.troops)
        sites = _garrisons(game, seat, self.system) if troops else []
        options = [Option(each.id, planets.name(game, each), most=len(troops)) for each in sites]
        text = f"**{trilossa.name}**: you may send on {units.describe(troops)}. Name a planet for each that goes."
        return Prompt(text, options, "place", 1, len(troops), [STAY.id], [STAY] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        left = _troops(game, self.troops)
        for planet, number in Counter(pick for pick in picks if pick != STAY.id).items():
            going, left = left[:number], left[number:]
            relocating.to_planet(game, going, game.planets[planet], trilossa.name)
        return []


commander = Rule(leaders.KIND, "trrakan-aun-zulok")


def has_six_gunners(game: Game, seat: Seat) -> bool:
    every = (units.of(game, unit) for unit in units.owned(game, seat))
    return sum(bool(stats.barrage or stats.space_cannon or stats.bombardment) for stats in every) >= 6


leaders.unlocks_when(commander, has_six_gunners)


extra_die.gives(commander, lambda kind: not kind.is_combat)
