"""Exploration cards that attach to their planet. Their numbers are in the catalogue."""

from rules import catalog
from rules.core import limits, planets, units
from rules.core.effects import losing
from rules.core.exploration import Find
from rules.core.trade.terms import TRADABLE_PLANETS
from rules.core.units import Fate
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, PlanetId, Seat
from rules.engine.steps import Steps

KIND = "explorations"

zone = Rule(KIND, "demilitarized-zone")

for _card in catalog.explorations.values():
    if _card.fate == "attach" and _card.face in planets.ATTACHES and _card.face != zone.face:
        Rule(KIND, _card.id).itself(Timing.AFTER, Find)(lambda game, find: planets.announce(game, find.planet))


@zone.itself(Timing.AFTER, Find)
def evacuate(game: Game, find: Find) -> Steps:
    if game.companion:
        game.tell("-# Take the units off the planet at the table.")
    planet = game.planets.get(find.planet or "")
    if game.companion or planet is None:
        return []
    planet.coexisting, there = [], units.on(game, planet.id)
    lost = [unit for unit in there if unit.model in units.STRUCTURES or unit.owner == NEUTRAL]
    steps, lifted = losing.destroy(game, lost, zone.name, fate=Fate.REMOVED), [u for u in there if u not in lost]
    for unit in lifted:
        unit.planet = None
    for owner in units.owners(lifted):
        theirs = units.describe(unit for unit in lifted if unit.owner == owner)
        game.tell(f"{game.name(owner)} returns {theirs} to the space area.")
    game.recheck()
    return [*steps, *map(limits.EnforceEverywhere, units.owners(lifted))]


@zone.modifies(TRADABLE_PLANETS, Layer.ADD)
def put_up_for_sale(game: Game, source: Source, seat: Seat) -> tuple[PlanetId, ...] | None:
    planet = game.planets.get(source.card.at) if source.card else None
    return (planet.id,) if planet and planet.controller == seat else None
