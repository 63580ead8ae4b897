"""Barren Husk, Ordinian's legendary card."""

from rules import catalog
from rules.core import action_cards
from rules.core.tokens import GainTokens
from rules.core.turns import Pass
from rules.engine.hooks import Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.steps import Steps
from rules.scenarios.liberation.cast import ORDINIAN

husk = Rule("planets", ORDINIAN, name=catalog.planets[ORDINIAN].legend or "")


@husk.on(Timing.AFTER, Pass)
def scavenge(game: Game, source: Source, passing: Pass) -> Steps:
    if source.owner != passing.seat or source.card is None or source.card.exhausted:
        return []
    source.card.exhausted = True
    game.tell(f"{game.name(passing.seat)} exhausts **{husk.name}**.")
    return [*action_cards.draw(passing.seat, 1), GainTokens(passing.seat, 1)]
