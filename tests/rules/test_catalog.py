import pytest

from rules import catalog
from rules.catalog import schema
from rules.catalog.loader import CatalogError, Shelf, check
from rules.commands import options
from rules.core import decks, reference
from rules.engine.errors import Refused
from rules.engine.rule import RULES, Rule, is_automated
from tests.support.table import Table


@pytest.mark.clause("relics.1", "relics.9")
@pytest.mark.parametrize(
    ("sets", "sizes"),
    [
        ("base", {"relics": 0, "agendas": 50, "stage-1": 10, "stage-2": 10, "secret": 20, "cultural": 0}),
        ("codices", {"relics": 0, "agendas": 50, "secret": 20, "frontier": 0}),
        ("pok", {"relics": 10, "agendas": 50, "stage-1": 20, "secret": 40, "industrial": 20, "frontier": 14}),
        ("pok, codex 2, codex IV", {"relics": 16}),
        ("te", {"relics": 13, "frontier": 0}),
        ("all", {"relics": 23, "agendas": 50, "secret": 40, "cultural": 20, "hazardous": 20, "frontier": 20}),
    ],
)
def test_decks_follow_the_sets(sets, sizes):
    game = Table(sets=sets).game
    assert {deck: len(decks.DECKS[deck].cards(game)) for deck in sizes} == sizes


@pytest.mark.clause("te.6")
def test_a_revision_replaces_every_older_printing():
    def printing(sets):
        return catalog.strategy_cards.printing("construction", options.read_sets(sets)).id

    assert [printing("base"), printing("pok"), printing("te")] == [
        "construction",
        "construction-pok",
        "construction-te",
    ]


@pytest.mark.clause("te.6")
def test_thunders_edge_deals_its_own_printing_of_a_codex_card():
    def hack_election(sets):
        return [id for id in decks.ACTION_CARDS.cards(Table(sets=sets).game) if "hack-election" in id]

    assert hack_election("codex I") == ["action-cards:hack-election"]
    assert hack_election("te") == ["action-cards:hack-election-te"]


def test_a_misspelt_field_or_a_dangling_name_fails_at_loading():
    with pytest.raises(CatalogError, match="relics:orb"):
        Shelf(schema.Relic, '[orb]\nname = "Orb"\nset = "pok"\nsumary = "x"')
    with pytest.raises(CatalogError, match="nobody"):
        check({**catalog.shelves, "relics": Shelf(schema.Relic, '[orb]\nset = "pok"\nfaction = "nobody"')})


def test_a_rule_for_an_unknown_card_fails_at_loading():
    with pytest.raises(LookupError):
        Rule("relics", "no-such-relic")


def test_no_summary_is_left_empty_and_every_card_can_be_shown():
    for card in catalog.cards:
        assert card.summary != ""
        assert card.name in reference.describe(card).replace("\\", "")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("DET", "Dark Energy Tap"),
        ("  NEURA loop", "Neuraloop"),
        ("sol", "The Federation of Sol"),
        ("trenlak", "Tren'lak"),
    ],
)
def test_names_are_forgiving(typed, name):
    assert reference.look_up(typed, options.ALL_SETS)[0].name == name


def test_a_near_miss_gets_a_suggestion():
    with pytest.raises(Refused, match="Did you mean Neuraloop"):
        reference.look_up("nueraloop", options.ALL_SETS)


def test_a_card_says_how_much_of_it_the_bot_does(monkeypatch):
    monkeypatch.delitem(RULES, "action-cards:bunker")
    assert is_automated(catalog.relics["neuraloop"])
    assert "Not automated" in reference.describe(catalog.action_cards["bunker"])
    (upgrade,) = reference.look_up("crimson legionnaire II", options.ALL_SETS)
    assert reference.AUTOMATED in reference.describe(upgrade)
    monkeypatch.delitem(RULES, upgrade.face)
    assert "Not automated" in reference.describe(upgrade)
