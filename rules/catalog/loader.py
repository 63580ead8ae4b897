"""Reads the catalogue's files, and checks them against the schema and each other."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Generic, TypeVar

import msgspec

from rules.catalog.schema import Entry

E = TypeVar("E", bound=Entry, covariant=True)

# The kind of entry that each field refers to; `replaces` and `reverse` stay within their own kind.
REFERENCES = {
    "factions": ("faction", "home_of", "gate_of", "becomes", "becomes_from", "variant", "shared_by", "factions"),
    "tiles": ("tile", "home", "gate", "centre", "links"),
    "planets": ("planet", "planets"),
    "technologies": ("technology", "technologies", "start_technologies", "start_options"),
    "units": ("unit", "units", "upgrades"),
    "abilities": ("abilities",),
    "attachments": ("attachment",),
    "breakthroughs": ("breakthrough",),
    "leaders": ("leaders",),
    "promissory-notes": ("notes",),
}


class CatalogError(Exception):
    """The bundled data contradicts itself."""


class Shelf(dict[str, E], Generic[E]):  # type: ignore[type-var]  # read-only once loaded
    """Every printing of one kind of component, by id."""

    def __init__(self, schema: type[E], text: str | None = None) -> None:
        if text is None:
            text = (files(__package__) / "data" / f"{schema.kind}.toml").read_text("utf-8")
        for id, fields in tomllib.loads(text).items():
            try:
                self[id] = msgspec.convert({"id": id, **fields}, schema)
            except msgspec.ValidationError as error:
                raise CatalogError(f"{schema.kind}:{id}: {error}") from error
        self._in_play = cache(self._select)
        self._newest = cache(self._find_newest)

    def in_sets(self, sets: tuple[str, ...]) -> tuple[E, ...]:
        """The entries that a game with these sets uses, each in its newest printing."""
        return self._in_play(sets)

    def _select(self, sets: tuple[str, ...]) -> tuple[E, ...]:
        chosen = [
            entry
            for entry in self.values()
            if {entry.set, *entry.needs} <= set(sets) and entry.dropped_by not in sets and not entry.scenario
        ]
        replaced = {older for entry in chosen for older in self.older_printings(entry.id)}
        return tuple(entry for entry in chosen if entry.id not in replaced)

    def older_printings(self, id: str) -> Iterator[str]:
        while older := self[id].replaces:
            yield (id := older)

    def printing(self, id: str, sets: tuple[str, ...]) -> E:
        """The printing that stands in for `id` with these sets."""
        return self._newest(id, sets)

    def _find_newest(self, id: str, sets: tuple[str, ...]) -> E:
        return next((new for new in self.in_sets(sets) if id in self.older_printings(new.id)), self[id])


def check(shelves: Mapping[str, Mapping[str, Entry]]) -> None:
    """Raise CatalogError at the first name that leads nowhere."""
    for kind, shelf in shelves.items():
        for entry in shelf.values():
            for target, fields in (*REFERENCES.items(), (kind, ("replaces", "reverse"))):
                for field in fields:
                    value = getattr(entry, field, None) or ()
                    for id in (value,) if isinstance(value, str) else value:
                        if id not in shelves[target]:
                            raise CatalogError(f"{entry.face}: {field} names {id!r}, which is not in {target}")
