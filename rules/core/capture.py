"""Captured units: who holds what, and giving it back. `blockades` has what frees them unasked."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from rules.core import bookkeeping, facts, notices, planets, unit_options, units
from rules.core.units import STRUCTURES, UNLIMITED, Fate, Loss, Stock
from rules.engine import frames
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import DECLINE, Option, Prompt
from rules.engine.records import Record
from rules.engine.rule import Rule
from rules.engine.state import Data, Game, Lasting, Memory, Picks, Seat, SystemId, Unit
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count, listed, sentence

MODELS = tuple(model for model in units.MODELS if model not in STRUCTURES)
MOST_ADDED = 10  # of one model, in one correction

rule = Rule(CORE, "capture", name="Captured units")  # in force from the first capture, so other games pay nothing


class Captive(Data):
    """A captured fighter or infantry is a token, which has no `owner`."""

    model: str
    owner: Seat | None = None
    written_off: bool = False  # a card has purged the piece, so its owner can never have it back

    @property
    def key(self) -> str:
        return self.model if self.owner is None else f"{self.model}/{self.owner}"


class Captives(Memory, tag="captives"):
    held: dict[Seat, list[Captive]] = {}


def held(game: Game, captor: Seat, model: str | None = None) -> list[Captive]:
    return [each for each in game.recall(Captives).held.get(captor, ()) if model in (None, each.model)]


def owed(game: Game, captor: Seat, owner: Seat) -> Counter[str]:
    """By model, the pieces of one player that another holds."""
    return Counter(each.model for each in held(game, captor) if each.owner == owner)


def piece(owner: Seat, model: str) -> Captive:
    return Captive(model, None if model in UNLIMITED else owner)


def _whose(game: Game, owner: Seat | None) -> str:
    return "" if owner is None else f" ({planets.short_name(game, owner)})"


def tally(game: Game, among: Iterable[Captive]) -> list[tuple[str, str]]:
    """For each kind, its model and words such as `2 cruisers (Sol)`."""
    numbers = Counter((each.model, each.owner) for each in sorted(among, key=lambda each: MODELS.index(each.model)))
    return [(model, units.describe([model] * n) + _whose(game, owner)) for (model, owner), n in numbers.items()]


def describe(game: Game, among: Iterable[Captive]) -> str:
    return listed(words for _, words in tally(game, among))


def options(game: Game, among: Iterable[Captive]) -> list[Option]:
    """One option for each kind, with its `key` as the id."""
    found: dict[str, Option] = {}
    for each in sorted(among, key=lambda each: MODELS.index(each.model)):
        names = unit_options.aliases(each.model)
        owned = () if each.owner is None else (f"{planets.short_name(game, each.owner)} {name}" for name in names)
        label, most = sentence(units.name(each.model)) + _whose(game, each.owner), 1
        if each.key in found:
            most += found[each.key].most
        found[each.key] = Option(each.key, label, most=most, aliases=(*names, *owned))
    return list(found.values())


def blockaders(game: Game, captor: Seat, contested: SystemId | None = None) -> set[Seat]:
    """Those who blockade a space dock of the player. Nobody does in a system that is still being fought over."""
    found, side = set[Seat](), facts.side(game, captor)
    for system in {dock.system for dock in units.owned(game, captor, "space-dock")} - {contested}:
        present = units.owners(units.ships(game, system))
        found.update(() if any(owner in side for owner in present) else present)
    return found


def why_not(game: Game, captor: Seat, owner: Seat, model: str) -> str | None:
    """What keeps a player from capturing such a unit out of another's reinforcements."""
    if owner in blockaders(game, captor):
        return "its owner is blockading one of your space docks."
    return None if units.reinforcements(game, owner, model) else "its owner has none in reinforcements."


def _keep(game: Game, captor: Seat, taken: list[Captive]) -> None:
    if all(effect.face != rule.face for effect in game.lasting):
        game.lasting.append(Lasting(rule.face, None, "game"))
    game.memory(Captives).held.setdefault(captor, []).extend(taken)


