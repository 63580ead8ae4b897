"""Mercenaries for Hire."""

import pytest

from rules import Refused
from rules.commands import lobby, playing
from rules.commands.lobby import Choices
from rules.core import alliance_cards, notices
from rules.core.thunders_edge.breakthroughs import GainBreakthrough
from rules.engine import answers, hooks
from rules.engine.state import Person
from rules.events.mercenaries_for_hire import Deck
from tests.support.board import THREE_PLAYER_MAP, Board
from tests.support.table import Table

EVENT, MUAAT = "mercenaries for hire", "embers-of-muaat"


def top(table):
    return table.game.recall(Deck).top


def leave_only(table, *factions):
    for faction in set(alliance_cards.in_box(table.game)) - set(factions):
        alliance_cards.give(table.game, faction)
    table.game.memory(Deck).top = factions[0]


def hire(player):
    player.does(playing.act, "hire")
    player.accepts()


@pytest.mark.clause("mercenaries-for-hire.1")
@pytest.mark.parametrize(
    ("third", "sets", "size"), [("xxcha", "pok", 21), ("xxcha", "pok,te", 28), ("firmament", "pok,te", 27)]
)
def test_the_deck_is_the_absent_factions_of_the_games_sets_with_its_top_card_shown(third, sets, size):
    board = Board("sol", "hacan", third, events=EVENT, sets=sets)

    assert top(board) in alliance_cards.in_box(board.game)
    assert f"{alliance_cards.title(board.game, top(board))}, top of {size} cards" in "".join(notices.lines(board.game))


@pytest.mark.clause("mercenaries-for-hire.2", "mercenaries-for-hire.3", "events.2", "events.3")
def test_three_trade_goods_and_the_turns_action_buy_the_top_cards_ability():
    board = Board(events=EVENT, sets="pok")
    leave_only(board, MUAAT, "yin-brotherhood")
    board.state(board.sol).goods = 4
    hire(board.sol)

    assert (board.state(board.sol).goods, board.sol.asked.topic, top(board)) == (1, "end", "yin-brotherhood")
    assert [hooks.has(board.game, seat, "leaders:magmus") for seat in range(3)] == [True, False, False]


@pytest.mark.clause("mercenaries-for-hire.2")
@pytest.mark.parametrize(("goods", "empty", "why"), [(2, False, "you have 2"), (3, True, "deck is empty")])
def test_there_is_no_action_without_the_goods_or_a_card(goods, empty, why):
    board = Board(events=EVENT, sets="pok")
    board.state(board.sol).goods, board.state(board.sol).commodities = goods, 4
    for faction in alliance_cards.in_box(board.game) if empty else ():
        alliance_cards.give(board.game, faction)

    with pytest.raises(Refused, match=why):
        board.sol.does(playing.act, "hire")


def test_yin_ascendant_takes_its_card_out_of_the_deck():
    board = Board("yin", "hacan", "xxcha", events=EVENT, sets="pok,te")
    leave_only(board, MUAAT)
    board.move(0, lambda game: answers.begin(game, 0, [GainBreakthrough(0)]))

    assert alliance_cards.of(board.game, 0) == [MUAAT]
    assert "The mercenary deck is empty" in board.said


@pytest.mark.clause("mercenaries-for-hire.1", "mercenaries-for-hire.2")
def test_a_companion_game_asks_which_factions_to_leave_out_and_then_deals():
    table = Table("sol", "?b", "?c", events=EVENT, sets="pok,te")
    assert "Set it up with `/act`" in table.heard()
    table.b.does(playing.act, "set up")
    table.b.chooses("bot", "muaat, firmament")
    assert {MUAAT, "firmament", "obsidian", "federation-of-sol"}.isdisjoint(alliance_cards.in_box(table.game))
    first = top(table)
    hire(table.c)

    assert alliance_cards.of(table.game, 2) == [first]
    assert top(table) in alliance_cards.in_box(table.game)


def test_a_companion_table_that_keeps_the_deck_names_each_card():
    table = Table(events=EVENT, sets="pok")
    table.hacan.does(playing.act, "set up the mercenary deck")
    table.hacan.chooses("table")
    table.hacan.does(playing.act, "hire")
    table.hacan.chooses("muaat")

    assert (alliance_cards.of(table.game, 1), top(table)) == ([MUAAT], "")
    assert not any(player.asked for player in table.players)


def test_a_companion_table_can_replace_a_top_card_that_a_later_deal_set_aside():
    table = Table(events=EVENT, sets="pok")
    table.sol.does(playing.act, "set up")
    table.sol.chooses("bot")
    alliance_cards.give(table.game, top(table))
    assert "set up the deck" in "".join(notices.lines(table.game))
    table.sol.does(playing.act, "set up")

    assert top(table) in alliance_cards.in_box(table.game)


def test_a_companion_game_can_be_given_its_map_before_the_deck_is_set_up():
    table = Table(events=EVENT, sets="pok")
    table.move(0, lambda game: lobby.change_settings(game, Person(100, "p0"), Choices(map=THREE_PLAYER_MAP)))

    assert table.game.systems
