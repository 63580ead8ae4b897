"""How cards reach the core: the core asks for a value, and whatever is in play may change it."""

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from rules import catalog
from rules.catalog.schema import Event, FactionAbility, Layout, Unit
from rules.engine import index
from rules.engine.index import face_of as face_of
from rules.engine.state import Card, Game, Seat, Zone

S = TypeVar("S")
T = TypeVar("T")

CORE = "core"  # the kind of a rule that is printed on no card
NAMES: dict[str, str] = {}  # what to call each rule in a value's working, by face
ALWAYS: list[str] = []  # the faces of the core's rules that are always in force
_NO_CARDS = (CORE, Event.kind, Layout.kind, FactionAbility.kind, Unit.kind)  # never in `Game.cards`
_IN_PLAY = frozenset((Zone.PLAY, Zone.ATTACHED))


class Source(NamedTuple):
    """One thing in play whose abilities are those of `face`, working for `owner`."""

    face: str
    owner: Seat | None
    card: Card | None = None
    target: str = ""

    @property
    def key(self) -> str:
        return f"{self.card.id if self.card else self.face}/{self.owner}"


@cache
def faction_abilities(faction: str | None, sets: tuple[str, ...]) -> tuple[str, ...]:
    return (
        tuple(catalog.abilities.printing(id, sets).face for id in catalog.factions[faction].abilities)
        if faction
        else ()
    )


# By kind of card, whatever gives players the abilities of cards that they do not hold, such as an alliance card.
# Each is told which faces are wanted, and may yield others.
GRANTS: dict[str, list[Callable[[Game, frozenset[str]], Iterable[Source]]]] = {}

# For the face of a lasting effect, the kind of card whose text is blank while it lasts.
BLANKS: dict[str, str] = {}


def is_blank(game: Game, card: str) -> bool:
    """For the few rules that read a card without looking for `sources`."""
    return any(effect.face in BLANKS and card.partition(":")[0] == BLANKS[effect.face] for effect in game.lasting)


class _Search(NamedTuple):
    """Where to look for some faces. Finding sources is the engine's hottest loop."""

    wanted: frozenset[str]
    always: tuple[Source, ...]
    table_rules: bool
    abilities: bool
    cards: bool
    granted: tuple[str, ...]


@cache
def _search(faces: tuple[str, ...]) -> _Search:
    kinds = dict.fromkeys(face.partition(":")[0] for face in faces)
    return _Search(
        frozenset(faces),
        tuple(Source(face, None) for face in ALWAYS if face in faces),
        Event.kind in kinds or Layout.kind in kinds,
        FactionAbility.kind in kinds,
        any(kind not in _NO_CARDS for kind in kinds),
        tuple(kind for kind in kinds if kind in GRANTS),
    )


@cache
def _own_abilities(faction: str | None, sets: tuple[str, ...], wanted: frozenset[str], seat: Seat) -> list[Source]:
    return [Source(face, seat) for face in faction_abilities(faction, sets) if face in wanted]


def table_rules(game: Game) -> list[str]:
    """The faces of the game's scenario and events."""
    scenario = [f"{Layout.kind}:{game.settings.scenario}"] if game.settings.scenario else []
    return scenario + [f"{Event.kind}:{event}" for event in game.events]


def sources(game: Game, hooked: Mapping[str, object]) -> list[Source]:
    """All that is in play and has a face among `hooked`."""
    if not hooked:
        return []
    search, settings = _search(tuple(hooked)), game.room.settings
    found = list(search.always)
    if search.table_rules and (game.events or settings.scenario):
        found += [Source(face, None) for face in table_rules(game) if face in hooked]
    for seat in game.seating if search.abilities else ():
        found += _own_abilities(game.players[seat].faction, settings.sets, search.wanted, seat)
    for id in index.of(game).with_faces(search.wanted) if search.cards else ():
        if (card := game.cards.get(id)) and card.zone in _IN_PLAY:
            found.append(Source(face_of(id), card.holder, card))
    for kind in search.granted:
        for grant in GRANTS[kind]:
            for source in grant(game, search.wanted):
                if source.face in hooked:
                    found.append(source)
    for effect in game.lasting:
        if effect.face in hooked:
            found.append(Source(effect.face, effect.owner, target=effect.target))
        if found and effect.face in BLANKS:
            found = [each for each in found if not (each.card and is_blank(game, each.face))]
    return found


def has(game: Game, seat: Seat, face: str) -> bool:
    """Whether the abilities of that card work for this player now, however they came by them."""
    return any(source.owner == seat for source in sources(game, {face: None}))


class Layer(IntEnum):
    """Modifiers apply in this order, and within a layer by the name of their card."""

    SET = 1
    ADD = 2
    MULTIPLY = 3
    FORBID = 4
    OVERRIDE = 5


class Change(NamedTuple):
    layer: Layer
    by: str
    amount: Any


class Value(Generic[S, T]):
    """A number or permission that cards can change. `S` is what it is asked about, such as a seat."""

    def __init__(self, base: Callable[[Game, S], T]) -> None:
        self.base = base
        self.modifiers: dict[str, list[tuple[Layer, Callable[[Game, Source, S], Any]]]] = {}

    def working(self, game: Game, subject: S) -> list[Change]:
        """What changes this value now, in the order that it applies."""
        if not (found := sources(game, self.modifiers)):
            return []
        changes = [
            Change(layer, NAMES[source.face], amount)
            for source in found
            for layer, modifier in self.modifiers[source.face]
            if (amount := modifier(game, source, subject)) is not None
        ]
        return sorted(changes, key=lambda change: (change.layer, change.by)) if changes[1:] else changes

    def __call__(self, game: Game, subject: S) -> T:
        value: Any = self.base(game, subject)
        for change in self.working(game, subject):
            match change.layer:
                case Layer.ADD:
                    value = value + change.amount
                case Layer.MULTIPLY:
                    value = value * change.amount
                case _:
                    value = change.amount
        result: T = value
        return result


class Permission(Value[S, bool]):
    """Allowed unless a card forbids it."""

    def __init__(self) -> None:
        super().__init__(lambda game, subject: True)

    def forbidden_by(self, game: Game, subject: S) -> str | None:
        changes = self.working(game, subject)
        return changes[-1].by if changes and not changes[-1].amount else None
