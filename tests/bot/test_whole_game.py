"""Six people play all four features through commands and buttons alone."""

import re

from referee import audit
from tests.support.server import labels, text
from tests.support.table import SIX_PLAYER_MAP

SIX = ("Sol", "Hacan", "Argent", "Naaz-Rokha", "Letnev", "Xxcha")


async def test_six_people_play_every_feature_across_restarts(server):
    ann, bob, cat, dan, eve, fay = await server.start_game(
        SIX, events="age of exploration, hidden agenda", map=SIX_PLAYER_MAP, decks="bot", points=3
    )
    assert server.posts[-1].attachments

    # Relics: two fragments are enough, and the Book researches.
    await ann.slash("edit fragments", add="1 cultural, 1 unknown")
    await ann.slash("relic gain")
    assert "purges 1 cultural and 1 unknown fragment" in server.said
    drawn = re.search(r"gains the relic \*\*(.+?)\*\*", server.said)[1]
    if drawn == "Book of Latvinia":
        await ann.press("Research nothing")
    await ann.slash("edit relic", remove=drawn)
    await bob.slash("edit relic", add="book")
    await bob.slash("relic give", item="book", player=ann)
    await ann.press("My move", server.posts[-1])
    await ann.pick(["Dark Energy Tap", "Sarween Tools"])
    assert "researches **Dark Energy Tap** and **Sarween Tools**" in server.said
    await ann.slash("relic use", relic="latvinia")
    await ann.press("Yes")
    assert "**Sol (ann)** · 1 point" in text(server.status)

    # A tile draw.
    await ann.slash("explore edge")
    assert "301 (Jord)" not in labels(ann.screen)
    await ann.press("302")
    assert ann.screen.attachments
    await ann.press("1 · position 403")
    assert re.search(r"places tile \w+ at position \*\*403\*\*", server.posts[-1].content)

    # A secret vote, with a restart in the middle.
    await fay.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    assert not bob.dms
    await cat.press("My move", server.posts[-1])
    await cat.press("Against")
    await cat.press("2 votes")
    assert "Argent (cat) votes **Against**, 8 votes" in server.said
    await bob.press("For", bob.dms[-1])
    await bob.press("5 votes")
    await bob.press("Cast my ballot")
    await dan.press("For", dan.dms[-1])
    await server.restart()
    await dan.press("4 votes")
    await dan.press("Cast my ballot")
    await bob.press("Change it")
    await bob.press("For")
    await bob.type("30")
    await bob.press("Cast my ballot")
    for voter in (ann, eve):
        await voter.press("Abstain", voter.dms[-1])
        await voter.press("Cast my ballot")
    assert "Waiting for\nXxcha (fay) to vote" in text(server.status)
    await fay.slash("agenda vote", outcome="against", votes=3)
    assert "For **34**, Against **11**" in server.posts[-1].content
    assert "Voted For: Hacan (bob) and Naaz-Rokha (dan)." in server.posts[-1].content
    assert "Hacan (bob): **For**, 30 votes" in ann.dms[-1].content

    # Neuraloop, chained, with a restart between its two choices.
    await eve.slash("edit relic", add="neuraloop")
    await eve.slash("edit relic", add="circlet")
    await ann.slash("objective reveal", objective="Corner the Market")
    assert "still being revealed" in await bob.slash("objective score", objective="Corner the Market")
    await eve.press("My move", server.posts[-1])
    await eve.press("Purge Circlet")
    await server.restart()
    await eve.press("Secret")
    await eve.press("Purge Neuraloop")
    await eve.press("Stage II")
    final = re.findall(r"Objective revealed: \*\*(.+?)\*\* \(stage II", server.said)[-1]
    assert f"Objectives\n**{final}**" in text(server.status)
    assert "Corner the Market" not in text(server.status)

    # Mutiny's point and a stage II objective make three.
    await bob.slash("objective score", objective=final)
    await bob.press("Hacan (bob) wins")
    assert "Hacan (bob) wins the game" in server.posts[-1].content
    assert audit.verify(await server.bot.referee.export(1)).uses
    assert "lobby is open" in await ann.slash("game create")


async def test_a_table_in_round_four_reaches_a_secret_ballot_in_three_commands(server):
    ann, *_ = six = server.people[:6]
    await ann.slash("game create", mode="companion", events="hidden agenda")
    for person, faction in zip(six, ("Sol", "Hacan", "Yin", "Saar", "Letnev", "Xxcha"), strict=True):
        await person.press(faction, server.status)  # each person's one choice
    await ann.press("Start", server.status)
    await ann.slash("agenda reveal", agenda="fleet regulations", speaker=six[3])

    for person in six:
        assert "Fleet Regulations" in person.dms[-1].content
        assert labels(person.dms[-1])[:3] == ["For", "Against", "Abstain"]


async def test_with_no_map_a_tile_draw_offers_to_draw_again(server):
    ann, *_ = await server.start_game(events="age of exploration")
    await ann.slash("explore edge")
    await ann.press("Roll")
    await ann.press("Already on our table: draw again")
    assert server.said.count("Drawn from") == 2
    assert "Placed it" in labels(ann.screen)
