"""The Crown of Thalnos: reroll combat dice at +1, and lose each unit that rerolls in vain."""

from rules.core import purging, relics, unit_options, units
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

relic = Rule("relics", "the-crown-of-thalnos")
relics.left_to_the_table(relic)

BONUS = 1
BEST_ROLL = 10
NOBODY = Option("none", "Risk no unit", aliases=("none", "no", "pass"))


def _scores(volley: Volley, own: list[Die]) -> bool:
    return any(rerolls.margin(volley, die) >= 0 for die in own)


def _could_hit(volley: Volley, die: Die) -> bool:
    shot = volley.shots[die[0]]
    return BEST_ROLL + BONUS + shot.bonus >= shot.hit


@relic.on(Timing.AFTER, Volley)
def offer_rerolls(game: Game, source: Source, volley: Volley) -> Steps:
    return [ChooseRerolls(volley.seat, volley.id)] if source.owner == volley.seat and volley.kind.is_combat else []


class ChooseRerolls(Question, tag="thalnos_rerolls"):
    """A unit that has a hit already risks nothing, so its misses are rerolled unasked."""

    doing = "decide on The Crown of Thalnos"
    needed = True

    volley: int

    def _at_risk(self, game: Game) -> dict[str, list[Unit]]:
        volley = Volley.of(game, self.volley)
        missed = ((unit, own) for unit, own in rerolls.by_unit(game, volley) if own and not _scores(volley, own))
        return dict(units.grouped(unit for unit, own in missed if _could_hit(volley, own[0])))

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = unit_options.options(game, self._at_risk(game))
        text = (
            f"{Volley.of(game, self.volley).describe(game)}\nWhich units that missed reroll at +{BONUS}, with "
            f"**{relic.name}**? Each that misses again is destroyed."
        )
        most = sum(option.most for option in options)
        return Prompt(text, options, "reroll", 1, most, [NOBODY.id], [NOBODY] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        volley = Volley.of(game, self.volley)
        daring = [] if picks == [NOBODY.id] else units.picked(self._at_risk(game), picks)
        theirs = {
            die for unit, own in rerolls.by_unit(game, volley) if unit in daring or _scores(volley, own) for die in own
        }
        return rerolls.reroll(volley, [die for die in rerolls.misses(volley) if die in theirs], relic.name, BONUS)

    def lapse(self, game: Game, why: str) -> Steps:
        return self.answer(game, self.seat, [NOBODY.id])


@relic.on(Timing.AFTER, RollDice)
def destroy_those_that_failed(game: Game, source: Source, step: RollDice) -> Steps:
    """Only now, since the Heart of Ixth may save a unit, or doom one, after its reroll."""
    doomed = []
    for volley in (Volley.of(game, id) for id in Combat.of(game, step.combat).volleys):
        if volley.seat == source.owner and (again := rerolls.rerolled(game, volley, relic.name)):
            rolled = rerolls.by_unit(game, volley)
            doomed += [unit for unit, own in rolled if again.intersection(own) and not _scores(volley, own)]
    if doomed:
        game.tell(f"**{relic.name}** destroys what rerolled and scored no hit.")
    return purging.destroy(game, doomed, relic.name, None)
