"""Destroying and removing units by a card's effect, rather than by hits."""

from collections.abc import Iterable, Sequence

from rules.core import limits, unit_options, units
from rules.core.units import Fate
from rules.engine.prompts import DECLINE, Prompt
from rules.engine.state import Game, Picks, Seat, Unit
from rules.engine.steps import Question, Steps
from rules.engine.words import count, listed


def keep_to_limits(game: Game, owners: Iterable[Seat]) -> Steps:
    return [limits.EnforceEverywhere(seat) for seat in dict.fromkeys(owners) if seat in game.seating]


def destroy(
    game: Game, lost: Sequence[Unit], reason: str, by: Seat | None = None, fate: Fate = Fate.DESTROYED
) -> Steps:
    """Says what each owner loses and where. Whatever a lost ship or dock was carrying is then checked."""
    for owner in units.owners(lost):
        places: dict[str, list[Unit]] = {}
        for unit in (unit for unit in lost if unit.owner == owner):
            places.setdefault(unit_options.where(game, unit), []).append(unit)
        what = listed(f"{units.describe(there)} {where}" for where, there in places.items())
        game.tell(f"💥 {game.name(owner)} loses {what} ({reason}).")
    carriers = (unit.owner for unit in lost if unit.model not in units.CARGO)
    # A shared planet's controller goes last, or a player who coexists there would take it for a moment's lead.
    hosts = {
        planet.controller for unit in lost if (planet := game.planets.get(unit.planet or "")) and planet.coexisting
    }
    lost = sorted(lost, key=lambda unit: unit.owner in hosts)
    return [*units.losses(lost, fate, reason, by), *keep_to_limits(game, carriers)]


class ChooseLosses(Question, tag="choose_losses"):
    """`seat` picks `number` of the units `among`, or all that are left. With `optional`, it is "up to" that many."""

    doing = "choose units to lose"
    needed = True

    among: list[int]
    number: int
    reason: str
    by: Seat | None = None
    fate: Fate = Fate.DESTROYED
    optional: bool = False

    def _among(self, game: Game) -> list[Unit]:
        return [game.units[id] for id in self.among if id in game.units]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        among = self._among(game)
        groups, number = units.grouped(among), min(self.number, len(among))
        scattered = len({(unit.system, unit.planet) for unit in among}) > 1
        options = unit_options.options(game, groups, placed=scattered, own=seat) if number else []
        ranked = sorted(among, key=unit_options.expendable, reverse=all(unit.owner != seat for unit in among))
        verb = {Fate.DESTROYED: "destroy", Fate.REMOVED: "remove", Fate.PURGED: "purge"}[self.fate]
        where = "" if scattered or not among else f" {unit_options.where(game, among[0])}"
        text = f"**{self.reason}**: {verb} {'up to ' * self.optional}{count(number, 'unit')}{where}."
        least, exits = 1 if self.optional else number, [DECLINE] * bool(self.optional and number)
        return Prompt(text, options, "units", least, number, unit_options.keys(groups, ranked[:number]), exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        lost = [] if picks == [DECLINE.id] else units.picked(units.grouped(self._among(game)), picks)
        return destroy(game, lost, self.reason, self.by, self.fate)


def choose(seat: Seat, among: Iterable[Unit], number: int, reason: str, by: Seat | None = None) -> ChooseLosses:
    return ChooseLosses(seat, [unit.id for unit in among], number, reason, by)
