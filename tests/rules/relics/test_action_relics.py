import pytest

from rules import catalog
from rules.commands import playing
from rules.core import action_cards, decks, goods, planets, relics, units
from rules.core.purging import PurgePlanet
from rules.engine import cards
from rules.engine.records import TRIGGERS, Timing
from rules.engine.rule import is_automated
from rules.engine.state import Phase, Zone
from tests.support.board import Board
from tests.support.table import Table
from tests.support.tactics import Front, refusal


def holding(*relics, **choices):
    table = Front(sets="all", **choices)
    table.a.gets(*relics)
    return table


def test_every_relic_is_automated():
    assert [relic.name for relic in catalog.relics.values() if not is_automated(relic)] == []


@pytest.mark.parametrize(
    ("id", "cost"),
    [
        *((id, "purges") for id in ("dominus-orb", "maw-of-worlds", "stellar-converter", "the-codex", "dynamis-core")),
        *((id, "exhausts") for id in ("jr-xs455-o", "scepter-of-emelpar", "the-prophets-tears", "the-triad")),
        *((id, "") for id in ("the-crown-of-thalnos", "lightrail-ordnance", "metali-void-armaments")),
        ("metali-void-shielding", ""),
    ],
)
def test_a_companion_game_pays_the_cost_and_reminds_the_table(id, cost):
    table = Table()
    table.sol.gets(id)
    table.sol.does(playing.use_relic, id)
    card = table.game.cards[f"relics:{id}"]
    assert (card.zone is Zone.PURGED, card.exhausted) == (cost == "purges", cost == "exhausts")
    assert "Resolve it at the table" in table.said


def test_dominus_orb_frees_ships_for_one_action():
    table = holding("dominus orb")
    table.place(table.a, "2 cruisers", "301")
    table.mark(table.a, "301")
    table.activate("201", "purge", "1 cruiser", "end")
    assert (table.units(table.a, "201"), table.a.relics) == ("1 cruiser", [])
    for player in (table.b, table.c):
        player.chooses("tactical", "209", "end")
    table.activate("101")
    assert "cannot leave a system that has your command token" in table.said


def test_dominus_orb_is_offered_for_pinned_cargo_and_not_when_it_frees_nothing():
    for cargo, offered in (("Wellon", True), ("Lodor", False)):
        table = holding("dominus orb")
        table.teach(table.a, "carrier-ii")
        table.place(table.a, "carrier", "201")
        table.place(table.a, "infantry", cargo)
        table.game.systems[table.planet(cargo).system].tokens.append(table.a.seat)
        table.activate("000")
        assert ("Purge Dominus Orb" in [way.label for way in table.a.asked.exits]) == offered


def test_maw_of_worlds_buys_any_technology_with_every_planet_as_the_agenda_phase_starts():
    board = Board(sets="pok")
    board.game.custodians = False
    board.hacan.gets("maw")
    board.end_action_phase()
    board.play_until("technology")
    assert board.game.phase is Phase.AGENDA
    board.hacan.chooses("war sun")
    assert "War Sun" in [card.name for card in board.hacan.view.technologies]
    assert (goods.ready_planets(board.game, board.hacan.seat), board.hacan.relics) == ([], [])


def test_the_codex_takes_three_discards_openly():
    table = holding("the codex")
    for id in ("sabotage", "sabotage#1", "veto", "bunker"):
        cards.put(table.game, f"action-cards:{id}", Zone.DISCARD)
    table.a.chooses("component", "codex")
    assert "1 to 3" in refusal(table.a, "2 sabotage, veto, bunker")
    table.a.chooses("2 sabotage, veto")
    assert [card.name for card in action_cards.hand(table.game, 0)] == ["Sabotage", "Sabotage", "Veto"]
    assert "**Veto** from the discard pile" in table.said and table.a.relics == []


def test_the_crown_of_emphidia_explores_after_its_owners_tactical_action():
    table = holding("emphidia")
    table.leave_only(decks.EXPLORATION["cultural"], "dyson-sphere")
    table.place(table.a, "infantry", "Lodor")
    table.activate("209")
    assert table.a.options == ["Lodor"]
    table.a.chooses("lodor")
    assert goods.worth(table.game, table.planet("Lodor"), "resources") == 5
    assert table.a.view.relics[0].exhausted


@pytest.mark.parametrize("tomb", [0, 1])
def test_the_crown_of_emphidia_scores_as_the_status_phase_ends_for_the_tombs_controller(tomb):
    table = holding("emphidia")
    table.place(table.players[tomb], "infantry", "Lodor")
    cards.put(table.game, "explorations:tomb-of-emphidia", Zone.ATTACHED, at="lodor")
    table.end_action_phase()
    table.play_until("strategy" if tomb else "crown")
    if not tomb:
        table.a.chooses("purge")
    assert (table.a.points, "Crown of Emphidia" in table.heard().partition("Status phase")[2]) == (1 - tomb, not tomb)


