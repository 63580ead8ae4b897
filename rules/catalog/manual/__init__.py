"""What the bot does for a card, clause by clause, and its rulings, in `<kind>/<id>.md`."""

from importlib.resources import files

GENERAL = "_general"  # in place of an id, for what holds for every card of a kind


def read(kind: str, id: str) -> str:
    page = files(__package__) / kind / f"{id}.md"
    return page.read_text("utf-8").strip() if page.is_file() else ""
