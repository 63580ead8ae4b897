"""The Argent Flight."""

# ruff: noqa: F811

import pytest

from rules.commands import playing
from rules.core import limits, notes, units
from rules.core.tactical.routes import Terrain
from rules.engine.state import Zone
from tests.support import agendas
from tests.support.battles import HIT, MISS, damaged, facing
from tests.support.board import Board
from tests.support.holding import favour, give, lend
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

FLIGHT = ("argent", "hacan", "yin")
WING = "breakthroughs:wing-transfer"


def flight(**choices):
    return Front(*FLIGHT, **{"sets": "pok", **choices})


def test_argent_start_with_two_technologies_of_their_choice():
    board = Board(*FLIGHT, sets="pok")
    assert sum(card.holder == 0 and card.entry.kind == "technologies" for card in board.game.cards.values()) == 2


def test_fourth_from_the_speaker_they_vote_first_and_the_rest_keep_their_order():
    board = Board("hacan", "yin", "sol", "jol-nar", "argent", "muaat", sets="pok")
    agendas.reveal(board, "mutiny")
    for seat in (4, 1, 2, 3, 5, 0):
        assert board.awaited == [board.players[seat]]
        board.players[seat].chooses("abstain")


@pytest.mark.parametrize(("fighters", "struck"), [(0, 2), (1, 1), (2, 0)])
def test_barrage_hits_beyond_the_fighters_damage_ships(rolls, fighters, struck):
    table = facing("destroyer", "2 dreadnoughts" + f", {fighters} fighters" * bool(fighters), *FLIGHT, sets="pok")
    table.place(table.a, "infantry", "Saudor")
    rolls(HIT, HIT)
    table.activate("104", "nothing")
    assert damaged(table) == ["dreadnought"] * struck
    assert table.units(table.b, "104") == "2 dreadnoughts"


def test_argent_choose_which_ship_raid_formation_damages(rolls):
    table = facing("destroyer", "dreadnought, war sun", *FLIGHT, sets="pok", retreats=True)
    rolls(HIT, MISS)
    table.activate("104", "nothing", "dreadnought")
    assert damaged(table) == ["dreadnought"]


def test_strike_wing_ii_shoots_down_infantry_in_space_on_9_or_10(rolls):
    table = facing("destroyer", "carrier, 3 infantry", *FLIGHT, sets="pok", retreats=True)
    table.place(table.b, "infantry", "Tar'mann")
    table.teach(table.a, "strike-wing-alpha-ii")
    rolls(8, 9, 10)
    table.activate("104", "nothing")
    assert (table.units(table.b, "104"), table.units(table.b, "Tar'mann")) == ("1 carrier and 1 infantry", "1 infantry")


@pytest.mark.parametrize(("ship", "shot_at"), [("flagship", False), ("cruiser", True)])
def test_no_cannon_fires_at_the_fleet_of_the_quetzecoatl(ship, shot_at):
    table = flight()
    table.place(table.a, ship, "000")
    table.place(table.b, "pds", "Tar'mann")
    table.activate("104", ship)
    assert (table.topics == {1: "cannon"}) == shot_at


def test_sentinels_are_loaded_beyond_capacity():
    table = flight()
    table.place(table.a, "destroyer", "201")
    table.place(table.a, "2 mechs, 2 infantry", "Wellon")
    table.activate("102", "destroyer", "infantry")
    assert "no room" in table.a.asked.text
    table.a.chooses("2 mechs", "nothing")
    assert table.units(table.a, "102") == "1 destroyer, 2 mechs and 1 infantry"


def test_a_typed_move_carries_sentinels_beyond_capacity():
    table = flight()
    table.place(table.a, "destroyer", "101")
    table.place(table.a, "2 mechs, infantry", "Wellon")
    table.activate("201")
    table.a.does(playing.move, "destroyer, 2 mechs, infantry")
    table.a.chooses("confirm")
    assert table.units(table.a, "201") == "1 destroyer, 2 mechs and 1 infantry"


def test_a_sentinel_needs_a_ship_with_capacity():
    table = flight()
    table.place(table.a, "cruiser, mech", "201")
    assert limits.excess(table.game, 0, table.system("201").id).number == 1


def test_hololattice_closes_its_holders_systems_even_to_light_wave():
    table = Front(sets="pok")
    table.teach(table.b, "aerie-hololattice")
    table.teach(table.a, "light-wave-deflector")
    table.place(table.b, "space dock", "Wellon")
    table.place(table.a, "cruiser", "201")
    terrain, ship = Terrain(table.game, 0), units.owned(table.game, 0)[0]
    assert "Aerie Hololattice" in terrain.why_not(ship, table.system("000").id)
    assert terrain.why_not(ship, table.system("101").id) is None


