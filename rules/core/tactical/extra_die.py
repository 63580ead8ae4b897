"""A card's one extra die for a roll. It goes to the best unit, and to one target of a split bombardment."""

from collections.abc import Callable

from rules.core import planets, units
from rules.core.tactical import volleys
from rules.core.tactical.volleys import Kind, Volley
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Picks, Seat
from rules.engine.steps import Question, Steps


class Aimed(Memory, tag="extra_dice_aimed"):
    volleys: dict[str, list[int]] = {}  # by the card's name, the last split bombardment that has had its die


def gives(rule: Rule, applies: Callable[[Kind], bool]) -> None:
    @rule.on(Timing.WHEN, Volley)
    def one_more_die(game: Game, source: Source, volley: Volley) -> Steps:
        given = game.recall(Aimed).volleys.get(rule.name, ())
        if volley.seat != source.owner or not applies(volley.kind) or volley.id in given:
            return []
        if volley.kind is Kind.BOMBARDMENT and _bombardment(game, volley)[1:]:
            return [AimExtraDie(volley.seat, volley.id, rule.name)]
        add_die(game, volley, rule.name)
        return []


def _bombardment(game: Game, first: Volley) -> list[Volley]:
    """One bombardment is one roll, however many targets it is split between."""
    pending = (step for step in reversed(game.track.steps) if isinstance(step, Volley))
    return [first, *(each for each in pending if (each.seat, each.kind) == (first.seat, first.kind))]


def add_die(game: Game, volley: Volley, card: str) -> None:
    if best := min(volley.shots, key=lambda shot: shot.hit, default=None):
        best.dice += 1
        game.tell(f"-# {card} gives the {units.name(best.model)} of {game.name(volley.seat)} 1 more die.")


class AimExtraDie(Question, tag="aim_extra_die"):
    doing = "bombard"
    needed = True

    volley: int
    card: str

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [
            Option(str(each.id), planets.name(game, game.planets[each.planet]), volleys.describe(each.shots))
            for each in _bombardment(game, Volley.of(game, self.volley))
            if each.planet and each.planet in game.planets
        ]
        text = f"**{self.card}**: which target gets your extra die?"
        return Prompt(text, options, "die", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        split = _bombardment(game, Volley.of(game, self.volley))
        game.memory(Aimed).volleys[self.card] = [each.id for each in split]
        add_die(game, next(each for each in split if str(each.id) == picks[0]), self.card)
        return []
