"""The agenda phase of a full game, and the four companion features on a board that the bot keeps."""

import pytest

from rules import Refused
from rules.commands import playing
from rules.core import decks, views
from tests.support.board import Board


def voting(*agendas, **choices):
    board = Board(**choices)
    board.game.custodians = False
    board.leave_only(decks.AGENDAS, *agendas)
    board.place(board.hacan, "infantry", "Mecatol Rex")
    board.end_action_phase()
    board.play_until("outcome")
    return board


@pytest.mark.clause("core-agenda.1", "core-agenda.4")
def test_votes_are_whole_planets_which_stay_exhausted_until_both_agendas_are_done():
    board = voting("regulated-conscription", "shared-research")
    board.state(board.hacan).goods = 9
    board.hacan.chooses("for")
    assert board.hacan.options == ["Mecatol Rex (6)", "Hercant (1)", "Kamdorn (1)"]
    with pytest.raises(Refused, match="cannot cast exactly 3"):
        board.hacan.votes("for", 3)
    board.hacan.votes("for", 7)
    board.xxcha.chooses("abstain")
    board.sol.chooses("abstain")
    board.play_until("outcome")

    board.hacan.chooses("for")
    assert len(board.hacan.options) == 1
    board.play_until("strategy")
    assert not any(planet.exhausted for planet in board.game.planets.values())
    assert board.game.round == 2


@pytest.mark.clause("core-agenda.5")
def test_only_a_controlled_planet_can_be_elected():
    board = voting("compensated-disarmament")
    with pytest.raises(Refused, match="nobody controls it"):
        board.hacan.chooses("lodor")


@pytest.mark.clause("hidden-agenda.4")
def test_planets_spent_on_a_secret_ballot_look_ready_to_everyone_else():
    board = voting("regulated-conscription", "shared-research", events="hidden agenda")
    before = (board.view(board.xxcha.seat).players, views.board(board.game))
    for player, ballot in ((board.hacan, ("for", 6)), (board.xxcha, ("abstain",)), (board.sol, ("abstain",))):
        player.votes(*ballot)
    board.play_until("outcome")

    assert (board.view(board.xxcha.seat).players, views.board(board.game)) == before
    assert board.hacan.view.sheet.influence == 2
    board.hacan.chooses("for")
    assert "Mecatol Rex (6)" not in board.hacan.options


@pytest.mark.clause("age-of-exploration.3", "events.2")
def test_a_tile_draw_needs_the_turn_the_technology_and_ships_on_the_edge():
    board = Board(sets="pok", events="age of exploration")
    board.place(board.sol, "cruiser", "302")
    with pytest.raises(Refused, match="You need Dark Energy Tap"):
        board.sol.does(playing.explore_edge)
    for player in (board.sol, board.hacan):
        board.teach(player, "dark-energy-tap")
    with pytest.raises(Refused, match="needs your turn"):
        board.hacan.does(playing.explore_edge)

    board.sol.does(playing.explore_edge)  # its one legal system needs no choosing
    board.sol.chooses("1")

    assert "from 302" in board.heard()
    assert board.sol.asked.topic == "end"


@pytest.mark.clause("book-of-latvinia.2", "book-of-latvinia.3")
@pytest.mark.parametrize(("planets", "points"), [(4, 1), (3, 0)])
def test_the_book_reads_the_specialties_off_the_board(planets, points):
    board = Board(sets="all", picks=("warfare", "leadership", "politics", "trade", "imperial", "technology"))
    for planet in ("Wellon", "Thibah", "Tar'mann", "Mehar Xull")[:planets]:
        board.place(board.hacan, "infantry", planet)
    board.hacan.gets("book")

    board.hacan.chooses("component", "book")

    assert (board.hacan.points, board.hacan.view.is_speaker) == (points, not points)


def test_the_commands_of_a_companion_game_say_what_happens_instead():
    board = Board()
    for command in (playing.next_phase, playing.reveal_objective, playing.reveal_agenda):
        with pytest.raises(Refused, match="In a full game"):
            board.sol.does(command)
