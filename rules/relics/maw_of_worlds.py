"""Maw of Worlds: any technology, for all your planets' votes."""

from rules.core import decks, planets, relics, technology
from rules.core.phases import BeginPhase
from rules.core.technology import Learn
from rules.engine.abilities import Use
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Phase
from rules.engine.steps import Steps

relic = Rule("relics", "maw-of-worlds")
relics.left_to_the_table(relic, purges=True)


def agenda_phase_starts(game: Game, use: Use) -> bool:
    return not game.companion and BeginPhase.of(game, use.trigger).phase is Phase.AGENDA


def _technologies(game: Game, use: Use) -> Prompt:
    text = "You may purge **Maw of Worlds** and exhaust all your planets to gain any technology."
    return Prompt(text, decks.card_options(each.face for each in technology.deck(game, use.seat)), "technology")


def _exhaust_every_planet(game: Game, use: Use) -> None:
    for planet in planets.controlled(game, use.seat):
        planet.exhausted = True


@relic.reaction(
    Timing.AFTER,
    BeginPhase,
    "Gain a technology",
    when=agenda_phase_starts,
    targets=_technologies,
    purges=True,
    pays=_exhaust_every_planet,
    says=lambda game, use: "purges **Maw of Worlds**, and exhausts all their planets.",
)
def gain_any_technology(game: Game, use: Use) -> Steps:
    return [Learn(use.seat, use.target)]
