"""The Empyrean."""

# ruff: noqa: F811

import pytest

from rules.core import adjacency, decks, notes, notices, planets
from rules.core.goods import Replenish
from rules.engine import abilities, answers
from tests.rules.test_trade import deal, wealth
from tests.support import agendas, battles
from tests.support.battles import HIT, MISS, damaged, facing
from tests.support.board import Board
from tests.support.council import vote
from tests.support.holding import favour, give, lend
from tests.support.orders import order
from tests.support.tactics import Front, rolls  # noqa: F401

FIRST, SECOND = ("empyrean", "hacan", "yin"), ("hacan", "empyrean", "yin")
TETHER = "breakthroughs:void-tether"


def front(factions, **choices):
    """Acamar is exhausted, and no frontier token is out."""
    table = Front(*factions, **{"sets": "pok", **choices})
    table.game.cards["leaders:acamar"].exhausted = True
    for system in table.game.systems.values():
        system.frontier = False
    return table


def act(player, ability):
    use = next(use for _, use in abilities.actions(player.table.game, player.seat) if use.ability == ability)
    player.does(answers.begin, abilities.start(use))


def test_they_start_with_two_notes_and_ignore_nebulae():
    table = front(FIRST, tiles={"201": "42"})
    assert all(notes.in_hand(table.game, 0, f"promissory-notes:{id}-pact") for id in ("blood", "dark"))
    table.place(table.a, "cruiser", "301")
    table.activate("101", "cruiser")
    assert table.units(table.a, "101") == "1 cruiser"


@pytest.mark.parametrize("allowed", [True, False])
def test_aetherpassage_lets_ships_through(allowed):
    table = front(SECOND)
    table.place(table.a, "cruiser", "201")
    table.place(table.b, "destroyer", "101")
    table.activate("000")
    table.b.chooses("aetherpassage" if allowed else "pass")
    assert table.topics == {0: "ships" if allowed else "end"}


def test_aetherpassage_is_not_offered_where_it_opens_no_way():
    table = front(SECOND)
    table.place(table.a, "cruiser", "201")
    table.place(table.b, "destroyer", "101")
    table.activate("202")
    assert table.topics == {0: "ships"}


@pytest.mark.parametrize(("anomaly", "moves"), [("102", True), ("101", False)])
def test_aetherstream_speeds_its_holder_beside_an_anomaly_but_not_into_one(anomaly, moves):
    table = front(SECOND, tiles={anomaly: "42"})
    table.teach(table.a, "aetherstream")
    table.place(table.a, "carrier", "301")
    table.activate("101")
    assert table.topics == {0: "ships" if moves else "end"}


@pytest.mark.parametrize(("where", "offered"), [("302", True), ("209", False)])
def test_aetherstream_is_lent_only_to_a_neighbour(where, offered):
    table = front(SECOND, tiles={"102": "42"})
    table.teach(table.b, "aetherstream")
    table.place(table.a, "carrier", "301")
    table.place(table.b, "destroyer", where)
    table.activate("101")
    assert bool(table.b.asked) == offered
    if offered:
        table.b.chooses("aetherstream")
        table.a.chooses("carrier")
        assert table.units(table.a, "101") == "1 carrier"


def test_voidwatch_takes_a_note_of_the_movers_choice():
    table = front(SECOND)
    table.teach(table.b, "voidwatch")
    table.place(table.a, "cruiser", "201")
    table.place(table.b, "infantry", "Wellon")
    table.activate("101", "cruiser", "political secret")
    assert notes.in_hand(table.game, 1, "promissory-notes:political-secret") and table.is_done


@pytest.mark.parametrize(("system", "offered"), [("201", True), ("102", False)])
def test_acamar_gives_a_token_for_entering_a_system_with_no_planet(system, offered):
    table = Front(*FIRST, sets="pok")
    table.system("201").frontier = False
    table.place(table.a, "cruiser", "101")
    table.activate(system, "cruiser")
    assert table.is_done != offered
    if offered:
        table.a.chooses("acamar")
        table.a.accepts()
        assert sum(table.sheet(table.a)) == 8 and table.is_done


