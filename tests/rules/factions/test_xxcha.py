"""The Xxcha Kingdom."""

import pytest

from rules.commands import playing
from rules.core import alliance_cards, goods
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.holding import ally, call_a_vote, give, lend, settle, stack
from tests.support.table import Table
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

clause = pytest.mark.clause
HIT, MISS = 10, 1

QANOJ = "leaders:elder-qanoj"


def xxcha(**choices):
    return Front("xxcha", "hacan", "yin", **choices)


def diplomacy(*factions, **choices):
    """The first player has played Diplomacy's primary. Xxcha holds Wellon, at 101."""
    picks = ("diplomacy", "trade", "warfare", "imperial", "construction", "technology")
    table = Front(*factions, picks=picks, **choices)
    table.place(table.xxcha, "infantry", "Wellon")
    return table


def test_peace_accords_takes_an_empty_planet_nearby_but_never_mecatol_rex():
    table = diplomacy("xxcha", "hacan", "yin")
    table.place(table.b, "pds", "Mehar Xull")
    table.planet("Vefut II").controller = table.b.seat
    table.a.chooses("diplomacy", "101")
    assert "Vefut II" in table.a.options
    assert not {"Mecatol Rex", "Mehar Xull", "Wellon", "Thibah"} & set(table.a.options)
    table.a.chooses("Vefut II")
    assert (table.planet("Vefut II").controller, table.planet("Vefut II").exhausted) == (0, True)


def test_diplomacy_may_be_followed_for_peace_accords_alone_and_the_planet_is_explored():
    table = diplomacy("hacan", "xxcha", "yin", sets="pok")
    table.a.chooses("diplomacy")
    table.xxcha.chooses("follow", "Vefut II")
    assert (table.planet("Vefut II").controller, table.state(table.xxcha).strategy) == (1, 1)
    assert "explores" in table.heard()


def test_quash_replaces_an_agenda_and_may_replace_that_too():
    table = xxcha()
    call_a_vote(table, "mutiny", "arms-reduction", "executive-sanctions")
    table.a.chooses("quash", "quash")
    assert (table.zone("agendas:mutiny"), table.state(table.a).strategy) == (Zone.DISCARD, 0)
    assert "Sanctions" in table.b.asked.text


def test_a_companion_vote_does_not_wait_for_quash():
    table = Table("sol", "hacan", "xxcha")
    table.sol.does(playing.reveal_agenda, "mutiny", 0)
    assert table.hacan.asked.topic == "outcome"


@pytest.mark.parametrize("strategy", [0, 1])
def test_political_favor_needs_and_takes_a_token_of_xxchas(strategy):
    table = xxcha()
    lend(table, table.b, "political-favor")
    table.state(table.a).strategy = strategy
    call_a_vote(table, "mutiny", "executive-sanctions")
    if strategy:
        table.a.chooses("pass")
        table.b.chooses("play")
    assert ["Mutiny", "Sanctions"][strategy] in table.b.asked.text
    assert (table.state(table.a).strategy, table.game.cards["promissory-notes:political-favor"].holder) == (
        0,
        1 - strategy,
    )


def test_instinct_training_cancels_a_card_and_the_action_is_not_lost():
    table = Front()
    table.teach(table.b, "instinct-training")
    table.deal(table.a, "action-cards:industrial-initiative")
    table.a.chooses("component", "industrial")
    table.b.chooses("cancel")
    assert "**Industrial Initiative** is cancelled" in table.said
    assert (table.game.acted, table.state(table.b).strategy) == (False, 1)


def test_instinct_training_cancels_a_sabotage_but_not_its_owners_card():
    table = xxcha()
    table.teach(table.a, "instinct-training")
    table.deal(table.a, "action-cards:industrial-initiative")
    table.deal(table.b, "action-cards:sabotage")
    table.a.chooses("component", "industrial")
    table.b.chooses("sabotage")
    table.a.chooses("cancel")
    assert "**Sabotage** is cancelled" in table.said and table.game.acted


def nullifiable():
    table = Front()
    table.teach(table.b, "nullification-field")
    table.place(table.a, "cruiser", "301")
    table.place(table.b, "cruiser", "101")
    return table


def test_nullification_field_leaves_only_the_end_of_the_turn():
    table = nullifiable()
    table.activate("101")
    table.b.chooses("end their turn")
    assert table.is_done and table.game.active_system is None
    assert (table.system("101").tokens, table.state(table.b).strategy) == ([0], 1)


@clause("alliance.19")
def test_nullification_field_is_not_offered_against_an_ally():
    table = nullifiable()
    ally(table, table.a, table.b)
    table.activate("101")
    assert table.topics == {1: "join"}


def test_the_flagship_and_mechs_fire_into_adjacent_systems():
    table = Front("hacan", "xxcha", "yin", sets="pok")
    table.place(table.a, "cruiser", "101")
    table.place(table.b, "flagship", "102")
    table.place(table.b, "mech", "Vefut II")
    table.activate("101")
    assert "3 dice at 5, 1 die at 8" in table.b.asked.text


