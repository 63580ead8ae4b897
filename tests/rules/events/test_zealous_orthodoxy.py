"""Zealous Orthodoxy."""

import pytest

from rules.commands import editing, lobby, playing
from rules.core import notices
from rules.core.objectives import Score
from rules.engine import answers, cards, hooks
from rules.engine.errors import Refused
from rules.engine.state import Person, Zone
from tests.support.agendas import enact
from tests.support.board import Board
from tests.support.table import Table

EVENT, MAGMUS, NOTE = "zealous orthodoxy", "leaders:magmus", "promissory-notes:alliance#1"


def game():
    return Board("sol", "muaat", "xxcha", events=EVENT, sets="pok")


def score(player, *ids):
    for id in ids:
        player.does(answers.begin, [Score(player.seat, f"objectives:{id}")])


@pytest.mark.clause("zealous-orthodoxy.1")
def test_only_the_first_player_to_two_secrets_gains_the_point_and_only_once():
    board = game()
    score(board.sol, "become-a-martyr")
    score(board.muaat, "spark-a-rebellion", "unveil-flagship", "brave-the-void")
    score(board.sol, "darken-the-skies")

    assert (board.sol.points, board.muaat.points) == (2, 4)


@pytest.mark.clause("zealous-orthodoxy.1")
def test_a_secret_made_public_does_not_count():
    board = game()
    cards.put(board.game, "objectives:become-a-martyr", Zone.PLAY)
    score(board.muaat, "become-a-martyr", "spark-a-rebellion")

    assert board.muaat.points == 2


@pytest.mark.clause("zealous-orthodoxy.1")
def test_initiative_order_decides_who_is_first_in_the_status_phase():
    picks = ("imperial", "leadership", "trade", "warfare", "politics", "diplomacy")
    board = Board("sol", "muaat", "xxcha", events=EVENT, sets="pok", picks=picks)
    for player, done, due in (
        (board.sol, "become-a-martyr", "form-a-spy-network"),
        (board.muaat, "spark-a-rebellion", "gather-a-mighty-fleet"),
    ):
        score(player, done)
        board.deal(player, f"objectives:{due}")
    board.deal(board.sol, *["action-cards:morale-boost"] * 4, "action-cards:sabotage")
    board.state(board.muaat).fleet = 6
    board.place(board.muaat, "5 dreadnought", "307")
    board.end_action_phase()
    for player in (board.sol, board.muaat):
        while player.asked and player.asked.topic != "tokens":
            player.accepts()

    assert [len(cards.held(board.game, seat, "objectives", Zone.SCORED)) for seat in (0, 1)] == [2, 2]
    assert [line.seat for line in board.game.ledger if line.reason == "Zealous Orthodoxy"] == [1]


@pytest.mark.clause("zealous-orthodoxy.2", "events.3")
def test_everyone_has_the_ability_once_though_the_commander_is_locked():
    board = game()
    score(board.muaat, "spark-a-rebellion", "unveil-flagship")
    assert board.zone(MAGMUS) is Zone.LOCKED
    assert [source.owner for source in hooks.sources(board.game, {MAGMUS: None})] == [0, 1, 2]

    board.game.cards[MAGMUS].zone = Zone.PLAY
    assert sorted(source.owner for source in hooks.sources(board.game, {MAGMUS: None})) == [0, 1, 2]
    assert "Everyone has the Muaat alliance card (Magmus)" in "".join(notices.lines(board.game))


@pytest.mark.clause("zealous-orthodoxy.3")
@pytest.mark.parametrize(("zone", "holder"), [(Zone.HAND, 1), (Zone.PLAY, 0), (Zone.PURGED, None)])
def test_the_alliance_note_is_purged_wherever_it_is(zone, holder):
    board = game()
    cards.put(board.game, NOTE, zone, holder)
    score(board.muaat, "spark-a-rebellion", "unveil-flagship")

    assert (board.zone(NOTE), board.zone("promissory-notes:alliance")) == (Zone.PURGED, Zone.HAND)
    assert ("note is purged" in board.said) == (holder is not None)


@pytest.mark.clause("zealous-orthodoxy.1", "zealous-orthodoxy.2")
def test_a_companion_game_sees_the_second_secret_and_asks_for_an_unknown_faction():
    table = Table("sol", "?b", "xxcha", events=EVENT, sets="pok", decks="table")
    for name in ("spark a rebellion", "unveil flagship"):
        table.b.does(playing.score_objective, name)
    table.b.chooses("muaat")

    assert table.b.points == 3
    assert hooks.has(table.game, 0, MAGMUS)


def test_a_companion_table_can_name_the_first_player_once():
    table = Table("sol", "muaat", "xxcha", events=EVENT, sets="pok")
    table.sol.does(playing.act, "zealous")
    table.sol.chooses("muaat")

    assert (table.muaat.points, hooks.has(table.game, 2, MAGMUS)) == (1, True)
    with pytest.raises(Refused):
        table.sol.does(playing.act, "zealous")


@pytest.mark.clause("zealous-orthodoxy.2")
@pytest.mark.parametrize("way", ["join", "skip"])
def test_the_card_is_still_shared_if_the_faction_comes_by_another_way_or_late(way):
    table = Table("sol", "?b", "xxcha", events=EVENT, sets="pok")
    table.sol.does(playing.act, "zealous")
    table.sol.chooses("p1")
    if way == "join":
        table.move(1, lambda game: lobby.join(game, Person(101, "p1"), "muaat"))
    else:
        table.sol.does(editing.skip)
        table.sol.chooses("stop waiting")
        table.sol.does(playing.act, "zealous")
        table.sol.chooses("muaat")

    assert (table.b.points, hooks.has(table.game, 0, MAGMUS), table.game.tracks) == (1, True, [])


@pytest.mark.clause("zealous-orthodoxy.1")
def test_a_second_secret_that_was_scored_by_an_edit_can_be_claimed():
    board = game()
    score(board.muaat, "spark-a-rebellion")
    with pytest.raises(Refused):
        board.muaat.does(playing.act, "zealous")
    cards.put(board.game, "objectives:unveil-flagship", Zone.SCORED, board.muaat.seat)
    board.muaat.does(playing.act, "zealous")

    assert (board.muaat.points, board.zone(NOTE)) == (2, Zone.PURGED)


@pytest.mark.clause("zealous-orthodoxy.1")
def test_a_secret_that_was_leaked_after_it_was_scored_does_not_count():
    board = Board("sol", "muaat", "yin", events=EVENT, sets="pok")
    score(board.muaat, "become-a-martyr")
    enact(board, "classified-document-leaks", "become a martyr")
    score(board.muaat, "spark-a-rebellion")
    assert board.muaat.points == 2
    score(board.muaat, "unveil-flagship")
    assert board.muaat.points == 4
