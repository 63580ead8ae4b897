"""Action cards."""

from rules.core import points
from rules.core.action_cards import KIND, MAY_SABOTAGE, discard_played
from rules.core.agenda import motion as motions
from rules.core.agenda.enacting import Enact
from rules.core.agenda.motion import MAY_VOTE, Motion
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule, yours
from rules.engine.state import Game, Lasting
from rules.engine.words import plain

sabotage = Rule(KIND, "sabotage")


def _can_sabotage(game: Game, use: Use) -> bool:
    played = Use.of(game, use.trigger)
    if played.seat == use.seat or played.card is None or not MAY_SABOTAGE(game, played):
        return False
    return cards.entry_of(played.card).kind == KIND and cards.face_of(played.card) != sabotage.face


@sabotage.reaction(Timing.WHEN, Use, "Play Sabotage", when=_can_sabotage, pays=discard_played, hidden=True, sealed=True)
def cancel(game: Game, use: Use) -> None:
    played = Use.of(game, use.trigger)
    played.cancelled = True
    game.tell(f"**{cards.entry_of(played.card or '').name}** is cancelled.")


rider = Rule(KIND, "imperial-rider")
rider.forbids(MAY_VOTE, yours)


def _predictions(game: Game, use: Use) -> Prompt:
    outcomes = motions.outcomes(game, Motion.of(game, use.trigger))
    options = [
        Option(each.id, f"Imperial Rider on {each.label}", aliases=(each.label,), why_not=each.why_not)
        for each in outcomes
    ]
    return Prompt(
        "With **Imperial Rider** you give up your vote, and gain 1 point if you predict the outcome.", options
    )


def _says(game: Game, use: Use) -> str:
    label = next(each.label for each in motions.outcomes(game, Motion.of(game, use.trigger)) if each.id == use.target)
    return f"plays **Imperial Rider**, predicting **{plain(label)}**."


@rider.reaction(
    Timing.AFTER, Motion, "Predict", targets=_predictions, pays=discard_played, says=_says, hidden=True, sealed=True
)
def predict(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(rider.face, use.seat, motions.FRAME, use.target))


@rider.on(Timing.AFTER, Enact)
def pay_out(game: Game, source: Source, enacted: Enact) -> None:
    if source.owner is not None and source.target == enacted.outcome:
        points.award(game, source.owner, 1, rider.name)