def test_the_crown_of_emphidia_scores_on_a_companion_players_word():
    table = Table()
    table.sol.gets("emphidia")
    table.sol.does(playing.use_relic, "emphidia")
    table.sol.chooses("purge", "yes")
    assert (table.sol.points, table.sol.relics) == (1, [])


def test_dynamis_core_pays_its_own_bonus_and_then_lowers_the_cap():
    table = holding("dynamis")
    table.state(table.a).commodities = goods.COMMODITY_VALUE(table.game, 0)
    table.a.chooses("component", "dynamis")
    assert (table.state(table.a).goods, table.state(table.a).commodities, table.a.relics) == (8, 6, [])


@pytest.mark.parametrize(
    ("answers", "built", "gained"), [(("pds on shalloq", "ok"), "1 PDS", 0), (("tg",), "nothing", 1)]
)
def test_jr_offers_any_player_a_structure_or_a_trade_good(answers, built, gained):
    table = holding("jr-xs455-o")
    table.a.chooses("component", "jr", "yssaril")
    table.b.chooses(*answers)
    assert (table.units(table.b, "Shalloq"), table.state(table.b).goods) == (built, gained)
    assert goods.available(table.game, table.b.seat, "resources") == 4 * gained
    assert table.a.view.relics[0].exhausted and "relics:jr-xs455-o" in relics.AGENTS


def test_jr_pays_one_who_cannot_afford_a_structure_unasked():
    table = holding("jr-xs455-o")
    table.planet("Darien").exhausted = True
    table.a.does(playing.use_relic, "jr", "yin")
    assert table.state(table.c).goods == 1 and table.is_done


def test_jr_is_an_agent_that_temporal_command_suite_readies():
    table = Front("nomad", "yssaril", "yin", sets="all")
    table.a.gets("jr-xs455-o")
    table.teach(table.a, "temporal-command-suite")
    table.a.chooses("component", "jr", "nomad", "tg")
    while "Ready JR-XS455-O" not in table.a.options:
        table.a.chooses("pass")
    table.a.chooses("ready jr")
    assert not table.a.view.relics[0].exhausted


def test_nano_forge_needs_an_ordinary_planet_of_yours():
    table = holding("nano-forge")
    table.place(table.a, "infantry", "Lodor")
    table.a.chooses("component", "nano-forge")
    assert "neither home" in refusal(table.a, "arretze") and "do not control" in refusal(table.a, "wellon")
    table.a.chooses("lodor")
    assert planets.describe(planets.view(table.game, table.planet("Lodor"))).startswith("5/3, cultural, legendary")


@pytest.mark.parametrize(
    ("planet", "where", "forged", "taken"),
    [
        ("Darien", "313", False, ["Shard of the Throne"]),
        ("Wellon", "101", True, ["Nano-Forge", "Shard of the Throne"]),
        ("Wellon", "101", False, []),
    ],
)
def test_the_shard_goes_with_a_home_or_legendary_planet_and_the_forge_with_its_own(planet, where, forged, taken):
    table = holding()
    table.c.gets("shard")
    table.planet("Wellon").controller = table.planet("Lodor").controller = table.c.seat
    if forged:
        cards.put(table.game, "relics:nano-forge", Zone.ATTACHED, table.c.seat, at="wellon")
    table.place(table.a, "carrier, infantry", where)
    table.activate(where)
    table.play_until("end")
    assert table.planet(planet).controller == table.a.seat
    assert (sorted(table.a.relics), table.a.points, table.c.points) == (taken, bool(taken), not taken)


def test_the_silver_flame_purges_each_planet_and_its_units_for_good(monkeypatch):
    purged = []
    hook = {"core:relics": lambda game, source, record: purged.append((record.planet, record.home_of, record.by))}
    monkeypatch.setitem(TRIGGERS, (PurgePlanet, Timing.AFTER), hook)
    table = holding("silver flame")
    table.place(table.a, "infantry", "Lodor")
    table.place(table.a, "space dock", "Arretze")
    table.place(table.b, "flagship", "301")
    table.next_roll(9)
    table.a.chooses("component", "silver flame")
    assert sorted(purged) == [("arretze", 0, 0), ("hercant", 0, 0), ("kamdorn", 0, 0)]
    assert (units.reinforcements(table.game, 0, "space-dock"), units.reinforcements(table.game, 1, "flagship")) == (
        2,
        0,
    )
