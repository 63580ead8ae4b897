"""How cards reach the core: the core asks for a value, and whatever is in play may change it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from rules import catalog
from rules.catalog.schema import Event, FactionAbility, Layout, Unit
from rules.engine import index
from rules.engine.index import face_of as face_of
from rules.engine.state import Card, CardId, Game, Memory, Seat, Zone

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


class Grant(NamedTuple):
    """Something that gives players the abilities of cards that they do not hold, such as an alliance card.

    `lend` is told which faces are wanted, and may yield others. It is asked only in a game that has that `memory`, or
    that `card`, if either is named.
    """

    lend: Callable[[Game, frozenset[str]], Iterable[Source]]
    memory: type[Memory] | None = None
    card: CardId = ""


GRANTS: dict[str, list[Grant]] = defaultdict(list)  # by the kind of card that is lent

# For the face of a lasting effect, the kind of card whose text is blank while it lasts.
BLANKS: dict[str, str] = {}


def is_blank(game: Game, card: str) -> bool:
    """For the few rules that read a card without looking for `sources`."""
    return any(effect.face in BLANKS and card.partition(":")[0] == BLANKS[effect.face] for effect in game.lasting)


class _Search(NamedTuple):
    """Where to look for some faces in one game. Finding sources is the engine's hottest loop."""

    wanted: frozenset[str]
    fixed: tuple[Source, ...]
    cards: bool
    grants: tuple[Grant, ...]


class _Cast:
    """What seldom changes in a game, and so the searches that hold until it does."""

    def __init__(
        self,
        rules: tuple[str, ...],
        factions: tuple[tuple[Seat, str | None], ...],
        sets: tuple[str, ...],
        memories: frozenset[type],
    ) -> None:
        self.searches: dict[tuple[str, ...], _Search] = {}
        self._memories = memories
        self._fixed = [
            *(Source(face, None) for face in (*ALWAYS, *rules)),
            *(Source(face, seat) for seat, faction in factions for face in faction_abilities(faction, sets)),
        ]

    def plan(self, faces: tuple[str, ...]) -> _Search:
        kinds, wanted = dict.fromkeys(face.partition(":")[0] for face in faces), frozenset(faces)
        grants = (grant for kind in kinds for grant in GRANTS.get(kind, ()))
        search = self.searches[faces] = _Search(
            wanted,
            tuple(source for source in self._fixed if source.face in wanted),
            any(kind not in _NO_CARDS for kind in kinds),
            tuple(grant for grant in dict.fromkeys(grants) if not grant.memory or grant.memory in self._memories),
        )
        return search


_shared_cast = lru_cache(maxsize=256)(_Cast)


def _cast(game: Game) -> _Cast:
    """A new memory stands last, so a glance shows whether the cast that was last found still holds."""
    settings, last = game.room.settings, game.memories[-1] if game.memories else None
    glance = [game.players[seat].faction for seat in game.seating], game.seating, game.events, settings.sets
    kept: tuple[object, object, str, _Cast] | None = game.__dict__.get("cast")
    if kept is None or kept[0] != glance or kept[1] is not last or kept[2] != settings.scenario:
        factions, memories = tuple(zip(game.seating, glance[0], strict=True)), frozenset(map(type, game.memories))
        cast = _shared_cast(tuple(table_rules(game)), factions, settings.sets, memories)
        glance = glance[0], list(game.seating), list(game.events), settings.sets
        kept = game.__dict__["cast"] = glance, last, settings.scenario, cast
    return kept[3]


def table_rules(game: Game) -> list[str]:
    """The faces of the game's scenario and events."""
    scenario = [f"{Layout.kind}:{game.settings.scenario}"] if game.settings.scenario else []
    return scenario + [f"{Event.kind}:{event}" for event in game.events]


def sources(game: Game, hooked: Mapping[str, object]) -> list[Source]:
    """All that is in play and has a face among `hooked`."""
    if not hooked:
        return []
    cast, faces = _cast(game), tuple(hooked)
    wanted, fixed, cards, grants = cast.searches.get(faces) or cast.plan(faces)
    found = list(fixed)
    for id in index.ids_with(game, wanted) if cards else ():
        if (card := game.cards.get(id)) and card.zone in _IN_PLAY:
            found.append(Source(face_of(id), card.holder, card))
    for lend, _, needed in grants:
        for source in lend(game, wanted) if not needed or needed in game.cards else ():
            if source.face in wanted:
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
