# ruff: noqa: F811
import pytest

from rules import catalog
from rules.commands import lobby
from rules.commands.lobby import Choices
from rules.core import (
    alliance_cards,
    galaxy,
    leaders,
    objectives,
    planets,
    scoring,
    strategy,
    technology,
    units,
)
from rules.core.tactical.action import ChooseSystem
from rules.engine import answers, cards
from rules.engine.errors import Refused
from rules.engine.frames import Enter
from rules.engine.state import Person, Phase, Stage, Zone
from tests.support.liberation import Liberation
from tests.support.tactics import refusal, rolls  # noqa: F401

clause = pytest.mark.clause
ORLANDO, LIBERATE, CONTROL = "leaders:fss-orlando", "objectives:liberate-ordinian", "objectives:control-ordinian"


def open_lobby(**choices):
    game = lobby.new_game(Person(100, "host"), bytes(32), "Test")
    lobby.configure(game, Choices(**{"scenario": "liberation", **choices}))
    return game


@pytest.fixture(scope="module")
def fresh():
    return Liberation(bare=False)


@pytest.mark.parametrize("typed", ["liberation", "Liberation-of-Ordinian", "the liberation of ordinian", " LIB "])
def test_the_scenario_is_named_as_people_type_it(typed):
    assert open_lobby(scenario=typed).settings.scenario == "liberation-of-ordinian"


@clause("liberation.2", "liberation.7", "events.1")
@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"players": 5}, "exactly 6 players"),
        ({"map": "random"}, "its own map"),
        ({"mode": "companion"}, "needs a full game"),
        ({"sets": "codices"}, "needs Prophecy of Kings"),
        ({"events": "minor factions"}, "its map is fixed"),
        ({"events": "cultural exchange"}, "leaders of its own"),
        ({"events": "civilized society"}, "objective that flips"),
    ],
)
def test_the_lobby_refuses_what_the_scenario_cannot_take(choices, reason):
    with pytest.raises(Refused, match=reason):
        open_lobby(**choices)


def test_events_are_drawn_only_from_those_that_the_scenario_allows():
    assert len(open_lobby(events="all").events) == len(open_lobby(events="random 17").events) == 17


def test_dropping_the_scenario_frees_the_map_and_the_size():
    game = open_lobby()
    lobby.configure(game, Choices(scenario="none"))
    assert (game.settings.scenario, game.settings.map, game.settings.players) == ("", "", None)


@clause("liberation.2", "liberation.6")
@pytest.mark.parametrize(
    ("faction", "colour", "reason"),
    [("hacan", None, "Hacan is not in"), ("creuss", "blue", "Creuss plays red"), ("sol", "red", "nobody else does")],
)
def test_only_its_factions_can_be_picked_and_red_is_for_creuss(faction, colour, reason):
    with pytest.raises(Refused, match=reason):
        lobby.join(open_lobby(), Person(1, "p"), faction, colour)


@clause("liberation.1", "liberation.2", "liberation.6")
def test_the_other_factions_are_dealt_and_the_map_decides_the_seating():
    game = open_lobby()
    for number in range(6):
        lobby.join(game, Person(number, f"p{number}"), "nomad" if number == 0 else None)
    lobby.start(game)
    seated = [game.players[seat] for seat in game.clockwise(game.speaker)]
    assert [catalog.factions[each.faction].short for each in seated] == [
        "Nekro",
        "Xxcha",
        "Nomad",
        "Creuss",
        "Naaz-Rokha",
        "Sol",
    ]
    assert seated[2] is game.players[0] and [each.colour == "red" for each in seated].index(True) == 3


@clause("liberation.7", "liberation.8", "liberation.11")
def test_the_map(fresh):
    game, centre = fresh.game, fresh.system("000")
    assert str(galaxy.map_string(game)).startswith(
        "{ordinian} 21 35 49 63 48 70 68 60 78 76 25 66 30 72 27 26 22 75 1 74"
    )
    assert sorted(each.tile for each in game.systems.values() if each.hex is None) == ["51", "82A"]
    assert sorted(each.tile for each in game.systems.values() if each.frontier) == [
        "17",
        "41",
        "45",
        "46",
        "48",
        "49",
        "78",
        "79",
    ]
    assert (galaxy.anomalies(centre), centre.home, game.custodians) == (("nebula",), False, False)
    assert planets.describe(planets.view(game, fresh.planet("Ordinian"))) == "0/0, legendary"


