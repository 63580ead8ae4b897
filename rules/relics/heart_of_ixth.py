"""Heart of Ixth: move any die by 1."""

from rules.core import units
from rules.core.effects import habits
from rules.core.rolls import Roll
from rules.core.tactical import rerolls
from rules.core.tactical.volleys import Volley
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.words import count

relic = Rule("relics", "heart-of-ixth")
habits.costly(relic)

INVITATION = "You may exhaust **Heart of Ixth** to move {} by 1."


@relic.action("Exhaust Heart of Ixth for a die rolled by hand", exhausts=relic.face, anytime=True)
def shift_by_hand(game: Game, use: Use) -> None:
    """For a die of the table's or of `/roll`, whose result the players apply themselves."""


def _results(game: Game, use: Use) -> Prompt:
    result = Roll.of(game, use.trigger).result
    options = [Option(str(to), f"Make it {to}") for to in (result - 1, result + 1) if 1 <= to <= 10]
    return Prompt(INVITATION.format("it"), options, "heart")


@relic.reaction(Timing.AFTER, Roll, "Shift the die", targets=_results, exhausts=relic.face)
def shift_a_roll(game: Game, use: Use) -> None:
    Roll.of(game, use.trigger).result = int(use.target)
    game.tell(f"The roll is now **{use.target}**.")


def _close_calls(game: Game, use: Use) -> Prompt:
    """One die stands for those like it. It is a rerolled one if possible, as a unit's life may hang on that."""
    volley, options = Volley.of(game, use.trigger), dict[str, Option]()
    again = rerolls.rerolled(game, volley)
    for n, place in sorted(rerolls.every_die(volley), key=lambda die: (die[0], die not in again)):
        if (margin := rerolls.margin(volley, (n, place))) in (-1, 0):
            shot = volley.shots[n]
            change, verb, outcome = (1, "Raise", "hit") if margin else (-1, "Lower", "miss")
            label = f"{verb} the {units.name(shot.model)}'s {shot.results[place]} to a {outcome}"
            options.setdefault(label, Option(f"{n}/{place}/{change}", label))
    return Prompt(INVITATION.format("a die"), list(options.values()), "heart")


@relic.reaction(Timing.AFTER, Volley, "Shift a die", "volley", targets=_close_calls, exhausts=relic.face)
def shift_a_hit(game: Game, use: Use) -> None:
    volley, (n, place, change) = Volley.of(game, use.trigger), map(int, use.target.split("/"))
    volley.shots[n].results[place] += change
    result, hits = volley.shots[n].results[place], count(volley.hits, "hit")
    game.tell(f"The die is now **{result}**, and {game.name(volley.seat)} has {hits}.")
