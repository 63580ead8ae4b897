"""Describes all that is stored, and finds the changes that old data would not survive."""

import json
import re

import msgspec
from msgspec import inspect

from referee import letters, log
from rules import catalog
from rules.core import decks
from rules.engine import state
from rules.engine.abilities import ABILITIES
from rules.engine.orders import Order
from rules.engine.rule import RULES
from rules.engine.saved import TAG_FIELD, Saved
from rules.engine.steps import Step
from storage.migrations import MIGRATIONS
from tests.saves import words
from tests.support import frozen

FILE = frozen.FOLDER / "shape.json"
FAMILIES = {Step: "step", state.Memory: "memory", Order: "order", letters.Letter: "letter"}
PLACES = "(in order)"  # of a struct that is stored as a list
REMEDIES = {
    "game": "Undo that, or raise FORMAT in rules/engine/state.py and add a migration in rules/engine/snapshots.py.",
    "database": "Undo that, or add a migration to storage/migrations.py that rewrites the stored rows.",
    "controls": "Undo that: controls that are already posted send the old id.",
    "sql": "Undo that, and make the change in a new migration at the end of storage/migrations.py.",
}


class Types:
    """Every struct and enum that can be reached from some roots. A field reads `type` or `type = default`."""

    def __init__(self, *roots):
        self.structs, self.enums, self.classes = {}, {}, {}
        for root in inspect.multi_type_info(roots):
            self.name(root)

    def name(self, info):
        match info:
            case inspect.StructType() | inspect.NamedTupleType() | inspect.DataclassType() | inspect.TypedDictType():
                return self._struct(info)
            case inspect.EnumType():
                self._is_new(info.cls.__name__, info.cls)
                self.enums[info.cls.__name__] = sorted(each.value for each in info.cls)
                return info.cls.__name__
            case inspect.UnionType():
                return " | ".join(sorted(map(self.name, info.types)))
            case inspect.LiteralType():
                return " | ".join(sorted(map(repr, info.values)))
            case inspect.CollectionType():  # lists, sets and tuples are all stored alike
                return f"list[{self.name(info.item_type)}]"
            case inspect.TupleType():
                return f"tuple[{', '.join(map(self.name, info.item_types))}]"
            case inspect.DictType():
                return f"dict[{self.name(info.key_type)}, {self.name(info.value_type)}]"
            case inspect.CustomType():
                assert info.cls is Saved, f"{info.cls} cannot be loaded"
                return "tagged"
        return type(info).__name__.removesuffix("Type").lower()

    def _is_new(self, name, kind):
        is_new = name not in self.classes
        assert self.classes.setdefault(name, kind) is kind, f"{kind} and {self.classes[name]} need different names"
        return is_new

    def _struct(self, info):
        family = next((word for base, word in FAMILIES.items() if issubclass(info.cls, base)), None)
        name = f"{family} {info.tag}" if family else info.cls.__name__
        if self._is_new(name, info.cls):
            fields = self.structs[name] = {each.encode_name: self._field(each) for each in info.fields}
            if getattr(info, "array_like", isinstance(info, inspect.NamedTupleType)):
                fields[PLACES] = " ".join(fields)
            if getattr(info, "tag", None) and not (family and info.tag_field == TAG_FIELD):
                fields["(tag)"] = f"{info.tag_field}: {info.tag}"
        return name

    def _field(self, field):
        if field.required:
            return self.name(field.type)
        default = field.default
        if field.default_factory is not msgspec.NODEFAULT:
            default = field.default_factory()
            if default != field.default_factory():
                return f"{self.name(field.type)} = (made afresh)"
        return f"{self.name(field.type)} = {msgspec.json.encode(default).decode()}"

    def section(self, version, **ids):
        listed = {name: sorted(values) for name, values in sorted((self.enums | ids).items())}
        return {"version": version, "structs": dict(sorted(self.structs.items())), "values": listed}


def _statements(script):
    return [" ".join(each.split()) for each in re.sub(r"--.*", "", script).split(";") if each.strip()]


def describe():
    game = Types(state.Game, *frozen.kinds().values())
    structs = {kind for kind in game.classes.values() if issubclass(kind, msgspec.Struct)}
    return {
        "game": game.section(
            state.FORMAT,
            abilities=ABILITIES,
            catalogue=catalog.faces,
            decks=decks.DECKS,
            rules=RULES.keys() - catalog.faces.keys(),
            words=words.stored(structs),
        ),
        "controls": Types().section(1, controls=words.posted()),
        "database": Types(log.Entry, letters.AnyLetter).section(len(MIGRATIONS)),
        "sql": [_statements(script) for script in MIGRATIONS],
    }


def read():
    return json.loads(FILE.read_text(encoding="utf-8"))


def write(shape):
    FILE.write_text(json.dumps(shape, indent=1) + "\n", encoding="utf-8")


def complaint(old, new):
    """What would break data of the old shape and has no migration, with what to do. Empty if nothing would."""
    faults = {
        part: list(_breaks(old[part], new[part]))
        for part in ("game", "database", "controls")
        if new[part]["version"] <= old[part]["version"]
    }
    faults["sql"] = [
        f"SQL migration {n + 1} has changed" for n, each in enumerate(old["sql"]) if new["sql"][n : n + 1] != [each]
    ]
    lines = [line for part, found in faults.items() if found for line in (*found, REMEDIES[part])]
    return (
        "\n".join([*lines, 'Then run `make freeze`. See "The save format" in docs/architecture.md.']) if lines else ""
    )


def _breaks(old, new):
    for name, values in old["values"].items():
        for value in sorted(set(values).difference(new["values"].get(name, ()))):
            yield f"{name}: {value} was removed or renamed"
    for name, fields in old["structs"].items():
        if name not in new["structs"]:
            yield f"{name} was removed or renamed"
            continue
        now = new["structs"][name]
        for field in fields | now:
            if fault := _field_breaks(field, fields.get(field), now.get(field)):
                yield f"{name}: {field} {fault}"


def _field_breaks(field, was, now):
    if now is None:
        return "was removed or renamed"
    if was is None:
        return None if " = " in now else "is new, and has no default"
    if field == PLACES:
        return None if f"{now} ".startswith(f"{was} ") else f"was {was}, and is now {now}"
    (old_type, _, old_default), (new_type, _, new_default) = was.partition(" = "), now.partition(" = ")
    if not _choices(old_type) <= _choices(new_type):
        return f"was of type {old_type}, and is now {new_type}"
    if old_default and old_default != new_default:
        return f"had the default {old_default}, which saves leave out, and now has {new_default or 'none'}"
    return None


def _choices(name):
    """The members of a union, leaving whole any that is inside brackets."""
    found, pending = set(), []
    for part in name.split(" | "):
        pending.append(part)
        if (whole := " | ".join(pending)).count("[") == whole.count("]"):
            found.add(whole)
            pending = []
    return found
