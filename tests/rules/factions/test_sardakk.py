"""Sardakk N'orr."""

import pytest

from rules.commands.standing import reactions
from rules.core import technology
from rules.engine.state import Zone
from tests.support.fights import HIT, MISS, in_space, offer, on_the_ground, seated, wake
from tests.support.holding import give, lend
from tests.support.tactics import rolls  # noqa: F401

# ruff: noqa: F811


def test_unrelenting_and_the_flagship_add_to_combat_rolls_only(rolls):
    table = in_space("sardakk", "flagship, destroyer", "hacan", "cruiser, fighter")
    rolls(8, 8, 4, 5, 7, MISS, MISS)
    table.activate("104")
    assert table.is_done and "flagship on 5 (6, Unrelenting +1)" in table.heard()
    assert "destroyer on 7" in table.heard() and "Barrage: destroyer on 9:" in table.heard()


def test_each_exotrireme_ii_can_take_two_ships_with_it(rolls):
    table = in_space("sardakk", "2 dreadnoughts, carrier", "hacan", "3 dreadnoughts")
    table.teach(table.a, "exotrireme-ii")
    rolls(*[MISS] * 6)
    table.activate("104", "destroy")
    table.a.accepts()
    table.a.chooses("destroy")
    table.a.accepts()
    assert (table.units(table.a, "104"), table.units(table.b, "104")) == ("1 carrier", "nothing")


def test_an_exotrireme_ii_cannot_catch_a_retreat(rolls):
    table = in_space("sardakk", "dreadnought", "hacan", "cruiser")
    table.teach(table.a, "exotrireme-ii")
    table.place(table.b, "cruiser", "000")
    table.activate("104")
    rolls(MISS, MISS)
    table.b.chooses("retreat")
    assert table.is_done and table.units(table.b, "000") == "2 cruisers"


def test_exotriremes_and_devotion_take_turns(rolls):
    table = in_space("sardakk", "2 dreadnoughts", "yin", "3 cruisers")
    table.teach(table.a, "exotrireme-ii")
    rolls(*[MISS] * 5)
    table.activate("104", "destroy")
    table.a.accepts()
    assert table.awaited == [table.b]
    table.b.chooses("pass")
    assert table.awaited == [table.a]


def test_the_particle_weave_answers_a_hit_in_any_hands(rolls):
    table = on_the_ground("hacan", "2 infantry", "yssaril", "infantry")
    table.teach(table.a, "valkyrie-particle-weave")
    rolls(MISS, MISS, MISS, MISS, MISS, HIT)
    table.activate("101", "2 infantry")
    assert table.units(table.a, "Wellon") == "1 infantry" and table.planet("Wellon").controller == 0


def test_the_exoskeletons_hit_joins_those_of_the_roll(rolls):
    table = on_the_ground("sardakk", "mech", "hacan", "2 infantry", sets="pok")
    rolls(HIT, HIT, MISS)
    table.activate("101", "mech", "sustain mech")
    assert table.planet("Wellon").controller == 0


def test_tekklar_legion_turns_the_norrs_bonus_against_them(rolls):
    table = on_the_ground("hacan", "infantry", "sardakk", "infantry")
    lend(table, table.a, "tekklar-legion")
    rolls(MISS, 7, 7, 7)
    table.activate("101", "infantry", "tekklar")
    assert table.planet("Wellon").controller == 0 and not table.game.lasting
    assert table.game.cards["promissory-notes:tekklar-legion"].holder == 1


def test_tro_reinforces_whoever_took_the_action():
    table = seated("hacan", "sardakk", sets="pok")
    wake(table, table.b, "tro")
    offer(table.b, "t'ro", "hacan")
    table.place(table.a, "infantry", "Wellon")
    table.activate("101")
    table.b.chooses("t'ro")
    assert table.units(table.a, "Wellon") == "3 infantry"


@pytest.mark.parametrize(("lands", "holder"), [("infantry", 0), ("nothing", 1)])
def test_shval_skips_to_the_landing_and_gives_up_the_ships(lands, holder):
    table = seated("sardakk", "hacan", sets="pok")
    hero = wake(table, table.a, "shval-harbinger")
    table.place(table.a, "dreadnought, carrier, 2 infantry", "201")
    table.place(table.b, "war sun", "101")
    table.place(table.b, "pds", "Wellon")
    table.activate("101", "dreadnought, carrier", "2 infantry", "purge", lands)
    if holder == 0:
        table.b.chooses("hold")
    assert (table.units(table.a, "101"), table.units(table.b, "101")) == ("nothing", "1 war sun")
    assert table.is_done and table.planet("Wellon").controller == holder and table.zone(hero) is Zone.PURGED


@pytest.mark.parametrize("qualified", [False, True])
def test_supremacy_rewards_a_victory(rolls, qualified):
    table = in_space("sardakk", "cruiser", "hacan", "cruiser", sets="te")
    give(table, table.a, "breakthroughs:norr-supremacy")
    table.teach(table.a, *["neural-motivator", "dacxive-animators"] * qualified)
    rolls(HIT, MISS)
    table.activate("104", "research" if qualified else "3/3/2")
    assert technology.owns(table.game, 0, "technologies:infantry-ii") == qualified
    assert table.is_done and sum(table.sheet(table.a)) == 8 - qualified


@pytest.mark.parametrize(("holder", "there"), [(0, "3 infantry"), (1, "1 infantry")])
def test_an_order_to_use_tro_always_helps_no_opponent(holder, there):
    table = seated("hacan", "sardakk", sets="pok")
    player = table.players[holder]
    player.does(reactions.set_use, wake(table, player, "tro"), reactions.ALWAYS)
    table.place(table.a, "infantry", "Wellon")
    table.activate("101")
    assert table.is_done and table.units(table.a, "Wellon") == there
