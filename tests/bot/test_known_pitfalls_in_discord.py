"""Cases that other Discord bots for this game have got wrong."""

from rules.engine import cards
from rules.engine.state import Zone
from tests.support.server import text


async def test_undoing_a_private_draw_says_what_is_undone_and_names_no_card(server):
    ann, bob, _ = await server.start_game(decks="bot")
    await ann.slash("objective draw")
    (drawn,) = cards.held(await server.game(), 0, "objectives", Zone.HAND)
    await ann.slash("undo")

    assert "take back" in server.posts[-1].content and "secret objective" in server.posts[-1].content
    assert not any(drawn.name in text(each) for each in (*server.channel.history(viewer=bob.actor), *bob.dms))
