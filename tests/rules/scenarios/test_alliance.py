# ruff: noqa: F811
import pytest

from rules.commands import trading
from rules.core import goods, limits, planets, scoring, strategy, structures
from rules.core.bonuses import BONUSES
from rules.core.phases import EndPhase
from rules.core.tokens import GainTokens
from rules.engine import answers, cards, hooks
from rules.engine.frames import Enter
from rules.engine.state import Phase, Zone
from tests.support.liberation import Liberation
from tests.support.tactics import refusal, rolls  # noqa: F401

clause = pytest.mark.clause


@pytest.fixture
def table():
    return Liberation()


def beside(table, sol="carrier, 2 infantry", xxcha="cruiser", where="103"):
    """Both allies are in 103, next to Vorhal at 104."""
    table.place(table.sol, sol, where)
    table.place(table.xxcha, xxcha, where)


@clause("alliance.1", "alliance.2", "alliance.3", "liberation.3")
def test_the_allies_share_their_commanders_from_the_start():
    table = Liberation(bare=False)
    purged = [table.zone(cards.own_copy("promissory-notes:alliance", seat)) is Zone.PURGED for seat in range(6)]
    assert purged == [True, False, True, False, False, False]
    for commander in ("leaders:claire-gibson", "leaders:elder-qanoj"):
        assert table.zone(commander) is Zone.PLAY
        assert [seat for seat in range(6) if hooks.has(table.game, seat, commander)] == [0, 2]


@clause("alliance.4")
def test_commodities_stay_commodities_between_allies_up_to_the_cap(table):
    beside(table)
    table.state(table.sol).commodities, table.state(table.xxcha).commodities = 3, 2
    table.sol.does(trading.trade, table.xxcha.seat, "3 commodities", None)
    table.xxcha.chooses("accept")
    assert (table.state(table.xxcha).commodities, table.state(table.xxcha).goods) == (4, 0)


@clause("alliance.5")
def test_an_allys_support_stays_in_hand_and_is_worth_nothing(table):
    beside(table)
    table.sol.does(trading.trade, table.xxcha.seat, "support", None)
    table.xxcha.chooses("accept")
    note = table.game.cards["promissory-notes:support-for-the-throne"]
    assert (note.zone, note.holder, table.xxcha.points) == (Zone.HAND, table.xxcha.seat, 0)


@clause("alliance.5", "alliance.19")
@pytest.mark.parametrize(("holder", "offered"), [("xxcha", False), ("nomad", True)])
def test_an_allys_ceasefire_is_never_offered(table, holder, offered):
    holder = getattr(table, holder)
    cards.put(table.game, "promissory-notes:ceasefire", Zone.HAND, holder.seat)
    table.place(holder, "infantry", "Vorhal")
    table.state(table.xxcha).tactic = 0
    table.sol.chooses("tactical", "104")
    assert bool(holder.asked) == offered


@clause("alliance.6", "alliance.14")
def test_ships_cross_and_share_an_allys_system_in_peace(table):
    table.place(table.sol, "cruiser", "102")
    table.place(table.xxcha, "cruiser", "103")
    table.place(table.xxcha, "cruiser", "104")
    table.sol.chooses("tactical", "104")
    table.xxcha.chooses("no")
    table.sol.chooses("cruiser")
    assert (table.units(table.sol, "104"), table.units(table.xxcha, "104")) == ("1 cruiser", "1 cruiser")
    assert "combat" not in table.said and table.sol.asked.topic == "end"


@clause("alliance.7", "alliance.17", "alliance.20")
@pytest.mark.parametrize("garrison", ["infantry, pds", "pds"])
def test_landing_on_an_allys_planet_draws_no_fire_and_takes_nothing(table, garrison):
    table.place(table.sol, "carrier, dreadnought, infantry", "103")
    table.place(table.xxcha, garrison, "Vorhal")
    table.state(table.xxcha).tactic = 0
    table.sol.chooses("tactical", "104", "carrier, dread", "infantry", "infantry")
    assert table.units(table.sol, "Vorhal") == "1 infantry" and "PDS" in table.units(table.xxcha, "Vorhal")
    assert table.planet("Vorhal").controller == table.xxcha.seat and "🎲" not in table.heard()


