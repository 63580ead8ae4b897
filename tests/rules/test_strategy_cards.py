"""The eight strategy cards in each printing, and following them."""

import pytest

from rules import catalog
from rules.commands import editing
from rules.core import action_cards, control, decks, technology, tokens
from rules.engine import cards
from rules.engine.errors import Refused
from rules.engine.state import Zone
from tests.support.board import Board
from tests.support.technologies import at_full_price

NO_HACAN = ("sol", "yin", "xxcha")  # Hacan follow Trade for free


def holding(card, *factions, **choices):
    """Sol, whose turn it is, holds this card. Hacan sits on Sol's left."""
    board = Board(*factions, **choices)
    cards.put(board.game, catalog.strategy_cards.printing(card, board.game.sets).face, Zone.PLAY, 0)
    return board


def following(card, **choices):
    """Sol has taken every suggestion of the primary, and the others are asked."""
    board = holding(card, **choices)
    board.state(board.hacan).goods = board.state(board.xxcha).goods = 4
    board.planet("Kamdorn").exhausted = board.planet("Archon Tau").exhausted = True
    board.sol.chooses(card)
    board.play_until("buy" if card == "leadership" else "follow")
    return board


def exhaust(board, *names):
    for name in names:
        board.planet(name).exhausted = True


def hand(board, player):
    return len(action_cards.hand(board.game, player.seat))


def skip(player):
    player.does(editing.skip)
    player.chooses("stop waiting")


@pytest.mark.clause("core-strategy.1", "core-strategy.2")
def test_secondaries_are_asked_at_once_and_played_clockwise_before_the_card_is_exhausted():
    board = holding(
        "trade", *NO_HACAN, picks=("Leadership", "Imperial", "Diplomacy", "Trade", "Technology", "Politics")
    )
    board.sol.chooses("Trade", "Nobody")
    assert board.awaited == [board.yin, board.xxcha]

    board.xxcha.chooses("follow")
    assert (board.said, board.state(board.xxcha).commodities) == ("", 0)
    assert not board.game.cards["strategy-cards:trade"].exhausted
    board.yin.chooses("follow")

    assert board.said.index("Yin") < board.said.index("Xxcha")
    assert [board.state(player).strategy for player in board.players] == [2, 1, 1]
    assert board.game.cards["strategy-cards:trade"].exhausted


@pytest.mark.clause("core-strategy.2")
def test_a_player_with_no_strategy_token_is_not_asked_and_is_told_why():
    board = holding("trade", *NO_HACAN)
    board.state(board.yin).strategy = 0
    board.sol.chooses("Trade", "Nobody")
    assert board.awaited == [board.xxcha]

    board.xxcha.chooses("decline")
    assert "cannot follow Trade: their strategy pool is empty" in board.heard()
    assert board.state(board.xxcha).strategy == 2


def test_a_player_may_wait_and_see_what_those_before_them_do():
    board = following("trade")
    board.xxcha.chooses("Wait and see")
    board.hacan.chooses("follow")

    assert (board.state(board.hacan).commodities, board.awaited) == (6, [board.xxcha])
    board.xxcha.chooses("decline")
    assert board.sol.asked.topic == "end"


def test_a_plan_can_be_changed_until_the_last_player_answers():
    board = following("trade")
    board.xxcha.chooses("follow", "Change it", "decline")
    board.hacan.chooses("decline")

    assert (board.state(board.xxcha).commodities, board.state(board.xxcha).strategy) == (0, 2)


def test_a_plan_that_no_longer_fits_is_asked_again_and_has_cost_nothing():
    board = following("construction")
    board.xxcha.chooses("follow", "PDS on Archon Tau")
    board.move(None, lambda game: control.set_controller(game, game.planets["archon-tau"], 0))
    board.hacan.chooses("decline")

    assert (board.xxcha.asked.topic, board.state(board.xxcha).strategy) == ("structure", 2)
    board.xxcha.chooses("PDS on Archon Ren")
    assert board.state(board.xxcha).strategy == 1


@pytest.mark.parametrize("sets", ["base", "all"])
@pytest.mark.parametrize("card", ["diplomacy", "construction", "warfare", "technology"])
def test_following_and_then_choosing_nothing_keeps_the_token(card, sets):
    board = following(card, sets=sets)
    board.hacan.chooses("follow", "nothing")
    board.xxcha.chooses("decline")

    assert board.state(board.hacan).strategy == 2
    assert board.said.count("does not follow") == 2


