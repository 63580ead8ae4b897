"""The Nekro Virus. Propagation and companion predictions are tested with technology and agendas."""

# ruff: noqa: F811

import pytest

from rules import Refused
from rules.cards.objectives import holdings
from rules.commands import cardplay
from rules.core import adjacency, alliance_cards, assimilation, decks, notices, technology, units
from rules.core.assimilation import MAY_ASSIMILATE, Token
from rules.engine import cards, hooks
from rules.engine.hooks import Layer
from rules.engine.state import Zone
from tests.support.holding import call_a_vote, hand, sit
from tests.support.tactics import Front, refusal, rolls  # noqa: F401

AGENT, COMMANDER, HERO = "leaders:nekro-malleon", "leaders:nekro-acidos", "leaders:unit-dsgn-flayesh"
X, Y = "technologies:valefar-assimilator-x", "technologies:valefar-assimilator-y"
ANTIVIRUS = "promissory-notes:antivirus"


def virus(victim="hacan", **choices):
    """Nekro is to move. Hacan starts with Antimass Deflectors and Sarween Tools."""
    return Front("nekro", victim, "yin", keeps=["antimass-deflectors"], **choices)


def raid(front, rolls, ships="1 cruiser"):
    """A cruiser of Nekro's destroys one ship, and is missed."""
    front.place(front.a, "1 cruiser", "105")
    front.place(front.b, ships, "209")
    rolls(10, *[1] * int(ships[0]))
    front.activate("209", "1 cruiser")


def owns(front, id):
    return technology.owns(front.game, 0, f"technologies:{id}")


def copy(front, card, id, victim=1):
    assimilation.copy(front.game, front.game.cards[card], Token(f"technologies:{id}", victim))


def always(monkeypatch, value, result):
    monkeypatch.setitem(value.modifiers, "core:relics", [(Layer.FORBID, lambda *_: result)])


def test_singularity_takes_one_technology_a_combat(rolls):
    front = virus()
    raid(front, rolls, "2 cruiser")
    assert front.a.options == ["Antimass Deflectors", "Sarween Tools"]
    rolls(10, 1)
    front.a.chooses("sarween")
    assert owns(front, "sarween-tools") and not owns(front, "antimass-deflectors") and front.is_done


def test_singularity_works_again_on_the_ground_and_a_sole_gain_is_not_asked_about(rolls):
    front = virus()
    front.place(front.a, "1 carrier, 1 infantry", "201")
    front.place(front.b, "1 cruiser", "101")
    front.place(front.b, "1 infantry", "Wellon")
    rolls(10, 1, 10, 1)
    front.activate("101", "1 carrier", "1 infantry", "sarween", "1 infantry")
    assert owns(front, "antimass-deflectors")


def test_bombardment_is_no_part_of_a_combat(rolls):
    front = virus()
    front.place(front.a, "1 dreadnought", "201")
    front.place(front.b, "1 infantry", "Wellon")
    rolls(10)
    front.activate("101", "1 dreadnought", "wellon")
    assert front.is_done and not owns(front, "sarween-tools")


def test_an_assimilator_has_the_copied_text_and_is_what_exhausts(rolls):
    front = virus("creuss", sets="codex1")
    front.teach(front.b, "wormhole-generator-codex1")
    raid(front, rolls)
    front.a.chooses("wormhole generator")
    assert not owns(front, "wormhole-generator-codex1")
    assert "Nekro (p0) has assimilated Wormhole Generator Ω (X)." in notices.lines(front.game)
    front.a.chooses("end")
    for player in (front.b, front.c):
        player.chooses("tactical", "104", "end")
    front.a.chooses("component", "wormhole generator", "102", "alpha")
    assert front.system("102").wormholes == ["alpha"] and front.game.cards[X].exhausted
    assert not cards.held_copy(front.game, 1, "technologies:wormhole-generator-codex1").exhausted


