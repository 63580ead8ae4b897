"""The Winnu."""

import pytest

from rules.commands import cardplay
from rules.core import adjacency, goods, technology
from rules.core.control import set_controller
from rules.engine import cards
from tests.support.board import Board
from tests.support.holding import give, lend
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
HIT, MISS = 10, 1


def winnu(**choices):
    table = Front("winnu", "sol", "yin", **choices)
    for card in cards.held(table.game, 0, technology.KIND):
        cards.to_deck(table.game, card.id)
    return table


def test_the_winnu_start_with_one_technology():
    (chosen,) = technology.owned(Board("winnu", "sol", "yin").game, 0)
    assert not chosen.prerequisites


def test_mecatol_costs_nothing_and_is_fortified_after_production():
    table = winnu()
    table.place(table.a, "carrier, infantry", "000")
    table.activate("000", "remove")
    table.play_until("structure")
    table.a.chooses("pds, space dock")
    assert table.units(table.a, "Mecatol Rex") == "1 infantry, 1 space dock and 1 PDS"
    assert table.a.points == 1 and not table.planet("Winnu").exhausted and table.is_done


def test_each_reclaimer_places_a_structure_within_the_planets_limit():
    table = winnu(sets="pok")
    set_controller(table.game, table.planet("Wellon"), 1)
    table.place(table.a, "carrier, 2 mechs", "101")
    table.activate("101")
    table.play_until("structure")
    table.a.chooses("space dock")
    assert table.a.options == ["PDS on Wellon"]
    table.a.chooses("pds")
    assert table.units(table.a, "Wellon") == "2 mechs, 1 space dock and 1 PDS"


def test_the_flagship_rolls_a_die_for_each_large_ship(rolls):
    table = winnu()
    table.place(table.a, "flagship", "104")
    table.place(table.b, "2 carriers, fighter", "104")
    rolls(MISS, MISS, HIT, HIT, HIT)
    table.activate("104")
    assert "flagship on 7: 1 1 →" in table.said


def test_the_first_acquiescence_swaps_strategy_cards():
    table = Board("sol", "winnu", "yin", picks=None)
    lend(table, table.sol, "acquiescence")
    table.play_until("reaction")
    table.sol.chooses("Construction for Trade")
    assert [table.game.cards[id].holder for id in ("strategy-cards:trade", "promissory-notes:acquiescence")] == [0, 1]


@pytest.mark.parametrize(("sets", "note"), [("codex1", "acquiescence-codex1"), ("all", "acquiescence-te")])
def test_a_later_acquiescence_follows_without_spending_or_placing_a_token(sets, note):
    table = winnu(sets=sets)
    lend(table, table.b, note)
    table.state(table.b).strategy = table.state(table.c).strategy = 0
    table.a.chooses("construction")
    table.b.chooses("play")
    table.a.chooses("none", "none")
    table.b.chooses("follow", "pds Jord")
    assert table.units(table.b, "Jord") == "1 PDS" and not table.system("307").tokens


def test_hegemonic_trade_policy_swaps_a_planets_values_for_the_turn():
    table = winnu()
    table.teach(table.a, "hegemonic-trade-policy")
    table.place(table.a, "space dock", "Winnu")
    table.activate("301", "hegemonic", "Winnu")
    assert "up to 6 units" in table.a.asked.text
    table.a.chooses("dreadnought", "Winnu", "end")
    assert table.units(table.a, "301") == "1 dreadnought"
    assert goods.worth(table.game, table.planet("Winnu"), "resources") == 3


@pytest.mark.parametrize("controls", [False, True])
def test_lazax_gate_folding_opens_wormholes_to_a_mecatol_that_is_not_theirs(controls):
    table = winnu()
    table.teach(table.a, "lazax-gate-folding")
    set_controller(table.game, table.planet("Mecatol Rex"), 0 if controls else None)
    table.place(table.a, "carrier", "318")
    assert table.system("000").id not in adjacency.adjacent(table.game, table.system("318").id, 0)
    table.a.chooses("tactical")
    assert (
        any("1 ship can reach" in each.detail for each in table.a.asked.options if "Mecatol" in each.label) != controls
    )
    table.a.chooses("000")
    assert table.is_done == controls


