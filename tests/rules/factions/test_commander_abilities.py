"""Commanders' abilities, each used by a player of another faction through its alliance card."""
# ruff: noqa: F811

import pytest

from rules import Refused
from rules.commands import cardplay, playing
from rules.core import alliance_cards, notes
from rules.core.decks import AGENDAS
from rules.engine import cards
from rules.engine.state import Lasting, Zone
from tests.support.tactics import Front, refusal, rolls  # noqa: F401
from tests.support.technologies import at_full_price


def lent(faction, to=0, **choices):
    front = Front("hacan", "xxcha", "yin", **choices)
    alliance_cards.give(front.game, faction, to)
    return front


def with_a_dock(faction, **choices):
    """Arretze's dock produces 4 units, and the home planets pay 3 resources."""
    front = lent(faction, **choices)
    front.place(front.a, "dock", "Arretze")
    return front


def duel(front, attackers="cruiser", defenders="carrier"):
    front.place(front.a, attackers, "201")
    front.place(front.b, defenders, "101")
    front.activate("101", attackers)


# Arborec


def test_dirzuga_rophal_pays_for_one_unit_before_the_intruder_moves():
    front = lent("arborec", to=1)
    front.place(front.b, "dock", "Starpoint")
    front.place(front.b, "infantry", "New Albion")
    front.activate("202")
    front.b.chooses("produce")
    assert front.b.asked.most == 1
    assert {"Infantry", "Infantry on New Albion", "Cruiser"} <= set(front.b.options)
    front.b.chooses("cruiser")
    front.b.accepts()
    assert front.units(front.b, "202") == "1 cruiser"
    assert "pays for 1 cruiser" in front.heard()


@pytest.mark.parametrize(("holder", "unit"), [(1, "infantry"), (0, "dock")])
def test_dirzuga_rophal_needs_production_and_another_players_activation(holder, unit):
    front = lent("arborec", to=holder)
    front.place(front.players[holder], unit, "Wellon")
    front.activate("101")
    assert "reaction" not in front.topics.values()


# Letnev


def test_farran_gains_a_trade_good_for_each_of_the_holders_sustains(rolls):
    front = lent("barony-of-letnev")
    rolls(10, 10, 10, 10)
    duel(front, "2 dread", "dread, cruiser")
    rolls(10, 10, 1)
    while not front.is_done:
        front.awaited[0].accepts()
    assert (front.state(front.a).goods, front.state(front.b).goods) == (2, 0)


# Saar


def test_rowl_sarrig_places_fighters_and_infantry_at_any_open_dock():
    front = with_a_dock("clan-of-saar")
    front.place(front.a, "dock", "Wellon")
    front.place(front.a, "dock", "Thibah")
    front.place(front.b, "cruiser", "103")
    front.activate("301", "2 fighter, 2 infantry")
    front.a.accepts()
    assert "blockaded" in refusal(front.a, "Thibah")
    front.a.chooses("2 Wellon", "Wellon")
    assert [front.units(front.a, where) for where in ("101", "301", "Wellon", "Arretze")] == [
        "2 fighters",
        "nothing",
        "1 infantry and 1 space dock",
        "1 infantry and 1 space dock",
    ]


def test_rowl_sarrig_sends_infantry_to_a_floating_factory_or_a_planet_under_it():
    front = Front("saar", "xxcha", "yin")
    alliance_cards.give(front.game, "clan-of-saar", 0)
    front.place(front.a, "dock", "301")
    front.place(front.a, "dock, carrier", "101")
    front.place(front.a, "infantry", "Wellon")
    front.activate("301", "2 infantry on Ragh")
    front.a.accepts()
    assert len(front.a.options) == 4
    front.a.chooses("Wellon, 101")
    assert front.units(front.a, "Wellon") == "2 infantry" and "1 infantry" in front.units(front.a, "101")


def test_rowl_sarrig_asks_nothing_with_one_dock():
    front = with_a_dock("clan-of-saar")
    front.activate("301", "2 fighter, 2 infantry")
    front.a.accepts()
    assert front.is_done


# L1Z1X


