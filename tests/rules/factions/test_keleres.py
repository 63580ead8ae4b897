"""The Council Keleres's commander and breakthrough."""

import pytest

from rules.cards.objectives import forces
from rules.cards.strategy_cards.imperial import RuleMecatol
from rules.commands import cardplay
from rules.core import adjacency, alliance_cards, assimilation, goods
from rules.core.control import GainControl
from rules.core.tactical import cannon
from rules.core.technology import GainTechnology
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
    board.deal(board.keleres, "action-cards:industrial-initiative")
    board.keleres.chooses("component", "industrial initiative", *["spend"] * held)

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


def test_the_technology_does_the_same_and_nobody_can_take_or_copy_it():
    board = Board("keleres", "sol", "nekro", sets="pok,codex3")
    board.keleres.does(answers.begin, [GainTechnology(0, "technologies:iihq-modernization")])
    board.place(board.sol, "1 cruiser", "104")
    board.sol.does(answers.begin, [GainControl(1, "custodia-vigilia")])

    assert board.planet("Custodia Vigilia").controller == 0 and board.planet("Custodia Vigilia").exhausted
    assert adjacency.neighbours(board.game, 0) == [1]
    assert not assimilation.MAY_COPY(board.game, "technologies:iihq-modernization")


def test_mecatol_rex_produces_as_a_unit_would_for_the_holder_of_custodia_vigilia():
    board = modernized()
    board.place(board.keleres, "1 infantry", "Mecatol Rex")
    board.teach(board.keleres, "sarween-tools")
    board.keleres.chooses("tactical", "000")
    board.play_until("production")
    assert "up to 3 units" in board.keleres.asked.text
    board.keleres.chooses("2 infantry")

    assert board.units(board.keleres, "Mecatol Rex") == "3 infantry"
    assert forces.most_production(board.game, 0) >= 3


def test_mecatol_rex_has_space_cannon_only_while_they_control_it():
    board = modernized()
    mecatol = board.planet("Mecatol Rex")
    assert not cannon.guns(board.game, 0, mecatol.system, None)
    board.place(board.keleres, "1 infantry", "Mecatol Rex")

    for planet in (None, mecatol.id):
        assert [(shot.hit, shot.dice) for shot in cannon.guns(board.game, 0, mecatol.system, planet)] == [(5, 1)]
    assert not cannon.guns(board.game, 0, board.system("101").id, None)


@pytest.mark.parametrize(("ruler", "gains"), [(1, True), (0, False), (2, False)])
def test_another_players_point_from_imperial_gives_two_tokens(ruler, gains):
    board = modernized()
    board.place(board.players[ruler % 2], "1 infantry", "Mecatol Rex")
    board.players[ruler].does(answers.begin, [RuleMecatol(ruler)])

    assert ("gives Keleres (p0) 2 command tokens" in board.said) == gains
    if gains:
        board.keleres.chooses("4/3/3")
        assert board.sheet(board.keleres) == (4, 3, 3)
