"""Rulings on a relic that involve an event, another card or the make-up of a deck."""

# ruff: noqa: F811
from collections import Counter

import pytest

from rules import catalog
from rules.commands import playing
from rules.commands.trading import trade
from rules.core import decks, galaxy, objectives, points, scoring
from rules.engine import cards
from rules.engine.state import Zone
from rules.events.total_war import WarChests
from tests.rules.relics.test_book_of_latvinia import draws_the_book
from tests.rules.relics.test_circlet_of_the_void import CIRCLET, RIFT, SUPERNOVA, crowned
from tests.rules.relics.test_neuraloop import status_reveal
from tests.support.agendas import enact, reveal
from tests.support.board import Board
from tests.support.holding import give
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

clause = pytest.mark.clause


@clause("circlet-of-the-void.2")
def test_an_exhausted_circlet_still_crosses_a_supernova():
    table = crowned(_201=SUPERNOVA)
    table.game.cards[CIRCLET].exhausted = True
    table.activate("101", "cruiser")
    assert table.units(table.a, "101") == "1 cruiser"


@clause("circlet-of-the-void.1", "cosmic-phenomenae.4")
def test_the_circlet_takes_two_from_a_cosmic_rift_with_no_roll(rolls):
    table = Front(sets="all", events="cosmic phenomenae", tiles={"201": RIFT})
    table.a.gets("circlet")
    table.place(table.a, "carrier", "201")
    table.activate("104", "carrier")
    assert table.units(table.a, "104") == "1 carrier"


@clause("circlet-of-the-void.3")
@pytest.mark.parametrize("card", [each.id for each in catalog.explorations.values() if each.deck == "frontier"])
def test_every_frontier_card_resolves_for_the_circlet_with_no_ship_there(card):
    table = crowned()
    table.leave_only(decks.EXPLORATION["frontier"], card)
    table.leave_only(decks.RELICS, "the-codex")
    table.a.chooses("component", "circlet", "209")
    table.play_until("end")
    assert f"**{catalog.explorations[card].name}**" in table.heard() and not table.system("209").frontier
    assert table.units(table.a, "209") == "nothing"


@clause("book-of-latvinia.1")
def test_no_card_that_skips_a_prerequisite_widens_the_books_research():
    table = Front(sets="all")
    table.teach(table.a, "ai-development-algorithm", "psychoarchaeology", "inheritance-systems")
    table.a.gets("prophet's tears")
    draws_the_book(table)
    assert table.a.options and not {"Gravity Drive", "Carrier II"} & set(table.a.options)
    assert not any("rerequisite" in way.label for way in table.a.asked.exits)


@clause("book-of-latvinia.3")
def test_the_speaker_may_purge_the_book_for_nothing():
    table = Front(sets="all")
    table.a.gets("book")
    table.a.chooses("component", "book")
    assert (table.game.speaker, table.a.points, table.a.relics, table.is_done) == (0, 0, [], True)


@clause("book-of-latvinia.2", "core-leaders.4")
@pytest.mark.parametrize("source", ["book", "total war"])
def test_a_point_from_the_book_or_total_war_is_no_third_objective(source):
    table = Front(sets="all", events="total war")
    for id in ("corner-the-market", "develop-weaponry"):
        points.add(table.game, 0, 1, "an objective", f"objectives:{id}")
    table.a.gets("book")
    for name in ("Tar'mann", "Wellon", "Thibah", "Mehar Xull"):
        table.place(table.a, "infantry", name)
    table.game.memory(WarChests).piles["arretze"] = 10
    table.a.chooses("component", "book" if source == "book" else "discard 10")
    table.play_until("end")
    assert (table.a.points, table.zone("leaders:harrugh-gefhara")) == (3, Zone.LOCKED)


@clause("neuraloop.1")
def test_an_enigmatic_device_cannot_pay_for_neuraloop():
    board = status_reveal(prepare=lambda board: give(board, board.hacan, "explorations:enigmatic-device"))
    assert board.hacan.options == ["Purge Neuraloop"]


