"""What all leaders have in common."""

import pytest

from rules.commands import cardplay, editing
from rules.core import leaders, points
from rules.engine import cards, hooks
from rules.engine.errors import Refused
from rules.engine.state import Zone
from tests.support.board import Board


def leader(board, rank):
    return next(card for card in cards.held(board.game, 0, leaders.KIND, *Zone) if leaders.rank(card) == rank)


def test_there_are_no_leaders_without_prophecy_of_kings():
    assert not list(cards.within(Board().game, leaders.KIND, *Zone))


@pytest.mark.clause("core-leaders.1")
def test_an_agent_exhausts_and_readies_in_the_status_phase_but_not_after_the_agendas():
    board = Board("hacan", "sol", "yin", sets="pok")
    board.game.custodians = False
    board.hacan.does(cardplay.play, "agent")
    board.hacan.chooses("me")
    with pytest.raises(Refused, match="exhausted"):
        board.hacan.does(cardplay.play, "agent")
    board.end_action_phase()
    while board.game.phase != "agenda":
        board.awaited[0].accepts()

    assert not leader(board, "agent").exhausted
    leader(board, "agent").exhausted = True
    board.play_until("strategy")
    assert leader(board, "agent").exhausted


@pytest.mark.clause("core-leaders.2")
def test_a_commander_is_locked_until_unlocked_and_then_never_exhausts():
    board = Board("hacan", "sol", "yin", sets="pok")
    assert not hooks.has(board.game, 0, leader(board, "commander").face)
    board.hacan.does(editing.card, 0, None, None, unlock=leader(board, "commander").name)

    assert hooks.has(board.game, 0, leader(board, "commander").face)
    assert (leader(board, "commander").zone, leader(board, "commander").exhausted) == (Zone.PLAY, False)


def test_a_hero_takes_the_turns_action_and_is_purged():
    board = Board(sets="pok")
    hero = leader(board, "hero")
    for id in ("corner-the-market", "develop-weaponry", "expand-borders"):
        points.add(board.game, 0, 1, "an objective", f"objectives:{id}")
    board.move(None, lambda game: game.recheck())
    board.sol.chooses("component", hero.name)

    assert (board.zone(hero.id), board.sol.asked.topic) == (Zone.PURGED, "end")
