"""What a picture shows. This is all that the renderer is given, and only a `Section` marked private is not public."""

from typing import Literal

from msgspec import Struct

from rules.engine.hexes import Hex

Sign = Literal["active breach", "inactive breach", "sever token"]  # a token in a space area


class Pieces(Struct, frozen=True):
    """One owner's units of one model, in one place."""

    model: str
    colour: str  # `neutral` for neutral units
    count: int
    damaged: int = 0
    galvanized: int = 0


class Marker(Struct, frozen=True):
    """Something on a planet that is not a unit."""

    kind: Literal["monument", "commodities", "sleeper"]
    count: int  # the commodities, which for a monument lie beneath it


class PlanetView(Struct, frozen=True):
    """A planet with its attachments counted in."""

    name: str
    resources: int
    influence: int
    traits: tuple[str, ...] = ()
    specialties: tuple[str, ...] = ()
    legendary: bool = False
    station: bool = False
    attachments: tuple[str, ...] = ()
    controller: str = ""  # a colour
    exhausted: bool = False
    custodians: bool = False
    pieces: tuple[Pieces, ...] = ()
    markers: tuple[Marker, ...] = ()


class SystemView(Struct, frozen=True):
    """One tile: a system, a hyperlane, or a home slot whose faction is not known."""

    tile: str  # the printed number; empty for a home slot
    hex: Hex | None = None  # None beside the board
    name: str = ""  # for a system with a name of its own, such as the Creuss Gate
    back: str = "none"
    planets: tuple[PlanetView, ...] = ()
    wormholes: tuple[str, ...] = ()
    anomalies: tuple[str, ...] = ()
    lanes: tuple[tuple[int, int], ...] = ()  # pairs of edges, already rotated
    frontier: bool = False
    home_of: str = ""  # whose home it is, as a short name
    colour: str = ""  # that player's colour
    pieces: tuple[Pieces, ...] = ()  # in the space area
    tokens: tuple[str, ...] = ()  # the colour of each command token
    ingress: bool = False
    egress: bool = False
    purged: tuple[str, ...] = ()  # the names of its planets that are no more
    replaces: str = ""  # the tile of the Fracture whose place it has taken
    blocked: tuple[str, ...] = ()  # those of its wormholes that movement cannot use
    signs: tuple[Sign, ...] = ()


class Trail(Struct, frozen=True):
    """The last activation, and the ships that went there. Systems are given by their place in `Picture.systems`."""

    colour: str
    words: str
    system: int
    hops: tuple[tuple[int, int], ...] = ()


class Barrier(Struct, frozen=True):
    """A player's token on the border between two spaces."""

    colour: str
    between: tuple[Hex, Hex]


class Standing(Struct, frozen=True):
    colour: str
    name: str
    points: int
    detail: str = ""
    won: bool = False
    history: tuple[int, ...] = ()  # their points after each of a chart's rounds, for as long as they played


class Progress(Struct, frozen=True):
    """How near one player is to an objective. `needs` is 0 where that cannot be counted."""

    scored: bool
    has: int = 0
    needs: int = 0


class ObjectiveRow(Struct, frozen=True):
    name: str
    summary: str
    points: int
    progress: tuple[Progress, ...]  # in the order of the players


class ScoreBoard(Struct, frozen=True, tag="score_board"):
    target: int
    players: tuple[Standing, ...]
    objectives: tuple[ObjectiveRow, ...]


class Chart(Struct, frozen=True, tag="chart"):
    target: int
    rounds: tuple[int, ...]  # empty if they were not counted
    players: tuple[Standing, ...]


class Chip(Struct, frozen=True):
    """A card, a planet or some units on a player's sheet."""

    words: str
    sign: str = ""  # a model of unit, or a technology's colour
    exhausted: bool = False


class Section(Struct, frozen=True):
    title: str
    chips: tuple[Chip, ...]
    private: bool = False


class PlayerSheet(Struct, frozen=True, tag="player_sheet"):
    player: Standing
    target: int
    figures: tuple[tuple[str, str], ...]  # each one's name and value
    sections: tuple[Section, ...]


class Picture(Struct, frozen=True):
    """The galaxy, one tile close up, or both; or else a panel."""

    caption: str
    systems: tuple[SystemView, ...] = ()
    close_up: SystemView | None = None
    spaces: tuple[Hex, ...] = ()  # empty spaces to choose from, numbered from 1
    key: tuple[tuple[str, str], ...] = ()  # each player's colour and short name
    notes: tuple[tuple[str, str], ...] = ()  # a colour, and what that player has that is in no system
    marked: tuple[Hex, ...] = ()  # systems to draw attention to
    trail: Trail | None = None
    barriers: tuple[Barrier, ...] = ()
    panel: ScoreBoard | PlayerSheet | Chart | None = None
