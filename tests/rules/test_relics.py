import pytest

from rules import Refused
from rules.commands import editing, playing
from rules.core import decks, exploration, galaxy, views
from rules.engine import answers
from rules.engine.state import Mode, Phase, Unit, Zone
from tests.support.table import Table

MAP = "46 47 26 0 0 0"


@pytest.mark.clause("relics.2", "relics.5")
def test_three_fragments_buy_exactly_one_relic_in_one_step():
    table = Table(decks="bot")
    table.leave_only(decks.RELICS, "the-codex", "dominus-orb")
    table.sol.gets(fragments="3 cultural, 1 hazardous")

    table.sol.does(playing.gain_relic)

    assert len(table.sol.relics) == 1
    assert table.sol.view.fragments == {"hazardous": 1}


@pytest.mark.clause("relics.2")
@pytest.mark.parametrize("held", ["3 unknown", "2 cultural, 1 hazardous", "1 cultural, 1 unknown"])
def test_fragments_must_match_and_one_must_be_real(held):
    table = Table(decks="bot")
    table.sol.gets(fragments=held)
    with pytest.raises(Refused, match="That takes 3 fragments of one type, and you have"):
        table.sol.does(playing.gain_relic)


@pytest.mark.clause("relics.2")
def test_unknown_fragments_are_wild():
    table = Table(decks="bot")
    table.sol.gets(fragments="3 industrial, 2 unknown")
    table.sol.does(playing.gain_relic)
    assert table.sol.options == ["3 industrial", "2 industrial and 1 unknown", "1 industrial and 2 unknown"]


@pytest.mark.clause("relics.3", "age-of-exploration.1")
def test_age_of_exploration_makes_it_two():
    table = Table(decks="bot", events="age of exploration")
    table.sol.gets(fragments="1 hazardous, 2 unknown")
    table.sol.does(playing.gain_relic)
    assert len(table.sol.relics) == 1
    assert table.sol.view.fragments == {"unknown": 1}


@pytest.mark.clause("relics.5")
def test_an_empty_deck_takes_the_fragments_and_gives_nothing():
    table = Table(decks="bot")
    table.leave_only(decks.RELICS)
    table.sol.gets(fragments="3 cultural")
    table.sol.does(playing.gain_relic)
    assert (table.sol.relics, table.sol.view.fragments) == ([], {})
    assert "the relic deck is empty" in table.said


@pytest.mark.clause("relics.4", "age-of-exploration.2")
@pytest.mark.parametrize(("player", "way"), [("naaz_rokha", "Fabrication"), ("sol", "Black Market Forgery")])
def test_fabrication_and_forgery_take_two_that_match_or_under_the_event_any_two(player, way):
    plain = Table("sol", "naaz-rokha", "xxcha", decks="bot")
    getattr(plain, player).gets(fragments="1 cultural, 1 hazardous")
    with pytest.raises(Refused):
        getattr(plain, player).does(playing.gain_relic)

    for events, held in (("none", "2 unknown"), ("age of exploration", "1 cultural, 1 hazardous")):
        table = Table("sol", "naaz-rokha", "xxcha", decks="bot", events=events)
        table.leave_only(decks.RELICS, "the-codex")
        payer = getattr(table, player)
        payer.gets(fragments=held)
        payer.does(playing.gain_relic)
        if player == "sol":  # the note is on their word
            payer.chooses(payer.options[0])
        assert way in table.heard()
        assert (payer.relics, payer.view.fragments) == (["The Codex"], {})


@pytest.mark.clause("relics.4")
def test_fabrication_turns_any_fragment_into_a_token():
    table = Table("sol", "naaz-rokha", "xxcha", decks="bot")
    table.naaz_rokha.gets(fragments="1 unknown")
    table.naaz_rokha.does(playing.act, "command token")
    assert "for 1 command token" in table.said
    assert table.naaz_rokha.view.fragments == {}