@clause("neuraloop.2")
def test_neuraloop_draws_from_no_hand_and_not_from_the_row():
    def prepare(board):
        board.deal(board.sol, "objectives:cut-supply-lines")
        for deck in (decks.SECRETS, decks.STAGE_2):
            board.leave_only(deck)

    board = status_reveal(prepare=prepare)
    board.hacan.chooses("neuraloop")
    assert all("empty" in refusal(board.hacan, deck) for deck in ("secret", "stage II"))


@clause("neuraloop.3")
@pytest.mark.parametrize(
    ("deck", "id", "worth"),
    [
        ("stage-1", "negotiate-trade-routes", 1),
        ("stage-2", "centralize-galactic-trade", 2),
        ("secret", "fuel-the-war-machine", 1),
    ],
)
def test_a_replacement_is_worth_what_is_printed_on_it(deck, id, worth):
    board = status_reveal()
    for card in [*objectives.public(board.game), *cards.within(board.game, "objectives", Zone.LAID)]:
        cards.to_deck(board.game, card.id)
    board.leave_only(decks.DECKS[deck], id)
    board.hacan.chooses("neuraloop", deck)
    board.play_until("turn")
    board.state(board.hacan).goods = 10
    for planet in ("Wellon", "Thibah"):
        board.place(board.hacan, "space dock", planet)
    board.end_action_phase()
    while not board.hacan.points:
        board.awaited[0].accepts()
    assert board.hacan.points == worth


def test_secrets_and_fragments_come_in_their_printed_numbers():
    game = Board(sets="all").game
    phases = Counter(each.phase for each in decks.SECRETS.entries(game.sets))
    assert phases == {"status": 26, "action": 12, "agenda": 2}
    fragments = {deck: sum("fragment" in id for id in each.cards(game)) for deck, each in decks.EXPLORATION.items()}
    assert fragments == {"cultural": 9, "hazardous": 7, "industrial": 5, "frontier": 3}


@clause("neuraloop.1")
def test_in_a_civilized_society_neuraloop_answers_only_incentive_program():
    board = Board(sets="all", events="civilized society")
    assert "relics:neuraloop" in decks.RELICS.undealt(board.game)
    board.hacan.gets("neuraloop")
    board.end_action_phase()
    while board.game.phase != "action":
        assert not board.hacan.asked or board.hacan.asked.topic != "purge"
        board.awaited[0].accepts()
    enact(board, "incentive-program")
    assert board.hacan.options == ["Purge Neuraloop"]


@clause("relics.6")
def test_the_silver_flame_is_traded_like_a_fragment():
    table = Front(sets="all")
    table.a.gets("silver flame")
    table.a.does(trade, table.b.seat, "silver flame")
    table.b.chooses("accept")
    assert (table.a.relics, table.b.relics) == ([], ["The Silver Flame"])


def test_dynamis_core_pays_for_a_stations_commodity_too():
    table = Front(sets="all", tiles={"201": "109"})
    table.planet("Tsion Station").controller = 0
    table.a.gets("dynamis")
    table.a.chooses("component", "dynamis")
    assert table.state(table.a).goods == 6 + 1 + 2


def test_the_heart_of_ixth_turns_an_events_roll(rolls):
    table = Front(sets="all", events="age of exploration")
    table.teach(table.a, "dark-energy-tap")
    table.a.gets("heart of ixth")
    table.place(table.a, "cruiser", "302")
    rolls(4)
    table.a.does(playing.explore_edge)
    table.a.chooses("make it 5")
    before = set(table.game.systems)
    table.play_until("end")
    (new,) = set(table.game.systems) - before
    assert galaxy.tile_of(table.game.systems[new]).back == "blue"


def test_the_triad_is_no_planet_to_an_objective_or_an_agenda():
    board = Board(sets="all")
    board.hacan.gets("triad")
    assert scoring.progress(board.game, board.hacan.seat, "objectives:expand-borders") == "0/6"
    reveal(board, "compensated-disarmament")
    assert "Arretze" in board.hacan.options and "Triad" not in str(board.hacan.options)
