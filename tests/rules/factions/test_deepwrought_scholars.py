"""The Deepwrought Scholarate, but for its commander's ability."""

import pytest

from rules.commands import playing
from rules.core import galaxy, goods, notes, notices, technology, units
from rules.core.tactical.routes import Terrain
from rules.engine import cards
from rules.engine.state import Zone
from rules.factions.deepwrought import oceans
from tests.support.holding import owns
from tests.support.orders import order
from tests.support.tactics import Front, rolls  # noqa: F401

# ruff: noqa: F811

PICKS = ("leadership", "imperial", "warfare", "technology", "politics", "construction")


def scholars(first=True):
    front = Front(*(("deepwrought", "hacan") if first else ("hacan", "deepwrought")), "xxcha", sets="all", picks=PICKS)
    front.site = galaxy.planets_in(front.game, front.system("101"))[0].id
    for card in list(cards.held(front.game, front.deepwrought.seat, technology.KIND)):
        cards.to_deck(front.game, card.id)
    return front


def invaded(first=True):
    front = scholars(first)
    front.place(front.a, "carrier, infantry", "201")
    front.place(front.b, "infantry", front.site)
    front.activate("101", "carrier", "infantry", "infantry")
    front.deepwrought.chooses("coexist")
    return front


def test_invaders_coexist_for_a_ready_ocean_which_unlocks_the_commander_and_is_mined():
    front = invaded()
    assert front.is_done and (front.planet(front.site).controller, front.planet(front.site).coexisting) == (1, [0])
    assert goods.available(front.game, 0, "resources") == 4 + 1
    assert front.zone("leaders:aello") is Zone.PLAY and "Oceans: 1 in play" in str(notices.lines(front.game))
    front.teach(front.a, "hydrothermal-mining")
    front.end_action_phase()
    assert front.state(front.a).goods == 1


def test_a_defender_who_coexists_hands_the_planet_over_and_loses_the_ocean_with_their_units(rolls):
    front = invaded(first=False)
    assert front.planet(front.site).controller == 0 and len(oceans.in_play(front.game, 1)) == 1
    rolls(10, 1)
    front.a.chooses("fight")
    assert not oceans.in_play(front.game)


def test_a_missing_ocean_can_be_taken():
    front = invaded()
    cards.to_deck(front.game, oceans.in_play(front.game)[0].id)
    front.a.does(playing.act, "take an ocean")
    assert len(oceans.in_play(front.game, 0)) == 1


def test_an_eanautic_goes_home_with_some_infantry():
    front = scholars(first=False)
    front.place(front.c, "infantry", front.site)
    front.place(front.b, "mech, 2 infantry", front.site)
    front.planet(front.site).coexisting = [1]
    front.activate("101")
    front.b.chooses("ikatena", "1 infantry")
    assert (front.units(front.b, "Ikatena"), front.units(front.b, front.site)) == (
        "1 mech and 1 infantry",
        "1 infantry",
    )


def test_the_luminous_passes_its_own_units_whoever_is_there_and_goes_further():
    front = scholars()
    front.place(front.a, "flagship", "201")
    front.place(front.a, "infantry", front.site)
    front.place(front.b, "cruiser", "101")
    assert Terrain(front.game, 0).why_not(units.owned(front.game, 0, "flagship")[0], front.system("104").id)
    front.activate("000", "flagship", "nothing")
    assert front.units(front.a, "000") == "1 flagship"


def test_radical_advancement_may_replace_itself():
    front = scholars()
    front.teach(front.a, "radical-advancement")
    front.end_action_phase()
    assert front.a.options == ["Hyper Metabolism for Radical Advancement"]
    front.a.chooses("hyper")
    assert owns(front, front.a, "hyper-metabolism") and not owns(front, front.a, "radical-advancement")


def test_shared_knowledge_lasts_until_the_status_phase_ends():
    front = scholars(first=False)
    front.teach(front.b, "fleet-logistics", "hydrothermal-mining", "cruiser-ii")
    cards.put(front.game, "promissory-notes:share-knowledge", Zone.HAND, 0)
    front.a.chooses("component", "share knowledge")
    assert front.a.options == ["Fleet Logistics"]
    front.a.chooses("fleet")
    assert owns(front, front.a, "fleet-logistics") and "On Share Knowledge" in str(notices.lines(front.game))
    front.end_action_phase()
    front.play_until("strategy")
    assert not owns(front, front.a, "fleet-logistics")
    assert notes.in_hand(front.game, 1, "promissory-notes:share-knowledge")