@pytest.mark.parametrize("holder", [0, 1])
def test_2ram_bombards_through_a_planetary_shield(holder):
    front = lent("l1z1x-mindnet", to=holder)
    front.place(front.a, "dread", "101")
    front.place(front.b, "pds, infantry", "Wellon")
    front.activate("101")
    front.b.chooses("hold")
    assert (front.a.asked.topic == "bombard") == (holder == 0)


# Mentak


def test_sula_mentarion_takes_a_note_of_the_losers_choice_in_private(rolls):
    front = lent("mentak-coalition")
    rolls(10, 1)
    duel(front)
    front.a.chooses("demand")
    front.b.chooses("ceasefire")
    assert notes.in_hand(front.game, 0, "promissory-notes:ceasefire#1")
    assert ["Ceasefire" in player.heard for player in front.players] == [True, True, False]
    assert front.last.seen


def test_support_for_the_throne_from_sula_mentarion_goes_face_up(rolls):
    front = lent("mentak-coalition", to=1)
    rolls(1, 10)
    duel(front)
    front.b.chooses("demand")
    front.a.chooses("support")
    assert front.b.points == 1
    assert "Support for the Throne" in front.said


@pytest.mark.parametrize("dice", [(1, 10), (10, 10)])
def test_sula_mentarion_needs_a_win(rolls, dice):
    front = lent("mentak-coalition")
    rolls(*dice)
    duel(front)
    assert front.is_done


def test_neutrals_have_no_note_to_give(rolls):
    front = lent("mentak-coalition")
    front.place(front.a, "cruiser", "201")
    front.place("neutral", "carrier", "101")
    rolls(10, 1)
    front.activate("101", "cruiser")
    assert front.is_done


# Naalu


@pytest.mark.parametrize(("bought", "made"), [(1, 2), (2, 3), (4, 6)])
def test_the_first_maban_adds_a_free_fighter_to_each_purchase(bought, made):
    front = at_full_price(with_a_dock("naalu-collective"))
    front.place(front.a, "carrier", "301")
    front.activate("301", f"{bought} fighter")
    front.a.accepts()
    assert f"Pay {made - bought} resource" in front.a.asked.text
    front.a.accepts()
    assert front.units(front.a, "301") == f"1 carrier and {made} fighters"


def omega(to=0):
    front = lent("naalu-collective", to, sets="pok, codex3")
    front.place(front.a, "cruiser", "101")
    front.place(front.b, "cruiser", "000")
    return front


@pytest.mark.parametrize("holder", [0, 1])
def test_maban_looks_at_the_notes_of_neighbours_only_on_anyones_turn(holder):
    front = omega(holder)
    front.players[holder].does(playing.act, "M'aban: look at your neighbours' promissory notes")
    heard = front.heard(holder)
    assert f"{('Xxcha', 'Hacan')[holder]}'s Ceasefire" in heard
    assert "Yin's Ceasefire" not in heard
    assert "Ceasefire" not in front.heard(1 - holder)
    assert front.last.seen
    assert front.topics == {0: "turn"}


def test_the_agendas_that_maban_sees_stay_at_the_ends_of_the_deck():
    front = omega()
    for _ in range(2):
        front.a.does(cardplay.play, "M'aban")
        front.a.chooses("top and bottom agendas")
    (top,), (bottom,) = (AGENDAS.within(front.game, zone) for zone in (Zone.TOP, Zone.BOTTOM))
    assert front.a.heard.count(f"On top of the agenda deck you see **{top.name}**") == 2
    assert front.a.heard.count(f"At the bottom of the agenda deck you see **{bottom.name}**") == 2
    assert top.name not in front.b.heard
    assert AGENDAS.draw(front.game) == top.id


def test_maban_cannot_look_while_politics_arranges_the_deck():
    front = lent("naalu-collective", 1, sets="pok, codex3", picks=["politics", "trade", "warfare"])
    front.a.chooses("politics")
    front.play_until("agendas")
    with pytest.raises(Refused):
        front.b.does(playing.act, "top and bottom agendas")


