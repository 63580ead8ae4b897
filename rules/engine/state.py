"""A game as plain data. Field names, tags and ids here are the save format."""

from enum import StrEnum
from functools import cached_property
from typing import TypeVar

import msgspec
from msgspec import Struct

from rules import catalog
from rules.catalog.schema import Entry
from rules.engine.hexes import Hex
from rules.engine.move import Move, News, Unforeseeable
from rules.engine.pictures import Picture
from rules.engine.saved import TAG_FIELD, AnyStep, Saved
from rules.engine.words import plain

FORMAT = 1

Seat = int
CardId = str  # a catalogue face, with `#n` after it for each copy but the first
SystemId = str
PlanetId = str
Picks = list[str]  # option ids, each repeated as often as it is taken

NEUTRAL: Seat = -1  # owns units, but has no seat at the table


class Data(Struct, omit_defaults=True):
    """Those that a game has hundreds of, and that can be in no cycle, are kept from the garbage collector."""


class Memory(Struct, Saved, tag_field=TAG_FIELD, omit_defaults=True):
    """What one card or rule remembers. Every field needs a default."""


M = TypeVar("M", bound=Memory)


class Mode(StrEnum):
    FULL = "full"
    COMPANION = "companion"


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    ENDED = "ended"


class Phase(StrEnum):
    SETUP = "set-up"
    STRATEGY = "strategy"
    ACTION = "action"
    STATUS = "status"
    AGENDA = "agenda"


class Zone(StrEnum):
    """Where a card is. A card that is nowhere in `Game.cards` is in its deck, which has no order."""

    TOP = "top"  # of its deck, above those that were put there before it
    BOTTOM = "bottom"
    LAID = "laid"  # face down on the table
    DRAWN = "drawn"  # being resolved
    HAND = "hand"
    PLAY = "play"  # face up, before its holder or in the common area
    LOCKED = "locked"
    SCORED = "scored"
    ATTACHED = "attached"
    DISCARD = "discard"
    PURGED = "purged"


class Card(Data, gc=False):
    id: CardId
    zone: Zone
    holder: Seat | None = None
    at: str = ""  # the planet, system or card that it is attached to or names
    exhausted: bool = False
    seen_by: list[Seat] | None = None  # None once it is public
    frame: int = 0  # while drawn, the frame that puts it away if nothing else does

    @property
    def face(self) -> str:
        return self.id.partition("#")[0]

    @property
    def entry(self) -> Entry:
        return catalog.faces[self.face]

    @property
    def name(self) -> str:
        return self.entry.label


class Player(Data, gc=False):
    faction: str | None = None  # a companion game may never learn it
    colour: str | None = None
    variant: str | None = None  # for a faction that borrows its home from another
    goods: int = 0
    commodities: int = 0
    tactic: int = 0
    fleet: int = 0
    strategy: int = 0
    passed: bool = False
    ally: Seat | None = None
    unit_cards: dict[str, str] = {}  # by model, a unit card that covers the one on their sheet


class System(Data, gc=False):
    id: SystemId
    tile: str | None  # None for a home whose faction is not known
    hex: Hex | None = None  # None beside the board
    rotation: int = 0
    home: bool = False
    owner: Seat | None = None  # whose home or gate it is
    frontier: bool = False
    wormholes: list[str] = []  # from tokens
    ingress: bool = False
    tokens: list[Seat] = []  # command tokens


class Planet(Data, gc=False):
    id: PlanetId
    card: str
    system: SystemId | None = None
    controller: Seat | None = None
    exhausted: bool = False
    coexisting: list[Seat] = []
    traits: list[str] = []  # gained, besides those that are printed or attached


class Unit(Data, gc=False):
    id: int
    owner: Seat
    model: str
    system: SystemId
    planet: PlanetId | None = None
    damaged: bool = False
    galvanized: bool = False  # it rolls 1 more die, in combat and for its abilities
    refit: str = ""  # the face of a card that changes this one unit's numbers


class Points(Data, gc=False):
    """One line of the victory point ledger."""

    seat: Seat
    amount: int
    reason: str
    objective: CardId | None = None


