"""Replacing another player's structure with one's own."""

from rules.core import units
from rules.core.effects import losing, placing
from rules.core.units import Fate, Loss
from rules.engine.state import Game, Seat
from rules.engine.steps import Step, Steps


class TakeOver(Step, tag="take_over_structure"):
    """With no piece in reinforcements, the player chooses whether to take one off the board."""

    seat: Seat
    unit: int
    reason: str

    def run(self, game: Game) -> Steps:
        old = game.units.get(self.unit)
        if old is None or old.planet is None or placing.no_room(game, self.seat, old.model, game.planets[old.planet]):
            return []
        if units.reinforcements(game, self.seat, old.model):
            return [placing.Replace(old.id, self.seat, old.model, self.reason)]
        removed = [Loss([old], Fate.REMOVED, self.reason), *losing.keep_to_limits(game, [old.owner])]
        return [placing.Deploy(self.seat, old.model, 1, self.reason, planets=[old.planet], first=[*removed])]
