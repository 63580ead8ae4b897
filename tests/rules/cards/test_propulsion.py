"""Technologies and a planet that take ships further."""

import pytest

from tests.support.tactics import Front, refusal, rolls  # noqa: F401


@pytest.mark.parametrize("target", ["201", "101"])
def test_antimass_deflectors_open_asteroid_fields(target):
    table = Front(tiles={"201": "44"})
    table.teach(table.a, "antimass-deflectors")
    table.place(table.a, "cruiser", "301")
    table.activate(target, "cruiser")
    assert table.units(table.a, target) == "1 cruiser"


def test_light_wave_deflector_passes_other_players_ships():
    table = Front()
    table.teach(table.a, "light-wave-deflector")
    table.place(table.a, "cruiser", "301")
    table.place(table.b, "cruiser", "201")
    table.activate("101", "cruiser")
    assert table.units(table.a, "101") == "1 cruiser"
