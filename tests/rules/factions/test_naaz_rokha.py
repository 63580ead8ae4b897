"""The Naaz-Rokha Alliance. Fabrication's relics are tested with the other relics."""

# ruff: noqa: F811

import pytest

from rules import Refused
from rules.commands import cardplay, playing
from rules.core import alliance_cards, decks, limits, tokens, units
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.table import Table
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

AGENT, COMMANDER, HERO = "leaders:garv-and-gunn", "leaders:dart-and-tai", "leaders:hesh-and-prit"
SYNERGY, NOTE = "breakthroughs:absolute-synergy", "promissory-notes:black-market-forgery"
FRAGMENT = "industrial-relic-fragment"


def allied(*factions, **choices):
    """Wellon, at 101, is industrial, and only fragments are left in that deck."""
    front = Front(*(factions or ("naaz-rokha", "hacan", "yin")), **{"sets": "pok", **choices})
    front.leave_only(decks.EXPLORATION["industrial"], FRAGMENT)
    return front


def fragments(front, player):
    return len(cards.held(front.game, player.seat, "explorations"))


def land_on_wellon(front, troops):
    front.place(front.a, f"1 carrier, {troops}", "201")
    front.activate("101", "1 carrier", troops, troops)


@pytest.mark.parametrize(("troops", "draws"), [("1 infantry", 1), ("2 mech", 2)])
def test_distant_suns_draws_one_more_card_where_there_is_a_mech(troops, draws):
    front = Front("naaz-rokha", "hacan", "yin", sets="pok")
    deck = decks.EXPLORATION["industrial"]
    front.leave_only(deck, "biotic-research-facility", "cybernetic-research-facility")
    land_on_wellon(front, troops)
    if draws == 2:
        front.a.chooses("biotic")
        assert front.zone("explorations:biotic-research-facility") is Zone.ATTACHED
        assert front.zone("explorations:cybernetic-research-facility") is Zone.DISCARD
    assert len(deck.undealt(front.game)) == 2 - draws and front.is_done


@pytest.mark.parametrize(("keeper", "topic"), [("bot", "mech"), ("table", "card")])
def test_a_companion_game_asks_about_the_mech_only_if_the_bot_draws(keeper, topic):
    table = Table("naaz-rokha", "hacan", "yin", decks=keeper)
    table.naaz_rokha.does(playing.explore_planet, "wellon")
    assert table.naaz_rokha.asked.topic == topic
    if keeper == "bot":
        table.naaz_rokha.chooses("yes")
        if table.naaz_rokha.asked:
            table.naaz_rokha.accepts()
        assert "draws 2 exploration cards" in table.heard()


def test_pre_fab_arcologies_readies_an_explored_planet_for_whoever_owns_it():
    front = allied("hacan", "naaz-rokha", "yin")
    front.teach(front.a, "pre-fab-arcologies")
    land_on_wellon(front, "1 infantry")
    assert front.planet("Wellon").controller == 0 and not front.planet("Wellon").exhausted


def test_fabrication_and_the_note_in_a_full_game():
    front = allied()
    front.a.gets(fragments="1 industrial")
    front.b.gets(fragments="2 cultural")
    cards.put(front.game, NOTE, Zone.HAND, 1)
    front.a.chooses("component", "1 fragment for a command token")
    front.play_until("end")
    assert sum(front.sheet(front.a)) == 9
    front.a.chooses("end")
    front.b.chooses("component", "black market forgery")
    assert front.game.cards[NOTE].holder == 0 and not fragments(front, front.b)


def test_supercharge_lasts_one_round(rolls):
    front = allied()
    front.teach(front.a, "supercharge")
    front.place(front.a, "1 cruiser", "105")
    front.place(front.b, "2 cruiser", "209")
    front.activate("209", "1 cruiser")
    rolls(6, 1, 1, 6, 7)
    front.a.chooses("supercharge")
    assert (front.units(front.a, "209"), front.units(front.b, "209")) == ("nothing", "1 cruiser")


def test_eidolons_fight_in_space_with_the_flagship_and_turn_back_to_land(rolls):
    front = allied()
    front.place(front.a, "1 flagship, 1 mech", "201")
    front.place(front.b, "1 cruiser", "101")
    rolls(7, 7, 8, 1, 1, 1)
    front.activate("101", "1 flagship", "1 mech")
    assert "mech on 8: 7 7 **8**" in front.heard()
    assert [units.of(front.game, mech).name for mech in units.owned(front.game, 0, "mech")] == ["Eidolon"]
    assert front.topics == {0: "landing"}


def test_a_z_grav_cannot_sustain_and_is_lost_to_capacity_if_it_wins_alone(rolls):
    front = allied()
    front.place(front.a, "1 carrier, 1 mech", "201")
    front.place(front.b, "1 cruiser", "101")
    rolls(8, 1, 1, 7)
    front.activate("101", "1 carrier", "1 mech")
    assert sorted(front.a.options) == ["Lose carrier", "Lose mech"]
    front.a.chooses("carrier")
    assert "wins the space combat" in front.said and front.units(front.a, "101") == "nothing"


def test_the_agent_explores_at_the_end_of_its_holders_turn():
    front = allied()
    front.place(front.a, "1 infantry", "Wellon")
    front.activate("201")
    front.a.chooses("garv and gunn", "wellon")
    assert fragments(front, front.a) == 1 and front.game.cards[AGENT].exhausted and front.is_done


@pytest.mark.parametrize("used", [True, False])
def test_the_agent_is_promised_during_anothers_turn_and_never_waited_for(used):
    front = allied("hacan", "naaz-rokha", "yin")
    front.place(front.a, "1 infantry", "Wellon")
    if used:
        front.b.does(cardplay.play, "garv and gunn")
    assert front.topics == {0: "turn"}
    front.activate("201", "end")
    if used:
        front.a.chooses("wellon")
    assert fragments(front, front.a) == used and front.topics == {1: "turn"}


