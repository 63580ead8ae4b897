"""The Mahact Gene-Sorcerers."""

import pytest

from rules import Refused
from rules.commands import editing, playing, trading
from rules.core import notes, technology, tokens
from rules.core.tokens import Foreign
from rules.engine import cards, hooks
from rules.engine.state import Zone
from tests.support.agendas import enact
from tests.support.holding import call_a_vote, give, lend
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811


def mahact(*factions, sets="base,pok", **choices):
    """Only the Mahact have an agent."""
    front = Front(*(factions or ("mahact", "sol", "xxcha")), sets=sets, **choices)
    for card in list(cards.within(front.game, "leaders", Zone.PLAY)):
        if card.holder != front.mahact.seat:
            del front.game.cards[card.id]
    return front


def subdue(front, *players):
    front.game.memory(Foreign).held[front.mahact.seat] = [player.seat for player in players]
    front.state(front.mahact).fleet += len(players)


def win_against(front, loser, rolls):
    front.place(front.a, "cruiser", "201")
    front.place(loser, "cruiser", "101")
    rolls(10, 1)
    front.activate("101", "cruiser")


def test_edict_takes_a_token_that_counts_against_its_owner_and_shows(rolls):
    front = mahact()
    win_against(front, front.b, rolls)
    assert (front.sheet(front.a), tokens.foreign(front.game, 0)) == ((2, 4, 2), [1])
    assert [tokens.reinforcements(front.game, seat) for seat in (0, 1, 2)] == [8, 7, 8]
    assert "includes a token of Sol" in " ".join(front.view().notes)
    assert "Sol token in fleet pool" in [card.name for card in front.a.view.other_cards]


def test_edict_takes_no_second_token_and_none_from_neutrals(rolls):
    for loser in ("sol", "neutral"):
        front = mahact(sets="all")
        subdue(front, front.b)
        win_against(front, front.b if loser == "sol" else loser, rolls)
        assert (front.state(front.a).fleet, front.is_done) == (4, True)


def test_with_empty_reinforcements_the_token_comes_off_the_losers_sheet(rolls):
    front = mahact()
    front.state(front.b).tactic = 11
    win_against(front, front.b, rolls)
    front.b.chooses("strategy")
    assert (front.sheet(front.b), tokens.in_use(front.game, 1)) == ((11, 3, 1), 16)


@pytest.mark.parametrize(("whose", "own", "held"), [("own", 3, [1]), ("sol", 4, [])])
def test_at_the_fleet_limit_they_choose_whose_token_makes_room(rolls, whose, own, held):
    front = mahact()
    cards.put(front.game, "agendas:fleet-regulations", Zone.PLAY)
    front.state(front.a).fleet = 4
    win_against(front, front.b, rolls)
    front.a.chooses(whose)
    assert (tokens.own_in(front.game, 0, "fleet"), tokens.foreign(front.game, 0)) == (own, held)


@pytest.mark.parametrize(
    ("agenda", "outcome"), [("fleet-regulations", "For"), ("armed-forces-standardization", "Mahact")]
)
def test_an_agenda_that_takes_several_fleet_tokens_lets_them_mix(agenda, outcome):
    front = mahact(sets="base,pok")
    subdue(front, front.b, front.c)
    front.state(front.a).fleet += agenda == "fleet-regulations"
    enact(front, agenda, outcome)
    front.a.chooses("own, xxcha")
    assert (tokens.foreign(front.game, 0), tokens.reinforcements(front.game, 2)) == ([1], 8)


def test_borrowed_tokens_cannot_be_redistributed_or_edited_away():
    front = mahact()
    subdue(front, front.b, front.c)
    with pytest.raises(Refused, match="no more fleet tokens of their own"):
        front.a.does(editing.tokens, 0, None, "4 fleet")
    front.end_action_phase()
    front.play_until("tokens")
    assert "must stay in your fleet pool" in refusal(front.a, "9/1/2")
    front.a.chooses("8/2/2")


def test_with_only_borrowed_tokens_the_mahact_choose_whose_to_lose():
    front = mahact()
    front.state(front.a).fleet = 0
    subdue(front, front.b, front.c)
    front.teach(front.b, "neuroglaive")
    front.place(front.b, "cruiser", "101")
    front.activate("101", "xxcha")
    assert (front.state(front.a).fleet, tokens.foreign(front.game, 0)) == (1, [1])
    assert tokens.reinforcements(front.game, 2) == 8


def test_the_pool_can_be_corrected_and_two_tokens_unlock_the_commander():
    front = mahact()
    for player in ("Sol", "Xxcha", "Sol"):
        front.a.does(playing.act, "Correct whose tokens")
        front.a.chooses(player)
    assert (front.state(front.a).fleet, tokens.foreign(front.game, 0)) == (4, [2])
    assert front.zone("leaders:il-na-viroset") is Zone.PLAY


