"""Action cards that are played as the turn's action."""

import pytest

from rules import Refused
from rules.commands import cardplay, completion, editing, playing
from rules.core import decks, relics, units
from rules.core.control import set_controller
from rules.core.thunders_edge import breakthroughs
from rules.engine import cards, frames
from rules.engine.state import NEUTRAL, Zone
from tests.rules.events.test_minor_factions import board_with
from tests.support.board import Board
from tests.support.holding import hand, owns

TRADE_IS_HACANS = ("leadership", "trade", "diplomacy", "politics", "construction", "imperial")


@pytest.fixture
def board():
    """Sol's turn. Wellon is at 101, Vefut II at 102, Thibah at 103, Tar'mann at 104 and Saudor at 105."""
    return Board(sets="all", picks=TRADE_IS_HACANS)


def play(board, id, *answers):
    board.deal(board.sol, f"action-cards:{id}")
    board.sol.does(cardplay.play, id)
    board.sol.chooses(*answers)


def refused(board, id, *answers, why):
    with pytest.raises(Refused, match=why):
        play(board, id, *answers)


def own(board, player, *names, exhausted=False):
    for name in names:
        set_controller(board.game, board.planet(name), player.seat)
        board.planet(name).exhausted = exhausted


@pytest.mark.clause("core-cards.8")
@pytest.mark.parametrize(
    ("id", "why"),
    [
        ("focused-research", "costs 4 trade goods"),
        ("lucky-shot", "No other player has a dreadnought"),
        ("reactor-meltdown", "outside a home system"),
        ("repeal-law", "No law"),
        ("spy", "No other player holds"),
        ("tactical-bombardment", "no unit with Bombardment"),
        ("unexpected-action", "no command token"),
        ("uprising", "ready planet"),
        ("archaeological-expedition", "no planet with a trait"),
        ("seize-artifact", "No neighbour"),
        ("impersonation", "costs 3 influence, and you have 2"),
        ("plagiarize", "costs 5 influence"),
        ("mercenary-contract", "costs 2 trade goods"),
    ],
)
def test_a_card_with_no_target_or_payment_is_refused_and_nobody_hears(board, id, why):
    heard = board.heard()
    refused(board, id, why=why)
    board.sol.chooses("component")
    assert any(why in each.why_not for each in board.sol.prompt.left_out)
    assert board.heard() == heard


def test_choosing_a_target_and_backing_out_shows_nothing(board):
    def seen():
        return board.heard(), [frames.waiting_for(board.game, track) for track in board.game.tracks]

    before = seen()
    play(board, "frontline-deployment")
    assert board.sol.options == ["Jord"]
    assert seen() == before
    board.sol.chooses("back")
    assert seen() == before
    assert (board.sol.asked.topic, hand(board, board.sol)) == ("turn", ["Frontline Deployment"])


def test_act_suggests_and_accepts_only_the_players_own_cards(board):
    board.deal(board.sol, "action-cards:war-effort")
    suggest = completion.from_prompt(playing.act)
    assert all(each.label != "War Effort" for seat in (1, None) for each in suggest(board.game, seat))
    with pytest.raises(Refused):
        board.hacan.does(playing.act, "war effort")
    board.sol.does(playing.act, "war effort")
    assert board.sol.options == ["301 (Jord)"]


@pytest.mark.clause("core-cards.7")
def test_the_target_is_named_before_a_sabotage_and_the_cost_is_paid_after(board):
    board.state(board.sol).goods = 2
    board.deal(board.hacan, "action-cards:sabotage")
    play(board, "mercenary-contract", "Wellon")
    assert "plays **Mercenary Contract** on **Wellon**" in board.said
    board.hacan.chooses("sabotage")
    assert (board.state(board.sol).goods, board.units("neutral", "Wellon")) == (2, "nothing")
    assert board.sol.asked.topic == "turn"


@pytest.mark.parametrize(
    ("id", "target"),
    [("lucky-shot", "cruiser"), ("scuttle", "destroyer"), ("plague", "Thibah"), ("war-effort", "301")],
)
def test_a_card_whose_target_has_gone_lapses(board, id, target):
    own(board, board.sol, "Wellon")
    board.place(board.hacan, "1 cruiser", "101")
    board.place(board.hacan, "1 infantry", "Thibah")
    board.deal(board.hacan, "action-cards:sabotage")
    play(board, id, target)
    board.game.units = {n: u for n, u in board.game.units.items() if u.planet not in (None, "thibah")}
    board.hacan.chooses("pass")
    assert (board.sol.asked.topic, board.state(board.sol).goods) == ("end", 0)


