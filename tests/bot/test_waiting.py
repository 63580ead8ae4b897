"""Reminders, nudges, pauses, deadlines and silent seats, under virtual time."""

import re

import discord
import pytest

from rules.engine.state import Zone
from tests.bot.test_full_game import deal, start_turn
from tests.bot.test_mishaps import at_once
from tests.support.server import FACTIONS, controls, text

HOUR = 3600


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    monkeypatch.setattr("render.draw", lambda picture: b"the map is drawn in other tests")
    for module in ("referee.referee", "cogs.alarm"):
        monkeypatch.setattr(f"{module}.BEAT", 4 * HOUR)


async def wait(server, hours):
    await server.env.advance_time(hours * HOUR)


def bells(person):
    return [each.content for each in person.dms if "the game is waiting for you" in each.content]


async def call_vote(server, factions=FACTIONS[:3], **settings):
    """An open vote, which waits for bob first and ann last."""
    players = await server.start_game(factions)
    await server.ann.slash("game settings", **settings)
    await server.ann.slash("agenda reveal", agenda="Mutiny", speaker=server.ann)
    return players


async def open_sealed_window(server):
    active, (holder, other) = await start_turn(server)
    await server.ann.slash("game settings", reactions="sealed")
    await deal(server, active, "action-cards:mining-initiative")
    await deal(server, holder, "action-cards:sabotage")
    await deal(server, other, "action-cards:direct-hit")
    await active.slash("play", card="mining")
    return active, holder, other


async def test_a_reminder_comes_once_across_restarts_and_leads_to_the_question(server):
    ann, bob, cat = await call_vote(server)
    await wait(server, 11.9)
    await server.restart()
    assert not bells(bob)
    await wait(server, 0.2)
    await server.restart()
    await wait(server, 30)

    assert [len(bells(each)) for each in (ann, bob, cat)] == [0, 1, 0]
    assert f"<#{server.channel.id}>" in bells(bob)[0]
    assert "Mutiny" in await bob.press("My move", bob.dms[-1])


async def test_quiet_hours_hold_a_reminder_and_a_nudge_until_morning(server):
    ann, bob, _ = await call_vote(server)  # at midnight UTC, 7 pm in New York
    shown = await bob.slash_in_dm("me", timezone="new york", quiet="8pm to 7am", remind="2h")
    assert all(part in shown for part in ("America/New_York", "20:00 to 07:00", "2 hours"))
    await wait(server, 3)
    await ann.slash("game nudge")
    await server.restart()
    await wait(server, 8.9)
    assert not bells(bob)
    await wait(server, 0.2)
    assert len(bells(bob)) == 1
    await wait(server, 24)
    assert len(bells(bob)) == 1


async def test_a_bad_option_changes_no_preference_and_reminders_can_be_turned_off(server):
    _, bob, _ = await call_vote(server)
    assert "cannot read" in await bob.slash("me", timezone="Tokyo", quiet="@everyone")
    assert "`UTC`" in await bob.slash("me", remind="off")
    assert "Europe/Berlin" in await bob.complete("me", "timezone", "berl")
    await wait(server, 24)
    assert not bells(bob)


async def test_with_dms_closed_a_nudge_is_a_ping_and_comes_at_most_hourly(server):
    ann, bob, _ = await call_vote(server)
    server.close_dms(bob)
    assert "only for you" in await bob.slash("game nudge")
    assert "Hacan (bob)" in await ann.slash("game nudge")
    assert "less than an hour ago" in await ann.slash("game nudge")
    assert server.said.count("A nudge") == 1
    assert [user.id for user in server.posts[-1].mentions] == [bob.id]


async def test_a_sealed_window_treats_holders_and_others_alike_and_grows_by_an_outage(server):
    active, holder, other = await open_sealed_window(server)
    posts = len(server.posts)
    await wait(server, 3)
    await server.restart(down=10 * HOUR)
    await wait(server, 4.9)
    assert [each.content for each in server.posts[posts:]] == []
    assert len(bells(holder)) == 1
    assert bells(holder) == bells(other)
    assert abs(int(re.search(r"<t:(\d+)", bells(holder)[0])[1]) - (server.env.now().timestamp() + 0.1 * HOUR)) < 60

    await wait(server, 0.2)

    assert server.said.count("gains 4 trade goods") == 1
    assert (await server.game()).cards["action-cards:sabotage"].zone is Zone.HAND
    assert [user.id for user in server.posts[-1].mentions] == [active.id]


async def test_a_nudge_in_a_sealed_window_reads_the_same_whoever_is_left(server):
    active, holder, other = await open_sealed_window(server)
    server.close_dms(other)
    before = server.said, text(server.status)
    first = await active.slash("game nudge")
    await other.slash("todo")
    await other.press("Pass")
    await wait(server, 1)

    assert first == await active.slash("game nudge") == await _an_hour_later(server, holder)
    assert not any(each.actor.name in first for each in (holder, other))
    assert len(bells(holder)) == 2
    assert (server.said, text(server.status)) == before


async def _an_hour_later(server, person):
    await wait(server, 1)
    return await person.slash("game nudge")


