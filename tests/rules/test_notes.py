"""The five promissory notes that every player has."""

import pytest

from rules import Refused
from rules.commands import cardplay
from rules.commands.trading import trade
from rules.core import leaders, notes, points
from rules.core.agenda.motion import MAY_VOTE
from rules.core.elimination import Elimination
from rules.engine import answers, hooks
from rules.engine.abilities import ABILITIES, MAY_USE, Use
from rules.engine.state import Zone
from tests.rules.test_trade import SOL_HAS_TRADE, deal, market, next_turn, to_agenda_phase, wealth


def place_of(table, note):
    card = table.game.cards[f"promissory-notes:{note}"]
    return card.zone, card.holder


@pytest.mark.clause("core-cards.3")
def test_support_goes_face_up_and_is_worth_a_point():
    table = market()
    deal(table.sol, table.hacan, "support for the throne", "support for the throne")
    assert [player.points for player in table.players] == [1, 1, 0]
    assert place_of(table, "support-for-the-throne") == (Zone.PLAY, 1)
    assert "Sol's Support for the Throne" in table.said


def test_a_swap_of_supports_that_brings_both_to_the_target_is_won_on_initiative():
    table = market()
    for seat in (0, 1):
        points.add(table.game, seat, 9, "test")
    deal(table.sol, table.hacan, "sftt", "sftt")
    assert table.game.winners == [0]


@pytest.mark.clause("core-cards.4")
@pytest.mark.parametrize("note", ["support-for-the-throne", "alliance"])
@pytest.mark.parametrize(("unit", "returned"), [("1 pds", True), (None, False)])
def test_a_face_up_note_returns_when_its_holder_activates_the_owners_units(note, unit, returned):
    table = market(sets="pok")
    deal(table.sol, table.hacan, None, note)
    if unit:
        table.place(table.hacan, unit, "Mecatol Rex")
    table.sol.chooses("tactical", "Mecatol Rex")
    assert place_of(table, f"{note}#1") == ((Zone.HAND, 1) if returned else (Zone.PLAY, 0))
    assert table.sol.points == int(note != "alliance" and not returned)


def test_support_is_lost_with_its_owner():
    table = market()
    deal(table.sol, table.hacan, None, "sftt")
    table.xxcha.does(trade, 1, "1 tg")
    table.sol.does(answers.begin, [Elimination(1)])
    assert table.sol.points == 0 and not table.game.room.asides


@pytest.mark.clause("core-cards.1")
def test_a_note_in_hand_can_be_passed_on_but_not_one_in_a_play_area():
    table = market()
    deal(table.sol, table.hacan, "sftt", "ceasefire")
    deal(table.sol, table.xxcha, "hacan ceasefire")
    assert place_of(table, "ceasefire#1") == (Zone.HAND, 2)
    with pytest.raises(Refused, match="play area"):
        table.hacan.does(trade, 2, "sol sftt")


@pytest.mark.clause("core-leaders.3")
def test_an_alliance_shares_the_commander_once_it_is_unlocked():
    table = market(sets="pok")
    deal(table.sol, table.hacan, None, "alliance")
    (commander,) = leaders.of_rank(table.game, 1, "commander")
    assert not hooks.has(table.game, 0, commander.face)
    leaders.unlock(table.game, commander)
    assert [hooks.has(table.game, seat, commander.face) for seat in (0, 1, 2)] == [True, True, False]
    assert place_of(table, "alliance#1") == (Zone.PLAY, 0) and not table.game.acted


@pytest.mark.clause("core-trade.7", "core-cards.2")
@pytest.mark.parametrize("before", [0, 4])
def test_trade_agreement_takes_the_commodities_even_of_one_who_was_full(before):
    table = market(picks=SOL_HAS_TRADE)
    deal(table.sol, table.hacan, "trade agreement")
    table.state(table.sol).commodities = before
    table.sol.chooses("trade")
    table.hacan.chooses("play")
    assert (wealth(table.sol), wealth(table.hacan)) == ((8, 0), (9, 2))
    assert place_of(table, "trade-agreement") == (Zone.HAND, 0)
    assert not notes.could_hold(table.game, 1, "promissory-notes:trade-agreement")


def test_ceasefire_stops_the_move_for_that_action_only():
    table = market()
    deal(table.sol, table.hacan, "ceasefire")
    table.sol.chooses("tactical", "102")
    table.hacan.chooses("play")
    assert "cannot move ships there (Ceasefire)" in table.said
    assert table.units(table.sol, "101") == "1 destroyer" and place_of(table, "ceasefire") == (Zone.HAND, 0)
    assert table.sol.asked.topic == "end" and not table.game.lasting


@pytest.mark.clause("core-cards.2")
def test_ceasefire_needs_the_holders_units_and_stays_hidden_otherwise():
    table = market()
    deal(table.sol, table.hacan, "ceasefire", "ceasefire")
    table.sol.chooses("tactical", "Mecatol Rex")
    assert table.awaited == [table.sol] and place_of(table, "ceasefire") == (Zone.HAND, 1)


@pytest.mark.clause("core-cards.1")
def test_nobody_is_offered_their_own_notes_or_asked_before_one_has_moved():
    table = market(reactions="sealed")
    to_agenda_phase(table)
    assert not any(ABILITIES["promissory-notes:political-secret/react"].could_hold(table.game, s) for s in range(3))
    assert all("Political Secret" not in player.asked.text for player in table.awaited)
    with pytest.raises(Refused, match="cannot be played"):
        table.sol.does(cardplay.play, "political secret")


def test_only_those_who_could_hold_a_note_are_asked():
    table = market(reactions="sealed", picks=SOL_HAS_TRADE)
    deal(table.sol, table.hacan, "ceasefire")
    table.sol.chooses("trade")
    assert table.awaited == [table.hacan] and table.hacan.asked.options == []


def test_the_trail_of_a_note_follows_every_face_down_transfer():
    table = market()
    deal(table.sol, table.hacan, "ceasefire")
    assert not notes.could_hold(table.game, 2, "promissory-notes:political-secret")
    next_turn(table)
    deal(table.hacan, table.xxcha, "ceasefire")
    assert notes.could_hold(table.game, 2, "promissory-notes:political-secret")
    assert not notes.could_hold(table.game, 0, "promissory-notes:political-secret#1")


def silenced(table):
    deal(table.sol, table.hacan, "political secret")
    to_agenda_phase(table)
    table.xxcha.chooses("pass")  # Quash
    table.hacan.chooses("play")
    return table


@pytest.mark.clause("core-cards.2")
def test_political_secret_bars_a_vote_and_returns_after_the_agenda():
    table = silenced(market())
    assert not MAY_VOTE(table.game, 0) and table.sol not in table.awaited
    assert place_of(table, "political-secret") == (Zone.PLAY, 1)
    while "Agenda 2" not in table.heard():
        table.awaited[0].accepts()
    assert MAY_VOTE(table.game, 0) and place_of(table, "political-secret") == (Zone.HAND, 0)


def test_political_secret_bars_its_owners_action_cards_and_faction_abilities():
    table = silenced(market())
    assert MAY_USE.forbidden_by(table.game, Use(table.sol.seat, "abilities:orbital-drop/use")) == "Political Secret"
    table.deal(table.sol, "action-cards:veto")
    veto = Use(table.sol.seat, "action-cards:veto/react", "action-cards:veto")
    assert MAY_USE.forbidden_by(table.game, veto) == "Political Secret"
