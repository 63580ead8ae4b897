"""Conventions of War."""

from rules.cards.agendas.outcomes import AgendaRule
from rules.core.agenda.motion import AGAINST

law = AgendaRule(
    "conventions-of-war", names={AGAINST: AGAINST}, by_hand="The bot names the voters; the effect is resolved by hand."
)