def test_at_a_table_the_bot_asks_whose_deck_once_and_takes_the_name():
    table = Table()
    table.sol.does(playing.gain_relic)
    table.sol.chooses("3 cultural", "table", "shard")
    assert (table.sol.relics, table.sol.points) == (["Shard of the Throne"], 1)

    table.hacan.does(playing.gain_relic, "hazardous")
    assert "Shard of the Throne" not in table.hacan.options
    table.xxcha.does(playing.roll)  # another deck's business goes on
    with pytest.raises(Refused, match=r"the relic deck is in use. Waiting for Hacan \(p1\)"):
        table.xxcha.does(playing.gain_relic, free=True)


def test_a_command_with_every_option_needs_no_tap():
    table = Table()
    table.sol.does(playing.gain_relic, "2 cultural, 1 unknown", "dominus orb")
    assert (table.sol.relics, table.sol.asked) == (["Dominus Orb"], None)


@pytest.mark.clause("relics.6")
def test_fragments_can_be_handed_over():
    table = Table(decks="bot")
    table.sol.gets(fragments="2 cultural")
    table.sol.does(playing.give, "1 cultural fragment", table.hacan.seat)
    assert table.sol.view.fragments == table.hacan.view.fragments == {"cultural": 1}
    with pytest.raises(Refused, match="has 1 cultural fragment, not 2"):
        table.sol.does(playing.give, "2 cultural", table.hacan.seat)


def test_any_relic_can_be_exhausted_readied_and_purged():
    for relic in decks.RELICS.entries(Table().game.sets):
        table = Table(decks="bot")
        table.sol.gets(relic.name)
        table.sol.does(playing.turn_relic, relic.name, exhausted=True)
        assert table.sol.view.relics[0].exhausted
        table.sol.does(playing.turn_relic, relic.name, exhausted=False)
        assert not table.sol.view.relics[0].exhausted
        table.sol.does(playing.purge_relic, relic.name)
        assert table.zone(relic.face) is Zone.PURGED


def test_a_relic_that_the_bot_does_not_know_of_is_confirmed_first():
    table = Table()
    table.sol.does(playing.use_relic, "the codex")
    table.sol.chooses("yes")
    assert table.zone("relics:the-codex") is Zone.PURGED
    with pytest.raises(Refused, match="has been purged"):
        table.hacan.does(playing.use_relic, "the codex")


@pytest.mark.clause("circlet-of-the-void.3")
def test_the_circlet_explores_a_frontier_token_once_and_readies_in_the_status_phase():
    table = Table(map=MAP, decks="bot")
    table.leave_only(decks.EXPLORATION["frontier"], "unknown-relic-fragment")
    table.sol.gets("circlet")
    with pytest.raises(Refused, match="it has no frontier token"):
        table.sol.does(playing.use_relic, "circlet", "Lodor")

    table.sol.does(playing.use_relic, "circlet", "101")
    assert table.sol.view.fragments == {"unknown": 1}
    assert table.sol.view.relics[0].exhausted
    assert not table.system("101").frontier

    table.sol.does(playing.use_relic, "circlet", "102")
    assert table.sol.options == ["Ready it and use it"]
    table.sol.chooses("cancel")
    assert table.system("102").frontier

    table.sol.does(playing.next_phase, Phase.STATUS)
    table.hacan.chooses("only ready")
    table.sol.does(playing.use_relic, "circlet", "102")
    with pytest.raises(Refused, match="no frontier token to explore"):
        table.sol.does(playing.use_relic, "circlet")


@pytest.mark.clause("circlet-of-the-void.3")
def test_on_a_known_board_other_players_ships_keep_the_circlet_out():
    table = Table(map=MAP, decks="bot")
    table.sol.gets("circlet")
    table.game.settings.mode, table.game.active = Mode.FULL, table.sol.seat
    table.game.units[1] = Unit(1, table.hacan.seat, "fighter", table.system("101").id)
    table.sol.does(playing.use_relic, "circlet")
    assert [table.system(label).frontier for label in ("101", "102")] == [True, False]