def test_visionaria_select_sells_a_research_and_shares_it():
    front = scholars()
    cards.put(front.game, "breakthroughs:visionaria-select", Zone.PLAY, 0)
    front.state(front.b).goods = 3
    held = len(notes.hand(front.game, 0))
    front.a.chooses("component", "visionaria")
    assert list(front.topics) == [1]
    front.b.chooses("yes", "neural motivator", "ceasefire")
    assert owns(front, front.a, "neural-motivator") and owns(front, front.b, "neural-motivator")
    assert (front.state(front.b).goods, len(notes.hand(front.game, 0))) == (0, held + 1)


@pytest.mark.parametrize("holder", [1, 2])
@pytest.mark.parametrize(("wanted", "used"), [("gravity drive", True), ("antimass", False)])
def test_the_doctor_is_exhausted_and_sends_infantry_only_if_a_prerequisite_is_ignored(holder, wanted, used):
    front = scholars(first=False)
    front.game.cards["leaders:doctor-carrina"].holder = holder
    front.place(front.a, "infantry", front.site)
    front.planet(front.site).exhausted = True
    front.players[holder].does(playing.act, "doctor carrina")
    front.players[holder].chooses("infantry on")
    assert "may use **Doctor Carrina**" in str(notices.lines(front.game))
    front.a.chooses("technology", wanted)
    assert front.game.cards["leaders:doctor-carrina"].exhausted == used
    assert front.planet(front.site).coexisting == [holder] * used


def test_the_hero_purges_every_copy_and_the_owners_research_again():
    front = scholars()
    front.game.cards["leaders:ta-zern-hero"].zone = Zone.PLAY
    front.teach(front.a, "sarween-tools")
    front.a.chooses("component", "ta zern", "sarween")
    assert list(front.topics) == [0, 1]
    front.a.chooses("neural motivator")
    front.b.chooses("plasma scoring")
    assert owns(front, front.b, "plasma-scoring") and not owns(front, front.b, "sarween-tools")
    assert technology.why_not_gain(front.game, 2, "technologies:sarween-tools") == "it is purged."


@pytest.mark.parametrize("first", [True, False])
def test_an_order_to_coexist_always_hands_over_no_planet(rolls, first):
    front = scholars(first)
    order(front.deepwrought, always="research team")
    front.place(front.a, "carrier, infantry", "201")
    front.place(front.b, "infantry", front.site)
    rolls(*[] if first else [1, 10])
    front.activate("101", "carrier", "infantry", "infantry")
    assert (front.planet(front.site).controller, front.planet(front.site).coexisting) == (1, [0] * first)


def test_a_research_team_coexists_on_two_planets_of_three_and_fights_for_the_last(rolls):
    front = Front("deepwrought", "hacan", "xxcha", sets="all", picks=PICKS, tiles={"101": "76"})
    rigels = ("Rigel I", "Rigel II", "Rigel III")
    for planet in rigels:
        front.place(front.b, "infantry", planet)
    front.place(front.a, "carrier, 3 infantry", "101")
    front.activate("101", "myself", "infantry", "infantry", "infantry", "coexist on Rigel I")
    assert sorted(front.a.options) == ["Rigel II", "Rigel III"]
    rolls(1, 10)
    front.a.chooses("Rigel III")  # and is not asked to order the planets, since only one is fought over
    assert [front.planet(planet).coexisting for planet in rigels] == [[0], [], [0]]


@pytest.mark.parametrize("card", ["breakthroughs:visionaria-select", "leaders:ta-zern-hero"])
def test_the_nekro_gain_tokens_in_place_of_the_research(card):
    front = Front("deepwrought", "nekro", "xxcha", sets="all")
    cards.put(front.game, card, Zone.PLAY, 0)
    front.state(front.b).goods = 3
    if "hero" in card:
        front.a.chooses("component", "ta zern", "dacxive")
    else:
        front.a.chooses("component", "visionaria")
        front.b.chooses("yes", "instead")
    front.play_until("end")
    assert sum(front.sheet(front.b)) == 8 + 3 and "gains **" not in front.said
