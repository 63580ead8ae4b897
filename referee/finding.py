"""Which stored game is meant. Names repeat, so each game also answers to its number."""

import re
from collections.abc import Mapping

from rules.engine import names
from rules.engine.errors import Refused
from rules.engine.words import listed, plain, quoted

MOST_SHOWN = 8


def label(id: int, name: str) -> str:
    return f"{name} (game {id})"


def choices(games: Mapping[int, str]) -> str:
    labels = [label(id, plain(name)) for id, name in list(games.items())[:MOST_SHOWN]]
    return listed(labels + [f"{len(games) - MOST_SHOWN} more"] * (len(games) > MOST_SHOWN), "or")


def find(typed: str, games: Mapping[int, str], what: str = "game") -> int:
    """`games` has each name by its number."""
    wanted = " ".join(typed.split()).casefold()
    number = re.fullmatch(r"(?:game |#)?(\d{1,18})|.*\(game (\d{1,18})\)", wanted)
    if number and (id := int(number[1] or number[2])) in games:
        return id
    named = {id: (name,) for id, name in games.items()}
    found = [id for id, name in games.items() if name.casefold() == wanted]
    if not found and not number:
        found = names.matches(typed, named)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused(f"{quoted(typed)} could be {choices({id: games[id] for id in found})}. Give its number.")
    near = {} if number else {id: games[id] for id in names.near(typed, named)[:3]}
    hint = f" Did you mean {choices(near)}?" if near else ""
    raise Refused(f"There is no {what} with the name or number {quoted(typed)}.{hint}")
