"""Offers, their terms, and when a deal is carried out."""

import random

import pytest

from rules import Refused, catalog
from rules.commands import playing
from rules.commands.trading import trade
from rules.core import adjacency, decks, notes, relics, views
from rules.core.control import set_controller
from rules.core.trade import debts, offers, reading, terms
from rules.core.trade.debts import Debt
from rules.core.trade.terms import Terms
from rules.engine import answers, cards, runner
from rules.engine.state import Zone
from rules.engine.steps import Ask
from tests.support.board import Board
from tests.support.table import Table

NO_HACAN = ("sol", "yin", "xxcha")  # Hacan can trade with anyone, and in action cards
SOL_HAS_TRADE = ("leadership", "diplomacy", "politics", "trade", "warfare", "technology")


def market(*factions, neighbours=True, **choices):
    """Sol's turn. Everyone has 5 trade goods and 2 commodities, and a ship beside Mecatol Rex."""
    table = Board(*factions, **choices)
    for player, where in zip(table.players, ("101", "102", "101"), strict=True):
        table.state(player).goods, table.state(player).commodities = 5, 2
        if neighbours and player is table.xxcha:
            table.place(player, "1 infantry", "Mecatol Rex")
        elif neighbours:
            table.place(player, "1 destroyer", where)
    return table


def asked(player, topic="offer"):
    game = player.table.game
    return [each for each in answers.open_to(game, player.seat) if answers.prompt_of(game, each).topic == topic]


def prompt(player, topic="offer"):
    return answers.prompt_of(player.table.game, asked(player, topic)[0])


def tap(player, *labels, topic="offer"):
    for label in labels:
        player.does(answers.answer, asked(player, topic)[0].id, prompt(player, topic).read(label))


def deal(player, other, give=None, get=None):
    player.does(trade, other.seat, give, get)
    tap(other, "accept")


def wealth(player):
    state = player.table.state(player)
    return state.goods, state.commodities


def next_turn(table):
    """End the active player's turn without their passing."""
    active = table.players[table.game.active]
    table.move(None, lambda game: setattr(game, "acted", True))
    active.chooses("end")


def to_agenda_phase(table):
    table.game.custodians = False
    table.leave_only(decks.AGENDAS, "mutiny", "economic-equality", "incentive-program")
    table.end_action_phase()
    while table.game.phase != "agenda":
        table.awaited[0].accepts()


@pytest.mark.clause("core-trade.4", "core-trade.8")
def test_goods_commodities_fragments_and_a_note_change_hands():
    table = market(sets="pok")
    table.sol.gets(fragments="2 cultural")
    deal(table.sol, table.hacan, "2 tg, 1 cultural fragment, ceasefire", "2 commodities")
    assert (wealth(table.sol), wealth(table.hacan)) == ((5, 2), (7, 0))
    assert [relics.fragments(table.game, seat) for seat in (0, 1)] == [{"cultural": 1}] * 2
    assert notes.in_hand(table.game, 1, "promissory-notes:ceasefire")
    assert not table.game.room.asides


@pytest.mark.clause("core-trade.5")
def test_a_gift_needs_agreeing_to_and_is_then_final():
    table = market()
    table.sol.does(trade, 1, "1 tg")
    assert wealth(table.hacan) == (5, 2) and not table.said
    assert asked(table.hacan)[0].manner is Ask.NOTICE and table.awaited == [table.sol]
    assert views.question(table.game, asked(table.hacan)[0]).final == {"accept"}
    tap(table.hacan, "accept")
    assert wealth(table.hacan) == (6, 2) and table.last.seen


@pytest.mark.clause("core-trade.2")
def test_two_players_transact_once_a_turn_and_only_in_the_turn_of_one_of_them():
    table = market()
    deal(table.sol, table.hacan, "1 tg")
    deal(table.sol, table.xxcha, "1 tg")
    deal(table.sol, table.hacan, "2 tg")
    assert "already transacted this turn" in prompt(table.sol).text
    deal(table.hacan, table.xxcha, "1 commodity")
    assert [wealth(player) for player in table.players] == [(3, 2), (6, 2), (6, 2)]
    next_turn(table)
    assert [wealth(player) for player in table.players] == [(1, 2), (8, 1), (7, 2)]


@pytest.mark.clause("core-trade.1")
def test_a_deal_waits_until_its_players_are_neighbours():
    table = market(*NO_HACAN, neighbours=False)
    deal(table.sol, table.yin, "1 tg")
    assert "not neighbours" in prompt(table.yin).text and wealth(table.yin) == (5, 2)
    table.place(table.sol, "1 destroyer", "101")
    table.place(table.yin, "1 destroyer", "102")
    table.wait(1)
    assert wealth(table.yin) == (6, 2)


