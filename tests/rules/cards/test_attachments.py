"""Attachments from exploring, and the two from the Titans."""

import pytest

from rules import Refused, catalog
from rules.commands import cardplay, playing
from rules.commands.trading import trade
from rules.core import decks, notes, planets
from rules.core.control import set_controller
from rules.engine import answers, cards
from rules.engine.rule import is_automated
from rules.engine.state import Zone
from tests.support.agendas import agenda_phase
from tests.support.board import Board
from tests.support.holding import give, lend
from tests.support.tactics import rolls  # noqa: F401


def finding(card, planet):
    """Sol lands 2 infantry on the planet, and explores it."""
    board = Board(sets="pok")
    board.leave_only(decks.EXPLORATION[catalog.explorations[card].deck], card)
    where = board.game.systems[board.planet(planet).system].hex.label
    board.clear()
    board.place(board.sol, "1 carrier, 2 infantry", where)
    board.sol.chooses("tactical", where)
    board.play_until("landing")
    board.sol.chooses("2 infantry")
    return board


def seen(board, planet):
    return planets.view(board.game, board.planet(planet))


def test_every_attachment_is_automated_with_the_card_that_attaches_it():
    assert all(map(is_automated, catalog.attachments.values()))


@pytest.mark.parametrize(
    ("card", "planet", "after"),
    [
        ("dyson-sphere", "Lodor", (5, 2, ())),
        ("paradise-world", "Lodor", (3, 3, ())),
        ("tomb-of-emphidia", "Lodor", (3, 2, ())),
        ("lazax-survivors", "Vefut II", (3, 4, ())),
        ("mining-world", "Vefut II", (4, 2, ())),
        ("rich-world", "Vefut II", (3, 2, ())),
        *(
            (f"{colour}-research-facility", "Saudor", (2, 2, (colour,)))
            for colour in ("biotic", "cybernetic", "propulsion")
        ),
        ("warfare-research-facility", "Vefut II", (2, 2, ("warfare",))),
        ("biotic-research-facility", "Wellon", (2, 3, ("cybernetic",))),
    ],
)
def test_an_exploration_card_changes_its_planet(card, planet, after):
    board = finding(card, planet)
    view = seen(board, planet)
    assert (view.resources, view.influence, view.specialties) == after
    assert f"{planet} is now {after[0]}/{after[1]}" in board.said


def test_a_demilitarized_zone_sends_the_landing_back_to_space():
    board = finding("demilitarized-zone", "Lodor")
    assert (board.units(board.sol, "Lodor"), board.units(board.sol, "318")) == ("nothing", "1 carrier and 2 infantry")
    assert board.planet("Lodor").controller == board.sol.seat


def test_a_demilitarized_zone_returns_structures_and_loses_what_has_no_capacity():
    board = Board(sets="pok")
    board.leave_only(decks.EXPLORATION["cultural"], "demilitarized-zone")
    board.place(board.sol, "1 space dock, 1 pds, 3 infantry", "Lodor")
    board.place(board.sol, "1 dreadnought", "318")
    board.sol.does(playing.explore_planet, "lodor")
    board.hacan.chooses("agree")
    assert (board.units(board.sol, "Lodor"), board.units(board.sol, "318")) == (
        "nothing",
        "1 dreadnought and 1 infantry",
    )


def tap(player, *labels):
    """Answer the player's newest question about a trade."""
    for label in labels:
        game = player.table.game
        asked, prompt = next(
            (each, prompt)
            for each in answers.open_to(game, player.seat)
            if (prompt := answers.prompt_of(game, each)).topic in ("trade", "offer")
        )
        pick = next(each.id for each in (*prompt.options, *prompt.exits) if each.label.startswith(label))
        player.does(answers.answer, asked.id, [pick])


@pytest.mark.parametrize("typed", [True, False])
def test_a_demilitarized_zone_is_traded_in_the_agenda_phase_only(typed):
    board = finding("demilitarized-zone", "Lodor")
    with pytest.raises(Refused, match="only in the agenda phase"):
        board.sol.does(trade, board.hacan.seat, "lodor", None)
    agenda_phase(board, "mutiny")
    board.sol.does(trade, board.hacan.seat, "lodor" if typed else None, None)
    tap(board.sol, *[] if typed else ["What I give", "Lodor", "Send"])
    tap(board.hacan, "Accept")
    assert (board.planet("Lodor").controller, board.planet("Lodor").exhausted) == (board.hacan.seat, True)


def test_terraform_stays_with_its_planet_in_the_controllers_play_area():
    board = Board("sol", "titans", "xxcha", sets="pok")
    for planet in ("Lodor", "Mecatol Rex"):
        board.place(board.sol, "1 infantry", planet)
    lend(board, board.sol, "terraform")
    board.sol.does(cardplay.play, "terraform")
    assert board.sol.options == ["Lodor"]
    board.sol.chooses("Lodor")
    view = seen(board, "Lodor")
    assert (view.resources, view.influence, len(view.traits), board.game.acted) == (4, 2, 3, True)

    set_controller(board.game, board.planet("Lodor"), board.xxcha.seat)
    assert [card.name for card in cards.held(board.game, board.xxcha.seat, notes.KIND)] == ["Terraform"]


def test_the_titans_cannot_play_their_own_terraform():
    board = Board("titans", "sol", "xxcha", sets="pok")
    board.place(board.titans, "1 infantry", "Lodor")
    with pytest.raises(Refused, match="cannot be played now"):
        board.titans.does(cardplay.play, "terraform")


@pytest.mark.parametrize("conquered", [False, True])
def test_geoform_readies_elysium_and_arms_it_for_whoever_controls_it(conquered, rolls):  # noqa: F811
    board = Board("titans", "sol", "xxcha", sets="pok")
    give(board, board.titans, "leaders:ul-the-progenitor")
    board.planet("Elysium").exhausted = True
    board.titans.does(cardplay.play, "ul the progenitor")
    view = seen(board, "Elysium")
    assert (view.resources, view.influence, board.planet("Elysium").exhausted) == (7, 4, False)
    assert board.zone("leaders:ul-the-progenitor") is Zone.ATTACHED

    board.game.cards["leaders:tellurian"].exhausted = True
    gunner = board.xxcha if conquered else board.titans
    set_controller(board.game, board.planet("Elysium"), gunner.seat)
    board.clear()
    board.place(board.sol, "3 cruisers", "301")
    board.play_until("turn")
    board.sol.chooses("tactical", "301")
    board.play_until("cannon")
    rolls(6, 6, 5)  # Sol has Antimass Deflectors
    gunner.chooses("fire")
    assert board.units(board.sol, "301") == "1 cruiser"
