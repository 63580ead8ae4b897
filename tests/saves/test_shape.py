from enum import StrEnum
from typing import NamedTuple

import pytest
from msgspec import defstruct

from tests.saves import shape

SEAT, HITS = ("seat", int), ("hits", int, 0)


def test_the_stored_shape_has_not_changed_without_a_migration():
    old, new = shape.read(), shape.describe()
    if complaint := shape.complaint(old, new):
        pytest.fail(complaint, pytrace=False)
    for part in ("game", "database"):
        assert old[part]["version"] == new[part]["version"], "Run `make freeze`, to describe the new version."


def made_up(*fields, name="Volley", version=1, abilities=("fire",), sql=("CREATE TABLE a (b)",), **options):
    section = shape.Types(defstruct(name, fields, **options)).section(version, abilities=abilities)
    rest = {"database": shape.Types().section(len(sql)), "controls": shape.Types().section(1)}
    return {"game": section, **rest, "sql": [[each] for each in sql]}


@pytest.mark.parametrize(
    "new",
    [
        made_up(SEAT, HITS, ("again", bool, False)),
        made_up(("seat", int, 0), HITS),
        made_up(("seat", int | None), HITS),
        made_up(SEAT, HITS, abilities=("fire", "hold")),
        made_up(SEAT, HITS, sql=("CREATE TABLE a (b)", "CREATE TABLE c (d)")),
        made_up(SEAT, version=2),
    ],
)
def test_a_change_that_old_saves_survive_passes(new):
    assert not shape.complaint(made_up(SEAT, HITS), new)


@pytest.mark.parametrize(
    ("new", "words"),
    [
        (made_up(SEAT), "Volley: hits was removed or renamed\nUndo that, or raise FORMAT"),
        (made_up(SEAT, HITS, name="Salvo"), "Volley was removed or renamed"),
        (made_up(("seat", str), HITS), "seat was of type int, and is now str"),
        (made_up(SEAT, ("hits", int, 1)), "hits had the default 0"),
        (made_up(SEAT, ("hits", int)), "now has none"),
        (made_up(SEAT, ("system", str), HITS), "system is new, and has no default"),
        (made_up(SEAT, HITS, array_like=True), "in order"),
        (made_up(SEAT, HITS, abilities=("shoot",)), "abilities: fire was removed"),
        (made_up(SEAT, HITS, sql=("CREATE TABLE a (c)",)), "SQL migration 1 has changed"),
    ],
)
def test_a_change_that_they_do_not_survive_is_named(new, words):
    assert words in shape.complaint(made_up(SEAT, HITS), new)


def test_changes_inside_a_field_are_found():
    def holding(zones, axes):
        return made_up(("zones", list[StrEnum("Zone", zones)]), ("hex", NamedTuple("Hex", [(a, int) for a in axes])))

    assert not shape.complaint(holding("hand", "qr"), holding("hand play", "qr"))
    assert "Zone: play was removed" in shape.complaint(holding("hand play", "qr"), holding("hand", "qr"))
    assert "was q r, and is now r q" in shape.complaint(holding("hand", "qr"), holding("hand", "rq"))


def test_strings_in_no_registry_are_found():
    described = shape.read()
    frame_kinds, option_ids = {"combat", "phase-change", "another card"}, {"decline", "cancel", "placed", "none#2"}
    assert frame_kinds | option_ids <= set(described["game"]["values"]["words"])
    assert {"pick", "basket", "typed", "todo", "delete"} <= set(described["controls"]["values"]["controls"])
