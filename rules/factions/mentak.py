"""The Mentak Coalition."""

from rules.core import leaders, notes, units
from rules.core.extortion import YieldNotes
from rules.core.tactical.combat import Combat, EndCombat
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.steps import Steps

commander = Rule(leaders.KIND, "sula-mentarion")
leaders.unlocks_when(commander, lambda game, seat: len(units.owned(game, seat, "cruiser")) >= 4)


def _has_won_in_space(game: Game, use: Use) -> bool:
    end = EndCombat.of(game, use.trigger)
    return use.seat in end.winners and not Combat.of(game, end.combat).planet


def _losers(game: Game, use: Use) -> Prompt:
    beaten = Combat.of(game, EndCombat.of(game, use.trigger).combat).opponents(use.seat)
    options = [Option(str(seat), f"Demand a note from {game.label(seat)}") for seat in beaten if notes.hand(game, seat)]
    return Prompt(f"**{commander.name}** can make the loser give you a promissory note of their choice.", options)


@commander.reaction(Timing.AFTER, EndCombat, "Demand a promissory note", when=_has_won_in_space, targets=_losers)
def demand_a_note(game: Game, use: Use) -> Steps:
    return [YieldNotes(int(use.target), use.seat, 1, commander.name)]
