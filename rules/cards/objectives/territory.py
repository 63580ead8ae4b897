"""Objectives that ask for planets."""

from collections import Counter
from collections.abc import Callable
from itertools import combinations

from rules import catalog
from rules.core import adjacency, facts, planets, scoring, units
from rules.core.scoring import goal, planets_of
from rules.engine.pictures import PlanetView
from rules.engine.state import Game, Seat


def total(id: str, needs: int, worth: Callable[[PlanetView], int]) -> None:
    secret = id if catalog.objectives[id].deck == "secret" else ""
    goal(id, needs, lambda game, seat: sum(worth(planets.view(game, each)) for each in planets_of(game, seat, secret)))


total("forge-an-alliance", 4, lambda planet: "cultural" in planet.traits)
total("mine-rare-metals", 4, lambda planet: "hazardous" in planet.traits)
total("monopolize-production", 4, lambda planet: "industrial" in planet.traits)
total("found-research-outposts", 3, lambda planet: bool(planet.specialties))
total("form-galactic-brain-trust", 5, lambda planet: bool(planet.specialties))
total("discover-lost-outposts", 2, lambda planet: bool(planet.attachments))
total("reclaim-ancient-monuments", 3, lambda planet: bool(planet.attachments))
total("establish-hegemony", 12, lambda planet: planet.influence)
total("hoard-raw-materials", 12, lambda planet: planet.resources)
total("seize-an-icon", 1, lambda planet: planet.legendary)


def of_one_trait(game: Game, seat: Seat) -> int:
    traits = Counter(trait for planet in planets_of(game, seat) for trait in planets.view(game, planet).traits)
    return max(traits.values(), default=0)


goal("corner-the-market", 4, of_one_trait)
goal("unify-the-colonies", 6, of_one_trait)


def outside_homes(game: Game, seat: Seat) -> int:
    return sum(planet.system is not None and not planets.is_home(game, planet) for planet in planets_of(game, seat))


goal("expand-borders", 6, outside_homes)
goal("subdue-the-galaxy", 11, outside_homes)


def in_rival_homes(game: Game, seat: Seat) -> int:
    homes = scoring.rival_homes(game, seat)
    return sum(planet.system in homes for planet in planets_of(game, seat))


goal("conquer-the-weak", 1, in_rival_homes)


def by_different_homes(game: Game, seat: Seat) -> int:
    """Up to two. Neither one planet beside two homes nor two planets beside one is enough."""
    homes, links = scoring.rival_homes(game, seat), adjacency.links(game, seat)
    pairs = [
        (planet.id, home)
        for planet in planets_of(game, seat)
        for home in homes
        if planet.system and (home == planet.system or home in links[planet.system])
    ]
    return 2 if any(a[0] != b[0] and a[1] != b[1] for a, b in combinations(pairs, 2)) else min(1, len(pairs))


goal("rule-distant-lands", 2, by_different_homes)


def smaller_neighbours(game: Game, seat: Seat) -> int:
    """Coexisting counts only for the player who is scoring."""
    theirs = Counter(planet.controller for planet in game.planets.values() if scoring.is_planet(planet))
    mine = len(planets_of(game, seat))
    return sum(theirs[other] < mine for other in adjacency.neighbours(game, seat))


goal("push-boundaries", 2, smaller_neighbours)


def beside_a_rival(game: Game, seat: Seat) -> int:
    held = (planet for planet in game.planets.values() if planet.system and scoring.is_planet(planet))
    theirs = {p.system for p in held if p.controller is not None and facts.is_opponent(game, seat, p.controller)}
    return sum(planet.system in theirs for planet in planets_of(game, seat, "stake-your-claim"))


goal("stake-your-claim", 1, beside_a_rival)


def mecatol_and_three_ships(game: Game, seat: Seat) -> int:
    mecatol = game.planets.get(game.mecatol or "")
    if mecatol is None or mecatol.system is None:
        return 0
    held = mecatol in planets_of(game, seat, "occupy-the-seat-of-the-empire")
    return held + min(3, len(units.ships(game, mecatol.system, seat)))


goal("occupy-the-seat-of-the-empire", 4, mecatol_and_three_ships)
