"""Prompts for a card's target. `why_not` gives the reason for one that is left out, or None."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from rules.core import action_cards, facts, galaxy, planets
from rules.engine.abilities import Use
from rules.engine.prompts import Prompt, player_options
from rules.engine.state import Game, Planet, Seat, System


def _any(_: object) -> None:
    return None


def planet(
    game: Game, text: str, among: Iterable[Planet], nothing: str, why_not: Callable[[Planet], str | None] = _any
) -> Prompt:
    options = [planets.option(game, each, why_not(each)) for each in among]
    return Prompt(text, options, "planet", confirm=True, nothing=nothing)


def system(
    game: Game, text: str, among: Iterable[System], nothing: str, why_not: Callable[[System], str | None] = _any
) -> Prompt:
    among = list(among)
    options = [galaxy.option(game, each, why_not(each)) for each in among]
    marks = tuple(each.hex for each, option in zip(among, options, strict=True) if each.hex and not option.why_not)
    return Prompt(text, options, "target", confirm=True, marks=marks, nothing=nothing)


def player(
    game: Game, text: str, among: Iterable[Seat], nothing: str, why_not: Callable[[Seat], str | None] = _any
) -> Prompt:
    options = [replace(each, why_not=why_not(int(each.id))) for each in player_options(game, among)]
    return Prompt(text, options, "player", confirm=True, nothing=nothing)


def action_card_holder(game: Game, text: str, seat: Seat) -> Prompt:
    """Another player, who holds an action card."""

    def why_not(other: Seat) -> str | None:
        return None if action_cards.hand(game, other) else "they hold no action card."

    return player(game, text, opponents(game, seat), "No other player holds an action card.", why_not)


def own_action_card(game: Game, use: Use) -> Prompt:
    """One that the user discards as a cost."""
    text, options = "Which action card do you discard?", action_cards.options(action_cards.hand(game, use.seat))
    return Prompt(text, options, "cards", confirm=True, nothing="You hold no action card.")


def opponents(game: Game, seat: Seat) -> list[Seat]:
    """Everyone who is "another player", clockwise."""
    return [other for other in game.clockwise(seat) if facts.is_opponent(game, seat, other)]


def named(name: str, prompt: Prompt, word: str = "on") -> Prompt:
    """A window lists several cards' targets together, so each says its card: `Veto on Lodor`."""
    options = [
        replace(each, label=f"{name} {word} {each.label}", aliases=(each.label, *each.aliases))
        for each in (*prompt.options, *prompt.left_out)
    ]
    return replace(prompt, options=options, topic="", marks=())
