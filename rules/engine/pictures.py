"""What a picture shows. These hold public facts only, and are all that the renderer is given."""

from typing import Literal

from msgspec import Struct

from rules.engine.hexes import Hex


class Pieces(Struct, frozen=True):
    """One owner's units of one model, in one place."""

    model: str
    colour: str  # `neutral` for neutral units
    count: int
    damaged: int = 0


class Marker(Struct, frozen=True):
    """Something on a planet that is not a unit."""

    kind: Literal["monument", "commodities"]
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


class Picture(Struct, frozen=True):
    """The galaxy, one tile close up, or both."""

    caption: str  # also the alt text
    systems: tuple[SystemView, ...] = ()
    close_up: SystemView | None = None
    spaces: tuple[Hex, ...] = ()  # empty spaces to choose from, numbered from 1
    key: tuple[tuple[str, str], ...] = ()  # each player's colour and short name
    notes: tuple[tuple[str, str], ...] = ()  # a colour, and what that player has that is in no system
    marked: tuple[Hex, ...] = ()  # systems to draw attention to
