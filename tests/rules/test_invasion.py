import pytest

from rules import catalog
from rules.commands import playing
from rules.core import decks, exploration, galaxy, planets, structures
from rules.core.control import set_controller
from rules.engine import cards
from rules.engine.answers import begin
from rules.engine.state import Zone
from tests.support.board import Board
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811
clause = pytest.mark.clause
HIT, MISS = 10, 1


def above(system, fleet, held=None, **choices):
    """The first player's fleet is in orbit, and the second holds the planets named in `held`."""
    table = Front(**choices)
    table.place(table.a, fleet, system)
    for planet, garrison in (held or {}).items():
        table.place(table.b, garrison, planet)
    return table


@clause("core-tactical.4", "core-invasion.2", "core-invasion.9", "core-invasion.10", "core-control.6")
def test_an_invasion_from_bombardment_to_control(rolls):
    table = above("101", "war sun, 3 infantry", {"Wellon": "2 infantry, pds, dock"})
    table.activate("101")
    table.b.chooses("hold")
    rolls(HIT, MISS, MISS)
    table.a.chooses("Wellon", "3 infantry")
    rolls(HIT, MISS, MISS, MISS, 8, MISS, 8)
    table.b.chooses("fire")
    assert (table.units(table.a, "Wellon"), table.units(table.b, "Wellon")) == ("1 infantry", "nothing")
    assert table.planet("Wellon").controller == 0


@clause("core-invasion.1", "core-invasion.2", "core-rolls.3", "core-sustain.2")
def test_bombardment_is_all_declared_first_and_takes_no_planet(rolls):
    table = above("202", "war sun, dreadnought", {"Starpoint": "infantry", "New Albion": "mech, infantry"}, sets="pok")
    table.activate("202", "split", "Starpoint")
    assert table.a.options == ["New Albion", "Starpoint"]
    rolls(HIT, HIT, HIT, HIT)
    table.a.chooses("New Albion")
    table.b.chooses("sustain mech")
    assert (table.units(table.b, "Starpoint"), table.units(table.b, "New Albion")) == (
        "nothing",
        "1 mech and 1 infantry",
    )
    assert table.planet("Starpoint").controller == 1


@clause("core-invasion.3")
def test_a_shield_covers_its_own_planet_only():
    table = above("202", "dreadnought", {"Starpoint": "infantry, pds", "New Albion": "infantry"})
    table.activate("202")
    table.b.chooses("hold")
    assert table.a.options == ["New Albion"]
    assert "Planetary Shield" in refusal(table.a, "Starpoint")


def test_the_table_is_told_when_a_shield_stops_all_bombardment():
    table = above("101", "dreadnought", {"Wellon": "infantry, pds"})
    table.activate("101")
    table.b.chooses("hold")
    assert "Wellon cannot be bombarded: it has a Planetary Shield" in table.said


@clause("core-invasion.4")
def test_a_war_sun_strips_the_shield_for_every_ship(rolls):
    table = above("101", "war sun, dreadnought", {"Wellon": "infantry, pds"})
    table.activate("101")
    table.b.chooses("hold")
    rolls(MISS, MISS, MISS, 5)
    table.a.accepts()
    assert table.units(table.b, "Wellon") == "1 PDS"


@clause("core-invasion.5", "core-invasion.6")
@pytest.mark.parametrize("skipped", [False, True])
def test_removing_the_custodians_scores_at_once_and_something_must_land(skipped):
    table = above("000", "carrier, 2 infantry")
    table.state(table.a).goods = 6
    table.activate("000", "remove", "6 tg")
    assert (table.a.points, table.state(table.a).goods, table.a.asked.exits) == (1, 0, [])
    table.skip() if skipped else table.a.chooses("1 infantry")
    assert table.units(table.a, "Mecatol") == "1 infantry"


@clause("core-invasion.5", "core-invasion.6")
@pytest.mark.parametrize(
    ("fleet", "goods", "answers"),
    [("carrier", 6, []), ("carrier, infantry", 0, []), ("carrier, infantry", 6, ["leave"])],
)
def test_nothing_lands_while_the_custodians_stay(fleet, goods, answers):
    table = above("000", fleet)
    table.state(table.a).goods = goods
    table.activate("000", *answers)
    assert table.is_done
    assert (table.game.custodians, table.units(table.a, "Mecatol")) == (True, "nothing")


