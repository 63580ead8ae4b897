"""Cases that other tools for this game have got wrong, and that no test of a single card covers."""

from rules.commands import playing
from rules.core import galaxy, planets
from tests.support.battles import HIT, MISS, facing, left
from tests.support.board import THREE_PLAYER_MAP, Board
from tests.support.liberation import Liberation
from tests.support.tactics import Front, rolls  # noqa: F401


def test_jord_is_an_ordinary_planet_to_take_when_sol_is_a_minor_faction():
    spaces = THREE_PLAYER_MAP.split()
    spaces[8], spaces[12], spaces[16] = "1", "6", "7"  # between the homes
    table = Front(sets="all", map=" ".join(spaces), events="minor factions")
    table.place(table.a, "carrier, infantry", "203")
    table.activate("203", "infantry")
    assert table.planet("Jord").controller == 0 and not planets.is_home(table.game, table.planet("Jord"))


def test_the_map_keeps_nothing_of_a_shielded_planet_that_is_converted():
    table = Front(sets="pok")
    table.a.gets("stellar converter")
    table.place(table.a, "dreadnought", "000")
    table.place(table.b, "pds", "Wellon")
    assert "pds" in repr(planets.system_view(table.game, table.system("101")))
    table.a.does(playing.use_relic, "stellar converter", "wellon")
    assert "pds" not in repr(planets.system_view(table.game, table.system("101")))


def test_a_saturn_engine_cannot_sustain_in_a_scar(rolls):  # noqa: F811
    table = facing("cruiser", "cruiser", "titans", "yssaril", "yin", sets="pok te", tiles={"104": "116"})
    table.teach(table.a, "saturn-engine-ii")
    table.game.cards["leaders:tellurian"].exhausted = True
    rolls(MISS, HIT)
    table.activate("104")
    assert left(table) == ("nothing", "1 cruiser")


def test_the_string_of_a_random_map_for_four_has_each_tile_once():
    board = Board("sol", "hacan", "xxcha", "yin", map="random", picks=None)
    written = str(galaxy.map_string(board.game)).split()
    placed = [system.tile for system in board.game.systems.values() if system.tile != "18" and not system.home]
    homes = {system.tile for system in board.game.systems.values() if system.home}
    assert sorted(word for word in written if word not in {"0", "-1", "{18}", *homes}) == sorted(set(placed))


def test_both_allies_are_named_as_winners():
    table = Liberation()
    table.score(table.sol, 12)
    table.score(table.xxcha, 10)
    assert sorted(table.view().winners) == sorted(table.game.name(seat) for seat in (0, 2))
    assert "win the game" in table.heard()
