import pytest

from rules.commands import playing
from rules.core import action_cards, decks, goods, objectives
from rules.engine import cards
from rules.engine.state import Phase, Zone
from tests.support.board import THREE_PLAYER_MAP, Board
from tests.support.table import Table
from tests.support.tactics import Front

clause = pytest.mark.clause


def face_up(table):
    return [card.name for card in cards.within(table.game, "objectives", Zone.DRAWN)]


@clause("neuraloop.1")
@pytest.mark.parametrize("replaced", [0, 1])
def test_at_set_up_either_objective_can_be_replaced_after_seeing_both(replaced):
    table = Table(mode="full", sets="all", map=THREE_PLAYER_MAP, reactions="quick")
    cards.put(table.game, "relics:neuraloop", Zone.PLAY, table.hacan.seat)
    while not face_up(table):
        next(player for player in table.players if player.asked).accepts()
    both = face_up(table)
    assert len(both) == 2 and all(name in table.heard() for name in both)

    table.hacan.chooses(*["keep"] * replaced, "neuraloop", "stage II")

    assert len(table.objectives) == 2 and [name for name in both if name in table.objectives] == [both[1 - replaced]]
    assert table.game.phase is Phase.STRATEGY


def status_reveal(*relics, prepare=lambda board: None):
    board = Board(sets="all")
    board.hacan.gets("neuraloop", *relics)
    prepare(board)
    board.end_action_phase()
    board.play_until("purge")
    return board


@clause("neuraloop.1", "neuraloop.2", "neuraloop.3")
def test_the_status_phase_waits_and_an_exhausted_agent_relic_pays():
    def exhaust(board):
        board.game.cards["relics:jr-xs455-o"].exhausted = True

    board = status_reveal("jr-xs455-o", prepare=exhaust)
    assert board.awaited == [board.hacan] and not action_cards.hand(board.game, 0)
    board.hacan.chooses("jr", "secret", "keep")
    assert objectives.entry(objectives.public(board.game)[-1].id).deck == "secret"
    assert board.hacan.relics == ["Neuraloop"] and action_cards.hand(board.game, 0)


@clause("neuraloop.1")
def test_purged_relics_take_their_commodities_and_their_legend_with_them():
    def prepare(board):
        board.state(board.hacan).commodities = 8
        board.place(board.hacan, "infantry", "Lodor")
        cards.put(board.game, "relics:nano-forge", Zone.ATTACHED, board.hacan.seat, at="lodor")

    board = status_reveal("dynamis core", prepare=prepare)
    board.hacan.chooses("dynamis", "stage I", "nano-forge", "stage I")
    assert (board.state(board.hacan).commodities, board.state(board.hacan).goods) == (6, 0)
    assert goods.worth(board.game, board.planet("Lodor"), "resources") == 3


@clause("neuraloop.1")
def test_the_obsidian_takes_back_no_scored_secret_and_fragments_cannot_pay():
    def prepare(board):
        board.hacan.gets(fragments="1 cultural")
        for id in decks.SECRETS.undealt(board.game)[:4]:
            cards.put(board.game, id, Zone.SCORED, board.hacan.seat)

    board = status_reveal("obsidian", prepare=prepare)
    assert board.hacan.options == ["Purge Neuraloop", "Purge The Obsidian"]
    board.hacan.chooses("obsidian", "stage I", "keep")
    assert len(cards.held(board.game, board.hacan.seat, "objectives", Zone.SCORED)) == 4


@clause("neuraloop.3")
@pytest.mark.parametrize(("secret", "points"), [("cut-supply-lines", 1), ("brave-the-void", 0)])
def test_imperial_scores_a_secret_made_public_only_if_it_is_a_status_objective(secret, points):
    board = Board(sets="pok", picks=["imperial", "technology", "warfare", "leadership"])
    cards.put(board.game, f"objectives:{secret}", Zone.PLAY)
    board.place(board.sol, "cruiser", "307")
    board.sol.chooses("imperial")
    if board.sol.asked and board.sol.asked.topic == "objective":
        board.sol.accepts()
    assert board.sol.points == points


@clause("neuraloop.3")
def test_a_public_become_a_martyr_is_lost_with_ones_own_home_planet():
    table = Front(sets="pok")
    cards.put(table.game, "objectives:become-a-martyr", Zone.PLAY)
    table.place(table.a, "carrier, infantry", "307")
    table.activate("307")
    table.play_until("end")
    assert table.a.seat in (table.planet("Retillion").controller, table.planet("Shalloq").controller)
    assert table.b.points == 0


@clause("neuraloop.1")
def test_classified_document_leaks_is_no_reveal():
    table = Table(decks="table")
    table.hacan.gets("neuraloop")
    table.sol.does(playing.score_objective, "cut supply lines")
    table.sol.does(playing.reveal_agenda, "classified document leaks", 0)
    for player in (table.hacan, table.xxcha, table.sol):
        player.votes("cut supply lines", 1)
    assert (table.objectives, table.hacan.asked) == (["Cut Supply Lines"], None)