def test_a_copied_upgrade_covers_the_unit_and_must_replace_one_of_its_type(rolls):
    front = virus("sol")
    front.teach(front.b, "spec-ops-ii", "advanced-carrier-ii")
    copy(front, Y, "letani-warrior-ii", 2)
    raid(front, rolls)
    copies = sorted(label for label in front.a.options if "with" in label)
    assert copies == ["Advanced Carrier II, with X", "Spec Ops II, with Y (in place of Letani Warrior II)"]
    front.a.chooses("spec ops ii")
    assert units.stats(front.game, 0, "infantry").id == "spec-ops-ii"
    front.teach(front.a, "infantry-ii")
    assert holdings.unit_upgrades(front.game, 0) == 1 == holdings.faction_technologies(front.game, 0)


@pytest.mark.parametrize(
    ("token", "lost"), [("X", ["war-sun"]), ("Y", ["space-dock"])], ids=["war sun", "floating factory"]
)
def test_moving_a_token_loses_the_units_that_needed_it(rolls, token, lost):
    front = virus("creuss")
    front.teach(front.b, "wormhole-generator")
    copy(front, X, "prototype-war-sun-ii", 2)
    copy(front, Y, "floating-factory-ii", 2)
    front.place(front.a, "1 war sun, 1 space dock", "205")
    raid(front, rolls)
    front.a.chooses(f"wormhole generator with {token}")
    left = {unit.model for unit in units.at(front.game, front.system("205").id)}
    assert left == {"war-sun", "space-dock"} - set(lost)


def test_a_floating_factory_that_is_lost_lands_on_a_planet_there(rolls):
    front = virus("creuss")
    front.teach(front.b, "wormhole-generator")
    copy(front, X, "floating-factory-ii", 2)
    copy(front, Y, "production-biomes", 2)
    front.place(front.a, "1 space dock", "101")
    front.place(front.a, "1 infantry", "Wellon")
    raid(front, rolls)
    front.a.chooses("wormhole generator with X")
    assert front.units(front.a, "Wellon") == "1 infantry and 1 space dock"


def test_a_lost_floating_factory_lands_on_the_planet_that_its_owner_chooses(rolls):
    front = virus("creuss")
    front.teach(front.b, "wormhole-generator")
    copy(front, X, "floating-factory-ii", 2)
    copy(front, Y, "production-biomes", 2)
    front.place(front.a, "1 space dock", "203")
    for planet in ("Tequ'ran", "Torkan"):
        front.place(front.a, "1 infantry", planet)
    raid(front, rolls)
    front.a.chooses("wormhole generator with X", "Torkan")
    assert (front.units(front.a, "Torkan"), front.units(front.a, "203")) == ("1 infantry and 1 space dock", "nothing")


@pytest.mark.parametrize("forbidden", [True, False], ids=["forbidden", "no assimilators"])
def test_without_tokens_only_other_technologies_are_taken(rolls, monkeypatch, forbidden):
    always(monkeypatch, MAY_ASSIMILATE, not forbidden)
    front = virus()
    for letter in "" if forbidden else "xy":
        cards.to_deck(front.game, f"technologies:valefar-assimilator-{letter}")
    front.teach(front.b, "production-biomes")
    raid(front, rolls)
    assert front.a.options == ["Antimass Deflectors", "Sarween Tools"]


def test_nip_and_tuck_keeps_every_token_off_its_holder_and_says_why(rolls):
    front = virus(sets="pok, te")
    cards.put(front.game, "breakthroughs:valefar-assimilator-z", Zone.PLAY, 0)
    alliance_cards.give(front.game, "last-bastion", 1)
    front.teach(front.b, "production-biomes")
    raid(front, rolls)
    assert front.a.options == ["Antimass Deflectors", "Sarween Tools"]
    for barred in ("production biomes", "wrath of kenara"):
        assert "Nip and Tuck keeps your tokens off" in refusal(front.a, barred)


