"""Agendas about trade goods, command tokens and action cards."""

from rules.cards.agendas.outcomes import AgendaRule
from rules.core.agenda.motion import AGAINST, FOR

AgendaRule(
    "unconventional-measures",
    names={FOR: FOR, AGAINST: FOR},
    by_hand="The bot names the voters; the effect is resolved by hand.",
)
