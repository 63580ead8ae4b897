"""Articles of War."""

from rules.cards.agendas.outcomes import AgendaRule
from rules.core.agenda.motion import AGAINST, FOR

law = AgendaRule(
    "articles-of-war", names={AGAINST: FOR}, by_hand="The bot names the voters; the effect is resolved by hand."
)
