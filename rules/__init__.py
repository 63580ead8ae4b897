"""The game of Twilight Imperium 4, with no Discord, database or clock.

The names in `__all__` are public and stay. Every other module is internal.
"""

from rules import commands  # noqa: F401  (loads every rule, in one order whichever module is imported first)
from rules.core.map_strings import parse_map
from rules.core.odds import battle_odds
from rules.engine.errors import Refused

__all__ = ["Refused", "battle_odds", "parse_map"]
