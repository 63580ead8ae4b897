import pytest

from rules import Refused
from rules.commands import editing
from rules.core import tokens
from tests.support.board import Board
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
clause = pytest.mark.clause
RIFT, NEBULA, SUPERNOVA, ASTEROIDS, EMPTY = "41", "42", "43", "44", "46"


def fleet(typed, where="301", **choices):
    """With the system at 201 as the only way from 301 to 101 in two steps."""
    table = Front(**choices)
    table.place(table.a, typed, where)
    return table


def why_not(table, ship):
    """A second ship that can move keeps the question open."""
    table.place(table.a, "destroyer", "000")
    table.activate("101")
    return refusal(table.a, ship)


@clause("core-tactical.1")
def test_only_your_own_token_bars_an_activation():
    table = Front()
    table.mark(table.a, "101")
    table.mark(table.b, "102")
    table.a.chooses("tactical")
    assert "already has your command token" in refusal(table.a, "101")
    table.a.chooses("102")
    assert (table.system("102").tokens, table.sheet(table.a)) == ([1, 0], (2, 3, 2))


@clause("core-tactical.2", "core-tactical.5")
def test_production_follows_even_if_nothing_moves():
    table = fleet("cruiser", "201")
    table.place(table.a, "dock", "Arretze")
    table.activate("301", "nothing")
    assert table.topics == {0: "production"}
    assert table.units(table.a, "201") == "1 cruiser"


def test_a_plain_expansion_is_one_tap_each_for_cargo_and_landing():
    table = Board()
    table.sol.chooses("tactical", "302", "carrier")
    for topic in ("cargo", "landing"):
        assert table.sol.asked.topic == topic
        table.sol.accepts()
    assert table.sol.asked.topic == "end"
    assert [table.units(table.sol, planet) for planet in ("Arnor", "Lor", "Jord")] == [
        "2 infantry",
        "2 infantry",
        "1 infantry and 1 space dock",
    ]


@clause("core-movement.1")
def test_a_ship_goes_no_further_than_its_move_value():
    table = fleet("cruiser, carrier")
    assert "too far away for a move value of 1" in why_not(table, "carrier")
    table.a.chooses("cruiser")
    assert (table.units(table.a, "101"), table.units(table.a, "301")) == ("1 cruiser", "1 carrier")


def test_a_player_whose_ships_cannot_come_is_told_why():
    table = fleet("carrier")
    table.activate("101")
    assert "Carrier in 301" in table.said
    assert "too far away" in table.said


@clause("core-control.5")
def test_only_ships_move_by_themselves():
    table = fleet("carrier, fighter, infantry", "201")
    assert "must be carried" in why_not(table, "fighter")
    assert "load them next" in refusal(table.a, "carrier, 2 infantry")
    assert "structures never move" in refusal(table.a, "pds")


def test_a_count_is_not_mistaken_for_the_start_of_a_position():
    table = fleet("2 dreadnoughts", "201")
    table.activate("101", "2 dreadnought")
    assert table.units(table.a, "101") == "2 dreadnoughts"


def test_like_ships_are_told_apart_by_position():
    table = fleet("carrier", "202")
    table.place(table.a, "carrier", "212")
    table.activate("101", "carrier from 202")
    assert (table.units(table.a, "202"), table.units(table.a, "212")) == ("nothing", "1 carrier")


@clause("core-movement.2", "neutral.1")
@pytest.mark.parametrize("owner", ["b", "neutral"])
def test_even_a_fighter_blocks_the_way(owner):
    table = fleet("cruiser")
    table.place(getattr(table, owner, owner), "fighter", "201")
    assert "another player's ships block the way at 201" in why_not(table, "cruiser")


@clause("core-movement.2", "core-movement.3")
def test_ground_units_and_your_own_token_do_not_block_the_way():
    table = fleet("cruiser", "201")
    table.place(table.b, "infantry, dock", "Wellon")
    table.mark(table.a, "101")
    table.activate("000", "cruiser")
    assert table.units(table.a, "000") == "1 cruiser"


@clause("core-movement.3")
def test_ships_under_your_token_are_locked():
    table = fleet("cruiser")
    table.mark(table.a, "301")
    assert "cannot leave a system that has your command token" in why_not(table, "cruiser")