@pytest.mark.parametrize(
    ("id", "target"),
    [
        ("mining-initiative", "Wellon"),
        ("frontline-deployment", "Wellon"),
        ("brilliance", "Ready Wellon"),
        ("archaeological-expedition", "industrial"),
    ],
)
def test_a_card_lapses_if_its_planet_is_given_away_while_it_could_be_cancelled(board, id, target):
    own(board, board.sol, "Wellon", exhausted=True)
    board.deal(board.hacan, "action-cards:sabotage")
    play(board, id, target)
    board.sol.does(editing.planet, "Wellon", player=2, control=True)
    board.hacan.chooses("pass")
    assert "has lost its target" in board.said and board.sol.asked.topic == "end"
    assert (board.state(board.sol).goods, board.units(board.sol, "Wellon")) == (0, "nothing")


def test_decoy_operation_lapses_if_its_planet_is_given_away(board):
    board.place(board.hacan, "1 pds", "Wellon")
    board.deal(board.hacan, "action-cards:decoy-operation")
    board.deal(board.sol, "action-cards:sabotage")
    board.sol.chooses("tactical", "101")
    while not board.hacan.asked:
        board.awaited[0].accepts()
    board.hacan.chooses("Wellon")
    own(board, board.xxcha, "Wellon")
    board.sol.chooses("pass")
    assert not board.hacan.asked or board.hacan.asked.topic != "units"


def test_economic_initiative(board):
    own(board, board.sol, "Wellon", "Saudor", "Lodor", exhausted=True)
    play(board, "economic-initiative")
    assert (board.planet("Lodor").exhausted, board.planet("Wellon").exhausted) == (False, True)


@pytest.mark.parametrize(("id", "answers", "gain"), [("industrial", (), 2), ("mining", ("Jord",), 4)])
def test_an_initiative_earns_trade_goods(board, id, answers, gain):
    own(board, board.sol, "Wellon", "Saudor", "Vefut II")
    play(board, f"{id}-initiative", *answers)
    assert (board.state(board.sol).goods, board.planet("Jord").exhausted) == (gain, False)
    assert board.sol.asked.topic == "end"


def test_impersonation(board):
    board.state(board.sol).goods = 1
    play(board, "impersonation")
    assert len(cards.held(board.game, 0, "objectives", Zone.HAND)) == 1
    assert (board.state(board.sol).goods, board.planet("Jord").exhausted) == (0, True)


@pytest.mark.parametrize("target", ["hacan", "sol", "Wellon"])
def test_brilliance(board, target):
    own(board, board.sol, "Wellon", "Saudor", exhausted=True)
    board.next_roll(5)
    play(board, "brilliance")
    assert board.sol.options[3:] == ["Ready Wellon"]
    board.sol.chooses(target)
    got = {"sol": breakthroughs.has(board.game, 0), "hacan": breakthroughs.has(board.game, 1)}
    assert [each for each, so in (got | {"Wellon": not board.planet("Wellon").exhausted}).items() if so] == [target]


def test_an_expedition_keeps_only_fragments(board):
    own(board, board.sol, "Wellon")
    deck, fragment = decks.EXPLORATION["industrial"], relics.FRAGMENTS["industrial"].face
    other = next(id for id in deck.cards(board.game) if not id.startswith(fragment))
    for id in (fragment, other, f"{fragment}#1"):
        cards.put(board.game, id, Zone.TOP)
    play(board, "archaeological-expedition", "industrial")
    assert (relics.fragments(board.game, 0), board.zone(other)) == ({"industrial": 2}, Zone.DISCARD)


def test_a_probe_explores_a_frontier_next_to_a_ship():
    board = Board(sets="all", tiles={"201": "46"})
    board.leave_only(decks.EXPLORATION["frontier"], relics.FRAGMENTS["unknown"].id)
    play(board, "exploration-probe")
    assert [label[:3] for label in board.sol.options] == ["201"]
    board.sol.chooses("201")
    assert (relics.fragments(board.game, 0), board.system("201").frontier) == ({"unknown": 1}, False)


