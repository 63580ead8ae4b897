"""The Crimson Rebellion."""

import pytest

from rules.commands import playing
from rules.core import adjacency, galaxy, notes, notices, planets, shipyards, units
from rules.core.effects.storing import Stored
from rules.core.tactical import action, bombardment, cannon
from rules.core.tactical.routes import Terrain
from rules.engine import cards
from rules.engine.state import Zone
from rules.factions.crimson import breaches
from rules.factions.crimson.breaches import Breach, Breaches
from rules.factions.crimson.units import _rebuild
from tests.support.board import Board
from tests.support.holding import give
from tests.support.orders import order
from tests.support.tactics import Front, rolls  # noqa: F401

# ruff: noqa: F811


def rebels(*active, inactive=(), factions=("crimson", "hacan", "xxcha")):
    front = Front(*factions, sets="all")
    front.game.memory(Breaches).placed = [Breach(front.system(at).id, at in active) for at in (*active, *inactive)]
    front.home = galaxy.home_of(front.game, front.crimson.seat).id
    return front


def signs(front, at):
    return list(planets.system_view(front.game, front.system(at)).signs)


@pytest.mark.clause("crimson.1")
@pytest.mark.clause("crimson.5")
@pytest.mark.parametrize("events", [None, "rapid-mobilization"])
def test_they_start_with_a_breach_in_the_sorrow_and_their_breakthrough(events):
    board = Board("crimson", "hacan", "xxcha", sets="all", **({"events": events} if events else {}))
    assert signs(board, "301") == ["inactive breach"] and not board.system("301").home
    assert board.zone("breakthroughs:resonance-generator") is Zone.PLAY
    assert ("1 or 10 brings it in" in board.heard()) == (not events)


@pytest.mark.clause("crimson.2")
def test_only_epsilon_wormholes_work_for_them():
    front = rebels()
    one, other = front.system("201"), front.system("207")
    one.wormholes, other.wormholes = ["gamma"], ["gamma"]
    front.place(front.a, "carrier", "201")
    assert other.id in adjacency.adjacent(front.game, one.id, 1)
    assert front.home in adjacency.adjacent(front.game, front.system("301").id, 0)
    assert "Sundered" in Terrain(front.game, 0).why_not(units.owned(front.game, 0)[0], other.id)


@pytest.mark.clause("crimson.2")
def test_what_enters_their_home_is_destroyed():
    front = rebels(factions=("hacan", "crimson", "xxcha"))
    front.place(front.a, "cruiser", "307")
    front.activate(front.home, "cruiser")
    assert not units.owned(front.game, 0) and "Sundered" in front.heard()


@pytest.mark.clause("crimson.3")
def test_a_flipped_breach_is_adjacent_to_the_others_and_the_generator_adds_one_move():
    front = rebels("207", inactive=["201"])
    front.place(front.a, "carrier", "207")
    assert Terrain(front.game, 0).move_value(units.owned(front.game, 0)[0]) == 2
    front.activate("201", "flip", "carrier")
    assert (front.units(front.a, "201"), signs(front, "201")) == ("1 carrier", ["active breach"])


@pytest.mark.clause("crimson.3")
def test_a_player_with_ships_there_removes_any_active_breaches_as_the_status_phase_ends():
    front = rebels("201", "201", "207")
    front.place(front.b, "cruiser", "201")
    front.end_action_phase()
    front.play_until("breaches")
    front.b.accepts()
    assert (signs(front, "201"), signs(front, "207")) == ([], ["active breach"])


@pytest.mark.clause("crimson.4")
def test_with_no_token_spare_only_an_inactive_breach_can_be_moved():
    front = rebels(*["207"] * 6, inactive=["301"])
    front.place(front.a, "cruiser", "201")
    front.a.chooses("component", "resonance", "place")
    assert (signs(front, "301"), signs(front, "201")) == ([], ["active breach"])
    assert not breaches.can_place(front.game, Breach(front.system("101").id))


def test_with_no_token_spare_the_player_chooses_which_inactive_breach_moves():
    front = rebels(*["207"] * 5, inactive=["101", "102"])
    front.place(front.a, "cruiser", "201")
    front.a.chooses("component", "resonance", "place", "vefut")
    assert [signs(front, at) for at in ("101", "102", "201")] == [["inactive breach"], [], ["active breach"]]


@pytest.mark.parametrize(
    ("upgraded", "at", "placed"), [(False, "201", "inactive"), (False, "301", None), (True, "301", "active")]
)
def test_an_exile_near_a_combat_leaves_a_breach_which_unlocks_the_commander_in_time(rolls, upgraded, at, placed):
    front = rebels(factions=("hacan", "crimson", "xxcha"))
    front.teach(front.b, *["exile-ii"] * upgraded)
    front.place(front.b, "destroyer", at)
    front.place(front.a, "cruiser", "102")
    front.place(front.c, "cruiser", "101")
    rolls(10, 1)
    front.activate("101", "cruiser")
    if placed:
        front.b.chooses(f"place an {placed}")
    assert front.is_done and signs(front, "101") == [f"{placed} breach"] * bool(placed)
    assert front.state(front.b).commodities == bool(placed)


