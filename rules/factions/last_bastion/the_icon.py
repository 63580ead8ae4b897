"""The Icon."""

from rules.core import facts, galaxy, units
from rules.core.production import Production
from rules.engine.abilities import Use
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Unit

icon = Rule("breakthroughs", "the-icon")


def _new_ships(game: Game, use: Use) -> list[Unit]:
    made = (game.units[id] for id in Production.of(game, use.trigger).made if id in game.units)
    return [unit for unit in made if unit.owner == use.seat and unit.model in units.SHIPS]


def _beacons(game: Game, use: Use) -> Prompt:
    ships = _new_ships(game, use)
    held = {unit.system for unit in units.owned(game, use.seat, *units.GROUND_FORCES)} if ships else ()
    options = [
        galaxy.option(game, system)
        for system in galaxy.systems(game)
        if system.id in held and use.seat in system.tokens and system.id != ships[0].system
        if not facts.has_opposing_ships(game, use.seat, system)
    ]
    return Prompt(f"Exhaust **{icon.name}** to place the new {units.describe(ships)} in another system?", options)


@icon.reaction(Timing.AFTER, Production, icon.name, targets=_beacons, exhausts=icon.face)
def launch_elsewhere(game: Game, use: Use) -> None:
    """Fleet pool and capacity are checked once the production is over, and so only where the ships end up."""
    if (system := game.systems.get(use.target)) and (ships := _new_ships(game, use)):
        for ship in ships:
            ship.system = system.id
        game.recheck()
        game.tell(f"{game.name(use.seat)} places {units.describe(ships)} in {galaxy.name(game, system)} instead.")
