"""Meeting a technology's prerequisites: owned colours, synergy, specialties and the cards that ignore some."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from rules import catalog
from rules.catalog.schema import Breakthrough, Technology
from rules.core import goods, planets, technology
from rules.engine import cards, hooks
from rules.engine.hooks import Value
from rules.engine.state import CardId, Game, PlanetId, Seat
from rules.engine.steps import Step
from rules.engine.words import listed


class Study(NamedTuple):
    """A technology that a player might research."""

    seat: Seat
    face: str


class Waiver(NamedTuple):
    """A way to ignore all of one technology's prerequisites."""

    id: str
    label: str
    cost: Step
    reserved: tuple[str, ...] = ()  # the planets and trade goods that `cost` spends, apart from any other payment


class Aid(NamedTuple):
    """A ready card that may be exhausted to ignore one prerequisite: of that colour, or with none, of any."""

    card: CardId
    colour: str | None = None


class Means(NamedTuple):
    """A planet or an `Aid`, and the resources that are forgone by exhausting it."""

    id: str
    name: str
    specialties: Counter[str]
    resources: int = 0
    aid: Aid | None = None


def _printed_synergy(game: Game, seat: Seat) -> tuple[str, ...]:
    held = cards.held(game, seat, Breakthrough.kind)
    return catalog.breakthroughs[held[0].entry.id].synergy if held else ()


SYNERGY: Value[Seat, tuple[str, ...]] = Value(_printed_synergy)  # colours that count as one another
SKIPS: Value[Seat, int] = Value(lambda game, seat: 0)  # prerequisites of any colour that may be ignored
SKIPS_FOR: Value[Study, int] = Value(lambda game, study: 0)  # more of them, for one technology
SATISFIED: Value[Seat, tuple[str, ...]] = Value(lambda game, seat: ())  # prerequisites that cards meet, without synergy
WAIVERS: Value[Study, tuple[Waiver, ...]] = Value(lambda game, study: ())
AIDS: Value[Study, tuple[Aid, ...]] = Value(lambda game, study: ())
FREE_SPECIALTIES: Value[Seat, bool] = Value(lambda game, seat: False)  # they work without their planets being exhausted


class Laboratory:
    """What one player can bring to meeting prerequisites, and the ways that forgo at most `spare` resources."""

    def __init__(self, game: Game, seat: Seat, spare: int, skips: int = 0, without: PlanetId = "") -> None:
        synergy = SYNERGY(game, seat)
        self._merged = dict.fromkeys(synergy, synergy[0]) if synergy else {}
        self._have = self._count(tuple(each.colour for each in technology.owned(game, seat) if each.colour))
        self._skips = SKIPS(game, seat) + skips
        self._satisfied = Counter(SATISFIED(game, seat))
        self._spare = spare
        self._game, self._seat, self._planets = game, seat, list[Means]()
        self._aided = any(hooks.sources(game, AIDS.modifiers))
        self._favoured = any(source.owner == seat for source in hooks.sources(game, SKIPS_FOR.modifiers))
        free = FREE_SPECIALTIES(game, seat)
        ready = {each.id: each for each in goods.ready_funds(game, seat) if each.id != without}
        for planet in planets.controlled(game, seat):
            specialties = planets.view(game, planet).specialties
            if specialties and free:
                self._have += self._count(specialties)
            elif specialties and (funds := ready.get(planet.id)):
                self._planets.append(Means(planet.id, funds.name, self._count(specialties), funds.resources))

    def _count(self, colours: tuple[str, ...]) -> Counter[str]:
        return Counter(self._merged.get(colour, colour) for colour in colours)

    def missing(self, wanted: Technology, ignored: Sequence[str] = ()) -> Counter[str]:
        met = self._satisfied + Counter(ignored) if ignored else self._satisfied
        return self._count(tuple((Counter[str](wanted.prerequisites) - met).elements())) - self._have

    def _aids(self, wanted: Technology) -> list[Means]:
        aids = AIDS(self._game, Study(self._seat, wanted.face)) if self._aided else ()
        useful = (aid for aid in aids if aid.colour in (None, *wanted.prerequisites))
        return [Means(aid.card, cards.entry_of(aid.card).name, Counter(), aid=aid) for aid in useful]

    def why_not(self, wanted: Technology) -> str:
        """For a technology that there is no way to."""
        if next(self._enough(wanted), None) is not None:
            return "a planet exhausted for its specialty pays no resources, and you could not pay without it."
        needs = listed(f"{number} more {self._name(colour)}" for colour, number in self.missing(wanted).items())
        return f"it needs {needs}, from technologies or ready specialties."

    def _name(self, colour: str) -> str:
        return " or ".join(
            planets.COLOUR_NAMES[each] for each in (self._merged if colour in self._merged else [colour])
        )

    def ways(self, wanted: Technology) -> Iterator[tuple[Means, ...]]:
        return (way for way in self._enough(wanted) if sum(each.resources for each in way) <= self._spare)

    def _enough(self, wanted: Technology) -> Iterator[tuple[Means, ...]]:
        """Each set of cards and specialty planets that is enough, with none to spare."""
        missing, enough = self.missing(wanted), list[set[str]]()
        skips = self._skips + (
            SKIPS_FOR(self._game, Study(self._seat, wanted.face)) if missing and self._favoured else 0
        )
        useful = self._aids(wanted) if missing else []
        useful += [each for each in self._planets if each.specialties.keys() & missing.keys()]
        for size in range(min(len(useful), missing.total()) + 1):
            for way in combinations(useful, size):
                ids, aids = {each.id for each in way}, [each.aid.colour for each in way if each.aid]
                lacking = self.missing(wanted, list(filter(None, aids))) if any(aids) else missing
                short = lacking - sum((each.specialties for each in way), Counter[str]())
                if short.total() <= skips + aids.count(None) and not any(smaller <= ids for smaller in enough):
                    enough.append(ids)
                    yield way
