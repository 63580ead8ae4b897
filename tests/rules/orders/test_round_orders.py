"""Orders to pass, end a turn, pick, follow, vote and score, and what ends each."""

import pytest

from rules import Refused
from rules.commands import lobby
from rules.core import decks, strategy, undo
from rules.core.edits.applying import Edit
from rules.core.edits.patch import Patch
from rules.engine import answers, cards, orders, snapshots
from rules.engine.state import Card, Person, Zone
from tests.support.agendas import agenda_phase, stack
from tests.support.board import Board
from tests.support.orders import lapsed, order, standing_orders

PICKS = ("leadership", "diplomacy", "politics", "imperial", "trade", "technology")


def spent():
    """Every strategy card has been played, and Sol is to move."""
    board = Board()
    for card in cards.within(board.game, strategy.KIND, Zone.PLAY):
        card.exhausted = True
    return board


def test_an_order_changes_nothing_on_the_table_and_passes_when_the_turn_comes():
    board = spent()
    table, view = board.game.table(), board.view()
    order(board.hacan, pass_next=True)
    assert (board.game.table(), board.view(), board.last.news) == (table, view, [])

    board.sol.chooses("pass")

    assert "Hacan (p1) passes" in board.said and board.xxcha.asked.topic == "turn"
    assert not board.last.parties and not board.last.seen
    assert not standing_orders(board.hacan) and not lapsed(board.hacan)


def test_an_order_outlasts_an_undo_and_acts_again():
    board = spent()
    before = snapshots.save(board.game)
    order(board.hacan, pass_next=True)
    board.sol.chooses("pass")

    board.game = undo.restore(board.game, snapshots.load(before))

    assert standing_orders(board.hacan) == ["Pass on my next turn"]
    board.sol.chooses("pass")
    assert board.state(board.hacan).passed


def test_a_question_that_is_open_already_stays_the_players_own():
    board = spent()
    order(board.sol, pass_next=True)
    assert "still yours" in board.replies[0]
    board.wait(60)
    assert board.sol.asked.topic == "turn"


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda board: board.deal(board.hacan, "action-cards:bunker"), "you have a new card"),
        (lambda board: setattr(board.state(board.hacan), "tactic", 9), "you have more tactic tokens"),
        (lambda board: cards.put(board.game, "objectives:unify-the-colonies", Zone.PLAY), "a new public objective"),
        (lambda board: setattr(strategy.held(board.game, 1)[0], "exhausted", False), "you must use Diplomacy first"),
        (lambda board: board.sol.chooses("tactical", "307"), "Sol (p0) has activated 307"),
    ],
)
def test_an_order_to_pass_lapses_on_a_surprise(change, why):
    board = spent()
    order(board.hacan, pass_next=True)
    change(board)
    board.sol.chooses("pass" if board.sol.asked.topic == "turn" else "end")
    assert why in lapsed(board.hacan) and board.hacan.asked.topic == "turn"


def test_a_replacement_starts_with_no_orders():
    board = spent()
    order(board.hacan, pass_next=True)
    board.move(None, lambda game: lobby.replace(game, 101, Person(200, "new")))
    assert not standing_orders(board.hacan)


def test_a_turn_is_ended_only_for_a_player_who_would_be_called_back():
    board = Board(picks=PICKS)
    order(board.sol, end_turns=True)
    order(board.hacan, end_turns=True)
    board.sol.chooses("imperial")
    board.hacan.chooses("decline")
    board.xxcha.chooses("decline")
    assert board.hacan.asked.topic == "turn"

    board.hacan.chooses("tactical", "000")
    board.wait(60)
    assert board.hacan.asked.topic == "end"


@pytest.mark.parametrize(("use", "asked"), [("ask", {0: "end"}), ("never", {1: "turn"})])
def test_a_turn_is_not_ended_while_there_is_something_to_use_at_its_end(use, asked):
    board = Board(picks=PICKS, sets="pok")
    board.teach(board.sol, "bio-stims")
    board.teach(board.sol, "gravity-drive")
    board.game.cards[cards.own_copy("technologies:gravity-drive", 0)].exhausted = True
    order(board.sol, end_turns=True, **{use: "bio-stims"})
    board.sol.chooses("imperial")
    board.hacan.chooses("decline")
    board.xxcha.chooses("decline")
    assert {each.seat: each.asked.topic for each in board.awaited} == asked