@pytest.mark.parametrize(("named", "use", "asked"), [(0, "ask", False), (1, "ask", True), (1, "always", False)])
def test_acamar_holds_up_another_players_move_only_once_they_are_named(named, use, asked):
    table = Front(*SECOND, sets="pok")
    table.place(table.a, "cruiser", "101")
    order(table.b, **{use: "acamar"})
    if named:
        favour(table.b, "acamar", table.a)
    table.activate("201", "cruiser")
    assert bool(table.b.asked) == asked
    if asked:
        table.b.chooses("acamar")
    table.play_until("end")
    assert sum(table.sheet(table.a)) == 7 + asked


def test_voidwatch_charges_whoever_moves_the_ships_and_not_their_owner():
    table = front(SECOND)
    give(table, table.a, "leaders:airo-shir-aur")
    table.teach(table.b, "voidwatch")
    table.place(table.c, "cruiser", "201")
    table.place(table.b, "infantry", "Wellon")
    table.place(table.b, "cruiser", "101")
    table.a.chooses("component", "airo", "201 to 101")
    assert table.awaited == [table.a] and "Voidwatch" in table.a.asked.text


@pytest.mark.parametrize("card", ["aetherpassage", "aetherstream"])
def test_always_helps_no_opponent_to_move(card):
    table = front(SECOND, tiles={"102": "42"})
    table.teach(table.b, "aetherstream")
    table.place(table.a, "cruiser" if card == "aetherpassage" else "carrier", "301")
    table.place(table.b, "destroyer", "201" if card == "aetherpassage" else "302")
    order(table.b, always="aetherpassage, aetherstream")
    table.activate("101")
    assert table.is_done and "does not use" in table.heard()


def test_aetherpassage_is_offered_for_a_route_that_needs_a_gravity_rift():
    table = front(SECOND, tiles={"201": "41"})
    table.place(table.a, "cruiser", "301")
    table.place(table.b, "destroyer", "101")
    table.activate("000")
    assert "Aetherpassage" in table.b.options[0]


def test_always_repairs_no_opponents_ship(rolls):
    table = facing("2 cruisers", "dreadnought, fighter, carrier", "hacan", "yin", "empyrean", sets="pok")
    table.place(table.c, "flagship", "105")
    table.place(table.b, "infantry", "Thibah")
    order(table.c, always="dynamo")
    table.activate("104")
    rolls(HIT, HIT, MISS, MISS, MISS)
    table.b.chooses("retreat", "sustain dreadnought, lose fighter")
    assert "does not use Dynamo" in table.heard() and not table.c.asked


def test_acamar_answers_a_retreat(rolls):
    table = facing("cruiser", "cruiser", *SECOND, sets="pok", tiles={"105": "46"})
    table.place(table.b, "destroyer", "105")
    table.activate("104")
    rolls(MISS, MISS)
    table.b.chooses("retreat", "105")
    assert "Acamar" in table.b.asked.text


def test_the_dynamo_repairs_a_neighbouring_ship_which_cannot_sustain_again(rolls):
    table = facing("2 cruisers", "dreadnought, fighter, carrier", "hacan", "yin", "empyrean", sets="pok")
    table.place(table.c, "flagship", "105")
    table.place(table.b, "infantry", "Thibah")
    table.activate("104")
    rolls(HIT, HIT, MISS, MISS, MISS)
    table.b.chooses("fight")
    table.b.chooses("sustain dreadnought, lose fighter")
    table.c.chooses("repair", "the dark")
    assert not damaged(table) and table.units(table.b, "104") == "1 dreadnought and 1 carrier"


@pytest.mark.parametrize(("planet", "near"), [("Wellon", True), ("Saudor", False)])
def test_a_watcher_near_the_players_units_cancels_their_card(planet, near):
    table = front(SECOND)
    table.place(table.a, "cruiser", "201")
    table.place(table.b, "mech", planet)
    battles.deal(table, table.a, "mining-initiative")
    table.a.chooses("component", "mining initiative", "Arretze")
    assert bool(table.b.asked) == near
    if near:
        table.b.chooses("remove")
        assert (table.units(table.b, planet), table.state(table.a).goods, table.topics) == ("nothing", 0, {0: "turn"})


