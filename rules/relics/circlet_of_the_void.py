"""Circlet of the Void: anomalies do not hinder its owner, who can explore a frontier token from afar."""

from rules.core import exploration, galaxy
from rules.core.tactical.routes import IGNORED
from rules.engine.abilities import Use
from rules.engine.hooks import Layer
from rules.engine.prompts import Prompt
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.steps import Steps

relic = Rule("relics", "circlet-of-the-void")


# A rift still adds to the move; it is only the roll that is spared.
relic.gives_owner(IGNORED, Layer.ADD, tuple(galaxy.ANOMALY_NAMES))
exploration.OFFERED_BY.add(relic.face)


def open_frontiers(game: Game, use: Use) -> Prompt:
    text = "Which frontier token do you explore? Its system must hold no other player's ships."
    return exploration.frontier_prompt(game, use.seat, text, unopposed=True)


@relic.action(
    "Exhaust the Circlet to explore a frontier token",
    targets=open_frontiers,
    exhausts=relic.face,
    holds="the frontier deck",
)
def explore(game: Game, use: Use) -> Steps:
    return exploration.explore_frontier(game, use.seat, use.target)
