"""Laws that set limits, the ministers with a standing benefit, and Political Censure."""

import pytest

from rules import Refused
from rules.commands import editing
from rules.core import action_cards, decks, technology, tokens, units
from rules.core.control import GainControl
from rules.core.effects.placing import Launch, Replace
from rules.core.production import Produce
from rules.core.structures import Placement
from tests.support.agendas import decide, enact, next_round
from tests.support.board import Board
from tests.support.fronts import run
from tests.support.holding import hands


def test_executive_sanctions_limit_every_hand_but_the_yssarils():
    board = Board("sol", "hacan", "yssaril")
    board.deal(board.hacan, *["action-cards:direct-hit"] * 4)
    board.deal(board.yssaril, *["action-cards:morale-boost"] * 4, *["action-cards:skilled-retreat"] * 4)
    enact(board, "executive-sanctions")
    board.hacan.accepts()
    assert hands(board) == [0, 3, 8]
    assert not board.yssaril.asked


def test_executive_sanctions_voted_down_cost_a_random_card():
    board = Board()
    board.deal(board.hacan, "action-cards:direct-hit", "action-cards:morale-boost")
    enact(board, "executive-sanctions", "against")
    assert (hands(board), action_cards.HAND_LIMIT(board.game, 0)) == ([0, 1, 0], 7)


def test_fleet_regulations_shrink_fleets_and_keep_them_small():
    board = Board()
    board.state(board.sol).fleet = board.state(board.hacan).fleet = 6
    board.place(board.hacan, "5 cruisers", "101")
    enact(board, "fleet-regulations")
    assert [board.sheet(player)[1] for player in board.players] == [4, 4, 3]
    assert board.units(board.hacan, "101") == "4 cruisers"

    board.sol.chooses("leadership")
    board.play_until("tokens")
    with pytest.raises(Refused, match="Fleet Regulations limits your fleet pool"):
        board.sol.chooses("5 5 2")


def test_fleet_regulations_voted_down_add_a_token_from_the_sheet_if_need_be():
    board = Board()
    board.state(board.hacan).tactic = tokens.SUPPLY - 5
    enact(board, "fleet-regulations", "against")
    board.hacan.chooses("strategy")
    assert [board.sheet(player) for player in board.players] == [(3, 4, 2), (11, 4, 1), (3, 4, 2)]


def fortified():
    board = Board()
    enact(board, "homeland-defense-act")
    board.place(board.sol, "3 pds", "Jord")
    return board


def test_homeland_defense_lifts_the_limit_until_it_is_repealed():
    board = fortified()
    board.sol.chooses("construction", "pds on jord", "nothing")
    while board.sol.asked is None or board.sol.asked.topic != "end":
        board.awaited[0].chooses("decline")
    assert len(units.owned(board.game, 0, "pds")) == 4
    enact(board, "judicial-abolishment", "homeland")
    assert len(units.owned(board.game, 0, "pds")) == 2


@pytest.mark.parametrize("by", ["agenda", "card", "edit"])
def test_homeland_defense_put_in_by_hand_ends_like_any_other(by):
    board = Board()
    board.sol.does(editing.law, 0, "homeland defense act", None)
    board.place(board.sol, "3 pds", "Jord")
    if by == "agenda":
        enact(board, "judicial-abolishment", "homeland")
    elif by == "card":
        board.deal(board.sol, "action-cards:repeal-law")
        board.sol.chooses("component", "repeal law", "homeland")
    else:
        run(board, Placement(0, "pds", "jord"))
        board.sol.does(editing.law, 0, None, "homeland defense act")
        board.sol.chooses("tactical", "201")
        board.play_until("turn")
    assert len(units.owned(board.game, 0, "pds")) == 2


@pytest.mark.parametrize(("outcome", "left"), [("for", [3, 1]), ("against", [1, 0])])
def test_homeland_defense_is_voted_on_again(outcome, left):
    board = fortified()
    enact(board, "miscount-disclosed", "homeland")
    board.play_until("outcome")
    decide(board, outcome)
    assert [len(units.owned(board.game, seat, "pds")) for seat in (0, 2)] == left


def test_homeland_defense_voted_down_asks_only_those_with_a_choice():
    board = Board()
    for planet in ("Lodor", "Arretze"):
        board.place(board.hacan, "1 pds", planet)
    enact(board, "homeland-defense-act", "against")
    assert board.awaited == [board.hacan]
    board.hacan.chooses("pds on lodor")
    assert [unit.planet for unit in board.game.units.values() if unit.model == "pds"] == ["arretze"]


@pytest.mark.parametrize(("outcome", "cost"), [("for", 4), ("against", 2)])
def test_regulated_conscription_halves_what_a_cost_buys(outcome, cost):
    board = Board()
    board.state(board.sol).goods = 5
    enact(board, "regulated-conscription", outcome)
    board.sol.chooses("tactical", "301")
    board.play_until("production")
    assert any("Regulated Conscription" in each.detail for each in board.sol.asked.options) == (outcome == "for")
    board.sol.chooses("2 fighters, 2 infantry")
    assert board.sol.asked.least == cost


