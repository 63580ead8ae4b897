"""When the expansion's rules apply."""

from rules.engine.state import Game


def in_force(game: Game) -> bool:
    return "te" in game.sets and not game.companion