def test_the_quietus_takes_the_unit_abilities_of_others_at_any_active_breach(rolls):
    front = rebels("201", "101")
    planet = galaxy.planets_in(front.game, front.system("101"))[0]
    front.place(front.a, "flagship", "201")
    front.place(front.b, "dreadnought", "101")
    front.place(front.b, "pds, space dock", planet.id)
    assert not shipyards.producers(front.game, 1, planet.system)
    assert not any(bombardment.has_shield(front.game, unit) for unit in units.on(front.game, planet.id))
    rolls(10, 1, 1)
    front.activate("101", "pass", "flagship")
    assert front.units(front.b, "101") == "nothing"


def test_a_revenant_is_committed_with_no_unit_in_the_system():
    front = rebels("101")
    planet = galaxy.planets_in(front.game, front.system("101"))[0].id
    front.activate("101", "pass", "revenant")
    assert front.units(front.a, planet) == "1 mech" and front.planet(planet).controller == 0


def test_the_splicer_rebuilds_each_lost_ship_at_home_and_the_hero_may_keep_it(rolls):
    front = rebels()
    front.teach(front.a, "subatomic-splicer")
    front.game.cards["leaders:homesick-phantom"].zone = Zone.PLAY
    front.place(front.a, "space dock", "Ahk Creuxx")
    front.place(front.a, "cruiser", "201")
    front.place(front.b, "cruiser", "101")
    rolls(1, 10)
    front.activate("101", "cruiser", "subatomic")
    assert front.a.options == ["Cruiser"]
    front.a.chooses("cruiser", "ok", "cruiser")
    assert front.is_done and "**Homesick Phantom** holds 1 cruiser." in notices.lines(front.game)

    front.a.chooses("end")
    front.place(front.a, "cruiser", "201")
    front.b.chooses("tactical", "201", "cruiser")
    rolls(1, 10, 10)
    front.a.chooses("purge")
    assert front.units(front.a, "201") == "2 cruisers"


def test_the_agent_swaps_ships_in_other_hands_and_structures_may_go_along():
    front = rebels(factions=("ral-nel", "crimson", "xxcha"))
    front.game.cards["leaders:ahk-ravin"].holder = 0
    front.place(front.a, "cruiser, pds", "201")
    front.place(front.a, "carrier", "207")
    front.a.chooses("component", "ahk ravin", "p0", "cruiser", "carrier", "pds")
    assert (front.units(front.a, "201"), front.units(front.a, "207")) == ("1 carrier", "1 cruiser and 1 PDS")


def test_sever_closes_wormholes_until_the_status_phase_ends():
    front = rebels(factions=("hacan", "crimson", "xxcha"))
    front.system("201").wormholes, front.system("207").wormholes = ["gamma"], ["gamma"]
    front.place(front.a, "carrier", "201")
    cards.put(front.game, "promissory-notes:sever", Zone.HAND, 0)
    front.a.chooses("component", "sever", "201")
    assert front.system("201").id not in Terrain(front.game, 2).links[front.system("207").id]
    assert signs(front, "201") == ["sever token"] and "sever token" in str(notices.lines(front.game))
    front.end_action_phase()
    front.play_until("strategy")
    assert signs(front, "201") == [] and notes.in_hand(front.game, 1, "promissory-notes:sever")


def test_a_breach_can_be_corrected():
    front = rebels("201")
    front.a.does(playing.act, "correct a breach")
    front.a.chooses("remove")
    assert signs(front, "201") == []


def test_a_system_is_within_reach_if_flipping_its_breach_would_open_the_way():
    front = rebels("207", inactive=["201"])
    for player in (front.a, front.b):
        front.place(player, "carrier", "207")
    assert [action.reach(front.game, seat)[front.system("201").id] for seat in (0, 1)] == [1, 0]
    assert not action.reach(front.game, 0)[front.system("301").id]


@pytest.mark.parametrize("active", [(), ("201",)])
def test_an_order_to_flip_always_opens_a_breach_and_never_closes_one(active):
    front = rebels(*active, inactive=[] if active else ["201"])
    order(front.a, always="incursion")
    front.activate("201")
    assert signs(front, "201") == ["active breach"] and front.a.asked.topic != "reaction"


def hushing(faction, hushed, **choices):
    """It is the turn of `faction`, and the Quietus may be silencing 101."""
    front = Front(faction, "crimson", "xxcha", sets="all", **choices)
    front.game.memory(Breaches).placed = [Breach(front.system(at).id, True) for at in ("101", "207")]
    front.place(front.b, "flagship", "207" if hushed else "307")
    for card in cards.within(front.game, "leaders", Zone.PLAY):
        card.exhausted = True
    return front


