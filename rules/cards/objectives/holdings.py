"""Objectives that ask for cards in a play area: technologies and promissory notes."""

from collections import Counter

from rules.catalog.schema import Technology
from rules.core import assimilation, notes
from rules.core.prerequisites import SYNERGY
from rules.core.scoring import Progress, goal
from rules.engine import cards
from rules.engine.state import Game, Seat


def _technologies(game: Game, seat: Seat) -> list[Technology]:
    return [assimilation.counts_as(game, card) for card in cards.held(game, seat, Technology.kind)]


def unit_upgrades(game: Game, seat: Seat) -> int:
    return len({assimilation.upgraded_model(each) for each in _technologies(game, seat) if each.unit})


goal("develop-weaponry", 2, unit_upgrades)
goal("revolutionize-warfare", 3, unit_upgrades)


def faction_technologies(game: Game, seat: Seat) -> int:
    return sum(bool(each.faction) and "valefar-assimilator" not in each.id for each in _technologies(game, seat))


goal("adapt-new-strategies", 2, faction_technologies)


def by_colour(game: Game, seat: Seat, wanted: int) -> list[int]:
    """Technologies of each colour, up to `wanted`, most first. With synergy each counts as either, not both."""
    numbers = Counter[str](each.colour for each in _technologies(game, seat) if each.colour)
    linked = SYNERGY(game, seat)
    pooled = sum(numbers[colour] for colour in linked)
    for colour in linked:
        numbers[colour] = min(pooled, wanted)
        pooled -= numbers[colour]
    return sorted((min(number, wanted) for number in numbers.values()), reverse=True)


def each_of(colours: int, wanted: int) -> Progress:
    return lambda game, seat: sum(by_colour(game, seat, wanted)[:colours])


goal("diversify-research", 4, each_of(colours=2, wanted=2))
goal("master-the-sciences", 8, each_of(colours=4, wanted=2))
goal("master-the-laws-of-physics", 4, each_of(colours=1, wanted=4))


def others_notes(game: Game, seat: Seat) -> int:
    return sum(notes.owner(game, card) != seat for card in cards.held(game, seat, notes.KIND))


goal("strengthen-bonds", 1, others_notes)
