import pytest

from rules.commands import playing
from rules.core import objectives, planets, points, units
from rules.core.technology import Research
from rules.engine import cards, runner
from rules.engine.state import Zone
from tests.support.agendas import agenda_phase, call_vote, decide, enact, next_round, reveal, stack
from tests.support.board import Board
from tests.support.holding import hands, owns
from tests.support.table import Table


def exhausted(board):
    return sorted(planets.name(board.game, each) for each in board.game.planets.values() if each.exhausted)


def goods(board):
    return [board.state(player).goods for player in board.players]


def is_over(board):
    return [player.asked.topic for player in board.awaited] == ["turn"]


def test_anti_intellectual_revolution_costs_a_ship_for_each_research_but_not_for_a_gain():
    board = Board(sets="pok")
    enact(board, "anti-intellectual-revolution")
    board.clear()
    board.place(board.sol, "carrier, 2 destroyer, fighter", "301")
    enact(board, "research-grant-reallocation", board.sol)
    board.sol.chooses("sarween")
    assert is_over(board)

    among = ["technologies:gravity-drive", "technologies:plasma-scoring"]
    board.move(None, lambda game: runner.open_track(game, 0, [Research(0, among, 2)]))
    board.sol.does(playing.answer, "gravity drive, plasma scoring")
    board.sol.chooses("2 destroyer")
    assert board.units(board.sol, "301") == "1 carrier and 1 fighter"


def test_anti_intellectual_revolution_against_counts_technologies_and_assimilators():
    board = Board("sol", "hacan", "nekro")
    for planet in ("Lodor", "Wellon", "Thibah"):
        board.place(board.nekro, "infantry", planet)
    agenda_phase(board, "anti-intellectual-revolution", "arms-reduction")
    decide(board, "against")
    board.play_until("outcome")
    decide(board, "against")
    board.play_until("planets")
    assert board.awaited == [board.hacan, board.nekro]
    board.nekro.chooses("lodor, wellon, thibah")
    board.hacan.chooses("kamdorn, hercant")
    assert exhausted(board) == ["Hercant", "Jord", "Kamdorn", "Lodor", "Thibah", "Wellon"]


def test_arms_reduction_asks_everyone_with_a_choice_at_once():
    board = Board()
    board.clear()
    for player, ships, where in (
        (board.sol, "2 dreadnought", "301"),
        (board.sol, "dreadnought", "101"),
        (board.hacan, "3 cruiser", "307"),
        (board.hacan, "3 cruiser", "102"),
        (board.xxcha, "3 dreadnought", "313"),
    ):
        board.place(player, ships, where)
    enact(board, "arms-reduction")
    assert {player.asked.topic for player in (board.sol, board.hacan)} == {"units"}
    board.hacan.accepts()
    board.sol.accepts()
    assert [len(units.owned(board.game, seat, "dreadnought", "cruiser")) for seat in range(3)] == [2, 4, 2]


def test_arms_reduction_against_exhausts_specialties_for_one_round():
    board = Board()
    for planet in ("Lodor", "Wellon"):
        board.place(board.hacan, "infantry", planet)
    enact(board, "arms-reduction", "against")
    next_round(board)
    assert exhausted(board) == ["Wellon"]
    board.play_until("turn")
    next_round(board)
    assert exhausted(board) == []


def test_clandestine_operations_takes_any_two_tokens_or_one_fleet_token():
    board = Board(sets="pok")
    enact(board, "clandestine-operations")
    board.xxcha.chooses("2 tactic")
    board.hacan.chooses("tactic, strategy")
    board.sol.chooses("2 strategy")
    assert [board.sheet(player) for player in board.players] == [(3, 3, 0), (2, 3, 1), (1, 3, 2)]

    enact(board, "clandestine-operations", "against")
    assert [player.asked.topic for player in board.players] == ["units"] * 3  # each has 3 ships at home
    board.play_until("turn")
    assert [board.state(player).fleet for player in board.players] == [2, 2, 2]


