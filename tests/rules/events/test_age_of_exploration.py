"""Rulings that need a full game. The draw itself is in `test_tile_draws.py`."""

import pytest

from rules import catalog
from rules.core import galaxy, units
from rules.core.thunders_edge.fracture import EnterFracture
from rules.engine import runner
from tests.support.tactics import Front, refusal

clause = pytest.mark.clause
EVENT = "age-of-exploration"


@clause("age-of-exploration.3")
def test_nothing_is_built_off_the_fracture_or_a_home_beside_the_board():
    table = Front("creuss", "crimson", "yin", events=EVENT, sets="all")
    table.move(None, lambda game: runner.open_track(game, None, [EnterFracture(0)]))
    while asked := [player for player in table.awaited if player.asked.topic != "turn"]:
        asked[0].accepts()
    table.teach(table.a, "dark-energy-tap")
    beside = [system for system in table.game.systems.values() if system.hex is None]
    assert sum(catalog.tiles[system.tile].fracture for system in beside) > 1
    for system in beside:
        units.add(table.game, 0, "fighter", system.id)
    table.a.chooses("component")
    assert "no edge system" in refusal(table.a, "explore beyond the edge")


@clause("age-of-exploration.3", "age-of-exploration.4")
def test_a_side_against_a_hyperlane_is_not_open():
    table = Front(events=EVENT, sets="pok")
    table.teach(table.a, "dark-energy-tap")
    table.place(table.a, "cruiser", "203")
    board = galaxy.by_hex(table.game)
    for hex in table.system("203").hex.neighbours():
        if hex not in board:
            galaxy.place(table.game, "83A", hex)
    table.a.chooses("component")
    assert "no edge system" in refusal(table.a, "explore beyond the edge")
