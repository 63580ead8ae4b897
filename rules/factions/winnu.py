"""The Winnu."""

from rules.core import galaxy, leaders, planets
from rules.core.tactical.combat import Combat
from rules.core.tactical.volleys import ROLL_BONUS, Roller
from rules.engine.hooks import Layer, Source
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat

commander = Rule(leaders.KIND, "rickar-rickani")


def controls_mecatol(game: Game, seat: Seat) -> bool:
    planet = game.planets.get(game.mecatol or "")
    return planet is not None and planet.controller == seat


def fights_at_mecatol(game: Game, seat: Seat, combat: Combat) -> bool:
    return seat in combat.seats and combat.system == galaxy.mecatol_system(game)


leaders.unlocks_when(commander, controls_mecatol)
leaders.unlocks_after(commander, Combat, fights_at_mecatol)


@commander.modifies(ROLL_BONUS, Layer.ADD)
def fight_for_the_birthright(game: Game, source: Source, roller: Roller) -> int | None:
    if roller.seat != source.owner or not roller.kind.is_combat:
        return None
    system = game.systems[roller.system]
    legendary = any(planets.view(game, planet).legendary for planet in galaxy.planets_in(game, system))
    at_home = system.home and system.owner == roller.seat
    return 2 if legendary or at_home or system.id == galaxy.mecatol_system(game) else None
