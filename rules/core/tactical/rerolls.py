"""Rerolling some of a volley's dice. A card does it in the volley's `after` window, before the hits are counted."""

from collections.abc import Iterator

from rules.core import units
from rules.core.tactical import volleys
from rules.core.tactical.volleys import DICE_EACH, Volley
from rules.engine import dice, frames
from rules.engine.prompts import DECLINE, Option, Prompt
from rules.engine.records import Record
from rules.engine.state import Game, Picks, Seat, Unit
from rules.engine.steps import Question, Steps
from rules.engine.words import count, sentence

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
        alike = (unit for unit in waiting if (unit.model, unit.galvanized) == (shot.model, shot.galvanized))
        rolls = ((unit, volleys.printed(game, unit, volley.kind)) for unit in alike)
        rolling = [(unit, roll.dice) for unit, roll in rolls if roll and roll.hit == shot.hit][: shot.units]
        left, more = [die for die in every_die(volley) if die[0] == n], DICE_EACH(game, volley.roller(shot.model))
        for unit, printed in rolling:
            share = len(left) if unit is rolling[-1][0] else printed + more + unit.galvanized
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


class Nudge(Record, tag="nudge_dice"):
    """A card, named `cause`, adds 1 to each of these results."""

    volley: int
    dice: list[Die]
    cause: str

    def apply(self, game: Game) -> Steps:
        volley = Volley.of(game, self.volley)
        for n, place in self.dice:
            volley.shots[n].results[place] += 1
        game.tell(
            f"🎲 {game.name(volley.seat)} adds 1 to {count(len(self.dice), 'die', 'dice')} ({self.cause}) "
            f"→ **{count(volley.hits, 'hit')}** in all"
        )
        return []


def natural(game: Game, volley: Volley, die: Die) -> int:
    """What the die shows, before anything is added to it."""
    added, records = 0, (record for frame in frames.every(game) for record in frame.records.values())
    changes = (each for each in records if isinstance(each, Reroll | Nudge) and each.volley == volley.id)
    for change in sorted(changes, key=lambda each: each.id):
        if die in change.dice and not change.cancelled:
            added = change.bonus if isinstance(change, Reroll) else added + 1
    return volley.shots[die[0]].results[die[1]] - added


def reroll(volley: Volley, chosen: list[Die], cause: str, bonus: int = 0) -> Steps:
    return [Reroll(volley.id, chosen, cause, bonus)] if chosen else []


def rerolled(game: Game, volley: Volley, cause: str | None = None) -> set[Die]:
    """The dice of this volley that have been rerolled: by anything, or by one card."""
    records = frames.recorded_anywhere(game, Reroll)
    theirs = (each for each in records if each.volley == volley.id)
    return {die for each in theirs if cause in (None, each.cause) and not each.cancelled for die in each.dice}


class ChooseDice(Question, tag="choose_dice"):
    """A player rerolls any of a volley's dice."""

    doing = "choose dice to reroll"
    needed = True

    volley: int
    cause: str

    def _groups(self, game: Game) -> dict[str, list[Die]]:
        volley, groups = Volley.of(game, self.volley), dict[str, list[Die]]()
        for die in sorted(every_die(volley), key=lambda die: margin(volley, die) >= 0):
            outcome = "miss" if margin(volley, die) < 0 else "hit"
            groups.setdefault(f"{units.name(volley.shots[die[0]].model)} {outcome}", []).append(die)
        return groups

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        groups, volley = self._groups(game), Volley.of(game, self.volley)
        options = [Option(key, sentence(key), most=len(alike)) for key, alike in groups.items()]
        missed = [key for key, alike in groups.items() for die in alike if margin(volley, die) < 0]
        text = f"{volley.describe(game)}\n**{self.cause}**: which dice do you reroll?"
        return Prompt(text, options, "dice", 1, len(every_die(volley)), missed or [DECLINE.id], [DECLINE])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        chosen = [die for key, alike in self._groups(game).items() for die in alike[: picks.count(key)]]
        return reroll(Volley.of(game, self.volley), chosen, self.cause)
