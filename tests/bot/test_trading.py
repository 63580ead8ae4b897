"""`/trade`, as players meet it."""

from tests.support.server import labels, text


async def full_game(server):
    return await server.start_game(mode="full", sets="base", map="rulebook")


async def test_an_offer_arrives_by_dm_outlives_a_restart_and_stays_private(server):
    ann, bob, _ = await full_game(server)
    assert "Sol's Ceasefire" in await ann.slash("trade", player=bob, give="ceasefire", get="debt 2")
    assert "Withdraw" in labels(ann.screen)
    await server.restart()
    offer = bob.dms[-1]
    assert "Sol's Ceasefire" in text(offer) and {"Accept", "Decline", "Counter"} <= set(labels(offer))
    assert "have agreed" in await bob.press("Accept", offer)
    assert "accepts your offer" in text(ann.dms[-1])
    assert "Ceasefire" not in server.said + text(server.status)


async def test_an_offer_is_built_and_countered_with_buttons(server):
    ann, bob, _ = await full_game(server)
    await ann.slash("trade", player=bob)
    for label in ("What I get", "A debt", "3", "Send it"):
        await ann.press(label)
    await bob.press("Counter", bob.dms[-1])
    for label in ("What I give", "A debt", "2", "Send it"):
        await bob.press(label)
    await ann.press("Accept", ann.dms[-1])
    assert "Hacan (bob) owes Sol (ann) 2 trade goods" in server.said


async def test_what_was_not_understood_is_named(server):
    ann, bob, _ = await full_game(server)
    shown = await ann.slash("trade", player=bob, give="ceasefire, a pony")
    assert "pony" in shown and "not sent yet" in shown
    assert "another player" in await ann.slash("trade", player=ann)
    assert "not playing" in await ann.slash("trade", player=server.dan)


async def test_a_companion_game_points_to_relic_give(server):
    ann, bob, _ = await server.start_game()
    assert "/relic give" in await ann.slash("trade", player=bob, give="1 tg")
