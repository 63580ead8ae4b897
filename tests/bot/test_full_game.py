"""A refereed game through Discord, with nothing but what a player can see."""

import random
import re

from rules.engine import cards
from rules.engine.state import Zone
from tests.support.server import controls, labels, text

TOOLS = ("Undo", "Map", "Hand", "Type it", "Other questions", "Back", "Cancel", "Wait and see", "Change it", "More")


async def tap(person, chance):
    """Take the suggestion if there is one, and otherwise do what an eager newcomer might."""
    items = [item for item in controls(person.screen) if not item.get("label", "").startswith(TOOLS)]
    buttons = {item["label"]: item for item in items if "label" in item}
    menus = [item for item in items if "options" in item]
    if not items:
        return await person.press("Back")
    if "Tactical action" in buttons and chance.random() < 0.8:
        return await person.press("Tactical action")
    if "Component action" in buttons:
        return await person.press(next(label for label in buttons if not label.startswith(("Tactical", "Component"))))
    for label, button in buttons.items():
        if label.startswith(("Done", "Take the suggestion")) or (button["style"] == 1 and not menus):
            return await person.press(label)
    if not menus:
        return await person.press(chance.choice(list(buttons)))
    lines = [line["label"] for line in menus[0]["options"]]
    return await person.pick(
        chance.sample(lines[:4], 1) if menus[0]["min_values"] <= 1 else lines[: menus[0]["min_values"]]
    )


async def test_three_people_play_from_an_empty_channel_to_a_winner(server, monkeypatch):
    monkeypatch.setattr("render.draw", lambda picture: b"the map is drawn in other tests")
    chance, players = random.Random(1), server.people[:3]
    await server.ann.slash("game create", points=2)
    for person in players:
        await person.press("Join", server.status)
    await server.ann.press("Start", server.status)

    pinned, channel = server.status.id, server.bot.get_channel(server.channel.id)
    for _ in range(1500):
        status = await channel.fetch_message(pinned)
        if not status.pinned:
            break
        waiting = re.search(r"Waiting for\n(.*)", text(status))[1]
        for person in (each for each in players if each.actor.name in waiting or waiting == "reactions"):
            await person.press("My move", status)
            if any(not label.startswith(TOOLS) or label == "Back" for label in labels(person.screen)):
                await tap(person, chance)
                break
        else:
            await server.env.advance_time(8 * 3600)

    assert re.search(r"🏆 \*\*.+ wins the game", server.posts[-1].content)
    assert all(word in server.said for word in ("activates", "takes **", "produces", "follows", "scores"))


async def start_turn(server, sets="base", **options):
    players = await server.start_game(mode="full", sets=sets, map="rulebook", **options)
    for _ in range(40):
        for person in players:
            screen = await person.slash("todo")
            if "Your turn" in screen:
                return person, [other for other in players if other is not person]
            if "Nothing is waiting" not in screen and "Your answer is in" not in screen:
                await tap(person, random.Random(0))
    raise AssertionError("no turn began")


async def deal(server, person, face):
    id, _ = await server.bot.referee.games.latest_in(server.channel.id)
    await server.bot.referee.move(id, None, lambda game: cards.put(game, face, Zone.HAND, game.seat_of(person.id)))


async def test_a_sealed_window_goes_by_dm_names_nobody_and_closes_across_a_restart(server):
    active, (holder, closed) = await start_turn(server)
    server.close_dms(closed)
    await deal(server, active, "action-cards:mining-initiative")
    await active.slash("show", card="mining", player=closed)  # so that the bot has seen a DM refused
    await deal(server, holder, "action-cards:sabotage")
    await deal(server, closed, "action-cards:direct-hit")

    await active.slash("play", card="mining")

    assert "Play Sabotage" in labels(holder.dms[-1])[0]
    assert [user.id for user in server.posts[-1].mentions] == [closed.id]
    assert "Waiting for\nreactions" in text(server.status)
    question = holder.dms[-1]
    await server.restart()
    await server.env.advance_time(8 * 3600)
    assert "gains 4 trade goods" in server.posts[-1].content
    assert "no longer open" in await holder.press("Play Sabotage", question)


async def test_neither_an_undo_request_nor_a_ping_shows_who_was_deciding(server):
    active, (holder, _) = await start_turn(server)
    await deal(server, active, "action-cards:mining-initiative")
    await deal(server, holder, "action-cards:sabotage")
    await active.slash("play", card="mining")
    await holder.press("Pass", holder.dms[-1])
    assert [user.id for user in server.posts[-1].mentions] == [active.id]

    await active.slash("undo")

    assert "One other player must agree" in server.posts[-1].content


async def test_whoever_closes_a_sealed_window_is_pinged_like_anyone_else(server):
    active, (other, _) = await start_turn(server, "pok")
    await deal(server, other, "action-cards:coup-detat")
    await deal(server, active, "action-cards:sabotage")
    await active.slash("act", action="leadership")
    await other.slash("play", card="coup")
    await active.press("Play Sabotage", active.dms[-1])
    assert f"<@{active.id}>: " in server.posts[-1].content


async def test_the_last_to_answer_cannot_undo_everyones_answers_alone(server):
    active, (first, last) = await start_turn(server)
    for person in (first, last):
        await person.slash("edit goods", add="3")
    await active.slash("act", action="leadership")
    for person, answers in ((active, ("ok", "ok")), (first, ("buy 1", "ok", "ok")), (last, ("ok",))):
        for answer in answers:
            await person.slash("answer", text=answer)

    await last.slash("undo")

    assert f"({first.actor.name}) must agree" in server.posts[-1].content


async def test_a_long_order_is_counted_up_with_buttons_or_typed(server):
    active, _ = await start_turn(server)
    await active.slash("edit goods", add="12")
    await active.slash("act", action="tactical")
    await active.type({0: "jord", 1: "arretze", 2: "archon ren"}[server.people.index(active)])
    for label in ("+ Fighter", "+ Cruiser", "Start again", "+ Fighter", "+ Fighter"):
        await active.press(label)
    assert "Chosen so far: **2 × Fighter" in text(active.screen)
    await active.press("Done")
    await active.press("Back")

    await active.type("2 inf and 1 dread")
    await active.press("Take the suggestion")

    assert "produces 1 dreadnought and 2 infantry" in server.said
