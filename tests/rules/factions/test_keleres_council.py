"""The Council Keleres's abilities, units, note, technologies, agent and heroes."""

import pytest

from rules.core import action_cards, decks, goods, notes, planets, tokens, units
from rules.core.goods import Spend
from rules.core.production import Produce
from rules.engine import answers, cards, hooks
from rules.engine.state import Zone
from tests.rules.factions.test_empyrean import act
from tests.support import agendas, battles
from tests.support.agendas import call_vote
from tests.support.battles import facing, invading
from tests.support.board import Board
from tests.support.council import vote
from tests.support.holding import give, lend, sit
from tests.support.tactics import Front, refusal

CODEX, TE = "pok,codex1,codex3", "pok,codex3,te"
FIRST, SECOND = ("keleres-xxcha", "hacan", "yin"), ("hacan", "keleres-xxcha", "yin")
BOTH = pytest.mark.parametrize("sets", [CODEX, TE])
XANDER = "leaders:xander-alexin-victori-iii"


def council(factions=FIRST, sets=CODEX, kind=Board):
    board = kind(*factions, sets=sets)
    board.keleres = board.players[factions.index("keleres-xxcha")]
    return board


def enact(board, law, holder=None):
    cards.put(board.game, f"agendas:{law}", Zone.PLAY, holder)


@BOTH
@pytest.mark.parametrize(
    ("variant", "home", "hero"),
    [("argent", "58", "kuuasi-aun-jalatai"), ("mentak", "2", "harka-leeds"), ("xxcha", "14", "odlynn-myrr")],
)
def test_each_variant_has_its_home_and_hero_and_draws_its_patronage(sets, variant, home, hero):
    board = Board(f"keleres-{variant}", "hacan", "yin", sets=sets)
    heroes = [card.entry.id for card in cards.held(board.game, 0, "leaders", Zone.LOCKED) if card.entry.rank == "hero"]
    assert (board.system("301").tile, heroes) == (home, [hero])
    assert (board.game.players[0].commodities, board.game.players[0].goods) == (2, 1)


def test_laws_order_blanks_every_law_until_the_turn_ends():
    board = council()
    assert not board.keleres.asked.exits
    for law in ("fleet-regulations", "articles-of-war"):
        enact(board, law)
    board.keleres.chooses("law's order", "tg")
    assert tokens.FLEET_LIMIT(board.game, 1) == tokens.SUPPLY and not board.keleres.asked.exits
    assert hooks.has(board.game, 0, "units:omniopiares")
    board.state(board.keleres).fleet = 6
    board.keleres.chooses("tactical", "209", "end")
    assert board.state(board.keleres).fleet == 4 and not hooks.has(board.game, 0, "units:omniopiares")


def test_a_blank_law_adds_nothing_to_its_planet():
    board = Board(*FIRST, sets="codex3")
    cards.put(board.game, "agendas:core-mining", Zone.ATTACHED, at="wellon")
    board.players[0].chooses("law's order", "tg")
    assert planets.view(board.game, board.planet("Wellon")).resources == 1


def test_a_blank_censure_allows_cards_and_leaves_its_point_when_repealed():
    board = council()
    enact(board, "political-censure", 0)
    battles.deal(board, board.keleres, "repeal-law")
    board.keleres.chooses("law's order", "tg")
    assert board.keleres.points == 1
    board.keleres.chooses("component", "repeal law", "censure", "end")
    assert (board.laws, board.keleres.points) == ([], 1)


def test_the_later_laws_order_holds_up_no_turn_unless_its_holder_asks():
    board = council(sets=TE)
    enact(board, "fleet-regulations")
    board.keleres.chooses("tactical", "209", "end")
    assert board.awaited == [board.hacan]
    act(board.keleres, "abilities:laws-order-te/use")
    board.keleres.chooses("commodity")
    assert tokens.FLEET_LIMIT(board.game, 1) == tokens.SUPPLY