def test_strategy_cards_are_picked_in_order_of_preference_until_none_is_left():
    board = Board(picks=None)
    order(board.hacan, strategy="tech, trade, 8")
    order(board.xxcha, strategy="trade, warfare")
    board.sol.chooses("technology")
    board.sol.chooses("leadership")

    assert [[card.name for card in strategy.held(board.game, seat)] for seat in (1, 2)] == [
        ["Trade", "Imperial"],
        ["Warfare"],
    ]
    assert lapsed(board.xxcha) == "none of those is left for you" and board.xxcha.asked.topic == "strategy"


def test_a_preference_given_later_is_for_the_next_round_only():
    board = Board()
    order(board.sol, strategy="imperial, warfare")
    board.end_action_phase()
    board.play_until("turn")
    assert [card.name for card in strategy.held(board.game, 0)] == ["Imperial", "Warfare"]
    assert not standing_orders(board.sol)


def test_a_spent_order_leaves_the_save_at_the_next_action_phase():
    board = Board(picks=PICKS)
    order(board.sol, decline="trade", end_turns=True)
    board.end_action_phase()
    assert len(board.game.room.orders[0]) == 2
    board.play_until("turn")
    assert [type(each).__name__ for each in board.game.room.orders[0]] == ["EndingTurns"]


def test_secondaries_that_orders_settle_take_no_wait_and_set_no_barrier():
    board = Board(picks=PICKS)
    order(board.hacan, decline="all", follow="imperial")
    order(board.xxcha, decline="imperial, leadership")
    board.sol.chooses("imperial")
    assert "Hacan (p1) follows Imperial" in board.said and "Xxcha (p2) does not follow" in board.said
    assert board.sol.asked.topic == "end" and not board.last.parties


def test_leadership_is_declined_and_a_follower_is_asked_only_what_is_left():
    board = Board(picks=PICKS)
    board.state(board.hacan).goods = board.state(board.xxcha).goods = 3
    order(board.hacan, decline="leadership")
    order(board.xxcha, follow="leadership")
    board.sol.chooses("leadership")
    while board.sol.asked:
        board.sol.accepts()
    assert [(each.seat, each.asked.topic) for each in board.awaited] == [(2, "buy")]


def test_following_as_suggested_buys_pays_and_places():
    board = Board(picks=PICKS)
    board.state(board.hacan).goods = 4
    order(board.hacan, follow_as_suggested="leadership")
    order(board.xxcha, decline="leadership")
    board.sol.chooses("leadership")
    board.play_until("end")
    assert (sum(board.sheet(board.hacan)), board.state(board.hacan).goods) == (10, 0)


def test_following_technology_leaves_the_choice_of_it():
    board = Board(picks=("diplomacy", "politics", "construction", "technology", "warfare", "imperial"))
    board.state(board.hacan).goods = board.state(board.xxcha).goods = 4
    order(board.hacan, follow_as_suggested="technology")
    board.sol.chooses("technology", "gravity drive")
    assert board.hacan.asked.topic == "technology"

    board.hacan.chooses("back")
    assert board.hacan.asked.topic == "follow" and lapsed(board.hacan) == "you are answering for yourself"


def test_an_order_to_follow_lapses_if_it_would_gain_little_or_an_objective_is_revealed():
    board = Board(picks=("diplomacy", "politics", "construction", "trade", "warfare", "imperial"))
    board.state(board.hacan).commodities = 6
    order(board.xxcha, decline="diplomacy")
    cards.put(board.game, "objectives:unify-the-colonies", Zone.PLAY)
    order(board.hacan, follow="trade")
    board.sol.chooses("trade", "nobody")
    assert "commodities are full" in lapsed(board.hacan) and board.hacan.asked.topic == "follow"
    assert lapsed(board.xxcha) == "there is a new public objective"


def voting(agenda="mutiny", **orders):
    """Hacan is asked first, then Xxcha, then Sol."""
    board = Board()
    for name, typed in orders.items():
        order(getattr(board, name), **typed)
    agenda_phase(board, agenda, "economic-equality")
    return board


@pytest.mark.parametrize(("typed", "said"), [({}, "votes **For**, 4"), ({"votes": 3}, "votes **For**, 3")])
def test_a_vote_is_cast_in_its_turn_and_only_on_its_agenda(typed, said):
    board = voting()
    order(board.xxcha, vote="for", **typed)
    order(board.sol, vote="abstain")
    board.hacan.chooses("abstain")
    assert f"Xxcha (p2) {said}" in board.said and "Sol (p0) abstains" in board.said
    assert not standing_orders(board.xxcha) and not standing_orders(board.sol)


def test_the_menu_asks_how_many_votes_to_cast():
    board = voting()
    order(board.xxcha)
    board.xxcha.chooses("vote", "for")
    assert board.xxcha.options == ["4 votes", "3 votes", "1 vote"]
    board.xxcha.chooses("3 votes")
    board.hacan.chooses("abstain")
    assert "Xxcha (p2) votes **For**, 3 votes" in board.said


