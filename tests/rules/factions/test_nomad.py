"""The Nomad."""

import pytest

from rules.commands import playing
from rules.core import decks, notices, production, units
from rules.core.effects import losing
from rules.core.strategy import Unpicked
from rules.core.trade import timing
from rules.core.units import Stock
from rules.engine import answers, cards
from rules.engine.state import Zone
from tests.rules.test_trade import deal
from tests.support.board import Board
from tests.support.fights import offer
from tests.support.holding import call_a_vote, give, lend, settle, sit
from tests.support.table import Table
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
clause = pytest.mark.clause
HIT, MISS = 10, 1

ARTUNO, MERCER, THUNDARIAN = "leaders:artuno-the-betrayer", "leaders:field-marshal-mercer", "leaders:the-thundarian"


def nomad(*agents, factions=("nomad", "hacan", "yin"), sets="pok", **choices):
    """Only these agents are in the game."""
    table = Front(*factions, sets=sets, **choices)
    for face in {ARTUNO, MERCER, THUNDARIAN} - set(agents):
        cards.put(table.game, face, Zone.PURGED)
    return table


def test_the_company_is_three_agents():
    table = Board("nomad", "hacan", "yin", sets="pok")
    assert {table.zone(face) for face in (ARTUNO, MERCER, THUNDARIAN)} == {Zone.PLAY}


@clause("hidden-agenda.4")
@pytest.mark.parametrize(("vote", "gained"), [("for", 1), ("against", 0)])
def test_future_sight_pays_for_the_winning_side_and_shows_no_other_ballot(vote, gained):
    table = nomad(sets="all", events="hidden agenda")
    table.leave_only(decks.ACTION_CARDS)
    sit(table, "arms-reduction")
    table.a.votes(vote, 4)
    table.b.votes("for", 2)
    table.c.votes("for", 4)
    assert table.state(table.a).goods == gained and "Yin" not in table.said


@pytest.mark.parametrize("rider", ["imperial", "trade"])
def test_future_sight_pays_for_a_prediction(rider):
    table = nomad()
    table.leave_only(decks.ACTION_CARDS)
    table.deal(table.a, f"action-cards:{rider}-rider")
    sit(table, "arms-reduction")
    table.a.chooses("for")
    table.b.votes("for", 2)
    while "Arms Reduction: **For** wins" not in table.heard():
        table.awaited[0].votes("abstain")
    assert "(Future Sight)" in table.said


def test_future_sight_needs_the_agenda_phase():
    table = nomad()
    call_a_vote(table, "mutiny")
    for player in (table.b, table.c):
        player.votes("abstain")
    table.a.votes("for", 4)
    assert (table.a.points, table.state(table.a).goods) == (1, 0)


def test_future_sight_is_announced_in_a_companion_game():
    table = Table("nomad", "hacan", "yin", sets="pok")
    table.nomad.does(playing.reveal_agenda, "mutiny", 0)
    for player in (table.hacan, table.yin, table.nomad):
        player.votes("for", 1)
    assert "gains 1 trade good (Future Sight)" in table.said


@pytest.mark.parametrize("upgrades", [(), ("memoria-ii",)])
def test_only_the_memoria_is_adjacent_to_its_mechs(upgrades):
    table = nomad()
    table.teach(table.a, *upgrades)
    table.place(table.a, "flagship, cruiser", "301")
    table.place(table.a, "mech", "Tar'mann")
    table.activate("104")
    assert "too far" in refusal(table.a, "cruiser")
    table.a.chooses("flagship")
    table.play_until("end")
    assert table.units(table.a, "104") == "1 flagship"


def battle(table, attackers, defenders):
    table.place(table.a, attackers, "104")
    table.place(table.b, defenders, "104")
    return table


def test_a_mech_in_space_takes_a_hit_for_a_ship(rolls):
    table = battle(nomad(), "carrier, mech", "cruiser")
    rolls(HIT, HIT)
    table.activate("104", "sustain mech")
    assert table.units(table.a, "104") == "1 carrier and 1 mech"


def test_a_mech_in_space_takes_a_hit_from_a_barrage(rolls):
    table = battle(nomad(), "carrier, fighter, mech", "destroyer")
    rolls(HIT, MISS, HIT, HIT, MISS)
    table.activate("104", "sustain mech")
    assert table.units(table.a, "104") == "1 carrier, 1 fighter and 1 mech"


