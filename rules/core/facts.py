"""The one way that rules read the board. `None` means that the board is elsewhere, so the player's word decides."""

from collections.abc import Iterable

from rules import catalog
from rules.core import galaxy, planets, units
from rules.engine.state import NEUTRAL, Game, Planet, Seat, System


def is_opponent(game: Game, seat: Seat, other: Seat) -> bool:
    """Whether `other` is "another player" to `seat`. The neutral owner is, and an ally is not."""
    return seat != other and (seat == NEUTRAL or game.players[seat].ally != other)


def side(game: Game, seat: Seat) -> list[Seat]:
    """A player, and then their ally if they have one."""
    ally = None if seat == NEUTRAL else game.players[seat].ally
    return [seat] if ally is None else [seat, ally]


def one_of_each_side(game: Game, owners: Iterable[Seat]) -> list[Seat]:
    first: dict[Seat, Seat] = {}
    for owner in owners:
        first.setdefault(min(side(game, owner)), owner)
    return list(first.values())


def planets_for_abilities(game: Game, seat: Seat) -> list[Planet]:
    """What an ability means by "a planet you control": an ally's count, though they cannot be exhausted."""
    both = side(game, seat)
    return [p for p in game.planets.values() if p.controller in both and not catalog.planets[p.card].station]


def planets_for_units(game: Game, seat: Seat) -> list[Planet]:
    """The planets on the board that count as the player's, and can hold a unit."""
    own = planets_for_abilities(game, seat)
    return [planet for planet in own if planet.system and planets.holds_units(game, planet)]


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
