"""Shard of the Throne, the law."""

from rules.cards.agendas.outcomes import AgendaRule, elected
from rules.core import points
from rules.core.agenda.enacting import Enact
from rules.engine.state import Game

law = AgendaRule("shard-of-the-throne", by_hand="When it changes hands, use `/edit law` and `/edit points`.")


@law.on_elected
def crown(game: Game, enact: Enact) -> None:
    points.award(game, elected(enact), 1, law.name)
