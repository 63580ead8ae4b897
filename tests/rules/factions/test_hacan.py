"""Hacan's commander."""

import pytest

from rules import Refused
from rules.commands import playing
from rules.core import alliance_cards
from rules.engine.state import Zone
from tests.rules.factions.holding import call_a_vote, settle
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

clause = pytest.mark.clause
HIT, MISS = 10, 1


def market(**choices):
    """The second player has Gila's ability, 3 trade goods, and the first vote."""
    table = Front("yssaril", "yin", "mentak", sets="all", **choices)
    alliance_cards.give(table.game, "emirates-of-hacan", table.b.seat)
    table.state(table.b).goods = 3
    call_a_vote(table, "mutiny")
    return table


@pytest.mark.parametrize(("held", "zone"), [(9, Zone.LOCKED), (10, Zone.PLAY)])
def test_gila_unlocks_at_ten_trade_goods(held, zone):
    table = Front(sets="pok")
    table.state(table.a).goods = held
    settle(table)
    assert table.zone("leaders:gila-the-silvertongue") is zone


def test_gila_sells_two_votes_for_each_trade_good():
    table = market()
    table.b.chooses("for", "buy")
    assert "at most 3" in refusal(table.b, "4")
    table.b.chooses("2", "Darien")
    assert "votes **For**, 8 votes" in table.said and table.state(table.b).goods == 1
    with pytest.raises(Refused, match="None of your cards"):
        table.c.does(playing.vote, "for", 1, 2)


@clause("hidden-agenda.3")
def test_votes_bought_in_secret_are_paid_for_at_the_tally():
    table = market(events="hidden agenda")
    with pytest.raises(Refused, match="cannot add exactly 3"):
        table.b.does(playing.vote, "against", 4, 3)
    table.b.does(playing.vote, "against", 4, 6)
    assert table.state(table.b).goods == 3 and "trade good" not in table.said
    for player in (table.a, table.c):
        player.votes("abstain")
    assert "Against **10**" in table.said and table.state(table.b).goods == 0