@pytest.mark.parametrize(
    ("chosen", "places", "controller"), [("xxcha", True, 2), ("xxcha", False, 1), ("hacan", True, 1)]
)
def test_colonial_redistribution_lets_a_trailing_player_settle(chosen, places, controller):
    board = Board()
    board.place(board.hacan, "2 infantry, pds", "Lodor")
    points.add(board.game, board.sol.seat, 1, "a test")
    enact(board, "colonial-redistribution", "Lodor")
    assert len(board.hacan.options) == 2
    board.hacan.chooses(chosen)
    if chosen == "xxcha":
        board.xxcha.chooses("lodor" if places else "decline")
    assert board.planet("Lodor").controller == controller
    assert [unit.owner for unit in units.on(board.game, board.planet("Lodor").id)] == [controller] * places


def test_colonial_redistribution_leaves_a_demilitarized_planet_where_it_is():
    board = Board(sets="pok")
    board.planet("Lodor").controller = board.hacan.seat
    cards.put(board.game, "explorations:demilitarized-zone", Zone.ATTACHED, at=board.planet("Lodor").id)
    enact(board, "colonial-redistribution", "Lodor")
    assert is_over(board)
    assert board.planet("Lodor").controller == board.hacan.seat


@pytest.mark.parametrize(("faction", "paid", "left"), [("hacan", 3, "1 PDS"), ("titans", 4, "nothing")])
def test_compensated_disarmament_pays_for_each_ground_force(faction, paid, left):
    board = Board("sol", faction, "xxcha", sets="pok")
    owner = board.players[1]
    board.place(owner, "2 infantry, mech, pds", "Lodor")
    enact(board, "compensated-disarmament", "Lodor")
    assert (board.state(owner).goods, board.units(owner, "Lodor")) == (paid, left)


def test_those_who_coexist_are_disarmed_too_and_the_controller_keeps_the_planet():
    board = Board()
    board.place(board.hacan, "infantry", "Lodor")
    board.place(board.sol, "infantry", "Lodor")
    board.planet("Lodor").coexisting = [board.sol.seat]
    enact(board, "compensated-disarmament", "Lodor")
    assert (board.planet("Lodor").controller, goods(board)) == (board.hacan.seat, [0, 2, 0])


@pytest.mark.parametrize(("outcome", "left"), [("for", 5), ("against", 0)])
def test_economic_equality(outcome, left):
    board = Board()
    board.state(board.hacan).goods = 9
    enact(board, "economic-equality", outcome)
    assert goods(board) == [left] * 3


def test_the_ixthian_artifact_gives_two_researches_and_the_first_counts_toward_the_second():
    board = Board("sol", "hacan", "nekro")
    reveal(board, "ixthian-artifact")
    board.next_roll(6)
    decide(board, "for")
    board.hacan.chooses("nothing")
    board.sol.chooses("gravity drive", "fleet logistics")
    for _ in range(2):
        board.nekro.chooses("propagation")
        board.nekro.accepts()
    assert owns(board, board.sol, "fleet-logistics")
    assert sum(board.sheet(board.nekro)) == 14
    assert is_over(board)


def test_the_ixthian_artifact_destroys_everything_at_the_centre_and_three_units_in_each_system_beside_it():
    board = Board()
    board.place(board.sol, "2 infantry, pds", "Mecatol Rex")
    board.place(board.sol, "2 cruiser", "101")
    board.place(board.hacan, "carrier, 3 fighter", "102")
    board.place(board.hacan, "cruiser", "103")
    board.place(board.xxcha, "cruiser", "202")
    reveal(board, "ixthian-artifact")
    board.next_roll(5)
    decide(board, "for")
    board.hacan.chooses("3 fighter")
    places = (
        (board.sol, "Mecatol Rex"),
        (board.sol, "101"),
        (board.hacan, "103"),
        (board.hacan, "102"),
        (board.xxcha, "202"),
    )
    assert [board.units(*place) for place in places] == ["nothing"] * 3 + ["1 carrier", "1 cruiser"]


def test_new_constitution_exhausts_only_a_players_own_home_planets():
    board = Board()
    enact(board, "committee-formation", board.hacan)
    board.game.units = {id: unit for id, unit in board.game.units.items() if unit.planet != "kamdorn"}
    board.planet("Kamdorn").controller = board.sol.seat
    enact(board, "new-constitution")
    next_round(board)
    assert (board.laws, exhausted(board)) == ([], ["Archon Ren", "Archon Tau", "Arretze", "Hercant", "Jord"])


def test_public_execution_takes_the_hand_the_speaker_token_and_the_vote():
    board = Board()
    agenda_phase(board, "public-execution", "mutiny")
    assert hands(board)[0]
    decide(board, board.sol)
    board.play_until("outcome")
    assert (hands(board)[0], board.game.speaker) == (0, board.hacan.seat)
    assert "Sol (p0) cannot vote" in board.heard()


