import pytest

from rules import catalog
from rules.commands import playing
from rules.core import decks
from rules.engine import answers, cards
from rules.engine.state import Zone
from tests.support.tactics import Front

clause = pytest.mark.clause
BASIC = (
    "neural-motivator", "psychoarchaeology", "antimass-deflectors", "dark-energy-tap", "sarween-tools",
    "scanlink-drone-network", "plasma-scoring", "ai-development-algorithm",
)  # fmt: skip


def draws_the_book(table):
    table.leave_only(decks.RELICS, "book-of-latvinia")
    table.a.gets(fragments="3 cultural")
    table.a.does(playing.gain_relic)


@clause("book-of-latvinia.1")
def test_the_research_is_free_and_no_specialty_widens_it():
    table = Front(sets="all", keeps=["antimass-deflectors"])
    table.place(table.a, "infantry", "Thibah")
    draws_the_book(table)
    assert len(table.a.options) == 6 and "Gravity Drive" not in table.a.options
    table.a.chooses("plasma, neural")
    assert {"Plasma Scoring", "Neural Motivator"} < {card.name for card in table.a.view.technologies}
    assert not any(planet.exhausted for planet in table.game.planets.values())


@clause("book-of-latvinia.1")
def test_with_one_left_it_offers_that_and_fires_again_for_a_new_owner():
    table = Front(sets="all")
    table.teach(table.a, *BASIC[1:])
    draws_the_book(table)
    assert table.a.options == ["Neural Motivator"]
    table.a.chooses("nothing")
    book = "relics:book-of-latvinia"
    table.a.does(answers.begin, [cards.Lose(table.a.seat, book), cards.Gain(table.b.seat, book)])
    assert table.b.asked.topic == "technologies"


@clause("book-of-latvinia.1")
def test_nekro_gains_six_tokens_even_with_all_eight():
    table = Front("nekro", "sol", "yin", sets="all")
    table.teach(table.a, *BASIC)
    draws_the_book(table)
    table.a.accepts()
    assert sum(table.sheet(table.a)) == 14


def reads(*planets, prepare=lambda table: None):
    """The outcome for a player with green, yellow and blue, and these planets."""
    table = Front(sets="all")
    table.game.speaker = table.b.seat
    table.a.gets("book")
    for name in ("Tar'mann", "Wellon", "Thibah", *planets):
        table.place(table.a, "infantry", name)
        table.planet(name).exhausted = name == "Wellon"
    prepare(table)
    table.a.chooses("component", "book")
    assert table.zone("relics:book-of-latvinia") is Zone.PURGED and not table.planet("Thibah").exhausted
    return table.a.points, table.game.speaker == table.a.seat


def facility(planet):
    return lambda table: cards.put(table.game, "explorations:warfare-research-facility", Zone.ATTACHED, at=planet)


@clause("book-of-latvinia.2")
def test_all_four_specialties_are_a_point_and_no_choice():
    assert reads("Mehar Xull") == reads("Saudor", prepare=facility("saudor")) == (1, False)


@clause("book-of-latvinia.2")
def test_a_planet_with_two_specialties_supplies_both():
    card = next(
        each for each in catalog.planets.values() if len({*each.specialties}) > 1 and "warfare" in each.specialties
    )

    def swap(table):
        table.planet("Wellon").card = card.id
        for name in ("Lazar", "Gral", "New Albion"):
            table.place(table.a, "infantry", name)

    assert reads(prepare=swap) == (1, False)


def allied(table):
    table.state(table.a).ally, table.state(table.c).ally = table.c.seat, table.a.seat
    table.place(table.c, "infantry", "Mehar Xull")


def coexisting(table):
    table.place(table.c, "infantry", "Mehar Xull")
    table.place(table.a, "infantry", "Mehar Xull")
    table.planet("Mehar Xull").coexisting.append(table.a.seat)


@clause("book-of-latvinia.3")
@pytest.mark.parametrize("prepare", [facility("wellon"), lambda table: table.a.gets("quantumcore"), allied, coexisting])
def test_anything_less_is_the_speaker_token(prepare):
    assert reads(prepare=prepare) == (0, True)