@pytest.mark.parametrize("hushed", [False, True])
@pytest.mark.parametrize(
    ("faction", "face", "tile"),
    [
        ("argent", "technologies:aerie-hololattice", "19"),
        ("creuss", "breakthroughs:particle-synthesis", "39"),
        ("muaat", "technologies:magmus-reactor-codex1", "43"),
    ],
)
def test_the_quietus_stops_what_produces_as_if_it_were_a_unit(faction, face, tile, hushed):
    front = hushing(faction, hushed, tiles={"101": tile})
    give(front, front.a, face)
    front.place(front.a, *(("pds", "Wellon") if faction == "argent" else ("cruiser", "101")))
    front.activate("101")
    assert (front.a.asked.topic == "production") != hushed


@pytest.mark.parametrize("hushed", [False, True])
def test_the_quietus_stops_what_fires_as_if_it_were_a_unit(hushed):
    front = hushing("titans", hushed)
    front.place(front.a, "infantry", "Wellon")
    cards.put(front.game, "leaders:ul-the-progenitor", Zone.ATTACHED, at="wellon")
    assert bool(cannon.guns(front.game, 0, front.system("101").id, None)) != hushed


def offers(player):
    return " ".join(player.options).lower() if player.asked else ""


@pytest.mark.parametrize("hushed", [False, True])
@pytest.mark.parametrize(
    ("faction", "answers", "offer"),
    [
        ("letnev", ("tactical", "101", "2 infantry"), "deploy"),
        ("yin", ("tactical", "101", "2 infantry"), "mech"),
        ("saar", ("tactical", "101", "2 infantry"), "deploy"),
        ("titans", ("tactical", "101"), "ouranos"),
        ("sol", ("component", "orbital drop", "Wellon"), "deploy"),
        ("yssaril", ("component", "stall tactics", "spy"), "wellon"),
    ],
)
def test_the_quietus_stops_deploy(faction, answers, offer, hushed, monkeypatch):
    front = hushing(faction, hushed)
    monkeypatch.setattr("rules.engine.dice.roll", lambda *_, **__: 10)
    front.deal(front.a, "action-cards:spy")
    if faction == "saar":
        front.planet("Wellon").controller = 2
    else:
        front.place(
            front.c if "2 infantry" in answers else front.a, "pds" if faction == "titans" else "infantry", "Wellon"
        )
    if "2 infantry" in answers:
        front.place(front.a, "carrier, 2 infantry", "101")
    front.a.chooses(*answers)
    assert (offer in offers(front.a)) != hushed


@pytest.mark.clause("core-production.8")
def test_a_deployed_mech_is_free_comes_once_and_is_not_produced():
    front = rebels("101")
    front.activate("101", "pass", "revenant")
    assert front.is_done and len(units.owned(front.game, 0, "mech")) == 1
    assert not front.planet("Ahk Creuxx").exhausted and "produces" not in front.heard()


@pytest.mark.clause("core-production.8")
def test_a_mech_is_never_taken_off_the_board_to_be_deployed():
    front = rebels("101")
    front.place(front.a, "4 mechs", "Ahk Creuxx")
    front.activate("101", "pass")
    assert front.is_done and front.units(front.a, "Wellon") == "nothing"


def test_the_splicer_builds_nothing_during_a_combat_at_home(rolls):
    front = rebels()
    front.teach(front.a, "subatomic-splicer")
    front.place(front.a, "space dock", "Ahk Creuxx")
    units.add(front.game, 0, "cruiser", front.home)
    units.add(front.game, 1, "cruiser", front.home)
    assert _rebuild(front.game, 0, ["cruiser"]) is None
    front.clear(front.b)
    assert _rebuild(front.game, 0, ["cruiser"])


def test_a_swap_rolls_for_no_rift_and_leaves_ground_forces_in_space(rolls):
    front = Front("crimson", "hacan", "xxcha", sets="all", tiles={"102": "67"})
    front.place(front.a, "carrier", "102")
    front.place(front.a, "infantry", "Cormund")
    front.place(front.a, "cruiser", "101")
    front.a.chooses("component", "ahk ravin", "p0", "carrier", "cruiser", "infantry")
    assert front.units(front.a, "101") == "1 carrier and 1 infantry"


def test_the_heros_ships_meet_the_fleet_pool_at_once_and_capacity_only_later(rolls):
    front = rebels()
    give(front, front.a, "leaders:homesick-phantom")
    front.game.memory(Stored).models["leaders:homesick-phantom"] = [*["cruiser"] * 3, "fighter"]
    front.place(front.a, "destroyer", "201")
    front.place(front.b, "dreadnought", "101")
    front.activate("101", "destroyer", "purge")
    assert "over your fleet pool" in front.a.asked.text
    rolls(10, 10, 10, 10, 1)
    front.a.chooses("destroyer")
    assert front.units(front.a, "101") == "3 cruisers"
