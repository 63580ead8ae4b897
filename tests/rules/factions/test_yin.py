"""The Yin Brotherhood."""

import pytest

from rules.commands.standing import reactions
from rules.core import alliance_cards, objectives, technology, units
from rules.core.objectives import Score
from rules.core.research import ChooseResearch
from rules.core.thunders_edge.breakthroughs import GainBreakthrough
from rules.core.units import Fate, Loss
from rules.engine import answers, cards
from rules.engine.state import Zone
from tests.support.board import Board
from tests.support.fights import HIT, MISS, in_space, offer, on_the_ground, seated, wake
from tests.support.fronts import run
from tests.support.holding import lend
from tests.support.tactics import Front, refusal, rolls  # noqa: F401
from tests.support.technologies import at_full_price

# ruff: noqa: F811

PRINTINGS = [("pok", "leaders:brother-omar"), ("pok,codex3", "leaders:brother-omar-codex3")]


def lent(sets):
    """Hacan, who has no green technology, has the Yin commander's ability."""
    board = Board("hacan", "sol", "xxcha", sets=sets)
    alliance_cards.give(board.game, "yin-brotherhood", 0)
    return board


def offered(player):
    player.does(answers.begin, [ChooseResearch(player.seat)])
    return player.options


@pytest.mark.parametrize(("sets", "face"), PRINTINGS)
def test_the_commander_meets_one_green_prerequisite(sets, face):
    board = lent(sets)

    assert {"Dacxive Animators", "Hyper Metabolism"} & set(offered(board.hacan)) == {"Dacxive Animators"}
    assert "Dacxive Animators" not in offered(board.xxcha)


def test_synergy_does_not_change_the_commanders_colour():
    board = Board("yin", "sol", "xxcha", sets="pok,te")
    cards.put(board.game, "breakthroughs:yin-ascendant", Zone.PLAY, 0)
    alliance_cards.give(board.game, "yin-brotherhood", 0)

    assert {"Hyper Metabolism", "Transit Diodes"} & set(offered(board.yin)) == {"Hyper Metabolism"}


@pytest.mark.parametrize(("sets", "face"), PRINTINGS)
def test_indoctrination_wins_at_once_and_unlocks_the_commander(sets, face):
    table = on_the_ground("yin", "infantry", "hacan", "infantry", sets=sets)
    table.activate("101", "infantry", "infantry", "Darien")
    assert table.units(table.a, "Wellon") == "2 infantry" and table.planet("Darien").exhausted
    assert table.zone(face) is Zone.PLAY


@pytest.mark.parametrize(("sets", "face"), PRINTINGS)
def test_devotion_aims_a_hit_and_unlocks_the_later_commander(rolls, sets, face):
    table = in_space("yin", "cruiser", "hacan", "dreadnought, carrier", sets=sets)
    rolls(MISS, MISS, MISS)
    table.activate("104", "devotion", "carrier")
    assert table.is_done and table.units(table.b, "104") == "1 dreadnought"
    assert table.zone(face) is (Zone.LOCKED if sets == "pok" else Zone.PLAY)


@pytest.mark.parametrize(("ordered", "made"), [(1, 2), (2, 3), (4, 6)])
def test_the_first_printing_adds_an_infantry_each_time_that_their_cost_is_paid(ordered, made):
    board = at_full_price(lent("pok"))
    before = len(units.owned(board.game, 0, "infantry"))
    board.hacan.chooses("tactical", "301", f"{ordered} infantry")
    board.hacan.accepts()
    assert board.hacan.asked.least == (ordered + 1) // 2
    board.hacan.accepts()

    assert len(units.owned(board.game, 0, "infantry")) == before + made


def test_the_second_printing_trades_an_infantry_for_the_prerequisites_of_what_another_player_owns():
    board = lent("pok,codex3")
    board.teach(board.sol, "assault-cannon", "advanced-carrier-ii")
    board.place(board.hacan, "1 infantry", "Wellon")
    assert {"Assault Cannon", "Carrier II", "Duranium Armor"} & set(offered(board.hacan)) == {"Assault Cannon"}
    board.hacan.chooses("assault cannon", "return", "infantry on wellon")

    assert technology.owns(board.game, 0, "technologies:assault-cannon")
    assert board.units(board.hacan, "Wellon") == "nothing"


def test_no_infantry_is_asked_for_when_the_prerequisites_are_met_and_none_is_offered_without_one():
    board = lent("pok,codex3")
    board.teach(board.sol, "assault-cannon")
    offered(board.hacan)
    board.hacan.chooses("neural motivator")
    assert "researches **Neural Motivator**" in board.said

    board.game.units = {}
    assert "Assault Cannon" not in offered(board.hacan)


