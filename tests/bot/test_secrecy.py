"""What one person may not know must not change anything that they are shown."""

import re

from tests.support.server import Server, controls, labels, text

FIVE = ("Sol", "Hacan", "Xxcha", "Yin", "Saar")


def as_seen(messages):
    """Messages without Discord's own ids, which count everything that the server has ever made."""
    return [re.sub(r"[0-9]{17,}", "id", f"{text(message)} {controls(message)}") for message in messages]


async def vote_and_look(server, ballots):
    """What each person has seen after a vote in which Bob and Cat cast these ballots. Ann is speaker."""
    ann, bob, cat, dan, eve = await server.start_game(FIVE, events="hidden agenda", decks="bot")
    await ann.slash("agenda reveal", agenda="Minister of War", speaker=ann)
    statuses = []
    for voter, taps in zip((bob, cat), ballots, strict=True):
        voter.screen = voter.dms[-1]
        for tap in (*taps, "Cast my ballot"):
            await voter.press(tap)
        statuses += as_seen([server.status])
    await dan.slash("agenda vote", outcome="yin", votes=2)
    await ann.slash("agenda vote", outcome="abstain")
    await eve.slash("agenda vote", outcome="saar", votes=1)
    await dan.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    await dan.slash("undo")

    seen = {}
    for person in (ann, dan, eve, server.ida):
        for command in ("status", "hand", "todo", "game log", "agenda laws", "objective list", "games"):
            await person.slash(command)
        seen[person.actor.name] = (
            statuses,
            as_seen(server.channel.history(viewer=person.actor)),
            as_seen(person.dms),
            await person.complete("agenda vote", "outcome"),
        )
    channel = f"/channels/{server.channel.id}/"
    seen["requests"] = [request.method for request in server.env.http_requests if channel in request.path]
    return seen


async def test_two_votes_with_equal_totals_look_the_same_to_everyone_else(server, tmp_path):
    first = await vote_and_look(server, [("Sol", "5 votes"), ("Abstain",)])
    await server.close()
    other = await Server(tmp_path / "other.db").open()
    try:
        second = await vote_and_look(other, [("Yin", "Back", "Sol", "1 vote"), ("Sol", "4 votes")])
    finally:
        await other.close()

    assert first.pop("ann") != second.pop("ann")
    assert first == second
    assert "Sol (ann) **5**, Yin (dan) **2**, Saar (eve) **1**" in str(first["ida"])


async def test_closed_dms_never_block_a_vote(server):
    players = await server.start_game(events="hidden agenda")
    for player in players:
        server.close_dms(player)
    await server.ann.slash("agenda reveal", agenda="Arms Reduction", speaker=server.bob)
    call = server.posts[-1]
    assert {user.id for user in call.mentions} == {server.bob.id, server.cat.id}

    for player in (server.bob, server.ann, server.cat):
        await player.press("My move", call)
        for tap in ("For", "2 votes", "Cast my ballot"):
            await player.press(tap)

    assert "For **6**" in server.posts[-1].content
    assert "Xxcha (cat): **For**, 2 votes" in await server.bob.press("My move", server.posts[-1])
    assert "speaker's eyes" not in await server.ann.press("My move", server.posts[-1])


async def test_a_talker_is_reminded_once_an_agenda_and_the_speaker_never(server):
    ann, bob, cat = await server.start_game(events="hidden agenda")

    async def reminders(person):
        before = server.said.count("only the speaker may talk now")
        await person.actor.send(server.channel, "psst")
        return server.said.count("only the speaker may talk now") - before

    assert await reminders(bob) == 0
    for agenda in ("Mutiny", "Arms Reduction"):
        await ann.slash("agenda reveal", agenda=agenda, speaker=ann)
        assert [await reminders(person) for person in (ann, bob, bob, server.ida)] == [0, 1, 0, 1]
        await server.restart()
        assert await reminders(bob) == 0
        for voter in (ann, bob, cat):
            await voter.slash("agenda vote", outcome="for", votes=1)
    assert await reminders(cat) == 0
    assert not server.bot.intents.message_content


async def test_a_new_speaker_during_a_secret_vote_needs_consent(server):
    ann, bob, cat = await server.start_game(events="hidden agenda")
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    assert "in use" in await bob.slash("agenda reveal", speaker=bob)

    await bob.slash("edit speaker", player=bob)
    assert "would see the secret ballots" in server.posts[-1].content
    assert (await server.game()).speaker == 0
    await cat.press("My move", server.posts[-1])
    await cat.press("Agree")
    assert (await server.game()).speaker == 1


async def test_a_secret_objective_is_named_only_to_its_holder(server):
    ann, bob, cat = await server.start_game(decks="bot")
    await ann.slash("edit card", player=bob, add="cut supply lines")
    await cat.press("My move", server.posts[-1])
    await cat.press("Agree")

    assert "Cut Supply Lines" in await bob.slash("hand")
    assert await bob.complete("objective score", "objective") == ["Cut Supply Lines"]
    assert await cat.complete("objective score", "objective") == []
    await cat.slash("game log")
    await cat.slash("undo")
    assert not any("Cut Supply" in text(each) for each in (*server.channel.history(viewer=cat.actor), *cat.dms))


async def test_a_replaced_player_can_neither_see_nor_use_their_old_seat(server):
    ann, bob, _ = await server.start_game(events="hidden agenda", decks="bot")
    await bob.slash("objective draw")
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    await ann.slash("game replace", player=bob, replacement=server.dan)

    assert "not playing" in await bob.press("For", bob.dms[-1])
    assert "You drew" not in await bob.slash("game log")
    assert "Secret objectives" in await server.dan.slash("hand")
    await server.dan.slash("todo")
    assert labels(server.dan.screen)[:2] == ["For", "Against"]


async def test_undo_on_a_cast_ballot_reopens_it_and_the_reveal_needs_the_voters_consent(server):
    ann, bob, _ = await server.start_game(events="hidden agenda")
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    for voter in (bob, ann):
        await voter.slash("agenda vote", outcome="for", votes=2)

    assert "Your vote?" in await ann.press("Undo")
    await ann.press("Undo")

    assert "take back: 📜 Agenda 1: **Mutiny**" in server.posts[-1].content
    assert "Hacan (bob) must agree" in server.posts[-1].content
