import pytest

from rules import Refused
from rules.commands import playing
from rules.engine import cards
from rules.engine.hooks import Layer
from rules.engine.state import Zone
from rules.relics.stellar_converter import ANY_TARGET
from tests.support.tactics import Front, refusal


def armed(where, fleet="dreadnought"):
    table = Front(sets="pok")
    table.a.gets("stellar converter")
    table.place(table.a, fleet, where)
    return table


def test_it_destroys_a_planet_with_its_units_and_attachments():
    table = armed("000")
    table.place(table.b, "2 infantry, pds", "Wellon")
    cards.put(table.game, "explorations:rich-world", Zone.ATTACHED, at="wellon")
    table.a.does(playing.use_relic, "stellar converter", "wellon")
    assert "wellon" in table.game.purged
    assert [unit.model for unit in table.game.units.values()] == ["dreadnought"]
    assert table.zone("explorations:rich-world") is table.zone("relics:stellar-converter") is Zone.PURGED
    assert table.is_done


def test_it_spares_mecatol_homes_legends_and_what_is_not_adjacent():
    table = armed("101")
    table.place(table.a, "dreadnought", "302")
    cards.put(table.game, "relics:nano-forge", Zone.ATTACHED, 1, at="vefut-ii")
    table.a.chooses("component", "stellar converter")
    assert "Mecatol Rex cannot" in refusal(table.a, "mecatol")
    assert "home planet" in refusal(table.a, "arretze")
    assert "legendary" in refusal(table.a, "vefut")
    assert "adjacent" in refusal(table.a, "wellon")  # in the dreadnought's own system


def test_it_spares_its_users_own_planets():
    table = armed("000")
    table.place(table.a, "infantry", "Wellon")
    table.a.chooses("component", "stellar converter")
    assert "your own" in refusal(table.a, "wellon")


def test_it_needs_bombardment():
    with pytest.raises(Refused, match="adjacent to a unit of yours with Bombardment"):
        armed("000", "cruiser").a.does(playing.use_relic, "stellar converter")


def test_another_card_can_lift_the_limits_on_kind_but_not_on_range(monkeypatch):
    monkeypatch.setitem(ANY_TARGET.modifiers, "core:relics", [(Layer.SET, lambda *_: True)])
    table = armed("101")
    table.a.chooses("component", "stellar converter")
    assert "adjacent" in refusal(table.a, "arretze")
    table.a.chooses("mecatol")
    assert "mecatol-rex" in table.game.purged
