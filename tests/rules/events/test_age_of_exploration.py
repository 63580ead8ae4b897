"""Rulings that need a full game. The draw itself is in `test_tile_draws.py`."""

import pytest

from rules import catalog
from rules.core import decks, galaxy, units
from rules.core.thunders_edge.fracture import EnterFracture
from rules.engine import runner
from tests.support.holding import lend
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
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


@clause("age-of-exploration.2")
@pytest.mark.parametrize("way", ["fabrication", "black market forgery"])
def test_fabrication_and_the_forgery_take_fragments_that_do_not_match(way):
    factions = ("naaz-rokha", "hacan") if way == "fabrication" else ("hacan", "naaz-rokha")
    table = Front(*factions, "yin", events=EVENT, sets="pok")
    if way != "fabrication":
        lend(table, table.a, "black-market-forgery")
    table.leave_only(decks.RELICS, "shard-of-the-throne")
    table.a.gets(fragments="1 cultural, 1 hazardous")
    table.a.chooses("component")
    table.a.chooses(next(each for each in table.a.options if way in each.lower() and "command token" not in each))
    assert (table.a.relics, table.a.view.fragments) == (["Shard of the Throne"], {})


def tapped(rolls):
    """The first player has exhausted Dark Energy Tap on a new tile, and is to move again."""
    table = Front(events=EVENT, sets="pok")
    table.teach(table.a, "dark-energy-tap")
    table.place(table.a, "cruiser", "302")
    rolls(10)
    table.a.chooses("component", "explore beyond")
    table.play_until("end")
    table.a.chooses("end")
    assert [card.name for card in table.a.view.technologies if card.exhausted] == ["Dark Energy Tap"]
    return table


def test_dark_energy_tap_still_explores_a_frontier_after_drawing_a_tile(rolls):
    table = tapped(rolls)
    table.leave_only(decks.EXPLORATION["frontier"], "unknown-relic-fragment")
    for other in (table.b, table.c):
        other.chooses("tactical", "000", "end")
    table.activate("201", "cruiser")
    assert table.a.view.fragments == {"unknown": 1}


def test_dark_energy_tap_still_opens_a_retreat_after_drawing_a_tile(rolls):
    table = tapped(rolls)
    table.place(table.a, "cruiser", "104")
    table.place(table.b, "cruiser", "104")
    rolls(1, 1)
    table.b.chooses("tactical", "104")
    table.a.chooses("retreat", "103")
    assert table.units(table.a, "103") == "1 cruiser"
