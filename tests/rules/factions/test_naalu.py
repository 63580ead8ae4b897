"""The Naalu Collective."""

import pytest

from rules.commands import cardplay, playing
from rules.core import action_cards, notes, relics, units
from rules.engine import cards, order
from rules.engine.state import Zone
from tests.support.board import Board
from tests.support.holding import call_a_vote, give, lend
from tests.support.orders import order as standing_order
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811

POK, CODEX = "base,pok", "base,pok,codex1,codex2,codex3"


def naalu(*factions, agent=False, **choices):
    """Naalu move first. Nobody has an agent, unless the Naalu are to."""
    front = Front(*(factions or ("naalu", "sol", "xxcha")), **choices)
    for card in list(cards.within(front.game, "leaders", Zone.PLAY)):
        if not agent or card.holder != front.naalu.seat:
            del front.game.cards[card.id]
    return front


def attacked(**choices):
    """Sol, who are `b`, are to move."""
    front = naalu(**choices)
    front.a.chooses("tactical", "104", "end")
    return front


@pytest.mark.clause("core-round.4")
def test_the_zero_token_goes_first_whatever_card_is_held():
    board = Board("sol", "xxcha", "naalu")
    assert (board.game.active, order.initiative(board.game)) == (2, [2, 0, 1])
    for card in cards.within(board.game, "strategy-cards", Zone.PLAY):
        card.holder = {0: 2, 2: 0}.get(card.holder, card.holder)
    assert order.initiative(board.game) == [2, 1, 0]
    assert "has the 0 token" in " ".join(board.view().notes)
    assert "first in initiative (0 token)" in [card.name for card in board.naalu.view.other_cards]


def test_gift_of_prescience_lends_the_token_for_a_round():
    board = Board("sol", "xxcha", "naalu", picks=None)
    lend(board, board.xxcha, "gift-of-prescience")
    board.play_until("reaction")
    board.xxcha.chooses("Play")
    assert order.initiative(board.game) == [1, 0, 2]
    board.end_action_phase()
    assert order.initiative(board.game)[0] == 1
    board.play_until("turn")
    assert notes.in_hand(board.game, 2, "promissory-notes:gift-of-prescience")
    assert board.game.active == 2


def approach(front):
    front.place(front.b, "cruiser", "102")
    front.b.chooses("tactical", "101", "cruiser")


def test_foresight_moves_the_fleet_away_for_a_strategy_token():
    front = attacked(tiles={"106": "42"})
    front.place(front.a, "carrier, fighter, infantry", "101")
    front.place(front.a, "2 infantry", "Wellon")
    front.place(front.c, "cruiser", "202")
    approach(front)
    assert "nebula" in refusal(front.a, "106")
    assert "another player has ships" in refusal(front.a, "202")
    front.a.chooses("201", "1 infantry")
    assert front.units(front.a, "201") == "1 carrier, 1 fighter and 2 infantry"
    assert (front.system("201").tokens, front.sheet(front.a), front.topics) == ([0], (2, 3, 1), {1: "end"})


def test_foresight_rolls_for_a_rift_and_still_places_the_token(rolls):
    front = attacked(tiles={"101": "41"})
    front.place(front.a, "carrier, infantry", "101")
    approach(front)
    rolls(2)
    front.a.chooses("201")
    assert (units.owned(front.game, 0), front.system("201").tokens) == ([], [0])


def test_neuroglaive_costs_an_intruder_a_fleet_token_and_then_a_ship():
    front = attacked()
    front.teach(front.a, "neuroglaive")
    front.place(front.a, "cruiser", "101")
    front.place(front.b, "3 destroyers", "307")
    front.b.chooses("tactical", "101")
    assert (front.state(front.b).fleet, front.units(front.b, "307")) == (2, "2 destroyers")


