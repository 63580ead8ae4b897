"""Status phase objectives in a full game: each is offered when met, and not when just missed."""

import itertools
from functools import cache

import pytest

from rules import catalog
from rules.commands import editing
from rules.core import galaxy, objectives, points, scoring, units
from rules.core.control import set_controller
from rules.engine import cards, snapshots
from rules.engine.errors import Refused
from rules.engine.hexes import Hex
from rules.engine.rule import is_automated
from rules.engine.state import Zone
from tests.support.board import Board
from tests.support.table import Player

clause = pytest.mark.clause


@cache
def _last_turn():
    board = Board(sets="base,pok,te")
    for card in cards.within(board.game, "strategy-cards", Zone.PLAY):
        card.exhausted = True
    for card in objectives.public(board.game):
        cards.to_deck(board.game, card.id)
    board.clear()
    board.sol.chooses("pass")
    board.hacan.chooses("pass")
    return snapshots.save(board.game)


def last_turn():
    """No ship and no objective is out, and the status phase begins when Xxcha passes."""
    board = Board.__new__(Board)
    board.game, board.news, board.now = snapshots.load(_last_turn()), [], 0
    board.players = board.sol, board.hacan, board.xxcha = [Player(board, seat) for seat in range(3)]
    return board


def pass_last(board):
    board.xxcha.chooses("pass")
    if board.game.phase == "action":  # they could join the expedition
        board.xxcha.chooses("end")


def reveal(board, *ids):
    for id in ids:
        cards.put(board.game, f"objectives:{id}", Zone.PLAY)


def deal(board, player, *ids):
    board.deal(player, *(f"objectives:{id}" for id in ids))


def offered(player):
    asked = player.asked
    return [option.label for option in asked.options] if asked and asked.topic == "objective" else []


def arrange(board, *changes):
    for change in changes:
        change(board)
    return board


def holds(names, who="sol"):
    def change(board):
        for name in names.split(", "):
            set_controller(board.game, board.planet(name), getattr(board, who).seat)

    return change


def has(typed, places, who="sol"):
    return lambda board: [board.place(getattr(board, who, who), typed, where) for where in places.split(", ")]


def knows(ids):
    return lambda board: board.teach(board.sol, *ids.split())


def stocks(**numbers):
    return lambda board: [setattr(board.state(board.sol), name, number) for name, number in numbers.items()]


def gets(face, zone=Zone.PLAY):
    return lambda board: cards.put(board.game, face, zone, board.sol.seat)


def attaches(id, planet):
    return lambda board: cards.put(board.game, f"explorations:{id}", Zone.ATTACHED, at=board.planet(planet).id)


def tile(label, id):
    def change(board):
        if old := galaxy.by_hex(board.game).get(Hex.labelled(label)):
            galaxy.remove(board.game, old)
        galaxy.place(board.game, id, Hex.labelled(label))

    return change


def coexists(planet):
    def change(board):
        board.place(board.hacan, "1 infantry", planet)
        board.place(board.sol, "1 infantry", planet)
        board.planet(planet).coexisting.append(board.sol.seat)

    return change


def draws(number):
    def change(board):
        unused = (card.face for card in catalog.action_cards.values() if card.face not in board.game.cards)
        board.deal(board.sol, *itertools.islice(unused, number))

    return change


def in_nexus(board):
    units.add(board.game, board.sol.seat, "cruiser", board.planet("Mallice").system)


def in_fracture(board):
    units.add(board.game, board.sol.seat, "cruiser", galaxy.place(board.game, "fracture-2", None).id)


BLUE, GREEN = "gravity-drive", "hyper-metabolism"  # Sol starts with one other of each
TEN = "Wellon, Vefut II, Thibah, Tar'mann, Saudor, Mehar Xull, New Albion, Starpoint, Torkan, Rarron"
ANOMALIES = [tile("201", "41"), tile("205", "42")]
WORMHOLES = [tile("201", "39"), tile("205", "40")]  # alpha, beta

