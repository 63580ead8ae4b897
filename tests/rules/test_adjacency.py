import pytest

from rules.core import adjacency, galaxy, units
from rules.core.control import set_controller
from rules.engine import hooks
from rules.engine.hooks import Layer
from rules.engine.state import Lasting
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
clause = pytest.mark.clause


def beside(table, label, seat=None):
    found = (table.game.systems[id] for id in adjacency.adjacent(table.game, table.system(label).id, seat))
    return {system.hex.label if system.hex else system.tile for system in found}


def nexus(table):
    return next(system for system in table.game.systems.values() if system.tile in ("82A", "82B"))


@clause("core-adjacency.1")
def test_edges_and_matching_wormholes_make_systems_adjacent():
    table = Front(tiles={"207": "39", "203": "40"})
    assert beside(table, "318") == {"301", "201", "212", "207"}
    table.place(table.a, "carrier", "318")
    table.activate("207", "carrier")
    assert table.units(table.a, "207") == "1 carrier"


@clause("core-adjacency.3")
def test_a_hyperlane_is_no_system_and_costs_no_move():
    table = Front(tiles={"201": "83A2", "101": "84A1"})
    assert "000" in beside(table, "301")
    table.place(table.a, "carrier", "301")
    table.a.chooses("tactical")
    assert "no choice" in refusal(table.a, "201")
    table.a.chooses("000", "carrier")
    assert table.units(table.a, "000") == "1 carrier"


@clause("core-adjacency.3", "core-cannon.3")
def test_a_pds_ii_fires_across_a_hyperlane(rolls):
    table = Front(tiles={"201": "83A2"})
    table.teach(table.b, "pds-ii")
    table.place(table.b, "pds", "Wellon")
    table.place(table.a, "cruiser", "301")
    table.activate("301")
    rolls(5)
    table.b.chooses("fire")
    assert table.units(table.a, "301") == "nothing"


@clause("core-adjacency.4")
def test_lines_that_only_meet_at_an_edge_do_not_connect():
    table = Front(tiles={"201": "87B"})  # both lines start at the top edge
    assert {"202", "101"} <= beside(table, "301")
    table = Front(tiles={"101": "87B"})
    assert {"102", "000"} <= beside(table, "201")
    table = Front(tiles={"101": "89A"})  # here a third line does join the two ends
    assert "106" in beside(table, "102")
    table = Front(tiles={"101": "122B"}, sets="pok te")
    assert {"102", "106"} <= beside(table, "201")
    assert "106" not in beside(table, "102")


@clause("core-adjacency.5")
@pytest.mark.parametrize("how", ["placed", "taken"])
def test_the_nexus_opens_for_good(how):
    table = Front(sets="pok")
    assert "82A" not in beside(table, "318")
    if how == "placed":
        units.add(table.game, 0, "cruiser", nexus(table).id)
    else:
        set_controller(table.game, table.planet("Mallice"), 0)
    table.clear()
    assert "82B" in beside(table, "318")


@clause("core-adjacency.5", "core-adjacency.6")
def test_the_nexus_opens_after_space_cannon_even_if_nothing_survives(rolls):
    table = Front(sets="pok")
    table.system("101").wormholes.append("gamma")
    table.teach(table.b, "pds-ii")
    table.teach(table.c, "pds-ii")
    table.place(table.b, "pds", "Wellon")
    table.place(table.c, "pds", "Lodor")
    table.place(table.a, "cruiser", "101")
    table.activate("Mallice", "cruiser")
    assert table.topics == {1: "cannon"}
    assert nexus(table).tile == "82A"
    rolls(10)
    table.b.chooses("fire")
    assert nexus(table).tile == "82B"


@clause("core-adjacency.7")
def test_the_creuss_gate_leads_to_their_home():
    table = Front("hacan", "creuss", "yin", sets="pok")
    gate = table.system("307")
    assert (gate.tile, gate.home, gate.frontier) == ("17", False, True)
    assert "51" in beside(table, "307")
    assert galaxy.home_of(table.game, 1).hex is None


@clause("core-adjacency.8")
def test_adjacency_for_one_player_makes_both_neighbours(monkeypatch):
    table = Front()
    link = ((table.system("301").id, table.system("307").id, "alpha"),)
    modifier = (Layer.ADD, lambda game, source, seat: link if seat == source.owner else None)
    monkeypatch.setitem(adjacency.EXTRA_LINKS.modifiers, "core:bridge", [modifier])
    monkeypatch.setitem(hooks.NAMES, "core:bridge", "Bridge")
    assert adjacency.neighbours(table.game, 1) == []
    table.game.lasting.append(Lasting("core:bridge", 0, "turn"))
    assert "307" in beside(table, "301", 0)
    assert "307" not in beside(table, "301", 1)
    assert [adjacency.neighbours(table.game, seat) for seat in range(3)] == [[1], [0], []]
