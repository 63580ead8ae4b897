"""A planet may leave the game while cards are still answering its capture."""

import pytest

from rules.core.control import GainControl
from rules.core.purging import PurgePlanet
from rules.engine import answers
from rules.engine.records import TRIGGERS, Timing
from tests.support.tactics import Front

FIRST, LATER = "core:relics", "core:postponed-outcomes"  # any two rules that are always in force


@pytest.mark.parametrize("timing", Timing)
@pytest.mark.parametrize("faction", ["saar", "naaz-rokha", "last-bastion", "l1z1x"])
def test_nothing_more_answers_the_gain_of_a_planet_that_an_earlier_reaction_purged(monkeypatch, faction, timing):
    def purge(game, source, gain):
        return [PurgePlanet(game.planets[gain.planet].id, "a test")]

    table = Front(faction, "hacan", "yin", sets="all")
    table.place(table.b, "space dock", "Abyz")
    table.teach(table.a, "integrated-economy")
    table.deal(table.b, "action-cards:reparations")
    for face in (FIRST, LATER):
        monkeypatch.setitem(TRIGGERS[GainControl, timing], face, purge)
    monkeypatch.setitem(TRIGGERS[GainControl, Timing.AFTER], LATER, purge)

    table.a.does(answers.begin, [GainControl(table.a.seat, "abyz")])

    assert "abyz" in table.game.purged
    assert not table.b.asked and table.a.asked.topic == "turn"