async def test_a_deadline_abstains_once_and_grows_by_a_pause_and_an_outage(server):
    ann, bob, cat = await call_vote(server, deadline_hours=10)
    await wait(server, 4)
    assert "Only the game's creator" in await bob.slash("game pause")
    await ann.slash("game pause")
    await wait(server, 20)
    await server.restart(down=5 * HOUR)  # during a pause, so it must not count twice
    assert "paused" in await bob.slash("agenda vote", outcome="abstain")
    assert "paused" in await bob.slash("todo")
    assert "waiting for you" not in await bob.slash_in_dm("games")
    assert not bells(bob)
    await ann.slash("game resume")
    assert [user.id for user in server.posts[-1].mentions] == [bob.id]
    assert f"<#{server.channel.id}>: waiting for you" in await bob.slash_in_dm("games")
    await server.restart(down=7 * HOUR)
    await wait(server, 5.9)
    assert "Time is up" not in server.said

    await wait(server, 0.2)
    await server.restart()
    await wait(server, 1)

    assert server.said.count("Time is up") == 1
    assert "Time is up for Hacan (bob) to vote" in server.posts[-1].content
    assert [user.id for user in server.posts[-1].mentions] == [cat.id]


async def test_no_deadline_passes_while_discord_cannot_be_reached(server):
    await call_vote(server, deadline_hours=2)
    for event, hours in (("disconnect", 5), ("resumed", 1.9)):
        with server.as_bot():
            server.bot.dispatch(event)
        await wait(server, hours)
    assert "Time is up" not in server.said
    await wait(server, 0.2)
    assert "Time is up" in server.said


async def test_after_a_crash_a_deadline_grows_by_the_time_since_the_last_heartbeat(server, monkeypatch):
    await call_vote(server, deadline_hours=8)
    await wait(server, 5)  # one heartbeat, at 4 hours

    async def crash(now):
        pass

    monkeypatch.setattr(server.bot.referee.games, "beat", crash)
    await server.restart(down=20 * HOUR)
    await wait(server, 3.9)
    assert "Time is up" not in server.said
    await wait(server, 0.2)
    assert "Time is up" in server.said


async def test_an_edit_of_the_status_that_lands_but_fails_leaves_nothing_stale(server, monkeypatch):
    await server.ann.slash("game create")
    edit = discord.PartialMessage.edit

    async def lose_the_reply(message, **fields):
        await edit(message, **fields)
        raise OSError("connection reset")

    with monkeypatch.context() as patch:
        patch.setattr(discord.PartialMessage, "edit", lose_the_reply)
        await server.bob.slash("game join")
    assert "bob" in text(server.status)
    await server.bob.slash("game leave")
    assert "bob" not in text(server.status)


async def test_my_move_starts_with_what_the_player_missed_and_no_one_elses_secret(server):
    ann, bob, cat = await server.start_game(decks="bot")
    await ann.slash("roll", reason="before")
    await bob.slash("roll", reason="mine")
    assert "Since your last move" not in await bob.slash("todo")
    await ann.slash("roll", reason="after")
    await cat.slash("objective draw")
    secret = next(card.name for card in (await server.game()).cards.values() if card.zone is Zone.HAND)

    shown = await bob.press("My move", server.status)

    assert shown.startswith("**Since your last move**")
    assert [word in shown for word in ("before", "mine", "after", secret)] == [False, False, True, False]
    for number in range(12):
        await ann.slash("roll", reason=f"roll {number}")
    shown = await bob.slash("todo")
    assert [word in shown for word in ("/game log", "roll 11", "after")] == [True, True, False]


async def test_after_72_silent_hours_a_caretaker_abstains_until_the_owner_returns(server):
    ann, bob, cat = await call_vote(server)
    await wait(server, 71)
    assert "waited 71 hours" in await ann.slash("game vacate", player=bob)
    await wait(server, 2)
    assert server.said.count("/game vacate") == 1
    await ann.slash("game vacate", player=bob)
    await cat.slash("answer", text="agree")

    assert "Xxcha (cat) to vote" in text(server.status)
    shown = await bob.slash("todo")
    assert "A caretaker plays" in shown
    assert "Welcome back" in shown
    assert not (await server.game()).has_caretaker(1)


async def test_a_seat_that_a_majority_opens_goes_to_whoever_joins(server):
    ann, bob, cat, dan = await call_vote(server, FACTIONS[:4])
    await wait(server, 72)
    await ann.slash("game vacate", player=bob, to="replacement")
    await cat.slash("answer", text="refuse")
    assert "has started" in await server.eve.slash("game join")
    await dan.slash("answer", text="agree")

    assert "You can take the seat of Hacan" in await server.eve.slash("game join", faction="Sol")
    assert "Mutiny" in await server.eve.slash("game join")
    assert "has started" in await server.fay.slash("game join")
    assert "not playing" in await bob.slash("todo")


async def test_the_status_keeps_up_with_joins_made_at_once(server, monkeypatch):
    await server.ann.slash("game create")
    status, people = server.status, server.people[:6]
    await at_once(server, monkeypatch, *((person.actor, status, controls(status)[0]["custom_id"]) for person in people))
    assert all(person.actor.name in text(server.status) for person in people)


async def test_the_status_shows_a_pause_and_then_the_deadline_that_it_moved(server):
    def deadline():
        return int(re.search(r"Deadline: <t:(\d+)", text(server.status))[1])

    ann, *_ = await call_vote(server, deadline_hours=10)
    before = deadline()
    assert "10 hours for an answer" in await ann.slash("game settings")
    await ann.slash("game pause")
    assert "paused" in text(server.status)
    await wait(server, 3)
    await ann.slash("game resume")
    await server.restart(down=HOUR)
    assert deadline() == before + 4 * HOUR
