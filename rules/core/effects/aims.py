"""How a played card names its target, as the words that follow `plays Uprising`."""

from rules.core import galaxy, planets
from rules.engine.abilities import Use
from rules.engine.state import Game


def planet(game: Game, use: Use) -> str:
    return f" on **{planets.name(game, game.planets[use.target])}**"


def system(game: Game, use: Use) -> str:
    return f" in {galaxy.name(game, game.systems[use.target])}"


def player(game: Game, use: Use) -> str:
    return f" on {game.name(int(use.target))}"
