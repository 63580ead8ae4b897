"""The way that an event, relic, law or faction ability joins the game."""

from collections.abc import Callable
from typing import Any, TypedDict, TypeVar, Unpack

from rules import catalog
from rules.catalog.schema import Attachment, Entry
from rules.engine import hooks
from rules.engine.abilities import ABILITIES, ACTIONS, ASSUMED, Ability, Use
from rules.engine.hooks import Layer, Permission, Source, Value
from rules.engine.prompts import Prompt
from rules.engine.records import HIDDEN_REACTIONS, OWN_TRIGGERS, REACTIONS, TRIGGERS, Record, Timing
from rules.engine.state import Game, Seat
from rules.engine.steps import Steps

S = TypeVar("S")
T = TypeVar("T")
R = TypeVar("R", bound=Record)
Modifier = Callable[[Game, Source, S], T | None]
Trigger = Callable[[Game, Source, R], Steps | None]
OwnTrigger = Callable[[Game, R], Steps | None]
Effect = Callable[[Game, Use], Steps | None]

RULES: dict[str, "Rule"] = {}
_TERMS: dict[tuple[str, str], Value[None, Any]] = {}  # by face and name


class Terms(TypedDict, total=False):
    """The optional fields of an Ability."""

    menu: str
    when: Callable[[Game, Use], bool]
    barred: Callable[[Game, Use], str | None]
    targets: Callable[[Game, Use], Prompt] | None
    exhausts: str
    purges: bool
    pays: Callable[[Game, Use], None]
    afterwards: Callable[[Game, Use], Steps]
    anytime: bool
    aside: bool
    bookkeeping: bool
    opts_in: bool
    holds: str
    hidden: bool
    sealed: bool
    could_hold: Callable[[Game, Seat], bool]
    says: Callable[[Game, Use], str]


class Rule:
    """The behaviour of one catalogue entry. It does all that the card says."""

    def __init__(self, kind: str, id: str, *, name: str = "") -> None:
        self.face = f"{kind}:{id}"
        self.changes: list[tuple[str, Value[Any, Any]]] = []  # what it modifies, each with a name for reports
        if self.face in RULES or (kind != hooks.CORE and self.face not in catalog.faces):
            raise LookupError(f"{self.face} is not in the catalogue, or has two rules")
        self.name = hooks.NAMES[self.face] = name or catalog.faces[self.face].label
        RULES[self.face] = self

    @classmethod
    def always(cls, id: str, name: str) -> "Rule":
        """A rule of the core that is in force in every game."""
        rule = cls(hooks.CORE, id, name=name)
        hooks.ALWAYS.append(rule.face)
        return rule

    def modifies(self, value: Value[S, T], layer: Layer, name: str = "") -> Callable[[Modifier[S, T]], Modifier[S, T]]:
        """The function gives the amount for that layer, or None where the card does not apply."""

        def register(modifier: Modifier[S, T]) -> Modifier[S, T]:
            value.modifiers.setdefault(self.face, []).append((layer, modifier))
            self.changes.append((name or modifier.__name__, value))
            return modifier

        return register

    def gives_owner(self, value: Value[Seat, T], layer: Layer, amount: T) -> None:
        """A fixed change that applies to the card's owner alone."""
        self.modifies(value, layer)(lambda game, source, seat: amount if source.owner == seat else None)

    def declares(self, name: str, printed: T) -> Value[None, T]:
        """Something on this card that another card may rewrite."""
        value = _TERMS.setdefault((self.face, name), Value(_undeclared))
        value.base = lambda game, _: printed
        return value

    def rewrites(self, face: str, name: str, amount: object) -> None:
        """Changes what another card `declares`, whichever of the two is loaded first."""
        self.modifies(
            _TERMS.setdefault((face, name), Value(_undeclared)), Layer.SET, f"{face.partition(':')[2]} {name}"
        )(lambda *_: amount)

    def forbids(self, permission: Permission[S], applies: Callable[[Game, Source, S], bool]) -> None:
        self.modifies(permission, Layer.FORBID, applies.__name__)(lambda *asked: False if applies(*asked) else None)

    def on(self, timing: Timing, kind: type[R]) -> Callable[[Trigger[R]], Trigger[R]]:
        """A compulsory ability that fires while the card is in play."""
        return self._registrar(TRIGGERS[kind, timing])

    def itself(self, timing: Timing, kind: type[R]) -> Callable[[OwnTrigger[R]], OwnTrigger[R]]:
        """What happens when the record is about this very card, wherever the card is."""
        return self._registrar(OWN_TRIGGERS[kind, timing])

    def action(self, label: str, id: str = "use", **terms: Unpack[Terms]) -> Callable[[Effect], Effect]:
        def register(resolve: Effect) -> Effect:
            ACTIONS[self.face].append(self._ability(id, label, resolve, terms))
            return resolve

        return register

    def reaction(
        self, timing: Timing, kind: type[Record], label: str, id: str = "react", **terms: Unpack[Terms]
    ) -> Callable[[Effect], Effect]:
        """An optional ability, offered in that window."""

        def register(resolve: Effect) -> Effect:
            table = HIDDEN_REACTIONS if terms.get("hidden") else REACTIONS
            self._registrar(table[kind, timing])(self._ability(id, label, resolve, terms))
            return resolve

        return register

    def ability(self, id: str, label: str, resolve: Effect, **terms: Unpack[Terms]) -> Ability:
        """An ability that no menu or window lists by itself."""
        return self._ability(id, label, resolve, terms)

    def assumed(self, may_hold: Callable[[Game, Seat], bool]) -> None:
        """Offer the card's actions, on their word, to companion players who might hold it."""
        ASSUMED[self.face] = may_hold

    def _ability(self, id: str, label: str, resolve: Effect, terms: Terms) -> Ability:
        ability = Ability(f"{self.face}/{id}", self.face, label, resolve, **terms)
        if ABILITIES.setdefault(ability.id, ability) is not ability:
            raise LookupError(f"{ability.id} is registered twice")
        if ability.exhausts and ability.exhausts not in catalog.faces:
            raise LookupError(f"{ability.exhausts} is not in the catalogue")
        return ability

    def _registrar(self, table: dict[str, Any]) -> Callable[[T], T]:
        def register(hook: T) -> T:
            if table.setdefault(self.face, hook) is not hook:
                raise LookupError(f"{self.face} has two hooks on one window")
            return hook

        return register


def _undeclared(game: Game, _: None) -> object:
    raise NotImplementedError


def check_terms() -> None:
    """Once every card is loaded."""
    for (face, name), value in _TERMS.items():
        if value.base is _undeclared:
            raise LookupError(f"{face} declares nothing called {name!r}")


def yours(game: Game, source: Source, seat: Seat) -> bool:
    """For a modifier that applies to the card's owner."""
    return source.owner == seat


def is_automated(entry: Entry) -> bool:
    """Whether the bot does all that the card says. A card that says nothing counts."""
    if isinstance(entry, Attachment):  # the core applies its numbers, and the card that attaches does the rest
        return is_automated(catalog.faces[entry.source])
    return entry.face in RULES or not entry.summary