@clause("liberation.9")
def test_the_extras(fresh):
    assert fresh.units(fresh.nekro, "000") == "2 dreadnoughts, 2 carriers and 4 fighters"
    assert fresh.units(fresh.nekro, "Ordinian") == "4 infantry" and fresh.sheet(fresh.nekro) == (3, 4, 2)
    assert not fresh.planet("Ordinian").exhausted and fresh.game.cards["planets:ordinian-codex4"].holder == 1
    assert fresh.units(fresh.creuss, "313") == "1 carrier, 1 cruiser and 2 infantry"
    assert (fresh.nomad.relics, fresh.naaz_rokha.relics) == (["Neuraloop"], ["Circlet of the Void"])
    assert fresh.zone("relics:book-of-latvinia") is None


@clause("liberation.4", "liberation.5")
def test_creuss_has_other_leaders_and_nekro_other_technologies(fresh):
    held = cards.held(fresh.game, fresh.creuss.seat, "leaders", Zone.PLAY, Zone.LOCKED)
    assert [card.entry.title for card in held] == ["Forlorn Shadow", "Wistful Soul", "Wayward Riftwalker"]
    assert alliance_cards.COMMANDER(fresh.game, "ghosts-of-creuss") == "leaders:unknown-wistful-soul"
    owned = [card.entry.id for card in cards.held(fresh.game, fresh.nekro.seat, "technologies")]
    assert owned == ["dacxive-animators", "null-reference", "error-error"]
    assert fresh.zone("leaders:nekro-acidos") is Zone.PLAY


@clause("liberation.10")
def test_its_objective_lies_beside_the_usual_two(fresh):
    assert (
        fresh.objectives[2:] == ["Liberate Ordinian"]
        and len(list(cards.within(fresh.game, "objectives", Zone.LAID))) == 8
    )
    assert "**Liberate Ordinian** has been revealed" not in fresh.heard()


@clause("liberation.8", "liberation.12")
def test_barren_husk_pays_as_nekro_passes_and_agendas_come_in_the_first_round():
    table = Liberation("nekro")
    table.game.cards["strategy-cards:leadership"].exhausted = True
    table.nekro.chooses("pass", "4/4/2")
    assert table.nekro.view.sheet.action_card_count == 1 and table.game.cards["planets:ordinian-codex4"].exhausted
    table.end_action_phase()
    while table.game.phase is not Phase.AGENDA:
        table.awaited[0].accepts()
    assert table.game.round == 1


@clause("liberation.13")
def test_objectives_and_diplomacy_take_ordinian_for_mecatol_rex():
    table = Liberation("nekro")
    table.place(table.nekro, "cruiser", "103")
    table.place(table.nekro, "cruiser", "105")
    assert scoring.progress(table.game, table.nekro.seat, "objectives:intimidate-council") == "2/2"
    table.place(table.nekro, "infantry", "Vorhal")
    table.give(table.nekro, strategy.in_game(table.game)[1].face)
    table.nekro.chooses("diplomacy")
    assert "cannot cover Mecatol Rex" in refusal(table.nekro, "000")


def attack_nekro(rolls, *dice, sol="cruiser", nekro="cruiser", where="104", before=lambda table: None):
    table = Liberation()
    table.place(table.sol, sol, "103")
    table.place(table.nekro, nekro, where)
    table.state(table.xxcha).tactic = 0
    before(table)
    rolls(*dice)
    table.sol.chooses("tactical", where, sol)
    return table


@clause("liberation.14")
@pytest.mark.parametrize("blockaded", [False, True])
def test_null_reference_rebuilds_a_lost_ship_at_home_for_its_cost(rolls, blockaded):
    def prepare(table):
        table.teach(table.nekro, "null-reference")
        table.place(table.nekro, "space dock", "Mordai")
        table.place(table.nomad, f"{int(blockaded)} cruisers", "304")

    table = attack_nekro(rolls, 9, 1, before=prepare)
    if not blockaded:
        assert table.nekro.options == ["Cruiser"]
        table.nekro.chooses("cruiser", "ok")
    assert table.units(table.nekro, "304") == ("nothing" if blockaded else "1 cruiser")
    assert table.planet("Mordai").exhausted != blockaded


@clause("liberation.15")
@pytest.mark.parametrize("action", ["pds", "repair", "swap"])
def test_error_error_has_three_actions_for_one_exhaustion(action):
    table = Liberation("nekro")
    table.teach(table.nekro, "error-error")
    table.place(table.nekro, "dreadnought", "000")
    table.deal(table.nekro, "action-cards:bribery")
    units.owned(table.game, 1, "dreadnought")[0].damaged = True
    table.nekro.chooses("component", action, *{"pds": ["PDS on Ordinian"], "swap": ["Bribery"]}.get(action, ()))
    done = {
        "pds": table.units(table.nekro, "Ordinian") == "1 PDS",
        "repair": not units.owned(table.game, 1, "dreadnought")[0].damaged,
        "swap": table.zone("action-cards:bribery") is Zone.DISCARD and table.nekro.view.sheet.action_card_count == 1,
    }
    assert [name for name in done if done[name]] == [action]
    assert table.game.acted and table.game.cards["technologies:error-error#1"].exhausted


