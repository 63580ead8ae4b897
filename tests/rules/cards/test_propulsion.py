"""Technologies and a planet that take ships further."""

# ruff: noqa: F811
import pytest

from rules import Refused
from rules.commands import playing
from tests.support.tactics import Front, refusal, rolls  # noqa: F401


@pytest.mark.parametrize("target", ["201", "101"])
def test_antimass_deflectors_open_asteroid_fields(target):
    table = Front(tiles={"201": "44"})
    table.teach(table.a, "antimass-deflectors")
    table.place(table.a, "cruiser", "301")
    table.activate(target, "cruiser")
    assert table.units(table.a, target) == "1 cruiser"


def test_light_wave_deflector_passes_other_players_ships():
    table = Front()
    table.teach(table.a, "light-wave-deflector")
    table.place(table.a, "cruiser", "301")
    table.place(table.b, "cruiser", "201")
    table.activate("101", "cruiser")
    assert table.units(table.a, "101") == "1 cruiser"


def driven(ships="carrier", where="301", **choices):
    table = Front(**choices)
    table.teach(table.a, "gravity-drive")
    table.place(table.a, ships, where)
    return table


def typed(table, order):
    table.a.does(playing.move, order)
    return table.a.prompt.text


def test_gravity_drive_goes_to_the_one_ship_that_needs_it_with_no_more_taps():
    table = driven("2 carriers, cruiser")
    table.a.chooses("tactical")
    details = {each.label[:3]: each.detail for each in table.a.asked.options}
    assert [details[at] for at in ("101", "000", "104")] == ["2 ships can reach it", "1 ship can reach it", ""]
    table.a.chooses("101")
    assert "at most 1" in refusal(table.a, "2 carriers")
    table.a.chooses("carrier, cruiser")
    assert table.units(table.a, "101") == "1 carrier and 1 cruiser" and table.is_done
    assert "using Gravity Drive" in table.said


def test_gravity_drive_is_not_mentioned_or_asked_about_when_nothing_needs_it():
    table = driven()
    table.place(table.a, "infantry", "Arnor")
    table.activate("201", "carrier")
    assert table.is_done and "Gravity Drive" not in table.said


def test_of_two_ships_that_need_gravity_drive_one_goes():
    table = driven("carrier, dreadnought, cruiser")
    table.activate("101", "carrier, dreadnought, cruiser")
    assert table.topics == {0: "boost"}
    table.a.chooses("carrier")
    assert table.units(table.a, "101") == "1 carrier and 1 cruiser"


def test_gravity_drive_says_when_it_is_not_enough():
    table = driven("carrier, cruiser")
    table.activate("000")
    assert "move value of 1, even with Gravity Drive" in refusal(table.a, "carrier")


def test_gravity_drive_can_pay_for_a_detour_to_cargo():
    table = driven()
    table.place(table.a, "infantry", "Arnor")
    table.activate("201", "Go a longer way", "carrier", "Through 302", "infantry")
    assert table.units(table.a, "201") == "1 carrier and 1 infantry"


def test_gravity_drive_can_take_a_ship_round_a_rift(rolls):
    table = driven("cruiser", tiles={"201": "41"})
    table.activate("101", "cruiser", "Through 302")
    assert table.units(table.a, "101") == "1 cruiser"


def test_a_typed_move_knows_of_gravity_drive():
    table = driven("2 carriers")
    table.place(table.a, "infantry", "Arnor")
    with pytest.raises(Refused, match=r"only \+1 move to share out"):
        typed(table, "2 carriers to 101")
    assert "Use **Gravity Drive**" in typed(table, "2 carriers from 301, 1 infantry from Arnor to 201")
    table.a.chooses("confirm")
    assert table.units(table.a, "201") == "2 carriers and 1 infantry"


def test_a_typed_move_means_the_ship_that_needs_no_boost():
    table = driven()
    table.place(table.a, "carrier", "201")
    assert "Gravity Drive" not in typed(table, "carrier to 101")


def test_a_typed_move_survives_a_card_that_spares_it_the_boost():
    table = driven()
    table.deal(table.a, "action-cards:flank-speed")
    typed(table, "carrier to 101")
    table.a.chooses("confirm", "Play Flank Speed")
    assert table.units(table.a, "101") == "1 carrier" and "Gravity Drive" not in table.said


@pytest.mark.parametrize(
    ("target", "ships", "spent"), [("101", "carrier", False), ("101", "2 carriers", True), ("000", "carrier", True)]
)
def test_tempesta_is_exhausted_only_when_gravity_drive_is_not_enough(target, ships, spent):
    table = driven("2 carriers", sets="all", tiles={"209": "100"})
    table.place(table.a, "infantry", "Tempesta")
    table.activate(target, ships)
    assert table.units(table.a, target).endswith(ships) and table.game.cards["planets:tempesta"].exhausted == spent


def test_an_exhausted_tempesta_adds_nothing():
    table = Front(sets="all", tiles={"209": "100"})
    table.place(table.a, "infantry", "Tempesta")
    table.place(table.a, "carrier", "301")
    table.game.cards["planets:tempesta"].exhausted = True
    table.activate("101")
    assert table.is_done