@pytest.mark.clause("book-of-latvinia.1")
def test_the_book_researches_up_to_two_technologies_without_prerequisites():
    table = Table(decks="bot")
    table.leave_only(decks.RELICS, "book-of-latvinia")
    table.sol.does(playing.gain_relic, free=True)
    assert sorted(table.sol.options) == [
        "AI Development Algorithm", "Dark Energy Tap", "Plasma Scoring", "Psychoarchaeology", "Sarween Tools",
        "Scanlink Drone Network",
    ]  # fmt: skip
    with pytest.raises(Refused, match="must be 1 to 2"):
        table.sol.chooses("DET, plasma, sarween")

    table.sol.chooses("DET, plasma")

    assert {"Dark Energy Tap", "Plasma Scoring"} < {card.name for card in table.sol.view.technologies}


@pytest.mark.clause("book-of-latvinia.1")
def test_nekro_takes_six_tokens_from_the_book():
    table = Table("nekro", "sol", "hacan")
    table.nekro.does(playing.gain_relic, None, "book", free=True)
    assert "gains 6 command tokens instead" in table.said
    assert table.nekro.asked is None


@pytest.mark.clause("book-of-latvinia.2", "book-of-latvinia.3")
@pytest.mark.parametrize(("all_four", "points", "speaker"), [("yes", 1, False), ("no", 0, True)])
def test_the_book_gives_a_point_or_else_the_speaker_token(all_four, points, speaker):
    table = Table()
    table.hacan.gets("book")
    table.hacan.does(playing.use_relic, "book")
    table.hacan.chooses(all_four)
    assert (table.hacan.points, table.hacan.view.is_speaker, table.hacan.relics) == (points, speaker, [])


def test_the_book_cannot_take_the_speaker_token_during_a_vote():
    table = Table(events="hidden agenda")
    table.hacan.gets("book")
    table.sol.does(playing.reveal_agenda, "mutiny", table.sol.seat)
    with pytest.raises(Refused, match="the agenda deck is in use"):
        table.hacan.does(playing.use_relic, "book", "no")


def test_the_obsidian_draws_a_secret_and_allows_a_fourth():
    table = Table(decks="bot")
    table.leave_only(decks.RELICS, "the-obsidian")
    for _ in range(3):
        table.sol.does(playing.draw_secret)
    table.sol.does(playing.gain_relic, free=True)
    assert (table.sol.view.secret_count, table.sol.asked) == (4, None)


@pytest.mark.parametrize(("roll", "shift", "points"), [(10, "pass", 1), (9, "pass", 0), (9, "make it 10", 1)])
def test_the_silver_flame_needs_a_ten_and_the_heart_of_ixth_can_make_one(roll, shift, points):
    table = Table()
    table.sol.gets("silver flame", "heart of ixth")
    table.next_roll(roll)
    table.sol.does(playing.use_relic, "silver flame")
    table.sol.chooses(shift)
    assert table.sol.points == points


@pytest.mark.clause("core-exploration.2", "core-exploration.4")
def test_exploring_a_planet_draws_from_its_traits_deck():
    table = Table(map=MAP, decks="bot")
    table.leave_only(decks.EXPLORATION["cultural"], "dyson-sphere")
    table.sol.does(playing.explore_planet, "lodor")
    assert "Lodor: 5/2, cultural, Dyson Sphere" in views.close_up(table.game, "lodor")[0]
    with pytest.raises(Refused, match="Jord: it has no trait"):
        table.sol.does(playing.explore_planet, "jord")


def test_a_planet_that_is_left_unnamed_is_asked_for():
    table = Table(map=MAP, decks="bot")
    table.leave_only(decks.EXPLORATION["cultural"], "dyson-sphere")
    table.sol.does(lambda game, seat: answers.begin(game, seat, [exploration.ChoosePlanet(seat)]))
    assert "Lodor" in table.sol.options and "Jord" not in table.sol.options
    table.sol.chooses("lodor")
    assert "Lodor: 5/2, cultural, Dyson Sphere" in views.close_up(table.game, "lodor")[0]