@pytest.mark.clause("station.4")
def test_holders_of_stations_need_not_be_neighbours():
    tiles = [tile.id for tile in catalog.tiles.values() if has_station(tile)]
    table = market(*NO_HACAN, neighbours=False, sets="all", tiles={"201": tiles[0], "205": tiles[1]})
    stations = [p for p in table.game.planets.values() if catalog.planets[p.card].station]
    set_controller(table.game, next(p for p in stations if p.system == table.system("201").id), 0)
    deal(table.sol, table.yin, "1 tg")
    assert wealth(table.yin) == (5, 2)
    set_controller(table.game, table.game.planets[next(p.id for p in stations if p.controller is None)], 1)
    assert 1 not in adjacency.neighbours(table.game, 0)
    table.wait(1)
    assert wealth(table.yin) == (6, 2)


def has_station(tile):
    planets = [catalog.planets[id] for id in tile.planets]
    return any(planet.station for planet in planets) and not tile.wormholes and not any(p.faction for p in planets)


@pytest.mark.clause("core-trade.3")
def test_anyone_may_transact_once_for_each_agenda_but_not_in_the_status_phase():
    table = market(*NO_HACAN, neighbours=False)
    table.state(table.yin).commodities = 6
    deal(table.yin, table.xxcha, "1 commodity")
    deal(table.yin, table.xxcha, "2 commodities")
    to_agenda_phase(table)
    assert table.heard().index("Agenda 1") < table.heard().index("🤝")
    assert table.state(table.yin).commodities == 5
    table.sol.does(playing.act, "Discard the agenda")
    table.sol.chooses("discard it")
    table.xxcha.chooses("agree")
    assert table.state(table.yin).commodities == 3


@pytest.mark.clause("core-trade.3")
def test_neighbours_cannot_transact_in_the_strategy_phase():
    table = market(picks=None)
    deal(table.sol, table.hacan, "1 tg")
    assert wealth(table.hacan) == (5, 2)
    table.play_until("turn")
    assert wealth(table.hacan) == (6, 2)


@pytest.mark.clause("hidden-agenda.2")
def test_hidden_agenda_forbids_transactions_in_its_phase():
    table = market(*NO_HACAN, neighbours=False, events="hidden agenda")
    deal(table.yin, table.xxcha, "1 commodity")
    to_agenda_phase(table)
    assert table.state(table.yin).commodities == 2 and "Hidden Agenda forbids" in prompt(table.yin).text
    with pytest.raises(Refused, match="Hidden Agenda forbids"):
        table.sol.does(trade, 1, "1 tg")


@pytest.mark.parametrize("who", ["hacan", "xxcha"])
def test_either_side_may_withdraw_until_the_swap(who):
    table = market()
    deal(table.hacan, table.xxcha, "1 tg")
    tap(getattr(table, who), "withdraw")
    next_turn(table)
    assert wealth(table.xxcha) == (5, 2) and "withdraws" not in table.heard()


def test_an_accepted_deal_is_checked_again():
    table = market()
    deal(table.hacan, table.xxcha, "5 tg", "1 commodity")
    table.state(table.hacan).goods = 4
    next_turn(table)
    assert (wealth(table.hacan), wealth(table.xxcha)) == ((4, 2), (5, 2))
    assert "has 4 trade goods, not 5" in table.xxcha.heard and "deal" not in table.sol.heard


def test_a_third_players_buttons_do_not_show_that_a_deal_is_waiting():
    table = market()
    deal(table.hacan, table.xxcha, "1 tg")
    table.move(None, lambda game: setattr(game, "acted", True))
    assert not views.question(table.game, asked(table.sol, "end")[0]).final


def test_a_counter_starts_from_the_offer_and_replaces_it_once_sent():
    table = market()
    table.sol.does(trade, 1, "1 tg", "2 commodities")
    tap(table.hacan, "counter")
    tap(table.hacan, "What I get", "Trade goods", "3", topic="trade")
    assert prompt(table.sol).exits[0].label == "Withdraw"
    tap(table.hacan, "Send it", topic="trade")
    assert len(offers.involving(table.game, 0)) == 1 and not offers.involving(table.game, 2)
    tap(table.sol, "accept")
    assert (wealth(table.sol), wealth(table.hacan)) == ((4, 2), (8, 0))


def test_a_declined_offer_is_gone():
    table = market()
    table.sol.does(trade, 1, None, "1 tg")
    tap(table.hacan, "decline")
    assert not table.game.room.asides and "declines" in table.sol.heard and not table.said


