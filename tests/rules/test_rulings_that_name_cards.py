"""General rules that name a card as their example or exception, played with that card."""

# ruff: noqa: F811
import pytest

from rules import Refused, catalog
from rules.commands import playing
from rules.commands.trading import trade
from rules.core import assimilation, decks, planets, prerequisites, technology, units, views
from rules.core.assimilation import Token
from rules.core.thunders_edge.fracture import EnterFracture
from rules.engine import answers, cards
from rules.engine.state import NEUTRAL, Zone
from tests.rules.events.test_rapid_mobilization import Mobilizing
from tests.rules.factions import test_firmament as firmament
from tests.rules.test_elimination import rout
from tests.rules.test_thunders_edge import part, with_fracture
from tests.support.board import Board
from tests.support.council import convene, seated, vote
from tests.support.fronts import run
from tests.support.holding import call_a_vote, give, lend
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

clause = pytest.mark.clause
HIT, MISS = 10, 1


@clause("core-strategy.11")
def test_letani_do_not_join_the_dock_that_follows_warfare():
    board = Board("sol", "arborec", "yin", picks=("warfare", "technology", "imperial"))
    board.sol.chooses("warfare")
    board.play_until("follow")
    board.arborec.chooses("follow")
    assert board.arborec.asked.most == 3 + 2 and "4 infantry" in board.units(board.arborec, "Nestphar")


@clause("core-rolls.4")
def test_plasma_scoring_gives_its_die_to_the_best_unit(rolls):
    table = Front()
    table.teach(table.a, "plasma-scoring")
    table.place(table.a, "war sun, dreadnought", "101")
    table.place(table.b, "6 infantry", "Wellon")
    rolls(*[3] * 5)
    table.activate("101", "Wellon")
    assert table.units(table.b, "Wellon") == "2 infantry"


@clause("core-rolls.4", "core-cannon.5")
def test_plasma_scoring_adds_a_die_on_each_defended_planet_and_mechs_may_sustain(rolls):
    table = Front(sets="pok")
    table.teach(table.b, "plasma-scoring")
    table.place(table.a, "carrier, 2 mechs", "202")
    for planet in ("New Albion", "Starpoint"):
        table.place(table.b, "pds", planet)
    table.activate("202")
    table.b.chooses("hold")
    table.a.chooses("myself", "1 mech", "1 mech", "Starpoint")
    for _ in range(2):
        rolls(MISS, HIT)
        table.b.chooses("fire")
        table.a.chooses("sustain")
    assert [mech.damaged for mech in units.owned(table.game, 0, "mech")] == [True, True]
    assert not units.owned(table.game, table.b.seat)  # unguarded, they fired and were lost with their planets


@clause("core-trade.4")
def test_only_hacan_can_be_given_an_action_card():
    table = Front("sol", "hacan", "yin")
    table.deal(table.a, "action-cards:sabotage")
    table.a.does(trade, table.c.seat, "sabotage")
    assert not answers.open_to(table.game, table.c.seat)
    table.a.does(trade, table.b.seat, "sabotage")
    table.b.chooses("accept")
    assert table.game.cards["action-cards:sabotage"].holder == table.b.seat


@clause("core-agenda.11")
def test_a_political_secret_lapses_with_a_vetoed_agenda():
    board = seated(hands={"yin": "veto"})
    lend(board, board.hacan, "political-secret")
    convene(board).hacan.chooses("play")
    board.yin.chooses("veto")
    assert "Political Secret" in board.heard() and "Seed of an Empire" in board.said
    vote(board, sol="for")
    assert "Sol (p0) votes **For**" in board.heard()


@clause("core-agenda.11")
def test_bribery_follows_a_speaker_who_cannot_vote():
    board = convene(seated(hands={"sol": "trade-rider", "hacan": "bribery"}))
    board.state(board.hacan).goods = 3
    board.sol.chooses("against")
    vote(board, hacan="for", yin="against")
    board.hacan.chooses("3")
    assert "For **5**, Against **4**" in board.said


