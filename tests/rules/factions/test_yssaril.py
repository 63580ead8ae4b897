"""The Yssaril Tribes."""

import pytest

from rules import Refused, catalog
from rules.commands import playing, trading
from rules.commands.standing import reactions
from rules.core import action_cards, notes
from rules.engine import hooks
from rules.engine.abilities import ABILITIES
from rules.engine.state import Zone
from tests.support.battles import deal
from tests.support.holding import ally, give, lend
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811

SSRUU = "leaders:ssruu"
AGENTS = [each for each in catalog.leaders.values() if each.rank == "agent"]
CARDS = ("spy", "plague", "uprising", "insubordination", "war-effort", "ghost-ship")


def yssaril(*factions, sets="base", **choices):
    front = Front(*(factions or ("yssaril", "sol", "xxcha")), sets=sets, **choices)
    if sets != "base":
        give(front, front.yssaril, SSRUU)
    return front


def hand(front, player):
    return [card.entry.id for card in action_cards.hand(front.game, player.seat)]


def test_stall_tactics_discards_and_may_deploy_a_mech():
    front = yssaril(sets="base,pok")
    front.a.chooses("component")
    assert "no action card" in refusal(front.a, "Stall Tactics")
    deal(front, front.a, "spy", "plague")
    front.a.chooses("Stall Tactics", "Spy", "Shalloq")
    assert (hand(front, front.a), front.units(front.a, "Shalloq"), front.is_done) == (["plague"], "1 mech", True)


def test_scheming_draws_one_more_and_so_ata_waits_for_the_discard():
    front = yssaril(sets="base,pok", picks=("politics", "imperial", "technology", "trade", "warfare", "construction"))
    deal(front, front.a, *CARDS[:4])
    front.a.chooses("politics")
    front.play_until("cards")
    assert (len(hand(front, front.a)), front.zone("leaders:so-ata")) == (7, Zone.LOCKED)
    front.a.accepts()
    assert (len(hand(front, front.a)), front.zone("leaders:so-ata")) == (6, Zone.LOCKED)


def test_in_the_status_phase_the_discard_adds_no_wait():
    front = yssaril()
    front.end_action_phase()
    assert front.topics == dict.fromkeys(range(3), "tokens")
    assert len(hand(front, front.a)) == 3  # with Neural Motivator
    front.play_until("strategy")
    assert len(hand(front, front.a)) == 2


def test_the_flagship_alone_passes_other_ships():
    front = yssaril()
    front.place(front.a, "flagship, cruiser", "301")
    front.place(front.b, "cruiser", "201")
    front.activate("101")
    assert "block" in refusal(front.a, "cruiser")
    front.a.chooses("flagship")
    assert front.units(front.a, "101") == "1 flagship"


def test_mageon_implants_take_a_card_for_whoever_has_them():
    front = yssaril("sol", "yssaril", "xxcha")
    front.teach(front.a, "mageon-implants")
    deal(front, front.b, "spy", "plague")
    front.a.chooses("component", "Mageon")
    assert "no action card" in refusal(front.a, "xxcha")
    front.a.chooses("yssaril", "Plague")
    assert (hand(front, front.a), hand(front, front.b)) == (["plague"], ["spy"])
    assert "Plague" not in front.heard()


@pytest.mark.parametrize("passed", [False, True])
def test_transparasteel_plating_silences_those_who_have_passed(passed):
    front = yssaril()
    front.teach(front.a, "transparasteel-plating")
    front.state(front.b).passed = passed
    deal(front, front.a, "spy")
    deal(front, front.b, "sabotage")
    front.a.chooses("component", "Spy", "sol")
    assert front.is_done == passed


def test_spy_net_takes_a_card_once_a_turn():
    front = yssaril()
    deal(front, front.a, "spy", "plague")
    lend(front, front.b, "spy-net")
    front.activate("101", "end")
    front.b.chooses("Play", "Plague")
    assert hand(front, front.b) == ["plague"]
    assert notes.in_hand(front.game, 0, "promissory-notes:spy-net")
    lend(front, front.b, "spy-net")
    with pytest.raises(Refused):
        front.b.does(playing.act, "Play Spy Net")


def test_spy_net_can_be_played_once_it_is_bought_at_the_start_of_a_turn():
    front = yssaril("sol", "yssaril", "xxcha")
    deal(front, front.b, "spy")
    lend(front, front.a, "spy-net")
    front.a.does(playing.act, "Play Spy Net")
    assert (hand(front, front.a), front.topics) == (["spy"], {0: "turn"})


