"""Predictions of an agenda's outcome, which pay once it has resolved."""

from collections.abc import Callable, Iterator

from rules import catalog
from rules.core import notices
from rules.core.agenda import motion as motions
from rules.core.agenda.enacting import Enact, Settled
from rules.core.agenda.motion import MAY_VOTE, Motion, Prediction
from rules.core.effects import everyone
from rules.engine.abilities import ABILITIES, Use
from rules.engine.hooks import NAMES, Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule, yours
from rules.engine.state import Game, Lasting, Seat
from rules.engine.steps import Step, Steps
from rules.engine.words import plain

Reward = Callable[[Game, Seat, Enact], Steps | None]

_REWARDS: dict[str, Reward] = {}  # by face
_RIDERS: set[str] = set()

rule = Rule.always("predictions", "Predictions")


def pays(card: Rule, *, forfeits_vote: bool = True) -> Callable[[Reward], Reward]:
    """The function is what a correct prediction with that card brings. The card's ability resolves as `declare`."""

    def register(reward: Reward) -> Reward:
        _REWARDS[card.face] = reward
        if forfeits_vote:
            _RIDERS.add(card.face)
            card.forbids(MAY_VOTE, yours)
        return reward

    return register


def choices(game: Game, text: str) -> Prompt:
    motion = motions.current(game)
    return Prompt(text, motions.outcomes(game, motion) if motion else [], "prediction")


def label(game: Game, outcome: str) -> str:
    return next((each.label for each in choices(game, "").options if each.id == outcome), "")


def note(game: Game, seat: Seat, face: str, outcome: str) -> None:
    """It lapses if the agenda or the outcome has gone meanwhile."""
    if (motion := motions.current(game)) and (named := label(game, outcome)):
        motion.predictions.append(Prediction(seat, face, outcome, named))
        if face in _RIDERS:
            game.lasting.append(Lasting(face, seat, motions.FRAME))


def declare(game: Game, use: Use) -> None:
    note(game, use.seat, ABILITIES[use.ability].face, use.target)


def describe(game: Game, motion: Motion) -> str:
    return "; ".join(
        f"{game.name(each.seat)} predicts **{plain(each.label)}** ({catalog.faces[each.face].name})"
        for each in motion.predictions
    )


@notices.shows(rule)
def show(game: Game) -> Iterator[str]:
    if (motion := motions.current(game)) and motion.predictions:
        yield f"On {motion.name}: {describe(game, motion)}."


@rule.on(Timing.AFTER, Settled)
def pay_out(game: Game, source: Source, settled: Settled) -> Steps:
    """In speaker order, and each player's in the order in which they were made."""
    motion, due = settled.motion(game), dict[Seat, Steps]()
    for each in motion.predictions:
        if each.outcome == motion.outcome and each.face in _REWARDS:
            due.setdefault(each.seat, []).append(Collect(each.seat, each.face, settled.enact))
    seats = [seat for seat in game.clockwise(motions.chair(game)) if seat in due]
    return everyone.each(seats, due.__getitem__, "collect on their prediction") if seats else []


class Collect(Step, tag="collect_prediction"):
    seat: Seat
    face: str
    enact: int

    def run(self, game: Game) -> Steps:
        game.tell(f"🔮 {game.name(self.seat)} predicted right, with **{NAMES[self.face]}**.")
        return _REWARDS[self.face](game, self.seat, Enact.of(game, self.enact)) or []