@clause("liberation.16")
def test_forlorn_shadow_swaps_two_ships_with_cargo_past_tokens_and_rifts():
    table = Liberation("creuss")
    table.give(table.creuss, "leaders:unknown-forlorn-shadow")
    table.place(table.nomad, "carrier", "303")
    table.place(table.nomad, "2 infantry", "Cormund")
    table.place(table.nomad, "cruiser", "103")
    table.system("303").tokens.append(table.nomad.seat)
    table.creuss.chooses("component", "forlorn")
    assert "no two ships" in refusal(table.creuss, "Sol")
    table.creuss.chooses("Nomad")
    table.nomad.chooses("carrier", "cruiser", "1 infantry")
    assert [table.units(table.nomad, at) for at in ("103", "303", "Cormund")] == [
        "1 carrier and 1 infantry",
        "1 cruiser",
        "1 infantry",
    ]
    assert "🎲" not in table.said and table.game.cards["leaders:unknown-forlorn-shadow"].exhausted


@clause("liberation.18")
def test_wayward_riftwalker_stores_ships_and_brings_them_into_a_combat(rolls):
    table = Liberation("creuss")
    table.give(table.creuss, "leaders:unknown-wayward-riftwalker")
    table.teach(table.creuss, "space-dock-ii")
    table.place(table.creuss, "space dock", "Vorhal")
    table.place(table.creuss, "cruiser", "103")
    table.place(table.nomad, "destroyer", "105")
    table.creuss.chooses("tactical", "104", "nothing", "cruiser, 2 fighters", "ok", "cruiser, 2 fighters")
    assert table.units(table.creuss, "104") == "nothing" and units.reinforcements(table.game, 4, "cruiser") == 6
    assert "**Wayward Riftwalker** holds 1 cruiser and 2 fighters." in table.view().notes
    table.creuss.does(answers.begin, [ChooseSystem(4, free=True)])
    table.creuss.chooses("105", "cruiser in 103")
    rolls(1, 1)  # the destroyer's barrage
    table.creuss.chooses("purge")
    assert table.units(table.creuss, "105") == "2 cruisers and 2 fighters"  # capacity waits for the combat's end
    assert table.zone("leaders:unknown-wayward-riftwalker") is Zone.PURGED


@clause("liberation.19")
def test_the_orlando_unlocks_at_five_points_for_nekro_and_stays_so():
    table = Liberation()
    table.score(table.nomad, 5)
    table.score(table.nekro, 4)
    assert table.zone(ORLANDO) is Zone.LOCKED
    table.score(table.nekro, 1)
    table.score(table.nekro, -1)
    assert table.zone(ORLANDO) is Zone.PLAY and len(leaders.of_rank(table.game, 0, "hero")) == 2


def storm_ordinian(rolls, where="000"):
    def prepare(table):
        table.give(table.sol, ORLANDO)
        table.place(table.nekro, "infantry, pds", "Ordinian")
        table.place(table.xxcha, "infantry", "Ordinian")

    table = attack_nekro(rolls, nekro="dreadnought", where=where, before=prepare)
    if table.nekro.asked:
        rolls(1, 9)
        table.nekro.chooses("hold")
    return table


@clause("liberation.20", "liberation.21")
def test_the_orlando_rolls_against_every_enemy_unit_once_both_allies_agree(rolls):
    table = storm_ordinian(rolls)
    table.sol.chooses("purge it")
    assert table.zone(ORLANDO) is Zone.PLAY
    rolls(7, 6, 10)
    table.xxcha.chooses("purge it")
    assert (table.units(table.nekro, "000"), table.units(table.nekro, "Ordinian")) == ("nothing", "1 infantry")
    assert table.units(table.xxcha, "Ordinian") == "1 infantry" and table.zone(ORLANDO) is Zone.PURGED


@clause("liberation.21")
def test_either_ally_can_keep_the_orlando_back(rolls):
    table = storm_ordinian(rolls)
    table.sol.chooses("purge it")
    table.xxcha.chooses("keep it")
    assert table.zone(ORLANDO) is Zone.PLAY and table.units(table.nekro, "000") == "1 dreadnought"