@clause("alliance.8")
@pytest.mark.parametrize(("holder", "asks"), [("sol", False), ("xxcha", True)])
def test_planets_change_hands_at_redistribution_without_being_gained(table, holder, asks):
    table.place(getattr(table, holder), "infantry", "Vorhal")
    table.place(table.xxcha if holder == "sol" else table.sol, "infantry", "Vorhal")
    table.place(table.sol, "infantry", "Thibah")
    table.sol.does(answers.begin, [GainTokens(0, 0, redistribute=True)])
    table.sol.accepts()
    assert table.sol.options == ["Ask for Vorhal" if asks else "Give Vorhal"]
    table.sol.chooses("Vorhal")
    if asks:
        assert table.planet("Vorhal").controller == table.xxcha.seat
        table.xxcha.chooses("agree")
    assert table.planet("Vorhal").controller == (table.sol if asks else table.xxcha).seat
    assert not table.planet("Vorhal").exhausted and "takes" not in table.said


@clause("alliance.9")
def test_a_joint_action_moves_invades_and_produces_for_both_in_one_turn(table):
    beside(table, xxcha="carrier, infantry")
    table.place(table.nomad, "pds", "Vorhal")
    table.game.units = {id: unit for id, unit in table.game.units.items() if unit.model != "pds"}
    table.sol.chooses("tactical", "104")
    table.xxcha.chooses("join")
    table.sol.chooses("carrier", "2 infantry")
    table.xxcha.chooses("carrier", "infantry", "infantry")
    assert table.planet("Vorhal").controller == table.nomad.seat
    table.sol.chooses("2 infantry", "Xxcha")
    assert table.planet("Vorhal").controller == table.xxcha.seat
    assert sorted(table.system("104").tokens) == [0, 2] and table.sheet(table.xxcha)[0] == 2
    assert table.topics == {"federation-of-sol": "end"}


@clause("alliance.9")
def test_the_ally_who_joins_produces_too(table):
    table.place(table.xxcha, "space dock", "Vorhal")
    table.sol.chooses("tactical", "104")
    table.xxcha.chooses("join", "2 infantry", "ok")
    assert table.units(table.xxcha, "Vorhal") == "2 infantry and 1 space dock"


@clause("alliance.9")
@pytest.mark.parametrize("obstacle", ["passed", "token", "no tactic token", "out of reach"])
def test_an_ally_who_cannot_join_is_not_asked(table, obstacle):
    table.place(table.xxcha, "cruiser", "301" if obstacle == "out of reach" else "103")
    table.state(table.xxcha).passed = obstacle == "passed"
    table.state(table.xxcha).tactic = int(obstacle != "no tactic token")
    table.system("104").tokens += [table.xxcha.seat] * (obstacle == "token")
    table.sol.chooses("tactical", "104")
    assert table.topics == {"federation-of-sol": "end"}


@clause("alliance.10", "alliance.18")
def test_an_allys_infantry_is_carried_and_landed_with_leave(table):
    table.place(table.sol, "carrier", "103")
    table.place(table.xxcha, "infantry", "103")
    table.place(table.nomad, "infantry", "Vorhal")
    table.game.units = {id: unit for id, unit in table.game.units.items() if unit.planet != "vorhal"}
    table.sol.chooses("tactical", "104", "carrier", "xxcha infantry")
    assert table.xxcha.asked.text == "Your ally asks to carry your 1 infantry."
    table.xxcha.chooses("allow it")
    assert table.units(table.xxcha, "104") == "1 infantry"  # Sol's capacity supports it
    table.sol.chooses("infantry")
    table.xxcha.chooses("allow it")
    assert table.units(table.xxcha, "Vorhal") == "1 infantry" and table.planet("Vorhal").controller == table.sol.seat


@clause("alliance.10")
def test_a_refusal_leaves_the_allys_units_where_they_are(table):
    table.place(table.sol, "carrier", "101")
    table.place(table.xxcha, "infantry", "Thibah")
    table.sol.chooses("tactical", "102", "carrier", "infantry")
    table.xxcha.chooses("refuse")
    assert (table.units(table.sol, "102"), table.units(table.xxcha, "Thibah")) == ("1 carrier", "1 infantry")


@clause("alliance.11", "alliance.12")
def test_allies_pool_their_hits_and_the_active_one_assigns_those_against_them(table, rolls):
    beside(table, sol="cruiser")
    table.place(table.nomad, "2 cruisers", "104")
    table.sol.chooses("tactical", "104")
    table.xxcha.chooses("join")
    table.sol.chooses("cruiser")
    rolls(9, 9, 9, 1)
    table.xxcha.chooses("cruiser")
    assert table.sol.options == ["Lose Sol cruiser", "Lose Xxcha cruiser"]
    table.sol.chooses("Xxcha cruiser")
    assert [table.units(each, "104") for each in (table.sol, table.xxcha, table.nomad)] == [
        "1 cruiser",
        "nothing",
        "nothing",
    ]


