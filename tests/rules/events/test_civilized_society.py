import pytest

from rules.commands import editing, playing
from rules.core import objectives, points
from rules.engine import cards
from rules.engine.state import Phase, Stage, Zone
from rules.events.monuments_to_the_ages import Monument, Monuments
from tests.support.board import Board
from tests.support.table import Table


def society(*public, events="civilized society"):
    board = Board(events=events)
    for card in objectives.public(board.game):
        cards.to_deck(board.game, card.id)
    for id in public:
        cards.put(board.game, f"objectives:{id}", Zone.PLAY)
    return board


def award(board, player, amount):
    board.move(None, lambda game: points.award(game, player.seat, amount, "a test"))


def finish_the_round(board):
    board.end_action_phase()
    while board.game.stage is Stage.PLAYING and board.game.phase is Phase.STATUS:
        board.awaited[0].accepts()


@pytest.mark.clause("civilized-society.1")
def test_ten_objectives_start_face_up_and_a_status_phase_reveals_none():
    board = Board(events="civilized society")
    decks = [objectives.entry(card.id).deck for card in objectives.public(board.game)]
    assert decks == ["stage-1"] * 5 + ["stage-2"] * 5
    finish_the_round(board)
    assert (board.game.round, len(board.objectives)) == (2, 10)


@pytest.mark.clause("civilized-society.2")
def test_any_number_of_public_objectives_are_scored_and_each_is_paid_for():
    board = society("negotiate-trade-routes", "centralize-galactic-trade", "lead-from-the-front", "erect-a-monument")
    board.state(board.sol).goods = 15
    board.state(board.hacan).tactic = board.state(board.xxcha).tactic = 0
    for id in ("fuel-the-war-machine", "establish-a-perimeter"):
        cards.put(board.game, f"objectives:{id}", Zone.HAND, board.sol.seat)
    board.place(board.sol, "2 space dock, 4 pds", "Lodor")
    finish_the_round(board)
    scored = [line.reason for line in board.game.ledger]
    assert sorted(scored[:3]) == ["Centralize Galactic Trade", "Lead from the Front", "Negotiate Trade Routes"]
    assert (len(scored), board.state(board.sol).goods) == (4, 0)  # and one secret


@pytest.mark.clause("civilized-society.3")
def test_the_round_is_played_out_and_the_most_points_win_even_below_the_target():
    board = society()
    award(board, board.sol, 10)
    assert board.game.stage is Stage.PLAYING
    award(board, board.sol, -2)
    award(board, board.hacan, 9)
    assert "the game ends when a status phase next ends" in " ".join(board.view().notes)
    finish_the_round(board)
    assert board.game.winners == [board.hacan.seat]
    assert "strategy cards are returned" in board.said


@pytest.mark.clause("civilized-society.3")
def test_a_target_reached_in_the_agenda_phase_waits_for_the_next_status_phase():
    board = society()
    board.game.custodians = False
    finish_the_round(board)
    award(board, board.xxcha, 14)
    board.play_until("turn")
    finish_the_round(board)
    assert (board.game.round, board.game.winners) == (2, [board.xxcha.seat])


@pytest.mark.clause("civilized-society.3", "civilized-society.4")
@pytest.mark.parametrize(("goods", "winners"), [(1, [2]), (2, [0, 2]), (3, [0])])
def test_round_nine_is_the_last_and_a_tie_goes_to_influence_and_trade_goods(goods, winners):
    board = society()  # Sol has 2 influence, Hacan 2 and Xxcha 4
    board.game.round = 9
    board.state(board.sol).goods, board.state(board.hacan).commodities = goods, 6
    finish_the_round(board)
    assert board.game.winners == winners


@pytest.mark.clause("civilized-society.3")
def test_a_monuments_point_wins_nothing_at_once():
    board = society("lead-from-the-front", events="civilized society, monuments")
    board.place(board.sol, "infantry", "Lodor")
    board.game.memory(Monuments).built = [Monument("one", "lodor", 2)]
    award(board, board.sol, 9)
    finish_the_round(board)
    assert (board.game.winners, board.sol.points) == ([board.sol.seat], 11)


@pytest.mark.clause("civilized-society.1")
def test_a_companion_game_deals_the_objectives_or_takes_their_names():
    table = Table(events="civilized society", decks="bot")
    assert len(table.objectives) == 10
    table.sol.does(playing.reveal_objective)
    assert (table.said, table.sol.asked) == ("Every public objective is already face up.", None)

    table = Table(events="civilized society")
    assert not table.sol.asked
    table.sol.does(playing.reveal_objective, "expand borders")
    table.sol.does(playing.reveal_objective)
    for _ in range(9):
        table.sol.chooses(table.sol.options[-1])
    assert (len(table.objectives), table.sol.asked) == (10, None)


@pytest.mark.clause("civilized-society.2", "civilized-society.3", "civilized-society.4")
def test_a_companion_table_scores_freely_and_names_the_winners_after_the_status_phase():
    table = Table("?sol", "hacan", "xxcha", events="civilized society", decks="bot")
    table.sol.does(playing.next_phase, Phase.STATUS)
    for name in table.objectives[:3]:
        table.sol.does(playing.score_objective, name)
    table.sol.does(editing.score, table.sol.seat, 7, None)
    table.hacan.does(editing.score, table.hacan.seat, 10, None)
    assert not any(player.asked for player in table.players)

    table.xxcha.does(playing.next_phase, Phase.STRATEGY)
    assert table.xxcha.options == ["p0", "Hacan (p1)"]
    table.xxcha.chooses("p0, hacan")
    assert table.game.winners == [0, 1]
