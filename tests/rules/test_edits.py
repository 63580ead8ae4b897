import inspect

import pytest

from rules.commands import editing, lobby, playing
from rules.commands.editing import suggestions
from rules.core import action_cards, adjacency, bonuses, goods, tokens
from rules.core.tactical import routes
from rules.engine import answers, cards
from rules.engine.errors import Refused
from rules.engine.state import NEUTRAL, Person, Zone
from tests.support.board import Board
from tests.support.table import SIX_PLAYER_MAP, Table

SABOTAGE, BOOST = "action-cards:sabotage", "action-cards:morale-boost"


def respond(player, topic, pick):
    game = player.table.game
    asked = next(each for each in answers.open_to(game, player.seat) if answers.prompt_of(game, each).topic == topic)
    player.does(answers.answer, asked.id, [pick])


def revert(player):
    respond(player, "revert", "revert")


def agree(player):
    respond(player, "consent", "yes")


def skip(player):
    player.does(editing.skip)
    respond(player, "step", str(player.table.game.tracks[0].serial))


def hand(player, kind="action-cards"):
    return sorted(card.name for card in cards.held(player.table.game, player.seat, kind, Zone.HAND))


def open_facts(table):
    game = table.game
    return game.units, game.planets, game.systems, game.players, game.cards, game.lasting, game.custodians, game.mecatol


def test_an_edit_names_each_player_once():
    table = Board()
    table.sol.does(editing.goods, 0, "2", None)
    assert table.said == "✏️ By hand, Sol (p0) gains 2 trade goods (now 2)."
    table.sol.does(editing.goods, 1, "1 tg and 2 comms", None)
    assert table.said == (
        "✏️ By hand, Hacan (p1) gains 1 trade good (now 1) and 2 commodities (now 2) (edited by Sol (p0))."
    )
    with pytest.raises(Refused, match="only 2 commodities"):
        table.sol.does(editing.goods, 1, None, "3 commodities")


@pytest.mark.parametrize(
    ("form", "args", "options"),
    [
        (editing.units, (1, "wellon", "dread, 2 inf"), {}),
        (editing.units, (1, "307", None, "all"), {"destroy": True}),
        (editing.units, (1, "101", "carrier"), {"source": "307"}),
        (editing.goods, (1, "3", None), {}),
        (editing.tokens, (1, "101", "2 tactic 1 fleet"), {}),
        (editing.bonus, (1, "+1 move", None), {}),
        (editing.turn, (1, "pass"), {}),
        (editing.planet, ("arretze",), {"player": 0}),
        (editing.planet, ("arretze",), {"purge": True}),
        (editing.tile, ("307", "26"), {}),
        (editing.card, (0, "politics"), {}),
        (editing.card, (1, "imperial"), {}),
    ],
)
def test_the_player_concerned_can_revert_it(form, args, options):
    table = Board(picks=["leadership", "politics"])
    before = open_facts(table)
    table.sol.does(form, *args, **options)
    assert open_facts(table) != before
    revert(table.hacan)
    assert open_facts(table) == before


def test_an_offer_to_revert_lapses_once_the_thing_has_changed_again():
    table = Board()
    table.sol.does(editing.goods, 1, "3", None)
    table.hacan.does(editing.goods, 1, None, "1")
    assert answers.open_to(table.game, 1) == []


def test_a_revert_cannot_exceed_the_pieces():
    table = Board()
    table.place(table.hacan, "flagship", "101")
    table.sol.does(editing.units, 1, "101", None, "flagship")
    table.hacan.does(editing.units, 1, "102", "flagship")
    with pytest.raises(Refused, match="only 1 flagship, with none in reinforcements"):
        revert(table.hacan)


def test_units_go_where_they_belong_and_keep_their_damage_when_moved():
    table = Board()
    table.sol.does(editing.units, 0, "wellon", "2 dread, 3 inf, pds", damage="dread")
    assert (table.units(table.sol, "101"), table.units(table.sol, "wellon")) == (
        "2 dreadnoughts",
        "3 infantry and 1 PDS",
    )
    assert "Control of the planet has not changed" in table.said
    table.sol.does(editing.units, 0, "102", "damaged dread, inf", source="101")
    assert table.units(table.sol, "102") == "1 dreadnought and 1 infantry"
    assert [unit.system for unit in table.game.units.values() if unit.damaged] == [table.system("102").id]
    table.sol.does(editing.units, 0, "102", repair="all")
    assert not any(unit.damaged for unit in table.game.units.values())
    table.sol.does(editing.units, NEUTRAL, "103", "2 cruisers")
    assert table.units("neutral", "103") == "2 cruisers"


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"add": "3 carriers"}, "only 4 carriers, with 2 in reinforcements"),
        ({"remove": "3 carriers"}, "only 2 carriers in 301"),
        ({"damage": "carrier"}, "no carriers able to sustain damage"),
        ({"add": "mech"}, "no mechs"),
        ({"add": "2 zeppelins"}, "zeppelins"),
        ({"add": "inf", "destroy": True}, "with `remove`"),
        ({}, "Say what to change"),
    ],
)
def test_a_wrong_edit_of_units_says_why(options, why):
    with pytest.raises(Refused, match=why):
        Board().sol.does(editing.units, 0, "301", **options)


