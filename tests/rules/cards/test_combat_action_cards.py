import pytest

from tests.support.battles import HIT, MISS, damage, damaged, deal, facing, invading, left
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
ALL = "pok codex1 te"


def test_direct_hit_comes_before_the_other_hits_which_are_then_chosen_again(rolls):
    table = facing("2 cruisers", "2 dreadnoughts, fighter")
    deal(table, table.a, "direct-hit", "direct-hit")
    rolls(HIT, HIT, HIT, MISS, MISS)
    table.activate("104")
    table.b.chooses("2 sustain dreadnought")
    assert damaged(table) == ["dreadnought"]
    table.a.chooses("direct hit")
    assert "has 1 hit left" in table.b.asked.text
    rolls(MISS, HIT)
    table.b.chooses("lose fighter")
    assert left(table) == ("nothing", "1 dreadnought") and not damaged(table)


@pytest.mark.parametrize("held", ["direct-hit", "sabotage"])
def test_a_direct_hit_that_is_not_played_leaves_the_plan_alone(rolls, held):
    table = facing("2 cruisers", "dreadnought, 2 fighters")
    deal(table, table.a, held)
    rolls(HIT, HIT, HIT, HIT, MISS)
    table.activate("104")
    table.b.accepts()
    table.a.chooses(*["pass"] * (held == "direct-hit"))
    assert table.is_done and left(table) == ("nothing", "1 dreadnought and 1 fighter")


def test_after_a_direct_hit_the_retreat_is_asked_again(rolls):
    table = facing("cruiser", "dreadnought, carrier", retreats=True)
    deal(table, table.a, "direct-hit")
    rolls(HIT, MISS, MISS)
    table.activate("104", "fight")
    table.b.chooses("fight", "sustain dreadnought")
    table.a.chooses("fight", "direct hit")
    assert table.topics == {0: "stance", 1: "stance"}


def test_direct_hit_is_not_offered_on_a_fleet_that_is_lost_anyway(rolls):
    table = facing("2 cruisers", "dreadnought")
    deal(table, table.a, "direct-hit")
    rolls(HIT, HIT, MISS)
    table.activate("104")
    assert table.is_done


def test_reflective_shielding_adds_to_the_hits_of_the_round(rolls):
    table = facing("3 cruisers, carrier", "dreadnought", sets=ALL)
    deal(table, table.b, "reflective-shielding")
    rolls(HIT, MISS, MISS, MISS, HIT)
    table.activate("104")
    table.a.chooses("carrier")
    table.b.chooses("sustain dreadnought", "reflective")
    assert table.a.asked.least == 3
    rolls(MISS, HIT)
    table.a.chooses("3 cruisers")
    assert left(table) == ("nothing", "1 dreadnought")


def test_reflective_shielding_hits_at_once_if_there_are_no_others(rolls):
    table = facing("2 cruisers", "dreadnought", sets=ALL)
    deal(table, table.b, "reflective-shielding")
    rolls(HIT, MISS, MISS)
    table.activate("104")
    table.b.chooses("sustain dreadnought", "reflective")
    assert left(table) == ("nothing", "1 dreadnought")


def test_courageous_to_the_end_follows_both_sides_losses_and_ignores_bonuses_and_sustain(rolls):
    table = facing("cruiser", "dreadnought, carrier, fighter")
    deal(table, table.a, "courageous-to-the-end")
    table.grant(table.a, "combat")
    rolls(HIT, HIT, MISS, MISS, 7, 6)
    table.activate("104")
    table.b.chooses("fighter")
    table.a.chooses("courageous")
    assert table.b.options == ["Dreadnought", "Carrier"]
    table.b.chooses("dreadnought")
    assert left(table) == ("nothing", "1 carrier")


def test_courageous_to_the_end_takes_neutral_ships_in_their_order(rolls):
    table = Front(sets=ALL)
    table.place(table.a, "cruiser", "104")
    table.place("neutral", "dreadnought, cruiser", "104")
    deal(table, table.a, "courageous-to-the-end")
    rolls(MISS, HIT, HIT, HIT, MISS)
    table.activate("104", "courageous")
    assert table.units("neutral", "104") == "1 dreadnought"


@pytest.mark.parametrize("first", ["repairs", "pass"])
def test_emergency_repairs_as_a_round_starts_or_the_combat_ends(rolls, first):
    table = facing("dreadnought, mech", "cruiser", sets="pok")
    damage(table, "dreadnought", "mech")
    deal(table, table.a, "emergency-repairs")
    rolls(HIT, MISS)
    table.activate("104", first, *["repairs"] * (first == "pass"))
    assert not damaged(table) and "repairs 1 dreadnought and 1 mech" in table.heard()


def test_fighter_prototype_is_for_fighters_in_the_first_round(rolls):
    table = facing("carrier, fighter", "cruiser")
    deal(table, table.a, "fighter-prototype")
    rolls(8, 6, MISS, MISS, 8, MISS, HIT, MISS, MISS)
    table.activate("104", "prototype")
    assert table.heard().count("fighter on 7 (9, Fighter Prototype +2)") == 1 and "Round 3" in table.said


