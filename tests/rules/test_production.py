"""Producing units, paying for them, and running out of pieces."""

import pytest

from rules.commands import editing
from rules.core import control, units
from rules.core.goods import GainGoods, Spend
from rules.engine import answers
from rules.engine.errors import Refused
from tests.support.board import Board


def rich(goods=20, **choices):
    """Sol has no ships, a fleet pool of 6, and Jord's dock with Production 6."""
    board = Board(**choices)
    board.clear(board.sol)
    board.state(board.sol).goods, board.state(board.sol).fleet = goods, 6
    return board


def activate(board, system="301"):
    board.sol.chooses("tactical", system)
    while board.sol.asked.topic not in ("production", "end"):
        board.sol.chooses(next(way.id for way in board.sol.asked.exits if way.id != "back"))


def with_two_docks(board):
    for name in ("Mellon", "Zohbat"):
        board.place(board.sol, "1 space dock", name)
    return board.game.systems[board.planet("Mellon").system].hex.label


@pytest.mark.clause("core-production.1")
def test_the_limit_is_the_sum_of_production_and_counts_units():
    board = rich()
    activate(board, with_two_docks(board))

    with pytest.raises(Refused, match="must be 1 to 7"):
        board.sol.chooses("4 fighters, 4 infantry on Mellon")
    board.sol.chooses("4 dreadnoughts, 3 fighters")
    assert board.sol.asked.least == 18


@pytest.mark.clause("core-production.2", "core-control.7")
def test_the_total_is_paid_once_and_no_change_is_given():
    board = rich(goods=0)
    activate(board)
    board.sol.chooses("destroyer, cruiser", "Jord")

    assert board.units(board.sol, "301") == "1 cruiser and 1 destroyer"
    assert (board.planet("Jord").exhausted, board.state(board.sol).goods) == (True, 0)


@pytest.mark.clause("core-production.3")
@pytest.mark.parametrize(
    ("order", "cost"), [("2 inf", 1), ("1 inf", 1), ("2 cruiser", 4), ("3 fighters", 2), ("fighter, infantry", 2)]
)
def test_fighters_and_infantry_are_bought_in_pairs(order, cost):
    board = rich()
    activate(board)
    board.sol.chooses(order)

    assert board.sol.asked.least == cost


@pytest.mark.clause("core-production.4", "core-leaders.5")
def test_ground_forces_are_split_over_the_planets_that_produce():
    board = rich(sets="pok")
    system = with_two_docks(board)
    activate(board, system)
    board.sol.chooses("infantry on Mellon, infantry on Zohbat, mech on Zohbat, carrier", "6 tg")

    assert board.units(board.sol, system) == "1 carrier"
    assert board.units(board.sol, "Mellon") == "1 infantry and 1 space dock"
    assert board.units(board.sol, "Zohbat") == "1 mech, 1 infantry and 1 space dock"
    assert board.state(board.sol).goods == 14


@pytest.mark.clause("core-production.4")
def test_a_planet_with_no_producer_gets_no_ground_force():
    board = rich()
    board.place(board.sol, "1 space dock", "Mellon")
    board.place(board.sol, "1 infantry", "Zohbat")
    activate(board, "Mellon")

    assert [label for label in board.sol.options if "Infantry" in label] == ["Infantry on Mellon"]


@pytest.mark.clause("core-production.5")
def test_structures_are_not_produced_and_a_war_sun_needs_its_technology():
    board = rich()
    activate(board)

    assert not any("PDS" in label or "dock" in label for label in board.sol.options)
    with pytest.raises(Refused, match="do not own its technology"):
        board.sol.chooses("war sun")
    board.teach(board.sol, "war-sun")
    board.sol.chooses("war sun", "12 tg")
    assert board.units(board.sol, "301") == "1 war sun"


@pytest.mark.clause("core-production.7")
def test_a_blockade_stops_ships_and_not_ground_forces():
    board = rich()
    board.place(board.hacan, "1 destroyer", "301")
    activate(board)

    with pytest.raises(Refused, match="blockade"):
        board.sol.chooses("2 fighters")
    board.sol.chooses("2 infantry", "1 tg")
    assert board.units(board.sol, "Jord") == "7 infantry and 1 space dock"


def test_an_order_that_costs_too_much_leads_back():
    board = rich(goods=0)
    activate(board)
    with pytest.raises(Refused, match="costs 8, and you can spend 4"):
        board.sol.chooses("flagship")
    board.sol.chooses("dreadnought, carrier")

    assert "costs 7 resources, and you have only 4" in board.sol.asked.text
    board.sol.chooses("back", "dreadnought", "Jord")
    assert board.units(board.sol, "301") == "1 dreadnought"


