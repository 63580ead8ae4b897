"""Action cards that are played after an activation, or after ships arrive."""

# ruff: noqa: F811
import pytest

from rules.core import adjacency, units
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

HIT, MISS = 10, 1


def holding(who, *ids, **choices):
    table = Front(**{"sets": "all", **choices})
    table.deal(getattr(table, who), *(f"action-cards:{id}" for id in ids))
    return table


def test_in_the_silence_of_space_frees_the_ships_of_one_system():
    table = holding("a", "in-the-silence-of-space")
    table.place(table.a, "cruiser", "301")
    table.place(table.a, "destroyer", "318")
    for system in ("201", "212"):
        table.place(table.b, "destroyer", system)
    table.activate("101", "In The Silence Of Space from 301")
    assert "block the way" in refusal(table.a, "destroyer")
    table.a.chooses("cruiser")
    assert table.units(table.a, "101") == "1 cruiser"


@pytest.mark.parametrize(
    "id", ["in-the-silence-of-space", "nav-suite", "solar-flare", "upgrade", "rally", "harness-energy"]
)
def test_a_card_that_could_do_nothing_is_not_offered(id):
    table = holding("a", id)
    table.place(table.a, "cruiser", "301")
    table.activate("101")
    assert table.topics == {0: "ships"}


@pytest.mark.parametrize(("tile", "banned"), [("40", False), ("40", True), ("39", True)])
def test_lost_star_chart_joins_wormholes_for_one_action(tile, banned):
    table = holding("a", "lost-star-chart", tiles={"209": tile})
    if banned:
        cards.put(table.game, "agendas:enforced-travel-ban", Zone.PLAY)
    table.place(table.a, "carrier", "318")
    table.activate("209", "Play Lost Star Chart", "carrier")
    assert table.units(table.a, "209") == "1 carrier"
    assert table.system("318").id not in adjacency.links(table.game, 0, moving=True)[table.system("209").id]


def test_lost_star_chart_lengthens_other_players_guns_too():
    table = holding("a", "lost-star-chart", tiles={"209": "40"})
    table.teach(table.b, "pds-ii")
    table.place(table.b, "pds", "Lodor")
    table.place(table.a, "cruiser", "209")
    table.activate("209", "Play Lost Star Chart")
    assert table.topics == {1: "cannon"}


@pytest.mark.parametrize("tile", ["41", "42", "43", "44"])
def test_nav_suite_crosses_any_anomaly_with_no_roll(rolls, tile):
    table = holding("a", "nav-suite", tiles={"201": tile})
    table.place(table.a, "cruiser, carrier", "301")
    table.activate("101", "Play Nav Suite")
    assert "too far" in refusal(table.a, "carrier")
    table.a.chooses("cruiser")
    assert table.units(table.a, "101") == "1 cruiser"


def test_nav_suite_is_over_before_the_combat():
    table = holding("a", "nav-suite", tiles={"201": "43"})
    table.place(table.a, "cruiser", "301")
    table.place(table.a, "infantry", "Mehar Xull")
    table.place(table.b, "cruiser", "101")
    table.activate("101", "Play Nav Suite", "cruiser")
    assert table.topics == {0: "stance"} and not table.game.lasting


def test_solar_flare_stops_cannon_and_battlestation_but_not_the_ground_defense():
    table = holding("a", "solar-flare")
    table.deal(table.b, "action-cards:experimental-battlestation")
    table.place(table.a, "carrier, infantry", "201")
    table.place(table.b, "pds, space dock", "Wellon")
    table.activate("101", "Play Solar Flare", "carrier", "infantry")
    assert table.topics == {0: "landing"}
    table.a.accepts()
    assert table.topics == {1: "cannon"}


