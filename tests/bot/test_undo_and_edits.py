from rules.core import consent, points, views
from rules.engine.state import Zone
from storage import games
from tests.support.board import THREE_PLAYER_MAP
from tests.support.server import FACTIONS, labels, text


async def score(server, seat=0):
    return points.POINTS(await server.game(), seat)


async def agree(*people):
    for person in people:
        await person.slash("todo")
        await person.press("Agree")


async def test_each_undo_takes_back_exactly_one_move(server):
    ann, *_ = await server.start_game()
    for _ in range(5):
        await ann.slash("edit points", add=1)
    await server.restart()
    for left in (4, 3, 2, 1, 0):
        await ann.slash("undo")
        assert await score(server) == left
    assert "no move that can be taken back" in await ann.slash("undo")


async def test_a_draw_needs_an_opponents_consent_and_its_button_says_so(server):
    ann, bob, _ = await server.start_game(decks="bot")
    await ann.slash("edit fragments", add="3 cultural, 1 unknown")
    await ann.slash("relic gain")
    assert labels(ann.screen)[0] == "3 cultural 🔒"
    await ann.press("3 cultural")
    chances = (await server.game()).room.chances

    await ann.slash("undo")
    assert "Already seen: a card from the relic deck" in server.posts[-1].content
    await bob.slash("todo")
    await bob.press("Refuse")
    assert views.view(await server.game(), 0).me.relics

    await ann.slash("undo")
    await agree(bob)
    game = await server.game()
    assert (views.view(game, 0).me.relics, game.room.chances) == ([], chances)
    assert views.view(game, 0).me.fragments == {"cultural": 3, "unknown": 1}


async def test_an_undone_reveal_deals_the_face_down_row_afresh(server):
    ann, bob, _ = await server.start_game(decks="bot")

    async def row():
        return [card.id for card in (await server.game()).cards.values() if card.zone is Zone.LAID]

    await ann.slash("objective reveal")
    before = await row()
    await ann.slash("objective reveal")
    await ann.slash("undo")
    await agree(bob)
    assert len(await row()) == len(before)
    assert await row() != before


async def test_those_whose_moves_would_be_lost_must_agree_until_a_day_has_passed(server):
    ann, bob, cat, dan, _ = await server.start_game(FACTIONS[:5])
    await ann.slash("edit points", add=1)
    await bob.slash("edit points", add=2)
    await ann.slash("undo")
    assert "Hacan (bob) must agree" in server.posts[-1].content
    await agree(cat, dan)
    await server.restart()
    await server.env.advance_time(23 * 3600)
    assert await score(server) == 1

    await server.env.advance_time(3600)

    assert (await score(server), await score(server, 1)) == (0, 0)


async def test_a_request_lapses_when_play_moves_on(server):
    ann, bob, _ = await server.start_game()
    await ann.slash("roll")
    await ann.slash("undo")
    await bob.slash("edit points", add=1)
    assert "has lapsed" in server.posts[-1].content
    assert "Nothing is waiting" in await bob.slash("todo")


async def test_undo_leaves_other_players_ballots_and_buttons_alone(server):
    ann, bob, cat = await server.start_game(events="hidden agenda")
    await ann.slash("agenda reveal", agenda="Mutiny", speaker=ann)
    await ann.slash("edit points", add=1)
    await bob.slash("agenda vote", outcome="for", votes=4)
    await ann.slash("undo")

    await cat.press("Abstain", cat.dms[-1])
    await cat.press("Undo")  # in a ballot, that is Back
    await cat.press("Abstain")
    await cat.press("Cast")
    await ann.slash("agenda vote", outcome="abstain")

    assert "For **4**" in server.posts[-1].content
    assert await score(server) == 0


async def test_an_edit_to_another_seat_tells_its_owner_who_can_revert_it(server):
    ann, bob, _ = await server.start_game()
    await ann.slash("edit relic", player=bob, add="shard")
    await ann.slash("edit points", player=bob, add=2)
    assert "3 points" in text(server.status)

    await bob.press("Revert", bob.dms[0])

    assert await score(server, 1) == 2
    assert "reverts" in server.posts[-1].content
    assert "Waiting for" not in text(server.status)


