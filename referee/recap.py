"""What has happened since a player last acted, in a few lines."""

import re
from collections.abc import Container

from referee import log
from rules.engine.state import Seat
from rules.engine.words import shorten
from storage.games import Games

MOST_LINES = 12
MOST_CHARACTERS = 1000  # leaves room in one message for the question
ASIDES = (">", "-#", "⏳")  # card texts, small print, and pauses that are over


def headlines(text: str) -> list[str]:
    """The lines of some news without its asides. A line that ends in a colon keeps the first that it introduces."""
    lines = re.sub(r":\n(?:> |- )", ": ", text).splitlines()
    return [line for line in lines if line and not line.startswith(ASIDES)]


async def since_last_move(games: Games, game: int, seat: Seat, shown: Container[str] = ()) -> list[str]:
    """The latest lines that the seat may read, oldest first, but for those that are `shown` beside them."""
    found: list[str] = []
    async for _, text in games.log(game):
        entry = log.read(text)
        if entry.seat == seat:
            break
        lines = [line for news in entry.news if news.reaches(seat) for line in headlines(news.text)]
        for line in (line for line in reversed(lines) if line not in shown):
            found.append(f"> {shorten(line.lstrip('# '), 200)}")
            if len(found) > MOST_LINES or sum(map(len, found)) > MOST_CHARACTERS:
                return ["**Since your last move** (`/game log` has what came before)", *found[-2::-1], ""]
    return ["**Since your last move**", *found[::-1], ""] if found else []