@pytest.mark.parametrize("destroy", [False, True])
def test_only_destroyed_units_fire_abilities(destroy):
    table = Board()
    table.teach(table.hacan, "infantry-ii")
    table.sol.does(editing.units, 1, "307", None, "inf", destroy=destroy)
    assert bool(table.last.chances) == destroy


def test_a_ship_that_is_moved_by_hand_drops_out_of_the_move_under_way():
    table = Board()
    table.sol.chooses("tactical", "201", "carrier")
    table.hacan.does(editing.units, 0, "101", "2 carriers", source="301")
    assert (table.units(table.sol, "101"), table.units(table.sol, "201")) == ("2 carriers", "nothing")
    assert table.sol.asked.topic == "end"


def test_command_tokens_stay_within_the_sixteen():
    table = Board()
    table.sol.does(editing.tokens, 0, "2t 1s, 101 (Wellon), 4 fleet", None)
    assert (table.sheet(table.sol), tokens.reinforcements(table.game, 0)) == ((5, 7, 3), 0)
    with pytest.raises(Refused, match="only 16 command tokens, with none in reinforcements"):
        table.sol.does(editing.tokens, 0, "102", None)
    table.sol.does(editing.tokens, 0, "102", "wellon")
    assert tokens.on_board(table.game, 0) == [table.system("102")]
    table.sol.does(editing.tokens, 0, None, "6 fleet")
    assert "2 over the fleet pool in 301" in table.said


def test_a_bonus_works_until_the_turn_ends():
    table = Board()
    table.sol.does(editing.bonus, 0, "move +2, anomalies", None)
    assert (routes.MOVE_BONUS(table.game, 0), routes.MOVE_BONUS(table.game, 1)) == (2, 0)
    table.sol.does(editing.bonus, 0, None, "anomalies")
    assert len(table.game.lasting) == 1
    table.sol.chooses("tactical", "101")
    assert any("Carrier" in label for label in table.sol.options)
    table.sol.chooses("nothing", "end")
    assert table.game.lasting == []


def test_every_suggested_bonus_can_be_granted():
    table = Board()
    for option in suggestions.bonuses(table.game, 0):
        table.sol.does(editing.bonus, 0, option.label, None)
    assert [kind for kind, _ in bonuses.held(table.game, 0)] == list(bonuses.BONUSES.values())


def test_a_planet_is_gained_exhausted_and_can_be_readied():
    table = Board(sets="pok")
    table.sol.does(editing.planet, "wellon", control=True)
    assert (table.planet("wellon").controller, table.planet("wellon").exhausted) == (0, True)
    table.sol.does(editing.planet, "wellon", "dyson", exhausted=False)
    assert goods.available(table.game, 0, "resources") == 4 + 1 + 2
    table.place(table.sol, "inf", "wellon")
    table.place(table.hacan, "inf", "wellon")
    table.sol.does(editing.planet, "wellon", player=1, coexisting=True)
    assert table.planet("wellon").coexisting == [1]
    table.sol.does(editing.planet, "wellon", purge=True)
    assert "wellon" not in table.game.planets
    assert table.zone("explorations:dyson-sphere") is Zone.PURGED


def test_a_planet_token_comes_with_its_legendary_card():
    table = Board(sets="pok")
    with pytest.raises(Refused, match="not on the board"):
        table.sol.does(editing.planet, "mirage", exhausted=True)
    table.sol.does(editing.planet, "mirage", system="201", control=True)
    table.sol.does(editing.card, 0, exhaust="mirage")
    assert table.planet("mirage").system == table.system("201").id
    assert table.game.cards["planets:mirage"].exhausted


def test_a_replaced_tile_keeps_its_ships_and_tokens_and_a_removed_one_does_not():
    table = Board()
    table.place(table.hacan, "cruiser", "101")
    table.place(table.hacan, "2 inf", "wellon")
    table.system("101").tokens.append(1)
    table.sol.does(editing.tile, "101", "43")
    assert "Hacan (p1): 2 infantry" in table.said
    assert (table.units(table.hacan, "101"), table.system("101").tokens) == ("1 cruiser", [1])
    table.sol.does(editing.tile, "101", swap="205")
    assert table.units(table.hacan, "205") == "1 cruiser"
    table.sol.does(editing.tile, "205", remove=True)
    assert all(unit.system in table.game.systems for unit in table.game.units.values())


