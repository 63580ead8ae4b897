"""The six factions that the bot plays in full."""

from itertools import combinations

import pytest

from rules import catalog
from rules.core import reference

FULL = ("federation-of-sol", "xxcha-kingdom", "ghosts-of-creuss", "naaz-rokha-alliance", "nekro-virus", "nomad")


@pytest.mark.parametrize("faction", FULL)
def test_nothing_is_left_to_the_players_with_any_sets(faction):
    extras = [each for each in catalog.SET_NAMES if each != "base"]
    for sets in (("base", *chosen) for n in range(len(extras) + 1) for chosen in combinations(extras, n)):
        assert reference.unenforced(faction, sets) == []
