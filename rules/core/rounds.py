"""The round of a full game."""

from rules.core import decks
from rules.core.agenda.revealing import NextAgenda
from rules.core.elimination import Eliminations
from rules.core.phases import BeginPhase, EndPhase, EndRound
from rules.core.status import StatusPhase
from rules.core.strategy import StrategyPhase
from rules.core.turns import NextTurn
from rules.engine.frames import Enter
from rules.engine.state import Game, Phase
from rules.engine.steps import Step, Steps


def _phase(phase: Phase, step: Step, holds: str = "") -> Step:
    return Enter("phase", [BeginPhase(phase), step, EndPhase(phase), Eliminations()], holds)


class Round(Step, tag="round"):
    def run(self, game: Game) -> Steps:
        return [
            _phase(Phase.STRATEGY, StrategyPhase()),
            _phase(Phase.ACTION, NextTurn()),
            _phase(Phase.STATUS, StatusPhase()),
            AgendaPhase(),
            Enter("phase", [EndRound()]),
            self,
        ]


class AgendaPhase(Step, tag="agenda_phase"):
    def run(self, game: Game) -> Steps:
        first = NextAgenda(game.speaker or 0, None, outside=False)
        return [] if game.custodians else [_phase(Phase.AGENDA, first, decks.AGENDAS.name)]
