"""Hidden Agenda on a board that the bot keeps. Ballots at a table are tested with the other agendas."""

import pytest

from rules import catalog
from rules.commands import playing
from rules.commands.trading import trade
from rules.core import decks, goods, technology, views, wormholes
from rules.engine import answers, cards
from rules.engine.state import Zone
from tests.rules.test_trade import deal
from tests.support import council
from tests.support.agendas import call_vote
from tests.support.board import Board
from tests.support.holding import lend, owns


def hidden():
    board = Board(events="hidden agenda")
    board.game.custodians = False
    board.leave_only(decks.AGENDAS, "mutiny", "arms-reduction")
    board.place(board.hacan, "infantry", "Mecatol Rex")
    return board


def convene(board):
    board.end_action_phase()
    board.play_until("outcome")


def cast(board, **ballots):
    for name in ("sol", "hacan", "xxcha"):
        getattr(board, name).votes(*ballots.get(name, ("abstain",)))


@pytest.mark.clause("hidden-agenda.4")
def test_no_status_map_or_progress_gives_away_the_planets_spent():
    board = hidden()
    convene(board)
    cards.put(board.game, "objectives:sway-the-council", Zone.PLAY)

    def shown():
        sheets = [board.view(viewer).players[1].sheet for viewer in (None, board.sol.seat, board.xxcha.seat)]
        game = board.game
        return sheets, views.board(game), views.close_up(game, "mecatol"), views.progress(game, board.xxcha.seat)

    before = shown()
    cast(board, hacan=("against", 7))
    assert "Against **7**" in board.said
    assert shown() == before
    assert (board.view(board.hacan.seat).votes_spent, board.view().votes_spent) == (7, None)


@pytest.mark.clause("hidden-agenda.4")
def test_two_votes_with_the_same_totals_look_the_same_to_everyone_else_all_phase():
    def witnessed(**ballots):
        board = Board("sol", "hacan", "xxcha", "yin", events="hidden agenda")
        board.game.custodians = False
        board.leave_only(decks.AGENDAS, "economic-equality", "arms-reduction")
        convene(board)
        cards.put(board.game, "objectives:sway-the-council", Zone.PLAY)
        seen, yin = [], board.yin.seat
        for ballots_now in (ballots, {}):
            board.play_until("outcome")
            for name in ("hacan", "xxcha", "sol", "yin"):
                game = board.game
                asked = [views.question(game, each) for each in answers.open_to(game, yin)]
                seen += [board.view(), board.view(yin), views.board(game), views.progress(game, yin), asked]
                getattr(board, name).votes(*ballots_now.get(name, ("abstain",)))
        return seen, board.yin.heard

    assert witnessed(hacan=("against", 2)) == witnessed(hacan=("against", 1), xxcha=("against", 1))


@pytest.mark.clause("hidden-agenda.3", "hidden-agenda.4")
def test_a_player_with_nothing_left_is_asked_like_anyone_else():
    board = hidden()
    convene(board)
    cast(board, hacan=("against", 8))
    board.play_until("outcome")
    assert board.view().waiting == ["Sol (p0), Hacan (p1) and Xxcha (p2) to vote"]
    assert not board.planet("Mecatol Rex").exhausted
    board.hacan.votes("abstain")
    assert not board.said


@pytest.mark.clause("hidden-agenda.3", "hidden-agenda.4")
def test_votes_that_are_bought_go_on_the_ballot_and_are_paid_for_at_the_tally():
    board = hidden()
    convene(board)
    cards.put(board.game, "leaders:gila-the-silvertongue", Zone.PLAY, board.hacan.seat)
    board.state(board.hacan).goods = 3
    board.hacan.chooses("against", "buy", 2, "mecatol", "cast")
    assert (board.said, board.state(board.hacan).goods) == ("", 3)
    board.sol.votes("abstain")
    board.xxcha.votes("abstain")
    assert "Against **10**" in board.said and "10 votes" not in board.said
    assert board.state(board.hacan).goods == 1


@pytest.mark.clause("hidden-agenda.3")
def test_the_speaker_sees_the_ballots_and_breaks_a_tie():
    board = hidden()
    convene(board)
    cast(board, hacan=("for", 1), xxcha=("against", 1))
    assert board.awaited == [board.sol]
    assert "Hacan (p1): **For**, 1 vote" in board.sol.asked.text
    assert "Hacan (p1): **For**" not in board.xxcha.heard


@pytest.mark.clause("hidden-agenda.1", "hidden-agenda.2")
def test_the_silence_shows_in_the_status_and_an_agreed_deal_waits_it_out():
    board = hidden()
    board.state(board.sol).goods = 1
    board.sol.does(trade, board.xxcha.seat, "1 tg")
    board.xxcha.does(answers.answer, answers.open_to(board.game, board.xxcha.seat)[0].id, ["accept"])
    convene(board)
    assert any("only the speaker may talk" in line for line in board.view().notes)
    assert board.state(board.xxcha).goods == 0
    board.play_until("strategy")
    assert not any("only the speaker may talk" in line for line in board.view().notes)


@pytest.mark.clause("hidden-agenda.3")
def test_a_vote_outside_the_phase_is_secret_and_exhausts_its_planets_at_the_tally():
    board = hidden()
    board.state(board.xxcha).strategy = 0  # so that Quash is not offered
    board.sol.does(call_vote)
    board.hacan.votes("against", 6)
    assert not board.said and not board.planet("Mecatol Rex").exhausted and not playing.is_silent(board.game)
    board.sol.votes("abstain")
    board.xxcha.votes("abstain")
    assert board.planet("Mecatol Rex").exhausted


