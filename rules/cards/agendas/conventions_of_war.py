"""Conventions of War."""

from rules.cards.agendas.outcomes import AgendaRule, voted
from rules.core import action_cards, planets
from rules.core.agenda.enacting import Enact
from rules.core.agenda.motion import AGAINST
from rules.core.tactical.bombardment import MAY_BOMBARD
from rules.engine.hooks import Source
from rules.engine.state import Game, Planet
from rules.engine.steps import Steps

law = AgendaRule("conventions-of-war", board=True, names={AGAINST: AGAINST})


def is_cultural(game: Game, source: Source, planet: Planet) -> bool:
    return "cultural" in planets.view(game, planet).traits


law.forbids(MAY_BOMBARD, is_cultural)


@law.on_against
def disarm_the_warmongers(game: Game, enact: Enact) -> Steps:
    return [step for seat in voted(game, enact, AGAINST) for step in action_cards.discard_hand(game, seat)]
