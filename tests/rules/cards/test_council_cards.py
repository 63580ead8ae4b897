"""The cards that change a vote, or what comes of it."""

import pytest

from rules import Refused
from rules.commands import cardplay, playing
from rules.core import goods
from rules.core.agenda import counting
from rules.engine import cards
from rules.engine.state import Zone
from tests.support import agendas
from tests.support.council import convene, seated, vote

SECRET = {"events": "hidden agenda"}
BOTH_WAYS = pytest.mark.parametrize("choices", [{}, SECRET], ids=["open", "secret"])
INTELLIGENCE = "technologies:predictive-intelligence#1"


def test_ancient_burial_sites_comes_before_the_first_agenda():
    board = seated(hands={"sol": "ancient-burial-sites"})
    for planet in ("Torkan", "Wellon"):
        board.place(board.yin, "infantry", planet)
    convene(board)
    assert "Agenda 1" not in board.heard()
    board.sol.chooses("yin")
    assert [board.planet(name).exhausted for name in ("Torkan", "Wellon", "Darien")] == [True, False, False]


def test_veto_brings_a_new_agenda_before_any_rider_is_spent():
    board = convene(seated(hands={"sol": "veto", "yin": "trade-rider"}))
    assert board.awaited == [board.sol]
    board.sol.chooses("veto")
    assert board.zone("agendas:mutiny") is Zone.DISCARD and "Agenda 1: **Seed of an Empire**" in board.said
    assert board.awaited == [board.yin]


def test_veto_follows_the_reading_of_a_hidden_agenda_and_discards_both():
    board = convene(seated(hands={"yin": "veto"}, sets="pok"), "covert-legislation", "mutiny", "seed-of-an-empire")
    assert "The vote is: For or Against" in board.heard()
    board.yin.chooses("veto")
    assert board.zone("agendas:mutiny") is board.zone("agendas:covert-legislation") is Zone.DISCARD


@BOTH_WAYS
def test_an_assassinated_representative_misses_one_agenda(choices):
    board = convene(seated(hands={"sol": "assassinate-representative"}, **choices))
    board.sol.chooses("hacan")
    assert board.hacan.asked is None
    vote(board, yin="for")
    assert board.hacan.asked.topic == "outcome"


@pytest.mark.parametrize(
    ("card", "sets", "order"), [("hack-election", "pok,codex1", [2, 1, 0]), ("hack-election-te", "all", [2, 0, 1])]
)
def test_hack_election_reorders_one_open_vote(card, sets, order):
    board = convene(seated(hands={"hacan": card}, sets=sets))
    board.hacan.chooses("hack")
    for seat in order:
        assert board.awaited == [board.players[seat]]
        board.players[seat].chooses("for", "ok")
    assert counting.voters(board.game) == [1, 2, 0]
    assert convene(seated(hands={"hacan": card}, sets=sets, **SECRET)).hacan.asked.topic == "outcome"


def test_bribes_follow_the_speaker_even_if_another_votes_later():
    board = convene(seated(hands={"hacan": "hack-election-te", "yin": "bribery"}, sets="all"))
    board.state(board.yin).goods = 1
    board.hacan.chooses("hack")
    vote(board, yin="for")
    assert board.awaited == [board.yin]
    board.yin.chooses("1")
    assert "For **5**" in board.hacan.asked.text


@pytest.mark.parametrize(
    ("card", "sets", "seen"), [("insider-information", "pok,codex1", 1), ("insider-information-te", "all", 3)]
)
def test_insider_information_shows_one_player_what_comes_next(card, sets, seen):
    later = {"seed-of-an-empire": "Seed of an", "arms-reduction": "Arms Red", "incentive-program": "Incentive"}
    board = convene(seated(hands={"yin": card}, sets=sets), "mutiny", *later)
    board.yin.chooses("insider")
    assert [name in board.yin.heard for name in later.values()] == [True, seen > 1, seen > 1]
    assert "Seed of an" not in board.sol.heard
    vote(board, yin="against")
    assert "Agenda 2: **Seed of an Empire**" in board.said


