"""How much a turn costs on a phone: taps from the ping, waits for another person, and messages in the channel."""

import pytest

from rules.core import strategy, units
from rules.engine import runner
from tests.support.board import Board
from tests.support.server import controls, labels
from tests.support.tactics import rolls  # noqa: F401

MENU_TAPS = 3  # open, choose, send
WAYS = ("Fight", "Sustain", "Lose cruiser")


class Phone:
    """Counts one person's taps."""

    def __init__(self, person):
        self.person, self.taps = person, 0

    async def open_ping(self):
        ping = next(post for post in reversed(self.person.server.posts) if f"<@{self.person.id}>" in post.content)
        self.taps += 1
        return await self.person.press("My move", ping)

    async def tap(self, *wanted):
        """Each is a button or a menu line, or a list of lines of one menu."""
        for each in wanted:
            each = [each] if isinstance(each, str) else each
            is_button = any(item.get("label", "").startswith(each[0]) for item in controls(self.person.screen))
            self.taps += 1 if is_button else MENU_TAPS
            await self.person.pick(each)


@pytest.fixture
async def seat(server, monkeypatch):
    """Puts a board on the server. Xxcha then ends a turn, so that Sol is pinged."""
    monkeypatch.setattr("render.draw", lambda picture: b"the map is drawn in other tests")

    async def seat(board):
        players = await server.start_game()
        id, _ = await server.bot.referee.games.latest_in(server.channel.id)
        board.xxcha.chooses("tactical", "000")

        def swap(game):
            board.game.room.people = game.room.people
            for field in game.__struct_fields__:
                setattr(game, field, getattr(board.game, field))

        with monkeypatch.context() as patch:  # simcord would not wait for a delivery that the test itself set off
            patch.setattr(server.bot.referee, "on_commit", lambda *_: None)
            await server.bot.referee.move(id, None, swap)
        await players[2].slash("answer", text="end")
        return [Phone(person) for person in players]

    return seat


def beside_lodor():
    return Board(tiles={"201": "26", "318": "46"}, picks=("diplomacy", "politics", "leadership", "technology"))


async def on_lodor(server):
    return units.describe(units.on(await server.game(), "lodor"))


async def test_an_expansion_turn_takes_seven_taps_and_two_messages(server, seat):
    sol, hacan, _ = await seat(beside_lodor())
    earlier = len(server.posts)

    await sol.open_ping()
    await sol.tap("Tactical action")
    assert labels(sol.person.screen)[:3] == ["Lodor", "Arnor / Lor", "Wellon"]
    await sol.tap("Lodor", "Take the suggestion", "Take the suggestion", "Take the suggestion", "End turn")

    assert await on_lodor(server) == "2 infantry" and sol.taps <= 7
    story, ping = server.posts[earlier:]
    assert all(word in story.content for word in ("activates", "moves 1 carrier", "lands 2 infantry"))
    assert [user.id for user in ping.mentions] == [hacan.person.id]


async def test_with_other_cargo_it_takes_at_most_twelve(server, seat):
    sol, *_ = await seat(beside_lodor())

    await sol.open_ping()
    await sol.tap("Tactical action", "Lodor", ["Carrier", "Destroyer"])
    await sol.tap(["Infantry on Jord #1", "Infantry on Jord #2", "Infantry on Jord #3", "Fighter"])
    await sol.tap("Take the suggestion", "End turn")

    assert await on_lodor(server) == "3 infantry" and sol.taps <= 12


async def test_a_typed_move_is_confirmed_once_even_after_a_restart_and_undone_whole(server, seat):
    sol = (await seat(beside_lodor()))[0].person
    earlier = len(server.posts)
    assert (await sol.complete("move", "to"))[:2] == ["101 (Wellon)", "201 (Lodor, alpha wormhole)"]
    assert "no unit called “imps”" in await sol.slash("move", text="carrier 2 imps from home to Lodor")
    assert "Land **2 infantry** on **Lodor**" in await sol.slash("move", text="carrier 2 inf from home to Lodor")
    await server.restart()
    assert len(server.posts) == earlier

    await sol.press("Confirm")
    assert await on_lodor(server) == "2 infantry" and "End turn" in labels(sol.screen)
    await sol.press("Undo")
    assert await on_lodor(server) == "nothing"

    await sol.press("Cancel")
    await sol.slash("produce", text="4 inf")
    await sol.press("Confirm")
    assert "produces 4 infantry" in server.posts[-1].content


