"""Timing windows and their first users, Sabotage and Imperial Rider."""

import pytest

from rules import Refused
from rules.commands import cardplay, playing, standing
from rules.core import decks, rolls, views
from rules.core.agenda import counting
from rules.core.tokens import GainTokens
from rules.engine import answers, cards
from rules.engine.frames import PLAY, Enter
from rules.engine.state import Zone
from tests.support.agendas import call_vote
from tests.support.board import Board
from tests.support.orders import summoned

SABOTAGE, RIDER = "action-cards:sabotage", "action-cards:imperial-rider"
MINING, FILLER = "action-cards:mining-initiative", "action-cards:direct-hit"
HOUR = 3600


def mining(reactions, *, hacan=SABOTAGE, xxcha=FILLER):
    """Sol plays an action card as their action, while each of the others holds one card."""
    board = Board(reactions=reactions)
    board.deal(board.sol, MINING)
    board.deal(board.hacan, hacan)
    board.deal(board.xxcha, xxcha)
    board.sol.chooses("component", "mining")
    return board


@pytest.mark.clause("core-cards.7", "core-round.9", "core-timing.4")
def test_sabotage_cancels_a_card_which_is_discarded_and_the_action_is_not_lost():
    board = mining("quick")
    assert "gains 4" not in board.heard()

    board.hacan.does(cardplay.play, "sabotage")

    assert "**Mining Initiative** is cancelled" in board.said
    assert "gains 4" not in board.heard()
    assert board.zone(MINING) is board.zone(SABOTAGE) is Zone.DISCARD
    assert board.sol.asked.topic == "turn"


@pytest.mark.clause("core-round.5")
def test_a_card_that_nobody_cancels_takes_the_action():
    board = mining("quick")
    board.hacan.chooses("pass")
    assert "gains 4 trade goods" in board.said
    assert board.sol.asked.topic == "end"
    assert board.zone(SABOTAGE) is Zone.HAND


@pytest.mark.clause("core-cards.6")
def test_a_second_sabotage_that_is_moot_stays_in_hand_unseen():
    board = mining("quick", xxcha=SABOTAGE)
    board.xxcha.chooses("sabotage")
    board.hacan.chooses("sabotage")
    assert "Hacan (p1) plays **Sabotage**" in board.said
    assert "Xxcha" not in board.said
    assert board.xxcha.view.sheet.action_card_count == 1


def test_sabotage_cannot_be_played_from_a_hand_that_is_over_its_limit():
    board = Board()
    board.deal(board.sol, MINING)
    board.deal(board.hacan, SABOTAGE, *[FILLER] * 4, *["action-cards:morale-boost"] * 3)
    board.sol.chooses("component", "mining")
    assert "gains 4 trade goods" in board.heard()
    assert board.hacan.asked.topic == "cards"


def test_a_quick_window_asks_only_those_who_can_react():
    assert summoned(mining("quick")) == [1]
    assert mining("quick", hacan=FILLER).sol.asked.topic == "end"


def test_a_sealed_window_looks_the_same_whoever_holds_the_card():
    boards = [mining("sealed", hacan=held, xxcha=other) for held, other in ((SABOTAGE, FILLER), (FILLER, FILLER))]
    assert [summoned(board) for board in boards] == [[1, 2], [1, 2]]
    for board in boards:
        board.hacan.chooses("pass")
    first, second = ((board.heard(), board.view(), board.view(0), board.deadline) for board in boards)
    assert first == second
    assert boards[0].view().waiting == ["reactions"]


@pytest.mark.parametrize("held", [SABOTAGE, FILLER])
def test_the_deadline_passes_holders_and_others_alike(held):
    board = mining("sealed", hacan=held)
    board.wait(8 * HOUR - 1)
    assert board.sol.asked is None
    board.wait(1)
    assert board.sol.asked.topic == "end"
    assert board.hacan.view.sheet.action_card_count == 1


def test_as_usual_those_with_nothing_to_play_are_passed_unpinged_after_a_delay_unless_they_opt_out():
    board = mining("usual", hacan=FILLER)
    assert summoned(board) == []
    assert 60 <= board.deadline < HOUR
    board.wait(board.deadline)
    assert board.sol.asked.topic == "end"

    board = Board(reactions="usual")
    board.deal(board.sol, MINING)
    board.deal(board.hacan, FILLER)
    board.hacan.does(standing.give, standing.Typed(always_ask=True))
    board.sol.does(cardplay.play, "mining")
    assert (summoned(board), board.deadline) == ([1], 8 * HOUR)


def test_nobody_is_asked_once_every_sabotage_has_been_seen():
    board = Board(reactions="sealed")
    board.leave_only(decks.ACTION_CARDS, "mining-initiative", "direct-hit")
    board.deal(board.sol, MINING)
    board.deal(board.hacan, FILLER)
    board.sol.does(cardplay.play, "mining")
    assert board.sol.asked.topic == "end"


