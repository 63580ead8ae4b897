"""What a player can ask of a game, with names as they were typed. Each function changes the game or refuses."""

from rules import cards, events, factions, relics, scenarios
from rules.core import alliance_cards, bonuses, last_move, thunders_edge
from rules.engine.discovery import import_all
from rules.engine.rule import check_terms
from rules.engine.saved import index_tags

__all__ = [
    "alliance_cards",
    "bonuses",
    "cards",
    "events",
    "factions",
    "last_move",
    "relics",
    "scenarios",
    "thunders_edge",
]

import_all(__name__)  # a saved game may hold a step from any of them
check_terms()
index_tags()
