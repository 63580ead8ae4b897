"""The Quantumcore: a breakthrough, and synergy between all four colours."""

from typing import get_args

from rules.catalog.schema import Colour
from rules.core import prerequisites
from rules.core.thunders_edge.breakthroughs import GainBreakthrough
from rules.engine.cards import Gain
from rules.engine.hooks import Layer
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.steps import Steps

relic = Rule("relics", "the-quantumcore")


@relic.itself(Timing.AFTER, Gain)
def give_a_breakthrough(game: Game, gain: Gain) -> Steps:
    return [GainBreakthrough(gain.seat)]


relic.gives_owner(prerequisites.SYNERGY, Layer.SET, get_args(Colour))
