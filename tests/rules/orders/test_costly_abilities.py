"""An order to always use an ability does not throw its holder's pieces away, or serve their opponents."""

import pytest

from rules import Refused
from rules.commands import cardplay
from rules.commands.standing.reactions import Habits
from tests.support.fights import MISS, in_space, offer, seated, wake
from tests.support.holding import give
from tests.support.orders import order
from tests.support.tactics import rolls  # noqa: F401

# ruff: noqa: F811


@pytest.mark.parametrize(
    ("fleet", "foes", "dice", "topic"),
    [
        ("2 dreadnoughts", "2 cruisers", 4, "units"),
        ("dreadnought", "2 cruisers", 3, "reaction"),
        ("2 dreadnoughts", "cruiser", 3, None),
    ],
)
def test_an_exotrireme_is_spent_unasked_only_on_a_fair_trade_that_leaves_a_ship(rolls, fleet, foes, dice, topic):
    table = in_space("sardakk", fleet, "hacan", foes)
    table.teach(table.a, "exotrireme-ii")
    order(table.a, always="exotrireme")
    rolls(*[MISS] * dice, *[10, 10, MISS] * (topic is None))
    table.activate("104")
    assert ("(Exotrireme II)" in table.heard()) == (topic == "units")
    assert table.topics == {0: "reaction"} or topic != "reaction"


@pytest.mark.parametrize(
    ("faction", "face", "name"),
    [
        ("empyrean", None, "watcher"),
        ("creuss", None, "icarus drive"),
        ("nomad", None, "thundarian"),
        ("sardakk", "leaders:shval-harbinger", "sh'val"),
        ("naaz-rokha", "breakthroughs:absolute-synergy", "absolute synergy"),
        ("sol", "relics:neuraloop", "neuraloop"),
        ("sol", "relics:heart-of-ixth", "heart of ixth"),
    ],
)
def test_what_only_its_holder_can_weigh_cannot_be_left_to_an_order(faction, face, name):
    table = seated("hacan", faction, sets="all")
    if face:
        give(table, table.b, face)
    with pytest.raises(Refused, match="worth its price"):
        order(table.b, always=name)
    order(table.b)
    table.b.chooses("Abilities", name, name)
    assert Habits.of(table.game, 1) is None


@pytest.mark.parametrize(("victim", "kept"), [("b", False), ("c", True)])
def test_the_minister_of_peace_is_spent_only_for_its_holders_side(victim, kept):
    table = seated("hacan", "yssaril")
    give(table, table.b, "agendas:minister-of-peace")
    order(table.b, always="minister of peace")
    table.place(getattr(table, victim), "cruiser", "104")
    table.activate("104")
    assert bool(table.laws) == kept


def test_the_nomad_do_an_opponent_no_favour():
    table = seated("hacan", "nomad", sets="all")
    table.teach(table.b, "temporal-command-suite")
    give(table, table.b, "breakthroughs:thunders-paradox")
    for agent in ("field-marshal-mercer", "artuno-the-betrayer", "the-thundarian"):
        wake(table, table.b, agent)
    carth = wake(table, table.a, "carth-of-golden-sands")
    order(table.b, always="temporal command suite, mercer, thunder's paradox")
    table.place(table.a, "infantry", "Wellon")
    table.place(table.a, "infantry", "Arretze")
    table.a.does(cardplay.play, "carth")
    table.a.chooses("me")
    offer(table.b, "mercer", "hacan")
    table.activate("101", "end")
    assert table.topics == {1: "turn"} and table.game.cards[carth].exhausted
    assert not table.game.cards["leaders:field-marshal-mercer"].exhausted


def test_taivra_opens_no_way_for_an_opponent():
    table = seated("hacan", "creuss", sets="pok", tiles={"104": "39", "201": "40"})
    taivra = wake(table, table.b, "emissary-taivra")
    order(table.b, always="taivra")
    table.place(table.a, "carrier", "201")
    table.activate("104")
    assert "does not use Emissary Taivra" in table.heard() and not table.game.cards[taivra].exhausted
