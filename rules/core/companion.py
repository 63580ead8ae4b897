"""The bot's share of each phase, when the game itself is on a table elsewhere."""

from rules.core import decks, objectives
from rules.core.agenda.sitting import Sitting
from rules.core.objectives import DealSecrets, ReturnSecrets, Slots
from rules.core.phases import BeginPhase, EndPhase, EndRound
from rules.core.status import ReadyCards
from rules.engine.frames import Enter
from rules.engine.prompts import Option, Prompt
from rules.engine.runner import Fork
from rules.engine.state import Game, Phase, Picks, Seat
from rules.engine.steps import Question, Step, Steps

FOLLOWS = {
    Phase.SETUP: Phase.STRATEGY,
    Phase.STRATEGY: Phase.ACTION,
    Phase.ACTION: Phase.STATUS,
    Phase.AGENDA: Phase.STRATEGY,
}


def next_phase(seat: Seat, to: Phase | None) -> Steps:
    """A phase cannot end in the middle of a vote or a reveal."""
    free = Enter("phase-change", [Enter("phase-change", [], objectives.HELD)], decks.AGENDAS.name)
    return [free, ChoosePhase(seat, to)]


class ChoosePhase(Question, tag="choose_phase"):
    doing = "say which phase begins"

    to: Phase | None = None

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if self.to or game.phase in FOLLOWS:
            return Prompt("", [Option(self.to or FOLLOWS[game.phase or Phase.SETUP], "")])
        if game.phase is None:
            options = [Option(phase, phase.capitalize()) for phase in Phase]
            return Prompt("Which phase begins now? Set-up is for a brand-new game.", options, "phase")
        options = [Option(Phase.AGENDA, "Yes: agenda phase"), Option(Phase.STRATEGY, "No: next round")]
        held_one = game.recall(Sitting).mark
        return Prompt("Has the custodians token been taken?", options[:1] if held_one else options, "phase")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        phase = Phase(picks[0])
        game.forget(Slots)
        share: dict[Phase, Steps] = {
            Phase.SETUP: [
                *decks.settle_keeper(game, seat, decks.SECRETS),
                DealStartingSecrets(),
                objectives.reveal_next(seat, number=2),
            ],
            Phase.STATUS: [FinishStatus(seat)],
        }
        ending: Steps = [EndPhase(game.phase)] if game.phase else []
        ending += [EndRound()] * (phase is Phase.STRATEGY and game.phase in (Phase.STATUS, Phase.AGENDA))
        return [*ending, BeginPhase(phase), *share.get(phase, [])]


class DealStartingSecrets(Step, tag="deal_starting_secrets"):
    def run(self, game: Game) -> Steps:
        if not decks.SECRETS.is_bots(game):
            game.tell("Each player draws 2 secret objectives at the table, and keeps 1.")
            return []
        return [
            Fork(seat, [DealSecrets(seat, 2), ReturnSecrets(seat, keep=1)]) for seat in game.clockwise(game.speaker)
        ]


class FinishStatus(Question, tag="finish_status"):
    """Scoring comes before the reveal, and only the table knows when it is done."""

    doing = "say that everyone has scored"
    anyone = True

    def run(self, game: Game) -> Steps | None:
        reveals = not game.recall(Slots).revealed and not objectives.ALL_AT_ONCE(game, None)
        return None if game.phase is Phase.STATUS and reveals else self.skip(game)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [Option("reveal", "Reveal an objective, ready cards"), Option("ready", "Only ready cards")]
        text = "Players score now, with `/objective score`. When everyone has, I can finish the status phase."
        return Prompt(text, options, "status", suggested=["reveal"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [*([objectives.reveal_next(seat)] if picks == ["reveal"] else []), ReadyCards()]

    def skip(self, game: Game) -> Steps:
        return [ReadyCards()]
