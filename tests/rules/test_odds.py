import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Refused, battle_odds, catalog
from rules.catalog.schema import Dice
from rules.core import fleets
from rules.core.odds import LOSS_ORDER, Fighter, Odds, describe, odds

SAMPLED = tomllib.loads((Path(__file__).parents[1] / "support/battle_odds.toml").read_text("utf-8"))["battle"]


def ship(hit, model="cruiser", dice=1, sustains=False, barrage=None):
    return Fighter(model, hit, dice, sustains, barrage)


def chances(result):
    return pytest.approx((result.attacker_wins, result.draw, result.defender_wins), abs=1e-7)


@pytest.mark.parametrize("battle", SAMPLED)
def test_the_odds_agree_with_another_calculator(battle):
    result = battle_odds(battle["attacker"], battle["defender"], battle["place"], battle["nebula"])
    assert dict(result) == pytest.approx(battle["odds"], abs=0.005)
    assert sum(result.values()) == pytest.approx(1)


def test_a_duel_of_cruisers():
    # Each hits 4 times in 10. Of the 64 rounds in 100 that end it, 24 go to each side and 16 to neither.
    assert chances(battle_odds({"cruiser": 1}, {"cruiser": 1})) == (24 / 64, 16 / 64, 24 / 64)


def test_a_nebula_helps_the_defenders_ships_only():
    assert chances(battle_odds({"cruiser": 1}, {"cruiser": 1}, nebula=True)) == (20 / 70, 20 / 70, 30 / 70)
    assert chances(battle_odds({"cruiser": 1}, {"pds": 1}, nebula=True)) == (0.5, 0.5, 0)
    troops = {"infantry": 2}
    assert battle_odds(troops, troops, "ground", nebula=True) == battle_odds(troops, troops, "ground")


def test_a_barrage_comes_before_the_first_round():
    # The fighter outlives two dice 64 times in 100, and then meets an equal: 16, 4 and 16 in 36.
    assert chances(battle_odds({"destroyer": 1}, {"fighter": 1})) == (0.36 + 0.64 * 4 / 9, 0.64 / 9, 0.64 * 4 / 9)


def test_a_barrage_kills_only_fighters_and_cannot_be_sustained():
    gunboat = [ship(11, "destroyer", barrage=Dice(1, 5))]
    escorted = [ship(1, "fighter"), ship(11, "dreadnought", sustains=True)]
    assert odds([*gunboat, ship(9)], escorted, barrage=True).attacker_wins == 1
    assert odds([*gunboat, ship(9)], escorted, barrage=False).defender_wins == 1
    assert odds(gunboat, [ship(9)], barrage=True).defender_wins == 1


def test_a_mech_that_is_bombarded_to_death_fires_no_cannon():
    # Three dice that hit on 3 score twice or more 896 times in 1000, and then nothing can touch the infantry.
    result = battle_odds({"war-sun": 1, "infantry": 1}, {"indomitus": 1}, "ground")
    assert result.attacker_wins > 0.896


def test_when_nobody_can_hit_the_attacker_has_to_leave():
    assert chances(odds([ship(11)], [ship(5, dice=0)], barrage=True)) == (0, 0, 1)


def test_a_stalemate_can_arise_midway():
    fleet = [ship(1, "fighter"), ship(12, "carrier")]
    assert chances(odds(fleet, fleet, barrage=False)) == (0, 0, 1)


def test_a_side_with_nothing_has_lost():
    assert chances(odds([ship(11)], [], barrage=True)) == (1, 0, 0)
    assert chances(odds([], [ship(11)], barrage=True)) == (0, 0, 1)
    assert chances(odds([], [], barrage=True)) == (0, 1, 0)


def test_every_unit_that_fights_has_a_place_in_the_loss_order():
    assert {unit.model for unit in catalog.units.values() if unit.combat} == set(LOSS_ORDER)


def rolls(dice):
    totals = {0: 1.0}
    for hit in [each.hit for each in dice if each for _ in range(each.dice)]:
        before, totals = totals, Counter()
        for total, chance in before.items():
            for face in range(1, 11):
                totals[total + (face >= hit)] += chance / 10
    return totals.items()


def after_hits(side, hits):
    side = list(side)
    for _ in range(hits):
        if tough := next((each for each in side if each.sustains), None):
            side[side.index(tough)] = ship(tough.hit, tough.model, tough.dice)
        else:
            side = side[1:]
    return tuple(side)


@cache
def attacker_wins(ours, theirs):
    """The same battle worked out naively, unit by unit."""
    if not (ours and theirs):
        return float(bool(ours))
    rounds = [
        (p * q, after_hits(ours, taken), after_hits(theirs, dealt))
        for dealt, p in rolls(Dice(each.hit, each.dice) for each in ours)
        for taken, q in rolls(Dice(each.hit, each.dice) for each in theirs)
        if dealt or taken
    ]
    return sum(p * attacker_wins(a, d) for p, a, d in rounds) / sum(p for p, _, _ in rounds) if rounds else 0.0


def after_barrage(side, hits):
    return side[min(hits, sum(each.model == "fighter" for each in side)) :]


