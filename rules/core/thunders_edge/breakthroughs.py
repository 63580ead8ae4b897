"""Gaining a breakthrough, and the roll for the Fracture that follows."""

from rules import catalog
from rules.catalog.schema import Breakthrough
from rules.core import planets
from rules.core.rolls import Roll
from rules.core.thunders_edge import fracture
from rules.core.thunders_edge.fracture import EnterFracture
from rules.core.thunders_edge.timing import in_force
from rules.engine import cards
from rules.engine.cards import Gain
from rules.engine.state import Game, Seat
from rules.engine.steps import Step, Steps
from rules.engine.words import blockquote, listed

OPENS_THE_FRACTURE = (1, 10)


def of(game: Game, seat: Seat) -> Breakthrough:
    return catalog.breakthroughs[catalog.factions[game.players[seat].faction or ""].breakthrough]


def has(game: Game, seat: Seat) -> bool:
    return bool(cards.held(game, seat, Breakthrough.kind))


class GainBreakthrough(Step, tag="gain_breakthrough"):
    """Nothing happens for a player who has theirs already."""

    seat: Seat

    def run(self, game: Game) -> Steps:
        if not in_force(game) or has(game, self.seat):
            return []
        card = of(game, self.seat)
        colours = listed(planets.COLOUR_NAMES[colour] for colour in card.synergy)
        synergy = f", with {colours} synergy" if colours else ""
        game.tell(
            f"💡 {game.name(self.seat)} gains their breakthrough, **{card.name}**{synergy}.{blockquote(card.summary)}"
        )
        return [Gain(self.seat, card.face), RollForFracture(self.seat)]


class RollForFracture(Step, tag="roll_for_fracture"):
    seat: Seat

    def run(self, game: Game) -> Steps:
        if fracture.in_play(game):
            return []
        roll = Roll(self.seat, "the Fracture (1 or 10 brings it in)").numbered(game)
        return [roll, ReadFractureRoll(self.seat, roll.id)]


class ReadFractureRoll(Step, tag="read_fracture_roll"):
    seat: Seat
    roll: int

    def run(self, game: Game) -> Steps:
        opens = Roll.of(game, self.roll).result in OPENS_THE_FRACTURE
        return [EnterFracture(self.seat, of(game, self.seat).synergy)] if opens else []
