"""The Ghosts of Creuss."""

# ruff: noqa: F811

import pytest

from rules import Refused, catalog
from rules.cards.explorations import discoveries
from rules.commands import cardplay
from rules.core import adjacency, alliance_cards, galaxy, notices, planets, units
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.tactics import Front, rolls  # noqa: F401

AGENT, COMMANDER, HERO = "leaders:emissary-taivra", "leaders:sai-seravus", "leaders:riftwalker-meian"
IFF = "promissory-notes:creuss-iff"
ALPHA, BETA = "318", "205"  # Lodor, and empty space; they are far apart


def ghosts(*factions, **choices):
    """The first player is to move. Creuss's gate is at their home position."""
    return Front(*(factions or ("creuss", "hacan", "yin")), **{"tiles": {BETA: "40"}, **choices})


def add_at_home(front, player, model):
    units.add(front.game, player.seat, model, galaxy.home_of(front.game, player.seat).id)


def linked(front, one, other, seat):
    return front.system(other).id in adjacency.adjacent(front.game, front.system(one).id, seat)


def hand_to(front, player, face, zone=Zone.PLAY):
    cards.put(front.game, face, zone, player.seat)


@pytest.mark.clause("core-adjacency.7", "core-adjacency.8")
def test_the_gate_leads_home_and_alpha_meets_beta_for_creuss_alone():
    front = ghosts()
    home, gate = galaxy.home_of(front.game, 0), front.system("301")
    assert (gate.tile, gate.home, home.hex) == ("17", False, None)
    assert adjacency.adjacent(front.game, home.id) == [gate.id]
    assert linked(front, ALPHA, BETA, 0)
    assert not linked(front, ALPHA, BETA, 1)
    front.place(front.a, "1 cruiser", ALPHA)
    front.place(front.b, "1 cruiser", BETA)
    assert 0 in adjacency.neighbours(front.game, 1)


def test_slipstream_speeds_ships_from_home_and_from_alpha_or_beta_but_not_from_the_gate():
    front = ghosts()
    add_at_home(front, front.a, "carrier")
    front.place(front.a, "1 dreadnought", BETA)
    front.activate("201")
    assert len(front.a.options) == 2  # each is 2 away
    front = ghosts()
    front.place(front.a, "1 carrier", "301")
    front.activate("101")
    assert front.is_done


def test_the_first_wormhole_generator_must_be_used_as_the_status_phase_starts():
    front = ghosts()
    front.teach(front.a, "wormhole-generator")
    front.place(front.b, "1 cruiser", "101")
    front.end_action_phase()
    assert front.a.asked.topic == "system" and not front.a.asked.exits
    for barred, why in (("101", "another player has ships"), ("307", "home system")):
        with pytest.raises(Refused, match=why):
            front.a.chooses(barred)
    front.a.chooses("102")
    assert front.a.options == ["Alpha", "Beta"]
    front.a.chooses("beta")
    assert front.system("102").wormholes == ["beta"]


def test_the_new_generator_and_the_note_move_the_same_token():
    front = ghosts(sets="pok, codex1")
    front.teach(front.a, "wormhole-generator-codex1")
    front.a.chooses("component", "wormhole generator", "102", "gamma")
    assert cards.held_copy(front.game, 0, "technologies:wormhole-generator-codex1").exhausted
    assert any("gamma in 102" in line for line in notices.lines(front.game))
    hand_to(front, front.b, IFF, Zone.HAND)
    front.a.chooses("end")
    front.b.chooses("creuss iff", "103", "gamma")
    assert (front.system("102").wormholes, front.system("103").wormholes) == ([], ["gamma"])
    assert front.game.cards[IFF].holder == 0
    assert front.topics == {1: "turn"}
    hand_to(front, front.b, IFF, Zone.HAND)
    with pytest.raises(Refused, match="cannot be played now"):
        front.b.does(cardplay.play, "creuss iff")


@pytest.mark.parametrize("factions", [("creuss", "hacan", "yin"), ("hacan", "creuss", "yin")])
def test_the_note_is_not_for_creuss_nor_for_after_the_action(factions):
    front = ghosts(*factions)
    hand_to(front, front.a, IFF, Zone.HAND)
    if factions[0] == "hacan":
        front.activate("101")
    with pytest.raises(Refused, match="cannot be played now"):
        front.a.does(cardplay.play, "creuss iff")


@pytest.mark.clause("scar.2")
def test_a_scar_swallows_a_creuss_token():
    scar = next(tile.id for tile in catalog.tiles.values() if "entropic-scar" in tile.anomalies and not tile.planets)
    front = ghosts(sets="te, codex1", tiles={"201": scar})
    front.teach(front.a, "wormhole-generator-codex1")
    front.a.chooses("component", "wormhole generator", "201", "alpha")
    assert front.system("201").wormholes == []


