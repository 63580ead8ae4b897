"""Cards name the core; the core never names a faction or a card."""

import ast
import re
from pathlib import Path
from typing import get_args

import pytest

from rules import catalog
from rules.catalog.schema import Model

ROOT = Path(__file__).parent.parent
CORE = ("rules/core", "rules/engine", "rules/commands", "referee", "cogs", "render")
KINDS = ("factions", "action-cards", "agendas", "technologies", "relics", "galactic-events")
# War Sun is a technology, and also a kind of unit.
IDS = {each.id for each in catalog.faces.values() if each.faction or each.kind in KINDS} - set(get_args(Model))
MODULES = re.compile(r"rules\.(factions|relics|events|cards\.(action_cards|agendas|technologies))\.")


def named(source):
    """A string with a space in it is prose, which may give examples."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and " " not in node.value:
            yield from IDS.intersection(re.split(r"[^\w-]", node.value))
        elif isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (package + each.name for each in node.names if MODULES.match(package + each.name))


@pytest.mark.parametrize("package", CORE)
def test_the_core_names_no_faction_and_no_card(package):
    sources = {str(path.relative_to(ROOT)): path.read_text("utf-8") for path in (ROOT / package).rglob("*.py")}
    assert sources
    assert [(path, name) for path, source in sources.items() for name in named(source)] == []


@pytest.mark.parametrize(
    "source", ['x == "nekro-virus"', 'f"relics:neuraloop/{x}"', '{"scavenge": 1}', "from rules.factions import sol"]
)
def test_the_search_finds_a_name(source):
    assert list(named(source))
