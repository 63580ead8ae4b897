"""What a deadline and a caretaker do in a player's place."""

import pytest

from rules.commands import lobby, timekeeping
from rules.commands.lobby import Choices
from rules.core import absence
from rules.engine import cards
from rules.engine.state import Absence, Person, Zone
from tests.rules.test_combat import HIT, MISS, facing
from tests.rules.test_scoring import deal, knows, last_turn, pass_last, reveal
from tests.support.board import Board
from tests.support.tactics import rolls  # noqa: F401

# ruff: noqa: F811
HOUR = 3600


def wait(table, hours=0):
    table.now += hours * HOUR
    table.move(None, timekeeping.catch_up)


def time_out(table):
    table.move(None, lambda game: lobby.change_settings(game, Person(100, "host"), Choices(deadline_hours=6)))
    wait(table, 6)


def take_care_of(table, *players):
    for player in players:
        table.game.room.absences[player.seat] = Absence(72 * HOUR, announced=True, caretaker=True)


@pytest.mark.parametrize("picks", [None, ()], ids=["a strategy card", "a turn"])
def test_a_deadline_takes_no_costly_answer_and_says_so_once(picks):
    board = Board(picks=picks)
    before = board.game.table()
    time_out(board)
    wait(board, 30)
    assert board.game.table() == before
    assert board.heard().count("No answer is harmless") == 1


def test_a_deadline_declines_a_secondary_and_keeps_the_answers_that_are_in():
    board = Board(picks=["politics", "warfare", "construction", "trade", "technology", "imperial"])
    board.sol.chooses("politics")
    board.play_until("follow")
    board.hacan.chooses("follow")
    time_out(board)
    assert [board.state(each).strategy for each in (board.hacan, board.xxcha)] == [1, 2]
    assert board.sol.asked.topic == "end"  # a new question has its own time


@pytest.mark.parametrize(("defenders", "taken"), [("dreadnought, cruiser", True), ("carrier, cruiser", False)])
def test_a_deadline_sustains_damage_but_chooses_no_ship_to_lose(rolls, defenders, taken):
    table = facing("cruiser", defenders)
    rolls(HIT, MISS, MISS, *[MISS, HIT, HIT] * taken)
    table.activate("104")
    time_out(table)
    assert len([unit for unit in table.game.units.values() if unit.owner == table.b.seat]) == 2
    assert table.topics == ({0: "end"} if taken else {1: "hits"})


def test_a_deadline_scores_what_is_free_and_waits_for_what_must_be_paid():
    board = last_turn()
    reveal(board, "develop-weaponry", "negotiate-trade-routes")
    knows("carrier-ii cruiser-ii")(board)
    board.state(board.hacan).goods = 5
    pass_last(board)
    time_out(board)
    assert (board.sol.points, board.hacan.points, board.state(board.hacan).goods) == (1, 0, 5)
    assert board.awaited == [board.hacan]


def test_a_deadline_does_not_show_who_could_pay_for_a_secret():
    board = last_turn()
    deal(board, board.sol, "form-a-spy-network")
    spies = ("bunker", "uprising", "spy", "plague", "parley")
    board.deal(board.sol, *(f"action-cards:{id}" for id in spies))
    pass_last(board)
    assert board.sol.options == ["Form a Spy Network"]
    time_out(board)
    assert board.zone("objectives:form-a-spy-network") is Zone.HAND
    assert "score" not in "".join(board.view().waiting)


def test_a_caretaker_takes_the_suggested_hits(rolls):
    table = facing("cruiser", "carrier, destroyer")
    take_care_of(table, table.b)
    rolls(MISS, MISS, HIT, MISS, MISS, MISS, HIT)  # the barrage, then two rounds
    table.activate("104")
    wait(table)
    assert table.units(table.b, "104") == "1 carrier"


def test_a_caretakers_hand_opens_no_reaction_window():
    board = Board()
    take_care_of(board, board.hacan)
    board.deal(board.hacan, "action-cards:sabotage")
    board.deal(board.sol, "action-cards:mining-initiative")
    board.sol.chooses("component", "mining")
    assert "pauses for reactions" not in board.heard()


def test_caretakers_play_their_cards_pass_and_never_hold_up_a_round():
    board = Board(sets="base,pok,te", picks=None, secrets=True)
    take_care_of(board, board.hacan, board.xxcha)
    while board.game.round < 3:
        assert board.awaited == [board.sol]
        if board.sol.asked.topic == "turn":
            unused = [card.name for card in cards.held(board.game, 0, "strategy-cards") if not card.exhausted]
            board.sol.chooses(*unused[:1] or ["pass"])
        else:
            board.sol.accepts()
        wait(board)
    assert board.heard().count("Hacan (p1) passes") == 2
    assert "Hacan (p1) plays" in board.heard()


def test_silence_is_the_time_that_play_has_waited_and_a_vote_lapses_when_it_ends():
    board = Board()
    wait(board, 80)
    assert [absence.is_silent(board.game, seat) for seat in range(3)] == [True, False, False]
    board.hacan.does(absence.propose, 0, absence.CARETAKER)
    board.sol.chooses("leadership")
    assert "has lapsed" in board.said


def test_a_second_silent_player_cannot_block_the_vote():
    board = Board()
    wait(board, 72)
    board.hacan.does(absence.propose, 0, absence.REPLACEMENT)
    wait(board, 71)
    assert absence.vacant(board.game) == []
    wait(board, 1)
    assert absence.vacant(board.game) == [0]
