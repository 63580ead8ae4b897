"""The phases of a round, as far as other rules need to know them."""

from rules.core import points
from rules.engine import frames
from rules.engine.records import Record
from rules.engine.state import Game, Phase, Seat
from rules.engine.steps import Steps


class BeginPhase(Record, tag="begin_phase"):
    phase: Phase

    def apply(self, game: Game) -> Steps:
        frames.expire(game, "phase")
        order = list(Phase)
        come_round = game.phase and order.index(self.phase) <= order.index(game.phase)
        if self.phase is Phase.SETUP:
            game.round = 0
        elif game.phase is Phase.SETUP or (game.round and come_round):
            points.close_round(game)
            game.round += 1
        game.phase = self.phase
        heading = "Set-up" if self.phase is Phase.SETUP else f"{self.phase.capitalize()} phase"
        game.tell(f"### {f'Round {game.round} · ' if game.round else ''}{heading}")
        return []


def give_speaker(game: Game, seat: Seat) -> None:
    if game.speaker != seat:
        game.speaker = seat
        game.tell(f"🗣️ {game.name(seat)} is now the speaker.")


class EndPhase(Record, tag="end_phase"):
    phase: Phase


class EndRound(Record, tag="end_round"):
    """After the agenda phase, if there is one."""
