"""Placing structures, and other units that come to a planet without being produced."""

from rules.core import facts, limits, planets, unit_options, units
from rules.core.recalling import ALL_LOCKED, Recall, recallable
from rules.core.units import STRUCTURES
from rules.engine.hooks import Value
from rules.engine.prompts import Option
from rules.engine.records import Apply, Record
from rules.engine.state import Game, PlanetId, Seat
from rules.engine.steps import Steps
from rules.engine.words import sentence

LIMIT: Value[str, int] = Value(lambda game, model: 2 if model == "pds" else 1)  # on one planet


def options(game: Game, seat: Seat, models: tuple[str, ...] = STRUCTURES, *, marks: bool = False) -> list[Option]:
    """With `marks`, a token goes into the system first, so no piece can be taken back from there."""
    found, spare = [], {model: units.reinforcements(game, seat, model) for model in models}
    placed = {model: recallable(game, seat, model) for model in models if not spare[model]}
    side = facts.side(game, seat)
    for planet in (planet for planet in game.planets.values() if planet.controller in side):
        for model in models if planet.system else ():
            name, most = planets.name(game, planet), LIMIT(game, model)
            why_not, afloat = None, units.floats(game, seat, model)
            if not planets.holds_units(game, planet):
                why_not = "no unit can be placed there."
            elif not afloat and sum(u.model == model and u.owner in side for u in units.on(game, planet.id)) >= most:
                why_not = f"a planet holds at most {most}."
            elif not spare[model] and not any(not marks or each.system != planet.system for each in placed[model]):
                why_not = ALL_LOCKED
            names = tuple(f"{alias} {name}" for alias in unit_options.aliases(model))
            names += (f"{units.name(model)} on {name}",) * afloat
            label = f"{sentence(units.name(model))} {'above' if afloat else 'on'} {name}"
            detail = "" if spare[model] else "You would take one off the board"
            found.append(Option(f"{model}/{planet.id}", label, detail, aliases=names, why_not=why_not))
    return found


def build(game: Game, seat: Seat, pick: str) -> Steps:
    """The steps for one of `options`."""
    model, _, planet = pick.partition("/")
    return [Placement(seat, model, planet, recalls=not units.reinforcements(game, seat, model))]


class Placement(Record, tag="placement"):
    """A unit is placed on a planet from the reinforcements, without being produced. One that floats goes above it."""

    seat: Seat
    model: str
    planet: PlanetId
    number: int = 1
    recalls: bool = False  # its piece comes off the board, but only once no card has replaced the placement

    def describe(self, game: Game) -> str:
        planet = game.planets.get(self.planet)
        where = f" on {planets.name(game, planet)}" if planet else ""
        return f"{game.name(self.seat)} is about to place {units.describe([self.model] * self.number)}{where}."

    def apply(self, game: Game) -> Steps:
        if self.recalls:
            self.recalls = False
            return [Recall(self.seat, self.model, 1), Apply(self.id), limits.EnforceEverywhere(self.seat)]
        planet, number = (
            game.planets.get(self.planet),
            min(self.number, units.reinforcements(game, self.seat, self.model)),
        )
        if planet and planet.system and number:
            ground = None if units.floats(game, self.seat, self.model) else planet.id
            where = unit_options.where(
                game, game.units[units.add(game, self.seat, self.model, planet.system, ground, number)[0]]
            )
            placed = units.describe([self.model] * number)
            game.tell(f"🏗️ {game.name(self.seat)} places {placed} {where}.")
        return []