class Lasting(Data, gc=False):
    """An effect that works like a card in `owner`'s play area until the next frame of kind `until` ends."""

    face: str
    owner: Seat | None
    until: str
    target: str = ""


class Track(Data):
    """A stack of pending steps, the next one last. Tracks run side by side."""

    steps: list[AnyStep]
    owner: Seat | None = None
    serial: int = 0  # new whenever the top step changes
    given: dict[str, str] = {}  # a command's options, by topic, that no prompt has asked for yet
    main: bool = False  # the round itself, in a full game
    paused_at: int | None = None
    committed: bool = False  # false while nothing has come of it, so that its owner may drop it


class Person(Data):
    id: int
    name: str


class Planned(Data):
    topic: str
    picks: Picks


class Plan(Data):
    answers: list[Planned] = []
    cast: bool = False
    ordered: bool = False  # standing orders made it


class Wait(Data):
    """One question that play is waiting for a seat to answer."""

    since: int
    sealed: bool = False  # nobody else may learn of it
    reminded: bool = False
    nudged: bool = False  # and not yet told so
    overdue: bool = False  # its deadline has passed, and no answer was harmless


class Absence(Data):
    """What has come of a seat's silence. It ends when the seat's owner acts."""

    seconds: int = 0  # for which play has openly waited for them
    announced: bool = False
    caretaker: bool = False
    vacant: bool = False  # anyone may take the seat


class Settings(Data):
    name: str
    mode: Mode
    sets: tuple[str, ...]
    points: int
    players: int | None = None  # the lobby's size, if one was chosen
    map: str = ""
    scenario: str = ""  # the id of its layout
    bans: list[str] = []  # factions that nobody may play, and that the bot never deals
    wordings: list[str] = []  # the events that are played by their second printed wording
    reactions: str = "usual"
    reaction_hours: int = 8
    deadline_hours: int = 0  # for any other question; 0 is no deadline
    decks: dict[str, str] = {}  # `bot` or `table`, for each group of decks that is settled


class Room(Data):
    """All that undo leaves alone."""

    settings: Settings
    creator: Person
    seed: bytes
    people: dict[Seat, Person] = {}
    # The game's own clock, in seconds. It stands still while the game is paused or the bot is down, so that every
    # deadline grows by that time. `now + stopped` is the time in the world.
    now: int = 0
    stopped: int = 0
    paused: bool = False
    waits: dict[Seat, dict[int, Wait]] = {}  # by track serial
    absences: dict[Seat, Absence] = {}
    nudged_at: int | None = None
    chances: int = 0
    seal: str = ""  # a running hash of every use of the dice
    serials: int = 0
    moves: dict[Seat, int] = {}  # how many each seat has made, so that an Undo button works once
    prompts: dict[Seat, int] = {}  # the last prompt id of each seat
    asked: dict[Seat, dict[int, int]] = {}  # open prompt ids, by track serial
    baskets: dict[Seat, dict[int, Picks]] = {}  # picks so far in a long list, by prompt id
    plans: dict[int, dict[Seat, Plan]] = {}  # by track serial
    asides: list[Track] = []  # business beside the game, such as a request to undo
    orders: dict[Seat, list[Saved]] = {}  # standing orders
    always_ask: list[Seat] = []  # those who would rather not be passed automatically in a sealed window
    hushed: dict[int, int] = {}  # for each person reminded of a silence, which one

    def __repr__(self) -> str:
        """Without the seed, since a log may show any object."""
        shown = (f"{name}={getattr(self, name)!r}" for name in self.__struct_fields__ if name != "seed")
        return f"Room({', '.join(shown)})"


