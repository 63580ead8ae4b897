import pytest

from rules import Refused
from rules.commands.trading import trade
from rules.core import adjacency, technology
from rules.core.goods import Replenish
from rules.core.trade import reading
from rules.engine import answers, cards, runner
from tests.support.board import Board
from tests.support.holding import lend
from tests.support.table import Table


def market(*factions, **choices):
    """Sol's turn. Nobody is a neighbour, and everyone has 2 commodities."""
    board = Board(*factions, **{"events": "age of commerce", **choices})
    for player in board.players:
        board.state(player).commodities = 2
    return board


def tap(player, topic, *labels):
    for label in labels:
        game = player.table.game
        asked = next(
            each for each in answers.open_to(game, player.seat) if answers.prompt_of(game, each).topic == topic
        )
        player.does(answers.answer, asked.id, answers.prompt_of(game, asked).read(label))


def deal(player, other, give=None, get=None):
    player.does(trade, other.seat, give, get)
    tap(other, "offer", "accept")


def owned(player):
    return {each.id for each in technology.owned(player.table.game, player.seat)}


def replenish(board, player):
    board.move(None, lambda game: runner.open_track(game, None, [Replenish(player.seat)]))


@pytest.mark.clause("age-of-commerce.1")
def test_strangers_transact_once_a_turn_if_one_of_them_is_active():
    board = market()
    deal(board.sol, board.hacan, "1 commodity")
    deal(board.sol, board.hacan, "1 commodity")
    deal(board.xxcha, board.hacan, "2 commodities")
    assert board.state(board.hacan).goods == 1
    assert not adjacency.neighbours(board.game, board.sol.seat)


@pytest.mark.clause("age-of-commerce.2")
def test_replenishing_adds_and_trade_agreement_takes_only_that():
    board = market()
    replenish(board, board.sol)
    assert board.state(board.sol).commodities == 6
    deal(board.sol, board.hacan, "trade agreement")
    replenish(board, board.sol)
    board.hacan.chooses("play")
    assert (board.state(board.sol).commodities, board.state(board.hacan).goods) == (6, 4)


@pytest.mark.clause("age-of-commerce.2")
def test_a_fee_for_a_replenish_may_count_on_the_whole_pile():
    board = market(picks=("leadership", "diplomacy", "politics", "trade", "warfare", "technology"))
    board.sol.does(trade, board.xxcha.seat, "replenish", "6 commodities")
    with pytest.raises(Refused, match="has 6 commodities to give"):
        board.sol.does(trade, board.xxcha.seat, "replenish", "7 commodities")


@pytest.mark.clause("age-of-commerce.2", "alliance.4")
def test_an_allys_commodities_stay_commodities_with_no_cap():
    board = market()
    board.state(board.sol).ally, board.state(board.xxcha).ally = 2, 0
    board.state(board.sol).commodities = 5
    deal(board.sol, board.xxcha, "all commodities")
    assert (board.state(board.xxcha).commodities, board.state(board.xxcha).goods) == (7, 0)


@pytest.mark.clause("age-of-commerce.3")
def test_any_number_of_technologies_are_gained_without_prerequisites_even_by_the_nekro():
    board = market("sol", "nekro", "xxcha")
    board.teach(board.sol, "war-sun")
    mine, theirs = owned(board.sol), owned(board.nekro)
    deal(board.sol, board.nekro, "war sun, neural motivator", "dacxive")
    assert owned(board.nekro) == theirs | {"war-sun", "neural-motivator"}
    assert owned(board.sol) == mine | {"dacxive-animators"}
    assert "a copy of **War Sun**" in board.said


@pytest.mark.clause("age-of-commerce.3")
def test_a_draft_lists_what_can_be_shared():
    board = market()
    board.teach(board.hacan, "quantum-datahub-node", "carrier-ii")
    board.sol.does(trade, board.hacan.seat)
    tap(board.sol, "trade", "what i get")
    draft = answers.prompt_of(board.game, answers.on_topic(board.game, board.sol.seat, "trade"))
    assert [option.label for option in draft.options if "Share" in option.label] == ["Share Sarween Tools"]
    tap(board.sol, "trade", "sarween tools", "send it")
    tap(board.hacan, "offer", "accept")
    assert "sarween-tools" in owned(board.sol)


@pytest.mark.clause("age-of-commerce.3")
def test_what_cannot_be_shared_says_why():
    board = market()
    board.teach(board.hacan, "quantum-datahub-node", "carrier-ii")
    board.teach(board.sol, "advanced-carrier-ii")
    for give, get, why in [
        ("advanced carrier", None, "faction technology"),
        (None, "quantum datahub", "faction technology"),
        (None, "carrier 2", "has its own such unit"),
        ("antimass", None, "already owns"),
        ("gravity drive", None, "does not own"),
    ]:
        with pytest.raises(Refused, match=why):
            board.sol.does(trade, board.hacan.seat, give, get)


@pytest.mark.clause("age-of-commerce.3")
def test_technologies_are_typed_freely_but_only_under_the_event():
    board = market()
    board.teach(board.sol, "plasma-scoring")
    side, unread = reading.read(board.game, "2 tg, X-89, a copy of cruiser II, pds 2 tech, ps", 0, 0, 1)
    assert [cards.entry_of(face).name for face in side.technologies] == [
        "Cruiser II",
        "PDS II",
        "X-89 Bacterial Weapon",
    ]
    assert (side.goods, side.notes, unread) == (2, ["promissory-notes:political-secret"], [])
    board.game.events = []
    assert reading.read(board.game, "plasma scoring", 0, 0, 1)[1]


@pytest.mark.clause("hidden-agenda.2")
def test_hidden_agendas_ban_wins():
    board = market(events="age of commerce, hidden agenda")
    board.game.custodians = False
    board.end_action_phase()
    board.play_until("outcome")
    with pytest.raises(Refused, match="Hidden Agenda forbids"):
        board.sol.does(trade, board.hacan.seat, "neural motivator")


def test_a_companion_game_posts_the_rules():
    assert "`/edit tech`" in Table(events="age of commerce").heard()


@pytest.mark.parametrize(
    ("core", "given", "bonus"), [(False, 3, 0), (False, 4, 1), (False, 5, 1), (True, 5, 0), (True, 6, 1)]
)
def test_dark_pact_needs_the_commodity_value_or_more_and_not_the_whole_pile(core, given, bonus):
    board = market("sol", "empyrean", "xxcha", sets="all")
    lend(board, board.sol, "dark-pact")
    board.sol.gets(*["dynamis core"] * core)
    board.sol.chooses("component", "dark pact")
    board.state(board.sol).commodities = 9
    deal(board.sol, board.empyrean, f"{given} commodities")
    assert (board.state(board.sol).goods, board.state(board.empyrean).goods) == (bonus, given + bonus)


@pytest.mark.parametrize("factions", [("hacan", "sol", "xxcha"), ("sol", "hacan", "xxcha")], ids=["ships", "convoys"])
def test_guild_ships_and_trade_convoys_give_no_second_transaction_and_none_out_of_turn(factions):
    board = market(*factions)
    first, second, third = board.players
    if first is board.sol:
        lend(board, first, "trade-convoys")
        first.chooses("component", "trade convoys")
    deal(first, third, "1 commodity")
    deal(first, third, "1 commodity")
    deal(second, third, "2 commodities")
    assert board.state(third).goods == 1
