"""The Embers of Muaat: leaders, war suns and the breakthrough."""

import pytest

from rules import catalog
from rules.commands.standing import reactions
from rules.core import adjacency, alliance_cards, galaxy, scoring, units
from rules.core.tactical.transit import Leg, Move
from rules.core.thunders_edge import fracture
from rules.core.thunders_edge.breakthroughs import GainBreakthrough
from rules.engine import answers, cards
from rules.engine.rule import is_automated
from rules.engine.state import Zone
from rules.factions.muaat.leaders import ANY_TARGET
from tests.support.board import Board
from tests.support.tactics import Front

HERO, MAGMUS = "leaders:adjudicator-baal", "leaders:magmus"


def seeded(start, **choices):
    """Hacan holds Muaat's hero, and has a war sun at `start`."""
    front = Front(**{"sets": "pok", **choices})
    cards.put(front.game, HERO, Zone.PLAY, 0)
    front.teach(front.a, "war-sun")
    front.place(front.a, "1 war sun", start)
    return front


def move_war_sun(front, to):
    front.activate(to, "1 war sun")
    if front.topics == {0: "cargo"}:
        front.a.chooses("nothing")


def test_nova_seed_destroys_other_players_units_and_the_planets():
    front = seeded("201")
    front.place(front.b, "2 dreadnought", "101")
    front.place(front.b, "2 infantry", "Wellon")
    front.place("neutral", "1 cruiser", "101")
    system = front.system("101")
    system.wormholes, system.ingress, system.tokens = ["gamma"], True, [1]
    move_war_sun(front, "101")
    front.a.chooses("nova seed")

    system = front.system("101")
    assert (system.tile, system.wormholes, system.ingress, system.tokens) == ("81", [], False, [1, 0])
    assert units.describe(units.at(front.game, system.id)) == "1 war sun"
    assert ("wellon" in front.game.purged, front.zone(HERO), front.is_done) == (True, Zone.PURGED, True)


def test_the_users_ground_forces_survive_nova_seed_in_space_and_their_structures_do_not():
    front = seeded("201")
    front.place(front.a, "2 infantry, 1 pds", "Wellon")
    move_war_sun(front, "101")
    front.a.chooses("nova seed")

    assert units.describe(units.owned(front.game, 0)) == front.units(front.a, "101") == "1 war sun and 2 infantry"


@pytest.mark.parametrize(("start", "target"), [("101", "000"), ("204", "307")])
@pytest.mark.parametrize("lifted", [False, True])
def test_nova_seed_spares_homes_and_mecatol_rex_unless_a_card_lifts_that(start, target, lifted, monkeypatch):
    monkeypatch.setattr(ANY_TARGET, "base", lambda game, _: lifted)
    front = seeded(start)
    move_war_sun(front, target)

    assert ("Use Nova Seed" in front.a.options) == lifted
    if lifted:
        front.a.chooses("nova seed")
        assert front.system(target).tile == "81"
        assert galaxy.home_of(front.game, 1).id == front.system("307").id
        assert galaxy.mecatol_system(front.game) == front.system("000").id


def test_nova_seed_needs_a_war_sun_to_arrive():
    front = seeded("101")
    front.place(front.a, "1 cruiser", "201")
    front.activate("101", "1 cruiser")

    assert front.is_done


def test_a_supernova_in_the_fracture_still_touches_its_neighbours():
    front = seeded("201", sets="pok,te")
    front.move(0, lambda game: answers.begin(game, 0, [fracture.EnterFracture(0, ())]))
    front.play_until("turn")
    egress = next(each for each in front.game.systems.values() if galaxy.tile_of(each).egress)
    beside = {id for id, ways in adjacency.links(front.game)[egress.id].items() if adjacency.EDGE in ways}
    front.system("201").ingress = True
    front.activate(egress.id, "1 war sun", "nova seed")

    assert beside
    assert set(adjacency.adjacent(front.game, egress.id)) == beside


def test_producing_a_war_sun_unlocks_magmus():
    front = Front("muaat", "hacan", "yin", sets="pok")
    front.place(front.a, "1 space dock", "Muaat")
    front.state(front.a).goods = 13
    front.activate("301", "1 war sun")
    assert front.zone(MAGMUS) is Zone.LOCKED
    front.a.accepts()

    assert front.zone(MAGMUS) is Zone.PLAY