async def test_everything_that_the_bot_keeps_can_be_set_and_unset(server):
    ann, *_ = await server.start_game(map="0 19 0 26 0 46")
    before = views.view(await server.game(), 0), views.board(await server.game())
    edits = [
        ("relic", {}, "neuraloop"),
        ("fragments", {}, "2 cultural and an unknown"),
        ("tech", {}, "gravity drive"),
        ("points", {}, 3),
        ("card", {}, "enigmatic device"),
        ("law", {}, "minister of war"),
        ("objective", {}, "corner the market"),
        ("objective", {"player": ann}, "cut supply lines"),
        ("planet", {"planet": "lodor"}, "dyson sphere"),
        ("tile", {"position": "201"}, "83a2"),
    ]
    for kind, options, what in edits:
        assert "By hand" in await ann.slash(f"edit {kind}", add=what, **options)
        assert (views.view(await server.game(), 0), views.board(await server.game())) != before
        assert "By hand" in await ann.slash(f"edit {kind}", remove=what if kind != "tile" else True, **options)
        if kind == "points":  # the ledger keeps both lines
            assert await score(server) == 0
            before = views.view(await server.game(), 0), before[1]
        assert (views.view(await server.game(), 0), views.board(await server.game())) == before


async def test_a_full_game_is_edited_with_suggestions_and_reverted_by_dm(server):
    ann, bob, _ = await server.start_game(mode="full", map=THREE_PLAYER_MAP)
    assert await ann.complete("edit units", "where", "wel") == ["101 (Wellon)", "Wellon"]
    before = (await server.game()).units

    await ann.slash("edit units", player=bob, where="Wellon", add="cruiser, 2 inf")
    assert "places 1 cruiser in 101 (Wellon) and 2 infantry on Wellon" in server.posts[-1].content
    await bob.press("Revert", bob.dms[-1])
    assert (await server.game()).units == before

    for kind, options in [
        ("units", {"where": "102", "add": "dd", "neutral": True}),
        ("planet", {"planet": "wellon", "player": bob}),
        ("goods", {"add": "2"}),
        ("tokens", {"add": "1 fleet"}),
        ("bonus", {"add": "Combat rolls", "amount": -1}),
        ("card", {"unlock": "commander"}),
        ("tile", {"position": "101", "put": "beta wormhole"}),
    ]:
        posted = len(server.posts)
        await ann.slash(f"edit {kind}", **options)
        assert "By hand" in server.posts[posted].content
    assert "in the action phase" in await ann.slash("edit turn", change="extra action")


async def test_a_relic_without_cause_needs_consent_in_a_full_game_and_can_be_undone(server):
    ann, bob, _ = await server.start_game(mode="full", sets="pok", map=THREE_PLAYER_MAP)
    await ann.slash("edit skip")  # the players' set-up choices
    await ann.slash("relic gain", free=True)
    assert "asks to make this edit" in server.posts[-1].content
    assert "gains the relic" not in server.said

    await agree(bob)
    assert "By hand" in server.said and "gains the relic" in server.said
    assert views.view(await server.game(), 0).me.relics

    await ann.slash("undo")
    await agree(bob)
    assert not views.view(await server.game(), 0).me.relics


async def test_old_snapshots_are_cleared_and_the_latest_kept(server, monkeypatch):
    monkeypatch.setattr(games, "KEPT_SNAPSHOTS", 3)
    monkeypatch.setattr(games, "PRUNING", 4)
    ann, *_ = await server.start_game()
    kept = []
    for _ in range(12):
        await ann.slash("edit points", add=-1 if len(kept) % 2 else 1)
        kept.append(len(await server.bot.referee.games.undoable(1)))
    assert set(kept[4:]) == {3, 4, 5, 6}


async def test_a_recap_says_what_a_request_is_for(server):
    ann, bob, _ = await server.start_game()
    await server.bot.referee.move(1, ann.id, lambda game: consent.ask(game, 0, "do this:\n> Draw a card.", []))
    assert "asks to do this: Draw a card." in await bob.slash("todo")