# For each objective, a board on which Sol just misses it, and last the change that meets it. Jord is 4/2.
GOALS = {
    "erect-a-monument": [holds("Abyz"), stocks(goods=1)],
    "found-a-golden-age": [holds("Abyz, Bereg, Lodor"), stocks(goods=2), holds("Lazar")],
    "sway-the-council": [holds("Meer"), stocks(goods=1), stocks(goods=2)],
    "manipulate-galactic-law": [holds("Meer, Mecatol Rex, Torkan"), holds("Thibah")],
    "negotiate-trade-routes": [stocks(goods=4, commodities=4), stocks(goods=5)],
    "centralize-galactic-trade": [stocks(goods=9), stocks(goods=10)],
    "lead-from-the-front": [stocks(tactic=1, strategy=1), stocks(strategy=2)],
    "galvanize-the-people": [stocks(tactic=4)],
    "amass-wealth": [stocks(goods=5), stocks(goods=6)],
    "hold-vast-reserves": [holds("Mecatol Rex"), stocks(goods=7), holds("Fria")],
    "form-a-spy-network": [draws(4), draws(1)],
    "destroy-heretical-works": [
        lambda board: board.sol.gets(fragments="1 cultural"),
        lambda board: board.sol.gets(fragments="1 unknown"),
    ],
    "adapt-new-strategies": [knows("spec-ops-ii cruiser-ii"), knows("advanced-carrier-ii")],
    "develop-weaponry": [knows("cruiser-ii"), knows("war-sun")],
    "revolutionize-warfare": [knows("cruiser-ii spec-ops-ii"), knows("pds-ii")],
    "diversify-research": [knows(f"{BLUE} fleet-logistics cruiser-ii pds-ii"), knows(GREEN)],
    "master-the-sciences": [
        knows(f"{BLUE} {GREEN} sarween-tools transit-diodes plasma-scoring sling-relay"),
        knows("duranium-armor"),
    ],
    "master-the-laws-of-physics": [knows(f"{BLUE} fleet-logistics"), knows("sling-relay")],
    "strengthen-bonds": [gets("promissory-notes:ceasefire#1", Zone.HAND), gets("promissory-notes:trade-convoys")],
    "corner-the-market": [holds("Wellon, Thibah, Saudor, Torkan"), holds("Lor")],
    "unify-the-colonies": [holds("Wellon, Thibah, Saudor, Lor, Arnor, Meer"), holds("Gral")],
    "forge-an-alliance": [holds("Torkan, Rarron, Mellon, Lor"), holds("Lodor")],
    "mine-rare-metals": [holds("Abyz, Fria, Meer, Lor"), holds("Bereg")],
    "monopolize-production": [holds("Wellon, Thibah, Saudor, Torkan"), holds("Lor")],
    "found-research-outposts": [tile("201", "107"), holds("Tiamat, Wellon, Lor"), holds("Thibah")],
    "form-galactic-brain-trust": [holds("Wellon, Thibah, Gral, Meer, Lor"), holds("Lazar")],
    "discover-lost-outposts": [
        holds("Lor, Arnor"),
        attaches("rich-world", "Lor"),
        attaches("mining-world", "Lor"),
        attaches("dyson-sphere", "Arnor"),
    ],
    "reclaim-ancient-monuments": [
        holds("Lor, Arnor"),
        attaches("rich-world", "Lor"),
        attaches("mining-world", "Arnor"),
        attaches("dyson-sphere", "Meer"),
        holds("Meer"),
    ],
    "establish-hegemony": [holds("Mecatol Rex, Torkan"), stocks(goods=5), holds("Thibah")],
    "hoard-raw-materials": [holds("Abyz, Bereg, Lazar"), attaches("rich-world", "Abyz")],
    "seize-an-icon": [holds("Lodor"), holds("Mallice")],
    "expand-borders": [holds("Wellon, Thibah, Saudor, Lor, Arnor, Hercant"), holds("Mecatol Rex")],
    "subdue-the-galaxy": [holds(TEN), holds("Lor")],
    "conquer-the-weak": [holds("Meer"), holds("Hercant")],
    "rule-distant-lands": [holds("Meer, Hercant, Lor"), holds("Archon Ren")],
    "push-boundaries": [has("1 cruiser", "306, 312"), holds("Lor, Arnor"), holds("Lodor")],
    "stake-your-claim": [holds("Lor"), holds("Meer", "hacan"), holds("Arnor", "hacan")],
    "occupy-the-seat-of-the-empire": [holds("Mecatol Rex"), has("2 carriers", "000"), has("1 fighter", "000")],
    "build-defenses": [has("2 pds", "Jord"), has("1 pds", "Lor")],
    "construct-massive-cities": [has("2 pds", "Jord, Lor"), has("1 space dock", "Lor"), has("1 pds", "Arnor")],
    "establish-a-perimeter": [has("1 pds", "Jord, Lor, Arnor"), has("1 pds", "Lor")],
    "fuel-the-war-machine": [has("1 space dock, 1 pds", "Lor"), has("1 space dock", "Arnor")],
    "gather-a-mighty-fleet": [has("2 dreadnoughts", "101, 102"), has("1 dreadnought", "103")],
    "engineer-a-marvel": [has("1 dreadnought", "101"), has("1 war sun", "102", "hacan"), has("1 flagship", "101")],
    "raise-a-fleet": [has("4 carriers, 2 fighters", "101"), has("1 cruiser", "102"), has("1 cruiser", "101")],
    "command-an-armada": [has("7 cruisers", "101"), has("1 carrier", "101")],
    "improve-infrastructure": [has("2 pds", "Lor, Arnor"), has("1 space dock", "Hercant")],
    "protect-the-border": [has("1 pds", "Lor, Arnor, Meer, Abyz, Jord"), has("1 pds", "Fria")],
    "mechanize-the-military": [has("1 mech", "Jord, Lor, Arnor, 101"), has("1 mech", "Meer")],
    "occupy-the-fringe": [has("8 infantry", "Jord, Lor"), has("1 mech", "Lor")],
    "produce-en-masse": [has("1 space dock", "Lor, Arnor"), attaches("rich-world", "Lor")],
    "control-the-region": [has("1 cruiser", "101, 102, 103, 104, 105"), has("1 cruiser", "106")],
    "intimidate-council": [has("2 cruisers", "000, 101, 201"), has("1 infantry", "Thibah"), has("1 cruiser", "102")],
    "learn-the-secrets-of-the-cosmos": [*ANOMALIES, has("1 cruiser", "201, 101, 103"), has("1 cruiser", "202")],
    "threaten-enemies": [has("1 cruiser", "302, 307"), has("1 infantry", "Meer"), has("1 cruiser", "306")],
    "cut-supply-lines": [has("1 pds", "Lor", "hacan"), has("1 cruiser", "301, 302"), has("1 cruiser", "307")],
    "achieve-supremacy": [has("1 flagship", "301"), has("1 dreadnought", "000"), has("1 war sun", "307")],
    "make-history": [*ANOMALIES, has("1 cruiser", "201, 101"), has("1 infantry", "Mecatol Rex")],
    "become-a-legend": [*ANOMALIES, has("1 cruiser", "201, 205, 000"), in_nexus],
    "explore-deep-space": [has("1 cruiser", "201, 205, 101"), has("1 cruiser", "209")],
    "patrol-vast-territories": [has("1 cruiser", "201, 205, 209, 312"), has("1 cruiser", "314")],
    "populate-the-outer-rim": [has("1 cruiser", "302, 201, 101"), has("1 infantry", "Lodor"), has("1 cruiser", "307")],
    "control-the-borderlands": [has("1 cruiser", "302, 318, 203, 306"), has("1 cruiser", "312")],
    "defy-space-and-time": [has("1 cruiser", "318"), in_nexus],
    "become-the-gatekeeper": [*WORMHOLES, has("1 cruiser", "318, 201"), has("1 cruiser", "205")],
    "foster-cohesion": [has("1 cruiser", "306"), holds("Corneeq", "xxcha"), holds("Centauri")],
}


