"""A table at which only the cards that a test deals can be played."""

from rules.core import decks
from tests.support import agendas
from tests.support.board import Board


def seated(*factions, hands=None, sets="base", **choices):
    """Sol is the speaker, so Hacan votes first, with 2 votes; then Yin, with 4; then Sol, with 2."""
    board = Board(*(factions or ("sol", "hacan", "yin")), sets=sets, **choices)
    for name, held in (hands or {}).items():
        board.deal(getattr(board, name), *(f"action-cards:{id}" for id in held.split()))
    board.leave_only(decks.ACTION_CARDS)
    return board


def convene(board, agenda="mutiny", *later):
    """Stops at the first question of the agenda phase."""
    board.game.custodians = False
    agendas.stack(board, agenda, *(later or ["seed-of-an-empire"]))
    board.end_action_phase()
    while board.game.phase != "agenda":
        board.awaited[0].accepts()
    return board


def vote(board, **ballots):
    """Everyone who is asked casts all they have, or abstains if not named."""
    names, start = {getattr(board, name).seat: name for name in ballots}, len(board.news)
    for _ in board.players:
        asked = [each for each in board.awaited if each.asked.topic == "outcome"]
        if not asked or any("📊" in news.text for news in board.news[start:]):
            return
        player = asked[0]
        player.chooses(*([ballots[names[player.seat]], "ok"] if player.seat in names else ["abstain"]))
        if player.asked and player.asked.topic == "cast":
            player.chooses("cast")
