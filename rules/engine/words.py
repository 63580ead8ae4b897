"""Small helpers for the sentences that players read."""

import re
from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=1024)
def plain(typed: str) -> str:
    """Something that a user typed, on one line and unable to format, link or mention."""
    return re.sub(r"([\\*_~`|<>\[\]#:])", r"\\\1", " ".join(typed.split())).replace("@", "@\u200b")


def unescaped(text: str) -> str:
    """Text with `plain` parts, for a picture, where nothing is formatted."""
    return re.sub(r"\\(.)", r"\1", text)


def quoted(typed: str) -> str:
    return f"“{plain(shorten(typed, 60))}”"


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def blockquote(text: str | None) -> str:
    """A card's summary, to follow the line that names the card."""
    return "".join(f"\n> {line}" for line in (text or "").splitlines())


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