def defend(rolls, *dice):
    table = Liberation("nomad")
    beside(table, sol="cruiser", where="104")
    table.place(table.nomad, "cruiser", "103")
    table.state(table.nomad).tactic = 1
    rolls(*dice)
    return table


@clause("alliance.12", "alliance.13")
@pytest.mark.parametrize(("agrees", "lost"), [(True, "xxcha"), (False, "sol")])
def test_defenders_agree_on_their_hits_or_the_attacker_assigns_them(rolls, agrees, lost):
    table = defend(rolls, 9, 9, 1)
    table.nomad.chooses("tactical", "104", "cruiser")
    table.sol.chooses("Xxcha cruiser")
    assert "1 × Lose Xxcha cruiser" in table.xxcha.asked.text
    table.xxcha.chooses("agree" if agrees else "let")
    if not agrees:
        table.nomad.chooses("Sol cruiser")
    assert [name for name in ("sol", "xxcha") if table.units(getattr(table, name), "104") == "nothing"] == [lost]


@clause("alliance.11")
def test_allies_retreat_together_to_a_planet_of_either(rolls):
    table = defend(rolls, 1, 1, 1)
    table.place(table.xxcha, "infantry", "Mellon")
    table.nomad.chooses("tactical", "104", "cruiser")
    table.sol.chooses("retreat")
    assert [table.units(each, "207") for each in (table.sol, table.xxcha)] == ["1 cruiser", "1 cruiser"]
    assert sorted(table.system("207").tokens) == [0, 2]


@clause("alliance.11", "alliance.13")
def test_an_allys_cannon_fires_for_the_active_player_and_enemy_fire_can_fall_on_either(table, rolls):
    table.place(table.sol, "cruiser", "103")
    table.place(table.nomad, "cruiser", "104")
    table.place(table.xxcha, "pds", "Vorhal")
    table.state(table.xxcha).tactic = 0
    table.sol.chooses("tactical", "104", "cruiser")
    assert table.xxcha.options == ["Fire at Nomad (p3)"]
    rolls(6)
    table.xxcha.chooses("fire")
    assert table.units(table.nomad, "104") == "nothing"


@clause("alliance.15")
def test_an_allys_planet_takes_your_structure_but_pays_and_scores_nothing(table):
    table.place(table.xxcha, "space dock", "Vorhal")
    sites = {option.label: option.why_not for option in structures.options(table.game, table.sol.seat)}
    assert sites["PDS on Vorhal"] is None and sites["Space dock on Vorhal"] == "a planet holds at most 1."
    assert [each.name for each in goods.funds(table.game, table.sol.seat)] == ["Jord"]
    assert [planet.id for planet in scoring.planets_of(table.game, table.sol.seat)] == ["jord"]


@clause("alliance.16")
@pytest.mark.parametrize(("victim", "survives"), [("xxcha", True), ("nomad", False)])
def test_nobody_is_eliminated_while_their_ally_has_a_planet(table, victim, survives):
    victim = getattr(table, victim)
    for planet in planets.controlled(table.game, victim.seat):
        planet.controller = table.nekro.seat
    table.sol.chooses("tactical", "103")
    assert (victim.seat in table.game.seating) == survives


@clause("alliance.21", "liberation.13")
@pytest.mark.parametrize(("holder", "gained"), [("sol", 1), ("xxcha", 0)])
def test_imperial_pays_for_ordinian_only_to_its_controller(table, holder, gained):
    table.planet("Ordinian").controller = getattr(table, holder).seat
    table.give(table.sol, "strategy-cards:imperial")
    table.sol.chooses("imperial")
    assert table.sol.points == gained


@clause("alliance.18")
def test_what_a_beaten_ally_was_carrying_is_removed(rolls):
    table = Liberation("nomad")
    beside(table, sol="carrier", xxcha="infantry", where="104")
    table.place(table.nomad, "cruiser", "103")
    rolls(9, 1)
    table.nomad.chooses("tactical", "104", "cruiser")
    assert table.units(table.xxcha, "104") == "nothing"


