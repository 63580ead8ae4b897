"""Shard of the Throne, the law."""

from rules.cards.agendas.outcomes import AgendaRule, elected
from rules.core import points
from rules.core.agenda.enacting import Enact
from rules.core.tactical.combat import Combat, EndCombat
from rules.engine import cards
from rules.engine.hooks import Source
from rules.engine.records import Timing
from rules.engine.state import Game, Zone

law = AgendaRule("shard-of-the-throne")


@law.on_elected
def crown(game: Game, enact: Enact) -> None:
    points.award(game, elected(enact), 1, law.name)


@law.on(Timing.AFTER, EndCombat)
def pass_to_the_victor(game: Game, source: Source, end: EndCombat) -> None:
    winner, loser = next((seat for seat in end.winners if seat in game.seating), None), source.owner
    if winner is not None and loser is not None and loser in Combat.of(game, end.combat).opponents(winner):
        cards.put(game, law.face, Zone.PLAY, winner)
        game.tell(f"{game.name(winner)} takes **{law.name}** from {game.name(loser)}.")
        points.award(game, winner, 1, law.name)
        points.award(game, loser, -1, law.name)
