"""Breaches: placing, flipping and removing them, and the breakthrough that works with them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from rules.core import adjacency, bookkeeping, galaxy, notices, planets, preparation, units
from rules.core.adjacency import Link
from rules.core.effects import everyone
from rules.core.phases import EndPhase
from rules.core.preparation import Moment
from rules.core.tactical import routes
from rules.core.tactical.action import BECKONING
from rules.core.tactical.joint import Activation, Planning
from rules.core.thunders_edge.breakthroughs import GainBreakthrough
from rules.engine import hooks
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.pictures import Sign
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import Data, Game, Memory, Phase, Picks, Seat, System, SystemId, Unit
from rules.engine.steps import Question, Steps
from rules.engine.windows import PASS

TOKENS = 7
FLIP, PLACE, REMOVE = "flip", "place", "remove"
KEEP = Option("keep", "Leave them", aliases=("none", "no", "keep"))

Rule("factions", "crimson-rebellion")  # set-up offers the choice of technology
incursion = Rule("abilities", "incursion")
sorrow = Rule("abilities", "the-sorrow")


class Breach(Data):
    system: SystemId
    active: bool = False

    @property
    def id(self) -> str:
        return f"{self.system}/{self.active:d}"

    @property
    def sign(self) -> Sign:
        return "active breach" if self.active else "inactive breach"

    @classmethod
    def named(cls, id: str) -> "Breach":
        system, _, active = id.partition("/")
        return cls(system, active == "1")

    def name(self, game: Game) -> str:
        return f"{self.sign} in {galaxy.name(game, game.systems[self.system])}"


class Breaches(Memory, tag="breaches"):
    placed: list[Breach] = []


def on_board(game: Game) -> list[Breach]:
    """A token goes back to the supply with a tile that leaves the board."""
    return [each for each in game.recall(Breaches).placed if each.system in game.systems]


def is_open(game: Game, system: SystemId) -> bool:
    return any(each.active and each.system == system for each in game.recall(Breaches).placed)


def _movable(game: Game, new: Breach) -> list[Breach]:
    return [each for each in on_board(game) if not each.active and each != new]


def can_place(game: Game, new: Breach) -> bool:
    return len(on_board(game)) < TOKENS or bool(_movable(game, new))


def _options(game: Game, among: list[Breach], verb: str) -> list[Option]:
    numbers = Counter(each.id for each in among)
    return [Option(id, f"{verb} the {Breach.named(id).name(game)}", most=n) for id, n in numbers.items()]


def _flip(game: Game, seat: Seat, old: Breach) -> None:
    if breach := next((each for each in on_board(game) if each == old), None):
        breach.active = not breach.active
        game.tell(
            f"{game.name(seat)} flips the {old.name(game)}: it is now {'active' if breach.active else 'inactive'}."
        )


def _remove(game: Game, seat: Seat, breach: Breach) -> None:
    if breach in on_board(game):
        game.memory(Breaches).placed.remove(breach)
        game.tell(f"{game.name(seat)} removes the {breach.name(game)}.")


class PlaceBreach(Question, tag="place_breach"):
    """It asks only when no token is spare."""

    doing = "move a breach"

    breach: Breach

    def run(self, game: Game) -> Steps | None:
        if self.breach.system not in game.systems:
            return []
        return [Tear(self.seat, self.breach)] if len(on_board(game)) < TOKENS else super().run(game)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = _options(game, _movable(game, self.breach), "Take")
        text = f"All {TOKENS} breaches are placed. Which becomes the {self.breach.name(game)}?"
        return Prompt(text, options, "breach", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        _remove(game, seat, Breach.named(picks[0]))
        return [Tear(seat, self.breach)]


class Tear(Record, tag="breach_placed"):
    seat: Seat
    breach: Breach

    def apply(self, game: Game) -> Steps:
        game.memory(Breaches).placed.append(Breach(self.breach.system, self.breach.active))
        game.tell(f"{game.name(self.seat)} places an {self.breach.name(game)}.")
        return []


def _gate(game: Game) -> tuple[Seat, SystemId] | None:
    gates = ((each.owner, each.id) for each in game.systems.values() if each.owner is not None and not each.home)
    return next(((seat, id) for seat, id in gates if hooks.has(game, seat, sorrow.face)), None)


@preparation.at(sorrow, Moment.BOARD)
def breach_the_sorrow(game: Game) -> Steps:
    return [Tear(gate[0], Breach(gate[1]))] if (gate := _gate(game)) else []


@preparation.at(sorrow, Moment.START)
def start_with_the_breakthrough(game: Game) -> Steps:
    """It comes last, so that there is no roll for the Fracture if an event has brought that in."""
    return [GainBreakthrough(seat) for seat in game.seating if hooks.has(game, seat, sorrow.face)]


@incursion.modifies(adjacency.EXTRA_LINKS, Layer.ADD)
def join_the_breaches(game: Game, source: Source, seat: Seat | None) -> tuple[Link, ...] | None:
    planning = game.recall(Planning).seat == source.owner  # their reach counts on the flip that they could make
    among = dict.fromkeys(
        each.system for each in on_board(game) if each.active or (planning and each.system == game.active_system)
    )
    return tuple((here, there, adjacency.JOINED) for here, there in permutations(among, 2)) or None


@incursion.modifies(BECKONING, Layer.ADD)
def reach_by_a_flip(game: Game, source: Source, seat: Seat) -> tuple[SystemId, ...] | None:
    placed = on_board(game) if seat == source.owner else []
    opened = {each.system for each in placed if each.active}
    return tuple(sorted({each.system for each in placed} - opened)) if opened else None


@incursion.modifies(planets.SIGNS, Layer.ADD)
def draw_the_breaches(game: Game, source: Source, system: System) -> tuple[Sign, ...] | None:
    return tuple(each.sign for each in on_board(game) if each.system == system.id) or None


@notices.shows(incursion)
def list_the_breaches(game: Game) -> Iterator[str]:
    if placed := on_board(game):
        yield f"Breaches ({len(placed)} of {TOKENS}): {'; '.join(each.name(game) for each in placed)}."


def _in_the_active_system(game: Game, use: Use) -> Prompt:
    activation = Activation.of(game, use.trigger)
    here = [each for each in on_board(game) if each.system == activation.system and activation.seat == use.seat]
    options = _options(game, sorted(here, key=lambda each: each.active), "Flip")
    closed = [each.id for each in here if not each.active]  # to close one would cut the player's own way in
    return Prompt("", options, suggested=closed[:1] or [PASS.id])


@incursion.reaction(Timing.AFTER, Activation, "Flip the breach", targets=_in_the_active_system, says=lambda *_: "")
def flip_on_arrival(game: Game, use: Use) -> None:
    _flip(game, use.seat, Breach.named(use.target))


def _guarded(game: Game, seat: Seat) -> list[Breach]:
    return [each for each in on_board(game) if each.active and units.ships(game, each.system, seat)]


@incursion.on(Timing.WHEN, EndPhase)
def offer_to_seal(game: Game, source: Source, ended: EndPhase) -> Steps:
    seats = [seat for seat in game.clockwise(game.speaker) if ended.phase is Phase.STATUS and _guarded(game, seat)]
    return everyone.each(seats, lambda seat: [Seal(seat)], "remove breaches or not") if seats else []


class Seal(Question, tag="seal_breaches"):
    doing = "remove breaches or not"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        among = _guarded(game, seat)
        suggested = [KEEP.id] if hooks.has(game, seat, incursion.face) else [each.id for each in among]
        text = "You may remove any active breaches from systems where you have ships."
        return Prompt(text, _options(game, among, "Remove"), "breaches", 1, len(among), suggested, [KEEP] * bool(among))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        for pick in () if picks == [KEEP.id] else picks:
            _remove(game, seat, Breach.named(pick))
        return []


def _changes(game: Game, verbs: tuple[str, ...], new: list[Breach]) -> Prompt:
    options = [
        replace(option, id=f"{verb} {option.id}", most=1)
        for verb in verbs
        for option in _options(game, on_board(game), verb.capitalize())
    ]
    options += [Option(f"{PLACE} {each.id}", f"Place an {each.name(game)}") for each in new if can_place(game, each)]
    return Prompt(
        "Which breach do you flip or place?",
        options,
        "breach",
        confirm=True,
        nothing="There is no breach to flip or to place.",
    )


def change_a_breach(game: Game, use: Use) -> Steps:
    verb, id = use.target.split()
    if verb == PLACE:
        return [PlaceBreach(use.seat, Breach.named(id))]
    (_flip if verb == FLIP else _remove)(game, use.seat, Breach.named(id))
    return []


def _corrections(game: Game, use: Use) -> Prompt:
    return _changes(game, (FLIP, REMOVE), [Breach(system.id) for system in galaxy.systems(game)])


bookkeeping.correction(
    incursion,
    "Correct a breach",
    "correct",
    "corrects a breach",
    when=lambda game, use: not game.companion,
    targets=_corrections,
)(change_a_breach)

generator = Rule("breakthroughs", "resonance-generator")


@generator.modifies(routes.SHIP_BONUS, Layer.ADD)
def resonate(game: Game, source: Source, ship: Unit) -> int | None:
    start = game.systems[ship.system]
    fast = ship.owner == source.owner and ((start.home and start.owner == ship.owner) or is_open(game, start.id))
    return 1 if fast else None


def _resonances(game: Game, use: Use) -> Prompt:
    occupied = {unit.system for unit in units.owned(game, use.seat)}
    sites = (system for system in galaxy.systems(game) if system.id in occupied and not system.home)
    return _changes(game, (FLIP,), [Breach(system.id, True) for system in sites])


generator.action(
    f"{generator.name}: flip or place a breach",
    when=lambda game, use: not game.companion,
    targets=_resonances,
    exhausts=generator.face,
)(change_a_breach)
