"""The expedition, breakthroughs and the Fracture."""

import pytest

from rules import catalog
from rules.commands import editing, playing
from rules.core import (
    action_cards,
    adjacency,
    decks,
    galaxy,
    objectives,
    research,
    scoring,
    technology,
    thunders_edge,
    units,
)
from rules.core.control import GainControl, set_controller
from rules.core.thunders_edge import breakthroughs, edits, fracture
from rules.core.thunders_edge.expedition import SLICES, Expedition
from rules.engine import answers, cards
from rules.engine.errors import Refused
from rules.engine.state import NEUTRAL, Zone
from tests.support.board import Board
from tests.support.table import Table

CLAIM = "Claim an expedition slice"
SECRET = "objectives:become-a-martyr"


def board(*factions, **choices):
    return Board(*factions, sets="base,te", **choices)


def begins(player, entry, *args):
    player.does(lambda game, seat: answers.begin(game, seat, entry(game, seat, *args)))


def takes(player, planet):
    player.does(lambda game, seat: answers.begin(game, seat, [GainControl(seat, planet)]))


def acts(table, player):
    """An action in which nothing happens, up to the end of the turn."""
    empty = next(s for s in ("201", "205", "209") if player.seat not in table.system(s).tokens)
    player.chooses("tactical", empty)
    table.play_until("end")


def next_turn(table, player):
    player.chooses("end")
    while not player.asked:
        other = table.awaited[0]
        acts(table, other)
        other.chooses("end")


def claims(table, player, roll=5):
    table.state(player).goods = 3
    acts(table, player)
    table.next_roll(roll)
    player.chooses(CLAIM, "3 trade goods")


def ingresses(table):
    return sorted(system.hex.label for system in table.game.systems.values() if system.ingress)


def with_fracture(**choices):
    table = board(**choices)
    begins(table.sol, edits.bring_in_fracture, 0)
    while table.sol.asked.topic == "ingresses":
        table.sol.accepts()
    return table


def part(table, number):
    return next(system for system in table.game.systems.values() if system.tile == f"fracture-{number}")


def claimed(table):
    return table.game.recall(Expedition).claimed


@pytest.mark.clause("expedition.1")
def test_a_slice_is_offered_only_at_the_end_of_a_turn_to_one_who_can_pay():
    table = board()
    table.state(table.sol).goods = 3
    with pytest.raises(Refused):
        table.sol.does(playing.act, CLAIM)
    table.state(table.sol).goods = 0
    acts(table, table.sol)
    assert CLAIM not in table.sol.options
    table.state(table.sol).goods = table.state(table.hacan).goods = 3
    assert CLAIM in table.sol.options
    with pytest.raises(Refused):
        table.hacan.does(playing.act, CLAIM)


@pytest.mark.clause("expedition.1")
@pytest.mark.parametrize(("price", "left"), [("5 resources", 3), ("5 influence", 1)])
def test_a_slice_is_paid_for_with_planets_and_goods(price, left):
    table = board()
    table.state(table.sol).goods = 4
    acts(table, table.sol)
    table.sol.chooses(CLAIM, price, "back")
    assert not claimed(table)
    table.next_roll(5)
    table.sol.chooses(CLAIM, price)
    table.sol.accepts()
    assert (table.planet("Jord").exhausted, table.state(table.sol).goods) == (True, left)
    assert list(claimed(table).values()) == [0]


@pytest.mark.clause("expedition.1")
def test_a_slice_for_two_action_cards_shows_only_those_discarded():
    table = board()
    table.deal(table.sol, "action-cards:bribery", "action-cards:uprising", "action-cards:plague")
    acts(table, table.sol)
    table.sol.chooses(CLAIM, "2 action cards", "bribery, plague")
    assert [card.name for card in action_cards.hand(table.game, 0)] == ["Uprising"]
    assert claimed(table) == {"cards": 0}
    assert "Uprising" not in table.heard(1)


@pytest.mark.clause("expedition.1")
def test_a_secret_objective_is_discarded_unseen():
    table = board()
    table.deal(table.sol, secret := "objectives:unveil-flagship")
    acts(table, table.sol)
    table.sol.chooses(CLAIM, "secret", "unveil flagship")
    assert (table.zone(secret), claimed(table)) == (None, {"secret": 0})
    assert "Unveil" not in table.heard(1)


@pytest.mark.clause("expedition.1")
def test_a_slice_for_a_ready_planet_with_a_specialty():
    table = board()
    for name in ("Wellon", "Thibah", "Saudor"):
        set_controller(table.game, table.planet(name), 0)
    table.planet("Thibah").exhausted = True
    acts(table, table.sol)
    table.sol.chooses(CLAIM, "specialty")
    assert table.sol.options == ["Wellon"]
    table.sol.accepts()
    assert table.planet("Wellon").exhausted
    assert claimed(table) == {"specialty": 0}


