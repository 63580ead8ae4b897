"""The Universities of Jol-Nar."""

import pytest

from rules.commands import cardplay, editing
from rules.core import action_cards, adjacency, alliance_cards, technology
from rules.core.control import set_controller
from rules.engine.state import Zone
from tests.support.holding import give, lend
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
HIT, MISS = 10, 1


@pytest.mark.parametrize(("sets", "face"), [("pok", "leaders:ta-zern"), ("pok te", "leaders:agnlan-oln")])
def test_eight_technologies_unlock_rerolls_of_unit_abilities_but_not_of_combat(rolls, sets, face):
    table = Front("jol-nar", "yssaril", "yin", sets=sets, keeps=["antimass-deflectors", "plasma-scoring"])
    table.teach(table.a, "psychoarchaeology", "fleet-logistics", "transit-diodes")
    table.a.gets("shard")
    assert table.zone(face) is Zone.LOCKED
    table.a.does(editing.tech, 0, "predictive intelligence", None)
    assert table.zone(face) is Zone.PLAY

    table.place(table.a, "destroyer", "104")
    table.place(table.b, "carrier, 2 fighters", "104")
    rolls(9, 1, 9, 1, 10)  # the barrage, its one reroll, and a combat round
    table.activate("104")
    assert table.units(table.b, "104") == "1 carrier"


def test_it_rerolls_for_whoever_holds_the_alliance_card(rolls):
    table = Front(sets="pok")
    alliance_cards.give(table.game, "universities-of-jol-nar", table.b.seat)
    table.place(table.a, "cruiser", "104")
    table.place(table.b, "2 pds", "Tar'mann")
    table.activate("104")
    rolls(1, 1, 6, 1)
    table.b.chooses("fire")
    assert table.units(table.a, "104") == "nothing"


def jol_nar(**choices):
    return Front("jol-nar", "yssaril", "yin", **choices)


def studying(*factions, **choices):
    """The first player is about to play Technology."""
    picks = ("technology", "warfare", "trade", "leadership", "politics", "construction")
    return Front(*factions or ("jol-nar", "yssaril", "yin"), picks=picks, **choices)


def known(table, player):
    return {each.id for each in technology.owned(table.game, player.seat)}


def test_fragile_is_for_combat_rolls_only(rolls):
    table = jol_nar()
    table.place(table.a, "destroyer", "104")
    table.place(table.b, "carrier, fighter", "104")
    rolls(9, MISS, 9, HIT)
    table.activate("104")
    assert "(9, Fragile -1)" in table.said and table.units(table.b, "104") == "1 carrier"


def test_a_shield_paling_steadies_infantry_but_not_itself(rolls):
    table = jol_nar(sets="pok")
    table.place(table.a, "carrier, mech, infantry", "101")
    table.place(table.c, "infantry", "Wellon")
    table.planet("Darien").exhausted = True
    rolls(6, 8, MISS)
    table.activate("101")
    table.play_until("end")
    assert "mech on 7 (6, Fragile -1): 6 · infantry on 8: **8**" in table.heard()


@pytest.mark.parametrize(("first", "left"), [(9, "nothing"), (8, "2 carriers")])
def test_the_hylarim_scores_two_more_on_a_natural_nine(rolls, first, left):
    table = jol_nar()
    table.place(table.a, "flagship", "104")
    table.place(table.b, "3 carriers", "104")
    rolls(first, MISS, HIT, HIT, HIT)
    table.activate("104")
    assert table.units(table.b, "104") == left


def test_analytical_skips_a_prerequisite_of_anything_but_an_upgrade():
    table = studying()
    table.a.chooses("technology")
    assert "Hyper Metabolism" in table.a.options and "it needs" in refusal(table.a, "infantry ii")


def test_brilliant_follows_technology_with_its_primary():
    table = studying("yssaril", "jol-nar", "yin")
    table.planet("Jol").exhausted = table.planet("Nar").exhausted = True
    table.a.chooses("technology", "nothing")
    table.c.chooses("decline")
    table.b.chooses("follow", "hyper metabolism")
    assert "hyper-metabolism" in known(table, table.b) and table.state(table.b).strategy == 1


@pytest.mark.parametrize(("studied", "shared"), [("hyper metabolism", True), ("e-res siphons", False)])
def test_a_research_agreement_copies_a_generic_technology(studied, shared):
    table = studying()
    lend(table, table.b, "research-agreement")
    table.a.chooses("technology", studied)
    if shared:
        table.b.chooses("gain")
    assert ("hyper-metabolism" in known(table, table.b)) == shared
    assert table.game.cards["promissory-notes:research-agreement"].holder == (0 if shared else 1)


