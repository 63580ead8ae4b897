# ruff: noqa: F811
import pytest

from rules.commands import editing, playing
from rules.core import decks, fleets, goods, limits, planets, shipyards, units
from rules.core.tactical import volleys
from rules.core.tactical.volleys import ROLL_BONUS, Kind, Roller
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.board import Board
from tests.support.holding import favour
from tests.support.tactics import Front, open_battle, rolls  # noqa: F401

BRIAR, APOLLO = "leaders:dame-briar", "leaders:lyra-keen"


def front(*factions, agent=False):
    board = Front(*(factions or ("bastion", "hacan", "xxcha")), sets="pok, te")
    for card in list(cards.within(board.game, "leaders", Zone.PLAY)):
        if not (agent and card.id == BRIAR):
            del board.game.cards[card.id]
    return board


def galvanize(board, player, model, number=1):
    for unit in units.owned(board.game, player.seat, model)[:number]:
        unit.galvanized = True


def galvanized(board):
    return units.describe(unit for unit in board.game.units.values() if unit.galvanized)


def invade(board, troops, system="101"):
    board.place(board.a, f"carrier, {troops}", system)
    board.activate(system, troops)


def test_it_chooses_its_starting_technology():
    assert len(Board("bastion", "hacan", "xxcha", sets="pok, te").players[0].view.technologies) == 1


@pytest.mark.parametrize(("troops", "left", "exhausted"), [(1, 2, True), (3, 3, False)])
def test_liberate_readies_a_planet_or_adds_an_infantry(troops, left, exhausted):
    board = front()
    board.planet("Lodor").controller = board.b.seat
    invade(board, f"{troops} infantry", system=board.game.systems[board.planet("Lodor").system].hex.label)
    assert (board.units(board.a, "Lodor"), board.planet("Lodor").exhausted) == (f"{left} infantry", exhausted)


@pytest.mark.parametrize(("order", "left", "exhausted"), [("liberate first", 1, False), ("explore first", 2, True)])
def test_liberate_comes_before_or_after_exploring(order, left, exhausted):
    board = front()
    board.leave_only(decks.EXPLORATION["hazardous"], "rich-world")
    board.leave_only(decks.EXPLORATION["industrial"])
    board.planet("Wellon").traits = ["hazardous"]
    invade(board, "1 infantry")
    board.a.chooses("hazardous", order)
    assert (board.units(board.a, "Wellon"), board.planet("Wellon").exhausted) == (f"{left} infantry", exhausted)


def test_a_galvanized_unit_rolls_another_die_and_is_told_apart_when_hit(rolls):
    board = front()
    board.place(board.a, "2 cruiser", "101")
    board.place(board.b, "1 cruiser", "101")
    galvanize(board, board.a, "cruiser")
    rolls(1, 10, 1, 10)
    open_battle(board)
    assert "galvanized cruiser on 7: 1 **10**" in board.heard()
    assert board.a.options == ["Lose cruiser", "Lose galvanized cruiser"]
    board.a.chooses("Lose galvanized cruiser")
    assert galvanized(board) == "1 cruiser"  # Phoenix Standard had one choice
    assert "Galvanized: 1 cruiser of Last Bastion (p0)." in board.view().notes
    assert planets.system_view(board.game, board.system("101")).pieces[0].galvanized == 1


@pytest.mark.parametrize(
    ("model", "kind", "dice"),
    [("destroyer", Kind.BARRAGE, 3), ("dreadnought", Kind.BOMBARDMENT, 2), ("pds", Kind.CANNON_OFFENSE, 2)],
)
def test_the_extra_die_is_for_unit_abilities_too(model, kind, dice):
    board = front()
    board.place(board.a, model, "Wellon" if model == "pds" else "101")
    galvanize(board, board.a, model)
    assert [shot.dice for shot in volleys.shots(board.game, board.game.units.values(), kind)] == [dice]


def test_phoenix_standard_offers_a_choice_and_the_third_token_unlocks_the_commander(rolls):
    board = front()
    board.place(board.a, "2 infantry", "Lodor")
    galvanize(board, board.a, "infantry", 2)
    board.place(board.a, "cruiser, carrier", "101")
    board.place(board.b, "cruiser", "101")
    rolls(10, 1, 1)
    open_battle(board)
    assert board.zone("leaders:nip-and-tuck") is Zone.LOCKED
    board.a.chooses("cruiser")
    assert (galvanized(board), board.zone("leaders:nip-and-tuck")) == ("1 cruiser and 2 infantry", Zone.PLAY)
    assert board.is_done