@BOTH_WAYS
def test_bribery_turns_a_vote_after_the_speaker_has_abstained(choices):
    board = convene(seated(hands={"hacan": "bribery"}, **choices))
    board.state(board.hacan).goods = 4
    vote(board, hacan="for", yin="against")
    board.hacan.chooses("3")
    assert "For **5**, Against **4**" in board.said and "**For** wins" in board.said
    assert board.state(board.hacan).goods == 1


@BOTH_WAYS
@pytest.mark.parametrize(("ballots", "purse"), [({"hacan": "for"}, 1), ({"hacan": "against"}, 9), ({}, 9)])
def test_bribery_is_not_offered_where_it_can_change_nothing(ballots, purse, choices):
    board = convene(seated(hands={"hacan": "bribery"}, **choices))
    board.state(board.hacan).goods = purse
    vote(board, yin="against", **ballots)
    assert "**Against** wins" in board.said


@pytest.mark.clause("hidden-agenda.4")
@pytest.mark.parametrize("card", ["bribery", "deadly-plot"])
def test_a_window_after_a_secret_vote_shows_nothing_of_who_voted_how(card):
    seen = []
    for ballots in ({"hacan": "for", "sol": "against"}, {"sol": "for", "hacan": "against"}):
        board = seated(hands={"hacan": card, "sol": "bunker"}, sets="pok", reactions="sealed", **SECRET)
        board.state(board.hacan).goods = 9
        convene(board).play_until("outcome")
        vote(board, yin="against", **ballots)
        seen.append((board.heard(), board.view(), board.awaited[0].asked.topic, len(board.awaited)))
    assert seen[0] == seen[1] and seen[0][2] == "reaction"


def test_distinguished_councilor_goes_on_the_ballot_and_can_be_taken_off():
    board = convene(seated(hands={"hacan": "distinguished-councilor"}))
    board.hacan.chooses("for", "distinguished", "distinguished")
    assert "You add" not in board.hacan.asked.text
    board.hacan.does(cardplay.play, "distinguished")
    board.hacan.chooses("ok")
    assert "For **7**" in board.yin.asked.text and board.zone("action-cards:distinguished-councilor") is Zone.DISCARD


@pytest.mark.parametrize(("answer", "total"), [("sabotage", 2), ("pass", 7)])
def test_on_a_secret_ballot_it_is_shown_at_the_tally_where_sabotage_can_answer(answer, total):
    board = convene(seated(hands={"hacan": "distinguished-councilor", "sol": "sabotage"}, **SECRET))
    board.hacan.does(playing.vote, "for", 2, 5)
    assert "Councilor" not in board.heard() and "5 with Distinguished Councilor" in board.hacan.prompt.text
    vote(board, yin="against")
    assert "📊" not in board.heard()
    board.sol.chooses(answer)
    assert f"For **{total}**, Against **4**" in board.said and "votes: **For**" not in board.said


def test_the_speaker_may_answer_a_bribe_with_distinguished_councilor():
    board = convene(seated(hands={"hacan": "bribery", "sol": "distinguished-councilor"}))
    board.state(board.hacan).goods = 3
    vote(board, hacan="for", sol="against")
    board.hacan.chooses("3")
    board.sol.chooses("distinguished")
    assert "For **5**, Against **7**" in board.said and "**Against** wins" in board.said


@BOTH_WAYS
def test_legal_texts_move_an_election_before_the_hidden_agenda_shows_and_predictions_follow(choices):
    hands = {"yin": "confusing-legal-text", "hacan": "confounding-legal-text", "sol": "trade-rider"}
    board = convene(seated(hands=hands, sets="pok", **choices), "covert-legislation", "minister-of-war", "mutiny")
    board.sol.chooses("hacan")
    vote(board, yin="yin")
    board.hacan.chooses("pass")
    board.yin.chooses("sol")
    assert "Minister of War" not in board.heard() + board.hacan.asked.text
    board.hacan.chooses("confounding")
    assert board.game.cards["agendas:minister-of-war"].holder == board.hacan.seat
    assert board.state(board.sol).goods == 5


