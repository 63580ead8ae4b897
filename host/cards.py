"""`ordinian cards`: every component, and whether the bot does all that it says."""

import json

from rules import catalog
from rules.engine.rule import is_automated


def as_json() -> str:
    rows = [
        {"id": entry.id, "kind": entry.kind, "name": entry.name, "automated": is_automated(entry)}
        for entry in catalog.cards
    ]
    return json.dumps(rows, indent=2)


def as_table() -> str:
    width = max(len(entry.kind) for entry in catalog.cards)
    rows = [
        f"{entry.kind:{width}}  {'automated' if is_automated(entry) else 'by hand':9}  {entry.name} ({entry.id})"
        for entry in catalog.cards
    ]
    return "\n".join([*rows, f"{sum(map(is_automated, catalog.cards))} of {len(rows)} are automated."])
