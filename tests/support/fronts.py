"""A `Front` for faction tests, with no agent to interrupt them."""

from rules.core import galaxy, planets
from rules.engine import cards, runner
from rules.engine.state import Zone
from tests.support.tactics import Front


def without_agents(*factions, **choices):
    table = Front(*factions, **{"sets": "pok", **choices})
    for card in list(cards.within(table.game, "leaders", Zone.PLAY)):
        del table.game.cards[card.id]
    return table


def run(table, *steps):
    table.move(None, lambda game: runner.open_track(game, None, list(steps)))


def planet_in(table, label):
    return planets.name(table.game, galaxy.planets_in(table.game, table.system(label))[0])


def planet_id_in(table, system):
    return next(planet for planet in table.game.planets.values() if planet.system == table.system(system).id).id