def test_the_agent_works_once_a_turn_even_if_it_is_readied():
    front = allied("hacan", "naaz-rokha", "yin")
    front.place(front.a, "1 infantry", "Wellon")
    front.b.does(cardplay.play, "garv and gunn")
    front.game.cards["leaders:garv-and-gunn"].exhausted = False
    with pytest.raises(Refused):
        front.b.does(cardplay.play, "garv and gunn")


def test_the_commander_unlocks_with_mechs_in_three_systems():
    front = allied()
    for planet in ("Wellon", "Vefut"):
        front.place(front.a, "2 mech" if planet == "Wellon" else "1 mech", planet)
    front.place(front.a, "1 carrier", "101")
    front.activate("201", "1 carrier")
    assert front.zone(COMMANDER) is Zone.LOCKED
    front.a.chooses("1 mech")
    assert front.zone(COMMANDER) is Zone.PLAY


@pytest.mark.parametrize("held", [True, False])
def test_the_commander_explores_a_planet_taken_from_another_player(held):
    front = allied("hacan", "sol", "yin")
    alliance_cards.give(front.game, "naaz-rokha-alliance", 0)
    front.planet("Wellon").controller = 1 if held else None
    land_on_wellon(front, "1 infantry")
    if held:
        front.a.chooses("explore")
    assert fragments(front, front.a) == 1 and front.is_done


def synthesising(**pools):
    front = allied("hacan", "naaz-rokha", "yin")
    cards.put(front.game, HERO, Zone.PLAY, 0)
    front.leave_only(decks.RELICS, "the-quantumcore", "neuraloop", "maw-of-worlds")
    for pool, number in pools.items():
        setattr(front.state(front.a), pool, number)
    return front


def test_the_hero_gains_a_relic_and_two_secondaries_for_no_token():
    front = synthesising(strategy=0)
    front.game.cards["strategy-cards:leadership"].exhausted = True
    front.a.chooses("component", "hesh and prit")
    assert "exhausted" in refusal(front.a, "leadership")
    front.a.chooses("trade")
    assert "already" in refusal(front.a, "trade") and not front.state(front.a).commodities
    front.a.chooses("politics")
    assert front.state(front.a).commodities == 6 and len(cards.held(front.game, 0, "action-cards", Zone.HAND)) == 2
    assert front.a.relics == ["Maw of Worlds"] and front.sheet(front.a) == (3, 3, 0) and front.zone(HERO) is Zone.PURGED


def test_the_hero_says_why_a_secondary_is_out_of_reach():
    front = synthesising()
    front.a.chooses("component", "hesh and prit", "warfare", "no more")
    assert "cannot resolve Warfare" in front.heard() and front.is_done


def test_with_no_reinforcements_the_hero_takes_a_token_off_the_sheet():
    front = synthesising(tactic=tokens.SUPPLY - 5)
    front.a.chooses("component", "hesh and prit", "trade", "no more", "tactic")
    assert front.sheet(front.a) == (tokens.SUPPLY - 6, 3, 2) and front.state(front.a).commodities == 6


def combined():
    front = allied(sets="pok, te")
    cards.put(front.game, SYNERGY, Zone.PLAY, 0)
    front.place(front.a, "3 mech", "Wellon")
    with pytest.raises(Refused):
        front.a.does(cardplay.play, "absolute synergy")
    front.place(front.a, "1 mech", "Wellon")
    front.a.does(cardplay.play, "absolute synergy")
    assert front.units(front.a, "Wellon") == "1 mech"
    return front


def test_the_maximum_sails_alone_shrugs_off_cannon_repairs_and_flips_back_when_lost(rolls):
    front = combined()
    front.place(front.b, "1 pds", "Tar'mann")
    front.place(front.b, "1 cruiser", "104")
    front.activate("104", "1 mech")
    rolls(10, *[1, 1, 1, 1, 7] * 2)
    front.b.chooses("fire")
    assert "Space Cannon" in front.said and front.topics == {0: "hits"}
    front.a.chooses("sustain mech")
    assert "is repaired" in front.said
    front.a.chooses("lose mech")
    assert not front.state(front.a).unit_cards and units.reinforcements(front.game, 0, "mech") == 4


def test_no_mech_is_produced_beside_the_maximum_which_takes_fleet_pool_or_capacity():
    front = combined()
    front.place(front.a, "1 space dock", "Naazir")
    front.activate("301", "nothing")
    assert "cannot be produced" in refusal(front.a, "1 mech")
    assert units.reinforcements(front.game, 0, "mech") == 0
    (mech,) = units.owned(front.game, 0, "mech")
    mech.planet = None
    front.place(front.a, "2 cruiser, 1 dreadnought", "101")
    assert limits.excess(front.game, 0, mech.system) is None
    front.place(front.a, "1 fighter", "101")
    assert limits.excess(front.game, 0, mech.system)


def test_four_mechs_may_combine_as_a_combat_starts(rolls):
    front = allied(sets="pok, te")
    cards.put(front.game, SYNERGY, Zone.PLAY, 0)
    front.place(front.a, "1 carrier, 4 mech", "105")
    front.place(front.b, "1 cruiser", "209")
    front.activate("209", "1 carrier", "4 mech")
    rolls(4, 1, 1, 1, 1, 1)
    front.a.chooses("mech")
    assert (front.units(front.a, "209"), front.units(front.b, "209")) == ("1 carrier and 1 mech", "nothing")