@pytest.mark.clause("core-elimination.5")
def test_imperia_lends_an_unlocked_commander_even_after_its_player_is_out():
    front = mahact()
    subdue(front, front.b)
    assert not hooks.has(front.game, 0, "leaders:claire-gibson")
    give(front, front.b, "leaders:claire-gibson")
    assert hooks.has(front.game, 0, "leaders:claire-gibson")
    front.planet("Jord").controller = None
    front.activate("101")
    assert (front.game.seating, tokens.foreign(front.game, 0)) == ([0, 2], [1])
    assert hooks.has(front.game, 0, "leaders:claire-gibson")


def test_a_commander_won_in_a_combat_does_not_answer_that_win(rolls):
    front = mahact("mahact", "mentak", "xxcha")
    give(front, front.b, "leaders:sula-mentarion")
    front.place(front.a, "cruiser", "201")
    front.place(front.b, "carrier", "101")
    rolls(10, 1)
    front.activate("101", "cruiser")
    assert front.is_done
    assert hooks.has(front.game, 0, "leaders:sula-mentarion")


def test_hubris_purges_their_alliance_and_refuses_others():
    front = mahact()
    assert front.zone("promissory-notes:alliance") is Zone.PURGED
    with pytest.raises(Refused, match="Hubris"):
        front.b.does(trading.trade, 0, "alliance", None)
    assert "Alliance" not in [card.name for card in notes.givable(front.game, 1, 0)]


def test_the_scepter_marks_a_system_with_the_tokens_on_the_mahact_sheet():
    front = mahact()
    subdue(front, front.b, front.c)
    lend(front, front.b, "scepter-of-dominion")
    front.place(front.b, "cruiser", "101")
    front.end_action_phase()
    front.play_until("reaction")
    front.b.chooses("101")
    assert sorted(front.system("101").tokens) == [0, 2]
    assert notes.in_hand(front.game, 0, "promissory-notes:scepter-of-dominion")


@pytest.mark.parametrize("held", [False, True])
def test_arvicon_rex_is_fiercer_against_those_it_has_yet_to_beat(rolls, held):
    front = mahact()
    subdue(front, *[front.b] * held)
    front.place(front.a, "flagship", "201")
    front.place(front.b, "cruiser", "101")
    rolls(10, 1, 1)
    front.activate("101", "flagship")
    assert ("Arvicon Rex +2" in front.heard()) != held


def lose_infantry(front, rolls, number):
    front.place(front.a, f"carrier, {number} infantry", "201")
    front.place(front.b, f"{number} infantry", "Wellon")
    rolls(*[1] * number, *[10] * number)
    front.activate("101", "carrier", f"{number} infantry", f"{number} infantry")


@pytest.mark.parametrize(("had", "after"), [(0, (1, 0)), (3, (2, 1))])
def test_a_legionnaire_does_the_only_thing_that_it_can(rolls, had, after):
    front = mahact()
    front.state(front.a).commodities = had
    lose_infantry(front, rolls, 1)
    assert (front.state(front.a).commodities, front.state(front.a).goods) == after


def test_upgraded_legionnaires_gain_then_convert_and_come_home(rolls):
    front = mahact()
    front.teach(front.a, "crimson-legionnaire-ii")
    lose_infantry(front, rolls, 2)
    front.a.chooses("Gain 1, convert 1", "end")
    assert (front.state(front.a).commodities, front.state(front.a).goods) == (0, 1)
    for player in (front.b, front.c):
        player.chooses("tactical", "103", "end")
    assert front.units(front.a, "Ixth") == "2 infantry"


def test_starlancer_ends_a_subjects_turn_and_gives_them_the_token():
    front = mahact("sol", "mahact", "xxcha")
    subdue(front, front.a)
    front.place(front.b, "mech", "Wellon")
    front.place(front.a, "cruiser", "201")
    front.activate("101")
    front.b.chooses("End their turn")
    front.a.chooses("3/3/2")
    assert (front.is_done, front.state(front.b).fleet, tokens.foreign(front.game, 1)) == (True, 3, [])


def test_starlancer_spends_a_token_of_their_own_unasked():
    front = mahact()
    subdue(front, front.b)
    front.place(front.a, "mech", "Wellon")
    front.activate("101", "Starlancer", "3/3/2")
    assert (front.is_done, tokens.foreign(front.game, 0)) == (True, [1])


def test_starlancer_can_end_its_own_players_turn():
    front = mahact()
    front.place(front.a, "mech", "Wellon")
    front.activate("101", "Starlancer", "3/2/2")
    assert (front.is_done, front.sheet(front.a)) == (True, (3, 2, 2))


@pytest.mark.parametrize(("choice", "fleet", "options"), [("Vote", 3, []), ("Lose", 2, ["For", "Against"])])
def test_genetic_recombination_binds_a_vote_or_costs_a_token(choice, fleet, options):
    front = mahact("sol", "hacan", "mahact")
    front.teach(front.a, "genetic-recombination")  # in another faction's hands
    call_a_vote(front, "mutiny")
    front.a.chooses("Against")
    front.b.chooses(choice)
    assert front.state(front.b).fleet == fleet
    if options:
        assert front.b.options == options
    else:
        front.b.chooses("back")
        assert "You vote **Against**" in front.b.asked.text