@pytest.mark.parametrize(
    ("faction", "technology", "fit"), [("naalu", "hybrid-crystal-fighter-ii", 4), ("sol", "fighter-ii", 2)]
)
def test_a_loose_hybrid_crystal_fighter_is_half_a_ship(faction, technology, fit):
    front = Front(faction, "xxcha", "yin")
    front.teach(front.a, technology)
    front.place(front.a, "cruiser", "101")
    front.place(front.a, "5 fighter", "201")
    front.activate("101", "5 fighter")
    while not front.is_done:
        front.a.accepts()
    assert front.units(front.a, "101") == f"1 cruiser and {fit} fighters"


# Sardakk


def test_ghom_sekkus_commits_one_from_each_neighbouring_planet_without_a_ship():
    front = lent("sardakk-norr", sets="pok")
    front.place(front.a, "2 infantry, mech", "Starpoint")
    for planet in ("New Albion", "Bereg", "Thibah", "Wellon"):
        front.place(front.a, "2 infantry", planet)
    front.mark(front.a, "212")
    front.activate("101")
    assert sorted(front.a.options) == ["New Albion", "Starpoint"]
    assert "at most 1" in refusal(front.a, "2 Starpoint")
    front.a.chooses("Starpoint, New Albion", "mech")
    assert front.units(front.a, "Wellon") == "1 mech and 3 infantry"
    assert front.units(front.a, "Starpoint") == "2 infantry"


def test_a_planet_sends_only_one_however_many_are_invaded_and_they_fight_as_usual(rolls):
    front = lent("sardakk-norr")
    front.place(front.a, "3 infantry", "Wellon")
    front.place(front.b, "infantry", "New Albion")
    rolls(10, 1)
    front.activate("202", "Wellon")
    assert front.is_done
    assert (front.planet("New Albion").controller, front.units(front.a, "Wellon")) == (0, "2 infantry")


def test_under_a_ceasefire_only_the_active_systems_planets_send_anyone():
    front = lent("sardakk-norr")
    front.place(front.a, "2 infantry", "Wellon")
    front.place(front.a, "2 infantry", "Starpoint")
    front.game.lasting.append(Lasting("promissory-notes:ceasefire", 0, "tactical"))
    front.activate("202")
    assert front.a.options == ["Starpoint"]


@pytest.mark.parametrize(("die", "landed"), [(3, "nothing"), (4, "1 infantry")])
def test_a_ground_force_from_a_gravity_rift_rolls(rolls, die, landed):
    front = lent("sardakk-norr", sets="pok", tiles={"201": "67"})
    front.place(front.a, "infantry", "Cormund")
    front.planet("Wellon").controller = 1
    rolls(die)
    front.activate("101", "Cormund")
    assert (front.units(front.a, "Cormund"), front.units(front.a, "Wellon")) == ("nothing", landed)
    assert front.planet("Wellon").controller == (die == 3)


def test_ghom_sekkus_can_remove_the_custodians_and_must_then_land():
    front = lent("sardakk-norr")
    front.place(front.a, "infantry", "Wellon")
    front.state(front.a).goods = 6
    front.activate("000", "remove")
    front.a.accepts()
    assert (front.a.points, front.units(front.a, "Mecatol"), front.planet("Mecatol").controller) == (1, "1 infantry", 0)


# Winnu


@pytest.mark.parametrize(
    ("system", "start", "hit"),
    [("301", "201", 5), ("000", "201", 5), ("101", "201", 5), ("202", "201", 7), ("307", "205", 7)],
)
def test_rickar_rickani_adds_two_at_home_at_mecatol_and_at_a_legend(rolls, system, start, hit):
    front = lent("winnu", sets="pok", tiles={"101": "65"})
    front.place(front.a, "cruiser", start)
    front.place(front.b, "cruiser", system)
    rolls(10, 10)
    front.activate(system, "cruiser")
    while not front.is_done:
        front.awaited[0].accepts()
    assert f"Hacan (p0): cruiser on {hit}" in front.heard()
    assert "Xxcha (p1): cruiser on 7" in front.heard()


# Yssaril


