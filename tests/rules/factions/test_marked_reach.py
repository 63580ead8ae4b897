"""The systems marked as within reach count on cards that take effect only once the system is activated."""

import pytest

from rules.core.tactical import action
from rules.engine import cards
from tests.support.fights import seated, wake


def reaches(table, label):
    table.a.chooses("tactical")
    assert (table.system(label).hex in table.a.asked.marks) == bool(action.reach(table.game, 0)[table.system(label).id])
    return table.system(label).hex in table.a.asked.marks


@pytest.mark.parametrize("ready", [False, True])
def test_spatial_conduit_cylinder(ready):
    table = seated("jol-nar", "hacan")
    table.teach(table.a, "spatial-conduit-cylinder")
    table.game.cards[cards.own_copy("technologies:spatial-conduit-cylinder", 0)].exhausted = not ready
    table.place(table.a, "carrier", "301")
    table.place(table.a, "infantry", "Tar'mann")
    assert reaches(table, "104") == ready
    assert table.system("103").hex not in table.a.asked.marks


@pytest.mark.parametrize("ready", [False, True])
def test_emissary_taivra(ready):
    table = seated("hacan", "creuss", sets="pok", tiles={"104": "39", "201": "40", "203": "25"})
    table.game.cards[wake(table, table.a, "emissary-taivra")].exhausted = not ready
    table.place(table.a, "carrier", "201")
    assert reaches(table, "104") == ready
    table.a.chooses("back")
    table.clear()
    table.place(table.a, "carrier", "104")
    assert reaches(table, "203") == ready


@pytest.mark.parametrize("known", [False, True])
def test_aetherstream(known):
    table = seated("empyrean", "hacan", sets="pok", tiles={"102": "44"})
    table.teach(table.a, *["aetherstream"] * known)
    table.place(table.a, "carrier", "301")
    assert reaches(table, "101") == known