def test_hololattice_gives_each_planet_with_structures_production_1():
    table = flight()
    table.teach(table.a, "aerie-hololattice")
    table.place(table.a, "2 pds", "Wellon")
    table.activate("101")
    assert "up to 1 unit" in table.a.asked.text
    table.a.chooses("infantry")
    table.play_until("end")
    assert table.units(table.a, "Wellon") == "1 infantry and 2 PDS"


def test_ambuscade_adds_a_die_and_goes_home(rolls):
    table = facing("destroyer", "carrier, 3 fighters", "hacan", "yin", "argent", sets="pok", retreats=True)
    lend(table, table.a, "strike-wing-ambuscade")
    table.activate("104")
    rolls(MISS, MISS, HIT)
    table.a.chooses("play")
    assert table.units(table.b, "104") == "1 carrier and 2 fighters"
    assert notes.in_hand(table.game, 2, "promissory-notes:strike-wing-ambuscade")


def test_trilossa_does_not_hold_up_another_players_production():
    table = Front("hacan", "argent", "yin", sets="pok")
    table.place(table.a, "space dock", "Wellon")
    table.place(table.a, "infantry", "Vefut II")
    table.activate("101", "2 infantry")
    table.play_until("end")
    assert "Trilossa" not in table.heard()


def test_trilossa_spreads_another_players_new_troops():
    table = Front("hacan", "argent", "yin", sets="pok")
    favour(table.b, "trilossa", table.a)
    table.place(table.a, "space dock", "Wellon")
    table.place(table.a, "infantry", "Vefut II")
    table.place(table.a, "infantry", "Tar'mann")
    table.activate("101", "2 infantry")
    table.play_until("reaction")
    table.b.chooses("exhaust")
    assert table.a.options == ["Wellon", "Vefut II"]
    table.a.chooses("Vefut II")
    assert [table.units(table.a, each) for each in ("Wellon", "Vefut II")] == [
        "1 infantry and 1 space dock",
        "2 infantry",
    ]


def helix(**choices):
    table = Front("hacan", "argent", "yin", sets="pok", **choices)
    give(table, table.a, "leaders:mirik-aun-sissiri")
    return table


def test_helix_protocol_swaps_full_fleets_before_limits_are_checked():
    table = helix()
    table.place(table.a, "3 cruisers", "201")
    table.place(table.a, "3 destroyers", "209")
    for system in ("201", "209"):
        table.mark(table.a, system)
    table.a.chooses("component", "mirik", "201", "3 destroyers", "209")
    assert table.a.options == ["Cruiser in 201 (empty space)"]
    table.a.chooses("3 cruisers")
    assert [table.units(table.a, each) for each in ("201", "209")] == ["3 destroyers", "3 cruisers"]
    assert table.is_done and table.zone("leaders:mirik-aun-sissiri") is Zone.PURGED


def test_helix_protocol_loads_only_at_an_unmarked_origin_and_rolls_for_rifts(rolls):
    table = helix(tiles={"201": "41", "205": "42"})
    table.place(table.a, "carrier, infantry", "201")
    table.place(table.a, "infantry", "Saudor")
    table.place(table.b, "cruiser", "209")
    for system in ("105", "205", "209"):
        table.mark(table.a, system)
    table.a.chooses("component", "mirik")
    assert "nebula" in refusal(table.a, "205") and "ships there" in refusal(table.a, "209")
    rolls(HIT)
    table.a.chooses("105", "carrier", "infantry")
    assert table.units(table.a, "105") == "1 carrier and 1 infantry"


def test_wing_transfer_marks_neighbours_and_shuffles_ships_with_cargo():
    table = flight(sets="pok,te")
    give(table, table.a, WING)
    table.place(table.a, "cruiser", "201")
    table.place(table.a, "carrier", "101")
    table.place(table.a, "infantry", "Wellon")
    table.activate("201", "wing transfer", "101", "wing transfer", "201", "carrier", "infantry", "101", "cruiser")
    assert [table.units(table.a, each) for each in ("201", "101")] == ["1 carrier and 1 infantry", "1 cruiser"]
    assert table.is_done and table.system("101").tokens == [0]


def test_wing_transfer_needs_a_system_with_only_ones_own_units():
    table = flight(sets="pok,te")
    give(table, table.a, WING)
    table.place(table.a, "cruiser", "101")
    table.activate("201", "cruiser")
    table.play_until("end")
    assert "Wing Transfer" not in table.heard()