@pytest.mark.parametrize(("troops", "controller"), [("", 1), (", 1 infantry", 0)])
def test_the_matriarchs_fighters_fight_on_the_ground_but_take_nothing(rolls, troops, controller):
    front = naalu()
    front.place(front.a, f"flagship, 2 fighters{troops}", "101")
    front.place(front.b, "infantry, space dock", "Wellon")
    front.activate("101")
    rolls(*[8] * (2 + bool(troops)), 1)
    front.a.chooses(f"2 fighters{troops}")
    assert (front.units(front.a, "101"), front.planet("Wellon").controller) == ("1 flagship and 2 fighters", controller)
    assert ("in a draw" in front.said, front.units(front.b, "Wellon")) == (
        (False, "nothing") if troops else (True, "1 space dock")
    )
    assert not any(unit.refit for unit in front.game.units.values())


def test_fighters_that_find_no_combat_return_without_the_planet(rolls):
    front = naalu(tiles={"101": "34", "211": "19"})
    front.place(front.a, "flagship, fighter", "101")
    front.place(front.b, "infantry", "Centauri")
    front.activate("101")
    assert "1 fighter on Centauri" in front.a.asked.text
    front.a.chooses("Choose myself", "nothing", "fighter")
    assert (front.units(front.a, "101"), front.planet("Gral").controller) == ("1 flagship and 1 fighter", None)


def test_the_first_iconoclast_hunts_fragment_holders(rolls):
    front = naalu(sets=POK)
    front.b.gets(fragments="1 cultural")
    front.place(front.a, "carrier, mech", "101")
    front.place(front.b, "infantry", "Wellon")
    rolls(4, 1)
    front.activate("101", "mech")
    assert front.planet("Wellon").controller == 0


def test_the_second_iconoclast_stops_barrage(rolls):
    front = naalu(sets=CODEX)
    front.place(front.a, "carrier, fighter, mech", "201")
    front.place(front.b, "destroyer", "101")
    rolls(10, 10, 1)
    front.activate("101", "carrier", "fighter, mech")
    assert "cannot use Anti-Fighter Barrage" in front.heard()


def test_the_third_iconoclast_deploys_when_another_player_gains_a_relic():
    front = attacked(sets="all")
    front.leave_only(relics.RELICS, "dynamis-core")
    front.b.gets(fragments="3 cultural")
    front.b.does(playing.act, "Purge fragments")
    while not front.a.asked:
        front.b.accepts()
    front.a.chooses("Druaa")
    assert front.units(front.a, "Druaa") == "1 mech"


def test_the_first_zeu_sees_the_next_agenda_and_may_show_it():
    front = naalu(sets=POK, agent=True)
    call_a_vote(front, "mutiny", "arms-reduction")
    front.c.chooses("pass")
    front.a.chooses("Exhaust", "xxcha")
    assert ["Arms Reduction" in player.heard for player in front.players] == [True, False, True]


def test_the_second_zeu_gives_another_player_a_tactical_action_with_no_token():
    front = naalu(sets=CODEX, agent=True)
    front.place(front.b, "cruiser", "102")
    front.mark(front.b, "103")
    front.a.chooses("component", "Z'eu", "sol")
    assert "home system" in refusal(front.b, "307")
    assert "your command token" in refusal(front.b, "103")
    front.b.chooses("101", "cruiser")
    assert (front.units(front.b, "101"), front.system("101").tokens, front.sheet(front.b)) == (
        "1 cruiser",
        [],
        (3, 3, 2),
    )
    assert (front.game.active, front.is_done) == (0, True)


def sortie(**choices):
    """Sol is about to move for Z'eu, and both have Fleet Logistics."""
    front = naalu(sets="pok,codices", agent=True, **choices)
    front.teach(front.a, "fleet-logistics")
    front.teach(front.b, "fleet-logistics")
    return front


