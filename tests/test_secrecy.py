"""What a viewer may not know changes nothing that they get: a sample of games, and leaks planted to be found."""

from dataclasses import replace
from random import Random

import pytest

from referee import letters, log, mail
from rules.cards.strategy_cards.politics import LookAtAgendas, StackAgendas
from rules.commands import cardplay, trading
from rules.commands.moves import Play
from rules.commands.standing import Typed, give
from rules.core import action_cards, decks, galaxy, goods, map_building, notes, views
from rules.core.agenda import motion
from rules.core.agenda.motion import Ballot
from rules.core.tactical.course import Course
from rules.engine import answers, cards, snapshots, windows
from rules.engine.hexes import Hex
from rules.engine.state import Zone
from rules.factions.firmament.plotting import Plot, Plots, unused
from simulation import choices, secrecy, setups, shown, twins
from simulation.secrecy import Findings
from simulation.setups import Request
from tests.support import agendas
from tests.support.board import Board
from tests.support.table import Table

SABOTAGE, MINING, FILLER = (f"action-cards:{id}" for id in ("sabotage", "mining-initiative", "direct-hit"))


def test_the_opening_of_a_simulated_game_leaks_nothing():
    findings = Findings()
    secrecy.check_game(findings, Request(players=3, sets="all", factions="firmament,yssaril"), 1, moves=120, share=0.2)
    assert findings.leaks == []
    assert set(findings.checks) >= {
        "action cards",
        "face-down cards",
        "trades",
        "seed",
        "private answers",
        secrecy.PICTURES,
    }


def test_a_companion_game_leaks_nothing():
    findings = Findings()
    secrecy.check_game(findings, Request(players=4, sets="all", events="hidden agenda"), 0, moves=80, companion=True)
    assert findings.leaks == []
    assert set(findings.checks) >= {"secret objectives", "plans", secrecy.AT_A_TABLE}


def test_a_full_run_fails_if_a_kind_of_secret_was_never_changed(capsys, monkeypatch):
    tried = list(secrecy.KINDS)
    monkeypatch.setattr(secrecy, "check_game", lambda findings, *_, **__: findings.checks.update(tried))
    assert secrecy.main([]) == 0
    assert "12 plots\n" in capsys.readouterr().out
    tried.remove("plots")
    assert (secrecy.main(["1"]), secrecy.main([])) == (0, 1)
    assert capsys.readouterr().out.endswith("Never tried: plots.\n")


def test_every_table_of_a_full_run_can_be_seated():
    for seed, (request, companion) in enumerate(secrecy.TABLES):
        assert (setups.open_companion if companion else setups.open_lobby)(request, seed).companion == companion


def test_the_command_counts_its_comparisons_and_fails_on_a_leak(capsys, monkeypatch):
    arguments = ["1", "--players", "3", "--sets", "base", "--moves", "8", "--share", "1"]
    assert secrecy.main(arguments) == 0
    assert "Seed 0: 0 leaks.\nComparisons" in capsys.readouterr().out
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


def with_secrets():
    board = table()
    notes.hand_over(board.game, [(cards.own_copy("promissory-notes:ceasefire", 1), 1, 2)])
    cards.put(board.game, "agendas:mutiny", Zone.TOP)
    board.game.memory(Plots).by[1] = [Plot(unused(board.game)[0], [2])]
    board.game.memory(goods.Unseen).spent.append(board.planet("Arretze").id)
    board.xxcha.does(give, Typed(end_turns=True))
    board.move(0, mine)
    return board


def building():
    return Table("sol", "hacan", "xxcha", mode="full", sets="base", map="build")


def playing_politics():
    board = Board()
    board.hacan.does(answers.begin, [LookAtAgendas(1)])
    return board


def after_a_secret_vote():
    """It is tied, and Xxcha is to decide."""
    board = Board(sets="all", events="hidden agenda")
    board.game.speaker = 2
    agendas.reveal(board, "mutiny")
    vote = motion.current(board.game)
    vote.ballots = {0: Ballot("for", "For", 1), 1: Ballot("against", "Against", 1), 2: Ballot()}
    board.wait(1)
    assert board.xxcha.asked.topic == "tie"
    return board


def moving():
    board = Board()
    board.sol.chooses("tactical", "201")
    board.place(board.sol, "carrier, infantry", "201")
    return board


def hidden(kind, *zones):
    return lambda game: [card.id for card in cards.within(game, kind, *zones)]