def test_procyon_fills_empty_systems_and_explores_in_the_chosen_order():
    table = front(FIRST)
    give(table, table.a, "leaders:conservator-procyon")
    table.leave_only(decks.EXPLORATION["frontier"], "unknown-relic-fragment")
    for system in ("201", "209", "101"):
        table.place(table.a, "cruiser", system)
    table.a.chooses("component", "procyon", "209")
    assert [table.system(each).frontier for each in ("201", "209", "205", "101")] == [False, False, True, False]
    assert table.said.index("in 209") < table.said.index("in 201")


def pact(id):
    board = Board(*SECOND, sets="pok")
    lend(board, board.hacan, id)
    return board


@pytest.mark.parametrize(("laid", "theirs", "total"), [(True, "for", 10), (True, "against", 2), (False, "for", 6)])
def test_blood_pact_adds_four_votes_to_a_shared_outcome(laid, theirs, total):
    board = pact("blood-pact")
    if laid:
        board.hacan.chooses("component", "blood pact")
    agendas.reveal(board, "mutiny")
    vote(board, empyrean=theirs, hacan="for")
    assert f"For **{total}**" in board.heard()


def test_a_pact_goes_home_when_its_holder_activates_an_empyrean_system():
    board = pact("blood-pact")
    give(board, board.hacan, "promissory-notes:blood-pact")
    board.hacan.chooses("tactical", "307")
    assert notes.in_hand(board.game, 1, "promissory-notes:blood-pact")


@pytest.mark.parametrize(("given", "bonus"), [(6, 1), (5, 0)])
def test_dark_pact_pays_both_for_a_full_load_of_commodities(given, bonus):
    board = pact("dark-pact")
    board.hacan.chooses("component", "dark pact")
    board.place(board.empyrean, "destroyer", "201")
    board.state(board.hacan).commodities = 6
    deal(board.hacan, board.empyrean, f"{given} commodities")
    assert (wealth(board.hacan)[0], wealth(board.empyrean)[0]) == (bonus, given + bonus)


def test_dark_pact_counts_a_trade_agreement():
    board = pact("dark-pact")
    give(board, board.hacan, "promissory-notes:dark-pact")
    lend(board, board.empyrean, "trade-agreement")
    board.hacan.does(answers.begin, [Replenish(0)])
    board.empyrean.chooses("play")
    assert (wealth(board.hacan), wealth(board.empyrean)) == ((1, 0), (7, 0))


def tethered():
    """Empyrean have cut the border between 101 and 201, and Hacan is to move."""
    table = front(FIRST, sets="pok,te")
    give(table, table.a, TETHER)
    table.activate("201", "101", "end")
    return table


def joined(table, seat):
    return table.system("101").id in adjacency.adjacent(table.game, table.system("201").id, seat)


def test_a_tether_cuts_a_border_for_the_others_and_is_shown():
    table = tethered()
    assert (joined(table, 0), joined(table, 1)) == (True, False)
    assert "between 101 and 201" in notices.lines(table.game)[-1]
    assert len(planets.picture(table.game, "").barriers) == 1
    table.place(table.b, "cruiser", "101")
    table.place(table.c, "cruiser", "201")
    assert 2 not in adjacency.neighbours(table.game, 1)


def test_a_tether_may_be_waived_for_one_action():
    table = tethered()
    table.place(table.b, "carrier", "101")
    table.b.chooses("tactical", "201")
    table.a.chooses("let them")
    table.b.chooses("carrier")
    assert table.units(table.b, "201") == "1 carrier" and not joined(table, 1)


def test_always_waives_no_tether():
    table = tethered()
    table.place(table.b, "carrier", "101")
    order(table.a, always="void tether")
    table.b.chooses("tactical", "201")
    assert table.topics == {1: "end"}


def test_leave_to_ignore_tethers_lasts_until_it_is_withdrawn():
    table = tethered()
    for expected in (True, False):
        act(table.a, f"{TETHER}/use")
        table.a.chooses("hacan")
        assert (joined(table, 1), joined(table, 2)) == (expected, False)


def test_a_third_tether_is_one_of_the_two_and_corrections_move_them():
    table = tethered()
    for border, token in (("103", "new"), ("105", "201")):
        act(table.a, f"{TETHER}/place")
        table.a.chooses("104", border)
        table.a.chooses(token)
    act(table.a, f"{TETHER}/remove")
    table.a.chooses("103")
    assert notices.lines(table.game)[-1] == "**Void tethers**: between 104 and 105."
