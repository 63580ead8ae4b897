"""Action and agenda phase objectives in a full game, offered at their moment from a hand or the table."""

from functools import cache

import pytest

from rules import catalog
from rules.commands import playing
from rules.core import decks, objectives, points
from rules.engine import answers, cards, snapshots
from rules.engine.state import Zone
from rules.engine.steps import Ask
from tests.support.board import Board
from tests.support.table import Player, Table

clause = pytest.mark.clause


@cache
def _first_turn():
    board = Board(sets="base,pok", tiles={"205": "42"})
    for card in objectives.public(board.game):
        cards.to_deck(board.game, card.id)
    board.clear()
    board.game.cards["leaders:evelyn-delouis"].exhausted = True  # so that a ground combat does not stop for her
    return snapshots.save(board.game)


def first_turn(*secrets, public=()):
    """Sol's turn, with these secrets in hand and no ship on the board. 205 is a nebula."""
    board = Board.__new__(Board)
    board.game, board.news, board.now = snapshots.load(_first_turn()), [], 0
    board.players = board.sol, board.hacan, board.xxcha = [Player(board, seat) for seat in range(3)]
    board.deal(board.sol, *(f"objectives:{id}" for id in secrets))
    for id in public:
        cards.put(board.game, f"objectives:{id}", Zone.PLAY)
    return board


def scoring(board):
    """Who is being asked to score."""
    return [player for player in board.awaited if player.asked.topic in ("objective", "reaction")]


def play_on(board):
    """Take every suggestion until somebody can score, or the action is over."""
    while not scoring(board) and board.awaited[0].asked.topic not in ("end", "turn", "tokens"):
        board.awaited[0].accepts()


def attack(board, where, mine, theirs="", *, by="sol", against="hacan", dice=()):
    """A tactical action, with the attacker's units already in the system."""
    attacker = getattr(board, by)
    while board.game.active != attacker.seat:
        board.game.acted = True
        board.move(None, lambda game: None)
        board.awaited[0].chooses("end")
    label = where if where.isdigit() else board.game.systems[board.planet(where).system].hex.label
    board.place(attacker, mine, label)
    if theirs:
        board.place(getattr(board, against, against), theirs, where)
    if dice:
        board.next_roll(*dice)
    attacker.chooses("tactical", label)
    play_on(board)


def beat(board, where="201", mine="1 cruiser", against="hacan"):
    attack(board, where, mine, "1 carrier", against=against, dice=(10, 1))


def greatest_ship(board, met):
    attack(board, "201", "1 war sun", "1 flagship" if met else "1 dreadnought", dice=(10, 10, 1, 1))


def example(board, met):
    attack(board, "Lor", "1 dreadnought", f"{2 - met} infantry", dice=[10])


def dust(ships):
    def play(board, met):
        board.place(board.sol, "1 pds", "Lor")
        attack(board, "302", ships[met], by="hacan", dice=[10])

    return play


def dust_sparing_fighters(board, met):
    board.place(board.sol, "1 pds", "Lor")
    board.place(board.hacan, "1 carrier, 1 fighter", "302")
    board.next_roll(10)
    board.sol.chooses("tactical", "302")
    while not board.hacan.asked:
        board.sol.accepts()
    board.hacan.chooses("lose carrier" if met else "lose fighter")
    play_on(board)


def precision(board, met):
    attack(board, "201", "1 destroyer", f"1 carrier, {2 - met} fighters", dice=(10, 1))


def rebellion(board, met):
    points.add(board.game, board.hacan.seat, 1, "Earlier")
    points.add(board.game, board.xxcha.seat, 2 - met, "Earlier")
    beat(board)


def flagship(board, met):
    board.place(board.sol, "1 flagship", "201" if met else "301")
    attack(board, "201", "1 cruiser", "1 carrier", dice=(10, 10))


def betrayal(board, met):
    cards.put(board.game, f"promissory-notes:support-for-the-throne#{1 if met else 2}", Zone.PLAY, board.sol.seat)
    beat(board)


