"""The Ral Nel Consortium."""

import pytest

from rules.commands import playing
from rules.core import action_cards, galaxy, notes, notices, shipyards, units
from rules.core.tactical import cannon
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.holding import give
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

# ruff: noqa: F811


def lizards(first=True):
    front = Front(*(("ral-nel", "hacan") if first else ("hacan", "ral-nel")), "xxcha", sets="all")
    front.site, front.base = (galaxy.planets_in(front.game, front.system(at))[0].id for at in ("101", "102"))
    return front


@pytest.mark.parametrize("typed", [False, True])
def test_a_ship_with_no_capacity_carries_structures_which_land_after_production(typed):
    front = lizards()
    front.place(front.a, "infantry", front.site)
    front.place(front.a, "pds, space dock", front.base)
    front.place(front.a, "cruiser", "102")
    if typed:
        front.a.does(playing.move, "cruiser, pds, space dock to 101")
        front.a.accepts()
    else:
        front.activate("101", "cruiser")
        assert front.suggestion(front.a) == ["Carry nothing"]
        front.a.chooses("pds, space dock")
    assert front.units(front.a, "101") == "1 cruiser, 1 space dock and 1 PDS" and not shipyards.docks(front.game, 0)
    front.a.chooses("space dock", "done")
    assert front.is_done and front.units(front.a, front.site) == "1 infantry and 1 space dock"


def test_structures_take_no_room_from_other_cargo():
    front = lizards()
    front.place(front.a, "carrier, 4 fighters, pds", "102")
    front.activate("101", "carrier", "4 fighters", "ok")
    assert front.units(front.a, "101") == "1 carrier, 4 fighters and 1 PDS"


@pytest.mark.parametrize(
    ("fleet", "technologies", "relic", "dice"),
    [
        ("cruiser, 2 pds", (), False, 0),
        ("3 destroyers, 2 pds", ("pds-ii",), False, 2),
        ("3 destroyers, pds", ("linkship-ii",), False, 3),
        ("destroyer, pds, space dock", (), True, 2),
    ],
)
def test_only_linkships_fire_structures_in_space(fleet, technologies, relic, dice):
    front = lizards(first=False)
    front.teach(front.b, *technologies)
    if relic:
        cards.put(front.game, "relics:lightrail-ordnance", Zone.PLAY, 1)
    front.place(front.b, fleet, "101")
    front.place(front.a, "cruiser", "102")
    assert not cannon.guns(front.game, 1, front.system("102").id, None)
    assert sum(shot.dice for shot in cannon.guns(front.game, 1, front.system("101").id, None)) == dice
    front.activate("101", "cruiser")
    assert (front.topics.get(1) == "cannon") == bool(dice)


def test_survival_instinct_brings_two_ships_from_systems_with_no_token():
    front = lizards(first=False)
    front.place(front.b, "cruiser", "101")
    front.place(front.b, "carrier, 2 destroyers, fighter", "102")
    front.place(front.b, "dreadnought", "201")
    front.mark(front.b, "201")
    front.activate("101")
    front.b.chooses("survival")
    assert len(front.b.options) == 2 and "1 to 2" in refusal(front.b, "carrier, 2 destroyers")
    front.b.chooses("carrier, destroyer", "fighter")
    assert front.units(front.b, "101") == "1 carrier, 1 cruiser, 1 destroyer and 1 fighter"


def test_the_flagship_destroys_a_ship_without_sustain_damage_as_it_retreats_with_its_structure(rolls):
    front = lizards()
    front.place(front.a, "flagship, pds", "101")
    front.place(front.a, "infantry", front.base)
    front.place(front.b, "dreadnought, carrier", "101")
    rolls(1, 1, 1, 1)
    front.activate("101")
    if front.a.asked.topic == "ships":
        front.a.chooses("nothing")
    front.a.chooses("retreat")
    assert len(front.a.options) == 1
    front.a.chooses("carrier")
    assert (front.units(front.b, "101"), front.units(front.a, "102")) == ("1 dreadnought", "1 flagship and 1 PDS")


def test_an_alarum_calls_ground_forces_after_a_round(rolls):
    front = lizards(first=False)
    front.place(front.b, "mech", front.site)
    front.place(front.b, "3 infantry", front.base)
    front.place(front.a, "carrier, infantry", "101")
    rolls(1, 10)
    front.activate("101")
    if front.a.asked.topic == "ships":
        front.a.chooses("nothing")
    front.a.chooses("infantry")
    front.b.chooses("alarum", "2 infantry")
    assert front.units(front.b, front.site) == "1 mech and 2 infantry"


def test_the_permit_moves_a_dock_that_then_produces():
    front = lizards(first=False)
    cards.put(front.game, "promissory-notes:nano-link-permit", Zone.HAND, 0)
    front.place(front.a, "infantry", front.site)
    front.place(front.a, "space dock", front.base)
    front.activate("101", "play", "space dock")
    assert front.topics == {0: "production"} and notes.in_hand(front.game, 1, "promissory-notes:nano-link-permit")


