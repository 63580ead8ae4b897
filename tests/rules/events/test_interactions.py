"""Events together. A pair in which one event only qualifies the other is tested in that event's own file."""

import pytest

from rules import catalog
from rules.commands import lobby, trading
from rules.commands.lobby import Choices
from rules.core import alliance_cards, planets, units, views
from rules.core.control import set_controller
from rules.core.goods import Replenish
from rules.core.phases import EndRound
from rules.core.structures import Placement
from rules.core.units import Fate
from rules.engine import cards
from rules.engine.errors import Refused
from rules.engine.state import Person, Zone
from tests.support.board import Board
from tests.support.fronts import run
from tests.support.table import Table
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
clause = pytest.mark.clause
MINORS = {"203": "1", "207": "10", "211": "5"}  # Sol's Jord, Letnev's Arc Prime and Wren Terra, Arborec's Nestphar


def among_minors(events, tiles=None, **choices):
    table = Front(events=f"minor factions, {events}", tiles=MINORS | (tiles or {}), **{"sets": "pok", **choices})
    table.place("neutral", "3 infantry", "Jord")
    return table


def markers(table):
    seen = (planet for system in planets.board(table.game) for planet in system.planets)
    return {planet.name: [(each.kind, each.count) for each in planet.markers] for planet in seen if planet.markers}


def piled(table):
    return sum(count for found in markers(table).values() for kind, count in found if kind == "commodities")


def strike(table, planet):
    table.a.chooses("component", "strike", planet)


@clause("events.1")
def test_events_are_named_drawn_or_all_taken_and_one_whose_sets_are_missing_is_refused():
    def chosen(typed, sets="all"):
        game = lobby.new_game(Person(1, "host"), bytes(32), "Test")
        lobby.configure(game, Choices(sets=sets, events=typed))
        return game.events

    assert chosen("Wild, Wild Galaxy, total war") == ["wild-wild-galaxy", "total-war"]
    assert chosen("all") == list(catalog.events) and len(set(chosen("total war, random 3"))) == 4
    assert not {"call-of-the-void", "mercenaries-for-hire"} & set(chosen("random 14", sets="base"))
    with pytest.raises(Refused, match="Call of the Void needs Thunder's Edge"):
        chosen("call of the void", sets="pok")


@clause("events.4")
def test_set_up_runs_in_one_order_however_the_events_were_named():
    order = {
        "minor factions": "minor faction",
        "dangerous wilds": "hazardous",
        "stellar atomics": "token on **Stellar Atomics",
        "age of fighters": "Fighter II",
        "civilized society": "(stage II",
        "cultural exchange": "deals out the leaders",
        "advent": "War Sun** technology",
        "rapid mobilization": "The Fracture enters play",
        "mercenaries": "For hire",
    }
    table = Board("hacan", "yssaril", "yin", sets="all", tiles=MINORS, events=", ".join(reversed(order)), picks=None)
    set_up = table.heard().partition("Dice fingerprint")[2]
    places = [set_up.index(words) for words in order.values()]
    assert places == sorted(places)


def test_minor_factions_cards_stay_out_of_the_mercenary_deck():
    table = among_minors("mercenaries")
    for other in (table.b, table.c):
        table.state(other).passed = True
    with pytest.raises(Refused, match="empty"):
        for _ in catalog.factions:
            table.state(table.a).goods = 3
            table.a.chooses("component", "hire")
            table.play_until("turn")
    hired = alliance_cards.of(table.game, 0)
    assert len(hired) == 24 - 3 - 3 and not {"federation-of-sol", "barony-of-letnev", "arborec"} & set(hired)


def test_a_minor_planet_can_be_struck_and_each_neutral_pays_one_under_total_war():
    table = among_minors("stellar atomics, total war")
    strike(table, "Jord")
    assert (table.units("neutral", "Jord"), piled(table)) == ("nothing", 3)


def test_a_minor_planet_takes_a_monument():
    table = among_minors("monuments")
    set_controller(table.game, table.planet("Nestphar"), 0)
    table.state(table.a).goods = 5
    run(table, Placement(0, "pds", "nestphar"))
    table.a.chooses("monument")
    assert markers(table) == {"Nestphar": [("monument", 0)]}


