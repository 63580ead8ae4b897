"""Researching a technology: prerequisites, specialties and synergy."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from rules import catalog
from rules.catalog.schema import Breakthrough, Technology
from rules.core import goods, planets, technology, units
from rules.core.goods import Spend
from rules.core.technology import Research
from rules.engine import cards
from rules.engine.hooks import Permission, Value
from rules.engine.prompts import Option, Prompt
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Picks, Planet, Seat
from rules.engine.steps import Question, Steps
from rules.engine.words import listed

NOTHING = Option("nothing", "Research nothing", aliases=("none", "nothing"))
INSTEAD = "instead"


def _printed_synergy(game: Game, seat: Seat) -> tuple[str, ...]:
    held = cards.held(game, seat, Breakthrough.kind)
    return catalog.breakthroughs[held[0].entry.id].synergy if held else ()


SYNERGY: Value[Seat, tuple[str, ...]] = Value(_printed_synergy)  # colours that count as one another
SKIPS: Value[Seat, int] = Value(lambda game, seat: 0)  # prerequisites of any colour that may be ignored
MAY_RESEARCH: Permission[Seat] = Permission()


def owned(game: Game, seat: Seat) -> list[Technology]:
    return [catalog.technologies[card.entry.id] for card in cards.held(game, seat, technology.KIND)]


def deck(game: Game, seat: Seat) -> list[Technology]:
    """The technologies that a player could come to own. A faction's own unit upgrade replaces the generic one."""
    faction = game.players[seat].faction
    usable = {unit.id for pair in units.lineup(faction, game.sets).values() for unit in pair if unit}
    return [
        each
        for each in catalog.technologies.in_sets(game.sets)
        if each.faction in (None, faction) and (each.unit in usable if each.unit else each.colour)
        if not technology.owns(game, seat, each.face)
    ]


class Laboratory:
    """What one player can bring to meeting prerequisites, and the ways that leave enough to pay `cost`."""

    def __init__(self, game: Game, seat: Seat, cost: int) -> None:
        synergy = SYNERGY(game, seat)
        self._merged = dict.fromkeys(synergy, synergy[0]) if synergy else {}
        self._have = self._count(tuple(each.colour for each in owned(game, seat) if each.colour))
        self._skips = SKIPS(game, seat)
        self._spare = goods.available(game, seat, "resources") - cost
        ready = ((planet, planets.view(game, planet)) for planet in goods.ready_planets(game, seat))
        self._planets = [
            (planet, self._count(seen.specialties), seen.resources) for planet, seen in ready if seen.specialties
        ]

    def _count(self, colours: tuple[str, ...]) -> Counter[str]:
        return Counter(self._merged.get(colour, colour) for colour in colours)

    def missing(self, wanted: Technology) -> Counter[str]:
        return self._count(wanted.prerequisites) - self._have

    def ways(self, wanted: Technology) -> Iterator[list[Planet]]:
        """Each set of specialty planets that is enough, with none to spare."""
        missing, enough = self.missing(wanted), list[set[str]]()
        useful = [each for each in self._planets if each[1].keys() & missing.keys()]
        for size in range(min(len(useful), missing.total()) + 1):
            for way in combinations(useful, size):
                ids = {planet.id for planet, *_ in way}
                short = missing - sum((colours for _, colours, _ in way), Counter[str]())
                if short.total() <= self._skips and not any(smaller <= ids for smaller in enough):
                    enough.append(ids)
                    if sum(resources for *_, resources in way) <= self._spare:
                        yield [planet for planet, *_ in way]


class ChooseResearch(Question, tag="choose_research"):
    """May research one technology for `cost` resources. `first` is any other cost, paid only if one is chosen."""

    doing = "research"

    cost: int = 0
    first: list[AnyStep] = []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if goods.available(game, seat, "resources") < self.cost:
            return Prompt("", [])
        options = (
            [Option(INSTEAD, f"Use {barred} instead")] if (barred := MAY_RESEARCH.forbidden_by(game, seat)) else []
        )
        laboratory = Laboratory(game, seat, self.cost)
        for each in () if barred else deck(game, seat):
            way, missing = next(laboratory.ways(each), None), laboratory.missing(each)
            needs = listed(f"{number} more {planets.COLOUR_NAMES[colour]}" for colour, number in missing.items())
            why_not = None if way is not None else f"it needs {needs}, from technologies or ready specialties."
            detail = f"Uses a specialty. {each.summary or ''}" if way else each.summary or "Unit upgrade"
            options.append(Option(each.face, each.name, detail, aliases=(each.id,), why_not=why_not))
        price = f" for {self.cost} resources" if self.cost else ""
        possible = any(not option.why_not for option in options)
        return Prompt(f"Research a technology{price}.", options, "technology", exits=[NOTHING] * possible)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [NOTHING.id]:
            return []
        if picks == [INSTEAD]:
            return [*self.first, Spend(seat, self.cost, "resources", "research", [Research(seat, [], 1)])]
        return [*self.first, UseSpecialties(seat, picks[0], self.cost)]


class UseSpecialties(Question, tag="use_specialties"):
    doing = "research"

    face: str
    cost: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        wanted = catalog.technologies[cards.id_of(self.face)]
        options = [
            Option(" ".join(planet.id for planet in way), listed(planets.name(game, planet) for planet in way))
            for way in Laboratory(game, seat, self.cost).ways(wanted)
        ]
        return Prompt(f"Which specialties do you exhaust for {wanted.name}?", options, "specialties")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        used = [game.planets[id] for id in picks[0].split()]
        for planet in used:
            planet.exhausted = True
        if used:
            game.tell(f"{game.name(seat)} uses the specialty of {listed(planets.name(game, each) for each in used)}.")
        research = Research(seat, [self.face], 1, chosen=[self.face])
        return [Spend(seat, self.cost, "resources", cards.entry_of(self.face).name, [research])]
