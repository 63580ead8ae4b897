"""Wild, Wild Galaxy's finer points. Each action card's change is in `test_tactical_action_cards.py`."""

import pytest

from rules.core import action_cards, galaxy
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.battles import HIT, MISS, deal, facing, invading
from tests.support.holding import give, hand
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
clause = pytest.mark.clause
WILD = {"events": "wild-wild-galaxy", "sets": "pok"}
PRIMOR = {"102": "65"}


@clause("wild-wild-galaxy.1")
def test_direct_hit_destroys_a_mech_that_sustains_a_bombardment(rolls):
    table = invading("infantry", "mech", fleet="dreadnought", **WILD)
    deal(table, table.a, "direct-hit")
    rolls(HIT)
    table.activate("104", "Tar'mann")
    table.b.chooses("sustain mech")
    table.a.chooses("direct hit")
    assert table.units(table.b, "Tar'mann") == "nothing"


@clause("wild-wild-galaxy.1")
def test_direct_hit_destroys_a_mech_that_sustains_space_cannon_as_it_lands(rolls):
    table = invading("mech", "pds", **WILD)
    deal(table, table.b, "direct-hit")
    rolls(HIT)
    table.activate("104")
    table.b.chooses("hold")
    table.a.chooses("mech")
    table.b.chooses("fire")
    table.a.chooses("sustain mech")
    table.b.chooses("direct hit")
    assert (table.units(table.a, "Tar'mann"), table.planet("Tar'mann").controller) == ("nothing", 1)


@clause("wild-wild-galaxy.5")
def test_a_card_that_sabotage_takes_counts_against_the_hand_limit(rolls):
    """Sabotage leaves the hand as the card enters it, so it must come from outside the hand to add one."""
    table = facing("cruiser", "cruiser", "hacan", "sol", "yin", **WILD | {"sets": "all"})
    garbozia = galaxy.add_planet(table.game, "garbozia", table.system("201"))
    table.place(table.b, "infantry", "Garbozia")
    action_cards.store(table.game, table.b.seat, "action-cards:sabotage", garbozia.id)
    deal(table, table.a, "morale-boost")
    deal(table, table.b, "spy", "plague", "uprising", "veto", "bribery", "war-effort", "lucky-shot")
    table.activate("104", "morale boost")
    rolls(HIT, MISS)
    table.b.chooses("sabotage")
    assert "Morale Boost" in table.b.options
    table.b.chooses("spy")
    assert len(hand(table, table.b)) == 7 and "Morale Boost" in hand(table, table.b)


@clause("wild-wild-galaxy.10")
@pytest.mark.parametrize("planet", ["Arretze", "Primor", "Mecatol Rex", "Wellon"])
def test_stellar_converter_takes_any_kind_of_planet_but_only_in_range(planet):
    table = Front(tiles=PRIMOR, **WILD)
    table.a.gets("stellar converter")
    table.place(table.a, "infantry", "Wellon")
    for system in ("101", "201"):
        table.place(table.a, "dreadnought", system)
    target = table.planet(planet).id
    table.a.chooses("component", "stellar converter")
    assert "adjacent" in refusal(table.a, "Darien")
    table.a.chooses(planet)
    assert (list(table.game.purged), table.game.custodians, table.a.points) == ([target], planet != "Mecatol Rex", 0)
    assert galaxy.mecatol_system(table.game) == table.system("000").id


@clause("wild-wild-galaxy.10")
@pytest.mark.parametrize(("start", "system"), [("201", "301"), ("101", "102"), ("101", "000")])
def test_nova_seed_takes_ones_own_home_a_legend_or_mecatol_rex(start, system):
    table = Front("muaat", "hacan", "yin", tiles=PRIMOR, **WILD)
    give(table, table.a, "leaders:adjudicator-baal")
    table.place(table.a, "war sun", start)
    table.activate(system, "war sun", "nova seed")
    assert (galaxy.anomalies(table.system(system)), len(table.game.purged)) == (("supernova",), 1)
    assert (table.game.custodians, table.a.points) == (system != "000", 0)
    assert galaxy.mecatol_system(table.game) == table.system("000").id


@clause("wild-wild-galaxy.10")
def test_nova_seed_still_needs_a_war_sun_to_move_in():
    table = Front("muaat", "hacan", "yin", **WILD)
    give(table, table.a, "leaders:adjudicator-baal")
    table.place(table.a, "cruiser", "101")
    table.activate("000", "cruiser")
    assert table.is_done and not any("Nova Seed" in option for option in table.a.options)


@pytest.mark.parametrize("card", ["stellar converter", "nova seed"])
def test_a_player_whose_last_home_planet_is_gone_still_scores_public_objectives(card):
    table = Front("muaat", "sol", "yin", **WILD)
    for public in list(cards.within(table.game, "objectives", Zone.PLAY)):
        cards.to_deck(table.game, public.id)
    cards.put(table.game, "objectives:negotiate-trade-routes", Zone.PLAY)
    table.state(table.b).goods = 5
    table.place(table.b, "infantry", "Wellon")
    table.place(table.a, "war sun", "205")
    if card == "nova seed":
        give(table, table.a, "leaders:adjudicator-baal")
        table.activate("307", "war sun", card)
    else:
        table.a.gets(card)
        table.a.chooses("component", card, "Jord")
    table.end_action_phase()
    table.play_until("tokens")
    assert (list(table.game.purged), table.b.points) == (["jord"], 1)