def test_a_card_played_out_of_turn_pauses_the_round_until_its_window_closes():
    board = Board(sets="te")
    board.deal(board.hacan, "action-cards:extreme-duress", MINING)
    board.deal(board.xxcha, SABOTAGE)
    with pytest.raises(Refused, match="needs your turn"):
        board.hacan.does(cardplay.play, "mining")

    board.sol.chooses("tactical", "000")
    board.play_until("reaction")
    board.hacan.does(cardplay.play, "extreme duress")
    assert [player.asked.topic for player in board.awaited] == ["reaction"]

    board.xxcha.chooses("pass")
    assert board.xxcha.asked.topic == "turn"


@pytest.mark.clause("core-timing.5", "core-timing.6", "core-timing.8")
def test_a_window_goes_round_from_the_active_player_and_reopens_after_each_ability():
    board = Board(sets="all", picks=("warfare", "leadership", "politics", "trade", "imperial", "technology"))
    assert board.game.active == board.hacan.seat
    for player in (board.sol, board.xxcha):  # two holders need a second card
        board.deal(player, "relics:heart-of-ixth")
        card = board.game.cards.pop("relics:heart-of-ixth")
        card.id, card.zone, card.seen_by = f"{card.id}#{player.seat + 1}", Zone.PLAY, None
        board.game.cards[card.id] = card
    board.next_roll(5)
    board.hacan.does(lambda game, seat: answers.begin(game, seat, [rolls.Roll(seat, "a test")]))

    board.xxcha.chooses("pass")  # initiative 3, before Sol's 5
    board.sol.chooses("make it 6")
    board.xxcha.chooses("make it 7")

    assert (board.sol.asked, board.xxcha.asked) == (None, None)


def in_the_agenda_phase(*agendas, **choices):
    board = Board(**choices)
    board.game.custodians = False
    board.leave_only(decks.AGENDAS, *agendas)
    board.leave_only(decks.ACTION_CARDS, "imperial-rider", "sabotage")
    board.deal(board.hacan, RIDER)
    board.leave_only(decks.ACTION_CARDS)
    board.end_action_phase()
    board.xxcha.chooses("7/3/0")  # no strategy token, so no Quash
    return board


@pytest.mark.clause("core-agenda.2", "core-agenda.9", "core-timing.9")
@pytest.mark.parametrize(("winner", "points"), [("for", 1), ("against", 0)])
def test_a_rider_is_played_after_the_reveal_gives_up_the_vote_and_pays_after_the_outcome(winner, points):
    board = in_the_agenda_phase("arms-reduction")
    board.play_until("reaction")
    board.hacan.chooses("for")
    assert board.view().waiting == ["Xxcha (p2) to vote"]
    board.xxcha.chooses(winner, "ok")
    board.sol.chooses("abstain")
    assert board.hacan.points == points


@pytest.mark.clause("core-cards.8")
def test_a_rider_is_refused_in_the_action_phase_and_stays_in_hand():
    board = Board()
    board.deal(board.sol, RIDER)
    with pytest.raises(Refused, match="cannot be played now"):
        board.sol.does(cardplay.play, "imperial rider")
    assert board.sol.view.sheet.action_card_count == 1


@pytest.mark.clause("core-agenda.10")
def test_a_player_who_cannot_vote_may_still_play_a_rider():
    board = Board("sol", "nekro", "xxcha")
    board.deal(board.nekro, RIDER)
    board.sol.does(call_vote)
    board.xxcha.chooses("pass")  # Quash
    assert board.nekro.options[0].startswith("Imperial Rider on")


def locks(board, player):
    asked = next(each for each in answers.open_to(board.game, player.seat))
    return views.question(board.game, asked).final


def test_the_mark_on_a_final_answer_shows_nothing_of_what_others_have_planned():
    seen = []
    for plan in ("sabotage", "pass"):
        board = mining("sealed")
        board.hacan.chooses(plan)
        seen.append(locks(board, board.xxcha))
    for plan in ("follow", "decline"):
        board = Board(picks=("politics", "trade", "warfare", "imperial", "construction", "technology"))
        board.sol.chooses("politics")
        board.play_until("follow")
        board.hacan.chooses(plan)
        seen.append(locks(board, board.xxcha))
    assert seen == [set(), set(), {"follow"}, {"follow"}]


