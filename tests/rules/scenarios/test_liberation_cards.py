"""What ordinary cards do in the Liberation of Ordinian, and the finer rulings on its own."""

# ruff: noqa: F811
from collections import Counter

import pytest

from rules import catalog
from rules.commands import trading
from rules.core import alliance_cards, decks, galaxy, leaders, objectives, points, scoring, technology, units
from rules.core.objectives import Score
from rules.core.thunders_edge import edits
from rules.engine import answers, cards
from rules.engine.state import Zone
from tests.rules.scenarios.test_liberation import CONTROL, LIBERATE, ORLANDO, attack_nekro, reveal
from tests.support.agendas import enact
from tests.support.holding import call_a_vote
from tests.support.liberation import CAST, Liberation
from tests.support.table import Table
from tests.support.tactics import refusal, rolls  # noqa: F401

clause = pytest.mark.clause
SHADOW, SOUL = "leaders:unknown-forlorn-shadow", "leaders:unknown-wistful-soul"
RIFTWALKER = "leaders:unknown-wayward-riftwalker"


def alone(first="sol", **choices):
    """Neither ally can join the other's action, and no relic holds up a reveal."""
    table = Liberation(first, **choices)
    table.state(table.sol if first == "xxcha" else table.xxcha).tactic = 0
    table.drop("relics:neuraloop")
    return table


@clause("liberation.9")
def test_everyone_has_their_usual_start_as_well():
    table = Liberation(bare=False)
    for player in table.players:
        faction, home = catalog.factions[table.state(player).faction], galaxy.home_of(table.game, player.seat)
        assert Counter(unit.model for unit in units.at(table.game, home.id)) == faction.start_units
    owned = [{each.id for each in technology.owned(table.game, player.seat)} for player in table.players]
    assert owned == [
        {"neural-motivator", "antimass-deflectors"},
        {"dacxive-animators", "null-reference", "error-error"},
        {"graviton-laser-system"},
        {"sling-relay"},
        {"gravity-drive"},
        {"psychoarchaeology", "ai-development-algorithm"},
    ]
    left = {cards.id_of(face) for face in decks.RELICS.undealt(table.game)}
    assert "book-of-latvinia" in left and not left & {"neuraloop", "circlet-of-the-void"}


@clause("liberation.10", "neuraloop.1")
def test_the_nomad_may_replace_either_starting_objective_but_not_the_scenarios():
    table = Table(*CAST, mode="full", scenario="liberation", sets="pok, codices", reactions="quick")
    while not (table.nomad.asked and table.nomad.asked.topic == "purge"):
        next(player for player in table.players if player.asked).accepts()
    first, second = (card.name for card in cards.within(table.game, "objectives", Zone.DRAWN))
    table.nomad.chooses("keep")
    assert second in table.nomad.asked.text
    table.nomad.chooses("keep")
    assert (table.game.phase, table.objectives) == ("strategy", [first, second, "Liberate Ordinian"])


@clause("liberation.5")
def test_nekro_copies_no_faction_technology_so_mordred_has_no_bonus(rolls):
    table = alone("nekro")
    table.teach(table.sol, "advanced-carrier-ii", "neural-motivator", "sarween-tools")
    table.place(table.nekro, "carrier, mech", "104")
    table.place(table.sol, "2 infantry", "Vorhal")
    rolls(6, 1, 1)
    table.nekro.chooses("tactical", "104", "mech")
    assert table.nekro.options == ["Neural Motivator", "Sarween Tools"]
    rolls(5, 1, 6, 1)  # with its bonus, the 5 would end the combat
    table.nekro.chooses("sarween")
    assert table.heard().count("mech on 6:") == 3
    assert [each.id for each in technology.owned(table.game, table.nekro.seat)] == ["sarween-tools"]


@clause("liberation.13")
def test_nekro_takes_imperials_point_in_the_first_round():
    table = Liberation("nekro")
    table.give(table.nekro, "strategy-cards:imperial")
    table.nekro.chooses("imperial")
    assert (table.game.round, table.nekro.points) == (1, 1)


@clause("liberation.8")
def test_landing_on_ordinian_costs_no_influence_and_gives_no_point():
    table = alone()
    table.place(table.sol, "carrier, infantry", "000")
    table.sol.chooses("tactical", "000", "infantry")
    assert (table.planet("Ordinian").controller, table.planet("Jord").exhausted, table.sol.points) == (0, False, 0)