@pytest.mark.clause("events.3")
@pytest.mark.parametrize(("seat", "gained"), [(2, 1), (1, 0)])
def test_magmus_pays_whoever_has_the_ability_for_a_strategy_token(seat, gained):
    """Hacan follows Trade with no token, and so gains nothing."""
    board = Board(sets="pok", picks=("trade", "leadership", "diplomacy", "imperial", "warfare", "technology"))
    alliance_cards.give(board.game, "embers-of-muaat", seat)
    board.hacan.chooses("leadership")
    board.play_until("turn")
    board.xxcha.chooses("diplomacy")
    while not (board.hacan.asked and board.hacan.asked.topic == "follow"):
        board.awaited[0].accepts()
    board.planet("Arretze").exhausted = True
    board.hacan.chooses("follow")
    board.play_until("turn")

    assert board.heard().count("gains 1 trade good (Magmus)") == gained
    assert board.game.players[seat].goods == gained


@pytest.mark.parametrize("upgraded", [False, True])
def test_a_prototype_war_sun_bombards_through_a_planetary_shield(upgraded):
    front = Front("muaat", "hacan", "yin")
    front.teach(front.a, *["prototype-war-sun-ii"] * upgraded)
    front.place(front.a, "1 war sun", "104" if upgraded else "201")
    front.place(front.b, "1 infantry, 1 pds", "Wellon")
    front.next_roll(1)
    move_war_sun(front, "101")
    front.b.accepts()

    assert front.a.options == ["Wellon"]
    assert is_automated(units.stats(front.game, 0, "war-sun"))
    assert is_automated(catalog.technologies["prototype-war-sun-ii"])


def with_avernus(where="201"):
    front = Front("muaat", "hacan", "yin", sets="te")
    front.next_roll(5)
    front.move(0, lambda game: answers.begin(game, 0, [GainBreakthrough(0)]))
    assert "301" not in " ".join(front.a.options)
    front.a.chooses(where)
    return front


def test_stellar_genesis_places_avernus_readied_beside_a_planet():
    front = with_avernus()
    avernus = front.planet("Avernus")

    assert (avernus.system, avernus.controller, avernus.exhausted) == (front.system("201").id, 0, False)
    assert front.game.cards["planets:avernus"].holder == 0


@pytest.mark.parametrize(
    ("start", "end", "offered"),
    [("201", "101", True), ("301", "101", True), ("201", "301", False), ("000", "101", False)],
)
def test_a_war_sun_tows_avernus_with_all_that_is_on_it(start, end, offered):
    front = with_avernus()
    front.teach(front.a, "prototype-war-sun-ii")
    front.place(front.a, "1 war sun", start)
    front.place(front.a, "1 pds", "Avernus")
    move_war_sun(front, end)
    if front.a.asked.topic == "route":
        front.a.accepts()

    assert ("Bring Avernus along" in front.a.options) == offered
    if offered:
        front.a.chooses("bring")
        assert front.planet("Avernus").system == front.system(end).id
        assert front.units(front.a, "Avernus") == "1 PDS"


def test_magmus_pays_for_each_strategy_token_spent_on_an_objective():
    board = Board(sets="pok")
    alliance_cards.give(board.game, "embers-of-muaat", 0)
    bill = scoring.GOALS["objectives:lead-from-the-front"].cost(scoring.Bill(0, "an objective", [], []))
    board.sol.does(answers.begin, [bill])
    board.sol.chooses("2 strategy, 1 tactic")

    assert (board.sheet(board.sol), board.state(board.sol).goods) == ((2, 3, 0), 2)


def test_nova_seed_may_follow_a_retreat():
    front = seeded("101")
    leg = Leg(list(front.game.units), [front.system("101").id, front.system("102").id])
    front.a.does(answers.begin, [Move(0, front.system("102").id, [leg], retreat=True)])
    front.a.chooses("nova seed")

    assert front.system("102").tile == "81"


def test_an_order_to_use_nova_seed_always_spares_its_holders_planets():
    front = seeded("201")
    front.place(front.a, "infantry", "Wellon")
    front.a.does(reactions.set_use, HERO, reactions.ALWAYS)
    move_war_sun(front, "101")
    assert front.is_done and front.zone(HERO) is Zone.PLAY
