"""Generic technologies that produce, research, ready and explore."""

import pytest

from rules import Refused
from rules.commands import cardplay
from rules.core import action_cards, decks, technology, units
from rules.core.control import GainControl
from rules.core.research import ChooseResearch
from rules.core.units import Fate
from rules.engine import answers, cards
from tests.support.board import Board
from tests.support.tactics import refusal

HOME = "301"


def owning(*technologies, sets="pok"):
    """Letnev is to move, with Arc Prime (4/0) and Wren Terra (2/1). Wellon (101) has a yellow specialty."""
    board = Board("letnev", "xxcha", "yssaril", sets=sets)
    board.teach(board.letnev, *technologies)
    return board, board.letnev


def card(board, id):
    return board.game.cards[f"technologies:{id}"]


def to_production(board):
    board.letnev.chooses("tactical", HOME)
    board.play_until("production")


def test_the_status_phase_gives_a_second_card_and_a_third_token():
    board, me = owning("neural-motivator", "hyper-metabolism", sets="base")
    board.end_action_phase()
    board.play_until("tokens")

    assert [len(action_cards.hand(board.game, seat)) for seat in (0, 1)] == [2, 1]
    assert "gain 3 command tokens" in me.asked.text and "gain 2 command tokens" in board.xxcha.asked.text


@pytest.mark.clause("core-production.6")
def test_sarween_tools_cut_the_cost_of_production_but_not_of_sling_relay():
    board, me = owning("sarween-tools")
    to_production(board)
    assert "1 (Sarween Tools)" in me.asked.text
    me.chooses("carrier")
    assert "Pay 2 resources" in me.asked.text

    board, me = owning("sarween-tools", "sling-relay")
    board.state(me).fleet = 4
    me.chooses("component", "Sling Relay", HOME)
    assert not me.asked.exits and not any("Infantry" in label for label in me.options)
    me.chooses("carrier")
    assert "Pay 3 resources" in me.asked.text
    me.accepts()
    assert "2 carriers" in board.units(me, HOME) and card(board, "sling-relay").exhausted and me.asked.topic == "end"


@pytest.mark.parametrize("obstacle", ["blockade", "poverty"])
def test_sling_relay_cannot_be_used_without_producing(obstacle):
    board, me = owning("sling-relay")
    if obstacle == "blockade":
        board.clear(me)
        board.place(board.xxcha, "1 cruiser", HOME)
    else:
        board.planet("Arc Prime").exhausted = board.planet("Wren Terra").exhausted = True
    me.chooses("component")

    assert "no space dock where" in refusal(me, "Sling Relay")


def test_integrated_economy_produces_up_to_the_planets_resources_and_is_paid_for():
    board, me = owning("integrated-economy", "sarween-tools", sets="base")
    me.does(answers.begin, [GainControl(0, "lodor")])  # 3/1
    assert "allows 3" in refusal(me, "dreadnought")
    me.chooses("carrier, destroyer")
    assert "Those units cost 4" in me.asked.text
    me.chooses("back", "4 infantry, destroyer")
    assert "Pay 3 resources" in me.asked.text
    me.accepts()

    assert board.units(me, "Lodor") == "4 infantry" and len(units.ships(board.game, board.planet("Lodor").system)) == 1


def test_integrated_economy_makes_no_ship_under_a_blockade_and_nothing_for_others():
    board, me = owning("integrated-economy", sets="base")
    board.place(board.xxcha, "1 cruiser", "101")
    board.xxcha.does(answers.begin, [GainControl(1, "lodor")])
    assert board.awaited == [me] and me.asked.topic == "turn"
    me.does(answers.begin, [GainControl(0, "wellon")])

    assert me.options == ["Infantry on Wellon"]


def test_transit_diodes_spread_four_ground_forces_from_anywhere_and_keep_damage():
    board, me = owning("transit-diodes")
    board.place(me, "1 pds", "Wellon")
    board.place(me, "1 carrier, 1 mech, 4 infantry", "201")
    board.system("201").tokens.append(0)
    units.owned(board.game, 0, "mech")[0].damaged = True
    me.chooses("Transit Diodes")
    refusal(me, "damaged mech, 4 infantry in 201")
    me.chooses("damaged mech, 3 infantry in 201", "Wellon", "2 Wellon, Wren Terra")

    assert board.units(me, "Wellon") == "1 mech, 2 infantry and 1 PDS"
    assert board.units(me, "201") == "1 carrier and 1 infantry" and units.owned(board.game, 0, "mech")[0].damaged
    assert me.asked.topic == "turn" and not me.asked.exits


