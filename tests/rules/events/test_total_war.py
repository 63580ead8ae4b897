import pytest

from rules import Refused
from rules.commands import playing
from rules.core import planets, purging, units
from rules.core.control import GainControl, set_controller
from rules.core.units import Fate
from rules.engine import runner
from rules.engine.state import NEUTRAL
from rules.events.total_war import WarChests
from tests.support.table import Table
from tests.support.tactics import Front, rolls  # noqa: F401


def war(*, second=False, **choices):
    """Hacan, at home on Arretze, Hercant and Kamdorn, is to move against Sol."""
    board = Front("hacan", "sol", "xxcha", **{"events": "total war", **choices})
    board.game.settings.wordings += ["total-war"] * second
    return board


def happen(board, steps):
    board.move(None, lambda game: runner.open_track(game, None, steps(game)))


def take(board, player, planet):
    happen(board, lambda game: [GainControl(player.seat, board.planet(planet).id)])


def stock(board, **amounts):
    board.game.memory(WarChests).piles |= {board.planet(name).id: amount for name, amount in amounts.items()}


def on_map(board):
    seen = (planet for system in planets.board(board.game) for planet in system.planets)
    return {planet.name: marker.count for planet in seen for marker in planet.markers}


def lose_home(board):
    for name in ("Arretze", "Hercant", "Kamdorn"):
        set_controller(board.game, board.planet(name), board.xxcha.seat)


@pytest.mark.clause("total-war.1")
def test_both_sides_of_a_combat_are_paid_for_their_hits_without_a_question(rolls):  # noqa: F811
    board = war()
    board.place(board.hacan, "cruiser", "201")
    board.place(board.hacan, "infantry", "Kamdorn")
    board.place(board.sol, "carrier", "101")
    rolls(10, 10)
    board.activate("101", "cruiser")

    assert board.is_done
    assert on_map(board) == {"Kamdorn": 3, "Jord": 2}
    assert "2 on Jord, held by Sol (p1)" in " ".join(board.view().notes)
    assert (board.state(board.hacan).commodities, board.state(board.hacan).goods) == (0, 0)


@pytest.mark.clause("total-war.1")
@pytest.mark.parametrize(
    ("owner", "models", "fate", "by", "paid"),
    [
        (1, "fighter fighter infantry dreadnought", Fate.DESTROYED, 0, 7),
        (1, "flagship pds space-dock", Fate.DESTROYED, 0, 8),
        (NEUTRAL, "infantry cruiser flagship mech pds war-sun", Fate.DESTROYED, 0, 25),
        (1, "cruiser", Fate.REMOVED, 0, 0),
        (1, "cruiser", Fate.DESTROYED, None, 0),
        (1, "cruiser", Fate.DESTROYED, NEUTRAL, 0),
        (0, "cruiser", Fate.DESTROYED, 0, 0),
        (2, "cruiser", Fate.DESTROYED, 0, 0),  # an ally's
    ],
)
def test_what_units_pay(owner, models, fate, by, paid):
    board = war()
    board.state(board.hacan).ally, board.state(board.xxcha).ally = 2, 0
    for model in models.split():
        units.add(board.game, owner, model, board.system("101").id)
    happen(board, lambda game: units.losses(list(game.units.values()), fate, "a card", by))
    assert sum(on_map(board).values()) == paid


@pytest.mark.clause("total-war.1")
def test_a_player_names_their_store_and_earns_nothing_without_a_home_planet():
    board = war()
    board.place(board.xxcha, "2 infantry", "Archon Ren")
    board.hacan.does(playing.act, "choose where")  # on their own turn, which it does not use up
    board.hacan.chooses("Hercant")
    assert board.topics == {0: "turn"}
    board.xxcha.does(playing.act, "choose where")
    board.xxcha.chooses("Archon Tau")
    lose_home(board)
    for by in (board.xxcha, board.hacan):
        board.place(board.sol, "cruiser", "101")
        happen(board, lambda game, by=by: purging.destroy(game, units.owned(game, 1), "a card", by.seat))
    assert on_map(board) == {"Archon Tau": 2}
    assert "pays Hacan (p0) nothing" in board.said