@pytest.mark.parametrize(
    ("kind", "card"),
    [("action cards", "Direct Hit"), ("promissory", "Hacan's Ceasefire"), ("secret", "Cut Supply Lines")],
)
def test_so_ata_shows_one_kind_of_card_to_its_holder_alone(kind, card):
    front = lent("yssaril-tribes", to=1)
    front.deal(front.a, "action-cards:direct-hit", "objectives:cut-supply-lines")
    front.place(front.b, "infantry", "Wellon")
    front.activate("101")
    front.b.chooses(kind)
    private = [news for news in front.last.news if news.to]
    assert {news.to for news in private} == {(1,)}
    seen = "".join(news.text for news in private)
    assert [name for name in ("Direct Hit", "Hacan's Ceasefire", "Cut Supply Lines") if name in seen] == [card]
    assert card not in front.said
    assert front.last.seen
    assert front.is_done


@pytest.mark.clause("alliance.19")
@pytest.mark.parametrize("faction", ["yssaril-tribes", "arborec"])
def test_an_allys_activation_sets_off_no_commander(faction):
    front = lent(faction, to=1)
    front.state(front.a).ally, front.state(front.b).ally = 1, 0
    front.place(front.b, "dock", "Wellon")
    front.activate("101")
    assert front.topics == {1: "join"}


# Argent


def test_trrakan_aun_zulok_adds_a_die_to_a_barrage_but_not_to_combat(rolls):
    front = lent("argent-flight")
    rolls(1, 1, 9, 10, 1)
    duel(front, "destroyer", "carrier, fighter")
    assert front.units(front.b, "101") == "nothing"


def test_a_split_bombardment_has_one_extra_die_at_the_target_chosen(rolls):
    front = lent("argent-flight")
    front.place(front.a, "2 dread", "202")
    for planet in ("New Albion", "Starpoint"):
        front.place(front.b, "3 infantry", planet)
    front.activate("202", "split", "New Albion", "Starpoint")
    rolls(10, 10, 10)
    front.a.chooses("Starpoint")
    assert [front.units(front.b, planet) for planet in ("New Albion", "Starpoint")] == ["2 infantry", "1 infantry"]


# Empyrean


@pytest.mark.parametrize(("moved", "tokens"), [("cruiser", [2, 0]), ("nothing", [1, 2, 0])])
def test_xuange_takes_back_a_token_when_ships_move_in(moved, tokens):
    front = lent("empyrean", to=1)
    front.place(front.a, "cruiser", "201")
    front.mark(front.b, "101")
    front.mark(front.c, "101")
    front.activate("101", moved)
    assert front.system("101").tokens == tokens


def test_xuange_answers_a_retreat_but_not_its_holders_own_move(rolls):
    front = lent("empyrean")
    front.place(front.b, "destroyer", "102")
    front.mark(front.a, "102")
    duel(front)
    rolls(1, 1)
    front.b.chooses("retreat")
    assert (front.system("101").tokens, front.system("102").tokens) == ([0], [1])


# Mahact


def test_il_na_viroset_returns_both_tokens_and_only_a_note_answers():
    front = lent("mahact-gene-sorcerers")
    alliance_cards.give(front.game, "yssaril-tribes", 1)
    support = cards.put(front.game, "promissory-notes:support-for-the-throne#1", Zone.PLAY, 0).id
    front.place(front.a, "cruiser", "201")
    front.place(front.b, "pds", "Wellon")
    front.mark(front.a, "101")
    front.activate("101")
    assert (front.system("101").tokens, front.state(front.a).tactic) == ([], 2)
    assert notes.in_hand(front.game, 1, support)
    assert front.is_done


def test_il_na_viroset_leaves_other_activations_and_other_players_alone():
    front = lent("mahact-gene-sorcerers")
    front.activate("101")
    assert front.system("101").tokens == [0]
    front.a.chooses("end")
    front.mark(front.b, "101")
    front.b.chooses("tactical")
    assert "already has your command token" in refusal(front.b, "101")


# Titans


@pytest.mark.parametrize(("built", "gained"), [("cruiser", 1), ("nothing", 0)])
def test_tungstantus_gains_a_trade_good_if_anything_is_produced(built, gained):
    front = with_a_dock("titans-of-ul")
    front.activate("301", built)
    while not front.is_done:
        front.a.accepts()
    assert front.state(front.a).goods == gained


def test_the_trade_good_from_tungstantus_can_pay_for_that_production():
    front = at_full_price(with_a_dock("titans-of-ul"))
    front.activate("301")
    assert "costs 4" in refusal(front.a, "dreadnought")
    front.a.chooses("Spend Tungstantus's trade good on this", "dreadnought")
    while not front.is_done:
        front.a.accepts()
    assert (front.units(front.a, "301"), front.state(front.a).goods, front.game.lasting) == ("1 dreadnought", 0, [])