@pytest.mark.clause("core-cards.3")
def test_an_offer_shows_nothing_of_the_other_hand():
    seen = []
    for holder in (1, 2):
        table = market()
        deal(table.sol, table.hacan, None, "political secret")
        cards.put(table.game, "promissory-notes:ceasefire#1", Zone.HAND, holder)
        table.sol.does(trade, 1)
        tap(table.sol, "What I get", topic="trade")
        listed = prompt(table.sol, "trade").options
        table.sol.does(trade, 1, "1 tg", "ceasefire")
        seen.append((listed, prompt(table.sol), table.sol.heard))
        assert ("Accept" in [each.label for each in prompt(table.hacan).options]) == (holder == 1)
    assert seen[0] == seen[1]
    assert "1 promissory note" in table.heard()
    assert "Political Secret" not in table.xxcha.heard


@pytest.mark.clause("core-trade.4", "relics.6")
@pytest.mark.parametrize(
    ("give", "why"),
    [
        ("ceasefire, political secret", "at most 1 promissory note"),
        ("crown of emphidia", "cannot be traded"),
        ("6 tg", "has 5 trade goods, not 6"),
        ("3 commodities", "has 2 commodities"),
        ("1 hazardous", "does not have 1 hazardous"),
        ("hacan ceasefire", "does not have Hacan's Ceasefire"),
        ("replenish, forgive 1", "owes Sol"),
    ],
)
def test_what_cannot_be_given_is_refused(give, why):
    table = market(sets="pok")
    table.sol.gets("crown of emphidia")
    with pytest.raises(Refused, match=why):
        table.sol.does(trade, 1, give)


def test_a_relic_that_says_so_can_be_traded(monkeypatch):
    monkeypatch.setattr(terms, "TRADABLE_RELICS", {"relics:the-silver-flame"})
    table = market(sets="all")
    table.sol.gets("silver flame")
    table.sol.does(trade, 1)
    tap(table.sol, "What I give", "The Silver Flame", "Send it", topic="trade")
    tap(table.hacan, "accept")
    assert (table.sol.relics, table.hacan.relics) == ([], ["The Silver Flame"])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2tg and 3 comms", Terms(2, 3)),
        ("2 TG 1 commodity", Terms(2, 1)),
        ("a trade good + tg x2", Terms(3)),
        ("all my commodities", Terms(commodities=2)),
        ("debt 2", Terms(debt=2)),
        ("a debt of 2", Terms(debt=2)),
        ("2 cultural relic frags; unknown", Terms(fragments={"cultural": 2, "unknown": 1})),
        ("CF", Terms(notes=["promissory-notes:ceasefire"])),
        ("sftt", Terms(notes=["promissory-notes:support-for-the-throne"])),
        ("Xxcha's trade agreement", Terms(notes=["promissory-notes:trade-agreement#2"])),
        ("your ps", Terms(notes=["promissory-notes:political-secret#1"])),
        ("military support", Terms(notes=["promissory-notes:military-support"])),
        ("support", Terms(notes=["promissory-notes:support-for-the-throne"])),
        ("nothing", Terms()),
    ],
)
def test_typed_terms_are_read_forgivingly(shared_market, typed, meant):
    assert reading.read(shared_market.game, typed, 0, 0, 1) == (meant, [])


@pytest.fixture(scope="module")
def shared_market():
    return market(sets="pok")


@pytest.mark.parametrize("typed", ["-2 tg", "1.5 tg", "9999 tg", "3", "2 ceasefire", "a pony", "fragment", "²"])
def test_nonsense_is_named_and_not_guessed_at(shared_market, typed):
    meant, unread = reading.read(shared_market.game, typed, 0, 0, 1)
    assert meant.empty and len(unread) == 1


def test_terms_that_are_not_all_understood_are_not_sent():
    table = market()
    table.sol.does(trade, 1, "2 tg, 3 bananas")
    assert "bananas" in "".join(table.replies) and not asked(table.hacan)
    assert "2 trade goods" in prompt(table.sol, "trade").text
    tap(table.sol, "cancel", topic="trade")
    assert not table.game.room.asides


def test_swapping_commodities_is_one_tap():
    table = market()
    table.state(table.hacan).commodities = 6
    table.sol.does(trade, 1)
    tap(table.sol, "Swap 2 commodities each", topic="trade")
    tap(table.hacan, "accept")
    assert (wealth(table.sol), wealth(table.hacan)) == ((7, 0), (7, 4))


