"""Starting to coexist. Only a card allows it; control and the invasion do the rest."""

from rules.core import facts, planets, units
from rules.core.control import GainControl
from rules.engine.records import Record
from rules.engine.state import NEUTRAL, Game, Planet, PlanetId, Seat
from rules.engine.steps import Steps


def _others(game: Game, seat: Seat, planet: Planet) -> list[Seat]:
    """Who else has units there. Those who could be handed the planet come first."""
    present = (owner for owner in units.owners(units.on(game, planet.id)) if facts.is_opponent(game, seat, owner))
    return sorted(present, key=lambda owner: (owner == NEUTRAL, owner in planet.coexisting))


def why_not(game: Game, seat: Seat, planet: Planet) -> str | None:
    who, where, others = game.name(seat), planets.name(game, planet), _others(game, seat, planet)
    if seat in planet.coexisting:
        return f"{who} is coexisting on {where} already."
    if not units.on(game, planet.id, seat):
        return f"{who} has no unit on {where}. `/edit units` puts them there first."
    if not others or (planet.controller == seat and others == [NEUTRAL]):
        return f"No other player has a unit on {where}, so there is nobody to coexist with."
    return None


class Coexist(Record, tag="coexist"):
    """The player's units on a planet start to share it. If it was theirs, they hand it over."""

    seat: Seat
    planet: PlanetId

    def apply(self, game: Game) -> Steps:
        planet = game.planets[self.planet]
        if why_not(game, self.seat, planet):
            self.cancelled = True
            return []
        planet.coexisting.append(self.seat)
        game.tell(f"🤝 {game.name(self.seat)} now coexists on **{planets.name(game, planet)}**.")
        return [GainControl(_others(game, self.seat, planet)[0], planet.id)] if planet.controller == self.seat else []
