import re
from pathlib import Path

from rules import catalog
from rules.catalog import manual
from scripts.manual import DOCS, commands_page, rules_pages


async def test_the_command_reference_is_current():
    assert (DOCS / "commands.md").read_text("utf-8") == await commands_page(), "run `make docs`"


def test_the_rules_pages_are_current():
    for name, page in rules_pages().items():
        assert (DOCS / name).read_text("utf-8") == page, "run `make docs`"


def test_every_event_and_relic_has_its_page_and_every_page_a_card():
    assert [
        each.face
        for each in (*catalog.events.values(), *catalog.relics.values())
        if not manual.read(each.kind, each.id)
    ] == []
    pages = (page for page in Path(manual.__file__).parent.glob("*/*.md") if not page.name.startswith("_"))
    assert [page.name for page in pages if f"{page.parent.name}:{page.stem}" not in catalog.faces] == []


def test_the_manual_has_each_clause_of_an_event_relic_or_scenario_that_a_test_cites():
    pages = "".join(rules_pages().values())
    tests = "".join(test.read_text("utf-8") for test in Path(__file__).parent.rglob("*.py"))
    cited = {id for mark in re.findall(r"clause\(([^)]*)\)", tests) for id in re.findall(r"[a-z][a-z-]*\.\d+", mark)}
    ours = {"events", "relics", "liberation", "alliance", *catalog.events, *catalog.relics}
    assert sorted(id for id in cited if id.partition(".")[0] in ours and f"**{id}**" not in pages) == []


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_link_and_command_in_the_manual_exists():
    commands = re.findall(r"(?m)^\| `(/[^`]+)`", (DOCS / "commands.md").read_text("utf-8"))
    for page in (DOCS.parent / "README.md", *DOCS.glob("*.md")):
        text = page.read_text("utf-8")
        for file, heading in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', text):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name} links to {file}"
            assert not heading or heading in anchors(target), f"{page.name} links to {file}#{heading}"
        for command in re.findall(r"`(/[a-z]+(?: [a-z]+(?![a-z:]))?)(?![a-z/])", text):
            known = any(command.startswith(each) or each.startswith(command) for each in commands)
            assert known, f"{page.name} names {command}"
