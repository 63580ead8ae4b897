"""Standing orders. Each file has one kind: what it answers, what ends it, how it is typed, and its page of the menu."""

from rules.commands.standing.typed import Typed, give

__all__ = ["Typed", "give"]
