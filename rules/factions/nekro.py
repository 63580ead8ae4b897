"""The Nekro Virus."""

from rules.core.agenda import motion as motions
from rules.core.agenda import revealing
from rules.core.agenda.enacting import Enact, name_voters
from rules.core.agenda.motion import MAY_VOTE, Motion
from rules.core.agenda.sitting import Convene
from rules.core.research import MAY_RESEARCH
from rules.core.technology import Research
from rules.core.tokens import GainTokens
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule, yours
from rules.engine.state import Game, Memory
from rules.engine.steps import Steps
from rules.engine.words import plain

propagation = Rule("abilities", "propagation")
propagation.forbids(MAY_RESEARCH, yours)


@propagation.on(Timing.WHEN, Research)
def tokens_instead(game: Game, source: Source, research: Research) -> Steps:
    if source.owner != research.seat:
        return []
    research.cancelled = True
    game.tell(f"{game.name(research.seat)} gains {3 * research.most} command tokens instead of researching.")
    return [] if game.companion else [GainTokens(research.seat, 3 * research.most)]


threat = Rule("abilities", "galactic-threat", by_hand="The technology is taken by hand.")
threat.forbids(MAY_VOTE, yours)


class Prediction(Memory, tag="galactic_threat"):
    motion: int = 0  # 0 until this phase's one prediction is made
    outcome: str = ""


@threat.on(Timing.AFTER, Convene)
def may_predict_again(game: Game, source: Source, _: Convene) -> None:
    game.forget(Prediction)


def _outcomes(game: Game, use: Use) -> Prompt:
    motion = revealing.under_vote(game)
    return Prompt(f"Which outcome of **{motion.name}** do you predict?", motions.outcomes(game, motion), "prediction")


def _says(game: Game, use: Use) -> str:
    label = next(option.label for option in _outcomes(game, use).options if option.id == use.target)
    return f"predicts **{plain(label)}**, with Galactic Threat."


def _may_predict(game: Game, use: Use) -> bool:
    return revealing.before_votes(game, use) and not game.recall(Prediction).motion


@threat.on(Timing.AFTER, Motion)
def invite(game: Game, source: Source, motion: Motion) -> None:
    if game.companion and source.owner is not None and not game.recall(Prediction).motion:
        game.tell(f"{game.name(source.owner)} may predict the outcome before the votes, with **Cards and abilities**.")


# A table says its predictions aloud, so there the ballots do not wait for one.
@threat.action(
    "Predict the outcome",
    menu=revealing.MENU,
    anytime=True,
    when=lambda game, use: game.companion and _may_predict(game, use),
    targets=_outcomes,
    says=_says,
)
@threat.reaction(
    Timing.AFTER,
    Motion,
    "Predict the outcome",
    when=lambda game, use: not game.companion and _may_predict(game, use),
    targets=_outcomes,
    says=_says,
)
def predict(game: Game, use: Use) -> None:
    prediction = game.memory(Prediction)
    prediction.motion, prediction.outcome = revealing.under_vote(game).id, use.target


@threat.on(Timing.AFTER, Enact)
def reward(game: Game, source: Source, enact: Enact) -> None:
    if source.owner is not None and game.recall(Prediction) == Prediction(enact.motion, enact.outcome):
        game.tell(f"{game.name(source.owner)} predicted right, and gains a technology of a player who voted that way.")
        name_voters(game, enact, enact.outcome)
