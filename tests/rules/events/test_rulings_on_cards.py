"""Rulings of the events, the scenario and the expansion that name a faction's card or an agenda."""

import pytest

from rules import catalog
from rules.commands import playing
from rules.core import leaders, units
from rules.core.thunders_edge.fracture import EnterFracture
from rules.engine import cards, hooks, runner
from tests.rules.events.test_age_of_commerce import deal, market
from tests.rules.events.test_cultural_exchange_program import dealt, exchanged
from tests.rules.events.test_minor_factions import board_with
from tests.rules.events.test_rapid_mobilization import Mobilizing
from tests.rules.events.test_total_war import on_map, war
from tests.rules.events.test_zealous_orthodoxy import score
from tests.rules.factions.holding import give, sit
from tests.rules.factions.test_nekro import X, copy, virus
from tests.rules.scenarios.test_liberation import attack_nekro
from tests.rules.test_elimination import end_a_turn, rout
from tests.support import agendas
from tests.support.board import Board
from tests.support.council import vote
from tests.support.liberation import Liberation
from tests.support.tactics import Front, rolls  # noqa: F401

clause = pytest.mark.clause
WISTFUL = "leaders:unknown-wistful-soul"


@clause("age-of-commerce.2")
@pytest.mark.parametrize(
    ("core", "given", "bonus"), [(False, 3, 0), (False, 4, 1), (False, 5, 1), (True, 5, 0), (True, 6, 1)]
)
def test_dark_pact_needs_the_commodity_value_and_not_the_whole_pile(core, given, bonus):
    board = market("sol", "empyrean", "yin", sets="pok,codex2")
    give(board, board.sol, "promissory-notes:dark-pact")
    board.sol.gets(*["dynamis core"] * core)
    board.state(board.sol).commodities = 9
    deal(board.sol, board.empyrean, f"{given} commodities")
    assert (board.state(board.sol).goods, board.state(board.empyrean).goods) == (bonus, given + bonus)


@clause("hidden-agenda.4")
def test_blood_pact_joins_a_secret_total_and_names_nobody():
    board = Board("hacan", "empyrean", "yin", sets="pok", events="hidden agenda")
    give(board, board.hacan, "promissory-notes:blood-pact")
    agendas.agenda_phase(board, "economic-equality", "mutiny")
    start = len(board.yin.heard)
    vote(board, empyrean="for", hacan="for")
    assert "For **10**" in board.heard() and "Blood Pact" not in board.yin.heard[start:]


@clause("hidden-agenda.4")
def test_galactic_threat_discloses_only_those_who_voted_as_predicted():
    board = Board("sol", "nekro", "hacan", "yin", events="hidden agenda")
    sit(board, "regulated-conscription", "mutiny")
    board.nekro.chooses("for")
    vote(board, yin="for", hacan="against")
    assert "Voted For: Yin (p3)." in board.heard() and "Voted Against" not in board.heard()


@clause("hidden-agenda.3", "hidden-agenda.5")
def test_executive_order_is_a_secret_vote_with_no_silence_and_argent_votes_openly():
    board = Board("keleres-xxcha", "hacan", "argent", sets="pok,codex3", events="hidden agenda")
    keleres, board.game.speaker = board.players[0], 1
    board.teach(keleres, "executive-order")
    agendas.stack(board, "economic-equality")
    keleres.chooses("component", "executive order", "top")
    board.argent.votes("for", 1)
    assert "votes **For**, 4 votes" in board.said and not playing.is_silent(board.game)
    board.hacan.votes("against", 1)
    assert not board.said
    keleres.votes("abstain")
    assert "Hacan (p1): **Against**" in keleres.heard and "Hacan (p1): **Against**" not in board.argent.heard


@clause("stellar-atomics.3")
def test_a_player_who_has_struck_still_votes_on_an_executive_order():
    board = Board("hacan", "keleres-xxcha", "yin", sets="pok,codex3", events="stellar atomics")
    board.teach(board.players[1], "executive-order")
    board.hacan.chooses("component", "atomic", "Wellon")
    board.play_until("turn")
    agendas.stack(board, "economic-equality")
    board.players[1].chooses("component", "executive order", "top")
    vote(board, hacan="for")
    assert "For **2**" in board.heard()


@clause("age-of-fighters.2")
@pytest.mark.parametrize(("ship", "earns"), [("fighter", False), ("carrier", True)])
def test_a_fighter_is_no_ship_with_capacity_for_sai_seravus(ship, earns):
    table = Front(sets="pok", events="age of fighters", tiles={"205": "39"})
    give(table, table.a, "leaders:sai-seravus")
    table.place(table.a, ship, "318")
    table.place(table.a, "carrier", "205")
    table.activate("205", f"{ship} in 318")
    table.play_until("end")
    assert table.units(table.a, "318") == "nothing" and ("with **Sai Seravus**" in table.heard()) == earns


@clause("cultural-exchange-program.1")
def test_the_keleres_leaders_come_with_the_hero_that_was_chosen():
    board = exchanged("keleres-mentak", "sol", "hacan", sets="pok,codex3")
    seat = next(seat for seat in range(3) if dealt(board, seat) == "council-keleres")
    assert seat and [card.entry.id for card in leaders.of_rank(board.game, seat, "hero")] == ["harka-leeds"]


@clause("rapid-mobilization.4")
def test_keleres_mobilize_with_custodia_vigilia():
    board = Mobilizing("keleres-xxcha", "hacan", "yin")
    board.finish()
    assert board.planet("Custodia Vigilia").controller == board.game.cards["planets:custodia-vigilia"].holder == 0


