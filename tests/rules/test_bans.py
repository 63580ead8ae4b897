"""Factions that a table has banned."""

import pytest

from rules import Refused, catalog
from rules.commands import lobby, options
from rules.commands.lobby import Choices
from rules.core import alliance_cards
from rules.engine.state import Person
from rules.events.minor_factions.dealing import Minors
from tests.support.table import Table

HOST = Person(100, "host")


def all_but(*kept):
    ids = {options.read_faction(name, options.ALL_SETS)[0].id for name in kept}
    return ", ".join(each.id for each in options.playable_factions(options.ALL_SETS) if each.id not in ids)


def shorts(factions):
    return sorted(catalog.factions[id].short for id in factions)


def test_a_banned_faction_is_never_dealt():
    table = Table("?a", "?b", "?c", mode="full", bans=all_but("sol", "hacan", "yin"))
    assert shorts(player.faction for player in table.game.players.values()) == ["Hacan", "Sol", "Yin"]
    with pytest.raises(Refused, match="bans are fixed"):
        lobby.configure(table.game, Choices(bans="none"))


def test_a_banned_faction_is_no_minor_faction_and_no_mercenary():
    bans = all_but("sol", "hacan", "yin", "saar", "muaat", "winnu")
    table = Table("sol", "hacan", "yin", mode="full", events="minor factions", bans=bans)
    assert shorts(minor.faction for minor in table.game.recall(Minors).dealt) == ["Muaat", "Saar", "Winnu"]
    table = Table("sol", "hacan", "yin", mode="full", events="mercenaries", bans=all_but("sol", "hacan", "yin", "saar"))
    assert shorts(alliance_cards.in_box(table.game)) == ["Saar"]


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        (Choices(bans="muaat, sol"), "while host is playing it"),
        (Choices(bans="muat"), "Did you mean"),
        (Choices(bans="nekro", scenario="liberation"), "which needs it"),
        (Choices(bans=all_but("sol", "yin")), "leave 2 factions, and this game needs 3"),
        (Choices(bans=all_but("sol", "yin", "nomad"), sets="base"), "leave 2 factions"),
        (Choices(bans=all_but("sol", "yin", "saar"), players=4), "needs 4"),
        (Choices(bans=all_but("sol", "yin", "saar"), events="minor factions"), "needs 6"),
    ],
)
def test_bans_that_the_table_cannot_play_with_are_refused(choices, reason):
    game = lobby.new_game(HOST, bytes(32), "Test")
    lobby.join(game, HOST, "sol")
    with pytest.raises(Refused, match=reason):
        lobby.configure(game, choices)


@pytest.mark.parametrize(
    ("seats", "left", "reason"),
    [
        (("?a", "?b", "?c", "?d"), ("sol", "yin", "saar"), "needs 4"),
        (("?a", "?b", "?c"), ("sol", "yin", "keleres"), "2 factions that I can deal"),
        (("keleres", "?b", "?c"), ("sol", "xxcha", "keleres"), "2 factions that I can deal"),
        (("keleres-argent", "?b", "?c"), ("sol", "yin", "saar"), "is banned"),
    ],
)
def test_nobody_joins_or_starts_without_a_faction_to_play(seats, left, reason):
    with pytest.raises(Refused, match=reason):
        Table(*seats, mode="full", bans=all_but(*left))
