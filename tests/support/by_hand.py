"""For tests of cards that the bot does not resolve, now that it resolves every action card."""

from rules.engine.records import HIDDEN_REACTIONS
from rules.engine.rule import RULES


def leave_to_players(monkeypatch, face):
    """Until the test ends, this card of a hand is played by hand."""
    monkeypatch.setattr(RULES[face], "by_hand", "Resolve that by hand.")
    for reactions in HIDDEN_REACTIONS.values():
        monkeypatch.delitem(reactions, face, raising=False)
