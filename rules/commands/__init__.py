"""What a player can ask of a game, with names as they were typed. Each function changes the game or refuses."""

from rules import cards, events, factions, relics
from rules.core import bonuses, thunders_edge
from rules.engine.saved import index_tags

__all__ = ["bonuses", "cards", "events", "factions", "relics", "thunders_edge"]

index_tags()
