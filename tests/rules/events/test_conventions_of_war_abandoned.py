import pytest

from rules.commands import editing, playing
from rules.core import elimination, facts, galaxy, planets, units
from rules.core.control import GainControl
from rules.engine import cards, runner
from rules.engine.state import Zone
from tests.support.table import Table
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
clause = pytest.mark.clause
HIT = 10
EVENT = "conventions-of-war-abandoned"
X_89 = "x-89-bacterial-weapon"


def armed(system, printing=X_89, events=EVENT, **choices):
    table = Front("hacan", "sol", "xxcha", events=events, **choices)
    table.teach(table.a, printing)
    table.place(table.a, "dreadnought", system)
    return table


def purge(table, planet):
    table.a.chooses("component", "purge a planet", planet)


@clause("conventions-of-war-abandoned.1")
@pytest.mark.parametrize(("printing", "left"), [(X_89, "4 infantry"), (f"{X_89}-codex4", "1 infantry")])
def test_a_bombardment_hit_is_three_or_with_the_newest_x_89_six(rolls, printing, left):
    table = armed("104", printing)
    table.place(table.b, "7 infantry", "Tar'mann")
    rolls(HIT)
    table.activate("104", "Tar'mann")
    assert table.units(table.b, "Tar'mann") == left


@clause("conventions-of-war-abandoned.1")
def test_sustain_damage_absorbs_one_of_the_three(rolls):
    table = armed("104", sets="pok")
    table.place(table.b, "mech, 3 infantry", "Tar'mann")
    rolls(HIT)
    table.activate("104", "Tar'mann")
    table.b.chooses("sustain mech, 2 infantry")
    assert table.units(table.b, "Tar'mann") == "1 mech and 1 infantry"


@clause("conventions-of-war-abandoned.2", "events.2")
@pytest.mark.parametrize("printing", [X_89, f"{X_89}-codex1", f"{X_89}-codex4"])
def test_any_x_89_purges_a_planet_in_range_whatever_shields_it(printing):
    table = armed("104", printing, sets="pok", tiles={"104": "65"})
    table.place(table.b, "pds, infantry", "Primor")
    cards.put(table.game, "explorations:dyson-sphere", Zone.ATTACHED, at="primor")
    table.a.chooses("component", "purge a planet")
    assert table.a.options == ["Primor"]
    table.a.chooses("Primor")
    assert (list(table.game.purged), units.owned(table.game, 1)) == (["primor"], [])
    assert table.zone("planets:primor") is table.zone("explorations:dyson-sphere") is Zone.PURGED
    assert "Purged planets: Primor" in table.view().notes
    assert table.a.view.technologies[-1].exhausted
    assert table.is_done


@clause("conventions-of-war-abandoned.2")
def test_it_needs_x_89_and_a_planet_that_is_no_station():
    table = Front(events=EVENT, sets="all", tiles={"104": "117"})
    table.place(table.a, "dreadnought", "104")
    table.a.chooses("component")
    assert "You need X-89" in refusal(table.a, "purge a planet")
    table.teach(table.a, f"{X_89}-codex4")
    assert "No planet shares a system" in refusal(table.a, "purge a planet")


@clause("conventions-of-war-abandoned.2", "scar.1")
def test_a_unit_in_an_entropic_scar_still_has_the_bombardment_that_it_cannot_use():
    table = armed("104", sets="all", tiles={"104": "116"})
    purge(table, "Lemox")
    assert list(table.game.purged) == ["lemox"]


def test_a_planet_that_an_edit_brings_back_is_no_longer_listed():
    table = armed("101")
    purge(table, "Wellon")
    table.a.does(editing.planet, "Wellon", system="101")
    assert "Purged" not in "".join(table.view().notes)


@clause("conventions-of-war-abandoned.2")
def test_purging_mecatol_rex_removes_the_custodians_for_no_point():
    table = armed("000")
    purge(table, "Mecatol Rex")
    assert (table.game.custodians, table.a.points) == (False, 0)
    assert galaxy.mecatol_system(table.game) == table.system("000").id


@clause("conventions-of-war-abandoned.2")
def test_purging_styx_costs_its_holder_the_point():
    table = armed("104", sets="all")
    styx = galaxy.add_planet(table.game, "styx", table.system("104"))
    table.move(None, lambda game: runner.open_track(game, None, [GainControl(1, styx.id)]))
    assert table.b.points == 1
    purge(table, "Styx")
    assert table.b.points == 0


@clause("conventions-of-war-abandoned.3")
@pytest.mark.parametrize(("home", "planet", "seating"), [("307", "Jord", [0, 2]), ("313", "Archon Ren", [0, 1, 2])])
def test_losing_the_last_home_planet_eliminates_whatever_else_is_held(home, planet, seating):
    table = armed(home)
    table.place(table.b, "space dock, infantry", "Wellon")
    purge(table, planet)
    assert table.game.seating == seating
    assert table.is_done


