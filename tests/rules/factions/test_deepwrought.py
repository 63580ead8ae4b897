"""Aello, the Deepwrought Scholarate's commander."""

import pytest

from rules.core import alliance_cards, technology
from tests.support.board import Board

PICKS = ("leadership", "imperial", "warfare", "technology", "politics", "construction")


def following(goods, *holders, follower="hacan"):
    """The second player, who has only these trade goods to spend, may follow Technology."""
    board = Board("sol", follower, "xxcha", sets="pok,te", picks=PICKS)
    alliance_cards.give(board.game, "deepwrought-scholarate", *holders)
    for planet in board.game.planets.values():
        planet.exhausted = True
    board.state(board.players[1]).goods = goods
    board.sol.chooses("technology", "sarween tools")
    return board


def test_another_player_researches_for_one_less_and_the_holder_gains_a_commodity():
    board = following(3, 2)
    board.hacan.chooses("follow", "neural motivator")
    assert [way.label for way in board.hacan.asked.exits if way.id == "full"] == []
    board.hacan.chooses("aello", "3 trade goods")

    assert technology.owns(board.game, 1, "technologies:neural-motivator")
    assert (board.state(board.hacan).goods, board.state(board.xxcha).commodities) == (0, 1)


@pytest.mark.parametrize(("answer", "paid", "commodities"), [("full", 4, 0), ("ok", 2, 1)])
def test_each_holders_discount_is_the_researchers_to_take_or_leave(answer, paid, commodities):
    board = following(5, 0, 1, 2)
    board.hacan.chooses("follow", "neural motivator")
    assert len(board.hacan.options) == 2
    board.hacan.chooses(answer)
    board.hacan.accepts()

    assert board.state(board.hacan).goods == 5 - paid
    assert [board.state(each).commodities for each in board.players] == [commodities, 0, commodities]


def test_a_free_research_earns_nothing_and_a_holder_has_no_discount_of_their_own():
    board = following(3, 1)

    assert "Hacan (p1) cannot follow" in board.heard()
    assert board.state(board.hacan).commodities == 0


def test_nekro_pays_less_for_their_tokens():
    board = following(3, 2, follower="nekro")
    board.nekro.chooses("follow", "propagation", "aello", "3 trade goods")
    board.nekro.accepts()

    assert (sum(board.sheet(board.nekro)), board.state(board.xxcha).commodities) == (10, 1)
