# ruff: noqa: F811
import pytest

from rules import Refused
from rules.commands import playing
from rules.commands.trading import trade
from rules.core import alliance_cards, panels, planets, scoring, technology, turns, units
from rules.core.assimilation import Assimilated, Token
from rules.core.goods import Replenish
from rules.core.research import ChooseResearch
from rules.core.tactical import action
from rules.core.tactical.volleys import ROLL_BONUS, Kind, Roller
from rules.core.technology import GainTechnology
from rules.core.thunders_edge import fracture
from rules.core.thunders_edge.breakthroughs import GainBreakthrough
from rules.engine import cards, runner
from rules.engine.frames import Enter
from rules.engine.state import Points, Zone
from rules.factions.firmament import plotting
from rules.factions.firmament.plotting import Plot, Plots
from rules.factions.firmament.technologies import Sown
from tests.support.board import Board
from tests.support.holding import favour
from tests.support.orders import order
from tests.support.table import Table
from tests.support.tactics import Front, open_battle, refusal, rolls  # noqa: F401

SEAT = "objectives:occupy-the-seat-of-the-empire"
MALEVOLENCY = "promissory-notes:malevolency"


def happen(board, step):
    board.move(None, lambda game: runner.open_track(game, None, [Enter("test", [step])]))


@pytest.mark.clause("firmament.5")
@pytest.mark.parametrize(
    ("holder", "zone", "scores"), [(0, Zone.HAND, True), (1, Zone.HAND, False), (0, Zone.PLAY, False)]
)
def test_captain_aroz_counts_planets_under_ships_for_secrets_only(holder, zone, scores):
    board, secret = Board(sets="pok, te"), "objectives:occupy-the-seat-of-the-empire"
    alliance_cards.give(board.game, "firmament", holder)
    board.place(board.sol, "3 destroyer", "000")
    cards.put(board.game, secret, zone, board.sol.seat if zone is Zone.HAND else None)
    progress = [scoring.progress(board.game, 0, f"objectives:{id}") for id in ("expand-borders", "establish-hegemony")]
    assert progress == ["0/6", "8/12" if holder == 0 else "2/12"]
    board.end_action_phase()
    board.play_until("strategy")
    assert (0 in [line.seat for line in board.game.ledger if line.objective == secret]) == scores


@pytest.mark.clause("firmament.5")
def test_aroz_hollow_unlocks_in_the_fracture_and_adds_to_combat_rolls_only_there():
    board = Board(sets="pok, te")
    cards.put(board.game, "leaders:aroz-hollow", Zone.LOCKED, board.sol.seat)
    happen(board, fracture.EnterFracture(board.sol.seat))
    while board.sol.asked.topic != "turn":
        board.sol.accepts()
    inside = next(system.id for system in board.game.systems.values() if fracture.is_part(system))
    assert board.zone("leaders:aroz-hollow") is Zone.LOCKED
    board.move(None, lambda game: units.add(game, board.sol.seat, "cruiser", inside))
    assert board.zone("leaders:aroz-hollow") is Zone.PLAY

    alliance_cards.give(board.game, "obsidian", board.hacan.seat)
    rollers = [
        Roller(0, Kind.SPACE_COMBAT, inside),
        Roller(1, Kind.GROUND_COMBAT, inside),
        Roller(2, Kind.SPACE_COMBAT, inside),
        Roller(0, Kind.BOMBARDMENT, inside),
        Roller(0, Kind.SPACE_COMBAT, board.system("101").id),
    ]
    assert [ROLL_BONUS(board.game, roller) for roller in rollers] == [1, 1, 0, 0, 0]


@pytest.mark.parametrize(("goods", "options"), [(5, ["0", "1", "2", "3"]), (2, ["0", "1", "2"]), (0, None)])
def test_the_sowing_takes_up_to_three_trade_goods_when_gained(goods, options):
    board = Board("sol", "firmament", "xxcha", sets="pok, te")
    board.state(board.firmament).goods = goods
    board.next_roll(5)
    happen(board, GainBreakthrough(board.firmament.seat))
    assert (board.firmament.asked and board.firmament.options) == options
    if options:
        board.firmament.chooses(2)
        assert board.state(board.firmament).goods == goods - 2
        assert "The Sowing holds 2 trade goods." in board.view().notes


def front(*factions, keep="", **plots):
    """`plots` are laid face down, each with the token of that seat. Agents are out of the way unless kept."""
    board = Front(*(factions or ("firmament", "hacan", "xxcha")), sets="pok, te")
    for card in list(cards.within(board.game, "leaders", Zone.PLAY)):
        card.exhausted = card.entry.id != keep
    board.game.memory(Plots).by[board.firmament.seat] = [Plot(f"plots:{id}", [seat]) for id, seat in plots.items()]
    return board


