"""Agendas about technology."""

from rules.cards.agendas.outcomes import AgendaRule, enacts
from rules.core.agenda.enacting import Enact
from rules.core.agenda.motion import AGAINST, FOR
from rules.core.rolls import Roll
from rules.engine.state import Game
from rules.engine.steps import Steps

AgendaRule(
    "wormhole-research", names={AGAINST: AGAINST}, by_hand="The bot names the voters; the effect is resolved by hand."
)


@enacts("ixthian-artifact", by_hand="The bot rolls; the research or the destruction is by hand.")
def ixthian_artifact(game: Game, enact: Enact) -> Steps:
    assert game.speaker is not None
    return [Roll(game.speaker, "the Artifact (1–5 destroys, 6–10 researches)")] if enact.outcome == FOR else []
