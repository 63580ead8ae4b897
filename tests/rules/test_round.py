"""The round: picking strategy cards, turns, the status phase and the end of the game."""

import pytest

from rules.commands import cardplay, editing, playing
from rules.core import action_cards, decks, points, tokens
from rules.engine import answers, cards
from rules.engine.errors import Refused, Stale
from rules.engine.state import Zone
from tests.support.board import Board

FIVE = ("sol", "hacan", "xxcha", "yin", "muaat")
EIGHT_CARDS = ("bunker", "cripple-defenses", "direct-hit", "disable", "insubordination", "plague", "spy", "uprising")


def use_up_strategy_cards(board):
    for card in cards.within(board.game, "strategy-cards", Zone.PLAY):
        card.exhausted = True


def take_empty_turn(player, system):
    player.chooses("tactical", system)
    while player.asked.topic != "end":
        player.chooses(player.asked.exits[0].id)
    player.chooses("end")


def deal_action_cards(board, player, number):
    board.deal(player, *(f"action-cards:{id}" for id in EIGHT_CARDS[:number]))


@pytest.mark.clause("core-round.1")
@pytest.mark.parametrize(("custodians", "then"), [(True, (2, "strategy")), (False, (1, "agenda"))])
def test_there_is_an_agenda_phase_from_the_round_in_which_the_custodians_go(custodians, then):
    board = Board()
    board.game.custodians = custodians
    board.end_action_phase()
    assert board.game.phase == "status"
    while board.game.phase == "status":
        board.awaited[0].accepts()

    assert (board.game.round, board.game.phase) == then


@pytest.mark.clause("core-round.2")
@pytest.mark.parametrize(("players", "order"), [(3, [0, 1, 2] * 2), (4, [0, 1, 2, 3] * 2), (5, [0, 1, 2, 3, 4])])
def test_cards_are_picked_in_speaker_order_and_twice_over_in_a_small_game(players, order):
    board = Board(*FIVE[:players])

    picked = [card.holder for card in cards.within(board.game, "strategy-cards", Zone.PLAY)]
    assert picked == order


def test_a_picked_card_is_refused_with_the_name_of_its_holder():
    board = Board(picks=None)
    board.sol.chooses("Trade")

    with pytest.raises(Refused, match=r"Sol .* has it"):
        board.hacan.chooses("Trade")


@pytest.mark.clause("core-round.2", "core-round.3")
def test_trade_goods_pile_up_on_unpicked_cards():
    board = Board()
    for _ in range(2):
        board.play_until("turn")
        board.end_action_phase()
        board.play_until("strategy")
    assert board.sol.options[-1] == "8 Imperial +2 trade goods"

    board.sol.chooses("Imperial")
    assert board.state(board.sol).goods == 2


@pytest.mark.clause("core-round.4", "core-round.5")
def test_turns_go_by_each_players_lowest_card_even_if_it_is_used():
    board = Board(picks=("Imperial", "Warfare", "Trade", "Politics", "Technology", "Leadership"))
    use_up_strategy_cards(board)
    seen = []
    for system in ("101", "102", "103", "104"):
        seen += board.awaited
        take_empty_turn(board.awaited[0], system)

    assert seen == [board.xxcha, board.sol, board.hacan, board.xxcha]


@pytest.mark.clause("core-round.5")
def test_a_turn_has_one_action():
    board = Board()
    board.deal(board.sol, "action-cards:mining-initiative")
    board.sol.chooses("Construction", "none", "none")
    board.play_until("end")

    with pytest.raises(Refused, match="action still to take"):
        board.sol.does(cardplay.play, "Mining Initiative")


@pytest.mark.clause("core-round.5", "core-round.6")
def test_passing_needs_both_cards_used_and_a_tactical_action_needs_a_token():
    board = Board()
    board.state(board.sol).tactic = 0
    board.game.cards["strategy-cards:leadership"].exhausted = True

    for answer, why in [("pass", "must use Construction"), ("tactical", "pool is empty"), ("Leadership", "used it")]:
        with pytest.raises(Refused, match=why):
            board.sol.chooses(answer)


@pytest.mark.clause("core-round.7")
def test_passed_players_still_follow_and_the_last_one_in_plays_on_alone():
    board = Board()
    use_up_strategy_cards(board)
    board.game.cards["strategy-cards:politics"].exhausted = False
    board.sol.chooses("pass")
    board.hacan.chooses("pass")
    take_empty_turn(board.xxcha, "101")
    board.xxcha.chooses("Politics")
    board.play_until("follow")

    assert board.awaited == [board.sol, board.hacan]


