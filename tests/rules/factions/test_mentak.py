"""The Mentak Coalition."""

import pytest

from rules.core import action_cards, units
from rules.engine import cards
from rules.engine.state import Zone
from tests.rules.test_trade import deal
from tests.support.holding import ally, give, lend
from tests.support.orders import order
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
HIT, MISS = 10, 1


def mentak(**choices):
    return Front("mentak", "yssaril", "yin", **choices)


def test_ambush_rolls_for_the_two_best_ships_without_modifiers(rolls):
    table = mentak()
    table.place(table.a, "2 cruisers, destroyer", "104")
    table.place(table.b, "carrier", "104")
    rolls(7, 6)
    table.activate("104", "ambush")
    assert "Ambush: cruiser on 7: **7** · cruiser on 7: 6" in table.said and table.units(table.b, "104") == "nothing"


@pytest.mark.parametrize(("answer", "dice"), [("one", [HIT]), ("pass", [HIT, MISS, MISS])])
def test_ambush_may_roll_one_die_or_none(rolls, answer, dice):
    table = mentak()
    table.place(table.a, "2 cruisers", "104")
    table.place(table.b, "carrier", "104")
    table.activate("104")
    rolls(*dice)
    table.a.chooses(answer)
    assert table.is_done and ("Ambush:" in table.said) == (answer == "one")


@pytest.mark.parametrize(("foe", "asked"), [("b", False), ("c", True)])
def test_always_ambushing_asks_only_against_the_van_hauge(rolls, foe, asked):
    table = mentak()
    order(table.a, always="ambush")
    table.place(table.a, "cruiser", "104")
    table.place(getattr(table, foe), "flagship", "104")
    rolls(*[HIT] * (not asked))
    table.activate("104")
    assert (table.topics == {0: "ambush"}) == asked


def test_the_heart_of_ixth_turns_an_ambush_die(rolls):
    table = Front("mentak", "sol", "yin", sets="all")
    table.a.gets("heart of ixth")
    table.place(table.a, "cruiser", "104")
    table.place(table.b, "carrier", "104")
    rolls(6)
    table.activate("104", "ambush", "make it 7")
    assert table.units(table.b, "104") == "nothing"


def test_an_attackers_assault_cannon_comes_before_ambush(rolls):
    table = Front("sol", "mentak", "yin")
    table.teach(table.a, "assault-cannon")
    table.place(table.a, "3 cruisers", "104")
    table.place(table.b, "cruiser", "104")
    table.activate("104")
    assert table.is_done and table.units(table.b, "104") == "nothing"


def test_a_defender_is_asked_before_ambushing_a_flagship(rolls):
    table = Front("sol", "mentak", "yin")
    table.place(table.a, "flagship", "104")
    table.place(table.b, "destroyer", "104")
    table.activate("104")
    rolls(9)
    table.b.chooses("ambush")
    assert table.topics == {0: "hits"}


def raided(held=0, **choices):
    """The first player is about to play Trade. Both others are the Mentak's neighbours."""
    picks = ("trade", "warfare", "technology", "leadership", "politics", "imperial")
    table = Front("yssaril", "mentak", "hacan", picks=picks, **choices)
    for player, where in zip(table.players, ("101", "102", "103"), strict=True):
        table.place(player, "carrier", where)
    table.state(table.a).goods, table.state(table.a).commodities = held, 1
    return table


def purses(table):
    return [table.state(each).goods for each in table.players]


@pytest.mark.parametrize(("answer", "after"), [("tg", [2, 1, 0]), ("commodity", [3, 1, 0]), ("pass", [3, 0, 0])])
def test_pillage_takes_a_trade_good_or_a_commodity(answer, after):
    table = raided()
    table.a.chooses("trade")
    table.b.chooses(answer)
    assert purses(table) == after


@pytest.mark.parametrize(("setting", "after"), [("always", [2, 1, 0]), ("never", [3, 0, 0])])
def test_pillage_follows_its_setting_without_a_wait(setting, after):
    table = raided()
    order(table.b, **{setting: "pillage"})
    table.a.chooses("trade")
    assert purses(table) == after and not table.b.asked


def test_always_pillaging_spares_an_ally():
    table = raided()
    ally(table, table.a, table.b)
    order(table.b, always="pillage")
    table.a.chooses("trade")
    assert purses(table) == [3, 0, 0] and not table.b.asked


def test_pillage_needs_a_neighbour():
    table = raided()
    table.clear(table.b)
    table.a.chooses("trade")
    assert not table.b.asked


@pytest.mark.parametrize(("held", "after"), [(4, [2, 2, 3]), (3, [2, 1, 3])])
def test_both_sides_of_a_deal_are_pillaged_if_they_have_three(held, after):
    table = raided(held)
    table.state(table.c).goods = 3
    order(table.b, always="pillage")
    deal(table.a, table.c, "1 tg")
    assert purses(table) == after


def test_a_promise_of_protection_works_only_face_up():
    table = raided(9)
    table.state(table.c).goods = 3
    order(table.b, always="pillage")
    lend(table, table.a, "promise-of-protection")
    deal(table.a, table.b, "1 tg")
    assert purses(table) == [7, 2, 3]
    table.a.chooses("component", "promise of protection")
    deal(table.a, table.c, "1 tg")
    assert purses(table) == [6, 3, 3]


def test_whoever_plays_a_trade_agreement_can_be_pillaged():
    table = raided()
    lend(table, table.c, "trade-agreement")
    table.a.chooses("trade")
    table.b.chooses("pass")
    table.c.chooses("play")
    table.b.chooses("tg")
    assert purses(table) == [3, 1, 2]


