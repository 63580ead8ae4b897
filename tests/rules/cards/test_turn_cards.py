"""The cards that change who picks which strategy card, and who acts when."""

import pytest

from rules import Refused
from rules.commands import cardplay, playing
from rules.core import action_cards, strategy
from rules.core.strategy import Unpicked
from rules.engine import cards
from rules.engine.state import Zone
from tests.support import agendas
from tests.support.council import seated
from tests.support.table import Table

SECOND = "Take a second action, with Fleet Logistics"


def held(board, player):
    return sorted(card.name for card in strategy.held(board.game, player.seat))


def act(player, system):
    """A tactical action in which nothing happens."""
    player.chooses("tactical", system)
    while player.asked.topic != "end":
        player.chooses(next(way.id for way in player.asked.exits if way.id != "back"))


def pass_turn(board, player):
    for card in strategy.held(board.game, player.seat):
        card.exhausted = True
    player.chooses("pass")


def test_summit():
    board = seated(hands={"yin": "summit"})
    agendas.next_round(board, "reaction")
    board.yin.chooses("summit", "ok")
    assert sum(board.sheet(board.yin)) == 12 and board.sol.asked.topic == "strategy"


def test_manipulate_investments_needs_three_different_cards():
    board = seated(hands={"yin": "manipulate-investments"}, sets="pok")
    agendas.next_round(board, "reaction")
    board.yin.chooses("manipulate")
    with pytest.raises(Refused, match="at most 1"):
        board.yin.chooses("3 trade")
    board.yin.chooses("trade, warfare, politics", "2 trade")
    board.sol.chooses("trade")
    assert board.state(board.sol).goods == 3


def test_public_disgrace_leaves_the_card_and_its_goods_for_others():
    board = seated(hands={"yin": "public-disgrace"}, picks=None)
    board.game.memory(Unpicked).goods["strategy-cards:trade"] = 2
    board.sol.chooses("trade")
    board.yin.chooses("disgrace")
    with pytest.raises(Refused, match="different card"):
        board.sol.chooses("trade")
    board.sol.chooses("warfare")
    board.hacan.chooses("trade")
    assert (held(board, board.sol), board.state(board.sol).goods, board.state(board.hacan).goods) == (["Warfare"], 0, 2)


def test_political_stability_keeps_ready_cards_for_one_round():
    board = seated(hands={"hacan": "political-stability"})
    kept = held(board, board.hacan)
    agendas.next_round(board, "reaction")
    board.hacan.chooses("political")
    board.play_until("turn")
    assert held(board, board.hacan) == kept and not any(card.exhausted for card in strategy.held(board.game, 1))
    agendas.next_round(board)
    board.sol.accepts()
    assert board.hacan.asked.topic == "strategy"


def test_under_checks_and_balances_a_pick_is_given_away_and_can_be_disgraced():
    board = seated(hands={"yin": "public-disgrace"}, sets="pok", picks=None)
    cards.put(board.game, "agendas:checks-and-balances", Zone.PLAY)
    board.game.memory(Unpicked).goods["strategy-cards:warfare"] = 2
    board.sol.chooses("trade", "hacan")
    assert "for Hacan" in board.yin.asked.text
    board.yin.chooses("disgrace")
    board.sol.chooses("warfare", "hacan")
    assert (held(board, board.hacan), board.state(board.sol).goods) == (["Warfare"], 2)
    board.hacan.chooses("trade", "sol")
    board.yin.chooses("politics", "sol")
    board.sol.chooses("imperial", "hacan")
    board.hacan.chooses("leadership")
    board.yin.chooses("diplomacy")  # nobody else has room for it
    assert held(board, board.yin) == ["Diplomacy", "Leadership"]


def test_imperial_arbiter_swaps_cards_before_the_first_turn():
    board = seated(picks=None)
    cards.put(board.game, "agendas:imperial-arbiter", Zone.PLAY, board.yin.seat)
    board.play_until("reaction")
    board.yin.chooses("politics for leadership")
    assert (board.game.active, held(board, board.sol), board.laws) == (2, ["Construction", "Politics"], [])


def test_minister_of_war_frees_a_system_for_another_action():
    board = seated()
    cards.put(board.game, "agendas:minister-of-war", Zone.PLAY, 0)
    act(board.sol, "201")
    board.sol.chooses("minister", "201")
    assert (board.system("201").tokens, board.laws) == ([], [])
    act(board.sol, "201")


@pytest.mark.parametrize("law", ["imperial-arbiter", "minister-of-war"])
def test_at_a_table_the_bot_discards_the_law(law):
    table = Table()
    cards.put(table.game, f"agendas:{law}", Zone.PLAY, 0)
    table.sol.does(playing.act, "discard " + law.replace("-", " "))
    assert table.laws == [] and "at the table" in table.said