@clause("core-movement.4")
def test_carrier_ii_leaves_the_active_system_to_fetch_cargo():
    table = fleet("carrier", "101")
    table.teach(table.a, "carrier-ii")
    table.place(table.a, "7 infantry", "Vefut")
    table.activate("101", "carrier")
    assert "1 to 6" in refusal(table.a, "7 infantry")
    table.a.chooses("6 infantry", "nothing")
    assert table.units(table.a, "101") == "1 carrier and 6 infantry"


@clause("core-movement.4", "core-capacity.1")
def test_a_ship_leaves_and_returns_to_ferry_troops_between_planets():
    table = fleet("dreadnought", "202")
    table.teach(table.a, "dreadnought-ii")
    table.place(table.a, "2 infantry", "Starpoint")
    table.activate("202", "dreadnought")
    table.a.accepts()
    table.a.accepts()
    assert table.units(table.a, "New Albion") == "1 infantry"


@clause("core-movement.6", "core-capacity.1", "core-capacity.3")
def test_the_route_decides_what_can_be_picked_up():
    table = fleet("carrier", "201")
    table.teach(table.a, "carrier-ii")
    table.place(table.a, "infantry", "Wellon")
    table.place(table.a, "2 infantry", "Starpoint")
    table.activate("102", "carrier")
    assert len(table.a.options) == 2
    table.a.chooses("Through 202")
    assert table.a.options == ["Infantry on Starpoint"]
    table.a.chooses("2 infantry")
    assert (table.units(table.a, "102"), table.units(table.a, "Vefut")) == ("1 carrier and 2 infantry", "nothing")


@clause("core-capacity.2")
def test_nothing_is_loaded_under_your_token_but_in_the_active_system():
    table = fleet("cruiser", "201")
    table.teach(table.a, "cruiser-ii")
    table.place(table.a, "infantry", "Wellon")
    table.place(table.a, "infantry", "Tar'mann")
    table.mark(table.a, "101")
    table.activate("104", "cruiser")
    assert table.a.options == ["Infantry on Tar'mann"]


@clause("core-capacity.4")
def test_a_fighter_ii_flies_or_rides():
    table = fleet("carrier, 2 fighters")
    table.teach(table.a, "fighter-ii")
    table.activate("201", "carrier, fighter")
    assert [option.most for option in table.a.asked.options] == [1]
    table.a.accepts()
    assert table.units(table.a, "201") == "1 carrier and 2 fighters"


@clause("core-capacity.11")
def test_fighters_ii_without_room_count_against_the_fleet_pool():
    table = fleet("dreadnought, 4 fighters")
    table.teach(table.a, "fighter-ii")
    table.activate("201", "dreadnought, 4 fighters")
    assert "1 over your fleet pool" in table.a.asked.text


@clause("core-capacity.5", "core-capacity.7")
def test_what_is_left_behind_without_room_is_removed_by_its_owner():
    table = fleet("carrier, 2 dreadnoughts, 2 fighters, infantry", "101")
    table.place(table.a, "3 infantry", "Wellon")
    table.activate("201", "carrier", "nothing")
    assert "1 over your capacity" in table.a.asked.text
    table.a.chooses("infantry")
    assert table.units(table.a, "101") == "2 dreadnoughts and 2 fighters"
    assert table.units(table.a, "Wellon") == "3 infantry"


@clause("core-capacity.10")
def test_a_dock_keeps_three_fighters_but_frees_no_room_on_a_ship():
    table = fleet("carrier, 7 fighters", "101")
    table.place(table.a, "dock", "Wellon")
    table.activate("201", "carrier")
    assert "1 to 4" in refusal(table.a, "5 fighters")
    table.a.chooses("3 fighters")
    assert table.units(table.a, "101") == "3 fighters"


@clause("core-capacity.8", "core-capacity.9")
def test_a_fleet_may_be_overfilled_and_is_then_cut_down():
    table = fleet("carrier, 2 cruisers, 2 fighters")
    table.place(table.a, "destroyer", "201")
    table.activate("201", "carrier, 2 cruisers", "2 fighters")
    assert table.suggestion(table.a) == ["Destroyer"]
    table.a.chooses("cruiser")
    assert table.units(table.a, "201") == "1 carrier, 1 cruiser, 1 destroyer and 2 fighters"


