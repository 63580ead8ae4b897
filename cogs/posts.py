"""Messages in a game's channel. What happens within a turn is added to the turn's message."""

import logging
from collections.abc import Callable, Iterable

import discord
import msgspec

from cogs import pictures, status
from cogs.controls import Controls, my_move
from cogs.faults import NEVER_TAKEN, blames_pictures
from referee import letters
from referee.letters import Place, Post
from storage.outbox import Outbox

STAND_IN = "Discord refused my message about the last move. `/game log` has it."

log = logging.getLogger(__name__)


def _only(people: Iterable[int]) -> discord.AllowedMentions:
    return discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(person) for person in people])


class Poster:
    def __init__(self, client: discord.Client, outbox: Outbox, wake: Callable[[str], None]) -> None:
        self._client, self._outbox, self._wake = client, outbox, wake
        self._growing: dict[int, tuple[int, Post]] = {}  # by game, a turn's message that is the last one posted

    async def send(self, game: int, channel: int, post: Post) -> None:
        """If Discord refuses the pictures the words still go, and if it refuses those, the call to the next player."""
        try:
            await self._post(game, channel, post)
        except discord.HTTPException as error:
            never = error.code in NEVER_TAKEN or error.status == 413
            if post.pictures and (never or blames_pictures(error)):
                await self.send(game, channel, msgspec.structs.replace(post, pictures=[]))
            elif never:
                log.warning("Discord refused a message of game %s: %s", game, error)
                text = " ".join([*(f"<@{person}>" for person in post.pings), STAND_IN])
                await self._post(game, channel, Post(text, post.pings, post.knock, my_move=True, nonce=post.nonce))
            else:
                raise

    async def _extend(self, game: int, channel: int, post: Post) -> bool:
        """Add the post to its turn's message, if there is one that can take it."""
        id, earlier = self._growing.get(game, (0, Post("")))
        text, *overflow = letters.pages(f"{earlier.text}\n{post.text}")
        joins = post.place is Place.EARLY or (post.place is Place.WITHIN and earlier.place is not Place.OPENS)
        if not joins or post.turn != earlier.turn or overflow:
            return False
        for person in {*post.pings, *post.knock}:
            if await self._outbox.has_closed_dms(person):  # only a new message can reach them
                return False
        whole = Post(text, earlier.pings, my_move=earlier.my_move or post.my_move, turn=post.turn, place=earlier.place)
        rows = Controls()
        rows.buttons(*[my_move(game)] * whole.my_move)
        message = self._client.get_partial_messageable(channel).get_partial_message(id)
        try:
            # An edit notifies nobody, but it takes back each mention that it does not allow again.
            await message.edit(content=text, view=rows.view(), allowed_mentions=_only(earlier.pings))
        except discord.HTTPException:  # deleted, or too old to edit again
            return False
        for call in post.calls:
            await self._outbox.add(game, f"dm:{call.person}", letters.encode(call))
            self._wake(f"dm:{call.person}")
        self._growing[game] = id, whole  # last, so that another try makes the same edit
        return True

    async def _post(self, game: int, channel: int, post: Post) -> None:
        if await self._extend(game, channel, post):
            return
        self._growing.pop(game, None)
        rows = Controls()
        rows.buttons(*[my_move(game)] * post.my_move, *([status.menu_button(game, post.menu)] if post.menu else []))
        knocked = [person for person in post.knock if await self._outbox.has_closed_dms(person)]
        mentions = " ".join(f"<@{person}>" for person in knocked)
        sent = await self._client.get_partial_messageable(channel).send(
            post.text + f"\n{mentions}: I cannot DM you, so check **My move**." * bool(knocked),
            files=await pictures.files(post.pictures),
            view=rows.view(),
            allowed_mentions=_only({*post.pings, *knocked}),
            nonce=post.nonce,
        )
        if post.turn:
            self._growing[game] = sent.id, post
