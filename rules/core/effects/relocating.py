"""Units that a card takes from one place on the board to another, with no ship to carry them."""

from collections.abc import Sequence

from rules.core import planets, units
from rules.engine.state import Game, Planet, Unit


def to_planet(game: Game, going: Sequence[Unit], planet: Planet, reason: str) -> None:
    """The units are one player's. They keep any damage."""
    if not going or planet.system is None:
        return
    for unit in going:
        unit.system, unit.planet = planet.system, planet.id
    game.recheck()
    game.tell(f"{game.name(going[0].owner)} brings {units.describe(going)} to {planets.name(game, planet)} ({reason}).")