def power(board, met):
    attack(
        board, "201", "2 dreadnoughts, 1 cruiser" if met else "2 dreadnoughts, 1 fighter", "1 fighter", dice=(10, 10)
    )


def martyr(board, met):
    board.place(board.sol, "1 infantry", "Wellon")
    board.planet("Archon Ren").controller = board.planet("Lor").controller = board.sol.seat
    board.game.units = {id: unit for id, unit in board.game.units.items() if unit.owner != board.xxcha.seat}
    attack(board, "313" if met else "302", "1 carrier, 2 infantry", by="hacan")


def pass_in_turn(board):
    for card in cards.within(board.game, "strategy-cards", Zone.PLAY):
        card.exhausted = True
    while not scoring(board) and board.game.phase == "action":
        board.awaited[0].chooses("pass")


def endurance(board, met):
    board.state(board.hacan).passed, board.state(board.xxcha).passed = True, met
    pass_in_turn(board)


def agenda_phase(board, *agendas, laws=()):
    board.leave_only(decks.ACTION_CARDS)
    board.game.custodians = False
    for id in laws:
        cards.put(board.game, f"agendas:{id}", Zone.PLAY)
    for id in reversed(agendas):
        cards.put(board.game, f"agendas:{id}", Zone.TOP)
    board.end_action_phase()
    board.play_until("tokens")
    board.xxcha.chooses("7/3/0")  # no strategy token, so no Quash
    while board.game.phase == "status":
        board.awaited[0].accepts()


def decide(board, outcome):
    """Nobody votes, and the speaker decides."""
    while not (board.sol.asked and board.sol.asked.topic == "tie"):
        voter = board.awaited[0]
        voter.accepts() if voter.asked.topic == "cast" else voter.chooses("abstain")
    board.sol.chooses(outcome)


LAWS = ("fleet-regulations", "regulated-conscription", "sanctions")


def policy(board, met):
    agenda_phase(board, "anti-intellectual-revolution", laws=LAWS[:2])
    decide(board, "for" if met else "against")


def debate(board, met):
    agenda_phase(board, "archived-secret")
    decide(board, "sol" if met else "hacan")


# Each plays a scene in which Sol meets the objective, or just misses it.
FEATS = {
    "destroy-their-greatest-ship": greatest_ship,
    "make-an-example-of-their-world": example,
    "make-an-example-of-their-world-codex3": example,
    "turn-their-fleets-to-dust": dust(["2 cruisers", "1 cruiser"]),
    "turn-their-fleets-to-dust-codex3": dust_sparing_fighters,
    "fight-with-precision": precision,
    "fight-with-precision-codex3": precision,
    "spark-a-rebellion": rebellion,
    "unveil-flagship": flagship,
    "betray-a-friend": betrayal,
    "brave-the-void": lambda board, met: beat(board, "205" if met else "318"),
    "darken-the-skies": lambda board, met: beat(board, "307" if met else "301"),
    "demonstrate-your-power": power,
    "become-a-martyr": martyr,
    "prove-endurance": endurance,
    "dictate-policy": policy,
    "drive-the-debate": debate,
}


def could_score(board, id):
    name = catalog.objectives[id].name
    asked = board.sol.asked
    return bool(asked) and any(name in (option.label, *option.aliases) for option in asked.options)


def test_every_action_and_agenda_objective_has_a_scene():
    assert FEATS.keys() == {o.id for o in catalog.objectives.values() if o.phase != "status" and not o.scenario}


@pytest.mark.parametrize("public", [False, True], ids=["hand", "public"])
@pytest.mark.parametrize("id", FEATS)
def test_an_objective_is_offered_at_its_moment_and_only_if_met(id, public):
    for met in (False, True):
        board = first_turn(public=[id]) if public else first_turn(id)
        if id.endswith("codex3"):
            board.game.settings.sets += ("codex3",)
        FEATS[id](board, met)
        assert could_score(board, id) == met
    before = board.sol.points
    assert board.sol.asked.topic == "objective"
    board.sol.chooses(catalog.objectives[id].name)
    while not objectives.scorers(board.game, f"objectives:{id}"):
        board.awaited[0].accepts()
    assert board.sol.points == before + 1
    assert board.zone(f"objectives:{id}") is (Zone.PLAY if public else Zone.SCORED)