def test_what_play_depends_on_stays_on_the_board():
    table = Board()
    with pytest.raises(Refused, match="A home system stays"):
        table.sol.does(editing.tile, "307", remove=True)
    table.sol.chooses("tactical", "201")
    with pytest.raises(Refused, match="has a part in what is being resolved"):
        table.hacan.does(editing.tile, "201", remove=True)


def test_tokens_on_a_tile_count():
    table = Board()
    table.sol.does(editing.tile, "101", put="gamma")
    table.sol.does(editing.tile, "jord", put="gamma, ingress")
    assert table.system("301").id in adjacency.adjacent(table.game, table.system("101").id)
    assert table.system("301").ingress
    table.sol.does(editing.tile, "mecatol", take="custodians")
    assert not table.game.custodians


def test_the_fracture_can_be_brought_in():
    table = Board(sets="all")
    before = len(table.game.systems)
    table.sol.does(editing.fracture, 0, "bring it in")
    assert len(table.game.systems) == before + 7


def test_leaders_answer_to_their_rank():
    table = Board(sets="pok")
    with pytest.raises(Refused, match="still locked"):
        table.sol.does(editing.card, 0, exhaust="hero")
    table.sol.does(editing.card, 0, unlock="commander", exhaust="agent", purge="hero")
    leaders = cards.held(table.game, 0, "leaders")
    assert sorted(card.exhausted for card in leaders) == [False, True]
    assert len(list(cards.within(table.game, "leaders", Zone.PURGED))) == 1


def test_a_player_needs_nobody_to_give_or_discard_their_own_cards():
    table = Board()
    table.deal(table.sol, SABOTAGE, BOOST)
    table.sol.does(editing.card, 1, "sabotage", source="sol")
    assert "Sabotage" in table.hacan.heard
    assert "Sabotage" not in table.xxcha.heard
    table.sol.does(editing.card, 0, None, "random action card")
    assert "discards a random action card: **Morale Boost**" in table.said
    table.xxcha.does(editing.card, 2, "morale boost")
    assert [hand(player) for player in table.players] == [[], ["Sabotage"], ["Morale Boost"]]


def test_taking_from_a_hand_needs_its_holders_consent():
    table = Board()
    table.deal(table.hacan, SABOTAGE)
    table.sol.does(editing.card, 0, "random action card", source="hacan")
    agree(table.xxcha)
    assert hand(table.sol) == []
    agree(table.hacan)
    assert (hand(table.sol), hand(table.hacan)) == (["Sabotage"], [])
    assert "Sabotage" not in table.xxcha.heard


@pytest.mark.parametrize(
    "options",
    [
        {"player": 0, "add": "sabotage", "source": "hacan"},
        {"player": 0, "add": "sabotage"},
        {"player": 1, "remove": "sabotage"},
        {"player": 1, "purge": "sabotage"},
        {"player": 0, "add": "xxcha ceasefire", "source": "hacan"},
        {"player": 0, "add": "xxcha ceasefire"},
        {"player": 1, "remove": "cut supply lines"},
    ],
)
def test_asking_gives_the_same_result_wherever_the_card_is(options):
    results = []
    for holder, other in ((1, 2), (2, 1)):
        table = Board()
        table.deal(table.players[holder], *[SABOTAGE] * 4, "objectives:cut-supply-lines")
        table.deal(table.players[other], *[BOOST] * 4, "objectives:destroy-their-greatest-ship")
        note = cards.put(table.game, "promissory-notes:ceasefire#2", Zone.HAND, holder)
        note.seen_by.append(0)  # having held it once tells nothing of where it is now
        table.sol.does(editing.card, **options)
        results.append((table.last.news, table.replies))
        assert "asks to make this edit" in table.said
    assert results[0] == results[1]


def test_only_the_holder_learns_which_card_is_asked_for():
    table = Board()
    table.sol.does(editing.card, 0, "sabotage", source="hacan")
    assert ("Sabotage" in table.hacan.heard, "Sabotage" in table.xxcha.heard) == (True, False)
    agree(table.hacan)
    assert "holds no such card" in table.sol.heard


def test_an_offer_to_revert_does_not_tell_where_a_hidden_card_went():
    table = Board()
    table.deal(table.hacan, "objectives:cut-supply-lines")
    table.sol.does(editing.card, 1, None, "cut supply lines")
    agree(table.hacan)
    table.deal(table.xxcha, "objectives:cut-supply-lines")
    table.wait(1)
    revert(table.hacan)
    agree(table.sol)
    assert hand(table.xxcha, "objectives") == ["Cut Supply Lines"]


def test_drawing_needs_consent_and_keeps_to_the_hand_limit():
    table = Board()
    table.hacan.does(editing.card, 1, draw="8 action cards")
    assert hand(table.hacan) == []
    agree(table.sol)
    table.hacan.accepts()
    assert len(action_cards.hand(table.game, 1)) == 7


