import pytest

from benchmarks import combat_agreement
from rules.core import tokens, units
from rules.core.tactical import combat
from rules.core.tactical.action import Activation, EndTacticalAction
from rules.core.tactical.combat import Combat, EndCombat
from rules.core.tactical.volleys import Volley
from rules.core.turns import TurnOver
from rules.engine.records import TRIGGERS, Timing
from rules.engine.state import Lasting
from tests.support.battles import left
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
clause = pytest.mark.clause
HIT, MISS = 10, 1


def facing(attackers, defenders, **choices):
    """Both fleets are at 104, far from any home, so nobody has a retreat until a test gives them one."""
    table = Front(**choices)
    table.place(table.a, attackers, "104")
    if defenders:
        table.place(table.b, defenders, "104")
    return table


@pytest.fixture
def after(monkeypatch):
    """`after(table, Record, effect)` gives the first player a card with that compulsory ability."""

    def hook(table, kind, effect):
        face = f"core:{kind.__name__}"
        monkeypatch.setitem(TRIGGERS, (kind, Timing.AFTER), {face: lambda game, source, record: effect(game, record)})
        table.game.lasting.append(Lasting(face, 0, "phase"))

    return hook


@pytest.mark.parametrize("battle", combat_agreement.BATTLES)
def test_the_engines_battles_agree_with_the_odds(battle):
    # A sound engine is over 4 standard errors out, in any of the 60 figures, for under 1 seed in 200.
    assert combat_agreement.compare(battle, 60)[1] < combat_agreement.SIGMAS


@clause("core-tactical.3", "core-combat.2", "core-combat.6", "core-combat.7", "core-combat.9")
def test_the_attacker_rolls_first_and_ships_that_die_have_fired(rolls):
    table = facing("cruiser", "cruiser")
    rolls(7, 6)
    table.activate("104")
    assert left(table) == ("1 cruiser", "nothing")
    assert "cruiser on 7: **7** → **1 hit**" in table.said
    assert "38% · Yssaril (p1) 38% · draw 25%" in table.said.replace("37%", "38%")
    table = facing("cruiser", "cruiser")
    rolls(HIT, HIT)
    table.activate("104")
    assert left(table) == ("nothing", "nothing")
    assert "is a draw" in table.said


@clause("core-combat.6", "core-combat.7", "core-combat.8")
def test_a_war_sun_rolls_three_dice_and_troops_in_space_take_no_part(rolls):
    table = facing("war sun", "carrier, 2 infantry")
    rolls(2, 2, 2, MISS, 3, MISS, MISS, MISS)
    table.activate("104")
    assert "Round 2" in table.said
    assert left(table) == ("1 war sun", "nothing")


@clause("core-combat.3")
def test_a_barrage_comes_once_and_kills_only_fighters(rolls):
    table = facing("destroyer", "dreadnought, fighter")
    rolls(HIT, HIT, MISS, MISS, MISS, HIT)
    table.activate("104")
    assert left(table) == ("nothing", "1 dreadnought")
    assert "sustains" not in table.said


@clause("core-combat.4")
def test_the_barrage_of_a_destroyer_ii_can_end_the_combat(rolls):
    table = facing("destroyer", "3 fighters")
    table.teach(table.a, "destroyer-ii")
    table.place(table.b, "dock", "Tar'mann")
    rolls(6, 6, 6)
    table.activate("104")
    assert "wins the space combat" in table.said
    assert "Round 1" not in table.said


@clause("core-combat.1", "core-tactical.6")
def test_windows_open_in_order_and_a_retreats_token_is_no_activation(rolls, after):
    table = facing("destroyer", "cruiser")
    table.place(table.b, "infantry", "Thibah")
    for kind in (Activation, Combat, EndCombat, EndTacticalAction, TurnOver):
        after(table, kind, lambda game, record: game.tell(f"<{type(record).__name__}>"))
    rolls(MISS, MISS, MISS, MISS)
    table.activate("104")
    table.b.chooses("retreat")
    table.a.chooses("end")
    order = ["<Activation>", "<Combat>", "Barrage", "retreats", "<EndCombat>", "<EndTacticalAction>", "<TurnOver>"]
    assert sorted(order, key=table.heard().index) == order
    assert table.heard().count("<Activation>") == 1


