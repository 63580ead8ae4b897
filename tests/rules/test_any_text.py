"""Whatever is typed is read or refused, quickly and in words that fit a message."""

import time
from random import Random

import pytest

from referee import hours
from rules import Refused
from rules.commands import editing, playing, standing, trading
from rules.core import fleets, map_choices
from rules.engine import bounds
from tests.support.board import Board

TRIES = 25
SLOWEST = 1  # second of CPU, several times the worst

NUMBERS = [
    "0",
    "1",
    "2",
    "3",
    "007",
    "-1",
    "−2",
    "+3",
    "1.5",
    "1,000",
    "1e9",
    "999",
    "9" * 30,
    "２",
    "٣",
    "²",
    "½",
    "①",
    "Ⅳ",
]
MARKS = [
    *',;:+&/()[]{}-.x×*`"\\\n\t\xa0\u200b\u202e\u0301ßİﷺ🚀',
    "->",
    "@everyone",
    "<@1>",
    "and",
    "all",
    "a",
    "of",
    "no",
]
UNITS = "carrier 2 inf from home to 201, land 1 inf; 3 ff dread ii damaged pds2 war sun with via on jord 301 wellon"
GOODS = "1 tg, 2 commodities, debt 2, ceasefire, 1 cultural fragment, 1 tactic 1 fleet support relic note tech"
ORDERS = "leadership trade best nothing abstain cannon hits stay off flagship sabotage"
TIMES = "utc berlin am pm to noon 22 8 :30 h min day off"
TILES = "19 26 83A2 84b120 {18} 0 -1 c41 random build 6p rulebook ```"


def texts(vocabulary, longest, tries):
    """Real phrases with a slip, jumbles of real and odd words, and repetitions up to the longest text allowed."""
    chance, known = Random(vocabulary), vocabulary.split()

    def piece():
        return chance.choice(chance.choice([known, known, NUMBERS, MARKS])) + chance.choice(["", " ", " ", " "])

    for _ in range(tries // 2):
        start = chance.choice([0, chance.randrange(len(known))])
        phrase = known[start : start + chance.randint(1, 10)]
        phrase.insert(chance.randint(0, len(phrase)), piece())
        yield " ".join(phrase)
        yield "".join(piece() for _ in range(chance.randint(1, 6)))
    for _ in range(tries // 8):
        yield ((piece() + piece()) * longest)[:longest]
    yield ("½ via" * longest)[:longest]
    for run in " 9(":
        yield f"{known[0]}{run * longest}"[: longest - 1] + "!"


def survives(read, vocabulary, longest=bounds.LONGEST_TEXT):
    for typed in texts(vocabulary, longest, TRIES):
        started = time.process_time()
        try:
            read(typed)
        except Refused as refusal:
            said = str(refusal)
            assert 10 < len(said) < 2000, typed
            assert "@everyone" not in said, typed
        assert time.process_time() - started < SLOWEST, typed


@pytest.mark.parametrize(
    ("read", "vocabulary", "longest"),
    [
        (lambda typed: map_choices.read(typed, companion=False), TILES, bounds.LONGEST_MAP),
        (fleets.read, UNITS, bounds.LONGEST_TEXT),
        (hours.read_zone, TIMES, bounds.LONGEST_TEXT),
        (hours.read_quiet, TIMES, bounds.LONGEST_TEXT),
        (hours.read_delay, TIMES, bounds.LONGEST_TEXT),
    ],
    ids=["map", "fleet", "timezone", "quiet", "remind"],
)
def test_any_text_is_read_or_refused(read, vocabulary, longest):
    survives(read, vocabulary, longest)


def _order(game, seat, typed):
    fields = ["strategy", "follow", "decline", "vote", "score", "defence", "wake_before", "never", "clear"]
    standing.give(game, seat, standing.Typed(**{Random(typed).choice(fields): typed}))


MOVES = {
    "move": (playing.move, UNITS),
    "move to": (lambda game, seat, typed: playing.move(game, seat, typed, "201"), UNITS),
    "produce": (playing.produce, UNITS),
    "trade": (lambda game, seat, typed: trading.trade(game, seat, 1, typed, typed), GOODS),
    "orders": (_order, ORDERS),
    "edit units": (lambda game, seat, typed: editing.units(game, seat, seat, "jord", typed), UNITS),
    "edit goods": (lambda game, seat, typed: editing.goods(game, seat, seat, typed, None), GOODS),
    "edit tokens": (lambda game, seat, typed: editing.tokens(game, seat, seat, typed, None), GOODS),
    "edit fragments": (lambda game, seat, typed: editing.fragments(game, seat, seat, typed, None), GOODS),
}


@pytest.mark.parametrize(("command", "vocabulary"), MOVES.values(), ids=MOVES)
def test_any_typed_move_is_read_or_refused(command, vocabulary):
    _survives_in(Board(sets="base, pok"), command, vocabulary)


@pytest.mark.parametrize("before", [(), ("tactical",), ("tactical", "201"), ("tactical", "301")], ids=str)
def test_any_answer_is_read_or_refused(before):
    board = Board(sets="base, pok")
    board.sol.chooses(*before)
    _survives_in(board, playing.answer, UNITS)


def _survives_in(board, command, vocabulary):
    start = board.game

    def read(typed):
        board.game, board.news = start, []
        board.sol.does(command, typed)
        shown = [*board.replies, board.heard(0), *(each.asked.text for each in board.awaited)]
        assert "@everyone" not in "".join(shown), typed

    survives(read, vocabulary)


@pytest.mark.parametrize(
    ("bound", "most", "command", "arguments"),
    [
        ("MOST_UNITS", 100, editing.units, ("jord", "30 inf")),
        ("MOST_GOODS", 999, editing.goods, ("500 tg", None)),
        ("MOST_GOODS", 999, editing.goods, ("500 commodities", None)),
        ("MOST_POINT_ENTRIES", 2, editing.score, (1, None)),
        ("MOST_LASTING_EFFECTS", 2, editing.bonus, ("+1 move", None)),
        ("MOST_EXTRA_ACTIONS", 2, editing.turn, ("extra action",)),
    ],
)
def test_edits_cannot_grow_a_game_without_end(monkeypatch, bound, most, command, arguments):
    monkeypatch.setattr(bounds, bound, most)
    board = Board()
    board.sol.does(command, 0, *arguments)
    with pytest.raises(Refused, match=f"most {most} "):
        for _ in range(3):
            board.sol.does(command, 0, *arguments)


def test_a_player_over_a_bound_can_still_be_edited_down():
    board = Board()
    board.state(board.sol).goods = bounds.MOST_GOODS + 5
    board.sol.does(editing.goods, 0, None, "1")
    assert board.state(board.sol).goods == bounds.MOST_GOODS + 4