@clause("conventions-of-war-abandoned.3")
def test_a_player_can_eliminate_themselves_and_play_goes_on():
    table = Front("sol", "hacan", "xxcha", events=EVENT)
    table.teach(table.a, X_89)
    table.place(table.a, "dreadnought", "301")
    table.place(table.a, "infantry", "Wellon")
    purge(table, "Jord")
    assert (table.game.seating, table.topics) == ([1, 2], {1: "turn"})


@clause("conventions-of-war-abandoned.3", "alliance.16")
def test_an_ally_with_a_planet_keeps_the_homeless_in_the_game():
    table = armed("307")
    table.state(table.b).ally, table.state(table.c).ally = 2, 1
    table.place(table.b, "infantry", "Wellon")
    purge(table, "Jord")
    assert table.game.seating == [0, 1, 2]
    for planet in planets.controlled(table.game, 2):
        planet.controller = None
    assert elimination.is_out(table.game, 1)


@clause("wild-wild-galaxy.10", "conventions-of-war-abandoned.3")
@pytest.mark.parametrize(
    ("events", "seating"), [("wild-wild-galaxy", [0, 1, 2]), (f"wild-wild-galaxy, {EVENT}", [0, 2])]
)
def test_stellar_converter_takes_a_home_planet_in_a_wild_galaxy(events, seating):
    table = armed("205", events=events, sets="pok")
    table.place(table.b, "infantry", "Wellon")
    table.a.gets("stellar converter")
    table.a.chooses("component", "stellar converter", "Jord", "end")
    assert (list(table.game.purged), table.game.seating) == (["jord"], seating)
    assert facts.holds_home(table.game, 1)  # with no home planet left, public objectives can still be scored


@clause("wild-wild-galaxy.10", "conventions-of-war-abandoned.3")
@pytest.mark.parametrize(
    ("events", "seating"), [("wild-wild-galaxy", [0, 1, 2]), (f"wild-wild-galaxy, {EVENT}", [0, 2])]
)
def test_nova_seed_takes_a_home_system_in_a_wild_galaxy(events, seating):
    table = Front("muaat", "hacan", "yin", events=events, sets="pok")
    table.game.cards["leaders:adjudicator-baal"].zone = Zone.PLAY
    table.place(table.a, "war sun", "205")
    table.place(table.b, "infantry", "Wellon")
    table.activate("307", "war sun", "nova seed")
    home = galaxy.home_of(table.game, 1)
    assert (galaxy.anomalies(home), table.game.seating) == (("supernova",), seating)
    assert facts.holds_home(table.game, 1)


@clause("conventions-of-war-abandoned.3")
def test_the_silver_flame_eliminates_the_player_that_it_burns(rolls):
    table = armed("104", sets="all")
    table.place(table.a, "infantry", "Wellon")
    table.a.gets("silver flame")
    rolls(1)
    table.a.chooses("component", "silver flame")
    table.play_until("turn")
    assert table.game.seating == [1, 2]


@clause("conventions-of-war-abandoned.2", "conventions-of-war-abandoned.3")
@pytest.mark.parametrize(("sol", "suspects"), [("sol", ["Sol (p1)"]), ("?sol", ["p1"])])
def test_a_companion_game_purges_on_the_players_word_and_confirms_an_elimination(sol, suspects):
    table = Table("hacan", sol, "xxcha", "yin", events=EVENT)
    table.hacan.does(playing.act, "x-89")
    table.hacan.chooses("Jord")
    assert table.hacan.options == suspects
    table.yin.does(playing.act, "record")
    table.yin.chooses("Archon Ren")
    assert table.view().notes == ["Purged planets: Jord and Archon Ren"]
    table.xxcha.chooses(suspects[0])
    assert table.game.seating == [0, 2, 3]


@clause("conventions-of-war-abandoned.3")
def test_a_companion_firmament_may_have_turned_their_home_over_unannounced():
    table = Table("hacan", "firmament", "xxcha", events=EVENT, sets="all")
    for planet in ("Cronos Hollow", "Tallin Hollow"):
        table.hacan.does(playing.act, "record")
        table.hacan.chooses(planet)
    assert table.firmament.options == ["Firmament (p1)"]


@clause("conventions-of-war-abandoned.3")
def test_a_companion_map_with_a_blank_home_still_lets_its_planets_be_purged():
    table = Table("hacan", "?sol", "xxcha", "yin", events=EVENT, map="rulebook", sets="base")
    table.hacan.does(playing.act, "x-89")
    table.hacan.chooses("Jord")
    assert table.hacan.options == ["p1"]