# Cabal


def test_that_which_molds_flesh_buys_two_more_outside_the_limit():
    front = at_full_price(with_a_dock("vuilraith-cabal"))
    front.activate("301", "4 infantry")
    assert front.a.asked.most == 2
    front.a.chooses("2 fighter")
    while not front.is_done:
        front.a.accepts()
    assert (front.units(front.a, "301"), front.units(front.a, "Arretze")) == (
        "2 fighters",
        "4 infantry and 1 space dock",
    )
    assert "with Hercant and Arretze" in front.heard()


def test_a_unit_that_a_card_grants_is_no_use_of_production():
    front = lent("arborec", to=1)
    for faction in ("titans-of-ul", "vuilraith-cabal"):
        alliance_cards.give(front.game, faction, 1)
    front.place(front.b, "dock", "Wellon")
    front.activate("101")
    front.b.chooses("produce", "fighter")
    assert front.b.asked.topic == "payment"
    front.b.accepts()
    assert front.state(front.b).goods == 0


# Crimson


@pytest.mark.clause("liberation.17")
@pytest.mark.parametrize("ids", [["ahk-siever"], ["unknown-wistful-soul"], ["ahk-siever", "unknown-wistful-soul"]])
def test_an_onlooker_gains_or_converts_once_for_each_combat_and_holds_nobody_up(rolls, ids):
    front = Front("hacan", "xxcha", "yin")
    for id in ids:
        cards.put(front.game, f"leaders:{id}", Zone.PLAY, 2)
    front.place(front.a, "infantry", "201")
    front.place(front.b, "infantry", "Wellon")
    rolls(10, 1)
    duel(front, "carrier")
    front.a.chooses("infantry")
    assert (front.state(front.c).commodities, front.c.asked) == (1, None)
    rolls(10, 1)
    front.a.chooses("infantry")
    assert front.topics == {0: "end", 2: "commodity"}
    front.c.chooses("turn")
    assert (front.state(front.c).commodities, front.state(front.c).goods, front.c.asked) == (0, 1, None)


def test_ahk_siever_works_from_an_alliance_card_against_neutrals(rolls):
    front = lent("crimson-rebellion")
    front.state(front.a).commodities = 1
    front.place(front.a, "cruiser", "201")
    front.place("neutral", "carrier", "101")
    rolls(10, 1)
    front.activate("101", "cruiser", "gain")
    assert front.state(front.a).commodities == 2


# Last Bastion


@pytest.mark.parametrize("holder", [0, 2])
def test_nip_and_tuck_keeps_sabotage_off_its_holders_cards(holder):
    front = lent("last-bastion", to=holder)
    front.deal(front.a, "action-cards:industrial-initiative")
    front.deal(front.b, "action-cards:sabotage")
    front.a.does(cardplay.play, "industrial initiative")
    assert (front.b.asked is None) == (holder == 0)


# Ral Nel


def retreating(defenders):
    front = lent("ral-nel-consortium", to=1)
    front.place(front.b, "infantry", "Vefut")
    duel(front, "cruiser", defenders)
    front.b.chooses("retreat")
    return front


def test_watchful_ojz_sends_two_ships_anywhere_before_the_dice_and_the_rest_follow_the_retreat(rolls):
    front = retreating("carrier, 2 cruiser, 2 fighter")
    assert "must be 1 to 2" in refusal(front.b, "carrier, 2 cruiser")
    front.b.chooses("carrier, cruiser", "106")
    rolls(1, 1, 1)
    front.b.chooses("1 fighter")
    front.play_until("end")
    assert (front.units(front.b, "106"), front.system("106").tokens) == ("1 carrier, 1 cruiser and 1 fighter", [1])
    assert front.units(front.b, "101") == "nothing"


def test_if_watchful_ojz_takes_every_ship_the_combat_ends_unfought(rolls):
    front = retreating("2 cruiser")
    front.b.chooses("2 cruiser", "106")
    assert front.units(front.b, "106") == "2 cruisers"
    assert front.is_done
