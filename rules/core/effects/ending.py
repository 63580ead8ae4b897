"""Abilities that are used as a turn ends or as a player passes. They are options beside "End turn"."""

from collections.abc import Callable
from typing import Unpack

from rules.core import turns
from rules.engine import frames
from rules.engine.abilities import Use
from rules.engine.rule import Effect, Rule, Terms
from rules.engine.state import Game


def is_unused(game: Game, use: Use) -> bool:
    """A card that is readied again does not work twice at one moment."""
    earlier = frames.recorded(frames.find(game, turns.FRAME), Use)
    return all(each.ability != use.ability for each in earlier)


def mark_used(game: Game, use: Use) -> None:
    """For `is_unused`: what `/act` does beside the round never reaches the turn's frame by itself."""
    if turn := frames.find(game, turns.FRAME):
        turn.records[use.id] = use


def at_end_of_turn(rule: Rule, does: str, **terms: Unpack[Terms]) -> Callable[[Effect], Effect]:
    """The card is exhausted for it. `does` follows the card's name on the button."""
    usual: Terms = {"menu": turns.END_OF_TURN, "aside": True, "exhausts": rule.face, "when": is_unused}
    return rule.action(f"{rule.name}: {does}", **(usual | terms))


def on_passing(rule: Rule, does: str, **terms: Unpack[Terms]) -> Callable[[Effect], Effect]:
    usual: Terms = {"when": lambda game, use: game.players[use.seat].passed and is_unused(game, use)}
    return at_end_of_turn(rule, does, **(usual | terms))
