"""The action cards that Wild, Wild Galaxy changes, as printed and under the event."""

import pytest

from rules.commands import cardplay
from rules.core import decks, notes
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.battles import deal
from tests.support.holding import hand
from tests.support.table import Table
from tests.support.tactics import Front, refusal, rolls  # noqa: F401
from tests.support.technologies import at_full_price

# ruff: noqa: F811
clause = pytest.mark.clause
HIT, MISS = 10, 1
WILD = "wild-wild-galaxy"
BOTH = pytest.mark.parametrize("wild", [False, True])


def front(wild=False, *factions, **choices):
    return Front(*factions, **({"events": WILD} if wild else {}), **choices)


def facing(attackers, defenders, wild=False, *factions, **choices):
    table = front(wild, *factions, **choices)
    table.place(table.a, attackers, "104")
    table.place(table.b, defenders, "104")
    return table


def invading(troops, garrison, wild=False, **choices):
    table = front(wild, **choices)
    table.place(table.a, f"carrier, {troops}", "104")
    table.place(table.b, garrison, "Tar'mann")
    return table


def test_direct_hit_destroys_the_ship_that_sustained_its_players_hit(rolls):
    table = facing("cruiser", "dreadnought")
    deal(table, table.a, "direct-hit")
    deal(table, table.c, "direct-hit")
    rolls(HIT, MISS)
    table.activate("104")
    table.b.chooses("sustain dreadnought")
    assert table.topics == {0: "reaction"}
    table.a.does(cardplay.play, "direct hit")
    assert "plays **Direct Hit** on the dreadnought of Yssaril" in table.said
    assert table.units(table.b, "104") == "nothing"
    assert table.is_done


@pytest.mark.parametrize(
    ("faction", "upgrade"),
    [("yssaril", "dreadnought-ii"), ("l1z1x", "super-dreadnought-ii"), ("sardakk", "exotrireme-ii")],
)
def test_direct_hit_cannot_touch_an_upgraded_dreadnought(rolls, faction, upgrade):
    table = facing("cruiser", "dreadnought", False, "hacan", faction, "yin")
    table.teach(table.b, upgrade)
    deal(table, table.a, "direct-hit")
    rolls(HIT, MISS, MISS, HIT)
    table.activate("104")
    table.b.chooses("sustain dreadnought", *["pass"] * (faction == "sardakk"))
    assert table.is_done
    assert table.units(table.b, "104") == "1 dreadnought"


def test_direct_hit_after_space_cannon_strands_the_cargo(rolls):
    table = front()
    table.place(table.a, "dreadnought, fighter", "104")
    table.place(table.b, "pds", "Tar'mann")
    deal(table, table.b, "direct-hit")
    rolls(HIT)
    table.activate("104")
    table.b.chooses("fire")
    table.a.chooses("sustain dreadnought")
    table.b.chooses("direct hit")
    assert table.units(table.a, "104") == "nothing"


@clause("wild-wild-galaxy.1")
@BOTH
def test_direct_hit_works_on_a_mech_only_in_a_wild_galaxy(rolls, wild):
    table = invading("infantry", "mech", wild, sets="pok")
    deal(table, table.a, "direct-hit")
    rolls(HIT, MISS, *[] if wild else [MISS, HIT])
    table.activate("104", "infantry")
    table.b.chooses("sustain mech")
    if wild:
        table.a.chooses("direct hit")
    assert table.units(table.b, "Tar'mann") == ("nothing" if wild else "1 mech")


@clause("wild-wild-galaxy.2", "core-cards.6")
@BOTH
def test_flank_speed_adds_to_the_move_once_and_for_one_action(wild):
    table = front(wild)
    table.place(table.a, "carrier", "101")
    table.place(table.a, "dreadnought", "201")
    deal(table, table.a, "flank-speed", "flank-speed")
    table.activate("104", "flank speed")
    assert [option.split()[0] for option in table.a.options] == ["Dreadnought"] * wild + ["Carrier"]
    table.a.chooses("carrier")
    assert (table.units(table.a, "104"), hand(table, table.a)) == ("1 carrier", ["Flank Speed"])
    assert not table.game.lasting