async def test_following_technology_takes_six_taps(server, seat):
    board = beside_lodor()
    board.state(board.hacan).goods = board.state(board.xxcha).goods = 1
    sol, hacan, xxcha = await seat(board)
    await sol.open_ping()
    await sol.tap("Technology", "Gravity Drive")

    await hacan.open_ping()
    await hacan.tap("Follow", "Gravity Drive", "Take the suggestion")
    await xxcha.open_ping()
    await xxcha.tap("Decline")

    assert "Hacan (bob) researches **Gravity Drive**" in server.said and (hacan.taps, xxcha.taps) == (6, 2)


def pinged(post):
    return [user.id for user in post.mentions]


async def play_technology(seat, server):
    board = beside_lodor()
    board.state(board.hacan).goods = board.state(board.xxcha).goods = 1
    phones = await seat(board)
    earlier = len(server.posts)
    await phones[0].open_ping()
    await phones[0].tap("Technology", "Gravity Drive")
    return phones, earlier


async def test_a_strategic_action_takes_two_messages_and_notifies_everyone_who_is_awaited(server, seat):
    (sol, hacan, xxcha), earlier = await play_technology(seat, server)
    assert sorted(pinged(server.posts[-1])) == sorted([hacan.person.id, xxcha.person.id])
    for follower in (hacan, xxcha):
        await follower.open_ping()
        await follower.tap("Decline")
    call = sol.person.dms[-1]
    assert "end your turn" in call.content
    await sol.person.press("My move", call)
    await sol.tap("End turn")

    opening, story, ping = server.posts[earlier - 1 :]
    assert "plays **Technology**" in opening.content and "does not follow" in story.content
    assert pinged(ping) == [hacan.person.id]


async def test_a_player_whose_dms_are_closed_is_still_called_in_the_channel(server, seat):
    (sol, hacan, xxcha), _ = await play_technology(seat, server)
    server.close_dms(sol.person)
    for follower in (hacan, xxcha):
        await follower.open_ping()
        await follower.tap("Decline")
    assert pinged(server.posts[-1]) == [sol.person.id]


@pytest.mark.parametrize("typed", [False, True])
async def test_a_component_action_takes_two_messages_even_with_a_reaction_window(server, seat, typed):
    board = beside_lodor()
    board.deal(board.sol, "action-cards:mining-initiative")
    board.deal(board.hacan, "action-cards:sabotage")
    sol, hacan, _ = await seat(board)
    earlier = len(server.posts)

    await sol.open_ping()
    await (sol.person.slash("play", card="mining") if typed else sol.tap("Component action", "Mining"))
    await hacan.person.press("Pass", hacan.person.dms[-1])
    await sol.person.press("My move", sol.person.dms[-1])
    await sol.tap("End turn")

    story, ping = server.posts[earlier:]
    assert "pauses for reactions" in story.content and "trade goods" in story.content
    assert pinged(ping) == [hacan.person.id]


async def test_a_pass_takes_one_message(server, seat):
    board = beside_lodor()
    for card in strategy.held(board.game, board.sol.seat):
        card.exhausted = True
    sol, hacan, _ = await seat(board)
    earlier = len(server.posts)

    await sol.open_ping()
    await sol.tap("Pass")

    (ping,) = server.posts[earlier:]
    assert "passes" in ping.content and pinged(ping) == [hacan.person.id]


async def test_a_three_round_combat_takes_at_most_four_waits(server, seat, rolls):  # noqa: F811
    board = beside_lodor()
    board.clear()
    board.place(board.sol, "1 dreadnought, 2 cruisers", "301")
    board.place(board.hacan, "1 dreadnought, 2 cruisers", "201")
    board.place(board.hacan, "1 infantry", "Wellon")  # both could retreat, so both are asked in every round
    phones = await seat(board)
    sol, hacan, _ = phones
    rolls(*[10, 1, 1, 10, 1, 1] * 2, 10, 10, 10, 1)
    await sol.person.slash("move", text="dread, 2 cruisers to Lodor")
    await sol.person.press("Confirm")

    at_hand, waits = 0, 0
    while "End turn" not in labels(sol.person.screen):
        awaited = [each.seat for each in runner.questions(await server.game()) if each.manner.awaited]
        if at_hand not in awaited:
            at_hand, waits = awaited[0], waits + 1
            await phones[at_hand].open_ping()
        offered = labels(phones[at_hand].person.screen)
        await phones[at_hand].tap(next(way for way in WAYS if any(label.startswith(way) for label in offered)))

    assert "**Round 3**" in server.said and "**Round 4**" not in server.said
    assert waits <= 4 and (sol.taps, hacan.taps) == (6, 5)  # after the move is confirmed
