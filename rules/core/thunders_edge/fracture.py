"""The Fracture: bringing it into play, its ingresses, and the relics of its planets."""

from typing import get_args

from rules import catalog
from rules.catalog.schema import Colour
from rules.core import decks, galaxy, planets, relics, units
from rules.core.control import GainControl
from rules.core.thunders_edge.timing import in_force
from rules.engine.frames import Enter
from rules.engine.hooks import Source
from rules.engine.prompts import Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, Picks, Seat, System, SystemId
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count, listed

THUNDERS_EDGE = "thunders-edge"  # the planet that the expedition's token becomes
PER_SYNERGY_COLOUR = 3
SPACE = "space"  # in a garrison, where the rest are planets

rule = Rule.always("fracture", "The Fracture")


def is_part(system: System) -> bool:
    tile = galaxy.tile_of(system)
    return bool(tile and tile.fracture)


def in_play(game: Game) -> bool:
    return any(map(is_part, game.systems.values()))


def describe(game: Game) -> str:
    if not in_play(game):
        return "**The Fracture** is not in play."
    ways = listed(s.hex.label if s.hex else galaxy.name(game, s) for s in galaxy.systems(game) if s.ingress)
    return f"**The Fracture** is in play. Ingresses: {ways or 'none'}."


class EnterFracture(Record, tag="enter_fracture"):
    """`seat` places the ingresses: by the colours of `synergy`, or with none, one for each of the four colours."""

    seat: Seat
    synergy: tuple[str, ...] = ()

    def apply(self, game: Game) -> Steps:
        if in_play(game) or not in_force(game):
            return []
        for tile in (tile for tile in catalog.tiles.in_sets(game.sets) if tile.fracture):
            system = galaxy.place(game, tile.id, None)
            for place, garrison in tile.garrison.items():
                for model, number in garrison.items():
                    units.add(game, NEUTRAL, model, system.id, None if place == SPACE else place, number)
        game.tell("🌌 **The Fracture enters play**, with neutral units guarding its planets.")
        if self.synergy:
            return [*(PlaceIngresses(self.seat, each, PER_SYNERGY_COLOUR) for each in self.synergy), LastIngress()]
        colours = list(get_args(Colour))
        return [
            *(PlaceIngresses(self.seat, each, 1, colours[n + 1 :]) for n, each in enumerate(colours)),
            LastIngress(),
        ]


def _free_sites(game: Game) -> dict[str, set[SystemId]]:
    """For each colour, the systems with that specialty and no ingress."""
    sites: dict[str, set[SystemId]] = {colour: set() for colour in get_args(Colour)}
    for planet in game.planets.values():
        if planet.system and not game.systems[planet.system].ingress:
            for colour in planets.view(game, planet).specialties:
                sites[colour].add(planet.system)
    return sites


def _most_served(sites: list[set[SystemId]], taken: set[SystemId]) -> int:
    """How many of these colours can each have a system of their own."""
    if not sites:
        return 0
    best = _most_served(sites[1:], taken)
    serves = any(_most_served(sites[1:], taken | {system}) == best for system in sites[0] - taken)
    return best + serves


class PlaceIngresses(Question, tag="place_ingresses"):
    """The choice must leave a system for as many of the `later` colours as it can."""

    doing = "place ingress tokens"
    needed = True

    colour: str
    number: int
    later: list[str] = []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        sites, colour = _free_sites(game), planets.COLOUR_NAMES[self.colour]
        served = {id: _most_served([sites[each] for each in self.later], {id}) for id in sites[self.colour]}
        options = [
            galaxy.option(
                game, system, None if served[system.id] == max(served.values()) else "another colour needs it."
            )
            for system in galaxy.systems(game)
            if system.id in served
        ]
        legal = [option.id for option in options if not option.why_not]
        number = min(self.number, len(legal))
        text = (
            f"Choose {count(number, 'system')} with a {colour} specialty for an ingress. "
            f"{'It' if number == 1 else 'Each'} will be adjacent to both egresses of the Fracture."
        )
        marks = tuple(hex for id in legal if (hex := game.systems[id].hex))
        nothing = f"No system with a {colour} specialty is free for an ingress."
        return Prompt(text, options, "ingresses", number, number, legal[:number], marks=marks, nothing=nothing)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        for id in picks:
            game.systems[id].ingress = True
        where = listed(galaxy.name(game, game.systems[id]) for id in picks)
        game.tell(f"{game.name(seat)} puts an ingress in {where}, for {planets.COLOUR_NAMES[self.colour]}.")
        return []

    def lapse(self, game: Game, why: str) -> Steps:
        game.tell(why)
        return []


class LastIngress(Step, tag="last_ingress"):
    def run(self, game: Game) -> Steps:
        planet = game.planets.get(THUNDERS_EDGE)
        system = game.systems.get((planet.system if planet else galaxy.mecatol_system(game)) or "")
        said = "The ingresses are placed."
        if system and not system.ingress:
            system.ingress = True
            said = f"The last ingress goes in {galaxy.name(game, system)}."
        game.tell(said, picture=planets.picture(game, "The galaxy and the Fracture"))
        return []


@rule.on(Timing.AFTER, GainControl)
def find_a_relic(game: Game, source: Source, taken: GainControl) -> Steps:
    if taken.previous is not None or not catalog.planets[game.planets[taken.planet].card].gives_relic:
        return []
    return [Enter("relic", relics.gain(game, taken.seat), decks.RELICS.name)] if in_force(game) else []