@pytest.mark.parametrize(("own", "left"), [("Wellon", "1 infantry"), ("Tar'mann", "2 infantry")])
def test_ggrocuto_rinn_readies_a_planet_and_may_thin_a_neighbour(own, left):
    table = xxcha(sets="pok")
    table.place(table.a, "infantry", own)
    table.place(table.b, "2 infantry", "Vefut II")
    table.planet("Vefut II").exhausted = True
    table.a.chooses("component", "ggrocuto", *["remove"] * (own == "Wellon"))
    assert (table.planet("Vefut II").exhausted, table.units(table.b, "Vefut II"), table.is_done) == (False, left, True)


def test_elder_qanoj_unlocks_at_twelve_influence():
    table = xxcha(sets="pok")
    for planet, zone in (("Mecatol Rex", Zone.LOCKED), ("Thibah", Zone.LOCKED), ("Tar'mann", Zone.PLAY)):
        table.place(table.a, "infantry", planet)
        settle(table)
        assert table.zone(QANOJ) is zone


def test_elder_qanoj_adds_a_vote_for_each_planet_and_lets_even_nekro_vote():
    table = Front("hacan", "nekro", "yin", sets="pok")
    alliance_cards.give(table.game, "xxcha-kingdom", table.b.seat)
    call_a_vote(table, "mutiny")
    table.play_until("outcome")
    table.b.votes("for", 1)  # Mordai II has no influence
    assert "votes **For**, 1 vote" in table.said


@pytest.mark.parametrize(
    ("sets", "face", "pays", "votes"),
    [("pok,codex3", "leaders:xxekir-grom-codex3", 7, 7), ("te", "breakthroughs:archons-gift", 4, 4)],
)
def test_planets_pay_differently_and_only_the_hero_changes_votes(sets, face, pays, votes):
    table = Front("hacan", "xxcha", "yin", sets=sets)
    table.place(table.b, "infantry", "Tequ'ran")  # 2/0
    give(table, table.b, face)
    assert [goods.available(table.game, 1, currency) for currency in ("resources", "influence")] == [pays + 2] * 2
    assert sum(each.influence for each in goods.funds(table.game, 1, voting=True)) == votes + 2 * (pays == 7)


def data_nexus(*agendas):
    table = Front("hacan", "xxcha", "nekro", sets="pok")
    give(table, table.a, "leaders:xxekir-grom")
    cards.put(table.game, "agendas:fleet-regulations", Zone.PLAY)
    stack(table, *agendas)
    table.a.chooses("component", "xxekir", "fleet regulations")
    return table


def test_political_data_nexus_resolves_two_of_five_agendas_while_nobody_else_may_act():
    table = data_nexus("executive-sanctions", "mutiny", "arms-reduction", "search-warrant", "shared-research")
    assert "Sanctions" not in table.heard()
    table.a.chooses("mutiny", "search warrant")
    assert table.b.asked is None  # not even for Quash
    table.a.chooses("for", "nekro")
    assert (table.a.points, table.laws, table.is_done) == (1, ["Search Warrant"], True)
    assert [table.zone(face) for face in ("agendas:executive-sanctions", "leaders:xxekir-grom")] == [
        Zone.DISCARD,
        Zone.PURGED,
    ]
    assert not table.game.lasting


def test_political_data_nexus_replaces_a_pointless_agenda_and_may_be_quashed_by_its_user():
    table = xxcha(sets="pok")
    give(table, table.a, "leaders:xxekir-grom")
    five = ("judicial-abolishment", "executive-sanctions", "arms-reduction", "search-warrant", "shared-research")
    stack(table, *five, "mutiny", "archived-secret")
    table.a.chooses("component", "xxekir", "judicial", "sanctions", "pass", "for", "quash", "pass", "yin")
    assert (table.a.points, table.c.view.secret_count, table.is_done) == (1, 1, True)


def test_planetary_defense_nexus_places_four_units_and_readies_their_planets():
    table = xxcha(sets="pok,te")
    give(table, table.a, "leaders:xxekir-grom-te")
    for name in ("Archon Ren", "Archon Tau"):
        table.planet(name).exhausted = True
    table.a.chooses("component", "xxekir", *["PDS on Archon Ren"] * 2)
    assert "at most 2" in refusal(table.a, "PDS on Archon Ren")
    table.a.chooses(*["Mech on Archon Ren"] * 2)
    assert (table.units(table.a, "Archon Ren"), table.is_done) == ("2 mechs and 2 PDS", True)
    assert [table.planet(name).exhausted for name in ("Archon Ren", "Archon Tau")] == [False, True]


def test_the_flagship_fires_its_space_cannon_into_an_adjacent_system(rolls):  # noqa: F811
    front = Front("hacan", "xxcha", "yin")
    front.place(front.a, "1 cruiser", "301")
    front.place(front.b, "1 flagship", "101")
    front.activate("201", "1 cruiser")
    rolls(1, 1, 5)
    front.b.chooses("fire")
    assert front.units(front.a, "201") == "nothing"
