"""What Thunder's Edge adds to a full game. Importing this puts its standing rules in force."""

from rules.core.thunders_edge import edits, expedition, fracture, scars, stations
from rules.core.thunders_edge.timing import in_force
from rules.engine.state import Game

__all__ = ["edits", "scars", "stations", "status_lines"]


def status_lines(game: Game) -> list[str]:
    """Where the expedition and the Fracture stand, in words that anyone may read."""
    return [expedition.describe(game), fracture.describe(game)] if in_force(game) else []
