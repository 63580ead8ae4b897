"""Rapid Mobilization: everyone starts with their neighbourhood, a flagship, a breakthrough and a technology."""

from collections import Counter
from dataclasses import replace

from rules import catalog
from rules.core import adjacency, control, galaxy, goods, limits, planets, preparation, structures, units
from rules.core.preparation import Moment
from rules.core.research import ChooseResearch
from rules.core.thunders_edge.breakthroughs import GainBreakthrough
from rules.core.thunders_edge.fracture import EnterFracture
from rules.core.units import Fate
from rules.engine.plans import Together
from rules.engine.prompts import Option, Prompt
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, Picks, Planet, Seat, SystemId
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import listed

event = Rule("galactic-events", "rapid-mobilization")

DOCK = "space-dock"
FIGHTERS = 3
AT_THE_TABLE = (
    "🚀 **Rapid Mobilization**: after set-up the Fracture enters play with its neutral units, and nobody rolls for it. "
    "The speaker puts an ingress by one specialty of each colour, and one goes by Mecatol Rex. Then, all at once:\n"
    "1. Claim the planets next to your home, or next to the Creuss Gate or the Sorrow, with 1 infantry each. "
    "They come readied, and are not explored.\n"
    "2. Build a space dock on one of your planets. Your flagship joins it, with 3 fighters.\n"
    "3. Your breakthrough comes next.\n"
    "4. Last, research 1 technology, or 2 as the Nomad."
)


@preparation.at(event, Moment.AFTER)
def mobilize(game: Game) -> Steps:
    if game.companion:
        game.tell(AT_THE_TABLE)
        return []
    game.tell("🚀 **Rapid Mobilization** begins.")
    return [EnterFracture(game.clockwise(game.speaker)[0]), Annex(), Mobilize()]


def _is_free(game: Game, planet: Planet) -> bool:
    card = catalog.planets[planet.card]
    # A printed home that neutral units hold is somebody's still, though no player's.
    is_a_home = planets.is_home(game, planet) or (card.home_of and units.on(game, planet.id, NEUTRAL))
    return planet.controller is None and not (is_a_home or card.station or planets.is_mecatol(game, planet))


def _within_reach(game: Game, seat: Seat) -> list[Planet]:
    """A player whose home lies beside the board reaches out from their gate."""
    own = (system for system in game.systems.values() if system.owner == seat)
    near = adjacency.adjacent(game, min(own, key=lambda system: system.home).id, seat)
    return [planet for planet in game.planets.values() if planet.system in near and _is_free(game, planet)]


class Annex(Step, tag="mobilize_planets"):
    """The planets are handed over rather than gained in play, so nothing is explored and nothing else follows."""

    def run(self, game: Game) -> Steps:
        reach = {seat: _within_reach(game, seat) for seat in game.clockwise(game.speaker)}
        claims = Counter(planet.id for near in reach.values() for planet in near)
        guards = []
        for seat, near in reach.items():
            taken = [planet for planet in near if claims[planet.id] == 1]
            for planet in taken:
                guards += units.on(game, planet.id, NEUTRAL)
                control.set_controller(game, planet, seat)
                planet.exhausted = False
                units.add(game, seat, "infantry", planet.system or "", planet.id)
            names = listed(f"**{planets.name(game, planet)}**" for planet in taken)
            does = f"takes {names}, readied, with 1 infantry on each" if taken else "has no planet to take"
            game.tell(f"🪐 {game.name(seat)} {does}.")
        if shared := listed(planets.name(game, game.planets[id]) for id, number in claims.items() if number > 1):
            game.tell(f"Nobody takes what lies next to two homes: {shared}.")
        if guards:
            game.tell("The neutral units on the planets that were taken withdraw.")
        return units.losses(guards, Fate.REMOVED, event.name)


class Mobilize(Together, tag="mobilize"):
    doing = "place a space dock and research"
    may_wait = False

    def seats(self, game: Game) -> list[Seat]:
        return game.clockwise(game.speaker)

    def part(self, game: Game, seat: Seat) -> Steps:
        researches = 2 if game.players[seat].faction == "nomad" else 1
        return [
            ChooseBase(seat),
            limits.EnforceEverywhere(seat),
            GainBreakthrough(seat),
            *(ChooseResearch(seat) for _ in range(researches)),
        ]


def _takes_a_dock(game: Game, seat: Seat, planet: Planet) -> bool:
    docks = sum(unit.model == DOCK for unit in units.on(game, planet.id))
    has_room = units.floats(game, seat, DOCK) or docks < structures.LIMIT(game, DOCK)
    return has_room and units.reinforcements(game, seat, DOCK) > 0


def _is_crowded(game: Game, seat: Seat, planet: Planet) -> bool:
    """Whether the flagship would put the player over their fleet pool there."""
    ships = units.ships(game, planet.system or "", seat)
    return sum(ship.model not in ("fighter", "flagship") for ship in ships) >= limits.FLEET_SIZE(game, seat)


class ChooseBase(Question, tag="mobilize_base"):
    """A player with no room for a dock still gets the ships."""

    doing = Mobilize.doing
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        own = [
            planet for planet in planets.controlled(game, seat) if planet.system and planets.holds_units(game, planet)
        ]
        sites = [planet for planet in own if _takes_a_dock(game, seat, planet)] or own
        options = []
        for planet in own:
            option = planets.option(game, planet, None if planet in sites else "it has a space dock already.")
            crowded = "; you would be over your fleet pool" * _is_crowded(game, seat, planet)
            options.append(replace(option, detail=option.detail + crowded))
        sites.sort(key=lambda planet: (_is_crowded(game, seat, planet), -goods.worth(game, planet, "resources")))
        text = f"Which planet gets your new space dock? Your flagship and {FIGHTERS} fighters go in its system."
        return Prompt(text, options, "planet", suggested=[planet.id for planet in sites[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        planet, steps = game.planets[picks[0]], Steps()
        system, afloat = game.systems[planet.system or ""], ["fighter"] * FIGHTERS
        if not _takes_a_dock(game, seat, planet):
            game.tell(f"{game.name(seat)} has no room for another space dock.")
        elif units.floats(game, seat, DOCK):
            afloat.append(DOCK)
        else:
            steps.append(structures.Placement(seat, DOCK, planet.id))
        if units.reinforcements(game, seat, "flagship"):
            afloat.append("flagship")
        else:
            steps.append(SummonFlagship(seat, system.id))
        for model in afloat:
            units.add(game, seat, model, system.id)
        game.tell(f"{game.name(seat)} places {units.describe(afloat)} in {galaxy.name(game, system)}.")
        return steps


class SummonFlagship(Question, tag="mobilize_flagship"):
    """For a player whose flagship is on the board already."""

    doing = Mobilize.doing

    system: SystemId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if self.system not in game.systems or all(s.system == self.system for s in units.owned(game, seat, "flagship")):
            return Prompt("", [])
        options = [Option("yes", "Move it", aliases=("yes",)), Option("no", "Leave it", aliases=("no",))]
        text = f"Your flagship is on the board already. Move it to {galaxy.name(game, game.systems[self.system])}?"
        return Prompt(text, options, "flagship", suggested=["yes"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["yes"]:
            units.owned(game, seat, "flagship")[0].system = self.system
            game.recheck()
            game.tell(f"{game.name(seat)} moves their flagship to {galaxy.name(game, game.systems[self.system])}.")
        return []
