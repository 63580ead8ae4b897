"""Research that an event grants."""

import pytest

from rules.core import technology
from rules.core.research import ChooseResearch
from rules.engine import answers
from tests.support.board import Board


@pytest.mark.clause("events.5")
def test_nekro_gains_three_tokens_where_another_player_would_research():
    board = Board("sol", "nekro", "xxcha")
    known = [len(technology.owned(board.game, seat)) for seat in (0, 1)]
    for player, answer in ((board.sol, "assault cannon"), (board.nekro, "propagation")):
        player.does(answers.begin, [ChooseResearch(player.seat, skips=3)])
        player.chooses(answer)
    board.nekro.accepts()

    assert [len(technology.owned(board.game, seat)) for seat in (0, 1)] == [known[0] + 1, known[1]]
    assert sum(board.sheet(board.nekro)) == 11
