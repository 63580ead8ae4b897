"""Orders about reactions and defence: what they do, what ends them, and that they show no hand."""

import pytest

from rules import Refused
from rules.commands import cardplay
from rules.commands.standing.reactions import NoReactions
from rules.core import decks, views
from rules.engine import answers
from tests.support.board import Board
from tests.support.orders import lapsed, order, standing_orders, summoned
from tests.support.table import Table
from tests.support.tactics import Front, rolls  # noqa: F401

SABOTAGE, FILLER = "action-cards:sabotage", "action-cards:bunker"


def mining(reactions, held, hacan=None, xxcha=None):
    """Sol plays a card. The others hold one each, and have these orders."""
    board = Board(reactions=reactions)
    board.deal(board.sol, "action-cards:mining-initiative")
    board.deal(board.hacan, held)
    board.deal(board.xxcha, "action-cards:morale-boost")
    for player, typed in ((board.hacan, hacan), (board.xxcha, xxcha)):
        if typed:
            order(player, **typed)
    board.sol.does(cardplay.play, "mining")
    return board


def in_public(board):
    return board.heard(), board.view(), board.view(0), board.view(2), board.deadline


@pytest.mark.parametrize("reactions", ["quick", "usual", "sealed"])
@pytest.mark.parametrize("xxcha", [None, {"no_reactions": True}])
def test_no_reactions_looks_the_same_whatever_is_held(reactions, xxcha):
    holder, other = (mining(reactions, held, {"no_reactions": True}, xxcha) for held in (SABOTAGE, FILLER))
    assert in_public(holder) == in_public(other) and 1 not in summoned(holder) + summoned(other)


@pytest.mark.parametrize(("reactions", "pauses"), [("usual", False), ("sealed", True)])
def test_when_everyone_has_waived_only_a_sealed_game_still_pauses(reactions, pauses):
    board = mining(reactions, SABOTAGE, {"no_reactions": True}, {"no_reactions": True})
    assert (board.sol.asked is None) == pauses
    if pauses:
        plain = mining(reactions, SABOTAGE)
        assert (board.heard(), board.view(0)) == (plain.heard(), plain.view(0))
        board.wait(20 * 60)
    assert board.sol.asked.topic == "end" and board.hacan.view.sheet.action_card_count == 1


@pytest.mark.parametrize("reactions", ["quick", "usual", "sealed"])
def test_keeping_a_card_back_looks_the_same_whether_or_not_it_is_held(reactions):
    kept, other = (mining(reactions, held, {"never": "sabotage"}) for held in (SABOTAGE, FILLER))
    assert in_public(kept) == in_public(other) and 1 not in summoned(kept) + summoned(other)


def test_any_card_can_be_kept_back_until_a_new_one_comes():
    board = Board()
    order(board.hacan, never="direct hit")
    assert standing_orders(board.hacan) == ["Do not ask me about Direct Hit this round"]
    board.end_action_phase()
    assert lapsed(board.hacan) == "you have a new card"


def test_a_card_is_never_played_from_a_hand_unasked():
    with pytest.raises(Refused, match="from your hand"):
        mining("quick", SABOTAGE, {"always": "sabotage"})


def test_no_reactions_lapses_with_any_new_card_and_ends_with_the_round():
    board = Board()
    order(board.hacan, no_reactions=True)
    board.end_action_phase()
    assert lapsed(board.hacan) == "you have a new card"
    order(board.hacan, no_reactions=True)
    board.play_until("strategy")
    assert not standing_orders(board.hacan)


@pytest.mark.parametrize(("defence", "why"), [(None, "Sol (p0) has activated 307"), ("all", "")])
def test_no_reactions_lapses_in_an_attack_unless_there_is_a_defence_order(defence, why):
    board = Board()
    order(board.hacan, no_reactions=True, defence=defence)
    board.sol.chooses("tactical", "307")
    assert lapsed(board.hacan).partition(" (H")[0] == why


def test_a_secret_objective_is_no_reaction():
    assert not NoReactions(0).keeps_back("objectives:spark-a-rebellion")


@pytest.mark.parametrize(("use", "said"), [("never", "does not use Quash"), ("always", "is discarded"), ("ask", "")])
def test_a_face_up_ability_is_used_always_or_never(use, said):
    board = Board()
    board.state(board.xxcha).strategy = 1
    order(board.xxcha, never="quash")
    order(board.xxcha, **{use: "quash"})
    board.game.custodians = False
    board.leave_only(decks.ACTION_CARDS)
    board.end_action_phase()
    while board.game.phase != "agenda":
        board.awaited[0].accepts()
    assert said in board.said and bool(board.xxcha.asked) == (use == "ask")


@pytest.mark.parametrize(("use", "tokens"), [("always", 2), ("never", 1)])
def test_a_setting_answers_inside_a_plan(use, tokens):
    board = Board(sets="pok, codices", picks=("leadership", "diplomacy", "politics", "imperial", "trade", "technology"))
    board.hacan.gets("scepter of emelpar")
    order(board.hacan, **{use: "scepter"})
    board.sol.chooses("imperial")
    board.hacan.chooses("follow")
    assert not board.hacan.asked
    board.xxcha.chooses("decline")
    assert board.state(board.hacan).strategy == tokens and board.sol.asked.topic == "end"