@pytest.mark.parametrize("holder", [1, 2])
def test_suffi_an_draws_for_her_holder_and_the_victim(holder):
    table = raided(sets="pok")
    give(table, table.players[holder], "leaders:suffi-an")
    cards.to_deck(table.game, "leaders:ssruu")
    table.a.chooses("trade")
    table.b.chooses("tg")
    table.players[holder].chooses("suffi an")
    while table.a.asked.topic != "players":
        table.a.accepts()
    assert [len(action_cards.hand(table.game, seat)) for seat in range(3)] == [1, holder == 1, holder == 2]


def test_mirror_computing_doubles_trade_goods():
    table = mentak()
    table.teach(table.a, "mirror-computing")
    table.planet("Moll Primus").exhausted, table.state(table.a).goods = True, 2
    table.place(table.a, "space dock", "Moll Primus")
    table.activate("301", "dreadnought")
    assert "at least 3" in refusal(table.a, "1 tg")
    table.a.chooses("2 tg")
    assert (table.units(table.a, "301"), table.state(table.a).goods) == ("1 dreadnought", 0)


def salvaging(rolls, *results):
    table = mentak(sets="pok")
    table.teach(table.a, "salvage-operations")
    table.place(table.a, "carrier", "104")
    table.place(table.a, "3 cruisers", "312")
    table.mark(table.a, "312")
    table.place(table.b, "cruiser", "104")
    rolls(*results)
    table.activate("104")
    return table


def test_salvage_builds_what_was_destroyed_too_late_for_the_commander(rolls):
    table = salvaging(rolls, HIT, MISS)
    assert table.a.options == ["Cruiser"]
    table.a.chooses("cruiser", "Moll Primus")
    assert table.units(table.a, "104") == "1 carrier and 1 cruiser" and table.state(table.a).goods == 1
    assert table.zone("leaders:sula-mentarion") is Zone.PLAY and table.is_done


@pytest.mark.parametrize(("results", "gained"), [((MISS, HIT), 1), ((HIT, HIT), 0)])
def test_salvage_pays_for_a_loss_but_not_for_a_draw(rolls, results, gained):
    table = salvaging(rolls, *results)
    assert table.state(table.a).goods == gained and table.is_done


def test_the_fourth_moon_denies_sustain_damage(rolls):
    table = mentak()
    table.place(table.a, "flagship", "104")
    table.place(table.b, "dreadnought", "104")
    rolls(HIT, MISS, MISS)
    table.activate("104")
    assert table.units(table.b, "104") == "nothing"


def test_moll_terminus_denies_it_against_space_cannon_too(rolls):
    table = Front("sol", "mentak", "yin", sets="pok")
    table.place(table.a, "carrier, mech", "101")
    table.place(table.b, "mech, pds", "Wellon")
    table.activate("101")
    table.b.chooses("hold")
    rolls(HIT)
    table.play_until("end")
    assert not units.owned(table.game, 0, "mech")


def test_sleeper_cell_copies_each_ship_that_the_opponent_loses(rolls):
    table = mentak(sets="pok")
    give(table, table.a, "leaders:ipswitch-loose-cannon")
    table.place(table.a, "cruiser", "104")
    table.place(table.b, "2 carriers", "104")
    table.activate("104")
    rolls(HIT, HIT, MISS, MISS)  # Ambush, and then a round in which the first copy fights
    table.a.chooses("purge", "ambush")
    assert table.units(table.a, "104") == "2 carriers and 1 cruiser" and not table.game.lasting


@pytest.mark.parametrize(
    ("upgraded", "prey", "reaches"), [(True, "carrier", True), (True, "fighter", False), (False, "carrier", False)]
)
def test_a_corsair_slips_past_ships_to_reach_a_fleet(upgraded, prey, reaches):
    table = mentak(sets="all")
    give(table, table.a, "breakthroughs:the-tables-grace")
    table.teach(table.a, *["cruiser-ii"] * upgraded)
    table.place(table.a, "cruiser", "301")
    table.place(table.c, "destroyer", "201")
    table.place(table.b, f"{prey}", "101")
    table.place(table.b, "space dock", "Wellon")
    for beside in ("202", "212"):
        table.place(table.c, "destroyer", beside)
    table.activate("101")
    assert (not table.is_done) == reaches
    assert units.stats(table.game, 0, "cruiser").name == ("Corsair" if upgraded else "Cruiser I")
    if reaches:
        table.a.chooses("cruiser")
        assert table.units(table.a, "301") == "nothing"


@pytest.mark.parametrize(
    ("objective", "held", "left"), [("amass-wealth", 7, 0), ("negotiate-trade-routes", 5, 0), ("amass-wealth", 6, 6)]
)
def test_mirror_computing_leaves_a_cost_in_trade_goods_as_it_is(objective, held, left):
    table = mentak(sets="pok", picks=("imperial", "warfare", "trade", "leadership", "politics", "construction"))
    table.teach(table.a, "mirror-computing")
    table.planet("Moll Primus").exhausted, table.state(table.a).goods = True, held
    for card in list(cards.within(table.game, "objectives", Zone.PLAY)):
        cards.to_deck(table.game, card.id)
    cards.put(table.game, f"objectives:{objective}", Zone.PLAY)
    table.a.chooses("imperial")
    table.play_until("follow")
    assert (table.state(table.a).goods, table.a.points) == (left, not left)


def test_a_salvaged_fighter_needs_room_once_the_combat_is_over(rolls):
    table = mentak()
    table.teach(table.a, "salvage-operations")
    table.place(table.a, "dreadnought, infantry", "104")
    table.place(table.b, "fighter", "104")
    rolls(HIT, MISS)
    table.activate("104", "fighter", "ok")
    assert "1 over your capacity" in table.a.asked.text
    table.a.chooses("fighter")
    assert table.units(table.a, "104") == "1 dreadnought and 1 infantry"
