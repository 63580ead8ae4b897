from tests.support.agendas import agenda_phase, decide, enact
from tests.support.board import Board


def test_mutiny_moves_the_scores_of_those_who_voted_for():
    board = Board()
    enact(board, "mutiny", hacan="for", xxcha="for", sol="against")
    assert [player.points for player in board.players] == [0, 1, 1]
    assert board.sol.asked.topic == "turn"

    agenda_phase(board, "mutiny", "archived-secret")
    decide(board, "against", sol="for", hacan="for")
    assert [player.points for player in board.players] == [0, 0, 1]
    board.play_until("outcome")
    decide(board, board.hacan)
    assert board.hacan.view.secret_count == 1
