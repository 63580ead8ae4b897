"""What one move produces besides the new state. None of it is saved with the game."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec import Struct

from rules.engine.pictures import Picture

if TYPE_CHECKING:
    from rules.engine.frames import Frame
    from rules.engine.plans import Rehearsal
    from rules.engine.prompts import Prompt
    from rules.engine.state import Track


class News(Struct, omit_defaults=True):
    """Something that happened, and who may know."""

    text: str
    to: tuple[int, ...] | None = None  # seats; None is everyone
    picture: Picture | None = None
    menu: str = ""  # a menu of actions to offer beside it
    knock: tuple[int, ...] = ()  # seats that might have a DM waiting, to be pinged if their DMs are closed
    unhinted: bool = False  # it is private, and the channel's post must not show that there was any

    def reaches(self, seat: int | None) -> bool:
        return self.to is None or seat in self.to


class Chance(Struct, array_like=True):
    """One use of the dice: `result` is from 0 to `among` - 1."""

    counter: int
    purpose: str
    among: int
    result: int


class Unforeseeable(Exception):
    """A rehearsal reached a roll, draw or reveal, and must not look past it."""


class Undecided(Unforeseeable):
    """A rehearsal reached a point where a hidden card or plan could be played."""


@dataclass
class Move:
    actor: int | None = None
    rehearsal: bool = False
    origin: "Track | None" = None  # the track that the actor began or answered
    track: "Track | None" = None  # the track being run
    news: list[News] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)  # for the actor alone, and not worth keeping
    chances: list[Chance] = field(default_factory=list)
    seen: list[str] = field(default_factory=list)  # what came to light, each a barrier to undo
    parties: set[int] = field(default_factory=set)  # others whose choices it played out, as a plan or a deal
    anonymous: bool = False  # it answers a question that nobody may know the actor was asked
    calls_again: bool = False  # all who are awaited are told so, and not only the newly asked
    recheck: bool = False
    rested_at: int = -1  # how much news there was when an answer had been played out
    rehearsed: "Rehearsal | None" = None  # behind the prompt last built, for its answer to carry on from
    ended: "list[Frame]" = field(default_factory=list)  # with what happened in them, which the game may forget
    posed: "Prompt | None" = None  # by the question that has just been run, for a plan or an order to answer
    rewind: int | None = None  # the move to take back, with all that followed it

    @property
    def public(self) -> list[News]:
        return [news for news in self.news if news.to is None]

    @property
    def can_refuse(self) -> bool:
        """Whether a refusal now would reach the player who asked, and take nothing else back with it."""
        return self.track is self.origin and not self.public and not self.seen
