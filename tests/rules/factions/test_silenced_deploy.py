"""Under the Quietus, no mech is deployed, whatever would have set it off."""

import pytest

from rules.core import relics
from rules.core.structures import Placement
from rules.engine.cards import Gain
from rules.factions.arborec.growth import Divide
from tests.rules.factions.test_crimson import hushing, offers
from tests.support.fronts import run

pytestmark = pytest.mark.parametrize("hushed", [False, True])


def test_iconoclast(hushed):
    front = hushing("naalu", hushed)
    front.place(front.a, "infantry", "Wellon")
    front.leave_only(relics.RELICS, "dynamis-core")
    run(front, Gain(2, "relics:dynamis-core"))
    assert "druaa" in offers(front.a) and ("wellon" in offers(front.a)) != hushed


def test_hecatoncheires(hushed):
    front = hushing("titans", hushed)
    front.place(front.a, "infantry", "Wellon")
    run(front, Placement(0, "pds", "wellon"))
    assert ("mech and infantry" in offers(front.a)) != hushed
    assert ("PDS" in front.units(front.a, "Wellon")) == hushed


def test_letani_behemoth(hushed):
    front = hushing("arborec", hushed)
    front.place(front.a, "infantry", "Wellon")
    run(front, Divide(0))
    assert "nestphar" in offers(front.a) and ("mech on wellon" in offers(front.a)) != hushed