@clause("liberation.20")
def test_the_orlando_is_not_offered_for_a_loss_elsewhere(rolls):
    table = attack_nekro(rolls, 1, 9, before=lambda table: table.give(table.sol, ORLANDO))
    assert "orlando" not in table.topics.values()


@clause("liberation.22")
def test_both_allies_score_for_beating_nekro_together(rolls):
    table = attack_nekro(rolls, 9, 1, 1, before=lambda table: table.place(table.xxcha, "cruiser", "104"))
    table.sol.chooses("liberate")
    table.xxcha.chooses("liberate")
    assert (table.sol.points, table.xxcha.points) == (1, 1)


@clause("liberation.22")
@pytest.mark.parametrize("dice", [(9, 9), (1, 9)])
def test_a_draw_or_nekros_own_win_scores_nothing(rolls, dice):
    assert "objective" not in attack_nekro(rolls, *dice).topics.values()


def reveal(table, deck):
    table.sol.does(answers.begin, [Enter("reveal", objectives.reveal_from_deck(table.game, 0, deck))])


@clause("liberation.23")
def test_the_objective_flips_on_a_stage_two_card_that_neuraloop_leaves_standing(rolls):
    table = attack_nekro(rolls, 9, 1)
    table.sol.chooses("liberate")
    table.give(table.nomad, "relics:dominus-orb")
    reveal(table, "stage-2")
    table.nomad.chooses("Dominus Orb", "stage 1", "keep")
    assert table.zone(LIBERATE) is Zone.PLAY
    reveal(table, "stage-2")
    table.nomad.chooses("keep")
    assert (table.zone(LIBERATE), table.zone(CONTROL), table.sol.points) == (None, Zone.PLAY, 1)


@clause("liberation.24")
def test_whoever_holds_ordinian_scores_two_in_the_status_phase():
    table = Liberation()
    reveal(table, "stage-2")
    table.nomad.chooses("keep")
    table.end_action_phase()
    table.nekro.chooses("control ordinian")
    assert table.nekro.points == 2 and "0 of the 1" in scoring.why_not(table.game, 0, CONTROL)


@clause("liberation.25", "liberation.26")
@pytest.mark.parametrize(
    ("scores", "winners"),
    [
        ({"sol": 14, "xxcha": 9}, []),
        ({"sol": 11, "xxcha": 11}, []),
        ({"sol": 10, "xxcha": 12}, [0, 2]),
        ({"sol": 12, "xxcha": 10}, [0, 2]),
        ({"sol": 11, "nomad": 10}, [3]),
    ],
)
def test_the_allies_need_twelve_and_ten_and_anyone_else_ten(scores, winners):
    table = Liberation()
    for name, number in scores.items():
        table.score(getattr(table, name), number)
    assert sorted(table.game.winners) == winners and (table.game.stage is Stage.ENDED) == bool(winners)


@clause("liberation.25")
@pytest.mark.parametrize(("nomad", "winners"), [(5, [0, 2]), (7, [3])])
def test_when_the_objectives_run_out_the_allies_count_two_fewer(nomad, winners):
    table = Liberation()
    for player, number in ((table.sol, 8), (table.xxcha, 8), (table.nomad, nomad)):
        table.score(player, number)
    table.drop(*(card.id for card in cards.within(table.game, "objectives", Zone.LAID)))
    table.sol.does(answers.begin, [objectives.reveal_next(0)])
    assert sorted(table.game.winners) == winners


@clause("liberation.21")
def test_the_orlando_is_not_offered_once_an_ally_is_eliminated(rolls):
    def prepare(table):
        table.give(table.sol, ORLANDO)
        table.game.seating.remove(table.xxcha.seat)

    assert "orlando" not in attack_nekro(rolls, 1, 9, where="000", before=prepare).topics.values()


@clause("liberation.5")
def test_nekro_cannot_come_by_an_assimilator_later(fresh):
    assert [each.name for each in technology.deck(fresh.game, fresh.nekro.seat) if each.faction] == []


@clause("liberation.14")
def test_null_reference_rebuilds_no_more_than_nekro_can_pay_for(rolls):
    def prepare(table):
        table.teach(table.nekro, "null-reference")
        table.place(table.nekro, "space dock", "Mordai")

    table = attack_nekro(rolls, 9, 9, 1, 1, sol="2 cruisers", nekro="2 carriers", before=prepare)
    table.nekro.chooses("2 carriers", "ok")
    assert table.units(table.nekro, "304") == "1 carrier" and not table.nekro.asked
