"""Creuss's agent and hero in this scenario. The commander's ability is the Crimson Rebellion's, and is with theirs."""

from rules.core.effects import storing, transposing
from rules.engine.rule import Rule

transposing.lets_a_player_swap(Rule("leaders", "unknown-forlorn-shadow", name="Forlorn Shadow"))
storing.stores_ships(Rule("leaders", "unknown-wayward-riftwalker", name="Wayward Riftwalker"))
