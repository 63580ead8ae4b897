"""Rewrites the parts of the manual that come from the code. Run with `make docs`."""

import asyncio
from collections.abc import Iterable, Mapping
from pathlib import Path

from discord import app_commands

import bot
from cogs.completion import WHICH_GAME
from rules import catalog
from rules.catalog import manual
from rules.catalog.schema import Entry, Event, Relic
from rules.core import reference
from scripts import pictures

DOCS = Path(__file__).parents[1] / "docs"
KINDS = {
    "action-cards": "Action cards",
    "agendas": "Agendas",
    "technologies": "Technologies",
    "units": "Units",
    "explorations": "Exploration cards",
    "attachments": "Attachments",
    "planets": "Legendary planets",
    "objectives": "Objectives",
    "strategy-cards": "Strategy cards",
    "promissory-notes": "Promissory notes",
}
INTRODUCTION = """\
# Commands

An option in **bold** is required. Names autocomplete, and can be typed in any case, by a few letters, or by initials
such as `DET`. In a DM, the commands that act on a game also take `game`. `make docs` writes this page.

| Command | Does | Options |
| --- | --- | --- |
"""


async def commands_page() -> str:
    client = bot.create_bot(bot.Config())
    await client.load_cogs()
    commands = (each for each in client.tree.walk_commands() if isinstance(each, app_commands.Command))
    rows = []
    for command in sorted(commands, key=lambda each: each.qualified_name):
        options = "<br>".join(_option(each) for each in command.parameters if each.description != WHICH_GAME)
        rows.append(f"| `/{command.qualified_name}` | {command.description} | {options} |\n")
    return INTRODUCTION + "".join(rows)


def _option(option: app_commands.Parameter) -> str:
    name = f"**`{option.display_name}`**" if option.required else f"`{option.display_name}`"
    choices = ", ".join(f"`{choice.name}`" for choice in option.choices)
    return f"{name}: {option.description}{f' ({choices})' if choices else ''}"


def _section(entry: Entry) -> str:
    """A card as `/card` shows it, under a heading."""
    title, _, *rest = reference.describe(entry).splitlines()
    name = getattr(entry, "title", None) or title.strip("*")
    quote = [line for line in rest if line.startswith(">")]
    notes = [line.removeprefix("-# ") for line in rest if line not in quote and line != f"-# {reference.AUTOMATED}"]
    return "\n\n".join(filter(None, [f"## {name}", "\n>\n".join(quote), "\n".join(notes)]))


def _page(title: str, introduction: str, *sections: str) -> str:
    note = "`/card` shows the same for each card. `make docs` writes this page from `rules/catalog/manual`."
    return "\n\n".join([f"# {title}", f"{introduction}\n{note}", *sections]) + "\n"


def _rulings(entries: Iterable[Entry]) -> str:
    pages = ((entry, manual.read(entry.kind, entry.id)) for entry in sorted(entries, key=lambda each: each.label))
    return "\n\n".join(f"### {entry.label}\n\n{page}" for entry, page in pages if page)


def _headed(groups: Mapping[str, Iterable[Entry]]) -> list[str]:
    return [f"## {title}\n\n{rulings}" for title, entries in groups.items() if (rulings := _rulings(entries))]


def rules_pages() -> dict[str, str]:
    rest = [each for each in catalog.cards if not (each.scenario or isinstance(each, Event | Relic))]
    factions = sorted(catalog.factions.values(), key=lambda each: each.short)
    events, relics = catalog.events.values(), catalog.relics.values()
    scenario = catalog.layouts["liberation-of-ordinian"]
    return {
        "events.md": _page(
            "Galactic Events",
            "What the bot does for each event, and its rulings where the card is silent. Tests cite the ids in bold.",
            manual.read(Event.kind, manual.GENERAL),
            *map(_section, events),
            f"## Events together\n\n{manual.read(Event.kind, '_together')}",
        ),
        "relics.md": _page(
            "Relics",
            "What the bot does for each relic, and its rulings where the card is silent. Tests cite the ids in bold.",
            manual.read(Relic.kind, manual.GENERAL),
            *map(_section, sorted(relics, key=lambda each: (each.set != "codex4", each.name.removeprefix("The ")))),
        ),
        "cards.md": _page(
            "Rulings on shared cards",
            "Where a card leaves room for argument, or the bot departs from it. Any other card does just what it says.",
            *_headed({title: [e for e in rest if e.kind == kind and not e.faction] for kind, title in KINDS.items()}),
        ),
        "factions.md": _page(
            "Rulings on factions",
            "Where a faction's card leaves room for argument, or the bot departs from it.",
            *_headed({each.name: [e for e in rest if e.faction == each.id or e is each] for each in factions}),
        ),
        "liberation.md": _page(
            scenario.name,
            "`/game create scenario:liberation` opens it. It needs a full game, Prophecy of Kings and Codex IV.",
            manual.read(scenario.kind, scenario.id),
            f"## The allies\n\n{manual.read(scenario.kind, '_alliance')}",
            *(_section(card) for card in catalog.cards if card.scenario == scenario.id),
        ),
    }


if __name__ == "__main__":
    (DOCS / "commands.md").write_text(asyncio.run(commands_page()), "utf-8")
    for name, page in rules_pages().items():
        (DOCS / name).write_text(page, "utf-8")
    for name, picture in pictures.examples().items():
        pictures.save(picture, DOCS / f"{name}.webp")