@pytest.mark.parametrize(
    ("outcome", "jord", "lodor", "gained"),
    [
        ("for", "2 infantry and 1 space dock", "1 mech", 4),
        ("against", "6 infantry and 1 space dock", "1 mech and 2 infantry", 0),
    ],
)
def test_swords_to_plowshares(outcome, jord, lodor, gained):
    board = Board(sets="pok")
    board.place(board.sol, "infantry, mech", "Lodor")
    board.place(board.sol, "infantry", "301")
    enact(board, "swords-to-plowshares", outcome)
    assert (board.units(board.sol, "Jord"), board.units(board.sol, "Lodor"), goods(board)[0]) == (jord, lodor, gained)


def test_unconventional_measures_reaches_only_those_who_voted_for():
    board = Board(events="hidden agenda")
    enact(board, "unconventional-measures", sol="for", hacan="for", xxcha="against")
    assert hands(board) == [2, 2, 0]
    enact(board, "unconventional-measures", "against", sol="for", hacan="against")
    assert hands(board) == [0, 2, 0]
    assert "Voted Against" not in board.heard()


def test_wormhole_research_spares_gamma_wormholes_and_floating_factories():
    board = Board("saar", "hacan", "xxcha")
    board.system("101").wormholes.append("alpha")
    board.system("102").wormholes.append("gamma")
    board.place(board.saar, "carrier, space dock", "101")
    board.place(board.hacan, "cruiser", "102")
    enact(board, "wormhole-research")
    assert board.xxcha.asked is None
    board.hacan.chooses("gravity drive")
    board.saar.chooses("sarween")
    assert owns(board, board.hacan, "gravity-drive")
    assert (board.units(board.saar, "101"), board.units(board.hacan, "102")) == ("1 space dock", "1 cruiser")


def test_the_revolutions_ship_is_lost_before_the_wormholes_collapse():
    board = Board()
    enact(board, "anti-intellectual-revolution")
    board.clear()
    board.system("101").wormholes.append("beta")
    board.place(board.hacan, "carrier, 2 infantry", "101")
    board.place(board.hacan, "cruiser", "307")
    enact(board, "wormhole-research")
    board.hacan.chooses("gravity drive", "carrier")
    assert (board.units(board.hacan, "101"), board.units(board.hacan, "307")) == ("nothing", "1 cruiser")


def test_wormhole_research_against_fines_those_who_voted_against():
    board = Board()
    enact(board, "wormhole-research", "against", hacan="against", xxcha="for")
    board.hacan.chooses("strategy")
    assert [board.sheet(player) for player in board.players] == [(3, 3, 2), (3, 3, 1), (3, 3, 2)]


def test_armed_forces_standardization_resets_the_sheet_and_checks_the_fleets():
    board = Board(sets="pok")
    state = board.state(board.hacan)
    state.tactic, state.fleet, state.strategy = 0, 6, 5
    board.place(board.hacan, "destroyer", "307")
    enact(board, "armed-forces-standardization", board.hacan)
    assert (board.sheet(board.hacan), board.hacan.asked.topic) == ((3, 3, 2), "units")


@pytest.mark.parametrize(
    "card", ["leadership", "diplomacy", "politics", "construction", "trade", "warfare", "technology", "imperial"]
)
@pytest.mark.parametrize("sets", ["pok", "all"])
def test_galactic_crisis_pact_spends_no_token(card, sets):
    board = Board(sets=sets)
    board.state(board.hacan).strategy, board.state(board.hacan).goods = 0, 6
    board.planet("Kamdorn").exhausted = True
    enact(board, "galactic-crisis-pact", card)
    assert board.hacan.asked
    board.play_until("turn")
    assert [board.sheet(player) for player in board.players] == [(3, 3, 2), (3, 3, 0), (3, 3, 2)]


def test_galactic_crisis_pact_asks_at_once_and_places_tokens_from_reinforcements():
    board = Board(sets="pok")
    enact(board, "galactic-crisis-pact", "construction")
    board.xxcha.chooses("decline")
    board.hacan.chooses("follow", "nothing")
    board.sol.chooses("follow", "pds")
    assert (board.system("301").tokens, board.sheet(board.sol)) == ([0], (3, 3, 2))
    assert "1 PDS" in board.units(board.sol, "Jord")
    assert "Hacan (p1) does not follow" in board.said


