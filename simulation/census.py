"""Counts how often each event's hooks come into effect, by wrapping them in this process."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules import catalog
from rules.core import notices, planets, preparation
from rules.engine.abilities import ABILITIES
from rules.engine.hooks import Source, Value
from rules.engine.records import TRIGGERS
from rules.engine.rule import RULES
from rules.engine.state import Game
from rules.engine.steps import Steps

FIRED = Counter[str]()  # by the names that `watch` gives
_WATCHED: list[str] = []


def watch() -> list[str]:
    """Begin counting. Gives the name of every set-up step, action, trigger and modifier of every event."""
    if _WATCHED:
        return _WATCHED
    faces = {event.face for event in catalog.events.values()}
    for table in TRIGGERS.values():
        for face in faces & table.keys():
            table[face] = _counted(face, "trigger", table[face])
    for moment, face in [key for key in preparation.PREPARATIONS if key[1] in faces]:
        preparation.PREPARATIONS[moment, face] = _counted(face, "set-up", preparation.PREPARATIONS[moment, face])
    for ability in [each for each in ABILITIES.values() if each.face in faces and not each.bookkeeping]:
        ABILITIES[ability.id] = replace(
            ability, resolve=_counted(ability.face, "action", ability.resolve, ability.label)
        )
    for face in faces:
        for name, value in RULES[face].changes:
            if value not in (notices.LINES, planets.KEY_NOTES):
                _count_changes(face, name, value)
    return _WATCHED


def _name(face: str, kind: str, what: str) -> str:
    _WATCHED.append(f"{catalog.faces[face].name} · {kind} · {what.strip('_').replace('_', ' ')}")
    return _WATCHED[-1]


def _counted(face: str, kind: str, hook: Callable[..., Steps | None], label: str = "") -> Callable[..., Steps | None]:
    """A trigger is asked at every record of its kind, and has fired only if it said, began or changed something."""
    name = _name(face, kind, label or hook.__name__)

    def counted(game: Game, *rest: object) -> Steps | None:
        if game.move.rehearsal:
            return hook(game, *rest)
        news, table = len(game.move.news), game.table()
        steps = hook(game, *rest)
        FIRED[name] += bool(kind == "action" or steps or len(game.move.news) > news or game.table() != table)
        return steps

    return counted


def _count_changes(face: str, what: str, value: Value[Any, Any]) -> None:
    name = _name(face, "modifier", what)

    def counting(modifier: Callable[[Game, Source, Any], Any]) -> Callable[[Game, Source, Any], Any]:
        def counted(game: Game, source: Source, subject: object) -> object:
            amount = modifier(game, source, subject)
            FIRED[name] += amount is not None
            return amount

        return counted

    value.modifiers[face] = [(layer, counting(modifier)) for layer, modifier in value.modifiers[face]]