@clause("minor-factions.4")
def test_an_agenda_elects_a_minor_planet_as_non_home_but_only_once_a_player_has_it():
    board = board_with("5", "6", "7")
    board.place(board.sol, "infantry", "Mecatol Rex")
    board.place(board.sol, "infantry", "Wellon")
    agendas.reveal(board, "colonial-redistribution")
    voter = board.awaited[0]
    assert "Nestphar" not in str(voter.options)
    board.place(board.sol, "infantry", "Nestphar")
    assert "Nestphar" in str(voter.options)


@clause("total-war.1")
def test_an_agenda_that_destroys_units_pays_nobody():
    board = war()
    board.place(board.sol, "3 dreadnoughts", "101")
    agendas.enact(board, "arms-reduction")
    board.play_until("turn")
    assert board.units(board.sol, "101") == "2 dreadnoughts" and not on_map(board)


def fractured(*factions):
    table = Front(*factions, sets="pok,te")
    table.move(None, lambda game: runner.open_track(game, None, [EnterFracture(0)]))
    while asked := [player for player in table.awaited if player.asked.topic != "turn"]:
        asked[0].accepts()
    return table, [system for system in table.game.systems.values() if catalog.tiles[system.tile].fracture]


def test_procyon_brings_the_first_frontier_tokens_to_the_fracture():
    table, chain = fractured("empyrean", "hacan", "yin")
    assert not any(system.frontier for system in chain)
    give(table, table.a, "leaders:conservator-procyon")
    table.a.chooses("component", "procyon")
    assert sum(table.game.systems[system.id].frontier for system in chain) == 4


@clause("fracture.11")
def test_meian_swaps_no_system_of_the_fracture():
    table, chain = fractured("creuss", "hacan", "yin")
    give(table, table.a, "leaders:riftwalker-meian")
    for system in chain:
        units.add(table.game, 0, "destroyer", system.id)
    table.a.chooses("component", "meian")
    assert {system.id for system in chain} <= {option.id for option in table.a.asked.left_out}


@clause("neuraloop.1")
def test_under_civilized_society_neuraloop_answers_only_incentive_program():
    board = Board(sets="all", events="civilized society")
    board.hacan.gets("neuraloop")
    agendas.agenda_phase(board, "incentive-program", "mutiny")
    assert "use Neuraloop" not in board.heard() and board.hacan.relics == ["Neuraloop"]
    agendas.decide(board, "for")
    assert board.hacan.options == ["Purge Neuraloop"]


@clause("liberation.23")
@pytest.mark.parametrize(("outcome", "flips"), [("for", False), ("against", True)])
def test_incentive_program_flips_the_scenarios_objective_with_a_stage_two_card(outcome, flips):
    table = Liberation()
    agendas.enact(table, "incentive-program", outcome)
    table.nomad.chooses("keep")
    assert ("Control Ordinian" in table.objectives) == flips != ("Liberate Ordinian" in table.objectives)


@clause("liberation.13")
def test_an_agenda_takes_ordinian_for_mecatol_rex():
    table = Liberation()
    table.place(table.nekro, "3 infantry", "Ordinian")
    agendas.reveal(table, "ixthian-artifact")
    table.next_roll(1)
    agendas.decide(table, "for")
    assert table.units(table.nekro, "Ordinian") == "nothing"


@clause("zealous-orthodoxy.2")
def test_creuss_share_wistful_soul_through_zealous_orthodoxy():
    table = Liberation(events="zealous orthodoxy")
    score(table.creuss, "become-a-martyr", "spark-a-rebellion")
    assert hooks.has(table.game, table.nomad.seat, WISTFUL)
    assert not hooks.has(table.game, table.nomad.seat, "leaders:sai-seravus")


@clause("liberation.17")
def test_the_creuss_alliance_note_lends_wistful_soul():
    table = Liberation()
    table.give(table.creuss, WISTFUL)
    table.give(table.nomad, cards.own_copy("promissory-notes:alliance", table.creuss.seat))
    assert hooks.has(table.game, table.nomad.seat, WISTFUL)


@clause("core-elimination.5")
def test_creuss_wormhole_tokens_outlast_their_player():
    board = Board("sol", "creuss", "xxcha")
    board.system("201").wormholes.append("alpha")
    rout(board, board.creuss)
    end_a_turn(board)
    assert board.game.seating == [0, 2] and board.system("201").wormholes == ["alpha"]


@clause("core-elimination.5")
def test_an_assimilated_technology_outlasts_its_player():
    table = virus()
    copy(table, X, "production-biomes", 1)
    for player in (table.a, table.c):
        table.place(player, "infantry", "Wellon" if player is table.a else "Saudor")
    rout(table, table.b)
    end_a_turn(table)
    assert table.game.seating == [0, 2] and hooks.has(table.game, 0, "technologies:production-biomes")


@clause("liberation.10", "neuraloop.1")
def test_the_nomad_is_offered_neuraloop_for_the_two_starting_objectives_and_not_the_scenarios():
    assert Liberation().heard().count("does not use Neuraloop") == 2


@clause("liberation.5")
def test_with_no_assimilators_nekro_copies_only_generic_technologies(rolls):  # noqa: F811
    def prepare(table):
        table.teach(table.sol, "spec-ops-ii", "sarween-tools", "neural-motivator")

    table = attack_nekro(rolls, 1, 9, before=prepare)
    assert sorted(table.nekro.options) == ["Neural Motivator", "Sarween Tools"]
