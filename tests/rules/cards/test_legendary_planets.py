"""The ability cards of legendary planets."""

import pytest

from rules.commands import playing
from rules.core import action_cards, decks, galaxy, notices
from rules.core.control import GainControl, set_controller
from rules.core.purging import PurgePlanet
from rules.engine import answers, cards
from rules.engine.state import Zone
from tests.support.board import Board
from tests.support.tactics import refusal

HOME = "301"


def holding(planet, faction="letnev"):
    board = Board(faction, "xxcha", "yin", sets="all")
    game = board.game
    set_controller(game, game.planets.get(planet) or galaxy.add_planet(game, planet, board.system("201")), 0)
    return board, board.players[0]


def end_turn(board):
    board.players[0].chooses("tactical", "104")
    board.play_until("end")


def pass_(board):
    for card in cards.held(board.game, 0, "strategy-cards"):
        card.exhausted = True
    board.players[0].chooses("pass")


@pytest.mark.parametrize(
    ("planet", "picks", "where", "placed"),
    [
        ("primor", ["Atrament", "Primor"], "Primor", "2 infantry"),
        ("hopes-end", ["Imperial Arms Vault", "mech", "Hope's End"], "Hope's End", "1 mech"),
        ("mirage", ["Mirage Flight Academy", "101"], "101", "1 carrier and 2 fighters"),
    ],
)
def test_units_are_placed_as_the_turn_ends(planet, picks, where, placed):
    board, me = holding(planet)
    board.place(me, "1 carrier", "101")
    end_turn(board)
    me.chooses(*picks)

    assert board.units(me, where) == placed and board.game.cards[f"planets:{planet}"].exhausted
    assert not board.game.planets[planet].exhausted


def test_hopes_end_may_draw_a_card_instead_even_on_passing():
    board, me = holding("hopes-end")
    pass_(board)
    me.chooses("Imperial Arms Vault", "card")

    assert len(action_cards.hand(board.game, 0)) == 1


@pytest.mark.parametrize(("pick", "after"), [("gain", (1, 2)), ("convert", (0, 1))])
def test_mallice_gives_goods_or_converts_commodities(pick, after):
    board, me = holding("mallice")
    board.state(me).commodities = 1
    end_turn(board)
    me.chooses("Exterrix", pick)

    assert (board.state(me).commodities, board.state(me).goods) == after


def test_emelpar_readies_anyones_component_but_no_strategy_card():
    board, me = holding("emelpar")
    board.planet("Arc Prime").exhausted = board.planet("Darien").exhausted = True
    cards.held(board.game, 0, "strategy-cards")[0].exhausted = True
    end_turn(board)
    me.chooses("Acropolis")
    assert me.options == ["Arc Prime", "Darien (Yin)"]
    me.chooses("Darien")

    assert not board.planet("Darien").exhausted


def test_a_card_that_is_readied_does_not_work_twice_as_one_turn_ends():
    board, me = holding("emelpar")
    set_controller(board.game, board.planet("Mallice"), 0)
    end_turn(board)
    me.chooses("Exterrix", "Acropolis", "Exterrix")

    assert not board.game.cards["planets:mallice"].exhausted and "Exterrix" not in " ".join(me.options)


@pytest.mark.clause("core-timing.5")
@pytest.mark.parametrize(
    ("name", "then"),
    [("Jupiter Brain", ["tactical", "105"]), ("Galactic Council", []), ("Predictive Intelligence", ["3/3/1"])],
)
def test_nor_does_one_that_was_used_by_name(name, then):
    board, me = holding("emelpar")
    set_controller(board.game, galaxy.add_planet(board.game, "thunders-edge", board.system("209")), 0)
    set_controller(board.game, board.game.planets[board.game.mecatol], 0)
    board.teach(me, "predictive-intelligence")
    board.deal(me, "objectives:become-a-martyr")
    end_turn(board)
    me.does(playing.act, name)
    me.chooses(*(then or ["become a martyr"]))
    board.play_until("end")
    me.chooses("Acropolis", name)

    assert me.asked.topic == "end" and name not in " ".join(me.options)


@pytest.mark.parametrize("planet", ["faunus", "industrex", "garbozia"])
def test_an_ability_for_passing_is_not_offered_after_an_action(planet):
    board, me = holding(planet)
    end_turn(board)

    assert not any(planet in each.id for each in (*me.asked.options, *me.asked.left_out))


