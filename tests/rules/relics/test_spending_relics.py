import pytest

from rules.commands import playing
from rules.core import action_cards, decks, objectives, tokens
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.board import Board
from tests.support.tactics import Front, refusal


def trade_is_played(strategy, **pools):
    board = Board("sol", "yin", "xxcha", sets="pok", picks=["trade", "imperial", "technology", "leadership"])
    board.yin.gets("scepter")
    for pool, number in {"strategy": strategy, **pools}.items():
        setattr(board.state(board.yin), pool, number)
    board.state(board.xxcha).strategy = 0
    board.sol.chooses("trade", "nobody")
    return board


@pytest.mark.parametrize(("strategy", "answers", "left"), [(2, ["exhaust"], 2), (2, ["pass"], 1), (0, [], 0)])
def test_the_scepter_pays_for_a_secondary_and_by_itself_for_an_empty_pool(strategy, answers, left):
    board = trade_is_played(strategy)
    board.yin.chooses("follow", *answers)
    assert (board.sheet(board.yin), board.state(board.yin).commodities) == ((3, 3, left), 2)
    assert board.yin.view.relics[0].exhausted == (answers != ["pass"])


def test_with_no_reinforcements_the_scepters_token_comes_off_the_sheet():
    board = trade_is_played(1, tactic=12)
    board.yin.chooses("follow", "exhaust", "tactic")
    assert board.sheet(board.yin) == (11, 3, 1)


def test_an_exhausted_scepter_stands_in_for_nothing():
    board = Board(sets="pok")
    board.hacan.gets("scepter")
    board.state(board.hacan).strategy = 0
    board.hacan.does(playing.turn_relic, "scepter", exhausted=True)
    assert not tokens.has_strategy(board.game, board.hacan.seat)


def test_the_scepter_pays_one_token_of_an_objective():
    board = Board(sets="pok")
    for card in objectives.public(board.game):
        cards.to_deck(board.game, card.id)
    cards.put(board.game, "objectives:lead-from-the-front", Zone.PLAY)
    board.sol.gets("scepter")
    for player in board.players:
        board.state(player).tactic = 0
    board.end_action_phase()
    board.sol.chooses("lead from the front", "ok", "pass", "pass")
    assert (board.sol.points, board.state(board.sol).strategy) == (1, 0)


def researching(faction="sol"):
    board = Board(faction, "hacan", "xxcha", sets="all", picks=["technology", "imperial", "warfare", "leadership"])
    board.a = board.players[0]
    board.a.gets("prophet's tears")
    board.state(board.a).goods = 6
    board.a.chooses("technology")
    return board


def test_the_tears_ignore_one_prerequisite_of_one_research():
    board = researching()
    assert "1 more blue" in refusal(board.sol, "fleet logistics")
    board.sol.chooses("ignore 1 prerequisite", "fleet logistics")
    assert "Fleet Logistics" in [card.name for card in board.sol.view.technologies]
    assert "1 more yellow" in refusal(board.sol, "graviton")
    assert [way.label for way in board.sol.prompt.exits] == ["Research nothing"]


@pytest.mark.parametrize(
    ("faction", "then", "drawn"), [("sol", "sarween", 1), ("sol", "nothing", 0), ("nekro", "propagation", 1)]
)
def test_the_tears_draw_a_card_only_with_a_research(faction, then, drawn):
    board = researching(faction)
    board.a.chooses("draw an action card", then)
    assert len(action_cards.hand(board.game, 0)) == drawn


@pytest.mark.parametrize(
    ("faction", "answers", "drawn"),
    [("sol", ["plasma", "draw"], 1), ("sol", ["nothing"], 0), ("nekro", ["draw", "ok"], 1)],
)
def test_the_tears_draw_for_the_books_research(faction, answers, drawn):
    table = Front(faction, "hacan", "xxcha", sets="all")
    table.leave_only(decks.RELICS, "book-of-latvinia")
    table.a.gets("prophet's tears", fragments="3 cultural")
    table.a.does(playing.gain_relic)
    table.a.chooses(*answers)
    assert len(action_cards.hand(table.game, 0)) == drawn and table.is_done


def test_the_triad_pays_three_and_one_more_for_each_type_of_fragment():
    board = Board(sets="all")
    board.sol.gets("triad", fragments="2 cultural, 1 hazardous, 1 unknown")
    board.sol.chooses("leadership", "2", "triad")
    assert board.sol.view.relics[0].exhausted and not board.planet("Jord").exhausted
    board.sol.accepts()
    assert sum(board.sheet(board.sol)) == 13


def test_diplomacy_readies_the_triad():
    board = Board(sets="all", picks=["diplomacy", "imperial", "warfare", "leadership"])
    board.sol.gets("triad")
    board.sol.does(playing.turn_relic, "triad", exhausted=True)
    board.sol.chooses("diplomacy", "triad")
    assert not board.sol.view.relics[0].exhausted


def test_the_triad_votes_and_is_readied_when_the_agenda_phase_ends():
    board = Board(sets="all")
    board.game.custodians = False
    board.leave_only(decks.AGENDAS, "arms-reduction", "mutiny")
    board.hacan.gets("triad")
    board.end_action_phase()
    board.play_until("outcome")
    board.hacan.votes("against", 5)
    for player in (board.xxcha, board.sol):
        player.chooses("abstain")
    assert board.hacan.view.relics[0].exhausted
    board.play_until("strategy")
    assert not board.hacan.view.relics[0].exhausted
