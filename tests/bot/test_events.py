"""Events and the scenario, through Discord."""

from tests.support.server import text


async def test_the_liberation_from_its_lobby_to_its_status(server, monkeypatch):
    monkeypatch.setattr("render.draw", lambda picture: b"the map is drawn in other tests")
    await server.ann.slash("game create", scenario="liberation")
    assert "The Liberation of Ordinian" in text(server.status) and "0 of 6" in text(server.status)
    assert "Hacan is not in The Liberation" in await server.ann.slash("game join", faction="hacan")
    assert "its map is fixed" in await server.ann.slash("game settings", events="minor factions")
    await server.ann.slash("game join", faction="creuss")
    for person in server.people[1:6]:
        await person.press("Join", server.status)
    await server.ann.press("Start", server.status)
    assert "are allies" in server.said
    assert "win together with 12 and 10 points" in text(server.status)
    assert "fixed once a full game has started" in await server.ann.slash("game settings", events="total war")


async def test_total_wars_wording_is_a_setting(server):
    await server.ann.slash("game create", events="total war")
    await server.ann.slash("game settings", total_war="second")
    assert "Total War (second wording)" in text(server.status) and (await server.game()).settings.wordings == [
        "total-war"
    ]


async def test_a_card_shows_its_clauses_and_rulings(server):
    for name, clause in (("total war", "total-war.3"), ("liberation", "alliance.21"), ("forlorn", "liberation.16")):
        assert f"**{clause}**" in await server.ann.slash("card", name=name)
