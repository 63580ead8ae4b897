"""Lets any module add a kind of step or memory to the saved state. Its tag is part of the save format."""

from typing import TYPE_CHECKING, Any

import msgspec

TAG_FIELD = "is"


class Saved:
    """Marks a family of tagged structs. msgspec hands a field of this type to `revive`."""

    __slots__ = ()


if TYPE_CHECKING:
    from rules.engine.records import Record as AnyRecord
    from rules.engine.steps import Step as AnyStep
else:
    # A field typed as the base struct would load as the base struct, and lose its subclass.
    AnyStep = AnyRecord = Saved

__all__ = ["TAG_FIELD", "AnyRecord", "AnyStep", "Saved", "index_tags", "revive"]

_BY_TAG: dict[str, type] = {}


def index_tags() -> dict[str, type]:
    """Every saved kind by its tag. Two kinds with one tag are an error."""
    unseen = Saved.__subclasses__()
    while unseen:
        kind = unseen.pop()
        unseen += kind.__subclasses__()
        tag = kind.__struct_config__.tag  # type: ignore[attr-defined]
        if _BY_TAG.setdefault(tag, kind) is not kind:
            raise TypeError(f"{kind} and {_BY_TAG[tag]} share the tag {tag!r}")
    return _BY_TAG


def revive(_: type, fields: Any) -> Any:
    tag = fields[TAG_FIELD]
    return msgspec.convert(fields, _BY_TAG.get(tag) or index_tags()[tag], dec_hook=revive)
