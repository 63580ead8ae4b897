"""Agendas on wormholes, nebulae, bombardment and peace."""

import pytest

from render import alt_text
from rules.commands import playing
from rules.core import action_cards, adjacency, planets, tokens, units
from rules.core.tactical import retreat
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.agendas import enact
from tests.support.table import Table
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

HIT, MISS = 10, 1


def under(*laws, factions=(), **choices):
    table = Front(*factions, **{"sets": "pok", "tiles": {"209": "39", "205": "40"}, **choices})
    for law in laws:
        enact(table, law)
    return table


def view(table, label):
    return planets.system_view(table.game, table.system(label))


def blocked(table, label):
    return view(table, label).blocked


def test_enforced_travel_ban_blocks_moves_and_retreats_and_shows_on_the_map():
    table = under("enforced-travel-ban")
    table.place(table.a, "carrier", "318")
    table.place(table.b, "infantry", "Lodor")
    table.place(table.b, "cruiser", "209")
    assert [blocked(table, each) for each in ("318", "205", "101")] == [("alpha",), ("beta",), ()]
    assert not retreat.is_possible(table.game, 1, table.system("209").id)
    assert "alpha wormhole (blocked)" in alt_text.describe(planets.picture(table.game, "", close_up=view(table, "318")))
    table.activate("209")
    assert "wormhole on its way is blocked (Enforced Travel Ban)" in table.said


def test_enforced_travel_ban_leaves_neighbours_and_guns_their_wormholes():
    table = under("enforced-travel-ban")
    table.teach(table.b, "pds-ii")
    table.place(table.b, "pds", "Lodor")
    table.place(table.c, "cruiser", "209")
    table.place(table.a, "cruiser", "209")
    assert 1 in adjacency.neighbours(table.game, 2)
    table.activate("209")
    assert table.topics == {1: "cannon"}


@pytest.mark.parametrize("target", ["209", "205"])
@pytest.mark.parametrize("creuss", [False, True])
def test_the_creuss_and_wormhole_reconstruction_ignore_the_ban(creuss, target):
    laws = ["enforced-travel-ban", *["wormhole-reconstruction"] * (not creuss)]
    table = under(*laws, factions=("creuss", "yssaril", "yin") if creuss else ())
    table.place(table.a, "carrier", "318")
    table.activate(target, *["pass"] * creuss, "carrier")  # their agent is offered
    assert table.units(table.a, target) == "1 carrier" and bool(blocked(table, "318")) == creuss


def test_against_the_ban_every_pds_near_any_wormhole_is_destroyed():
    table = under()
    table.system("104").wormholes.append("gamma")
    sites = ("Lodor", "Hercant", "Thibah", "Wellon")
    for planet in sites:
        table.place(table.a, "pds", planet)
    enact(table, "enforced-travel-ban", "against")
    assert [table.units(table.a, each) for each in sites] == ["nothing"] * 3 + ["1 PDS"]


def test_shared_research_opens_nebulae_but_they_still_slow_a_ship_that_starts_there():
    table = under("shared-research", tiles={"201": "42", "212": "42"})
    table.place(table.a, "cruiser", "301")
    table.place(table.a, "destroyer", "212")
    table.activate("000")
    assert "move value of 1, as it starts in a nebula" in table.said
    table = under("shared-research", tiles={"201": "42"})
    table.place(table.a, "cruiser", "301")
    table.activate("101", "cruiser")
    assert table.units(table.a, "101") == "1 cruiser"


def test_against_shared_research_each_home_gets_one_token():
    table = under()
    table.mark(table.b, "307")
    table.state(table.c).tactic += tokens.reinforcements(table.game, 2)
    enact(table, "shared-research", "against")
    table.c.chooses("tactic")
    assert [table.system(each).tokens for each in ("301", "307", "313")] == [[0], [1], [2]]