@pytest.mark.clause("core-timing.7")
def test_in_the_agenda_phase_cards_are_played_in_speaker_order():
    board = Board()
    board.game.speaker, board.game.custodians = board.xxcha.seat, False
    board.deal(board.sol, "action-cards:veto")
    for player in (board.hacan, board.xxcha):
        board.deal(player, SABOTAGE)
    board.leave_only(decks.ACTION_CARDS)
    board.end_action_phase()
    while not (board.sol.asked and "Veto" in board.sol.asked.text):
        board.awaited[0].accepts()
    board.sol.does(cardplay.play, "veto")

    board.hacan.chooses("sabotage")
    board.xxcha.chooses("sabotage")

    assert "Xxcha (p2) plays **Sabotage**" in board.said
    assert "Hacan" not in board.said


@pytest.mark.clause("core-timing.1")
def test_a_card_beats_the_rules_and_cannot_beats_a_card():
    board = Board("sol", "xxcha", "argent", sets="pok")
    board.sol.does(call_vote)

    assert counting.voters(board.game)[0] == board.argent.seat
    board.sol.does(playing.bar_voter, board.argent.seat)
    assert board.argent.seat not in counting.voters(board.game)


@pytest.mark.clause("core-timing.2", "core-timing.3")
def test_an_ability_in_play_is_compulsory_and_a_cost_is_paid_in_full_or_not_at_all():
    board = Board(sets="pok", picks=("leadership", "trade", "warfare", "imperial", "construction", "technology"))
    board.leave_only(decks.RELICS, "the-obsidian")
    board.sol.gets(fragments="2 cultural")
    with pytest.raises(Refused, match="That takes 3 fragments"):
        board.sol.does(playing.gain_relic)
    assert board.sol.view.fragments == {"cultural": 2}

    board.sol.gets(fragments="1 cultural")
    board.sol.does(playing.gain_relic)
    assert board.sol.view.secret_count == 1  # The Obsidian's draw is not offered, but made


@pytest.mark.parametrize("by_button", [True, False])
def test_a_second_action_is_not_offered_while_the_first_is_open_to_sabotage(by_button):
    board = Board()
    board.deal(board.sol, MINING, "action-cards:industrial-initiative")
    board.deal(board.hacan, SABOTAGE)
    if by_button:
        board.sol.chooses("component", "mining")
    else:
        board.sol.does(cardplay.play, "mining")
    with pytest.raises(Refused, match="Another card is being played"):
        board.sol.does(cardplay.play, "industrial")


def test_a_window_gets_back_the_time_that_another_card_took():
    board = in_the_agenda_phase("arms-reduction")
    board.play_until("reaction")
    board.sol.does(answers.begin, [Enter("interruption", [GainTokens(board.sol.seat, 1)], PLAY, shared=True)])
    assert board.hacan.asked is None

    board.wait(8 * HOUR)
    board.sol.accepts()

    assert (board.hacan.asked.topic, board.deadline) == ("reaction", 16 * HOUR)


def test_a_vote_typed_too_early_leaves_a_reaction_in_place():
    board = in_the_agenda_phase("arms-reduction", reactions="sealed")
    board.deal(board.xxcha, FILLER)
    board.play_until("reaction")
    board.hacan.chooses("for")
    with pytest.raises(Refused, match="Voting has not opened"):
        board.hacan.votes("for", 1)


def test_an_agenda_with_nothing_to_elect_opens_no_window():
    board = in_the_agenda_phase("judicial-abolishment", "arms-reduction")
    board.leave_only(decks.AGENDAS, "arms-reduction")
    cards.put(board.game, "agendas:judicial-abolishment", Zone.TOP)
    board.play_until("reaction")
    assert "Arms Reduction" in board.hacan.prompt.text


@pytest.mark.parametrize("typed", ["antimass deflectors", "versatile"])
def test_a_card_or_ability_that_works_by_itself_cannot_be_played(typed):
    with pytest.raises(Refused, match="works by itself"):
        Board().sol.does(cardplay.play, typed)


def test_agenda_cards_can_be_played_in_a_vote_outside_the_phase():
    board = Board()
    board.deal(board.hacan, "action-cards:veto")
    board.leave_only(decks.AGENDAS, "arms-reduction")
    board.sol.does(call_vote)
    board.xxcha.chooses("pass")  # Quash
    board.hacan.does(cardplay.play, "veto")
    assert "plays **Veto**" in board.said


@pytest.mark.clause("core-cards.8")
def test_a_card_can_be_shown_to_one_player_or_to_all():
    board = Board()
    board.deal(board.sol, SABOTAGE, SABOTAGE)
    board.sol.does(cardplay.show, "sabotage", board.hacan.seat)
    assert ["Sabotage" in player.heard for player in (board.hacan, board.xxcha)] == [True, False]
    board.sol.does(cardplay.show, "sabotage", None)
    assert "shows everyone **Sabotage**" in board.said
    assert board.sol.view.sheet.action_card_count == 2