def test_the_later_laws_order_works_on_anyones_turn():
    board = council(sets=TE)
    enact(board, "fleet-regulations")
    act(board.keleres, "abilities:laws-order-te/watch")
    board.keleres.chooses("hacan")
    board.keleres.chooses("law's order", "trade good", "tactical", "209", "end")
    assert tokens.FLEET_LIMIT(board.game, 1) == 4
    board.keleres.chooses("commodity")
    assert tokens.FLEET_LIMIT(board.game, 1) == tokens.SUPPLY and board.hacan.asked.topic == "turn"
    assert (board.state(board.keleres).goods, board.state(board.keleres).commodities) == (0, 1)


@pytest.mark.parametrize(("outcome", "prize"), [("for", (2, 1)), ("against", (0, 0))])
def test_the_rider_costs_a_vote_and_pays_if_right(outcome, prize):
    board = council(SECOND)
    lend(board, board.hacan, "keleres-rider")
    agendas.stack(board, "mutiny")
    board.hacan.does(call_vote)
    board.hacan.chooses("keleres rider on for")
    vote(board, yin=outcome)
    assert "Hacan (p0) cannot vote" in board.heard() and notes.in_hand(board.game, 1, "promissory-notes:keleres-rider")
    assert (board.state(board.hacan).goods, len(action_cards.hand(board.game, 0))) == prize


@BOTH
def test_activating_the_artemiris_costs_two_influence(sets):
    table = council(SECOND, sets, Front)
    table.place(table.b, "flagship", "104")
    table.activate("104", "back")
    assert table.topics == {0: "turn"} and table.state(table.a).tactic == 3
    table.planet("Hercant").exhausted = True
    table.a.chooses("tactical")
    assert "Artemiris" in refusal(table.a, "104")
    table.state(table.a).goods = 1
    table.a.chooses("104", "ok")
    assert table.system("104").tokens == [0] and not goods.available(table.game, 0, "influence")


@pytest.mark.parametrize(("mechs", "lands"), [(2, True), (3, False)])
def test_each_omniopiares_is_paid_apart(mechs, lands):
    table = invading("infantry", f"{mechs} mechs", *SECOND, sets=CODEX)
    table.activate("104", "infantry", *["ok", "ok"] * lands)
    assert ("lands 1 infantry" in table.heard()) == lands
    assert goods.available(table.game, 0, "influence") == (0 if lands else 2)


def test_xander_lets_anyone_pay_once_with_commodities():
    board = council(SECOND)
    board.state(board.hacan).commodities, board.state(board.hacan).goods = 6, 1
    act(board.keleres, f"{XANDER}/use")
    board.keleres.chooses("hacan")
    board.hacan.does(answers.begin, [Spend(0, 4, "influence", "a test")])
    board.hacan.chooses("4 tg")
    assert (board.state(board.hacan).commodities, goods.purse(board.game, 0)) == (2, 1)


def test_xander_is_offered_as_his_holder_produces():
    board = council()
    board.keleres.chooses("tactical", "301", "xander", "dreadnought", "3 tg, archon tau")
    assert "1 dreadnought" in board.units(board.keleres, "301") and not board.state(board.keleres).commodities


def supplied(id, sets):
    table = council(SECOND, sets, Front)
    table.teach(table.a, id)
    table.state(table.a).goods = 9
    for planet in ("Wellon", "Saudor", "Thibah"):
        table.place(table.a, "space dock", planet)
    return table


@pytest.mark.parametrize(("id", "sets"), [("agency-supply-network", CODEX), ("agency-supply-network-te", TE)])
def test_the_supply_network_adds_one_use_in_another_system(id, sets):
    table = supplied(id, sets)
    table.activate("101", "cruiser", "ok")
    assert len(table.a.options) == 2 and "Wellon" not in str(table.a.options)
    table.a.chooses("on Saudor", "destroyer")
    table.play_until("end")
    assert table.units(table.a, "105") == "1 destroyer" and table.heard().count("Agency Supply Network") == 1