def test_yin_ascendant_gives_an_unused_alliance_when_gained_and_for_each_public_objective():
    board = Board("yin", "sol", "xxcha", sets="pok,te")
    board.next_roll(5, 5)
    board.yin.does(answers.begin, [GainBreakthrough(0)])
    assert len(alliance_cards.of(board.game, 0)) == 1
    public = objectives.public(board.game)[0].id
    board.yin.does(answers.begin, [Score(0, "objectives:become-a-martyr"), Score(1, public), Score(0, public)])

    held = alliance_cards.of(board.game, 0)
    assert len(held) == 2
    assert {player.faction for player in board.game.players.values()}.isdisjoint(held)


def test_moyins_ashes_costs_three_influence_in_all():
    table = on_the_ground("yin", "infantry", "hacan", "infantry", sets="pok")
    table.activate("101", "infantry", "mech", "Darien")
    assert table.units(table.a, "Wellon") == "1 mech and 1 infantry"


def test_a_mech_cannot_be_indoctrinated(rolls):
    table = on_the_ground("yin", "2 infantry", "hacan", "mech", sets="pok")
    rolls(HIT, HIT, MISS)
    table.activate("101", "2 infantry")
    assert table.planet("Wellon").controller == 0 and not table.planet("Darien").exhausted


def test_the_target_of_devotion_may_sustain_it(rolls):
    table = in_space("yin", "cruiser", "hacan", "dreadnought")
    rolls(MISS, MISS)
    table.activate("104", "devotion")
    table.b.chooses("sustain dreadnought")
    assert table.units(table.b, "104") == "1 dreadnought"


def test_impulse_core_spares_fighters_and_comes_before_the_barrage():
    table = in_space("hacan", "destroyer", "yssaril", "carrier, fighter")
    table.teach(table.a, "impulse-core")
    table.activate("104", "impulse core")
    assert table.is_done and "loses 1 carrier" in table.heard()


def test_the_van_hauge_takes_every_ship_with_it(rolls):
    table = in_space("yin", "flagship", "hacan", "2 dreadnoughts, infantry")
    rolls(MISS, MISS, HIT, HIT)
    table.activate("104")
    assert not table.game.units and "draw" in table.heard()


@pytest.mark.parametrize(("sets", "agent"), [("pok", ""), ("pok,codex3", "-codex3"), ("all", "-te")])
def test_milor_keeps_a_combat_going(rolls, sets, agent):
    table = in_space("hacan", "cruiser", "yin", "cruiser", sets=sets)
    wake(table, table.b, f"brother-milor{agent}")
    offer(table.b, "milor", "xxcha")
    rolls(HIT, MISS, MISS, HIT, MISS)
    table.activate("104")
    table.b.chooses("milor")
    assert "Yin (p1) wins the space combat, with 2 fighters" in table.heard()


def test_milor_wins_what_the_van_hauge_would_draw(rolls):
    table = in_space("yin", "flagship", "hacan", "2 dreadnoughts", sets="pok,codex3")
    wake(table, table.a, "brother-milor-codex3")
    rolls(MISS, MISS, HIT, HIT)
    table.activate("104", "milor")
    assert "Yin (p0) wins" in table.heard()


@pytest.mark.parametrize(("sets", "agent", "left"), [("pok,codex3", "codex3", "2 infantry"), ("all", "te", "nothing")])
def test_only_one_printing_of_milor_answers_a_bombardment(rolls, sets, agent, left):
    table = seated("hacan", "yssaril", sets=sets)
    wake(table, table.c, f"brother-milor-{agent}")
    offer(table.c, "milor", "yssaril")
    table.place(table.a, "dreadnought", "101")
    table.place(table.b, "infantry", "Wellon")
    rolls(HIT)
    table.activate("101", "Wellon")
    if table.c.asked:
        table.c.chooses("milor")
        table.b.accepts()
    assert table.units(table.b, "Wellon") == left


def test_greyfire_mutagen_stops_faction_abilities_for_one_action(rolls):
    table = on_the_ground("hacan", "infantry", "yin", "infantry")
    lend(table, table.a, "greyfire-mutagen")
    rolls(HIT, MISS)
    table.activate("101", "greyfire", "infantry")
    assert table.is_done and not table.game.lasting


def test_greyfire_mutagen_stops_the_spinner():
    table = seated("yin", "hacan")
    table.teach(table.a, "yin-spinner")
    table.place(table.a, "space dock", "Darien")
    lend(table, table.b, "greyfire-mutagen")
    table.activate("301")
    table.b.chooses("greyfire")
    table.a.chooses("destroyer")
    assert table.is_done and table.units(table.a, "Darien") == "1 space dock"


@pytest.mark.parametrize(
    ("defender", "garrison", "offered"), [("yssaril", 2, True), ("yssaril", 1, False), ("yin", 2, False)]
)
def test_the_later_mutagen_turns_an_infantry(rolls, defender, garrison, offered):
    table = Front("hacan", defender, "yssaril" if defender == "yin" else "yin", sets="codex1")
    table.place(table.a, "carrier, 2 infantry", "101")
    table.place(table.b, f"{garrison} infantry", "Wellon")
    table.planet("Darien").exhausted = table.planet("Wellon").exhausted = True
    lend(table, table.a, "greyfire-mutagen-codex1")
    rolls(*[HIT] * (2 + offered), *[MISS] * (garrison - offered))
    table.activate("101", "2 infantry", *["greyfire"] * offered)
    assert table.units(table.a, "Wellon") == f"{2 + offered} infantry"