@pytest.mark.parametrize(("where", "start", "spliced"), [(BETA, "103", True), ("201", "101", False)])
def test_the_splicer_picks_the_ship_and_only_that_one_may_sustain(where, start, spliced):
    front = ghosts()
    front.teach(front.a, "dimensional-splicer")
    front.place(front.a, "1 cruiser", start)
    front.place(front.b, "1 dreadnought, 1 carrier", where)
    front.activate(where, "1 cruiser")
    if spliced:
        front.a.chooses("carrier")
        assert "loses 1 carrier" in front.said
    assert ("Dimensional Splicer" in front.heard()) == spliced


def test_hil_colish_carries_a_delta_wormhole_for_everyone():
    front = ghosts()
    front.place(front.a, "1 flagship", "104")
    assert planets.system_view(front.game, front.system("104")).wormholes == ("delta",)
    assert linked(front, "301", "104", 1)
    front.activate("301", "1 flagship")
    assert not linked(front, "301", "104", 1)


def test_hil_colish_cannot_fetch_cargo_and_return_by_its_own_wormhole():
    front = ghosts()
    front.place(front.a, "1 flagship", BETA)
    front.place(front.a, "1 infantry", "Creuss")
    front.activate(BETA)
    assert front.is_done


def test_hil_colish_may_move_first_and_bring_the_fleet_after_it():
    front = ghosts()
    front.place(front.a, "1 flagship", "104")
    front.place(front.a, "1 carrier", "301")
    front.activate("000")
    assert len(front.a.options) == 1
    front.a.chooses("move the flagship first", "1 carrier")
    assert front.units(front.a, "000") == "1 flagship and 1 carrier"


@pytest.mark.parametrize(("die", "arrived"), [(4, "1 flagship and 1 carrier"), (3, "nothing")])
def test_the_ships_that_follow_hil_colish_are_named_before_it_rolls_for_a_rift(rolls, die, arrived):
    front = ghosts(tiles={"104": "41"})
    front.place(front.a, "1 flagship", "104")
    front.place(front.a, "1 carrier, 1 cruiser", "301")
    front.activate("000", "move the flagship first")
    assert "rolls" not in front.heard()
    rolls(die)
    front.a.chooses("1 carrier")
    assert front.units(front.a, "000") == arrived and front.is_done
    assert ("no longer has a way there" in front.heard()) == (die == 3)


def test_a_ship_that_is_named_must_follow_through_the_rift_when_hil_colish_is_lost(rolls):
    front = ghosts(tiles={"101": "41"})
    front.place(front.a, "1 flagship", "101")
    front.place(front.a, "1 cruiser", "301")
    rolls(1, 4)
    front.activate("000", "move the flagship first", "1 cruiser")
    assert front.units(front.a, "000") == "1 cruiser"


@pytest.mark.parametrize(("answer", "arrived"), [("no other ship", "1 flagship"), (None, "nothing")])
def test_hil_colish_may_go_alone_and_skipping_the_question_moves_nothing(answer, arrived):
    front = ghosts()
    front.place(front.a, "1 flagship", "104")
    front.place(front.a, "1 carrier", "301")
    front.activate("000", "move the flagship first")
    front.a.chooses(answer) if answer else front.skip()
    assert (front.units(front.a, "000"), front.topics) == (arrived, {0: "end" if answer else "ships"})


def test_icarus_drive_trades_a_mech_for_a_wormhole_but_too_late_for_the_agent():
    front = ghosts(sets="pok")
    front.place(front.a, "2 mech", "Tar'mann")
    front.place(front.a, "1 carrier", ALPHA)
    front.activate("104", "mech", "alpha", "no more")
    assert front.units(front.a, "Tar'mann") == "1 mech"
    assert front.topics == {0: "ships"}


@pytest.mark.parametrize(("target", "asked"), [("101", False), ("104", True)])
def test_icarus_drive_holds_up_only_an_action_that_it_could_bear_on(target, asked):
    front = ghosts("hacan", "creuss", "yin", sets="pok")
    front.place(front.b, "1 mech", "Tar'mann")
    front.activate(target)
    assert bool(front.b.asked) == asked