def test_raise_the_standard_galvanizes_another_players_unit_and_returns(rolls):
    board, note = front("hacan", "xxcha", "bastion"), "promissory-notes:raise-the-standard"
    board.deal(board.a, note)
    board.place(board.a, "cruiser", "101")
    board.place(board.b, "cruiser", "101")
    rolls(10, 1)
    open_battle(board)
    board.a.chooses("cruiser")
    assert (galvanized(board), board.game.cards[note].holder) == ("1 cruiser", board.c.seat)


def test_the_egeiro_counts_each_system_outside_homes_once(rolls):
    board = front()
    for planet in board.game.planets.values():
        if planet.id in ("quecenn", "rarron", "lodor"):
            planet.controller = board.a.seat
    board.place(board.a, "flagship", "101")
    board.place(board.b, "cruiser", "101")
    rolls(7, 1)
    open_battle(board)
    assert "The Egeiro +2" in board.heard()
    assert board.units(board.b, "101") == "nothing"
    assert not ROLL_BONUS(board.game, Roller(0, Kind.SPACE_COMBAT, board.system("101").id, "cruiser"))


@pytest.mark.parametrize(("marked", "heirs"), [(1, "3 infantry"), (0, "nothing")])
def test_a_galvanized_valiance_passes_its_token_on(marked, heirs):
    board = front()
    board.place(board.a, "mech, 4 infantry", "Wellon")
    galvanize(board, board.a, "mech", marked)
    board.a.does(editing.units, board.a.seat, "Wellon", remove="mech", destroy=True)
    assert galvanized(board) == heirs


def test_a_valiances_heirs_are_chosen_among_the_planets_of_its_system():
    board = front()
    board.place(board.a, "mech, 2 infantry", "Torkan")
    board.place(board.a, "2 infantry", "Tequ'ran")
    galvanize(board, board.a, "mech")
    board.a.does(editing.units, board.a.seat, "Torkan", remove="mech", destroy=True)
    board.a.chooses("1 infantry torkan, 2 infantry tequran")
    heirs = sorted(unit.planet for unit in board.game.units.values() if unit.galvanized)
    assert heirs == ["tequran", "tequran", "torkan"]


@pytest.mark.parametrize(("upgraded", "resources", "limit"), [(False, 1, 3), (True, 2, 6)])
def test_helios_enriches_its_planet_and_produces_from_that(upgraded, resources, limit):
    board = front()
    board.teach(board.a, *["4x41c-helios-v2"] * upgraded)
    assert goods.worth(board.game, board.planet("Ordinian"), "resources") == 0
    board.place(board.a, "space dock", "Ordinian")
    assert goods.worth(board.game, board.planet("Ordinian"), "resources") == resources
    board.activate("301")
    assert board.a.asked.most == limit
    board.a.chooses("2 infantry")
    board.play_until("end")
    assert board.units(board.a, "Ordinian") == "2 infantry and 1 space dock"


def test_helios_works_under_an_assimilator():
    board = front()
    board.state(board.b).unit_cards["space-dock"] = "4x41c-helios-v2"
    board.place(board.b, "space dock", "Wellon")
    assert shipyards.production_value(board.game, units.owned(board.game, 1)[0]) == 1 + 2 + 4


def test_proxima_strikes_both_sides_and_galvanized_units_shelter_only_its_owner(rolls):
    board = front("hacan", "bastion", "xxcha")
    board.teach(board.a, "proxima-targeting-vi")
    board.place(board.b, "2 infantry", "Wellon")
    board.place(board.a, "carrier, 3 infantry", "101")
    galvanize(board, board.a, "infantry", 3)
    galvanize(board, board.b, "infantry", 2)
    board.activate("101", "3 galvanized infantry")
    rolls(8, 8, 1, 8, 9, 10)
    board.a.chooses("proxima")
    assert (board.units(board.a, "Wellon"), board.units(board.b, "Wellon")) == ("3 infantry", "nothing")


def test_dame_briar_galvanizes_any_other_unit_of_the_loser_in_that_system():
    board = front(agent=True)
    board.place(board.b, "cruiser", "101")
    board.place(board.b, "pds", "Wellon")
    board.place(board.b, "carrier", "102")
    board.b.does(editing.units, board.b.seat, "101", add="destroyer")
    board.b.does(editing.units, board.b.seat, "101", remove="destroyer", destroy=True)
    assert board.a.asked.topic == "turn"
    favour(board.a, "dame briar", board.b)
    board.b.does(editing.units, board.b.seat, "101", remove="cruiser", destroy=True)
    board.a.chooses("pds")
    assert (galvanized(board), board.game.cards[BRIAR].exhausted) == ("1 PDS", True)


