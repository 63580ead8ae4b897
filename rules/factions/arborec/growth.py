"""The Arborec's ability, units, technologies and breakthrough."""

from rules.core import adjacency, facts, galaxy, planets, production, revival, technology, unit_options, units
from rules.core.effects import commands, relocating, targets
from rules.core.effects.placing import Deploy, Replace
from rules.core.phases import BeginPhase, EndPhase
from rules.core.structures import Placement
from rules.core.tactical.joint import Activation
from rules.engine import hooks
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import BACK, DECLINE, Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Phase, Picks, PlanetId, Seat, System, Unit
from rules.engine.steps import Question, Steps

DONE = Option("done", "Done", aliases=("none", "nothing", "no"))

Rule(technology.KIND, "letani-warrior-ii")
revival.SURVIVES_ON[Rule("units", "letani-warrior-ii").face] = 6

mitosis = Rule("abilities", "mitosis")
behemoth = Rule("units", "letani-behemoth")
mitosis.gives_owner(production.NOT_FROM_DOCKS, Layer.ADD, ("infantry",))


@mitosis.on(Timing.AFTER, BeginPhase)
def divide(game: Game, source: Source, begin: BeginPhase) -> Steps:
    if begin.phase is not Phase.STATUS or source.owner is None:
        return []
    if game.companion:
        game.tell(f"{game.name(source.owner)} resolves **{mitosis.name}** at the table.")
        return []
    return [Divide(source.owner)]


class Divide(Question, tag="mitosis"):
    doing = "place an infantry"
    needed = True

    def _growable(self, game: Game) -> dict[str, list[Unit]]:
        able = hooks.has(game, self.seat, behemoth.face) and units.reinforcements(game, self.seat, "mech")
        infantry = units.owned(game, self.seat, "infantry") if able else []
        return dict(units.grouped(unit for unit in infantry if units.abilities_work(game, unit.system, self.seat)))

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [planets.option(game, planet) for planet in facts.planets_for_units(game, seat)]
        for key, (unit, *_) in self._growable(game).items():
            options.append(Option(key, f"Mech {unit_options.where(game, unit)}", "It replaces 1 infantry"))
        text = f"**{mitosis.name}**: on which planet do you place 1 infantry?"
        text += " Or replace 1 infantry with a mech instead." * bool(self._growable(game))
        exits = [DECLINE] * bool(options and not facts.planets_for_units(game, seat))
        return Prompt(text, options, "planet", suggested=[option.id for option in options[:1]], exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if grown := self._growable(game).get(picks[0]):
            return [Replace(grown[0].id, seat, "mech", behemoth.name)]
        return [] if picks == [DECLINE.id] else [Placement(seat, "infantry", picks[0])]


flagship = Rule("units", "duha-menaimon")


@flagship.on(Timing.AFTER, Activation)
def seed_the_system(game: Game, source: Source, activation: Activation) -> Steps:
    aboard = any(ship.model == "flagship" for ship in units.ships(game, activation.system, activation.seat))
    is_due = aboard and activation.seat == source.owner
    return [production.by_card(activation.seat, activation.system, flagship.name, number=5)] if is_due else []


bioplasmosis = Rule(technology.KIND, "bioplasmosis")


def _migrants(game: Game, seat: Seat, moved: list[int]) -> dict[PlanetId, list[Unit]]:
    """For each planet that some could go to, the infantry that could."""
    soil, links = {planet.id: planet for planet in facts.planets_for_units(game, seat)}, adjacency.links(game, seat)
    rooted = [unit for unit in units.owned(game, seat, "infantry") if unit.planet in soil and unit.id not in moved]
    near = {
        id: [u for u in rooted if u.planet != id and (u.system == planet.system or planet.system in links[u.system])]
        for id, planet in soil.items()
    }
    return {id: among for id, among in near.items() if among}


def _can_spread(game: Game, use: Use) -> bool:
    is_time = EndPhase.of(game, use.trigger).phase is Phase.STATUS and not game.companion
    return is_time and bool(_migrants(game, use.seat, []))


@bioplasmosis.reaction(Timing.AFTER, EndPhase, f"{bioplasmosis.name}: move infantry", when=_can_spread)
def spread(game: Game, use: Use) -> Steps:
    return [Spread(use.seat)]


class Spread(Question, tag="bioplasmosis"):
    """Asks for a planet, and then what goes `to` it. All move at once, so none moves twice."""

    doing = "move infantry"

    moved: list[int] = []
    to: PlanetId = ""

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        migrants = _migrants(game, seat, self.moved)
        if among := migrants.get(self.to):
            options = unit_options.options(game, units.grouped(among), placed=True)
            text = f"Which infantry go to {planets.name(game, game.planets[self.to])}?"
            return Prompt(text, options, "units", 1, len(among), exits=[BACK])
        options = [planets.option(game, game.planets[id]) for id in migrants]
        text = f"**{bioplasmosis.name}**: to which planet do you move infantry?"
        return Prompt(text, options, "planet", suggested=[DONE.id], exits=[DONE] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        among = _migrants(game, seat, self.moved).get(self.to)
        if not among:
            return [] if picks == [DONE.id] else [Spread(seat, self.moved, picks[0])]
        going = [] if picks == [BACK.id] else units.picked(units.grouped(among), picks)
        relocating.to_planet(game, going, game.planets[self.to], bioplasmosis.name)
        return [Spread(seat, [*self.moved, *(unit.id for unit in going)])]


psychospore = Rule("breakthroughs", "psychospore")


def _infested(game: Game, use: Use) -> Prompt:
    def why_not(system: System) -> str | None:
        return None if use.seat in system.tokens else "you have no command token there."

    held = {unit.system for unit in units.owned(game, use.seat, "infantry")}
    among = (system for system in galaxy.systems(game) if system.id in held)
    nothing = "No system has both your infantry and your command token."
    return targets.system(game, "From which system do you take your command token?", among, nothing, why_not)


@psychospore.action(
    psychospore.name, when=lambda game, use: not game.companion, targets=_infested, exhausts=psychospore.face
)
def release_spores(game: Game, use: Use) -> Steps:
    if use.target not in game.systems:
        return []
    commands.lift(game, use.seat, game.systems[use.target], psychospore.name)
    shared = (planet for planet in game.planets.values() if use.seat in planet.coexisting)
    here = [planet.id for planet in (*facts.planets_for_units(game, use.seat), *shared) if planet.system == use.target]
    return [Deploy(use.seat, "infantry", 1, psychospore.name, here, [use.target])]
