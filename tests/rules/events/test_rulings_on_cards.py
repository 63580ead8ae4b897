"""Rulings on an event or a relic that name a faction's card or an action card, played with that card."""

import pytest

from rules import Refused, catalog
from rules.commands import editing
from rules.core import alliance_cards, leaders, planets, turns, units
from rules.core.objectives import Score
from rules.core.thunders_edge import fracture
from rules.core.thunders_edge.breakthroughs import GainBreakthrough
from rules.engine import answers, hooks, order
from rules.engine.state import Zone
from rules.events.total_war import WarChests
from rules.factions.crimson import breaches
from rules.factions.crimson.breaches import Breach, Breaches
from tests.rules.events.test_minor_factions import board_with
from tests.rules.events.test_rapid_mobilization import Mobilizing
from tests.rules.factions import test_firmament as firmament
from tests.rules.factions.test_hacan import TRADE_FOR_B
from tests.rules.factions.test_last_bastion import galvanized
from tests.rules.factions.test_mahact import subdue
from tests.rules.factions.test_mentak import raided
from tests.support.board import Board
from tests.support.holding import give, lend, sit
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811


@pytest.mark.parametrize("near", [True, False])
def test_the_age_of_commerce_makes_nobody_a_neighbour_for_pillage(near):
    table = raided(events="age of commerce")
    if not near:
        table.clear(table.b)
    table.a.chooses("trade")
    assert bool(table.b.asked and "Pillage" in f"{table.b.asked.text} {table.b.options}") == near


def test_trade_convoys_is_still_an_action_in_the_age_of_commerce():
    table = Front("yssaril", "hacan", "yin", events="age of commerce")
    lend(table, table.a, "trade-convoys")
    table.a.chooses("component", "trade convoys")
    assert table.is_done and table.zone("promissory-notes:trade-convoys") is Zone.PLAY


def test_pillage_leaves_the_commodities_that_total_war_has_put_on_planets():
    table = raided(events="total war")
    table.game.memory(WarChests).piles["retillion"] = 4
    table.state(table.a).commodities = 0
    table.a.chooses("trade")
    assert refusal(table.b, "commodity")
    table.b.chooses("tg")
    assert table.state(table.b).goods == 1 and table.game.recall(WarChests).piles["retillion"] == 4


def test_becoming_the_obsidian_purges_home_planet_cards_and_eliminates_nobody():
    table = Front("firmament", "hacan", "xxcha", sets="all", events="conventions of war abandoned")
    table.game.memory(firmament.Plots).by[0] = [firmament.Plot("plots:assail", [1])]
    table.a.chooses("component", "puppets of the blade")
    table.play_until("turn")
    assert table.game.seating == [0, 1, 2] and table.state(table.a).faction == "obsidian"


def test_imperia_lends_the_commander_that_a_player_was_dealt():
    board = next(
        each
        for seed in range(30)
        if (each := Board("mahact", "sol", "xxcha", events="cultural exchange program", sets="pok", seed=seed))
        if leaders.of_rank(each.game, 1, "commander")[0].entry.id != "claire-gibson"
    )
    dealt = leaders.of_rank(board.game, 1, "commander")[0].face
    assert not hooks.has(board.game, 0, dealt)
    subdue(board, board.sol)
    assert hooks.has(board.game, 0, dealt)


def test_ul_the_progenitor_in_other_hands_works_on_the_titans_elysium():
    table = Front("hacan", "titans", "xxcha", sets="pok", events="cultural exchange program")
    give(table, table.a, "leaders:ul-the-progenitor")
    table.a.chooses("component", "geoform")
    assert planets.view(table.game, table.planet("Elysium")).resources == 7
    assert table.planet("Elysium").controller == 1


