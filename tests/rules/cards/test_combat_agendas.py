import pytest

from rules.core import action_cards, research, units
from rules.engine import answers, cards, hooks
from rules.engine.state import Zone
from tests.support.agendas import enact
from tests.support.battles import HIT, MISS, damaged, deal, facing, invading, left
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811


def test_the_crown_of_thalnos_rerolls_with_no_bonus_and_destroys_what_fails(rolls):
    table = facing("2 cruisers", "carrier")
    enact(table, "the-crown-of-thalnos", table.a)
    rolls(MISS, MISS, 7, 6, MISS)
    table.activate("104", "2 cruisers")
    assert left(table) == ("1 cruiser", "nothing")


@pytest.mark.parametrize(("answer", "dice", "stays"), [("none", [], "1 war sun"), ("war sun", [2, 2], "nothing")])
def test_under_the_law_an_earlier_hit_saves_no_unit(rolls, answer, dice, stays):
    table = facing("war sun", "carrier")
    enact(table, "the-crown-of-thalnos", table.a)
    rolls(HIT, MISS, MISS, *dice, MISS)
    table.activate("104", answer)
    assert left(table) == (stays, "nothing")


def test_prophecy_of_ixth_helps_its_owners_fighters(rolls):
    table = facing("carrier, fighter", "cruiser")
    enact(table, "prophecy-of-ixth", table.a)
    rolls(8, 8, MISS)
    table.activate("104")
    assert "fighter on 8 (9, Prophecy of Ixth +1): **8** → **1 hit**" in table.said


@pytest.mark.parametrize(("order", "kept"), [("2 fighters", True), ("fighter, infantry", False), ("nothing", True)])
def test_prophecy_of_ixth_goes_after_a_production_without_two_fighters(order, kept):
    table = Front()
    table.place(table.a, "dock", "Arretze")
    enact(table, "prophecy-of-ixth", table.a)
    table.activate("301", order)
    table.play_until("end")
    assert bool(table.laws) == kept


@pytest.mark.parametrize(("dice", "points"), [((HIT, MISS), (1, 0)), ((MISS, HIT), (0, 1)), ((HIT, HIT), (0, 1))])
def test_the_shard_of_the_throne_goes_to_whoever_beats_its_owner(rolls, dice, points):
    table = facing("cruiser", "cruiser")
    enact(table, "shard-of-the-throne", table.b)
    rolls(*dice)
    table.activate("104")
    assert (table.a.points, table.b.points) == points
    assert table.game.cards["agendas:shard-of-the-throne"].holder == points.index(1)


def test_discarding_the_shard_costs_no_point():
    table = Front()
    enact(table, "shard-of-the-throne", table.b)
    enact(table, "judicial-abolishment", "shard")
    assert (table.laws, table.b.points) == ([], 1)


def test_published_schematics_take_sustain_damage_from_every_war_sun(rolls):
    table = facing("cruiser", "war sun", "hacan", "muaat", "yin")
    enact(table, "publicize-weapon-schematics")
    rolls(HIT, HIT, MISS, MISS)
    table.activate("104")
    assert left(table) == ("nothing", "nothing")


@pytest.mark.parametrize("known", [True, False])
def test_published_schematics_waive_prerequisites_once_anyone_has_the_technology(known):
    table = Front("hacan", "muaat", "yin")
    table.teach(table.b, *["prototype-war-sun-ii"] * known)
    enact(table, "publicize-weapon-schematics")
    table.move(0, lambda game: answers.begin(game, 0, [research.ChooseResearch(0)]))
    if known:
        table.a.chooses("war sun", "ignore")
        assert "researches **War Sun**" in table.said
    else:
        assert "it needs" in refusal(table.a, "war sun")


def test_rejected_schematics_cost_the_owners_of_the_technology_their_cards():
    table = Front("hacan", "muaat", "yin")
    table.teach(table.a, "war-sun")
    deal(table, table.a, "bunker", "disable")
    deal(table, table.b, "parley")
    enact(table, "publicize-weapon-schematics", "against")
    assert [len(action_cards.hand(table.game, seat)) for seat in (0, 1)] == [0, 1]


def test_articles_of_war_leave_a_mech_only_sustain_damage(rolls):
    table = invading("infantry", "mech", "hacan", "xxcha", "sol", sets="pok")
    assert hooks.has(table.game, 2, "units:zs-thunderbolt-m2")
    enact(table, "articles-of-war")
    assert not hooks.has(table.game, 2, "units:zs-thunderbolt-m2") and hooks.has(table.game, 2, "units:genesis")
    rolls(HIT, HIT)
    table.activate("104", "infantry")  # with no Space Cannon
    table.c.chooses("pass")  # Sol's agent
    table.b.chooses("sustain mech")
    assert damaged(table) == ["mech"]
    enact(table, "judicial-abolishment", "articles")
    assert units.stats(table.game, 1, "mech").space_cannon


def test_rejected_articles_of_war_pay_those_who_voted_for_them():
    table = Front(sets="pok")
    enact(table, "articles-of-war", "against", hacan="for", yin="against")
    assert [table.state(player).goods for player in table.players] == [3, 0, 0]


def test_under_articles_of_war_an_eidolon_maximum_is_still_the_only_mech():
    table = Front("naaz-rokha", "yssaril", "yin", sets="pok te")
    table.place(table.a, "4 mechs", "Tar'mann")
    cards.put(table.game, "breakthroughs:absolute-synergy", Zone.PLAY, 0)
    enact(table, "articles-of-war")
    table.activate("000", "combine")
    assert (table.units(table.a, "Tar'mann"), units.reinforcements(table.game, 0, "mech")) == ("1 mech", 0)
