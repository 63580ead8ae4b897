"""The shape of the catalogue. Each class is one file in data/, and each table there is one entry."""

from typing import ClassVar, Literal

from msgspec import Struct

SetId = Literal["base", "pok", "codex1", "codex2", "codex3", "codex4", "te"]
Colour = Literal["biotic", "cybernetic", "propulsion", "warfare"]
Trait = Literal["cultural", "hazardous", "industrial"]
Wormhole = Literal["alpha", "beta", "gamma", "delta", "epsilon"]
Anomaly = Literal["asteroid-field", "entropic-scar", "gravity-rift", "nebula", "supernova"]
Model = Literal[
    "war-sun", "flagship", "dreadnought", "carrier", "cruiser", "destroyer", "fighter",
    "mech", "infantry", "pds", "space-dock",
]  # fmt: skip


class Facts(Struct, frozen=True, forbid_unknown_fields=True):
    """Catalogue data never changes, and a misspelt field is an error."""


class Dice(Facts, frozen=True):
    hit: int
    dice: int


class Bonus(Facts, frozen=True):
    resources: int = 0
    influence: int = 0


class Entry(Facts, frozen=True, kw_only=True):
    kind: ClassVar[str]
    noun: ClassVar[str]

    id: str
    name: str = ""
    set: SetId
    needs: tuple[SetId, ...] = ()
    dropped_by: SetId | None = None
    replaces: str | None = None
    reverse: str | None = None
    scenario: str | None = None
    faction: str | None = None
    copies: int = 1
    summary: str | None = None
    is_action: bool = False  # it has a component action
    exhausts: bool = False  # using it exhausts it

    @property
    def face(self) -> str:
        """The name that is unique across kinds, such as `relics:neuraloop`."""
        return f"{self.kind}:{self.id}"

    @property
    def label(self) -> str:
        """What players call it."""
        return self.name


class FactionAbility(Entry, frozen=True, kw_only=True):
    kind = "abilities"
    noun = "faction ability"


class ActionCard(Entry, frozen=True, kw_only=True):
    kind = "action-cards"
    noun = "action card"

    phase: Literal["action", "agenda", "any", "status", "strategy"]


class Agenda(Entry, frozen=True, kw_only=True):
    kind = "agendas"
    noun = "agenda"

    law: bool = False
    elects: Literal[
        "for-against", "player", "law", "scored-secret", "strategy-card", "covert",
        "planet", "outer-planet", "cultural-planet", "hazardous-planet", "industrial-planet",
    ]  # fmt: skip


class Attachment(Entry, frozen=True, kw_only=True):
    kind = "attachments"
    noun = "attachment"

    source: str  # the face of the card that attaches
    resources: int = 0
    influence: int = 0
    specialty: Colour | None = None
    otherwise: Bonus | None = None  # instead of the specialty, on a planet that has one
    waives: Colour | None = None
    traits: tuple[Trait, ...] = ()
    legendary: bool = False
    demilitarized: bool = False
    space_cannon: Dice | None = None
    points: int = 0


class Breakthrough(Entry, frozen=True, kw_only=True):
    kind = "breakthroughs"
    noun = "breakthrough"

    synergy: tuple[Colour, ...] = ()
    unit: str | None = None


class Exploration(Entry, frozen=True, kw_only=True):
    kind = "explorations"
    noun = "exploration card"

    deck: Literal["cultural", "hazardous", "industrial", "frontier"]
    fate: Literal["fragment", "attach", "discard", "purge", "keep"]
    attachment: str | None = None
    planet: str | None = None


class FactionVariant(Facts, frozen=True):
    id: str
    borrows: str
    home: str
    hero: str


class Faction(Entry, frozen=True, kw_only=True):
    kind = "factions"
    noun = "faction"

    short: str
    home: str | None = None
    gate: str | None = None  # takes the home's place on the map
    variants: tuple[FactionVariant, ...] = ()
    becomes: str | None = None
    becomes_from: str | None = None
    commodities: int
    start_units: dict[Model, int] = {}
    start_technologies: tuple[str, ...] = ()
    start_picks: int = 0
    start_options: tuple[str, ...] = ()  # with none, the picks are researched or else copied from other players
    start_researches: bool = False
    abilities: tuple[str, ...]
    leaders: tuple[str, ...]
    notes: tuple[str, ...]
    technologies: tuple[str, ...]
    units: tuple[str, ...]
    breakthrough: str