@clause("core-objectives.3")
def test_one_objective_for_a_combat_whether_secret_or_public():
    board = first_turn("brave-the-void", "spark-a-rebellion")
    beat(board, "205")
    assert board.sol.options == ["Score Brave the Void", "Score Spark a Rebellion"]
    board.sol.chooses("Spark a Rebellion")
    assert (board.sol.points, scoring(board)) == (1, [])

    board = first_turn("brave-the-void", public=["spark-a-rebellion"])
    beat(board, "205")
    assert board.sol.options == ["Spark a Rebellion", "Brave the Void"]
    board.sol.chooses("Brave the Void")
    assert (board.sol.points, scoring(board)) == (1, [])


@clause("core-objectives.3")
def test_the_space_combat_and_a_ground_combat_each_allow_one():
    board = first_turn("spark-a-rebellion", "darken-the-skies")
    board.game.units = {id: unit for id, unit in board.game.units.items() if unit.owner != board.hacan.seat}
    for planet in ("Hercant", "Arretze", "Kamdorn"):
        board.place(board.hacan, "1 infantry", planet)
    board.place(board.sol, "1 infantry", "307")
    beat(board, "307", "1 carrier")
    board.next_roll(10, 1)
    board.sol.chooses("Spark a Rebellion")
    play_on(board)
    assert "ground combat" in board.heard()
    board.sol.chooses("Darken the Skies")
    assert board.sol.points == 2


@clause("core-objectives.4")
def test_barrage_is_part_of_the_combat():
    board = first_turn("fight-with-precision", "spark-a-rebellion")
    attack(board, "201", "1 destroyer", "1 carrier, 1 fighter", dice=(10, 1))
    board.next_roll(10, 1)
    board.sol.chooses("Fight With Precision")
    play_on(board)
    assert "Sol (p0) wins the space combat" in board.heard()
    assert (board.sol.points, scoring(board)) == (1, [])


@clause("core-objectives.4")
def test_bombardment_is_outside_the_combats_limit():
    board = first_turn("spark-a-rebellion", "make-an-example-of-their-world")
    board.place(board.hacan, "1 infantry", "Lor")
    beat(board, "302", "1 dreadnought")
    board.next_roll(10)
    board.sol.chooses("Spark a Rebellion")
    play_on(board)
    board.sol.chooses("Make an Example of Their World")
    assert board.sol.points == 2


@clause("core-objectives.3", "core-objectives.4")
def test_a_player_who_is_not_active_scores_twice_from_one_space_cannon_shot():
    board = first_turn("turn-their-fleets-to-dust", "destroy-their-greatest-ship")
    board.place(board.sol, "2 pds", "Lor")
    attack(board, "302", "1 flagship", by="hacan", dice=(10, 10))
    board.sol.chooses("Turn Their Fleets to Dust", "Destroy Their Greatest Ship")
    assert board.sol.points == 2


def test_a_player_who_keeps_one_secret_may_score_another_later_in_the_combat():
    board = first_turn("destroy-their-greatest-ship", "spark-a-rebellion")
    greatest_ship(board, True)
    board.sol.chooses("Keep it secret")
    assert "Greatest" not in board.heard()
    board.sol.chooses("Spark a Rebellion")
    assert board.sol.points == 1