def test_against_wormhole_reconstruction_fleets_at_any_wormhole_are_marked():
    table = under()
    table.system("104").wormholes.append("gamma")
    for system in ("104", "209", "101"):
        table.place(table.b, "cruiser", system)
    table.place(table.b, "infantry", "Lodor")
    enact(table, "wormhole-reconstruction", "against")
    assert [table.system(each).tokens for each in ("104", "209", "101", "318")] == [[1], [1], [], []]


@pytest.mark.parametrize("faction", ["hacan", "creuss"])
def test_nexus_sovereignty_blocks_only_the_nexus_and_not_for_the_creuss(faction):
    table = under("nexus-sovereignty", factions=(faction, "yssaril", "yin"))
    nexus = next(each for each in table.game.systems.values() if each.tile == "82A")
    units.add(table.game, 1, "cruiser", nexus.id)
    table.system("104").wormholes.append("gamma")
    ways = adjacency.links(table.game, 0, moving=True)
    lodor, gamma, alpha = (table.system(each).id for each in ("318", "104", "209"))
    assert (nexus.id in ways[lodor]) == (lodor in ways[nexus.id]) == (faction == "creuss")
    assert nexus.id in ways[gamma] and alpha in ways[lodor] and nexus.id in adjacency.adjacent(table.game, lodor, 0)
    assert planets.system_view(table.game, nexus).blocked == ("alpha", "beta") and not blocked(table, "318")


def test_against_nexus_sovereignty_mecatol_gets_a_gamma_wormhole():
    table = under()
    table.place(table.a, "carrier", "000")
    enact(table, "nexus-sovereignty", "against")
    table.activate("Wormhole Nexus", "carrier")
    assert table.system("000").wormholes == ["gamma"] and table.units(table.a, "000") == "nothing"


def test_conventions_of_war_bar_bombardment_of_cultural_planets_only():
    table = under("conventions-of-war")
    table.place(table.a, "war sun", "203")
    for planet in ("Torkan", "Tequ'ran"):
        table.place(table.b, "infantry", planet)
    table.activate("203")
    assert table.a.options == ["Tequ'ran"] and "Conventions of War forbids it" in refusal(table.a, "Torkan")


def test_conventions_of_war_do_not_stop_the_first_x_89():
    table = under("conventions-of-war", sets="base")
    table.teach(table.a, "x-89-bacterial-weapon")
    table.place(table.a, "dreadnought", "203")
    table.place(table.b, "infantry", "Torkan")
    table.a.chooses("component", "X-89", "Torkan")
    assert table.units(table.b, "Torkan") == "nothing"


def test_those_who_defeat_conventions_of_war_discard_their_hands():
    table = under()
    for player in (table.a, table.b):
        table.deal(player, "action-cards:morale-boost")
    enact(table, "conventions-of-war", "against", hacan="against", yssaril="for")
    assert [len(action_cards.hand(table.game, seat)) for seat in (0, 1)] == [0, 1]


def test_the_minister_of_peace_ends_a_turn_for_anyones_sake_before_any_card():
    table = under()
    enact(table, "minister-of-peace", table.c)
    table.deal(table.a, "action-cards:flank-speed")
    table.deal(table.b, "action-cards:forward-supply-base")
    table.place(table.a, "cruiser", "301")
    table.place(table.b, "infantry", "Wellon")
    table.activate("101")
    table.c.chooses("End their turn")
    assert table.is_done and table.laws == [] and table.system("101").tokens == [0]


def test_the_minister_of_peace_is_not_asked_about_an_empty_system():
    table = under()
    enact(table, "minister-of-peace", table.c)
    table.activate("101")
    assert table.is_done


def test_a_companion_game_discards_the_minister_of_peace_on_its_holders_word():
    table = Table()
    cards.put(table.game, "agendas:minister-of-peace", Zone.PLAY, 0)
    table.sol.does(playing.act, "Discard Minister of Peace")
    assert table.laws == [] and "at the table" in table.said
