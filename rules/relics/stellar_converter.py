"""Stellar Converter: destroy a planet next to one of your units with Bombardment."""

from rules import catalog
from rules.core import adjacency, facts, planets, relics, units
from rules.core.purging import PurgePlanet
from rules.engine.abilities import Use
from rules.engine.prompts import Prompt
from rules.engine.rule import Rule
from rules.engine.state import Game, Planet, Seat
from rules.engine.steps import Steps

relic = Rule("relics", "stellar-converter")
relics.left_to_the_table(relic, purges=True)

ANY_TARGET = relic.declares("any-target", False)  # of whatever kind; it must still be in range


def _spared(game: Game, seat: Seat, planet: Planet) -> str | None:
    if catalog.planets[planet.card].station:
        return "a space station is not a planet."
    if ANY_TARGET(game, None):
        return None
    if planets.is_mecatol(game, planet):
        return "Mecatol Rex cannot be chosen."
    if planets.is_home(game, planet):
        return "it is a home planet."
    if planet.controller in facts.side(game, seat):
        return "it cannot be a planet of your own."
    return "it is legendary." if planets.view(game, planet).legendary else None


def planets_in_range(game: Game, use: Use) -> Prompt:
    links = adjacency.links(game, use.seat)
    bombers = {unit.system for unit in units.owned(game, use.seat) if units.of(game, unit).bombardment}
    near = {there for here in bombers for there in links[here]}
    far = "none of your units with Bombardment is in a system adjacent to it."
    options = [
        planets.option(game, planet, _spared(game, use.seat, planet) or (None if planet.system in near else far))
        for planet in planets.by_name(game)
    ]
    nothing = "No planet that it can destroy is in a system adjacent to a unit of yours with Bombardment."
    return Prompt(
        "Which planet do you destroy, with all that is on it?", options, "planet", confirm=True, nothing=nothing
    )


@relic.action(
    "Purge Stellar Converter to destroy a planet", when=relics.on_the_board, targets=planets_in_range, purges=True
)
def destroy_a_planet(game: Game, use: Use) -> Steps:
    return [PurgePlanet(use.target, relic.name, by=use.seat)]
