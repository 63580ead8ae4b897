"""The board: placing tiles, and what is where."""

from functools import lru_cache
from itertools import count

from rules import catalog
from rules.catalog.schema import Tile
from rules.core.map_strings import GAP, HOME, Entry, MapString
from rules.engine import cards
from rules.engine.hexes import CENTRE, Hex
from rules.engine.hooks import Value
from rules.engine.prompts import Option
from rules.engine.state import Game, Planet, Seat, System, SystemId, Zone

NEXUS = "82A"
EMPTY = "empty space"
ANOMALY_NAMES = {
    "asteroid-field": "asteroid field",
    "entropic-scar": "entropic scar",
    "gravity-rift": "gravity rift",
    "nebula": "nebula",
    "supernova": "supernova",
}

# Systems that a card makes an anomaly, each with its kind. So far that is only ever a gravity rift.
MADE_ANOMALIES: Value[None, tuple[tuple[SystemId, str], ...]] = Value(lambda game, _: ())


def tile_of(system: System) -> Tile | None:
    return catalog.tiles[system.tile] if system.tile else None


def anomalies(system: System) -> tuple[str, ...]:
    """Those of its tile. To ask about gravity rifts, or about anomalies of any kind, use `all_anomalies`."""
    return catalog.tiles[system.tile].anomalies if system.tile else ()


def all_anomalies(game: Game) -> dict[SystemId, tuple[str, ...]]:
    """Each system that is an anomaly, by its tile or by a card, with its kinds."""
    found = {system.id: kinds for system in game.systems.values() if (kinds := anomalies(system))}
    for id, kind in MADE_ANOMALIES(game, None):
        if kind not in found.get(id, ()):
            found[id] = (*found.get(id, ()), kind)
    return found


def wormholes(system: System) -> tuple[str, ...]:
    return (*(catalog.tiles[system.tile].wormholes if system.tile else ()), *system.wormholes)


def enter(system: System) -> None:
    """The wormhole nexus opens for good once anyone comes to it."""
    if system.tile == NEXUS:
        system.tile = catalog.tiles[NEXUS].reverse


def is_hyperlane(system: System) -> bool:
    tile = tile_of(system)
    return bool(tile and tile.lanes)


def by_hex(game: Game) -> dict[Hex, System]:
    """Every tile on the board proper, hyperlanes included."""
    return {system.hex: system for system in game.systems.values() if system.hex is not None}


def systems(game: Game) -> list[System]:
    """The systems from the centre outward, then those beside the board. A hyperlane is not a system."""
    real = (system for system in game.systems.values() if not is_hyperlane(system))
    return sorted(real, key=lambda system: (system.hex is None, system.hex.index_in_string if system.hex else 0))


def planets_in(game: Game, system: System) -> list[Planet]:
    return [planet for planet in game.planets.values() if planet.system == system.id]


def mecatol_system(game: Game) -> SystemId | None:
    """It stays Mecatol Rex's system even if the planet is purged."""
    planet = game.planets.get(game.mecatol or "") or game.purged.get(game.mecatol or "")
    return planet.system if planet and planet.system in game.systems else None


def needs_frontier(tile: Tile) -> bool:
    return not tile.lanes and not tile.fracture and all(catalog.planets[planet].station for planet in tile.planets)


def unused_tiles(game: Game, back: str) -> list[str]:
    return [
        tile.id for tile in catalog.tiles.in_sets(game.sets) if tile.back == back and tile.id not in game.used_tiles
    ]


def mark_used(game: Game, tile: str) -> None:
    if tile not in game.used_tiles:
        game.used_tiles.append(tile)


def place(game: Game, tile: str | None, hex: Hex | None, rotation: int = 0) -> System:
    """Add a tile, with its planets and frontier token. With no tile, it is somebody's home."""
    system = System(f"s{game.new_id()}", tile, hex, rotation, home=tile is None)
    game.systems[system.id] = system
    if tile:
        mark_used(game, tile)
        system.frontier = "pok" in game.sets and needs_frontier(catalog.tiles[tile])
        for card in catalog.tiles[tile].planets:
            add_planet(game, card, system)
    return system