def test_z_gives_the_flagship_another_flagships_text(rolls):
    front = virus("creuss", sets="te")
    cards.put(front.game, "breakthroughs:valefar-assimilator-z", Zone.PLAY, 0)
    front.place(front.a, "1 flagship", "205")
    raid(front, rolls)
    front.a.chooses("hil colish")
    assert front.system("307").id in adjacency.adjacent(front.game, front.system("205").id)
    assert hooks.has(front.game, 0, "units:the-alastor") and not owns(front, "gravity-drive")


def test_antivirus_protects_its_holder_until_they_activate_a_system_of_nekros(rolls):
    front = virus()
    cards.put(front.game, ANTIVIRUS, Zone.HAND, 1)
    raid(front, rolls)
    front.b.chooses("play antivirus")
    assert front.is_done and front.zone(ANTIVIRUS) is Zone.PLAY
    front.a.chooses("end")
    front.b.chooses("tactical", "209")
    assert (front.zone(ANTIVIRUS), front.game.cards[ANTIVIRUS].holder) == (Zone.HAND, 0)


@pytest.mark.parametrize("prediction", ["for", "against"])
def test_a_right_prediction_takes_a_technology_of_a_voter(prediction):
    front = virus()
    front.game.custodians = False
    front.leave_only(decks.AGENDAS, "regulated-conscription", "shared-research")
    front.end_action_phase()
    front.play_until("prediction")
    front.a.chooses(prediction)
    front.b.votes("for", 1)
    front.c.chooses("abstain")
    if prediction == "for":
        assert front.a.options == ["Antimass Deflectors", "Sarween Tools"] and not front.a.asked.exits
        front.a.chooses("antimass")
    assert owns(front, "antimass-deflectors") == (prediction == "for")


def test_a_right_prediction_says_so_when_there_is_nothing_to_take():
    front = virus()
    front.teach(front.a, "antimass-deflectors", "sarween-tools")
    sit(front, "regulated-conscription")
    front.a.chooses("for")
    front.b.votes("for", 1)
    front.c.chooses("abstain")
    assert "There is no technology that Nekro (p0) can take" in front.heard()


def test_there_is_no_prediction_outside_the_agenda_phase():
    front = virus()
    call_a_vote(front, "regulated-conscription")
    assert "prediction" not in front.topics.values() and 1 in front.topics


def test_the_alastors_ground_forces_fight_in_space_and_outlast_it(rolls):
    front = Front("hacan", "nekro", "yin")
    front.place(front.a, "2 cruiser", "201")
    front.place(front.b, "1 flagship, 1 infantry", "101")
    front.place(front.b, "3 infantry", "Wellon")
    front.activate("101", "2 cruiser")
    rolls(7, 7, 1, 1, 1, 1, 1)
    front.b.chooses("2 infantry on wellon, 1 infantry in 101")
    rolls(1, 1, 8, 8)
    front.b.chooses("1 lose flagship, 1 lose infantry on wellon")
    assert "Nekro (p1) wins the space combat" in front.said
    assert (front.units(front.b, "101"), front.units(front.b, "Wellon")) == ("nothing", "2 infantry")
    assert not units.ships(front.game, front.system("101").id)


def test_ground_forces_that_the_alastor_leaves_behind_in_a_retreat_stop_fighting(rolls):
    front = Front("hacan", "nekro", "yin")
    front.place(front.a, "1 cruiser", "201")
    front.place(front.b, "1 flagship", "101")
    front.place(front.b, "1 infantry", "Wellon")
    front.place(front.b, "1 infantry", "Vefut")
    front.activate("101", "1 cruiser")
    rolls(1, 1, 1, 1)
    front.b.chooses("1 infantry", "announce a retreat", "nothing")
    assert "Hacan (p0) wins" in front.said and front.units(front.b, "Wellon") == "1 infantry"