def unveil(board, *answers):
    """The first player becomes the Obsidian, and is given their turn's action back."""
    board.a.chooses("component", "puppets of the blade", *answers)
    board.game.cards["leaders:vos-hollow"].exhausted = True
    board.move(None, lambda game: turns.grant_action(game, 0))


def laid(board):
    return [(plot.face.partition(":")[2], plot.puppets) for plot in plotting.of(board.game, board.firmament.seat)]


def score(board, player, id):
    cards.put(board.game, id, Zone.SCORED, player.seat)
    board.game.ledger.append(Points(player.seat, 1, "A secret", id))


@pytest.mark.clause("firmament.1")
def test_only_the_firmament_can_be_picked():
    with pytest.raises(Refused):
        Table("obsidian", "sol", "hacan", sets="all")
    board = Board("firmament", "hacan", "xxcha", sets="pok, te")
    assert (board.system("301").tile, len(board.firmament.view.technologies)) == ("96A", 1)


@pytest.mark.clause("firmament.2")
def test_another_players_secret_gives_a_plot_that_only_its_owner_can_name():
    board = front()
    score(board, board.b, SEAT)
    board.place(board.a, "3 destroyer", "000")
    board.place(board.a, "infantry", "Mecatol Rex")
    for id in ("gather-a-mighty-fleet", "form-a-spy-network", "cut-supply-lines"):  # their limit
        score(board, board.a, f"objectives:{id}")
    board.end_action_phase()
    board.a.chooses("occupy the seat", "siphon")
    board.play_until("strategy")
    assert (laid(board), board.a.points, board.game.cards[SEAT].holder) == ([("siphon", [1])], 3, 1)
    assert board.zone("leaders:captain-aroz") is Zone.PLAY
    assert scoring.why_not(board.game, 0, SEAT) == "you have already scored it."
    assert [card.name for card in board.a.view.face_down] == ["Siphon"]
    assert "Face-down plot" in [card.name for card in board.view(1).players[0].other_cards]
    for viewer in (None, 1, 2):
        view = board.view(viewer)
        seen = (board.heard(viewer), view, panels.sheet(view, view.players[0], {}), planets.picture(board.game, ""))
        assert "siphon" not in repr(seen).lower()


@pytest.mark.clause("firmament.2")
def test_an_action_phase_secret_is_offered_at_its_moment(rolls):
    board = front()
    score(board, board.c, "objectives:unveil-flagship")
    board.place(board.a, "flagship", "101")
    board.place(board.b, "cruiser", "101")
    rolls(10, 1, 1)
    open_battle(board)
    board.a.chooses("unveil flagship", "assail")
    assert (laid(board), board.a.points) == ([("assail", [2])], 0)


def test_a_secret_made_public_gives_its_point():
    board = front()
    cards.put(board.game, SEAT, Zone.PLAY)
    board.place(board.a, "3 destroyer", "000")
    board.place(board.a, "infantry", "Mecatol Rex")
    board.end_action_phase()
    board.play_until("strategy")
    assert (laid(board), board.a.points) == ([], 1)


@pytest.mark.clause("firmament.3")
def test_becoming_the_obsidian_takes_a_plot():
    board = front()
    board.a.chooses("component")
    assert "no plot" in refusal(board.a, "puppets of the blade")


@pytest.mark.clause("firmament.3")
def test_everything_turns_over_and_units_stay():
    board = front(assail=1)
    board.place(board.a, "2 infantry", "Cronos")
    board.place(board.a, "flagship", "301")
    board.planet("Cronos").exhausted = board.planet("Tallin").exhausted = True
    board.planet("Tallin").controller = board.b.seat
    board.teach(board.a, "neural-parasite-firmament")
    board.game.memory(Assimilated).technologies["x"] = Token("technologies:planesplitter-firmament", 0)
    cards.put(board.game, "breakthroughs:the-sowing", Zone.PLAY, 0)
    cards.put(board.game, "leaders:sharsiss", Zone.PURGED)
    board.deal(board.b, "promissory-notes:black-ops")
    board.game.ledger += [
        Points(0, 1, "Scored", f"objectives:{id}")
        for id in ("corner-the-market", "erect-a-monument", "sway-the-council")
    ]
    board.a.chooses("component", "puppets of the blade")
    assert (board.state(board.a).faction, board.system("301").tile) == ("obsidian", "96B")
    assert [(card.name, card.exhausted) for card in board.a.view.sheet.planets] == [("Cronos Hollow 3/0", False)]
    assert board.planet("Tallin Hollow").exhausted
    assert board.units(board.a, "Cronos Hollow") == "2 infantry"
    assert units.stats(board.game, 0, "flagship").name == "Heaven's Hollow"
    assert {card.name: card.note for card in board.a.view.other_cards} == {
        "Vos Hollow": "", "Aroz Hollow": "locked", "Sharsiss Hollow": "", "The Reaping": "", "Assail": "",
    }  # fmt: skip
    assert "technologies:neural-parasite-obsidian" in board.game.cards
    assert board.game.recall(Assimilated).technologies["x"].face == "technologies:planesplitter-obsidian"
    assert (board.zone("promissory-notes:black-ops"), board.zone(MALEVOLENCY)) == (Zone.PURGED, Zone.HAND)
    assert "Plots of Obsidian (p0): Assail on Hacan." in board.view().notes