@pytest.mark.parametrize("accepted", ["beforehand", "during the primary", "while asked to follow"])
def test_a_replenish_is_sold_for_a_fee_that_comes_out_of_it(accepted):
    table = market(picks=SOL_HAS_TRADE)
    table.state(table.hacan).commodities, tokens = 0, table.state(table.hacan).strategy
    table.sol.does(trade, 1)
    tap(table.sol, "Replenish them for 1 commodity", topic="trade")
    for moment, choice in [("beforehand", "trade"), ("during the primary", "nobody"), ("while asked to follow", "")]:
        if moment == accepted:
            tap(table.hacan, "accept")
        table.sol.chooses(*filter(None, [choice]))
    table.xxcha.chooses("decline")
    assert (wealth(table.sol), wealth(table.hacan)) == ((9, 4), (5, 5))
    assert table.state(table.hacan).strategy == tokens


def test_a_replenish_for_a_stranger_is_paid_for_with_a_debt():
    table = market(*NO_HACAN, neighbours=False, picks=SOL_HAS_TRADE)
    table.state(table.yin).commodities = 0
    table.yin.does(trade, 0)
    tap(table.yin, "Be replenished for a debt of 1", topic="trade")
    tap(table.sol, "accept")
    table.sol.chooses("trade", "xxcha")
    assert wealth(table.yin) == (5, 2) and debts.outstanding(table.game) == [Debt(1, 0, 1)]


def test_a_fee_that_a_trade_agreement_has_taken_becomes_a_debt():
    table = market(picks=SOL_HAS_TRADE)
    cards.put(table.game, "promissory-notes:trade-agreement#1", Zone.HAND, 2)
    deal(table.sol, table.hacan, "replenish", "1 commodity")
    table.sol.chooses("trade", "xxcha")
    table.xxcha.chooses("play")
    assert wealth(table.hacan) == (5, 0) and debts.outstanding(table.game) == [Debt(1, 0, 1)]


def test_an_unanswered_offer_of_a_replenish_lapses_with_the_card():
    table = market(picks=SOL_HAS_TRADE)
    table.sol.does(trade, 1, "replenish", "1 tg")
    table.sol.chooses("trade", "xxcha")
    table.hacan.chooses("decline")
    assert "too late" in table.hacan.heard and not table.game.room.asides


@pytest.mark.clause("core-trade.6")
def test_a_debt_binds_nobody_and_can_be_repaid_or_forgiven():
    table = market()
    deal(table.sol, table.hacan, "1 tg", "debt 9")
    next_turn(table)
    assert wealth(table.hacan) == (6, 2) and debts.outstanding(table.game) == [Debt(1, 0, 9)]
    table.hacan.does(trade, 0)
    tap(table.hacan, "Repay 8", topic="trade")
    tap(table.sol, "accept")
    assert wealth(table.sol) == (12, 2) and debts.outstanding(table.game) == [Debt(1, 0, 1)]
    table.sol.does(trade, 1)
    tap(table.sol, "Forgive", topic="trade")
    assert debts.outstanding(table.game) == []


def test_debts_need_no_transaction_and_cancel_out():
    table = market(neighbours=False)
    deal(table.hacan, table.xxcha, "debt 2")
    deal(table.hacan, table.xxcha, None, "debt 3")
    assert debts.outstanding(table.game) == [Debt(2, 1, 1)]


def test_open_offers_are_bounded():
    table = market()
    for number in range(offers.MOST_OPEN):
        table.sol.does(trade, 1, f"debt {number + 1}")
    with pytest.raises(Refused, match="very offer"):
        table.sol.does(trade, 1, "debt 1")
    with pytest.raises(Refused, match="offers open"):
        table.sol.does(trade, 2, "1 tg")


def test_every_path_through_a_draft_leads_somewhere():
    table, rng = market(sets="pok", picks=SOL_HAS_TRADE), random.Random(1)
    table.sol.gets(fragments="1 industrial")
    for _ in range(250):
        open = [each for each in runner.questions(table.game) if not each.manner.awaited]
        if not open or rng.random() < 0.05:
            one, other = rng.sample(table.players, 2)
            one.does(trade, other.seat)
            continue
        question = rng.choice(open)
        shown = answers.prompt_of(table.game, question)
        pick = rng.choice([*shown.options, *shown.options, *shown.exits])
        table.players[question.seat].does(answers.answer, question.id, [pick.id])
    assert sum(sum(wealth(player)) for player in table.players) == 21 and "🤝" in table.heard()
    assert min(min(wealth(player)) for player in table.players) >= 0


def test_a_companion_game_trades_at_the_table():
    with pytest.raises(Refused, match="/relic give"):
        Table().sol.does(trade, 1, "1 tg")


def test_both_sides_of_a_deal_have_a_say_in_undoing_it():
    table = market()
    deal(table.sol, table.hacan, "ceasefire")
    assert table.last.parties == {table.sol.seat, table.hacan.seat}
