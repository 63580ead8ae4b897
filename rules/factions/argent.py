"""The Argent Flight."""

from rules.core import leaders, planets, units
from rules.core.agenda.motion import EXTRA_VOTES, VOTES_FIRST
from rules.core.tactical import volleys
from rules.core.tactical.volleys import Kind, Volley
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Picks, Seat
from rules.engine.steps import Question, Steps

zeal = Rule("abilities", "zeal")


zeal.gives_owner(VOTES_FIRST, Layer.SET, True)


@zeal.modifies(EXTRA_VOTES, Layer.ADD)
def a_vote_for_each_player(game: Game, source: Source, seat: Seat) -> int | None:
    return len(game.seating) if source.owner == seat else None


commander = Rule(leaders.KIND, "trrakan-aun-zulok")


def has_six_gunners(game: Game, seat: Seat) -> bool:
    every = (units.of(game, unit) for unit in units.owned(game, seat))
    return sum(bool(stats.barrage or stats.space_cannon or stats.bombardment) for stats in every) >= 6


leaders.unlocks_when(commander, has_six_gunners)


class Aimed(Memory, tag="trrakan_aun_zulok"):
    volleys: list[int] = []  # of the last split bombardment, whose one extra die has been given


@commander.on(Timing.WHEN, Volley)
def one_more_die(game: Game, source: Source, volley: Volley) -> Steps:
    if volley.seat != source.owner or volley.kind.is_combat or volley.id in game.recall(Aimed).volleys:
        return []
    if volley.kind is Kind.BOMBARDMENT and _bombardment(game, volley)[1:]:
        return [AimExtraDie(volley.seat, volley.id)]
    _add_die(game, volley)
    return []


def _bombardment(game: Game, first: Volley) -> list[Volley]:
    """One bombardment is one roll, however many targets it is split between."""
    pending = (step for step in reversed(game.track.steps) if isinstance(step, Volley))
    return [first, *(each for each in pending if (each.seat, each.kind) == (first.seat, first.kind))]


def _add_die(game: Game, volley: Volley) -> None:
    if best := min(volley.shots, key=lambda shot: shot.hit, default=None):
        best.dice += 1
        game.tell(f"-# {commander.name} gives the {units.name(best.model)} of {game.name(volley.seat)} 1 more die.")


class AimExtraDie(Question, tag="trrakan_aun_zulok_aim"):
    doing = "bombard"
    needed = True

    volley: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [
            Option(str(each.id), planets.name(game, game.planets[each.planet]), volleys.describe(each.shots))
            for each in _bombardment(game, Volley.of(game, self.volley))
            if each.planet and each.planet in game.planets
        ]
        text = f"**{commander.name}**: which target gets your extra die?"
        return Prompt(text, options, "die", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        split = _bombardment(game, Volley.of(game, self.volley))
        game.memory(Aimed).volleys = [each.id for each in split]
        _add_die(game, next(each for each in split if str(each.id) == picks[0]))
        return []
