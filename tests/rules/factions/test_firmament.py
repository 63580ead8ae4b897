import pytest

from rules.core import alliance_cards, scoring, units
from rules.core.tactical.volleys import ROLL_BONUS, Kind, Roller
from rules.core.thunders_edge import fracture
from rules.core.thunders_edge.breakthroughs import GainBreakthrough
from rules.engine import cards, runner
from rules.engine.state import Zone
from tests.support.board import Board


def happen(board, step):
    board.move(None, lambda game: runner.open_track(game, None, [step]))


@pytest.mark.clause("firmament.5")
@pytest.mark.parametrize(
    ("holder", "zone", "scores"), [(0, Zone.HAND, True), (1, Zone.HAND, False), (0, Zone.PLAY, False)]
)
def test_captain_aroz_counts_planets_under_ships_for_secrets_only(holder, zone, scores):
    board, secret = Board(sets="pok, te"), "objectives:occupy-the-seat-of-the-empire"
    alliance_cards.give(board.game, "firmament", holder)
    board.place(board.sol, "3 destroyer", "000")
    cards.put(board.game, secret, zone, board.sol.seat if zone is Zone.HAND else None)
    progress = [scoring.progress(board.game, 0, f"objectives:{id}") for id in ("expand-borders", "establish-hegemony")]
    assert progress == ["0/6", "8/12" if holder == 0 else "2/12"]
    board.end_action_phase()
    board.play_until("strategy")
    assert (0 in [line.seat for line in board.game.ledger if line.objective == secret]) == scores


@pytest.mark.clause("firmament.5")
def test_aroz_hollow_unlocks_in_the_fracture_and_adds_to_combat_rolls_only_there():
    board = Board(sets="pok, te")
    cards.put(board.game, "leaders:aroz-hollow", Zone.LOCKED, board.sol.seat)
    happen(board, fracture.EnterFracture(board.sol.seat))
    while board.sol.asked.topic != "turn":
        board.sol.accepts()
    inside = next(system.id for system in board.game.systems.values() if fracture.is_part(system))
    assert board.zone("leaders:aroz-hollow") is Zone.LOCKED
    board.move(None, lambda game: units.add(game, board.sol.seat, "cruiser", inside))
    assert board.zone("leaders:aroz-hollow") is Zone.PLAY

    alliance_cards.give(board.game, "obsidian", board.hacan.seat)
    rollers = [
        Roller(0, Kind.SPACE_COMBAT, inside),
        Roller(1, Kind.GROUND_COMBAT, inside),
        Roller(2, Kind.SPACE_COMBAT, inside),
        Roller(0, Kind.BOMBARDMENT, inside),
        Roller(0, Kind.SPACE_COMBAT, board.system("101").id),
    ]
    assert [ROLL_BONUS(board.game, roller) for roller in rollers] == [1, 1, 0, 0, 0]


@pytest.mark.parametrize(("goods", "options"), [(5, ["0", "1", "2", "3"]), (2, ["0", "1", "2"]), (0, None)])
def test_the_sowing_takes_up_to_three_trade_goods_when_gained(goods, options):
    board = Board("sol", "firmament", "xxcha", sets="pok, te")
    board.state(board.firmament).goods = goods
    board.next_roll(5)
    happen(board, GainBreakthrough(board.firmament.seat))
    assert (board.firmament.asked and board.firmament.options) == options
    if options:
        board.firmament.chooses(2)
        assert board.state(board.firmament).goods == goods - 2
        assert "2 trade goods went on The Sowing when it was gained." in board.view().notes
