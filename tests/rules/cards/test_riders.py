"""Riders, and the predictions that they share."""

import pytest

from rules import Refused
from rules.commands import cardplay
from rules.core import action_cards, technology
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.council import convene, seated, vote


def riding(card, outcome="for", **choices):
    board = convene(seated(hands={"hacan": card}, **choices))
    board.hacan.chooses(outcome)
    return board


@pytest.mark.clause("core-cards.8", "core-agenda.2")
def test_a_rider_is_refused_in_the_action_phase_and_works_just_after_a_reveal():
    board = seated(hands={"hacan": "trade-rider"})
    with pytest.raises(Refused, match="cannot be played now"):
        board.hacan.does(cardplay.play, "trade rider")
    assert board.zone("action-cards:trade-rider") is Zone.HAND

    convene(board).hacan.does(cardplay.play, "trade rider")
    board.hacan.chooses("for")

    predicted = "Hacan (p1) predicts **For** (Trade Rider)"
    assert board.awaited == [board.yin] and predicted in board.yin.asked.text
    assert any(predicted in line for line in board.view().notes)


@pytest.mark.parametrize(("winner", "goods"), [("for", 5), ("against", 0)])
def test_trade_rider(winner, goods):
    board = riding("trade-rider")
    vote(board, yin=winner)
    assert board.state(board.hacan).goods == goods
    assert board.hacan.asked.topic == "outcome" and not any("predicts" in line for line in board.view().notes)


@pytest.mark.parametrize(
    ("card", "answer", "is_paid"),
    [
        ("construction", "hercant", lambda board: "space dock" in board.units(board.hacan, "Hercant")),
        ("diplomacy", "000", lambda board: board.system("000").tokens == [2, 0]),
        ("leadership", "ok", lambda board: sum(board.sheet(board.hacan)) == 13),
        ("technology", "gravity", lambda board: technology.owns(board.game, 1, "technologies:gravity-drive")),
        ("warfare", "000", lambda board: board.units(board.hacan, "000") == "1 dreadnought and 1 cruiser"),
    ],
)
def test_a_rider_that_asks_is_paid_before_the_next_agenda(card, answer, is_paid):
    board = riding(f"{card}-rider")
    board.place(board.hacan, "infantry", "Mecatol Rex")
    board.place(board.hacan, "cruiser", "000")
    vote(board, yin="for")
    assert "Agenda 2" not in board.heard()
    board.hacan.chooses(answer)
    assert is_paid(board) and "Agenda 2" in board.said


def test_politics_rider():
    board = riding("politics-rider")
    for id in ("bunker", "blitz", "plague", "uprising"):
        cards.to_deck(board.game, f"action-cards:{id}")
    vote(board, yin="for")
    assert (board.game.speaker, len(action_cards.hand(board.game, 1))) == (1, 3)


@pytest.mark.parametrize("events", ["", "hidden agenda"])
def test_sanction_costs_only_those_who_voted_for_the_outcome(events):
    board = riding("sanction", sets="all", **({"events": events} if events else {}))
    before = [board.state(player).fleet for player in board.players]
    vote(board, yin="for", sol="against")
    assert [board.state(player).fleet for player in board.players] == [*before[:2], before[2] - 1]


@pytest.mark.clause("core-agenda.9", "core-agenda.10")
def test_several_riders_pay_in_speaker_order_and_their_players_choose_at_once():
    board = convene(seated(hands={"hacan": "leadership-rider trade-rider", "sol": "technology-rider"}))
    board.hacan.chooses("leadership rider on for")
    board.sol.chooses("for")
    board.hacan.chooses("against")
    vote(board, yin="for")
    assert board.awaited == [board.sol, board.hacan]
    board.hacan.chooses("ok")
    board.sol.chooses("gravity")
    assert board.said.index("Technology Rider") < board.said.index("Leadership Rider")
    assert board.state(board.hacan).goods == 0


def test_a_sabotaged_rider_leaves_the_vote():
    board = convene(seated(hands={"hacan": "trade-rider", "sol": "sabotage"}))
    board.hacan.chooses("for")
    board.sol.chooses("sabotage")
    vote(board, hacan="for")
    assert "**For** wins" in board.heard() and board.state(board.hacan).goods == 0


def test_a_rider_on_covert_legislation_knows_only_the_outcomes():
    board = convene(seated(hands={"hacan": "imperial-rider"}, sets="pok"), "covert-legislation", "minister-of-war")
    board.hacan.chooses("yin")
    assert "Minister of War" not in board.hacan.heard + board.yin.asked.text + str(board.view().notes)
    vote(board, yin="yin")
    assert board.hacan.points == 1


def test_planets_that_pay_for_production_at_a_riders_dock_cannot_vote_afterwards():
    board = riding("construction-rider")
    cards.put(board.game, "agendas:minister-of-industry", Zone.PLAY, board.hacan.seat)
    vote(board, yin="for")
    board.hacan.chooses("hercant", "1 cruiser", "hercant", "cruiser", "for")
    assert board.hacan.options == ["Kamdorn (1)"]


def test_the_saar_float_a_riders_dock_in_a_system_where_they_have_a_planet():
    board = convene(seated("sol", "saar", "yin", hands={"saar": "construction-rider"}))
    board.saar.chooses("for")
    board.place(board.saar, "infantry", "Wellon")
    vote(board, yin="for")
    board.saar.chooses("wellon")
    assert (board.units(board.saar, "101"), board.units(board.saar, "Wellon")) == ("1 space dock", "1 infantry")