class Capture(Record, tag="capture"):
    """`seat` captures `lost`, which have left the board, and `reserves` out of reinforcements.

    When it applies, it drops those of a player who blockades the captor anywhere but in `contested`.
    """

    seat: Seat
    reason: str
    lost: list[Unit] = []
    reserves: list[tuple[Seat, str]] = []
    destroyed: bool = False
    contested: SystemId | None = None
    written_off: list[int] = []  # of `lost`; a `when` hook may add to it

    def apply(self, game: Game) -> Steps:
        if self.seat not in game.seating:
            return []
        safe = blockaders(game, self.seat, self.contested)
        for owner in sorted(safe & {*units.owners(self.lost), *(owner for owner, _ in self.reserves)}):
            game.tell(f"{game.name(self.seat)} captures nothing from {game.name(owner)}, who blockades their dock.")
        self.lost = [unit for unit in self.lost if unit.owner not in safe]
        self.reserves = [each for each in self.reserves if each[0] not in safe and units.reinforcements(game, *each)]
        taken = [piece(*each) for each in self.reserves]
        for unit in self.lost:
            taken.append(piece(unit.owner, unit.model))
            taken[-1].written_off = unit.id in self.written_off
        if taken:
            _keep(game, self.seat, taken)
            game.tell(f"⛓️ {game.name(self.seat)} captures {describe(game, taken)} with {self.reason}.")
        return []


def of_wrecks(
    game: Game, captor: Seat, loss: Loss, reason: str, wanted: Callable[[Unit], bool], contested: SystemId | None
) -> Steps:
    """Captures the `wanted` units that this loss has destroyed, except structures and any captured already."""
    if loss.fate is not Fate.DESTROYED:
        return []
    captures = frames.recorded(frames.innermost(game), Capture)
    gone = {unit.id for each in captures for unit in each.lost}
    lost = [unit for unit in loss.units if unit.model in MODELS and unit.id not in gone and wanted(unit)]
    return [Capture(captor, reason, lost, destroyed=True, contested=contested)] if lost else []


def release(game: Game, captor: Seat, keys: Iterable[str], *, willingly: bool = False) -> list[Captive]:
    """Gives what is returned. A piece that is written off goes first, unless the owner is meant to gain by it."""
    freed = []
    for key in keys:
        alike = sorted((each for each in held(game, captor) if each.key == key), key=lambda each: each.written_off)
        if alike:
            freed.append(alike[0 if willingly else -1])
            game.memory(Captives).held[captor].remove(freed[-1])
    return freed


class Release(Step, tag="release_captives"):
    """Captured units are returned: pieces to their owners' reinforcements, and tokens to the supply."""

    seat: Seat
    keys: Picks
    reason: str

    def run(self, game: Game) -> Steps:
        if freed := release(game, self.seat, self.keys):
            game.tell(f"{game.name(self.seat)} returns captured units: {describe(game, freed)} ({self.reason}).")
        return []


@rule.modifies(units.WITHHELD, Layer.ADD)
def withhold_captives(game: Game, source: Source, stock: Stock) -> int | None:
    every = (each for captives in game.recall(Captives).held.values() for each in captives)
    return sum((each.owner, each.model) == stock and not each.written_off for each in every) or None


@rule.modifies(planets.KEY_NOTES, Layer.ADD)
def note_captives(game: Game, source: Source, seat: Seat) -> tuple[str, ...] | None:
    return (f"holds {count(len(mine), 'captured unit')}",) if (mine := held(game, seat)) else None


@notices.shows(rule)
def list_captives(game: Game) -> Iterator[str]:
    for seat in game.seating:
        if mine := held(game, seat):
            yield f"Captured by {game.name(seat)}: {describe(game, mine)}"


def corrected_by(card: Rule) -> None:
    """Lets the owner of a card that captures add to what they hold by hand."""

    @bookkeeping.action(card, "Add captured units by hand", "add-captives")
    def add_captives(game: Game, use: Use) -> Steps:
        return [Correct(use.seat, adds=True)]


@bookkeeping.action(rule, "Return captured units by hand", "return", when=lambda game, use: bool(held(game, use.seat)))
def return_captives(game: Game, use: Use) -> Steps:
    return [Correct(use.seat, adds=False)]


class Correct(Question, tag="correct_captives"):
    doing = "correct their captured units"

    adds: bool

    def _among(self, game: Game) -> list[Captive]:
        if not self.adds:
            return held(game, self.seat)
        return [Captive(model) for model in UNLIMITED for _ in range(MOST_ADDED)] + [
            Captive(model, owner)
            for owner in game.seating
            for model in units.lineup(game.players[owner].faction, game.sets)
            if model in MODELS and model not in UNLIMITED
            for _ in range(units.reinforcements(game, owner, model))
        ]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        among = self._among(game)
        text = "Which units do you capture out of reinforcements?" if self.adds else "Which units do you return?"
        return Prompt(text, options(game, among), "captives", 1, len(among), exits=[DECLINE])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [DECLINE.id]:
            return []
        if not self.adds:
            return [Release(seat, picks, "by hand")]
        kinds = {each.key: each for each in self._among(game)}
        taken = [Captive(kinds[key].model, kinds[key].owner) for key in picks]
        _keep(game, seat, taken)
        game.tell(f"⛓️ {game.name(seat)} captures {describe(game, taken)} (by hand).")
        return []