@clause("core-rolls.2")
def test_a_die_changed_straight_after_the_roll_stands(rolls, after):
    def reroll(game, volley):
        if volley.seat == 0:
            volley.shots[0].results = [HIT]

    table = facing("cruiser", "cruiser")
    after(table, Volley, reroll)
    rolls(MISS, MISS)
    table.activate("104")
    assert left(table) == ("1 cruiser", "nothing")


@clause("core-rolls.1", "core-anomalies.5")
def test_a_nebula_and_combat_bonuses_count_for_combat_rolls_only(rolls):
    table = facing("carrier, fighter", "destroyer", tiles={"104": "42"})
    table.grant(table.b, "combat")
    rolls(8, 8, 8, 8, 7, 8, 7)
    table.activate("104")
    assert "Barrage: destroyer on 9: 8 8 → **0 hits**" in table.said
    assert "destroyer on 7 (9, by hand +1, nebula +1): **7**" in table.said
    table.a.accepts()
    assert left(table) == ("nothing", "1 destroyer")


@clause("core-sustain.1", "core-sustain.3")
def test_damage_cancels_one_hit_and_lasts_until_the_status_phase(rolls):
    table = facing("dreadnought", "cruiser")
    rolls(MISS, HIT)
    table.activate("104")
    assert table.a.options == ["Sustain on dreadnought", "Lose dreadnought"]
    rolls(5, MISS)
    table.a.accepts()
    assert [unit.damaged for unit in table.game.units.values()] == [True]
    table.end_action_phase()
    table.play_until("strategy")
    assert [unit.damaged for unit in table.game.units.values()] == [False]


@clause("core-sustain.1")
def test_a_damaged_ship_cannot_sustain_again(rolls):
    table = facing("dreadnought", "cruiser")
    rolls(MISS, HIT, MISS, HIT)
    table.activate("104")
    table.a.accepts()
    assert left(table) == ("nothing", "1 cruiser")


def test_of_two_damaged_ships_the_fresher_damage_is_lost(rolls):
    table = facing("2 dreadnoughts", "2 cruisers")
    older = next(iter(table.game.units))
    table.game.units[older].damaged = True
    rolls(HIT, HIT, HIT, HIT)
    table.activate("104")
    table.a.accepts()
    assert list(table.game.units) == [older]


def test_both_sides_assign_hits_at_once(rolls):
    table = facing("cruiser, destroyer", "cruiser, carrier")
    rolls(MISS, MISS, HIT, MISS, HIT, MISS)
    table.activate("104")
    assert table.topics == {0: "hits", 1: "hits"}
    table.b.chooses("cruiser")
    assert left(table) == ("1 cruiser and 1 destroyer", "1 carrier and 1 cruiser")
    rolls(HIT, MISS)
    table.a.accepts()
    assert left(table) == ("1 cruiser", "nothing")


@clause("core-capacity.6")
def test_fighters_alone_can_win_and_are_then_removed(rolls):
    table = facing("carrier, fighter", "cruiser")
    rolls(MISS, MISS, HIT, HIT, MISS)
    table.activate("104")
    table.a.chooses("carrier")
    assert "Hacan (p0) wins" in table.said
    assert left(table) == ("nothing", "nothing")


@clause("scar.1")
def test_no_unit_ability_works_in_a_scar(rolls):
    table = facing("dreadnought, destroyer", "cruiser, dreadnought", tiles={"104": "116"}, sets="pok te")
    table.teach(table.c, "pds-ii")
    table.place(table.c, "pds", "Thibah")
    table.place(table.b, "pds, infantry", "Lemox")
    rolls(HIT, HIT, MISS, MISS)
    table.activate("104")
    assert left(table) == ("1 dreadnought and 1 destroyer", "nothing")
    assert table.is_done


