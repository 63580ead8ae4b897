"""What objectives, agendas, action cards, relics and heroes make of a minor faction's system."""

import pytest

from rules.commands import cardplay
from rules.core import alliance_cards, planets
from rules.engine import cards, hooks
from rules.engine.state import Zone
from tests.rules.events.test_minor_factions import deals, string  # noqa: F401
from tests.support.agendas import reveal
from tests.support.battles import HIT, MISS, deal
from tests.support.holding import give
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
clause = pytest.mark.clause


def minors():
    """Sol's Jord is at 203, with no guards, and Arborec's Nestphar at 211, with its three."""
    tiles = {"203": "1", "207": "6", "211": "5"}
    table = Front("muaat", "hacan", "yin", events="minor factions", sets="pok, codices", tiles=tiles)
    table.place("neutral", "3 infantry", "Nestphar")
    return table


@clause("minor-factions.5")
def test_the_keleres_card_goes_with_the_home_that_they_borrowed(deals):
    deals("keleres", "winnu", "nekro")
    table = Front("argent", "xxcha", "yin", events="minor factions", sets="all", map=string("0", "0", "0"), seed=1)
    home = table.game.systems[table.planet("Moll Primus").system].hex.label
    table.place(table.a, "carrier, infantry", home)
    table.activate(home, "infantry")
    table.play_until("end")
    assert alliance_cards.of(table.game, 0) == ["council-keleres"] and hooks.has(
        table.game, 0, "leaders:suffi-an-commander"
    )


@clause("minor-factions.4", "minor-factions.5")
@pytest.mark.parametrize("card", ["stellar converter", "nova seed"])
def test_a_minor_system_can_be_destroyed_and_its_card_is_kept(card):
    table = minors()
    table.place(table.b, "infantry", "Jord")
    table.place(table.a, "war sun", "202")
    table.activate("209", "end")
    assert alliance_cards.holders(table.game, "federation-of-sol") == [1]
    for other in (table.b, table.c):
        other.chooses("tactical", "209", "end")
    if card == "nova seed":
        give(table, table.a, "leaders:adjudicator-baal")
        table.activate("203", "war sun", card)
    else:
        table.a.gets(card)
        table.a.chooses("component", card, "Jord")
    table.a.chooses("end")
    assert (list(table.game.purged), alliance_cards.holders(table.game, "federation-of-sol")) == (["jord"], [1])


@clause("minor-factions.4")
@pytest.mark.parametrize(("objective", "points"), [("expand-borders", 1), ("conquer-the-weak", 0)])
def test_a_minor_planet_is_outside_the_homes_for_an_objective(objective, points):
    table = minors()
    for card in list(cards.within(table.game, "objectives", Zone.PLAY)):
        cards.to_deck(table.game, card.id)
    cards.put(table.game, f"objectives:{objective}", Zone.PLAY)
    for planet in ("Jord", "Wellon", "Thibah", "Lodor", "Saudor", "Tar'mann"):
        table.place(table.a, "infantry", planet)
    table.end_action_phase()
    table.play_until("tokens")
    assert table.a.points == points


@clause("minor-factions.4")
@pytest.mark.parametrize(("system", "scores"), [("203", False), ("307", True)])
def test_a_victory_in_a_minor_system_does_not_darken_the_skies(rolls, system, scores):
    table = minors()
    table.deal(table.a, "objectives:darken-the-skies")
    for player in (table.a, table.b):
        table.place(player, "cruiser", system)
    rolls(HIT, MISS)
    table.activate(system)
    if scores:
        table.a.chooses("darken the skies")
    assert table.is_done and table.a.points == scores


@clause("minor-factions.4")
@pytest.mark.parametrize(
    ("card", "answers"), [("uprising", []), ("reactor-meltdown", []), ("signal-jamming", ["hacan 203"])]
)
def test_an_action_card_that_spares_homes_strikes_a_minor_system(card, answers):
    table = minors()
    table.place(table.b, "space dock", "Jord")
    table.planet("Jord").exhausted = False
    table.place(table.a, "cruiser", "202")
    deal(table, table.a, card)
    table.a.does(cardplay.play, card)
    table.a.chooses(*answers)
    table.play_until("end")
    struck = {
        "uprising": table.planet("Jord").exhausted,
        "reactor-meltdown": table.units(table.b, "Jord") == "nothing",
        "signal-jamming": table.system("203").tokens == [1],
    }
    assert [id for id in struck if struck[id]] == [card]


@pytest.mark.parametrize("card", ["uprising", "plague"])
def test_a_minor_faction_is_no_player_for_an_action_card(card):
    table = minors()
    for planet in ("Jord", "Wellon"):
        table.place(table.b, "infantry", planet)
        table.planet(planet).exhausted = False
    deal(table, table.a, card)
    table.a.does(cardplay.play, card)
    assert any("Jord" in option for option in table.a.options) and refusal(table.a, "Nestphar")


@clause("minor-factions.4")
def test_a_minor_planet_is_elected_as_a_non_home_planet_once_a_player_holds_it():
    table = minors()
    for planet in ("Jord", "Wellon"):
        table.place(table.b, "infantry", planet)
    reveal(table, "colonial-redistribution")
    (voter,) = table.awaited
    assert "nobody controls it" in refusal(voter, "Nestphar") and "home planet" in refusal(voter, "Darien")
    voter.chooses("Jord")


@clause("minor-factions.4")
def test_nano_forge_goes_on_a_minor_planet():
    table = minors()
    table.place(table.a, "infantry", "Jord")
    table.a.gets("nano-forge")
    table.a.chooses("component", "nano-forge", "Jord")
    assert planets.view(table.game, table.planet("Jord")).legendary