@clause("core-capacity.12")
def test_removed_infantry_ii_do_not_roll_to_return(rolls):
    table = fleet("carrier, 2 infantry")
    table.teach(table.a, "infantry-ii")
    table.activate("201", "carrier", "nothing")
    assert table.units(table.a, "301") == "nothing"
    assert "Infantry II" not in table.heard()


@pytest.mark.parametrize(
    ("target", "enemy", "afloat", "cargo"),
    [
        ("102", None, "2 fighters", ["Fighter", "Fighter", "Infantry", "Infantry"]),
        ("202", None, "2 fighters", ["Infantry"] * 4),
        ("202", "cruiser", "3 fighters", ["Fighter", "Fighter", "Infantry", "Infantry"]),
        ("201", "cruiser", "3 fighters", ["Fighter"] * 3),
        ("202", None, "5 fighters", ["Fighter", "Fighter", "Infantry", "Infantry"]),  # the dock keeps only 3
    ],
)
def test_the_suggested_cargo_suits_the_target(target, enemy, afloat, cargo):
    table = fleet(f"carrier, {afloat}", "101")
    table.place(table.a, "dock, 6 infantry", "Wellon")
    if enemy:
        table.place(table.b, enemy, target)
    table.activate(target, "carrier")
    assert [label.split()[0] for label in table.suggestion(table.a)] == cargo


@clause("core-anomalies.2")
@pytest.mark.parametrize(("tile", "name"), [(ASTEROIDS, "an asteroid field"), (SUPERNOVA, "a supernova")])
def test_asteroids_and_supernovas_can_only_be_left(tile, name):
    assert f"cannot pass through the {name.split(' ', 1)[1]}" in why_not(
        fleet("cruiser", tiles={"201": tile}), "cruiser"
    )
    table = fleet("cruiser", tiles={"201": tile})
    table.activate("201")
    assert f"cannot enter {name}" in table.said
    table = fleet("cruiser", "201", tiles={"201": tile})
    table.activate("101", "cruiser")
    assert table.units(table.a, "101") == "1 cruiser"


@clause("core-anomalies.1")
def test_a_system_can_be_two_anomalies_at_once(rolls):
    table = fleet("cruiser", tiles={"201": "117"}, sets="pok te")
    table.place(table.a, "carrier", "201")
    table.activate("000")
    assert "cannot pass through the asteroid field" in refusal(table.a, "cruiser")
    rolls(4)
    table.a.chooses("carrier")
    assert table.units(table.a, "000") == "1 carrier"


@clause("core-anomalies.3")
def test_a_nebula_is_entered_but_never_crossed():
    assert "cannot pass through the nebula" in why_not(fleet("cruiser", tiles={"201": NEBULA}), "cruiser")
    table = fleet("cruiser", tiles={"201": NEBULA})
    table.activate("201", "cruiser")
    assert table.units(table.a, "201") == "1 cruiser"


@clause("core-anomalies.4")
def test_starting_in_a_nebula_sets_the_move_to_one_before_bonuses():
    assert "starts in a nebula" in why_not(fleet("cruiser", "104", tiles={"104": NEBULA}), "cruiser")
    table = fleet("cruiser", "201", tiles={"201": NEBULA})
    table.grant(table.a, "move")
    table.activate("000", "cruiser")
    assert table.units(table.a, "000") == "1 cruiser"


@clause("core-anomalies.6")
def test_a_rift_adds_one_on_leaving_and_nothing_on_entering(rolls):
    table = fleet("carrier", tiles={"201": RIFT})
    table.activate("201", "carrier")
    assert table.units(table.a, "201") == "1 carrier"
    assert "too far" in why_not(fleet("carrier", "104", tiles={"101": RIFT}), "carrier")
    table = fleet("carrier", tiles={"201": RIFT})
    table.activate("101")
    assert "gravity rift" in table.a.asked.options[0].detail
    rolls(4)
    table.a.chooses("carrier")
    assert table.units(table.a, "101") == "1 carrier"


@clause("core-anomalies.7", "core-movement.5")
def test_each_ship_rolls_once_all_is_declared_and_takes_only_what_is_aboard(rolls):
    table = fleet("2 carriers, 3 fighters", tiles={"201": RIFT})
    table.place(table.a, "2 infantry", "Wellon")
    table.activate("101", "2 carriers", "2 fighters, infantry")
    rolls(3, 4)
    table.a.chooses("fighter")
    assert (table.units(table.a, "101"), table.units(table.a, "301")) == ("1 carrier and 1 fighter", "nothing")
    assert table.units(table.a, "Wellon") == "2 infantry"