@clause("core-cards.6")
def test_a_second_copy_can_follow_one_that_was_sabotaged():
    table = front()
    table.place(table.a, "carrier", "101")
    deal(table, table.a, "flank-speed", "flank-speed")
    deal(table, table.b, "sabotage")
    table.activate("104", "flank speed")
    table.b.chooses("sabotage")
    table.a.chooses("flank speed", "carrier")
    assert table.units(table.a, "104") == "1 carrier"


def test_flank_speed_is_not_offered_with_no_ship_to_move():
    table = front()
    deal(table, table.a, "flank-speed")
    table.activate("104")
    assert table.is_done


@clause("wild-wild-galaxy.3")
@BOTH
def test_maneuvering_jets_cancels_hits_of_one_players_roll(rolls, wild):
    table = front(wild)
    table.place(table.a, "3 cruisers", "104")
    table.place(table.b, "2 pds", "Tar'mann")
    table.place(table.c, "pds", "Mecatol Rex")
    table.teach(table.c, "pds-ii")
    deal(table, table.a, "maneuvering-jets", "maneuvering-jets")
    rolls(HIT, HIT, HIT)
    table.activate("104")
    table.b.chooses("fire")
    table.c.chooses("fire")
    table.a.chooses("jets")
    assert "Yin (p2) scores 1 hit" in table.a.asked.text
    table.a.chooses("pass")
    assert table.units(table.a, "104") == ("2 cruisers" if wild else "1 cruiser")


def test_maneuvering_jets_covers_a_landing(rolls):
    table = invading("infantry", "pds")
    deal(table, table.a, "maneuvering-jets")
    rolls(HIT)
    table.activate("104")
    table.b.chooses("hold")
    table.a.chooses("infantry")
    table.b.chooses("fire")
    table.a.chooses("jets")
    assert table.planet("Tar'mann").controller == table.a.seat


@clause("wild-wild-galaxy.4")
@BOTH
def test_morale_boost_lasts_one_round_and_skips_the_barrage(rolls, wild):
    table = facing("destroyer", "carrier, cruiser", wild)
    deal(table, table.a, "morale-boost", "morale-boost")
    rolls(8, 8, 8 - wild, MISS, MISS, 8, HIT)
    table.activate("104", "morale boost")
    table.b.chooses("lose carrier")
    table.a.chooses("pass")
    assert f"destroyer on {8 - wild} (9, Morale Boost +{1 + wild})" in table.heard()
    assert table.heard().count("Morale Boost +") == 1
    assert (table.units(table.a, "104"), table.units(table.b, "104")) == ("nothing", "1 cruiser")


@clause("wild-wild-galaxy.5")
@BOTH
def test_sabotage_takes_the_card_which_must_wait_for_a_later_window(rolls, wild):
    table = facing("cruiser", "cruiser", wild)
    deal(table, table.a, "morale-boost")
    deal(table, table.b, "sabotage")
    table.activate("104", "morale boost")
    rolls(*[MISS if wild else HIT] * 2)
    table.b.chooses("sabotage")
    assert hand(table, table.b) == ["Morale Boost"] * wild
    if wild:
        assert "Round 2" in table.b.asked.text
        assert table.b.options == ["Play Morale Boost"]


def test_shields_holding_cancels_two_hits_once(rolls):
    table = facing("3 cruisers", "3 cruisers")
    deal(table, table.b, "shields-holding", "shields-holding", "maneuvering-jets")
    rolls(HIT, HIT, HIT, HIT, HIT, HIT)
    table.activate("104")
    assert table.b.options == ["Play Shields Holding"]
    table.b.chooses("shields")
    assert table.units(table.b, "104") == "2 cruisers"


def test_shields_holding_stops_a_barrage_but_not_space_cannon(rolls):
    table = facing("carrier, 3 fighters", "destroyer")
    table.place(table.b, "pds", "Tar'mann")
    deal(table, table.a, "shields-holding")
    rolls(HIT, HIT, HIT, HIT, MISS, MISS, MISS)
    table.activate("104")
    table.b.chooses("fire")
    table.a.chooses("lose fighter", "shields")
    assert table.units(table.a, "104") == "1 carrier and 2 fighters"


@clause("wild-wild-galaxy.6")
@BOTH
def test_shields_holding_works_on_the_ground_only_in_a_wild_galaxy(rolls, wild):
    table = invading("infantry", "infantry", wild)
    deal(table, table.b, "shields-holding")
    rolls(HIT, HIT)
    table.activate("104", "infantry")
    table.b.chooses(*["shields"] * wild)
    assert table.units(table.b, "Tar'mann") == ("1 infantry" if wild else "nothing")


