"""A board for tactical actions, with loaded dice."""

import pytest

from rules import Refused
from rules.commands import editing
from rules.core import units
from rules.core.bonuses import BONUSES
from rules.engine import dice
from rules.engine.state import Phase
from tests.support.board import Board

# Factions start with these, and they would change moves and rolls in tests about something else.
TACTICAL_TECHNOLOGIES = ("antimass-deflectors", "gravity-drive", "graviton-laser-system", "plasma-scoring")


class Front(Board):
    """Hacan is to move, and no unit is on the board. `a`, `b` and `c` are the players clockwise from Hacan.

    Homes are at 301, 307 and 313. The line 301, 201, 101, 000, 104 runs straight down the map.
    """

    def __init__(self, *factions, keeps=(), **choices):
        super().__init__(*(factions or ("hacan", "yssaril", "yin")), **choices)
        self.a, self.b, self.c = self.players[:3]
        self.game.units = {}
        self.game.cards.pop("leaders:ssruu", None)  # it would be offered wherever anyone else's agent is
        for card in [card for card in self.game.cards.values() if card.entry.id in TACTICAL_TECHNOLOGIES]:
            if card.entry.id not in keeps:
                del self.game.cards[card.id]
        for card in self.game.cards.values():  # the Yin look on in many tests, and their agent answers every loss
            card.exhausted |= card.entry.id.startswith("brother-milor")

    def activate(self, system, *answers):
        self.a.chooses("tactical", system, *answers)

    def grant(self, player, id, amount=1):
        bonus = next(each for each in BONUSES.values() if each.id == id)
        self.game.lasting.append(bonus.grant(self.game, player.seat, amount))

    def mark(self, player, system):
        self.system(system).tokens.append(player.seat)

    def remove(self, player, system, model=None):
        """Take units away under an open question, as an edit does."""

        def take(game):
            for unit in units.at(game, self.system(system).id, player.seat):
                if model in (None, unit.model):
                    del game.units[unit.id]
            game.tell("Units are taken away by hand.")

        self.move(None, take)

    def skip(self):
        self.c.does(editing.skip)
        if self.c.asked and self.c.asked.topic == "step":
            self.c.chooses("stop waiting")

    def suggestion(self, player):
        labels = {option.id: option.label for option in (*player.asked.options, *player.asked.exits)}
        return sorted(labels[id] for id in player.asked.suggested)

    @property
    def topics(self):
        return {player.seat: player.asked.topic for player in self.awaited}

    @property
    def is_done(self):
        """Whether the action is over, and only ending the turn is left."""
        return self.topics == {0: "end"}


def refusal(player, typed):
    with pytest.raises(Refused) as refused:
        player.chooses(typed)
    return str(refused.value)


@pytest.fixture
def rolls(monkeypatch):
    """`rolls(10, 1)` sets the next dice. A test fails if it rolls more or fewer than it has set."""
    queue, fair = [], dice.roll

    def roll(game, purpose, sides=10):
        if game.phase is Phase.SETUP and not queue:  # only the first test to use a board sets it up
            return fair(game, purpose, sides)
        game.expose(purpose)
        assert queue, "a die was rolled that the test did not expect"
        return queue.pop(0)

    monkeypatch.setattr(dice, "roll", roll)
    yield lambda *results: queue.extend(results)
    assert not queue, "dice were left unrolled"


def open_battle(board):
    """The fleets are in 101 already."""
    board.activate("101")
    while (asked := board.awaited[0]).asked.topic in ("ships", "stance"):
        asked.accepts()