@pytest.mark.clause("total-war.2")
def test_an_invader_must_carry_off_a_home_planets_commodities():
    board = war()
    stock(board, Jord=7)
    board.place(board.hacan, "infantry", "Hercant")
    take(board, board.hacan, "Jord")
    assert on_map(board) == {"Hercant": 7}


@pytest.mark.clause("total-war.2", "total-war.3")
@pytest.mark.parametrize(("still_held", "after"), [(True, {"Kamdorn": 12}), (False, {"Jord": 12})])
def test_loot_waits_unspendable_until_its_taker_has_a_home_planet(still_held, after):
    board = war()
    stock(board, Jord=12)
    lose_home(board)
    take(board, board.hacan, "Jord")
    assert on_map(board) == {"Jord": 12}
    with pytest.raises(Refused, match="you have 0"):
        board.hacan.does(playing.act, "discard 10")
    if not still_held:
        take(board, board.sol, "Jord")
    take(board, board.hacan, "Kamdorn")
    assert on_map(board) == after


@pytest.mark.clause("total-war.2")
@pytest.mark.parametrize(
    ("second", "answer", "after"), [(False, None, "Lodor"), (True, "leave", "Lodor"), (True, "kamdorn", "Kamdorn")]
)
def test_the_second_wording_loots_any_planet_and_leaves_a_choice(second, answer, after):
    board = war(second=second)
    stock(board, Lodor=4)
    take(board, board.hacan, "Lodor")
    board.hacan.chooses(*filter(None, [answer]))
    assert (on_map(board), board.topics) == ({after: 4}, {0: "turn"})


@pytest.mark.clause("total-war.3", "events.2")
def test_ten_commodities_from_any_home_planets_buy_a_point_as_the_turns_action():
    board = war()
    stock(board, Arretze=8, Hercant=5, Jord=10)
    with pytest.raises(Refused, match="needs your turn"):
        board.sol.does(playing.act, "discard 10")
    board.hacan.does(playing.act, "discard 10")
    board.hacan.chooses("6 arretze, 4 hercant")
    assert (board.hacan.points, on_map(board), board.is_done) == (1, {"Arretze": 2, "Hercant": 1, "Jord": 10}, True)
    board.hacan.chooses("end")
    board.sol.does(playing.act, "discard 10")
    assert board.sol.points == 1


def test_a_purged_planet_loses_its_commodities_and_pays_for_its_units():
    board = war()
    stock(board, Jord=9)
    board.place(board.sol, "3 infantry", "Jord")
    happen(board, lambda game: [purging.PurgePlanet("jord", "a card", 0)])
    assert list(board.game.recall(WarChests).piles.values()) == [3]


def test_a_planets_count_can_be_set_by_hand():
    board = war()
    board.sol.does(playing.act, "correct")
    board.sol.chooses("jord", 6)
    assert on_map(board) == {"Jord": 6}
    assert "By hand" in board.said


@pytest.mark.clause("total-war.1", "total-war.2", "total-war.3")
def test_a_companion_game_keeps_the_counts_on_the_players_word():
    table = Table("?sol", "?hacan", "xxcha", events="total war")
    assert "I count the commodities" in table.heard()
    table.sol.does(playing.act, "destroyed")
    table.sol.chooses(7)
    with pytest.raises(Refused, match="you have 7"):
        table.sol.does(playing.act, "discard 10")
    table.sol.does(playing.act, "correct")
    table.sol.chooses("xxcha", 6)
    table.sol.does(playing.act, "looted")
    table.sol.chooses(4)
    table.sol.does(playing.act, "discard 10")
    assert table.sol.points == 1
    assert table.view().notes == ["Total War commodities: p0 1 · Xxcha (p2) 2."]


@pytest.mark.clause("total-war.1")
@pytest.mark.parametrize(("upgrades", "paid"), [([], 12), (["prototype-war-sun-ii"], 10)])
def test_a_ship_pays_the_cost_on_its_owners_upgrade(rolls, upgrades, paid):  # noqa: F811
    board = Front("hacan", "muaat", "xxcha", events="total war")
    board.teach(board.muaat, *upgrades)
    board.place(board.hacan, "2 cruisers", "104")
    board.place(board.muaat, "war sun", "104")
    rolls(10, 10, 1, 1, 1)
    board.activate("104")
    while not board.is_done:
        board.awaited[0].accepts()
    assert sum(on_map(board).values()) == paid