def test_the_agent_links_a_wormhole_system_to_all_others_for_one_action():
    front = ghosts("hacan", "creuss", "yin", sets="pok")
    hand_to(front, front.c, AGENT)
    front.place(front.a, "1 carrier", ALPHA)
    front.activate(BETA)
    front.c.chooses("emissary taivra")
    assert linked(front, "307", BETA, 0)  # the gate's delta
    front.a.chooses("1 carrier")
    assert front.units(front.a, BETA) == "1 carrier" and front.game.cards[AGENT].exhausted
    assert not linked(front, ALPHA, BETA, 0)


def test_the_agent_is_offered_on_its_holders_own_activation():
    front = ghosts("hacan", "creuss", "yin", sets="pok")
    hand_to(front, front.a, AGENT)
    front.place(front.a, "1 carrier", ALPHA)
    front.activate(BETA, "emissary taivra", "1 carrier")
    assert front.units(front.a, BETA) == "1 carrier"


@pytest.mark.parametrize(("start", "target"), [("103", BETA), (ALPHA, "307")])
def test_the_agent_is_not_asked_about_a_delta_or_when_it_would_help_nobody(start, target):
    front = ghosts("hacan", "creuss", "yin", sets="pok")
    front.place(front.a, "1 carrier", start)
    front.activate(target)
    assert not front.b.asked


@pytest.mark.parametrize(("cargo", "fighters"), [(0, 2), (4, 1), (5, 0)])
def test_the_commander_gives_a_fighter_for_each_ship_with_capacity_while_there_is_room(cargo, fighters):
    front = ghosts("hacan", "sol", "yin", sets="pok", tiles={BETA: "39"})
    alliance_cards.give(front.game, "ghosts-of-creuss", 0)
    front.place(front.a, f"1 carrier, 1 dreadnought, 1 destroyer, {cargo} infantry", ALPHA)
    front.activate(BETA, "1 carrier, 1 dreadnought, 1 destroyer")
    while front.a.asked.topic == "route":
        front.a.accepts()
    if cargo:
        front.a.chooses(f"{cargo} infantry")
    assert len(units.owned(front.game, 0, "fighter")) == fighters


def test_the_move_that_unlocks_the_commander_earns_nothing():
    front = ghosts(sets="pok", tiles={BETA: "40", "209": "39"})
    front.game.cards[AGENT].exhausted = True
    front.place(front.a, "2 carrier", ALPHA)
    front.place(front.a, "1 destroyer", "209")
    front.activate(BETA)
    assert front.zone(COMMANDER) is Zone.LOCKED
    front.a.chooses("1 carrier")
    assert front.zone(COMMANDER) is Zone.PLAY
    assert front.units(front.a, BETA) == "1 carrier"


def test_the_hero_swaps_two_systems_with_all_that_is_in_them():
    front = ghosts("hacan", "creuss", "yin", sets="pok")
    hand_to(front, front.a, HERO)
    front.place(front.a, "1 cruiser", "101")
    front.place(front.b, "1 carrier", BETA)
    front.a.chooses("component", "riftwalker")
    assert sorted(label[:3] for label in front.a.options) == ["101", BETA, "307", ALPHA]
    front.a.chooses("101", BETA)
    assert (front.units(front.a, BETA), front.units(front.b, "101")) == ("1 cruiser", "1 carrier")
    assert front.zone(HERO) is Zone.PURGED


def test_particle_synthesis_produces_and_discounts_for_each_wormhole():
    front = ghosts(sets="te")
    hand_to(front, front.a, "breakthroughs:particle-synthesis")
    front.place(front.a, "1 flagship", "103")
    front.planet("Creuss").exhausted = True
    front.activate(BETA, "1 flagship")
    assert front.a.asked.most == 2  # the beta, and the flagship's delta
    front.a.chooses("2 destroyer")
    assert front.units(front.a, BETA) == "1 flagship and 2 destroyers"


def test_icarus_drive_is_offered_when_it_would_open_a_way_for_another_player():
    front = ghosts("hacan", "creuss", "yin", sets="pok")
    front.place(front.b, "1 mech", "Wellon")
    front.place(front.a, "1 carrier", "101")
    front.game.cards[AGENT].exhausted = True
    front.activate(BETA)
    front.b.chooses("mech", "beta")
    assert front.topics == {0: "ships"}


def test_entering_an_ion_storm_by_entanglement_flips_it():
    front = ghosts(sets="pok")
    front.game.cards[AGENT].exhausted = True
    cards.put(front.game, discoveries.storm.face, Zone.PLAY)
    storm = front.game.memory(discoveries.IonStorm)
    storm.system, storm.side, front.system("209").wormholes = front.system("209").id, "alpha", ["alpha"]
    front.place(front.a, "1 carrier", BETA)
    front.activate("209", "1 carrier")
    assert front.system("209").wormholes == ["beta"]