HITS = st.integers(-1, 12)
FLEETS = st.lists(
    st.builds(ship, HITS, st.just("fighter"))
    | st.builds(
        ship, HITS, st.sampled_from(LOSS_ORDER[1:]), st.integers(0, 3), st.booleans(),
        st.none() | st.builds(Dice, HITS, st.integers(1, 3)),
    ),
    min_size=1,
    max_size=5,
    unique_by=lambda each: (each.model, each.hit if each.model == "fighter" else 0),
)  # fmt: skip


@settings(deadline=None, derandomize=True)
@given(FLEETS, FLEETS)
def test_the_odds_agree_with_a_naive_calculation(attackers, defenders):
    ours, theirs = (
        tuple(sorted(side, key=lambda each: (LOSS_ORDER.index(each.model), -each.hit)))
        for side in (attackers, defenders)
    )
    expected = sum(
        p * q * attacker_wins(after_barrage(ours, taken), after_barrage(theirs, dealt))
        for dealt, p in rolls(each.barrage for each in ours)
        for taken, q in rolls(each.barrage for each in theirs)
    )
    assert odds(attackers, defenders, barrage=True).attacker_wins == pytest.approx(expected, abs=1e-7)


def test_the_largest_armies_are_evenly_matched():
    result = battle_odds({"infantry": 50}, {"infantry": 50}, "ground")
    assert result["attacker_wins"] == pytest.approx(result.defender_wins, abs=1e-5)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"attacker": {"crusier": 1}}, "“crusier”. Did you mean cruiser"),
        ({"attacker": {"": 1}}, "no unit called"),
        ({"attacker": {"war-sun-ii": 1}}, "War Sun has no upgrade"),
        ({"attacker": {"cruiser": -1}}, "attacker's count of “cruiser”.*-1"),
        ({"defender": {"cruiser": 1.5}}, "defender's count of “cruiser”.*1.5"),
        ({"defender": {"cruiser": True}}, "whole number"),
        ({"defender": "2 cruisers"}, "defender must map units to counts"),
        ({"attacker": {"cruiser": 1, "cruiser-ii": 1}}, "both Cruiser I and Cruiser II"),
        ({"attacker": {"fighter": 10**12}}, "The most is 50"),
        ({"defender": {"dreadnought": 17}}, "Sustain Damage. The most is 16"),
        ({"place": "orbit"}, "space or ground, not “orbit”"),
        ({"place": "ground"}, "Neither side has ground forces"),
        ({"attacker": {}, "defender": {"cruiser": 0}}, "Neither side has ships"),
        ({"nebula": "no"}, "nebula must be true or false"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(Refused, match=cause):
        battle_odds(**{"attacker": {"cruiser": 1}, "defender": {"cruiser": 1}, **arguments})


def test_only_a_certainty_is_described_as_one():
    assert describe(Odds(0.62, 0.07, 0.31), "Sol", "Hacan") == "Sol 62% · Hacan 31% · draw 7%"
    assert describe(Odds(0.999, 0, 0.001), "Sol", "Hacan") == "Sol >99% · Hacan <1% · draw 0%"
    assert describe(Odds(1, 0, 0), "Sol", "Hacan") == "Sol 100% · Hacan 0% · draw 0%"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2x dread, 4 ff", "2 × Dreadnought, 4 × Fighter"),
        ("dread x2 4ff", "2 × Dreadnought, 4 × Fighter"),
        ("dread 2 ff 4", "2 × Dreadnought, 4 × Fighter"),
        ("carrier 2 inf", "1 × Carrier, 2 × Infantry"),
        ("cruiser II", "1 × Cruiser II"),
        ("3 cruiser 2 + pds2", "3 × Cruiser II, 1 × PDS II"),
        ("two upgraded cruisers", "2 × Cruiser II"),
        ("war sun warsun", "2 × War Sun"),
        ("carrier carrier dread", "2 × Carrier, 1 × Dreadnought"),
        ("3 destroyers and a flagship", "3 × Destroyer, 1 × Flagship"),
        ("dread, 2 damaged dreads", "1 × Dreadnought, 2 × damaged Dreadnought"),
        ("Sol flagship with 2 L1Z1X dreads", "1 × Genesis, 2 × Super-Dreadnought"),
        ("2 super dreads II", "2 × Super-Dreadnought II"),
    ],
)
def test_fleets_are_read_as_people_type_them(typed, meant):
    reading = fleets.read(typed)
    assert (", ".join(map(str, reading.squads)), reading.problems) == (meant, ())


def test_every_nickname_means_its_own_model():
    for model, nicknames in fleets.NICKNAMES.items():
        for nickname in nicknames:
            assert fleets.read(f"3 {nickname}").squads == (fleets.Squad(fleets.STANDARD[model], 3),)


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("2 bananas", "“bananas”"),
        ("🚀", "“🚀”"),
        ("2 c", "carrier or cruiser"),
        ("3", "3 of what?"),
        ("-2 ff", "whole number"),
        ("1.5 ff", "whole number"),
        ("damaged cruiser", "cannot be damaged"),
    ],
)
def test_what_is_not_understood_is_named_and_the_rest_is_kept(typed, problem):
    reading = fleets.read(f"2 dread, {typed}")
    assert [str(squad) for squad in reading.squads] == ["2 × Dreadnought"]
    assert problem in reading.problems[0]


@settings(deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(["2", "x", "ff", "ii", "damaged", "sol", " ", ","]) | st.text(max_size=3)))
def test_any_text_can_be_read(pieces):
    assert all(squad.count > 0 for squad in fleets.read("".join(pieces)).squads)