@pytest.mark.parametrize("typed", [False, True])
def test_the_second_zeus_action_may_be_followed_by_master_plan_but_not_fleet_logistics(typed):
    front = sortie()
    front.deal(front.b, "action-cards:master-plan")
    front.a.does(playing.act, "Z'eu") if typed else front.a.chooses("component", "Z'eu")
    front.a.chooses("sol")
    front.b.chooses("101")
    assert front.b.options == ["Take no further action", "Play Master Plan for another action"]
    front.b.chooses("master plan", "tactical", "102")
    assert (front.system("102").tokens, front.game.active, front.is_done) == ([1], 0, True)
    assert any("Fleet Logistics" in label for label in front.a.options)


def test_a_sealed_table_cannot_tell_whether_the_second_zeus_guest_could_act_again():
    front = sortie(reactions="sealed")
    front.deal(front.b, "action-cards:mining-initiative")
    front.a.chooses("component", "Z'eu", "sol")
    front.b.chooses("101")
    while not front.b.asked or front.b.asked.topic != "end":
        front.awaited[0].accepts()
    front.b.chooses("done")
    assert front.is_done


def test_ending_the_chosen_players_turn_ends_only_their_action():
    front = naalu(sets=CODEX, agent=True)
    front.teach(front.a, "fleet-logistics")
    front.teach(front.c, "nullification-field")
    front.place(front.c, "cruiser", "101")
    front.a.chooses("component", "Z'eu", "sol")
    front.b.chooses("101")
    front.c.chooses("End their turn")
    assert front.game.active == 0
    assert any("Fleet Logistics" in label for label in front.a.options)


def test_the_third_zeu_returns_a_token_from_an_activation():
    front = naalu(sets="all", agent=True)
    front.activate("101", "Exhaust")
    assert (front.system("101").tokens, front.state(front.a).tactic) == ([], 2)


def test_the_third_zeu_returns_a_token_that_diplomacy_placed():
    front = naalu(sets="all", agent=True, picks=("diplomacy",))
    front.a.chooses("diplomacy", "pass", "Exhaust")
    assert front.system("301").tokens == [1]


@pytest.mark.parametrize("promised", [False, True])
def test_an_opponents_activation_waits_for_the_third_zeu_only_if_they_are_named(promised):
    front = Front("sol", "xxcha", "yin", sets="all")
    give(front, front.b, "leaders:zeu-te")  # in another faction's hands
    if promised:
        front.b.does(cardplay.play, "Z'eu")
        front.b.chooses("sol")
    front.activate("101")
    if promised:
        front.b.chooses("Exhaust")
    assert (front.is_done, front.system("101").tokens) == (True, [] if promised else [0])


def test_always_using_the_third_zeu_does_opponents_no_favour():
    front = naalu(sets="all", agent=True, picks=("diplomacy",))
    standing_order(front.a, always="Z'eu")
    front.a.chooses("diplomacy")
    assert sorted(front.system("301").tokens) == [1, 2]


def test_the_oracle_takes_a_note_from_everyone_at_once():
    front = naalu(sets=POK)
    give(front, front.a, "leaders:the-oracle")
    front.end_action_phase()
    front.play_until("reaction")
    front.a.chooses("Purge")
    front.c.chooses("Support for the Throne")
    front.b.chooses("Ceasefire")
    assert (front.a.points, front.zone("leaders:the-oracle")) == (1, Zone.PURGED)
    assert notes.in_hand(front.game, 0, "promissory-notes:ceasefire#1")
    assert "Ceasefire" not in front.heard()


def test_mindsieve_follows_for_a_note():
    front = attacked(sets="all", picks=("leadership", "politics", "imperial", "diplomacy", "trade", "warfare"))
    give(front, front.a, "breakthroughs:mindsieve")
    front.b.chooses("politics")
    front.play_until("follow")
    front.a.chooses("Mindsieve", "Ceasefire")
    front.c.chooses("decline")
    assert (front.state(front.a).strategy, len(action_cards.hand(front.game, 0))) == (2, 2)
    assert notes.in_hand(front.game, 1, "promissory-notes:ceasefire")