def home_tiles(game: Game, seat: Seat) -> tuple[str | None, str | None]:
    """A player's home tile if it is known, and the gate that takes its place on the map if they have one."""
    player = game.players[seat]
    if player.faction is None:
        return None, None
    faction = catalog.factions[player.faction]
    return next((each.home for each in faction.variants if each.id == player.variant), faction.home), faction.gate


def place_home(game: Game, seat: Seat, hex: Hex) -> None:
    """Put a player's home system at `hex`, or their gate there and the home beside the board."""
    tile, gate = home_tiles(game, seat)
    if gate:
        place(game, gate, hex).owner = seat
    home = place(game, tile, None if gate else hex)
    home.home, home.owner = True, seat


def home_of(game: Game, seat: Seat) -> System | None:
    return next((system for system in game.systems.values() if system.home and system.owner == seat), None)


def add_planet(game: Game, card: str, system: System | None) -> Planet:
    id = next(id for n in count(1) if (id := card if n == 1 else f"{card}-{n}") not in game.planets)
    planet = game.planets[id] = Planet(id, card, system.id if system else None)
    if game.mecatol is None and "mecatol-rex" in (card, catalog.planets[card].replaces):
        game.mecatol = id
    return planet


def remove(game: Game, system: System) -> None:
    """Take a tile off as if it had never been there."""
    for planet in planets_in(game, system):
        for card in [card for card in game.cards.values() if card.zone is Zone.ATTACHED and card.at == planet.id]:
            cards.to_deck(game, card.id)
        del game.planets[planet.id]
        game.mecatol = None if game.mecatol == planet.id else game.mecatol
    del game.systems[system.id]
    if system.tile in game.used_tiles and all(other.tile != system.tile for other in game.systems.values()):
        game.used_tiles.remove(system.tile)


def describe_tile(tile: Tile) -> str:
    """A tile by what is on it, such as `Lodor, alpha wormhole`."""
    parts = [
        *(catalog.planets[planet].name for planet in tile.planets),
        *(ANOMALY_NAMES[anomaly] for anomaly in tile.anomalies),
        *(f"{wormhole} wormhole" for wormhole in tile.wormholes),
    ]
    return tile.name or ", ".join(parts) or ("hyperlane" if tile.lanes else EMPTY)


def name(game: Game, system: System) -> str:
    """A system as players say it: `205 (Lodor, alpha wormhole)`."""
    return _names(system.tile, system.hex, _added(game, system))[0]


def _added(game: Game, system: System) -> tuple[str, ...]:
    """Planets that came as tokens. Only a tile with no planet of its own gets one."""
    printed = system.tile and catalog.tiles[system.tile].planets
    return () if printed else tuple(planet.card for planet in planets_in(game, system))


@lru_cache(maxsize=4096)
def _names(id: str | None, hex: Hex | None, added: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    tile = catalog.tiles[id] if id else None
    planets = [catalog.planets[planet].name for planet in (*(tile.planets if tile else ()), *added)]
    contents = describe_tile(tile) if tile else "home system"
    if added:
        contents = ", ".join([*planets, *([] if contents == EMPTY else [contents])])
    if tile and tile.fracture:
        contents = f"Fracture {tile.id.rpartition('-')[2]} ({'egress' if tile.egress else contents})"
    elif not hex and len(planets) == 1 and contents.startswith(f"{planets[0]}, "):  # a home that is off the board
        contents = f"{planets[0]} ({contents.partition(', ')[2]})"
    aliases = (*([hex.label] if hex else []), *planets, f"tile {id}", *([id] if id and len(id) < 3 else []))
    return f"{hex.label} ({contents})" if hex else contents, aliases


def option(game: Game, system: System, why_not: str | None = None, detail: str = "") -> Option:
    label, aliases = _names(system.tile, system.hex, _added(game, system))
    return Option(system.id, label, detail, aliases=aliases, why_not=why_not)


def map_string(game: Game) -> MapString:
    entries = {hex.index_in_string: Entry(system.tile or HOME, system.rotation) for hex, system in by_hex(game).items()}
    centre = entries.get(CENTRE.index_in_string, Entry(GAP))
    outer = tuple(entries.get(index, Entry(GAP)) for index in range(1, max(entries, default=0) + 1))
    return MapString(outer, None if centre.tile == "18" else centre)