def test_the_algorithm_counts_as_red_and_skips_one_prerequisite_of_an_upgrade_only():
    board, me = owning("ai-development-algorithm")
    del board.game.cards["technologies:plasma-scoring"]
    me.does(answers.begin, [ChooseResearch(0)])
    assert "Duranium Armor" not in me.options and "War Sun" not in me.options
    me.chooses("Destroyer II")

    assert technology.owns(board.game, 0, "technologies:destroyer-ii")
    assert card(board, "ai-development-algorithm").exhausted
    me.does(answers.begin, [ChooseResearch(0)])
    assert "Carrier II" not in me.options


@pytest.mark.parametrize("way", ["Wellon", "AI Development Algorithm"])
def test_the_algorithm_and_a_specialty_are_alternatives(way):
    board, me = owning("ai-development-algorithm")
    board.place(me, "1 infantry", "Wellon")
    me.does(answers.begin, [ChooseResearch(0)])
    me.chooses("PDS II", way)

    assert board.planet("Wellon").exhausted == (way == "Wellon") != card(board, "ai-development-algorithm").exhausted


def test_the_algorithm_takes_one_off_production_for_each_upgrade():
    board, me = owning("ai-development-algorithm", "carrier-ii", "cruiser-ii")
    to_production(board)
    me.chooses("AI Development Algorithm", "carrier")

    assert "Pay 1 resource" in me.asked.text and card(board, "ai-development-algorithm").exhausted


@pytest.mark.parametrize("target", ["Wellon", "Sling Relay"])
def test_bio_stims_ready_a_specialty_planet_or_another_technology(target):
    board, me = owning("bio-stims", "sling-relay")
    board.place(me, "1 infantry", "Wellon")
    board.planet("Wellon").exhausted = board.planet("Arc Prime").exhausted = card(board, "sling-relay").exhausted = True
    me.chooses("tactical", "104")
    board.play_until("end")
    me.chooses("Bio-Stims")
    assert me.options == ["Wellon", "Sling Relay"]
    me.chooses(target)

    assert board.planet("Wellon").exhausted == (target != "Wellon") != card(board, "sling-relay").exhausted
    assert me.options == ["End turn"]


def test_psychoarchaeology_sells_a_specialty_and_still_uses_it_once():
    board, me = owning("psychoarchaeology")
    board.place(me, "1 infantry", "Wellon")
    board.place(me, "1 infantry", "Thibah")
    me.does(cardplay.play, "Psychoarchaeology")
    me.chooses("all")
    assert board.state(me).goods == 2 and board.planet("Wellon").exhausted and not board.game.acted

    me.does(answers.begin, [ChooseResearch(0)])
    assert "Graviton Laser System" in me.options and "Transit Diodes" not in me.options


def test_psychoarchaeology_leaves_a_ready_planet_ready_and_sells_nothing_outside_the_action_phase():
    board = Board("letnev", "xxcha", "yssaril", sets="pok", picks=None)
    board.teach(board.letnev, "psychoarchaeology")
    board.place(board.letnev, "1 infantry", "Wellon")
    with pytest.raises(Refused, match="cannot be played now"):
        board.letnev.does(cardplay.play, "Psychoarchaeology")
    board.letnev.does(answers.begin, [ChooseResearch(0)])
    board.letnev.chooses("Graviton Laser System")

    assert not board.planet("Wellon").exhausted


@pytest.mark.parametrize("manned", [True, False])
def test_scanlink_explores_a_planet_that_had_units_at_activation(manned):
    board, me = owning("scanlink-drone-network")
    board.leave_only(decks.EXPLORATION["industrial"], "industrial-relic-fragment")
    if manned:
        board.place(me, "1 pds", "Wellon")
    me.chooses("tactical", "101")
    assert ("Scanlink on Wellon" in me.options) == manned
    if manned:
        me.chooses("Wellon")

    assert len(cards.held(board.game, 0, "explorations")) == manned


def test_self_assembly_routines_add_a_mech_after_production_and_pay_for_each_one_destroyed():
    board, me = owning("self-assembly-routines")
    to_production(board)
    me.chooses("2 fighters", "ok", "Wren Terra")
    assert "1 mech" in board.units(me, "Wren Terra") and card(board, "self-assembly-routines").exhausted

    board.place(me, "2 mech", "Arc Prime")
    first, *rest = units.owned(board.game, 0, "mech")
    me.does(answers.begin, [*units.losses([first], Fate.REMOVED, "edit"), *units.losses(rest, Fate.DESTROYED, "edit")])
    assert board.state(me).goods == 2


def test_self_assembly_routines_need_a_use_of_production():
    _, me = owning("self-assembly-routines", "sling-relay")
    me.chooses("component", "Sling Relay", HOME, "fighter", "ok")

    assert me.asked.topic == "end"