def test_a_minor_system_can_be_explored_from():
    table = among_minors("age of exploration")
    table.teach(table.a, "dark-energy-tap")
    table.place(table.a, "cruiser", "203")
    table.a.chooses("component", "explore beyond")
    assert "from 203 (Jord)" in table.said and table.a.asked.topic == "space"


def test_replenished_guards_pay_again_under_total_war(rolls):
    table = Board("hacan", "yssaril", "yin", events="dangerous wilds, total war")
    guarded = table.planet("Vefut")
    for _ in range(2):
        run(table, *units.losses(units.on(table.game, guarded.id), Fate.DESTROYED, "a test", 0))
        run(table, EndRound())
    assert piled(table) == 4 and table.units("neutral", "Vefut") == "2 infantry"


def test_x_89_pays_for_what_it_purges_under_total_war():
    table = Front(events="conventions, total war")
    table.teach(table.a, "x-89-bacterial-weapon")
    table.place(table.a, "dreadnought", "104")
    table.place(table.b, "3 infantry, pds", "Tar'mann")
    table.a.chooses("component", "purge a planet", "Tar'mann")
    assert piled(table) == 3


def test_advent_opens_the_war_sun_rung_to_everyone(rolls):
    table = Front(events="advent, weird wormholes", tiles={"201": "39", "207": "26", "318": "40"})
    table.place(table.a, "flagship", "201")
    rolls(6)
    table.activate("207", "flagship")
    assert table.units(table.a, "207") == "1 war sun"


def test_commodities_on_planets_are_no_part_of_a_players_own_under_age_of_commerce():
    table = Front(events="age of commerce, total war, monuments, stellar atomics")
    table.place(table.a, "infantry", "Lodor")
    table.place(table.b, "2 infantry", "Tar'mann")
    table.state(table.a).goods = 5
    run(table, Placement(0, "pds", "lodor"))
    table.a.chooses("monument")
    strike(table, "Tar'mann")
    table.end_action_phase()
    run(table, Replenish(0))
    assert markers(table)["Lodor"] == [("monument", 1)] and piled(table) == 2
    assert table.state(table.a).commodities == 6
    with pytest.raises(Refused, match="has 6 commodities to give, not 7"):
        table.a.does(trading.trade, 1, "7 commodities", None)


@pytest.mark.parametrize("card", ["stellar converter", "baal"])
def test_wild_wild_galaxy_lets_either_card_take_a_last_home_planet_and_eliminate(card):
    table = Front(events="conventions, wild wild galaxy", sets="pok")
    table.place(table.c, "infantry", "Lodor")
    if card == "baal":
        cards.put(table.game, "leaders:adjudicator-baal", Zone.PLAY, 0)
        table.place(table.a, "war sun", "209")
        table.activate("313", "war sun", "nova seed")
    else:
        table.a.gets(card)
        table.place(table.a, "dreadnought", "209")
        table.a.chooses("component", card, "Darien")
    assert table.game.seating == [0, 1]


@pytest.mark.parametrize("event", catalog.events)
def test_any_event_can_join_a_companion_game_under_way_and_holds_nothing_up(event):
    table = Table("hacan", "?sol", "xxcha", "?yin")
    for choices in (Choices(events=event), Choices(decks="bot")):
        table.move(None, lambda game: lobby.change_settings(game, game.room.creator, choices))  # noqa: B023
    assert table.game.events == [event] and table.game.settings.decks["relics"] == "bot"


def test_the_map_lists_what_each_player_has_that_is_in_no_system():
    table = Front(events="stellar atomics, age of fighters, mercenaries", sets="pok")
    table.place(table.b, "2 cruisers", "101")
    run(table, *units.losses(units.owned(table.game, 1), Fate.DESTROYED, "a test", 0))
    alliance_cards.give(table.game, "nomad", 2)
    strike(table, "Lodor")
    notes = dict(views.board(table.game).notes)
    assert notes == {"blue": "2 cruisers purged · atomics token", "green": "alliance cards of Nomad · atomics token"}
