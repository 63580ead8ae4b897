"""Planets with their attachments counted in, and the board as everyone sees it."""

from collections.abc import Sequence

from rules import catalog
from rules.catalog.schema import Attachment, Bonus, Tile
from rules.core import galaxy
from rules.engine.pictures import PlanetView, SystemView
from rules.engine.prompts import Option
from rules.engine.state import Game, Planet, PlanetId, System, Zone

ATTACHES = {attachment.source: attachment for attachment in catalog.attachments.values()}
COLOUR_NAMES = {"biotic": "green", "cybernetic": "yellow", "propulsion": "blue", "warfare": "red"}


def every(game: Game) -> dict[PlanetId, Planet]:
    """The planets in the game. A companion game adds any that could be on the table unknown to the bot."""
    found = dict(game.planets)
    for card in catalog.planets.in_sets(game.sets) if game.companion else ():
        tile = catalog.tiles[card.tile] if card.tile else None
        if not game.systems or tile is None or tile.fracture:
            found.setdefault(card.id, Planet(card.id, card.id))
    return found


def attachments(game: Game, planet: Planet) -> list[Attachment]:
    attached = (card for card in game.cards.values() if card.zone is Zone.ATTACHED and card.at == planet.id)
    return [ATTACHES[card.face] for card in attached if card.face in ATTACHES]


def view(game: Game, planet: Planet) -> PlanetView:
    return printed(planet.card, attachments(game, planet))


def printed(id: str, attached: Sequence[Attachment] = ()) -> PlanetView:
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
        tuple(dict.fromkeys([*card.traits, *(trait for attachment in attached for trait in attachment.traits)])),
        tuple(specialties),
        bool(card.legend) or any(attachment.legendary for attachment in attached),
        card.station,
        tuple(attachment.name for attachment in attached),
    )


def describe(planet: PlanetView) -> str:
    """Such as `3/1, cultural, blue specialty`."""
    return ", ".join([
        f"{planet.resources}/{planet.influence}",
        *planet.traits,
        *(f"{COLOUR_NAMES[colour]} specialty" for colour in planet.specialties),
        *(["legendary"] if planet.legendary else []),
        *(["space station"] if planet.station else []),
        *planet.attachments,
    ])  # fmt: skip


def is_home(game: Game, planet: Planet) -> bool:
    return game.systems[planet.system].home if planet.system else bool(catalog.planets[planet.card].home_of)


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
        number = game.seating.index(system.owner) + 1
        home_of = catalog.factions[owner.faction].short if owner.faction else f"Player {number}"
    turn = system.rotation
    return SystemView(
        tile=tile.id if tile else "",
        hex=system.hex,
        name=tile.name if tile else "",
        back=tile.back if tile else "green",
        planets=tuple(view(game, planet) for planet in galaxy.planets_in(game, system)),
        wormholes=(*(tile.wormholes if tile else ()), *system.wormholes),
        anomalies=tile.anomalies if tile else (),
        lanes=tuple(((a + turn) % 6, (b + turn) % 6) for a, b in (tile.lanes if tile else ())),
        frontier=system.frontier,
        home_of=home_of,
        colour=owner.colour or "" if owner else "",
    )


def board(game: Game) -> tuple[SystemView, ...]:
    return tuple(system_view(game, system) for system in game.systems.values())
