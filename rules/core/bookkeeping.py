"""Actions that are on no card: they tell the bot what has happened at a table, or correct what it has counted."""

from collections.abc import Callable, Iterable
from typing import Unpack

from rules.catalog.schema import Faction
from rules.engine.abilities import Use
from rules.engine.prompts import Option
from rules.engine.rule import Effect, Rule, Terms
from rules.engine.state import Game


def action(rule: Rule, label: str, id: str, **terms: Unpack[Terms]) -> Callable[[Effect], Effect]:
    """It is taken at any time, and unless it has a `says`, its effect does the announcing."""
    usual: Terms = {"bookkeeping": True, "anytime": True, "says": lambda game, use: ""}
    return rule.action(label, id, **(usual | terms))


def at_a_table(game: Game, use: Use) -> bool:
    return game.companion


def faction_options(factions: Iterable[Faction]) -> list[Option]:
    return [Option(each.id, each.short, aliases=(each.name, each.id)) for each in factions]