@clause("core-invasion.7", "core-control.1")
def test_any_number_land_on_any_planets_all_at_once():
    table = above("202", "carrier, 4 infantry")
    table.activate("202", "myself", "2 infantry")
    assert table.units(table.a, "202") == "1 carrier and 4 infantry"
    table.a.chooses("1 infantry")
    assert table.units(table.a, "202") == "1 carrier and 1 infantry"
    assert [(p.controller, p.exhausted) for p in map(table.planet, ("Starpoint", "New Albion"))] == [(0, True)] * 2


def test_the_suggested_landing_sends_one_to_an_empty_planet_and_the_rest_to_the_fight():
    table = above("202", "carrier, 4 infantry", {"Starpoint": "2 infantry"})
    table.activate("202")
    assert "1 infantry on New Albion; 3 infantry on Starpoint" in table.a.asked.text


@clause("core-cannon.5", "core-invasion.8", "core-invasion.9", "core-invasion.10", "core-rolls.4")
def test_cannons_fire_on_every_planet_then_combats_then_control(rolls):
    table = above("202", "carrier, 4 infantry", {"Starpoint": "infantry, pds", "New Albion": "infantry, 2 pds"})
    table.grant(table.b, "ability-dice")
    table.activate("202")
    table.b.chooses("hold")
    table.a.chooses("myself", "2 infantry", "2 infantry", "Starpoint")
    rolls(HIT, MISS)
    table.b.chooses("fire")
    assert (table.units(table.a, "Starpoint"), table.units(table.a, "New Albion")) == ("1 infantry", "2 infantry")
    rolls(MISS, MISS, MISS)
    table.b.chooses("fire")
    rolls(HIT, MISS, HIT, MISS, MISS)
    table.a.chooses("Starpoint")
    assert table.said.index("on Starpoint") < table.said.index("on New Albion")
    assert table.said.rindex("wins the ground combat") < table.said.index("takes")


@clause("core-cannon.3")
def test_a_pds_ii_does_not_defend_another_planet():
    table = above("202", "carrier, infantry", {"Starpoint": "pds"})
    table.teach(table.b, "pds-ii")
    table.activate("202")
    table.b.chooses("hold")
    table.a.accepts()
    assert table.is_done


@clause("core-invasion.11", "core-control.2")
def test_the_defender_keeps_a_planet_where_everyone_dies(rolls):
    table = above("101", "carrier, infantry", {"Wellon": "infantry, dock"})
    rolls(HIT, HIT)
    table.activate("101", "infantry")
    assert (table.planet("Wellon").controller, table.units(table.b, "Wellon")) == (1, "1 space dock")


@clause("core-retreat.5", "core-anomalies.5")
def test_a_ground_combat_has_no_retreat_and_no_cover_from_a_nebula(rolls):
    table = above("101", "carrier, infantry", tiles={"101": "68"}, sets="pok")
    table.place(table.b, "infantry", "Everra")
    table.deal(table.b, "action-cards:sabotage")
    table.place(table.b, "infantry", "Saudor")
    rolls(HIT, 7)
    table.activate("101", "infantry")
    assert table.units(table.a, "Everra") == "1 infantry"


@clause("core-control.1", "core-control.2", "core-exploration.1")
def test_a_planet_taken_from_a_player_keeps_its_attachment_and_is_not_explored():
    table = above("101", "carrier, infantry", sets="pok")
    table.planet("Wellon").controller = 1
    cards.put(table.game, "explorations:dyson-sphere", Zone.ATTACHED, at="wellon")
    table.activate("101", "infantry")
    assert (table.planet("Wellon").controller, table.planet("Wellon").exhausted) == (0, True)
    assert planets.view(table.game, table.planet("Wellon")).attachments == ("Dyson Sphere",)
    assert "explores" not in table.said


@clause("core-control.3")
def test_landing_on_your_own_planet_is_not_gaining_it():
    table = above("101", "carrier, infantry", sets="pok")
    table.planet("Wellon").controller = 0
    table.activate("101", "infantry")
    assert not table.planet("Wellon").exhausted
    assert "takes" not in table.said


