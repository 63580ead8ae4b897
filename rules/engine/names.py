"""Forgiving look-up of what players type: any case or spacing, a few letters, or initials."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz

from rules.catalog.schema import Entry
from rules.engine.errors import Refused
from rules.engine.words import listed, plain, quoted

T = TypeVar("T")
E = TypeVar("E", bound=Entry)
Words = tuple[str, ...]

NEAR_MISS = 65  # out of 100


@lru_cache(maxsize=8192)
def words(text: str) -> Words:
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    found = re.findall(r"[^\W_]+", re.sub(r"['’.]", "", bare))
    return tuple(found[1:] if found[:1] == ["the"] and found[1:] else found)


def _same(typed: Words, name: Words) -> bool:
    return "".join(typed) == "".join(name)


def _whole_words(typed: Words, name: Words) -> bool:
    return not "".join(typed).isdigit() and set(typed) <= set(name)


def _shortened(typed: Words, name: Words) -> bool:
    letters = "".join(typed)
    if letters.isdigit():  # 1 is no way to say 101
        return False
    return (
        "".join(name).startswith(letters)
        or all(any(word.startswith(part) for word in name) for part in typed)
        or _initials(typed, name)
    )


def _initials(typed: Words, name: Words) -> bool:
    return len(name) > 1 and "".join(typed) == "".join(word[0] for word in name)


def matches(text: str, named: Mapping[T, Sequence[str]]) -> list[T]:
    """The keys that `text` names best. Each key's first name is the one to show."""
    typed = words(text)
    tests = [_same, _whole_words, *[_initials] * text.isupper(), _shortened]
    for test in tests if typed else ():
        if found := [key for key, names in named.items() if any(test(typed, words(name)) for name in names)]:
            return found
    return []


def find(text: str, named: Mapping[T, Sequence[str]], what: str) -> T:
    """The one key that `text` names, or a refusal with suggestions."""
    found = matches(text, named)
    shown = list(dict.fromkeys(plain(named[key][0]) for key in found or near(text, named)))
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused(f"{quoted(text)} could be {listed(shown[:5], 'or')}. Type more of the name.")
    hint = f" Did you mean {listed(shown[:3], 'or')}?" if shown else ""
    raise Refused(f"I know no {what} called {quoted(text)}.{hint}")


def near(text: str, named: Mapping[T, Sequence[str]]) -> list[T]:
    typed = " ".join(words(text))
    scores = {key: max(fuzz.WRatio(typed, " ".join(words(name))) for name in names) for key, names in named.items()}
    return sorted((key for key in named if scores[key] >= NEAR_MISS), key=lambda key: -scores[key])


def suggest(text: str, named: Mapping[T, Sequence[str]]) -> list[T]:
    """Completions for a half-typed name, best first."""
    typed = "".join(words(text))
    inside = [key for key, names in named.items() if any(typed in "".join(words(name)) for name in names)]
    return list(dict.fromkeys([*matches(text, named), *inside])) or near(text, named)


def entry(text: str, entries: Iterable[E], what: str) -> E:
    """The catalogue entry that `text` names."""
    by_face = {each.face: each for each in entries}
    if text in by_face:
        return by_face[text]
    named = {face: (each.name, each.id, getattr(each, "short", each.name)) for face, each in by_face.items()}
    return by_face[find(text, named, what)]