@pytest.mark.clause("expedition.2", "breakthrough.1")
def test_each_slice_goes_once_and_a_player_claims_one_a_turn():
    table = board()
    assert not breakthroughs.has(table.game, 0)
    technologies = technology.owned(table.game, 0)
    claims(table, table.sol)
    assert table.zone("breakthroughs:bellum-gloriosum") is Zone.PLAY
    assert (table.state(table.sol).goods, technology.owned(table.game, 0)) == (0, technologies)
    left, _, taken = thunders_edge.status_lines(table.game)[0].partition(". ")
    assert ("2 action cards" in left, "3 trade goods" in left, taken) == (
        True,
        False,
        "Sol (p0) claimed 3 trade goods.",
    )
    table.state(table.sol).goods = 9
    assert CLAIM not in table.sol.options
    next_turn(table, table.sol)
    acts(table, table.sol)
    table.sol.chooses(CLAIM)
    with pytest.raises(Refused, match="has claimed that slice"):
        table.sol.chooses("3 trade goods")
    table.sol.chooses("5 resources")
    table.sol.accepts()
    assert claimed(table) == {"goods": 0, "resources": 0}
    assert "rolls" not in table.said


def test_a_slice_can_be_claimed_by_name_and_on_the_turn_of_passing():
    table = board()
    table.state(table.sol).goods = 3
    for card in cards.held(table.game, 0, "strategy-cards"):
        card.exhausted = True
    table.sol.chooses("pass")
    table.next_roll(5)
    table.sol.does(playing.act, CLAIM)
    table.sol.chooses("3 trade goods")
    assert claimed(table) == {"goods": 0}
    assert table.hacan.asked.topic == "turn"


def last_slice(table, *others, roll=5):
    table.game.memory(Expedition).claimed = dict(zip((id for id in SLICES if id != "goods"), others, strict=True))
    claims(table, table.sol, roll)


@pytest.mark.clause("expedition.3", "expedition.4", "expedition.5", "fracture.11")
def test_the_sixth_slice_places_thunders_edge_for_whoever_claimed_most():
    table = with_fracture(tiles={"202": "43", "203": "39", "204": "41"})
    table.system("205").frontier = True
    last_slice(table, 1, 1, 1, 2, 0)
    for where, why in (("101", "a planet"), ("202", "supernova"), ("203", "wormhole"), (part(table, 3).id, "Fracture")):
        with pytest.raises(Refused, match=why):
            table.sol.chooses(where)
    assert "204 (gravity rift)" in table.sol.options
    table.sol.chooses("205")
    planet = table.planet("Thunder's Edge")
    assert (planet.controller, table.units(table.hacan, "Thunder's Edge")) == (1, "3 infantry")
    assert table.system("205").frontier
    assert breakthroughs.has(table.game, 1)
    assert thunders_edge.status_lines(table.game)[0] == "**The expedition** is complete."


@pytest.mark.clause("expedition.4", "fracture.6")
def test_the_placer_breaks_a_tie_and_a_later_fracture_opens_at_thunders_edge():
    table = board()
    last_slice(table, 1, 1, 2, 2, 0)
    table.sol.chooses("205")
    assert len(table.sol.options) == 3
    table.next_roll(10)
    table.sol.chooses("xxcha")
    assert table.units(table.xxcha, "Thunder's Edge") == "2 infantry"
    assert ingresses(table) == ["101", "104", "202", "205", "207"]


def test_the_roll_for_the_sixth_slice_comes_before_the_planet_is_placed():
    table = board()
    last_slice(table, 1, 1, 1, 2, 2, roll=1)
    assert "000" in ingresses(table)
    assert table.sol.asked.topic == "system"


def test_with_no_legal_system_thunders_edge_is_not_placed():
    table = board(tiles={"201": "39", "205": "40", "209": "43", "312": "59", "314": "60"})
    for system in [system for system in galaxy.systems(table.game) if system.tile in ("49", "50")]:
        galaxy.remove(table.game, system)
    last_slice(table, 1, 1, 1, 2, 2)
    assert "is not placed" in table.said
    assert table.sol.asked.topic == "end"


def with_jupiter_brain():
    table = board()
    set_controller(table.game, galaxy.add_planet(table.game, "thunders-edge", table.system("209")), 0)
    return table


@pytest.mark.clause("expedition.5")
@pytest.mark.parametrize("by_name", [False, True])
def test_jupiter_brain_gives_one_more_action(by_name):
    table = with_jupiter_brain()
    acts(table, table.sol)
    table.sol.does(playing.act, "jupiter brain") if by_name else table.sol.chooses("jupiter brain")
    assert "Pass" not in table.sol.options
    acts(table, table.sol)
    assert table.sheet(table.sol)[0] == 1
    with pytest.raises(Refused, match="exhausted"):
        table.sol.chooses("jupiter brain")
    table.sol.chooses("end")
    assert table.hacan.asked.topic == "turn"