def check(id, *changes):
    """Sol is not offered the objective before the last change, and scores it after."""
    objective = catalog.objectives[id]
    for met in (False, True):
        board = arrange(last_turn(), *changes[: None if met else -1])
        deal(board, board.sol, id) if objective.deck == "secret" else reveal(board, id)
        have, _, needs = scoring.progress(board.game, board.sol.seat, objective.face).partition("/")
        assert int(needs) - int(have) == (0 if met else 1)
        pass_last(board)
        assert offered(board.sol) == [objective.name] * met
    while board.game.phase == "status" and not board.sol.points:
        board.awaited[0].accepts()
    assert board.sol.points == objective.points
    return board


def test_every_objective_outside_the_scenario_is_judged():
    ordinary = [each for each in catalog.objectives.values() if not each.scenario]
    assert len(ordinary) == 83
    assert all(map(is_automated, ordinary))
    assert {each.id for each in ordinary if each.phase == "status"} == GOALS.keys()


@pytest.mark.parametrize("id", GOALS)
def test_an_objective_is_offered_only_once_it_is_met(id):
    check(id, *GOALS[id])


@clause("breakthrough.2")
def test_synergy_lets_each_technology_count_as_either_colour_but_not_as_both():
    green_and_blue = gets("breakthroughs:void-tether")
    check("master-the-laws-of-physics", knows(f"{BLUE} fleet-logistics"), green_and_blue)
    check("diversify-research", knows(f"{BLUE} fleet-logistics"), green_and_blue)
    check("diversify-research", green_and_blue, knows(BLUE), knows("fleet-logistics"))


