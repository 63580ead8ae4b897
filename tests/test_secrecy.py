"""What a viewer may not know changes nothing that they get: a sample of games, and leaks planted to be found."""

from dataclasses import replace
from random import Random

import pytest

from referee import letters, log
from rules.commands import cardplay
from rules.commands.standing import Typed, give
from rules.core import action_cards, decks, goods, notes, views
from rules.engine import answers, cards, snapshots, windows
from rules.engine.state import Zone
from rules.factions.firmament.plotting import Plot, Plots, unused
from simulation import secrecy, shown, twins
from simulation.secrecy import Findings
from simulation.setups import Request
from tests.support.board import Board

SABOTAGE, MINING, FILLER = (f"action-cards:{id}" for id in ("sabotage", "mining-initiative", "direct-hit"))


def test_the_opening_of_a_simulated_game_leaks_nothing():
    findings = Findings()
    secrecy.check_game(findings, Request(players=3, sets="all", factions="firmament,yssaril"), 1, moves=120, share=0.2)
    assert findings.leaks == []
    assert set(findings.checks) >= {"hands", "decks", "orders", "seed", "pictures and autocomplete"}


def test_the_command_counts_its_comparisons_and_fails_on_a_leak(capsys, monkeypatch):
    arguments = ["1", "--players", "3", "--sets", "base", "--moves", "8", "--share", "1"]
    assert secrecy.main(arguments) == 0
    assert "Seed 0: 0 leaks.\nComparisons: " in capsys.readouterr().out
    monkeypatch.setattr(views, "waiting", lambda game: list(game.cards))
    assert secrecy.main(arguments) == 1
    assert "a difference in view" in capsys.readouterr().out


def table():
    """Sol is about to play a card, and Hacan holds Sabotage."""
    board = Board(reactions="sealed", secrets=True)
    board.deal(board.sol, MINING)
    board.deal(board.hacan, SABOTAGE)
    board.deal(board.xxcha, FILLER)
    return board


def mine(game):
    cardplay.play(game, 0, "mining")


def look(board, viewer, actor=None, command=lambda game: None, *, tries=1, thorough=False):
    findings = Findings()
    for seed in range(tries):
        blind = twins.Blind(viewer, actor, Random(seed))
        secrecy.check_move(findings, snapshots.save(board.game), blind, 0, command, "here", thorough=thorough)
    assert findings.leaks or findings.checks.keys() & twins.DISGUISES.keys(), "nothing was compared"
    return findings.leaks


@pytest.fixture
def only(monkeypatch):
    """Has twins differ in one kind of secret, always."""
    return lambda kind: monkeypatch.setattr(twins, "DISGUISES", {kind: (twins.DISGUISES[kind][0], 1)})


def holds_sabotage(game):
    return any(card.face == SABOTAGE for card in action_cards.hand(game, 1))


def with_more(monkeypatch, owner, name, change):
    """Passes a function's result, and the game, through `change`."""
    real = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda game, *rest: change(real(game, *rest), game))


SECRETS = {
    "hands": holds_sabotage,
    "notes": lambda game: [card.id for card in notes.hand(game, 2)],
    "decks": lambda game: [card.id for card in decks.AGENDAS.within(game, Zone.TOP)],
    "plots": unused,
    "ballots": lambda game: game.recall(goods.Unseen).spent,
    "seed": lambda game: game.room.seed,
    "orders": lambda game: game.room.orders,
    "plans": lambda game: game.room.plans,
}


@pytest.mark.parametrize("kind", twins.DISGUISES)
def test_each_kind_of_secret_is_kept_and_would_be_found_in_the_status(kind, only, monkeypatch):
    only(kind)
    board = table()
    notes.hand_over(board.game, [(cards.own_copy("promissory-notes:ceasefire", 1), 1, 2)])
    cards.put(board.game, "agendas:mutiny", Zone.TOP)
    board.game.memory(Plots).by[1] = [Plot(unused(board.game)[0], [2])]
    board.game.memory(goods.Unseen).spent.append(board.planet("Arretze").id)
    board.xxcha.does(give, Typed(end_turns=True))
    board.move(0, mine)
    assert look(board, 0, tries=4) == []

    with_more(monkeypatch, views, "waiting", lambda lines, game: [*lines, repr(SECRETS[kind](game))])
    assert "a difference in view" in look(board, 0, tries=4)[0]


def test_a_window_that_opens_only_for_a_holder_is_found(only):
    only("hands")
    board = table()
    assert look(board, 0, 0, mine, thorough=True) == look(board, None, 0, mine, tries=3) == []
    board.game.settings.reactions = windows.QUICK
    assert "a difference in messages" in look(board, 0, 0, mine)[0]


def test_a_reaction_whose_condition_reads_a_hand_is_found(only, monkeypatch):
    only("hands")
    with_more(
        monkeypatch, windows.order, "timing", lambda seats, game: [s for s in seats if s != 1 or holds_sabotage(game)]
    )
    assert "a difference in messages" in look(table(), 0, 0, mine)[0]


@pytest.mark.parametrize(
    ("owner", "name", "change", "what"),
    [
        (answers, "is_final", lambda final, game: final or holds_sabotage(game), "prompts"),
        (views, "board", lambda picture, game: holds_sabotage(game) and picture, "map"),
        (log, "write", lambda entry, game: '{"news":[{"text":"!"}]}' if holds_sabotage(game) else entry, "export"),
    ],
    ids=["lock", "picture", "export"],
)
def test_a_leak_by_another_way_is_found(owner, name, change, what, only, monkeypatch):
    only("hands")
    with_more(monkeypatch, owner, name, change)
    assert f"a difference in {what}" in look(table(), 0, thorough=True)[0]


def test_a_leak_in_autocomplete_is_found(only, monkeypatch):
    only("hands")
    assert "rules.commands.cardplay.playable" in shown.SUGGESTERS
    monkeypatch.setitem(shown.SUGGESTERS, "/play", lambda game, seat: decks.card_options(game.cards))
    assert "a difference in autocomplete /play" in look(table(), 0, thorough=True)[0]


def closings():
    board, findings = table(), Findings()
    board.move(0, mine)
    history = [log.read(log.write(board.game, 0)).mark(1)]
    history = [replace(history[0], seat=0, gist="Sol plays a card.")]
    for seed in range(4):
        secrecy.check_closing(findings, snapshots.save(board.game), history, Random(seed), "here")
    assert findings.checks["closers"] == 4
    return "\n".join(findings.leaks)


def test_neither_a_ping_nor_an_undo_shows_who_closed_a_sealed_window(monkeypatch):
    assert closings() == ""
    with monkeypatch.context() as planted:
        with_more(
            planted,
            letters,
            "_posts",
            lambda posts, play: [*posts, letters.Post("", [play.game.move.actor])] * bool(posts),
        )
        assert "a difference in messages after pass 2" in closings()
    real = log.Entry.mark
    monkeypatch.setattr(log.Entry, "mark", lambda entry, number: replace(real(entry, number), seat=entry.seat))
    assert "a difference in messages after an undo" in closings()
