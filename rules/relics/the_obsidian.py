"""The Obsidian: one more secret objective."""

from rules.core.objectives import SECRET_LIMIT, DrawSecrets
from rules.engine.cards import Gain
from rules.engine.hooks import Layer
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.steps import Steps

relic = Rule("relics", "the-obsidian")
relic.gives_owner(SECRET_LIMIT, Layer.ADD, 1)


@relic.itself(Timing.AFTER, Gain)
def draw_a_secret(game: Game, gain: Gain) -> Steps:
    return [DrawSecrets(gain.seat)]