@clause("neutral.2", "neutral.3", "neutral.4", "neutral.5")
def test_neutral_ships_fight_by_themselves(rolls):
    table = facing("war sun", None)
    table.place("neutral", "dreadnought, carrier, cruiser, destroyer", "104")
    table.place("neutral", "cruiser", "103")
    table.place("neutral", "pds", "Tar'mann")
    rolls(MISS, *[MISS] * 3, *[HIT] * 3, HIT, *[MISS] * 3)
    table.activate("104")
    assert "Neutral, Space Cannon" in table.said
    assert "Neutral, Anti-Fighter Barrage" in table.said
    assert table.topics == {0: "hits"}
    rolls(*[HIT] * 3, MISS, MISS)
    table.a.accepts()
    assert "Neutral sustains damage on 1 dreadnought and loses 1 cruiser and 1 destroyer" in table.heard()
    assert table.units("neutral", "104") == "nothing"


@clause("core-cannon.1", "core-cannon.2", "core-rolls.3")
def test_cannons_fire_from_the_active_player_clockwise_and_others_aim_only_at_them(rolls):
    table = Front()
    table.teach(table.c, "pds-ii")
    table.place(table.a, "2 cruisers", "202")
    table.place(table.b, "cruiser", "202")
    table.place(table.a, "pds", "Starpoint")
    table.place(table.b, "2 pds", "New Albion")
    table.place(table.c, "pds", "Wellon")
    table.activate("202")
    assert [player.options for player in table.players] == [["Fire at Yssaril (p1)"], *[["Fire at Hacan (p0)"]] * 2]
    table.c.chooses("hold")
    table.b.chooses("fire")
    rolls(6, 6, 5)
    table.a.chooses("fire")
    assert (table.units(table.a, "202"), table.units(table.b, "202")) == ("1 cruiser", "nothing")
    assert table.is_done


@clause("core-cannon.4", "core-capacity.7", "core-sustain.2")
def test_cannon_hits_are_assigned_and_capacity_checked_before_the_next_shot(rolls):
    table = facing("dreadnought, carrier, 4 fighters", None)
    table.teach(table.c, "pds-ii")
    table.place(table.b, "2 pds", "Tar'mann")
    table.place(table.c, "pds", "Thibah")
    table.activate("104")
    table.b.chooses("fire")
    rolls(HIT, HIT, HIT)
    table.c.chooses("fire")
    table.a.chooses("sustain dreadnought, lose carrier")
    assert left(table)[0] == "1 dreadnought and 1 fighter"
    table.a.chooses("fighter")
    assert left(table)[0] == "1 dreadnought"


@clause("core-cannon.4")
def test_a_wipe_out_by_cannon_is_no_combat_and_later_cannons_stay_silent(rolls):
    table = facing("cruiser", "cruiser")
    table.teach(table.c, "pds-ii")
    table.place(table.b, "pds", "Tar'mann")
    table.place(table.c, "pds", "Thibah")
    table.activate("104")
    table.c.chooses("fire")
    rolls(HIT)
    table.b.chooses("fire")
    assert table.is_done
    assert "combat" not in table.said


@clause("core-cannon.3", "core-adjacency.2")
def test_only_a_pds_ii_reaches_an_adjacent_system():
    table = Front(tiles={"104": "39"})
    table.place(table.a, "cruiser", "104")
    table.teach(table.c, "pds-ii")
    table.place(table.b, "pds", "Thibah")
    table.place(table.c, "pds", "Lodor")
    table.place(table.c, "pds", "Wellon")
    table.activate("104")
    assert table.topics == {2: "cannon"}
    assert "1 die at 5" in table.c.asked.text