class Game(Data, dict=True, kw_only=True):
    format: int
    room: Room
    stage: Stage = Stage.LOBBY
    events: list[str] = []
    players: dict[Seat, Player] = {}
    seating: list[Seat] = []  # clockwise; an eliminated player leaves it
    speaker: Seat | None = None
    active: Seat | None = None
    acted: bool = False  # whether the active player has taken this turn's action
    active_system: SystemId | None = None
    custodians: bool = False  # whether the token is still on Mecatol Rex
    round: int = 0  # 0 while it is not known
    phase: Phase | None = None
    cards: dict[CardId, Card] = {}
    systems: dict[SystemId, System] = {}
    planets: dict[PlanetId, Planet] = {}
    purged: dict[PlanetId, Planet] = {}  # planets that are no more
    units: dict[int, Unit] = {}
    mecatol: PlanetId | None = None  # the planet that plays Mecatol Rex's part
    used_tiles: list[str] = []
    ledger: list[Points] = []
    winners: list[Seat] = []
    lasting: list[Lasting] = []
    memories: list[Saved] = []
    tracks: list[Track] = []
    ids: int = 0

    @cached_property
    def move(self) -> Move:
        return Move()

    @property
    def settings(self) -> Settings:
        return self.room.settings

    @property
    def sets(self) -> tuple[str, ...]:
        return self.room.settings.sets

    @property
    def companion(self) -> bool:
        return self.room.settings.mode is Mode.COMPANION

    @property
    def track(self) -> Track:
        assert self.move.track is not None
        return self.move.track

    @property
    def all_tracks(self) -> list[Track]:
        return [*self.tracks, *self.room.asides]

    def new_id(self) -> int:
        self.ids += 1
        return self.ids

    def memory(self, kind: type[M]) -> M:
        """The memory of this kind, to change. It is saved from now on."""
        found = self.recall(kind)
        if not any(memory is found for memory in self.memories):
            self.memories.append(found)
        return found

    def recall(self, kind: type[M]) -> M:
        """The memory of this kind, only to read."""
        for memory in self.memories:
            if type(memory) is kind:
                return memory
        return kind()

    def forget(self, kind: type[Memory]) -> None:
        self.memories = [memory for memory in self.memories if not isinstance(memory, kind)]

    def seat_of(self, person: int) -> Seat | None:
        return next((seat for seat, each in self.room.people.items() if each.id == person), None)

    def has_caretaker(self, seat: Seat) -> bool:
        return seat in self.room.absences and self.room.absences[seat].caretaker

    def when(self, at: int, style: str = "f") -> str:
        """A time on the game's clock, which each reader sees in their own time zone."""
        return f"<t:{at + self.room.stopped}:{style}>"

    def recheck(self) -> None:
        """Have the standing conditions, such as a win, looked at before the next step."""
        self.move.recheck = True

    def playing(self, faction: str) -> Seat | None:
        return next((seat for seat, player in self.players.items() if player.faction == faction), None)

    def clockwise(self, first: Seat | None) -> list[Seat]:
        start = self.seating.index(first) if first in self.seating else 0
        return self.seating[start:] + self.seating[:start]

    def label(self, seat: Seat) -> str:
        """A player's name for a button or menu, where nothing is formatted."""
        if seat == NEUTRAL:
            return "Neutral"
        faction, person = self.players[seat].faction, self.room.people[seat].name
        return f"{catalog.factions[faction].short} ({person})" if faction else person

    def name(self, seat: Seat) -> str:
        """A player's name for a sentence."""
        return plain(self.label(seat))

    def tell(
        self, text: str, *to: Seat, picture: Picture | None = None, menu: str = "", knock: tuple[Seat, ...] = ()
    ) -> None:
        """Give news to these seats, or with none, to everyone."""
        self.move.news.append(News(text, to or None, picture, menu, knock))
        if not to and self.move.track:
            self.move.track.committed = True

    def reply(self, seat: Seat, text: str) -> None:
        """A passing word to a player, if this is their own move. A plan may be played in someone else's."""
        if seat == self.move.actor:
            self.move.replies.append(text)

    def expose(self, what: str) -> None:
        """Note that something unknown is about to come to light, so that undoing it needs consent."""
        if self.move.rehearsal:
            raise Unforeseeable
        if what not in self.move.seen:
            self.move.seen.append(what)
        if self.move.track:
            self.move.track.committed = True

    def table(self) -> bytes:
        """All that undo restores, to tell whether a move changed it."""
        return msgspec.msgpack.encode(msgspec.structs.replace(self, room=None))
