"""Exploration cards that resolve themselves."""

import pytest

from rules import Refused, catalog
from rules.core import action_cards, decks, exploration, technology
from rules.engine import answers
from rules.engine.state import Zone
from tests.support.board import Board
from tests.support.table import Table

PLANET, VOID = "Lodor", "201"


def start(garrison="1 infantry", *, commodities=0, goods=0):
    board = Board("letnev", "sol", "xxcha", sets="all", tiles={"101": "26", "318": "19"})
    board.place(board.letnev, garrison, PLANET)
    board.planet(PLANET).exhausted = True
    board.state(board.letnev).commodities, board.state(board.letnev).goods = commodities, goods
    return board


def find(board, id):
    deck = catalog.explorations[id].deck
    board.leave_only(decks.EXPLORATION[deck], id)
    planet = board.planet(PLANET)
    where = (None, board.system(VOID).id) if deck == "frontier" else (planet.id, planet.system)
    board.move(0, lambda game: answers.begin(game, 0, exploration.explore(game, 0, deck, *where)))


def wealth(board):
    return board.state(board.letnev).commodities, board.state(board.letnev).goods


@pytest.mark.parametrize(
    ("id", "goods", "tokens"),
    [("minor-entropic-field", 1, 1), ("entropic-field", 2, 1), ("major-entropic-field", 3, 1), ("keleres-ship", 0, 2)],
)
def test_the_frontier_gives_goods_and_tokens(id, goods, tokens):
    board = start()
    find(board, id)
    board.letnev.chooses(f"{3 + tokens}/3/2")

    assert wealth(board) == (0, goods) and board.sheet(board.letnev) == (3 + tokens, 3, 2)
    assert not board.system(VOID).frontier


def test_lost_crew_and_mercenary_outfit_ask_nothing():
    board = start()
    find(board, "lost-crew")
    find(board, "mercenary-outfit")

    assert len(action_cards.hand(board.game, 0)) == 2 and board.units(board.letnev, PLANET) == "2 infantry"
    assert "by hand" not in board.heard()


def test_freelancers_take_either_value_of_a_planet_but_not_both():
    board = start()
    board.place(board.letnev, "1 infantry", "Wellon")  # 1/2
    board.planet("Arc Prime").exhausted = board.planet("Wren Terra").exhausted = True
    board.teach(board.letnev, "sarween-tools")
    find(board, "freelancers")

    assert "Cruiser" in board.letnev.options and "Carrier" not in board.letnev.options
    board.letnev.chooses("cruiser", "Wellon")
    assert board.units(board.letnev, "101") == "1 cruiser" and board.planet("Wellon").exhausted


@pytest.mark.parametrize(
    ("garrison", "answer", "left", "paid"),
    [
        ("1 mech, 1 infantry", None, "1 mech and 1 infantry", True),
        ("2 infantry", "remove", "1 infantry", True),
        ("1 infantry", "no", "1 infantry", False),
        ("1 pds", None, "1 PDS", False),
    ],
)
def test_a_hazard_needs_a_mech_or_costs_an_infantry(garrison, answer, left, paid):
    board = start(garrison)
    find(board, "core-mine")
    board.letnev.chooses(*filter(None, [answer]))

    assert board.units(board.letnev, PLANET) == left and wealth(board) == (0, paid)


def test_an_expedition_readies_the_planet_and_fuel_gives_a_token():
    board = start("1 mech")
    find(board, "expedition")
    assert not board.planet(PLANET).exhausted

    board = start("1 mech")
    find(board, "volatile-fuel-source")
    board.letnev.chooses("3/3/3")
    assert board.sheet(board.letnev) == (3, 3, 3)


@pytest.mark.parametrize(
    ("id", "before", "answer", "after"),
    [
        ("abandoned-warehouses", (0, 0), None, (2, 0)),
        ("abandoned-warehouses", (1, 0), "Gain 1 commodity", (2, 0)),
        ("abandoned-warehouses", (2, 0), "Turn 2", (0, 2)),
        ("abandoned-warehouses", (2, 0), "Turn 1", (1, 1)),
        ("merchant-station", (1, 0), "Replenish", (2, 0)),
        ("merchant-station", (2, 1), "Turn 2", (0, 3)),
        ("merchant-station", (0, 0), "no", (0, 0)),
        ("functioning-base", (0, 0), None, (1, 0)),
        ("local-fabricators", (0, 1), "Gain 1 commodity", (1, 1)),
    ],
)
def test_commodities_are_gained_up_to_the_value_or_converted(id, before, answer, after):
    board = start(commodities=before[0], goods=before[1])
    find(board, id)
    board.letnev.chooses(*filter(None, [answer]))

    assert wealth(board) == after and board.letnev.asked.topic == "turn"


@pytest.mark.parametrize(("means", "after"), [("commodity", (0, 1)), ("trade good", (1, 0))])
def test_a_card_or_a_mech_is_bought_with_either(means, after):
    board = start(commodities=1, goods=1)
    find(board, "functioning-base")
    board.letnev.chooses(f"Draw an action card for 1 {means}")
    assert wealth(board) == after and len(action_cards.hand(board.game, 0)) == 1

    board = start(commodities=1, goods=1)
    find(board, "local-fabricators")
    board.letnev.chooses(f"Place a mech for 1 {means}")
    assert wealth(board) == after and board.units(board.letnev, PLANET) == "1 mech and 1 infantry"


def test_fabricators_take_a_mech_off_the_board_if_none_is_left():
    board = start(goods=1)
    board.place(board.letnev, "4 mech", "Arc Prime")
    find(board, "local-fabricators")
    board.letnev.chooses("Place a mech", PLANET)

    assert "1 mech" in board.units(board.letnev, PLANET) and "3 mechs" in board.units(board.letnev, "Arc Prime")


def test_mirage_comes_readied_with_its_legendary_card_and_is_explored():
    board = start()
    board.leave_only(decks.EXPLORATION["cultural"], "mercenary-outfit")
    find(board, "mirage")
    mirage = board.planet("Mirage")

    assert (mirage.system, mirage.controller, mirage.exhausted) == (board.system(VOID).id, 0, False)
    assert board.game.cards["planets:mirage"].holder == 0 and board.zone("explorations:mirage") is Zone.PURGED
    assert board.units(board.letnev, "Mirage") == "1 infantry"


def test_the_enigmatic_device_is_kept_until_six_resources_buy_a_technology():
    board = start()
    find(board, "enigmatic-device")
    board.planet("Wren Terra").exhausted = True
    with pytest.raises(Refused, match="6 resources"):
        board.letnev.chooses("component", "Purge Enigmatic Device")
    board.planet("Wren Terra").exhausted = False
    board.letnev.chooses("Purge Enigmatic Device")
    assert not board.letnev.asked.exits
    board.letnev.chooses("Sarween Tools", "ok")

    assert technology.owns(board.game, 0, "technologies:sarween-tools") and board.letnev.asked.topic == "end"
    assert "Enigmatic Device" not in [c.name for c in board.letnev.view.other_cards]


@pytest.mark.parametrize("id", ["freelancers", "core-mine", "functioning-base", "keleres-ship"])
def test_a_companion_game_leaves_the_reward_to_the_table(id):
    table, deck = Table(sets="all"), catalog.explorations[id].deck
    steps = exploration.explore(table.game, 0, deck, None, None, f"explorations:{id}")
    table.sol.does(answers.begin, steps)

    assert "at the table" in table.said and not table.sol.asked