def test_after_one_dock_the_network_may_use_a_planets_own_production_beside_it():
    table = supplied("agency-supply-network", CODEX)
    table.teach(table.a, "aerie-hololattice")
    dock = units.on(table.game, "wellon")[0]
    table.a.does(answers.begin, [Produce(0, dock.system, [dock.id])])
    table.a.chooses("cruiser", "ok", "Wellon itself")
    assert "up to 1 unit" in table.a.asked.text


def decreed(*stacked, end="top"):
    """Hacan is the speaker, and Keleres call a vote in their first turn."""
    board = council(SECOND, TE)
    board.teach(board.keleres, "executive-order")
    board.hacan.chooses("tactical", "209", "end")
    agendas.stack(board, *stacked)
    cards.put(board.game, "agendas:economic-equality", Zone.BOTTOM)
    board.keleres.chooses("component", "executive order", end)
    return board


def test_executive_order_runs_a_full_vote_and_play_returns_to_the_action_phase():
    board = decreed("mutiny")
    enact(board, "representative-government-pok")
    board.yin.chooses("against", "ok")
    board.hacan.chooses("abstain")
    board.keleres.chooses("for", "archon ren, tg")
    assert "For **4**, Against **4**" in board.said
    board.keleres.chooses("for")
    assert (board.game.phase, board.game.speaker, board.keleres.asked.topic) == ("action", 0, "end")
    assert (board.keleres.points, board.state(board.keleres).goods, board.planet("Darien").exhausted) == (1, 0, True)


def test_executive_order_draws_from_the_bottom_and_votes_with_resources_or_goods_alone():
    board = decreed("mutiny", end="bottom")
    assert "Economic Equality" in board.said
    board.place(board.keleres, "infantry", "Vefut II")
    board.planet("Vefut II").exhausted = False
    for player in (board.yin, board.hacan):
        player.chooses("abstain")
    board.keleres.chooses("for")
    assert "Vefut II (2)" in board.keleres.options
    board.keleres.chooses("tg")
    assert "For **1**" in board.said


def test_a_player_executed_by_order_sits_out_the_next_agenda_phase():
    board = decreed("judicial-abolishment", "public-execution")
    vote(board, keleres="yin")
    sit(board, "mutiny")
    board.play_until("outcome")
    assert "Yin (p2) cannot vote" in board.heard()


def test_harka_leeds_draws_three_component_actions_and_shuffles_the_rest_back():
    board = council(SECOND)
    give(board, board.hacan, "leaders:harka-leeds")
    board.hacan.chooses("component", "harka")
    assert [card.entry.is_action for card in action_cards.hand(board.game, 0)] == [True] * 3
    assert len(decks.ACTION_CARDS.undealt(board.game)) == len(decks.ACTION_CARDS.cards(board.game)) - 3


@pytest.mark.parametrize("owns", [True, False])
def test_kuuasi_brings_a_flagship_and_escorts_to_a_fight_over_her_planet(owns):
    table = facing("cruiser", "fighter", *SECOND, sets=CODEX, retreats=True)
    give(table, table.b, "leaders:kuuasi-aun-jalatai")
    table.place(table.b if owns else table.a, "infantry", "Tar'mann")
    table.activate("104")
    assert ("Kuuasi" in str(table.b.asked)) == owns
    if owns:
        table.b.chooses("kuuasi", "2 cruisers")
        assert table.units(table.b, "104") == "1 flagship, 2 cruisers and 1 fighter"


@pytest.mark.parametrize(("own", "dissenters"), [("for", 2), ("against", 3)])
def test_odlynn_adds_six_votes_and_collects_from_all_who_stray(own, dissenters):
    board = council()
    give(board, board.keleres, "leaders:odlynn-myrr")
    agendas.stack(board, "mutiny")
    board.keleres.does(call_vote)
    board.keleres.chooses("odlynn myrr on for")
    vote(board, yin="against", keleres=own)
    board.keleres.accepts()
    assert "10 votes" in board.heard()
    assert (board.state(board.keleres).goods, sum(board.sheet(board.keleres))) == (1 + dissenters, 8 + dissenters)