@clause("alliance.12")
def test_an_ally_with_nothing_left_in_the_combat_has_no_say_in_its_hits(rolls):
    table = defend(rolls, 9, 1, 1, 1)
    table.place(table.xxcha, "carrier", "104")
    table.nomad.chooses("tactical", "104", "cruiser")
    table.sol.chooses("Sol cruiser")
    rolls(9, 9, 9)
    table.xxcha.chooses("agree")
    assert table.topics == {"xxcha-kingdom": "hits"}
    table.xxcha.chooses("carrier")
    assert table.units(table.xxcha, "104") == "1 cruiser"


@clause("alliance.11")
def test_either_ally_can_cancel_their_pooled_hits_by_hand(rolls):
    table = defend(rolls, 9, 9, 1)
    table.game.lasting.append(next(b for b in BONUSES.values() if b.id == "cancel-hits").grant(table.game, 2, 1))
    table.nomad.chooses("tactical", "104", "cruiser")
    assert table.topics == {"nomad": "end"} and table.game.lasting == []
    assert [table.units(each, "104") for each in (table.sol, table.xxcha)] == ["1 cruiser", "1 cruiser"]


@clause("alliance.11")
@pytest.mark.parametrize("present", [False, True])
@pytest.mark.parametrize("topic", ["bombard", "cannon"])
def test_an_ally_who_stays_out_rolls_only_beside_the_active_players_units(table, present, topic):
    if topic == "bombard":
        table.place(table.xxcha, "dreadnought", "104")
        table.place(table.nomad, "infantry", "Vorhal")
    else:
        table.place(table.xxcha, "pds", "Vorhal")
        table.place(table.nomad, "cruiser", "104")
    table.place(table.sol, f"{int(present)} cruisers", "104")
    table.state(table.xxcha).tactic = 0
    table.sol.chooses("tactical", "104")
    assert table.topics == ({"xxcha-kingdom": topic} if present else {"federation-of-sol": "end"})


@clause("alliance.11")
def test_an_allys_war_sun_takes_the_shield_down_for_both(table):
    beside(table, sol="dreadnought", xxcha="war sun", where="104")
    table.place(table.nomad, "infantry, pds", "Vorhal")
    table.state(table.xxcha).tactic = 0
    table.sol.chooses("tactical", "104")
    table.nomad.chooses("hold")
    assert table.topics == {"federation-of-sol": "bombard"}


@clause("alliance.10")
@pytest.mark.parametrize("infantry", [4, 6])
def test_in_a_retreat_each_ally_loads_their_own_first(rolls, infantry):
    table = Liberation("nomad")
    beside(table, sol=f"carrier, {infantry} infantry", xxcha="carrier, mech", where="104")
    table.place(table.nomad, "cruiser", "103")
    table.place(table.xxcha, "infantry", "Mellon")
    table.nomad.chooses("tactical", "104", "cruiser")
    table.xxcha.chooses("hold")  # the mech's cannon
    rolls(1, 1, 1)
    table.sol.chooses("retreat")
    if infantry == 6:  # a full load, so there is a choice
        table.sol.accepts()
    assert [table.units(each, "207") for each in (table.sol, table.xxcha)] == [
        f"1 carrier and {infantry} infantry",
        "1 carrier and 1 mech",
    ]


@clause("alliance.9")
@pytest.mark.parametrize("traitor", ["sol", "xxcha"])
def test_either_ally_in_a_joint_action_can_betray_a_friend(table, rolls, traitor):
    traitor = getattr(table, traitor)
    beside(table, sol="cruiser", where="104")
    table.place(table.nomad, "cruiser", "104")
    table.give(traitor, cards.own_copy("promissory-notes:support-for-the-throne", table.nomad.seat))
    table.deal(traitor, "objectives:betray-a-friend")
    table.sol.chooses("tactical", "104")
    rolls(9, 1, 1)
    table.xxcha.chooses("join")
    assert traitor.options == ["Score Betray a Friend"]


@clause("alliance.8")
def test_nano_forge_goes_with_a_planet_that_is_handed_over(table):
    table.place(table.sol, "infantry", "Vorhal")
    table.place(table.xxcha, "infantry", "Vorhal")
    cards.put(table.game, "relics:nano-forge", Zone.ATTACHED, table.sol.seat, at="vorhal")
    table.sol.does(answers.begin, [GainTokens(0, 0, redistribute=True)])
    table.sol.accepts()
    table.sol.chooses("Vorhal")
    assert table.game.cards["relics:nano-forge"].holder == table.xxcha.seat


