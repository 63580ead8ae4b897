"""Exploration cards whose effect reaches something that the bot keeps."""

from rules.core import relics
from rules.core.exploration import Find
from rules.core.objectives import DrawSecrets
from rules.engine.abilities import Use
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.steps import Steps

KIND = "explorations"

for _fragment in relics.FRAGMENTS.values():
    Rule(KIND, _fragment.id)  # its action is the core's purge for a relic

Rule(KIND, "dead-world").itself(Timing.AFTER, Find)(lambda game, find: relics.gain(game, find.seat))
Rule(KIND, "derelict-vessel").itself(Timing.AFTER, Find)(lambda game, find: [DrawSecrets(find.seat)])


def open_gamma(game: Game, find: Find) -> Steps:
    if find.system:
        game.systems[find.system].wormholes.append("gamma")
    return []


for _id in ("gamma-wormhole", "gamma-relay"):
    Rule(KIND, _id).itself(Timing.AFTER, Find)(open_gamma)

device = Rule(KIND, "enigmatic-device", by_hand="The bot purges it; paying and researching are by hand.")


@device.action("Purge Enigmatic Device to research", purges=True)
def research(game: Game, use: Use) -> None:
    game.tell("By hand, they spend 6 resources and research 1 technology.")
