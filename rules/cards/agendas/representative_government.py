"""Representative Government, in both printings."""

from rules.cards.agendas.outcomes import AgendaRule, exhaust_next_round, left_to_table, voted
from rules.core.agenda.enacting import Enact
from rules.core.agenda.motion import AGAINST, EXTRA_VOTES, FIXED_VOTES, MAY_ADD_VOTES
from rules.core.agenda.sitting import is_sitting
from rules.engine.hooks import Layer
from rules.engine.state import Game

first, revised = (
    AgendaRule(id, names={AGAINST: AGAINST}) for id in ("representative-government", "representative-government-pok")
)
for _law in (first, revised):
    _law.modifies(FIXED_VOTES, Layer.SET)(lambda game, source, seat: 1 if is_sitting(game) else None)
revised.modifies(EXTRA_VOTES, Layer.OVERRIDE)(lambda game, source, seat: 0 if is_sitting(game) else None)
revised.forbids(MAY_ADD_VOTES, lambda game, source, seat: is_sitting(game))


@first.on_against
@revised.on_against
def punish_the_opposition(game: Game, enact: Enact) -> None:
    if not left_to_table(game, "In the next strategy phase, exhaust those planets"):
        exhaust_next_round(game, enact, voted(game, enact, AGAINST), "cultural")
