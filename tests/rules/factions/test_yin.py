"""The Yin Brotherhood's commander and breakthrough."""

import pytest

from rules.commands import cardplay
from rules.core import alliance_cards, objectives, technology, units
from rules.core.objectives import Score
from rules.core.research import ChooseResearch
from rules.core.thunders_edge.breakthroughs import GainBreakthrough
from rules.engine import answers, cards
from rules.engine.state import Zone
from tests.support.board import Board
from tests.support.technologies import at_full_price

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
@pytest.mark.parametrize("ability", ["indoctrination", "devotion"])
def test_playing_the_right_faction_ability_unlocks_the_commander(sets, face, ability):
    board = Board("yin", "sol", "xxcha", sets=sets)
    board.yin.does(cardplay.play, ability)

    assert board.zone(face) is (Zone.LOCKED if (sets, ability) == ("pok", "devotion") else Zone.PLAY)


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