@pytest.mark.parametrize(
    ("card", "answers", "where", "there"),
    [
        ("yin-spinner", [], "Darien", "1 infantry and 1 space dock"),
        ("yin-spinner-codex1", ["Wellon"], "Wellon", "2 infantry and 1 PDS"),
    ],
)
def test_the_spinner_adds_infantry_to_a_production(card, answers, where, there):
    table = seated("yin", "hacan", sets="codex1")
    table.teach(table.a, card)
    table.place(table.a, "space dock", "Darien")
    table.place(table.a, "pds", "Wellon")
    table.activate("301", "destroyer", *answers)
    assert table.units(table.a, where) == there


def test_dannel_readies_a_planet_or_doubles_its_infantry():
    table = seated("yin", "hacan", sets="pok")
    hero = wake(table, table.a, "dannel-of-the-tenth")
    for planet in ("Wellon", "Tar'mann"):
        table.place(table.a, "2 infantry", planet)
    names = ("Wellon", "Tar'mann", "Darien")
    for planet in names:
        table.planet(planet).exhausted = True
    table.a.chooses("component", "dannel", "Wellon")
    assert [(table.planet(name).exhausted, table.units(table.a, name)) for name in names] == [
        (False, "2 infantry"),
        (True, "4 infantry"),
        (False, "nothing"),
    ]
    assert table.zone(hero) is Zone.PURGED


def test_the_later_dannel_invades_past_space_cannon(rolls):
    table = seated("yin", "hacan", sets="pok,codex3")
    wake(table, table.a, "dannel-of-the-tenth-codex3")
    table.place(table.b, "2 infantry, pds", "Wellon")
    table.place(table.b, "pds", "Tar'mann")
    table.a.chooses("component", "dannel")
    assert "home system" in refusal(table.a, "Hercant") and "custodians" in refusal(table.a, "Mecatol Rex")
    rolls(HIT, MISS, MISS, MISS)
    table.a.chooses("2 Wellon, Tar'mann", "infantry", "Darien")
    assert (table.units(table.a, "Wellon"), table.planet("Tar'mann").controller) == ("3 infantry", 0)
    assert table.is_done and not table.game.lasting and not table.system("101").tokens


def test_parley_sends_dannels_infantry_off_the_board():
    table = seated("yin", "hacan", sets="pok,codex3")
    wake(table, table.a, "dannel-of-the-tenth-codex3")
    table.place(table.b, "infantry", "Wellon")
    table.deal(table.b, "action-cards:parley")
    table.a.chooses("component", "dannel", "3 Wellon")
    table.b.chooses("parley")
    assert table.is_done and not units.owned(table.game, 0)


def test_an_order_to_use_devotion_always_spares_the_last_ship(rolls):
    table = in_space("yin", "cruiser", "hacan", "cruiser")
    table.a.does(reactions.set_use, "abilities:devotion", reactions.ALWAYS)
    rolls(MISS, MISS, HIT, MISS)
    table.activate("104")
    assert table.units(table.a, "104") == "1 cruiser"


def test_the_second_spinner_may_place_just_one():
    table = seated("yin", "hacan", sets="codex1")
    table.teach(table.a, "yin-spinner-codex1")
    table.place(table.a, "space dock", "Darien")
    table.activate("301", "destroyer", "Place only 1", "on/darien")
    assert table.units(table.a, "Darien") == "1 infantry and 1 space dock"


@pytest.mark.parametrize("own", [False, True])
def test_the_first_milor_may_place_just_one(own):
    table = seated("yin", "hacan", sets="pok")
    loser = table.a if own else table.b
    wake(table, table.a, "brother-milor")
    offer(table.a, "milor", "hacan")
    table.place(loser, "carrier, destroyer", "104")
    run(table, Loss(units.owned(table.game, loser.seat, "destroyer"), Fate.DESTROYED, "a test"))
    table.a.chooses("only 1" if own else "milor")
    if not own:
        table.b.chooses("Place only 1", "104")
    assert table.units(loser, "104") == "1 carrier and 1 fighter"


def test_fighters_lose_their_berths_with_a_dock_that_dannel_takes():
    table = seated("yin", "hacan", sets="pok,codex3")
    wake(table, table.a, "dannel-of-the-tenth-codex3")
    table.place(table.b, "space dock", "Wellon")
    table.place(table.b, "2 fighters", "101")
    table.a.chooses("component", "dannel", "Wellon")
    assert (table.planet("Wellon").controller, table.units(table.b, "101")) == (0, "nothing")