def with_retreats(attackers="cruiser", defenders="cruiser", **choices):
    table = facing(attackers, defenders, **choices)
    table.place(table.a, "infantry", "Saudor")
    table.place(table.b, "infantry", "Thibah")
    return table


@clause("core-combat.5", "core-combat.9", "core-retreat.4")
def test_the_defender_announces_first_and_so_loses(rolls):
    table = with_retreats()
    table.activate("104", "retreat")
    rolls(MISS, MISS)
    table.b.chooses("retreat")
    assert (left(table), table.units(table.b, "103")) == (("1 cruiser", "nothing"), "1 cruiser")
    assert "Hacan (p0) wins" in table.said
    assert (table.system("103").tokens, table.sheet(table.b)) == ([1], (3, 3, 2))


@clause("core-combat.5", "core-retreat.5")
def test_a_retreat_needs_somewhere_to_go(rolls):
    table = facing("cruiser", "cruiser", tiles={"103": "68", "105": "44"}, sets="pok")
    table.place(table.b, "infantry", "Everra")
    table.place(table.b, "cruiser", "105")
    table.place(table.b, "infantry", "Wellon")
    table.grant(table.b, "move")
    table.deal(table.b, "action-cards:sabotage")
    rolls(HIT, HIT)
    table.activate("104")
    assert table.is_done  # nor does holding a card pause the combat


@clause("core-retreat.1")
def test_a_retreat_is_void_once_the_opponent_is_gone(rolls):
    table = with_retreats()
    table.activate("104", "fight")
    rolls(MISS, HIT)
    table.b.chooses("retreat")
    assert (left(table), table.system("103").tokens) == (("nothing", "1 cruiser"), [])


@clause("core-retreat.1", "core-retreat.3", "core-retreat.4")
def test_a_retreat_goes_ahead_though_only_fighters_are_left(rolls):
    table = with_retreats("cruiser", "carrier, fighter")
    table.activate("104", "fight")
    rolls(HIT, MISS, MISS)
    table.b.chooses("retreat", "carrier")
    assert (left(table), table.system("103").tokens) == (("1 cruiser", "nothing"), [])


@clause("core-retreat.2", "core-retreat.3", "core-retreat.4")
def test_the_destination_and_cargo_are_chosen_when_leaving(rolls):
    table = with_retreats("cruiser", "dreadnought, fighter")
    table.place(table.b, "infantry", "Tar'mann")
    table.place(table.b, "cruiser", "207")
    table.place(table.b, "infantry", "Mellon")
    table.place(table.c, "cruiser", "206")
    table.mark(table.b, "207")
    table.activate("104", "fight")
    rolls(MISS, MISS, MISS)
    table.b.chooses("retreat")
    assert "another player has ships there" in refusal(table.b, "206")
    assert "no unit or planet there" in refusal(table.b, "208")
    table.b.chooses("207", "infantry")
    assert table.units(table.b, "207") == "1 dreadnought, 1 cruiser and 1 infantry"
    assert (left(table)[1], table.system("207").tokens) == ("nothing", [1])


@clause("core-retreat.4", "core-capacity.9")
def test_with_no_token_to_spare_a_retreat_takes_one_from_the_sheet(rolls):
    table = with_retreats("cruiser", "carrier, 2 fighters")
    table.place(table.b, "2 destroyers", "103")
    table.state(table.b).tactic += tokens.reinforcements(table.game, 1)
    table.activate("104", "fight")
    rolls(*[MISS] * 4)
    table.b.chooses("retreat", "fleet", "destroyer")
    assert table.units(table.b, "103") == "1 carrier, 1 destroyer and 2 fighters"


@clause("core-anomalies.9")
@pytest.mark.parametrize(("roll", "there", "marks"), [(3, "nothing", []), (4, "1 carrier and 1 fighter", [1])])
def test_a_retreat_out_of_a_rift_rolls(rolls, roll, there, marks):
    table = with_retreats("cruiser", "carrier, fighter", tiles={"104": "41"})
    table.activate("104", "fight")
    rolls(MISS, MISS, MISS, roll)
    table.b.chooses("retreat")
    assert (table.units(table.b, "103"), table.system("103").tokens) == (there, marks)
    assert "Hacan (p0) wins" in table.said