def test_galactic_crisis_pact_still_charges_resources():
    board = Board(sets="pok")
    board.state(board.hacan).goods = 0
    board.planet("Arretze").exhausted = True
    enact(board, "galactic-crisis-pact", "technology")
    board.sol.chooses("follow", "sarween", "jord")
    assert (owns(board, board.sol, "sarween-tools"), board.planet("Jord").exhausted) == (True, True)
    assert "Hacan (p1) cannot follow" in board.heard()


def test_rearmament_agreement_places_a_mech_at_home_or_swaps_them_all():
    board = Board(sets="pok")
    board.place(board.xxcha, "4 mech", "Lodor")
    enact(board, "rearmament-agreement")
    board.hacan.chooses("kamdorn")
    board.xxcha.chooses("archon ren")
    assert "1 mech" in board.units(board.sol, "Jord")
    assert "1 mech" in board.units(board.hacan, "Kamdorn")
    assert board.units(board.xxcha, "Lodor") == "3 mechs"

    enact(board, "rearmament-agreement", "against")
    assert board.units(board.xxcha, "Lodor") == "3 infantry"
    assert not any(unit.model == "mech" for unit in board.game.units.values())


@pytest.mark.parametrize(("name", "fleet"), [("sarween-tools", 3), ("gravity-drive", 2), ("war-sun", 0)])
def test_a_research_grant_costs_a_fleet_token_for_each_printed_prerequisite(name, fleet):
    board = Board(sets="pok")
    board.clear()
    enact(board, "research-grant-reallocation", board.sol)
    board.sol.chooses(name)
    assert (owns(board, board.sol, name), board.state(board.sol).fleet) == (True, fleet)


@pytest.mark.parametrize(
    ("agenda", "outcome", "reminded"),
    [
        ("arms reduction", "for", True),
        ("ixthian artifact", "for", True),
        ("ixthian artifact", "against", False),
        ("economic equality", "for", True),
        ("public execution", "hacan", True),
    ],
)
def test_a_companion_game_leaves_the_board_to_the_table(agenda, outcome, reminded):
    table = Table()
    table.sol.does(playing.reveal_agenda, agenda, 0)
    for player in (table.hacan, table.xxcha, table.sol):
        player.votes(outcome, 1)
    assert ("at the table" in table.said, table.view().waiting) == (reminded, [])


def test_mutiny_moves_the_scores_of_those_who_voted_for():
    board = Board()
    enact(board, "mutiny", hacan="for", xxcha="for", sol="against")
    assert [player.points for player in board.players] == [0, 1, 1]
    enact(board, "mutiny", "against", sol="for", hacan="for")
    assert [player.points for player in board.players] == [0, 0, 1]


@pytest.mark.parametrize("agenda", ["mutiny", "seed-of-an-empire"])
def test_the_first_in_speaker_order_to_reach_the_target_wins(agenda):
    board = Board()
    for seat in (1, 2):
        points.add(board.game, seat, 9, "a test")
    board.game.speaker = board.xxcha.seat
    enact(board, agenda, hacan="for", xxcha="for")
    assert board.game.winners == [board.xxcha.seat]


def test_a_leaked_secret_can_be_scored_only_while_the_law_stands():
    board, secret = Board(), "objectives:cut-supply-lines"
    cards.put(board.game, secret, Zone.SCORED, board.hacan.seat)
    points.add(board.game, board.hacan.seat, 1, "Cut Supply Lines", secret)
    enact(board, "classified-document-leaks", "cut supply lines")
    assert [objectives.why_not_score(board.game, seat, secret) for seat in (0, 1)] == [
        None,
        "you have already scored it.",
    ]
    enact(board, "judicial-abolishment", "classified")
    assert "no longer" in objectives.why_not_score(board.game, 0, secret)
    assert board.hacan.points == 1


def test_covert_legislation_is_discarded_with_a_hidden_agenda_that_cannot_apply():
    board = Board(sets="pok")
    stack(board, "new-constitution", "mutiny")
    reveal(board, "covert-legislation")
    assert board.view().agenda.name == "Mutiny"
    assert board.zone("agendas:covert-legislation") is board.zone("agendas:new-constitution") is Zone.DISCARD