@clause("te.5")
def test_a_planet_with_two_traits_counts_for_each():
    check("mine-rare-metals", tile("201", "104"), holds("Abyz, Fria, Meer"), holds("Lesab"))
    check("monopolize-production", tile("201", "104"), holds("Wellon, Thibah, Lor"), holds("Lesab"))


@clause("station.2")
def test_a_space_station_is_no_planet_but_can_be_spent():
    station = tile("201", "117")
    check("expand-borders", station, holds("The Watchtower, Wellon, Thibah, Saudor, Lor, Arnor"), holds("Meer"))
    check("explore-deep-space", station, has("1 cruiser", "205, 209"), has("1 cruiser", "201"))
    check("erect-a-monument", station, holds("Abyz"), holds("The Watchtower"))


@clause("coexist.3")
def test_coexisting_counts_as_control_but_gives_nothing_to_spend():
    check("corner-the-market", holds("Wellon, Thibah, Saudor"), coexists("Lor"))
    check("erect-a-monument", holds("Abyz"), coexists("Bereg"), stocks(goods=1))


@clause("core-adjacency.9", "fracture.8")
def test_the_edge_takes_in_the_nexus_and_the_fracture_but_no_side_against_a_hyperlane():
    two = has("1 cruiser", "302, 318")
    check("populate-the-outer-rim", two, in_nexus)
    check("populate-the-outer-rim", two, in_fracture)
    lanes = [tile("303", "83A"), tile("304", "84A"), tile("305", "85A")]
    check("populate-the-outer-rim", two, *lanes, has("1 cruiser", "203"), has("1 cruiser", "306"))


@clause("neutral.1")
def test_a_neutral_dock_is_another_players_but_neutral_units_hold_no_planet():
    check("cut-supply-lines", has("1 cruiser", "302"), has("1 space dock", "Lor", "neutral"))
    check("stake-your-claim", holds("Lor, Meer"), has("1 infantry", "Arnor", "neutral"), holds("Arinam", "hacan"))


def test_another_planet_can_play_mecatol_rex():
    check("achieve-supremacy", has("1 flagship", "318"), lambda board: setattr(board.game, "mecatol", "lodor"))


def test_one_planet_beside_two_homes_does_not_rule_distant_lands():
    def wormholes(board):
        for label in ("307", "313"):
            board.system(label).wormholes.append("alpha")

    check("rule-distant-lands", wormholes, holds("Lodor"), holds("Meer"))


def status_phase(*changes, public=(), secret=()):
    board = arrange(last_turn(), *changes)
    reveal(board, *public)
    deal(board, board.sol, *secret)
    pass_last(board)
    return board


def exhausts(name):
    return lambda board: setattr(board.planet(name), "exhausted", True)


@clause("core-objectives.1")
def test_one_public_and_one_secret_each_and_no_objective_twice():
    board = status_phase(
        has("1 flagship", "307"),
        stocks(goods=10),
        has("1 war sun", "101", "hacan"),
        holds("Mallice"),
        public=["negotiate-trade-routes", "engineer-a-marvel"],
        secret=["cut-supply-lines", "seize-an-icon"],
    )
    assert board.sol.asked.suggested == ["objectives:engineer-a-marvel"]  # it costs nothing
    board.hacan.chooses("Engineer a Marvel")
    board.sol.chooses("Engineer a Marvel", "Seize an Icon")

    assert (board.sol.points, board.hacan.points) == (2, 1)
    assert board.sol.asked.topic == "tokens"
    board.play_until("turn")
    board.end_action_phase()
    with pytest.raises(Refused, match="already scored"):
        board.sol.chooses("Engineer a Marvel")