def test_the_extra_action_can_be_forgone_and_is_not_for_one_who_has_passed():
    table = with_jupiter_brain()
    acts(table, table.sol)
    table.state(table.sol).passed = True
    assert not any("Jupiter" in label for label in table.sol.options)
    table.state(table.sol).passed = False
    table.sol.chooses("jupiter brain", "nothing", "end")
    assert not table.state(table.sol).passed
    assert table.hacan.asked.topic == "turn"


@pytest.mark.clause("te.3")
def test_the_galactic_council_swaps_a_secret_objective():
    table = board()
    rex = table.game.planets[table.game.mecatol]
    assert table.game.systems[rex.system].tile == "112"
    set_controller(table.game, rex, 0)
    table.deal(table.sol, SECRET)
    with pytest.raises(Refused):
        table.sol.does(playing.act, "galactic council")
    acts(table, table.sol)
    cards.put(table.game, "objectives:gather-a-mighty-fleet", Zone.TOP)
    table.sol.chooses("galactic council", "become a martyr")
    assert [card.name for card in scoring.secrets(table.game, 0)] == ["Gather a Mighty Fleet"]
    assert table.game.cards["planets:mecatol-rex-te"].exhausted
    assert "Martyr" not in table.heard(1)
    assert "Mighty" not in table.heard(1)


@pytest.mark.clause("fracture.2")
@pytest.mark.parametrize(("roll", "enters"), [(1, True), (2, False), (9, False), (10, True)])
def test_a_breakthrough_brings_in_the_fracture_on_a_1_or_a_10(roll, enters):
    table = board()
    claims(table, table.sol, roll)
    assert fracture.in_play(table.game) is enters
    assert ("is in play" in thunders_edge.status_lines(table.game)[1]) is enters


def test_nobody_rolls_once_the_fracture_is_in_play():
    table = with_fracture()
    begins(table.sol, edits.gain_breakthrough, 1)
    assert breakthroughs.has(table.game, 1)
    assert "rolls" not in table.said
    for entry, refusal in ((edits.gain_breakthrough, "already"), (edits.bring_in_fracture, "in play already")):
        with pytest.raises(Refused, match=refusal):
            begins(table.sol, entry, 1)


@pytest.mark.clause("fracture.1", "fracture.8")
def test_the_fracture_is_a_guarded_chain_that_touches_no_other_tile():
    table = with_fracture()
    chain = [part(table, number) for number in range(1, 8)]
    assert [units.describe(units.ships(table.game, system.id, NEUTRAL)) for system in chain] == [
        "2 cruisers", "nothing", "nothing", "2 dreadnoughts and 1 destroyer", "nothing", "nothing",
        "1 carrier and 4 fighters",
    ]  # fmt: skip
    guards = [table.units("neutral", name) for name in ("Cocytus", "Styx", "Lethe", "Phlegethon")]
    assert guards == ["2 infantry", "3 infantry", "1 infantry", "1 infantry"]
    for place in (0, 2, 3, 4, 6):
        beside = {system.id for n, system in enumerate(chain) if abs(n - place) == 1}
        assert set(adjacency.adjacent(table.game, chain[place].id)) == beside
    assert not any(system.frontier for system in chain)


@pytest.mark.clause("fracture.4", "fracture.6")
def test_ingresses_follow_the_two_synergy_colours():
    table = board(tiles={"203": "97", "204": "105"})  # four green systems and two yellow
    claims(table, table.sol, 1)
    assert (len(table.sol.options), table.sol.asked.least, table.sol.asked.most) == (4, 3, 3)
    table.sol.chooses("104, 203, 204")
    assert ingresses(table) == ["000", "101", "104", "203", "204", "207"]


@pytest.mark.clause("fracture.5")
def test_nekro_places_one_ingress_for_each_colour_in_different_systems():
    # The only red specialty shares its planet with a yellow one.
    table = board("nekro", "hacan", "xxcha", tiles={"106": "101", "306": "25", "211": "59", "207": "107"})
    for planet in [planet for planet in table.game.planets.values() if planet.card == "meer"]:
        galaxy.remove(table.game, table.game.systems[planet.system])
    claims(table, table.nekro, 1)
    table.nekro.chooses("104")
    with pytest.raises(Refused, match="another colour needs it"):
        table.nekro.chooses("106")
    table.nekro.chooses("101", "103")
    assert ingresses(table) == ["000", "101", "103", "104", "106"]