def test_the_minister_of_commerce_gains_a_good_for_each_neighbour_even_when_full():
    board = Board(picks=("leadership", "warfare", "technology", "trade", "imperial", "construction"))
    for player, where in zip(board.players, ("101", "102", "000"), strict=True):
        board.place(player, "1 destroyer", where)
    board.state(board.sol).commodities = 4
    enact(board, "minister-of-commerce", board.sol)
    board.sol.chooses("trade", "hacan")
    assert "gains 2 trade goods (Minister of Commerce)" in board.heard()
    assert [board.state(player).goods for player in board.players] == [5, 0, 0]


def test_the_minister_of_exploration_gains_a_good_for_each_planet_in_turn():
    board = Board()
    enact(board, "minister-of-exploration", board.sol)
    run(board, GainControl(board.hacan.seat, "lodor"))
    board.clear()
    board.place(board.sol, "1 carrier, 2 infantry", "302")
    board.sol.chooses("tactical", "302")
    board.play_until("landing")
    board.sol.chooses("land")
    assert board.heard().count("gains 1 trade good (Minister of Exploration)") == board.state(board.sol).goods == 2


def test_the_minister_of_industry_produces_with_every_unit_where_a_dock_is_placed():
    board = Board()
    board.place(board.sol, "1 space dock", "Arnor")
    board.place(board.sol, "1 infantry", "Lor")
    enact(board, "minister-of-industry", board.sol)
    board.sol.chooses("construction", "space dock on lor")
    assert "**Minister of Industry**: produce up to 7 units" in board.sol.asked.text
    board.sol.chooses("1 cruiser", "Jord", "pds on lor")
    assert (board.units(board.sol, "302"), board.planet("Jord").exhausted) == ("1 cruiser", True)
    assert not board.sol.asked


@pytest.mark.parametrize("floats", [False, True])
def test_the_minister_of_industry_also_answers_a_dock_that_replaces_another_or_floats(floats):
    board = Board("saar" if floats else "sol", "hacan", "xxcha")
    minister = board.players[0]
    board.place(minister, "1 infantry", "Lodor")
    board.place(board.hacan, "1 space dock", "Lodor")
    enact(board, "minister-of-industry", minister)
    dock = units.on(board.game, "lodor", board.hacan.seat)[0]
    run(board, Launch(0, dock.model, dock.system) if floats else Replace(dock.id, 0, dock.model, "a test"))
    assert any(isinstance(track.steps[-1], Produce) for track in board.game.tracks)


def test_the_minister_of_policy_draws_one_more_card_apart_from_the_others():
    board = Board()
    enact(board, "minister-of-policy", board.hacan)
    board.leave_only(decks.ACTION_CARDS, "direct-hit", "morale-boost", "skilled-retreat")
    next_round(board)
    assert hands(board)[1:] == [2, 1]
    assert "draws 1 action card" in board.heard().partition("is the **Minister of Policy**")[2]


@pytest.mark.parametrize("minister", ["sol", "hacan"])
def test_the_minister_of_sciences_researches_without_resources(minister):
    board = Board(picks=("leadership", "warfare", "trade", "technology", "imperial", "construction"))
    player = getattr(board, minister)
    enact(board, "minister-of-sciences", player)
    for planet in board.game.planets.values():
        planet.exhausted = True
    board.sol.chooses("technology", "gravity drive")
    player.chooses(*["follow"] * (minister == "hacan"), "plasma scoring")
    assert "Plasma Scoring" in [each.name for each in technology.owned(board.game, player.seat)]
    assert "(Minister of Sciences)" in board.heard()
    assert (board.sol.asked.topic, board.state(board.hacan).strategy) == ("end", 2 - (minister == "hacan"))


@pytest.mark.parametrize("repealed", [False, True])
def test_political_censure_is_a_point_and_a_ban_on_action_cards(repealed):
    board = Board(sets="pok")
    enact(board, "political-censure", board.sol)
    if repealed:
        enact(board, "judicial-abolishment", "censure")
    board.deal(board.sol, "action-cards:flank-speed")
    board.sol.chooses("tactical", "302")
    assert (board.sol.points, "Flank Speed" in board.sol.asked.text) == (1 - repealed, repealed)


def test_the_minister_of_industry_produces_when_following_construction():
    board = Board()
    board.place(board.hacan, "1 infantry", "Lodor")
    enact(board, "minister-of-industry", board.hacan)
    board.sol.chooses("construction", "nothing", "nothing")
    board.hacan.chooses("follow", "space dock on lodor", "1 cruiser", "Arretze")
    board.xxcha.chooses("decline")
    assert (board.units(board.hacan, "318"), board.sol.asked.topic) == ("1 cruiser", "end")


def test_homeland_defense_repealed_asks_which_pds_go_if_they_differ():
    board = fortified()
    units.owned(board.game, 0, "pds")[0].galvanized = True
    enact(board, "judicial-abolishment", "homeland")
    board.sol.chooses("galvanized pds")
    assert [unit.galvanized for unit in units.owned(board.game, 0, "pds")] == [False, False]