@pytest.mark.clause("hidden-agenda.4")
@pytest.mark.parametrize("agenda", ["wormhole-research", "ixthian-artifact"])
@pytest.mark.parametrize(("planet", "is_asked"), [("Thibah", True), ("Wellon", False)])
def test_who_is_asked_to_research_does_not_show_that_a_specialty_was_spent(monkeypatch, agenda, planet, is_asked):
    only = [catalog.technologies["gravity-drive"]]
    monkeypatch.setattr(technology, "deck", lambda game, seat: only * (seat == 1))
    board = hidden()
    cards.to_deck(board.game, cards.own_copy("technologies:antimass-deflectors", 1))
    board.place(board.hacan, "infantry", planet)
    board.place(
        board.hacan, "carrier", next(board.game.systems[id].hex.label for id in wormholes.by_system(board.game))
    )
    cards.put(board.game, f"agendas:{agenda}", Zone.TOP)
    convene(board)
    board.next_roll(10)
    cast(board, hacan=("for", goods.available(board.game, 1, "influence")))

    assert board.planet(planet).id in board.game.recall(goods.Unseen).spent
    assert bool(board.hacan.asked and board.hacan.asked.topic == "technology") == is_asked
    if is_asked:
        assert board.hacan.options == []
        board.hacan.chooses("nothing")
    board.play_until("outcome")


def secretly(*factions, **choices):
    return council.seated(*factions, events="hidden agenda", **choices)


def test_a_rider_is_declared_openly_before_any_ballot():
    board = council.convene(secretly(hands={"hacan": "trade-rider"}))
    assert board.awaited == [board.hacan]
    board.hacan.chooses("against")
    assert "Trade Rider" in board.said and "**Against**" in board.said
    council.vote(board, yin="against")
    assert board.state(board.hacan).goods == 5


def test_predictive_intelligence_shows_only_at_the_tally():
    board = secretly(sets="pok")
    board.teach(board.hacan, "predictive-intelligence")
    council.convene(board).hacan.does(playing.vote, "for", 1, 3)
    assert "Predictive" not in board.heard()
    council.vote(board)
    assert "Predictive" in board.said and "For **4**" in board.said


@pytest.mark.parametrize(
    ("theirs", "totals"), [("for", "For **10**, Against **0**"), ("against", "For **2**, Against **4**")]
)
def test_blood_pact_is_added_unasked_and_does_not_show_who_agreed(theirs, totals):
    board = secretly("hacan", "empyrean", "yin", sets="pok")
    lend(board, board.hacan, "blood-pact")
    board.hacan.chooses("component", "blood pact")
    council.vote(council.convene(board), hacan="for", empyrean=theirs)
    assert totals in board.said and "Blood Pact" not in board.said


def test_bribery_comes_between_the_totals_and_the_outcome():
    board = council.convene(secretly(hands={"hacan": "bribery"}))
    board.state(board.hacan).goods = 3
    council.vote(board, hacan="for", yin="against")
    assert "For **2**, Against **4**" in board.said and "wins" not in board.said
    board.hacan.chooses("3")
    assert "**Bribery**" in board.said and "**For** wins" in board.said


@pytest.mark.clause("hidden-agenda.4")
@pytest.mark.parametrize(("prediction", "named"), [("for", ["Voted For: Hacan (p1)."]), ("against", [])])
def test_galactic_threat_names_only_the_voters_that_it_needs(prediction, named):
    board = council.convene(secretly("yin", "hacan", "xxcha", "nekro"), "regulated-conscription")
    board.play_until("prediction")
    board.nekro.chooses(prediction)
    board.play_until("outcome")
    board.yin.votes("abstain")
    board.xxcha.votes("against", 1)
    board.hacan.votes("for", 2)
    assert [line for line in board.said.splitlines() if line.startswith("Voted")] == named
    if named:
        assert board.nekro.options == ["Antimass Deflectors", "Sarween Tools"]
        board.nekro.chooses("antimass")
    assert owns(board, board.nekro, "antimass-deflectors") == bool(named)


@pytest.mark.clause("hidden-agenda.3", "hidden-agenda.4", "hidden-agenda.5")
def test_an_executive_order_has_secret_ballots_but_no_silence_and_no_ban_on_trade():
    board = secretly("hacan", "keleres-xxcha", "argent", sets="all")
    keleres = board.players[1]
    board.teach(keleres, "executive-order")
    board.state(keleres).commodities = 1
    cards.put(board.game, "agendas:arms-reduction", Zone.TOP)
    board.hacan.chooses("tactical", "209", "end")
    keleres.chooses("component", "executive order", "top")
    assert board.awaited == [board.argent] and not playing.is_silent(board.game)
    board.argent.votes("against", 1)
    assert "Argent (p2) votes **Against**, 4 votes" in board.said
    deal(keleres, board.hacan, "1 commodity")
    assert board.state(board.hacan).goods == 1
    board.hacan.votes("against", 2)
    assert not board.said
    keleres.votes("abstain")
    assert "Against **6**" in board.said
    assert "Hacan (p0): **Against**" in keleres.heard and "Hacan (p0): **Against**" not in board.hacan.heard