def test_ul_the_progenitor_is_dead_in_other_hands_once_elysium_is_gone():
    table = Front("hacan", "titans", "xxcha", sets="pok", events="cultural exchange program, wild wild galaxy")
    give(table, table.a, "leaders:ul-the-progenitor")
    table.place(table.b, "infantry", "Wellon")
    table.place(table.c, "dreadnought", "205")
    table.c.gets("stellar converter")
    assert "leaders:ul-the-progenitor" in str(list(turns.component_actions(table.game, 0)))
    for player in (table.a, table.b):
        player.chooses("tactical", "209", "end")
    table.c.chooses("component", "stellar converter", "Elysium", "end")
    with pytest.raises(Refused):
        table.a.chooses("component", "geoform")
    assert table.zone("leaders:ul-the-progenitor") is Zone.PLAY


def test_dame_briar_in_other_hands_comes_with_galvanize_tokens():
    table = Front("hacan", "bastion", "xxcha", sets="all", events="cultural exchange program")
    give(table, table.a, "leaders:dame-briar")
    table.place(table.a, "cruiser, carrier", "101")
    table.a.does(editing.units, 0, "101", remove="cruiser", destroy=True)
    table.a.chooses("carrier")
    assert galvanized(table) == "1 carrier"


def test_the_cabals_hero_in_other_hands_works_around_the_cabals_tears(rolls):
    table = Front("hacan", "cabal", "xxcha", sets="pok", events="cultural exchange program")
    give(table, table.a, "leaders:it-feeds-on-carrion")
    table.place(table.b, "space dock", "Wellon")
    table.place(table.c, "cruiser", "201")
    rolls(3)
    table.a.chooses("component", "carrion")
    assert not units.owned(table.game, 2) and units.reinforcements(table.game, 2, "cruiser") == 7


def test_a_minor_rebellion_has_no_breach_and_destroys_no_visitor():
    board = board_with("118", "6", "7")
    assert not breaches.on_board(board.game)
    gate = next(each for each in board.game.systems.values() if each.tile == "94")
    home = board.game.planets["ahk-creuxx"].system
    (ship,) = units.add(board.game, 0, "cruiser", gate.id)
    board.sol.chooses("tactical", home, "cruiser")
    assert board.game.units[ship].system == home


@pytest.mark.parametrize("way", ["epsilon", "breach"])
def test_neither_an_epsilon_wormhole_nor_a_breach_is_weird(rolls, way):
    table = Front("crimson", "hacan", "xxcha", sets="all", events="weird wormholes")
    table.game.memory(Breaches).placed = [Breach(table.system(at).id, True) for at in ("201", "207")]
    start = table.planet("Ahk Creuxx").system if way == "epsilon" else table.system("207").id
    units.add(table.game, 0, "cruiser", start)
    table.activate(*(("301",) if way == "epsilon" else ("201", "pass")), "cruiser")
    assert table.is_done and units.describe(units.owned(table.game, 0)) == "1 cruiser"
    assert units.owned(table.game, 0)[0].system != start


def test_a_secret_that_gives_the_firmament_a_plot_is_not_zealous():
    table = Front("firmament", "hacan", "xxcha", sets="all", events="zealous orthodoxy")
    firmament.score(table, table.b, firmament.SEAT)
    table.a.does(answers.begin, [Score(0, "objectives:cut-supply-lines")])
    table.place(table.a, "3 destroyer", "000")
    table.place(table.a, "infantry", "Mecatol Rex")
    table.end_action_phase()
    table.a.chooses("occupy the seat", "siphon")
    table.play_until("strategy")
    assert firmament.laid(table) and table.a.points == 1


def test_the_mahact_are_zealous_with_no_alliance_note_to_purge():
    board = Board("mahact", "sol", "xxcha", sets="pok", events="zealous orthodoxy")
    for id in ("spark-a-rebellion", "unveil-flagship"):
        board.mahact.does(answers.begin, [Score(0, f"objectives:{id}")])
    assert board.mahact.points == 3 and "note is purged" not in board.said
    assert hooks.has(board.game, 1, "leaders:il-na-viroset")


def mobilized(faction):
    """Every topic that the first player was asked about on the way."""
    board, asked = Mobilizing(faction, "hacan", "xxcha"), []
    while board.awaited[0].asked.topic != "strategy":
        player = board.awaited[0]
        asked += [player.asked.topic] * (player.seat == 0)
        player.accepts()
    return board, asked


