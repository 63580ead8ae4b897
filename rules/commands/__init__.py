"""What a player can ask of a game, with names as they were typed. Each function changes the game or refuses."""

from rules import cards, events, factions, relics, scenarios
from rules.commands import standing
from rules.core import alliance_cards, bonuses, last_move, thunders_edge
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
    "standing",
    "thunders_edge",
]

check_terms()
index_tags()