def test_skipping_the_secondaries_plays_the_plans_that_are_in_and_no_half_made_one():
    board = following("technology")
    board.hacan.chooses("follow", "Gravity Drive")
    board.xxcha.chooses("follow", "Sarween Tools")
    board.xxcha.accepts()
    skip(board.sol)

    assert [board.state(player).strategy for player in board.players] == [2, 2, 1]
    assert "Gravity Drive" not in board.said
    assert board.sol.asked.topic == "end"


def test_a_card_that_changes_hands_while_it_is_played_is_still_finished():
    board = following("trade")
    board.move(None, lambda game: cards.to_deck(game, "strategy-cards:trade"))
    board.hacan.chooses("follow")
    board.xxcha.chooses("decline")

    assert (board.state(board.hacan).commodities, board.sol.asked.topic) == (6, "end")


@pytest.mark.clause("core-strategy.3", "core-strategy.2", "core-control.7")
def test_leadership_totals_influence_and_is_followed_without_a_token():
    board = holding("leadership")
    board.state(board.sol).goods, board.state(board.xxcha).strategy = 4, 0
    board.sol.chooses("Leadership")
    with pytest.raises(Refused, match="you have 6 influence"):
        board.sol.chooses("3")
    board.sol.chooses("2", "Jord, 4 tg")
    with pytest.raises(Refused, match="does not let you move"):
        board.sol.chooses("9/3/1")
    board.sol.chooses("5/4/4")
    board.xxcha.chooses("1", "Archon Ren, Archon Tau", "3/3/1")

    assert [board.sheet(player) for player in board.players] == [(5, 4, 4), (3, 3, 2), (3, 3, 1)]
    assert board.state(board.sol).goods == board.state(board.xxcha).goods == 0
    assert board.planet("Archon Tau").exhausted


def test_skipping_leaderships_payment_gives_only_the_free_tokens():
    board = holding("leadership")
    board.state(board.sol).goods = 6
    board.sol.chooses("Leadership", "2")
    for _ in range(3):
        skip(board.hacan)

    assert (sum(board.sheet(board.sol)), board.state(board.sol).goods) == (11, 6)


@pytest.mark.clause("core-strategy.4")
@pytest.mark.parametrize("sets", ["pok", "codex1"])
def test_diplomacy_shelters_a_system_and_readies_two_planets_anywhere(sets):
    board = holding("diplomacy", sets=sets)
    for name in ("Wellon", "Thibah", "Mecatol Rex"):
        board.place(board.sol, "1 infantry", name)
    exhaust(board, "Jord", "Wellon", "Thibah", "Arretze", "Hercant", "Kamdorn")
    board.sol.chooses("Diplomacy")
    with pytest.raises(Refused, match="cannot cover Mecatol Rex"):
        board.sol.chooses("Mecatol Rex")
    board.sol.chooses("Wellon")
    with pytest.raises(Refused, match="1 to 2"):
        board.sol.chooses("Jord, Thibah, Wellon")
    board.sol.chooses("Jord, Thibah")
    board.hacan.chooses("follow", "Arretze, Hercant")

    assert board.system("101").tokens == [1, 2]
    assert {planet.id for planet in board.game.planets.values() if planet.exhausted} == {"wellon", "kamdorn"}
    assert board.sheet(board.hacan) == (3, 3, 1)


def test_the_first_diplomacy_readies_the_chosen_system_only():
    board = holding("diplomacy")
    board.place(board.sol, "1 infantry", "Wellon")
    exhaust(board, "Jord", "Wellon")
    board.sol.chooses("Diplomacy", "Wellon")

    assert (board.planet("Wellon").exhausted, board.planet("Jord").exhausted) == (False, True)


@pytest.mark.clause("core-strategy.5", "core-tokens.2", "core-tokens.3")
def test_diplomacy_takes_a_token_off_a_sheet_and_never_places_a_second():
    board = holding("diplomacy", sets="pok")
    board.state(board.hacan).tactic = 11
    board.system("301").tokens.append(board.xxcha.seat)
    board.sol.chooses("Diplomacy")
    board.hacan.chooses("strategy")

    assert sorted(board.system("301").tokens) == [1, 2]
    assert board.sheet(board.hacan) == (11, 3, 1)


@pytest.mark.clause("core-strategy.5")
def test_diplomacy_is_played_with_no_system_to_choose():
    board = holding("diplomacy", sets="pok")
    board.planet("Jord").controller = None
    board.place(board.sol, "1 infantry", "Mecatol Rex")
    exhaust(board, "Mecatol Rex")
    board.sol.chooses("Diplomacy", "Mecatol Rex")

    assert not board.planet("Mecatol Rex").exhausted
    assert not any(system.tokens for system in board.game.systems.values())


