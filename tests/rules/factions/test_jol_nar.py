import pytest

from rules.commands import editing
from rules.core import alliance_cards
from rules.engine.state import Zone
from tests.support.tactics import (
    Front,
    rolls,  # noqa: F401
)

# ruff: noqa: F811


@pytest.mark.parametrize(("sets", "face"), [("pok", "leaders:ta-zern"), ("pok te", "leaders:agnlan-oln")])
def test_eight_technologies_unlock_rerolls_of_unit_abilities_but_not_of_combat(rolls, sets, face):
    table = Front("jol-nar", "yssaril", "yin", sets=sets, keeps=["antimass-deflectors", "plasma-scoring"])
    table.teach(table.a, "psychoarchaeology", "fleet-logistics", "transit-diodes")
    table.a.gets("shard")
    assert table.zone(face) is Zone.LOCKED
    table.a.does(editing.tech, 0, "predictive intelligence", None)
    assert table.zone(face) is Zone.PLAY

    table.place(table.a, "destroyer", "104")
    table.place(table.b, "carrier, 2 fighters", "104")
    rolls(9, 1, 9, 1, 10)  # the barrage, its one reroll, and a combat round
    table.activate("104")
    assert table.units(table.b, "104") == "1 carrier"


def test_it_rerolls_for_whoever_holds_the_alliance_card(rolls):
    table = Front(sets="pok")
    alliance_cards.give(table.game, "universities-of-jol-nar", table.b.seat)
    table.place(table.a, "cruiser", "104")
    table.place(table.b, "2 pds", "Tar'mann")
    table.activate("104")
    rolls(1, 1, 6, 1)
    table.b.chooses("fire")
    assert table.units(table.a, "104") == "nothing"
