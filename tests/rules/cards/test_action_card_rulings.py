"""Rulings on action cards that involve a faction or another card."""

# ruff: noqa: F811
import pytest

from rules.cards.explorations import discoveries
from rules.engine import cards
from rules.engine.state import Zone
from rules.events.total_war import WarChests
from tests.support.tactics import Front, rolls  # noqa: F401

HIT, MISS = 10, 1


def holding(who, id, *factions, **choices):
    table = Front(*factions, **{"sets": "all", **choices})
    table.deal(getattr(table, who), f"action-cards:{id}")
    return table


def test_skilled_retreat_takes_a_floating_factory_along():
    table = holding("b", "skilled-retreat", "hacan", "saar", "yin", sets="base")
    table.place(table.a, "cruiser", "104")
    table.place(table.b, "cruiser, space dock", "104")
    table.activate("104")
    table.b.chooses("103")
    assert table.units(table.b, "103") == "1 cruiser and 1 space dock"


def test_the_nekro_reveal_a_prototype_with_no_upgrade_to_research():
    table = holding("a", "reveal-prototype", "nekro", "hacan", "yin", sets="pok")
    table.teach(table.a, "cruiser-ii")
    for player in (table.a, table.b):
        table.place(player, "cruiser", "104")
    before = sum(table.sheet(table.a))
    table.activate("104", "reveal")
    while "instead of researching" not in table.heard() or table.a.asked.topic == "tokens":
        table.a.accepts()
    assert sum(table.sheet(table.a)) == before - 1 + 3


def stormy(id):
    """The storm at 104 leads to the alpha wormhole at 318."""
    table = holding("b", id)
    cards.put(table.game, discoveries.storm.face, Zone.PLAY)
    storm = table.game.memory(discoveries.IonStorm)
    storm.system, storm.side, table.system("104").wormholes = table.system("104").id, "alpha", ["alpha"]
    table.place(table.b, "cruiser", "104")
    table.place(table.b, "destroyer", "318")
    return table


@pytest.mark.parametrize("skilled", [True, False])
def test_only_a_true_retreat_flips_the_ion_storm(rolls, skilled):
    table = stormy("skilled-retreat" if skilled else "summit")
    table.place(table.a, "cruiser", "104")
    rolls(*[MISS, MISS] * (not skilled))
    table.activate("104")
    if skilled:
        table.b.chooses("318")
    else:
        table.b.chooses("retreat")
    while not table.is_done:
        table.awaited[0].accepts()
    assert table.units(table.b, "318") == "1 cruiser and 1 destroyer"
    assert table.system("104").wormholes == ["alpha" if skilled else "beta"]


def test_a_rescue_does_not_flip_the_ion_storm():
    table = stormy("rescue")
    table.place(table.a, "cruiser", "103")
    table.activate("104", "cruiser")
    table.b.chooses("destroyer")
    assert (table.units(table.b, "318"), table.system("104").wormholes) == ("nothing", ["alpha"])


def test_salvage_leaves_the_commodities_that_total_war_has_put_on_planets(rolls):
    table = holding("a", "salvage", "hacan", "sol", "xxcha", events="total war")
    for player in (table.a, table.b):
        table.place(player, "cruiser", "104")
    table.state(table.b).commodities = 1
    table.game.memory(WarChests).piles["jord"] = 4
    rolls(HIT, MISS)
    table.activate("104")
    while "plays **Salvage**" not in table.heard():
        table.a.chooses("salvage") if any("Salvage" in each for each in table.a.options) else table.a.accepts()
    assert (table.state(table.a).goods, table.game.recall(WarChests).piles["jord"]) == (1, 4)