@pytest.mark.parametrize(
    ("id", "answers", "where", "then"),
    [
        ("frontline-deployment", ["Wellon"], "Wellon", "4 infantry"),
        ("rise-of-a-messiah", [], "Wellon", "2 infantry"),
        ("war-effort", ["101"], "101", "1 carrier and 1 cruiser"),
        ("fighter-conscription", [], "101", "1 carrier and 1 fighter"),
        ("fighter-conscription", [], "102", "1 destroyer"),
        ("fighter-conscription", [], "301", "2 carriers, 1 destroyer and 4 fighters"),
        ("refit-troops", ["infantry on Wellon"], "Wellon", "1 mech"),
        ("refit-troops", ["2 infantry on Jord"], "Jord", "2 mechs, 3 infantry and 1 space dock"),
    ],
)
def test_a_card_musters_units(board, id, answers, where, then):
    board.place(board.sol, "1 infantry", "Wellon")
    board.place(board.sol, "1 carrier", "101")
    board.place(board.sol, "1 destroyer", "102")
    play(board, id, *answers)
    assert (board.units(board.sol, where), board.sol.asked.topic) == (then, "end")


def test_no_fighter_is_conscripted_under_blockade(board):
    board.clear(board.sol)
    board.place(board.hacan, "1 destroyer", "301")
    play(board, "fighter-conscription")
    assert board.units(board.sol, "301") == "nothing"


def test_a_cruiser_over_the_fleet_pool_costs_a_ship(board):
    play(board, "war-effort", "301", "destroyer")
    assert board.units(board.sol, "301") == "2 carriers, 1 cruiser and 3 fighters"


def test_refitting_takes_a_mech_off_the_board_when_there_is_none_spare(board):
    board.place(board.sol, "4 mechs", "Wellon")
    play(board, "refit-troops", "infantry on Jord")
    assert (board.units(board.sol, "Wellon"), board.units(board.sol, "Jord")[:6]) == ("3 mechs", "1 mech")


def test_a_ghost_ship_needs_a_wormhole_free_of_others_and_opens_the_nexus(board):
    board.place("neutral", "1 destroyer", board.game.systems[board.planet("Lodor").system].hex.label)
    refused(board, "ghost-ship", "Lodor", why="another player has ships")
    board.sol.chooses("Mallice")
    nexus = board.game.systems[board.planet("Mallice").system]
    assert (nexus.tile, units.describe(units.at(board.game, nexus.id))) == ("82B", "1 destroyer")


def test_scuttling_pays_the_cost_and_strands_the_cargo(board):
    refused(board, "scuttle", "2 carriers, 1 destroyer", why="must be 1 to 2")
    board.place(board.sol, "1 fighter", "301")
    board.sol.chooses("2 carriers")
    assert (board.state(board.sol).goods, board.units(board.sol, "301")) == (6, "1 destroyer and 3 fighters")


@pytest.mark.parametrize(
    ("id", "target", "then", "exhausted"),
    [
        ("cripple-defenses", "Vefut II", "1 mech, 4 infantry and 1 space dock", False),
        ("reactor-meltdown", "space dock on Vefut II", "1 mech, 4 infantry and 2 PDS", False),
        ("unstable-planet", "Vefut II", "1 mech, 1 infantry, 1 space dock and 2 PDS", True),
        ("plague", "Vefut II", "1 mech, 2 infantry, 1 space dock and 2 PDS", False),
        ("tactical-bombardment", "102", "1 mech, 4 infantry, 1 space dock and 2 PDS", True),
        ("uprising", "Vefut II", "1 mech, 4 infantry, 1 space dock and 2 PDS", True),
    ],
)
def test_a_card_strikes_a_planet(board, id, target, then, exhausted):
    board.place(board.hacan, "1 mech, 4 infantry, 1 space dock, 2 pds", "Vefut II")
    board.place(board.sol, "1 dreadnought", "102")
    if id == "plague":
        board.next_roll(6, 5, 10, 1)
    play(board, id, target.replace("space dock", "hacan space dock"))
    assert (board.units(board.hacan, "Vefut II"), board.planet("Vefut II").exhausted) == (then, exhausted)
    assert (board.state(board.sol).goods, board.sol.asked.topic) == (2 * (id == "uprising"), "end")


@pytest.mark.clause("core-cards.8")
def test_a_lucky_shot_is_not_sustained_and_spares_its_player(board):
    own(board, board.sol, "Wellon")
    board.place(board.hacan, "2 dreadnoughts, 1 carrier", "101")
    board.place(board.hacan, "1 cruiser", "102")
    play(board, "lucky-shot")
    assert board.sol.options == ["Hacan dreadnought in 101 (Wellon)"]
    board.sol.chooses("dreadnought")
    assert board.units(board.hacan, "101") == "1 dreadnought and 1 carrier"


