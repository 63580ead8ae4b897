"""For tests of cards that the bot does not resolve, now that it resolves every action card."""

from rules.engine.abilities import ACTIONS
from rules.engine.records import HIDDEN_REACTIONS, REACTIONS
from rules.engine.rule import RULES


def leave_to_players(monkeypatch, face):
    """Until the test ends, this card is played by hand."""
    monkeypatch.setattr(RULES[face], "by_hand", "Resolve that by hand.")
    for abilities in (*HIDDEN_REACTIONS.values(), *REACTIONS.values(), ACTIONS):
        monkeypatch.delitem(abilities, face, raising=False)