@pytest.mark.parametrize(("victim", "needs"), [(1, 4), (2, 6)])
def test_mordred_hits_harder_against_a_player_with_a_token(rolls, victim, needs):
    front = virus(sets="pok")
    copy(front, X, "production-biomes", victim)
    copy(front, Y, "quantum-datahub-node", victim)
    front.place(front.a, "1 carrier, 1 mech", "201")
    front.place(front.b, "1 infantry", "Wellon")
    rolls(10, 1)
    front.activate("101", "1 carrier", "1 mech", "1 mech")
    assert f"mech on {needs}" in front.heard()


@pytest.mark.parametrize(("price", "sheet"), [("tactic", (2, 3, 2)), ("strategy", (3, 3, 1)), ("sabotage", (3, 3, 2))])
def test_the_agent_sells_two_trade_goods_on_any_turn(price, sheet):
    front = virus(sets="pok")
    cards.put(front.game, AGENT, Zone.PLAY, 2)
    front.deal(front.b, "action-cards:sabotage")
    front.c.does(cardplay.play, "nekro malleon")
    front.c.chooses("hacan")
    front.b.chooses(price)
    assert (front.state(front.b).goods, front.sheet(front.b)) == (2, sheet)
    assert bool(hand(front, front.b)) == (price != "sabotage") and front.topics == {0: "turn"}
    with pytest.raises(Refused, match="exhausted"):
        front.c.does(cardplay.play, "nekro malleon")


@pytest.mark.parametrize("taken", ["sarween tools", "production biomes"])
def test_the_third_technology_unlocks_the_commander_and_draws_nothing(rolls, taken):
    front = virus(sets="pok")
    front.teach(front.a, "plasma-scoring")
    front.teach(front.b, "production-biomes")
    raid(front, rolls)
    assert front.zone(COMMANDER) is Zone.LOCKED  # idle assimilators do not count
    front.a.chooses(taken)
    assert front.zone(COMMANDER) is Zone.PLAY and not hand(front, front.a)


@pytest.mark.parametrize(("taken", "cards_drawn"), [("sarween tools", 1), ("production biomes", 0)])
def test_the_commander_draws_for_a_gain_but_not_for_a_token(rolls, taken, cards_drawn):
    front = virus(sets="pok")
    front.game.cards[COMMANDER].zone = Zone.PLAY
    front.teach(front.b, "production-biomes")
    raid(front, rolls)
    front.a.chooses(taken)
    assert len(hand(front, front.a)) == cards_drawn


def test_the_hero_and_the_commander_work_for_any_holder():
    front = Front("hacan", "sol", "yin", sets="pok")
    cards.put(front.game, HERO, Zone.PLAY, 0)
    alliance_cards.give(front.game, "nekro-virus", 0)
    front.place(front.a, "1 cruiser", "101")
    front.place(front.b, "2 infantry, 1 pds", "Wellon")
    front.a.chooses("component", "devour")
    assert "no unit in its system" in refusal(front.a, "thibah")
    front.a.chooses("wellon")
    assert "Gravity Drive" not in front.a.options
    front.a.chooses("integrated economy")
    assert front.units(front.b, "Wellon") == "nothing" and front.state(front.a).goods == 3
    assert owns(front, "integrated-economy") and len(hand(front, front.a)) == 1 and front.zone(HERO) is Zone.PURGED


def test_the_second_assimilator_takes_another_faction_technology(rolls):
    front = virus()
    front.teach(front.a, "antimass-deflectors", "sarween-tools")
    front.teach(front.b, "production-biomes", "quantum-datahub-node")
    copy(front, X, "production-biomes")
    raid(front, rolls)
    front.a.chooses(next(option for option in front.a.options if "Datahub" in option and "Y" in option))
    assert assimilation.copied(front.game, front.game.cards[Y]).id == "quantum-datahub-node"


def test_the_second_assimilator_copies_too(rolls):
    front = virus("creuss")
    front.teach(front.b, "wormhole-generator")
    copy(front, X, "production-biomes", 2)
    raid(front, rolls)
    front.a.chooses("wormhole generator with Y")
    assert assimilation.copied(front.game, front.game.cards[Y]).name == "Wormhole Generator"