@clause("core-objectives.2", "core-status.1")
def test_planets_spent_earlier_are_still_exhausted_and_count_for_nothing():
    check("erect-a-monument", holds("Abyz, Bereg"), exhausts("Bereg"), stocks(goods=1))


@clause("core-objectives.2")
def test_an_action_phase_secret_is_not_scored_in_the_status_phase():
    board = status_phase(secret=["prove-endurance"])
    with pytest.raises(Refused, match="scored in the action phase"):
        board.sol.chooses("Prove Endurance")


@clause("core-objectives.2")
def test_each_kind_of_cost_is_taken():
    board = check("erect-a-monument", *GOALS["erect-a-monument"])
    assert board.planet("Jord").exhausted and board.planet("Abyz").exhausted
    assert board.state(board.sol).goods == 0

    board = status_phase(stocks(goods=7), public=["negotiate-trade-routes"])
    board.sol.accepts()
    assert (board.sol.points, board.state(board.sol).goods) == (1, 2)

    board = status_phase(public=["lead-from-the-front"])
    board.sol.chooses("Lead from the Front", "1 tactic, 2 strategy")
    board.hacan.chooses("none")
    board.xxcha.chooses("none")
    assert (board.sol.points, board.sheet(board.sol), board.sheet(board.hacan)) == (1, (2, 3, 0), (3, 3, 2))

    board = check("form-a-spy-network", *GOALS["form-a-spy-network"])
    assert len(list(cards.within(board.game, "action-cards", Zone.DISCARD))) == 5

    board = check("destroy-heretical-works", *GOALS["destroy-heretical-works"])
    assert len(list(cards.within(board.game, "explorations", Zone.PURGED))) == 2
    assert board.sol.relics == []


def test_a_player_can_go_back_from_paying_and_score_nothing():
    board = status_phase(stocks(goods=4), public=["erect-a-monument"])
    board.sol.chooses("Erect a Monument", "back", "none")
    assert (board.sol.points, board.state(board.sol).goods) == (0, 4)


def test_the_suggestion_for_a_mixed_cost_spares_trade_goods_and_good_planets():
    board = status_phase(holds("Abyz, Torkan"), stocks(goods=9), public=["amass-wealth"])
    board.sol.chooses("Amass Wealth")
    assert "Torkan for the influence; Abyz for the resources" in board.sol.asked.text
    board.sol.accepts()
    assert (board.sol.points, board.state(board.sol).goods, board.planet("Jord").exhausted) == (1, 6, False)


def test_every_way_of_choosing_a_mixed_payment_ends_in_scoring():
    board = status_phase(holds("Mehar Xull, Thibah, Wellon"), stocks(goods=4), public=["amass-wealth"])
    board.sol.chooses("Amass Wealth", "Choose myself")
    saved, payments = [snapshots.save(board.game)], 0
    while saved:
        board.game = snapshots.load(here := saved.pop())
        if board.sol.points:
            payments += 1
            assert board.state(board.sol).goods in (0, 1)
            continue
        assert board.sol.options
        for label in board.sol.options:
            board.game = snapshots.load(here)
            board.sol.chooses(label)
            saved.append(snapshots.save(board.game))
    assert payments > 10


def test_a_planet_that_the_resources_need_cannot_go_to_the_influence():
    board = status_phase(holds("Torkan"), stocks(goods=3), public=["amass-wealth"])
    board.sol.chooses("Amass Wealth", "Choose myself")
    with pytest.raises(Refused, match="could not then pay the rest"):
        board.sol.chooses("Jord")


def test_a_mixed_payment_that_can_no_longer_be_made_takes_nothing():
    board = status_phase(holds("Torkan"), stocks(goods=3), public=["amass-wealth"])
    board.sol.chooses("Amass Wealth", "Choose myself", "Torkan")
    board.state(board.sol).goods = 2
    board.sol.chooses("back")
    assert (board.sol.points, board.state(board.sol).goods, board.planet("Torkan").exhausted) == (0, 2, False)


