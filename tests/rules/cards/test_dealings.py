"""Action cards that answer a transaction or widen one."""

import pytest

from rules import Refused
from rules.commands import cardplay
from rules.commands.trading import trade
from rules.core.trade import terms
from rules.engine.hooks import Layer
from rules.engine.state import Zone
from tests.rules.test_trade import NO_HACAN, market, prompt, tap
from tests.support.holding import hand

DEALINGS, SECRET = "action-cards:black-market-dealings", "objectives:form-a-spy-network"


@pytest.fixture
def board():
    board = market(sets="all")
    board.deal(board.sol, DEALINGS, "action-cards:spy")
    board.deal(board.hacan, "action-cards:plague", "action-cards:bunker", SECRET)
    return board


def test_lie_in_wait_holds_up_the_round_and_takes_a_card_from_each(board):
    board.deal(board.xxcha, "action-cards:lie-in-wait")
    board.sol.does(trade, 1, "1 tg")
    tap(board.hacan, "accept")
    assert board.awaited == [board.xxcha]
    board.xxcha.does(cardplay.play, "lie in wait")
    board.xxcha.chooses("spy", "bunker")
    assert [hand(board, each) for each in board.players] == [["Black Market Dealings"], ["Plague"], ["Bunker", "Spy"]]
    assert "Plague" in board.xxcha.heard
    assert "Bunker" not in board.sol.heard
    assert board.sol.asked.topic == "turn"


@pytest.mark.parametrize(("give", "near"), [("1 debt", True), ("1 tg", False)])
def test_lie_in_wait_needs_a_transaction_between_two_neighbours(board, give, near):
    board.deal(board.xxcha, "action-cards:lie-in-wait")
    if not near:
        board.game.units = {id: unit for id, unit in board.game.units.items() if unit.planet != board.game.mecatol}
        board.planet("Mecatol Rex").controller = None
    board.sol.does(trade, 1, give)
    tap(board.hacan, "accept")
    assert board.awaited == [board.sol]


@pytest.mark.clause("relics.6")
def test_black_market_dealings_trades_relics_cards_and_secrets_and_cannot_be_sabotaged(board):
    board.deal(board.xxcha, "action-cards:sabotage")
    board.sol.gets("scepter of emelpar")
    board.game.cards["relics:scepter-of-emelpar"].exhausted = True
    board.sol.does(trade, 1, "black market dealings, spy, scepter", "plague, form a spy network")
    assert (board.zone(DEALINGS), "Black Market" in board.heard()) == (Zone.HAND, False)
    tap(board.hacan, "accept")
    assert (hand(board, board.sol), hand(board, board.hacan)) == (["Plague"], ["Bunker", "Spy"])
    assert (board.zone(DEALINGS), board.game.cards[SECRET].holder) == (Zone.DISCARD, 0)
    relic = board.game.cards["relics:scepter-of-emelpar"]
    assert (relic.holder, relic.exhausted, board.awaited) == (1, True, [board.sol])
    assert "1 action card and 1 secret objective" in board.said
    assert not any(name in board.xxcha.heard for name in ("Spy", "Plague"))


def test_a_draft_offers_cards_once_it_is_played_and_shows_nothing_of_the_other_hand(board):
    with pytest.raises(Refused, match="part of a deal"):
        board.sol.does(cardplay.play, "black market dealings")
    board.sol.does(trade, 1)
    tap(board.sol, "What I give", "Play Black Market", "What I give", "Add 1 action card", topic="trade")
    assert [each.label for each in prompt(board.sol, "trade").options] == ["Spy"]
    tap(board.sol, "Spy", "What I get", "Add 1 action card", "Sabotage", "Send it", topic="trade")
    with pytest.raises(Refused, match="does not have Sabotage"):
        tap(board.hacan, "accept")
    tap(board.hacan, "counter")
    tap(board.hacan, "What I give", "Take out Sabotage", "What I give", "Add 1 secret", "Form a Spy", topic="trade")
    tap(board.hacan, "Send it", topic="trade")
    tap(board.sol, "accept")
    assert (hand(board, board.sol), board.game.cards[SECRET].holder) == ([], 0)


@pytest.mark.parametrize(
    ("give", "get", "why"),
    [
        ("spy", None, "unless one of you plays Black Market Dealings"),
        ("black market dealings, 1 tg", None, "nothing in it needs"),
        ("black market dealings, plague", None, "does not have Plague"),
        ("black market dealings", "3 sabotage", "holds 2 action cards"),
    ],
)
def test_cards_that_cannot_be_offered(give, get, why):
    board = market(*NO_HACAN, sets="all")
    board.deal(board.sol, DEALINGS, "action-cards:spy")
    board.deal(board.yin, "action-cards:plague", "action-cards:bunker")
    with pytest.raises(Refused, match=why):
        board.sol.does(trade, 1, give, get)


def test_a_secret_over_the_limit_goes_back(board):
    board.deal(
        board.sol, *(f"objectives:{id}" for id in ("adapt-new-strategies", "gather-a-mighty-fleet", "cut-supply-lines"))
    )
    board.sol.does(trade, 1, "black market dealings", "form a spy network")
    tap(board.hacan, "accept")
    assert board.sol.asked.topic == "secret"


def test_a_card_in_play_can_let_action_cards_into_a_deal(board, monkeypatch):
    allows = [(Layer.ADD, lambda game, source, deal: ("action-cards",))]
    monkeypatch.setitem(terms.ALSO_TRADED.modifiers, "core:transactions", allows)
    board.sol.does(trade, 1, "spy", "bunker")
    tap(board.hacan, "accept")
    assert hand(board, board.sol) == ["Black Market Dealings", "Bunker"]