def test_apollo_rolls_against_every_other_unit_left_in_the_system(rolls):
    board = front()
    board.game.cards[APOLLO].zone = Zone.PLAY
    board.place(board.a, "cruiser", "101")
    board.place(board.b, "dreadnought, carrier", "101")
    board.place(board.c, "space dock", "Wellon")
    galvanize(board, board.a, "cruiser")
    rolls(1, 1, 10, 1)
    open_battle(board)
    rolls(7, 6, 9)
    board.a.chooses("lyra keen")
    assert (board.units(board.b, "101"), board.units(board.c, "Wellon")) == ("1 carrier", "nothing")
    assert board.zone(APOLLO) is Zone.PURGED


def test_the_icon_places_new_ships_beside_a_token_and_a_ground_force():
    board = front()
    cards.put(board.game, "breakthroughs:the-icon", Zone.PLAY, board.a.seat)
    board.state(board.a).goods = 3
    board.place(board.a, "space dock", "Ordinian")
    for planet in ("Wellon", "Lodor", "Thibah"):
        board.place(board.a, "infantry", planet)
    board.mark(board.a, "101")
    board.game.systems[board.planet("Thibah").system].tokens.append(board.a.seat)
    units.add(board.game, board.b.seat, "cruiser", board.planet("Thibah").system)
    board.activate("301", "cruiser, infantry")
    board.a.accepts()
    assert len(board.a.options) == 1
    board.a.chooses("101")
    assert (board.units(board.a, "101"), board.units(board.a, "Ordinian")) == (
        "1 cruiser",
        "1 infantry and 1 space dock",
    )
    assert board.game.cards["breakthroughs:the-icon"].exhausted


def test_a_token_can_be_corrected_and_moves_with_an_edit():
    board = front()
    board.place(board.a, "cruiser", "101")
    board.a.does(playing.act, "Correct a galvanize token")
    board.a.chooses("Add: Cruiser")
    board.a.does(editing.units, board.a.seat, "102", add="cruiser", source="101")
    assert (galvanized(board), board.units(board.a, "102")) == ("1 cruiser", "1 cruiser")


def test_a_galvanized_unit_sustains_damage(rolls):
    board = front()
    board.place(board.a, "2 dreadnought", "101")
    board.place(board.b, "cruiser", "101")
    galvanize(board, board.a, "dreadnought")
    rolls(10, 1, 1, 10)
    open_battle(board)
    board.a.chooses("Sustain on galvanized dreadnought")
    assert [ship.damaged for ship in units.owned(board.game, 0)] == [True, False]


@pytest.mark.parametrize(
    ("typed", "moved"),
    [
        ("carrier, 1 inf", []),
        ("galvanized carrier, 1 inf", ["carrier"]),
        ("carrier 1 inf 1 galvanised inf", ["infantry"]),
    ],
)
def test_a_typed_move_tells_galvanized_units_apart(typed, moved):
    board = front()
    board.place(board.a, "2 carriers, 3 infantry", "201")
    galvanize(board, board.a, "carrier")
    galvanize(board, board.a, "infantry")
    board.a.does(playing.move, f"{typed}, no landing", "101")
    board.a.accepts()
    assert [unit.model for unit in units.at(board.game, board.system("101").id) if unit.galvanized] == moved


def test_an_edit_names_galvanized_units_and_a_build_cannot():
    board = front()
    board.a.does(editing.units, board.a.seat, "101", add="2 galvanized cruisers, 1 cruiser")
    board.a.does(editing.units, board.a.seat, "101", remove="galvanized cruiser")
    assert (galvanized(board), board.units(board.a, "101")) == ("1 cruiser", "2 cruisers")
    assert fleets.read("galvanized cruiser").problems


def test_a_galvanized_infantry_needs_no_piece_of_its_own():
    board = front()
    for planet in list(board.game.planets.values())[:12]:
        units.add(board.game, board.a.seat, "infantry", planet.system, planet.id, 2)
    galvanize(board, board.a, "infantry")
    assert limits.KeepToPieces(board.a.seat, "infantry").run(board.game) == []