@pytest.mark.clause("core-exploration.4", "core-limits.5")
def test_an_empty_exploration_deck_is_rebuilt_from_its_discards_alone():
    table = Table(decks="bot")
    table.leave_only(decks.EXPLORATION["frontier"], "enigmatic-device", "lost-crew")
    for _ in range(8):
        table.sol.does(playing.explore_frontier, "anywhere")
    assert table.heard().count("finds **Enigmatic Device**") == 2
    assert table.heard().count("finds **Lost Crew**") == 6
    assert [card.name for card in table.sol.view.other_cards] == ["Enigmatic Device"] * 2


@pytest.mark.clause("relics.7")
def test_frontier_cards_reach_the_map_and_the_decks():
    table = Table(map="46 47 48 49 0 0 0", decks="bot")
    table.leave_only(decks.RELICS, "the-codex")
    for system, card in (("101", "mirage"), ("102", "gamma relay"), ("103", "dead world"), ("104", "derelict")):
        table.sol.does(playing.explore_frontier, system, card)
    assert [planet.card for planet in galaxy.planets_in(table.game, table.system("101"))] == ["mirage"]
    assert table.system("102").wormholes == ["gamma"]
    assert (table.sol.relics, table.sol.view.secret_count) == (["The Codex"], 1)


def test_a_gamma_wormhole_opens_in_the_planets_system():
    table = Table(map="26 47 48 49 0 0 0", decks="bot")
    table.leave_only(decks.EXPLORATION["cultural"], "gamma-wormhole")
    table.sol.does(playing.explore_planet, "Lodor")
    assert table.system("101").wormholes == ["gamma"]


def test_a_research_facility_gives_its_specialty_only_to_a_planet_without_one():
    table = Table(map="19 26 20 0 0 0")
    table.sol.does(editing.planet, "wellon", "biotic research", None)
    table.sol.does(editing.planet, "lodor", "warfare research", None)
    wellon, lodor = (views.close_up(table.game, name)[1].close_up.planets[0] for name in ("wellon", "lodor"))
    assert (wellon.resources, wellon.influence, wellon.specialties) == (2, 3, ("cybernetic",))
    assert (lodor.resources, lodor.influence, lodor.specialties) == (3, 1, ("warfare",))


@pytest.mark.parametrize("typed", ["2 cultural, 1 unknown", "cultural 2 unknown 1", "2x Cultural frags and an unknown"])
def test_fragments_are_read_as_people_type_them(typed):
    assert playing.read_fragments(typed) == {"cultural": 2, "unknown": 1}


def test_typed_fragments_are_paid_exactly_by_whichever_ability_takes_them():
    table = Table("sol", "naaz-rokha", "xxcha", decks="bot")
    table.leave_only(decks.RELICS, "the-codex")
    table.naaz_rokha.gets(fragments="2 cultural, 1 unknown")
    table.naaz_rokha.does(playing.gain_relic, "2 cultural")
    assert (table.naaz_rokha.view.fragments, table.naaz_rokha.relics) == ({"unknown": 1}, ["The Codex"])


def test_an_option_given_early_is_not_asked_for_again():
    table = Table(map=MAP, decks="table")
    table.sol.does(playing.gain_relic, None, "the codex")
    table.sol.chooses("3 cultural")
    assert (table.sol.relics, table.sol.asked) == (["The Codex"], None)

    table.sol.does(playing.use_relic, "circlet", "102")
    table.sol.chooses("yes")
    assert "Draw the top card of the frontier deck" in table.sol.prompt.text


def test_fragments_can_be_purged_for_something_else():
    table = Table(decks="bot")
    table.sol.gets(fragments="2 cultural")
    table.sol.does(playing.purge_relic, "2 cultural")
    assert table.zone("explorations:cultural-relic-fragment") is Zone.PURGED
    assert table.sol.view.fragments == {}
