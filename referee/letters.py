"""The kinds of message that wait in the outbox, and its lanes."""

import re
import secrets
from enum import StrEnum

import msgspec
from msgspec import Struct, field

from rules.engine.pictures import Picture
from storage.outbox import LATEST_ONLY

PAGE = 1750  # characters; under Discord's 2000, with room for a line that names the game or pings its players


class Letter(Struct, tag=True, kw_only=True, omit_defaults=True):
    # Discord drops a repeat of a nonce. It is random, since a counter would show how much private mail there is.
    nonce: str = field(default_factory=lambda: secrets.token_hex(10))


class Place(StrEnum):
    """Where a turn's post goes. A turn has one message of its own, which grows, and then the next turn's call."""

    OPENS = "opens"  # it calls the turn's player
    EARLY = "early"  # it may be added to that call, which keeps the turn's own message for those who will be asked next
    WITHIN = "within"  # it starts the turn's own message, or is added to it
    APART = "apart"


class Post(Letter, tag="post"):
    """A message in the game's channel."""

    text: str
    pings: list[int] = []
    knock: list[int] = []  # people to ping as well, if their DMs are closed
    pictures: list[Picture] = []
    menu: str = ""
    my_move: bool = False
    turn: int = 0  # the turn that it tells of
    place: Place = Place.APART
    calls: "list[Reminder]" = []  # sent by DM if it is added to a message, since an edit notifies nobody


class Whisper(Letter, tag="whisper"):
    """Private news, by DM. Unless it has been `shown` already, it is held for its reader if their DMs are closed."""

    person: int
    seat: int
    text: str
    shown: bool = False


class Summons(Letter, tag="summons"):
    """A private question, by DM, as it stands when it is sent."""

    person: int
    seat: int
    serial: int


class Reminder(Letter, tag="reminder"):
    """By DM, if the question is still open. With DMs closed it goes to the channel, unless the question is `sealed`."""

    person: int
    seat: int
    serial: int
    text: str
    sealed: bool


class Status(Letter, tag="status"):
    """The pinned message may be out of date."""


AnyLetter = Post | Whisper | Summons | Reminder | Status
decode = msgspec.json.Decoder(AnyLetter).decode
encode = msgspec.json.encode


def status_lane(channel: int) -> str:
    return f"{LATEST_ONLY}{channel}"


def held_lane(game: int, person: int) -> str:
    return f"held:{game}:{person}"


def is_held(lane: str) -> bool:
    return lane.startswith("held:")


def pages(text: str, most: int = PAGE) -> list[str]:
    """Split text between lines, or between words where a line is too long."""
    found = []
    text = re.sub(r"(?m)^(> .*\n)(?=[^>\n])", r"\1\n", text)  # or some clients draw the next line inside the quote
    while len(text) > most:
        cut = next((at for mark in "\n " if (at := text.rfind(mark, 1, most)) > 0), most)
        found.append(text[:cut])
        text = text[cut:].lstrip("\n ")
    return [*found, text] if text else found
