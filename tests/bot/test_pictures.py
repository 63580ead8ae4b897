"""The pictures as Discord gets them."""

import threading

from PIL import Image

import render


def alt_text(message):
    [file] = message.attachments
    return file.description


async def test_scores_sheets_and_the_chart_arrive_with_alt_text(server):
    ann, bob, _ = await server.start_game(decks="bot")
    await ann.slash("objective draw")
    await ann.slash("objective reveal")
    game = await server.game()
    [secret] = [card.name for card in game.cards.values() if card.zone == "hand"]

    await bob.slash("objective list")
    assert "scored by nobody" in alt_text(bob.screen)
    assert (await bob.screen.attachments[0].read())[8:12] == b"WEBP"
    await ann.slash("hand")
    assert secret in alt_text(ann.screen)
    for viewer in (ann, bob, server.ida):
        said = await viewer.slash("status", player=ann)
        assert "In hand: 1 secret objective" in alt_text(viewer.screen)
        assert secret not in said + alt_text(viewer.screen)

    await ann.slash("game end")
    await ann.press("End")
    assert "Sol (ann) 0 points" in alt_text(server.posts[-1])


async def test_only_a_player_in_a_started_game_has_a_sheet(server):
    await server.ann.slash("game create")
    await server.ann.slash("game join")

    assert "has not started" in await server.bob.slash("status", player=server.ann)
    assert "not playing in this game" in await server.ann.slash("status", player=server.bob)
    await server.ann.slash("hand")
    assert not server.ann.screen.attachments


async def test_the_map_is_drawn_off_the_event_loop_and_only_when_it_has_changed(server, monkeypatch):
    threads = []

    def compose(picture):
        threads.append(threading.current_thread())
        return Image.new("RGB", (8, 8))

    ann, bob, _ = await server.start_game(map="rulebook", sets="base")
    monkeypatch.setattr("render.compose", compose)
    render.draw.cache_clear()

    await ann.slash("map")
    await ann.slash("roll")
    await bob.slash("map")
    assert len(threads) == 1
    await ann.slash("edit tile", position="101", remove=True)
    before = len(threads)
    await bob.slash("map")
    render.draw.cache_clear()  # of the blank pictures

    assert len(threads) == before + 1
    assert threading.current_thread() not in threads
