"""The L1Z1X Mindnet."""

import pytest

from rules import Refused
from rules.commands import cardplay
from rules.core import decks, goods, technology, units
from rules.core.control import GainControl
from rules.core.research import ChooseResearch
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.fights import offer
from tests.support.fronts import planet_in, run, without_agents
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

NOTE = "promissory-notes:cybernetic-enhancements"


def mindnet(**choices):
    return without_agents("l1z1x", "hacan", "yin", **choices)


def invade(table, garrison, fleet="1 dreadnought, 1 infantry"):
    table.place(table.b, garrison, planet := planet_in(table, "101"))
    table.place(table.a, fleet, "101")
    table.activate("101")
    return planet


def test_assimilate_replaces_structures_and_the_dock_produces():
    table = mindnet()
    planet = invade(table, "1 space dock")
    table.play_until("production")
    assert (table.units(table.a, planet), table.units(table.b, planet)) == ("1 infantry and 1 space dock", "nothing")


def test_harrow_fires_even_as_the_last_invader_falls(rolls):  # noqa: F811
    table = mindnet()
    rolls(1, 1, 10, 10)
    planet = invade(table, "1 infantry")
    table.play_until("end")
    assert not units.on(table.game, table.planet(planet).id) and table.planet(planet).controller == 1


def test_a_shield_stops_harrow_and_the_pds_is_then_assimilated(rolls):  # noqa: F811
    table = mindnet()
    rolls(1, 1, 1, 1, 10, 1)  # Space Cannon twice, and two rounds
    planet = invade(table, "1 infantry, 1 pds")
    table.play_until("end")
    assert table.units(table.a, planet) == "1 infantry and 1 PDS"


def test_an_annihilator_bombards_from_another_planet_but_not_while_it_fights(rolls):  # noqa: F811
    table = mindnet()
    first, second = (p for p in table.game.planets.values() if p.system == table.system("202").id)
    table.place(table.a, "1 mech", first.card)
    table.place(table.b, "1 infantry", second.card)
    table.place(table.a, "1 carrier, 1 mech", "202")
    rolls(1, 1, 1, 1, 8)  # both bombard, a round is fought, and one harrows
    table.activate("202")
    table.play_until("landing")
    table.a.chooses("land")
    assert table.units(table.b, second.card) == "nothing" and "Harrow" in table.heard()


@pytest.mark.parametrize(("results", "left"), [((10, 1, 10, 1), "3 fighters"), ((10, 10, 10, 10), "1 fighter")])
def test_the_flagship_and_dreadnoughts_hit_larger_ships_first(rolls, results, left):  # noqa: F811
    table = mindnet()
    table.place(table.a, "1 flagship, 1 dreadnought, 1 cruiser", "201")
    table.place(table.b, "1 carrier, 1 cruiser, 3 fighters", "101")
    table.place(table.b, "1 space dock", planet_in(table, "101"))
    rolls(*results, 1, 1, 1, 1, 1)
    table.state(table.b).fleet = 3
    table.place(table.a, "1 destroyer", "102")  # somewhere to retreat to, so that the combat pauses
    table.activate("101", "flagship, dreadnought, cruiser", "fight")
    assert table.units(table.b, "101") == left


def test_inheritance_systems_is_paid_for_apart():
    table = mindnet()
    table.teach(table.a, "inheritance-systems")
    table.state(table.a).goods = 1
    run(table, ChooseResearch(0, 4))
    assert "needs" in refusal(table.a, "war sun")
    table.state(table.a).goods = 2
    table.a.chooses("war sun", "inheritance systems with 2 trade goods", "ok")
    assert technology.owns(table.game, 0, "technologies:war-sun") and not goods.available(table.game, 0, "resources")
    assert table.game.cards[cards.own_copy("technologies:inheritance-systems", 0)].exhausted


@pytest.mark.parametrize("holder", [0, 1])
def test_the_agent_lets_the_active_player_upgrade_an_infantry(holder):
    table = mindnet()
    cards.put(table.game, "leaders:i48s", Zone.PLAY, holder)
    if holder:
        offer(table.b, "i48s", table.game.label(0))
    table.place(table.a, "2 infantry", planet := planet_in(table, "101"))
    table.activate("101")
    table.players[holder].chooses("I48S")
    if holder:
        table.a.accepts()
    assert table.units(table.a, planet) == "1 mech and 1 infantry"


