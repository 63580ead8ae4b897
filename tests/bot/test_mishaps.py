"""Each mishap changes the game at most once, and loses nothing."""

import asyncio
import copy

from cogs import replies
from rules.core import points
from tests.support.server import controls, labels, text


async def click_again(person, message, item):
    """Press a button as a client would that has not yet seen the message change."""
    stored = person.server.env.backend.get_message(message.channel_id, message.id)
    stored.components = [{"type": 1, "components": [copy.deepcopy(item)]}]
    return await person.press(item["label"], message)


def button(message, label):
    return next(item for item in controls(message) if item.get("label", "").startswith(label))


async def test_a_double_click_counts_once(server):
    ann, *_ = await server.start_game()
    await ann.slash("edit relic", add="book")
    await ann.slash("relic use", relic="book")
    question, yes = ann.screen, button(ann.screen, "Yes")

    await ann.press("Yes")
    assert "no longer open" in await click_again(ann, question, yes)

    assert points.POINTS(await server.game(), 0) == 1


async def test_a_double_click_on_undo_takes_back_one_move(server):
    ann, *_ = await server.start_game()
    for _ in range(3):
        await ann.slash("edit points", add=1)
    message, undo = ann.screen, button(ann.screen, "Undo")
    await ann.press("Undo")
    await click_again(ann, message, undo)
    assert points.POINTS(await server.game(), 0) == 2


async def test_a_stale_button_shows_the_current_question(server):
    ann, bob, _ = await server.start_game(events="hidden agenda")
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    await bob.slash("todo")
    await bob.press("Against")

    reply = await bob.press("For", bob.dms[-1])

    assert "nothing changed" in reply
    assert "You vote **Against**. How many" in reply


async def test_another_players_button_does_nothing(server):
    ann, bob, _ = await server.start_game()
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    await bob.slash("todo")
    await ann.slash("todo")

    assert "another player's" in await click_again(ann, ann.screen, button(bob.screen, "Abstain"))
    assert "Only the game's creator" in await bob.slash("game end")

    assert "Hacan (bob) to vote" in text(server.status)


async def at_once(server, monkeypatch, *clicks):
    """Hold every click at a gate, then let them all go."""
    gate, acknowledge = asyncio.Event(), replies.acknowledge

    async def held(interaction, **options):
        await acknowledge(interaction, **options)
        await server.env.external_wait(gate.wait(), reason="race")

    with monkeypatch.context() as patch:
        patch.setattr(replies, "acknowledge", held)
        for actor, message, custom_id, *values in clicks:
            await (
                actor.select(message, values, custom_id=custom_id)
                if values
                else actor.click(message, custom_id=custom_id)
            )
        gate.set()
        await server.env.settle()


async def test_the_last_two_ballots_at_once_are_both_counted_once(server, monkeypatch):
    ann, bob, cat = await server.start_game(events="hidden agenda")
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    await ann.slash("agenda vote", outcome="for", votes=1)
    for voter in (bob, cat):
        await voter.press("For", voter.dms[-1])
        await voter.press("3 votes")

    casts = [(voter.actor.user, voter.screen, button(voter.screen, "Cast")["custom_id"]) for voter in (bob, cat, cat)]
    await at_once(server, monkeypatch, *casts)

    assert server.said.count("For **7**, Against **0**") == 1
    assert [points.POINTS(await server.game(), seat) for seat in range(3)] == [1, 1, 1]


async def test_two_people_who_pick_one_faction_at_once_do_not_both_get_it(server, monkeypatch):
    await server.ann.slash("game create")
    menu = next(item for item in controls(server.status) if "options" in item)["custom_id"]
    await at_once(server, monkeypatch, *((each.actor, server.status, menu, "arborec") for each in server.people[:2]))
    assert [player.faction for player in (await server.game()).players.values()] == ["arborec"]


async def test_a_deleted_status_message_comes_back_pinned(server):
    ann, *_ = await server.start_game()
    old = server.status
    await old.delete()
    await server.env.settle()
    assert server.status.id != old.id

    await ann.slash("edit points", add=2)
    assert len(server.channel.pinned_messages()) == 1
    assert "2 points" in text(server.status)


async def test_a_status_message_deleted_unseen_comes_back_with_the_next_change(server):
    ann, *_ = await server.start_game()
    old = server.status.id
    server.env.inject_error("PATCH", f"/channels/{server.channel.id}/messages/{old}", status=404, code=10008)
    await ann.slash("edit points", add=2)
    assert "2 points" in text(next(each for each in server.channel.pinned_messages() if each.id != old))


async def test_failed_sends_arrive_later_in_order_even_after_a_restart(server):
    ann, *_ = await server.start_game()
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=503, times=4)
    await ann.slash("roll", reason="first")
    await ann.slash("roll", reason="second")
    await server.restart()
    assert "first" not in server.said

    for _ in range(3):
        await server.env.advance_time(30)

    assert ["first" in server.posts[-2].content, "second" in server.posts[-1].content] == [True, True]
    assert server.said.count("rolls") == 2


async def test_a_ballot_whose_dm_fails_is_sent_again(server):
    ann, bob, _ = await server.start_game(events="hidden agenda")
    server.env.inject_error("POST", f"/channels/{bob.actor.user.dm_channel.id}/messages", status=500)
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    assert not bob.dms
    await server.env.advance_time(15)
    assert [labels(message)[0] for message in bob.dms] == ["For"]


async def test_a_move_whose_reply_fails_is_made_once_and_can_be_picked_up(server):
    ann, *_ = await server.start_game()
    server.env.inject_error("PATCH", "/webhooks/*", status=500)
    await ann.slash("relic gain", relic="book", free=True)
    assert server.said.count("gains the relic") == 1
    assert "Research up to 2" in await ann.slash("todo")


async def test_an_error_in_a_rule_changes_nothing_and_shows_no_traceback(server, monkeypatch):
    ann, *_ = await server.start_game(decks="bot")
    await ann.slash("edit fragments", add="3 cultural")
    before, posts = await server.game(), len(server.posts)
    server.expects_errors = True
    monkeypatch.setattr("rules.core.relics.TakeRelic.run", lambda *_: 1 / 0)

    assert await ann.slash("relic gain") == f"⚠️ {replies.FAILED}"

    assert (await server.game(), len(server.posts)) == (before, posts)
    server.env.errors.clear()


async def test_a_picture_that_cannot_be_drawn_holds_up_no_message(server, monkeypatch):
    server.expects_errors = True
    monkeypatch.setattr("render.draw", lambda picture: 1 / 0)
    ann, *_ = await server.start_game(map="0 19 0 20 0 21")
    await ann.slash("roll")
    assert "begins" in server.said
    assert "rolls" in server.posts[-1].content