# Each with a table that has such a secret from a spectator, and a way to read it.
SECRETS = {
    "action cards": (with_secrets, holds_sabotage),
    "secret objectives": (with_secrets, hidden("objectives", Zone.HAND)),
    "notes": (with_secrets, lambda game: [card.id for card in notes.hand(game, 2)]),
    "stacked cards": (with_secrets, hidden("agendas", Zone.TOP)),
    "face-down cards": (with_secrets, hidden("objectives", Zone.LAID)),
    "agendas in hand": (playing_politics, lambda game: game.tracks[-1].steps[-1].seen),
    "plots": (with_secrets, unused),
    "tiles": (building, lambda game: map_building.hand(game, 1)),
    "ballots": (after_a_secret_vote, lambda game: motion.current(game).vote_of(0)),
    "votes spent": (with_secrets, lambda game: game.recall(goods.Unseen).spent),
    "seed": (with_secrets, lambda game: game.room.seed),
    "orders": (with_secrets, lambda game: game.room.orders),
    "plans": (with_secrets, lambda game: game.room.plans),
    "typed moves": (moving, lambda game: game.recall(Course)),
    "trades": (with_secrets, lambda game: len(game.room.asides)),
    "drafts": (with_secrets, lambda game: len(game.room.asides)),
    "baskets": (Board, lambda game: game.room.baskets),
}


@pytest.mark.parametrize("kind", twins.DISGUISES)
def test_each_kind_of_secret_is_kept_and_would_be_found_in_the_status(kind, only, monkeypatch):
    only(kind)
    set_up, read = SECRETS[kind]
    board = set_up()
    assert look(board, None, tries=4) == []

    with_more(monkeypatch, views, "waiting", lambda lines, game: [*lines, repr(read(game))])
    assert "a difference in view" in look(board, None, tries=4)[0]


def test_a_private_answer_that_is_announced_is_found(monkeypatch):
    def leaks():
        board, findings = playing_politics(), Findings()
        (choice,) = choices.of_a_card(board.game, Random(0))
        secrecy.check_choice(findings, snapshots.save(board.game), choice, 0, Random(0), "here")
        assert findings.checks[choices.ANSWERS]
        return findings.leaks

    assert leaks() == []
    monkeypatch.setattr(StackAgendas, "answer", lambda step, game, seat, picks: game.tell(picks[0]) or [])
    assert "a difference in messages" in leaks()[0]


def test_a_deal_that_lapses_adds_no_button_to_the_channel():
    def posts(*, offered):
        board = Board("sol", "hacan", "xxcha", "letnev")
        if offered:
            board.hacan.does(trading.trade, 2, "1 debt")
        game = snapshots.load(snapshots.save(board.game))
        play = Play(game, 0, 0, lambda game: (game.seating.remove(2), game.tell("Xxcha is out.")))
        play.finish()
        assert any("This deal is off" in news.text for news in game.move.news) == offered
        return shown.of_move(play, None)["messages"]

    assert posts(offered=True) == posts(offered=False)


@pytest.mark.parametrize(
    ("placed", "hand"), [("41 19 20 21 22", ["23", "44"]), ("41 19 20 21", ["44"])], ids=["one tile", "one space"]
)
def test_a_tile_is_not_placed_unasked_because_only_it_fits(placed, hand):
    """The asteroid field may not touch the gravity rift."""
    table = building()
    for place, tile in enumerate(placed.split()):
        galaxy.place(table.game, tile, Hex.labelled(str(101 + place)))
    table.game.memory(map_building.Building).hands[table.game.speaker] = hand
    table.move(None, lambda game: None)
    assert [option.id for option in table.players[table.game.speaker].asked.options] == hand[:1]
    assert hand[0] not in table.game.used_tiles


def test_a_window_that_opens_only_for_a_holder_is_found(only):
    only("action cards")
    board = table()
    assert look(board, 0, 0, mine, thorough=True) == look(board, None, 0, mine, tries=3) == []
    board.game.settings.reactions = windows.QUICK
    assert "a difference in messages" in look(board, 0, 0, mine)[0]


def test_a_reaction_whose_condition_reads_a_hand_is_found(only, monkeypatch):
    only("action cards")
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
    only("action cards")
    with_more(monkeypatch, owner, name, change)
    assert f"a difference in {what}" in look(table(), 0, thorough=True)[0]


def test_a_leak_in_autocomplete_is_found(only, monkeypatch):
    only("action cards")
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
            mail,
            "_posts",
            lambda posts, play: [*posts, letters.Post("", [play.game.move.actor])] * bool(posts),
        )
        assert "a difference in messages after pass 2" in closings()
    real = log.Entry.mark
    monkeypatch.setattr(log.Entry, "mark", lambda entry, number: replace(real(entry, number), seat=entry.seat))
    assert "a difference in messages after an undo" in closings()
