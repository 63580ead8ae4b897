import pytest

from tests.support.board import Board


@pytest.mark.clause("core-limits.3")
@pytest.mark.parametrize(("garrisons", "over"), [(11, False), (12, True)])
def test_each_stack_of_infantry_needs_one_of_the_twelve_pieces(garrisons, over):
    board = Board()
    free = [planet for planet in board.game.planets.values() if planet.controller is None]
    for planet in free[:garrisons]:  # Jord makes one more
        board.place(board.sol, "2 infantry", planet.id)

    board.sol.chooses("tactical", "308")

    assert (board.sol.asked.topic == "stack") == over
    if over:
        board.sol.accepts()
        assert "removes 2 infantry" in board.said
        assert board.sol.asked.topic == "end"
