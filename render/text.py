"""Pillow's bundled font, and text made fit for it."""

import unicodedata
from functools import lru_cache

from PIL import ImageFont

_GLYPHS = frozenset(map(chr, range(32, 127))) | frozenset("©«°±·»‘’“”…‹›")
_STAND_INS = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | {"×": "x", "•": "·", "→": "->", "←": "<-", "⁄": "/"}
    | {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "Ω": "Omega"}
    | {"ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L"}
)
_RULER = 100  # the size at which text is measured, large enough for hinting not to matter


@lru_cache(maxsize=128)
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def printable(text: str) -> str:
    """One line that the font can draw. Accents and emoji go; a letter with no Latin form becomes `?`."""
    kept = []
    for char in text.replace("ΩΩ", "Ω II"):
        for part in char if char in _GLYPHS else unicodedata.normalize("NFKD", char).translate(_STAND_INS):
            if part in _GLYPHS or part.isspace():
                kept.append(part)
            elif part.isalnum():
                kept.append("?")
    return " ".join("".join(kept).split())


def measure(text: str, size: float) -> float:
    """The width of printable text, in the same units as `size`."""
    return _length(text) * size / _RULER


@lru_cache(maxsize=4096)
def _length(text: str) -> float:
    return font(_RULER).getlength(text)


def shorten(text: str, size: float, width: float) -> str:
    """Printable text, cut with an ellipsis if it is wider than `width`."""
    if measure(text, size) <= width:
        return text
    end = 0
    while measure(text[: end + 1] + "…", size) <= width:
        end += 1
    return text[:end].rstrip() + "…"


def wrap(text: str, size: float, width: float, most: int, gap: str = " ") -> list[str]:
    """At most `most` printable lines, none wider than `width`, broken only at a `gap`."""
    lines: list[str] = []
    for word in filter(None, printable(text).split(gap)):
        if lines and (len(lines) == most or measure(lines[-1] + gap + word, size) <= width):
            lines[-1] += gap + word
        else:
            lines.append(word)
    return [shorten(line, size, width) for line in lines]
