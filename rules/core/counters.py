"""Asking for a number, such as a count that a card keeps on the players' word."""

from rules.engine.prompts import Option, Prompt

TOPIC = "number"
MOST = 50  # two menus


def prompt(text: str, least: int = 0, most: int = MOST, *, suggested: int | None = None) -> Prompt:
    """The number is the id of the option that is picked."""
    numbers = range(least, min(most, least + MOST - 1) + 1)
    picks = [str(suggested)] if suggested in numbers else []
    return Prompt(text, [Option(str(n), str(n)) for n in numbers], TOPIC, suggested=picks, confirm=True)
