"""The Council Keleres's commander and breakthrough."""

import pytest

from rules.commands import cardplay
from rules.core import adjacency, alliance_cards, goods
from rules.core.thunders_edge.breakthroughs import GainBreakthrough
from rules.engine import answers
from rules.engine.state import Zone
from tests.support.board import Board

SUFFI, SETS = "leaders:suffi-an-commander", "pok,codex3"
ACTION = "action-cards:mining-initiative"


def test_each_component_action_earns_any_holder_another_action_which_cannot_be_a_pass():
    board = Board(sets=SETS)
    alliance_cards.give(board.game, "council-keleres", 0)
    board.deal(board.sol, ACTION, "action-cards:industrial-initiative")
    board.sol.chooses("component", "mining initiative")
    board.sol.does(cardplay.play, "industrial initiative")
    assert "another action" in board.sol.asked.text
    assert "Pass" not in board.sol.options
    board.sol.chooses("tactical", "105")
    board.play_until("end")

    assert board.heard().count("may take another action") == 2


def test_the_additional_action_may_be_declined_and_is_not_another_players():
    board = Board(sets=SETS)
    alliance_cards.give(board.game, "council-keleres", 0)
    board.deal(board.sol, ACTION)
    board.deal(board.hacan, "action-cards:industrial-initiative")
    board.sol.chooses("component", "mining initiative", "none", "end")
    board.hacan.chooses("component", "industrial initiative")

    assert board.hacan.asked.topic == "end"


@pytest.mark.parametrize(("held", "zone"), [(0, Zone.LOCKED), (1, Zone.PLAY)])
def test_a_trade_good_after_an_action_card_unlocks_her_with_no_action_for_that_card(held, zone):
    board = Board("keleres", "sol", "hacan", sets=SETS)
    board.state(board.keleres).goods = held
    board.deal(board.keleres, ACTION)
    board.keleres.chooses("component", "mining initiative", *["spend"] * held)

    assert (board.zone(SUFFI), board.state(board.keleres).goods, board.keleres.asked.topic) == (zone, 0, "end")


def modernized():
    board = Board("keleres", "sol", "hacan", sets="pok,te")
    board.next_roll(5)
    board.keleres.does(answers.begin, [GainBreakthrough(0)])
    return board


def test_the_breakthrough_brings_custodia_vigilia_exhausted_and_in_no_system():
    board = modernized()
    custodia = board.planet("Custodia Vigilia")

    assert (custodia.controller, custodia.exhausted, custodia.system) == (0, True, None)
    assert board.game.cards["planets:custodia-vigilia"].holder == 0
    assert "Custodia Vigilia" in [each.name for each in goods.funds(board.game, 0)]


def test_whoever_is_in_or_beside_mecatol_rex_is_a_neighbour_both_ways():
    board = modernized()
    assert adjacency.neighbours(board.game, 0) == []
    board.place(board.sol, "1 cruiser", "104")

    assert [adjacency.neighbours(board.game, seat) for seat in range(3)] == [[1], [0], []]
