"""Notes which cards come into effect, and how often each event's hooks do, by wrapping them in this process."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from rules import catalog
from rules.catalog.schema import Attachment, Entry, Event, Layout, Technology
from rules.core import notices, planets, preparation, shipyards, units
from rules.core.objectives import Score
from rules.core.production import Production
from rules.core.strategy import Resolved
from rules.core.tactical.transit import Move
from rules.core.tactical.volleys import Volley
from rules.core.turns import BeginTurn
from rules.engine import hooks
from rules.engine.abilities import ABILITIES
from rules.engine.hooks import Source, Value, face_of
from rules.engine.records import OWN_TRIGGERS, TRIGGERS, Record
from rules.engine.rule import RULES, is_automated
from rules.engine.state import Game, Stage
from rules.engine.steps import Steps


@dataclass
class Census:
    fired: Counter[str] = field(default_factory=Counter)  # the events' hooks, by the names that `watch` gives
    played: set[str] = field(default_factory=set)  # the faces of the cards that have come into effect
    factions: Counter[str] = field(default_factory=Counter)  # finished games with an event, for each faction

    def __add__(self, other: "Census") -> "Census":
        return Census(self.fired + other.fired, self.played | other.played, self.factions + other.factions)


FIRED, PLAYED = Counter[str](), set[str]()
_WATCHED: list[str] = []
_HOOKED = set[str]()
_ONLY_SHOWN = (notices.LINES, planets.KEY_NOTES, planets.MARKERS)
_PLAYED_BY_A_RECORD = ("objectives", "strategy-cards", "technologies", "units")


def watch() -> list[str]:
    """Begin counting. Gives the name of every set-up step, action, trigger and modifier of every event."""
    if _WATCHED:
        return _WATCHED
    tables: list[dict[str, Any]] = [*TRIGGERS.values(), *OWN_TRIGGERS.values()]
    for table in tables:
        for face in catalog.faces.keys() & table.keys():
            table[face] = _counted(face, "trigger", table[face])
    for (moment, face), step in preparation.PREPARATIONS.items():
        if face in catalog.faces:
            preparation.PREPARATIONS[moment, face] = _counted(face, "set-up", step)
    for ability in [each for each in ABILITIES.values() if each.face in catalog.faces and each.is_printed]:
        resolve = _counted(ability.face, "action", ability.resolve, ability.label)
        ABILITIES[ability.id] = replace(ability, resolve=resolve)
    for face in catalog.faces.keys() & RULES.keys():
        for name, value in RULES[face].changes:
            if value not in _ONLY_SHOWN:
                _count_changes(face, name, value)
    _watch_records()
    return _WATCHED


def take(game: Game) -> Census:
    """What has fired since the last was taken. The cards stay noted, since watching for one is slow."""
    factions = (player.faction or "" for player in game.players.values() if game.events and game.stage is Stage.ENDED)
    taken = Census(FIRED.copy(), set(PLAYED), Counter(factions))
    FIRED.clear()
    return taken


def unplayed(played: set[str], among: Iterable[Entry]) -> list[Entry]:
    """The automated cards that do something, and have not. An upgrade is played with its unit."""

    def is_played(entry: Entry) -> bool:
        if isinstance(entry, Attachment):
            return entry.source in played
        return entry.face in played or (isinstance(entry, Technology) and f"units:{entry.unit}" in played)

    return [entry for entry in among if has_effect(entry) and not is_played(entry)]


def has_effect(entry: Entry) -> bool:
    return is_automated(entry) and (entry.face in RULES or isinstance(entry, Attachment))


def _name(face: str, kind: str, what: str) -> str | None:
    """Only an event's hooks are counted one by one."""
    _HOOKED.add(face)
    if catalog.faces[face].kind != Event.kind:
        return None
    _WATCHED.append(f"{catalog.faces[face].name} · {kind} · {what.strip('_').replace('_', ' ')}")
    return _WATCHED[-1]


def _note(face: str, name: str | None) -> None:
    PLAYED.add(face)
    if name:
        FIRED[name] += 1


def _counted(face: str, kind: str, hook: Callable[..., Steps | None], label: str = "") -> Callable[..., Steps | None]:
    """A trigger is asked at every record of its kind, and has fired only if it said, began or changed something."""
    name = _name(face, kind, label or getattr(hook, "__name__", kind))

    def counted(game: Game, *rest: object) -> Steps | None:
        if game.move.rehearsal or (face in PLAYED and not name):
            return hook(game, *rest)
        news, table = len(game.move.news), game.table()
        steps = hook(game, *rest)
        if kind == "action" or steps or len(game.move.news) > news or game.table() != table:
            _note(face, name)
        return steps

    return counted


def _count_changes(face: str, what: str, value: Value[Any, Any]) -> None:
    name = _name(face, "modifier", what)

    def counting(modifier: Callable[[Game, Source, Any], Any]) -> Callable[[Game, Source, Any], Any]:
        def counted(game: Game, source: Source, subject: object) -> object:
            amount = modifier(game, source, subject)
            if amount is not None:
                _note(face, name)
            return amount

        return counted

    value.modifiers[face] = [(layer, counting(modifier)) for layer, modifier in value.modifiers[face]]


def _watch_records() -> None:
    """The core plays a card that has no hook of its own from its catalogue entry, so the records must tell."""
    run = Record.run
    plain = dict.fromkeys(catalog.faces.keys() & RULES.keys() - _HOOKED)
    lasting = {face: None for face in plain if catalog.faces[face].kind not in (*_PLAYED_BY_A_RECORD, Layout.kind)}

    def watched(record: Record, game: Game) -> Steps:
        if not game.move.rehearsal:
            PLAYED.update(face for face in _at_work(game, record) if face in plain or isinstance(record, Score))
            if isinstance(record, BeginTurn):
                PLAYED.update(source.face for source in hooks.sources(game, lasting))
                PLAYED.update(f"factions:{player.faction}" for player in game.players.values())
        return run(record, game)

    Record.run = watched  # type: ignore[method-assign, assignment]


def _at_work(game: Game, record: Record) -> Iterator[str]:
    match record:
        case Score() | Resolved():
            yield face_of(record.card)
        case Volley():
            yield from (units.stats(game, record.seat, s.model).face for s in record.shots if s.model in units.MODELS)
        case Move():
            moved = (game.units.get(id) for leg in record.legs for id in leg.ships)
            yield from (units.of(game, unit).face for unit in moved if unit)
        case Production() if record.system in game.systems:
            yield from (units.of(game, unit).face for unit in shipyards.producers(game, record.seat, record.system))
        case units.Loss():
            yield from (units.of(game, unit).face for unit in record.units)
        case _:
            yield record.about(game) or ""
