"""`/orders` on Discord: typed and by buttons, in private, and across a restart."""

from rules.core import strategy
from tests.bot.test_taps import beside_lodor, pinged, seat  # noqa: F401
from tests.support.server import labels, text


def spent():
    board = beside_lodor()
    for player in board.players:
        for card in strategy.held(board.game, player.seat):
            card.exhausted = True
    return board


def in_public(server):
    return [(text(message), labels(message)) for message in (server.status, *server.posts)]


async def test_an_order_set_by_buttons_is_private_and_acts_after_a_restart(server, seat):  # noqa: F811
    sol, hacan, xxcha = (phone.person for phone in await seat(spent()))
    before = in_public(server)

    assert "no standing orders" in await hacan.slash("orders")
    await hacan.press("My turns")
    await server.restart()
    assert "- Pass on my next turn." in await hacan.press("Pass on my next turn")
    assert hacan.screen.ephemeral and in_public(server) == before
    assert "no standing orders" in await xxcha.slash("orders")

    await server.restart()
    await sol.slash("act", action="pass")
    assert "Hacan (bob) passes" in server.posts[-1].content and pinged(server.posts[-1]) == [xxcha.id]


async def test_typed_orders_complete_and_clear_in_a_dm_too(server, seat):  # noqa: F811
    hacan = (await seat(spent()))[1].person
    assert await hacan.complete("orders", "strategy", "Trade, tec") == ["Trade, Technology"]

    said = await hacan.slash_in_dm("orders", strategy="Trade, Technology", defence="all", **{"pass": True})
    assert all(words in said for words in ("pick Trade, or else Technology", "When I am attacked", "Pass on my"))
    assert "Pass on my" not in await hacan.slash("orders", clear=(await hacan.complete("orders", "clear", "pass"))[0])
    assert "no strategy card called" in await hacan.slash("orders", follow="lunch")
    assert "no standing orders" in await hacan.slash("orders", clear="all")


async def test_a_lapse_goes_by_dm_and_leaves_no_trace_in_the_channel(server, seat):  # noqa: F811
    hacan = (await seat(spent()))[1].person
    await hacan.slash("orders", **{"pass": True})
    await hacan.slash("edit tokens", add="1 tactic")

    assert "has lapsed: you have more tactic tokens" in hacan.dms[-1].content
    assert "lapsed" not in server.said and "My move" not in labels(server.posts[-1])