def test_a_note_goes_to_a_hand_or_face_up_and_back_to_its_owner():
    table = Board()
    table.sol.does(editing.card, 1, "ceasefire")
    assert hand(table.hacan, "promissory-notes").count("Ceasefire") == 2
    assert "Ceasefire" not in table.xxcha.heard
    table.hacan.does(editing.card, 1, None, "ceasefire")
    assert hand(table.sol, "promissory-notes").count("Ceasefire") == 1
    table.sol.does(editing.card, 1, "support for the throne")
    assert table.hacan.points == 1
    table.xxcha.does(editing.card, 1, None, "support for the throne")
    assert table.hacan.points == 0


def test_an_extra_action_comes_this_turn_or_before_the_next():
    table = Board()
    table.clear()
    table.sol.chooses("tactical", "101")
    table.sol.does(editing.turn, 0, "extra action")
    table.sol.does(editing.turn, 2, "extra action")
    table.sol.chooses("take", "tactical", "102", "end")
    table.xxcha.chooses("take", "tactical", "103", "end")
    assert (table.sheet(table.sol)[0], table.sheet(table.xxcha)[0], table.awaited) == (1, 2, [table.hacan])


def test_a_player_who_is_unpassed_takes_turns_again():
    table = Board()
    skip(table.hacan)
    table.sol.does(editing.turn, 0, "unpass")
    skip(table.sol)
    skip(table.sol)
    assert (table.game.phase, table.game.active) == ("action", 0)


def test_a_skip_is_confirmed_even_when_only_one_step_waits():
    table = Board()
    table.hacan.does(editing.skip)
    assert (table.hacan.options, table.game.active) == (["Stop waiting for Sol (p0) to take their turn"], 0)


def secret_vote():
    table = Table(events="hidden agenda")
    table.sol.does(playing.reveal_agenda, "arms reduction", 0)
    table.sol.votes("for", 2)
    skip(table.sol)
    return table


def test_skipping_a_secret_vote_needs_consent():
    table = secret_vote()
    assert "For **2**" not in table.heard()
    agree(table.hacan)
    assert "For **2**" in table.said


def test_consent_to_a_skip_does_not_carry_over_to_a_later_step():
    table = secret_vote()
    table.hacan.votes("against", 2)
    table.xxcha.votes("abstain")
    agree(table.hacan)
    assert "nothing is skipped" in table.said
    assert table.sol.asked.topic == "tie"


def test_skipping_a_sealed_window_looks_the_same_whoever_can_react():
    said = []
    for face in (SABOTAGE, BOOST):
        table = Board(reactions="usual")
        table.deal(table.sol, "action-cards:mining-initiative")
        table.deal(table.hacan, face)
        table.sol.chooses("component", "mining initiative")
        table.news.clear()
        skip(table.sol)
        assert table.deadline
        agree(table.xxcha)
        assert table.sol.asked.topic == "end"
        said.append(table.heard(0))
    assert said[0] == said[1]
    assert "Hacan" not in said[0]


@pytest.mark.parametrize(
    ("form", "args", "options"),
    [
        (editing.units, (0, "101", "inf"), {}),
        (editing.goods, (0, "1", None), {}),
        (editing.tokens, (0, "tactic", None), {}),
        (editing.bonus, (0, "move", None), {}),
        (editing.turn, (0, "pass"), {}),
        (editing.planet, ("lodor",), {"control": True}),
        (editing.tile, ("mecatol",), {"take": "custodians"}),
        (editing.card, (0,), {"draw": "1 action card"}),
    ],
)
def test_a_companion_game_refuses_what_it_does_not_keep(form, args, options):
    with pytest.raises(Refused, match="In a companion game I keep no"):
        Table(map=SIX_PLAYER_MAP.replace(" 0 ", " -1 ", 3)).sol.does(form, *args, **options)


def test_every_suggestion_works_in_a_lobby_and_for_a_spectator():
    game = lobby.new_game(Person(1, "host"), bytes(32), "Test")
    lobby.join(game, Person(1, "host"))
    for name, suggest in inspect.getmembers(suggestions, inspect.isfunction):
        if suggest.__module__ == suggestions.__name__ and not name.startswith("_"):
            assert all(option.label for seat in (0, None) for option in suggest(game, seat))


def test_suggestions_do_not_depend_on_other_players_hands():
    table = Board()
    before = [suggest(table.game, seat) for suggest in (suggestions.held, suggestions.any_card) for seat in (0, None)]
    table.deal(table.hacan, SABOTAGE, "objectives:cut-supply-lines")
    after = [suggest(table.game, seat) for suggest in (suggestions.held, suggestions.any_card) for seat in (0, None)]
    assert after == before
