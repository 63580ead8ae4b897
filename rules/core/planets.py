"""Planets with their attachments counted in, and the board as everyone sees it."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from rules import catalog
from rules.catalog.schema import Attachment, Bonus, Tile
from rules.core import galaxy, wormholes
from rules.engine import index
from rules.engine.hexes import Hex
from rules.engine.hooks import Value, is_blank
from rules.engine.pictures import Barrier, Marker, Picture, Pieces, PlanetView, Sign, SystemView, Trail
from rules.engine.prompts import Option
from rules.engine.state import NEUTRAL, Game, Planet, PlanetId, Seat, System, Unit, Zone

ATTACHES = {attachment.source: attachment for attachment in catalog.attachments.values()}
_ATTACHING = frozenset(ATTACHES)
FRACTURE = [tile.id for tile in catalog.tiles.values() if tile.fracture]
COLOUR_NAMES = {"biotic": "green", "cybernetic": "yellow", "propulsion": "blue", "warfare": "red"}


MARKERS: Value[Planet, tuple[Marker, ...]] = Value(lambda game, planet: ())  # for the map
SIGNS: Value[System, tuple[Sign, ...]] = Value(lambda game, system: ())
KEY_NOTES: Value[Seat, tuple[str, ...]] = Value(lambda game, seat: ())  # a few words each, beneath the map
BARRIERS: Value[None, tuple[Barrier, ...]] = Value(lambda game, _: ())
TRAIL: Value[None, Trail | None] = Value(lambda game, _: None)
TITLE: Value[System, str] = Value(lambda game, system: catalog.tiles[system.tile].name if system.tile else "")
# Whether a planet that is in no system, as when the bot has no map, is a home planet.
PRINTED_HOME: Value[Planet, bool] = Value(lambda game, planet: bool(catalog.planets[planet.card].home_of))
# Each gives the resources that units add to a planet. It is no Value, as it is read so often.
ENRICHMENTS: list[Callable[[Game, Planet], int]] = []
SWAPS: set[str] = set()  # faces of lasting effects that swap the two values of the planet that is their target


def every(game: Game) -> dict[PlanetId, Planet]:
    """The planets in the game. A companion game adds any that could be on the table unknown to the bot."""
    found = dict(game.planets)
    blank_home = game.companion and any(system.tile is None for system in game.systems.values())
    for card in catalog.planets.in_sets(game.sets) if game.companion else ():
        tile = catalog.tiles[card.tile] if card.tile else None
        unseen = not game.systems or tile is None or tile.fracture or (blank_home and card.home_of)
        if unseen and card.id not in game.purged:
            found.setdefault(card.id, Planet(card.id, card.id))
    return found


def controlled(game: Game, seat: Seat) -> list[Planet]:
    """Space stations included."""
    return [planet for planet in game.planets.values() if planet.controller == seat]


def holds_units(game: Game, planet: Planet) -> bool:
    if planet.system is None and not game.companion:  # it is only a card
        return False
    return not catalog.planets[planet.card].station and not any(
        each.demilitarized for each in attachments(game, planet)
    )


def attachments(game: Game, planet: Planet) -> list[Attachment]:
    attached = [
        card for card in index.with_faces(game, _ATTACHING) if card.at == planet.id and card.zone is Zone.ATTACHED
    ]
    return [ATTACHES[card.face] for card in attached if not is_blank(game, card.face)]


def view(game: Game, planet: Planet) -> PlanetView:
    seen = printed(planet.card, tuple(attachments(game, planet)), tuple(planet.traits))
    for enrichment in ENRICHMENTS:
        if more := enrichment(game, planet):
            seen = replace(seen, resources=seen.resources + more)
    for effect in game.lasting:
        if effect.target == planet.id and effect.face in SWAPS:
            seen = replace(seen, resources=seen.influence, influence=seen.resources)
    return seen


@lru_cache(maxsize=2048)
def printed(id: str, attached: tuple[Attachment, ...] = (), traits: tuple[str, ...] = ()) -> PlanetView:
    card = catalog.planets[id]
    resources, influence, specialties = card.resources, card.influence, list(card.specialties)
    for attachment in attached:
        bonus = Bonus(attachment.resources, attachment.influence)
        if attachment.otherwise and specialties:
            bonus = attachment.otherwise
        elif attachment.specialty:
            specialties.append(attachment.specialty)
        resources, influence = resources + bonus.resources, influence + bonus.influence
    return PlanetView(
        card.name,
        resources,
        influence,
        tuple(
            dict.fromkeys([*card.traits, *traits, *(trait for attachment in attached for trait in attachment.traits)])
        ),
        tuple(specialties),
        bool(card.legend) or any(attachment.legendary for attachment in attached),
        card.station,
        tuple(attachment.name for attachment in attached),
    )


@lru_cache(maxsize=2048)
def describe(planet: PlanetView) -> str:
    """Such as `3/1, cultural, blue specialty`."""
    return ", ".join([
        f"{planet.resources}/{planet.influence}",
        *planet.traits,
        *(
            f"{COLOUR_NAMES[colour]} specialty" if number == 1 else f"{number} {COLOUR_NAMES[colour]} specialties"
            for colour, number in Counter(planet.specialties).items()
        ),
        *(["legendary"] if planet.legendary else []),
        *(["space station"] if planet.station else []),
        *planet.attachments,
    ])  # fmt: skip


def announce(game: Game, id: PlanetId | None) -> None:
    """Say what a planet is worth, now that a card is attached to it."""
    if planet := every(game).get(id or ""):
        game.tell(f"{name(game, planet)} is now {describe(replace(view(game, planet), attachments=()))}.")


def is_home(game: Game, planet: Planet) -> bool:
    return game.systems[planet.system].home if planet.system else PRINTED_HOME(game, planet)


def is_mecatol(game: Game, planet: Planet) -> bool:
    """Mecatol Rex is a part that another planet can play."""
    return planet.id == (game.mecatol or catalog.planets.printing("mecatol-rex", game.sets).id)


def name(game: Game, planet: Planet) -> str:
    """A planet's name, with its position if the map repeats its tile."""
    title = catalog.planets[planet.card].name
    hex = game.systems[planet.system].hex if planet.system else None
    return f"{title} ({hex.label})" if hex and f"{planet.card}-2" in game.planets else title


