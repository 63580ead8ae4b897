"""Action cards whose action destroys another player's units or exhausts their planets."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from rules import catalog
from rules.core import action_cards, facts, galaxy, goods, planets, unit_options, units
from rules.core.action_cards import KIND
from rules.core.effects import aims, losing, targets, wealth
from rules.core.goods import GainGoods
from rules.core.rolls import Roll
from rules.engine.abilities import Use
from rules.engine.prompts import Prompt
from rules.engine.rule import Rule
from rules.engine.state import Game, Planet, PlanetId, Seat, Unit
from rules.engine.steps import Step, Steps
from rules.engine.words import listed


def _true_planets(game: Game) -> list[Planet]:
    return [planet for planet in game.planets.values() if not catalog.planets[planet.card].station]


def _is_theirs(game: Game, seat: Seat, planet: Planet) -> bool:
    return planet.controller is not None and facts.is_opponent(game, seat, planet.controller)


def _victims(game: Game, seat: Seat, *models: str) -> list[Unit]:
    """Such a card is never turned on its player's own side."""
    return [unit for unit in game.units.values() if unit.model in models and facts.is_opponent(game, seat, unit.owner)]


def _victims_on(game: Game, seat: Seat, planet: PlanetId, model: str) -> list[Unit]:
    return [unit for unit in _victims(game, seat, model) if unit.planet == planet]


def _planet_to_strike(game: Game, use: Use, text: str, among: Iterable[Planet], model: str, nothing: str) -> Prompt:
    """Those with most to lose come first. One with nothing is still a target, as a way to stall."""
    there: dict[PlanetId | None, list[Unit]] = {}
    for unit in _victims(game, use.seat, model):
        there.setdefault(unit.planet, []).append(unit)
    ours, options = facts.side(game, use.seat), []
    for planet in sorted(among, key=lambda planet: -len(there.get(planet.id, ()))):
        struck = there.get(planet.id, [])
        option = planets.option(game, planet, "it is your own." if planet.controller in ours and not struck else None)
        whose = "" if planet.controller is None else f"{game.label(planet.controller)}: "
        options.append(
            replace(option, detail=whose + (units.describe(struck) if struck else f"no {units.name(model)}"))
        )
    return Prompt(text, options, "planet", confirm=True, nothing=nothing)


cripple = Rule(KIND, "cripple-defenses")


def _defended(game: Game, use: Use) -> Prompt:
    among = (planet for planet in _true_planets(game) if planet.system)
    return _planet_to_strike(game, use, "Which planet loses every PDS?", among, "pds", "Every planet is your own.")


@action_cards.action(cripple, _defended, aim=aims.planet)
def cripple_defenses(game: Game, use: Use) -> Steps:
    return losing.destroy(game, _victims_on(game, use.seat, use.target, "pds"), cripple.name, use.seat)


plague = Rule(KIND, "plague")
FATAL = 6


def _infectable(game: Game, use: Use) -> Prompt:
    among = (planet for planet in _true_planets(game) if planet.system and _is_theirs(game, use.seat, planet))
    text = "Which planet does the plague strike?"
    return _planet_to_strike(game, use, text, among, "infantry", "No other player controls a planet.")


@action_cards.action(plague, _infectable, aim=aims.planet)
def infect(game: Game, use: Use) -> Steps:
    sick = _victims_on(game, use.seat, use.target, "infantry")
    rolls = [Roll(use.seat, f"{plague.name} ({FATAL} or more kills)", quiet=True).numbered(game) for _ in sick]
    return [*rolls, CountTheDead(use.seat, use.target, [roll.id for roll in rolls])] if rolls else []


class CountTheDead(Step, tag="plague_toll"):
    seat: Seat
    planet: PlanetId
    rolls: list[int]

    def run(self, game: Game) -> Steps:
        results = [Roll.of(game, id).result for id in self.rolls]
        dead, shown = (
            sum(result >= FATAL for result in results),
            (f"**{n}**" if n >= FATAL else str(n) for n in results),
        )
        game.tell(f"🎲 {game.name(self.seat)} rolls {listed(shown)} for {plague.name}, which kills {dead or 'none'}.")
        sick = _victims_on(game, self.seat, self.planet, "infantry")
        return [losing.choose(self.seat, sick, dead, plague.name, self.seat)]