def test_fleet_logistics_and_master_plan_each_add_one_action_to_one_turn():
    board = seated(hands={"sol": "master-plan"}, sets="pok,codex1")
    board.teach(board.sol, "fleet-logistics")
    with pytest.raises(Refused, match="cannot be played now"):
        board.sol.does(cardplay.play, "master plan")
    act(board.sol, "201")
    board.sol.chooses("second action")
    assert "Pass" not in board.sol.options
    act(board.sol, "202")
    assert SECOND not in board.sol.options
    board.sol.does(cardplay.play, "master plan")
    act(board.sol, "101")
    assert board.sol.options == ["End turn"]


def test_a_second_action_may_be_dropped_and_never_follows_a_pass():
    board = seated()
    for player in (board.sol, board.hacan):
        board.teach(player, "fleet-logistics")
    act(board.sol, "201")
    board.sol.chooses("second action", "nothing", "end")
    pass_turn(board, board.hacan)
    assert board.awaited == [board.yin]


def test_predictive_intelligence_redistributes_and_that_closes_the_turn():
    board = seated(sets="pok")
    board.teach(board.sol, "fleet-logistics", "predictive-intelligence")
    act(board.sol, "201")
    assert SECOND in board.sol.options
    board.sol.chooses("predictive", "4/3/0")
    assert board.sheet(board.sol) == (4, 3, 0) and board.sol.options == ["End turn"]


def test_a_coup_ends_the_turn_and_leaves_only_end_of_turn_abilities():
    board = seated(hands={"yin": "coup-detat"}, sets="pok")
    board.teach(board.sol, "fleet-logistics", "predictive-intelligence")
    board.sol.chooses("leadership")
    board.yin.chooses("coup")
    assert not board.game.cards["strategy-cards:leadership"].exhausted and sum(board.sheet(board.sol)) == 8
    assert SECOND not in board.sol.options and "Predictive" in board.sol.options[1]


def test_nullification_field_leaves_no_second_action():
    board = seated("sol", "hacan", "xxcha")
    board.teach(board.sol, "fleet-logistics")
    board.teach(board.xxcha, "nullification-field")
    board.sol.chooses("tactical", "313")
    board.xxcha.chooses("end their turn")
    assert board.sol.options == ["End turn"]


def test_crisis_skips_the_next_player_who_has_not_passed():
    board = seated(hands={"sol": "crisis"}, sets="all")
    board.state(board.hacan).passed = True
    act(board.sol, "201")
    board.sol.chooses("end")
    assert "turn of Yin" in board.sol.asked.text
    board.sol.chooses("crisis")
    assert board.sol.asked.topic == "turn"
    board.deal(board.sol, "action-cards:crisis")
    pass_turn(board, board.sol)
    assert board.yin.asked.topic == "turn"  # one player is left, so it is not offered


def test_puppets_gives_a_passed_player_an_action_that_is_no_turn():
    board = seated(hands={"sol": "puppets-on-a-string master-plan"}, sets="all")
    board.teach(board.sol, "fleet-logistics", "predictive-intelligence")
    pass_turn(board, board.sol)
    board.sol.chooses("end", "puppets")
    act(board.sol, "201")
    assert board.sol.options == ["End turn", "Play Master Plan for another action"]
    board.sol.chooses("master plan")
    act(board.sol, "202")
    board.sol.chooses("end")
    assert board.state(board.sol).passed and board.hacan.asked.topic == "turn"


@pytest.mark.parametrize(
    ("answers", "punished"), [(["trade"], False), (["tactical", "207"], True), (["component", "stall"], True)]
)
def test_extreme_duress_punishes_any_action_but_a_strategic_one(answers, punished):
    hands = {"yin": "extreme-duress", "yssaril": "bunker plague"}
    board = seated("sol", "yssaril", "yin", hands=hands, sets="all", secrets=True)
    board.state(board.yssaril).goods = 2
    act(board.sol, "201")
    board.sol.chooses("end")
    board.yin.chooses("duress")
    assert "Extreme Duress" in board.yssaril.asked.text
    board.yssaril.chooses(*answers)
    if board.yssaril.asked and board.yssaril.asked.topic.startswith("card"):
        board.yssaril.chooses("bunker")
    secret = cards.held(board.game, 1, "objectives", Zone.HAND)[0].name
    assert (board.state(board.yin).goods, secret in board.yin.heard) == (2 * punished, punished)
    assert bool(action_cards.hand(board.game, 1)) is not punished and secret not in board.sol.heard
    assert not any("duress" in effect.face for effect in board.game.lasting)


@pytest.mark.parametrize("action", ["hire", "focused research"])
def test_an_action_whose_price_extreme_duress_takes_is_cancelled(action):
    hands = {"yin": "extreme-duress", "hacan": "focused-research"}
    board = seated("sol", "hacan", "yin", hands=hands, sets="all", events="mercenaries for hire")
    board.state(board.hacan).goods = 4
    act(board.sol, "201")
    board.sol.chooses("end")
    board.yin.chooses("duress")
    board.hacan.chooses("component", action)
    if action == "hire":
        board.hacan.chooses(board.hacan.options[0])
    assert (board.state(board.hacan).goods, board.state(board.yin).goods) == (0, 4)
    assert "can no longer pay" in board.heard() and "alliance card" not in board.said
    assert board.hacan.asked.topic == "turn"