def test_a_companion_player_lays_plots_and_turns_over():
    table = Table("firmament", "hacan", "xxcha", sets="all")
    table.firmament.does(playing.act, "Add a plot by hand")
    table.firmament.chooses("hacan", "seethe")
    assert "Seethe" not in table.heard()
    table.firmament.does(playing.act, "Correct a plot")
    table.firmament.chooses("Xxcha on Seethe")
    table.firmament.does(playing.act, "puppets of the blade")
    assert "Plots of Obsidian (p0): Seethe on Hacan and Xxcha." in table.view().notes


@pytest.mark.clause("firmament.4")
def test_the_obsidians_technologies_cannot_be_researched():
    board = front(assail=1)
    unveil(board)
    assert "planesplitter-obsidian" in [each.id for each in technology.deck(board.game, 0)]
    options = ChooseResearch(0).prompt(board.game, 0).left_out
    assert {each.label for each in options if "not researched" in each.why_not} == {"Planesplitter", "Neural Parasite"}


@pytest.mark.parametrize(("face_up", "gained"), [(True, 6), (False, 0)])
def test_siphon_matches_the_puppets_commodities_once_face_up(face_up, gained):
    board = front(siphon=1)
    if face_up:
        unveil(board)
    for seat in (1, 2):
        happen(board, Replenish(seat))
    assert board.state(board.a).goods == gained


def test_enervate_follows_for_free_and_takes_leaderships_primary():
    board = front(enervate=1)
    unveil(board)
    board.state(board.a).strategy = 0
    for name in ("leadership", "politics"):
        cards.put(board.game, f"strategy-cards:{name}", Zone.PLAY, 1)
    board.a.chooses("nothing", "end")
    before = sum(board.sheet(board.a))
    board.b.chooses("leadership")
    board.play_until("end")
    assert sum(board.sheet(board.a)) == before + 3
    board.state(board.a).strategy = 0
    board.move(None, lambda game: turns.grant_action(game, 1))
    board.b.chooses("politics")
    board.play_until("follow")
    board.a.chooses("follow")
    board.play_until("end")
    assert (board.a.view.sheet.action_card_count, board.state(board.a).strategy) == (2, 0)


def test_seethe_empties_a_planet_and_takes_an_infantry_each_status_phase():
    board = front(seethe=1)
    board.place(board.b, "2 infantry, pds", "Wellon")
    board.place(board.b, "mech", "Lodor")
    board.place(board.b, "3 infantry", "Arretze")
    board.a.chooses("component", "puppets of the blade")
    assert board.a.options == ["Wellon", "Lodor"]
    board.a.chooses("Wellon")
    board.end_action_phase()
    assert (board.units(board.b, "Wellon"), board.units(board.b, "Arretze")) == ("nothing", "2 infantry")


def test_extract_takes_one_technology_and_buys_the_next():
    board = front(extract=1)
    board.teach(board.b, "dacxive-animators", "production-biomes", "transit-diodes")
    board.a.chooses("component", "puppets of the blade")
    assert "Production Biomes" not in board.a.options
    board.a.chooses("dacxive")
    happen(board, GainTechnology(2, "technologies:duranium-armor"))
    happen(board, GainTechnology(1, "technologies:assault-cannon"))
    board.a.chooses("Gain Assault Cannon", "Cronos Hollow, Tallin Hollow")
    owned = {card.name for card in board.a.view.technologies}
    assert {"Dacxive Animators", "Assault Cannon"} <= owned
    assert ("Duranium Armor" in owned, board.a.view.sheet.resources) == (False, 0)


