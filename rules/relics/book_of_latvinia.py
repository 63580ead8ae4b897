"""Book of Latvinia: two basic technologies, then a point or the speaker token."""

from typing import get_args

from rules import catalog
from rules.catalog.schema import Colour
from rules.core import decks, facts, phases, points
from rules.core.technology import Research
from rules.engine.abilities import Use
from rules.engine.cards import Gain
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.steps import Steps

relic = Rule("relics", "book-of-latvinia")


@relic.itself(Timing.AFTER, Gain)
def research(game: Game, gain: Gain) -> Steps:
    technologies = catalog.technologies.in_sets(game.sets)
    basic = [each.face for each in technologies if each.colour and not each.prerequisites and not each.faction]
    return [Research(gain.seat, basic, most=2)]


def has_every_specialty(game: Game, use: Use) -> Prompt:
    """The result is no choice, but a companion game has to ask for the fact."""
    options = [Option("yes", "Yes: gain 1 point"), Option("no", "No: take the speaker token")]
    if (known := facts.specialties(game, use.seat)) is not None:
        options = options[:1] if known >= set(get_args(Colour)) else options[1:]
    text = (
        "This purges the Book. Do the planets that you control have all 4 technology specialties: green, yellow, "
        "blue and red? Exhausted planets and attachments count; synergy does not."
    )
    return Prompt(text, options, "specialties")


# It holds the agenda deck so that the speaker cannot change in the middle of a vote.
@relic.action("Purge the Book of Latvinia", targets=has_every_specialty, purges=True, holds=decks.AGENDAS.name)
def read(game: Game, use: Use) -> None:
    if use.target == "yes":
        points.award(game, use.seat, 1, relic.name)
    elif game.speaker == use.seat:
        game.tell("They are the speaker already, so nothing changes.")
    else:
        phases.give_speaker(game, use.seat)