@pytest.mark.parametrize("owner", [None, 1])
def test_faunus_takes_an_empty_planet_which_is_explored_if_it_was_nobodys(owner):
    board, me = holding("faunus")
    board.leave_only(decks.EXPLORATION["cultural"], "mercenary-outfit")
    set_controller(board.game, board.planet("Lodor"), owner)
    board.place(board.yin, "1 pds", "Wellon")
    cards.put(board.game, "explorations:dyson-sphere", Zone.ATTACHED, at="thibah")
    pass_(board)
    me.chooses("Maxis")
    for planet, why in [
        ("Wellon", "units"),
        ("Thibah", "attachment"),
        ("Mallice", "legendary"),
        ("Archon Tau", "home"),
    ]:
        assert why in refusal(me, planet)
    me.chooses("Lodor")

    assert board.planet("Lodor").controller == 0 and board.planet("Lodor").exhausted
    assert board.units(me, "Lodor") == ("1 infantry" if owner is None else "nothing")


def test_industrex_places_a_ship_whose_upgrade_is_owned():
    board, me = holding("industrex")
    board.teach(me, "cruiser-ii", "war-sun", "infantry-ii")
    board.clear(me)
    board.place(me, "1 destroyer", "101")
    pass_(board)
    me.chooses("Aurex")
    assert me.options == ["War sun", "Cruiser"]
    me.chooses("war sun")

    assert board.units(me, "101") == "1 war sun and 1 destroyer"


def test_ordinian_pays_by_itself_on_passing():
    board, me = holding("ordinian")
    pass_(board)
    me.chooses("4/3/2")

    assert len(action_cards.hand(board.game, 0)) == 1 and board.game.cards["planets:ordinian"].exhausted


def salvaged(id):
    board, me = holding("garbozia")
    cards.put(board.game, f"action-cards:{id}", Zone.DISCARD)
    pass_(board)
    me.chooses("Salvage Yard", id)
    if me.asked:
        me.chooses("end")
    return board, me


def test_a_salvaged_card_is_public_outside_the_hand_and_goes_with_garbozia():
    board, _ = salvaged("war-machine")
    assert not action_cards.hand(board.game, 0) and not action_cards.discard_pile(board.game)
    assert "On Dok 'N Pic's Salvage Yard: War Machine" in notices.lines(board.game)

    board.xxcha.does(answers.begin, [GainControl(1, "garbozia")])
    board.xxcha.chooses("tactical", "307")
    board.play_until("production")
    board.xxcha.chooses("Play War Machine")
    assert board.zone("action-cards:war-machine") is Zone.PURGED


def test_a_salvaged_card_is_offered_in_its_window_to_a_player_with_no_hand():
    board, me = salvaged("sabotage")
    board.deal(board.xxcha, "action-cards:war-machine")
    board.xxcha.chooses("tactical", "307")
    board.play_until("production")
    board.xxcha.chooses("Play War Machine")
    me.chooses("Sabotage")

    assert board.zone("action-cards:sabotage") is Zone.PURGED and not board.game.lasting


@pytest.mark.parametrize(
    ("action", "pick", "placed", "tokens"),
    [("Star Forge", "fighters", "2 fighters", 1), ("The Nucleus", "destroyer", "1 destroyer", 2)],
)
def test_star_forge_costs_a_token_unless_avernus_is_exhausted_for_it(action, pick, placed, tokens):
    board, me = holding("avernus", "muaat")
    board.clear(me)
    board.place(me, "1 war sun", "101")
    cards.put(board.game, "leaders:magmus", Zone.PLAY, 0)
    me.chooses("component", action, pick)

    assert board.units(me, "101") == f"1 war sun and {placed}" and me.asked.topic == "end"
    assert (board.state(me).strategy, board.state(me).goods) == (tokens, 2 - tokens)


def test_the_nucleus_needs_a_war_sun_and_star_forge_a_token():
    board, me = holding("avernus")
    me.chooses("component")
    assert "no war sun" in refusal(me, "The Nucleus")

    board, me = holding("avernus", "muaat")
    board.state(me).strategy = 0
    me.chooses("component")
    assert "pool is empty" in refusal(me, "Star Forge")


def test_a_salvaged_card_is_outside_the_hand_limit_and_is_purged_with_the_planet():
    board, me = salvaged("war-machine")
    decks.ACTION_CARDS.deal(board.game, 0, 7)
    board.move(None, lambda game: game.recheck())
    assert not me.asked

    me.does(answers.begin, [PurgePlanet("garbozia", "a test")])
    assert board.zone("action-cards:war-machine") is Zone.PURGED