def test_an_empty_planet_can_be_struck_to_stall_but_not_ones_own(board):
    refused(board, "cripple-defenses", "Jord", why="your own")
    board.sol.chooses("Wellon")
    assert board.sol.asked.topic == "end"


def test_insubordination(board):
    board.state(board.xxcha).tactic = 0
    refused(board, "insubordination", "xxcha", why="pool is empty")
    board.sol.chooses("hacan")
    assert board.sheet(board.hacan) == (2, 3, 2)


def test_unexpected_action(board):
    board.system("101").tokens += [0, 1]
    play(board, "unexpected-action", "101")
    assert (board.system("101").tokens, board.sheet(board.sol)) == ([1], (3, 3, 2))


def test_signal_jamming(board):
    board.system("201").tokens.append(2)
    refused(board, "signal-jamming", "xxcha in 201", why="token there already")
    assert not any("301" in label or "101" in label for label in board.sol.options)
    board.sol.chooses("hacan 201")
    assert board.system("201").tokens == [2, 1]


def test_repeal_law(board):
    cards.put(board.game, "agendas:fleet-regulations", Zone.PLAY)
    play(board, "repeal-law", "fleet regulations")
    assert board.laws == []


def test_overruling_trade_replenishes_the_chosen_and_leaves_the_card_ready(board):
    board.game.cards["strategy-cards:leadership"].exhausted = True
    refused(board, "overrule", "leadership", why="exhausted")
    board.sol.chooses("trade", "xxcha")
    assert [(board.state(p).goods, board.state(p).commodities) for p in board.players] == [(3, 4), (0, 0), (0, 4)]
    assert (board.game.cards["strategy-cards:trade"].exhausted, board.sol.asked.topic) == (False, "end")


@pytest.mark.parametrize("card", range(1, 9))
@pytest.mark.parametrize("id", ["overrule", "strategize"])
def test_every_strategy_card_can_be_borrowed_and_nobody_follows(board, id, card):
    board.state(board.sol).goods = 4
    own(board, board.sol, "Saudor", exhausted=True)
    play(board, id, card)
    while board.sol.asked.topic != "end":
        assert board.awaited == [board.sol]
        board.sol.accepts()
    assert not any(each.exhausted for each in cards.within(board.game, "strategy-cards", Zone.PLAY))


def test_strategize_costs_a_token(board):
    play(board, "strategize", "trade")
    assert (board.sheet(board.sol), board.state(board.sol).commodities) == ((3, 3, 1), 4)


def test_strategize_with_no_token_allows_only_leadership(board):
    board.state(board.sol).strategy, board.state(board.sol).goods = 0, 3
    play(board, "strategize")
    assert board.sol.options == ["1 Leadership"]


def test_focused_research(board):
    board.state(board.sol).goods = 5
    refused(board, "focused-research", "war sun", why="it needs")
    board.sol.chooses("gravity drive")
    assert (owns(board, board.sol, "gravity-drive"), board.state(board.sol).goods) == (True, 1)


def test_diverted_funding_neither_counts_nor_comes_back(board):
    refused(board, "divert-funding", "antimass", "gravity drive", why="it needs")
    with pytest.raises(Refused, match="just given it up"):
        board.sol.chooses("antimass")
    board.sol.chooses("sarween")
    assert (owns(board, board.sol, "sarween-tools"), owns(board, board.sol, "antimass-deflectors")) == (True, False)


def test_plagiarize_copies_a_neighbours_generic_technology_without_prerequisites(board):
    board.place(board.hacan, "1 destroyer", "201")
    board.teach(board.hacan, "war-sun", "carrier-ii", "quantum-datahub-node")
    board.state(board.sol).goods = 3
    play(board, "plagiarize")
    assert board.sol.options == ["Sarween Tools", "War Sun"]
    board.sol.chooses("war sun")
    assert (owns(board, board.sol, "war-sun"), board.state(board.sol).goods) == (True, 0)


def test_pirates_gather_only_where_no_player_has_ships(board):
    board.place(board.sol, "1 destroyer", "102")
    board.place("neutral", "1 cruiser", "101")
    refused(board, "pirate-contract", "102", why="a player has ships")
    board.sol.chooses("101")
    assert board.units("neutral", "101") == "1 cruiser and 1 destroyer"


def test_a_pirate_fleet(board):
    play(board, "pirate-fleet", "101", "Jord")
    assert board.units("neutral", "101") == "1 carrier, 1 cruiser, 1 destroyer and 2 fighters"
    assert board.planet("Jord").exhausted


