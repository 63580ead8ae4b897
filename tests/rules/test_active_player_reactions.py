"""The bot never passes for the player whose turn it is, unless they have told it to."""

from rules.commands import cardplay
from rules.engine import runner
from rules.engine.steps import Ask
from tests.support.battles import deal, facing
from tests.support.board import Board


def test_the_active_player_is_asked_about_an_opponents_card_with_or_without_a_sabotage():
    seen = []
    for held in ("sabotage", "mining-initiative"):
        table = facing("cruiser", "cruiser", reactions="usual")
        deal(table, table.a, held)
        deal(table, table.b, "morale-boost")
        table.activate("104")
        table.b.does(cardplay.play, "morale boost")
        while "Morale Boost" not in table.heard():
            table.awaited[0].accepts()
        assert [asked.seat for asked in runner.questions(table.game) if asked.manner is Ask.SEALED] == [0]
        seen.append((table.heard(), table.view(), table.deadline))
    assert seen[0] == seen[1]


def test_whoever_may_sabotage_a_card_is_told_its_target():
    board = Board()
    board.place(board.hacan, "1 infantry", "Lodor")
    board.deal(board.sol, "action-cards:uprising")
    board.deal(board.hacan, "action-cards:sabotage")
    board.sol.chooses("component", "Uprising", "Lodor")
    assert "plays **Uprising** on **Lodor**" in board.hacan.asked.text