@pytest.mark.clause("core-round.8")
def test_the_turn_in_which_a_player_passes_has_its_end_of_turn_abilities():
    board = Board(sets="all")
    use_up_strategy_cards(board)
    board.state(board.sol).goods = 3
    board.sol.chooses("pass")

    assert board.game.active == board.sol.seat
    assert any("expedition" in label.lower() for label in board.sol.options)


@pytest.mark.clause("core-round.9")
def test_a_cancelled_component_action_leaves_the_player_their_action():
    board = Board()
    board.deal(board.sol, "action-cards:mining-initiative")
    board.deal(board.hacan, "action-cards:sabotage")
    board.sol.chooses("component", "Mining Initiative")
    board.hacan.does(cardplay.play, "Sabotage")

    assert board.sol.asked.topic == "turn"
    assert board.zone("action-cards:mining-initiative") is Zone.DISCARD


def test_a_component_action_takes_the_turn():
    board = Board()
    board.deal(board.sol, "action-cards:mining-initiative")
    board.sol.chooses("component", "back", "component", "Mining Initiative")

    assert board.sol.asked.topic == "end"


@pytest.mark.clause("core-round.10")
def test_the_active_system_and_player_do_not_outlast_their_time():
    board = Board()
    take_empty_turn(board.sol, "101")
    assert (board.game.active, board.game.active_system) == (board.hacan.seat, None)

    board.end_action_phase()
    assert board.game.active is None


def test_ending_a_turn_twice_is_refused():
    board = Board()
    board.sol.chooses("Construction", "none", "none")
    board.play_until("end")
    button = answers.open_to(board.game, board.sol.seat)[0].id
    board.sol.chooses("end")

    with pytest.raises(Stale):
        board.sol.does(answers.answer, button, ["end"])
    with pytest.raises(Refused):
        board.sol.chooses("end")
    assert (board.game.active, board.hacan.asked.topic) == (board.hacan.seat, "turn")


def test_a_card_that_is_moved_under_an_open_pick_is_no_longer_offered():
    board = Board(picks=None)
    board.move(None, lambda game: cards.put(game, "strategy-cards:leadership", Zone.PLAY, board.xxcha.seat))
    board.play_until("turn")

    assert board.awaited == [board.xxcha]


@pytest.mark.clause("core-status.1")
def test_objectives_are_scored_in_initiative_order_before_planets_ready():
    board = Board(picks=("Imperial", "Leadership", "Trade"))
    for card in list(cards.within(board.game, "objectives", Zone.PLAY)):
        cards.to_deck(board.game, card.id)
    cards.put(board.game, "objectives:erect-a-monument", Zone.PLAY)
    board.state(board.sol).goods = board.state(board.hacan).goods = 8
    board.state(board.xxcha).goods = 7
    board.planet("Archon Ren").exhausted = board.planet("Archon Tau").exhausted = True
    board.end_action_phase()
    board.play_until("tokens")

    assert [line.seat for line in board.game.ledger] == [board.hacan.seat, board.sol.seat]


@pytest.mark.clause("core-status.2", "core-status.3", "core-status.4", "core-status.5", "core-status.6")
def test_the_status_phase_resets_the_table():
    board = Board()
    take_empty_turn(board.sol, "101")
    board.place(board.sol, "1 dreadnought", "101")
    list(board.game.units.values())[-1].damaged = board.planet("Jord").exhausted = True
    cards.held(board.game, 0, "technologies")[0].exhausted = True
    board.end_action_phase()

    assert len(board.objectives) == 3
    assert [len(action_cards.hand(board.game, seat)) for seat in range(3)] == [2, 1, 1]  # Sol has Neural Motivator
    assert not board.system("101").tokens
    assert board.awaited == board.players
    board.sol.chooses("2/4/4")  # Versatile gives a third token
    board.xxcha.accepts()
    board.hacan.chooses("6 2 2")
    board.hacan.accepts()  # three ships are now too many

    assert [board.sheet(player) for player in board.players] == [(2, 4, 4), (6, 2, 2), (5, 3, 2)]
    assert "over their fleet pool" in board.heard()
    assert not any(each.exhausted for each in (*board.game.planets.values(), *board.game.cards.values()))
    assert not any(unit.damaged for unit in board.game.units.values())
    board.play_until("strategy")
    assert len(board.sol.options) == 8