@pytest.mark.parametrize(("puppet", "grown"), [(1, 1), (2, 0)])
def test_assail_and_the_reaping_work_only_against_a_puppet(rolls, puppet, grown):
    board = front(assail=puppet)
    cards.put(board.game, "breakthroughs:the-sowing", Zone.PLAY, 0)
    board.game.memory(Sown).goods = 2
    unveil(board)
    board.place(board.a, "dreadnought", "101")
    board.place(board.b, "cruiser", "101")
    board.place(board.b, "infantry", "Wellon")
    rolls(10, 1, 1)
    open_battle(board)
    board.a.accepts()
    assert board.heard().count("Assail +1") == 2 * grown
    board.end_action_phase()
    assert (board.state(board.a).goods, board.game.recall(Sown).goods) == (2 * (2 + grown), 0)


def test_the_status_phase_starts_with_sowing_and_an_infantry():
    board = front()
    cards.put(board.game, "breakthroughs:the-sowing", Zone.PLAY, 0)
    board.teach(board.a, "neural-parasite-firmament")
    board.state(board.a).goods = 4
    board.end_action_phase()
    board.a.chooses("Sow 3", "infantry on Tallin")
    assert (board.state(board.a).goods, board.game.recall(Sown).goods) == (1, 3)
    assert board.units(board.a, "Tallin") == "1 infantry"


def test_the_hatched_parasite_works_for_whoever_holds_it():
    board = front()
    board.teach(board.b, "neural-parasite-obsidian")
    board.place(board.b, "infantry", "Mecatol Rex")
    board.place(board.c, "2 infantry", "Wellon")
    board.place(board.a, "infantry", "Cronos")
    board.activate("301")
    board.a.chooses("end")
    assert (board.units(board.c, "Wellon"), board.units(board.a, "Cronos")) == ("1 infantry", "1 infantry")


@pytest.mark.clause("fracture.3")
def test_planesplitter_opens_the_fracture_and_later_moves_an_ingress():
    board = front(assail=1)
    happen(board, GainTechnology(0, "technologies:planesplitter-firmament"))
    while board.a.asked.topic != "turn":
        board.a.accepts()
    assert fracture.in_play(board.game)
    unveil(board)
    board.place(board.a, "cruiser", "301")
    board.a.chooses("leadership", "Mecatol Rex", "301")
    assert (board.system("000").ingress, board.system("301").ingress) == (False, True)


@pytest.mark.parametrize("puppet", [1, 2])
def test_heavens_eye_flies_further_and_mends_against_a_plotted_player(rolls, puppet):
    board = front(assail=puppet)
    board.place(board.a, "flagship", "301")
    board.place(board.b, "cruiser", "101")
    board.place(board.b, "infantry", "Wellon")
    assert action.reach(board.game, 0)[board.system("101").id] == (puppet == 1)
    if puppet == 1:
        rolls(10, 1, 10)
        board.activate("101", "flagship")
        board.play_until("end")
        assert [ship.damaged for ship in units.owned(board.game, 0)] == [False]


def test_a_viper_coexists_and_seizes_the_planet_when_it_flips():
    board = front(assail=1)
    board.place(board.b, "2 infantry", "Wellon")
    board.place(board.a, "carrier, mech", "101")
    board.activate("101", "mech", "coexist on Wellon")
    assert (board.planet("Wellon").controller, board.planet("Wellon").coexisting) == (1, [0])
    board.move(None, lambda game: turns.grant_action(game, 0))
    board.a.chooses("component", "puppets of the blade")
    assert (board.planet("Wellon").controller, board.planet("Wellon").coexisting) == (0, [1])


def test_a_viper_gives_up_its_planet_to_coexist_with_an_invader():
    board = front("hacan", "firmament", "xxcha")
    board.place(board.b, "mech", "Wellon")
    board.place(board.a, "carrier, infantry", "101")
    board.activate("101", "infantry")
    board.b.chooses("coexist on Wellon")
    assert (board.planet("Wellon").controller, board.planet("Wellon").coexisting) == (0, [1])


def test_vipers_coexist_on_each_planet_of_one_invasion():
    board = front("hacan", "firmament", "xxcha")
    for planet in ("Tequ'ran", "Torkan"):
        board.place(board.b, "mech", planet)
    board.place(board.a, "carrier, 2 infantry", "203")
    board.activate("203", "myself", "infantry", "infantry")
    board.b.chooses("coexist on Torkan", "coexist on Tequran")
    assert [(each.controller, each.coexisting) for each in map(board.planet, ("Tequ'ran", "Torkan"))] == [(0, [1])] * 2


