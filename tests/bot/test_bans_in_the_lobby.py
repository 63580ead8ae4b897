"""Banned factions, as members of a server see them."""

from tests.support.server import labels, text


async def test_a_banned_faction_is_shown_and_not_offered_until_the_ban_is_lifted(server):
    ann = server.ann
    assert "Muaat, Winnu" in await ann.complete("game create", "bans", "Muaat, win")
    await ann.slash("game create", bans="muaat, winnu")
    assert "**Banned:** Muaat, Winnu" in text(server.status)
    assert "Muaat" not in labels(server.status)
    assert not any("Muaat" in name for name in await ann.complete("game join", "faction", "muaat"))
    assert "is banned" in await ann.slash("game join", faction="muaat")

    await ann.slash("game settings", bans="none")

    assert "Banned" not in text(server.status) and "Muaat" in labels(server.status)
    assert any("Muaat" in name for name in await ann.complete("game join", "faction", "muaat"))
    assert "have a seat" in await ann.slash("game join", faction="muaat")