def test_a_mech_takes_no_hit_from_space_cannon(rolls):
    table = nomad()
    table.place(table.a, "carrier, mech", "104")
    table.place(table.b, "pds", "Tar'mann")
    table.activate("104")
    rolls(HIT)
    table.b.chooses("fire")
    assert table.units(table.a, "104") == "nothing"


def test_the_cavalry_lends_one_ship_the_flagships_numbers_for_a_combat(rolls):
    table = battle(nomad(factions=("hacan", "yin", "nomad")), "2 cruisers", "2 cruisers, fighter")
    table.teach(table.c, "memoria-ii")
    lend(table, table.a, "the-cavalry")
    table.activate("104")
    rolls(5, MISS, MISS, 5, 5, MISS, HIT, HIT)  # a barrage, then two dice at 5 and one at 7, then the reply
    table.a.chooses("cruiser", "sustain cruiser, lose cruiser")
    (ship,) = units.owned(table.game, 0)
    assert (ship.damaged, ship.refit, table.units(table.b, "104")) == (True, "", "nothing")
    assert table.game.cards["promissory-notes:the-cavalry"].holder == table.c.seat


def test_the_cavalry_cannot_be_played_against_the_nomad(rolls):
    table = battle(nomad(factions=("hacan", "nomad", "yin")), "cruiser", "cruiser")
    lend(table, table.a, "the-cavalry")
    rolls(HIT, MISS)
    table.activate("104")
    assert table.is_done


def with_trade():
    """The Nomad holds Leadership, so as to go first, and Trade."""
    return nomad(ARTUNO, picks=("leadership", "diplomacy", "politics", "trade", "warfare", "technology"))


def test_artuno_doubles_a_gain_and_pays_when_he_readies():
    table = with_trade()
    table.a.chooses("trade", "artuno")
    assert table.state(table.a).goods == 3 and "holds 3 trade goods" in "".join(notices.lines(table.game))
    table.play_until("turn")
    table.end_action_phase()
    table.play_until("strategy")
    assert (table.state(table.a).goods, table.game.cards[ARTUNO].exhausted) == (6, False)


def test_artuno_ignores_trade_goods_on_a_strategy_card():
    table = nomad(ARTUNO, picks=None)
    table.game.memory(Unpicked).goods["strategy-cards:leadership"] = 2
    table.a.chooses("leadership")
    assert (table.state(table.a).goods, table.topics) == (2, {1: "strategy"})


def test_temporal_command_suite_readies_artuno_who_pays_at_once():
    table = with_trade()
    table.teach(table.a, "temporal-command-suite")
    table.a.chooses("trade", "artuno", "ready artuno")
    assert (table.state(table.a).goods, table.topics) == (6, {0: "players"})


def use_milor(table, player):
    table.game.cards["leaders:brother-milor"].exhausted = False
    table.place(player, "destroyer", "104")
    player.does(answers.begin, losing.destroy(table.game, units.at(table.game, table.system("104").id), "a test"))
    player.chooses("milor")


def test_temporal_command_suite_allows_one_more_transaction_at_any_distance():
    table = nomad(factions=("hacan", "yin", "nomad"))
    table.teach(table.c, "temporal-command-suite")
    table.state(table.c).goods = 2
    use_milor(table, table.b)
    table.c.chooses("ready")
    deal(table.c, table.b, "1 tg")
    assert (table.state(table.b).goods, table.c.asked, table.game.cards["leaders:brother-milor"].exhausted) == (
        1,
        None,
        False,
    )
    assert timing.why_not_now(table.game, (1, 2)) and not table.game.recall(timing.Transacted).pairs


def test_temporal_command_suite_allows_a_second_transaction_in_one_turn():
    table = nomad(factions=("yin", "hacan", "nomad"))
    table.teach(table.c, "temporal-command-suite")
    table.place(table.a, "cruiser", "101")
    table.place(table.c, "cruiser", "102")
    table.state(table.c).goods = 3
    deal(table.c, table.a, "1 tg")
    use_milor(table, table.a)
    table.c.chooses("ready")
    deal(table.c, table.a, "1 tg")
    assert table.state(table.a).goods == 2 and "already" in timing.why_not_now(table.game, (0, 2))