@clause("core-combat.10")
@pytest.mark.parametrize("can_retreat", [True, False])
def test_in_a_stalemate_the_attacker_must_leave(rolls, can_retreat):
    table = facing("carrier, infantry", "carrier")
    table.grant(table.a, "combat", -2)
    table.grant(table.b, "combat", -2)
    if can_retreat:
        table.place(table.a, "infantry", "Saudor")
    table.activate("104", *["fight"] * can_retreat)
    assert left(table) == ("nothing", "1 carrier")
    assert table.units(table.a, "105") == ("1 carrier and 1 infantry" if can_retreat else "nothing")
    assert "Yssaril (p1) wins" in table.said


def test_one_who_gives_up_their_last_ship_is_asked_no_more(rolls):
    table = with_retreats("dreadnought", "cruiser")
    table.activate("104", "fight")
    rolls(MISS, HIT)
    table.b.chooses("fight")
    assert table.topics == {0: "hits", 1: "stance"}
    table.b.chooses("fight")
    table.a.chooses("lose dreadnought")
    assert table.is_done


def test_ships_taken_away_under_a_question_end_the_combat(rolls):
    table = with_retreats("cruiser, carrier", "cruiser, carrier")
    table.activate("104", "fight")
    rolls(HIT, MISS, HIT, MISS)
    table.b.chooses("fight")
    table.b.chooses("carrier")
    table.remove(table.b, "104")
    table.a.accepts()
    assert table.is_done
    assert left(table) == ("1 carrier", "nothing")


def test_skipping_holds_fire_fights_on_and_takes_hits_as_suggested(rolls):
    table = with_retreats("cruiser, carrier", "cruiser")
    table.place(table.b, "pds", "Tar'mann")
    table.activate("104")
    table.skip()
    assert table.topics == {0: "stance", 1: "stance"}
    rolls(HIT, MISS, HIT)
    table.skip()
    table.skip()
    assert left(table) == ("1 carrier", "nothing")
    assert combat.current(table.game) is None


@pytest.mark.parametrize(
    ("technology", "model", "move", "capacity", "hit"),
    [
        ("carrier-ii", "carrier", 2, 6, 9),
        ("cruiser-ii", "cruiser", 3, 1, 6),
        ("destroyer-ii", "destroyer", 2, 0, 8),
        ("dreadnought-ii", "dreadnought", 2, 1, 5),
        ("fighter-ii", "fighter", 2, 0, 8),
        ("infantry-ii", "infantry", 0, 0, 7),
        ("war-sun", "war-sun", 2, 6, 3),
    ],
)
def test_an_upgrade_changes_its_owners_units(technology, model, move, capacity, hit):
    table = Front()
    table.teach(table.a, technology)
    stats = units.stats(table.game, 0, model)
    assert (stats.move, stats.capacity, stats.combat.hit) == (move, capacity, hit)
    assert not units.stats(table.game, 1, model).upgrades


@pytest.mark.parametrize(
    ("answers", "here", "there"),
    [
        (["ok"], "1 carrier", "nothing"),
        (["retreat"], "nothing", "1 carrier"),
        (["other hits", "carrier"], "nothing", "1 cruiser"),
    ],
)
def test_the_next_rounds_retreat_is_on_the_prompt_for_the_hits(rolls, answers, here, there):
    table = with_retreats("cruiser", "cruiser, carrier")
    table.activate("104", "fight")
    rolls(HIT, MISS, MISS)
    table.b.chooses("fight")
    table.b.chooses(*answers)
    assert ("Announce a retreat" in table.b.prompt.text) == (here == "nothing")
    rolls(MISS, MISS)
    table.a.chooses("fight")
    assert (left(table)[1], table.units(table.b, "103")) == (here, there)