@pytest.mark.parametrize(("unit", "where", "gained"), [("carrier", "101", 4), ("infantry", "Wellon", 0)])
def test_e_res_siphons_need_ships_and_work_for_any_owner(unit, where, gained):
    table = jol_nar()
    table.teach(table.b, "e-res-siphons")
    table.place(table.b, unit, where)
    table.activate("101")
    assert table.state(table.b).goods == gained


def test_the_cylinder_joins_systems_for_one_activation():
    table = jol_nar()
    table.teach(table.a, "spatial-conduit-cylinder")
    table.place(table.a, "carrier", "301")
    table.place(table.a, "infantry", "Tar'mann")
    table.activate("104", "spatial conduit")
    assert table.system("301").id in adjacency.adjacent(table.game, table.system("104").id, 1)
    table.a.chooses("carrier")
    table.play_until("end")
    assert table.units(table.a, "104") == "1 carrier" and not table.game.lasting


def test_doctor_sucaban_pays_for_research_with_infantry():
    table = studying(sets="pok")
    table.place(table.a, "4 infantry", "Jol")
    table.a.chooses("technology", "nothing", "hyper metabolism")
    assert table.suggestion(table.a) == ["Remove infantry on Jol"] * 3
    table.a.accepts()
    table.a.accepts()
    assert table.units(table.a, "Jol") == "1 infantry" and "hyper-metabolism" in known(table, table.a)
    assert table.game.cards["leaders:doctor-sucaban"].exhausted


def test_doctor_sucaban_is_lent_ahead_for_one_paid_research():
    table = studying("sol", "jol-nar", "yin", sets="pok")
    table.place(table.a, "3 infantry", "Jord")
    table.b.does(cardplay.play, "doctor sucaban")
    table.b.chooses("sol")
    table.a.chooses("technology", "sarween", "plasma scoring", "2", "Jord")
    assert table.units(table.a, "Jord") == "1 infantry" and not table.game.lasting


def test_rin_replaces_technologies_all_at_once():
    table = jol_nar(sets="pok")
    give(table, table.a, "leaders:rin-the-masters-legacy")
    alliance_cards.give(table.game, "nekro-virus", 0)
    table.teach(table.a, "hyper-metabolism", "cruiser-ii")
    table.a.chooses("component", "rin")
    assert table.a.options == ["Hyper Metabolism", "Neural Motivator", "Sarween Tools"]
    table.a.chooses("neural", "x-89", "hyper")
    assert sorted(table.a.options) == ["Bio-Stims", "Dacxive Animators", "Psychoarchaeology"]
    table.a.chooses("bio-stims", "done")
    assert known(table, table.a) == {"x-89-bacterial-weapon", "bio-stims", "sarween-tools", "cruiser-ii"}
    assert not action_cards.hand(table.game, 0) and table.is_done


def test_specialized_compounds_pay_with_a_specialty_that_then_meets_no_prerequisite():
    table = studying(sets="all")
    give(table, table.a, "breakthroughs:specialized-compounds")
    set_controller(table.game, table.planet("Thibah"), 0)
    table.a.chooses("technology", "nothing", "exhaust thibah")
    assert "Gravity Drive" in table.a.options and not {"Fleet Logistics", "Carrier II", "Bio-Stims"} & {
        *table.a.options
    }
    table.a.chooses("gravity drive")
    assert "gravity-drive" in known(table, table.a) and table.planet("Thibah").exhausted
    assert not table.planet("Nar").exhausted


def test_brilliant_needs_a_token_to_be_spent():
    table = studying("winnu", "jol-nar", "yin", sets="codex1")
    lend(table, table.b, "acquiescence-codex1")
    table.state(table.b).goods, table.state(table.c).strategy = 1, 0
    table.a.chooses("technology")
    table.b.chooses("play")
    table.a.chooses("nothing")
    table.b.chooses("follow")
    assert "for 4 resources" in table.b.asked.text


def test_a_bonus_on_a_reroll_does_not_make_a_natural_nine(rolls):
    table = jol_nar(sets="pok")
    table.a.gets("crown of thalnos")
    table.place(table.a, "flagship", "104")
    table.place(table.b, "3 carriers", "104")
    rolls(7, MISS, 8, HIT, HIT, HIT)
    table.activate("104")
    assert table.units(table.b, "104") == "1 carrier"
