"""Representative Government, in both printings."""

from rules import catalog
from rules.cards.agendas.outcomes import AgendaRule
from rules.core.agenda.motion import AGAINST, EXTRA_VOTES, FIXED_VOTES
from rules.engine.hooks import Layer

for _id in ("representative-government", "representative-government-pok"):
    _law = AgendaRule(
        _id, names={AGAINST: AGAINST}, by_hand="The bot counts the single votes; exhausting planets is by hand."
    )
    _law.modifies(FIXED_VOTES, Layer.SET)(lambda game, source, seat: 1)
    if catalog.agendas[_id].replaces:
        _law.modifies(EXTRA_VOTES, Layer.OVERRIDE)(lambda game, source, seat: 0)
