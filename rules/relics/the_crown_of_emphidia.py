"""The Crown of Emphidia: explore after a tactical action, and a point for holding the Tomb."""

from rules.core import facts, planets, points, relics
from rules.core.control import is_explorable
from rules.core.exploration import OFFERED_BY, ChoosePlanet, ChooseTrait
from rules.core.phases import EndPhase
from rules.core.tactical.action import EndTacticalAction
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Phase
from rules.engine.steps import Steps

relic = Rule("relics", "the-crown-of-emphidia")
OFFERED_BY.add(relic.face)

TOMB = "tomb-of-emphidia"
EXPLORE, SCORE = "Exhaust the Crown to explore a planet", "Purge the Crown for 1 point"


def _explorable(game: Game, use: Use) -> Prompt:
    mine = facts.planets_for_abilities(game, use.seat)
    options = [planets.option(game, planet) for planet in mine if is_explorable(game, planet)]
    return Prompt("You may exhaust **The Crown of Emphidia** to explore one of your planets.", options, "planet")


@relic.reaction(
    Timing.AFTER,
    EndTacticalAction,
    EXPLORE,
    when=lambda game, use: EndTacticalAction.of(game, use.trigger).seat == use.seat,
    targets=_explorable,
    exhausts=relic.face,
)
def explore_again(game: Game, use: Use) -> Steps:
    return [ChooseTrait(use.seat, use.target)]


@relic.action(EXPLORE, "explore", when=relics.at_a_table, exhausts=relic.face, anytime=True)
def explore_at_the_table(game: Game, use: Use) -> Steps:
    return [ChoosePlanet(use.seat)]


def ends_status_with_the_tomb(game: Game, use: Use) -> bool:
    if game.companion or EndPhase.of(game, use.trigger).phase is not Phase.STATUS:
        return False
    mine = planets.controlled(game, use.seat)  # an ally's planet never earns a point
    return any(each.id == TOMB for planet in mine for each in planets.attachments(game, planet))


def _invitation(game: Game, use: Use) -> Prompt:
    return Prompt("The status phase is ending, and you control the Tomb of Emphidia.", [Option("yes", SCORE)], "crown")


def _holds_the_tomb(game: Game, use: Use) -> Prompt:
    text = "Is it the end of the status phase, and do you control the planet with the Tomb of Emphidia?"
    return Prompt(text, [Option("yes", "Yes: purge it for 1 point")], "confirm", confirm=True)


@relic.action(SCORE, "score", when=relics.at_a_table, targets=_holds_the_tomb, purges=True, anytime=True)
@relic.reaction(Timing.AFTER, EndPhase, SCORE, "tomb", when=ends_status_with_the_tomb, targets=_invitation, purges=True)
def score_the_tomb(game: Game, use: Use) -> None:
    points.award(game, use.seat, 1, relic.name)
