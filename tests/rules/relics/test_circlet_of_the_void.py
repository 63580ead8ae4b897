import pytest

from rules.commands import playing
from rules.core import decks
from tests.support.tactics import (
    Front,
    refusal,
    rolls,  # noqa: F401
)

# ruff: noqa: F811

clause = pytest.mark.clause
RIFT, NEBULA, SUPERNOVA, ASTEROIDS, SCAR = "41", "42", "43", "44", "114"
CIRCLET = "relics:circlet-of-the-void"


def crowned(fleet="cruiser", where="301", **tiles):
    table = Front(sets="all", tiles={label.strip("_"): tile for label, tile in tiles.items()})
    table.a.gets("circlet")
    table.place(table.a, fleet, where)
    return table


@clause("circlet-of-the-void.2")
@pytest.mark.parametrize("anomaly", [NEBULA, SUPERNOVA, ASTEROIDS])
@pytest.mark.parametrize("target", ["201", "101"])
def test_ships_enter_and_pass_through_any_anomaly(anomaly, target):
    table = crowned(_201=anomaly)
    table.activate(target, "cruiser")
    assert table.units(table.a, target) == "1 cruiser"


@clause("circlet-of-the-void.2")
@pytest.mark.parametrize("blocker", ["player", "neutral"])
def test_other_players_ships_still_block(blocker):
    table = crowned(_201=SUPERNOVA)
    table.place(table.b if blocker == "player" else "neutral", "destroyer", "201")
    table.activate("101")
    assert "ships block the way" in table.said


@clause("circlet-of-the-void.2")
def test_it_helps_nobody_else():
    table = crowned(_201=SUPERNOVA)
    table.a.does(playing.give, "circlet", table.b.seat)
    table.activate("201")
    assert "cannot enter a supernova" in table.said


@clause("circlet-of-the-void.2")
@pytest.mark.parametrize("anomaly", [SUPERNOVA, ASTEROIDS])
def test_once_it_is_lost_ships_may_stay_and_leave(anomaly):
    table = crowned("2 cruisers", "301", _201=anomaly)
    table.activate("201", "2 cruisers")
    table.a.does(playing.purge_relic, "circlet")
    table.system("201").tokens.clear()
    table.a.chooses("end")
    for player in (table.b, table.c):
        player.chooses("tactical", "209", "end")
    table.activate("101", "1 cruiser")
    assert table.units(table.a, "201") == table.units(table.a, "101") == "1 cruiser"


@clause("circlet-of-the-void.1", "circlet-of-the-void.2")
@pytest.mark.parametrize(("battle", "refuge"), [("19", NEBULA), ("19", SUPERNOVA), (RIFT, ASTEROIDS)])
def test_a_retreat_may_enter_an_anomaly_and_rolls_for_no_rift(rolls, battle, refuge):
    table = crowned("cruiser", "101", _101=battle, _201=refuge)
    table.place(table.a, "carrier", "201")
    table.place(table.b, "cruiser", "101")
    rolls(1, 1)
    table.activate("101", "nothing", "retreat")
    assert table.units(table.a, "201") == "1 carrier and 1 cruiser"


@clause("circlet-of-the-void.2")
def test_the_nebula_still_covers_its_defender_and_a_scar_still_silences_a_barrage(rolls):
    for anomaly, fleet, said in ((NEBULA, "cruiser", "cruiser on 6"), (SCAR, "destroyer", "destroyer on 9")):
        table = crowned(fleet, _201=anomaly)
        table.place(table.b, "cruiser", "201")
        table.activate("201", fleet)
        rolls(10, 10)
        table.play_until("end")
        assert said in table.said


@clause("circlet-of-the-void.3")
def test_neutral_ships_keep_it_from_a_frontier_token_and_an_allys_do_not():
    table = crowned()
    table.state(table.a).ally, table.state(table.b).ally = table.b.seat, table.a.seat
    table.leave_only(decks.EXPLORATION["frontier"], "unknown-relic-fragment")
    for owner, where in (("neutral", "201"), (table.b, "205"), (table.c, "209")):
        table.place(owner, "destroyer", where)
    table.a.chooses("component", "circlet")
    assert all("another player has ships" in refusal(table.a, where) for where in ("201", "209"))
    table.a.chooses("205")
    assert (table.a.view.fragments, table.system("205").frontier) == ({"unknown": 1}, False)
    assert table.game.cards[CIRCLET].exhausted and table.is_done


@clause("circlet-of-the-void.3")
def test_it_cannot_stall_with_no_token_to_explore():
    table = crowned()
    for system in table.game.systems.values():
        system.frontier = False
    table.a.chooses("component")
    assert "no frontier token" in refusal(table.a, "circlet")