@BOTH_WAYS
def test_deadly_plot_ends_an_agenda_with_no_effect_no_payout_and_no_replacement(choices):
    board = convene(seated(hands={"hacan": "deadly-plot", "sol": "trade-rider"}, sets="pok", **choices))
    board.sol.chooses("for")
    vote(board, hacan="against", yin="for")
    board.hacan.chooses("deadly")
    assert (board.yin.points, board.state(board.sol).goods, board.zone("agendas:mutiny")) == (0, 0, Zone.DISCARD)
    assert board.planet("Arretze").exhausted and "Agenda 2" in board.said


def test_deadly_plot_needs_a_vote_or_a_prediction_for_another_outcome():
    board = convene(seated(hands={"hacan": "deadly-plot trade-rider"}, sets="pok"))
    board.hacan.chooses("pass")
    vote(board, yin="for")
    board.hacan.chooses("against")
    vote(board, sol="for")
    assert board.hacan.options == ["Play Deadly Plot"]


def test_planets_spent_on_a_secret_ballot_cannot_pay():
    board = convene(seated(**SECRET))
    vote(board, yin="for")
    assert not board.planet("Darien").exhausted
    assert (goods.available(board.game, 2, "resources"), goods.ready_planets(board.game, 2)) == (0, [])


@BOTH_WAYS
@pytest.mark.parametrize(("sol", "exhausted"), [("for", False), ("against", True)])
def test_predictive_intelligence_adds_three_votes_and_exhausts_if_they_lose(sol, exhausted, choices):
    board = seated(sets="pok", **choices)
    board.teach(board.hacan, "predictive-intelligence")
    convene(board).hacan.does(playing.vote, "for", 1, 3)
    vote(board, yin="against", sol=sol)
    assert f"For **{4 if exhausted else 6}**" in board.heard()
    assert board.game.cards[INTELLIGENCE].exhausted is exhausted
    board.hacan.chooses("for")
    assert any("Predictive" in way.label for way in board.hacan.asked.exits) is not exhausted


@pytest.mark.parametrize(
    ("law", "sets"), [("representative-government", "base"), ("representative-government-pok", "pok")]
)
class TestRepresentativeGovernment:
    def test_everyone_has_one_vote_and_only_the_first_printing_allows_more(self, law, sets):
        board = convene(seated(hands={"hacan": "distinguished-councilor bribery"}, sets=sets), law, "mutiny")
        vote(board, yin="for")
        board.state(board.hacan).goods = 3
        if sets == "base":
            board.hacan.does(playing.vote, "for", 1, 5)
        else:
            with pytest.raises(Refused, match="forbids extra votes"):
                board.hacan.does(playing.vote, "for", 1, 5)
            board.hacan.chooses("for")
        board.yin.chooses("against")
        board.sol.chooses("against")
        assert f"For **{6 if sets == 'base' else 1}**, Against **2**" in board.said and "wins" in board.said

    def test_its_opponents_lose_their_cultural_planets_for_a_round(self, law, sets):
        board = seated(sets=sets)
        board.place(board.yin, "infantry", "Torkan")
        agendas.enact(board, law, "against", yin="against")
        agendas.next_round(board)
        assert board.planet("Torkan").exhausted and not board.planet("Darien").exhausted


@BOTH_WAYS
def test_against_checks_and_balances_each_player_readies_three_planets(choices):
    board = seated(sets="pok", **choices)
    for planet in ("Torkan", "Wellon", "Saudor"):
        board.place(board.yin, "infantry", planet)
    convene(board, "checks-and-balances", "mutiny")
    vote(board, yin="against")
    vote(board, hacan="against")
    assert board.awaited == [board.yin]
    board.yin.chooses("darien, torkan, saudor")
    assert board.game.phase == "strategy"
    assert [id for id, planet in board.game.planets.items() if planet.exhausted] == [board.planet("Wellon").id]


def test_a_law_whose_second_vote_is_vetoed_is_discarded():
    board = seated(hands={"yin": "veto"})
    cards.put(board.game, "agendas:minister-of-war", Zone.PLAY, 0)
    convene(board, "miscount-disclosed").yin.chooses("pass")
    vote(board, yin="minister of war")
    board.yin.chooses("veto")
    assert board.laws == []
