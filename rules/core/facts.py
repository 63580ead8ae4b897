"""The one way that rules read the board. `None` means that the board is elsewhere, so the player's word decides."""

from rules import catalog
from rules.core import galaxy, planets, units
from rules.engine.state import Game, Seat, System


def is_opponent(game: Game, seat: Seat, other: Seat) -> bool:
    """Whether `other` is "another player" to `seat`. The neutral owner is."""
    return seat != other


def has_ships(game: Game, seat: Seat, system: System) -> bool | None:
    return None if game.companion else seat in _ship_owners(game, system)


def has_opposing_ships(game: Game, seat: Seat, system: System) -> bool | None:
    return None if game.companion else any(is_opponent(game, seat, other) for other in _ship_owners(game, system))


def specialties(game: Game, seat: Seat) -> set[str] | None:
    if game.companion:
        return None
    return {colour for planet in planets.controlled(game, seat) for colour in planets.view(game, planet).specialties}


def holds_home(game: Game, seat: Seat) -> bool | None:
    if game.companion:
        return None
    homes = (system for system in game.systems.values() if system.home and system.owner == seat)
    return all(
        seat in (planet.controller, *planet.coexisting) or catalog.planets[planet.card].station
        for home in homes
        for planet in galaxy.planets_in(game, home)
    )


def _ship_owners(game: Game, system: System) -> list[Seat]:
    return units.owners(units.ships(game, system.id))