def test_the_suggested_sheet_keeps_every_fleet_legal():
    board = Board()
    board.place(board.sol, "4 cruisers", "101")
    board.state(board.sol).fleet, board.state(board.sol).tactic, board.state(board.sol).strategy = 4, 0, 0
    board.end_action_phase()

    assert board.sol.asked.suggested == ["2/4/1"]
    assert "lose ships" in next(each for each in board.sol.asked.options if each.id == "4/3/0").detail


@pytest.mark.clause("core-tokens.1")
@pytest.mark.parametrize("tactic", [10, 11, 14])
def test_nobody_gains_a_token_past_sixteen(tactic):
    board = Board()
    board.state(board.sol).tactic = tactic
    board.end_action_phase()
    board.play_until("strategy")

    assert sum(board.sheet(board.sol)) == max(tokens.SUPPLY, tactic + 5)
    assert "reinforcements are empty" in board.heard()


@pytest.mark.clause("core-cards.5")
def test_an_eighth_card_from_the_status_phase_is_discarded_without_another_wait():
    board = Board()
    deal_action_cards(board, board.sol, 6)  # Neural Motivator draws two
    board.end_action_phase()
    board.sol.accepts()
    board.sol.chooses("Bunker")
    board.hacan.accepts()
    board.xxcha.accepts()

    assert len(action_cards.hand(board.game, 0)) == 7
    assert board.game.phase == "strategy"


@pytest.mark.clause("core-cards.5")
def test_an_eighth_card_from_anywhere_is_discarded_and_cannot_be_played_down():
    board = Board()
    deal_action_cards(board, board.sol, 7)
    board.move(None, lambda game: cards.put(game, "action-cards:mining-initiative", Zone.HAND, 0))

    with pytest.raises(Refused, match="hand limit"):
        board.sol.does(cardplay.play, "Mining Initiative")
    board.sol.chooses("Bunker")
    assert (len(action_cards.hand(board.game, 0)), board.sol.asked.topic) == (7, "turn")


@pytest.mark.clause("core-limits.5")
def test_an_empty_deck_is_rebuilt_from_its_discards_but_not_from_what_is_purged():
    board = Board()
    board.leave_only(decks.ACTION_CARDS)
    cards.put(board.game, "action-cards:bunker", Zone.DISCARD)
    board.end_action_phase()

    assert [card.name for card in cards.within(board.game, "action-cards", Zone.HAND)] == ["Bunker"]


@pytest.mark.clause("core-end.3", "core-status.2")
def test_with_no_objective_left_the_most_points_win_and_initiative_breaks_the_tie():
    board = Board(picks=("Leadership", "Warfare", "Diplomacy", "Imperial", "Technology", "Trade"))
    for card in list(cards.within(board.game, "objectives", Zone.LAID)):
        cards.to_deck(board.game, card.id)
    points.add(board.game, board.hacan.seat, 4, "earlier rounds")
    points.add(board.game, board.xxcha.seat, 4, "earlier rounds")
    board.end_action_phase()

    assert board.game.winners == [board.xxcha.seat]


@pytest.mark.clause("core-end.4")
def test_an_effect_on_the_player_with_most_points_reaches_all_who_are_level():
    board = Board()
    board.game.custodians = False
    board.leave_only(decks.AGENDAS, "seed-of-an-empire")
    points.add(board.game, board.hacan.seat, 4, "earlier rounds")
    points.add(board.game, board.xxcha.seat, 4, "earlier rounds")
    board.end_action_phase()
    board.play_until("outcome")
    board.hacan.votes("for", 1)
    board.xxcha.votes("abstain")
    board.sol.votes("abstain")

    assert [player.points for player in board.players] == [0, 5, 5]


def test_skipping_a_turn_passes():
    board = Board()
    board.hacan.does(editing.skip)
    board.hacan.chooses("stop waiting")

    assert board.state(board.sol).passed
    assert board.hacan.asked.topic == "turn"


def test_an_action_that_is_half_chosen_lapses_once_another_is_taken():
    board = Board("hacan", "yssaril", "yin", sets="pok, codices", events="stellar atomics")
    board.hacan.gets("dynamis core")
    board.hacan.chooses("component", "strike")
    board.hacan.does(playing.act, "dynamis")
    assert board.hacan.asked.topic == "end" and "with its action still to take" in board.hacan.heard