def test_myru_vos_takes_empty_ships_through_a_blockade_and_past_cannon():
    board = front("hacan", "firmament", "xxcha", keep="myru-vos")
    board.teach(board.a, "carrier-ii")
    board.place(board.a, "carrier, infantry, cruiser", "301")
    board.place(board.c, "destroyer", "201")
    board.place(board.c, "pds", "Wellon")
    board.place(board.a, "carrier", "301")
    favour(board.b, "myru vos", board.a)
    board.activate("101")
    board.b.chooses("veil")
    board.a.chooses("carrier, cruiser")
    assert (board.units(board.a, "101"), board.is_done) == ("1 carrier and 1 cruiser", True)


def test_myru_vos_leaves_ships_that_were_there_under_fire(rolls):
    board = front(keep="myru-vos")
    board.place(board.a, "destroyer", "201")
    board.place(board.a, "carrier", "101")
    board.place(board.c, "pds", "Wellon")
    board.activate("101", "veil", "destroyer")
    rolls(10)
    board.c.chooses("fire")
    assert board.units(board.a, "101") == "1 destroyer"


def test_myru_vos_is_not_offered_when_nothing_is_in_the_way():
    board = front(keep="myru-vos")
    board.place(board.a, "destroyer", "201")
    board.activate("101")
    assert board.topics == {0: "ships"}


def test_vos_hollow_takes_a_ship_of_the_same_type(rolls):
    board = front("hacan", "xxcha", "firmament")
    cards.put(board.game, "leaders:vos-hollow", Zone.PLAY, 1)
    board.place(board.a, "cruiser, carrier", "101")
    board.place(board.b, "cruiser", "101")
    rolls(10, 1, 1)
    open_battle(board)
    board.b.chooses("loses 1 cruiser")
    assert board.units(board.a, "101") == "1 carrier"


def test_sharsiss_lays_a_plot_and_adds_a_token_and_his_hollow_readies_planets():
    board = front(assail=1)
    board.game.cards["leaders:sharsiss"].zone = Zone.PLAY
    board.a.chooses("component", "sharsiss", "xxcha", "siphon")
    assert "Hacan on Assail" not in board.a.options
    board.a.chooses("Xxcha on Assail", "end")
    assert (laid(board), board.zone("leaders:sharsiss")) == ([("assail", [1, 2]), ("siphon", [2])], Zone.PURGED)
    assert "Assail" not in board.heard()
    cards.put(board.game, "leaders:sharsiss-hollow", Zone.PLAY, 1)
    board.planet("Arretze").exhausted = True
    board.b.chooses("component", "sharsiss hollow")
    assert not board.planet("Arretze").exhausted


def test_black_ops_resolves_as_it_is_received():
    board = front()
    before = sum(board.sheet(board.b))
    for player, system in ((board.a, "101"), (board.b, "000")):
        board.place(player, "cruiser", system)
    board.a.does(trade, board.b.seat, "black ops")
    board.b.chooses("accept")
    board.a.chooses("extract")
    board.b.accepts()
    assert (laid(board), board.zone("promissory-notes:black-ops")) == ([("extract", [1])], Zone.PURGED)
    assert (board.state(board.b).goods, sum(board.sheet(board.b))) == (2, before + 2)


@pytest.mark.parametrize(("answer", "fleets"), [("hacan", [3, 2]), ("pass", [3, 3])])
def test_malevolency_is_passed_on_and_costs_anyone_else_a_fleet_token(answer, fleets):
    board = front(assail=1)
    unveil(board)
    board.state(board.a).goods = 1
    board.place(board.a, "cruiser", "101")
    board.place(board.b, "cruiser", "000")
    board.activate("101", answer)
    board.end_action_phase()
    board.play_until("strategy")
    assert [board.state(player).fleet for player in (board.a, board.b)] == fleets


@pytest.mark.parametrize(("holder", "spent"), [(0, False), (1, True), (2, False)])
def test_always_spends_vos_hollow_only_to_avenge_his_own_side(rolls, holder, spent):
    board = front("hacan", "xxcha", "firmament")
    cards.put(board.game, "leaders:vos-hollow", Zone.PLAY, holder)
    order(board.players[holder], always="vos hollow")
    board.place(board.a, "cruiser, carrier", "101")
    board.place(board.b, "cruiser", "101")
    rolls(10, 1, 1)
    open_battle(board)
    assert (board.game.cards["leaders:vos-hollow"].exhausted, board.is_done) == (spent, True)
