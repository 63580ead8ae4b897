"""Stellar Genesis, which creates Avernus and tows it."""

from rules.core import adjacency, facts, galaxy, limits, planets, units
from rules.core.control import GainControl
from rules.core.tactical.transit import Arrival
from rules.engine.abilities import Use
from rules.engine.cards import Gain
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, PlanetId, Seat
from rules.engine.steps import Question, Step, Steps
from rules.factions.muaat.forges import AVERNUS
from rules.factions.muaat.war_suns import destination, war_sun_legs

genesis = Rule("breakthroughs", "stellar-genesis")


@genesis.itself(Timing.AFTER, Gain)
def create_avernus(game: Game, gain: Gain) -> Steps:
    return [] if game.companion or AVERNUS in (*game.planets, *game.purged) else [PlaceAvernus(gain.seat)]


class PlaceAvernus(Question, tag="place_avernus"):
    doing = "place Avernus"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        links = adjacency.links(game, seat)
        held = {planet.system for planet in facts.planets_for_abilities(game, seat) if planet.system}
        near = held.union(*(links[system] for system in held))  # a planet is adjacent to its own system
        options = [
            galaxy.option(game, system, "it is a home system." if system.home else None)
            for system in galaxy.systems(game)
            if system.id in near
        ]
        legal = [option.id for option in options if not option.why_not]
        marks = tuple(hex for id in legal if (hex := game.systems[id].hex))
        text = f"Where does Avernus go ({planets.describe(planets.printed(AVERNUS))})?"
        return Prompt(text, options, "system", suggested=legal[:1], marks=marks)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        system = game.systems[picks[0]]
        game.tell(f"{game.name(seat)} places **Avernus** in {galaxy.name(game, system)}.")
        planet = galaxy.add_planet(game, AVERNUS, system)
        return [GainControl(seat, planet.id), ReadyAvernus(planet.id)]

    def lapse(self, game: Game, why: str) -> Steps:
        game.tell(f"No non-home system is adjacent to a planet of {game.name(self.seat)}, so Avernus is not placed.")
        return []


class ReadyAvernus(Step, tag="ready_avernus"):
    planet: PlanetId

    def run(self, game: Game) -> Steps:
        if self.planet in game.planets:
            game.planets[self.planet].exhausted = False
        return []


def _may_tow(game: Game, use: Use) -> bool:
    avernus, legs = game.planets.get(AVERNUS), war_sun_legs(game, use)
    if avernus is None or not any(avernus.system in leg.path[:-1] for leg in legs):
        return False
    return not destination(game, use).home and avernus.system != destination(game, use).id


@genesis.reaction(
    Timing.AFTER,
    Arrival,
    "Bring Avernus along",
    when=_may_tow,
    says=lambda game, use: f"brings **Avernus** to {galaxy.name(game, destination(game, use))}.",
)
def tow_avernus(game: Game, use: Use) -> Steps:
    system, aboard = destination(game, use), units.on(game, AVERNUS)
    game.planets[AVERNUS].system = system.id
    for unit in aboard:
        unit.system = system.id
    game.recheck()
    # A space dock may have left its fighters behind.
    return [limits.EnforceEverywhere(owner) for owner in units.owners(aboard) if owner in game.seating]