unstable = Rule(KIND, "unstable-planet")


def _hazardous(game: Game, use: Use) -> Prompt:
    among = (planet for planet in _true_planets(game) if "hazardous" in planets.view(game, planet).traits)
    text = "Which hazardous planet is exhausted, and loses up to 3 infantry?"
    return _planet_to_strike(game, use, text, among, "infantry", "There is no hazardous planet but your own.")


@action_cards.action(unstable, _hazardous, aim=aims.planet)
def quake(game: Game, use: Use) -> Steps:
    planet = game.planets.get(use.target)
    if planet and planet.controller is not None:
        wealth.turn(game, [planet], unstable.name, exhausted=True)
    return [losing.choose(use.seat, _victims_on(game, use.seat, use.target, "infantry"), 3, unstable.name, use.seat)]


uprising = Rule(KIND, "uprising")


def _restless(game: Game, use: Use) -> Prompt:
    theirs = (planet for planet in _true_planets(game) if _is_theirs(game, use.seat, planet))
    return targets.planet(
        game,
        "Which planet do you exhaust, to gain its resources as trade goods?",
        sorted(theirs, key=lambda planet: -goods.worth(game, planet, "resources")),
        "No other player has a ready planet outside a home system.",
        lambda p: "it is a home planet." if planets.is_home(game, p) else "it is exhausted." if p.exhausted else None,
    )


@action_cards.action(uprising, _restless, aim=aims.planet)
def rise_up(game: Game, use: Use) -> Steps:
    planet = game.planets.get(use.target)
    if planet is None or planet.exhausted or not _is_theirs(game, use.seat, planet):
        return []
    wealth.turn(game, [planet], uprising.name, exhausted=True)
    return [GainGoods(use.seat, goods.worth(game, planet, "resources"), uprising.name)]


bombardment = Rule(KIND, "tactical-bombardment")


def _within_range(game: Game, use: Use) -> Prompt:
    armed = {unit.system for unit in units.owned(game, use.seat) if units.of(game, unit).bombardment}
    return targets.system(
        game,
        "In which system are the other players' planets exhausted?",
        (
            system
            for system in galaxy.systems(game)
            if system.id in armed and units.abilities_work(game, system.id, use.seat)
        ),
        "You have no unit with Bombardment.",
    )


@action_cards.action(bombardment, _within_range, aim=aims.system)
def shell(game: Game, use: Use) -> None:
    struck = (p for p in _true_planets(game) if p.system == use.target and _is_theirs(game, use.seat, p))
    wealth.turn(game, struck, bombardment.name, exhausted=True)


def _destroys_one(id: str, nothing: str, why_not: Callable[[Game, Seat, Unit], str | None], *models: str) -> None:
    rule = Rule(KIND, id)

    def choices(game: Game, use: Use) -> Prompt:
        groups = units.grouped(_victims(game, use.seat, *models))
        options = [
            replace(option, id=str(unit.id), most=1, why_not=why_not(game, use.seat, unit))
            for option in unit_options.options(game, groups, placed=True, own=use.seat)
            for unit in groups[option.id][:1]
        ]
        return Prompt("Which do you destroy?", options, "target", confirm=True, nothing=nothing)

    def aim(game: Game, use: Use) -> str:
        unit = game.units[int(use.target)]
        return f" on the {units.name(unit.model)} of {game.name(unit.owner)} {unit_options.where(game, unit)}"

    @action_cards.action(rule, choices, aim=aim)
    def destroy(game: Game, use: Use) -> Steps:
        unit = game.units.get(int(use.target))
        return losing.destroy(game, [unit], rule.name, use.seat) if unit else []


def _out_of_range(game: Game, seat: Seat, ship: Unit) -> str | None:
    near = any(planet.system == ship.system for planet in facts.planets_for_abilities(game, seat))
    return None if near else "you control no planet in its system."


_destroys_one(
    "lucky-shot",
    "No other player has a dreadnought, cruiser or destroyer in a system where you control a planet.",
    _out_of_range,
    "dreadnought",
    "cruiser",
    "destroyer",
)
_destroys_one(
    "reactor-meltdown",
    "No other player has a space dock outside a home system.",
    lambda game, seat, dock: "it is in a home system." if game.systems[dock.system].home else None,
    "space-dock",
)