@pytest.mark.clause("core-strategy.6")
def test_politics_moves_the_speaker_draws_cards_and_stacks_the_agendas_in_private():
    board = holding("politics")
    board.sol.chooses("Politics")
    with pytest.raises(Refused, match="must change hands"):
        board.sol.chooses("Sol")
    board.sol.chooses("Xxcha")
    first, second = (card.id for card in cards.within(board.game, "agendas", Zone.DRAWN))
    assert len(board.sol.options) == 6
    board.sol.chooses(f"2 {second} {first}")
    board.hacan.chooses("follow")
    board.xxcha.chooses("decline")

    assert board.game.speaker == board.xxcha.seat
    assert [hand(board, player) for player in board.players] == [2, 2, 0]
    assert cards.entry_of(first).name not in board.hacan.heard
    assert decks.AGENDAS.draw(board.game) == second


def test_an_agenda_that_is_edited_away_is_not_put_back_by_politics():
    board = holding("politics")
    board.sol.chooses("Politics", "Xxcha")
    taken = next(cards.within(board.game, "agendas", Zone.DRAWN)).id
    board.move(None, lambda game: cards.put(game, taken, Zone.DISCARD))
    board.sol.accepts()

    assert board.zone(taken) is Zone.DISCARD


@pytest.mark.clause("core-strategy.7", "core-strategy.8", "core-control.5")
@pytest.mark.parametrize("sets", ["base", "pok"])
def test_construction_builds_twice_and_a_followers_token_goes_into_the_system(sets):
    board = holding("construction", sets=sets)
    board.place(board.sol, "2 pds", "Wellon")
    board.system("101").tokens.append(board.sol.seat)
    board.system("313").tokens.append(board.xxcha.seat)
    board.sol.chooses("Construction")
    for site, why in [("Space dock on Jord", "at most 1"), ("PDS on Wellon", "at most 2")]:
        with pytest.raises(Refused, match=why):
            board.sol.chooses(site)
    board.sol.chooses("Space dock on Wellon")
    assert board.sol.options == ["PDS on Jord"]
    board.sol.chooses("PDS on Jord")
    board.hacan.chooses("follow", "Space dock on Hercant")
    board.xxcha.chooses("follow", "PDS on Archon Tau")

    assert board.units(board.sol, "Wellon") == "1 space dock and 2 PDS"
    assert board.units(board.hacan, "Hercant") == "1 space dock"
    assert board.units(board.xxcha, "Archon Tau") == "1 PDS"
    assert [board.system(label).tokens for label in ("301", "307", "313")] == [[], [1], [2]]
    assert [tokens.reinforcements(board.game, seat) for seat in (1, 2)] == [8, 8]


@pytest.mark.clause("te.1")
def test_thunders_edge_construction_may_produce_and_puts_no_token_on_the_board():
    board = holding("construction", sets="all")
    board.place(board.sol, "1 infantry", "Wellon")
    board.sol.chooses("Construction", "Produce on Jord", "2 infantry", "Jord", "Space dock on Wellon")
    board.hacan.chooses("follow", "PDS on Hercant")
    board.xxcha.chooses("decline")

    assert board.units(board.sol, "Jord") == "7 infantry and 1 space dock"
    assert board.units(board.sol, "Wellon") == "1 infantry and 1 space dock"
    assert (board.units(board.hacan, "Hercant"), board.state(board.hacan).strategy) == ("1 PDS", 1)
    assert not board.system("307").tokens


@pytest.mark.clause("core-strategy.9", "core-trade.7")
def test_trade_replenishes_the_named_players_for_free_up_to_their_value():
    board = holding("trade", *NO_HACAN)
    board.state(board.sol).commodities, board.state(board.xxcha).strategy = 1, 0
    board.sol.chooses("Trade", "Xxcha")
    assert board.state(board.xxcha).commodities == 0  # Yin comes first
    board.yin.chooses("follow")

    assert [board.state(player).commodities for player in board.players] == [4, 2, 4]
    assert [board.state(player).strategy for player in board.players] == [2, 1, 0]
    assert board.state(board.sol).goods == 3


def test_a_player_who_is_full_is_warned_before_following_trade():
    board = following("trade")
    board.state(board.hacan).commodities = 6

    assert "would gain none" in board.hacan.asked.text
    assert "would gain none" not in board.xxcha.asked.text