@clause("core-control.4")
@pytest.mark.parametrize("taken", [False, True])
def test_a_legendary_card_keeps_its_state_only_when_taken_from_a_player(taken):
    table, face = above("101", "carrier, infantry", tiles={"101": "65"}, sets="pok"), catalog.planets["primor"].face
    if taken:
        set_controller(table.game, table.planet("Primor"), 1)
        table.game.cards[face].exhausted = True
    table.activate("101", "infantry")
    assert (table.game.cards[face].holder, table.game.cards[face].exhausted) == (0, taken)
    assert table.planet("Primor").exhausted


@clause("core-control.5")
def test_a_planet_holds_one_dock_and_two_pds():
    table = Front()
    table.place(table.a, "dock, 2 pds", "Wellon")
    table.place(table.a, "pds", "Vefut")
    reasons = {option.label: option.why_not for option in structures.options(table.game, 0)}
    assert reasons["Space dock on Wellon"] == "a planet holds at most 1."
    assert (reasons["PDS on Wellon"], reasons["PDS on Vefut II"]) == ("a planet holds at most 2.", None)


@clause("core-control.7")
def test_a_planet_pays_in_full_with_no_change_and_goods_make_up_the_rest():
    table = above("000", "carrier, infantry")
    for name in ("Meer", "Arinam", "Tar'mann"):  # 4, 2 and 1 influence
        table.planet(name).controller = 0
    table.state(table.a).goods = 1
    table.activate("000", "remove")
    assert "comes to 5" in refusal(table.a, "Meer, tg")
    table.a.chooses("Meer, Arinam, tg")
    assert [table.planet(name).exhausted for name in ("Meer", "Arinam", "Tar'mann")] == [True, True, False]
    assert table.state(table.a).goods == 0


@pytest.mark.parametrize(("tile", "planet", "points"), [("65", "Primor", (1, 0)), ("19", "Wellon", (0, 1))])
def test_the_shard_follows_a_legendary_planet_only(tile, planet, points):
    table = above("101", "carrier, infantry", tiles={"101": tile}, sets="pok")
    table.b.gets("shard of the throne")
    set_controller(table.game, table.planet(planet), 1)
    table.activate("101", "infantry")
    assert (table.a.points, table.b.points) == points


@clause("core-exploration.1", "core-exploration.3")
def test_new_planets_are_explored_one_by_one_in_the_players_order():
    table = above("202", "carrier, 2 infantry", sets="pok")
    table.leave_only(decks.EXPLORATION["hazardous"], "hazardous-relic-fragment")
    table.leave_only(decks.EXPLORATION["industrial"], "industrial-relic-fragment")
    table.activate("202", "land", "Starpoint")
    order = ["explores Starpoint", "now has", "explores New Albion"]
    assert sorted(order, key=table.said.index) == order


@clause("core-exploration.6")
def test_arriving_does_not_explore_a_frontier_but_an_effect_does():
    table = above("301", "cruiser", sets="pok")
    table.leave_only(decks.EXPLORATION["frontier"], "mirage")
    table.leave_only(decks.EXPLORATION["cultural"], "cultural-relic-fragment")
    table.activate("201", "cruiser")
    assert table.system("201").frontier
    table.a.does(playing.explore_frontier, "201")
    table.b.chooses("agree")
    (mirage,) = galaxy.planets_in(table.game, table.system("201"))
    assert (table.system("201").frontier, mirage.controller, mirage.exhausted) == (False, 0, False)
    assert table.game.cards[catalog.planets["mirage"].face].holder == 0


def test_a_frontier_that_is_left_unnamed_is_asked_for():
    table = Board(sets="pok")
    table.leave_only(decks.EXPLORATION["frontier"], "enigmatic-device")
    table.sol.does(lambda game, seat: begin(game, seat, [exploration.ChooseFrontier(seat)]))
    table.sol.chooses("201")
    assert (table.system("201").frontier, table.system("205").frontier) == (False, True)
    assert "Enigmatic Device" in [card.name for card in table.sol.view.other_cards]


@clause("neutral.1", "neutral.2", "neutral.4")
def test_neutral_ground_forces_defend_a_planet_that_nobody_controls(rolls):
    table = above("101", "carrier, 2 infantry", sets="pok")
    table.leave_only(decks.EXPLORATION["industrial"], "industrial-relic-fragment")
    table.place("neutral", "infantry, pds", "Wellon")
    rolls(MISS, HIT, HIT, MISS)
    table.activate("101", "2 infantry")
    assert (table.units(table.a, "Wellon"), table.units("neutral", "Wellon")) == ("1 infantry", "nothing")
    assert "explores Wellon" in table.said