@pytest.mark.parametrize(("owner", "then"), [("hacan", None), ("sol", 0)])
def test_mercenaries_take_an_empty_planet_from_another_player(board, owner, then):
    own(board, getattr(board, owner), "Wellon")
    board.state(board.sol).goods = 2
    play(board, "mercenary-contract", "Wellon")
    assert (board.units("neutral", "Wellon"), board.planet("Wellon").controller) == ("2 infantry", then)
    assert board.state(board.sol).goods == 0


def test_an_exchange_that_is_countered_and_agreed(board):
    board.place(board.hacan, "1 infantry", "Wellon")
    home = next(unit.planet for unit in units.owned(board.game, 1, "infantry"))
    play(board, "exchange-program", "hacan", home, "Jord")
    board.hacan.chooses("propose other", "Jord", "Wellon")
    board.sol.chooses("agree")
    assert [(board.planet(p).controller, board.planet(p).coexisting) for p in ("Jord", "Wellon")] == [
        (0, [1]),
        (1, [0]),
    ]
    assert board.units(board.sol, "Wellon") == board.units(board.hacan, "Jord") == "1 infantry"


def test_with_no_exchange_both_lose_a_fleet_token_and_are_asked_at_once(board):
    play(board, "exchange-program", "hacan", "no")
    assert board.awaited == [board.sol, board.hacan]
    board.hacan.accepts()
    board.sol.accepts()
    assert [board.sheet(player)[1] for player in board.players] == [2, 2, 3]


def test_a_spy_takes_a_card_that_only_the_two_see(board):
    board.deal(board.hacan, "action-cards:plague")
    play(board, "spy", "hacan")
    assert (hand(board, board.sol), hand(board, board.hacan)) == (["Plague"], [])
    assert "Plague" not in board.xxcha.heard


def test_seize_artifact(board):
    board.place(board.hacan, "1 destroyer", "201")
    board.hacan.gets(fragments="1 cultural, 1 unknown")
    board.xxcha.gets(fragments="1 hazardous")
    play(board, "seize-artifact")
    assert board.sol.options == ["Cultural fragment from Hacan", "Unknown fragment from Hacan"]
    board.sol.chooses("unknown")
    assert [relics.fragments(board.game, seat) for seat in (0, 1)] == [{"unknown": 1}, {"cultural": 1}]


@pytest.mark.parametrize("cancelled", [False, True])
def test_reverse_engineer_takes_a_card_once_it_is_resolved_or_cancelled(board, cancelled):
    board.deal(board.hacan, "action-cards:reverse-engineer")
    board.deal(board.xxcha, *["action-cards:sabotage"] * cancelled)
    play(board, "mining-initiative")
    board.xxcha.chooses(*["sabotage"] * cancelled)
    assert board.state(board.sol).goods == 4 * (not cancelled)
    board.hacan.does(cardplay.play, "reverse engineer")
    assert hand(board, board.hacan) == ["Mining Initiative"]
    assert board.sol.asked.topic == ("turn" if cancelled else "end")


def test_reverse_engineer_takes_an_action_discarded_to_the_hand_limit(board):
    board.deal(board.hacan, "action-cards:reverse-engineer")
    ids = ("spy", "bunker", "plague", "uprising", "parley", "veto", "bribery", "disable", "war-effort")
    board.deal(board.xxcha, *(f"action-cards:{id}" for id in ids))
    board.move(None, lambda game: game.recheck())
    board.xxcha.chooses("spy, bunker")
    assert board.hacan.options == ["Reverse Engineer on Spy"]
    board.hacan.chooses("spy")
    assert hand(board, board.hacan) == ["Spy"]


def test_a_fighter_with_capacity_conscripts_no_other():
    board = Board(sets="all", events="age-of-fighters")
    board.place(board.sol, "1 fighter", "101")
    play(board, "fighter-conscription")
    assert board.units(board.sol, "101") == "1 fighter"


def test_a_minor_factions_system_is_no_home_and_its_neutrals_are_no_players():
    board = board_with("0", "0", "0")
    planet = board.game.planets[next(unit.planet for unit in units.owned(board.game, NEUTRAL))]
    play(board, "plague")
    assert planet.id not in [each.id for each in board.sol.prompt.options]
    board.sol.chooses("back")
    own(board, board.hacan, planet.id)
    play(board, "uprising", planet.id)
    assert board.game.planets[planet.id].exhausted