def eliminate(table, player, active):
    rout(table, player)
    active.chooses("tactical", "205")
    assert player.seat not in table.game.seating


@clause("core-elimination.5")
def test_a_creuss_wormhole_outlasts_the_creuss():
    table = Front("hacan", "creuss", "yin")
    lend(table, table.a, "creuss-iff")
    table.a.chooses("creuss iff", "103", "beta")
    eliminate(table, table.b, table.a)
    assert table.system("103").wormholes == ["beta"]


@clause("core-elimination.5", "core-leaders.4")
def test_geoform_outlasts_the_titans():
    table = Front("titans", "hacan", "yin", sets="pok")
    give(table, table.a, "leaders:ul-the-progenitor")
    table.a.chooses("component", "geoform", "end")
    eliminate(table, table.a, table.b)
    assert planets.view(table.game, table.planet("Elysium")).resources == 7


@clause("core-elimination.5")
def test_an_assimilated_technology_outlasts_its_owner():
    table = Front("nekro", "sol", "yin")
    table.teach(table.b, "spec-ops-ii")
    assimilator = table.game.cards["technologies:valefar-assimilator-x"]
    assimilation.copy(table.game, assimilator, Token("technologies:spec-ops-ii", table.b.seat))
    eliminate(table, table.b, table.a)
    assert units.stats(table.game, 0, "infantry").id == "spec-ops-ii"


@clause("neutral.5")
def test_neutral_units_have_their_own_values_and_order_of_loss():
    def row(stats):
        dice = (
            each and (each.hit, each.dice)
            for each in (stats.combat, stats.barrage or stats.bombardment or stats.space_cannon)
        )
        return stats.model, stats.move, stats.capacity, *dice, stats.sustains

    game = Board(sets="all").game
    every = sorted(
        (units.stats(game, NEUTRAL, model) for model in units.MODELS),
        key=lambda each: each.loss_order,
    )
    assert [row(each) for each in every] == [
        ("fighter", 2, 0, (8, 1), None, False),
        ("destroyer", 2, 0, (8, 1), (6, 3), False),
        ("cruiser", 3, 1, (6, 1), None, False),
        ("carrier", 2, 6, (9, 1), None, False),
        ("dreadnought", 2, 1, (5, 1), (5, 1), True),
        ("war-sun", 2, 6, (3, 3), (3, 3), True),
        ("flagship", 1, 3, (7, 2), None, True),
        ("infantry", 0, 0, (8, 1), None, False),
        ("mech", 0, 0, (6, 1), None, True),
        ("pds", 0, 0, None, (6, 1), False),
        ("space-dock", 0, 0, None, None, False),
    ]


@clause("fracture.11")
def test_the_creuss_hero_cannot_swap_a_system_of_the_fracture():
    table = with_fracture()
    give(table, table.sol, "leaders:riftwalker-meian")
    inside = part(table, 3).id
    units.add(table.game, 0, "cruiser", inside)
    for where in ("101", "102"):
        table.place(table.sol, "cruiser", where)
    table.sol.chooses("component", "riftwalker")
    offered = [option.id for option in table.sol.asked.options]
    assert table.system("101").id in offered and inside not in offered


def test_the_empyrean_hero_puts_frontier_tokens_in_the_fracture():
    table = Board(sets="all")
    run(table, EnterFracture(0))
    while table.sol.asked.topic == "ingresses":
        table.sol.accepts()
    give(table, table.sol, "leaders:conservator-procyon")
    assert not any(part(table, number).frontier for number in range(1, 8))
    table.sol.chooses("component", "procyon")
    assert [number for number in range(1, 8) if part(table, number).frontier] == [2, 3, 5, 6]