def test_infantry_ii_may_return_home_as_their_owners_next_turn_starts(rolls):
    table = above("101", "war sun", {"Wellon": "2 infantry"})
    table.teach(table.b, "infantry-ii")
    rolls(HIT, HIT, MISS, 6, 5)
    table.activate("101", "Wellon", "end")
    table.b.chooses("Shalloq")
    assert (table.units(table.b, "Shalloq"), table.b.asked.topic) == ("1 infantry", "turn")


@pytest.mark.parametrize(("upgrades", "most"), [((), 4), (("space-dock-ii",), 6)])
def test_space_dock_ii_produces_two_more(upgrades, most):
    table = Front()
    table.teach(table.a, *upgrades)
    table.place(table.a, "dock", "Arretze")
    table.activate("301")
    assert table.a.asked.most == most
    assert "do not own its technology" in refusal(table.a, "war sun")


def shared(fleet, controller, coexister, garrison="infantry", guests="infantry"):
    """Players are named by seat. They share Wellon."""
    table = above("101", fleet)
    table.place(table.players[controller], garrison, "Wellon")
    table.place(table.players[coexister], guests, "Wellon")
    table.planet("Wellon").coexisting.append(coexister)
    return table


def holders(table):
    return table.planet("Wellon").controller, table.planet("Wellon").coexisting


@clause("coexist.2")
def test_a_coexisters_new_units_coexist_and_their_dock_is_blockaded():
    table = shared("carrier, infantry", 1, 0, guests="infantry, dock")
    table.activate("101", "infantry", "leave them be")
    assert (holders(table), table.units(table.a, "Wellon")) == ((1, [0]), "2 infantry and 1 space dock")
    assert "blockade" in refusal(table.a, "destroyer")


@clause("coexist.4")
def test_the_only_player_left_controls_the_planet(rolls):
    table = shared("dreadnought", 1, 2)
    rolls(HIT)
    table.activate("101", "Yssaril")
    assert holders(table) == (2, [])


@clause("coexist.5")
@pytest.mark.parametrize(("controller", "coexister"), [(0, 1), (1, 0)])
def test_either_may_start_a_combat_and_the_winner_has_the_planet(rolls, controller, coexister):
    table = shared("cruiser", controller, coexister)
    table.place(table.b, "dock", "Wellon")
    rolls(HIT, MISS)
    table.activate("101", "fight")
    assert (holders(table), table.units(table.b, "Wellon")) == ((0, []), "nothing")
    assert table.said.count("takes") == controller


@clause("coexist.6")
@pytest.mark.parametrize(("answer", "dice", "coexisting"), [("leave", (), [2]), ("fight", (HIT, MISS), [])])
def test_a_newcomer_must_fight_the_controller_and_may_fight_the_rest(rolls, answer, dice, coexisting):
    table = shared("carrier, infantry", 1, 2)
    table.planet("Darien").exhausted = True  # so that the Yin cannot indoctrinate
    rolls(HIT, MISS, *dice)
    table.activate("101", "infantry")
    assert table.a.options == ["Fight Yin (p2)"]
    table.a.chooses(answer)
    assert holders(table) == (0, coexisting)


@clause("coexist.7")
def test_bombardment_picks_one_players_units(rolls):
    table = shared("war sun", 1, 2)
    rolls(HIT, HIT, HIT)
    table.activate("101", "Yin")
    assert (table.units(table.b, "Wellon"), table.units(table.c, "Wellon")) == ("1 infantry", "nothing")


def test_every_question_of_an_invasion_can_be_skipped_or_lose_its_units():
    def reach(answers):
        table = above("202", "2 dreadnoughts, 2 infantry", {"Starpoint": "infantry", "New Albion": "infantry"})
        table.activate("202", *answers)
        return table

    for answers in (["split", "Starpoint"], ["hold"], ["hold", "myself", "inf"], ["hold", "myself", "inf", "inf"]):
        skipped, emptied = reach(answers), reach(answers)
        for _ in range(2):
            if not skipped.is_done:
                skipped.skip()
        emptied.remove(emptied.a, "202")
        assert (skipped.is_done, emptied.is_done) == (True, True), answers