def test_a_vote_lapses_if_it_cannot_be_cast():
    board = voting()
    order(board.xxcha, vote="for", votes=2)
    board.hacan.chooses("abstain")
    assert lapsed(board.xxcha) == "your planets cannot cast exactly 2" and board.xxcha.asked.topic == "votes"


def test_a_vote_lapses_if_a_card_is_played():
    board = Board()
    board.deal(board.hacan, "action-cards:imperial-rider")
    board.leave_only(decks.ACTION_CARDS)
    board.game.custodians = False
    stack(board, "mutiny")
    board.end_action_phase()
    while not (board.hacan.asked and "Imperial Rider" in board.hacan.asked.text):
        board.awaited[0].accepts()
    order(board.xxcha, vote="for")
    board.hacan.chooses("against")
    assert lapsed(board.xxcha) == "Imperial Rider has been played" and board.xxcha.asked.topic == "outcome"


def test_abstaining_lasts_the_phase_unless_someone_votes_to_elect_the_player():
    board = voting("archived-secret", xxcha={"vote": "abstain"}, sol={"vote": "abstain"})
    board.hacan.chooses("sol")
    board.hacan.accepts()
    assert "Xxcha (p2) abstains" in board.said and standing_orders(board.xxcha)
    assert lapsed(board.sol) == "someone has voted to elect you" and board.sol.asked.topic == "outcome"


def test_an_order_casts_a_secret_ballot():
    board = Board(sets="all", events="hidden agenda")
    order(board.hacan, vote="abstain")
    agenda_phase(board, "mutiny")
    assert [each.seat for each in board.awaited] == [0, 2] and "Your ballot is in" in board.hacan.prompt.text


def scoring(goods=5, **typed):
    board = Board()
    for card in list(cards.within(board.game, "objectives", Zone.PLAY)):
        cards.to_deck(board.game, card.id)
    cards.put(board.game, "objectives:negotiate-trade-routes", Zone.PLAY)
    board.state(board.sol).goods = board.state(board.hacan).goods = goods
    order(board.sol, **typed)
    return board


@pytest.mark.parametrize(("typed", "points"), [("best", 1), ("negotiate", 1), ("nothing", 0)])
def test_an_order_scores_and_pays(typed, points):
    board = scoring(score=typed)
    board.end_action_phase()
    assert not board.sol.asked
    board.hacan.chooses("none")
    assert (board.sol.points, board.state(board.sol).goods, lapsed(board.sol)) == (points, 5 - 5 * points, "")


def test_an_order_to_score_nothing_lapses_if_something_can_now_be_scored():
    board = scoring(goods=0, score="nothing")
    board.state(board.sol).goods = 5
    board.end_action_phase()
    assert lapsed(board.sol) == "you can now score Negotiate Trade Routes" and board.sol.asked.topic == "objective"


def test_an_order_to_score_lapses_if_the_objective_is_out_of_reach():
    board = scoring(score="negotiate")
    board.deal(board.sol, "objectives:form-a-spy-network")
    board.state(board.sol).goods = 4
    board.end_action_phase()
    assert "you have 4 of the 5" in lapsed(board.sol)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"strategy": "lunch"}, "no strategy card called"),
        ({"follow": "leadership"}, "it is your own"),
        ({"vote": "for"}, "No agenda is waiting"),
        ({"votes": 3}, "with `vote`"),
        ({"score": "best, nothing"}, "alone"),
        ({"score": " , "}, "I know no"),
        ({"no_reactions": True, "always_ask": True}, "either"),
        ({"defence": "surrender"}, "no defence order called"),
        ({"wake_before": "flagship"}, "until you give a defence order"),
        ({"never": "pillage"}, "no optional ability"),
        ({"clear": "pass"}, "no order of yours"),
    ],
)
def test_an_order_that_cannot_be_read_is_refused(typed, why):
    with pytest.raises(Refused, match=why):
        order(Board().sol, **typed)


def test_a_card_edited_into_a_hand_ends_an_order_whatever_was_read_before():
    board = spent()
    cards.put(board.game, "action-cards:bunker", Zone.DISCARD)
    board.deal(board.sol, "action-cards:sabotage")
    order(board.hacan, pass_next=True)

    def edit(game):
        orders.review(game)
        patch = Patch({"action-cards:bunker": Card("action-cards:bunker", Zone.HAND, board.hacan.seat, seen_by=[1])})
        answers.begin(game, 1, [Edit(1, 1, "takes a card", patch)])

    board.move(1, edit)
    assert lapsed(board.hacan) == "you have a new card"
