"""Each commander's unlock, for a player of another faction who has been dealt the leader."""
# ruff: noqa: F811

import pytest

from rules.engine import cards
from rules.engine.state import Zone
from tests.support.tactics import Front, rolls  # noqa: F401


def dealt(id, *factions, to=0, **choices):
    front = Front(*(factions or ("hacan", "xxcha", "yin")), **choices)
    front.face = cards.put(front.game, f"leaders:{id}", Zone.LOCKED, to).id
    return front


def is_unlocked(front):
    front.move(None, lambda game: game.recheck())
    return front.zone(front.face) is Zone.PLAY


@pytest.mark.clause("core-leaders.2")
@pytest.mark.parametrize(
    ("id", "short", "last"),
    [
        (
            "dirzuga-rophal",
            {"Arretze": "6 infantry", "Wellon": "5 infantry", "101": "carrier, infantry"},
            "infantry Wellon",
        ),
        ("rear-admiral-farran", {"101": "3 cruiser, carrier, fighter", "102": "cruiser"}, "destroyer 101"),
        ("rowl-sarrig", {"Arretze": "dock, pds", "Wellon": "dock"}, "dock Thibah"),
        ("2ram", {"101": "2 dread", "102": "dread, cruiser"}, "dread 103"),
        ("sula-mentarion", {"101": "2 cruiser", "102": "dread, cruiser"}, "cruiser 103"),
        ("maban", {"101": "3 carrier, 11 fighter"}, "fighter 101"),
        ("maban-codex3", {"101": "carrier", "Starpoint": "infantry", "Thibah": "pds"}, "infantry 101"),
        ("ghom-sekkus", dict.fromkeys(("Wellon", "Thibah", "Saudor", "Starpoint"), "infantry"), "infantry Bereg"),
        ("trrakan-aun-zulok", {"101": "2 destroyer, 2 dread, cruiser", "Wellon": "pds, dock"}, "pds Wellon"),
        ("tungstantus", {"Arretze": "dock, 2 pds, infantry", "Wellon": "dock"}, "pds Wellon"),
        ("rickar-rickani", {"000": "cruiser"}, "infantry Mecatol"),
    ],
)
def test_a_commander_unlocks_with_the_last_unit_that_it_needs(id, short, last):
    front = dealt(id)
    front.state(front.a).fleet = 5
    for where, what in short.items():
        front.place(front.a, what, where)
    assert not is_unlocked(front)
    front.place(front.a, *last.split())
    assert is_unlocked(front)


def test_ships_over_the_fleet_pool_do_not_unlock_farran():
    front = dealt("rear-admiral-farran")
    front.place(front.a, "3 cruiser", "101")
    front.place(front.a, "2 cruiser", "201")
    front.activate("101", "2 cruiser")
    front.a.accepts()
    assert not is_unlocked(front)


def test_a_landing_unlocks_dirzuga_rophal():
    front = dealt("dirzuga-rophal")
    front.place(front.a, "11 infantry", "Wellon")
    front.place(front.a, "carrier, infantry", "101")
    front.activate("101", "infantry")
    assert front.zone(front.face) is Zone.PLAY


def test_seven_action_cards_unlock_so_ata():
    front = dealt("so-ata")
    front.deal(front.a, *["action-cards:sabotage"] * 4, *["action-cards:direct-hit"] * 2)
    assert not is_unlocked(front)
    front.deal(front.a, "action-cards:direct-hit")
    assert is_unlocked(front)


def test_a_dimensional_tear_is_one_of_the_three_rifts():
    front = dealt("that-which-molds-flesh", tiles={"201": "41"})
    front.state(front.a).unit_cards["space-dock"] = "dimensional-tear-i"
    front.place(front.a, "cruiser", "201")
    front.place(front.a, "dock", "Arretze")
    front.place(front.a, "pds", "Wellon")
    assert not is_unlocked(front)
    front.place(front.a, "dock", "Wellon")
    assert is_unlocked(front)


def test_xuange_misses_the_move_that_makes_the_last_neighbour():
    front = dealt("xuange", to=1)
    front.place(front.b, "cruiser", "000")
    front.place(front.c, "cruiser", "104")
    front.place(front.a, "cruiser", "201")
    front.mark(front.b, "101")
    assert not is_unlocked(front)
    front.activate("101", "cruiser")
    assert is_unlocked(front)
    assert front.b.seat in front.system("101").tokens


def test_a_combat_at_mecatol_unlocks_rickar_rickani_in_time_for_its_dice(rolls):
    front = dealt("rickar-rickani")
    front.place(front.a, "cruiser", "201")
    front.place(front.b, "cruiser", "000")
    rolls(5, 5)
    front.activate("000", "cruiser")
    assert (front.units(front.a, "000"), front.units(front.b, "000")) == ("1 cruiser", "nothing")


@pytest.mark.parametrize("holder", [1, 2])
def test_watchful_ojz_is_for_the_last_to_pass(holder):
    front = dealt("watchful-ojz", to=holder)
    front.end_action_phase()
    assert is_unlocked(front) == (holder == 2)


@pytest.mark.clause("liberation.17")
@pytest.mark.parametrize(
    ("holder", "foe", "unlocks"), [(0, "b", True), (1, "b", True), (2, "b", False), (0, "", False)]
)
def test_wistful_soul_unlocks_on_a_combat_with_a_player_and_fires_for_it(rolls, holder, foe, unlocks):
    front = dealt("unknown-wistful-soul", to=holder)
    front.place(front.a, "cruiser", "201")
    front.place(front.b if foe else "neutral", "carrier", "101")
    rolls(10, 1)
    front.activate("101", "cruiser")
    assert is_unlocked(front) == unlocks
    assert front.game.players[holder].commodities == unlocks
