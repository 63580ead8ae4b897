"""Taking a unit off the board, when one is to be placed and the reinforcements have none."""

from rules.core import unit_options, units
from rules.core.units import Fate, Loss
from rules.engine.prompts import Prompt
from rules.engine.state import Game, Picks, Seat, Unit
from rules.engine.steps import Question, Steps

ALL_LOCKED = "all of yours are on the board, in systems with your tokens."


def recallable(game: Game, seat: Seat, model: str) -> list[Unit]:
    """With none in reinforcements, a player may take one from a system that has none of their tokens."""
    mine = (unit for unit in game.units.values() if unit.owner == seat and unit.model == model)
    return [unit for unit in mine if seat not in game.systems[unit.system].tokens]


def obtainable(game: Game, seat: Seat, model: str) -> int:
    """How many the player could place, from their reinforcements and off the board."""
    spare = units.reinforcements(game, seat, model)
    return spare if model in units.UNLIMITED else spare + len(recallable(game, seat, model))


class Recall(Question, tag="recall_units"):
    doing = "take a unit off the board"
    needed = True

    model: str
    number: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        among = recallable(game, seat, self.model)
        groups, number = units.grouped(among), min(self.number, len(among))
        text = f"You have no {units.name(self.model)} left in reinforcements. Which do you take off the board?"
        suggested = unit_options.keys(groups, sorted(among, key=unit_options.expendable)[:number])
        return Prompt(text, unit_options.options(game, groups, placed=True), "units", number, number, suggested)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        taken = units.picked(units.grouped(recallable(game, seat, self.model)), picks)
        for unit in taken:
            which = f"{units.name(unit.model)} {unit_options.where(game, unit)}"
            game.tell(f"{game.name(seat)} returns their {which} to reinforcements, to place it again.")
        return [Loss(taken, Fate.REMOVED, "reinforcements")]