SYNERGIES = {
    "biotic cybernetic": (
        "deepwrought firmament obsidian jol-nar keleres mahact mentak nomad ral-nel sol titans xxcha yin yssaril"
    ),
    "propulsion warfare": "crimson letnev saar sardakk winnu",
    "biotic warfare": "arborec cabal l1z1x naalu",
    "cybernetic warfare": "hacan bastion muaat",
    "cybernetic propulsion": "argent creuss",
    "biotic propulsion": "empyrean naaz-rokha",
    "": "nekro",
}


@clause("breakthrough.2")
def test_each_breakthrough_links_its_factions_colours():
    board, found = Board(sets="all"), {}
    for each in catalog.breakthroughs.values():
        cards.put(board.game, each.face, Zone.PLAY, 0)
        (name,) = (name for name in " ".join(SYNERGIES.values()).split() if f"-{name}-" in f"-{each.faction}-")
        found[name] = " ".join(sorted(prerequisites.SYNERGY(board.game, 0)))
        cards.to_deck(board.game, each.face)
    assert found == {name: colours for colours, names in SYNERGIES.items() for name in names.split()}


def test_the_keleres_mobilize_custodia_vigilia():
    board = Mobilizing("keleres", "hacan", "yin")
    board.finish()
    assert board.planet("Custodia Vigilia").controller == board.game.cards["planets:custodia-vigilia"].holder == 0


@clause("scar.1")
def test_in_a_scar_no_dock_produces_and_no_mech_is_deployed_but_orbital_drop_works():
    for action in ("production", "drop"):
        table = Front("sol", "hacan", "yin", sets="all", tiles={"104": "116"})
        table.place(table.a, "space dock", "Lemox")
        table.state(table.a).goods = 3
        table.activate("104") if action == "production" else table.a.chooses("component", "orbital drop", "Lemox")
        assert table.is_done
    assert table.units(table.a, "Lemox") == "2 infantry and 1 space dock"


@clause("firmament.4")
def test_the_obsidian_gain_their_technology_from_a_scar_and_no_relic_from_their_name():
    board = Front("firmament", "hacan", "xxcha", sets="pok, te", tiles={"201": "114"})
    board.game.memory(firmament.Plots).by[0] = [firmament.Plot("plots:assail", [1])]
    board.place(board.a, "cruiser", "201")
    board.a.chooses("component", "puppets of the blade")
    board.end_action_phase()
    board.a.chooses("neural parasite")
    assert technology.owns(board.game, 0, "technologies:neural-parasite-obsidian")
    assert "relics:the-obsidian" in decks.RELICS.undealt(board.game)


def test_after_argent_the_others_vote_in_their_usual_order():
    board = Board("sol", "hacan", "yin", "muaat", "argent", "letnev", sets="pok")
    call_a_vote(board, "mutiny")
    for seat in (4, 1, 2, 3, 5, 0):
        assert board.awaited == [board.players[seat]]
        board.players[seat].chooses("abstain")


@clause("core-strategy.13")
def test_nobody_can_ask_for_imperials_point_or_for_a_secret_beside_it():
    board = Board(picks=("imperial", "technology", "warfare", "leadership"))
    board.planet("Mecatol Rex").controller = 0
    board.sol.chooses("imperial")
    with pytest.raises(Refused):
        board.hacan.does(playing.act, "imperial")
    with pytest.raises(Refused, match="/edit card"):
        board.sol.does(playing.draw_secret)
    assert ([player.points for player in board.players], board.sol.view.secret_count) == ([1, 0, 0], 0)


def test_the_map_holds_nothing_of_a_face_down_objective():
    board = Board(sets="all")
    shown = repr((views.board(board.game), views.close_up(board.game, "mecatol"), views.progress(board.game, 0)))
    hidden = [card.entry for card in cards.within(board.game, "objectives", Zone.LAID)]
    assert len(hidden) == 8 and not any(text in shown for each in hidden for text in (each.id, each.name, each.summary))
