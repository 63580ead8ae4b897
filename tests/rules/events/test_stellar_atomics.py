import pytest

from rules import Refused
from rules.commands import playing
from rules.core import decks, planets, turns
from rules.core.purging import PurgePlanet
from rules.engine import answers
from rules.engine.abilities import MAY_USE, Use
from rules.engine.state import Zone
from rules.events.stellar_atomics import Fired
from tests.support.agendas import stack
from tests.support.board import Board
from tests.support.table import Table


def strike(player, planet):
    player.does(playing.act, "strike")
    player.chooses(planet)


def sitting(*fired, events="stellar atomics"):
    board = Board(events=events)
    board.game.memory(Fired).seats = list(fired)
    board.game.custodians = False
    board.leave_only(decks.ACTION_CARDS)
    board.leave_only(decks.AGENDAS, "mutiny", "economic-equality")
    board.end_action_phase()
    while board.game.phase != "agenda":
        board.awaited[0].accepts()
    assert "Quash" in board.view().waiting[0]  # which is no action card, so it needs no token
    board.xxcha.chooses("pass")
    return board


@pytest.mark.clause("stellar-atomics.1", "stellar-atomics.2", "events.2")
def test_one_strike_clears_any_non_home_planet_and_leaves_its_control_alone():
    board = Board(sets="pok", events="stellar atomics")
    assert "Tokens on Stellar Atomics: Sol (p0), Hacan (p1) and Xxcha (p2)." in board.view().notes
    board.place(board.hacan, "2 infantry, mech, pds, space dock", "Lodor")
    board.place(board.sol, "infantry", "Lodor")
    board.place("neutral", "infantry", "Lodor")
    board.place(board.hacan, "cruiser", board.game.systems[board.planet("Lodor").system].hex.label)
    with pytest.raises(Refused, match="home planet"):
        strike(board.sol, "Arretze")
    assert "Wellon" in board.sol.options  # it is empty
    board.sol.accepts()

    assert [unit.model for unit in board.game.units.values() if unit.system == board.planet("Lodor").system] == [
        "cruiser"
    ]
    assert (board.planet("Lodor").controller, board.sol.asked.topic) == (board.hacan.seat, "end")
    assert "Tokens on Stellar Atomics: Hacan (p1) and Xxcha (p2)." in board.view().notes
    board.move(None, lambda game: setattr(game, "acted", False))
    option, _ = turns.component_actions(board.game, board.sol.seat)["galactic-events:stellar-atomics/strike"]
    assert "already given up" in option.why_not


@pytest.mark.clause("stellar-atomics.2")
def test_fighters_are_removed_with_the_dock_that_held_them():
    board = Board(events="stellar atomics")
    above = board.game.systems[board.planet("Lodor").system].hex.label
    board.place(board.hacan, "space dock", "Lodor")
    board.place(board.hacan, "2 fighter", above)
    strike(board.sol, "Lodor")
    assert board.units(board.hacan, above) == "nothing"


@pytest.mark.clause("stellar-atomics.2", "total-war.1")
def test_total_war_pays_for_the_others_units_in_a_strike():
    board = Board(sets="pok", events="stellar atomics, total war")
    board.place(board.hacan, "2 infantry, mech, pds", "Lodor")
    board.place(board.sol, "infantry", "Lodor")
    strike(board.sol, "Lodor")
    assert [marker.count for marker in planets.MARKERS(board.game, board.planet("Jord"))] == [4]


@pytest.mark.clause("stellar-atomics.3")
@pytest.mark.parametrize(("events", "asked"), [("stellar atomics", [2]), ("stellar atomics, hidden agenda", [0, 2])])
def test_without_a_token_there_is_no_vote_ballot_or_action_card(events, asked):
    board = sitting(1, events=events)
    assert [player.seat for player in board.awaited] == asked
    board.deal(board.hacan, "action-cards:bribery")
    bribery = Use(board.hacan.seat, "action-cards:bribery/react", "action-cards:bribery")
    assert MAY_USE.forbidden_by(board.game, bribery) == "Stellar Atomics"
    with pytest.raises(Refused, match="Stellar Atomics"):
        board.hacan.votes("for", 1)


@pytest.mark.clause("stellar-atomics.3")
def test_elder_qanoj_still_votes():
    board = Board(sets="pok", events="stellar atomics")
    board.game.memory(Fired).seats, board.game.custodians = [0, 1, 2], False
    board.game.cards["leaders:elder-qanoj"].zone = Zone.PLAY
    board.leave_only(decks.AGENDAS, "mutiny", "economic-equality")
    board.end_action_phase()
    board.play_until("outcome")
    assert board.awaited == [board.xxcha]
    board.xxcha.chooses("for", "ok")
    assert "For **6**" in board.said


@pytest.mark.clause("stellar-atomics.3")
def test_the_speaker_decides_when_nobody_has_a_token():
    board = sitting(0, 1, 2)
    assert [(player.seat, player.asked.topic) for player in board.awaited] == [(0, "tie")]


@pytest.mark.clause("stellar-atomics.1", "stellar-atomics.2", "stellar-atomics.3")
def test_a_companion_game_keeps_the_tokens_and_bars_only_agenda_phase_votes():
    table = Table("sol", "?hacan", "xxcha", events="stellar atomics")
    assert "puts a control token" in table.heard()
    strike(table.hacan, "strike")
    table.sol.does(playing.act, "correct")
    table.sol.chooses("xxcha")
    assert table.view().notes == ["Tokens on Stellar Atomics: Sol (p0)."]

    table.sol.does(playing.reveal_agenda, "mutiny", 0, outside=True)
    for player in (table.hacan, table.xxcha, table.sol):
        player.votes("for", 1)
    table.sol.does(playing.reveal_agenda, "arms reduction", 0)
    assert table.view().waiting == ["Sol (p0) to vote"]


@pytest.mark.clause("stellar-atomics.2")
@pytest.mark.parametrize("purged", [False, True])
def test_a_coexisting_player_does_not_inherit_the_planet_as_its_units_are_destroyed(purged):
    board = Board(events="stellar atomics")
    board.place(board.hacan, "infantry", "Lodor")
    board.place(board.xxcha, "infantry", "Lodor")
    board.planet("Lodor").coexisting = [board.xxcha.seat]
    if purged:
        board.sol.does(answers.begin, [PurgePlanet("lodor", "a card")])
    else:
        strike(board.sol, "Lodor")
    assert not any(unit.planet == "lodor" for unit in board.game.units.values())
    assert (board.game.planets | board.game.purged)["lodor"].controller == board.hacan.seat


@pytest.mark.clause("stellar-atomics.3")
def test_a_player_without_a_token_votes_and_plays_cards_on_an_executive_order():
    board = Board("hacan", "keleres-xxcha", "yin", sets="all", events="stellar atomics")
    keleres = board.players[1]
    board.teach(keleres, "executive-order")
    board.deal(board.hacan, "action-cards:distinguished-councilor")
    stack(board, "mutiny")
    strike(board.hacan, "Wellon")
    board.hacan.chooses("end")
    keleres.chooses("component", "executive order", "top")
    board.yin.votes("abstain")
    board.hacan.does(playing.vote, "for", 2, 5)
    keleres.votes("abstain")
    assert "For **7**" in board.said and board.hacan.points == 1
