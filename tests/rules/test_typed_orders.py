"""`/move` and `/produce`."""

import pytest

from rules import Refused
from rules.commands import playing
from rules.core import units
from rules.engine import answers, snapshots
from tests.support.table import Table
from tests.support.tactics import Front, rolls  # noqa: F401
from tests.support.technologies import at_full_price


def at_home(**choices):
    """Lodor is at 201 and Arnor and Lor at 302, both beside home. Wellon is at 101, beyond Lodor."""
    front = Front(**{"tiles": {"201": "26", "318": "46"}, **choices})
    front.place(front.a, "1 carrier, 1 cruiser, 2 fighters", "301")
    front.place(front.a, "3 infantry, 1 space dock", "Arretze")
    front.place(front.a, "1 infantry", "Hercant")
    return front


@pytest.fixture(scope="module")
def start():
    front = at_home()
    return front, snapshots.save(front.game)


@pytest.fixture
def front(start):
    front, saved = start
    front.game, front.news = snapshots.load(saved), []
    return front


def shown(player, typed, command=playing.move, *more):
    player.does(command, typed, *more)
    return player.asked.text


def refused(player, typed, command=playing.move):
    with pytest.raises(Refused) as refusal:
        player.does(command, typed)
    return str(refusal.value)


def order(player, typed, command=playing.move):
    player.does(command, typed)
    player.chooses("confirm")


def test_one_confirmation_activates_moves_loads_and_lands(front):
    before = dict(front.game.units)
    assert shown(front.a, "carrier 2 inf from home to Lodor").splitlines()[:3] == [
        "📍 Activate **201 (Lodor, alpha wormhole)**",
        "🚀 Move **1 carrier** from 301 (Hercant, Arretze, Kamdorn), carrying **2 infantry** from Arretze",
        "🪐 Land **2 infantry** on **Lodor**",
    ]
    assert (front.game.units, front.state(front.a).tactic, front.news) == (before, 3, [])

    front.a.chooses("confirm")

    assert (front.units(front.a, "201"), front.units(front.a, "Lodor")) == ("1 carrier", "2 infantry")
    assert front.planet("Lodor").controller == 0 and front.state(front.a).tactic == 2 and front.is_done


def test_a_move_is_read_however_it_is_typed(front):
    expected = shown(front.a, "carrier 2 inf from home to Lodor")
    for typed in (
        "CARRIER + 2x INF -> lodor",
        "move my carrier with two infantry from 301 to 201.",
        "a carrier from Arretze carrying 2gf into lod",
        "from home: cv, inf x2 to 201 (Lodor, alpha wormhole)",
        "carrier 2 inf to Lodor, alpha wormhole",
        "activate Lodor, carrier 2 inf from hs and land",
        "to lodor from hacan home 1 carrier 2 troops",
        "carrier in 301,\u00a02 inf on Arretze → tile 26, land 2 on Lodor",
        "carrier\n2 inf\nland on Lodor",
    ):
        assert shown(front.a, typed) == expected, typed
    assert shown(front.a, "carrier 2 inf", playing.move, "201 (Lodor, alpha wormhole)") == expected


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("carrier 2 blorps from home to Lodor", "no unit called “blorps”"),
        ("carrier 2 inf from home to Lodr", "Did you mean Lodor"),
        ("carrier from @everyone to Lodor", "no system or planet called “@\u200beveryone”"),
        ("carrier 2 inf", "Say where to"),
        ("carrier to", "Name a system or planet after “to”"),
        ("to Lodor", "Name the units"),
        ("carrier to Lodor, cruiser to Arnor", "one destination"),
        ("2 carriers to Lodor", "only 1 carrier on the board"),
        ("damaged dread from home to Lodor", "no damaged dreadnoughts in 301"),
        ("carrier to Wellon", "too far away for a move value of 1"),
        ("carrier 999999999 inf to Lodor", "only 4 infantry"),
        ("carrier 4 inf 1 ff to Lodor", "room aboard for 4"),
        ("cruiser 1 ff to Lodor", "room aboard for nothing"),
        ("dock to Lodor", "structures never move"),
        ("carrier via Arnor to Lodor", "way through 302"),
        ("carrier 2 inf to Lodor, land 3 inf on Lodor", "only 2 infantry left to land"),
        ("carrier 2 inf to Lodor, land 1 on Lor", "Lor is not in 201"),
        ("carrier 1 ff to Lodor, land 1 ff", "Only ground forces land"),
    ],
)
def test_a_move_that_cannot_be_made_is_refused_with_the_cause(front, typed, why):
    assert why in refused(front.a, typed)


def test_a_refusal_names_every_unknown_word_and_what_was_understood(front):
    said = refused(front.a, "carrier, 2 blorps from Narnia to Lodor")
    assert all(part in said for part in ("“blorps”", "“Narnia”", "I understood: 1 carrier; to Lodor"))


