"""Actions that are on no card: they tell the bot what has happened at a table, or correct what it has counted."""

from collections.abc import Callable, Iterable
from typing import Unpack

from rules.catalog.schema import Faction
from rules.core.edits.applying import headline
from rules.engine.abilities import Use
from rules.engine.prompts import Option
from rules.engine.rule import Effect, Rule, Terms
from rules.engine.state import Game
from rules.engine.steps import Steps


def action(rule: Rule, label: str, id: str, **terms: Unpack[Terms]) -> Callable[[Effect], Effect]:
    """It is taken at any time, and unless it has a `says`, its effect does the announcing."""
    usual: Terms = {"bookkeeping": True, "anytime": True, "says": lambda game, use: ""}
    return rule.action(label, id, **(usual | terms))


def correction(rule: Rule, label: str, id: str, does: str, **terms: Unpack[Terms]) -> Callable[[Effect], Effect]:
    """For an effect whose news reads like ordinary play. A full game first hears that it is done by hand."""

    def register(effect: Effect) -> Effect:
        def announced(game: Game, use: Use) -> Steps | None:
            if not game.companion:
                game.tell(headline(game, use.seat, use.seat, does))
            return effect(game, use)

        action(rule, label, id, **terms)(announced)
        return effect

    return register


def at_a_table(game: Game, use: Use) -> bool:
    return game.companion


def faction_options(factions: Iterable[Faction]) -> list[Option]:
    return [Option(each.id, each.short, aliases=(each.name, each.id)) for each in factions]