def test_thunders_paradox_trades_one_agent_for_another_and_otherwise_asks_nothing():
    table = nomad(ARTUNO, sets="pok,te")
    give(table, table.a, "breakthroughs:thunders-paradox")
    for card in table.game.cards.values():
        card.exhausted = False
    table.activate("201", "end")
    assert table.topics == {1: "turn"}
    table.game.cards["leaders:carth-of-golden-sands"].exhausted = True
    table.b.chooses("tactical", "201", "end")
    table.a.chooses("exhaust artuno")
    assert [table.game.cards[id].exhausted for id in (ARTUNO, "leaders:carth-of-golden-sands")] == [True, False]


def test_mercer_brings_any_players_ground_forces_to_the_active_system():
    table = nomad(MERCER, factions=("hacan", "yin", "nomad"))
    for planet in ("New Albion", "Starpoint"):
        table.planet(planet).controller = 0
    table.place(table.a, "mech, infantry", "Hercant")
    table.mark(table.a, "301")
    units.owned(table.game, 0, "mech")[0].damaged = True
    offer(table.c, "mercer", "hacan")
    table.activate("202", "end")
    table.c.chooses("exhaust")
    table.a.chooses("damaged mech, infantry", "Starpoint", "New Albion")
    assert [table.units(table.a, planet) for planet in ("Starpoint", "New Albion")] == ["1 mech", "1 infantry"]
    assert units.owned(table.game, 0, "mech")[0].damaged


@pytest.mark.parametrize("is_own", [False, True])
def test_mercer_holds_up_only_the_turns_of_his_own_side(is_own):
    table = nomad(MERCER, factions=("nomad", "yin", "hacan") if is_own else ("hacan", "yin", "nomad"))
    table.planet("Starpoint").controller = 0
    table.place(table.a, "infantry", "Arcturus" if is_own else "Hercant")
    table.activate("202", "end")
    if is_own:
        assert "Mercer" in table.a.asked.text
        table.a.chooses("pass")
    assert table.topics == {1: "turn"}


@pytest.mark.parametrize("system", ["101", "201"])
def test_mercer_is_not_offered_when_nothing_could_be_brought(system):
    table = nomad(MERCER)
    table.place(table.a, "infantry", "Wellon")
    table.activate(system, "end")
    assert table.topics == {1: "turn"}


def test_the_thundarian_repeats_a_roll_that_scored_and_again_if_readied(rolls):
    table = battle(nomad(THUNDARIAN), "cruiser", "cruiser")
    table.teach(table.a, "temporal-command-suite")
    rolls(MISS, MISS, MISS, HIT)
    table.activate("104")
    rolls(HIT, HIT, HIT, MISS)
    table.a.chooses("exhaust", "ready", "exhaust")
    assert (table.units(table.a, "104"), table.units(table.b, "104")) == ("1 cruiser", "nothing")
    assert "Round 3**" not in table.heard()


def test_navarch_feng_unlocks_with_a_secret_and_makes_the_flagship_free():
    table = nomad()
    table.place(table.a, "dock", "Arcturus")
    table.activate("301")
    assert "it costs 8" in refusal(table.a, "flagship")
    cards.put(table.game, "objectives:gather-a-mighty-fleet", Zone.SCORED, 0)
    settle(table)
    table.a.chooses("flagship")
    assert (table.units(table.a, "301"), table.planet("Arcturus").exhausted) == ("1 flagship", False)
    assert production.COST(table.game, Stock(1, "flagship")) == 8


def test_ahk_syl_siven_frees_the_flagship_and_its_cargo_until_the_round_ends():
    table = nomad()
    give(table, table.a, "leaders:ahk-syl-siven")
    table.place(table.a, "flagship, cruiser", "301")
    table.place(table.a, "infantry", "Arcturus")
    table.mark(table.a, "301")
    table.a.chooses("component", "ahk", "end")
    for player in (table.b, table.c):
        player.chooses("tactical", "205", "end")
    table.activate("201")
    assert "command token" in refusal(table.a, "cruiser")
    table.a.chooses("flagship", "infantry")
    assert (table.units(table.a, "201"), table.zone("leaders:ahk-syl-siven")) == (
        "1 flagship and 1 infantry",
        Zone.PLAY,
    )
    table.end_action_phase()
    table.play_until("strategy")
    assert (table.zone("leaders:ahk-syl-siven"), table.game.lasting) == (Zone.PURGED, [])