@clause("wild-wild-galaxy.7")
@BOTH
def test_skilled_retreat_leaves_before_any_die_with_fighters_flying_free(wild):
    table = facing("destroyer", "carrier, fighter, 3 infantry", wild, tiles={"105": "42"})
    table.place(table.b, "infantry", "Tar'mann")
    table.place(table.c, "cruiser", "000")
    deal(table, table.b, "skilled-retreat")
    table.activate("104")
    assert "nebula" in refusal(table.b, "105")
    assert "another player has ships" in refusal(table.b, "000")
    table.b.chooses("103", "3 infantry in 104")
    assert table.units(table.b, "103") == "1 carrier, 1 fighter and 3 infantry"
    assert table.system("103").tokens == [table.b.seat] * (not wild)
    assert "ends in a draw" in table.said
    assert "announces a retreat" not in table.heard()
    assert table.is_done


def test_skilled_retreat_leaves_an_ally_to_a_new_combat(rolls):
    table = facing("cruiser", "cruiser")
    table.state(table.b).ally, table.state(table.c).ally = 2, 1
    table.place(table.c, "carrier", "104")
    deal(table, table.b, "skilled-retreat")
    table.activate("104")
    table.b.chooses("103")
    assert (table.units(table.b, "103"), table.units(table.c, "104")) == ("1 cruiser", "1 carrier")
    assert table.heard().count("**Space combat**") == 2


def test_skilled_retreat_is_not_for_a_ground_combat(rolls):
    table = invading("infantry", "infantry")
    deal(table, table.b, "skilled-retreat")
    rolls(HIT, HIT)
    table.activate("104", "infantry")
    assert table.is_done


@clause("wild-wild-galaxy.8")
@pytest.mark.parametrize(
    ("wild", "order", "cost"), [(False, "8 infantry", 3), (True, "8 infantry", 0), (True, "2 dreadnoughts", 3)]
)
def test_war_machine_is_played_from_the_production_prompt(wild, order, cost):
    table = at_full_price(front(wild))
    table.place(table.a, "space dock", "Arretze")
    table.state(table.a).goods = 5
    deal(table, table.a, "war-machine", "war-machine")
    table.activate("301")
    assert table.a.asked.most == 4
    table.a.does(cardplay.play, "war machine")
    assert (table.a.asked.most, [way.label for way in table.a.asked.exits]) == (8, ["Produce nothing"])
    table.a.chooses(order, *[f"{cost} tg"] * bool(cost))
    assert f"produces {order}" in table.said
    assert (table.state(table.a).goods, table.game.lasting) == (5 - cost, [])


def at_the_first_agenda(wild, *held):
    table = front(wild, sets="pok")
    table.game.custodians = False
    table.end_action_phase()
    table.leave_only(decks.AGENDAS, "mutiny", "economic-equality")
    deal(table, table.a, *held)
    table.play_until("reaction")
    return table


@clause("wild-wild-galaxy.9")
@BOTH
def test_diplomatic_pressure_takes_notes_that_the_giver_picks_unseen(wild):
    table = at_the_first_agenda(wild, "diplomatic-pressure", "diplomatic-pressure")
    table.a.chooses("yssaril")
    table.b.chooses("ceasefire, trade agreement, support for the throne" if wild else "ceasefire")
    assert "Yssaril's Ceasefire" in table.a.heard
    assert "Ceasefire" not in table.c.heard
    assert (len(notes.hand(table.game, table.a.seat)), table.a.points) == (7 + wild, wild)
    assert table.a.options == ["Diplomatic Pressure on Yin (p2)"]


@clause("wild-wild-galaxy.9")
def test_a_player_with_fewer_than_three_notes_gives_them_all():
    table = at_the_first_agenda(True, "diplomatic-pressure")
    for card in notes.hand(table.game, table.b.seat)[2:]:
        cards.put(table.game, card.id, Zone.PURGED)
    table.a.chooses("yssaril")
    assert notes.hand(table.game, table.b.seat) == []


def test_a_companion_game_is_told_what_changes():
    assert "Flank Speed gives +2 move" in Table(events=WILD).heard()