def test_vaults_of_the_heir_purge_a_technology_for_good():
    front = mahact(sets="all")
    give(front, front.a, "breakthroughs:vaults-of-the-heir")
    front.teach(front.a, "war-sun")
    front.place(front.a, "war sun", "201")
    front.a.chooses("component", "Vaults", "War Sun")
    assert (len(front.a.relics), front.units(front.a, "201")) == (1, "nothing")
    assert not technology.owns(front.game, 0, "technologies:war-sun")
    assert "war-sun" not in [each.id for each in technology.deck(front.game, 0)]


def test_jae_mir_kan_follows_construction_with_the_active_players_token():
    front = mahact(
        "sol", "mahact", "xxcha", picks=("construction", "imperial", "technology", "warfare", "trade", "politics")
    )
    front.play_until("turn")
    front.c.chooses("tactical", "103", "end")
    front.mark(front.a, "101")
    front.state(front.b).strategy = front.state(front.c).strategy = 0
    front.a.chooses("construction", "none", "none")
    assert "pool is empty" in refusal(front.b, "follow")
    front.b.chooses("Jae Mir Kan", "pds ixth")
    assert (front.system("101").tokens, front.system("307").tokens) == ([], [0])
    assert front.game.cards["leaders:jae-mir-kan"].exhausted


def test_jae_mir_kan_chooses_which_token_leaves_the_board():
    front = mahact(
        "sol", "mahact", "xxcha", picks=("leadership", "imperial", "technology", "trade", "warfare", "politics")
    )
    front.mark(front.a, "101")
    front.mark(front.a, "102")
    front.a.chooses("trade", "nobody")
    front.c.chooses("decline")
    front.b.chooses("Jae Mir Kan", "102")
    assert (front.system("101").tokens, front.system("102").tokens) == ([0], [])
    assert (front.state(front.b).strategy, front.state(front.b).commodities) == (2, 3)


@pytest.mark.parametrize("mover", ["sol", "neutral"])
def test_benediction_sends_a_fleet_into_a_fight_with_no_retreat(rolls, mover):
    front = mahact(sets="all")
    mover = front.b if mover == "sol" else mover
    give(front, front.a, "leaders:airo-shir-aur")
    front.place(mover, "carrier, infantry", "101")
    front.place(mover, "infantry", "Wellon")
    front.place(front.c, "cruiser", "201")
    front.place(front.c, "cruiser", "202")
    rolls(10, 1)
    front.a.chooses("component", "Airo", "101 to 201")
    assert [front.units(mover, at) for at in ("201", "Wellon")] == ["1 carrier and 1 infantry", "1 infantry"]
    assert (front.is_done, front.game.active_system, front.game.lasting) == (True, None, [])


def test_benediction_loads_the_mahacts_own_troops_and_keeps_out_of_anomalies(rolls):
    front = mahact(tiles={"102": "44"})
    give(front, front.a, "leaders:airo-shir-aur")
    front.place(front.a, "carrier", "101")
    front.place(front.a, "2 infantry", "Wellon")
    front.place(front.b, "cruiser", "201")
    front.place(front.c, "cruiser", "102")
    front.a.chooses("component", "Airo")
    assert "asteroid" in refusal(front.a, "101 to 102")
    rolls(10, 1)
    front.a.chooses("101 to 201", "1 infantry")
    assert (front.units(front.a, "201"), tokens.foreign(front.game, 0)) == ("1 carrier and 1 infantry", [1])


@pytest.mark.parametrize("defender", [0, 2])
def test_in_a_nebula_benediction_shelters_the_fleet_that_stood_still(rolls, defender):
    front = mahact(tiles={"102": "42"})
    give(front, front.a, "leaders:airo-shir-aur")
    cards.put(front.game, "agendas:shared-research", Zone.PLAY)
    front.place(front.b, "cruiser", "101")
    front.place(front.players[defender], "cruiser", "102")
    rolls(6, 6)
    front.a.chooses("component", "Airo", "101 to 102")
    assert [front.units(each, "102") for each in (front.b, front.players[defender])] == ["nothing", "1 cruiser"]


def test_a_war_sun_that_benediction_moves_cannot_use_nova_seed(rolls):
    front = mahact("mahact", "muaat", "xxcha")
    give(front, front.a, "leaders:airo-shir-aur")
    give(front, front.b, "leaders:adjudicator-baal")
    front.place(front.b, "war sun", "101")
    front.place(front.c, "cruiser", "201")
    rolls(10, 1, 1, 1)
    front.a.chooses("component", "Airo", "101 to 201")
    assert (front.is_done, front.units(front.c, "201")) == (True, "nothing")


def test_for_xuange_it_is_the_mahact_who_move_the_ships_of_benediction(rolls):
    front = mahact("mahact", "empyrean", "xxcha")
    give(front, front.a, "leaders:airo-shir-aur")
    give(front, front.b, "leaders:xuange")
    front.place(front.b, "cruiser", "101")
    front.place(front.c, "cruiser", "201")
    front.mark(front.b, "201")
    rolls(10, 1)
    front.a.chooses("component", "Airo", "101 to 201")
    assert front.system("201").tokens == []
