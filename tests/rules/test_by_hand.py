"""In a full game, a command that the rules do not call for is an edit."""

import pytest

from rules.commands import editing, playing
from rules.core import decks, planets, relics, undo
from rules.core.agenda import counting, motion
from rules.core.exploration import ChooseTrait
from rules.engine import answers, cards, snapshots
from rules.engine.errors import Refused
from tests.support.agendas import agenda_phase, call_vote, reveal, stack
from tests.support.board import Board
from tests.support.holding import give
from tests.support.tactics import Front

DRAWS = {
    "explores Lodor": lambda player: player.does(playing.explore_planet, "lodor"),
    "explores the frontier token in 201": lambda player: player.does(playing.explore_frontier, "201"),
    "draws a relic": lambda player: player.does(playing.gain_relic, free=True),
    "reveals an agenda": lambda player: player.does(playing.reveal_agenda, outside=True),
}


def ready():
    board = Board("sol", "hacan", "yin", sets="pok")
    board.place(board.hacan, "1 infantry", "Lodor")
    return board


def fragments_only(board):
    for deck, kind in (("cultural",) * 2, ("industrial",) * 2, ("hazardous",) * 2, ("frontier", "unknown")):
        board.leave_only(decks.EXPLORATION[deck], f"{kind}-relic-fragment")


def is_by_hand(board, player, does):
    return f"✏️ By hand, {board.game.name(player.seat)} {does}" in board.said


@pytest.mark.parametrize("does", DRAWS)
@pytest.mark.parametrize("reply", ["agree", "refuse"])
def test_a_draw_without_cause_waits_for_another_player(does, reply):
    board = ready()
    before = board.game.cards, board.game.room.chances
    DRAWS[does](board.hacan)
    assert "asks to make this edit" in board.said
    assert does in board.said
    assert (board.game.cards, board.game.room.chances) == before
    with pytest.raises(Refused):
        board.hacan.chooses("agree")

    board.yin.chooses(reply)

    assert is_by_hand(board, board.hacan, does) == (board.game.room.chances > before[1]) == (reply == "agree")


@pytest.mark.parametrize(
    ("command", "options", "why"),
    [
        (playing.explore_planet, ["wellon"], "you do not control it"),
        (playing.explore_planet, ["arretze"], "no trait"),
        (playing.explore_planet, ["lodor", None, "paradise world"], "I draw the card"),
        (playing.explore_frontier, ["101"], "no frontier token"),
        (playing.discard_agenda, [], "No vote is open"),
    ],
)
def test_nobody_is_asked_about_what_cannot_be_done(command, options, why):
    with pytest.raises(Refused, match=why):
        ready().hacan.does(command, *options)


@pytest.mark.parametrize("does", list(DRAWS)[:2])
def test_an_exploration_lapses_if_its_place_changes_before_it_is_agreed(does):
    board = ready()
    DRAWS[does](board.hacan)
    board.planet("Lodor").controller, board.system("201").frontier = None, False
    board.yin.chooses("agree")
    assert "no longer fits" in board.hacan.heard
    assert "🔭" not in board.heard()


def test_a_vote_by_hand_never_waits_for_the_agenda_phase_that_it_would_pause():
    board = ready()
    board.hacan.does(playing.reveal_agenda, outside=True)
    request = board.game.room.asides.pop()  # kept from those who take every suggestion
    agenda_phase(board, "mutiny")
    with pytest.raises(Refused, match="in use"):
        board.sol.does(playing.reveal_agenda, outside=True)
    board.move(None, lambda game: game.room.asides.append(request))

    board.yin.chooses("agree")

    assert "in use" in board.hacan.heard
    assert [player.asked.topic for player in board.awaited if player.asked.topic == "outcome"]


def test_exploring_answers_scanlink():
    table = Front(sets="pok")
    fragments_only(table)
    table.teach(table.a, "scanlink-drone-network")
    table.place(table.a, "1 pds", "Wellon")
    table.place(table.a, "1 pds", "Lodor")
    table.activate("101")
    with pytest.raises(Refused, match="not among the choices"):
        table.a.does(playing.explore_planet, "lodor")

    table.a.does(playing.explore_planet, "wellon")

    assert relics.fragments(table.game, table.a.seat) == {"industrial": 1}
    assert "Scanlink" in table.said
    assert "By hand" not in table.heard()


def test_exploring_answers_the_crown():
    table = Front(sets="pok")
    fragments_only(table)
    table.a.gets("crown of emphidia")
    table.place(table.a, "1 pds", "Lodor")
    table.activate("101")
    table.a.does(playing.explore_planet, "lodor")
    assert relics.fragments(table.game, table.a.seat) == {"cultural": 1}
    assert table.game.cards["relics:the-crown-of-emphidia"].exhausted


def test_exploring_answers_the_circlet():
    table = Front(sets="all")
    fragments_only(table)
    table.a.gets("circlet")
    table.a.does(playing.use_relic, "circlet")
    table.a.does(playing.explore_frontier, "201")
    assert relics.fragments(table.game, table.a.seat) == {"unknown": 1}
    assert "exhausts **Circlet" in table.said


