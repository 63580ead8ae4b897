"""When the expansion's rules apply, and the end of a turn, at which several of them are used."""

from rules.core.turns import grant_action as grant_action
from rules.core.turns import is_ending_turn as is_ending_turn
from rules.engine.state import Game


def in_force(game: Game) -> bool:
    return "te" in game.sets and not game.companion