@clause("liberation.13")
@pytest.mark.parametrize(
    ("objective", "progress"),
    [
        ("make-history", "1/2"),
        ("become-a-legend", "1/4"),
        ("achieve-supremacy", "1/1"),
        ("occupy-the-seat-of-the-empire", "4/4"),
    ],
)
def test_ordinian_is_mecatol_rex_to_objectives_and_counts_once(objective, progress):
    table = Liberation()
    table.place(table.nekro, "flagship, 2 cruisers", "000")
    assert scoring.progress(table.game, table.nekro.seat, f"objectives:{objective}") == progress


@clause("liberation.13")
def test_agendas_take_ordinian_for_mecatol_rex(rolls):
    table = Liberation()
    table.place(table.nekro, "cruiser", "000")
    enact(table, "nexus-sovereignty", "against")
    assert table.system("000").wormholes == ["gamma"]
    rolls(1)
    enact(table, "ixthian-artifact")
    assert table.units(table.nekro, "000") == "nothing"
    table.place(table.sol, "infantry", "Thibah")
    table.place(table.sol, "infantry", "Vorhal")
    call_a_vote(table, "colonial-redistribution")
    table.play_until("outcome")
    assert "nor Mecatol Rex" in refusal(table.awaited[0], "Ordinian")


def swapping(**ships):
    table = Liberation("creuss")
    table.give(table.creuss, SHADOW)
    for where, fleet in ships.items():
        table.place(table.nomad, fleet, where.strip("_"))
    table.creuss.chooses("component", "forlorn", "Nomad")
    return table


@clause("liberation.16")
def test_forlorn_shadow_swaps_only_ships_and_none_into_an_anomaly_that_bars_them():
    table = swapping(_103="carrier, infantry", _105="cruiser", _203="destroyer", _315="dreadnought", Vorhal="pds")
    assert sorted(label.split()[0] for label in table.nomad.options) == ["Carrier", "Cruiser", "Destroyer"]


@clause("liberation.16")
def test_limits_are_checked_after_forlorn_shadows_swap():
    table = swapping(_103="carrier, fighter", _105="carrier, 2 cruisers, 2 fighters")
    table.nomad.chooses("fighter in 105", "carrier in 103", "nothing")
    assert table.nomad.asked.text.count("over your fleet pool") == 1
    table.nomad.chooses("cruiser")
    assert table.units(table.nomad, "103") == "nothing"


@clause("liberation.17")
@pytest.mark.parametrize("holder", ["creuss", "nomad"])
def test_wistful_soul_fires_for_each_of_anyones_combats_also_by_an_alliance(rolls, holder):
    table = alone()
    table.give(table.creuss, SOUL)
    holder = getattr(table, holder)
    if holder is table.nomad:
        table.give(holder, cards.own_copy("promissory-notes:alliance", table.creuss.seat))
    table.place(table.sol, "carrier, 2 infantry", "102")
    table.place(table.naaz_rokha, "cruiser", "102")
    for planet in ("Bereg", "Lirta IV"):
        table.place(table.naaz_rokha, "infantry", planet)
    rolls(*[10, 1] * 3)
    table.sol.chooses("tactical", "102", "myself", "1 infantry", "1 infantry", "Bereg")
    while table.topics != {"federation-of-sol": "end"}:
        player = table.awaited[0]
        player.chooses("gain") if player is holder and "Gain" in str(player.options) else player.accepts()
    assert table.state(holder).commodities == 3


@clause("liberation.17")
def test_wistful_soul_may_convert_a_commodity_instead(rolls):
    table = Liberation("creuss")
    table.give(table.creuss, SOUL)
    table.state(table.creuss).commodities = 1
    for player in (table.creuss, table.nomad):
        table.place(player, "cruiser", "103")
    rolls(10, 1)
    table.creuss.chooses("tactical", "103", "convert")
    assert (table.state(table.creuss).commodities, table.state(table.creuss).goods) == (0, 1)


def building(zone):
    table = Liberation("creuss")
    cards.put(table.game, RIFTWALKER, zone, table.creuss.seat)
    table.place(table.creuss, "space dock", "Vorhal")
    table.state(table.creuss).fleet = 1
    table.creuss.chooses("tactical", "104", "cruiser", "ok")
    return table


@clause("liberation.18")
def test_wayward_riftwalker_stores_nothing_until_the_third_objective():
    table = building(Zone.LOCKED)
    assert (table.units(table.creuss, "104"), table.creuss.asked.topic) == ("1 cruiser", "end")
    for id in ("corner-the-market", "develop-weaponry", "expand-borders"):
        assert table.zone(RIFTWALKER) is Zone.LOCKED
        table.creuss.does(answers.begin, [Score(table.creuss.seat, f"objectives:{id}")])
    assert table.zone(RIFTWALKER) is Zone.PLAY


