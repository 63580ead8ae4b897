"""Purging a planet: it ceases to exist, with all that was on it."""

from collections.abc import Iterable

from rules import catalog
from rules.core import limits, planets, units
from rules.core.units import Fate
from rules.engine import cards
from rules.engine.records import Record
from rules.engine.state import Game, Planet, PlanetId, Seat, Unit, Zone
from rules.engine.steps import Step, Steps


def destroy(game: Game, doomed: Iterable[Unit], cause: str, by: Seat | None) -> Steps:
    """Destroy units of any owners by an effect, and say so. `by` is credited."""
    doomed = list(doomed)
    for owner in units.owners(doomed):
        game.tell(f"💥 {game.name(owner)} loses {units.describe(unit for unit in doomed if unit.owner == owner)}.")
    steps = units.losses(doomed, Fate.DESTROYED, cause, by)
    # What a lost ship or dock held may have no room now.
    return [*steps, *(limits.EnforceEverywhere(owner) for owner in units.owners(doomed))]


def clear(game: Game, planet: Planet, cause: str, by: Seat | None) -> Steps:
    """Destroy every unit on a planet. Each owner's go in turn, but nobody inherits the planet by being the last."""
    planet.coexisting = []
    return destroy(game, units.on(game, planet.id), cause, by)


class PurgePlanet(Record, tag="purge_planet"):
    """`home_of` is set when it applies. Afterwards the planet is in `Game.purged`, with its last controller."""

    planet: PlanetId
    cause: str
    by: Seat | None = None
    home_of: Seat | None = None

    def apply(self, game: Game) -> Steps:
        planet = planets.every(game).get(self.planet)
        if planet is None:
            self.cancelled = True
            return []
        system = game.systems.get(planet.system or "")
        self.home_of = system.owner if system and system.home else None
        game.tell(f"☄️ **{planets.name(game, planet)}** is purged.")
        return [*clear(game, planet, self.cause, self.by), RemovePlanet(planet.id)]


class RemovePlanet(Step, tag="remove_planet"):
    planet: PlanetId

    def run(self, game: Game) -> Steps:
        planet = planets.every(game)[self.planet]
        legend = catalog.planets[planet.card].face
        for card in list(game.cards.values()):
            if card.id == legend or (card.zone in (Zone.ATTACHED, Zone.HAND) and card.at == planet.id):
                cards.put(game, card.id, Zone.PURGED)
        if planet.id == game.mecatol and game.custodians:
            game.custodians = False
            game.tell("The custodians go with it, and nobody gains their point. Agenda phases now begin.")
        game.units = {id: unit for id, unit in game.units.items() if unit.planet != planet.id}
        game.planets.pop(planet.id, None)
        game.purged[planet.id] = planet
        game.recheck()
        return []