def test_the_map_marks_what_lies_beyond_the_folded_gate():
    table = winnu()
    table.teach(table.a, "lazax-gate-folding")
    table.place(table.a, "cruiser", "318")
    table.a.chooses("tactical")
    assert table.system("104").hex in table.a.asked.marks
    assert table.system("000").id not in adjacency.adjacent(table.game, table.system("318").id, 0)
    table.a.chooses("104", "cruiser")
    assert table.units(table.a, "104") == "1 cruiser"


@pytest.mark.parametrize(("controller", "placed"), [(0, "1 infantry"), (None, "nothing")])
def test_its_action_garrisons_mecatol(controller, placed):
    table = winnu()
    table.teach(table.a, "lazax-gate-folding")
    set_controller(table.game, table.planet("Mecatol Rex"), controller)
    table.a.chooses("component", "lazax")
    assert table.units(table.a, "Mecatol Rex") == placed and table.is_done


def test_berekar_takes_two_off_the_holders_own_production():
    table = winnu(sets="pok")
    table.place(table.a, "space dock", "Winnu")
    table.activate("301", "berekar", "cruiser")
    assert table.units(table.a, "301") == "1 cruiser" and not table.planet("Winnu").exhausted


def test_berekar_is_lent_ahead_for_one_production():
    table = winnu(sets="pok")
    give(table, table.b, "leaders:berekar-berekon")
    table.b.does(cardplay.play, "berekar")
    table.b.chooses("winnu")
    table.place(table.a, "space dock", "Winnu")
    table.activate("301", "cruiser")
    assert not table.planet("Winnu").exhausted and not table.game.lasting


def test_mathis_lets_only_those_chosen_follow_and_they_pay():
    table = winnu(sets="pok codex1")
    give(table, table.a, "leaders:mathis-mathinus")
    lend(table, table.b, "acquiescence-codex1")
    table.a.chooses("component", "mathis", "imperial", "sol")
    assert table.topics == {1: "follow"}
    table.b.chooses("follow")
    assert table.state(table.b).strategy == 1 and table.is_done


def test_those_whom_mathis_invites_are_asked_at_once():
    table = winnu(sets="pok")
    give(table, table.a, "leaders:mathis-mathinus")
    table.a.chooses("component", "mathis", "imperial", "p1, p2")
    assert table.topics == {1: "follow", 2: "follow"}
    table.c.chooses("follow")
    table.b.chooses("decline")
    assert [table.state(each).strategy for each in (table.b, table.c)] == [2, 1] and table.is_done


def test_a_free_replenish_from_mathis_is_still_given():
    table = winnu(sets="pok")
    give(table, table.a, "leaders:mathis-mathinus")
    table.a.chooses("component", "mathis", "trade", "yin", "nobody")
    assert [table.state(each).commodities for each in table.players] == [3, 0, 2]
    assert not table.game.cards["strategy-cards:trade"].exhausted and table.is_done


def test_imperator_punishes_each_support_for_the_throne(rolls):
    table = winnu(sets="all")
    give(table, table.a, "breakthroughs:imperator")
    for seat in (0, 2):
        give(table, table.b, cards.own_copy("promissory-notes:support-for-the-throne", seat))
    table.place(table.a, "cruiser", "104")
    table.place(table.b, "carrier", "104")
    rolls(5, MISS)
    table.activate("104")
    assert "Imperator +2" in table.said and table.units(table.b, "104") == "nothing"


@pytest.mark.parametrize("legendary", [True, False])
def test_imperator_speeds_one_ship_to_a_legendary_planet(legendary):
    table = winnu(sets="all", tiles={"101": "65"} if legendary else None)
    give(table, table.a, "breakthroughs:imperator")
    table.place(table.a, "2 carriers", "301")
    table.activate("101")
    if legendary:
        table.a.chooses("carrier")
    assert table.units(table.a, "101") == ("1 carrier" if legendary else "nothing")