@clause("liberation.18")
@pytest.mark.parametrize("defender", ["creuss", "nomad"])
def test_stored_ships_are_paid_for_join_only_creusss_combat_and_meet_the_fleet_pool_at_once(rolls, defender):
    table = building(Zone.PLAY)
    table.creuss.chooses("cruiser")
    assert table.planet("Creuss").exhausted or table.planet("Vorhal").exhausted
    table.creuss.chooses("end")
    attacker = table.awaited[0]
    table.place(attacker, "cruiser", "105")
    table.place(getattr(table, defender), "carrier", "105")
    rolls(*[10, 10] * (defender == "nomad"))
    attacker.chooses("tactical", "105")
    if defender == "nomad":
        assert (table.awaited, attacker.asked.topic) == ([attacker], "end")
    else:
        table.creuss.chooses("purge")
        assert "over your fleet pool" in table.creuss.asked.text


@clause("liberation.19")
def test_both_allies_keep_their_own_heroes():
    table = Liberation()
    assert table.zone("leaders:jace-x-4th-air-legion") is Zone.LOCKED
    assert [card.name[:6] for card in leaders.of_rank(table.game, table.xxcha.seat, "hero")] == ["Xxekir"]


@clause("liberation.20")
@pytest.mark.parametrize(("unit", "topic"), [("infantry", "orlando"), ("space dock", None)])
def test_xxchas_unit_sets_off_the_orlando_if_it_has_a_combat_value(rolls, unit, topic):
    table = Liberation("nekro")
    table.give(table.sol, ORLANDO)
    table.planet("Ordinian").controller = table.xxcha.seat
    table.place(table.xxcha, unit, "Ordinian")
    table.place(table.nekro, "carrier, infantry", "000")
    rolls(*[10, 1] * bool(topic))
    table.nekro.chooses("tactical", "000", "infantry")
    assert (table.units(table.xxcha, "Ordinian"), table.topics.get("xxcha-kingdom")) == ("nothing", topic)


@clause("liberation.22")
def test_a_defender_liberates_ordinian_by_winning_on_the_ground(rolls):
    table = Liberation("nekro")
    table.place(table.nekro, "carrier, infantry", "104")
    table.place(table.nomad, "infantry", "Vorhal")
    rolls(1, 10)
    table.nekro.chooses("tactical", "104", "infantry")
    table.nomad.chooses("liberate")
    assert table.nomad.points == 1


@clause("liberation.22")
def test_liberate_ordinian_is_its_combats_one_objective(rolls):
    table = attack_nekro(rolls, 9, 1, where="000", before=lambda t: t.deal(t.sol, "objectives:brave-the-void"))
    assert sorted(table.sol.options) == ["Brave the Void", "Liberate Ordinian"]
    table.sol.chooses("liberate")
    assert (table.sol.points, table.topics) == (1, {"federation-of-sol": "end"})


def flip(table):
    table.drop("relics:neuraloop")
    reveal(table, "stage-2")


BARS = {
    "scored": lambda table: points.add(table.game, 0, 1, "Liberate Ordinian", LIBERATE),
    "home lost": lambda table: setattr(table.planet("Jord"), "controller", table.nomad.seat),
    "flipped": flip,
}


@clause("liberation.22", "liberation.23")
@pytest.mark.parametrize("bar", BARS)
def test_liberate_ordinian_is_scored_once_with_a_home_and_before_the_flip(rolls, bar):
    table = attack_nekro(rolls, 9, 1, before=BARS[bar])
    assert table.topics == {"federation-of-sol": "end"}


@clause("liberation.24")
@pytest.mark.parametrize("home", [True, False])
def test_one_player_scores_both_sides_with_a_home_and_both_count_for_the_hero(rolls, home):
    table = attack_nekro(rolls, 9, 1)
    table.sol.chooses("liberate")
    flip(table)
    points.add(table.game, 0, 1, "a secret", "objectives:cut-supply-lines")
    table.planet("Ordinian").controller = 0
    table.planet("Jord").controller = 0 if home else table.nomad.seat
    table.end_action_phase()
    table.play_until("tokens")
    assert (table.sol.points, table.zone("leaders:jace-x-4th-air-legion") is Zone.PLAY) == (2 + 2 * home, home)


@clause("liberation.23")
def test_left_alone_the_objective_flips_in_round_four_after_scoring():
    table = alone()
    for _ in range(3):
        table.sol.does(answers.begin, [objectives.reveal_next(0)])
    assert table.zone(LIBERATE) is Zone.PLAY
    table.end_action_phase()
    table.play_until("tokens")
    assert (table.zone(CONTROL), table.nekro.points) == (Zone.PLAY, 0)


