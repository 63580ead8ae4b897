"""Rerolling some of a volley's dice. A card does it in the volley's `after` window, before the hits are counted."""

from collections.abc import Iterator

from rules.core import units
from rules.core.tactical import volleys
from rules.core.tactical.volleys import DICE_EACH, Volley
from rules.engine import dice, frames
from rules.engine.records import Record
from rules.engine.state import Game, Unit
from rules.engine.steps import Steps
from rules.engine.words import count

Die = tuple[int, int]  # which of the volley's shots, and which of that shot's results


def every_die(volley: Volley) -> list[Die]:
    return [(n, place) for n, shot in enumerate(volley.shots) for place in range(len(shot.results))]


def margin(volley: Volley, die: Die) -> int:
    """By how much the die beats the number that it needs. Below 0, it misses."""
    shot = volley.shots[die[0]]
    return shot.results[die[1]] + shot.bonus - shot.hit


def misses(volley: Volley) -> list[Die]:
    return [die for die in every_die(volley) if margin(volley, die) < 0]


def by_unit(game: Game, volley: Volley) -> Iterator[tuple[Unit, list[Die]]]:
    """The units of a combat roll, each with its own dice. Units of one model roll oldest first."""
    waiting = volleys.taking_part(game, [volley.seat], volley.kind, volley.system, volley.planet)
    for n, shot in enumerate(volley.shots):
        rolls = ((unit, volleys.printed(game, unit, volley.kind)) for unit in waiting if unit.model == shot.model)
        rolling = [(unit, roll.dice) for unit, roll in rolls if roll and roll.hit == shot.hit][: shot.units]
        left, more = [die for die in every_die(volley) if die[0] == n], DICE_EACH(game, volley.roller(shot.model))
        for unit, printed in rolling:
            share = len(left) if unit is rolling[-1][0] else printed + more
            own, left = left[:share], left[share:]
            waiting.remove(unit)
            yield unit, own


class Reroll(Record, tag="reroll"):
    """The new results replace the old, with `bonus` added in. `cause` is the name of the card."""

    volley: int
    dice: list[Die]
    cause: str
    bonus: int = 0

    def apply(self, game: Game) -> Steps:
        volley, shown = Volley.of(game, self.volley), dict[int, list[str]]()
        for n, place in sorted(self.dice):
            shot, rolled = volley.shots[n], dice.roll(game, "a die roll")
            shot.results[place] = rolled + self.bonus
            face = f"{rolled}{self.bonus:+}" if self.bonus else str(rolled)
            shown.setdefault(n, []).append(f"**{face}**" if margin(volley, (n, place)) >= 0 else face)
        parts = (
            f"{units.name(shot.model, shot.units)} on {shot.hit - shot.bonus}: {' '.join(shown[n])}"
            for n, shot in enumerate(volley.shots)
            if n in shown
        )
        game.tell(
            f"🎲 {game.name(volley.seat)} rerolls ({self.cause}): {' · '.join(parts)} "
            f"→ **{count(volley.hits, 'hit')}** in all"
        )
        return []


def reroll(volley: Volley, chosen: list[Die], cause: str, bonus: int = 0) -> Steps:
    return [Reroll(volley.id, chosen, cause, bonus)] if chosen else []


def rerolled(game: Game, volley: Volley, cause: str | None = None) -> set[Die]:
    """The dice of this volley that have been rerolled: by anything, or by one card."""
    records = (record for frame in frames.every(game) for record in frame.records.values())
    theirs = (each for each in records if isinstance(each, Reroll) and each.volley == volley.id)
    return {die for each in theirs if cause in (None, each.cause) and not each.cancelled for die in each.dice}