def test_a_note_that_goes_home_during_the_action_still_betrays_but_a_defender_cannot():
    board = first_turn("betray-a-friend")
    note = cards.put(board.game, "promissory-notes:trade-convoys", Zone.PLAY, board.sol.seat).id
    board.deal(board.sol, "action-cards:bunker")  # so that the combat waits for Sol
    board.place(board.sol, "1 cruiser", "201")
    board.place(board.hacan, "1 carrier", "201")
    board.sol.chooses("tactical", "201")
    cards.put(board.game, note, Zone.HAND, board.hacan.seat)
    board.next_roll(10, 1)
    play_on(board)
    assert could_score(board, "betray-a-friend")

    board = first_turn("betray-a-friend")
    cards.put(board.game, note, Zone.PLAY, board.sol.seat)
    attack(board, "201", "1 carrier", "1 cruiser", by="hacan", against="sol", dice=(1, 10))
    assert "Sol (p0) wins" in board.heard() and not scoring(board)


@clause("neutral.1")
def test_neutral_units_are_another_players_but_no_player():
    board = first_turn("brave-the-void", "spark-a-rebellion")
    beat(board, "205", against="neutral")
    assert board.sol.options == ["Score Brave the Void"]

    board = first_turn("destroy-their-greatest-ship")
    attack(board, "201", "1 war sun", "1 flagship", against="neutral", dice=(10, 10, 1, 1))
    assert could_score(board, "destroy-their-greatest-ship")


@clause("core-objectives.5", "neuraloop.3")
def test_a_secret_made_public_needs_the_home_planets():
    board = first_turn(public=["brave-the-void"])
    board.planet("Jord").controller = board.hacan.seat
    beat(board, "205")
    assert "Sol (p0) wins" in board.heard() and not scoring(board)


@clause("core-objectives.1", "core-objectives.2")
def test_everyone_scores_a_public_dictate_policy_once_and_not_before_the_agenda_phase():
    board = first_turn(public=["dictate-policy"])
    agenda_phase(board, "anti-intellectual-revolution", laws=LAWS)
    for player in board.players:
        assert player.points == 0
        player.chooses("Dictate Policy")
    decide(board, "for")
    assert [player.points for player in board.players] == [1, 1, 1] and not scoring(board)


def test_an_elected_planet_drives_the_debate_for_its_controller():
    board = first_turn("drive-the-debate")
    board.place(board.sol, "1 infantry", "Lor")
    agenda_phase(board, "compensated-disarmament")
    decide(board, "Lor")
    assert could_score(board, "drive-the-debate")


def test_drive_the_debate_cannot_be_scored_for_the_agenda_that_dealt_it():
    board = first_turn()
    board.leave_only(decks.SECRETS, "drive-the-debate")
    debate(board, True)
    assert board.zone("objectives:drive-the-debate") is Zone.HAND and not scoring(board)


@clause("core-end.1")
def test_a_secret_ends_the_game_in_the_middle_of_an_action():
    board = first_turn("destroy-their-greatest-ship")
    points.add(board.game, board.sol.seat, 9, "Earlier")
    greatest_ship(board, True)
    board.sol.chooses("Destroy Their Greatest Ship")
    assert board.game.winners == [board.sol.seat]
    assert "wins the space combat" not in board.heard()


@pytest.mark.parametrize(("reactions", "pauses"), [("quick", False), ("usual", False), ("sealed", True)])
def test_only_a_sealed_table_asks_a_winner_who_holds_some_other_secret(reactions, pauses):
    board = first_turn("cut-supply-lines")
    board.game.settings.reactions = reactions
    beat(board, "205")
    assert scoring(board) == [board.sol] * pauses


def test_a_hand_is_asked_in_private_and_its_card_is_named_to_nobody_else():
    board = first_turn("brave-the-void")
    beat(board, "205")
    assert answers.open_to(board.game, board.sol.seat)[0].manner is Ask.SEALED
    assert "Brave" not in board.hacan.heard + repr(board.view(board.hacan.seat))


def test_nothing_is_offered_in_a_companion_game():
    table = Table()
    cards.put(table.game, "objectives:drive-the-debate", Zone.PLAY)
    table.sol.does(playing.reveal_agenda, "Minister of Policy", table.sol.seat)
    for player in (table.hacan, table.xxcha, table.sol):
        player.votes("sol", 1)
    assert table.laws == ["Minister of Policy"]
    assert not any(player.asked for player in table.players)