def test_ships_come_from_several_origins_damaged_or_not_and_pick_up_on_the_way(front):
    front.place(front.a, "2 dreadnoughts, 1 carrier", "202")
    front.place(front.a, "1 infantry", "Starpoint")
    units.owned(front.game, 0, "dreadnought")[0].damaged = True
    assert "Add `from` and 301" in refused(front.a, "carrier to Lodor")

    order(front.a, "carrier from home with 3 inf, damaged dread and 1 inf from Starpoint to 201")

    assert [ship.damaged for ship in units.ships(front.game, front.system("202").id)] == [False, False]
    assert (front.units(front.a, "201"), front.units(front.a, "Lodor")) == ("1 dreadnought and 1 carrier", "4 infantry")


def test_the_route_is_the_one_that_passes_the_cargo(front):
    front.teach(front.a, "carrier-ii")
    front.place(front.a, "2 infantry", "Arnor")
    assert "through 302" in shown(front.a, "carrier from home, 2 inf from Arnor to Starpoint")
    front.mark(front.a, "302")
    assert "has your command token" in refused(front.a, "carrier from home, 2 inf from Arnor to Starpoint")


def test_each_ship_takes_the_cargo_that_it_can_reach(front):
    front.teach(front.a, "dreadnought-ii")
    front.place(front.a, "1 dreadnought", "301")
    front.place(front.a, "1 dreadnought", "302")
    front.place(front.a, "1 infantry", "Arnor")
    order(front.a, "dread from Arnor, dread from home, 1 inf from Arnor, 1 inf from Hercant to 202")
    assert [front.units(front.a, planet) for planet in ("New Albion", "Starpoint")] == ["1 infantry"] * 2


def test_upgraded_fighters_fly_by_themselves(front):
    front.teach(front.a, "fighter-ii")
    order(front.a, "2 ff to Wellon")
    assert front.units(front.a, "101") == "2 fighters"


@pytest.mark.parametrize(
    ("typed", "arnor", "lor"),
    [
        ("to 302", 1, 2),
        ("to Arnor/Lor", 1, 2),
        ("to Lor", 0, 3),
        ("to Lor, 1 inf on Arnor", 1, 2),
        ("to 302 and land 2 inf on Arnor, rest on Lor", 2, 1),
        ("to Lor, land 1 on Lor", 0, 1),
        ("to Lor, don't land", 0, 0),
    ],
)
def test_troops_land_where_they_are_told(front, typed, arnor, lor):
    order(front.a, f"carrier 3 inf {typed}")
    landed = [len(units.on(front.game, front.planet(name).id)) for name in ("Arnor", "Lor")]
    assert (sorted(landed) if typed in ("to 302", "to Arnor/Lor") else landed) == [arnor, lor] and front.is_done


def test_the_landing_can_be_left_to_be_asked(front):
    assert "Nothing lands on Arnor" in shown(front.a, "carrier 2 inf to Lor")
    front.a.chooses("choose the landing")
    assert front.topics == {0: "landing"}


def test_the_limits_are_warned_of(front):
    front.place(front.a, "2 infantry", "301")
    assert "In 301 (Hercant, Arretze, Kamdorn) you would be 2 over your capacity" in shown(front.a, "carrier to Lodor")


def test_it_stops_for_another_players_cannon_and_then_lands(front):
    front.place(front.b, "1 pds", "Arnor")
    order(front.a, "carrier 2 inf to Lor")
    assert front.topics == {1: "cannon"}
    front.b.chooses("hold")
    assert front.units(front.a, "Lor") == "2 infantry" and front.is_done


def test_it_stops_for_a_reaction_to_the_activation_and_then_moves(front):
    front.deal(front.a, "action-cards:flank-speed")
    order(front.a, "carrier 2 inf to Lodor")
    assert front.units(front.a, "201") == "nothing"
    front.a.chooses("pass")
    assert front.units(front.a, "Lodor") == "2 infantry"


def test_a_move_that_a_pause_has_spoilt_is_asked_afresh(front):
    front.deal(front.a, "action-cards:flank-speed")
    order(front.a, "carrier 2 inf to Lodor")
    front.remove(front.a, "301", "carrier")
    front.a.chooses("pass")
    assert front.topics == {0: "ships"} and "Things have changed" in front.a.heard


def test_the_landing_is_asked_if_a_rift_took_some_of_the_troops(rolls):  # noqa: F811
    front = at_home(tiles={"201": "41"})
    front.place(front.a, "2 carriers, 5 infantry", "201")
    assert "1 gravity rift roll" in shown(front.a, "2 carriers 5 inf from 201 to Wellon")
    rolls(10, 1)
    front.a.chooses("confirm")
    assert front.topics == {0: "landing"}