@pytest.mark.clause("core-limits.1", "core-limits.2")
def test_pieces_are_limited_but_for_fighters_and_infantry():
    board = rich(sets="pok")
    board.place(board.hacan, "30 fighters", "101")
    board.place(board.hacan, "30 infantry", "Wellon")
    pieces = {
        model: units.reinforcements(board.game, 0, model) for model in units.MODELS if model not in units.UNLIMITED
    }

    assert list(pieces.values()) == [2, 1, 5, 4, 8, 8, 4, 2, 6]  # one dock is on Jord
    assert all(units.reinforcements(board.game, 1, model) for model in units.UNLIMITED)
    activate(board)
    with pytest.raises(Refused, match="at most 4"):
        board.sol.chooses("5 carriers")


@pytest.mark.clause("core-limits.2")
def test_mechs_on_two_planets_are_still_at_most_four_and_nothing_is_paid_for_more():
    board = rich(sets="pok")
    activate(board, with_two_docks(board))
    board.sol.chooses("3 mech on Mellon, 2 mech on Zohbat")

    assert "only 4 mechs" in board.sol.asked.text
    board.sol.chooses("back")
    assert (board.sol.asked.topic, board.state(board.sol).goods) == ("production", 20)


@pytest.mark.clause("core-limits.4")
def test_with_none_left_a_piece_comes_off_the_board_from_a_system_with_no_token():
    board = rich()
    board.place(board.sol, "3 dreadnoughts", "103")
    board.place(board.sol, "1 flagship", "103")
    board.system("103").tokens.append(0)
    board.place(board.sol, "1 dreadnought", "104")
    board.place(board.sol, "1 dreadnought", "105")
    list(board.game.units.values())[-1].damaged = True
    activate(board)
    for order, why in [("flagship", "systems with your tokens"), ("3 dreadnoughts", "at most 2")]:
        with pytest.raises(Refused, match=why):
            board.sol.chooses(order)
    assert "off the board" in next(each.detail for each in board.sol.asked.options if "Dread" in each.label)
    board.sol.chooses("dreadnought", "Jord")
    board.sol.accepts()

    assert [board.units(board.sol, at) for at in ("301", "104", "105")] == ["1 dreadnought", "1 dreadnought", "nothing"]
    assert not any(unit.damaged for unit in board.game.units.values())


@pytest.mark.clause("core-limits.4")
def test_a_dock_that_is_taken_back_leaves_its_fighters_without_room():
    board = rich()
    board.place(board.sol, "2 fighters", "301")
    board.system(with_two_docks(board)).tokens.append(0)
    board.place(board.sol, "1 infantry", "Wellon")
    board.sol.chooses("Construction", "Space dock on Wellon")

    assert (board.units(board.sol, "Jord"), board.units(board.sol, "301")) == ("5 infantry", "nothing")
    assert board.units(board.sol, "Wellon") == "1 infantry and 1 space dock"


@pytest.mark.parametrize(("fleet", "ships"), [(0, "2 fighters"), (3, "1 carrier")])
def test_the_suggested_build_keeps_trade_goods_and_loses_nothing_to_a_limit(fleet, ships):
    board = rich()
    board.state(board.sol).fleet = fleet
    activate(board)
    board.sol.accepts()
    board.sol.accepts()

    assert (board.units(board.sol, "301"), board.state(board.sol).goods) == (ships, 20)
    assert board.sol.asked.topic == "end"


def test_the_suggested_payment_wastes_least():
    board = rich(goods=1)
    for name in ("Vefut II", "Mehar Xull", "Thibah"):
        board.place(board.sol, "1 infantry", name)
    activate(board)
    board.sol.chooses("carrier")

    assert sorted(board.sol.asked.suggested) in (["thibah", "vefut-ii"], ["jord"])


def test_a_planet_that_is_lost_under_an_open_payment_cannot_pay():
    board = rich(goods=0)
    activate(board)
    board.sol.chooses("carrier")
    board.move(None, lambda game: control.set_controller(game, game.planets["jord"], 1))
    board.sol.chooses("back")

    assert (board.units(board.sol, "301"), board.sol.asked.topic) == ("nothing", "end")


def test_skipping_a_payment_produces_nothing():
    board = rich()
    activate(board)
    board.sol.chooses("carrier")
    for _ in range(2):
        board.hacan.does(editing.skip)
        board.hacan.chooses("stop waiting")

    assert (board.units(board.sol, "301"), board.sol.asked.topic) == ("nothing", "end")


def test_a_payment_that_cannot_be_made_or_left_lapses_and_gives_nothing():
    board = Board()
    board.hacan.does(answers.begin, [Spend(1, 9, "resources", "a windfall", [GainGoods(1, 5, "a windfall")])])

    assert "cannot pay for a windfall" in board.said
    assert (board.hacan.asked, board.state(board.hacan).goods) == (None, 0)