class Event(Entry, frozen=True, kw_only=True):
    """`set` is where the event was first printed; only `needs` decides who may play it."""

    kind = "galactic-events"
    noun = "Galactic Event"

    complexity: int
    reworded: bool = False  # it was printed in two wordings that play differently


class Layout(Entry, frozen=True, kw_only=True):
    """Positions are indices into a map string."""

    kind = "layouts"
    noun = "layout"

    players: int
    homes: tuple[int, ...]
    template: str  # a map string in which `_` is a space to fill
    deal: dict[Literal["blue", "red"], int] = {}
    speaker_tiles: dict[Literal["blue", "red"], int] = {}
    minor_homes: tuple[int, ...] = ()
    bonus_goods: tuple[tuple[int, int], ...] = ()
    centre: str | None = None
    factions: tuple[str, ...] = ()


class Leader(Entry, frozen=True, kw_only=True):
    kind = "leaders"
    noun = "leader"

    rank: Literal["agent", "commander", "hero"]
    unlock: str | None = None
    power: str | None = None
    title: str | None = None
    variant: str | None = None
    shared_by: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        """A scenario's leaders share one name, so they go by their titles."""
        return self.title if self.scenario and self.title else self.name


class Objective(Entry, frozen=True, kw_only=True):
    kind = "objectives"
    noun = "objective"

    deck: Literal["stage-1", "stage-2", "secret"]
    phase: Literal["action", "agenda", "status"]
    points: int


class Planet(Entry, frozen=True, kw_only=True):
    """A legendary planet's `summary` is that of its ability card, `legend`."""

    kind = "planets"
    noun = "planet"

    tile: str | None = None
    resources: int
    influence: int
    traits: tuple[Trait, ...] = ()
    specialties: tuple[Colour, ...] = ()
    legend: str | None = None
    home_of: str | None = None
    station: bool = False
    ocean: bool = False
    gives_relic: bool = False


class Plot(Entry, frozen=True, kw_only=True):
    kind = "plots"
    noun = "plot"


class Note(Entry, frozen=True, kw_only=True):
    kind = "promissory-notes"
    noun = "promissory note"

    face_up: bool = False


class Relic(Entry, frozen=True, kw_only=True):
    kind = "relics"
    noun = "relic"


class StrategyCard(Entry, frozen=True, kw_only=True):
    """`summary` is the primary ability."""

    kind = "strategy-cards"
    noun = "strategy card"

    initiative: int
    secondary: str


class Technology(Entry, frozen=True, kw_only=True):
    kind = "technologies"
    noun = "technology"

    colour: Colour | None = None
    prerequisites: tuple[Colour, ...] = ()
    unit: str | None = None


class Tile(Entry, frozen=True, kw_only=True):
    kind = "tiles"
    noun = "system tile"

    back: Literal["blue", "red", "green", "hyperlane", "none"]
    planets: tuple[str, ...] = ()
    wormholes: tuple[Wormhole, ...] = ()
    anomalies: tuple[Anomaly, ...] = ()
    lanes: tuple[tuple[int, int], ...] = ()  # pairs of edges, unrotated; 0 is north, then clockwise
    home_of: str | None = None
    gate_of: str | None = None
    off_board: bool = False
    fracture: bool = False
    egress: bool = False
    links: tuple[str, ...] = ()
    garrison: dict[str, dict[Model, int]] = {}


class Unit(Entry, frozen=True, kw_only=True):
    kind = "units"
    noun = "unit"

    model: Model
    domain: tuple[Literal["ship", "ground-force", "structure"], ...]
    pieces: int
    cost: int | None = None
    per_cost: int = 1
    move: int = 0
    capacity: int = 0
    combat: Dice | None = None
    bombardment: Dice | None = None
    barrage: Dice | None = None
    space_cannon: Dice | None = None
    sustains: bool = False
    shield: bool = False
    breaks_shields: bool = False
    cannon_reaches: bool = False  # adjacent systems
    production: int = 0
    production_over_resources: int | None = None
    berths: int = 0  # fighters that need no capacity
    upgrades: str | None = None
    technology: str | None = None
    breakthrough: str | None = None
    neutral: bool = False
    loss_order: int | None = None