def test_the_hero_moves_ships_from_anywhere_but_cargo_only_from_unmarked_origins():
    table = without_agents("hacan", "yssaril", "yin", tiles={"203": "42"})
    cards.put(table.game, "leaders:the-helmsman", Zone.PLAY, 0)
    for where, ship in (("101", "1 flagship"), ("102", "1 dreadnought"), ("104", "1 cruiser")):
        table.place(table.a, ship, where)
        table.place(table.a, "1 infantry", planet_in(table, where))
    table.mark(table.a, "101")
    table.place(table.b, "1 destroyer", "105")
    table.a.chooses("component", "helmsman")
    assert "nebula" in refusal(table.a, "203") and "ships there" in refusal(table.a, "105")
    table.a.chooses("104", "ok")
    assert len(table.a.options) == 1
    table.a.chooses("infantry")
    assert table.units(table.a, "104") == "1 flagship, 1 dreadnought, 1 cruiser and 1 infantry"


@pytest.mark.parametrize("strategy", [0, 2])
def test_cybernetic_enhancements_takes_a_strategy_token_as_the_turn_starts(strategy):
    table = Front("hacan", "yin", "l1z1x")
    cards.put(table.game, NOTE, Zone.HAND, 1)
    table.state(table.c).strategy = strategy
    table.activate("201", "end")
    if strategy:
        table.b.chooses("play")
    assert table.topics == {1: "turn"}
    assert (table.state(table.b).strategy, table.state(table.c).strategy) == ((3, 1) if strategy else (2, 0))


def test_cybernetic_enhancements_can_be_played_once_by_one_who_has_just_got_it():
    table = Front("hacan", "yin", "l1z1x")
    cards.put(table.game, NOTE, Zone.HAND, 0)
    table.a.does(cardplay.play, "cybernetic")
    assert table.game.cards[NOTE].holder == 2
    cards.put(table.game, NOTE, Zone.HAND, 0)
    with pytest.raises(Refused):
        table.a.does(cardplay.play, "cybernetic")


def test_the_reprinted_note_is_offered_beside_the_tokens_of_the_status_phase():
    table = without_agents("hacan", "yin", "l1z1x", sets="all")
    cards.put(table.game, f"{NOTE}-codex1", Zone.HAND, 0)
    table.end_action_phase()
    table.play_until("tokens")
    table.a.chooses("play cybernetic")
    table.play_until("strategy")
    assert (sum(table.sheet(table.a)), table.game.cards[f"{NOTE}-codex1"].holder) == (11, 2)


@pytest.mark.parametrize("when", ["before", "after", None])
def test_fealty_uplink_places_infantry_once(when):
    table = mindnet(sets="all")
    cards.put(table.game, "breakthroughs:fealty-uplink", Zone.PLAY, 0)
    table.leave_only(decks.EXPLORATION["industrial"], "industrial-relic-fragment")
    planet = table.planet("Wellon")  # 2 influence
    planet.controller = None if when else 1
    run(table, GainControl(0, planet.id))
    if when:
        table.a.chooses(when)
    assert table.units(table.a, "Wellon") == "2 infantry"


@pytest.mark.parametrize(("sets", "printing", "scores"), [("pok", "", True), ("all", "-codex3", False)])
def test_harrow_makes_an_example_only_as_first_printed(rolls, sets, printing, scores):  # noqa: F811
    table = mindnet(sets=sets)
    table.deal(table.a, f"objectives:make-an-example-of-their-world{printing}")
    rolls(1, 1, 1, 10)
    invade(table, "1 infantry")
    topics = []
    while not table.is_done:
        topics.append(table.awaited[0].asked.text)
        table.awaited[0].accepts()
    assert ("Make an Example" in table.a.heard + "".join(topics)) == scores


def test_harrow_is_tripled_when_the_conventions_of_war_are_abandoned(rolls):  # noqa: F811
    table = mindnet(sets="all", events="conventions of war abandoned")
    rolls(1, 1, 1, 1, 1, 10)
    planet = invade(table, "3 infantry")
    table.play_until("end")
    assert table.planet(planet).controller == 0


def test_inheritance_systems_takes_commodities_that_count_as_trade_goods(monkeypatch):
    monkeypatch.setattr(goods.SPENDS_COMMODITIES, "base", lambda game, seat: True)
    table = mindnet()
    table.teach(table.a, "inheritance-systems")
    table.state(table.a).commodities = 2
    run(table, ChooseResearch(0, 4))
    table.a.chooses("war sun", "inheritance systems with 2 trade goods", "ok")
    assert technology.owns(table.game, 0, "technologies:war-sun") and not table.state(table.a).commodities