def test_quashing_covert_legislation_discards_the_hidden_agenda_too():
    board = Board(sets="pok")
    stack(board, "covert-legislation", "archived-secret", "mutiny")
    board.sol.does(call_vote)
    assert "elect a player" in board.heard()
    board.xxcha.chooses("quash")
    assert board.zone("agendas:covert-legislation") is board.zone("agendas:archived-secret") is Zone.DISCARD


@pytest.mark.parametrize("used", [True, False])
def test_committee_formation_is_offered_before_anyone_votes(used):
    board = Board("sol", "hacan", "letnev")
    enact(board, "committee-formation", board.letnev)
    stack(board, "archived-secret")
    board.sol.does(call_vote)
    assert board.awaited == [board.letnev]
    board.letnev.chooses("hacan" if used else "pass")
    assert (board.hacan.view.secret_count, board.laws) == ((1, []) if used else (0, ["Committee Formation"]))
    assert board.awaited[0].asked.topic == ("turn" if used else "outcome")


def test_planets_spent_on_a_secret_ballot_cannot_pay_for_the_outcome():
    board = Board(sets="pok", events="hidden agenda")
    board.state(board.hacan).goods = 4
    agenda_phase(board, "galactic-crisis-pact", "mutiny")
    for player, ballot in ((board.sol, ("technology", 2)), (board.hacan, ("abstain",)), (board.xxcha, ("abstain",))):
        player.votes(*ballot)
    assert [player for player in board.players if player.asked.options[0].id == "follow"] == [board.hacan]
    assert "cannot follow" not in board.heard()


def test_the_pacts_diplomacy_readies_a_planet_spent_on_a_secret_ballot():
    board = Board(sets="pok", events="hidden agenda")
    agenda_phase(board, "galactic-crisis-pact", "mutiny")
    for player, ballot in ((board.sol, ("diplomacy", 2)), (board.hacan, ("abstain",)), (board.xxcha, ("abstain",))):
        player.votes(*ballot)
    board.sol.chooses("follow", "jord")
    for player in (board.hacan, board.xxcha):
        player.chooses("decline")
    assert board.sol.view.sheet.influence == 2


@pytest.mark.parametrize("card", ["leadership", "diplomacy", "technology"])
def test_the_pact_does_not_show_what_a_secret_ballot_cost(card):
    def seen(votes):
        board = Board("sol", "jol-nar", "xxcha", sets="pok", events="hidden agenda")
        agenda_phase(board, "galactic-crisis-pact", "mutiny")
        for player in board.players[:2]:
            player.votes("abstain") if votes else player.votes(card, 2)
        board.xxcha.votes(card, 4) if votes else board.xxcha.votes("abstain")
        assert board.awaited == list(board.players)
        for player in board.players:
            player.chooses("decline")
        return [line for line in board.heard().splitlines() if " follow" in line]

    assert seen(votes=True) == seen(votes=False)


@pytest.mark.parametrize(
    ("outcome", "left", "gained"), [("for", ["1 infantry", "nothing"], 5), ("against", ["4 infantry", "2 infantry"], 0)]
)
def test_swords_to_plowshares_reaches_an_allys_planets(outcome, left, gained):
    board = Board()
    board.state(board.sol).ally, board.state(board.hacan).ally = 1, 0
    board.place(board.sol, "3 infantry", "Lodor")
    board.place(board.hacan, "1 infantry", "Lodor")
    enact(board, "swords-to-plowshares", outcome)
    assert [board.units(player, "Lodor") for player in (board.sol, board.hacan)] == left
    assert goods(board)[0] == gained


def test_swords_to_plowshares_spares_galvanized_infantry():
    board = Board()
    board.place(board.sol, "2 infantry", "Lodor")
    units.on(board.game, "lodor")[0].galvanized = True
    enact(board, "swords-to-plowshares")
    assert [unit.galvanized for unit in units.on(board.game, "lodor")] == [True]


def test_the_ixthian_artifact_does_not_hand_mecatol_to_a_player_who_coexists():
    board = Board()
    board.place(board.sol, "infantry", "Mecatol Rex")
    board.place(board.hacan, "infantry", "Mecatol Rex")
    board.planet("Mecatol Rex").coexisting = [board.hacan.seat]
    reveal(board, "ixthian-artifact")
    board.next_roll(5)
    decide(board, "for")
    assert board.planet("Mecatol Rex").controller == board.sol.seat