@pytest.mark.clause("fracture.7")
def test_ingresses_lead_to_both_egresses_and_not_to_each_other():
    table = with_fracture()
    ways, egresses = [table.system(label).id for label in ingresses(table)], [part(table, 2).id, part(table, 6).id]
    links = adjacency.links(table.game)
    assert all(links[way][egress] == links[egress][way] == ("ingress",) for way in ways for egress in egresses)
    assert table.system("104").id not in links[table.system("101").id]
    assert egresses[1] not in links[egresses[0]]
    table.place(table.sol, "1 cruiser", "101")
    table.sol.chooses("tactical", part(table, 3).id, "cruiser")
    assert units.describe(units.ships(table.game, part(table, 3).id)) == "1 cruiser"


@pytest.mark.clause("fracture.9", "fracture.10")
def test_styx_gives_its_first_conqueror_a_relic_and_its_holder_a_point():
    table = with_fracture()
    table.leave_only(decks.RELICS, "the-triad", "heart-of-ixth")
    styx = part(table, 4).id
    table.game.units = {id: unit for id, unit in table.game.units.items() if unit.system != styx}
    for model in ("carrier", "infantry"):
        units.add(table.game, 0, model, styx)
    table.sol.chooses("tactical", styx)
    table.play_until("end")
    assert (len(table.sol.relics), table.sol.points) == (1, 1)
    takes(table.hacan, "styx")
    assert (table.hacan.relics, table.hacan.points, table.sol.points) == ([], 1, 0)


def can_research(table, name):
    return name in [option.label for option in research.ChooseResearch(0).prompt(table.game, 0).options]


@pytest.mark.clause("breakthrough.2", "breakthrough.3", "breakthrough.4")
def test_synergy_lets_each_technology_count_as_either_colour_even_when_exhausted():
    table = board()  # Sol has one green technology and one blue
    assert not can_research(table, "Graviton Laser System")
    claims(table, table.sol)
    table.game.cards["breakthroughs:bellum-gloriosum"].exhausted = True
    assert can_research(table, "Graviton Laser System")  # one yellow
    assert can_research(table, "Dacxive Animators")  # one green
    assert not can_research(table, "Cruiser II")  # green, yellow and red
    table.teach(table.sol, "plasma-scoring")
    assert not can_research(table, "Cruiser II")
    table.teach(table.sol, "dacxive-animators")
    assert can_research(table, "Cruiser II")


@pytest.mark.clause("breakthrough.1")
def test_the_quantumcore_gives_a_breakthrough_and_synergy_of_every_colour():
    table = with_fracture()
    table.leave_only(decks.RELICS, "the-quantumcore")
    takes(table.sol, "cocytus")
    assert breakthroughs.has(table.game, 0)
    assert can_research(table, "Destroyer II")  # two red, from a green and a blue


def lights_the_flame(table, roll):
    table.sol.gets("silver flame")
    table.next_roll(roll)
    table.sol.chooses("component", "silver flame")


@pytest.mark.clause("fracture.3", "fracture.5")
def test_the_silver_flame_burns_a_home_and_opens_the_fracture():
    table = board()
    table.place(table.sol, "1 infantry", "Saudor")
    table.place(table.hacan, "1 cruiser", "301")
    home = table.system("301")
    lights_the_flame(table, 9)
    assert home.id not in table.game.systems
    assert ("jord" in table.game.planets, units.at(table.game, home.id)) == (False, [])
    table.play_until("end")
    assert len(ingresses(table)) == 5
    table.end_action_phase()
    table.play_until("strategy")
    assert table.game.seating == [0, 1, 2]


def test_the_silver_flame_bars_public_objectives():
    table = board()
    table.place(table.sol, "1 infantry", "Saudor")
    lights_the_flame(table, 1)
    public = objectives.public(table.game)[0].id
    assert "no more public objectives" in objectives.why_not_score(table.game, 0, public)
    assert objectives.why_not_score(table.game, 1, public) is None


def test_the_silver_flame_can_eliminate_its_user_but_a_ten_is_a_point():
    lucky, unlucky = board(), board()
    lights_the_flame(lucky, 10)
    assert (lucky.sol.points, fracture.in_play(lucky.game)) == (1, False)
    lights_the_flame(unlucky, 2)
    unlucky.play_until("turn")
    assert unlucky.game.seating == [1, 2]


def test_nothing_happens_without_the_expansion_or_in_a_companion_game():
    plain, companion = Board(), Table()
    plain.state(plain.sol).goods = 9
    acts(plain, plain.sol)
    assert plain.sol.options == ["End turn"]
    companion.sol.does(editing.relic, 1, "quantumcore", None)
    companion.hacan.does(playing.give, "quantumcore", 0)
    assert not cards.held(companion.game, 0, catalog.schema.Breakthrough.kind)
    for table in (plain, companion):
        assert thunders_edge.status_lines(table.game) == []
        with pytest.raises(Refused, match="full game with Thunder's Edge"):
            begins(table.sol, edits.bring_in_fracture, 0)