@clause("alliance.15")
def test_diplomacy_can_cover_an_allys_planet(table):
    table.place(table.xxcha, "infantry", "Vorhal")
    table.give(table.sol, strategy.in_game(table.game)[1].face)
    table.sol.chooses("diplomacy", "104")
    assert table.nomad.seat in table.system("104").tokens


@clause("alliance.15")
@pytest.mark.parametrize(("holder", "offered"), [("sol", True), ("xxcha", False)])
def test_an_allys_tomb_earns_the_crown_no_point(table, holder, offered):
    table.give(table.sol, "relics:the-crown-of-emphidia")
    table.place(getattr(table, holder), "infantry", "Vorhal")
    cards.put(table.game, "explorations:tomb-of-emphidia", Zone.ATTACHED, at="vorhal")
    table.sol.does(answers.begin, [Enter("test", [EndPhase(Phase.STATUS)])])
    assert (table.sol.prompt.topic == "crown") == offered


@clause("alliance.20")
def test_an_allys_shield_does_not_stop_your_bombardment(table):
    table.place(table.sol, "dreadnought", "104")
    table.place(table.nomad, "infantry", "Vorhal")
    table.place(table.xxcha, "pds", "Vorhal")
    table.state(table.xxcha).tactic = 0
    table.sol.chooses("tactical", "104")
    assert table.topics == {"federation-of-sol": "bombard"}


@clause("alliance.18")
def test_an_allys_cargo_goes_with_a_carrier_that_is_over_the_fleet_pool(table):
    beside(table, sol="carrier, 3 cruisers", xxcha="infantry")
    table.sol.does(answers.begin, [limits.EnforceEverywhere(table.sol.seat)])
    table.sol.chooses("carrier")
    assert table.units(table.xxcha, "103") == "nothing"


@clause("alliance.18")
@pytest.mark.parametrize("cause", ["cannon", "swap"])
def test_an_allys_cargo_is_removed_when_its_carrier_is_shot_or_swapped_away(rolls, cause):
    table = Liberation("sol" if cause == "cannon" else "creuss")
    beside(table, sol="carrier", xxcha="infantry", where="104")
    table.state(table.xxcha).tactic = 0
    if cause == "cannon":
        table.place(table.nomad, "pds", "Vorhal")
        table.sol.chooses("tactical", "104")
        rolls(10)
        table.nomad.chooses("fire")
    else:
        table.give(table.creuss, "leaders:unknown-forlorn-shadow")
        table.place(table.sol, "cruiser", "103")
        table.creuss.chooses("component", "forlorn", "Sol")
        table.sol.chooses("carrier", "cruiser")
    assert table.units(table.xxcha, "104") == "nothing"


@clause("alliance.11")
@pytest.mark.parametrize(("dice", "paid"), [((9, 1, 9, 9), "Xxcha"), ((9, 1, 9, 1), "Sol")])
def test_total_war_pays_the_ally_who_rolled_more_hits_or_else_the_active_one(rolls, dice, paid):
    table = Liberation(events="total war")
    beside(table, sol="2 cruisers", xxcha="2 cruisers", where="104")
    table.place(table.nomad, "2 cruisers", "104")
    table.state(table.xxcha).tactic = 0
    rolls(*dice, 1, 1)
    table.sol.chooses("tactical", "104")
    assert [line.split()[1] for line in table.said.splitlines() if "puts 4 commodities" in line] == [paid]


@clause("alliance.11")
def test_allies_pool_their_bombardment(table, rolls):
    beside(table, sol="dreadnought", xxcha="dreadnought", where="104")
    table.place(table.nomad, "2 infantry, mech", "Vorhal")
    table.state(table.xxcha).tactic = 0
    rolls(10, 10)
    table.sol.chooses("tactical", "104", "Vorhal")
    assert table.topics == {"xxcha-kingdom": "bombard"}
    table.xxcha.chooses("Vorhal")
    assert "Sol (p0) scores 2 hits" in table.nomad.asked.text


@clause("alliance.11")
@pytest.mark.parametrize(("answer", "scored"), [("fire", "2 hits"), ("hold", "1 hit")])
def test_allies_pool_their_space_cannon(rolls, answer, scored):
    table = Liberation("nomad")
    table.place(table.sol, "pds", "Vorhal")
    table.place(table.xxcha, "pds", "Vorhal")
    table.place(table.nomad, "2 cruisers, destroyer", "104")
    table.nomad.chooses("tactical", "104")
    rolls(*[10] * int(scored[0]))
    table.sol.chooses("fire")
    table.xxcha.chooses(answer)
    assert f"scores {scored}" in table.nomad.asked.text