def attack(defender, **typed):
    """Hacan's two cruisers fall on 201, and only the defender could retreat."""
    front = Front()
    front.place(front.a, "2 cruisers", "301")
    front.place(front.b, defender, "201")
    front.place(front.b, "1 infantry", "Wellon")
    for planet in front.game.planets.values():
        planet.controller = None if planet.controller == front.a.seat else planet.controller
    front.place(front.a, "1 infantry", "Mecatol Rex")
    order(front.b, **typed)
    return front


def go(front):
    front.activate("201", "2 cruisers")


def test_a_defence_order_fights_a_whole_combat(rolls):  # noqa: F811
    front = attack("1 dreadnought, 1 carrier", defence="all")
    rolls(*[10, 1, 1, 1] * 2, 10, 1, 1)
    go(front)
    assert front.units(front.b, "201") == "nothing" and front.topics == {0: "end"}
    assert standing_orders(front.b) and not lapsed(front.b)


def test_a_defence_order_wakes_its_owner_before_a_named_loss(rolls):  # noqa: F811
    front = attack("1 carrier, 1 cruiser, 1 dreadnought", defence="all", wake_before="cruiser, carrier")
    rolls(10, 10, 1, 1, 1)
    go(front)
    assert "these hits would cost you your" in lapsed(front.b) and front.topics == {1: "hits"}
    assert not standing_orders(front.b)


def test_it_wakes_them_while_the_named_ship_can_still_retreat():
    front = attack("1 flagship", defence="all", wake_before="flagship")
    go(front)
    assert lapsed(front.b) == "the next loss would be your flagship" and front.topics == {1: "stance"}


def test_a_retreat_is_asked_unless_the_order_is_to_stay():
    front = attack("1 cruiser", defence="hits")
    go(front)
    assert front.topics == {1: "stance"} and not lapsed(front.b)


@pytest.mark.parametrize(("pds_on", "fires"), [("Lodor", True), ("Wellon", False)])
def test_space_cannon_is_fired_only_in_the_players_own_defence(rolls, pds_on, fires):  # noqa: F811
    front = Front(tiles={"201": "26", "318": "46"})
    front.place(front.a, "2 cruisers", "301")
    front.place(front.b, "1 pds", pds_on)
    front.teach(front.b, "pds-ii")
    order(front.b, defence="cannon")
    rolls(*[1] * fires)
    go(front)
    assert front.topics == ({0: "end"} if fires else {1: "cannon"})


def test_a_defence_order_is_not_for_the_players_own_attack():
    front = Front()
    front.place(front.a, "2 cruisers", "301")
    front.place(front.b, "1 cruiser", "201")
    order(front.a, defence="all")
    go(front)
    assert front.topics[0] == "stance"


def test_the_attackers_prompt_shows_nothing_of_a_defence_order():
    def seen(**typed):
        front = attack("1 cruiser", **typed)
        front.activate("201")
        return views.question(front.game, answers.open_to(front.game, 0)[0])

    assert seen(defence="all") == seen(defence="off")


def test_the_menu_sets_shows_and_clears_orders_and_nobody_else_can_tell():
    board = Board()
    table, view = board.game.table(), board.view(0)
    order(board.xxcha)
    board.xxcha.chooses("My turns", "Pass on my next turn", "Strategy picks", "Trade", "Warfare", "Back")
    board.xxcha.chooses("Following", "Leadership", "Diplomacy", "Diplomacy", "Back", "Vote", "Abstain")
    board.xxcha.chooses("Scoring", "best", "Reactions", "Always ask me", "Abilities", "Quash", "Back")
    board.xxcha.chooses("Defence", "All three", "Do not retreat", "wake", "flagship, war sun", "Back")

    assert board.xxcha.prompt.text.splitlines()[1:] == [
        "- Pass on my next turn.",
        "- In round 2, pick Trade, or else Warfare.",
        "- Decline Leadership in round 1.",
        "- Follow Diplomacy in round 1.",
        "- Abstain through the agenda phase of round 1.",
        "- In the status phase of round 1, score the best that I can.",
        "- Never use Quash.",
        "- When I am attacked, fire Space Cannon and take the suggested hits; "
        "wake me before I lose any flagship or war sun.",
        "- Ask me in every sealed window.",
    ]
    assert (board.game.table(), board.view(0)) == (table, view)
    board.xxcha.chooses("Clear", "Never use Quash")
    assert len(standing_orders(board.xxcha)) == 8
    board.xxcha.chooses("Clear", "all", "Done")
    assert board.replies == ["📋 You have no standing orders."] and not board.game.room.asides


def test_a_companion_game_takes_only_the_orders_that_it_can_carry_out():
    table = Table()
    with pytest.raises(Refused, match="at your table"):
        order(table.sol, pass_next=True)
    order(table.sol)
    assert "Defence" not in table.sol.options