def test_exploring_answers_a_heros_question():
    table = Front("empyrean", "hacan", "sol", sets="pok")
    fragments_only(table)
    give(table, table.a, "leaders:conservator-procyon")
    for system in ("201", "209"):
        table.place(table.a, "cruiser", system)
    table.a.chooses("component", "procyon")
    table.a.does(playing.explore_frontier, "209")
    assert table.said.index("in 209") < table.said.index("in 201")


def test_exploring_answers_which_deck():
    table = Front(sets="all", tiles={"101": "101"})
    fragments_only(table)
    planet = next(each for each in table.game.planets.values() if len(planets.view(table.game, each).traits) > 1)
    deck = planets.view(table.game, planet).traits[1]
    table.a.does(answers.begin, [ChooseTrait(table.a.seat, planet.id)])
    table.a.does(playing.explore_planet, planet.id, deck)
    assert relics.fragments(table.game, table.a.seat) == {deck: 1}


@pytest.mark.parametrize(
    ("command", "does"),
    [
        (lambda p: p.does(playing.turn_relic, "scepter", exhausted=False), "readies **Scepter"),
        (lambda p: p.does(playing.turn_relic, "shard", exhausted=True), "exhausts **Shard"),
        (lambda p: p.does(playing.purge_relic, "shard"), "purges **Shard"),
        (lambda p: p.does(playing.purge_relic, "1 cultural"), "purges 1 cultural fragment"),
        (lambda p: p.does(playing.give, "shard", 2), "gives **Shard"),
    ],
)
def test_moving_a_relic_is_an_edit(command, does):
    board = ready()
    board.hacan.gets("scepter", "shard", fragments="1 cultural")
    board.hacan.does(editing.card, board.hacan.seat, exhaust="scepter")
    before = board.game.cards
    command(board.hacan)
    assert is_by_hand(board, board.hacan, does)
    assert board.game.cards != before
    assert not board.last.seen  # so it is undone freely


def test_a_relic_that_is_given_fires_nothing_and_can_be_sent_back():
    board = ready()
    board.hacan.gets("obsidian")
    board.hacan.does(playing.give, "obsidian", board.yin.seat)
    assert (board.yin.relics, cards.held(board.game, board.yin.seat, "objectives")) == (["The Obsidian"], [])
    board.yin.chooses("revert")
    assert board.hacan.relics == ["The Obsidian"]


def test_a_barred_voter_can_revert_it():
    board = ready()
    reveal(board, "mutiny")
    board.sol.does(playing.bar_voter, board.yin.seat)
    assert is_by_hand(board, board.sol, "bars")
    assert board.yin.seat not in counting.voters(board.game)
    board.yin.chooses("revert")
    assert board.yin.seat in counting.voters(board.game)


def test_a_bar_in_a_secret_vote_needs_consent():
    board = Board("sol", "hacan", "yin", sets="all", events="hidden agenda")
    reveal(board, "mutiny")
    board.sol.does(playing.bar_voter, board.yin.seat)
    assert board.yin.seat in counting.voters(board.game)
    board.hacan.chooses("agree")
    assert board.yin.seat not in counting.voters(board.game)


@pytest.mark.parametrize(
    "discard",
    [
        lambda player: player.does(playing.discard_agenda),
        lambda player: (player.does(playing.act, "Discard the agenda", "vote"), player.chooses("yes")),
    ],
)
def test_discarding_an_agenda_needs_consent(discard):
    board = ready()
    stack(board, "mutiny", "economic-equality")
    board.sol.does(call_vote)
    discard(board.sol)
    assert motion.current(board.game).name == "Mutiny"
    board.yin.chooses("agree")
    assert is_by_hand(board, board.sol, "discards **Mutiny**")
    assert motion.current(board.game).name == "Economic Equality"


def test_a_discard_that_is_agreed_too_late_spares_the_next_agenda():
    board = ready()
    stack(board, "mutiny", "economic-equality")
    board.sol.does(call_vote)
    board.sol.does(playing.discard_agenda)
    board.hacan.does(playing.discard_agenda)
    board.yin.chooses("agree")
    request = next(each for each in answers.open_to(board.game, board.yin.seat) if each.task == "agree or refuse")
    board.yin.does(answers.answer, request.id, ["yes"])
    assert motion.current(board.game).name == "Economic Equality"


def test_a_correction_of_a_factions_tokens_says_that_it_is_by_hand():
    board = Board("titans", "hacan", "yin", sets="pok")
    board.titans.does(playing.act, "Correct a sleeper")
    board.titans.chooses("Wellon")
    assert is_by_hand(board, board.titans, "corrects a sleeper")


@pytest.mark.parametrize(
    "ask", [lambda player: player.does(playing.discard_agenda), lambda player: player.does(playing.bar_voter, 2)]
)
def test_a_request_about_an_agenda_that_was_undone_spares_the_one_revealed_instead(ask):
    board = Board("sol", "hacan", "yin", sets="all", events="hidden agenda")
    before = snapshots.save(board.game)
    reveal(board, "mutiny")
    ask(board.sol)
    request = board.game.room.asides.pop()  # kept from those who take every suggestion
    board.game = undo.restore(board.game, snapshots.load(before))
    reveal(board, "economic-equality")
    board.move(None, lambda game: game.room.asides.append(request))

    board.hacan.chooses("agree")

    assert "no longer fits" in board.sol.heard
    assert motion.current(board.game).name == "Economic Equality"
    assert board.yin.seat in counting.voters(board.game)