def test_the_log_says_where_each_ship_lost_to_a_rift_came_from(rolls):
    table = fleet("carrier", tiles={"201": RIFT, "102": "67"}, sets="pok")
    table.place(table.a, "dreadnought", "103")
    table.place(table.a, "cruiser", "102")
    table.activate("101")
    rolls(1, 2, 9)
    table.a.chooses("dreadnought, carrier, cruiser")
    lost = [line for line in table.said.splitlines() if "it is lost" in line]
    assert ["from 103" in lost[0], "at 102" in lost[0], "from 301" in lost[1], "at 201" in lost[1]] == [True] * 4


def test_a_rift_that_a_ship_starts_in_is_named_once_with_the_cargo_that_it_takes(rolls):
    table = fleet("carrier, fighter", "201", tiles={"201": RIFT})
    table.activate("101", "carrier")
    rolls(1)
    table.a.chooses("fighter")
    assert "The carrier rolls **1** leaving the rift at 201" in table.said
    assert "Lost with the carrier: 1 fighter." in table.said


@clause("core-anomalies.8")
def test_each_rift_gives_its_bonus_and_its_roll(rolls):
    table = fleet("carrier", tiles={"201": RIFT, "101": "67"}, sets="pok")
    rolls(4, 3)
    table.activate("000", "carrier")
    assert table.units(table.a, "000") == table.units(table.a, "301") == "nothing"
    assert [system.hex.label for system in tokens.on_board(table.game, 0)] == ["000"]


@clause("te.4")
def test_thunders_edge_gives_the_rift_bonus_once():
    table = fleet("carrier", tiles={"201": RIFT, "101": "67"}, sets="pok te")
    table.activate("000")
    assert "adds 1 only once" in table.said


@clause("circlet-of-the-void.1", "core-technology.6")
def test_the_circlet_even_exhausted_keeps_the_rift_bonus_and_spares_the_roll(rolls):
    table = fleet("carrier", tiles={"201": RIFT}, sets="pok codex4")
    table.a.gets("circlet")
    table.game.cards["relics:circlet-of-the-void"].exhausted = True
    table.activate("101", "carrier")
    assert table.units(table.a, "101") == "1 carrier"


@clause("circlet-of-the-void.2")
def test_the_circlet_leaves_a_nebula_at_full_speed_through_any_anomaly():
    table = fleet("cruiser", "201", tiles={"201": NEBULA, "101": SUPERNOVA, "104": ASTEROIDS}, sets="pok codex4")
    table.teach(table.a, "cruiser-ii")
    table.a.gets("circlet")
    table.activate("104", "cruiser")
    assert table.units(table.a, "104") == "1 cruiser"


def two_routes():
    table = fleet("carrier", "201")
    table.teach(table.a, "carrier-ii")
    table.place(table.a, "2 infantry", "Wellon")
    table.place(table.a, "2 infantry", "Starpoint")
    table.activate("102", "carrier")
    return table


@pytest.mark.parametrize("answered", [0, 1, 2])
def test_a_ship_taken_away_under_a_question_ends_the_move(answered):
    table = two_routes()
    for _ in range(answered):
        table.a.accepts()
    table.remove(table.a, "102" if answered == 2 else "201")
    assert table.is_done


def test_the_active_system_cannot_be_taken_away():
    with pytest.raises(Refused, match="being resolved"):
        two_routes().a.does(editing.tile, "102", None, True)


def test_routes_that_close_under_the_question_leave_the_ship_where_it_is():
    table = two_routes()
    for system in ("101", "202"):
        table.place(table.b, "destroyer", system)
    table.move(None, lambda game: game.tell("Ships are added by hand."))
    assert "no longer has a way there" in table.said
    assert (table.is_done, table.units(table.a, "201")) == (True, "1 carrier")


def test_skipping_takes_the_suggested_route_and_cargo_but_lands_nothing():
    table = two_routes()
    for topic in ("route", "cargo", "landing"):
        assert table.topics == {0: topic}
        table.skip()
    assert table.is_done
    assert table.units(table.a, "102") == "1 carrier and 1 infantry"