@pytest.mark.clause("core-strategy.10")
def test_warfare_lifts_a_token_and_redistributes():
    board = holding("warfare")
    for label in ("101", "102"):
        board.system(label).tokens.append(board.sol.seat)
    board.sol.chooses("Warfare", "102", "0/4/5")

    assert (board.system("101").tokens, board.system("102").tokens) == ([0], [])
    assert board.sheet(board.sol) == (0, 4, 5)


@pytest.mark.clause("core-strategy.10")
def test_warfare_with_no_token_on_the_board_only_redistributes_and_suggests_no_change():
    board = holding("warfare")
    board.state(board.sol).strategy = 6
    board.sol.chooses("Warfare")

    assert board.sol.asked.suggested == ["3/3/6"]
    board.sol.chooses("6/3/3")
    assert board.sheet(board.sol) == (6, 3, 3)


@pytest.mark.clause("core-strategy.11", "te.2")
@pytest.mark.parametrize(("sets", "dock", "limit"), [("base", ["Produce on Hercant"], 3), ("all", [], 7)])
def test_following_warfare_uses_one_home_dock_or_with_thunders_edge_all(sets, dock, limit):
    board = at_full_price(following("warfare", sets=sets))
    board.place(board.hacan, "1 space dock", "Hercant")
    board.place(board.hacan, "1 space dock", "Wellon")
    board.hacan.chooses("follow", *dock)
    assert board.hacan.asked.most == limit
    board.hacan.chooses("2 infantry on Hercant", "1 tg")
    board.xxcha.chooses("decline")

    assert board.units(board.hacan, "Hercant") == "2 infantry and 1 space dock"
    assert (board.system("307").tokens, board.state(board.hacan).strategy) == ([], 1)


@pytest.mark.clause("te.2")
def test_thunders_edge_warfare_is_a_tactical_action_with_no_token():
    board = holding("warfare", sets="all")
    board.system("301").tokens.append(board.sol.seat)
    board.sol.chooses("Warfare", "0/4/4", "301")
    board.play_until("production")
    board.sol.chooses("cruiser", "Jord", "2/4/2")

    assert "1 cruiser" in board.units(board.sol, "301")
    assert (board.system("301").tokens, board.sheet(board.sol)) == ([0], (2, 4, 2))
    assert (board.game.active_system, board.hacan.asked.topic) == (None, "follow")


@pytest.mark.clause("core-strategy.12")
def test_technology_researches_twice_and_is_followed_for_four_resources():
    board = holding("technology")
    board.state(board.sol).goods, board.state(board.hacan).goods = 2, 1
    board.sol.chooses("Technology", "Gravity Drive", "Fleet Logistics", "Jord, 2 tg")
    assert board.awaited == [board.hacan]  # Xxcha have 3 resources
    board.hacan.chooses("follow", "Gravity Drive", "Arretze, Hercant, tg")

    assert {"Gravity Drive", "Fleet Logistics"} <= {each.name for each in technology.owned(board.game, 0)}
    assert "Gravity Drive" in [each.name for each in technology.owned(board.game, 1)]
    assert (board.state(board.hacan).strategy, board.state(board.hacan).goods) == (1, 0)


def test_a_player_with_nothing_to_research_is_not_asked_to_follow_technology():
    board = holding("technology")
    board.state(board.hacan).goods = 9
    board.teach(board.hacan, *(each.id for each in technology.deck(board.game, board.hacan.seat)))
    board.sol.chooses("Technology", "nothing")

    assert (board.sol.asked.topic, board.state(board.hacan).strategy) == ("end", 2)


@pytest.mark.clause("core-strategy.13")
@pytest.mark.parametrize(
    ("home", "mecatol", "scored", "secrets"), [(True, True, 2, 0), (False, True, 1, 0), (True, False, 1, 1)]
)
def test_imperial_scores_an_objective_and_then_mecatol_or_a_secret(home, mecatol, scored, secrets):
    board = holding("imperial")
    cards.put(board.game, "objectives:negotiate-trade-routes", Zone.PLAY)
    board.state(board.sol).goods = 5
    board.planet("Jord").controller = 0 if home else 1
    board.planet("Mecatol Rex").controller = 0 if mecatol else None
    board.sol.chooses("Imperial", *["Negotiate Trade Routes"] * home)
    board.play_until("follow")
    board.hacan.chooses("follow")
    board.xxcha.chooses("decline")

    assert board.sol.points == scored
    assert [len(cards.held(board.game, seat, "objectives", Zone.HAND)) for seat in range(3)] == [secrets, 1, 0]