@pytest.mark.parametrize("elsewhere", [0, 5])
def test_upgrade_replaces_a_cruiser_if_need_be_with_a_piece_from_the_board(elsewhere):
    table = holding("a", "upgrade")
    table.state(table.a).fleet = 5
    table.place(table.a, "2 cruisers", "104")
    table.place(table.a, f"{elsewhere} dreadnoughts", "301")
    table.activate("104", "Play Upgrade")
    assert table.units(table.a, "104") == "1 dreadnought and 1 cruiser"
    assert table.units(table.a, "301") == ("4 dreadnoughts" if elsewhere else "nothing")


def test_rally_adds_to_the_fleet_pool():
    table = holding("a", "rally")
    table.place(table.b, "cruiser", "104")
    table.activate("104", "Play Rally")
    assert table.state(table.a).fleet == 5


def test_harness_energy_replenishes():
    table = holding("a", "harness-energy", tiles={"201": "42"})
    table.activate("201", "Play Harness Energy")
    assert table.state(table.a).commodities == 6


def test_counterstroke_takes_a_token_back():
    table = holding("b", "counterstroke")
    table.mark(table.b, "104")
    table.activate("104")
    table.b.chooses("Play Counterstroke")
    assert table.system("104").tokens == [0] and table.state(table.b).tactic == 4


def test_forward_supply_base_pays_two_players():
    table = holding("b", "forward-supply-base")
    table.place(table.b, "infantry", "Wellon")
    table.activate("101")
    table.b.chooses("Forward Supply Base with Yin")
    assert [table.state(each).goods for each in table.players] == [0, 3, 1]


def test_decoy_operation_brings_two_ground_forces_as_they_are():
    table = holding("b", "decoy-operation")
    table.place(table.b, "space dock", "Wellon")
    table.place(table.b, "mech, 2 infantry", "Saudor")
    units.owned(table.game, 1, "mech")[0].damaged = True
    table.activate("101")
    table.b.chooses("Decoy Operation on Wellon")
    assert "1 to 2" in refusal(table.b, "damaged mech, 2 infantry")
    table.b.chooses("damaged mech, infantry")
    assert table.units(table.b, "Saudor") == "1 infantry"
    assert [(u.planet, u.damaged) for u in units.owned(table.game, 1, "mech")] == [("wellon", True)]


def test_experimental_battlestation_fires_with_no_second_question(rolls):
    table = holding("b", "experimental-battlestation")
    table.place(table.b, "space dock", "Wellon")
    table.place(table.a, "cruiser", "301")
    table.place(table.a, "cruiser", "201")
    table.activate("201", "cruiser in 301")
    rolls(5, 5, 4)
    table.b.chooses("Play Experimental Battlestation")
    assert table.units(table.a, "201") == "nothing" and table.is_done


@pytest.mark.parametrize(("move", "dice"), [("nothing", ()), ("cruiser in 301", (MISS,))])
def test_experimental_battlestation_needs_a_ship_to_arrive(rolls, move, dice):
    table = holding("b", "experimental-battlestation", tiles={"201": "41"})
    table.place(table.b, "space dock", "Wellon")
    table.place(table.a, "cruiser", "301")
    table.place(table.a, "carrier", "101")
    rolls(*dice)
    table.activate("101", move)
    assert table.is_done


@pytest.mark.parametrize(("die", "fleet"), [(HIT, "1 carrier, 1 cruiser and 1 fighter"), (MISS, "1 cruiser")])
def test_rescue_brings_a_ship_and_its_cargo_from_afar_and_rolls_for_a_rift(rolls, die, fleet):
    table = holding("b", "rescue", tiles={"209": "41"})
    table.place(table.a, "cruiser", "301")
    table.place(table.b, "cruiser", "201")
    table.place(table.b, "infantry", "Wellon")
    table.place(table.b, "carrier, fighter", "209")
    table.place(table.b, "dreadnought", "307")
    table.mark(table.b, "307")
    table.activate("201", "cruiser")
    assert "has your command token" in refusal(table.b, "Rescue with Dreadnought")
    rolls(die)
    table.b.chooses("Rescue with Carrier", "fighter")
    assert table.units(table.b, "201") == fleet and "Space combat" in table.said