def test_nanomachines_build_repair_or_exchange_a_card():
    def using(*answers):
        front = lizards()
        front.teach(front.a, "nanomachines")
        front.deal(front.a, "action-cards:war-effort")
        front.place(front.a, "dreadnought", "101")
        units.owned(front.game, 0)[0].damaged = True
        front.a.chooses("component", *answers)
        assert front.is_done
        return front

    assert units.owned(using("place a pds", "ok").game, 0, "pds")
    assert not units.owned(using("repair your").game, 0)[0].damaged
    front = using("exchange an", "war effort")
    assert front.zone("action-cards:war-effort") is Zone.DISCARD and len(action_cards.hand(front.game, 0)) == 1


@pytest.mark.parametrize("first", [True, False])
def test_the_agent_gives_away_one_of_the_two_cards_drawn_whoever_holds_it(first):
    front = lizards(first)
    front.game.cards["leaders:kan-kip-rel"].holder = 0
    front.deal(front.a, "action-cards:war-effort")
    front.a.chooses("component", "kan kip")
    assert not any("War Effort" in option for option in front.a.options)
    front.a.accepts()
    assert [len(action_cards.hand(front.game, seat)) for seat in range(3)] == [2, 1, 0]


def test_the_skimmer_catches_others_cards_until_its_owner_passes_and_takes_one():
    front = lizards(first=False)
    cards.put(front.game, "breakthroughs:data-skimmer", Zone.PLAY, 1)
    front.deal(front.a, "action-cards:economic-initiative")
    cards.put(front.game, "action-cards:war-effort", Zone.LAID, at="breakthroughs:data-skimmer").seen_by = None
    front.teach(front.a, "nanomachines")
    front.a.chooses("component", "exchange an", "economic", "end")
    assert not action_cards.discard_pile(front.game) and "Economic Initiative" in str(notices.lines(front.game))
    for card in cards.within(front.game, "strategy-cards", Zone.PLAY):
        card.exhausted = True
    front.b.chooses("pass", "economic")
    assert [card.name for card in action_cards.hand(front.game, 1)] == ["Economic Initiative"]
    assert front.zone("action-cards:war-effort") is Zone.DISCARD and not action_cards.CAUGHT_BY(front.game, 0)


def test_the_hero_plays_on_after_everyone_has_passed():
    front = lizards()
    front.game.cards["leaders:director-nel"].zone = Zone.PLAY
    for card in cards.within(front.game, "strategy-cards", Zone.PLAY):
        card.exhausted = True
    for player in front.players:
        player.chooses("pass")
    front.a.chooses("purge")
    front.a.accepts()
    assert front.topics == {0: "turn"} and sum(front.sheet(front.a)) == 10
    assert len(action_cards.hand(front.game, 0)) == 1 and front.zone("leaders:director-nel") is Zone.PURGED


@pytest.mark.parametrize(("technologies", "dice"), [((), 2), (("linkship-ii",), 3)])
def test_a_galvanized_linkship_fires_first_and_rolls_another_die(rolls, technologies, dice):
    front = lizards(first=False)
    front.teach(front.b, *technologies)
    front.place(front.b, "2 destroyers, pds", "101")
    units.owned(front.game, 1, "destroyer")[1].galvanized = True
    front.place(front.a, "cruiser", "201")
    front.activate("101", "cruiser")
    rolls(*[10] * dice)
    front.b.chooses("fire")
    assert "galvanized destroyer" in front.heard()


def test_skilled_retreat_gives_the_flagship_no_parting_shot(rolls):
    front = lizards()
    front.place(front.a, "flagship", "101")
    front.place(front.b, "carrier", "101")
    front.deal(front.a, "action-cards:skilled-retreat")
    front.activate("101")
    front.a.chooses(next(each for each in front.a.options if "102" in each))
    assert front.is_done and (front.units(front.b, "101"), front.units(front.a, "102")) == ("1 carrier", "1 flagship")


def test_survival_instinct_rolls_for_a_rift(rolls):
    front = Front("hacan", "ral-nel", "xxcha", sets="all", tiles={"102": "41"})
    front.place(front.b, "cruiser", "101")
    front.place(front.b, "destroyer", "102")
    front.activate("101")
    rolls(3)
    front.b.chooses("survival")
    assert not units.owned(front.game, 1, "destroyer")


def test_the_agents_gift_keeps_to_the_hand_limit():
    front = lizards()
    front.deal(front.b, *[f"action-cards:{id}" for id in ("morale-boost", "flank-speed") for _ in range(3)])
    front.deal(front.b, "action-cards:spy")
    front.a.chooses("component", "kan kip")
    front.a.accepts()
    assert front.b.asked
    front.b.accepts()
    assert len(action_cards.hand(front.game, 1)) == 7


def test_ssruu_draws_three_and_gives_one_away_before_scheming_discards():
    front = Front("yssaril", "ral-nel", "xxcha", sets="all")
    give(front, front.a, "leaders:ssruu")
    front.a.chooses("component", "kan kip")
    assert len(front.a.options) == 3 * 2
    front.a.accepts()
    front.a.accepts()
    assert [len(action_cards.hand(front.game, seat)) for seat in range(3)] == [1, 1, 0]
