import re

from scripts.manual import DOCS, commands_page


async def test_the_command_reference_is_current():
    assert (DOCS / "commands.md").read_text("utf-8") == await commands_page(), "run `make docs`"


def test_every_link_and_command_in_the_manual_exists():
    commands = re.findall(r"(?m)^\| `(/[^`]+)`", (DOCS / "commands.md").read_text("utf-8"))
    for page in (DOCS.parent / "README.md", *DOCS.glob("*.md")):
        text = page.read_text("utf-8")
        for target in re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', text):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
        for command in re.findall(r"`(/[a-z]+(?: [a-z]+(?![a-z:]))?)(?![a-z/])", text):
            known = any(command.startswith(each) or each.startswith(command) for each in commands)
            assert known, f"{page.name} names {command}"