@clause("core-objectives.5")
def test_a_lost_home_planet_bars_public_objectives_but_not_secrets():
    board = status_phase(
        has("1 flagship", "307"), holds("Jord", "hacan"), public=["engineer-a-marvel"], secret=["cut-supply-lines"]
    )
    assert offered(board.sol) == ["Cut Supply Lines"]


@clause("neuraloop.3")
def test_a_status_secret_made_public_takes_the_public_slot():
    board = status_phase(has("1 flagship", "307"), public=["engineer-a-marvel", "cut-supply-lines"])
    board.sol.chooses("Cut Supply Lines")
    assert (board.sol.points, offered(board.sol)) == (1, [])


@clause("core-status.1", "core-end.1")
def test_the_first_in_initiative_order_wins_and_nobody_scores_after():
    board = arrange(last_turn(), has("1 flagship", "101"), has("1 flagship", "102", "hacan"))
    board.game.cards["strategy-cards:leadership"].holder = board.hacan.seat
    for player in (board.sol, board.hacan):
        points.add(board.game, player.seat, 9, "Earlier rounds")
    reveal(board, "engineer-a-marvel")
    pass_last(board)

    board.sol.accepts()
    board.hacan.accepts()

    assert board.game.winners == [board.hacan.seat]
    assert (board.sol.points, board.hacan.points) == (9, 10)


@clause("core-end.2")
def test_of_two_who_reach_the_target_at_once_the_earlier_initiative_wins():
    board = Board(picks=["Warfare", "Leadership", "Diplomacy"])
    board.move(None, lambda game: [points.add(game, seat, 10, "An agenda") for seat in game.seating])
    assert board.game.winners == [board.hacan.seat]


@clause("core-leaders.4")
def test_the_third_objective_unlocks_the_hero_and_other_points_do_not_count():
    board = arrange(last_turn(), has("1 flagship", "307"))
    points.add(board.game, board.sol.seat, 3, "Book of Latvinia")
    reveal(board, "engineer-a-marvel")
    deal(board, board.sol, "cut-supply-lines")
    pass_last(board)
    board.sol.chooses("Engineer a Marvel", "Cut Supply Lines")
    board.play_until("turn")
    assert "unlocks their hero" not in board.heard()

    reveal(board, "achieve-supremacy")
    board.end_action_phase()
    board.sol.chooses("Achieve Supremacy")
    while board.sol.points < 7:
        board.awaited[0].accepts()
    assert "unlocks their hero" in board.heard()


def test_a_correction_does_not_count_an_objective_again():
    board = check("engineer-a-marvel", *GOALS["engineer-a-marvel"])
    board.sol.does(editing.score, board.sol.seat, 1, None)
    assert board.sol.points == 2


def imperial(*changes):
    board = Board(picks=["Leadership", "Diplomacy", "Politics", "Imperial"])
    for card in objectives.public(board.game):
        cards.to_deck(board.game, card.id)
    reveal(board, "erect-a-monument", "prove-endurance")
    board.game.players[0].goods = 8
    arrange(board, *changes).sol.chooses("Imperial")
    return board


@clause("core-strategy.13")
def test_imperial_scores_a_public_objective_and_then_gives_a_point_for_mecatol_and_no_secret():
    board = imperial(holds("Mecatol Rex"))
    assert offered(board.sol) == ["Erect a Monument"]
    assert not board.hacan.asked
    board.sol.chooses("Erect a Monument", "Jord, 4 tg")
    assert (board.sol.points, board.state(board.sol).goods) == (2, 4)
    assert scoring.secrets(board.game, board.sol.seat) == []


@clause("core-strategy.13")
def test_imperial_needs_the_home_planets_for_the_objective_but_not_for_mecatol():
    board = imperial(holds("Mecatol Rex"), holds("Jord", "hacan"))
    assert (board.sol.points, offered(board.sol)) == (1, [])


@clause("core-strategy.13")
def test_imperial_without_mecatol_draws_a_secret():
    board = imperial()
    board.sol.chooses("none")
    assert (board.sol.points, len(scoring.secrets(board.game, board.sol.seat))) == (0, 1)