def test_the_cabal_mobilize_ingresses_into_rifts():
    assert "rifts" in mobilized("cabal")[1]


def test_the_muaat_mobilize_avernus():
    avernus = mobilized("muaat")[0].planet("Avernus")
    assert avernus.controller == 0


def test_the_yin_mobilize_an_alliance():
    assert len(alliance_cards.of(mobilized("yin")[0].game, 0)) == 1


def test_the_firmament_may_sow_as_they_mobilize():
    board = Mobilizing("firmament", "hacan", "xxcha")
    board.state(board.firmament).goods = 2
    board.firmament.accepts()
    while "Sowing" not in board.firmament.asked.text:
        assert board.firmament.asked.topic != "strategy"
        board.firmament.accepts()


def test_the_mentak_mobilize_corsairs():
    board = Mobilizing("mentak", "hacan", "xxcha")
    board.teach(board.mentak, "cruiser-ii")
    board.finish()
    assert units.stats(board.game, 0, "cruiser").name == "Corsair"


def test_the_cabals_breakthrough_places_ingresses_by_its_synergy():
    table = Front("cabal", "hacan", "xxcha", sets="all")
    table.a.does(answers.begin, [GainBreakthrough(0)])
    while table.a.asked.topic == "ingresses":
        table.a.accepts()
    doors = [id for id, each in table.game.systems.items() if each.ingress and each is not table.system("000")]
    kinds = [
        {
            kind
            for each in table.game.planets.values()
            if each.system == id
            for kind in catalog.planets[each.id].specialties
        }
        for id in doors
    ]
    assert fracture.in_play(table.game) and kinds and all(each & {"biotic", "warfare"} for each in kinds)


@pytest.mark.parametrize(("events", "offered"), [("", True), ("stellar atomics", False)])
def test_a_player_who_has_used_their_atomics_is_offered_no_rider(events, offered):
    table = Front("hacan", "sol", "yin", **({"events": events} if events else {}))
    table.deal(table.a, "action-cards:trade-rider")
    if events:
        table.a.chooses("component", "atomics", "Wellon", "end")
    sit(table, "mutiny")
    assert bool(table.a.asked and "Trade Rider" in str(table.a.options)) == offered


def test_the_circlet_keeps_a_tears_bonus_and_rolls_nothing(rolls):
    table = Front("hacan", "cabal", "xxcha", sets="all")
    give(table, table.a, "relics:circlet-of-the-void")
    table.place(table.b, "space dock", "Wellon")
    table.place(table.a, "carrier", "201")
    table.activate("000", "carrier")
    assert table.units(table.a, "000") == "1 carrier"


@pytest.mark.clause("core-round.4")
def test_the_naalu_keep_their_token_when_their_card_is_swapped():
    table = Board("hacan", "naalu", "yin", picks=None)
    table.teach(table.hacan, "quantum-datahub-node")
    table.state(table.hacan).goods = 3
    for pick in TRADE_FOR_B:
        table.awaited[0].chooses(pick)
    table.hacan.chooses("Construction for Trade")
    assert table.game.cards["strategy-cards:trade"].holder == 0 and order.initiative(table.game)[0] == 1


@pytest.mark.clause("core-movement.7")
def test_a_card_moves_ships_whatever_their_move_value_and_with_cargo_from_their_system(rolls):
    table = Front("hacan", "sol", "yin")
    table.deal(table.b, "action-cards:skilled-retreat")
    table.place(table.a, "cruiser", "102")
    table.place(table.b, "carrier, 5 fighters", "101")
    table.place(table.b, "infantry", "Wellon")
    table.mark(table.b, "101")
    table.activate("101", "cruiser")
    table.b.chooses(next(each for each in table.b.options if "201" in each), "infantry")
    assert table.units(table.b, "101") == table.units(table.b, "Wellon") == "nothing"
    assert "1 carrier" in table.units(table.b, "201") and "1 infantry" in table.units(table.b, "201")