def test_kyver_sees_every_card_before_taking_or_forcing_discards():
    front = yssaril(sets="base,pok")
    give(front, front.a, "leaders:kyver-blade-and-key")
    deal(front, front.b, *CARDS[:2])
    deal(front, front.c, *CARDS[2:])
    front.a.chooses("component", "Kyver")
    front.c.chooses("Uprising")
    front.b.chooses("Plague")
    assert "Uprising" in front.a.heard
    assert "Uprising" not in front.b.heard
    front.a.chooses("take", "discard")
    assert (hand(front, front.a), hand(front, front.b), len(hand(front, front.c))) == (["plague"], ["spy"], 1)


def lend_ability(front, which):
    give(front, front.yssaril, "breakthroughs:deepgloom-executable")
    front.yssaril.does(playing.act, "Deepgloom")
    front.yssaril.chooses(f"Allow {which}: Sol")


def test_deepgloom_lends_stall_tactics_once_and_carries_out_an_agreed_deal():
    front = yssaril("sol", "yssaril", "xxcha", sets="all")
    deal(front, front.a, "spy", "plague")
    front.state(front.a).goods = 1
    lend_ability(front, "Stall Tactics")
    front.a.does(trading.trade, 1, "1 tg", None)
    front.b.chooses("accept")
    assert front.state(front.b).goods == 0  # they are not neighbours
    front.a.chooses("component", "Stall Tactics", "Spy")
    assert (front.state(front.b).goods, front.is_done) == (1, True)
    assert not hooks.has(front.game, 0, "abilities:stall-tactics")


def test_deepgloom_lends_scheming():
    front = yssaril(
        "sol",
        "yssaril",
        "xxcha",
        sets="all",
        picks=("politics", "imperial", "technology", "trade", "warfare", "construction"),
    )
    lend_ability(front, "Scheming")
    front.a.chooses("politics")
    front.play_until("cards")
    assert len(hand(front, front.a)) == 3
    front.a.accepts()
    front.b.chooses("Go on")
    assert len(hand(front, front.a)) == 2


def test_ssruu_copies_an_action_even_from_an_exhausted_agent():
    front = yssaril(sets="base,pok")
    front.game.cards["leaders:ggrocuto-rinn"].exhausted = front.planet("Jord").exhausted = True
    front.a.chooses("component", "Rinn")
    assert (front.planet("Jord").exhausted, front.game.cards[SSRUU].exhausted) == (False, True)
    assert "It is Ssruu that is exhausted" in front.said


def test_ssruu_and_the_agent_that_it_copies_each_add_a_die(rolls):
    front = yssaril(sets="base,pok")
    front.place(front.a, "carrier, infantry", "101")
    front.place(front.b, "infantry", "Wellon")
    front.activate("101", "infantry", "yssaril")
    rolls(1, 1, 10, 1)
    front.b.chooses("yssaril")
    assert front.planet("Wellon").controller == 0


def test_ssruu_copies_the_agent_relic_but_not_an_allys_agent():
    front = yssaril(sets="all")
    front.b.gets("jr-xs455-o")
    ally(front, front.a, front.c)
    assert not hooks.has(front.game, 0, "leaders:ggrocuto-rinn")
    front.a.chooses("component", "JR", "yssaril", "Gain")
    assert [front.game.cards[id].exhausted for id in (SSRUU, "relics:jr-xs455-o")] == [True, False]


def test_ssruu_pays_for_a_secondary_as_jae_mir_kan():
    front = yssaril(
        "sol",
        "yssaril",
        "mahact",
        sets="base,pok",
        picks=("leadership", "imperial", "technology", "trade", "warfare", "politics"),
    )
    front.mark(front.a, "101")
    front.a.chooses("trade", "nobody")
    front.b.chooses("Jae Mir Kan")
    front.c.chooses("decline")
    assert (front.system("101").tokens, front.sheet(front.b)[2], front.state(front.b).commodities) == ([], 2, 3)
    assert front.game.cards[SSRUU].exhausted


def test_one_order_for_ssruu_covers_all_that_it_copies():
    front = yssaril("yssaril", "sol", "xxcha", sets="all")
    give(front, front.b, "leaders:zeu-te")
    front.move(0, lambda game: reactions.set_typed(game, 0, "ssruu", "never"))
    front.activate("101")
    assert front.is_done


@pytest.mark.parametrize("agent", [each for each in AGENTS if each.id != "doctor-carrina"], ids=lambda each: each.id)
def test_every_agent_is_built_so_that_it_can_be_copied(agent):
    """Only `exhausts` finds the card that stands in for an agent."""
    uses = [each for each in ABILITIES.values() if each.face == agent.face and each.is_printed]
    assert all(each.exhausts == agent.face for each in uses)


def test_ssruu_is_what_is_offered_when_it_copies_an_agent_that_is_promised_ahead():
    front = yssaril("yssaril", "deepwrought", "sol", sets="all")
    front.a.does(playing.act, "Doctor Carrina")
    front.a.chooses(next(option for option in front.a.options if option.startswith("Sol") and "no infantry" in option))
    assert "may use **Ssruu** to ignore 1 prerequisite" in front.said