@pytest.mark.parametrize("answers", [["2 misses"], ["choose", "ok"]])
def test_fire_team_rerolls_with_the_same_bonus(rolls, answers):
    table = invading("3 infantry", "3 infantry")
    deal(table, table.a, "fire-team")
    table.grant(table.a, "combat")
    rolls(HIT, MISS, MISS, 7, 7, MISS, MISS, MISS)
    table.activate("104", "3 infantry", *answers)
    assert left(table, "Tar'mann") == ("3 infantry", "nothing")


def test_intercept_holds_a_retreat_for_one_round(rolls):
    table = facing("cruiser", "cruiser", retreats=True)
    deal(table, table.a, "intercept")
    rolls(*[MISS] * 4)
    table.activate("104", "fight")
    table.b.chooses("retreat")
    table.a.chooses("intercept", "fight")
    assert left(table) == ("1 cruiser", "1 cruiser")
    table.b.chooses("retreat")
    assert table.units(table.b, "103") == "1 cruiser"


def test_rout_makes_the_attacker_leave(rolls):
    table = facing("cruiser", "cruiser", retreats=True, sets="pok")
    deal(table, table.b, "rout")
    rolls(MISS, MISS)
    table.activate("104", "fight")
    table.b.chooses("retreat", "rout")
    assert (left(table), table.units(table.a, "105")) == (("nothing", "1 cruiser"), "1 cruiser")


@pytest.mark.parametrize(("holder", "retreats"), [(0, True), (1, False)])
def test_rout_is_for_a_defender_whose_opponent_can_leave(rolls, holder, retreats):
    table = facing("cruiser", "cruiser", retreats=retreats, sets="pok")
    deal(table, table.players[holder], "rout")
    rolls(HIT, HIT)
    table.activate("104", *["fight"] * retreats)
    table.b.chooses(*["fight"] * retreats)
    assert table.is_done


def test_salvage_turns_the_losers_commodities_into_trade_goods(rolls):
    table = facing("cruiser", "cruiser")
    table.state(table.b).commodities = 3
    deal(table, table.a, "salvage")
    rolls(HIT, MISS)
    table.activate("104", "salvage")
    assert (table.state(table.a).goods, table.state(table.b).commodities) == (3, 0)


@pytest.mark.parametrize(("goods", "known", "offered"), [(4, True, True), (3, True, False), (4, False, False)])
def test_reveal_prototype_needs_the_resources_and_the_prerequisites(rolls, goods, known, offered):
    table = facing("cruiser", "cruiser", sets="pok")
    for planet in table.game.planets.values():
        planet.exhausted = True
    table.state(table.a).goods = goods
    table.teach(table.a, "neural-motivator", *["ai-development-algorithm"] * known)
    deal(table, table.a, "reveal-prototype")
    rolls(6 if offered else HIT, MISS)
    table.activate("104", *["reveal"] * offered)
    while not table.is_done:
        table.a.accepts()
    assert ("researches **Cruiser II**" in table.heard()) == offered
    assert (left(table)[1], table.state(table.a).goods) == ("nothing", 0 if offered else goods)


def test_waylay_lets_a_barrage_hit_ships_which_may_sustain(rolls):
    table = facing("destroyer", "dreadnought, carrier", sets="pok")
    deal(table, table.a, "waylay")
    table.activate("104")
    assert "about to roll" in table.a.asked.text
    rolls(HIT, HIT, MISS, HIT)
    table.a.chooses("waylay")
    table.b.accepts()
    assert (left(table), damaged(table)) == (("nothing", "1 dreadnought"), ["dreadnought"])


def test_scramble_frequency_rerolls_every_die(rolls):
    table = invading("cruiser", "2 pds", fleet="destroyer", sets=ALL)
    deal(table, table.a, "scramble-frequency")
    rolls(HIT, MISS, MISS, MISS)
    table.activate("104")
    table.b.chooses("fire")
    table.a.chooses("scramble")
    assert table.is_done and left(table)[0] == "1 cruiser and 1 destroyer"


@pytest.mark.parametrize(("garrison", "holders"), [(None, (0, [])), ("infantry", (1, [0]))])
def test_crash_landing_saves_one_ground_force(rolls, garrison, holders):
    table = facing("carrier, 2 infantry", "cruiser", sets=ALL)
    table.place(table.b, garrison or "infantry", "Tar'mann")
    if not garrison:
        table.remove(table.b, "104", "infantry")
    deal(table, table.a, "crash-landing")
    rolls(MISS, HIT)
    table.activate("104", "crash")
    planet = table.planet("Tar'mann")
    assert (planet.controller, planet.coexisting) == holders
    assert (table.units(table.a, "Tar'mann"), left(table)[0]) == ("1 infantry", "nothing")


def test_crash_landing_is_not_for_mecatol_rex(rolls):
    table = Front(sets=ALL)
    table.place(table.a, "carrier, infantry", "000")
    table.place(table.b, "cruiser", "000")
    deal(table, table.a, "crash-landing")
    rolls(MISS, HIT)
    table.activate("000")
    assert table.is_done