def test_the_custodians_are_asked(front):
    front.place(front.a, "1 dreadnought, 1 infantry", "101")
    front.state(front.a).goods = 6
    order(front.a, "dread 1 inf to mecatol")
    assert front.topics == {0: "custodians"}


def test_it_takes_up_an_action_that_was_begun_with_buttons(front):
    front.activate("Lodor")
    assert "You have activated 201" in refused(front.a, "carrier to Lor")
    order(front.a, "carrier 2 inf")
    assert front.units(front.a, "Lodor") == "2 infantry" and front.state(front.a).tactic == 2


def test_an_order_lapses_if_the_turn_is_taken_another_way(front):
    turn = answers.open_to(front.game, 0)[0].id
    front.a.does(playing.move, "carrier to Lodor")
    front.a.does(playing.answer, "tactical", turn)
    assert len(answers.open_to(front.game, 0)) == 1 and front.topics == {0: "system"}


def test_an_order_is_not_carried_out_on_a_board_that_has_changed(front):
    front.a.does(playing.move, "carrier 1 inf to Lodor")
    front.place(front.b, "1 cruiser", "201")
    with pytest.raises(Refused, match="Things have changed"):
        front.a.chooses("confirm")


def test_only_a_player_who_could_activate_the_system_may_order(front):
    assert "only on your turn" in refused(front.b, "carrier to Lodor")
    assert "only on your turn" in refused(front.b, "2 ff", playing.produce)
    assert "full game" in refused(Table().sol, "carrier to Lodor")
    front.mark(front.a, "201")
    assert "already has your command token" in refused(front.a, "carrier to Lodor")
    front.state(front.a).tactic = 0
    assert "tactic pool is empty" in refused(front.a, "carrier to Lor")


def test_one_confirmation_activates_produces_and_pays(front):
    at_full_price(front)
    front.state(front.a).goods = 3
    front.place(front.a, "1 cruiser", "201")  # so that there is a move to decline
    text = shown(front.a, "1x dread, 2 inf", playing.produce)
    assert "**1 dreadnought** in 301 (Hercant, Arretze, Kamdorn) and **2 infantry** on Arretze" in text
    assert "Pay **5 resources** with" in text and front.news == []

    front.a.chooses("confirm")

    assert "1 dreadnought" in front.units(front.a, "301") and "5 infantry" in front.units(front.a, "Arretze")
    assert (front.state(front.a).goods, front.planet("Arretze").exhausted) == (1, True) and front.is_done


def test_an_open_production_question_is_answered_and_the_payment_may_be_chosen(front):
    at_full_price(front)
    front.activate("301")
    front.a.does(playing.produce, "2 inf on arretze")
    front.a.chooses("payment myself")
    assert front.topics == {0: "payment"}
    front.a.chooses("back")
    order(front.a, "2 inf", playing.produce)
    assert "5 infantry" in front.units(front.a, "Arretze") and front.is_done


def test_a_secondary_is_produced_ahead_of_the_others():
    front = Front(picks=("leadership", "diplomacy", "politics", "warfare"))
    front.place(front.b, "1 space dock", "Retillion")
    front.place(front.c, "1 space dock", "Darien")
    front.a.chooses("warfare")
    front.play_until("follow")
    front.b.chooses("follow")
    order(front.b, "destroyer", playing.produce)
    assert front.units(front.b, "307") == "nothing"
    front.c.chooses("decline")
    assert front.units(front.b, "307") == "1 destroyer"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("2 inf, 1 deathstar", "no unit called “deathstar”"),
        ("2x dread, 4 ff", "That is 6 units, and you can produce 4 here"),
        ("2 carriers", "allow at most 1"),
        ("cruiser, carrier", "That costs 5 resources, and you have only 3"),
        ("war sun", "you do not own its technology"),
        ("pds", "placed by Construction"),
        ("2 inf on Hercant", "nothing with Production on Hercant"),
        ("2 ff at Lodor", "nothing with Production in 201"),
        ("", "Name the units"),
    ],
)
def test_a_build_that_cannot_be_made_is_refused_with_the_cause(front, typed, why):
    at_full_price(front)
    assert why in refused(front.a, typed, playing.produce)


def test_with_two_yards_the_player_says_which(front):
    front.place(front.a, "1 space dock", "Lodor")
    assert "Where?" in refused(front.a, "2 ff", playing.produce)
    order(front.a, "2 ff at lodor", playing.produce)
    assert front.units(front.a, "201") == "2 fighters"


def test_a_piece_cannot_be_taken_back_from_the_system_that_is_to_be_activated(front):
    front.place(front.a, "3 carriers", "301")
    assert "in systems with your tokens" in refused(front.a, "carrier", playing.produce)
