"""The scenario's two-sided objective, and how its players win."""

from collections.abc import Iterator

from rules.core import facts, notices, objectives, points, scoring
from rules.core.feats import feat
from rules.core.tactical.combat import Combat, EndCombat
from rules.engine import cards
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.state import Game, Seat, Zone
from rules.engine.words import blockquote, listed
from rules.scenarios.liberation.cast import NEKRO, ORDINIAN, SOL, XXCHA, scenario, seat_of

LIBERATE, CONTROL = "objectives:liberate-ordinian", "objectives:control-ordinian"
ALLIED_LEAD = 2  # one ally needs this many points above the usual target


def put_in_play(game: Game, face: str) -> None:
    """It is placed and not revealed, so nothing can replace it."""
    card = cards.put(game, face, Zone.PLAY)
    worth = objectives.worth(objectives.entry(face))
    game.tell(f"🎯 The scenario's objective is **{card.name}** ({worth}).{blockquote(card.entry.summary)}")


def _is_face_up(game: Game, face: str) -> bool:
    return face in game.cards and game.cards[face].zone is Zone.PLAY


@feat(cards.id_of(LIBERATE), EndCombat)
def beat_the_virus(game: Game, end: EndCombat) -> list[Seat]:
    fight = Combat.of(game, end.combat)
    return [
        seat for seat in end.winners if _is_face_up(game, LIBERATE) and game.playing(NEKRO) in fight.opponents(seat)
    ]


scoring.goal(cards.id_of(CONTROL), 1, lambda game, seat: sum(p.id == ORDINIAN for p in scoring.planets_of(game, seat)))


@scenario.on(Timing.AFTER, objectives.Reveal)
def flip_at_stage_two(game: Game, source: Source, reveal: objectives.Reveal) -> None:
    if objectives.entry(reveal.card).deck == "stage-2" and _is_face_up(game, LIBERATE):
        cards.to_deck(game, LIBERATE)
        game.tell("**Liberate Ordinian** flips. Points already scored from it are kept.")
        put_in_play(game, CONTROL)


@scenario.modifies(points.STANDING, Layer.SET)
def allies_stand_together(game: Game, source: Source, seat: Seat) -> int | None:
    lower, *higher = sorted(points.POINTS(game, each) for each in facts.side(game, seat))
    return min(lower, higher[0] - ALLIED_LEAD) if higher else None


@scenario.modifies(points.WINNERS, Layer.SET)
def allies_win_together(game: Game, source: Source, _: None) -> list[Seat]:
    return [seat for seat in game.seating if points.STANDING(game, seat) >= game.settings.points]


@notices.shows(scenario)
def how_to_win(game: Game) -> Iterator[str]:
    allies, target = listed(game.name(seat_of(game, each)) for each in (SOL, XXCHA)), game.settings.points
    yield f"{allies} are allies, and win together with {target + ALLIED_LEAD} and {target} points."
    yield "Ordinian counts as Mecatol Rex."