@clause("liberation.23")
@pytest.mark.parametrize("card", ["incentive program", "neuraloop"])
def test_a_stage_two_objective_from_a_card_flips_it_too(card):
    if card == "neuraloop":
        table = Liberation()
        reveal(table, "stage-1")
        table.nomad.chooses("neuraloop", "stage II")
    else:
        enact(table := alone(), "incentive-program", "against")
    assert (table.zone(LIBERATE), table.zone(CONTROL)) == (None, Zone.PLAY)


def commanded(first):
    table = Liberation(first)
    for player, other, commander in (
        (table.sol, table.xxcha, "claire-gibson"),
        (table.xxcha, table.sol, "elder-qanoj"),
    ):
        table.give(player, f"leaders:{commander}")
        alliance_cards.give(table.game, table.state(player).faction, other.seat)
    return table


@clause("alliance.2")
@pytest.mark.parametrize("ally", ["sol", "xxcha"])
def test_claire_gibson_gives_each_ally_an_infantry_on_a_planet_of_either(rolls, ally):
    table = commanded("nomad")
    table.place(table.nomad, "carrier, infantry", "104")
    table.place(getattr(table, ally), "infantry", "Vorhal")
    rolls(1, 10, 10, 10)
    table.nomad.chooses("tactical", "104", "infantry")
    landed = {name: table.units(getattr(table, name), "Vorhal") for name in ("sol", "xxcha")}
    assert landed == {"sol": "1 infantry", "xxcha": "1 infantry", ally: "2 infantry"}


@clause("alliance.2")
def test_elder_qanoj_adds_to_sols_votes_and_no_rider_stops_them():
    table = commanded("sol")
    table.deal(table.sol, "action-cards:trade-rider")
    call_a_vote(table, "mutiny")
    while not (table.sol.asked and table.sol.asked.topic == "reaction"):
        table.awaited[0].accepts()
    table.sol.chooses("for")
    while not table.sol.asked:
        table.awaited[0].accepts()
    table.sol.chooses("for", "ok")
    assert "Sol (p0) votes **For**, 3 votes" in table.heard()


@clause("alliance.5")
def test_an_allys_note_can_be_passed_on():
    table = Liberation()
    note = cards.put(table.game, cards.own_copy("promissory-notes:ceasefire", table.xxcha.seat), Zone.HAND, 0).id
    table.place(table.sol, "cruiser", "103")
    table.place(table.nomad, "cruiser", "104")
    table.sol.does(trading.trade, table.nomad.seat, "xxcha ceasefire", None)
    table.nomad.chooses("accept")
    assert table.game.cards[note].holder == table.nomad.seat


@clause("alliance.20")
def test_an_agent_can_be_used_on_an_ally():
    table = Liberation("xxcha")
    table.give(table.xxcha, "leaders:ggrocuto-rinn")
    table.planet("Jord").exhausted = True
    table.xxcha.chooses("component", "ggrocuto")
    assert not table.planet("Jord").exhausted


@pytest.mark.parametrize(("home", "planet", "progress"), [("307", "Archon Ren", "0/1"), ("310", "Arcturus", "1/1")])
@pytest.mark.parametrize("objective", ["conquer-the-weak", "achieve-supremacy"])
def test_an_allys_home_is_not_another_players_to_objectives(objective, home, planet, progress):
    table = Liberation()
    table.place(table.sol, "flagship", home)
    table.planet(planet).controller = 0
    assert scoring.progress(table.game, 0, f"objectives:{objective}") == progress


def test_a_zealous_creuss_shares_wistful_soul(rolls):
    table = alone(events="zealous orthodoxy")
    for id in ("spark-a-rebellion", "unveil-flagship"):
        table.creuss.does(answers.begin, [Score(table.creuss.seat, f"objectives:{id}")])
    for player in (table.sol, table.nomad):
        table.place(player, "cruiser", "103")
    rolls(10, 1)
    table.sol.chooses("tactical", "103")
    assert [table.state(player).commodities for player in table.players] == [1] * 6


@clause("fracture.6")
def test_the_last_ingress_goes_in_ordinians_system():
    table = Liberation(sets="all")
    table.sol.does(lambda game, seat: answers.begin(game, seat, edits.bring_in_fracture(game, seat, 0)))
    while table.sol.asked.topic == "ingresses":
        table.sol.accepts()
    assert table.system("000").ingress