def option(game: Game, planet: Planet, why_not: str | None = None) -> Option:
    return Option(planet.id, name(game, planet), describe(view(game, planet)), why_not=why_not)


def by_name(game: Game) -> list[Planet]:
    return sorted(every(game).values(), key=lambda planet: catalog.planets[planet.card].name)


def tile_view(tile: Tile) -> SystemView:
    """A tile that is not on the board."""
    planets = tuple(printed(planet) for planet in tile.planets)
    return SystemView(tile.id, None, tile.name, tile.back, planets, tile.wormholes, tile.anomalies, tile.lanes)


def system_view(game: Game, system: System) -> SystemView:
    tile = galaxy.tile_of(system)
    owner = game.players[system.owner] if system.owner is not None else None
    home_of = "Home" if system.home else ""
    if owner and system.owner is not None:
        home_of = short_name(game, system.owner)
    turn, here = system.rotation, [unit for unit in game.units.values() if unit.system == system.id]
    return SystemView(
        tile=tile.id if tile else "",
        hex=system.hex,
        name=TITLE(game, system),
        back=tile.back if tile else "green",
        planets=tuple(_on_board(game, planet, here) for planet in galaxy.planets_in(game, system)),
        wormholes=(open_or_not := wormholes.of(game, system)),
        blocked=wormholes.closed(game, system) if open_or_not else (),
        anomalies=galaxy.all_anomalies(game).get(system.id, ()),
        pieces=_pieces(game, [unit for unit in here if not unit.planet]),
        tokens=tuple(colour_of(game, seat) for seat in system.tokens),
        signs=SIGNS(game, system),
        ingress=system.ingress,
        egress=bool(tile and tile.egress),
        lanes=tuple(((a + turn) % 6, (b + turn) % 6) for a, b in (tile.lanes if tile else ())),
        frontier=system.frontier,
        purged=tuple(catalog.planets[each.card].name for each in game.purged.values() if each.system == system.id),
        replaces=_replaced(game, system),
        home_of=home_of,
        colour=owner.colour or "" if owner else "",
    )


def _replaced(game: Game, system: System) -> str:
    """The Fracture's systems are added together and in order, so one whose tile is swapped is known by its place."""
    if system.hex is not None or system.tile in FRACTURE:
        return ""
    laid = [each.tile for each in game.systems.values()]
    start = next((laid.index(tile) - place for place, tile in enumerate(FRACTURE) if tile in laid), None)
    place = -1 if start is None else list(game.systems).index(system.id) - start
    return FRACTURE[place] if 0 <= place < len(FRACTURE) and FRACTURE[place] not in laid else ""


def short_name(game: Game, seat: Seat) -> str:
    if seat == NEUTRAL:
        return "Neutral"
    faction = game.players[seat].faction
    return catalog.factions[faction].short if faction else f"Player {game.seating.index(seat) + 1}"


def colour_of(game: Game, owner: Seat) -> str:
    return "neutral" if owner == NEUTRAL else game.players[owner].colour or ""


def _pieces(game: Game, units: list[Unit]) -> tuple[Pieces, ...]:
    numbers = Counter((unit.owner, unit.model) for unit in units)
    damaged = Counter((unit.owner, unit.model) for unit in units if unit.damaged)
    galvanized = Counter((unit.owner, unit.model) for unit in units if unit.galvanized)
    return tuple(
        Pieces(model, colour_of(game, owner), n, damaged[owner, model], galvanized[owner, model])
        for (owner, model), n in numbers.items()
    )


def _on_board(game: Game, planet: Planet, here: list[Unit]) -> PlanetView:
    return replace(
        view(game, planet),
        controller="" if planet.controller is None else colour_of(game, planet.controller),
        exhausted=planet.exhausted,
        markers=MARKERS(game, planet),
        custodians=game.custodians and planet.id == game.mecatol,
        pieces=_pieces(game, [unit for unit in here if unit.planet == planet.id]),
    )


def picture(game: Game, caption: str, marked: tuple[Hex, ...] = (), close_up: SystemView | None = None) -> Picture:
    """The galaxy, or one system of it."""
    key = () if game.companion else tuple((colour_of(game, seat), short_name(game, seat)) for seat in game.seating)
    noted = ((seat, " · ".join(KEY_NOTES(game, seat))) for seat in (game.seating if key else ()))
    notes = tuple((colour_of(game, seat), words) for seat, words in noted if words)
    if close_up:
        return Picture(caption, close_up=close_up, key=key)
    trail = None if marked else TRAIL(game, None)  # two kinds of mark at once would be confused
    return Picture(
        caption, board(game), key=key, notes=notes, marked=marked, trail=trail, barriers=BARRIERS(game, None)
    )


def board(game: Game) -> tuple[SystemView, ...]:
    return tuple(system_view(game, system) for system in game.systems.values())
