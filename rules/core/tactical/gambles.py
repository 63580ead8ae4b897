"""Rerolling combat dice at a price: a unit that rerolls in vain is destroyed."""

from rules.core import purging, unit_options, units
from rules.core.tactical import rerolls
from rules.core.tactical.combat import Combat, RollDice
from rules.core.tactical.rerolls import Die
from rules.core.tactical.volleys import Volley
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat, Unit
from rules.engine.steps import Question, Steps

BEST_ROLL = 10
NOBODY = Option("none", "Risk no unit", aliases=("none", "no", "pass"))


def grant(card: Rule, bonus: int, *, strict: bool = False) -> None:
    """The card's owner may do it in every round. If `strict`, only a hit from the reroll itself saves a unit."""

    @card.on(Timing.AFTER, Volley)
    def offer_rerolls(game: Game, source: Source, volley: Volley) -> Steps:
        theirs = source.owner == volley.seat and volley.kind.is_combat
        return [ChooseRerolls(volley.seat, volley.id, card.name, bonus, strict)] if theirs else []

    @card.on(Timing.AFTER, RollDice)
    def destroy_those_that_failed(game: Game, source: Source, step: RollDice) -> Steps:
        """Only now, since another card may save a unit, or doom one, after its reroll."""
        doomed = []
        for volley in (Volley.of(game, id) for id in Combat.of(game, step.combat).volleys):
            if volley.seat == source.owner and (again := rerolls.rerolled(game, volley, card.name)):
                for unit, own in rerolls.by_unit(game, volley):
                    if (risked := [die for die in own if die in again]) and not _scores(
                        volley, risked if strict else own
                    ):
                        doomed.append(unit)
        if doomed:
            game.tell(f"**{card.name}** destroys what rerolled and scored no hit.")
        return purging.destroy(game, doomed, card.name, None)


def _scores(volley: Volley, own: list[Die]) -> bool:
    return any(rerolls.margin(volley, die) >= 0 for die in own)


class ChooseRerolls(Question, tag="risky_rerolls"):
    """The misses of a unit that risks nothing are rerolled unasked."""

    needed = True

    volley: int
    reason: str
    bonus: int
    strict: bool

    def task(self, game: Game) -> str:
        return f"decide on {self.reason}"

    def _is_safe(self, volley: Volley, own: list[Die]) -> bool:
        return not self.strict and _scores(volley, own)

    def _at_risk(self, game: Game) -> dict[str, list[Unit]]:
        """Of units that are alike, those with more misses come first, as they are likelier to live."""
        volley, found = Volley.of(game, self.volley), []
        for unit, own in rerolls.by_unit(game, volley):
            missed = [die for die in own if rerolls.margin(volley, die) < 0]
            if missed and not self._is_safe(volley, own):
                shot = volley.shots[missed[0][0]]
                found += [(unit, len(missed))] * (BEST_ROLL + self.bonus + shot.bonus >= shot.hit)
        return dict(units.grouped(unit for unit, _ in sorted(found, key=lambda each: -each[1])))

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = unit_options.options(game, self._at_risk(game))
        text = (
            f"{Volley.of(game, self.volley).describe(game)}\nWhich units that missed reroll"
            f"{f' at +{self.bonus}' * bool(self.bonus)}, with **{self.reason}**? Each that misses again is destroyed."
        )
        most = sum(option.most for option in options)
        return Prompt(text, options, "reroll", 1, most, [NOBODY.id], [NOBODY] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        volley = Volley.of(game, self.volley)
        daring = [] if picks == [NOBODY.id] else units.picked(self._at_risk(game), picks)
        rolled = rerolls.by_unit(game, volley)
        theirs = {die for unit, own in rolled if unit in daring or self._is_safe(volley, own) for die in own}
        return rerolls.reroll(volley, [die for die in rerolls.misses(volley) if die in theirs], self.reason, self.bonus)

    def lapse(self, game: Game, why: str) -> Steps:
        return self.answer(game, self.seat, [NOBODY.id])
