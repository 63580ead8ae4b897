"""Circlet of the Void: explore a frontier token from afar."""

from rules.core import exploration
from rules.engine.abilities import Use
from rules.engine.prompts import Prompt
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.steps import Steps

relic = Rule("relics", "circlet-of-the-void", by_hand="Its freedom from anomalies is played at the table.")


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
